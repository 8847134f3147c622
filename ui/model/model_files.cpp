// The model's commands that read and write files.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/system/files.h"
#include "renderer/examples.h"
#include "renderer/image/image_file.h"
#include "renderer/scene/files.h"
#include "renderer/scene/outside_files.h"
#include "renderer/scene/scene_file.h"
#include "ui/inputs/input_files.h"
#include "ui/lessons/classroom.h"
#include "ui/model/model.h"
#include "ui/widgets/file_names.h"

namespace shadestep::ui {

// A file that changes on disk is no change of the user's, so the keeper never sees its contents.
void Model::keep_scene(const Scene& saved) {
  scene_keeper_ = {workspace_.path(), without_contents(saved)};
}

bool Model::inputs_unsaved() const {
  return !in_lesson() && scene_keeper_.unsaved(without_contents(state_.scene));
}

void Model::start_afresh(Scene scene, std::string step) {
  state_.scene = std::move(scene);
  keep_scene(state_.scene);
  scene_problem_.clear();
  state_.step = std::move(step);
  state_.lowering = {};
  state_.output_view = {};
  state_.playing = false;
  state_.held = false;
  state_.view.code = CodeTab::diff;
}

void Model::on(const OpenExample& command) {
  if (command.index >= examples().size() || !may_leave(command)) {
    return;
  }
  const Example& example = examples()[command.index];
  workspace_.open_text(example.file_name(), example.text());
  start_afresh(example.scene(), std::string(example.pass));
}

void Model::on(const OpenShader& command) {
  if (!may_leave(command)) {
    return;
  }
  const Outcome<Scene> scene = load_scene_beside(command.path);
  if (const auto failure =
          workspace_.open(command.path, scene ? scene->prepend : Scene().prepend)) {
    tell(Severity::error, failure->message());
    return;
  }
  start_afresh(scene ? *scene : Scene(), "source");
  if (!scene) {
    on(SceneUnread{scene.failure().message()});
  }
  remember_file();
}

void Model::on(const SceneUnread& command) {
  scene_problem_ = "the saved inputs are not in use: " + command.why;
  tell(Severity::warning, scene_problem_);
  list_all_problems();
}

void Model::on(const LoadInput& command) {
  if (inputs() == nullptr) {
    tell(Severity::warning, fmt::format("no shader is running that could take '{}'", command.path));
    return;
  }
  const bool whole_scene = command.resource.empty() && file_kind(command.path) == FileKind::scene;
  if (whole_scene && !may_lose({.inputs = inputs_unsaved()}, command)) {
    return;
  }
  const Outcome<Scene> scene =
      with_input_file(state_.scene, *inputs(), command.path, command.resource);
  if (scene) {
    tell(Severity::note, loaded_text(state_.scene, *scene, command.path));
    on(SetScene{*scene});
    state_.view.side = SideTab::inputs;
  } else {
    tell(Severity::error, scene.failure().message());
  }
}

void Model::on(const SaveScene& /*command*/) {
  if (workspace_.path().empty()) {
    tell(Severity::warning, "inputs are saved beside the shader, so save the shader first");
    return;
  }
  const std::optional<Failure> failure = scene_keeper_.save(without_contents(state_.scene));
  tell(failure, "Saved the inputs as " + scene_keeper_.path());
  if (!failure) {
    scene_problem_.clear();
    list_all_problems();
  }
}

bool Model::follow_scene_file() {
  if (!scene_keeper_.changed_on_disk()) {
    return false;
  }
  if (inputs_unsaved()) {
    tell(Severity::warning, fmt::format("'{}' changed on disk. The unsaved inputs here were kept.",
                                        scene_keeper_.path()));
  } else if (const Outcome<Scene> scene = scene_keeper_.load()) {
    tell(Severity::note, "Reloaded the inputs from " + scene_keeper_.path());
    keep_scene(*scene);
    on(SetScene{*scene});
    scene_problem_.clear();
    list_all_problems();
  } else {
    on(SceneUnread{scene.failure().message()});
  }
  return true;
}

bool Model::read_input_files(InputWatch::Which which) {
  const InputWatch::News news = input_watch_.read(state_.scene, which);
  if (news.stage_changed) {
    backstage_.lower_again();
  }
  if (news.unread_changed) {
    list_all_problems();
  }
  if (news.unread_changed && !input_watch_.unread().empty()) {
    tell(Severity::warning, input_watch_.unread().begin()->second);
  } else if (!news.read.empty() && which == InputWatch::Which::changed) {
    tell(Severity::note, "Reloaded " + file_name(news.read.front()));
  }
  return news.unread_changed || !news.read.empty();
}

bool Model::may_write(const std::string& path) {
  std::error_code absent;
  const auto is_it = [&](const std::string& file) {
    return std::filesystem::equivalent(file, path, absent);
  };
  const lessons::Lesson* lesson = classroom().lesson();
  Scene scene = state_.scene;
  scene.buffers.clear();  // A buffer may be saved over the file that it started from.
  const bool is_open = workspace_.has_file(path) || is_it(scene_keeper_.path()) ||
                       std::ranges::any_of(files_named_by(scene), is_it) ||
                       (lesson != nullptr && (is_it(lesson->name) || is_it(lesson->shader_path)));
  if (is_open) {
    tell(Severity::error,
         fmt::format("'{}' is open here, so it was not replaced; choose another name", path));
  }
  return !is_open;
}

void Model::on(const SavePicture& command) {
  if (!may_write(command.path)) {
    return;
  }
  const std::optional<Rendered>& rendered = results().rendered;
  if (const auto picture = rendered ? rendered->picture(state_.view.preview) : nullptr) {
    tell(write_atomically(command.path, encode_png(*picture)), "Saved " + command.path);
  } else {
    tell(Severity::warning, "there is no picture to save");
  }
}

void Model::on(const SaveBuffer& command) {
  if (!may_write(command.path)) {
    return;
  }
  const std::optional<Rendered>& rendered = results().rendered;
  const std::optional<size_t> index = rendered && rendered->after.run
                                          ? find_buffer(*rendered->inputs, state_.view.data)
                                          : std::nullopt;
  if (index) {
    const auto bytes = rendered->after.run->result.buffers[*index].bytes();
    tell(write_atomically(command.path, std::string(bytes.begin(), bytes.end())),
         "Saved " + command.path);
  } else {
    tell(Severity::warning, "there is no buffer to save");
  }
}

}  // namespace shadestep::ui
