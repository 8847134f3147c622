// A data race as two invocations side by side, with time running down and barriers across.

#include <fmt/core.h>

#include <cctype>

#include "compiler/source/line_words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/workgroup/workgroup_views.h"

namespace shadestep::ui {
namespace {

using workgroup::Landmark;
using workgroup::RacePicture;
using workgroup::RaceSide;
using workgroup::RaceSpan;

// The left or the right half, without the room between them.
Rect lane_of(const Context& ui, Rect row, size_t side) {
  const float width = std::floor((row.width() - ui.px(44)) / 2);
  return side == 0 ? row.cut_left(width) : row.cut_right(width);
}

void draw_dashes(const Context& ui, ImVec2 from, ImVec2 to, ImU32 colour) {
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  const auto at = [&](float along) {
    const float share = std::min(along / length, 1.0F);
    return ImVec2(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
  };
  for (int dash = 0; ui.px(9) * static_cast<float>(dash) < length; ++dash) {
    const float along = ui.px(9) * static_cast<float>(dash);
    ImGui::GetWindowDrawList()->AddLine(at(along), at(along + ui.px(5)), colour, ui.px(2));
  }
}

// A barrier is a solid bar. One that does not hold this memory is broken.
void draw_landmark(const Context& ui, Rect row, const Landmark& landmark, bool holds = true) {
  const ImU32 colour = !holds             ? ui.colours.warning
                       : landmark.barrier ? ui.colours.accent
                                          : ui.colours.muted;
  const float y = std::round(row.centre().y);
  if (holds) {
    const float half = ui.px(landmark.barrier ? 2 : 1);
    fill({{row.min.x, y - half}, {row.max.x, y + half}},
         landmark.barrier ? colour : ui.colours.control_hovered, half);
  } else {
    draw_dashes(ui, {row.min.x, y}, {row.max.x, y}, colour);
  }
  const float width = std::min(badge_width(ui, landmark.text), row.width());
  const Rect label = row.inset((row.width() - width) / 2, ui.px(2));
  fill(label, ui.colours.pane);
  draw_badge(ui, label, colour, landmark.text);
}

void draw_access(const Window& window, Rect box, const RacePicture& race, size_t index) {
  const Context& ui = window.ui;
  const RaceSide& side = race.sides[index];
  const Touch touched = touch(index == 0 ? "first access" : "other access", box);
  item_tooltip(ui, "", fmt::format("Click to trace {} at this access.", side.who));
  if (touched.clicked) {
    window.send(WorkgroupCommand(VisitAccess{index}));
  }
  const ImU32 colour = side.writes ? ui.colours.error : ui.colours.warning;
  const bool is_traced = window.get<WholeWorkgroup>().side() == index;
  fill(box, ui.colours.pane, ui.px(6));
  fill(box, tint(colour, touched.hovered ? 0.22F : 0.13F), ui.px(6));
  ImGui::GetWindowDrawList()->AddRect(box.min, box.max,
                                      is_traced ? ui.colours.accent : tint(colour, 0.5F), ui.px(6),
                                      0, ui.px(is_traced ? 2 : 1));
  box = box.inset(ui.px(10), ui.px(6));
  Rect title = box.cut_top(ui.px(22));
  title.cut_right(draw_text(ui.fonts.small, title, ui.colours.muted,
                            "line " + line_and_file(*race.source, side.span.begin), Align::right) +
                  ui.px(6));
  draw_text(ui.fonts.strong, title, colour,
            fmt::format("{} {}", side.writes ? "writes" : "reads", race.place));
  std::string_view line = race.source->text(race.source->line_at(side.span.begin));
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  draw_text(ui.fonts.small_code, box, ui.colours.text,
            text_width(ui.fonts.small_code, line) <= box.width()
                ? line
                : first_line_of(*race.source, side.span));
}

// Arrows both ways: either may come first.
void draw_tie(const Context& ui, Rect row) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const float way : {-1.0F, 1.0F}) {
    const ImVec2 tip{row.centre().x + way * ui.px(15), row.centre().y - way * ui.px(6)};
    list.AddLine({tip.x - way * ui.px(30), tip.y}, {tip.x - way * ui.px(4), tip.y},
                 ui.colours.error, ui.px(2));
    list.AddTriangleFilled(tip, {tip.x - way * ui.px(8), tip.y - ui.px(5)},
                           {tip.x - way * ui.px(8), tip.y + ui.px(5)}, ui.colours.error);
  }
}

void draw_landmarks(const Context& ui, Rect row, const RacePicture& race, bool above) {
  const auto of = [&](size_t side) {
    return above ? race.sides[side].above : race.sides[side].below;
  };
  if (race.reach == RaceSpan::one_workgroup) {
    return draw_landmark(ui, row, of(above ? race.earlier : 1 - race.earlier));
  }
  for (const size_t side : {0, 1}) {
    draw_landmark(ui, lane_of(ui, row, side), of(side));
  }
}

void draw_lanes(const Window& window, Rect area, const RacePicture& race) {
  const Context& ui = window.ui;
  const Rect names = area.cut_top(ui.px(42));
  for (const size_t side : {0, 1}) {
    Rect name = lane_of(ui, names, side);
    draw_text(ui.fonts.strong, name.cut_top(ui.px(21)), ui.colours.text, race.sides[side].who,
              Align::centre);
    draw_text(ui.fonts.small, name.cut_top(ui.px(17)), ui.colours.muted, race.sides[side].where,
              Align::centre);
    const float x = std::round(name.centre().x);
    fill({{x - ui.px(1), area.min.y + ui.px(12)}, {x + ui.px(1), area.max.y - ui.px(12)}},
         ui.colours.control_hovered);
  }
  if (race.reach != RaceSpan::one_workgroup) {
    const float x = std::round(area.centre().x);
    draw_dashes(ui, {x, names.min.y}, {x, area.centre().y - ui.px(18)}, ui.colours.faint);
    draw_dashes(ui, {x, area.max.y}, {x, area.centre().y + ui.px(18)}, ui.colours.faint);
  }
  draw_landmarks(ui, area.cut_top(ui.px(24)), race, true);
  draw_landmarks(ui, area.cut_bottom(ui.px(24)), race, false);
  area = area.inset(0, ui.px(12));
  if (race.between.empty()) {
    draw_tie(ui, area);
    draw_access(window, lane_of(ui, area, 0), race, 0);
    return draw_access(window, lane_of(ui, area, 1), race, 1);
  }
  draw_access(window, lane_of(ui, area.cut_top(ui.px(56)), race.earlier), race, race.earlier);
  draw_access(window, lane_of(ui, area.cut_bottom(ui.px(56)), 1 - race.earlier), race,
              1 - race.earlier);
  Landmark between = race.between.front();
  between.text +=
      race.between.size() > 1 ? fmt::format(", and {} more", race.between.size() - 1) : "";
  draw_landmark(ui, area, between, false);
}

}  // namespace

void draw_race(const Window& window, Rect& area, const RacePicture& race) {
  const Context& ui = window.ui;
  const float lanes = ui.px(race.between.empty() ? 170 : 262);
  const float width = area.width() - ui.px(32);
  const std::string& advice = window.get<WholeWorkgroup>().answer()->request.race->advice;
  const std::string mend =
      advice.empty() ? ""
                     : static_cast<char>(std::toupper(advice.front())) + advice.substr(1) + ".";
  const float verdict = draw_prose(ui, {}, width, 0, race.verdict);
  const float words = verdict + (mend.empty() ? 0 : draw_prose(ui, {}, width, 0, mend));
  Rect box = area.cut_top(lanes + words + ui.px(26)).inset(ui.px(16), ui.px(8));
  draw_lanes(window, box.cut_top(lanes), race);
  box.cut_top(ui.px(8));
  draw_prose(ui, box.cut_top(verdict).min, width, ui.colours.text, race.verdict);
  draw_prose(ui, box.min, width, ui.colours.muted, mend);
}

}  // namespace shadestep::ui
