// The history as the Trace and Data panes show it, and its keys.

#include <ranges>

#include "renderer/frame/selection.h"
#include "ui/debugger/debug_panes.h"
#include "ui/history/spot_history.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr float history_row_units = 21;
constexpr float history_heading_units = 28;
constexpr float most_of_a_pane = 0.5F;

const Font& font_of(const Context& ui, const HistoryRow& row) {
  const bool is_small =
      row.kind == HistoryRow::Kind::note || row.kind == HistoryRow::Kind::invocation;
  return is_small ? ui.fonts.small : row.is_writer ? ui.fonts.strong : ui.fonts.text;
}

// Margins, the mark, a swatch or an icon, and the scroll bar.
float words_width(const Context& ui, float row_width) { return row_width - ui.px(68); }

// One, if its words fit. Otherwise its text wraps, and its detail has a line below.
size_t lines_of(const Context& ui, float row_width, const HistoryRow& row) {
  const float line = ui.px(history_row_units);
  const float width = words_width(ui, row_width);
  const float detail = row.detail.empty() ? 0 : text_width(ui.fonts.small, row.detail) + ui.px(10);
  if (text_width(font_of(ui, row), row.text) + detail <= width) {
    return 1;
  }
  const float height = fitted_height(ui, font_of(ui, row), width, row.text, line);
  return static_cast<size_t>(std::ceil(height / line - 0.2F)) + (row.detail.empty() ? 0 : 1);
}

// The line on which each row starts, and then the number of lines.
std::vector<size_t> row_starts(const Context& ui, float width, std::span<const HistoryRow> rows) {
  std::vector<size_t> starts(rows.size() + 1);
  for (size_t i = 0; i < rows.size(); ++i) {
    starts[i + 1] = starts[i] + lines_of(ui, width, rows[i]);
  }
  return starts;
}

void draw_history_row(const Context& ui, Rect box, const HistoryRow& row, float strength) {
  const Palette& colours = ui.colours;
  const float line = ui.px(history_row_units);
  box = box.inset(ui.px(8), 0);
  const Rect mark = box.cut_left(ui.px(16)).cut_top(line);
  if (row.kind == HistoryRow::Kind::invocation) {
    draw_icon(ui, box.cut_left(ui.px(18)).cut_top(line),
              tint(row.lost ? colours.warning : colours.added, strength),
              row.lost ? Icon::cross : Icon::check);
  } else if (row.is_writer) {
    draw_icon(ui, mark, tint(colours.accent, strength), Icon::chevron_right);
  }
  if (const auto& colour = row.colour) {
    const Rect swatch = box.cut_right(line).cut_top(line).inset(ui.px(4), ui.px(4));
    fill(swatch, IM_COL32((*colour)[0], (*colour)[1], (*colour)[2], 255));
    outline(swatch, colours.faint);
  }
  if (!row.detail.empty()) {
    const Rect detail = box.height() > 1.5F * line
                            ? box.cut_bottom(line)
                            : box.cut_right(text_width(ui.fonts.small, row.detail) + ui.px(10));
    draw_text(ui.fonts.small, detail, tint(row.lost ? colours.warning : colours.muted, strength),
              row.detail, Align::right);
  }
  const bool is_note = row.kind == HistoryRow::Kind::note;
  draw_fitted(ui, font_of(ui, row), box, tint(is_note ? colours.muted : colours.text, strength),
              row.text);
}

float history_height(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const size_t lines = row_starts(ui, area.width(), window.get<SpotHistory>().rows()).back();
  const float row = ui.px(history_row_units);
  const float heading = ui.px(history_heading_units) + ui.px(5);
  const float room = std::floor((area.height() * most_of_a_pane - heading) / row);
  return heading + row * std::max(std::min(static_cast<float>(lines), room), 1.0F);
}

