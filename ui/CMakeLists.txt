# One library a folder. A folder may include only what it is linked with here, and `./dev lint` holds it to that.
set(CMAKE_AUTOMOC ON)
add_precompiled_headers(ui-headers HEADERS ${standard_headers} <fmt/core.h> ${widget_headers}
  LIBRARIES Qt6::Widgets fmt::fmt OPTIONS ${light_optimisation})

add_folder_library(theme ui-headers PUBLIC Qt6::Widgets core-user_files PRIVATE Qt6::Svg)
file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg ${PROJECT_SOURCE_DIR}/resources/*.qss)
qt_add_resources(ui-theme resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
if(TARGET Qt6::DBus)
  target_link_libraries(ui-theme PRIVATE Qt6::DBus)
endif()

add_folder_library(widgets ui-headers PUBLIC ui-theme Qt6::Concurrent PRIVATE Qt6::Svg)
add_folder_library(timeline ui-headers PUBLIC ui-widgets core-findings PRIVATE QCustomPlotQt6::QCustomPlotQt6)
add_folder_library(cell_charts ui-headers PUBLIC ui-timeline PRIVATE Qt6::Charts)
add_folder_library(lanes ui-headers PUBLIC ui-timeline)
add_folder_library(statements ui-headers PUBLIC ui-cell_charts)
add_folder_library(figures ui-headers PUBLIC ui-statements ui-lanes PRIVATE QCustomPlotQt6::QCustomPlotQt6)
add_folder_library(setup ui-headers PUBLIC ui-widgets core-driver)
add_folder_library(editor ui-headers PUBLIC ui-setup)
add_folder_library(report ui-headers PUBLIC ui-figures core-result_files)
add_folder_library(view ui-headers PUBLIC ui-report core-lessons)
add_folder_library(capacity ui-headers PUBLIC ui-figures core-capacity)
add_folder_library(run ui-headers PUBLIC ui-view ui-editor ui-capacity core-history)
add_folder_library(results ui-headers PUBLIC ui-view core-history)
add_folder_library(watch ui-headers PUBLIC ui-view core-history)
add_folder_library(diagram ui-headers PUBLIC ui-figures core-lessons)
add_folder_library(learn ui-headers PUBLIC ui-widgets core-lessons)
add_folder_library(handouts ui-headers PUBLIC ui-diagram ui-report core-history)
file(GLOB course_page CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/course/*)
qt_add_resources(ui-handouts course_page PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${course_page})
add_folder_library(sandbox ui-headers PUBLIC ui-handouts ui-learn)
add_folder_library(course ui-headers PUBLIC ui-sandbox ui-view)
add_folder_library(data ui-headers PUBLIC ui-setup core-starter_workload core-tuner)
add_folder_library(window ui-headers PUBLIC ui-run ui-results ui-course ui-data ui-watch)
qt_add_resources(ui-window licence PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/LICENSE)
target_compile_definitions(ui-window PRIVATE
  PRAGMASCOPE_VERSION="${PROJECT_VERSION}" TOML_LIBRARY_VERSION="${tomlplusplus_VERSION}"
  JSON_LIBRARY_VERSION="${nlohmann_json_VERSION}" FMT_LIBRARY_VERSION="${fmt_VERSION}"
  CLI11_LIBRARY_VERSION="${CLI11_VERSION}" BOOST_LIBRARY_VERSION="${Boost_VERSION}"
  $<$<BOOL:${PRAGMASCOPE_ENGINES}>:LIBPQ_LIBRARY_VERSION="${PostgreSQL_VERSION_STRING}">)
