set(CMAKE_AUTOMOC ON)
add_precompiled_headers(ui-headers HEADERS ${standard_headers} ${widget_headers}
  LIBRARIES Qt6::Widgets fmt::fmt OPTIONS ${light_optimisation})

function(add_ui_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  add_library(ui-${name} STATIC ${sources})
  target_link_libraries(ui-${name} ${ARGN})
  use_precompiled_headers(ui-${name} ui-headers)
endfunction()

add_ui_library(theme PUBLIC Qt6::Widgets core-driver PRIVATE Qt6::Svg)
file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/*.qss)
qt_add_resources(ui-theme resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
if(TARGET Qt6::DBus)
  target_link_libraries(ui-theme PRIVATE Qt6::DBus)
endif()

add_ui_library(widgets PUBLIC ui-theme Qt6::Concurrent)
add_ui_library(charts PUBLIC ui-widgets core-result PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Charts Qt6::Svg)
add_ui_library(setup PUBLIC ui-widgets core-driver)
add_ui_library(editor PUBLIC ui-setup)
add_ui_library(report PUBLIC ui-charts)
add_ui_library(view PUBLIC ui-report core-driver)
add_ui_library(run PUBLIC ui-view ui-editor core-history)
add_ui_library(results PUBLIC ui-view core-history)
add_ui_library(diagram PUBLIC ui-charts core-lessons)
add_ui_library(learn PUBLIC ui-widgets core-lessons)
add_ui_library(sandbox PUBLIC ui-diagram ui-learn core-driver)
add_ui_library(data PUBLIC ui-setup core-advice)
add_ui_library(window PUBLIC ui-run ui-results ui-sandbox ui-data)
qt_add_resources(ui-window licence PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/LICENSE)
target_compile_definitions(ui-window PRIVATE
  PRAGMASCOPE_VERSION="${PROJECT_VERSION}" TOML_LIBRARY_VERSION="${tomlplusplus_VERSION}"
  JSON_LIBRARY_VERSION="${nlohmann_json_VERSION}" FMT_LIBRARY_VERSION="${fmt_VERSION}"
  CLI11_LIBRARY_VERSION="${CLI11_VERSION}" BOOST_LIBRARY_VERSION="${Boost_VERSION}"
  $<$<BOOL:${PRAGMASCOPE_ENGINES}>:LIBPQ_LIBRARY_VERSION="${PostgreSQL_VERSION_STRING}">)
