// The buffers and structs that have a layout to show at one step, and which of them is shown.

#pragma once

#include <string>
#include <vector>

#include "compiler/layout/catalogue.h"
#include "ui/layout/layout_lab.h"
#include "ui/steps/compiling.h"

namespace shadestep::ui::layouts {

struct LayoutItem : LayoutSubject {
  Program program;
  HostFacts facts;
  std::string key;  // Its name and, for another stage's push-constant block, that stage.
  bool in_open_file = true;
  Type sent;  // The type as the user wrote it, which is what the host sends.

  bool changed = false;  // By this step.
  Program before_program;
  Type before;  // Empty where the step made it.
};

struct LayoutItems {
  std::vector<LayoutItem> all;  // Buffers first.
  Target target = Target::vulkan;
  Program source;
  bool has_steps = false;  // Without them the text has errors or no entry point.
  std::vector<std::string> unresolved;
};

// With `compares`, what the step changed is marked.
LayoutItems items_at(const Lowered& lowered, size_t tree, bool compares);
// Those that resolve in a text that has no steps.
LayoutItems items_in(const CheckedText& text);

// Whether one of these structs is missing from `others`, or lies differently there.
bool has_new_layout(const LayoutItems& items, const Program& others);

// None if there are no items.
const LayoutItem* item_to_show(const LayoutItems& items, const LayoutChoices& choices,
                               std::string_view step);
// The one that a node of the code declares, names or reads a member of, or none.
const LayoutItem* item_of(const LayoutItems& items, Node node);

}  // namespace shadestep::ui::layouts
