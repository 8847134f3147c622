// Above the debugger's code: what is picked, the buttons that travel, and the timeline.

#include <fmt/core.h>

#include "ui/debugger/debug_keys.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

std::string_view pick_name(Stage stage) {
  return stage == Stage::vertex ? "Vertex" : stage == Stage::fragment ? "Pixel" : "Invocation";
}

bool flat_button(const Context& ui, Rect& bar, std::string_view text, const std::string& hint,
                 bool enabled, bool lit = false) {
  const Rect box = bar.cut_left(text_width(ui.fonts.text, text) +
                                ui.px(ImGui::GetWindowWidth() < ui.px(480) ? 10 : 16));
  const Touch touched = touch(hint.c_str(), box);
  fill(box,
       lit                          ? ui.colours.selection
       : touched.hovered && enabled ? ui.colours.hover
                                    : 0,
       ui.px(5));
  draw_text(ui.fonts.text, box, enabled ? ui.colours.text : ui.colours.faint, text, Align::centre);
  item_tooltip(ui, hint);
  return touched.clicked && enabled;
}

void draw_pick(const Context& ui, Rect& bar, const Debugger& debugger, DebugCommands& commands) {
  std::vector<Stage> stages;
  std::vector<std::string_view> names;
  for (const PlannedStage& stage : debugger.subject()->setup.lowered->plan.stages) {
    if (stage.origin != StageOrigin::generated) {
      stages.push_back(stage.stage());
      names.push_back(pick_name(stage.stage()));
    }
  }
  const std::optional<Pick>& pick = debugger.pick();
  const size_t current = pick ? std::ranges::find(stages, pick->stage) - stages.begin() : SIZE_MAX;
  if (const auto clicked =
          segments(ui, bar.cut_left(segments_width(ui, names) + ui.px(6)), names, current)) {
    commands.emplace_back(DebugCommand(debugger.subject()->first_pick(stages[*clicked])));
  }
  if (pick) {
    const int axes = static_cast<int>(pick->stage) + 1;
    const Rect box = bar.cut_left(ui.px(48) * static_cast<float>(axes) + ui.px(10));
    Pick edited = *pick;
    Rect fields = box;
    for (int axis = 0; axis < axes; ++axis) {
      ImGui::PushID(axis);
      place_control(fields.cut_left(ui.px(48)));
      ImGui::SetNextItemWidth(ui.px(45));
      if (ImGui::InputScalar("##pick", ImGuiDataType_U32, &edited.at.at(axis))) {
        commands.emplace_back(DebugCommand(edited));
      }
      reach_last_item();
      ImGui::PopID();
    }
  }
}

void draw_button(const Context& ui, Rect& bar, const DebugAction& action, DebugCommands& commands,
                 bool enabled = true, bool lit = false) {
  if (flat_button(ui, bar, action.button, action.hint(), enabled, lit)) {
    commands.emplace_back(DebugCommand(action.command));
  }
}

void draw_questions(const Context& ui, Rect& bar, const Debugger& debugger,
                    DebugCommands& commands) {
  const Node node = debugger.cursor() && debugger.recorded() ? debugger.cursor()->node : Node{};
  for (const DebugAction& action : debug_actions()) {
    if (const auto* map = std::get_if<MapSelection>(&action.command)) {
      draw_button(ui, bar, action, commands, node && (map->visits || mappable(node)),
                  debugger.question() == (map->visits ? Question::visits : Question::values));
    } else if (std::holds_alternative<PinRecording>(action.command)) {
      draw_button(ui, bar, action, commands, debugger.recording() != nullptr,
                  debugger.pinned().has_value());
    }
  }
}

void draw_timeline(const Context& ui, Rect bar, const Debugger& debugger, DebugCommands& commands) {
  const trace::EventLog& recording = *debugger.recording();
  const size_t last = recording.stops().size() - 1;
  const std::string count = fmt::format("{} of {}{}", debugger.position() + 1, last + 1,
                                        recording.truncated() ? ", cut short" : "");
  draw_text(ui.fonts.small,
            bar.cut_right(std::max(text_width(ui.fonts.small, count), ui.px(70)) + ui.px(8)),
            recording.truncated() ? ui.colours.warning : ui.colours.muted, count, Align::right);
  const Rect track = bar.inset(ui.px(8), bar.height() / 2 - ui.px(2));
  const auto x_of = [&](size_t position) {
    return track.min.x + track.width() * static_cast<float>(position) /
                             static_cast<float>(std::max<size_t>(last, 1));
  };
  const Touch touched = touch_handle("timeline", bar, {x_of(debugger.position()), bar.centre().y},
                                     {std::max(x_of(1) - x_of(0), 1.0F), 0});
  const auto tick = [&](size_t position, ImU32 colour) {
    fill(Rect{{x_of(position), track.min.y}, {x_of(position), track.max.y}}.inset(-ui.px(1),
                                                                                  -ui.px(5)),
         colour);
  };
  fill(track, ui.colours.control, ui.px(2));
  fill({track.min, {x_of(debugger.position()), track.max.y}}, tint(ui.colours.accent, 0.6F),
       ui.px(2));
  if (recording.discarded_at()) {
    tick(std::ranges::lower_bound(recording.stops(), *recording.discarded_at()) -
             recording.stops().begin(),
         ui.colours.error);
  }
  if (debugger.pinned() && debugger.pinned()->divergence) {
    tick(debugger.pinned()->divergence->first, ui.colours.warning);
  }
  ImGui::GetWindowDrawList()->AddCircleFilled({x_of(debugger.position()), track.centre().y},
                                              ui.px(6), ui.colours.accent);
  if (touched.held || touched.hovered) {
    const float fraction =
        std::clamp((ImGui::GetMousePos().x - track.min.x) / track.width(), 0.0F, 1.0F);
    const auto pointed = static_cast<size_t>(std::lround(fraction * static_cast<double>(last)));
    tooltip(ui, fmt::format("Line {}", event_line(recording, recording.stops()[pointed])),
            "`" + recording.describe(recording.stops()[pointed]) + "`");
    if (touched.held && pointed != debugger.position()) {
      commands.emplace_back(DebugCommand(Seek{pointed}));
    }
  }
}

}  // namespace

void draw_debug_toolbar(const Context& ui, Rect& area, const Debugger& debugger,
                        DebugCommands& commands) {
  const Untranscribed control;
  // In a narrow pane the questions go beside the timeline, on a line of their own.
  const bool is_narrow = area.width() < ui.px(390) && debugger.recording() != nullptr;
  Rect strip = area.cut_top(ui.px(is_narrow                         ? 94.0F
                                  : debugger.recording() != nullptr ? 68.0F
                                                                    : 38.0F));
  const Pane pane("debug toolbar", strip, false,
                  ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  fill(strip.cut_bottom(ui.px(1)), ui.colours.border);
  Rect first = strip.cut_top(ui.px(36)).inset(ui.px(8), ui.px(5));
  draw_pick(ui, first, debugger, commands);
  Rect third = strip.cut_bottom(ui.px(is_narrow ? 26 : 0)).inset(ui.px(8), 0);
  draw_questions(ui, is_narrow ? third : first, debugger, commands);
  if (debugger.recording() == nullptr) {
    return;
  }
  Rect second = strip.inset(ui.px(8), ui.px(3));
  for (const DebugAction& action : debug_actions()) {
    if (std::holds_alternative<Travel>(action.command) ||
        std::holds_alternative<Continue>(action.command)) {
      draw_button(ui, second, action, commands);
    }
  }
  draw_timeline(ui, is_narrow ? third : second, debugger, commands);
}

}  // namespace shadestep::ui
