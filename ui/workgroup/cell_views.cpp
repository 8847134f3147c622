// A sheet of cells, drawn as grids or as a table.

#include <fmt/core.h>

#include <ranges>

#include "renderer/workgroup/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/workgroup/workgroup_views.h"

namespace shadestep::ui {
namespace {

struct GridLayout {
  Font font;
  ImVec2 cell;  // With the gap.
  float margin = 0;
  float heading = 0;
  bool has_captions = false;
  uint32_t rows = 0;

  float height() const { return heading + cell.y * static_cast<float>(rows); }
};

// The largest text that lets all the columns fit.
GridLayout lay_out(const Context& ui, const CellGrid& grid, float width, bool may_be_large) {
  GridLayout layout{.heading = ui.px(grid.row_labels.empty() ? 28 : 44),
                    .rows = static_cast<uint32_t>((grid.cells.size() - 1) / grid.columns + 1)};
  if (!grid.row_labels.empty()) {
    layout.margin = text_width(ui.fonts.small, grid.row_labels.back()) + ui.px(8);
  }
  const float room = std::floor((width - layout.margin) / static_cast<float>(grid.columns));
  const auto needed_by = [&](const Font& font) {
    return text_width(font, "0") * static_cast<float>(grid.widest) + ui.px(4);
  };
  layout.font = needed_by(ui.fonts.code) + ui.px(6) <= room ? ui.fonts.code : ui.fonts.small_code;
  if (may_be_large && grid.tallest == 1 && needed_by(ui.fonts.heading) + ui.px(12) <= room) {
    layout.font = ui.fonts.heading;
  }
  for (const ZoomFonts& smaller : ui.fonts.zoom | std::views::reverse) {
    if (needed_by(layout.font) > room && smaller.code.size < layout.font.size &&
        smaller.code.size >= ui.px(12)) {
      layout.font = smaller.code;
    }
  }
  const float caption = text_width(ui.fonts.small, grid.longest_caption) + ui.px(6);
  const float wanted = std::max({needed_by(layout.font) + ui.px(16), caption, ui.px(68)});
  layout.cell.x = std::max(std::min(room, wanted), needed_by(layout.font));
  layout.has_captions = caption <= layout.cell.x && grid.may_have_captions();
  layout.cell.y = layout.font.size * static_cast<float>(grid.tallest) +
                  (layout.has_captions ? ui.fonts.small.size + ui.px(12) : ui.px(10));
  return layout;
}

// A cell with no value is hollow and crossed out, and one that changed has a filled corner.
void draw_cell_frame(const Context& ui, Rect box, const GridCell& cell) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ui.px(4);
  if (cell.lines.empty()) {
    outline(box, ui.colours.control_hovered, rounding);
  } else {
    fill(box, cell.is_changed ? tint(ui.colours.added, 0.22F) : tint(ui.colours.control, 0.8F),
         rounding);
  }
  if (cell.is_changed) {
    const float side = ui.px(box.height() > ui.px(30) ? 10 : 7);
    list.AddTriangleFilled({box.max.x - side, box.min.y}, {box.max.x, box.min.y},
                           {box.max.x, box.min.y + side}, ui.colours.added);
  }
  if (cell.is_own) {
    list.AddRect(box.min, box.max, ui.colours.accent, rounding, 0, ui.px(2));
  }
  if (cell.is_raced) {
    list.AddRect(box.min, box.max, ui.colours.error, rounding, 0, ui.px(2));
    const Rect badge{{box.min.x - ui.px(4), box.min.y - ui.px(4)},
                     {box.min.x + ui.px(10), box.min.y + ui.px(10)}};
    list.AddCircleFilled(badge.centre(), ui.px(7), ui.colours.error);
    draw_text(ui.fonts.small, badge, ui.colours.on_accent, "!", Align::centre);
  }
}

void draw_cell(const Context& ui, Rect box, const GridCell& cell, const GridLayout& layout) {
  draw_cell_frame(ui, box, cell);
  box = box.inset(-ui.px(1), ui.px(layout.has_captions ? 4 : 3));
  if (layout.has_captions && !cell.caption.empty()) {
    draw_text(ui.fonts.small, box.cut_bottom(ui.fonts.small.size),
              cell.lines.empty() ? ui.colours.faint : ui.colours.muted, cell.caption,
              Align::centre);
  }
  if (cell.lines.empty()) {
    draw_text(ui.fonts.code, box, ui.colours.faint, "–", Align::centre);
  }
  for (const std::string& line : cell.lines) {
    draw_text(layout.font, box.cut_top(layout.font.size + (cell.lines.size() == 1 ? ui.px(1) : 0)),
              ui.colours.text, line, Align::centre);
  }
}

void draw_grid_heading(const Context& ui, Rect box, const CellGrid& grid,
                       const GridLayout& layout) {
  Rect title = box.cut_top(ui.px(26));
  title.cut_left(draw_text(ui.fonts.strong, title, ui.colours.text, grid.title) + ui.px(10));
  draw_text(ui.fonts.small_code, title, ui.colours.ink(Ink::type), grid.type);
  box.cut_left(layout.margin);
  for (uint32_t column = 0; !grid.row_labels.empty() && column < grid.columns; ++column) {
    draw_text(ui.fonts.small, box.cut_left(layout.cell.x), ui.colours.faint,
              fmt::format(fmt::runtime(grid.is_wrapped ? "+{}" : "[{}]"), column), Align::centre);
  }
}

Rect cell_box(const Context& ui, Rect whole, const CellGrid& grid, const GridLayout& layout,
              uint32_t cell) {
  const uint32_t row = cell / grid.columns;
  const ImVec2 corner{
      whole.min.x + layout.margin + layout.cell.x * static_cast<float>(cell % grid.columns),
      whole.min.y + layout.heading + layout.cell.y * static_cast<float>(row)};
  const float gap = ui.px(layout.has_captions ? 4 : 2);
  return {corner, {corner.x + layout.cell.x - gap, corner.y + layout.cell.y - gap}};
}

void scroll_to(const Context& ui, Rect box, Rect view) {
  view = view.inset(ui.px(16), ui.px(16));
  const auto beyond = [](float low, float high, float first, float last) {
    return low < first ? low - first : std::max(high - last, 0.0F);
  };
  ImGui::SetScrollX(ImGui::GetScrollX() + beyond(box.min.x, box.max.x, view.min.x, view.max.x));
  ImGui::SetScrollY(ImGui::GetScrollY() + beyond(box.min.y, box.max.y, view.min.y, view.max.y));
}

// Draws the rows that are in view, and gives the cell under the pointer.
std::optional<uint32_t> draw_grid_cells(const Context& ui, Rect whole, Rect view,
                                        const CellGrid& grid, const GridLayout& layout) {
  std::optional<uint32_t> hovered;
  const float hidden = std::max(view.min.y - whole.min.y - layout.heading, 0.0F);
  for (auto cell = static_cast<uint32_t>(hidden / layout.cell.y) * grid.columns;
       cell < grid.cells.size(); ++cell) {
    const Rect box = cell_box(ui, whole, grid, layout, cell);
    if (box.min.y > view.max.y) {
      break;
    }
    if (cell % grid.columns == 0 && !grid.row_labels.empty()) {
      draw_text(ui.fonts.small,
                {{whole.min.x - ui.px(4), box.min.y}, {box.min.x - ui.px(6), box.max.y}},
                ui.colours.faint, grid.row_labels[cell / grid.columns], Align::right);
    }
    if (box.max.x > view.min.x && box.min.x < view.max.x) {
      draw_cell(ui, box, grid.cells[cell], layout);
    }
    if (ImGui::IsWindowHovered() && !ImGui::IsAnyItemActive() &&
        box.inset(-ui.px(1), -ui.px(1)).contains(ImGui::GetMousePos())) {
      fill(box, ui.colours.hover, ui.px(4));
      hovered = cell;
    }
  }
  return hovered;
}

std::array<Rect, 4> table_columns(const Context& ui, Rect row, bool has_before) {
  row = row.inset(ui.px(12), 0);
  const float width = row.width();
  const auto cut = [&](float share) { return row.cut_left(width * share).inset(ui.px(3), 0); };
  const Rect name = cut(0.25F);
  const Rect value = cut(has_before ? 0.25F : 0.38F);
  const Rect before = cut(has_before ? 0.18F : 0);
  return {name, value, before, row};
}

}  // namespace

