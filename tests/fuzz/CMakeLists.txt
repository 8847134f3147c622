# The fuzzers need Clang and a build folder of their own, since they instrument the libraries.
# docs/wgsl.md has the commands.

option(SHADESTEP_FUZZ "Build the libFuzzer targets, under ASan and UBSan" OFF)
if(NOT SHADESTEP_FUZZ)
  return()
endif()

set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
foreach(library shadestep_compiler shadestep_renderer)
  target_compile_options(${library} PRIVATE -O1 -gline-tables-only ${sanitizers})
  target_compile_definitions(${library} PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(${library} INTERFACE ${sanitizers})
endforeach()

# The other arguments name files of tests/support.
function(shadestep_fuzzer name library)
  list(TRANSFORM ARGN REPLACE ".+" "../support/\\0.cpp" OUTPUT_VARIABLE support)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${support})
  target_include_directories(${name}_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name}_fuzzer PRIVATE -fsanitize=address)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${library})
  set_target_properties(${name}_fuzzer PROPERTIES UNITY_BUILD OFF)
  shadestep_warnings(${name}_fuzzer)
endfunction()

shadestep_fuzzer(compiler shadestep_compiler generate_shader invariants mutate_shader)
shadestep_fuzzer(link shadestep_compiler linked_text)
shadestep_fuzzer(manifest shadestep_renderer)
shadestep_fuzzer(recording shadestep_renderer)
shadestep_fuzzer(inputs shadestep_renderer)
