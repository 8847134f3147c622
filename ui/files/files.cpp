#include "ui/files/files.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr double disk_check_seconds = 0.2;
constexpr uint64_t checks_before_missed = 5;

// `saved` on the call that `shown` has open, if that is still in its place.
Scene on_same_call(const Scene& saved, const Scene& shown) {
  if (!saved.frame || !shown.frame || shown.call >= saved.frame->calls->size()) {
    return saved;
  }
  const CallChoice& call = (*saved.frame->calls)[shown.call];
  if (call.file != shader_file_of(shown)) {
    return saved;
  }
  Scene scene = scene_of_call(saved.frame, shown.call);
  scene.repeat = std::min(shown.repeat, call.repeat - 1);
  return scene;
}

}  // namespace

void Files::on(const SaveShader& command) {
  const bool only_this_is_lent = workspace.lent().size() == 1 && workspace.is_lent(workspace.own());
  if (command.path.empty() && (recording_ || (!workspace.lent().empty() && !only_this_is_lent))) {
    const std::optional<Failure> failure = workspace.save();
    warn(failure ? failure : scene_keeper_.save_names());
    return model_.apply(save_lent_texts);
  }
  if (command.path.empty() && workspace.path().empty()) {
    return model_.apply(ask_to_save_shader());
  }
  const std::string old_name = workspace.link_name(workspace.own());
  const bool frame_has_no_file = scene.frame && !recording_ && opened_path_.empty();
  std::optional<Failure> failure =
      command.path.empty() ? workspace.save() : workspace.save_as(command.path);
  failure = failure || !command.path.empty() ? failure : scene_keeper_.save_names();
  model_.tell(failure, "Saved " + workspace.path());
  const std::optional<Command> next = std::exchange(held_back_, std::nullopt);
  show_conflict();
  // Where the scene is what was opened, it is part of the document.
  if (!failure && command.path.empty() && opened_path_ == scene_keeper_.path() &&
      inputs_unsaved()) {
    on(SaveScene{});
  }
  if (!failure && !command.path.empty()) {
    follow_new_name(old_name);
    // Without its calls, the shader is of no use. Another's scene is replaced only on request.
    const bool takes_frame = frame_has_no_file && !std::filesystem::exists(scene_keeper_.path());
    if ((next || takes_frame) && inputs_unsaved()) {
      on(SaveScene{});
    }
    remember_file();
  }
  if (!failure && next) {
    model_.apply(*next);
  }
}

void Files::on(const RecordingSaved& command) {
  model_.tell(Severity::note, "Saved " + command.path);
  workspace.mark_lent_saved();
  if (recording_) {
    keep_scene("", scene);
  }
  if (recording_ && opened_path_.empty()) {
    opened_path_ = command.path;
    remember_file();
  }
  if (const std::optional<Command> next = std::exchange(held_back_, std::nullopt)) {
    model_.apply(*next);
  }
}

void Files::on(const JoinFile& command) {
  Scene joined = scene;
  if (!command.joined) {
    std::erase_if(joined.prepend,
                  [&](const std::string& path) { return is_same_file(path, command.path); });
  } else if (workspace.is_joined(command.path)) {
    return model_.tell(Severity::warning,
                       fmt::format("'{}' is part of the shader already", command.path));
  } else {
    joined.prepend.push_back(command.path);
  }
  on(SetScene{std::move(joined)});
  model_.show(source_pane);
  restore_drafts();
}

void Files::on(const ShowSource& command) {
  if (command.span) {
    warn(workspace.select(*command.span, command.link.get()));
  }
  if (command.takes_keyboard) {
    model_.show(source_pane);
    model_.typing = true;
  }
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
  if (workspace.take_links(std::move(links))) {
    restore_drafts();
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
  if (scene.texts != workspace.lent()) {
    scene.texts = workspace.lent();
  }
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
void Files::keep_scene(const std::string& path, const Scene& saved) {
  scene_keeper_ = {path, without_contents(saved)};
}

bool Files::inputs_unsaved() const {
  if (recording_ && opened_path_.empty()) {
    return true;  // A frame that was just captured.
  }
  const bool has_file = recording_ || !scene_keeper_.path().empty();
  return has_file && !pages && scene_keeper_.unsaved(without_contents(scene));
}

void Files::on(const SetScene& command) { take_scene(command.scene, false); }

void Files::on(const RenameInScene& command) {
  scene = command.renamed(scene);
  scene_keeper_.rename(command.renamed);
}

void Files::take_scene(const Scene& wanted, bool is_another_call) {
  std::optional<Failure> failure = check_scene(wanted);
  if (!failure && (is_another_call || shader_file_of(wanted) != shader_file_of(scene))) {
    const std::string own = workspace.link_name(workspace.own());
    lone_shader_ = !scene.frame || lone_shader_.empty() ? own : lone_shader_;
    workspace.lend(wanted.texts);
    failure =
        workspace.turn_to(wanted.frame ? shader_file_of(wanted) : lone_shader_, wanted.prepend);
  } else if (!failure && wanted.prepend != scene.prepend) {
    failure = workspace.join_in_front(wanted.prepend);
  }
  if (failure) {
    model_.tell(Severity::warning, failure->message());
  } else {
    scene = folded(wanted);
  }
}

void Files::on(const SceneUnread& command) {
  scene_problem_ = "the saved inputs are not in use: " + command.why;
  model_.tell(Severity::warning, scene_problem_);
}

void Files::on(const SaveScene& /*command*/) {
  if (recording_) {
    return model_.apply(save_lent_texts);
  }
  if (scene_keeper_.path().empty()) {
    model_.tell(Severity::warning, "inputs are saved beside the shader, so save the shader first");
    return;
  }
  const std::optional<Failure> failure = scene_keeper_.save(without_contents(scene));
  model_.tell(failure, fmt::format("Saved the {} as {}", scene.frame ? "frame" : "inputs",
                                   scene_keeper_.path()));
  if (!failure) {
    scene_problem_.clear();
  }
}

bool Files::follow_scene_file() {
  if (!scene_keeper_.changed_on_disk()) {
    return false;
  }
  if (inputs_unsaved() || scene_keeper_.has_unsaved_names()) {
    model_.tell(Severity::warning,
                fmt::format("'{}' changed on disk. The unsaved inputs here were kept.",
                            scene_keeper_.path()));
  } else if (const Outcome<Scene> saved = scene_keeper_.load()) {
    model_.tell(Severity::note, "Reloaded the inputs from " + scene_keeper_.path());
    keep_scene(scene_keeper_.path(), *saved);
    const Scene wanted = on_same_call(*saved, scene);
    take_scene(wanted, wanted.call != scene.call);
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
