#include "ui/files/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/examples.h"
#include "renderer/scene/files.h"
#include "renderer/scene/scene_file.h"
#include "ui/widgets/wording.h"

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

void Files::start(Workspace first_workspace, Scene first_scene) {
  workspace = std::move(first_workspace);
  scene = std::move(first_scene);
  keep_scene(scene);
}

void Files::start_afresh(Scene its_scene) {
  scene = std::move(its_scene);
  keep_scene(scene);
  scene_problem_.clear();
  held = false;
  model_.call_each(&Feature::shader_opened);
}

void Files::on(const NewShader& command) {
  if (may_leave(command)) {
    workspace.open_text("untitled.wgsl", new_shader);
    start_afresh({});
    on(ShowSource{});
  }
}

void Files::on(const OpenShader& command) {
  if (!may_leave(command)) {
    return;
  }
  const Outcome<Scene> saved = load_scene_beside(command.path);
  if (const auto failure = workspace.open(command.path, saved ? saved->prepend : Scene().prepend)) {
    model_.tell(Severity::error, failure->message());
    return;
  }
  start_afresh(saved ? *saved : Scene());
  if (!saved) {
    on(SceneUnread{saved.failure().message()});
  }
  remember_file();
}

void Files::on(const SaveShader& command) {
  if (command.path.empty() && workspace.path().empty()) {
    return model_.apply(ask_to_save_shader());
  }
  const std::optional<Failure> failure =
      command.path.empty() ? workspace.save() : workspace.save_as(command.path);
  model_.tell(failure, "Saved " + workspace.path());
  const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
  show_conflict();
  if (!failure && !command.path.empty()) {
    keep_scene(scene_for(workspace));
    if (next && inputs_unsaved()) {
      on(SaveScene{});
    }
    remember_file();
  }
  if (!failure && next) {
    model_.apply(*next);
  }
}

void Files::on(const JoinFile& command) {
  const auto is_the_file = [&](const std::string& path) {
    std::error_code missing;
    return path == command.path || std::filesystem::equivalent(path, command.path, missing);
  };
  Scene joined = scene;
  if (!command.joined) {
    std::erase_if(joined.prepend, is_the_file);
  } else if (workspace.is_joined(command.path)) {
    return model_.tell(Severity::warning,
                       fmt::format("'{}' is part of the shader already", command.path));
  } else {
    joined.prepend.push_back(command.path);
  }
  on(SetScene{std::move(joined)});
  model_.show(source_pane);
  if (!state_folder_.empty() && workspace.restore_drafts(state_folder_)) {
    announce_restored();
  }
}

void Files::on(const ShowSource& command) {
  if (command.span) {
    warn(workspace.select(*command.span, command.link.get()));
  }
  model_.show(source_pane);
  model_.typing = true;
}

void Files::on(const ShowUsedFile& command) {
  warn(workspace.show_used(command.path));
  on(ShowSource{});
}

void Files::warn(const std::optional<Failure>& failure) {
  if (failure) {
    model_.tell(Severity::warning, failure->message());
  }
}

void Files::take_links(Links links) {
  if (workspace.take_links(std::move(links)) && !state_folder_.empty() &&
      workspace.restore_drafts(state_folder_)) {
    announce_restored();
  }
}

bool Files::follow_project() {
  const bool changed = project_watch_.changed(workspace.project(), model_.now());
  if (changed) {
    workspace.link_again();
  }
  return changed;
}

void Files::show_conflict() {
  if (const std::optional<size_t> file = workspace.conflict()) {
    workspace.show(*file);
    model_.show(source_pane);
  }
}

void Files::remember_in(const std::filesystem::path& folder) {
  state_folder_ = folder;
  if (workspace.path().empty() && !pages && workspace.open_newest_draft(folder)) {
    start_afresh({});
    on(SetScene{scene_for(workspace)});
    keep_scene(scene);
    announce_restored();
  }
  remember_file();
}

// After a shader has been opened.
void Files::remember_file() {
  if (state_folder_.empty()) {
    return;
  }
  if (!workspace.path().empty()) {
    remember_recent_file(workspace.path(), state_folder_);
  }
  recent_files_ = ui::recent_files(state_folder_);
  if (workspace.restore_drafts(state_folder_)) {
    announce_restored();
  }
}

