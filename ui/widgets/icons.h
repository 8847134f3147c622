// Small pictures made of lines, so that they are sharp at any scale.

#pragma once

#include <utility>

#include "compiler/source/diagnostic.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

enum class Icon : uint8_t {
  check,
  cross,
  plus,
  chevron_down,
  chevron_up,
  chevron_right,
  play,
  pause,
  rewind,
  fit,
  download,
  copy,
  folder,
  sliders,
  warning,
  error,
  info,
  changed,
  equal,
  step_back,
  step_on,
  triangle,
  grid,
  eraser,
  expand,
  shrink,
  columns,
};

std::pair<Icon, ImU32> severity_mark(const Palette& colours, Severity severity);

// Sixteen units wide, in the middle of `box`.
void draw_icon(const Context& ui, Rect box, ImU32 colour, Icon icon);

}  // namespace shadestep::ui
