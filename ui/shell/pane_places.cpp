// The usual division has three columns: the steps, the code over the list, and the preview over the
// first side pane. Other side panes lie in a row below the code, and in a low window the list then
// goes below the steps. A narrow window has no room for that, so there the lower panes make a row
// of their own, and two code panes take the third column.
// There a lesson has all of the first, if the steps can go below the preview.

#include "ui/shell/pane_places.h"

#include "ui/frame/frame_pane.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/appearance.h"
#include "ui/shell/docks.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {
namespace {

// In units of layout.
constexpr float steps_width = 272;
constexpr float least_side_width = 296;
constexpr float least_steps_width = 236;
constexpr float narrow_window = 1240;
constexpr float low_window = 860;
constexpr float folded_width = 190;

// Which pane goes where.
struct Division {
  std::optional<Dock> column = Dock::preview;  // What heads the third.
  std::optional<PaneId> below_preview;
  std::optional<PaneId> below_code;
  std::vector<PaneId> row;
  bool row_is_wide = false;  // It runs below all the columns.
  bool steps_below_preview = false;
  std::optional<PaneId> below_steps;
};

Division divide(const Model& model, bool is_narrow, bool is_low) {
  const std::span<const PaneId> sides = model.shown(Dock::side);
  const PaneId list = model.current(Dock::list);
  const auto needs_column = kind_of(sides.front()).needs_column;
  Division division;
  if (needs_column != nullptr && needs_column(model)) {
    division.column = Dock::side;
  } else if (is_narrow && model.shown(Dock::code).size() > 1) {
    division.column.reset();
  }
  if (!model.get<Appearance>().lower_panes) {
    division.steps_below_preview = is_narrow && division.column == Dock::preview &&
                                   model.get<lessons::LessonProgress>().is_open();
    return division;
  }
  if (division.column == Dock::side) {
    return {Dock::side, std::nullopt, list, {sides.begin() + 1, sides.end()}, is_narrow};
  }
  if (is_narrow && sides.size() > 1) {
    division.row = {sides.begin(), sides.end()};
    division.row.push_back(list);
    division.row_is_wide = true;
  } else if (!division.column) {
    division.row = {list, sides.front()};
  } else {
    division = {Dock::preview, sides.front(), list, {sides.begin() + 1, sides.end()}};
    if (is_low && sides.size() > 1) {
      std::swap(division.below_code, division.below_steps);
    }
  }
  return division;
}

class PanePlacer {
 public:
  explicit PanePlacer(const Window& window)
      : window_(window),
        ui_(window.ui),
        model_(window.model),
        splits_(window.get<Appearance>().splits) {}

  std::vector<PanePlace> place(Rect area);

 private:
  void put(Dock dock, Rect area) { places_.push_back({model_.shown(dock).front(), area}); }
  Halves split_to_fit(const char* id, Rect area, Axis axis, float fitting, float Splits::* share);
  Rect cut_folded(Rect& area, float height) const;
  void put_below(PaneId pane, Rect& area, const char* id, float least);
  void put_steps(Rect area, bool teaching);
  void put_code(Rect area);
  void put_row(std::span<const PaneId> panes, Rect& area);
  void put_column(Rect& area, const Division& division);

