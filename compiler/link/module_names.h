// Gives the declarations of many modules names that can stand together in one.

#pragma once

#include "compiler/link/module_graph.h"

namespace shadestep::linking {

// What stands for a part of a module's text in the linked text.
struct TextPatch {
  Span span;
  std::string_view text;
};

// By a module's number: the names and paths to replace.
std::vector<std::vector<TextPatch>> choose_names(Linking& linking, ModuleGraph& graph);

}  // namespace shadestep::linking
