// SPIR-V assembly, by SPIRV-Tools, which prints one instruction a line.

#include <fmt/core.h>

#include <algorithm>
#include <spirv-tools/libspirv.hpp>
#include <unordered_map>

#include "compiler/spirv/assembly.h"
#include "compiler/spirv/binary.h"
#include "compiler/text/library_call.h"
#include "compiler/text/target_text.h"

namespace shadestep {
namespace {

// SPIRV-Tools tells things of one name apart by trying `i_0`, `i_1` and so on from the start each
// time. It takes the first name that an id is given, so these spare it all but the first few.
spirv::Instructions numbered_names(std::span<const uint32_t> binary) {
  constexpr uint32_t few = 32;
  spirv::Instructions names;
  std::unordered_map<std::string, uint32_t> counts;
  for (const spirv::Instruction& instruction : spirv::instructions_of(binary)) {
    if (instruction.op() == spv::OpName) {
      std::string name(instruction.text_at(1));
      // As it does itself, so names in other scripts are alike too.
      std::ranges::replace_if(name, [](char c) { return static_cast<uint8_t>(c) > 0x7f; }, '_');
      if (const uint32_t earlier = counts[name]++; earlier > few) {
        names.add({}, spv::OpName, {instruction.operands()[0]},
                  spirv::string_words(fmt::format("{}_{}", name, earlier - 1)));
      }
    }
  }
  return names;
}

Outcome<std::string> assembly_of(std::vector<uint32_t> words) {
  constexpr uint32_t style = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES |
                             SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER;
  const spirv::Instructions names = numbered_names(words);
  words.insert(words.begin() + spirv::header_words, names.words.begin(), names.words.end());
  std::string text;
  if (!spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Disassemble(words, &text, style)) {
    return Failure(FailureKind::internal, "SPIRV-Tools cannot disassemble the module");
  }
  size_t start = 0;
  for (size_t line = 0; line < names.origins.size(); ++line) {
    start = text.find('\n', start) + 1;
  }
  return std::move(text.erase(0, start));
}

}  // namespace

Outcome<TargetText> disassemble(const SpirvModule& module) {
  Outcome<std::string> text =
      call_library("SPIRV-Tools", module.words, [&] { return assembly_of(module.words); });
  if (!text) {
    return text.failure();
  }
  TargetText result{.text = *std::move(text)};
  // Only a file's name can hold a line break, and those come before every other origin but the
  // entry point's.
  const auto count = static_cast<size_t>(std::ranges::count(result.text, '\n'));
  result.lines.resize(count - module.origins.size());
  result.lines.insert(result.lines.end(), module.origins.begin(), module.origins.end());
  return result;
}

}  // namespace shadestep
