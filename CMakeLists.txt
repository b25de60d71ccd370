cmake_minimum_required(VERSION 3.22)
project(Pragmascope VERSION 0.1.0 LANGUAGES CXX)

option(PRAGMASCOPE_WINDOW "Build the window and the command line, not only the core and the runner" ON)
option(PRAGMASCOPE_ENGINES "Build the second runner, for PostgreSQL, DuckDB, Litestream and HTTP" ON)
option(PRAGMASCOPE_TESTS "Build the tests and benchmarks" ON)
set(PRAGMASCOPE_SANITIZERS "" CACHE STRING "Passed to -fsanitize=")

# An unoptimised runner would measure itself, so a plain `cmake -B build` is optimised too.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Parsing headers is most of the cost of a small file, so the files of a folder are compiled in batches.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarms inside the standard library: in std::string's operator+, and in a std::variant that can hold one.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_compile_options(-Wno-deprecated-declarations) # libstdc++ 12's own stable_sort trips it.
endif()
if(PRAGMASCOPE_SANITIZERS)
  add_compile_options(-fsanitize=${PRAGMASCOPE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PRAGMASCOPE_SANITIZERS})
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-fpch-preprocess) # Without it, ccache stores nothing that uses a precompiled header.
  add_compile_options(--param=ggc-min-heapsize=655360) # GCC otherwise spends a fifth of its time collecting garbage.
endif()
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD AND NOT PRAGMASCOPE_SANITIZERS)
  add_link_options(-fuse-ld=mold)
endif()
include_directories(${PROJECT_SOURCE_DIR})

# Only the code that takes part in a trial needs full optimisation. The rest trades a little speed for a shorter build.
set(light_optimisation $<$<CONFIG:Release>:-O1>)
set(standard_headers <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional>
                     <ranges> <set> <span> <string> <variant> <vector>)
set(widget_headers <QApplication> <QBoxLayout> <QButtonGroup> <QDialog> <QFileInfo> <QKeyEvent> <QLabel> <QLineEdit>
                   <QMenu> <QPainter> <QPlainTextEdit> <QProcess> <QPushButton> <QScrollArea> <QTableView> <QTimer>)

find_package(Threads REQUIRED)
find_package(SQLite3 3.40 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Sql)
if(PRAGMASCOPE_ENGINES)
  find_package(PostgreSQL REQUIRED)
endif()

# Writes each file as an initialiser of its name and its text, for a source file to include.
function(embed output folder suffix)
  set(entries "")
  foreach(name IN LISTS ARGN)
    file(READ ${folder}/${name}.${suffix} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name}.${suffix})
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()

# A target that only holds precompiled HEADERS. Other targets share them with `use_precompiled_headers`, and must be
# compiled with the same OPTIONS and at least the definitions of its LIBRARIES.
function(add_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES;OPTIONS")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  set_target_properties(${name} PROPERTIES AUTOMOC OFF)
  target_link_libraries(${name} PUBLIC ${arg_LIBRARIES})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${arg_HEADERS})
endfunction()

function(use_precompiled_headers target headers)
  get_target_property(options ${headers} COMPILE_OPTIONS)
  # A program would otherwise be compiled with -fPIE, which does not match the headers' -fPIC.
  set_target_properties(${target} PROPERTIES COMPILE_OPTIONS "${options};-fPIC")
  target_link_libraries(${target} PRIVATE $<TARGET_PROPERTY:${headers},LINK_LIBRARIES>)
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# Links a target, and tells `./dev lint` that the files under `path` may include only what the target is linked with.
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "")
function(link_layer target path)
  target_link_libraries(${target} ${ARGN})
  file(APPEND ${PROJECT_BINARY_DIR}/layers.txt "${path};${target};${ARGN}\n")
endfunction()

# Makes a library of a folder in core or ui, such as core-result, with the given precompiled headers and libraries.
function(add_folder_library folder headers)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME parent)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(${parent}-${folder} STATIC ${sources})
  link_layer(${parent}-${folder} ${parent}/${folder} ${ARGN})
  use_precompiled_headers(${parent}-${folder} ${headers})
endfunction()

add_subdirectory(presets)
add_subdirectory(resources/lessons)
add_subdirectory(core)
if(PRAGMASCOPE_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg PrintSupport Charts Concurrent OPTIONAL_COMPONENTS DBus)
  find_package(QCustomPlotQt6 REQUIRED)
  find_package(CLI11 2.1 REQUIRED)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
add_subdirectory(packaging)

if(PRAGMASCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
