#include "ui/layout/byte_grid.h"

#include <fmt/format.h>

#include <array>

#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::layouts {
namespace {

Rect columns_of(Rect row, uint64_t begin, uint64_t end) {
  const auto x = [&](uint64_t column) {
    return std::round(row.min.x + row.width() * static_cast<float>(column) / row_bytes);
  };
  return {{x(begin), row.min.y}, {x(end), row.max.y}};
}

// The first of these that fits, or else the last.
std::string_view fitting(const Font& font, float width,
                         std::initializer_list<std::string_view> texts) {
  const auto* const found = std::ranges::find_if(
      texts, [&](std::string_view text) { return text_width(font, text) <= width; });
  return found != texts.end() ? *found : *std::prev(texts.end());
}

// Each cause has its own direction or colour, besides its word.
void hatch(const Context& ui, Rect box, PaddingCause cause) {
  const bool asked_for =
      cause == PaddingCause::align_attribute || cause == PaddingCause::size_attribute;
  const ImU32 colour = tint(asked_for ? ui.colours.ink(Ink::attribute) : ui.colours.faint, 0.35F);
  const float slant = cause == PaddingCause::stride ? 0
                      : cause == PaddingCause::tail || cause == PaddingCause::size_attribute
                          ? -box.height()
                          : box.height();
  ImGui::PushClipRect(box.min, box.max, true);
  const auto lines = static_cast<int>((box.width() + 2 * box.height()) / ui.px(7));
  for (int i = 0; i < lines; ++i) {
    const float x = box.min.x - box.height() + static_cast<float>(i) * ui.px(7);
    ImGui::GetWindowDrawList()->AddLine({x, box.max.y}, {x + slant, box.min.y}, colour);
  }
  ImGui::PopClipRect();
}

void draw_gap(const Context& ui, Rect box, const Field& field, const Row& row) {
  const bool is_fold = field.kind == FieldKind::folded;
  if (!is_fold) {
    hatch(ui, box, field.cause);
  }
  outline(box, is_fold ? ui.colours.faint : ui.colours.border, ui.px(3));
  const std::string word = is_fold ? field.name : std::string(spelling(field.cause));
  const std::string full = row.repeats > 1 ? fmt::format("{}, {} rows", word, row.repeats) : word;
  const std::string_view text = fitting(ui.fonts.small, box.width() - ui.px(4),
                                        {full, word,
                                         is_fold                                  ? "…"
                                         : field.cause == PaddingCause::alignment ? "align"
                                                                                  : "",
                                         ""});
  const float slack = (box.width() - text_width(ui.fonts.small, text)) / 2;
  if (!text.empty()) {
    fill(box.inset(slack - ui.px(2), (box.height() - ui.fonts.small.size) / 2), ui.colours.pane,
         ui.px(3));
  }
  draw_text(ui.fonts.small, box, ui.colours.muted, text, Align::centre);
}

// Each scalar stands over its own bytes, with as many digits as there is room for.
void draw_values(const Context& ui, Rect line, const Field& field, const Row& row, const Cell& cell,
                 std::span<const uint8_t> bytes) {
  const Type type = field.type.is(TypeKind::vector) ? field.type.element() : field.type;
  for (uint64_t at = cell.begin; type.size() != 0 && at + type.size() <= cell.end;
       at += type.size()) {
    const Field scalar{.type = type, .offset = row.offset + at, .size = type.size()};
    const Rect box = columns_of(line, at, at + type.size()).inset(ui.px(3), 0);
    const std::string exact = value_text(scalar, bytes);
    const std::string rounded = value_text(scalar, bytes, 3);
    const std::string rough = value_text(scalar, bytes, 2);
    draw_text(ui.fonts.small_code, box, ui.colours.text,
              fitting(ui.fonts.small_code, box.width(),
                      {exact.size() <= 7 ? exact : rounded, rounded, rough}),
              Align::centre);
  }
}

// The start of the word that is nearest to its middle, or 0 if it is one word.
size_t break_in_name(std::string_view name) {
  const auto off_centre = [&](size_t at) { return std::max(at, name.size() - at); };
  size_t best = 0;
  for (size_t at = 1; at < name.size(); ++at) {
    const bool starts_word = name[at - 1] == '_' || (name[at] >= 'A' && name[at] <= 'Z');
    best = starts_word && off_centre(at) < off_centre(best) ? at : best;
  }
  return best;
}

// A name that is too long for its line goes on in `below`, if there is one. Says whether it did.
bool draw_name(const Context& ui, Rect box, Rect below, const Mapped& mapped, uint32_t index,
               ImU32 colour) {
  const Field& field = mapped.map.fields[index];
  const auto [sign, sign_colour] = mark_sign(ui.colours, mapped.marks[index].kind);
  box = box.inset(ui.px(4), 0);
  if (!sign.empty()) {
    box.cut_left(draw_text(ui.fonts.small_code, box, sign_colour, sign) + ui.px(2));
  }
  const std::string_view path = field.path.empty() ? field.name : field.path;
  const std::string_view last = path.substr(path.rfind('.') + 1);
  const size_t index_at = path.rfind('[');
  const bool is_in_element = index_at != std::string_view::npos && !path.ends_with(']');
  const std::string_view name =
      fitting(ui.fonts.small, box.width(),
              {path, is_in_element ? path.substr(index_at) : last, last, field.name});
  const Font& least = ui.fonts.small.smaller ? *ui.fonts.small.smaller : ui.fonts.small;
  const size_t rest =
      below.height() > 0 && text_width(least, name) > box.width() ? break_in_name(name) : 0;
  draw_text(ui.fonts.small, box, colour, rest == 0 ? name : name.substr(0, rest));
  draw_text(ui.fonts.small, below.inset(ui.px(4), 0), colour, rest == 0 ? "" : name.substr(rest));
  return rest != 0;
}

void draw_cell(const Context& ui, Rect line, const MapDrawing& drawing, const Row& row,
               const Cell& cell) {
  const Mapped& mapped = drawing.mapped;
  const Field& field = mapped.map.fields[cell.field];
  const Rect box = columns_of(line, cell.begin, cell.end).inset(ui.px(1), ui.px(1));
  if (field.kind == FieldKind::padding && !drawing.bytes.empty() &&
      mapped.marks[cell.field].kind == FieldMark::Kind::misread) {
    hatch(ui, box, field.cause);
    outline(box, ui.colours.error, ui.px(3));
    draw_text(ui.fonts.small, Rect(box).cut_top(box.height() / 2).inset(ui.px(4), 0),
              ui.colours.error, "! never read");
    line.cut_bottom(ui.px(2));
    return draw_values(ui, line.cut_bottom(box.height() / 2), {.type = Store::basic(TypeKind::f32)},
                       row, cell, drawing.bytes);
  }
  if (field.kind != FieldKind::value) {
    return draw_gap(ui, box, field, row);
  }
  const ImU32 hue = hue_colour(ui.colours, mapped.hues[cell.field]);
  const bool selected = drawing.is_selected(cell.field);
  fill(box, tint(hue, selected ? 0.34F : 0.16F), ui.px(3));
  if (selected || mapped.marks[cell.field].kind != FieldMark::Kind::none) {
    outline(
        box,
        selected ? ui.colours.text : mark_sign(ui.colours, mapped.marks[cell.field].kind).second,
        ui.px(3));
  }
  const float half = std::round(line.height() / 2);
  Rect below = box;
  const Rect above = below.cut_top(drawing.bytes.empty() ? box.height() : half);
  if (!draw_name(ui, above, below, mapped, cell.field, hue) && !drawing.bytes.empty()) {
    line.cut_bottom(ui.px(2));
    draw_values(ui, line.cut_bottom(half - ui.px(2)), field, row, cell, drawing.bytes);
  }
}

std::optional<size_t> row_of(const Mapped& mapped, uint32_t field) {
  const auto after =
      std::ranges::upper_bound(mapped.rows, mapped.map.fields[field].offset, {}, &Row::offset);
  return after == mapped.rows.begin() ? std::nullopt
                                      : std::optional<size_t>(after - mapped.rows.begin() - 1);
}

float row_height(const Context& ui, const MapDrawing& drawing) {
  return ui.px(drawing.bytes.empty() ? 26 : 38);
}

// Inside the map's own window.
void share_scroll(SharedScroll& scroll, float row_height, bool takes_lead) {
  const ImGuiID id = ImGui::GetID("scroll");
  if (takes_lead) {
    scroll.leader = id;
  }
  if (scroll.leader == id) {
    scroll.rows = ImGui::GetScrollY() / row_height;
  } else {
    ImGui::SetScrollY(std::round(scroll.rows * row_height));
  }
}

}  // namespace

