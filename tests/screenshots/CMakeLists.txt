add_executable(pragmascope-screenshots main.cpp ../ui/window_driver.cpp)
target_link_libraries(pragmascope-screenshots PRIVATE ui-window Qt6::Test)
add_dependencies(pragmascope-screenshots pragmascope-runner)