std::optional<CellIndex> draw_cell_grids(const Window& window, Rect area, bool reveal) {
  const Context& ui = window.ui;
  const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
  const Pane pane("cell grids", area, true, ImGuiWindowFlags_HorizontalScrollbar);
  const float width = area.width() - ui.px(24) - ImGui::GetStyle().ScrollbarSize;
  float large_height = ui.px(14);
  for (const CellGrid& grid : whole.sheet().grids) {
    large_height += lay_out(ui, grid, width, true).height() + ImGui::GetStyle().ItemSpacing.y;
  }
  std::optional<CellIndex> hovered;
  for (uint32_t i = 0; i < whole.sheet().grids.size(); ++i) {
    const CellGrid& grid = whole.sheet().grids[i];
    const GridLayout layout = lay_out(ui, grid, width, large_height <= area.height());
    const Rect box =
        next_box({std::max(width, layout.margin + layout.cell.x * static_cast<float>(grid.columns)),
                  layout.height()});
    note_stop({ImGui::GetID(grid.title.c_str()), box, StopKind::area,
               cell_box(ui, box, grid, layout, 0).centre(), layout.cell});
    if (ImGui::IsItemVisible()) {
      draw_grid_heading(ui, Rect(box).cut_top(layout.heading), grid, layout);
      if (const auto cell = draw_grid_cells(ui, box, area, grid, layout)) {
        hovered = {i, *cell};
      }
    }
    if (whole.mark() && whole.mark()->grid == i && whole.sheet().has(*whole.mark())) {
      const Rect marked =
          cell_box(ui, box, grid, layout, whole.mark()->cell).inset(-ui.px(2), -ui.px(2));
      ImGui::GetWindowDrawList()->AddRect(marked.min, marked.max, ui.colours.text, ui.px(6), 0,
                                          ui.px(1));
      if (reveal) {
        scroll_to(ui, marked, area);
      }
    }
  }
  return hovered;
}

