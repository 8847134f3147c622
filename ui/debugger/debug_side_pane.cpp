// The state of the traced invocation where the user stands.

#include <fmt/core.h>

#include "compiler/source/line_words.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

using namespace trace;

constexpr uint32_t most_listed_parts = 256;

Rect next_row(const Context& ui) { return next_box({ImGui::GetContentRegionAvail().x, ui.px(21)}); }

// `before` is the value one stop earlier.
void draw_value(const Context& ui, const std::string& name, const Datum& value, const Datum& before,
                int depth) {
  ImGui::PushID(name.c_str());
  Rect row = next_row(ui);
  const bool has_parts = !value.type.is_scalar() && !value.words.empty();
  const ImGuiID id = ImGui::GetID("open");
  const Touch touched = touch("value", row);
  const bool open = has_parts && ImGui::GetStateStorage()->GetBool(id) != touched.clicked;
  ImGui::GetStateStorage()->SetBool(id, open);
  if (ImGui::IsItemVisible()) {
    const bool changed = !value.words.empty() && value.words != before.words;
    fill(row,
         changed           ? tint(ui.colours.accent, 0.12F)
         : touched.hovered ? ui.colours.hover
                           : 0,
         ui.px(4));
    draw_text(ui.fonts.small, row.cut_right(ui.px(12)), ui.colours.accent, changed ? "*" : "");
    row.cut_left(ui.px(12) * static_cast<float>(depth));
    if (const Rect arrow = row.cut_left(ui.px(16)); has_parts) {
      draw_icon(ui, arrow, ui.colours.faint, open ? Icon::chevron_down : Icon::chevron_right);
    }
    const std::string text = value.words.empty() ? "not followed" : value.text();
    row.cut_left(std::max(draw_text(ui.fonts.small_code, row, ui.colours.text, name), ui.px(70)) +
                 ui.px(10));
    const CodeExcerpt long_value;
    draw_text(ui.fonts.small_code, row,
              value.has_non_finite() ? ui.colours.error
              : value.words.empty()  ? ui.colours.faint
                                     : ui.colours.ink(Ink::number),
              text);
    item_tooltip(ui, name + ": " + value.type.name(),
                 value.words.empty() ? "Values in buffers show where the code reads them."
                                     : "`" + value.text(400) + "`");
  }
  for (uint32_t i = 0; open && i < std::min(value.type.count(), most_listed_parts); ++i) {
    draw_value(ui, value.part_name(i), value.part(i), before.type ? before.part(i) : Datum{},
               depth + 1);
  }
  ImGui::PopID();
}

void draw_variables(const Context& ui, std::string_view title, const EventLog& recording,
                    const std::vector<Watched>& variables) {
  if (!variables.empty()) {
    section_heading(ui, title);
  }
  for (const Watched& each : variables) {
    const std::string name(recording.step().program.name(each.declaration));
    if (!each.value.type.is_handle()) {
      draw_value(ui,
                 each.points_to.empty() ? name : fmt::format("*{} (in {})", name, each.points_to),
                 each.value, each.before, 0);
    }
  }
}

void draw_stack(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  const EventLog& recording = *debugger.recording();
  const PausedState& paused_state = debugger.paused_state();
  section_heading(ui, "Call stack");
  for (size_t i = paused_state.moment.frames.size(); i-- > 0;) {
    const StackFrame& frame = paused_state.moment.frames[i];
    std::string detail = fmt::format("line {}", event_line(recording, frame.event));
    for (const OpenLoop& loop : frame.loops) {
      detail += fmt::format(", iteration {}", loop.iteration);
    }
    if (list_row(ui, i, recording.step().program.name(frame.function), detail,
                 i == paused_state.frame)) {
      commands.emplace_back(DebugCommand(ChooseFrame{i}));
    }
  }
}

void draw_recordings(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  const Trace& trace = *debugger.recorded()->trace;
  if (trace.recordings.size() == 1 && !trace.recordings.front().discarded_at()) {
    return;
  }
  section_heading(ui, debugger.recorded()->request.subject.stage == Stage::vertex
                          ? "Instances of this vertex"
                          : "Fragments on this pixel");
  for (size_t i = 0; i < trace.recordings.size(); ++i) {
    if (list_row(ui, i, recording_title(trace, i), "", i == debugger.recording_index())) {
      commands.emplace_back(DebugCommand(ChooseRecording{i}));
    }
  }
  if (trace.unrecorded > 0) {
    prose(ui, ui.colours.muted, fmt::format("{} more were not traced.", trace.unrecorded));
  }
}

void explain_early_end(const Context& ui, const EventLog& recording) {
  if (recording.discarded_at() == recording.stops().back()) {
    prose(ui, ui.colours.muted,
          "At this step the trace ends at `discard`. Go to `demote-to-helper` to follow the "
          "pixel past it.");
  }
}

