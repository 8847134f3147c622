# The fuzzer needs Clang and a build folder of its own, since it instruments the compiler library.
# docs/wgsl.md has the commands.

option(SHADESTEP_FUZZ "Build the libFuzzer target, under ASan and UBSan" OFF)
if(NOT SHADESTEP_FUZZ)
  return()
endif()

set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(shadestep_compiler PRIVATE -O1 -gline-tables-only ${sanitizers})
target_compile_definitions(shadestep_compiler PRIVATE _GLIBCXX_ASSERTIONS)
target_link_options(shadestep_compiler INTERFACE ${sanitizers})
target_precompile_headers(shadestep_compiler PRIVATE
  <algorithm> <filesystem> <functional> <map> <memory> <ranges> <unordered_map> <unordered_set>
  <variant> <vector> <fmt/format.h>)

add_executable(compiler_fuzzer compiler_fuzzer.cpp
  ../support/generate_shader.cpp ../support/invariants.cpp ../support/linked_text.cpp
  ../support/mutate_shader.cpp)
target_include_directories(compiler_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(compiler_fuzzer PRIVATE -O1 -fsanitize=address)
target_link_options(compiler_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(compiler_fuzzer PRIVATE shadestep_compiler)
shadestep_warnings(compiler_fuzzer)
