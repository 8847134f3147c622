// The driver's steps: its intermediate forms, and its assembly with each instruction's kind.

#pragma once

#include "ui/cost/cost_work.h"
#include "ui/steps/text_search.h"

namespace shadestep::ui {

class DriverPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  TextSearch search_;
};

// The colour of a kind's name, and of its instructions' mnemonics.
Ink ink_of(cost::InstructionKind kind);

}  // namespace shadestep::ui
