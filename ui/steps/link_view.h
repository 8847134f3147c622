// The step `link`: each line of the linked text beside the line that it was made of, in whichever
// file, with captions that name the file and say why.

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
