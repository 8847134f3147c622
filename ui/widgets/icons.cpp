#include "ui/widgets/icons.h"

#include <vector>

namespace shadestep::ui {
namespace {

// On a grid of 16 by 16.
struct Drawing {
  std::vector<std::vector<ImVec2>> strokes;
  std::vector<std::vector<ImVec2>> fills;
  float ring = 0;
};

// In the order of Icon.
const Drawing& drawing_of(Icon icon) {
  static const std::vector<Drawing> all{
      {.strokes = {{{4, 8.5}, {7, 11.5}, {12, 5}}}},
      {.strokes = {{{4, 4}, {12, 12}}, {{12, 4}, {4, 12}}}},
      {.strokes = {{{8, 3}, {8, 13}}, {{3, 8}, {13, 8}}}},
      {.strokes = {{{4, 6}, {8, 10}, {12, 6}}}},
      {.strokes = {{{4, 10}, {8, 6}, {12, 10}}}},
      {.strokes = {{{6, 4}, {10, 8}, {6, 12}}}},
      {.fills = {{{4.5, 3}, {13, 8}, {4.5, 13}}}},
      {.fills = {{{4, 3}, {7, 3}, {7, 13}, {4, 13}}, {{9, 3}, {12, 3}, {12, 13}, {9, 13}}}},
      {.fills = {{{3, 3}, {5, 3}, {5, 13}, {3, 13}}, {{13, 3}, {13, 13}, {5.5, 8}}}},
      {.strokes = {{{2.5, 6}, {2.5, 2.5}, {6, 2.5}},
                   {{10, 2.5}, {13.5, 2.5}, {13.5, 6}},
                   {{13.5, 10}, {13.5, 13.5}, {10, 13.5}},
                   {{6, 13.5}, {2.5, 13.5}, {2.5, 10}}}},
      {.strokes = {{{8, 2}, {8, 10}}, {{4.5, 7}, {8, 10.5}, {11.5, 7}}, {{3, 13.5}, {13, 13.5}}}},
      {.strokes = {{{5.5, 5.5}, {13.5, 5.5}, {13.5, 13.5}, {5.5, 13.5}, {5.5, 5}},
                   {{2.5, 11}, {2.5, 2.5}, {11, 2.5}}}},
      {.strokes = {{{2, 3.5}, {6, 3.5}, {8, 5.5}, {14, 5.5}, {14, 12.5}, {2, 12.5}, {2, 3}}}},
      {.strokes = {{{2, 4.5}, {14, 4.5}}, {{2, 11.5}, {14, 11.5}}},
       .fills = {{{4, 2}, {7, 2}, {7, 7}, {4, 7}}, {{9, 9}, {12, 9}, {12, 14}, {9, 14}}}},
      {.strokes = {{{8, 2}, {14.5, 13.5}},
                   {{14.5, 13.5}, {1.5, 13.5}},
                   {{1.5, 13.5}, {8, 2}},
                   {{8, 6}, {8, 9.5}},
                   {{8, 10.5}, {8, 12}}}},
      {.strokes = {{{5.5, 5.5}, {10.5, 10.5}}, {{10.5, 5.5}, {5.5, 10.5}}}, .ring = 6.5},
      {.strokes = {{{8, 7}, {8, 11.5}}, {{8, 4.5}, {8, 6}}}, .ring = 6.5},
      {.fills = {{{8, 3}, {13, 8}, {8, 13}, {3, 8}}}},
      {.strokes = {{{4.5, 6.5}, {11.5, 6.5}}, {{4.5, 9.5}, {11.5, 9.5}}}},
      {.strokes = {{{8.5, 4}, {4.5, 8}, {8.5, 12}}, {{11.5, 4}, {11.5, 12}}}},
      {.strokes = {{{7.5, 4}, {11.5, 8}, {7.5, 12}}, {{4.5, 4}, {4.5, 12}}}},
      {.strokes = {{{8, 3}, {13.5, 12.5}}, {{13.5, 12.5}, {2.5, 12.5}}, {{2.5, 12.5}, {8, 3}}}},
      {.fills = {{{3, 3}, {7, 3}, {7, 7}, {3, 7}},
                 {{9, 3}, {13, 3}, {13, 7}, {9, 7}},
                 {{3, 9}, {7, 9}, {7, 13}, {3, 13}},
                 {{9, 9}, {13, 9}, {13, 13}, {9, 13}}}},
      {.strokes = {{{13.5, 13}, {5.5, 13}, {2.5, 10}, {9.5, 3}, {13.5, 7}, {7.5, 13}},
                   {{5.5, 7}, {9.5, 11}}}},
      {.strokes = {{{9, 3}, {13, 3}, {13, 7}},
                   {{13, 3}, {9.5, 6.5}},
                   {{3, 9}, {3, 13}, {7, 13}},
                   {{3, 13}, {6.5, 9.5}}}},
      {.strokes = {{{9.5, 2.5}, {9.5, 6.5}, {13.5, 6.5}},
                   {{9.5, 6.5}, {13.5, 2.5}},
                   {{2.5, 9.5}, {6.5, 9.5}, {6.5, 13.5}},
                   {{6.5, 9.5}, {2.5, 13.5}}}},
      {.strokes = {{{2.5, 3.5}, {13.5, 3.5}, {13.5, 12.5}, {2.5, 12.5}, {2.5, 3}},
                   {{8, 3.5}, {8, 12.5}}}},
  };
  return all[static_cast<size_t>(icon)];
}

}  // namespace

std::pair<Icon, ImU32> severity_mark(const Palette& colours, Severity severity) {
  if (severity == Severity::error) {
    return {Icon::error, colours.error};
  }
  return severity == Severity::warning ? std::pair(Icon::warning, colours.warning)
                                       : std::pair(Icon::info, colours.accent);
}

void draw_icon(const Context& ui, Rect box, ImU32 colour, Icon icon) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 centre{std::round(box.centre().x), std::round(box.centre().y)};
  const float thickness = 1.4F * ui.scale;
  const auto trace = [&](const std::vector<ImVec2>& points) {
    for (const ImVec2 point : points) {
      list.PathLineTo({centre.x + (point.x - 8) * ui.scale, centre.y + (point.y - 8) * ui.scale});
    }
  };
  const Drawing& drawing = drawing_of(icon);
  for (const auto& points : drawing.strokes) {
    trace(points);
    list.PathStroke(colour, 0, thickness);
  }
  for (const auto& points : drawing.fills) {
    trace(points);
    list.PathFillConvex(colour);
  }
  if (drawing.ring > 0) {
    list.AddCircle(centre, drawing.ring * ui.scale, colour, 0, thickness);
  }
}

}  // namespace shadestep::ui
