// The strings of a program in a host language, with their names, and its plain constants.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/link/host_tokens.h"

namespace shadestep::linking {

// One literal, or several that the program joins.
struct HostString {
  std::string name;
  Span span;
  std::vector<StringPart> parts;
};

struct HostAssignment {
  Span scope;  // The braces around it.
  bool declares = false;
  bool is_parameter = false;
  // If the whole of its value is a string, its index. If a number or a bool, how the host prints
  // it.
  std::optional<size_t> string;
  std::optional<std::string> printed;
  Span expression;  // Its value, if that is short and no string.
  // The numbers in a list or an object that nothing changes, by `[0]` or `.x`, or "" for all.
  std::map<std::string, std::string, std::less<>> parts;
  std::string file;  // If it is the text of a shader file: that file's name.
  // If another file of the program exports it: the way to that file, and its name there.
  std::string module;
  std::string exported;
};
using HostAssignments = std::map<std::string, std::vector<HostAssignment>, std::less<>>;

struct HostProgram {
  std::vector<HostString> strings;
  HostAssignments assignments;

  // What `name` means at `offset`, if it can have only one value there.
  const HostAssignment* constant(std::string_view name, uint32_t offset) const;
};

// How the host prints a number, if the expression is only that, or is its name for pi.
std::optional<std::string> printed_literal(std::string_view expression, HostLanguage language);
// The name of the shader file that Rust's `include_str!` reads, if the expression is only that.
std::string included_file(std::string_view expression);

HostProgram read_host_program(std::string_view text, HostLanguage language);

}  // namespace shadestep::linking
