add_library(fuzz-targets STATIC targets.cpp)
target_link_libraries(fuzz-targets PUBLIC core-lessons core-starter_workload core-tuner core-sandbox)
target_compile_options(fuzz-targets PRIVATE ${no_optimisation})
target_compile_definitions(fuzz-targets PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/..")

add_test_program(fuzz-tests SOURCES found_test.cpp LIBRARIES fuzz-targets)

# Every build compiles it. Only the preset "fuzz" has the libFuzzer to link it with.
add_library(fuzz-entry OBJECT libfuzzer_entry.cpp)
target_link_libraries(fuzz-entry PUBLIC fuzz-targets)
if(PRAGMASCOPE_SANITIZERS MATCHES fuzzer)
  add_executable(pragmascope-fuzz)
  target_link_libraries(pragmascope-fuzz PRIVATE fuzz-entry)
  target_link_options(pragmascope-fuzz PRIVATE -fsanitize=fuzzer)
endif()
