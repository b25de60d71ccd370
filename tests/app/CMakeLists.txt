add_test_program(command-tests
  SOURCES commands_test.cpp course_command_test.cpp encodings_test.cpp history_commands_test.cpp install_test.cpp reference_test.cpp
          record_test.cpp sandbox_command_test.cpp tune_commands_test.cpp watch_test.cpp
  LIBRARIES core-editing core-sqlite)
if(PRAGMASCOPE_ENGINES)
  target_sources(command-tests PRIVATE leaks_test.cpp)
  target_link_libraries(command-tests PRIVATE core-engines)
endif()
add_dependencies(command-tests pragmascope)
target_compile_definitions(command-tests PRIVATE EXPERIMENT_REFERENCE="../../docs/experiments.md")
set_source_files_properties(install_test.cpp PROPERTIES COMPILE_DEFINITIONS CMAKE_PROGRAM="${CMAKE_COMMAND}")
set_tests_properties(command-tests PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# The exported course in a real browser. It is skipped where there is no Chromium.
add_test(NAME browser-tests COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py $<TARGET_FILE:pragmascope>)
set_tests_properties(browser-tests PROPERTIES SKIP_RETURN_CODE 77)

# These tests disturb the machine, or need it quiet.
add_test_program(disturbance-tests SOURCES disturbance_test.cpp LIBRARIES core-driver core-datasets)
add_dependencies(disturbance-tests pragmascope)
set_tests_properties(disturbance-tests PROPERTIES RUN_SERIAL ON)
