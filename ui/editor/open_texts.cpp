#include "ui/editor/open_texts.h"

#include "renderer/scene/scene_file.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

OpenSources open_sources(const Model& model) {
  const Files& files = model.get<Files>();
  const Workspace& workspace = files.workspace;
  const std::shared_ptr<const CheckedText>& checked = model.get<Steps>().compiled().text;
  OpenSources open{workspace.source(), files.scene,
                   checked ? checked->project : workspace.project(), workspace.open_texts()};
  open.scene.texts = workspace.lent();
  const std::string& opened = files.opened_path();
  open.scene_path = opened.ends_with(".toml") ? opened : scene_path_for(opened);
  return open;
}

}  // namespace shadestep::ui
