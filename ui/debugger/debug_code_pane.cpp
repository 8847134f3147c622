// The traced code: where the invocation stands, each line's values, and the breakpoints.

#include <fmt/core.h>

#include "compiler/link/link.h"
#include "compiler/source/line_words.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

void draw_breakpoint(const Context& ui, Rect margin, uint32_t hit) {
  const Untranscribed control;
  ImGui::GetWindowDrawList()->AddCircleFilled(margin.centre(), ui.px(hit == 0 ? 4.5F : 7.5F),
                                              ui.colours.error);
  draw_text(ui.fonts.small, margin, ui.colours.on_accent,
            hit == 0  ? ""
            : hit > 9 ? "+"
                      : std::to_string(hit),
            Align::centre);
}

void draw_remark(const Context& ui, Rect row, float text_end, const LineValues& values,
                 bool current) {
  const std::string& remark = values.text;
  transcribe({text_end, row.centre().y}, "// " + remark);
  const Untranscribed chip_text;
  const ImU32 colour = values.has_non_finite ? ui.colours.error
                       : current             ? ui.colours.accent
                                             : ui.colours.added;
  // On a line that fills the pane, the value lies over the end of the code.
  const float width =
      std::min(text_width(ui.fonts.small_code, remark) + ui.px(12), row.width() / 2);
  row.min.x = std::min(text_end + ui.px(14), row.max.x - width);
  if (row.min.x < text_end + ui.px(4)) {
    const Rect cover{{row.min.x - ui.px(16), row.min.y}, row.max};
    fill(cover, ui.colours.pane);
    fill(cover, current ? tint(ui.colours.accent, 0.12F) : 0);
    draw_text(ui.fonts.code, cover.inset(ui.px(2), 0), ui.colours.faint, "…");
  }
  const Rect chip =
      row.cut_left(std::min(text_width(ui.fonts.small_code, remark) + ui.px(12), row.width()))
          .inset(0, ui.px(1));
  fill(chip, tint(colour, 0.13F), ui.px(4));
  draw_text(ui.fonts.small_code, chip.inset(ui.px(5), 0), colour, remark);
}

// The top row, and each row that is from another file than the last, say which file that is.
void name_new_file(const Context& ui, Rect row, std::string_view file, std::string_view& last) {
  if (std::exchange(last, file) != file) {
    const Untranscribed control;
    const std::string name = file_name(std::string(file));
    fill(Rect(row).cut_top(ui.px(1)), ui.colours.border);
    const Rect badge = row.cut_right(badge_width(ui, name) + ui.px(8));
    fill(badge, ui.colours.pane);
    draw_badge(ui, badge.inset(ui.px(4), 0), ui.colours.accent, name);
  }
}

void explain(const Context& ui, const Debugger& debugger, Node node) {
  const trace::EventLog& recording = *debugger.recording();
  const PausedState& paused_state = debugger.paused_state();
  std::optional<trace::Datum> value;
  for (size_t frame = paused_state.moment.frames.size(); frame-- > 0 && !value;) {
    value = trace::value_of(recording, paused_state.moment, frame, node);
  }
  if (value) {
    tooltip(ui, value->text(),
            fmt::format("`{}`{}", value->type.name(),
                        mappable(node) ? ". Ctrl+click shows it as an image." : ""));
  } else if (node.is_expression() && !node.type().value_type().is_handle()) {
    tooltip(ui, "",
            recording.step().traced.has_every_subexpression
                ? "No value at this point of the trace."
                : "No value here. In a shader this large, click an expression to trace the parts "
                  "of its statement.");
  }
}

}  // namespace

void DebugCodePane::edit_hit_count(const Context& ui, const Debugger& debugger,
                                   DebugCommands& commands) const {
  if (!ImGui::BeginPopup("hit count")) {
    return;
  }
  const auto breakpoint = debugger.breakpoints().find(edited_line_);
  int hit = breakpoint != debugger.breakpoints().end() ? static_cast<int>(breakpoint->second) : 0;
  label(ui.fonts.text, ui.colours.text, "Stop on this arrival (0 for all):");
  ImGui::SetNextItemWidth(ui.px(200));
  if (ImGui::InputInt("##hit", &hit, 0) || breakpoint == debugger.breakpoints().end()) {
    commands.emplace_back(
        DebugCommand(SetBreakpoint{edited_line_, static_cast<uint32_t>(std::max(hit, 0))}));
  }
  reach_last_item();
  ImGui::EndPopup();
}

