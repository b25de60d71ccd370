add_executable(pragmascope-screenshots main.cpp ../ui/window_driver.cpp)
target_link_libraries(pragmascope-screenshots PRIVATE ui-window Qt6::Test)
use_precompiled_headers(pragmascope-screenshots window-test-headers)
add_dependencies(pragmascope-screenshots pragmascope-runner)