void Files::announce_restored() {
  held = true;
  on(ShowSource{});
  model_.tell(
      Severity::warning,
      "Restored the unsaved edits of a window that did not close properly. Undo takes them back.");
}

// Some editors remove a file for a moment as they save it.
bool Files::follow_missing_file() {
  const std::optional<size_t> file = workspace.missing();
  checks_missing_ = file ? checks_missing_ + 1 : 0;
  if (!file || checks_missing_ != checks_before_missed) {
    return false;
  }
  model_.tell(Severity::warning, fmt::format("`{}` is no longer on disk. Ctrl+S writes it again.",
                                             workspace.document(*file).title()));
  return true;
}

bool Files::update() {
  if (!state_folder_.empty()) {
    const std::optional<Failure> failure = workspace.keep_drafts(state_folder_);
    if (failure && !std::exchange(drafts_fail_, true)) {
      model_.tell(Severity::warning,
                  "unsaved edits cannot be kept for after a crash: " + failure->message());
    }
  }
  bool changed = follow_project();
  if (model_.now() - disk_checked_ < disk_check_seconds) {
    return read_input_files(InputWatch::Which::none) || changed;
  }
  disk_checked_ = model_.now();
  changed |= follow_scene_file();
  changed |= follow_missing_file();
  changed |= read_input_files(InputWatch::Which::changed);
  if (!workspace.follow_disk()) {
    return changed;
  }
  show_conflict();
  return true;
}

// A file that changes on disk is no change of the user's, so the keeper never sees its contents.
void Files::keep_scene(const Scene& saved) {
  scene_keeper_ = {workspace.path(), without_contents(saved)};
}

bool Files::inputs_unsaved() const {
  return !pages && scene_keeper_.unsaved(without_contents(scene));
}

void Files::on(const SetScene& command) {
  std::optional<Failure> failure = check_scene(command.scene);
  if (!failure && command.scene.prepend != scene.prepend) {
    failure = workspace.join_in_front(command.scene.prepend);
  }
  if (failure) {
    model_.tell(Severity::warning, failure->message());
  } else {
    scene = command.scene;
  }
}

void Files::on(const SceneUnread& command) {
  scene_problem_ = "the saved inputs are not in use: " + command.why;
  model_.tell(Severity::warning, scene_problem_);
}

void Files::on(const SaveScene& /*command*/) {
  if (workspace.path().empty()) {
    model_.tell(Severity::warning, "inputs are saved beside the shader, so save the shader first");
    return;
  }
  const std::optional<Failure> failure = scene_keeper_.save(without_contents(scene));
  model_.tell(failure, "Saved the inputs as " + scene_keeper_.path());
  if (!failure) {
    scene_problem_.clear();
  }
}

bool Files::follow_scene_file() {
  if (!scene_keeper_.changed_on_disk()) {
    return false;
  }
  if (inputs_unsaved()) {
    model_.tell(Severity::warning,
                fmt::format("'{}' changed on disk. The unsaved inputs here were kept.",
                            scene_keeper_.path()));
  } else if (const Outcome<Scene> saved = scene_keeper_.load()) {
    model_.tell(Severity::note, "Reloaded the inputs from " + scene_keeper_.path());
    keep_scene(*saved);
    on(SetScene{*saved});
    scene_problem_.clear();
  } else {
    on(SceneUnread{saved.failure().message()});
  }
  return true;
}

bool Files::read_input_files(InputWatch::Which which) {
  const InputWatch::News news = input_watch_.read(scene, which);
  if (news.unread_changed && !input_watch_.unread().empty()) {
    model_.tell(Severity::warning, input_watch_.unread().begin()->second);
  } else if (!news.read.empty() && which == InputWatch::Which::changed) {
    model_.tell(Severity::note, "Reloaded " + file_name(news.read.front()));
  }
  return news.unread_changed || !news.read.empty();
}

std::vector<std::string> Files::warnings() const {
  std::vector<std::string> all(scene_problem_.empty() ? 0 : 1, scene_problem_);
  for (const auto& [path, why] : input_watch_.unread()) {
    all.push_back("the last version read is still in use: " + why);
  }
  return all;
}

}  // namespace shadestep::ui
