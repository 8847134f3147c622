#include <fmt/format.h>

#include <array>
#include <ranges>

#include "ui/layout/pages.h"
#include "ui/layout/reordering.h"
#include "ui/layout/table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"

namespace shadestep::ui::layouts {
namespace {

constexpr uint32_t most_unfolded = 4096;
constexpr float caption_height = 20;
constexpr float narrowest_pair = 520;  // Of maps that stand side by side.

void draw_field_row(const Context& ui, const TableRows& table, const MapDrawing& drawing,
                    uint32_t row) {
  const Mapped& mapped = drawing.mapped;
  const Field& field = mapped.map.fields[row];
  if (drawing.is_selected(row)) {
    fill(table.box(row), ui.colours.related);
  }
  const ImU32 ink = field.type ? ui.colours.text : ui.colours.faint;
  table.put(row, 0, ink, fmt::to_string(field.offset));
  table.put(row, 1, ink, fmt::to_string(field.size));
  table.put(row, 2, ui.colours.muted, field.type ? fmt::to_string(field.align) : "");
  table.put(row, 3, ui.colours.muted, field.stride != 0 ? fmt::to_string(field.stride) : "");
  const auto [sign, sign_colour] = mark_sign(ui.colours, mapped.marks[row].kind);
  table.put(row, 4, sign_colour, sign);
  Rect name = table.cell(row, 5);
  name.cut_left(std::min(ui.px(8) * static_cast<float>(field.depth), name.width() / 2));
  if (field.type) {
    draw_text(ui.fonts.small_code, name, row == 0 ? ink : hue_colour(ui.colours, mapped.hues[row]),
              field.name);
    table.put(row, 6, ui.colours.muted, field.type.name());
  } else {
    const bool is_fold = field.kind == FieldKind::folded;
    draw_text(ui.fonts.small, name, ui.colours.faint, is_fold ? field.name : "padding");
    draw_text(ui.fonts.small, table.cell(row, 6), ui.colours.faint,
              is_fold ? "folded" : spelling(field.cause));
  }
}

std::optional<PointedField> draw_table(const Context& ui, Rect area, const MapDrawing& drawing) {
  const std::string size = fmt::to_string(drawing.mapped.map.size());
  const bool has_strides = std::ranges::any_of(drawing.mapped.map.fields, &Field::stride);
  const TableColumn strides = has_strides ? number_column(ui, "stride", size) : TableColumn{"", 1};
  // In characters, over the first rows, so that a frame of a long table costs no more.
  float longest_name = 6;
  float longest_type = 6;
  for (const Field& field : drawing.mapped.map.fields | std::views::take(64)) {
    longest_name = std::max(longest_name, static_cast<float>(field.name.size() + field.depth + 1));
    longest_type =
        std::max(longest_type, static_cast<float>(field.type ? field.type.name().size() + 1 : 0));
  }
  const float longest = std::max(longest_name, longest_type);
  const auto columns =
      std::to_array<TableColumn>({number_column(ui, "offset", size),
                                  number_column(ui, "size", size),
                                  number_column(ui, "align", ""),
                                  strides,
                                  {"", 18},
                                  {.title = "member", .share = longest_name / longest},
                                  {.title = "type", .share = longest_type / longest}});
  const TableRows table(ui, "fields", area, columns, drawing.mapped.map.fields.size());
  for (size_t row = table.first(); row < table.last(); ++row) {
    draw_field_row(ui, table, drawing, static_cast<uint32_t>(row));
  }
  if (const std::optional<size_t> row = table.hovered()) {
    return PointedField{static_cast<uint32_t>(*row), table.clicked().has_value()};
  }
  if (const std::optional<uint32_t> field = drawing.field_to_reveal()) {
    table.reveal(*field);
  }
  return std::nullopt;
}

void draw_reorder_button(const LabWindow& lab, Rect& tools, const std::string& structure) {
  ImGui::PushID(structure.c_str());
  if (tool_button(lab.ui(), tools, "Reorder")) {
    for (Command& command : reorder_commands(lab.window.model, structure)) {
      lab.window.send(std::move(command));
    }
  }
  item_tooltip(lab.ui(), fmt::format("Put the members of `{}` in this order.", structure),
               "Its constructors change too. Undo takes it back.");
  ImGui::PopID();
}

// Notes never take more than a part of the area.
void draw_notes(const LabWindow& lab, Rect& area, bool brief) {
  const Context& ui = lab.ui();
  const float floor = area.max.y - area.height() * 0.62F;
  for (const LayoutNote& note : lab.view.notes) {
    if (area.min.y > floor) {
      break;
    }
    Rect rest = area;
    float bottom = area.min.y;
    if (!note.shrinks.empty()) {
      Rect tools = Rect(area).cut_top(ui.px(30)).inset(ui.px(10), 0);
      draw_reorder_button(lab, tools, note.shrinks);
      rest.max.x = tools.max.x + ui.px(10);
      rest.cut_top(ui.px(4));
      bottom = tools.max.y;
    }
    draw_note(ui, rest, note.severity, note.text, brief);
    area.min.y = std::max(rest.min.y, bottom);
  }
  area.cut_top(ui.px(4));
}

void draw_caption(const Context& ui, Rect& area, std::string_view name, const Mapped& mapped) {
  Rect line = area.cut_top(ui.px(caption_height)).inset(ui.px(8), 0);
  line.cut_left(draw_text(ui.fonts.small, line, ui.colours.text, name) + ui.px(8));
  draw_text(ui.fonts.small, line, ui.colours.faint, fmt::format("{} bytes", mapped.map.size()));
}

void draw_rules_choice(const LabWindow& lab, Rect& tools) {
  const Context& ui = lab.ui();
  const LayoutRules own = rules_for(lab.items.target, lab.item.space);
  place_control(tools.cut_right(ui.px(116)));
  tools.cut_right(ui.px(8));
  if (begin_dropdown(ui, "rules", spelling(lab.view.options.rules), ui.px(116))) {
    for (size_t i = 0; i < spellings(own).size(); ++i) {
      const auto rules = static_cast<LayoutRules>(i);
      if (choice(ui, spelling(rules), rules == lab.view.options.rules,
                 rules == own ? "this target's" : "")) {
        lab.choose(&LayoutChoices::rules, rules == own ? std::nullopt : std::optional(rules));
      }
    }
    ImGui::EndPopup();
  }
}

void draw_length(const LabWindow& lab, Rect& tools) {
  if (!find_runtime_array(lab.item.type).array) {
    return;
  }
  const Context& ui = lab.ui();
  uint32_t length = lab.view.options.runtime_length;
  place_control(tools.cut_right(ui.px(76)));
  ImGui::SetNextItemWidth(ui.px(76));
  if (ImGui::InputScalar("##length", ImGuiDataType_U32, &length, nullptr, nullptr, nullptr,
                         ImGuiInputTextFlags_AutoSelectAll)) {
    lab.choose(&LayoutChoices::length, length);
  }
  reach_last_item();
  item_tooltip(ui, "The elements of the runtime-sized array.",
               "Type 0 for as many as the bound buffer has.");
  tools.cut_right(ui.px(6));
  tools.cut_right(draw_text(ui.fonts.small, tools, ui.colours.muted, "length", Align::right) +
                  ui.px(10));
}

void draw_fold_button(const LabWindow& lab, Rect& tools) {
  if (lab.choices().unfolded != LayoutChoices().unfolded && tool_button(lab.ui(), tools, "Fold")) {
    lab.choose(&LayoutChoices::unfolded, LayoutChoices().unfolded);
  }
}

}  // namespace

MapDrawing BytesPage::drawing(const LabWindow& lab, const Mapped& mapped) const {
  return {mapped, lab.bytes, selected_fields(mapped, lab.window.get<Steps>().selection()),
          reveals_};
}

// Only a pointer that moves selects, so that one at rest does not take the selection from the keys.
void BytesPage::point(const LabWindow& lab, const Mapped& mapped,
                      std::optional<PointedField> pointed) {
  if (!pointed) {
    return;
  }
  const Field& field = mapped.map.fields[pointed->index];
  tooltip(lab.ui(), field_title(field), field_details(mapped, pointed->index, lab.bytes));
  if (pointed->clicked && field.kind == FieldKind::folded) {
    lab.choose(&LayoutChoices::unfolded, std::min(lab.choices().unfolded * 4, most_unfolded));
  }
  const Node declaration = mapped.declaration(pointed->index);
  const ImVec2 motion = ImGui::GetIO().MouseDelta;
  if (!declaration || !lab.item.in_open_file ||
      (!pointed->clicked && motion.x == 0 && motion.y == 0)) {
    return;
  }
  const Selection& selection = lab.window.get<Steps>().selection();
  if (lab.items.has_steps && selection.node != declaration) {
    lab.window.send(Select{declaration});
  } else if (!lab.items.has_steps && selection.span != declaration.span()) {
    lab.window.send(Select{.span = declaration.span()});
  }
}

// In a narrow pane the map from before stands above the other, without values if room is short.
void BytesPage::draw_maps(const LabWindow& lab, Rect area) {
  const Context& ui = lab.ui();
  const LayoutView& view = lab.view;
  MapDrawing now = drawing(lab, view.now);
  if (view.before) {
    MapDrawing before = drawing(lab, *view.before);
    const auto height = [&](const MapDrawing& map) {
      return byte_grid_height(ui, map) + ui.px(caption_height + 2);
    };
    Rect first;
    if (area.width() >= ui.px(narrowest_pair)) {
      before.scroll = now.scroll = &scroll_;
      first = area.cut_left(std::round(area.width() / 2));
    } else {
      if (height(before) + height(now) > area.height()) {
        before.bytes = {};
      }
      first = area.cut_top(std::min(height(before), std::round(area.height() / 2)));
    }
    draw_caption(ui, first, "Before", *view.before);
    draw_caption(ui, area, "After", view.now);
    point(lab, *view.before, draw_byte_grid(ui, "before", first, before));
  }
  point(lab, view.now, draw_byte_grid(ui, "bytes", area, now));
}

// The table goes beside one map, and below two. Two that are short leave it the rest.
Halves BytesPage::divide(const LabWindow& lab, Rect area) {
  const Context& ui = lab.ui();
  if (!lab.view.before) {
    return split(ui, "map|fields", area, axis_for(ui, area), map_share_);
  }
  const float needed =
      ui.px(caption_height + 14) + std::max(byte_grid_height(ui, {*lab.view.before, lab.bytes}),
                                            byte_grid_height(ui, {lab.view.now, lab.bytes}));
  if (area.width() < ui.px(narrowest_pair) || needed > area.height() / 2) {
    return split(ui, "maps|fields", area, Axis::down, maps_height_share_);
  }
  const Rect maps = area.cut_top(needed);
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  return {maps, area};
}

void BytesPage::draw(const LabWindow& lab, Rect area, Rect tools) {
  const Context& ui = lab.ui();
  reveals_ = selection_.changed(lab.window.get<Steps>().selection().serial);
  draw_rules_choice(lab, tools);
  draw_length(lab, tools);
  draw_fold_button(lab, tools);
  draw_beside_or_below(ui, tools, area, ui.colours.muted, lab.view.summary);
  draw_notes(lab, area, false);
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  auto [maps, table] = divide(lab, area);
  maps.cut_top(ui.px(4));
  draw_maps(lab, maps);
  point(lab, lab.view.now, draw_table(ui, table, drawing(lab, lab.view.now)));
}

void BytesPage::draw_compact(const LabWindow& lab, Rect area) {
  const Context& ui = lab.ui();
  reveals_ = selection_.changed(lab.window.get<Steps>().selection().serial);
  Rect line = area.cut_top(ui.px(26)).inset(ui.px(10), 0);
  draw_length(lab, line);
  draw_fold_button(lab, line);
  draw_beside_or_below(ui, line, area, ui.colours.muted,
                       fmt::format("{}: {}", spelling(lab.view.options.rules), lab.view.summary));
  draw_notes(lab, area, true);
  draw_maps(lab, area);
}

}  // namespace shadestep::ui::layouts
