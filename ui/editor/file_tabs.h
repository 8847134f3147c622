// Above the editor: a tab for each open file, the list of all that are used, and the choice among a
// host file's strings.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

// What a shader of a project opens on: the user's own text, in place of the linked one, and of a
// host file's shaders the first.
class FirstView final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  void shader_opened() override { is_new_ = true; }

 private:
  bool is_new_ = true;
};

// These take room off the top of the area, if there is anything to choose from.
void draw_file_tabs(const Window& window, Rect& area);
void draw_string_chooser(const Window& window, Rect& area);

std::vector<ListEntry> search_used_files(const Model& model, std::string_view query);
std::vector<ListEntry> search_strings(const Model& model, std::string_view query);

}  // namespace shadestep::ui
