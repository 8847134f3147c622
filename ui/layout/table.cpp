#include "ui/layout/table.h"

namespace shadestep::ui::layouts {
namespace {

constexpr float table_row_height = 23;

// The columns leave room for a scroll bar, so that they stay put when one appears.
std::vector<Rect> place_columns(const Context& ui, Rect line,
                                std::span<const TableColumn> columns) {
  line.cut_left(ui.px(4));
  line.cut_right(ui.px(10));
  float spare = line.width();
  float shares = 0;
  for (const TableColumn& column : columns) {
    spare -= ui.px(column.width);
    shares += column.width == 0 ? column.share : 0;
  }
  const float share = std::max(spare / std::max(shares, 1.0F), ui.px(40));
  std::vector<Rect> places;
  places.reserve(columns.size());
  for (const TableColumn& column : columns) {
    places.push_back(line.cut_left(column.width != 0 ? ui.px(column.width) : share * column.share)
                         .inset(ui.px(5), 0));
  }
  return places;
}

// Returns the rest of the area.
Rect draw_headings(const Context& ui, Rect area, std::span<const TableColumn> columns) {
  const std::vector<Rect> places =
      place_columns(ui, area.cut_top(ui.px(table_row_height + 2)), columns);
  for (size_t i = 0; i < columns.size(); ++i) {
    draw_text(ui.fonts.small, places[i], ui.colours.muted, columns[i].title, columns[i].align);
  }
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  return area;
}

}  // namespace

TableColumn number_column(const Context& ui, std::string_view title, std::string_view largest) {
  const float width =
      std::max(text_width(ui.fonts.small, title), text_width(ui.fonts.small_code, largest));
  return {title, width / ui.scale + 12, Align::right};
}

TableRows::TableRows(const Context& ui, const char* id, Rect area,
                     std::span<const TableColumn> columns, size_t count)
    : Rows(id, draw_headings(ui, area, columns), count, ui.px(table_row_height)),
      ui_(ui),
      columns_(columns),
      places_(place_columns(ui, area, columns)) {
  if (const std::optional<size_t> row = hovered()) {
    fill(box(*row), ui.colours.hover);
  }
}

Rect TableRows::cell(size_t row, size_t column) const {
  return {{places_[column].min.x, box(row).min.y}, {places_[column].max.x, box(row).max.y}};
}

void TableRows::put(size_t row, size_t column, ImU32 colour, std::string_view text) const {
  draw_text(ui_.fonts.small_code, cell(row, column), colour, text, columns_[column].align);
}

}  // namespace shadestep::ui::layouts
