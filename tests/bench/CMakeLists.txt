# Not a test: its figures depend on the machine. `./dev bench` runs it.
add_executable(pragmascope-bench main.cpp bare_loop.cpp dataset_section.cpp footprint_section.cpp history_section.cpp
                                 endurance_section.cpp node_loop.cpp overhead_section.cpp
                                 own_data_section.cpp pairs.cpp reads_section.cpp report.cpp rivals_section.cpp
                                 sandbox_section.cpp sections.cpp
                                 statistics.cpp stop_section.cpp tuner_section.cpp waiting.cpp workload_section.cpp)
target_link_libraries(pragmascope-bench PRIVATE ui-window core-engines)
set_source_files_properties(node_loop.cpp PROPERTIES
  COMPILE_DEFINITIONS NODE_LOOP_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/node_loop.js")
add_dependencies(pragmascope-bench pragmascope pragmascope-runner)
