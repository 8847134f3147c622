#include "compiler/text/spirv_edits.h"

#include <map>

#include "compiler/spirv/binary.h"

namespace shadestep {
namespace {

struct SpirvRule {
  std::string_view topic;
  std::string_view why;
  // Instructions that share this are one edit.
  uint32_t subject = 0;
};

SpirvRule rule_for_decoration(uint32_t target, uint32_t decoration) {
  switch (decoration) {
    case spv::DecorationDescriptorSet:
    case spv::DecorationBinding:
      return {"binding", "`@group` becomes a descriptor set, and `@binding` a binding in it.",
              target};
    case spv::DecorationOffset:
    case spv::DecorationArrayStride:
    case spv::DecorationMatrixStride:
      return {"layout",
              "SPIR-V has no layout rules of its own, so each offset and stride in a buffer is "
              "spelled out.",
              target};
    default:
      return {};
  }
}

SpirvRule rule_for_variable(uint32_t variable, uint32_t storage) {
  if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput) {
    return {"interface",
            "An entry point has no parameters and no result: each input and output is a global.",
            variable};
  }
  if (storage == spv::StorageClassFunction) {
    return {"variable",
            "A value is set only once, so this is memory, which each use loads or stores. The "
            "optimiser can turn it into values.",
            variable};
  }
  return {};
}

SpirvRule rule_for_instruction(const spirv::Instruction& instruction, Node origin) {
  const std::span<const uint32_t> operands = instruction.operands();
  switch (instruction.op()) {
    case spv::OpCapability:
      return {"capability", "A module says first which features a device must have to run it."};
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
      return {"entry point", "The stage and its settings are declared apart from the function."};
    case spv::OpDecorate:
      return rule_for_decoration(operands[0], operands[1]);
    case spv::OpMemberDecorate:
      return rule_for_decoration(operands[0], operands[2]);
    case spv::OpVariable:
      return rule_for_variable(operands[1], operands[2]);
    case spv::OpLoopMerge:
      return {"loop",
              "A loop is blocks and jumps. Its header names the merge block, where it ends, and "
              "the continue block, which jumps back.",
              operands[0]};
    case spv::OpSelectionMerge:
      if (origin && origin.is(Kind::binary)) {
        return {"short circuit",
                "The right side runs only if it is needed, which takes a branch and a phi.",
                operands[0]};
      }
      return {"branch",
              "Each way is a block of its own, and the merge block, where they meet again, is "
              "named first.",
              operands[0]};
    case spv::OpExtInst:
      return {"library",
              "Functions such as `sin` and `min` come from the instruction set GLSL.std.450."};
    case spv::OpSampledImage:
      return {"sampled image", "A texture and its sampler are joined just before each sample."};
    case spv::OpKill:
      return {"discard", "`OpKill` ends the invocation, so it also ends its block."};
    default:
      return {};
  }
}

}  // namespace

Outcome<TargetText> explained_spirv(const SpirvModule& module) {
  Outcome<TargetText> text = disassemble(module);
  if (!text) {
    return text;
  }
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(module.words);
  const size_t first_line = text->lines.size() - instructions.size();
  std::map<std::pair<std::string_view, uint32_t>, size_t> places;
  for (size_t at = 0; at < instructions.size(); ++at) {
    const Node origin = module.origins[at];
    const SpirvRule rule = rule_for_instruction(instructions[at], origin);
    if (rule.topic.empty()) {
      continue;
    }
    const auto [place, is_new] = places.try_emplace({rule.topic, rule.subject}, text->edits.size());
    if (is_new) {
      text->edits.push_back({std::string(rule.topic), std::string(rule.why), origin});
    }
    text->edits[place->second].lines.push_back(static_cast<uint32_t>(first_line + at));
  }
  return text;
}

}  // namespace shadestep
