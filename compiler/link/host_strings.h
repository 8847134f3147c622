// Shaders that are kept as strings in a program's source: JavaScript, TypeScript, HTML, Rust,
// Python, C or C++.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/link/linking.h"

namespace shadestep {

struct HostShader {
  std::string name;  // What the program calls the string. Empty if it has no name.
  uint32_t line = 0;
  Span span;  // In the host file, with its quotes.
};

// Whether the path ends as a host language's files do.
bool is_host_file(std::string_view path);
// In the file's order, which is how LinkOptions::string counts them.
std::vector<HostShader> host_shaders(const ShaderFile& file);

namespace linking {

// `which` is a LinkOptions::string. If it picks no single shader, an error lists them.
MappedText read_host_string(Linking& linking, uint32_t file, const std::string& which);

}  // namespace linking
}  // namespace shadestep
