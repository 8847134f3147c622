// A rename across the open shader, its other stages, its frame's calls and the project's other
// shaders, with what it does to the scene.

#pragma once

#include "compiler/query/rename.h"
#include "renderer/editing/open_sources.h"
#include "renderer/editing/scene_renaming.h"

namespace shadestep {

struct ProjectRename {
  query::Rename texts;
  SceneRenaming scene;
};

// It changes nothing. `request` needs no shaders. A refusal's message is a sentence.
Outcome<ProjectRename> plan_rename(const OpenSources& open, query::RenameRequest request);

}  // namespace shadestep
