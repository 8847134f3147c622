// The model's commands for the text: editing it, saving it, and never losing it.

#include <fmt/core.h>

#include <algorithm>

#include "renderer/examples.h"
#include "renderer/scene/scene_file.h"
#include "ui/handout/exporter.h"
#include "ui/model/model.h"

namespace shadestep::ui {
namespace {

constexpr double disk_check_seconds = 0.2;
constexpr uint64_t checks_before_missed = 5;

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

// Some editors remove a file for a moment as they save it.
bool Model::follow_missing_file() {
  const std::optional<size_t> file = workspace_.missing();
  checks_missing_ = file ? checks_missing_ + 1 : 0;
  if (!file || checks_missing_ != checks_before_missed) {
    return false;
  }
  tell(Severity::warning, fmt::format("`{}` is no longer on disk. Ctrl+S writes it again.",
                                      workspace_.document(*file).title()));
  return true;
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
  bool changed = follow_scene_file();
  changed |= follow_missing_file();
  if (!workspace_.follow_disk()) {
    return changed;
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
    scene_keeper_ = {workspace_.path(), scene_for(workspace_)};
    if (next && inputs_unsaved()) {
      on(SaveScene{});
    }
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
  if (discarding_ || is_exercise() ||
      (!workspace_.unsaved() && !inputs_unsaved() && !workspace_.missing())) {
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

// A second request quits all the same.
void Model::on(const Quit& command) {
  constexpr std::string_view exporting =
      "A page is still being exported. Quit again to give it up.";
  if (exporter().progress() && !(notice_ && notice_->text == exporting)) {
    return tell(Severity::warning, std::string(exporting));
  }
  quitting_ = may_leave(command);
}

}  // namespace shadestep::ui
