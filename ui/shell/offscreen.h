// Builds a session's frames with no display, and paints nothing. One can exist at a time.

#pragma once

#include <string>
#include <vector>

#include "ui/shell/session.h"

namespace shadestep::ui {

class Offscreen {
 public:
  struct Place {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
  };
  struct Focused {
    uint32_t id = 0;
    Place place;
    bool has_pointer = false;  // So a key would press it, and nothing that lies over it.
  };

  Offscreen(int width, int height);
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;
  ~Offscreen();

  void point(float x, float y);
  void draw(Session& session, std::vector<Keystroke> keys = {},
            std::vector<std::string> dropped_files = {});
  const std::string& clipboard() const { return clipboard_; }
  // Draws a frame, and lists the words that it does not show whole.
  std::vector<std::string> cuts(Session& session);

  // These are of the last frame.
  static bool has_tooltip();
  static std::optional<Place> place_of(PaneId pane);
  static std::optional<Focused> focused(Session& session);
  // 0 for none. A scroll bar is none.
  static uint32_t pointed_control();

 private:
  std::string clipboard_;
  float pointer_x_ = -1;
  float pointer_y_ = -1;
};

}  // namespace shadestep::ui