std::optional<CellIndex> draw_cell_table(const Window& window, Rect area, bool reveal) {
  const Context& ui = window.ui;
  const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
  const CellSheet& sheet = whole.sheet();
  Rect head = area.cut_top(ui.px(26));
  head.cut_right(ImGui::GetStyle().ScrollbarSize);
  const float width = head.width();
  const std::array<std::string_view, 4> titles =
      sheet.is_memory ? std::array<std::string_view, 4>{"Cell", "Value", "Before", "Written by"}
                      : std::array<std::string_view, 4>{"In", sheet.grids.front().title};
  for (size_t i = 0; i < titles.size(); ++i) {
    draw_text(ui.fonts.small, table_columns(ui, head, sheet.is_memory)[i], ui.colours.muted,
              titles[i]);
  }
  const Rows rows("cell table", area, sheet.count(), ui.px(22));
  for (size_t row = rows.first(); row < rows.last(); ++row) {
    const CellIndex at = sheet.index_of(row);
    const GridCell& cell = sheet.grids[at.grid].cells[at.cell];
    const CellFacts facts = sheet.facts(at);
    const Rect box = rows.box(row).cut_left(width);
    fill(box, cell.is_changed ? tint(ui.colours.added, 0.1F) : 0);
    shade_row(ui, box, whole.mark() == at, rows.hovered() == row);
    fill(Rect(box).cut_left(ui.px(3)), cell.is_own ? ui.colours.accent : 0);
    draw_text(ui.fonts.strong, Rect(box).cut_left(ui.px(18)), ui.colours.error,
              cell.is_raced ? "!" : "", Align::centre);
    const auto [name, value, before, origin] = table_columns(ui, box, sheet.is_memory);
    draw_path(sheet.is_memory ? ui.fonts.small_code : ui.fonts.small, name, ui.colours.text,
              facts.name);
    draw_text(cell.lines.empty() ? ui.fonts.small : ui.fonts.small_code, value,
              cell.lines.empty() ? ui.colours.faint : ui.colours.ink(Ink::number), facts.value);
    draw_text(facts.before == workgroup::unwritten_text ? ui.fonts.small : ui.fonts.small_code,
              before, ui.colours.muted, facts.before);
    draw_text(ui.fonts.small, origin, cell.is_raced ? ui.colours.error : ui.colours.muted,
              facts.origin);
  }
  rows.turn_pages(ui);
  if (reveal && whole.mark() && sheet.has(*whole.mark())) {
    rows.reveal(sheet.number_of(*whole.mark()));
  }
  return rows.hovered() ? std::optional(sheet.index_of(*rows.hovered())) : std::nullopt;
}

void draw_cell_legend(const Context& ui, Rect line, const CellSheet& sheet) {
  Rect rest = line;
  line = rest.cut_top(rest.height() > ui.px(30) ? std::floor(rest.height() / 2) : rest.height());
  const auto entry = [&](const GridCell& cell, std::string_view meaning) {
    if (rest.height() > 0 && line.width() < text_width(ui.fonts.small, meaning) + ui.px(28)) {
      line = rest.cut_top(rest.height());
    }
    const Rect swatch = line.cut_left(ui.px(22)).inset(0, (line.height() - ui.px(16)) / 2);
    draw_cell_frame(ui, swatch, cell);
    draw_text(ui.fonts.small, swatch, ui.colours.faint, cell.lines.empty() ? "–" : "",
              Align::centre);
    line.cut_left(ui.px(6));
    line.cut_left(draw_text(ui.fonts.small, line, ui.colours.muted, meaning) + ui.px(16));
  };
  if (sheet.is_memory) {
    entry({.lines = {""}, .is_changed = true}, "changed");
  }
  entry({}, sheet.is_memory ? workgroup::unwritten_text : "not here at this moment");
  entry({.lines = {""}, .is_own = true},
        sheet.is_memory ? "by the traced invocation" : "the traced invocation");
  if (sheet.first_raced()) {
    entry({.lines = {""}, .is_raced = true}, "a race");
  }
}

}  // namespace shadestep::ui
