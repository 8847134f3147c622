shadestep_layer()
shadestep_batches(shadestep_compiler
  HEADERS <compiler/tree/program.h> <compiler/tree/views.h>
  COLD "compiler/(graph|hazards|host|instrument|text)")
shadestep_declare_files(passes Pass "" shadestep::passes passes.h)
target_link_libraries(shadestep_compiler
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> SPIRV-Tools-opt
          ICU::uc SPIRV-Headers::SPIRV-Headers SPIRV-Tools-static
          glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
          spirv-cross-msl spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)

# Only libclang's headers are compiled in. The library is loaded when it is needed.
set(llvm_folders /usr/lib/llvm-19 /usr/lib/llvm19 /usr/lib64/llvm19)
find_path(LIBCLANG_HEADERS clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_library(LIBCLANG clang HINTS ${llvm_folders} PATH_SUFFIXES lib lib64 REQUIRED)
file(REAL_PATH "${LIBCLANG}" libclang_file)
set(view "${CMAKE_CURRENT_BINARY_DIR}/include")
file(CREATE_LINK "${LIBCLANG_HEADERS}/clang-c" "${view}/clang-c" SYMBOLIC)
file(CONFIGURE OUTPUT "${view}/generated/libclang.h" CONTENT "#pragma once
inline constexpr const char* libclang_file = \"${libclang_file}\";
")
target_link_libraries(shadestep_compiler PRIVATE ${CMAKE_DL_LIBS})
