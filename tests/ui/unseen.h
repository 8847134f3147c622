// The whole window with no display, on the first example.

#pragma once

#include <string>

#include "ui/shell/offscreen.h"

namespace shadestep::test {

struct Unseen {
  explicit Unseen(int width = 1600, int height = 900);

  // These return once all that follows from them is drawn.
  void settle();
  void apply(const ui::Command& command);
  void choose(const std::string& action);
  void press(ui::Chord chord);

  std::string copy_at(float x, float y);
  ui::Model& model() { return session.model(); }

  ui::Offscreen screen;
  ui::Session session;
};

}  // namespace shadestep::test
