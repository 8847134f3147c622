// The files that a scene takes its inputs from. Each failure names the file and the cause.

#pragma once

#include <string>

#include "compiler/source/source.h"
#include "renderer/scene/scene.h"

namespace shadestep {

Outcome<BufferChoice> load_buffer(const std::string& path);
Outcome<TextureChoice> load_texture(const std::string& path);
Outcome<MeshChoice> load_mesh(const std::string& path);

}  // namespace shadestep
