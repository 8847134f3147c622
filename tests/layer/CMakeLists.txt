# A Vulkan layer with which the window's tests take its device away. It stands in for part of a
# driver, so the build type's flags are not for it.
find_package(Vulkan REQUIRED)
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(CMAKE_CXX_FLAGS_${build_type} "")
add_library(losing_layer MODULE losing_layer.cpp)
target_link_libraries(losing_layer PRIVATE Vulkan::Headers)
set_target_properties(losing_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
shadestep_warnings(losing_layer)
