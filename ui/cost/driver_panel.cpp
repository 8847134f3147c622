#include "ui/cost/driver_panel.h"

#include <fmt/core.h>

#include "ui/cost/action_ids.h"
#include "ui/cost/cost_marks.h"
#include "ui/cost/cost_meter.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

using cost::InstructionKind;

// The mnemonic has its kind's colour, and a comment is faint.
std::vector<Ink> driver_inks(std::string_view line, std::optional<InstructionKind> kind) {
  std::vector<Ink> inks(line.size(), Ink::plain);
  const auto paint = [&](size_t begin, size_t end, Ink ink) {
    std::fill(inks.data() + std::min(begin, line.size()), inks.data() + std::min(end, line.size()),
              ink);
  };
  if (kind) {
    const size_t begin = line.find_first_not_of(" \t");
    paint(begin, line.find(' ', begin), ink_of(*kind));
  }
  if (const size_t comment = line.find("/*"); comment != std::string_view::npos) {
    paint(comment, std::min(line.find("*/", comment), line.size()) + 2, Ink::comment);
  }
  paint(kind ? line.find(" ; ") : line.size(), line.size(), Ink::comment);
  return inks;
}

void draw_kind_legend(const Window& window, Rect& bar, Rect& area, const cost::SortedLines& lines) {
  const Context& ui = window.ui;
  const std::optional<InstructionKind> explained = window.get<CostMeter>().explained_kind;
  for (size_t i = 0; i < lines.counts.size(); ++i) {
    const auto kind = static_cast<InstructionKind>(i);
    const std::string text = fmt::format("{} {}", lines.counts[i], words_for(kind).name);
    bar = room_for_tools(ui, bar, area, badge_width(ui, text));
    const Rect box = bar.cut_left(badge_width(ui, text));
    bar.cut_left(ui.px(5));
    draw_badge(ui, box, ui.colours.ink(ink_of(kind)), text);
    if (kind == explained) {
      outline(box.inset(0, ui.px(3)), ui.colours.ink(ink_of(kind)), ui.px(10));
    }
    if (touch(text.c_str(), box).clicked) {
      window.send(assign(&CostMeter::explained_kind,
                         kind == explained ? std::nullopt : std::optional(kind)));
    }
    item_tooltip(ui, words_for(kind).explanation, window.hint(explain_kind_action));
  }
}

void draw_driver_heading(const Window& window, Rect& area, const DriverText& text) {
  const Context& ui = window.ui;
  Rect bar = area.cut_top(ui.px(30)).inset(ui.px(12), 0);
  const DriverTexts& texts = *window.get<CostMeter>().texts();
  std::string words = fmt::format("{} of the {}", text.title, texts.code->executable.name);
  if (text.lines.total > 0) {
    draw_kind_legend(window, bar, area, text.lines);
    words = texts.code->registers ? counted(*texts.code->registers, "register") : "";
    if (const uint32_t lanes = texts.code->executable.subgroup_size; lanes != 0) {
      words += (words.empty() ? "" : ", ") + counted(lanes, "lane");
    }
  }
  bar = room_for_tools(ui, bar, area, text_width(ui.fonts.small, words));
  touch("statistics", bar);
  item_tooltip(ui, cost::gpu_text(*texts.gpu), cost::statistics_text(*texts.code));
  draw_text(ui.fonts.small, bar, ui.colours.muted, words,
            text.lines.total > 0 ? Align::right : Align::left);
}

void draw_driver_lines(const Window& window, Rect area, const DriverText& text,
                       const Matches& matches) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const CodeText& code = text.code;
  const ImVec2 cell = code_cell(ui);
  const float numbers = gutter_width(ui, code.line_count());
  const float names = text.lines.total > 0 ? text_width(ui.fonts.small, "memory") + ui.px(8) : 0;
  const Rows rows(text.title.c_str(), area, code.line_count(), cell.y,
                  numbers + names + static_cast<float>(code.widest_line() + 1) * cell.x);
  for (auto index = static_cast<uint32_t>(rows.first()); index < rows.last(); ++index) {
    const std::optional<InstructionKind> kind = text.lines.kinds[index];
    Rect row = rows.box(index);
    if (kind && kind == meter.explained_kind) {
      fill(row, tint(ui.colours.ink(ink_of(*kind)), 0.14F));
    }
    draw_line_number(ui, row.cut_left(numbers), index + 1, ui.colours.faint);
    const Rect name = row.cut_left(names);
    if (kind) {
      draw_text(ui.fonts.small, name, ui.colours.ink(ink_of(*kind)), words_for(*kind).name);
    }
    const Span span = code.line(index);
    ImGui::PushClipRect(row.min, row.max, true);
    const CodeLine line(ui, {row.min.x - rows.scrolled_x(), row.min.y}, code.text(span),
                        span.begin);
    draw_matches(ui, line, span, matches);
    line.draw(driver_inks(code.text(span), kind));
    ImGui::PopClipRect();
    if (!meter.current().texts) {
      fill(rows.box(index), tint(ui.colours.pane, 0.5F));
    }
    if (kind && rows.hovered() == index && name.contains(ImGui::GetMousePos())) {
      tooltip(ui, words_for(*kind).name, words_for(*kind).explanation);
    }
  }
  rows.turn_pages(ui);
  if (matches.reveal) {
    reveal_code(ui, rows, code, matches.current, area.width() - numbers - names);
  }
}

// None until the driver has written the step on show.
const DriverText* shown_driver_text(const Model& model) {
  const std::shared_ptr<const DriverTexts>& texts = model.get<CostMeter>().texts();
  const std::optional<MachineForm> form = machine_form(model.get<Steps>().current().name);
  return texts && form ? &texts->forms[static_cast<size_t>(*form)] : nullptr;
}

}  // namespace

Ink ink_of(InstructionKind kind) {
  constexpr std::array inks{Ink::type, Ink::function, Ink::number, Ink::keyword, Ink::attribute};
  return inks[static_cast<size_t>(kind)];
}

void DriverPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const DriverText* text = shown_driver_text(window.model);
  tools.cut_right(ui.px(4));
  draw_gpu_button(window, tools,
                  text != nullptr && meter.texts()->gpu ? meter.texts()->gpu->name : "GPU");
  search_.draw(window, area, text != nullptr ? &text->code : nullptr);
  if (!meter.why_no_code().empty() && !meter.current().texts) {
    return empty_state(ui, area, "There is nothing to show", meter.why_no_code());
  }
  if (text == nullptr) {
    return empty_state(ui, area, "The driver is compiling…", "");
  }
  if (text->failure) {
    return empty_state(ui, area, "There is nothing to show", text->failure->message());
  }
  if (transcribing()) {
    return replace_transcript(text->code.text() + "\n");
  }
  draw_driver_heading(window, area, *text);
  if (const std::optional<InstructionKind> kind = meter.explained_kind;
      kind && text->lines.total > 0) {
    draw_banner(ui, area, ui.colours.ink(ink_of(*kind)),
                fmt::format("`{}`  {}", words_for(*kind).name, words_for(*kind).explanation));
  }
  draw_driver_lines(window, area, *text, search_.matches_in(0));
}

}  // namespace shadestep::ui
