// Draws a layout's shapes in the window.

#pragma once

#include "ui/tree/tree_layout.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

ImU32 colour_of(const Palette& colours, TreeHue hue);

// Pixels for each unit of a layout, at which that one of Fonts::zoom fits its boxes.
float tree_zoom(const Context& ui, size_t size);

// The first of Fonts::zoom whose letters are that tall, or else the last.
size_t first_size_of(const Context& ui, float pixels);

class TreePainter {
 public:
  // `size` is an index in Fonts::zoom, and `corner` is where the layout begins on the screen.
  TreePainter(const Context& ui, size_t size, ImVec2 corner)
      : ui_(ui), size_(size), zoom_(tree_zoom(ui, size)), corner_(corner) {}

  ImVec2 on_screen(TreePoint point) const;
  Rect on_screen(TreeRect rect) const { return {on_screen(rect.min), on_screen(rect.max)}; }
  void paint(const ShapeLayer& layer) const;
  // A ring around a box.
  void ring(TreeRect box, ImU32 colour) const;

 private:
  void paint(const PlateShape& plate) const;
  void paint(const LineShape& line) const;
  void paint(const TextShape& text) const;

  const Context& ui_;
  size_t size_;
  float zoom_;
  ImVec2 corner_;
};

}  // namespace shadestep::ui
