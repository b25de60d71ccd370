set(CMAKE_AUTOMOC ON)

function(add_ui_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  add_library(ui-${name} STATIC ${sources})
  target_link_libraries(ui-${name} ${ARGN})
endfunction()

add_ui_library(theme PUBLIC Qt6::Widgets PRIVATE Qt6::Svg)
file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/*.qss)
qt_add_resources(ui-theme resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
if(TARGET Qt6::DBus)
  target_link_libraries(ui-theme PRIVATE Qt6::DBus)
endif()

add_ui_library(widgets PUBLIC ui-theme)
add_ui_library(charts PUBLIC ui-widgets core-result PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Charts Qt6::Svg)
add_ui_library(run PUBLIC ui-charts core-driver PRIVATE Qt6::Concurrent)
add_ui_library(window PUBLIC ui-run)
