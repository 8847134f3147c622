// The four lanes of the traced pixel's quad, and the values behind a derivative.

#include <fmt/core.h>

#include <algorithm>

#include "renderer/trace/quad.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

using namespace trace;

void draw_lane(const Context& ui, Rect box, const Lane& lane, bool has_values,
               DebugCommands& commands) {
  const ImU32 colour = lane.state == LaneState::live        ? ui.colours.added
                       : lane.state == LaneState::discarded ? ui.colours.error
                                                            : ui.colours.warning;
  const std::string title =
      fmt::format("{}, {}  {}", lane.pixel[0], lane.pixel[1], lane_name(lane));
  if (touch(title.c_str(), box).clicked && lane.state != LaneState::helper) {
    commands.emplace_back(DebugCommand(Pick{Stage::fragment, {lane.pixel[0], lane.pixel[1], 0}}));
  }
  if (has_values) {
    item_tooltip(ui, lane.value ? lane.value->text() : "",
                 lane.traced ? "Exact: this lane recorded it."
                 : lane.value
                     ? "Reconstructed from the differences that the traced lane measured, so its "
                       "last digits may be off."
                     : "A NaN or an Inf spoils the differences that it would be worked out from.");
  }
  fill(box, tint(colour, 0.12F), ui.px(5));
  outline(box, lane.traced ? ui.colours.accent : 0, ui.px(5));
  box = box.inset(ui.px(7), ui.px(3));
  draw_text(ui.fonts.small, box.cut_top(ui.px(17)), colour, title);
  if (has_values) {
    const CodeExcerpt long_value;
    draw_text(ui.fonts.small_code, box, ui.colours.text,
              lane.value ? (lane.traced ? "" : "~ ") + lane.value->brief() : "cannot be had");
  }
}

// The latest run of the clicked derivative, or else of any.
uint32_t shown_event(const Debugger& debugger) {
  const std::vector<uint32_t>& events = debugger.quad_events();
  const auto next = std::ranges::upper_bound(events, debugger.paused_state().event);
  const std::span past(events.begin(), next == events.begin() ? next + 1 : next);
  const auto clicked = std::find_if(past.rbegin(), past.rend(), [&](uint32_t event) {
    return debugger.cursor() && debugger.recording()->site(event).node == debugger.cursor()->node;
  });
  return clicked != past.rend() ? *clicked : past.back();
}

}  // namespace

void draw_quad(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  const Quad quad = quad_at(*debugger.recording(), shown_event(debugger));
  const bool has_values = static_cast<bool>(quad.call);
  section_heading(ui, has_values ? fmt::format("The quad behind {} on line {}",
                                               spelling(BuiltinCall{quad.call}.builtin()),
                                               event_line(*debugger.recording(), quad.event))
                                 : "The quad as the shader starts");
  for (size_t first = 0; first < quad.lanes.size(); first += 2) {
    Rect row = next_box({ImGui::GetContentRegionAvail().x, ui.px(has_values ? 44 : 27)});
    const ImVec2 below = ImGui::GetCursorScreenPos();
    draw_lane(ui, row.cut_left(row.width() / 2).inset(ui.px(2), ui.px(2)), quad.lanes[first],
              has_values, commands);
    draw_lane(ui, row.inset(ui.px(2), ui.px(2)), quad.lanes[first + 1], has_values, commands);
    ImGui::SetCursorScreenPos(below);
  }
  if (has_values) {
    prose(ui, ui.colours.faint,
          "~ is reconstructed, not exact. Click any derivative for its quad.");
  }
}

}  // namespace shadestep::ui
