// Putting a file that the user picked or dropped into the scene.

#pragma once

#include <string>
#include <vector>

#include "renderer/inputs/inputs.h"
#include "ui/model/model.h"

namespace shadestep::ui {

constexpr PaneId inputs_pane{Dock::side, "Inputs"};

enum class FileKind : uint8_t { shader, image, mesh, scene, bytes };

// By its extension.
FileKind file_kind(const std::string& path);

// What a file can be for besides a buffer or a texture. No variable can have these names.
constexpr std::string_view mesh_resource = "@mesh";
constexpr std::string_view vertex_resource = "@vertex";
constexpr std::string_view fragment_resource = "@fragment";

// An image, a mesh, a scene, numbers or raw bytes, by its extension. With no resource named, it
// goes to the input of the right kind that is named like the file, or else the first with no file
// yet.
struct LoadInput {
  std::string path;
  std::string resource;

  void operator()(Model& model) const;
};

// Files that were dropped together, on the row of `resource` or, if that is empty, on none. Several
// images for a texture with faces, layers or slices are one of those each.
struct LoadInputs {
  std::vector<std::string> paths;
  std::string resource;

  void operator()(Model& model) const;
};

Command ask_for_input(const std::string& resource);

}  // namespace shadestep::ui
