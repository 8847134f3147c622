#include "ui/shell/session.h"

#include "ui/inputs/input_files.h"
#include "ui/lessons/lesson.h"
#include "ui/platform/input_queue.h"
#include "ui/shell/screen.h"

namespace shadestep::ui {
namespace {

// Dear ImGui sizes a popup in one frame and shows it in the next, and scrolls a frame late too.
constexpr int frames_to_settle = 3;
// How often a sleeping window lets the model look at the disk and at its timers.
constexpr double idle_seconds = 0.2;
constexpr double working_seconds = 0.03;
constexpr double playing_seconds = 1.0 / 120;

}  // namespace

Session::Session(State state, Workspace workspace, const std::function<void()>& wake)
    : model_(std::move(state), std::move(workspace), wake),
      screen_(std::make_unique<Screen>()),
      fonts_(std::make_unique<Fonts>()) {}

Session::~Session() = default;

void Session::redraw() { frames_owed_ = frames_to_settle; }

void Session::apply(const Command& command) {
  model_.apply(command);
  redraw();
}

void Session::adopt(const Settings& settings) {
  View view = model_.state().view;
  view.light = settings.light;
  view.explanation = settings.explanation;
  view.lower_panes = settings.lower_panes;
  view.text_scale = settings.text_scale;
  apply(SetView{view});
  screen_->splits() = settings.splits;
}

Settings Session::settings() const {
  const View& view = model_.state().view;
  return {.light = view.light,
          .explanation = view.explanation,
          .lower_panes = view.lower_panes,
          .text_scale = view.text_scale,
          .splits = screen_->splits()};
}

double Session::patience() const {
  if (minimised_) {
    return idle_seconds;
  }
  if (frames_owed_ > 0) {
    return 0;
  }
  if (model_.state().playing) {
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
    model_.stand_still();
  }
  if ((!minimised && update()) || stirred) {
    redraw();
  }
  return minimised ? stirred : frames_owed_ > 0;
}

const Palette& Session::colours() const {
  return model_.state().view.light ? light_palette() : dark_palette();
}

const Fonts& Session::restyle(float display_scale) {
  const float scale = display_scale * model_.state().view.text_scale;
  if (std::exchange(scale_, scale) != scale) {
    *fonts_ = load_fonts(scale);
  }
  apply_theme(colours(), scale);
  return *fonts_;
}

void Session::draw(const FrameInput& input, Textures& textures) {
  frames_owed_ = std::max(frames_owed_ - 1, 0);
  for (const std::string& path : input.dropped_files) {
    apply(lessons::is_lesson_file(path)         ? OpenLesson{path}
          : file_kind(path) == FileKind::shader ? Command(OpenShader{path})
                                                : LoadInput{path, screen_->drop_target()});
  }
  if (input.close_requested) {
    apply(Quit{});
  }
  const std::vector<Keystroke> keys = screen_->take_shortcuts(model_, input.keys);
  update();

  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  pointer_rests_ = (pointer_rests_ || !input.keys.empty()) && moved.x == 0 && moved.y == 0;
  std::vector<Command> commands;
  screen_->draw({{colours(), *fonts_, textures, scale_, keys, pointer_rests_}, model_, commands});
  for (const Command& command : commands) {
    apply(command);
  }
  // The workers start on what was asked while this frame is painted.
  if (update()) {
    redraw();
  }
}

}  // namespace shadestep::ui
