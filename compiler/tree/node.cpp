#include "compiler/tree/node.h"

namespace shadestep {

std::string_view spelling(Kind kind) {
  static constexpr std::string_view names[] = {"module",
                                               "enable",
                                               "requires",
                                               "diagnostic",
                                               "attributes",
                                               "attribute",
                                               "type",
                                               "struct",
                                               "struct member",
                                               "alias",
                                               "function",
                                               "parameter",
                                               "override",
                                               "const",
                                               "let",
                                               "var",
                                               "block",
                                               "assignment",
                                               "compound assignment",
                                               "increment",
                                               "phony assignment",
                                               "call statement",
                                               "if",
                                               "switch",
                                               "case",
                                               "loop",
                                               "for",
                                               "while",
                                               "break",
                                               "break if",
                                               "continue",
                                               "return",
                                               "discard",
                                               "const_assert",
                                               "literal",
                                               "name",
                                               "load",
                                               "conversion",
                                               "address of",
                                               "dereference",
                                               "unary",
                                               "binary",
                                               "index",
                                               "member",
                                               "swizzle",
                                               "constructor",
                                               "call",
                                               "builtin call"};
  static_assert(std::size(names) == static_cast<size_t>(Kind::builtin_call) + 1);
  return names[static_cast<size_t>(kind)];
}

}  // namespace shadestep