std::optional<uint32_t> MapDrawing::field_to_reveal() const {
  const auto first = std::find(selected.begin(), selected.end(), true);
  return reveal && first != selected.end() ? std::optional<uint32_t>(first - selected.begin())
                                           : std::nullopt;
}

ImU32 hue_colour(const Palette& colours, uint32_t hue) {
  constexpr std::array inks{Ink::function, Ink::number, Ink::type, Ink::keyword, Ink::attribute};
  return hue == 0 ? colours.muted : colours.ink(inks[(hue - 1) % inks.size()]);
}

std::pair<std::string_view, ImU32> mark_sign(const Palette& colours, FieldMark::Kind kind) {
  const std::array<std::pair<std::string_view, ImU32>, 5> signs{{{"", colours.muted},
                                                                 {"+", colours.added},
                                                                 {"−", colours.removed},
                                                                 {"→", colours.warning},
                                                                 {"!", colours.error}}};
  return signs[static_cast<size_t>(kind)];
}

float byte_grid_height(const Context& ui, const MapDrawing& drawing) {
  return row_height(ui, drawing) * static_cast<float>(drawing.mapped.rows.size());
}

std::optional<size_t> first_marked_row(const Mapped& mapped) {
  const auto marked = std::ranges::find_if(
      mapped.marks, [](const FieldMark& mark) { return mark.kind != FieldMark::Kind::none; });
  return marked != mapped.marks.end()
             ? row_of(mapped, static_cast<uint32_t>(marked - mapped.marks.begin()))
             : std::nullopt;
}