void offer_first_non_finite(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  if (const std::optional<uint32_t> event = debugger.first_non_finite()) {
    const EventLog& recording = *debugger.recording();
    section_heading(ui, "Its first NaN or Inf");
    if (list_row(ui, 0, first_line_of(*recording.step().source, recording.span(*event)),
                 fmt::format("{}, line {}", recording.value(*event)->brief(),
                             event_line(recording, *event)),
                 false)) {
      commands.emplace_back(DebugCommand(GoToNonFinite{}));
    }
  }
}

void draw_comparison(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  const Pinned& pinned = *debugger.pinned();
  const DebuggedStep& subject = pinned.recorded.request.subject;
  const EventLog& other = pinned.recorded.trace->recordings[pinned.index];
  section_heading(ui, fmt::format("Against {} at {}",
                                  invocation_name(subject.stage, pinned.recorded.request.at),
                                  subject.setup.lowered->plan.steps[subject.step].name));
  if (!pinned.divergence) {
    prose(ui, ui.colours.muted,
          "No value differs. Choose another step, device or discard mode to compare with this "
          "trace.");
  } else {
    const EventLog& recording = *debugger.recording();
    const uint32_t event = recording.stops()[pinned.divergence->first];
    const std::string what =
        pinned.divergence->one_ended
            ? "They agree until one of them is killed"
            : fmt::format("Now `{}`, pinned `{}`", recording.describe(event),
                          other.describe(other.stops()[pinned.divergence->second]));
    prose(ui, ui.colours.text, fmt::format("Line {}: {}.", event_line(recording, event), what));
    if (list_row(ui, 0, "Go to the first difference", "Alt+F", false)) {
      commands.emplace_back(DebugCommand(GoToDifference{}));
    }
  }
  if (list_row(ui, 1, "Unpin", "", false)) {
    commands.emplace_back(DebugCommand(PinRecording{false}));
  }
}

}  // namespace

void section_heading(const Context& ui, std::string_view title) {
  const float width = ImGui::GetContentRegionAvail().x;
  const float height = fitted_height(ui, ui.fonts.strong, width, title, ui.px(22));
  draw_fitted(ui, ui.fonts.strong, next_box({width, height + ui.px(4)}).cut_bottom(height),
              ui.colours.muted, title);
}

bool list_row(const Context& ui, size_t index, std::string_view text, std::string_view detail,
              bool chosen) {
  const float width = ImGui::GetContentRegionAvail().x;
  const bool has_two_lines =
      !detail.empty() &&
      text_width(ui.fonts.text, text) + text_width(ui.fonts.small, detail) + ui.px(20) > width;
  const float height = fitted_height(ui, ui.fonts.text, width - ui.px(12), text, ui.px(21));
  Rect row = next_box({width, height + ui.px(has_two_lines ? 18 : 0)});
  const Touch touched = touch(fmt::format("{} {}", index, text).c_str(), row);
  fill(row, chosen ? ui.colours.selection : touched.hovered ? ui.colours.hover : 0, ui.px(4));
  row = row.inset(ui.px(6), 0);
  draw_fitted(ui, ui.fonts.text, Rect(row).cut_top(height), ui.colours.text, text);
  draw_text(ui.fonts.small, row.cut_bottom(ui.px(has_two_lines ? 18 : 21)), ui.colours.muted,
            detail, Align::right);
  return touched.clicked;
}

void draw_debug_side(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const Debugger& debugger = window.get<Debugger>();
  DebugCommands& commands = window.commands;
  bool is_listed = false;
  for (const TraceSection& section : window.registry.all<TraceSection>()) {
    is_listed |= section.draw(window, area);
  }
  if (explain_missing_run(window, area)) {
    return;
  }
  if (debugger.recording() == nullptr && !debugger.question()) {
    return explain_missing_recording(ui, area, debugger);
  }
  const Pane pane("debug side", area, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(1)});
  if (debugger.question()) {
    draw_survey(ui, debugger, commands);
  }
  if (const EventLog* recording = debugger.recording()) {
    const PausedState& paused_state = debugger.paused_state();
    offer_first_non_finite(ui, debugger, commands);
    if (debugger.pinned()) {
      draw_comparison(ui, debugger, commands);
    }
    if (!is_listed) {
      draw_recordings(ui, debugger, commands);
    }
    explain_early_end(ui, *recording);
    if (!debugger.quad_events().empty()) {
      draw_quad(ui, debugger, commands);
    }
    draw_stack(ui, debugger, commands);
    draw_variables(ui, "Parameters and locals", *recording,
                   paused_state.moment.frames[paused_state.frame].variables);
    draw_variables(ui, "Private variables", *recording, paused_state.moment.privates);
  }
  ImGui::PopStyleVar();
}

}  // namespace shadestep::ui
