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
    keep_scene(state_.scene);
    announce_restored();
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
  if (workspace_.restore_drafts(state_folder_)) {
    announce_restored();
  }
}

void Model::announce_restored() {
  state_.held = true;
  state_.playing = false;
  open_editor();
  tell(Severity::warning,
       "Restored the unsaved edits of a window that did not close properly. Undo takes them back.");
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
  if (!state_folder_.empty()) {
    const std::optional<Failure> failure = workspace_.keep_drafts(state_folder_);
    if (failure && !std::exchange(drafts_fail_, true)) {
      tell(Severity::warning,
           "unsaved edits cannot be kept for after a crash: " + failure->message());
    }
  }
  if (now_ - disk_checked_ < disk_check_seconds) {
    return read_input_files(InputWatch::Which::none);
  }
  disk_checked_ = now_;
  bool changed = follow_scene_file();
  changed |= follow_missing_file();
  changed |= read_input_files(InputWatch::Which::changed);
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
    keep_scene(scene_for(workspace_));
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
  } else if (workspace_.has_file(command.path)) {
    return tell(Severity::warning, fmt::format("'{}' is part of the shader already", command.path));
  } else {
    scene.prepend.push_back(command.path);
  }
  on(SetScene{std::move(scene)});
  state_.view.code = CodeTab::source;
  if (!state_folder_.empty() && workspace_.restore_drafts(state_folder_)) {
    announce_restored();
  }
}

bool Model::may_leave(const Command& command) {
  const auto unsaved = [&] {
    return Unsaved{workspace_.unsaved() || workspace_.missing(), inputs_unsaved(),
                   workspace_.pages_set_aside().size()};
  };
  // Only what is on show can be saved, so a lesson's edited pages come up one after another.
  if (const Unsaved here = unsaved();
      !discarding_ && !here.text && !here.inputs && here.other_pages > 0) {
    const size_t page = workspace_.pages_set_aside().front();
    if (in_lesson()) {
      on(LessonCommand(TurnPage{page}));
    } else {
      workspace_.open_page(page, "", "");
    }
    state_.view.code = CodeTab::source;
  }
  return may_lose(unsaved(), command);
}

bool Model::may_lose(const Unsaved& unsaved, const Command& command) {
  if (discarding_ || (!unsaved.text && !unsaved.inputs)) {
    return true;
  }
  at_stake_ = unsaved;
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
    if (at_stake_.text) {
      return on(SaveShader{});
    }
  }
  if (const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
      next && answer != Answer::cancel) {
    discarding_ = answer == Answer::discard;
    apply(*next);
    discarding_ = false;
  }
}

void Model::on(Keep choice) { workspace_.resolve_conflict(choice == Keep::my_edits); }

void Model::on(const Quit& command) {
  if (exporter().progress() && !(notice_ && notice_->confirms_quit)) {
    tell(Severity::warning, "A page is still being exported. Quit again to give it up.");
    notice_->confirms_quit = true;
    return;
  }
  quitting_ = may_leave(command);
  if (quitting_) {
    workspace_.discard_drafts();
  }
}

}  // namespace shadestep::ui
