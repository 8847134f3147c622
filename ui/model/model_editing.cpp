// The model's commands for the text: editing it, saving it, and never losing it.

#include <fmt/core.h>

#include <algorithm>

#include "renderer/examples.h"
#include "renderer/scene/scene_file.h"
#include "ui/model/model.h"

namespace shadestep::ui {
namespace {

constexpr double disk_check_seconds = 0.2;

constexpr std::string_view new_shader = R"(struct Params {
  resolution: vec2f,
  time: f32,
}

@group(0) @binding(0) var<uniform> params: Params;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let uv = position.xy / params.resolution;
  let colour = 0.5 + 0.5 * cos(params.time + uv.xyx * 3 + vec3f(0, 2, 4));
  return vec4f(colour, 1);
}
)";

// The inputs that go with a restored draft.
Scene scene_for(const Workspace& workspace) {
  if (!workspace.path().empty()) {
    const Outcome<Scene> scene = load_scene_beside(workspace.path());
    return scene ? *scene : Scene();
  }
  const auto example = std::ranges::find(examples(), workspace.name(), &Example::file_name);
  return example != examples().end() ? example->scene() : Scene();
}

}  // namespace

void Model::open_editor() {
  state_.view.code = CodeTab::source;
  state_.view.typing = true;
}

void Model::show_conflict() {
  if (const std::optional<size_t> file = workspace_.conflict()) {
    workspace_.show(*file);
    state_.view.code = CodeTab::source;
  }
}

void Model::remember_in(const std::filesystem::path& folder) {
  state_folder_ = folder;
  if (workspace_.path().empty() && !in_lesson() && workspace_.open_newest_draft(folder)) {
    start_afresh({}, "source");
    on(SetScene{scene_for(workspace_)});
    scene_keeper_ = {workspace_.path(), state_.scene};
  }
  remember_file();
}

// After a shader has been opened.
void Model::remember_file() {
  if (state_folder_.empty()) {
    return;
  }
  if (!workspace_.path().empty()) {
    remember_recent_file(workspace_.path(), state_folder_);
  }
  recent_files_ = ui::recent_files(state_folder_);
  workspace_.restore_drafts(state_folder_);
  if (workspace_.unsaved()) {
    open_editor();
    tell(Severity::warning,
         "Restored the unsaved edits of a window that did not close properly. Undo takes them "
         "back.");
  }
}

bool Model::follow_files() {
  if (!state_folder_.empty() && !is_exercise()) {
    const std::optional<Failure> failure = workspace_.keep_drafts(state_folder_);
    if (failure && !std::exchange(drafts_fail_, true)) {
      tell(Severity::warning, failure->message());
    }
  }
  if (now_ - disk_checked_ < disk_check_seconds) {
    return false;
  }
  disk_checked_ = now_;
  const bool scene_changed = follow_scene_file();
  if (!workspace_.follow_disk()) {
    return scene_changed;
  }
  selection_.span = {};
  show_conflict();
  return true;
}

void Model::on(const EditText& command) {
  const uint64_t before = workspace_.revision();
  workspace_.edit(command.edit);
  if (workspace_.revision() != before) {
    selection_.span = {};
  }
}

void Model::on(const ShowSource& command) {
  if (command.span) {
    workspace_.select(*command.span);
  }
  open_editor();
}

void Model::on(const PressKey& command) {
  presses_.push_back(command.chord);
  if (command.in_editor) {
    open_editor();
  }
}

void Model::on(const NewShader& command) {
  if (may_leave(command)) {
    workspace_.open_text("untitled.wgsl", new_shader);
    start_afresh({}, "source");
    open_editor();
  }
}

void Model::on(const SaveShader& command) {
  if (command.path.empty() && workspace_.path().empty()) {
    state_.view.dialog = Dialog::save_shader;
    return;
  }
  const std::optional<Failure> failure =
      command.path.empty() ? workspace_.save() : workspace_.save_as(command.path);
  tell(failure, "Saved " + workspace_.path());
  const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
  show_conflict();
  if (!failure && !command.path.empty()) {
    scene_keeper_ = {workspace_.path(), next ? state_.scene : scene_for(workspace_)};
    remember_file();
  }
  if (!failure && next) {
    apply(*next);
  }
}

void Model::on(const JoinFile& command) {
  const auto is_the_file = [&](const std::string& path) {
    std::error_code missing;
    return path == command.path || std::filesystem::equivalent(path, command.path, missing);
  };
  Scene scene = state_.scene;
  if (!command.joined) {
    std::erase_if(scene.prepend, is_the_file);
  } else if (is_the_file(workspace_.path()) || std::ranges::any_of(scene.prepend, is_the_file)) {
    return tell(Severity::warning, fmt::format("'{}' is part of the shader already", command.path));
  } else {
    scene.prepend.push_back(command.path);
  }
  on(SetScene{std::move(scene)});
  state_.view.code = CodeTab::source;
}

bool Model::may_leave(const Command& command) {
  if (discarding_ || is_exercise() || (!workspace_.unsaved() && !inputs_unsaved())) {
    return true;
  }
  held_back_ = command;
  state_.view.dialog = Dialog::unsaved;
  return false;
}

void Model::on(Answer answer) {
  state_.view.dialog = Dialog::none;
  if (answer == Answer::save) {
    if (inputs_unsaved()) {
      on(SaveScene{});
    }
    if (inputs_unsaved()) {  // The notice says why.
      held_back_.reset();
      return;
    }
    return on(SaveShader{});
  }
  if (const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
      next && answer == Answer::discard) {
    discarding_ = true;
    apply(*next);
    discarding_ = false;
  }
}

void Model::on(Keep choice) { workspace_.resolve_conflict(choice == Keep::my_edits); }

void Model::on(const Quit& command) { quitting_ = may_leave(command); }

}  // namespace shadestep::ui
