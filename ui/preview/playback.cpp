#include "ui/preview/playback.h"

#include <fmt/core.h>

#include "ui/preview/action_ids.h"
#include "ui/preview/preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

// For a compute stage that has run once.
void offer_frames(const Window& window, Rect bar) {
  const Context& ui = window.ui;
  if (icon_button(ui, bar.cut_left(ui.px(27)), Icon::play,
                  "Run it each frame, on what the last frame wrote")) {
    Scene scene = window.get<Files>().scene;
    scene.each_frame = true;
    window.send(SetScene{std::move(scene)});
    window.act(play_action);
  }
  draw_text(ui.fonts.small, bar.inset(ui.px(2), 0), ui.colours.muted, "The compute stage ran once");
}

// It is that of the picture, which may still be on its way to the knob's. It takes the bar's right.
void draw_moment(const Context& ui, Rect& bar, const Rendered& rendered) {
  const Clock& clock = rendered.inputs->scene.clock;
  draw_text(ui.fonts.small_code, bar.cut_right(ui.px(150)), ui.colours.muted,
            fmt::format("{:.2f} s  frame {}", clock.time, clock.frame), Align::right);
  if (rendered.steered) {
    const Rect box = bar.cut_right(badge_width(ui, "steered"));
    draw_badge(ui, box, ui.colours.warning, "steered");
    touch("steered", box);
    item_tooltip(ui,
                 "Inputs changed on the way to this frame, and a scene holds only their last "
                 "values. Ctrl+R runs every frame on those.");
  }
}

}  // namespace

void draw_playback(const Window& window, Rect& area) {
  const Untranscribed control;
  const Context& ui = window.ui;
  const Scene& shown = window.get<Files>().scene;
  const bool playing = window.get<Preview>().playing;
  const Inputs* inputs = window.get<Preview>().inputs();
  const bool moves = inputs != nullptr && (inputs->uses_time || shown.each_frame || playing);
  if (!moves && (inputs == nullptr || !inputs->dispatch)) {
    return;
  }
  Rect bar = area.cut_bottom(ui.px(32)).inset(ui.px(8), 0);
  if (!moves) {
    offer_frames(window, bar);
    return;
  }
  action_icon(window, bar.cut_left(ui.px(27)), playing ? Icon::pause : Icon::play, play_action);
  action_icon(window, bar.cut_left(ui.px(27)), Icon::rewind, rewind_action);
  const Clock& clock = shown.clock;
  draw_moment(ui, bar, *window.get<Preview>().rendered());

  // The track grows in steps, and dragging stops just short of making it grow.
  const Rect track = bar.inset(ui.px(12), 0);
  const double length = 30 * (std::floor(std::max(clock.time, 0.0) / 30) + 1);
  const ImVec2 knob{
      track.min.x + track.width() * static_cast<float>(std::max(clock.time, 0.0) / length),
      std::round(track.centre().y)};
  const Touch touched = touch("time", bar);
  fill(Rect{{track.min.x, knob.y}, {track.max.x, knob.y}}.inset(0, -ui.px(2)), ui.colours.control,
       ui.px(2));
  fill(Rect{{track.min.x, knob.y}, knob}.inset(0, -ui.px(2)), ui.colours.accent, ui.px(2));
  ImGui::GetWindowDrawList()->AddCircleFilled(knob, ui.px(touched.hovered ? 7 : 5),
                                              ui.colours.accent);
  if (touched.held && track.width() > 0) {
    Scene scene = shown;
    const double time =
        length * std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 0.999F);
    if (scene.each_frame) {
      scene.clock = at_frame(clock, frame_at(clock, time));
    } else {
      scene.clock.time = time;
      scene.clock.frame = static_cast<uint32_t>(time * 60);
    }
    if (scene.clock != clock) {
      window.send(SetScene{std::move(scene)});
    }
  }
}

void steer_scene(const Window& window, const PictureTouch& touched) {
  const Inputs& inputs = *window.get<Preview>().inputs();
  const ImGuiIO& io = ImGui::GetIO();
  Scene scene = window.get<Files>().scene;
  if (inputs.uses_camera && touched.held && !io.KeyShift &&
      !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const float degrees = 0.5F / window.ui.scale;
    scene.camera.yaw = std::remainder(scene.camera.yaw - io.MouseDelta.x * degrees, 360);
    scene.camera.pitch = std::clamp(scene.camera.pitch + io.MouseDelta.y * degrees, -89.0, 89.0);
  } else if (inputs.uses_mouse && touched.held) {
    scene.clock.mouse = {
        std::clamp((io.MousePos.x - touched.picture.min.x) / touched.picture.width(), 0.0F, 1.0F),
        std::clamp((io.MousePos.y - touched.picture.min.y) / touched.picture.height(), 0.0F, 1.0F)};
  }
  if (inputs.uses_mouse && (touched.hovered || touched.held || !ImGui::IsAnyMouseDown())) {
    scene.clock.mouse_down = touched.held;
  }
  if (inputs.uses_camera && touched.hovered && io.KeyCtrl && io.MouseWheel != 0) {
    scene.camera.distance =
        std::clamp(scene.camera.distance * std::pow(0.9, io.MouseWheel), 0.2, 1000.0);
  }
  if (scene != window.get<Files>().scene) {
    window.send(SetScene{std::move(scene)});
  }
}

}  // namespace shadestep::ui
