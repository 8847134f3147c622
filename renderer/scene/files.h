// The files that a scene takes its inputs from. Each failure names the file and the cause.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "compiler/source/source.h"
#include "renderer/scene/scene.h"

namespace shadestep {

// A file of more than `limit` bytes is refused unread.
Outcome<std::string> read_input_file(const std::string& path, uint64_t limit);
// Whoever reads the path sees the old contents or the new, whole, even after a crash.
std::optional<Failure> write_atomically(const std::string& path, std::string_view bytes);

// The shader at `path`, behind the files that are joined in front of it.
Outcome<Source> read_joined_source(const std::string& path, std::span<const std::string> prepend);
Outcome<BufferChoice> load_buffer(const std::string& path);
Outcome<TextureChoice> load_texture(const std::string& path);
Outcome<MeshChoice> load_mesh(const std::string& path);

}  // namespace shadestep
