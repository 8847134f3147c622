#include "compiler/text/translation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

namespace shadestep {
namespace {

// No text has it in it, since SPIR-V's names cannot.
constexpr char field_end = '\0';

std::string_view take_field(std::string_view& bytes) {
  const std::string_view field = bytes.substr(0, bytes.find(field_end));
  bytes.remove_prefix(field.size() + 1);
  return field;
}

std::vector<uint32_t> numbers_in(std::string_view field) {
  std::vector<uint32_t> numbers;
  while (!field.empty()) {
    const char* const end =
        std::from_chars(field.data(), field.data() + field.size(), numbers.emplace_back()).ptr;
    field.remove_prefix(std::min(static_cast<size_t>(end - field.data()) + 1, field.size()));
  }
  return numbers;
}

}  // namespace

std::string packed(const Translation& translation) {
  std::string bytes = translation.text + field_end;
  for (const FoundEdit& edit : translation.edits) {
    bytes += fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}", field_end, edit.topic, edit.why,
                         edit.instruction ? std::to_string(*edit.instruction) : "",
                         fmt::join(edit.lines, " "));
  }
  return bytes;
}

Translation unpacked(std::string_view bytes) {
  Translation translation{std::string(take_field(bytes))};
  while (!bytes.empty()) {
    FoundEdit& edit = translation.edits.emplace_back();
    edit.topic = take_field(bytes);
    edit.why = take_field(bytes);
    for (const uint32_t instruction : numbers_in(take_field(bytes))) {
      edit.instruction = instruction;
    }
    edit.lines = numbers_in(take_field(bytes));
  }
  return translation;
}

}  // namespace shadestep
