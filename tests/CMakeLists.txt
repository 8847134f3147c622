find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

# What all tests share. Its headers are included as "tests/support/...".
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/include")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/include/tests" SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/include")
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Optimising the tests themselves would cost more time than it saves.
target_compile_options(test_support PUBLIC -O0)
target_link_libraries(test_support PUBLIC doctest::doctest shadestep_compiler)
shadestep_warnings(test_support)
set_target_properties(test_support PROPERTIES UNITY_BUILD OFF)

# One program for each folder. Those that start build/shadestep find it beside themselves.
function(shadestep_tests folder library)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support ${library} rapidcheck nlohmann_json::nlohmann_json)
    shadestep_warnings(${folder}_tests)
    shadestep_batches(${folder}_tests HEADERS <doctest/doctest.h>)
    add_test(NAME ${folder} COMMAND ${folder}_tests --test-suite-exclude=corpus
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${folder} PROPERTIES TIMEOUT 1800)
  endif()
endfunction()

shadestep_tests(compiler shadestep_compiler)
shadestep_tests(renderer shadestep_renderer)
shadestep_tests(ui shadestep_ui)
shadestep_tests(app shadestep_renderer)
add_dependencies(app_tests described_commands)
add_subdirectory(layer)
add_dependencies(ui_tests losing_layer)

# The device's own tests run again on each other driver, and are skipped where it is missing.
function(shadestep_tests_on name manifest)
  add_test(NAME ${name} COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-driver" "${manifest}" $<TARGET_FILE:renderer_tests>
    --test-suite-exclude=corpus --source-file=*/renderer/device/*,*/renderer/shading/*,*/renderer/trace/*
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

shadestep_tests_on(second_driver second)
shadestep_tests_on(swiftshader /usr/lib/chromium/vk_swiftshader_icd.json)

# The recorder's tests in JavaScript need Node.js, the packages of package.json, and Chromium.
add_test(NAME recorder COMMAND "${PROJECT_SOURCE_DIR}/scripts/on-driver" /usr/lib/chromium/vk_swiftshader_icd.json
  sh -c "[ -d node_modules/webgpu ] || exit 77; exec node --test tests/capture/*.test.mjs"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(recorder PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT SHADESTEP=$<TARGET_FILE:shadestep>)

# Exported pages on a desk, on a phone and on paper. They need Node.js and Chromium.
add_test(NAME pages COMMAND sh -c "{ command -v node && command -v chromium; } || [ -n \"$CI\" ] || exit 77
  exec node --test tests/pages/*.test.mjs" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(pages PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT SHADESTEP=$<TARGET_FILE:shadestep>)

# Tests on the public corpus run beside the others. Without it they are skipped. Its 11 benchmark shaders
# take lavapipe minutes to compile, so they run only by `build/renderer_tests --test-suite=corpus`.
add_test(NAME corpus COMMAND renderer_tests --test-suite=corpus --subcase-exclude=benchmark/*
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME corpus_edits COMMAND compiler_tests --test-suite=corpus WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(corpus corpus_edits PROPERTIES TIMEOUT 1800 COST 1)

# Where these turn on the validation layer, it checks synchronisation too.
set_tests_properties(renderer second_driver swiftshader PROPERTIES
  ENVIRONMENT VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)

add_subdirectory(fuzz)

# A test builds this against the installed library. Here it gets our warnings and a place in the linter.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/compiler/library" "${CMAKE_CURRENT_BINARY_DIR}/include/shadestep" SYMBOLIC)
add_library(package_example OBJECT package/example.cpp)
target_include_directories(package_example PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
shadestep_warnings(package_example)
