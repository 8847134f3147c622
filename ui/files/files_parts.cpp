// The File menu.

#include "ui/files/action_ids.h"
#include "ui/files/files.h"
#include "ui/model/registry.h"

namespace shadestep::ui {

void add_files(Registry& registry) {
  registry.add_feature<Files>();
  std::vector<std::string> extensions = shader_extensions();
  extensions.insert(extensions.end(), {".scene.toml", ".recording"});
  registry.add_actions(
      Menu::file, 0,
      {always("New", ctrl('N'), NewShader{}),
       always(
           open_action.name, ctrl('O'),
           ask_to_open("Open a shader, a scene or a recording", extensions, with_path<OpenShader>)),
       always("Join a file in front…", ctrl('J'),
              ask_to_open("Join a file in front of the shader", {".wgsl"}, with_path<JoinFile>))});
  registry.add_actions(Menu::file, 100,
                       {always("Save", ctrl('S'), SaveShader{}),
                        always("Save as…", shifted(ctrl('S')), ask_to_save_shader()),
                        always(save_inputs_action.name, alt('S'), SaveScene{})});
  registry.add_actions(Menu::file, 200, {always("Quit", ctrl('Q'), Quit{})});
  // Their buttons appear with the question, so they are in no menu.
  registry.add_actions(Menu::changed_on_disk, 0,
                       {always(keep_edits_action.name, alt('Y'), ResolveConflict{true}),
                        always(load_from_disk_action.name, alt('O'), ResolveConflict{false})});
}

}  // namespace shadestep::ui
