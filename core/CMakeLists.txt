# One library a folder. docs/architecture.md says which may use which, and `./dev lint` holds the includes to that.
function(add_core_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  add_library(core-${name} STATIC ${sources})
  target_link_libraries(core-${name} ${ARGN})
endfunction()

add_core_library(support PUBLIC Threads::Threads)
add_core_library(protocol PUBLIC core-support PRIVATE nlohmann_json::nlohmann_json)

# Behind the pipe
add_core_library(sqlite PUBLIC core-protocol SQLite::SQLite3)
add_core_library(datasets PUBLIC core-sqlite)
add_core_library(probe PUBLIC core-sqlite)
add_core_library(runner PUBLIC core-datasets core-probe PRIVATE ${CMAKE_DL_LIBS})
add_core_library(sandbox PUBLIC core-datasets core-probe)
if(PRAGMASCOPE_ENGINES)
  add_core_library(engines PUBLIC core-runner PRIVATE PostgreSQL::PostgreSQL Boost::headers nlohmann_json::nlohmann_json)
endif()
# Position-independent code otherwise keeps a call even to a function of its own file, which a 3 µs read can feel.
foreach(name IN ITEMS sqlite probe runner)
  target_compile_options(core-${name} PRIVATE -fno-semantic-interposition)
endforeach()
target_compile_definitions(core-runner PRIVATE PRAGMASCOPE_VERSION="${PROJECT_VERSION}")

# In front of it
add_core_library(experiment PUBLIC core-protocol fmt::fmt PRIVATE tomlplusplus::tomlplusplus)
target_include_directories(core-experiment PRIVATE ${PROJECT_BINARY_DIR})
add_core_library(result PUBLIC core-experiment PRIVATE nlohmann_json::nlohmann_json Boost::headers)
add_core_library(lessons PUBLIC core-result PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(core-lessons PRIVATE ${PROJECT_BINARY_DIR})
add_core_library(driver PUBLIC core-lessons Qt6::Core)
add_core_library(history PUBLIC core-result Qt6::Core PRIVATE Qt6::Sql)
add_core_library(advice PUBLIC core-driver PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(core-advice core-driver core-history PROPERTIES AUTOMOC ON)
foreach(name IN ITEMS experiment result lessons driver history advice)
  target_compile_options(core-${name} PRIVATE ${light_optimisation})
endforeach()
