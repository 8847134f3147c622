#include "compiler/text/edit_finder.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/spirv/binary.h"

namespace shadestep {
namespace {

ModuleVariable::Use use_of(const spirv_cross::SPIRType& type, spv::StorageClass space) {
  using enum ModuleVariable::Use;
  switch (space) {
    case spv::StorageClassUniform:
      return uniform;
    case spv::StorageClassStorageBuffer:
      return storage;
    case spv::StorageClassPushConstant:
      return immediate;
    case spv::StorageClassInput:
      return input;
    case spv::StorageClassOutput:
      return output;
    case spv::StorageClassWorkgroup:
      return workgroup;
    case spv::StorageClassUniformConstant:
      return type.basetype == spirv_cross::SPIRType::Sampler        ? sampler
             : type.basetype == spirv_cross::SPIRType::SampledImage ? combined
             : type.image.sampled == 2                              ? storage_texture
                                                                    : texture;
    default:
      return private_;
  }
}

}  // namespace

EditFinder::EditFinder(const SpirvModule& module, WrittenBySpirvCross written)
    : module_(module), written_(std::move(written)), outline_(written_.text) {
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(module.words);
  for (uint32_t i = 0; i < instructions.size(); ++i) {
    const spv::Op op = instructions[i].op();
    const std::span<const uint32_t> operands = instructions[i].operands();
    if (op == spv::OpName) {
      given_names_[{operands[0]}] = {instructions[i].text_at(1), i};
    } else if (op == spv::OpMemberName) {
      given_names_[{operands[0], operands[1]}] = {instructions[i].text_at(2), i};
    } else if (op == spv::OpFunction) {
      entry_ = operands[1] == ir().default_entry_point ? functions_.size() : entry_;
      functions_.push_back({operands[1], {}, outline_.declaration_of(word({operands[1]}))});
    } else if (op == spv::OpFunctionParameter) {
      functions_.back().parameters.push_back(operands[1]);
    } else if (op == spv::OpVariable && functions_.empty()) {
      add_variable(operands[1], static_cast<spv::StorageClass>(operands[2]));
    }
    // An id's second place is where it is defined, if it is a value and has not been seen before.
    if (!functions_.empty() && op != spv::OpLine && operands.size() > 1 &&
        given_names_.contains({operands[1]})) {
      function_of_.try_emplace(operands[1], functions_.size() - 1);
    }
  }
  for (const ModuleFunction& function : functions_) {
    if (function.head) {
      heads_function_.resize(std::max<size_t>(heads_function_.size(), *function.head + 1));
      heads_function_[*function.head] = true;
    }
  }
}

void EditFinder::add_variable(uint32_t id, spv::StorageClass storage) {
  ModuleVariable variable{id, use_of(compiler().get_type_from_variable(id), storage), word({id})};
  if (compiler().has_decoration(id, spv::DecorationBuiltIn)) {
    variable.builtin =
        static_cast<spv::BuiltIn>(compiler().get_decoration(id, spv::DecorationBuiltIn));
    variable.word = written_.builtin_word(*variable.builtin, storage);
  }
  variables_.push_back(std::move(variable));
}

TextLine EditFinder::head_around(uint32_t local) const {
  const auto found = function_of_.find(local);
  return found == function_of_.end() ? TextLine() : functions_[found->second].head;
}

bool EditFinder::is_statement(uint32_t line) const {
  const uint32_t head = outline_.head_of(line);
  return head != line &&
         (head == entry().head || (head < heads_function_.size() && heads_function_[head]));
}

std::string_view EditFinder::given_name(Nameable named) const {
  const auto found = given_names_.find(named);
  return found == given_names_.end() ? "" : found->second.text;
}

Node EditFinder::origin(Nameable named) const {
  const auto found = given_names_.find(named);
  return found == given_names_.end() ? Node{} : module_.origins[found->second.instruction];
}

const std::string& EditFinder::word(Nameable named) const {
  return named.member ? ir().get_member_name(named.id, *named.member) : ir().get_name(named.id);
}

ChosenName EditFinder::final_name(std::string_view word) const {
  const auto found = written_.names.find(word);
  return found == written_.names.end() ? ChosenName{std::string(word)} : found->second;
}

std::string EditFinder::wgsl_attributes(const ModuleVariable& variable) const {
  const auto number = [&](spv::Decoration which) {
    return compiler().get_decoration(variable.id, which);
  };
  if (variable.builtin) {
    return fmt::format("@builtin({})", given_name({variable.id}));
  }
  if (variable.is_varying()) {
    return fmt::format("@location({})", number(spv::DecorationLocation));
  }
  return variable.use == ModuleVariable::Use::immediate
             ? "var<immediate>"
             : fmt::format("@group({}) @binding({})", number(spv::DecorationDescriptorSet),
                           number(spv::DecorationBinding));
}

void EditFinder::add(std::string_view topic, Nameable about, const std::vector<TextLine>& lines,
                     std::string why) {
  FoundEdit edit{std::string(topic), std::move(why)};
  if (const auto named = given_names_.find(about); named != given_names_.end()) {
    edit.instruction = named->second.instruction;
  }
  for (const TextLine line : lines) {
    if (line) {
      edit.lines.push_back(*line);
    }
  }
  std::ranges::sort(edit.lines);
  edit.lines.erase(std::ranges::unique(edit.lines).begin(), edit.lines.end());
  if (!edit.lines.empty()) {
    edits_.push_back(std::move(edit));
  }
}

std::vector<FoundEdit> EditFinder::take_edits() {
  std::ranges::stable_sort(edits_, {}, [](const FoundEdit& edit) { return edit.lines.front(); });
  return std::move(edits_);
}

}  // namespace shadestep
