// Builds a session's frames with no display, and paints nothing. One can exist at a time.

#pragma once

#include <string>
#include <vector>

#include "ui/shell/session.h"

namespace shadestep::ui {

class Offscreen {
 public:
  Offscreen(int width, int height);
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;
  ~Offscreen();

  void point(float x, float y);
  void draw(Session& session, std::vector<Keystroke> keys = {},
            std::vector<std::string> dropped_files = {});
  const std::string& clipboard() const { return clipboard_; }
  // In the last frame.
  static bool has_tooltip();

 private:
  std::string clipboard_;
  float pointer_x_ = -1;
  float pointer_y_ = -1;
};

}  // namespace shadestep::ui
