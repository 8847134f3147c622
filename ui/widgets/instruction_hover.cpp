#include "ui/widgets/instruction_hover.h"

#include <fmt/core.h>

#include "compiler/graph/instruction_text.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr size_t most_definitions = 3;

// The lines that define these ids, but for types and labels, which say little. Values come before
// constants, whose names mostly say it all.
CodeText definitions_of(std::span<const std::string_view> ids, std::string_view listing) {
  std::vector<std::string_view> lines;
  for (const std::string_view id : ids.first(std::min<size_t>(ids.size(), 8))) {
    const std::string_view line = graph::find_uses(listing, id).definition;
    const std::string_view opcode = graph::read_instruction(line).opcode;
    const bool says_little =
        opcode.starts_with("OpType") || opcode == "OpLabel" || opcode == "OpExtInstImport";
    if (!line.empty() && (ids.size() == 1 || !says_little) &&
        std::ranges::count(lines, line) == 0) {
      lines.push_back(line);
    }
  }
  std::ranges::stable_partition(lines, [](std::string_view line) {
    return !graph::read_instruction(line).opcode.starts_with("OpConstant");
  });
  std::string text;
  for (const std::string_view line :
       std::span(lines).first(std::min(lines.size(), most_definitions))) {
    text += fmt::format("{}\n", line);
  }
  return {std::move(text), Language::spirv};
}

}  // namespace

InstructionHover::InstructionHover(std::string_view line, size_t offset) {
  graph::InstructionText parts = graph::read_instruction(line);
  name_ = parts.name();
  followed_ = parts.result;
  operands_ = std::move(parts.operands);
  const auto pointed = std::ranges::find_if(operands_, [&](std::string_view id) {
    return offset - static_cast<size_t>(id.data() - line.data()) < id.size();
  });
  if (pointed != operands_.end()) {
    followed_ = *pointed;
    operands_ = {followed_};
  }
}

InstructionHover::InstructionHover(const Context& ui, const CodeText& code, uint32_t offset) {
  if (code.language() == Language::spirv && !ui.pointer_rests) {
    const Span line = code.line(code.line_of(offset));
    if (offset < line.end && code.text(line).find_first_not_of(' ') <= offset - line.begin) {
      *this = InstructionHover(code.text(line), offset - line.begin);
    }
  }
}

void InstructionHover::mark(const Context& ui, const CodeLine& line, const CodeText& code,
                            Span whole) const {
  if (!*this) {
    return;
  }
  const auto span_of = [&](std::string_view id) {
    const auto begin = static_cast<uint32_t>(id.data() - code.text().data());
    return Span{begin, begin + static_cast<uint32_t>(id.size())};
  };
  const graph::InstructionText parts = graph::read_instruction(code.text(whole));
  if (!parts.result.empty() &&
      (parts.result == followed_ || std::ranges::count(operands_, parts.result) != 0)) {
    const ImU32 colour = parts.result == followed_ ? ui.colours.warning : ui.colours.ink(Ink::type);
    line.highlight(span_of(parts.result), tint(colour, 0.2F));
    line.frame(span_of(parts.result), colour);
  }
  for (const std::string_view id : parts.operands) {
    if (id == followed_ && line.meets(span_of(id))) {
      line.highlight(span_of(id), tint(ui.colours.warning, 0.25F));
      fill(line.box(span_of(id)).inset(0, ui.px(1)).cut_bottom(ui.px(2)), ui.colours.warning);
    }
  }
}

void InstructionHover::explain(const Context& ui, Rect area, float y,
                               std::string_view listing) const {
  if (!*this) {
    return;
  }
  const Untranscribed card_words;
  const std::string_view known = graph::explain_instruction(name_);
  const std::string_view meaning = known.empty() ? "No explanation of it is built in." : known;
  const CodeText definitions = definitions_of(operands_, listing);
  area = area.inset(ui.px(14), ui.px(14));
  area = area.cut_right(ui.px(430));
  const float width = area.width() - ui.px(20);
  const float prose_height = draw_prose(ui, {}, width, 0, meaning);
  const float height = ui.px(14) + line_height(ui) + prose_height +
                       static_cast<float>(definitions.line_count()) * code_cell(ui).y;
  Rect card = y < area.max.y - height - ui.px(24) || y < area.centre().y ? area.cut_bottom(height)
                                                                         : area.cut_top(height);
  fill(card, ui.colours.raised, ui.px(6));
  outline(card, ui.colours.faint, ui.px(6));
  card = card.inset(ui.px(10), ui.px(7));
  Rect title = card.cut_top(line_height(ui));
  title.cut_left(draw_text(ui.fonts.strong, title, ui.colours.text, name_) + ui.px(12));
  if (!followed_.empty()) {
    const size_t uses = graph::find_uses(listing, followed_).uses;
    draw_text(ui.fonts.small, title, ui.colours.warning,
              fmt::format("{} has {}", followed_, uses == 0 ? "no uses" : counted(uses, "use")),
              Align::right);
  }
  draw_prose(ui, card.cut_top(prose_height).min, width, ui.colours.muted, meaning);
  for (uint32_t line = 0; line < definitions.line_count(); ++line) {
    draw_code_excerpt(ui, card.cut_top(code_cell(ui).y), definitions, definitions.line(line));
  }
}

}  // namespace shadestep::ui
