// What an editor has open, and the shaders that queries are to see in it.

#pragma once

#include "compiler/query/caret_scope.h"
#include "renderer/project/project_files.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct OpenSources {
  std::shared_ptr<const Source>
      source;  // The files that are joined in front, and the shader's own.
  Scene scene;
  std::shared_ptr<ProjectFiles> project;  // None if the shader stands alone.
  std::shared_ptr<const std::map<std::string, std::string>> unsaved;  // By path.
  std::string scene_path;                                             // It need not be there.
};

query::Linkable own_shader(const OpenSources& open);
// Any file, under a scene's choices, and with the edits that are not saved.
Outcome<query::Linkable> shader_in(const std::string& path, const Scene& scene,
                                   const OpenSources& open);
// `links` are what was last made of the shader, and then of its other stages.
query::CaretPlace place_in(const OpenSources& open,
                           std::span<const std::shared_ptr<const Linked>> links, ShaderFile file,
                           uint32_t offset);

}  // namespace shadestep