  const Window& window_;
  const Context& ui_;
  const Model& model_;
  Splits splits_;
  std::vector<PanePlace> places_;
};

// Until the user drags it, the first half has the share that fits what it holds.
Halves PanePlacer::split_to_fit(const char* id, Rect area, Axis axis, float fitting,
                                float Splits::* share) {
  const float shown = splits_.*share == Splits().*share ? fitting : splits_.*share;
  float dragged = shown;
  const Halves halves = split(ui_, id, area, axis, dragged);
  splits_.*share = dragged != shown ? dragged : splits_.*share;
  return halves;
}

Rect PanePlacer::cut_folded(Rect& area, float height) const {
  const Rect folded = area.cut_bottom(height);
  fill(area.cut_bottom(ui_.px(1)), ui_.colours.border);
  return folded;
}

// A low window keeps `least` for the pane's tabs and a few rows.
void PanePlacer::put_below(PaneId pane, Rect& area, const char* id, float least) {
  if (const std::optional<float> height = folded_height(window_, pane, area.width())) {
    return places_.push_back({pane, cut_folded(area, *height)});
  }
  float Splits::* const share = pane.dock == Dock::list ? &Splits::list : &Splits::preview;
  const float above = std::max(1 - ui_.px(least) / area.height(), 0.42F);
  const Halves halves = split_to_fit(id, area, Axis::down, std::min(Splits().*share, above), share);
  places_.push_back({pane, halves.second});
  area = halves.first;
}

void PanePlacer::put_steps(Rect area, bool teaching) {
  if (teaching) {
    const auto [page, below] = split(ui_, "lesson|steps", area, Axis::down, splits_.page);
    put(Dock::guide, page);
    area = below;
  }
  if (const float wanted = frame_pane_height(window_, area.width()); wanted > 0) {
    const auto [calls, below] = split_to_fit(
        "frame|steps", area, Axis::down, std::min(wanted / area.height(), 0.45F), &Splits::frame);
    put(Dock::frame, calls);
    area = below;
  }
  put(Dock::steps, area);
}

void PanePlacer::put_code(Rect area) {
  const std::span<const PaneId> panes = model_.shown(Dock::code);
  if (panes.size() > 1) {
    const Halves halves = split(ui_, "code|code", area, Axis::across, splits_.pair);
    places_.push_back({panes[1], halves.second});
    area = halves.first;
  }
  put(Dock::code, area);
}

// Takes the row off the foot of the area. A pane with nothing to say leaves its width to the
// others.
void PanePlacer::put_row(std::span<const PaneId> panes, Rect& area) {
  const float even = std::floor(area.width() / static_cast<float>(panes.size()));
  const float narrow = std::min(ui_.px(folded_width), even);
  std::vector<bool> is_folded;
  float height = 0;
  for (const PaneId pane : panes) {
    const std::optional<float> folded = folded_height(window_, pane, even - ui_.px(1));
    is_folded.push_back(folded.has_value());
    height = std::max(height, folded.value_or(0));
  }
  const auto folded = static_cast<float>(std::ranges::count(is_folded, true));
  const float open = static_cast<float>(panes.size()) - folded;
  Rect row;
  if (open == 0) {
    row = cut_folded(area, height);
  } else {
    const float fitting = std::min(Splits().row, std::max(1 - ui_.px(210) / area.height(), 0.55F));
    const Halves halves = split_to_fit("code|row", area, Axis::down, fitting, &Splits::row);
    area = halves.first;
    row = halves.second;
  }
  if (open == 2 && folded == 0) {
    const auto [first, second] = split(ui_, "row|row", row, Axis::across, splits_.row_pair);
    places_.insert(places_.end(), {{panes[0], first}, {panes[1], second}});
    return;
  }
  const float wide = std::floor((row.width() - folded * narrow) / std::max(open, 1.0F));
  for (size_t i = 0; i + 1 < panes.size(); ++i) {
    places_.push_back({panes[i], row.cut_left(open == 0 ? even : is_folded[i] ? narrow : wide)});
    fill(row.cut_left(ui_.px(1)), ui_.colours.border);
  }
  places_.push_back({panes.back(), row});
}

// Takes the third column off the area.
void PanePlacer::put_column(Rect& area, const Division& division) {
  const float least = division.steps_below_preview ? least_steps_width : least_side_width;
  const float most = std::max(1 - ui_.px(least) / area.width(), 0.5F);
  float Splits::* const share = division.column == Dock::side         ? &Splits::workgroup
                                : model_.shown(Dock::code).size() > 1 ? &Splits::wide_code
                                                                      : &Splits::code;
  auto [left, right] =
      split_to_fit("code|preview", area, Axis::across, std::min(Splits().*share, most), share);
  area = left;
  if (division.below_preview) {
    put_below(*division.below_preview, right, "preview|side", 250);
  } else if (division.steps_below_preview) {
    const Halves halves = split_to_fit("preview|steps", right, Axis::down, 0.66F, &Splits::page);
    put_steps(halves.second, false);
    right = halves.first;
  }
  put(division.column.value_or(Dock::preview), right);
}

std::vector<PanePlace> PanePlacer::place(Rect area) {
  const Division division =
      divide(model_, area.width() < ui_.px(narrow_window), area.height() < ui_.px(low_window));
  if (division.row_is_wide && !division.row.empty()) {
    put_row(division.row, area);
  }
  const bool teaching = window_.get<lessons::LessonProgress>().is_open();
  const float fitting = teaching ? std::clamp(ui_.px(290) / area.width(), Splits().lesson, 0.32F)
                                 : std::min(ui_.px(steps_width) / area.width(), 0.235F);
  auto [steps, rest] = split_to_fit("steps|code", area, Axis::across, fitting,
                                    teaching ? &Splits::lesson : &Splits::steps);
  if (division.column) {
    put_column(rest, division);
  } else {
    const float above = std::max(1 - (steps.width() + ui_.px(62)) / steps.height(), 0.5F);
    const Halves halves =
        split_to_fit("steps|preview", steps, Axis::down, above, &Splits::small_preview);
    put(Dock::preview, halves.second);
    steps = halves.first;
  }
  if (!division.row_is_wide && !division.row.empty()) {
    put_row(division.row, rest);
  }
  if (division.below_code) {
    put_below(*division.below_code, rest, "code|list", 112);
  }
  if (division.below_steps) {
    put_below(*division.below_steps, steps, "steps|list", 230);
  }
  if (division.steps_below_preview) {
    put(Dock::guide, steps);
  } else {
    put_steps(steps, teaching);
  }
  put_code(rest);
  if (splits_ != window_.get<Appearance>().splits) {
    window_.send(assign(&Appearance::splits, splits_));
  }
  return std::move(places_);
}

}  // namespace

std::vector<PanePlace> place_panes(const Window& window, Rect area) {
  if (const std::optional<Dock> dock = window.model.filling) {
    return {{window.model.current(*dock), area}};
  }
  std::vector<PanePlace> places = PanePlacer(window).place(area);
  std::ranges::sort(places, {}, [](const PanePlace& each) {
    return std::pair(each.area.min.x, each.area.min.y);
  });
  return places;
}

}  // namespace shadestep::ui
