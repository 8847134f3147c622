// One rewrite in the Tree pane: its title, its two trees, and its reasons.

#pragma once

#include "ui/model/window.h"
#include "ui/tree/tree_painter.h"
#include "ui/tree/trees.h"
#include "ui/widgets/controls.h"

namespace shadestep::ui {

// The keys that move in the drawing, while it is in use.
bool moves_in_tree(Chord chord);

class TreeDrawingView {
 public:
  // There must be something drawn.
  void draw(const Window& window, Rect area);

 private:
  void take_keys(const Window& window, size_t size);
  std::optional<size_t> draw_trees(const Window& window, Rect area);
  void scroll(const Window& window, const Touch& touched, std::optional<Rect> cursor, Rect view);

  std::optional<size_t> chosen_size_;  // In Fonts::zoom. None to fit the pane.
  Watch<std::pair<std::shared_ptr<const DrawnTrees>, std::optional<size_t>>> revealed_;
  std::optional<size_t> hovered_;
};

}  // namespace shadestep::ui
