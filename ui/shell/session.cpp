#include "ui/shell/session.h"

#include "renderer/scene/scene_file.h"
#include "ui/inputs/input_files.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/platform/input_queue.h"
#include "ui/preview/preview.h"
#include "ui/shell/screen.h"

namespace shadestep::ui {
namespace {

// Dear ImGui sizes a popup in one frame and shows it in the next, and scrolls a frame late too.
constexpr int frames_to_settle = 3;
// How often a sleeping window lets the model look at the disk and at its timers.
constexpr double idle_seconds = 0.2;
constexpr double working_seconds = 0.03;
constexpr double playing_seconds = 1.0 / 120;

// A scene with no calls is only inputs for the shader that is open.
bool opens_when_dropped(const std::string& path) {
  if (file_kind(path) == FileKind::scene) {
    const Outcome<Scene> scene = load_scene(path, SceneFiles::skip);
    return scene && scene->frame;
  }
  return file_kind(path) == FileKind::shader || !is_shader_path(path);
}

}  // namespace

Session::Session(StartState state, Workspace workspace, const std::function<void()>& wake)
    : model_(wake), screen_(std::make_unique<Screen>()), fonts_(std::make_unique<Fonts>()) {
  start(model_, std::move(state), std::move(workspace));
  model_.get<Steps>().wgsl_share = Splits().output;
  redraw();
}

Session::~Session() = default;

void Session::redraw() { frames_owed_ = frames_to_settle; }

void Session::apply(const Command& command) {
  model_.apply(command);
  redraw();
}

Focus& Session::focus() { return screen_->focus(); }

double Session::patience() const {
  if (minimised_) {
    return idle_seconds;
  }
  if (frames_owed_ > 0) {
    return 0;
  }
  if (model_.get<Preview>().playing) {
    return playing_seconds;
  }
  return model_.settled() ? idle_seconds : working_seconds;
}

bool Session::update() {
  return model_.update(
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count());
}

// A model that is not updated asks for nothing, so a minimised window stands still.
bool Session::wants_frame(bool stirred, bool minimised) {
  minimised_ = minimised;
  if (minimised) {
    model_.call_each(&Feature::stand_still);
  }
  if ((!minimised && update()) || stirred) {
    redraw();
  }
  return minimised ? stirred : frames_owed_ > 0;
}

const Palette& Session::colours() const {
  return model_.get<Appearance>().light ? light_palette() : dark_palette();
}

const Fonts& Session::restyle(float display_scale) {
  const float scale = display_scale * model_.get<Appearance>().text_scale;
  if (std::exchange(scale_, scale) != scale) {
    *fonts_ = load_fonts(scale);
  }
  apply_theme(colours(), scale);
  return *fonts_;
}

void Session::draw(const FrameInput& input, Textures& textures) {
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  // An input waits for the pane that it falls on, unless it came with its shader.
  std::vector<std::string> dropped_inputs;
  const Workspace& workspace = model_.get<Files>().workspace;
  const uint64_t shader = workspace.shader();
  for (const std::string& path : input.dropped_files) {
    if (lessons::is_lesson_file(path)) {
      apply(OpenLesson{path});
    } else if (opens_when_dropped(path)) {
      apply(OpenShader{path});
    } else if (workspace.shader() != shader) {
      apply(LoadInput{path});
    } else {
      dropped_inputs.push_back(path);
    }
  }
  if (input.close_requested) {
    apply(Quit{});
  }
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && input.mouse_used) {
    focus().leave_at(ImGui::GetMousePos());
  } else if (input.mouse_used) {
    focus().hide();
  }
  const std::vector<Keystroke> keys = screen_->take_shortcuts(model_, input.keys);
  update();

  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  pointer_rests_ = (pointer_rests_ || !input.keys.empty()) && moved.x == 0 && moved.y == 0;
  std::vector<Command> commands;
  std::string readout;
  screen_->draw({{colours(), *fonts_, textures, scale_, keys, pointer_rests_},
                 model_,
                 registry(),
                 commands,
                 dropped_inputs,
                 readout});
  if (!dropped_inputs.empty()) {
    commands.emplace_back(LoadInputs{std::move(dropped_inputs)});
  }
  for (const Command& command : commands) {
    apply(command);
  }
  // The workers start on what was asked while this frame is painted.
  if (update() || focus().is_moving()) {
    redraw();
  }
}

}  // namespace shadestep::ui