std::optional<PointedField> draw_byte_grid(const Context& ui, const char* id, Rect area,
                                           const MapDrawing& drawing) {
  const Mapped& mapped = drawing.mapped;
  if (mapped.rows.empty()) {
    empty_state(ui, area, "No fixed bytes", "Its size is that of the buffer that is bound.");
    return std::nullopt;
  }
  const float margin =
      drawing.offsets
          ? text_width(ui.fonts.small_code, fmt::to_string(mapped.rows.back().offset)) + ui.px(14)
          : ui.px(4);
  const Rows rows(id, area, mapped.rows.size(), row_height(ui, drawing));
  if (drawing.scroll != nullptr) {
    share_scroll(*drawing.scroll, row_height(ui, drawing),
                 drawing.field_to_reveal() || ImGui::IsWindowHovered());
  }
  std::optional<PointedField> pointed;
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const Row& row = mapped.rows[index];
    Rect line = rows.box(index);
    line.cut_right(ui.px(drawing.offsets ? 8 : 4));
    const Rect label = line.cut_left(margin).inset(ui.px(5), 0);
    draw_text(ui.fonts.small_code, label, ui.colours.faint,
              drawing.offsets ? fmt::to_string(row.offset) : "", Align::right);
    for (const Cell& cell : row.cells) {
      draw_cell(ui, line, drawing, row, cell);
      const Rect box = columns_of(line, cell.begin, cell.end);
      if (rows.hovered() == index && box.contains(ImGui::GetMousePos())) {
        fill(box.inset(ui.px(1), ui.px(1)), ui.colours.hover, ui.px(3));
        pointed = {cell.field, rows.clicked().has_value()};
      }
    }
  }
  if (const std::optional<uint32_t> field = drawing.field_to_reveal(); field && !rows.hovered()) {
    rows.reveal(row_of(mapped, *field).value_or(0));
  }
  return pointed;
}

}  // namespace shadestep::ui::layouts
