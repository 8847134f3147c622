// Editing what the entry point takes and returns. The program must have one entry point left.

#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

Function sole_entry(const Program& program);

bool is_builtin(Node attributes, BuiltinValue wanted);
// Which member of a struct is this builtin. Empty for any other type too.
std::optional<uint32_t> find_builtin_member(const Program& program, Type type, BuiltinValue wanted);

// The parameter, or the member of one, that is this builtin. Empty if there is none.
Node find_builtin_input(Rewriter& r, Nodes parameters, BuiltinValue wanted);
// `@builtin(value) hint: type`, for the caller to add to the entry point.
Node builtin_parameter(Rewriter& r, std::string_view hint, BuiltinValue value, Type type);

// `edit` gives the parameters that stand in for one. What it emits goes to the top of the body.
void edit_parameters(Rewriter& r, const std::function<std::vector<Node>(Variable)>& edit);

// `edit` gives what each `return` of the entry point returns instead, and may emit before it.
void edit_results(Rewriter& r, const std::function<Node(Node)>& edit);

// Makes ordinary structs of the chosen ones among those that the entry point takes or returns. Each
// member of an input becomes a parameter, and the outputs get a struct of their own.
void separate_interface(Rewriter& r, const std::function<bool(Type)>& chosen,
                        std::string_view reason);

}  // namespace shadestep
