// Functions and structs that a rewrite writes in WGSL, and the variables that they share. Each text
// is added to the module once, where it is first used.

#pragma once

#include "compiler/check/check.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/target/options.h"

namespace shadestep {

class Snippets {
 public:
  explicit Snippets(Rewriter& r) : r_(r) {}

  // From now on, `name` in a text means this declaration.
  Symbol expose(std::string_view name, Symbol symbol);
  // These declare a variable, and expose it as `name`.
  Symbol declare_private(std::string_view name, std::string_view hint, Node initializer);
  Symbol declare_buffer(std::string_view name, std::string_view hint, BindingPoint point,
                        AddressSpace space, Type type);

  Node declare(std::string_view hint, std::string_view wgsl);
  Node call(std::string_view hint, std::string_view wgsl, Nodes arguments = {}) {
    return r_.call(declare(hint, wgsl).symbol(), arguments);
  }
  // As `call`, but in the text $T stands for `type`, which also ends the function's name:
  // `divide_vec2i`. $T(1) puts a number in each component, if there are several.
  Node polyfill(std::string_view name, Type type, std::string_view wgsl, Nodes arguments);

 private:
  Rewriter& r_;
  std::vector<SnippetName> names_;
  std::unordered_map<std::string, Node> by_text_;
};

}  // namespace shadestep
