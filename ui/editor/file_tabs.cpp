#include "ui/editor/file_tabs.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/link/link.h"
#include "ui/editor/action_ids.h"
#include "ui/model/window.h"
#include "ui/steps/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// A name that several tabs have gets its folder too.
std::vector<std::string> tab_names(const Workspace& workspace) {
  std::vector<std::string> titles;
  titles.reserve(workspace.file_count());
  for (size_t file = 0; file < workspace.file_count(); ++file) {
    titles.push_back(file_name(workspace.document(file).title()));
  }
  std::vector<std::string> names = titles;
  for (size_t file = 0; file < names.size(); ++file) {
    if (std::ranges::count(titles, titles[file]) > 1) {
      names[file] =
          std::filesystem::path(workspace.link_name(file)).parent_path().filename() / titles[file];
    }
  }
  return names;
}

}  // namespace

Command choose_string(const StringChoice& string) {
  return [string](Model& model) {
    Files& files = model.get<Files>();
    // As another shader, so that the last one's steps and picture do not stand in for it.
    Scene scene = files.scene;
    scene.string = string.key;
    files.on(OpenCall{std::move(scene)});
    files.on(ShowFile{files.workspace.own()});
    files.on(
        EditText{{.action = TextEdit::Action::select, .span = {string.offset, string.offset}}});
  };
}

void draw_file_tabs(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const Workspace& workspace = window.get<Files>().workspace;
  const size_t used = workspace.used_files().size();
  if (workspace.file_count() == 1 && used <= 1) {
    return;
  }
  const std::vector<std::string> names = tab_names(workspace);
  std::vector<Tab> tabs;
  for (size_t file = 0; file < names.size(); ++file) {
    const bool read_only = workspace.read_only(file);
    const std::string_view if_editable = workspace.unsaved(file) ? "edited" : "";
    tabs.push_back({names[file], workspace.link_name(file),
                    std::string(read_only ? "read-only" : if_editable),
                    read_only ? ui.colours.muted : ui.colours.warning});
  }
  ImGui::PushID("files");
  TabBar bar = tab_bar(ui, area, tabs, workspace.current(), 100);
  if (bar.clicked) {
    window.send(ShowFile{*bar.clicked});
  }
  const Rect cross = bar.spare.cut_right(ui.px(26));
  if (workspace.current() < workspace.own() &&
      icon_button(ui, cross, Icon::cross, "Take this file out of the shader")) {
    window.send(JoinFile{workspace.document().path(), false});
  } else if (workspace.current() > workspace.own()) {
    action_icon(window, cross, Icon::cross, close_tab_action);
  }
  if (used > workspace.own() + 1) {
    action_icon(window, bar.spare.cut_right(ui.px(26)), Icon::folder, used_files_action);
    draw_text(ui.fonts.small, bar.spare, ui.colours.faint, counted(used, "file"), Align::right);
  }
  ImGui::PopID();
}

void draw_string_chooser(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const std::vector<StringChoice>& strings = window.get<Steps>().compiled().strings;
  const std::string& wanted = window.get<Files>().scene.string;
  const auto is_chosen = [&](const StringChoice& each) {
    return wanted == each.key || wanted == std::to_string(&each - strings.data() + 1);
  };
  const auto chosen = std::ranges::find_if(strings, is_chosen);
  if (strings.empty() || (strings.size() == 1 && (wanted.empty() || chosen != strings.end()))) {
    return;
  }
  Rect bar = header_bar(ui, area).inset(ui.px(12), 0);
  bar.cut_left(draw_text(ui.fonts.text, bar,
                         chosen != strings.end() ? ui.colours.muted : ui.colours.warning,
                         "This file has " + counted(strings.size(), "shader")) +
               ui.px(12));
  if (begin_dropdown(ui, "strings", bar.cut_left(std::min(bar.width(), ui.px(240))),
                     chosen != strings.end() ? chosen->name : "Choose one")) {
    for (const StringChoice& each : strings) {
      ImGui::PushID(each.key.c_str());
      if (choice(ui, each.name, is_chosen(each), fmt::format("line {}", each.line))) {
        window.send(choose_string(each));
      }
      ImGui::PopID();
    }
    ImGui::EndPopup();
  }
}

std::vector<ListEntry> search_used_files(const Model& model, std::string_view query) {
  std::vector<const ShaderFile*> files = model.get<Files>().workspace.used_files();
  std::ranges::stable_sort(files, {}, [](const ShaderFile* file) {
    return std::pair(file->read_only, file_name(file->path));
  });
  std::vector<ListEntry> entries;
  entries.reserve(files.size());
  for (const ShaderFile* file : files) {
    entries.push_back({file->read_only ? "Read-only" : "Project", file_name(file->path), "",
                       ShowUsedFile{file->path}, std::filesystem::path(file->path).parent_path()});
  }
  return matching(std::move(entries), query);
}

std::vector<ListEntry> search_strings(const Model& model, std::string_view query) {
  std::vector<ListEntry> entries;
  for (const StringChoice& each : model.get<Steps>().compiled().strings) {
    entries.push_back({fmt::format("Line {}", each.line), each.name, "", choose_string(each)});
  }
  return matching(std::move(entries), query);
}

}  // namespace shadestep::ui
