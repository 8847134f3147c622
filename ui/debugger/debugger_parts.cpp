// The debugger's panes and actions, and what it adds to the preview.

#include "ui/debugger/debug_keys.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/preview/preview_panel.h"

namespace shadestep::ui {
namespace {

// A click traces the pixel, or the invocation with its coordinates.
void offer_trace(const Window& window, Rect /*box*/, const PictureTouch& touched) {
  if (touched.pixel && touched.clicked && window.get<Preview>().rendered()->shows_open_call) {
    const Stage stage = window.get<Preview>().inputs()->draw ? Stage::fragment : Stage::compute;
    window.send(DebugCommand(Pick{stage, {(*touched.pixel)[0], (*touched.pixel)[1], 0}}));
  }
}

void mark_traced(const Window& window, Rect box, const PictureTouch& touched) {
  const std::optional<Pick>& pick = window.get<Debugger>().pick();
  if (!window.get<Debugger>().shows_pick() || !pick || pick->stage == Stage::vertex ||
      !window.get<Preview>().rendered()->shows_open_call) {
    return;
  }
  const ImVec2 centre{
      touched.picture.min.x + (static_cast<float>(pick->at[0]) + 0.5F) * touched.scale,
      touched.picture.min.y + (static_cast<float>(pick->at[1]) + 0.5F) * touched.scale};
  if (box.contains(centre)) {
    const float radius = touched.scale * 0.71F + window.ui.px(5);
    ImGui::GetWindowDrawList()->AddCircle(centre, radius, IM_COL32_BLACK, 0, window.ui.px(4));
    ImGui::GetWindowDrawList()->AddCircle(centre, radius, IM_COL32_WHITE, 0, window.ui.px(2));
  }
}

}  // namespace

void add_debugger(Registry& registry) {
  registry.add_feature<Debugger>();
  registry.add(PaneKind{.id = debug_pane,
                        .rank = 50,
                        .chord = ctrl('5'),
                        .make = make_pane<DebugCodePane>,
                        .explain_absence = explain_missing_run,
                        .tools = 0});
  registry.add(PaneKind{trace_pane, 40, alt('R'), [] { return DrawPane(draw_debug_side); }});
  registry.add(PictureOverlay{mark_traced});
  registry.add(PictureOverlay{offer_trace});
  for (const DebugAction& each : debug_actions()) {
    registry.add_actions(Menu::debug, 0,
                         {always(std::string(each.name), each.chord, each.command)});
  }
}

}  // namespace shadestep::ui
