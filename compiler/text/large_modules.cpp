#include "compiler/text/large_modules.h"

#include <fmt/core.h>

#include <spirv_cross/spirv_cfg.hpp>
#include <string_view>
#include <unordered_map>

#include "compiler/spirv/binary.h"

namespace shadestep {
namespace {

using spirv_cross::SPIRBlock;

bool is_global_variable(const spirv_cross::Variant& holder) {
  return holder.get_type() == spirv_cross::TypeVariable &&
         holder.get<spirv_cross::SPIRVariable>().storage != spv::StorageClassFunction;
}

}  // namespace

std::vector<uint32_t> with_unique_names_last(std::span<const uint32_t> binary) {
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(binary);
  std::unordered_map<std::string_view, uint32_t> holders;
  for (const spirv::Instruction& instruction : instructions) {
    if (instruction.op() == spv::OpName) {
      ++holders[instruction.text_at(1)];
    }
  }
  std::vector<uint32_t> words(binary.begin(), binary.begin() + spirv::header_words);
  std::vector<uint32_t> last;
  for (const spirv::Instruction& instruction : instructions) {
    const bool unique = instruction.op() == spv::OpName && holders[instruction.text_at(1)] == 1;
    std::vector<uint32_t>& part = unique ? last : words;
    part.insert(part.end(), instruction.words.begin(), instruction.words.end());
  }
  words.insert(words.end(), last.begin(), last.end());
  return words;
}

// The writer numbers a function, then what is in it.
void number_repeated_names(spirv_cross::ParsedIR& ir) {
  constexpr uint32_t few = 32;
  std::unordered_map<std::string, uint32_t> globals;
  std::unordered_map<std::string, uint32_t> locals;
  for (uint32_t id = 1; id < ir.ids.size(); ++id) {
    const spirv_cross::Variant& holder = ir.ids[id];
    if (holder.get_type() == spirv_cross::TypeFunction) {
      locals = std::unordered_map<std::string, uint32_t>();
    } else if (const std::string& name = ir.get_name(id);
               !name.empty() &&
               (holder.empty() || holder.get_type() == spirv_cross::TypeVariable)) {
      if (const uint32_t earlier = (is_global_variable(holder) ? globals : locals)[name]++;
          earlier > few) {
        ir.set_name(id, fmt::format("{}_{}", name, earlier));
      }
    }
  }
}

// A block comes after those that lead to it, and is in the same loop as they are, unless it follows
// a loop's header.
void note_enclosing_loops(spirv_cross::Compiler& compiler, spirv_cross::ParsedIR& ir,
                          const spirv_cross::SPIRFunction& function) {
  const spirv_cross::CFG graph(compiler, function);
  std::unordered_map<uint32_t, uint32_t> loop_of;
  for (const uint32_t id : function.blocks) {
    const auto& sources = graph.get_preceding_edges(id);
    const auto* const header = std::find_if(sources.begin(), sources.end(), [&](uint32_t source) {
      const auto& block = ir.ids[source].get<SPIRBlock>();
      return (block.merge == SPIRBlock::MergeLoop && block.merge_block == spirv_cross::ID(id)) ||
             (block.merge == SPIRBlock::MergeSelection && block.next_block == spirv_cross::ID(id));
    });
    uint32_t loop = SPIRBlock::NoDominator;
    if (header != sources.end()) {
      loop = loop_of.at(*header);
    } else if (!sources.empty()) {
      const bool is_first = ir.ids[sources.front()].get<SPIRBlock>().merge == SPIRBlock::MergeLoop;
      loop = is_first ? sources.front() : loop_of.at(sources.front());
    }
    loop_of[id] = loop;
    ir.continue_block_to_loop_header.emplace(id, loop);
  }
}

std::unordered_set<std::string> unrivalled_names(const spirv_cross::ParsedIR& ir) {
  std::unordered_map<std::string_view, uint32_t> holders;
  for (uint32_t id = 1; id < ir.ids.size(); ++id) {
    ++holders[ir.get_name(id)];
  }
  std::unordered_set<std::string> names;
  for (const auto& [name, count] : holders) {
    if (count == 1) {
      names.emplace(name);
    }
  }
  return names;
}

}  // namespace shadestep
