// What SPIRV-Cross's process hands back: the text, and what its language forced.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep {

// A ForcedEdit, whose lines still count the #line directives.
struct FoundEdit {
  std::string topic;
  std::string why;
  std::optional<uint32_t> instruction;  // The index of one that has its origin.
  std::vector<uint32_t> lines;
};

enum class ForcedEdits : uint8_t { skip, find };

struct Translation {
  std::string text;
  std::vector<FoundEdit> edits;
};

// For the way between the processes.
std::string packed(const Translation& translation);
Translation unpacked(std::string_view bytes);

}  // namespace shadestep
