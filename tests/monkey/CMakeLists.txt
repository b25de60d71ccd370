# A program of its own, so that AddressSanitizer's build needs none of the window's other tests.
add_test_program(monkey-tests WINDOW SOURCES ../ui/main.cpp monkey.cpp monkey_test.cpp LIBRARIES ui-window core-sqlite)
