add_executable(pragmascope-runner runner_main.cpp)
link_layer(pragmascope-runner app/runner_main.cpp PRIVATE core-runner core-sandbox)

use_precompiled_headers(pragmascope-runner unmeasured)

add_custom_target(runners DEPENDS pragmascope-runner pragmascope-record)

if(PRAGMASCOPE_ENGINES)
  add_executable(pragmascope-engines engines_main.cpp)
  link_layer(pragmascope-engines app/engines_main.cpp PRIVATE core-engines)
  use_precompiled_headers(pragmascope-engines unmeasured)
  add_dependencies(runners pragmascope-engines)
endif()

if(PRAGMASCOPE_WINDOW)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX _main.cpp$)
  add_executable(pragmascope ${sources})
  set_target_properties(pragmascope PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(pragmascope PRIVATE PRAGMASCOPE_VERSION="${PROJECT_VERSION}")
  link_layer(pragmascope app PRIVATE ui-window CLI11::CLI11)
  use_precompiled_headers(pragmascope ui-headers)
  add_dependencies(pragmascope runners)
endif()
