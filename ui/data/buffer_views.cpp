#include "ui/data/buffer_views.h"

#include <fmt/core.h>

#include "renderer/inputs/typed_bytes.h"
#include "ui/inputs/member_paths.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// A scroll position is a float, which can tell no more rows than this apart.
constexpr uint64_t rows_per_page = 1U << 18U;

float character_width(const Context& ui) { return text_width(ui.fonts.small_code, "0"); }

// A change has a line under it too, so that colour is not the only signal.
void mark_change(const Context& ui, Rect cell) {
  cell = cell.inset(0, ui.px(1));
  fill(cell, tint(ui.colours.warning, 0.16F));
  fill(cell.cut_bottom(ui.px(1)), tint(ui.colours.warning, 0.8F));
}

// Rows differ at the end of their paths, so a long one loses its middle.
std::string fitted_path(std::string_view path, size_t characters) {
  if (path.size() <= characters || characters < 4) {
    return std::string(path);
  }
  const auto whole_character = [&](size_t at) {
    while (at < path.size() && (static_cast<uint8_t>(path[at]) & 0xC0U) == 0x80U) {
      ++at;
    }
    return at;
  };
  const size_t head = characters / 2;
  return fmt::format("{}…{}", path.substr(0, whole_character(head)),
                     path.substr(whole_character(path.size() - (characters - head - 1))));
}

void draw_cells(const Context& ui, Rect box, float width, const TableRow& row) {
  for (size_t i = 0; i < row.now.size(); ++i) {
    Rect cell = box.cut_left(width).inset(ui.px(1), 0);
    const bool finite = std::isfinite(row.now[i]);
    if (row.changed.at(i)) {
      mark_change(ui, cell);
    }
    if (!finite) {
      fill(cell.inset(0, ui.px(2)), ui.colours.error, ui.px(3));
    }
    cell.cut_right(ui.px(3));
    draw_text(ui.fonts.small_code, cell,
              !finite                                 ? ui.colours.on_accent
              : row.now[i] == 0 && !row.changed.at(i) ? ui.colours.faint
                                                      : ui.colours.text,
              fitted_number(row.type, row.now[i],
                            static_cast<size_t>(cell.width() / character_width(ui))),
              Align::right);
  }
}

void describe(const Context& ui, const TableRow& row) {
  const bool changed = std::ranges::count(row.changed, true) > 0;
  tooltip(ui,
          fmt::format("`{}: {}` at byte {}\n{}", row.path, row.type.name(), row.offset,
                      numbers_text(row.type, row.now)),
          changed ? "It was " + numbers_text(row.type, row.then) : "");
}

}  // namespace

void BufferViews::find_next_change(const BufferTable& table) {
  if (const auto row = table.next_change(marked_ ? table.row_at(*marked_) + 1 : 0)) {
    marked_ = table[*row].offset;
    reveal_ = true;
  }
}

uint64_t BufferViews::page_start(const Context& ui, Rect& area, uint64_t rows,
                                 std::optional<uint64_t> wanted) {
  const uint64_t pages = (rows + rows_per_page - 1) / rows_per_page;
  page_ = std::min(wanted ? *wanted / rows_per_page : page_, std::max<uint64_t>(pages, 1) - 1);
  if (pages > 1) {
    Rect bar = area.cut_bottom(ui.px(26)).inset(ui.px(8), 0);
    if (icon_button(ui, bar.cut_right(ui.px(26)), Icon::chevron_down, "Next part") &&
        page_ + 1 < pages) {
      ++page_;
    }
    if (icon_button(ui, bar.cut_right(ui.px(26)), Icon::chevron_up, "Previous part") && page_ > 0) {
      --page_;
    }
    draw_text(
        ui.fonts.small, bar, ui.colours.muted,
        fmt::format("Part {} of {}. A click in the plot goes to any element.", page_ + 1, pages));
  }
  return page_ * rows_per_page;
}

