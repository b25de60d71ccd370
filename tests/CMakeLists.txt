find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
# Qt also defines each test's folders, which nothing here reads, and which would keep folders from sharing headers.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# The code under test is optimised. The tests around it need not be, and so compile in far less time.
set(no_optimisation $<$<CONFIG:Release>:-O0>)
set(test_headers ${standard_headers} <fmt/core.h> <fstream> <thread> <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess>
                 <QTemporaryDir> <QTest> <QTimer>)
add_precompiled_headers(console-test-headers HEADERS ${test_headers}
  LIBRARIES Qt6::Test fmt::fmt OPTIONS ${no_optimisation})
if(PRAGMASCOPE_WINDOW)
  add_precompiled_headers(window-test-headers HEADERS ${test_headers} ${widget_headers}
    LIBRARIES Qt6::Test Qt6::Widgets fmt::fmt OPTIONS ${no_optimisation})
endif()

# The linker takes console_main.cpp from here unless a program has a `main` of its own.
add_library(test-support STATIC support/suite.cpp support/suite.h support/console_main.cpp)
set_target_properties(test-support PROPERTIES UNITY_BUILD OFF)
use_precompiled_headers(test-support console-test-headers)

# A program of several Qt Test classes (see support/suite.h). WINDOW says that they use widgets.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "WINDOW" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  set_target_properties(${name} PROPERTIES AUTOMOC ON UNITY_BUILD_BATCH_SIZE 8)
  target_link_libraries(${name} PRIVATE test-support ${program_LIBRARIES})
  if(program_WINDOW)
    use_precompiled_headers(${name} window-test-headers)
  else()
    use_precompiled_headers(${name} console-test-headers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # In a batch, GCC takes a suite's file for a header, and objects to its use of types from an anonymous namespace.
    target_compile_options(${name} PRIVATE -Wno-subobject-linkage)
  endif()
  add_dependencies(${name} runners)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${name})
endfunction()

add_test_program(core-tests
  SOURCES support/format_test.cpp
          protocol/histogram_test.cpp protocol/messages_test.cpp
          experiment/cells_test.cpp experiment/files_test.cpp experiment/values_test.cpp
          experiment/editing_test.cpp experiment/own_sql_test.cpp experiment/variants_test.cpp
          result/answer_test.cpp result/exports_test.cpp result/figures_test.cpp result/findings_test.cpp
          result/causes_test.cpp result/reader_test.cpp result/redaction_test.cpp result/simulation_test.cpp
          result/settling_test.cpp result/soundness_test.cpp result/statistics_test.cpp result/verdicts_test.cpp
  LIBRARIES core-result_files)

# Everything with threads or processes. It is what ThreadSanitizer runs.
add_test_program(runner-tests
  SOURCES datasets/chirp_test.cpp datasets/dataset_cache_test.cpp datasets/scratch_folder_test.cpp
          runner/busy_backoff_test.cpp runner/worker_pool_test.cpp runner/schedule_test.cpp runner/worker_test.cpp
          driver/experiment_run_test.cpp driver/faults_test.cpp driver/live_run_test.cpp driver/output_file_test.cpp
          runner/parameter_test.cpp driver/strangers_test.cpp driver/workload_test.cpp sandbox/engine_test.cpp
          driver/real_work_test.cpp driver/processes_test.cpp driver/deployment_test.cpp runner/shared_memory_test.cpp runner/steady_state_test.cpp
  LIBRARIES core-lessons core-runner)

add_test_program(probe-tests
  SOURCES probe/observed_run_test.cpp probe/probe_test.cpp probe/strace_test.cpp
  LIBRARIES core-driver core-runner)

add_test_program(history-tests
  SOURCES history/history_test.cpp history/recording_test.cpp
  LIBRARIES core-history core-driver core-datasets)
target_compile_definitions(history-tests PRIVATE RELEASED_FILES="history/released")
set_tests_properties(history-tests PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# The sandbox's decoders and file formats, and every lesson on the real engine.
add_test_program(lesson-tests
  SOURCES sandbox/decoder_test.cpp lessons/course_test.cpp lessons/formats_test.cpp
          lessons/page_rows_test.cpp lessons/shell_script_test.cpp
  LIBRARIES core-lessons core-sandbox)
target_compile_definitions(lesson-tests PRIVATE LESSONS_PAGE="../docs/lessons.md")
set_tests_properties(lesson-tests PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# Users' databases and queries, the tuner's rules on a model of a machine, and the snippets.
add_test_program(advice-tests
  SOURCES advice/capacity_test.cpp advice/database_test.cpp advice/dump_test.cpp advice/original_test.cpp advice/pasting_test.cpp
          advice/linked_values_test.cpp advice/log_formats_test.cpp advice/log_transactions_test.cpp advice/recording_test.cpp
          advice/profiles_test.cpp advice/queries_test.cpp advice/query_log_test.cpp advice/snippets_test.cpp advice/tuner_test.cpp
  LIBRARIES core-starter_workload core-capacity core-tuner core-datasets)
set_tests_properties(advice-tests PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# Every preset, and what each one teaches, on the real engine, and the words that their results are put in.
add_test_program(preset-tests
  SOURCES driver/presets_test.cpp driver/situations_test.cpp wording/wording_test.cpp
  LIBRARIES core-driver core-sqlite)
target_compile_definitions(preset-tests PRIVATE PRESETS_PAGE="../docs/presets.md")
set_tests_properties(preset-tests PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

# Who is to blame for a wait or a failure, and the fixes, on the real engine.
if(NOT PRAGMASCOPE_SANITIZERS)
  add_test_program(attribution-tests
    SOURCES attribution/attribution_test.cpp attribution/planted_causes_test.cpp
    LIBRARIES core-tuner)
endif()

add_subdirectory(fuzz)

# Beyond one local SQLite, on the real systems. What needs an extra that is not installed is skipped.
if(PRAGMASCOPE_ENGINES)
  add_test_program(engine-tests
    SOURCES engines/http_test.cpp engines/library_test.cpp engines/litestream_test.cpp
            engines/parts_test.cpp engines/ported_test.cpp engines/postgres_test.cpp engines/remote_test.cpp
    LIBRARIES core-driver core-engines)
  add_library(impostor MODULE engines/impostor.cpp)
  set_target_properties(impostor PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  add_dependencies(engine-tests impostor)
endif()

if(PRAGMASCOPE_WINDOW)
  add_subdirectory(monkey)
endif()
if(PRAGMASCOPE_WINDOW AND NOT PRAGMASCOPE_SANITIZERS)
  foreach(folder ui app hardship screenshots)
    add_subdirectory(${folder})
  endforeach()
  if(PRAGMASCOPE_ENGINES)
    add_subdirectory(bench)
  endif()
endif()