void DebugCodePane::draw_code(const Context& ui, Rect area, const Debugger& debugger,
                              DebugCommands& commands) {
  const CodeExcerpt values_beside_lines;
  const TracedCode& traced = *debugger.recorded()->code;
  const CodeText& code = traced.code();
  const PausedState& paused_state = debugger.paused_state();
  const Span here =
      traced.span_of(*debugger.recording(), paused_state.moment.frames[paused_state.frame].event);
  const uint32_t current = code.line_of(here.begin);
  const Span selected = debugger.cursor() && debugger.cursor()->node
                            ? traced.span_of(debugger.cursor()->node)
                            : Span{};
  const Source& source = *debugger.recording()->step().source;
  const ImVec2 cell = code_cell(ui);
  const float gutter = gutter_width(ui, traced.user_code().line_count()) + ui.px(12);
  const Rows rows("traced code", area, code.line_count(), cell.y,
                  gutter + static_cast<float>(code.widest_line() + 2) * cell.x);
  const auto line_at = [&](uint32_t row) {
    return CodeLine(ui, {rows.box(row).min.x + gutter - rows.scrolled_x(), rows.box(row).min.y},
                    code.text(code.line(row)), code.line(row).begin);
  };

  const Linked* linked = debugger.recorded()->request.subject.target().traced().shader.linked.get();
  const std::span<const LinkEdit> edits =
      linked != nullptr && debugger.recording()->step().is_source ? std::span(linked->edits)
                                                                  : std::span<const LinkEdit>();

  // Until its trace comes, another invocation's values must not pass for the picked one's.
  const bool is_of_pick = debugger.pick() &&
                          debugger.pick()->at == debugger.recorded()->request.at &&
                          debugger.pick()->stage == debugger.recorded()->request.subject.stage;
  const LineValues awaited{"tracing…"};
  std::string_view file;
  for (auto row = static_cast<uint32_t>(rows.first()); row < rows.last(); ++row) {
    Rect box = rows.box(row);
    const CodeLine line = line_at(row);
    fill(box, row == current ? tint(ui.colours.accent, 0.12F) : 0);
    line.highlight(row == current ? here : Span{}, ui.colours.selection);
    line.frame(code.line_of(selected.begin) == row ? selected : Span{}, ui.colours.muted);
    line.draw(code.inks(code.line(row)));
    for (const LinkEdit& edit : edits) {
      if (edit.kind == LinkEdit::Kind::dropped && edit.span.begin < code.line(row).end &&
          code.line(row).begin < edit.span.end) {
        line.highlight(edit.span, tint(ui.colours.pane, 0.6F));
      }
    }
    const bool unreached = is_of_pick && debugger.unreached_lines().contains(row);
    fill(box, unreached ? tint(ui.colours.pane, 0.6F) : 0);
    const float text_end = line.box(code.line(row)).max.x;
    if (const auto remark = paused_state.remarks.find(row); remark != paused_state.remarks.end()) {
      draw_remark(ui, box, text_end, is_of_pick ? remark->second : awaited, row == current);
    } else if (unreached) {
      draw_text(ui.fonts.small, {{text_end + ui.px(14), box.min.y}, box.max}, ui.colours.faint,
                transcribing() ? "// never reached" : "never reached");
    }
    const std::optional<uint32_t> user_line = traced.user_line(row);
    if (user_line && source.files().size() > 1) {
      name_new_file(ui, box, traced.place_of(*user_line).file, file);
    }
    Rect margin = box.cut_left(gutter - ui.px(2));
    fill(margin, rows.scrolled_x() > 0 ? ui.colours.pane : 0);
    if (user_line) {
      draw_line_number(ui, margin, traced.place_of(*user_line).line,
                       row == current ? ui.colours.accent : ui.colours.faint);
    }
    if (const auto breakpoint = debugger.breakpoints().find(user_line.value_or(UINT32_MAX));
        breakpoint != debugger.breakpoints().end()) {
      draw_breakpoint(ui, margin.cut_left(ui.px(20)), breakpoint->second);
    }
  }
  if (shown_.changed({paused_state.serial, area.height()})) {
    rows.reveal(current);
  }

  const auto row = static_cast<uint32_t>(rows.hovered().value_or(0));
  if (const std::optional<uint32_t> user_line =
          rows.hovered() ? traced.user_line(row) : std::nullopt) {
    const float x = ImGui::GetMousePos().x;
    const uint32_t offset = line_at(row).offset_at(x);
    const bool in_gutter = x < area.min.x + gutter;
    const Node node =
        traced.node_at(offset < code.line(row).end ? offset : std::max(code.line(row).end, 1U) - 1);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
      edited_line_ = *user_line;
      ImGui::OpenPopup("hit count");
    } else if (rows.clicked() && in_gutter) {
      commands.emplace_back(DebugCommand(SetBreakpoint{
          *user_line,
          debugger.breakpoints().contains(*user_line) ? std::nullopt : std::optional(0U)}));
    } else if (rows.clicked()) {
      commands.emplace_back(DebugCommand(PlaceCursor{*user_line, node}));
      if (ImGui::GetIO().KeyCtrl) {
        commands.emplace_back(DebugCommand(MapSelection{}));
      } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        commands.emplace_back(DebugCommand(RunToCursor{}));
      }
    } else if (in_gutter) {
      tooltip(ui, "", "Click for a breakpoint; right-click for its hit count.");
    } else if (is_of_pick && node && offset < code.line(row).end) {
      explain(ui, debugger, node);
    }
  }
  edit_hit_count(ui, debugger, commands);
}

void DebugCodePane::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Debugger& debugger = window.get<Debugger>();
  if (debugger.subject()) {
    draw_debug_toolbar(window.ui, area, debugger, window.commands);
  }
  if (debugger.recording() == nullptr) {
    return explain_missing_recording(window.ui, area, debugger);
  }
  if (const std::optional<Failure>& fault = debugger.recorded()->trace->run.fault) {
    draw_banner(window.ui, area, window.ui.colours.error,
                "Later values are not the shader's, because " + fault->message());
  }
  draw_code(window.ui, area, debugger, window.commands);
}

std::string event_line(const trace::EventLog& recording, size_t event) {
  return line_and_file(*recording.step().source, recording.span(event).begin);
}

void explain_missing_recording(const Context& ui, Rect area, const Debugger& debugger) {
  if (debugger.busy()) {
    empty_state(ui, area, "Tracing on the device", "");
  } else if (debugger.recorded()) {
    const Failure& failure = *debugger.recorded()->failure;
    empty_state(
        ui, area, "Nothing was traced",
        failure.message() + (failure.kind == FailureKind::device ? "\nCtrl+R tries again." : ""));
  } else {
    empty_state(ui, area, "Nothing to trace yet",
                "Once a step runs on the device, the debugger traces one invocation of it.");
  }
}

}  // namespace shadestep::ui
