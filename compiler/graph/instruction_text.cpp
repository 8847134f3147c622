#include "compiler/graph/instruction_text.h"

#include <algorithm>

#include "compiler/syntax/lexer.h"

namespace shadestep::graph {
namespace {

// Takes the next word off a line. A text in quotes is one word.
std::string_view take_word(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  size_t end = std::min(rest.find(' '), rest.size());
  if (rest.starts_with('"')) {
    for (end = 1; end < rest.size() && rest[end] != '"';) {
      end += rest[end] == '\\' ? 2 : 1;
    }
    end = std::min(end + 1, rest.size());
  }
  const std::string_view word = rest.substr(0, end);
  rest.remove_prefix(end);
  return word;
}

bool only_describes(std::string_view opcode) {
  return opcode.ends_with("Name") || opcode.ends_with("Decorate");
}

}  // namespace

InstructionText read_instruction(std::string_view line) {
  InstructionText parts;
  for (std::string_view word = take_word(line); !word.empty() && !word.starts_with(';');
       word = take_word(line)) {
    if (word.starts_with('%')) {
      (parts.opcode.empty() ? parts.result : parts.operands.emplace_back()) = word;
    } else if (parts.opcode.empty() && word.starts_with("Op")) {
      parts.opcode = word;
    } else if (parts.opcode == "OpExtInst" && parts.extended.empty()) {
      parts.extended = word;
    }
  }
  return parts;
}

std::string_view explain_instruction(std::string_view name) {
  // An extension's instruction loses its suffix once it is in the core.
  name.remove_suffix(name.ends_with("EXT") ? 3 : 0);
  const std::span<const InstructionMeaning> all =
      name.starts_with("Op") ? core_meanings() : math_meanings();
  const auto found = std::ranges::find(all, name, &InstructionMeaning::name);
  return found != all.end() ? found->meaning : "";
}

IdUses find_uses(std::string_view listing, std::string_view id) {
  IdUses found;
  for (size_t at = listing.find(id); at != std::string_view::npos; at = listing.find(id, at)) {
    at += id.size();
    if (at < listing.size() && may_be_in_word(listing[at])) {
      continue;
    }
    const size_t start = listing.find_first_not_of(' ', listing.rfind('\n', at - 1) + 1);
    at = std::min(listing.find('\n', at), listing.size());
    const std::string_view line = listing.substr(start, at - start);
    const InstructionText parts = read_instruction(line);
    found.definition = parts.result == id ? line : found.definition;
    found.uses += only_describes(parts.opcode) ? 0 : std::ranges::count(parts.operands, id);
  }
  return found;
}

}  // namespace shadestep::graph