void draw_history(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const SpotHistory& history = window.get<SpotHistory>();
  Rect heading = area.cut_top(ui.px(history_heading_units)).inset(ui.px(8), ui.px(3));
  if (icon_button(ui, heading.cut_right(ui.px(22)), Icon::cross, "Close the history")) {
    window.send(CloseHistory{});
  }
  const bool waits = window.get<Preview>().playing;
  heading.cut_right(draw_text(ui.fonts.small, heading, ui.colours.muted,
                              waits ? "once it is paused " : "", Align::right));
  draw_text(ui.fonts.strong, heading, ui.colours.muted, "History of " + history.spot()->title);
  area.cut_bottom(ui.px(4));
  const std::span<const HistoryRow> all = history.rows();
  if (all.empty()) {
    return draw_history_row(ui, area, {.text = waits ? "" : "Running on the device…"}, 1);
  }
  const std::vector<size_t> starts = row_starts(ui, area.width(), all);
  const auto row_at = [&](size_t line) {
    return static_cast<size_t>(std::ranges::upper_bound(starts, line) - starts.begin()) - 1;
  };
  const Rows lines("history", area, starts.back(), ui.px(history_row_units));
  const std::optional<size_t> hovered_line = lines.hovered();
  const size_t hovered = row_at(hovered_line.value_or(starts.back()));
  const std::optional<size_t> traced = history.traced_row();
  const float strength = history.is_current() ? 1 : 0.55F;
  for (size_t index = row_at(lines.first()); starts[index] < lines.last(); ++index) {
    const Rect box{lines.box(starts[index]).min, lines.box(starts[index + 1] - 1).max};
    shade_row(ui, box, index == traced, index == hovered && all[index].touch != nullptr);
    draw_history_row(ui, box, all[index], strength);
  }
  // The list scrolls to a row only when that becomes the one to see.
  const auto writer =
      static_cast<size_t>(std::ranges::find(all, true, &HistoryRow::is_writer) - all.begin());
  const size_t to_see = starts[traced.value_or(std::min(writer + 1, all.size() - 1))];
  int& seen = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("seen"), -1);
  if (std::exchange(seen, static_cast<int>(to_see)) != static_cast<int>(to_see)) {
    lines.reveal(to_see);
  }
  if (hovered_line) {
    const HistoryRow& row = all[hovered];
    tooltip(ui, row.hint,
            row.pick               ? "Click to trace it."
            : row.touch != nullptr ? "Click to select this call."
                                   : "");
    if (lines.clicked()) {
      window.send(FollowRow{hovered});
    }
  }
}

bool draw_above_trace(const Window& window, Rect& area) {
  const SpotHistory& history = window.get<SpotHistory>();
  if (history.spot() == nullptr) {
    return false;
  }
  Rect room = area.cut_top(history_height(window, area));
  fill(room.cut_bottom(window.ui.px(1)), window.ui.colours.border);
  draw_history(window, room);
  return history.traced_row().has_value();
}

void draw_below_data(const Window& window, Rect& area, const DataItem& item) {
  const SpotHistory& history = window.get<SpotHistory>();
  const auto start = start_of(*window.get<Preview>().rendered(), item);
  if (history.spot() != nullptr && history.is_of_data() && start &&
      start->resource == history.spot()->address.resource) {
    Rect room = area.cut_bottom(history_height(window, area));
    fill(room.cut_top(window.ui.px(1)), window.ui.colours.border);
    draw_history(window, room);
  }
}

// What is only ever read has no history.
void pick_in_data(const Window& window, const DataSpot& clicked) {
  const Rendered& rendered = *window.get<Preview>().rendered();
  const std::optional<FrameSpot> spot = spot_in_data(rendered, clicked);
  if (spot && (last_writer(*rendered.frame, {spot->address.resource, UINT32_MAX}) ||
               std::ranges::count(rendered.frame->carried | std::views::values,
                                  spot->address.resource) != 0)) {
    window.send(PickData{*spot});
  }
}

void pick_in_picture(const Window& window, Rect box, const PictureTouch& touched) {
  if (touched.pixel && touched.clicked) {
    window.send(PickPixel{(*touched.pixel)[0], (*touched.pixel)[1]});
  }
  const FrameSpot* spot = window.get<SpotHistory>().spot();
  if (spot == nullptr || !window.model.shows(trace_pane)) {
    return;
  }
  const auto [x, y, layer] = spot->address.texel;
  const std::optional<FrameSpot> shown = spot_in_picture(*window.get<Preview>().rendered(), x, y);
  const ImVec2 centre{touched.picture.min.x + (static_cast<float>(x) + 0.5F) * touched.scale,
                      touched.picture.min.y + (static_cast<float>(y) + 0.5F) * touched.scale};
  if (shown && shown->address == spot->address && box.contains(centre)) {
    const float reach = touched.scale / 2 + window.ui.px(2);
    const Rect cell = Rect{centre, centre}.inset(-reach, -reach);
    outline(cell.inset(-1, -1), IM_COL32_BLACK);
    outline(cell, IM_COL32_WHITE);
  }
}

}  // namespace

void add_history(Registry& registry) {
  registry.add_feature<SpotHistory>();
  registry.add(TraceSection{draw_above_trace});
  registry.add(DataSection{pick_in_data, draw_below_data});
  registry.add(PictureOverlay{pick_in_picture});
  registry.add_actions(Menu::debug, 100,
                       {always("Go to what wrote it", alt('W'), FollowWriter{}),
                        always("Earlier in its history", alt(','), MoveInHistory{-1}),
                        always("Later in its history", alt('.'), MoveInHistory{1})});
}

}  // namespace shadestep::ui
