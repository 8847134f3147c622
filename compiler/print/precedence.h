// Where printed WGSL needs parentheses. The tree has no node for them.

#pragma once

#include <span>

#include "compiler/tree/views.h"

namespace shadestep {

// Whether `operand`, a direct child of an operator or an access, has to be in parentheses.
bool needs_parentheses(Node parent, Node operand, bool is_right);
// In `f((a < b), c > d)` they keep `a<b, c>` from being read as a template.
bool needs_parentheses_in_list(std::span<const Node> list, size_t index);
// In `array<f32, (n >> 1)>` they keep the list from ending early.
bool needs_parentheses_in_template(Node argument);

}  // namespace shadestep
