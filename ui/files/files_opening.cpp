// Which file is open: opening one, following it to a new name, and restoring what a dead window
// left of it.

#include <algorithm>
#include <set>
#include <span>

#include "renderer/examples.h"
#include "renderer/project/file_kind.h"
#include "renderer/scene/files.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"
#include "ui/files/files.h"

namespace shadestep::ui {
namespace {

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

constexpr std::string_view no_source =
    "// No call of this frame has a source, so there are no steps. An older recording holds only\n"
    "// compiled code. The preview shows what it draws.\n";

// The inputs that go with a restored draft.
Scene scene_for(const Workspace& workspace) {
  if (!workspace.path().empty()) {
    const Outcome<Scene> scene = load_scene_beside(workspace.path());
    return scene ? *scene : Scene();
  }
  const auto example = std::ranges::find(examples(), workspace.name(), &Example::file_name);
  return example != examples().end() ? example->scene() : Scene();
}

std::string scene_path_beside(const Workspace& workspace) {
  return workspace.path().empty() ? "" : scene_path_for(workspace.path());
}

// Each once.
std::vector<std::string> files_of_calls(const Scene& scene) {
  std::set<std::string> files;
  for (const CallChoice& call :
       scene.frame ? std::span(*scene.frame->calls) : std::span<const CallChoice>()) {
    files.insert({call.file, call.scene.partners.vertex_file, call.scene.partners.fragment_file});
    files.insert(call.scene.prepend.begin(), call.scene.prepend.end());
  }
  files.erase("");
  return {files.begin(), files.end()};
}

}  // namespace

bool is_shader_path(const std::string& path) { return kind_to_open(path) == OpenedKind::shader; }

std::optional<Failure> open_shader_of(const OpenedFile& opened, Workspace& workspace) {
  if (opened.shader.empty()) {
    workspace.open_text("no source", no_source);
    return std::nullopt;
  }
  return workspace.open(opened.shader, opened.scene.prepend, opened.scene.texts);
}

void Files::start(Workspace first_workspace, const std::string& path, OpenedFile opened) {
  workspace = std::move(first_workspace);
  take_opened(path, std::move(opened));
}

void Files::take_opened(const std::string& path, OpenedFile opened) {
  scene = std::move(opened.scene);
  workspace.lend(scene.texts);
  opened_path_ = path;
  lone_shader_ =
      scene.frame && !opened.scene_path.empty() ? shader_path_for(opened.scene_path) : "";
  recording_ = std::move(opened.recording);
  keep_scene(opened.scene_path, scene);
  scene_problem_.clear();
  held = false;
}

void Files::start_afresh(Scene its_scene) {
  take_opened(workspace.path(),
              {.scene = std::move(its_scene), .scene_path = scene_path_beside(workspace)});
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
  const Outcome<OpenedFile> whole = open_file(command.path);
  // A shader is worth opening without its scene.
  const Outcome<OpenedFile> opened =
      whole || !is_shader_path(command.path)
          ? whole
          : OpenedFile{.shader = command.path, .scene_path = scene_path_for(command.path)};
  const std::optional<Failure> failure =
      opened ? open_shader_of(*opened, workspace) : opened.failure();
  if (failure) {
    return model_.tell(Severity::error, failure->message());
  }
  take_opened(command.path, *opened);
  model_.call_each(&Feature::shader_opened);
  if (!whole) {
    on(SceneUnread{whole.failure().message()});
  }
  remember_file();
}

// A frame stays in the file that it came from, and its calls run the shader under its new name.
void Files::follow_new_name(const std::string& old_name) {
  if (scene.frame) {
    FrameScene frame = frame_of(scene);
    std::vector<CallChoice> calls = *frame.calls;
    const std::string old_file = shader_file_of(scene);
    for (CallChoice& call : calls) {
      call.file = call.file == old_file || call.file == old_name ? workspace.path() : call.file;
    }
    frame.calls = share(std::move(calls));
    frame.shared.texts = workspace.lent();
    const uint32_t repeat = scene.repeat;
    scene = scene_of_call(frame, scene.call);
    scene.repeat = repeat;
  }
  if (!scene.frame || (!recording_ && opened_path_.empty())) {
    opened_path_ = workspace.path();
    recording_.reset();
    keep_scene(scene_path_beside(workspace), scene_for(workspace));
  }
}

void Files::remember_in(const std::filesystem::path& folder) {
  state_folder_ = folder;
  if (opened_path_.empty() && !recording_ && !pages && workspace.open_newest_draft(folder)) {
    start_afresh({});
    on(SetScene{scene_for(workspace)});
    keep_scene(scene_keeper_.path(), scene);
    announce_restored();
  }
  remember_file();
}

// After a shader has been opened.
void Files::remember_file() {
  if (state_folder_.empty()) {
    return;
  }
  if (!opened_path_.empty()) {
    remember_recent_file(opened_path_, state_folder_);
  }
  recent_files_ = ui::recent_files(state_folder_);
  restore_drafts();
}

void Files::announce_restored() {
  held = true;
  on(ShowSource{});
  model_.tell(
      Severity::warning,
      "Restored the unsaved edits of a window that did not close properly. Undo takes them back.");
}

void Files::restore_drafts() {
  if (!state_folder_.empty() && workspace.restore_drafts(state_folder_, files_of_calls(scene))) {
    announce_restored();
  }
}

}  // namespace shadestep::ui
