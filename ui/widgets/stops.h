// The places at which the keyboard's focus can stop. Each widget notes its own as it is drawn.

#pragma once

#include <vector>

#include "ui/widgets/context.h"

struct ImGuiWindow;

namespace shadestep::ui {

enum class StopKind : uint8_t {
  button,  // It is pressed as a whole.
  rows,    // The arrows move from row to row, and along one.
  area,    // The arrows move to any point of it.
  handle,  // The arrows drag it.
};

struct Stop {
  ImGuiID id = 0;
  Rect box;  // All of it, also what has scrolled out of view.
  StopKind kind = StopKind::button;
  ImVec2 start;            // Where the pointer goes first.
  ImVec2 step;             // How far an arrow key moves it.
  bool is_chosen = false;  // A list opens with the focus here.

  // These are filled in when it is noted.
  ImGuiWindow* window = nullptr;
  int group = 0;
  int depth = 0;  // How many popups it lies in.

  // The part of the screen that its window shows.
  Rect view() const;
};

void note_stop(Stop stop);
// For the present window, if it scrolls and has no list that the arrows move in already.
void note_scrolling();
// Those that are noted from here on belong together, as a pane's do.
void begin_stop_group();
// Those of this frame, in the order in which Tab visits them.
std::vector<Stop> take_stops();

}  // namespace shadestep::ui
