add_test_program(window-tests WINDOW
  SOURCES main.cpp window_driver.cpp causes_test.cpp charts_test.cpp class_test.cpp data_test.cpp deployment_test.cpp editor_test.cpp export_test.cpp
          desktop_test.cpp engines_test.cpp learn_test.cpp overlay_test.cpp pdf_test.cpp questions_test.cpp
          report_test.cpp results_test.cpp running_test.cpp sandbox_test.cpp settings_test.cpp watch_test.cpp
  LIBRARIES ui-window core-sqlite Qt6::Svg)
