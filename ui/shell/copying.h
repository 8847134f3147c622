// Copying from any pane: Ctrl+C with the pointer on it, or a click of the right button.

#pragma once

#include <functional>
#include <string>

#include "ui/model/frame.h"

namespace shadestep::ui {

class Copying {
 public:
  // What a pane gives as its text. Without one, or where that is empty, its drawn words are copied.
  using Text = std::string (*)(const Model&);

  // Calls `draw` inside a pane that can be copied from.
  void draw_pane(const Frame& frame, const std::string& name, Rect area, Text text,
                 const std::function<void()>& draw);

 private:
  void offer_menu(const Frame& frame, const std::string& name);

  std::string pointed_ = "code";  // The pane that the pointer was in last.
  std::string wanted_;            // The one to copy when it is next drawn.
};

}  // namespace shadestep::ui
