find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(test-support STATIC support/suite.cpp support/suite.h)
target_link_libraries(test-support PUBLIC Qt6::Test)

# A program of several Qt Test classes (see support/suite.h). SOURCES includes its main.
function(add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${program_SOURCES})
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PRIVATE test-support Qt6::Test ${program_LIBRARIES})
  add_dependencies(${name} pragmascope-runner)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${name})
endfunction()

if(PRAGMASCOPE_WINDOW)
  foreach(folder ui app bench screenshots)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
