#include <fmt/format.h>

#include "ui/layout/pages.h"
#include "ui/layout/table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"

namespace shadestep::ui::layouts {

// Rules that agree share a line.
void RulesPage::draw_verdicts(const Context& ui, Rect& area) const {
  std::vector<std::pair<const RulesVerdict*, std::string>> lines;
  for (const RulesVerdict& verdict : std::span(comparison_.verdicts).subspan(1)) {
    const auto same =
        std::ranges::find(lines, verdict.text, [](const auto& line) { return line.first->text; });
    if (same == lines.end()) {
      lines.emplace_back(&verdict, spelling(verdict.rules));
    } else {
      same->second += fmt::format(", {}", spelling(verdict.rules));
    }
  }
  for (const auto& [verdict, names] : lines) {
    draw_note(ui, area, verdict->first_moved ? Severity::warning : Severity::note,
              fmt::format("{}: {}", names, verdict->text), true);
  }
}

void RulesPage::draw_offsets(const Context& ui, Rect area) const {
  std::vector<TableColumn> columns{{.title = "member", .share = 1.8F}, {"type"}};
  for (const RulesVerdict& verdict : comparison_.verdicts) {
    columns.push_back(number_column(ui, spelling(verdict.rules), fmt::format("*{}", verdict.size)));
  }
  const size_t count = comparison_.members.size();
  const TableRows table(ui, "offsets", area, columns, count + 1);
  for (size_t row = table.first(); row < table.last(); ++row) {
    const ComparedMember* member = row < count ? &comparison_.members[row] : nullptr;
    table.put(row, 0, member != nullptr ? ui.colours.text : ui.colours.muted,
              member != nullptr ? member->path : "size");
    table.put(row, 1, ui.colours.muted, member != nullptr ? member->type.name() : "");
    for (size_t i = 0; i < comparison_.verdicts.size(); ++i) {
      const auto number = [&](size_t rules) {
        return member != nullptr ? member->offsets[rules] : comparison_.verdicts[rules].size;
      };
      const bool differs = number(i) != number(0);
      if (comparison_.verdicts[i].first_moved == row) {
        outline(table.cell(row, i + 2).inset(-ui.px(3), ui.px(1)), ui.colours.warning, ui.px(3));
      }
      table.put(row, i + 2,
                differs  ? ui.colours.warning
                : i == 0 ? ui.colours.text
                         : ui.colours.faint,
                fmt::format("{}{}", differs ? "*" : "", number(i)));
    }
    if (member != nullptr && table.hovered() == row) {
      tooltip(ui, fmt::format("`{}: {}`", member->path, member->type.name()),
              "* differs from WGSL. The first member to move is framed.");
    }
  }
}

void RulesPage::draw_maps(const LabWindow& lab, Rect area) {
  const Context& ui = lab.ui();
  const float width = std::floor(area.width() / static_cast<float>(maps_.size()));
  for (const Mapped& mapped : maps_) {
    const std::string name(spelling(mapped.map.rules));
    Rect column = area.cut_left(width);
    const Rect heading = column.cut_top(ui.px(26));
    touch(name.c_str(), heading);
    item_tooltip(ui, name, summary_of(mapped.map.rules));
    draw_text(ui.fonts.small, heading, ui.colours.muted, name, Align::centre);
    if (const auto pointed =
            draw_byte_grid(ui, (name + " map").c_str(), column,
                           {.mapped = mapped, .offsets = false, .scroll = &scroll_})) {
      tooltip(ui, field_title(mapped.map.fields[pointed->index]),
              field_details(mapped, pointed->index, {}));
    }
  }
}

// The maps open a row above the first difference.
void RulesPage::renew(const LabWindow& lab) {
  comparison_ = compare_rules(lab.item.type);
  maps_ = map_by_all_rules(lab.item, lab.view.options);
  size_t first = SIZE_MAX;
  for (const Mapped& mapped : maps_) {
    first = std::min(first, first_marked_row(mapped).value_or(SIZE_MAX));
  }
  scroll_ = {.rows = first == SIZE_MAX || first < 4 ? 0 : static_cast<float>(first - 1)};
}

void RulesPage::draw(const LabWindow& lab, Rect area, Rect tools) {
  const Context& ui = lab.ui();
  if (lab.renewed) {
    renew(lab);
  }
  draw_beside_or_below(ui, tools, area, ui.colours.muted,
                       "Where the same declaration puts each member in other languages");
  draw_verdicts(ui, area);
  area.cut_top(ui.px(4));
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  if (area.height() < ui.px(340)) {
    return draw_offsets(ui, area);
  }
  const auto [table, maps] = split(ui, "offsets|maps", area, Axis::down, table_share_);
  draw_offsets(ui, table);
  draw_maps(lab, maps);
}

}  // namespace shadestep::ui::layouts