void BufferViews::draw_table(const Context& ui, Rect area, const BufferTable& table) {
  const auto marked = marked_ ? std::optional(table.row_at(*marked_)) : std::nullopt;
  const uint64_t start = page_start(ui, area, table.size(), reveal_ ? marked : std::nullopt);
  size_t longest = 0;
  uint32_t components = 1;
  for (const BufferColumn& column :
       table.only() != nullptr ? std::span(table.only(), 1) : std::span(table.columns())) {
    longest = std::max(longest, path_within(table.states().name,
                                            column[std::max<uint64_t>(column.size(), 1) - 1].path)
                                    .size());
    components = std::max(components, column.type.count());
  }
  // Names that do not fit beside their numbers go above them.
  const float name_width = static_cast<float>(longest + 1) * character_width(ui);
  const bool is_stacked = name_width + static_cast<float>(components) * ui.px(52) >
                          area.width() - ui.px(20) - ImGui::GetStyle().ScrollbarSize;
  const Rows rows("table", area, std::min(table.size() - start, rows_per_page),
                  ui.px(is_stacked ? 34 : 20));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const TableRow row = table[start + index];
    Rect box = rows.box(index);
    if (marked == start + index || rows.hovered() == index || row.shaded) {
      fill(box, marked == start + index
                    ? ui.colours.related
                    : tint(ui.colours.hover, rows.hovered() == index ? 1.5F : 0.55F));
    }
    box = box.inset(ui.px(10), 0);
    const Rect name = is_stacked ? box.cut_top(ui.px(16)) : box.cut_left(name_width);
    const std::string path(path_within(table.states().name, row.path));
    const std::string fitted =
        fitted_path(path, static_cast<size_t>(name.width() / character_width(ui)));
    if (fitted != path) {
      list_cut(path);
    }
    draw_text(ui.fonts.small_code, name, ui.colours.muted, fitted);
    draw_cells(ui, box,
               std::min(std::floor(box.width() / static_cast<float>(components)), ui.px(110)), row);
    if (rows.hovered() == index) {
      describe(ui, row);
    }
    if (rows.clicked() == index) {
      marked_ = row.offset;
      clicked_ = row;
    }
  }
  if (reveal_ && marked) {
    rows.reveal(*marked - start);
  }
}

void BufferViews::draw_hex(const Context& ui, Rect area, const BufferTable& table) {
  const BufferStates& states = table.states();
  const size_t digits = std::max<size_t>(fmt::format("{:x}", states.now.size() - 1).size(), 4);
  const float address = static_cast<float>(digits + 1) * character_width(ui);
  const float cell = std::round(2 * character_width(ui)) + ui.px(3);
  const float gap = ui.px(6);
  const uint64_t across = area.width() - ui.px(24) - address >= 16 * cell + 3 * gap ? 16 : 8;
  const uint64_t lines = (states.now.size() + across - 1) / across;
  const uint64_t start = page_start(
      ui, area, lines, reveal_ && marked_ ? std::optional(*marked_ / across) : std::nullopt);
  const Rows rows("hex", area, std::min(lines - start, rows_per_page), ui.px(20));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const uint64_t first = (start + index) * across;
    Rect box = rows.box(index);
    box.cut_left(ui.px(10));
    draw_text(ui.fonts.small_code, box.cut_left(address), ui.colours.faint,
              fmt::format("{:0{}x}", first, digits));
    for (uint64_t at = first; at < std::min(first + across, states.now.size()); ++at) {
      box.cut_left(at % 4 == 0 && at != first ? gap : 0);
      const Rect place = box.cut_left(cell);
      const uint8_t byte = states.now.data()[at];
      const bool changed = states.differs(at, 1);
      const bool hovered = rows.hovered() == index && place.contains(ImGui::GetMousePos());
      if (changed) {
        mark_change(ui, place);
      }
      if (hovered || marked_ == at) {
        outline(place, ui.colours.accent);
      }
      draw_text(ui.fonts.small_code, place,
                byte == 0 && !changed ? ui.colours.faint : ui.colours.text,
                fmt::format("{:02x}", byte), Align::centre);
      if (hovered) {
        tooltip(
            ui, table.describe_byte(at),
            fmt::format("Byte {}{}", at,
                        changed ? fmt::format(", which was {:02x}", states.then.data()[at]) : ""));
      }
      if (hovered && rows.clicked()) {
        marked_ = at;
        clicked_ = table[table.row_at(at)];
      }
    }
  }
  if (reveal_ && marked_ && *marked_ < states.now.size()) {
    rows.reveal(*marked_ / across - start);
  }
}

BufferView BufferViews::draw(const Context& ui, Rect area, const BufferTable& table,
                             const Inputs& inputs, BufferView view) {
  clicked_.reset();
  reveal_ |= view_.changed(view);
  if (view == BufferView::picture) {
    draw_picture(ui, area, table, inputs);
    return view;
  }
  if (view == BufferView::plot) {
    return draw_plot(ui, area, table) ? BufferView::table : view;
  }
  view == BufferView::table ? draw_table(ui, area, table) : draw_hex(ui, area, table);
  reveal_ = false;
  return view;
}

}  // namespace shadestep::ui
