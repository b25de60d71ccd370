add_test_program(hardship-tests
  SOURCES main.cpp disk_test.cpp kill_test.cpp limits_test.cpp surroundings_test.cpp
  LIBRARIES core-history core-datasets)
add_dependencies(hardship-tests pragmascope)
