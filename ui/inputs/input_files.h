// Putting a file that the user picked or dropped into the scene.

#pragma once

#include <string>

#include "renderer/inputs/inputs.h"

namespace shadestep::ui {

enum class FileKind : uint8_t { shader, image, mesh, scene, bytes };

// By its extension.
FileKind file_kind(const std::string& path);

// What a file can be for besides a buffer or a texture. No variable can have these names.
constexpr std::string_view mesh_resource = "@mesh";
constexpr std::string_view vertex_resource = "@vertex";
constexpr std::string_view fragment_resource = "@fragment";

// `resource` names what to fill. If it is empty, that is the input of the right kind that is named
// like the file, or else the first that has no file yet.
Outcome<Scene> with_input_file(Scene scene, const Inputs& inputs, const std::string& path,
                               const std::string& resource);
// `Loaded brick.png into albedo`.
std::string loaded_text(const Scene& before, const Scene& after, const std::string& path);

}  // namespace shadestep::ui
