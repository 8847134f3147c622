cmake_minimum_required(VERSION 3.25)
project(Shadestep VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(SHADESTEP_TESTS "Build the tests" ON)
option(SHADESTEP_WERROR "Treat warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile several sources of a folder at once" ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without the first setting, ccache keeps nothing that was compiled with a precompiled header. Without
  # the second, it judges a new precompiled header by the old one, and can give a stale one back.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 "${CCACHE}")
endif()

include(scripts/cmake/layers.cmake)
include(scripts/cmake/compiler_dependencies.cmake)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)

# Each layer depends only on those before it.
add_subdirectory(compiler)
add_subdirectory(assets)
add_subdirectory(renderer)
add_subdirectory(ui)
add_subdirectory(app)
include(scripts/cmake/install.cmake)
if(SHADESTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
