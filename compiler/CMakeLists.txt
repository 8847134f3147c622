shadestep_layer()
shadestep_batches(shadestep_compiler)
shadestep_declare_files(passes Pass "" shadestep::passes passes.h)
target_link_libraries(shadestep_compiler
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE ICU::uc SPIRV-Headers::SPIRV-Headers SPIRV-Tools-static
          glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits
          spirv-cross-msl spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)
