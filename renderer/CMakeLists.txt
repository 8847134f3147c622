find_package(Vulkan REQUIRED)
find_package(glm REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyexr REQUIRED)
find_package(spirv_cross_core REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET GLOBAL libexif)
# Only the tessellator is used. The shared library would load OpenGL at every start.
find_library(GLU_LIBRARY NAMES libGLU.a GLU REQUIRED)

# volk has no CMake package: it ships as one source file.
find_file(VOLK_SOURCE volk.c REQUIRED)
add_library(volk STATIC "${VOLK_SOURCE}")
target_compile_definitions(volk PUBLIC VK_NO_PROTOTYPES)
target_link_libraries(volk PUBLIC Vulkan::Headers ${CMAKE_DL_LIBS})

shadestep_layer()
shadestep_batches(shadestep_renderer
  HEADERS <chrono> <renderer/frame/frame.h> <renderer/plan/run.h>
  LEVEL -O1 HOT "renderer/(image|job)"
  COLD "renderer/(capture|device|findings|history|plan|project|recording|scene|testing|trace)")
target_link_libraries(shadestep_renderer
  PUBLIC shadestep_compiler shadestep_assets volk
  PRIVATE glm::glm tomlplusplus::tomlplusplus tinyobjloader::tinyobjloader PkgConfig::stb
          TinyGLTF::TinyGLTF tinyexr::tinyexr PkgConfig::exif "${GLU_LIBRARY}"
          nlohmann_json::nlohmann_json spirv-cross-core ZLIB::ZLIB)
