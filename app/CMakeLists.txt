add_executable(pragmascope-runner runner_main.cpp)
target_link_libraries(pragmascope-runner PRIVATE core-runner core-sandbox)

add_custom_target(runners DEPENDS pragmascope-runner)

if(PRAGMASCOPE_ENGINES)
  add_executable(pragmascope-engines engines_main.cpp)
  target_link_libraries(pragmascope-engines PRIVATE core-engines)
  add_dependencies(runners pragmascope-engines)
endif()

if(PRAGMASCOPE_WINDOW)
  add_executable(pragmascope main.cpp application.cpp arguments.cpp cache_command.cpp check_command.cpp compare_command.cpp export_command.cpp
                             history_command.cpp init_command.cpp interruption.cpp list_command.cpp run_command.cpp run_outputs.cpp
                             sandbox_command.cpp saved_results.cpp terminal.cpp terminal_report.cpp
                             tune_command.cpp window_command.cpp)
  target_compile_definitions(pragmascope PRIVATE PRAGMASCOPE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(pragmascope PRIVATE ui-window core-advice CLI11::CLI11)
  use_precompiled_headers(pragmascope ui-headers)
  add_dependencies(pragmascope runners)
endif()
