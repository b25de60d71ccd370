# One library a folder. A folder may include only what it is linked with here, and `./dev lint` holds it to that.

# Position-independent code otherwise keeps a call even to a function of its own file, and calls SQLite through
# a stub. A 3 µs read can feel both.
add_precompiled_headers(measured HEADERS ${standard_headers} LIBRARIES Threads::Threads OPTIONS -fno-semantic-interposition -fno-plt)
add_precompiled_headers(unmeasured HEADERS ${standard_headers} LIBRARIES Threads::Threads OPTIONS ${light_optimisation})
set(json nlohmann_json::nlohmann_json)

add_folder_library(support measured PUBLIC Threads::Threads)
add_folder_library(protocol unmeasured PUBLIC core-support PRIVATE Boost::headers ${json})

# Behind the pipe
add_folder_library(sqlite measured PUBLIC core-protocol SQLite::SQLite3)
add_folder_library(datasets measured PUBLIC core-sqlite)
add_folder_library(probe measured PUBLIC core-sqlite)
add_folder_library(operations measured PUBLIC core-datasets)
add_folder_library(workers measured PUBLIC core-operations core-probe)
add_folder_library(sqlite_backend measured PUBLIC core-workers)
add_folder_library(watcher unmeasured PUBLIC core-datasets)
add_folder_library(runner measured PUBLIC core-sqlite_backend core-watcher PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(core-runner PRIVATE PRAGMASCOPE_VERSION="${PROJECT_VERSION}")
add_folder_library(sandbox unmeasured PUBLIC core-datasets core-probe)
if(PRAGMASCOPE_ENGINES)
  add_folder_library(engines measured PUBLIC core-runner PRIVATE PostgreSQL::PostgreSQL Boost::headers ${json})
endif()

# Inside a recorded program. The library may bring no C++ runtime or sanitizer with it, and must never be unloaded.
# It calls the program's own SQLite through pointers, so it takes only the headers of ours.
add_library(core-record_channel INTERFACE)
link_layer(core-record_channel core/record_channel INTERFACE Threads::Threads)
file(GLOB preloaded CONFIGURE_DEPENDS preload/*.cpp)
add_library(pragmascope-record MODULE ${preloaded})
link_layer(pragmascope-record core/preload PRIVATE core-record_channel SQLite::SQLite3 ${CMAKE_DL_LIBS})
target_compile_options(pragmascope-record PRIVATE -fno-exceptions -fno-rtti -fno-sanitize=all)
target_link_options(pragmascope-record PRIVATE -fno-sanitize=all LINKER:--as-needed,-z,nodelete,-z,defs)
set_target_properties(pragmascope-record PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# In front of the pipe
add_folder_library(recorder measured PUBLIC core-support core-record_channel fmt::fmt)
add_folder_library(toml unmeasured PUBLIC core-support fmt::fmt PRIVATE tomlplusplus::tomlplusplus)
add_folder_library(settings unmeasured PUBLIC core-protocol core-toml)
add_folder_library(sql unmeasured PUBLIC core-settings)
add_folder_library(experiment unmeasured PUBLIC core-sql)
add_folder_library(experiment_files unmeasured PUBLIC core-experiment)
add_folder_library(editing unmeasured PUBLIC core-experiment_files)
add_folder_library(result unmeasured PUBLIC core-experiment PRIVATE Boost::headers)
add_folder_library(summaries unmeasured PUBLIC core-result)
add_folder_library(findings unmeasured PUBLIC core-summaries)
add_folder_library(result_files unmeasured PUBLIC core-findings core-editing PRIVATE ${json})
add_folder_library(snippets unmeasured PUBLIC core-support fmt::fmt)
add_folder_library(user_files unmeasured PUBLIC core-support Qt6::Core)
add_folder_library(history unmeasured PUBLIC core-result_files Qt6::Core PRIVATE Qt6::Sql)
add_folder_library(driver unmeasured PUBLIC core-result_files core-user_files)
add_folder_library(lessons unmeasured PUBLIC core-driver PRIVATE ${json})
add_folder_library(starter_workload unmeasured PUBLIC core-driver core-recorder)
add_folder_library(capacity unmeasured PUBLIC core-driver PRIVATE ${json})
add_folder_library(tuner unmeasured PUBLIC core-driver core-snippets PRIVATE ${json})

foreach(embedding IN ITEMS core-experiment_files core-lessons)
  target_include_directories(${embedding} PRIVATE ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(core-driver core-history core-lessons core-starter_workload PROPERTIES AUTOMOC ON)
