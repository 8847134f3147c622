// The files that linking starts from: those that are joined in front, and then the shader's own.

#pragma once

#include "compiler/source/source.h"
#include "renderer/project/project_files.h"
#include "renderer/scene/scene.h"

namespace shadestep {

ShaderFiles files_in(const Source& source);
// With no project, straight from the disk.
Outcome<ShaderFiles> read_files(const std::string& path, const Scene& scene, ProjectFiles* project);

}  // namespace shadestep
