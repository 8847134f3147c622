// Dividing the window: panes, splitters and tabs.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ui/widgets/context.h"

namespace shadestep::ui {

// While it lives, Dear ImGui draws into this area, clipped and scrolling.
class Pane {
 public:
  Pane(const char* id, Rect area, bool padded = false, ImGuiWindowFlags flags = 0);
  Pane(const Pane&) = delete;
  Pane& operator=(const Pane&) = delete;
  ~Pane();
};

enum class Axis : uint8_t { across, down };

struct Halves {
  Rect first;
  Rect second;
};

// Draws a line that the user can drag, `fraction` of the way along the area.
Halves split(const Context& ui, const char* id, Rect area, Axis axis, float& fraction);

struct Tab {
  std::string_view name;
  std::string hint;   // Shown on hover.
  std::string badge;  // Such as a count.
  ImU32 badge_colour = 0;
  bool is_passive = false;  // It is on show, but the keys go to the pane beside it.
};

struct TabBar {
  std::optional<size_t> clicked;
  Rect spare;  // The rest of the bar, for tools.
};

// Takes the bar off the top of `area`. The tabs leave room for `tools` units.
TabBar tab_bar(const Context& ui, Rect& area, std::span<const Tab> tabs, size_t current,
               float tools = 0);
// The same in a bar that is there already.
TabBar tabs_in(const Context& ui, Rect bar, std::span<const Tab> tabs, size_t current, float tools);
// The same strip with nothing in it.
Rect header_bar(const Context& ui, Rect& area);
// Takes room for a tinted note off the bottom of the area.
void draw_banner(const Context& ui, Rect& area, ImU32 colour, std::string_view text);

void fill(Rect box, ImU32 colour, float rounding = 0);
void outline(Rect box, ImU32 colour, float rounding = 0);

}  // namespace shadestep::ui
