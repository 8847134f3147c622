// What every widget draws with, for one frame.

#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "ui/platform/fonts.h"
#include "ui/platform/keys.h"
#include "ui/platform/textures.h"
#include "ui/widgets/theme.h"

namespace shadestep::ui {

// In pixels on the screen.
struct Rect {
  ImVec2 min;
  ImVec2 max;

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  ImVec2 size() const { return {width(), height()}; }
  ImVec2 centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
  bool contains(ImVec2 point) const {
    return min.x <= point.x && point.x < max.x && min.y <= point.y && point.y < max.y;
  }
  Rect inset(float x, float y) const { return {{min.x + x, min.y + y}, {max.x - x, max.y - y}}; }

  // These take a strip off one side, and return it.
  Rect cut_top(float size) {
    const float edge = std::exchange(min.y, std::min(min.y + size, max.y));
    return {{min.x, edge}, {max.x, min.y}};
  }
  Rect cut_bottom(float size) {
    const float edge = std::exchange(max.y, std::max(max.y - size, min.y));
    return {{min.x, max.y}, {max.x, edge}};
  }
  Rect cut_left(float size) {
    const float edge = std::exchange(min.x, std::min(min.x + size, max.x));
    return {{edge, min.y}, {min.x, max.y}};
  }
  Rect cut_right(float size) {
    const float edge = std::exchange(max.x, std::max(max.x - size, min.x));
    return {{max.x, min.y}, {edge, max.y}};
  }
};

struct Context {
  const Palette& colours;
  const Fonts& fonts;
  Textures& textures;
  float scale = 1;
  // What was typed since the last frame, in order.
  std::span<const Keystroke> keys;
  // The pointer has not moved since the last key, so a tooltip would only be in the way.
  bool pointer_rests = false;

  // A length of the layout, in whole pixels.
  float px(float units) const { return std::round(units * scale); }
};

}  // namespace shadestep::ui
