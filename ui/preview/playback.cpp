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

// It is that of the picture, which may still be on its way to the knob's. It takes the bar's right.
void draw_moment(const Context& ui, Rect& bar, const Rendered& rendered) {
  const Clock& clock = rendered.clock;
  const bool roomy = bar.width() > ui.px(290);
  draw_text(
      ui.fonts.small_code, bar.cut_right(ui.px(roomy ? 150 : 84)), ui.colours.muted,
      fmt::format("{}frame {}", roomy ? fmt::format("{:.2f} s  ", clock.time) : "", clock.frame),
      Align::right);
  if (rendered.steered) {
    const Rect box = bar.cut_right(badge_width(ui, "steered"));
    draw_badge(ui, box, ui.colours.warning, "steered");
    touch("steered", box);
    item_tooltip(ui,
                 "Inputs changed on the way to this frame, and a scene holds only their last "
                 "values. Ctrl+R runs every frame on those.");
  }
}

// Returns how far along it the pointer holds the knob. That stops just short of the end.
std::optional<double> draw_track(const Context& ui, Rect bar, double share) {
  const Rect track = bar.inset(ui.px(12), 0);
  const ImVec2 knob{track.min.x + track.width() * static_cast<float>(share),
                    std::round(track.centre().y)};
  const Touch touched = touch_handle("time", bar, knob, {ui.px(4), 0});
  fill(Rect{{track.min.x, knob.y}, {track.max.x, knob.y}}.inset(0, -ui.px(2)), ui.colours.control,
       ui.px(2));
  fill(Rect{{track.min.x, knob.y}, knob}.inset(0, -ui.px(2)), ui.colours.accent, ui.px(2));
  ImGui::GetWindowDrawList()->AddCircleFilled(knob, ui.px(touched.hovered ? 7 : 5),
                                              ui.colours.accent);
  if (!touched.held || track.width() <= 0) {
    return std::nullopt;
  }
  return std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 0.999F);
}

// A track grows in steps. A simulation's is of frames, and holds all that it has been to.
void scrub(const Window& window, Rect bar) {
  const Scene& shown = window.get<Files>().scene;
  Clock clock = shown.clock;
  if (window.get<Preview>().state_lasts()) {
    const auto length = static_cast<double>(
        std::bit_ceil(std::max<uint64_t>(window.get<Preview>().furthest_frame() + 1ULL, 128)));
    if (const auto share = draw_track(window.ui, bar, std::min(clock.frame / length, 1.0))) {
      clock = at_frame(clock, static_cast<uint32_t>(*share * length));
    }
  } else {
    const double time = std::max(clock.time, 0.0);
    const double length = 30 * (std::floor(time / 30) + 1);
    if (const auto share = draw_track(window.ui, bar, time / length)) {
      clock.time = *share * length;
      clock.frame = static_cast<uint32_t>(clock.time * 60);
    }
  }
  if (clock != shown.clock) {
    Scene scene = shown;
    scene.clock = clock;
    window.send(SetScene{std::move(scene)});
  }
}

}  // namespace

bool moves(const Preview& preview, const Rendered& rendered) {
  return rendered.frame && (rendered.uses_time || preview.state_lasts() || preview.playing);
}

void draw_playback(const Window& window, Rect& area, const Rendered& rendered) {
  const Untranscribed control;
  const Context& ui = window.ui;
  const bool playing = window.get<Preview>().playing;
  const bool lasts = window.get<Preview>().state_lasts();
  if (!moves(window.get<Preview>(), rendered)) {
    return;
  }
  Rect bar = area.cut_bottom(ui.px(32)).inset(ui.px(8), 0);
  action_icon(window, bar.cut_left(ui.px(27)), playing ? Icon::pause : Icon::play, play_action);
  action_icon(window, bar.cut_left(ui.px(27)), Icon::rewind, rewind_action);
  if (lasts) {
    action_icon(window, bar.cut_left(ui.px(24)), Icon::step_back, frame_back_action);
    action_icon(window, bar.cut_left(ui.px(24)), Icon::step_on, frame_on_action);
  }
  draw_moment(ui, bar, rendered);
  scrub(window, bar);
}

void steer_scene(const Window& window, const PictureTouch& touched) {
  const Rendered& rendered = *window.get<Preview>().rendered();
  const ImGuiIO& io = ImGui::GetIO();
  Scene scene = window.get<Files>().scene;
  if (rendered.uses_camera && touched.held && !io.KeyShift &&
      !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const float degrees = 0.5F / window.ui.scale;
    scene.camera.yaw = std::remainder(scene.camera.yaw - io.MouseDelta.x * degrees, 360);
    scene.camera.pitch = std::clamp(scene.camera.pitch + io.MouseDelta.y * degrees, -89.0, 89.0);
  } else if (rendered.uses_mouse && touched.held) {
    scene.clock.mouse = {
        std::clamp((io.MousePos.x - touched.picture.min.x) / touched.picture.width(), 0.0F, 1.0F),
        std::clamp((io.MousePos.y - touched.picture.min.y) / touched.picture.height(), 0.0F, 1.0F)};
  }
  if (rendered.uses_mouse && (touched.hovered || touched.held || !ImGui::IsAnyMouseDown())) {
    scene.clock.mouse_down = touched.held;
  }
  if (rendered.uses_camera && touched.hovered && io.KeyCtrl && io.MouseWheel != 0) {
    scene.camera.distance =
        std::clamp(scene.camera.distance * std::pow(0.9, io.MouseWheel), 0.2, 1000.0);
  }
  if (scene != window.get<Files>().scene) {
    window.send(SetScene{std::move(scene)});
  }
}

}  // namespace shadestep::ui
