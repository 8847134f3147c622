# What `cmake --install` installs, and the two Debian packages that CPack makes of it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data "${CMAKE_INSTALL_DATADIR}")
set(doc "${data}/doc/shadestep")

# ---- The program
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS shadestep)
install(FILES app/desktop/shadestep.desktop DESTINATION "${data}/applications")
install(FILES app/desktop/shadestep.svg DESTINATION "${data}/icons/hicolor/scalable/apps")
install(FILES app/desktop/shadestep.xml DESTINATION "${data}/mime/packages")
install(FILES README.md CHANGELOG.md DESTINATION "${doc}")
install(DIRECTORY docs DESTINATION "${doc}")
install(PROGRAMS assets/passes/divide_to_multiply.py DESTINATION "${data}/shadestep/passes")

# The program describes itself, so that its man page and completion cannot drift.
set(described "${PROJECT_BINARY_DIR}/described")
file(MAKE_DIRECTORY "${described}")
add_custom_command(DEPENDS shadestep WORKING_DIRECTORY "${described}"
  OUTPUT "${described}/shadestep.1.gz" "${described}/shadestep" "${described}/_shadestep"
         "${described}/shadestep.fish"
  COMMAND shadestep describe --as man -o shadestep.1
  COMMAND gzip -9nf shadestep.1
  COMMAND shadestep describe --as bash -o shadestep
  COMMAND shadestep describe --as zsh -o _shadestep
  COMMAND shadestep describe --as fish -o shadestep.fish)
add_custom_target(described_commands ALL DEPENDS "${described}/shadestep.1.gz")
install(FILES "${described}/shadestep.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${described}/shadestep" DESTINATION "${data}/bash-completion/completions")
install(FILES "${described}/shadestep.fish" DESTINATION "${data}/fish/vendor_completions.d")
# Debian's zsh looks in the first under /usr, and in the second under any other prefix.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${described}/_shadestep\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${data}/zsh/\${folder}\")")

# The fonts and these libraries are inside the program, so their licences go with it.
install(FILES LICENSE DESTINATION "${doc}" RENAME copyright)
foreach(package fonts-inter fonts-jetbrains-mono glslang-dev libcli11-dev libglm-dev libimgui-dev
                libspirv-cross-c-shared-dev libstb-dev libtomlplusplus-dev libvulkan-volk-dev
                libglu1-mesa-dev nlohmann-json3-dev spirv-headers spirv-tools)
  if(EXISTS "/usr/share/doc/${package}/copyright")
    file(REAL_PATH "/usr/share/doc/${package}/copyright" licence)
    install(FILES "${licence}" DESTINATION "${doc}/licences" RENAME "${package}")
  else()
    install(CODE "message(WARNING \"The licence of ${package} was not found. Add it before you redistribute.\")")
  endif()
endforeach()

# ---- The compiler as a library
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Shadestep")
set_target_properties(shadestep_compiler PROPERTIES EXPORT_NAME compiler)
target_compile_features(shadestep_compiler INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
install(TARGETS shadestep_compiler EXPORT ShadestepTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT ShadestepTargets NAMESPACE Shadestep:: DESTINATION "${package_folder}")
install(FILES compiler/library/shadestep.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/shadestep")
write_basic_package_version_file(ShadestepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES scripts/cmake/ShadestepConfig.cmake scripts/cmake/compiler_dependencies.cmake
              "${PROJECT_BINARY_DIR}/ShadestepConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE DESTINATION "${data}/doc/libshadestep-dev" RENAME copyright)

# ---- Debian packages
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Shadestep authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Shows what a compiler does to a WGSL shader")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME shadestep)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Steps through a shader's lowering for Vulkan, GLSL, HLSL or MSL, with exact
diffs, struct layouts and a debugger, and runs every step on a Vulkan device.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# The loader, libclang and Graphviz are opened at run time, where dpkg-shlibdeps does not see them.
# libclang needs its own headers, such as stddef.h.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS
    "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libclang1-19, libclang-common-19-dev, graphviz")
# For a C++ host that includes the standard library, and to say why the window cannot open.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "libstdc++-12-dev | libstdc++-dev, libnotify-bin")
# For `capture`, and for the example pass. Recommending the first would install a second browser.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "chromium | chromium-browser | google-chrome-stable, python3")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libshadestep-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The WGSL compiler as a static library, with its header and CMake package.")
# The library is static, so it needs the very releases whose headers it was compiled with.
set(pins "")
foreach(package glslang-dev libfmt-dev libicu-dev libspirv-cross-c-shared-dev spirv-tools)
  execute_process(COMMAND dpkg-query --show "--showformat=\${Version}" ${package}
                  OUTPUT_VARIABLE version ERROR_QUIET)
  # Any Debian revision of that release will do.
  string(REGEX REPLACE "-[^-]+$" "" release "${version}")
  string(APPEND pins "${package} (>= ${release}), ${package} (<< ${release}.0~), ")
endforeach()
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "${pins}glslang-tools, spirv-headers")
include(CPack)
