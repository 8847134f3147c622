// The step `link`: the shader's own file beside the text that was made of it, and what was done in
// any file. Neither side is a tree, so lines are matched by their text.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/steps/step_view.h"

namespace shadestep::ui {

// An edit, as a line of a list.
struct LinkLine {
  EditKind kind = EditKind::added;
  Span span;          // In the linked files' Source.
  std::string place;  // `light.wgsl:12`.
  std::string code;   // Its first line.
  std::string why;
};

struct LinkView {
  std::shared_ptr<const StepView> diff;  // It points into the Linked, and has no nodes.
  std::vector<LinkLine> edits;           // Those in the shader's own file first.
};

// Of a shader that needed linking.
LinkView view_link(const Linked& linked);

}  // namespace shadestep::ui
