// The files that a scene takes its inputs from. Each failure names the file and the cause.

#pragma once

#include <span>
#include <string>

#include "compiler/source/source.h"
#include "renderer/scene/scene.h"

namespace shadestep {

// The shader at `path`, behind the files that are joined in front of it.
Outcome<Source> read_joined_source(const std::string& path, std::span<const std::string> prepend);
Outcome<BufferChoice> load_buffer(const std::string& path);
Outcome<TextureChoice> load_texture(const std::string& path);
Outcome<MeshChoice> load_mesh(const std::string& path);

}  // namespace shadestep
