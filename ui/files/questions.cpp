// What is asked before a file is chosen or replaced, or an edit is lost.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/link/host_tokens.h"
#include "compiler/system/files.h"
#include "compiler/system/user.h"
#include "renderer/scene/outside_files.h"
#include "ui/files/files.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// It is in the home folder if the working folder has been removed.
std::filesystem::path shader_path(const Model& model) {
  const Files& files = model.get<Files>();
  // A recording's sources have names, but no folder here.
  const std::filesystem::path path =
      files.workspace.path().empty() ? std::filesystem::path(files.opened_path()).parent_path() /
                                           file_name(files.workspace.name())
                                     : std::filesystem::path(files.workspace.path());
  std::error_code removed;
  const std::filesystem::path whole = std::filesystem::absolute(path, removed);
  return removed ? system::home_folder().value_or("/") / path.filename() : whole;
}

}  // namespace

Command ask_to_open(const std::string& title, const std::vector<std::string>& extensions,
                    const PathCommand& chosen) {
  return [=](Model& model) {
    model.apply(ShowDialog{
        FileDialog{title, shader_path(model).parent_path() / "", extensions, false, chosen}});
  };
}

Command ask_to_save(const std::string& title, const std::string& extension,
                    const PathCommand& chosen, const std::string& name) {
  return [=](Model& model) {
    const std::filesystem::path shader = shader_path(model);
    const std::string folder = shader.parent_path() / "";
    const std::string start = folder + (name.empty() ? shader.stem().string() : name) + extension;
    model.apply(ShowDialog{FileDialog{title, start, {extension}, true, chosen}});
  };
}

std::vector<std::string> shader_extensions() {
  std::vector<std::string> all{".wgsl", ".wesl"};
  for (const auto& [ending, language] : linking::host_endings()) {
    all.emplace_back(ending);
  }
  return all;
}

Command ask_to_save_shader() {
  return [](Model& model) {
    model.apply(ShowDialog{FileDialog{"Save the shader", shader_path(model), shader_extensions(),
                                      true, with_path<SaveShader>, Answer{Answer::cancel}}});
  };
}

bool Files::may_write(const std::string& path) {
  const auto is_it = [&](const std::string& file) { return is_same_file(file, path); };
  Scene inputs = scene;
  inputs.buffers.clear();  // A buffer may be saved over the file that it started from.
  const bool is_open = workspace.has_file(path) || is_it(scene_keeper_.path()) ||
                       std::ranges::any_of(files_named_by(inputs), is_it) ||
                       (pages && std::ranges::any_of(pages->files, is_it));
  if (is_open) {
    model_.tell(
        Severity::error,
        fmt::format("'{}' is open here, so it was not replaced; choose another name", path));
  }
  return !is_open;
}

bool Files::may_leave(const Command& command) {
  if (pages && workspace.only_pages_unsaved() && pages->keep_edits()) {
    return true;
  }
  const auto unsaved = [&] {
    return Unsaved{workspace.unsaved() || workspace.missing(), inputs_unsaved(),
                   workspace.pages_set_aside().size()};
  };
  // Only what is on show can be saved, so a lesson's edited pages come up one after another.
  if (const Unsaved here = unsaved();
      !discarding_ && !here.text && !here.inputs && here.other_pages > 0) {
    const size_t page = workspace.pages_set_aside().front();
    if (pages) {
      model_.apply(pages->turn_to(page));
    } else {
      workspace.open_page(page, "", "");
    }
    model_.show(source_pane);
  }
  return may_lose(unsaved(), command);
}

std::string Files::describe(const Unsaved& unsaved) const {
  if (recording_ && opened_path_.empty()) {
    return "The frame that is open will be lost unless it is saved.";
  }
  std::string names;
  for (size_t file = 0; file < workspace.file_count(); ++file) {
    if (unsaved.text && workspace.unsaved(file)) {
      names += (names.empty() ? "`" : ", `") + file_name(workspace.document(file).title()) + "`";
    }
  }
  if (unsaved.inputs) {
    names += names.empty() ? "the inputs" : " and the inputs";
  }
  if (unsaved.other_pages > 0) {
    names += (names.empty() ? "" : " and ") + counted(unsaved.other_pages, "other page") +
             " of the lesson";
  }
  const std::optional<size_t> missing = workspace.missing();
  return names.empty() && missing
             ? "`" + workspace.document(*missing).title() +
                   "` is no longer on disk, so this may be its only copy."
             : "The edits to " + names + " will be lost unless they are saved.";
}

bool Files::may_lose(const Unsaved& unsaved, const Command& command) {
  if (discarding_ || (!unsaved.text && !unsaved.inputs)) {
    return true;
  }
  at_stake_ = unsaved;
  held_back_ = command;
  model_.apply(ShowDialog{ButtonDialog{
      .title = recording_ && opened_path_.empty() ? "Save the frame?" : "Save your edits?",
      .text = describe(unsaved),
      .buttons = {{"Save  (Enter)", Key::enter, Answer{Answer::save}},
                  {"Discard  (D)", letter('D'), Answer{Answer::discard}},
                  {"Cancel  (Esc)", Key::escape, Answer{Answer::cancel}}}}});
  return false;
}

void Files::on(const Answer& command) {
  model_.apply(ShowDialog{});
  if (command.choice == Answer::save) {
    if (recording_) {
      return on(SaveShader{});
    }
    if (inputs_unsaved()) {
      on(SaveScene{});
    }
    if (inputs_unsaved()) {  // The notice says why.
      held_back_.reset();
      return;
    }
    if (at_stake_.text) {
      return on(SaveShader{});
    }
  }
  if (const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
      next && command.choice != Answer::cancel) {
    discarding_ = command.choice == Answer::discard;
    model_.apply(*next);
    discarding_ = false;
  }
}

void Files::on(const Quit& command) {
  quitting_ = model_.may_quit() && may_leave(command);
  if (quitting_) {
    workspace.discard_drafts();
  }
}

}  // namespace shadestep::ui
