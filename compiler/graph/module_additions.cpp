#include "compiler/graph/module_additions.h"

#include <algorithm>

namespace shadestep::graph {
namespace {

bool declares_type(spv::Op op) { return op >= spv::OpTypeVoid && op <= spv::OpTypeFunction; }

std::vector<uint32_t> shared_key(spv::Op op, std::span<const uint32_t> operands) {
  std::vector<uint32_t> key{op};
  key.insert(key.end(), operands.begin(), operands.end());
  return key;
}

// The entry point's variables follow its name.
std::vector<uint32_t> with_inputs(const spirv::Instruction& entry,
                                  std::span<const uint32_t> inputs) {
  std::vector<uint32_t> operands(entry.operands().begin(), entry.operands().end());
  const size_t first = 3 + entry.text_at(2).size() / 4;
  for (const uint32_t input : inputs) {
    if (std::ranges::count(std::span(operands).subspan(first), input) == 0) {
      operands.push_back(input);
    }
  }
  return operands;
}

}  // namespace

ModuleAdditions::ModuleAdditions(std::span<const uint32_t> binary)
    : index_(binary), bound_(binary[spirv::id_bound_word]) {
  for (const spirv::Instruction& each : index_.all()) {
    if (declares_type(each.op())) {
      shared_[shared_key(each.op(), each.words.subspan(2))] = each.words[1];
    }
  }
}

spirv::Id ModuleAdditions::type(spv::Op op, spirv::OperandWords operands) {
  Id& id = shared_[shared_key(op, operands)];
  if (id == 0 || op == spv::OpTypeArray || op == spv::OpTypeRuntimeArray ||
      op == spv::OpTypeStruct) {
    id = new_id();
    declarations_.add({}, op, {id}, operands);
  }
  return id;
}

spirv::Id ModuleAdditions::declare(spv::Op op, Id type, spirv::OperandWords operands) {
  const Id id = new_id();
  declarations_.add({}, op, {type, id}, operands);
  return id;
}

spirv::Id ModuleAdditions::constant(Id type, uint32_t bits) {
  Id& id = shared_[{spv::OpConstant, type, bits}];
  id = id != 0 ? id : declare(spv::OpConstant, type, {bits});
  return id;
}

spirv::Id ModuleAdditions::zero(Id type) { return declare(spv::OpConstantNull, type, {}); }

spirv::Id ModuleAdditions::variable(spv::StorageClass storage, Id type, Id initializer) {
  const Id pointer = this->type(spv::OpTypePointer, {storage, type});
  return initializer != 0 ? declare(spv::OpVariable, pointer, {storage, initializer})
                          : declare(spv::OpVariable, pointer, {storage});
}

spirv::Id ModuleAdditions::builtin_input(spv::BuiltIn builtin, Id type) {
  for (const spirv::Instruction& each : index_.all()) {
    if (each.op() == spv::OpDecorate && each.words[2] == spv::DecorationBuiltIn &&
        each.words[3] == builtin) {
      return inputs_.emplace_back(each.words[1]);
    }
  }
  const Id id = variable(spv::StorageClassInput, type);
  annotate(spv::OpDecorate, {id, spv::DecorationBuiltIn, builtin});
  return inputs_.emplace_back(id);
}

spirv::Id ModuleAdditions::value(spv::Op op, Id type, spirv::OperandWords operands) {
  const Id id = new_id();
  written_->add({}, op, {type, id}, operands);
  return id;
}

std::vector<uint32_t> ModuleAdditions::finish() const {
  spirv::Instructions module;
  module.words.assign(index_.header().begin(), index_.header().end());
  module.words[spirv::id_bound_word] = bound_;
  const auto add_insertion = [&](size_t before) {
    if (const auto found = insertions_.find(before); found != insertions_.end()) {
      module.append(found->second);
    }
  };
  bool has_types = false;
  bool has_functions = false;
  for (size_t at = 0; at < index_.size(); ++at) {
    const spirv::Instruction& each = index_[at];
    if (declares_type(each.op()) && !std::exchange(has_types, true)) {
      module.append(annotations_);
    } else if (each.op() == spv::OpFunction && !std::exchange(has_functions, true)) {
      module.append(declarations_);
    }
    add_insertion(at);
    if (each.op() == spv::OpEntryPoint) {
      module.add({}, each.op(), with_inputs(each, inputs_));
    } else if (const auto first = first_operands_.find(at); first != first_operands_.end()) {
      module.add({}, each.op(), {first->second}, each.operands().subspan(1));
    } else {
      module.add({}, each.op(), each.operands());
    }
  }
  add_insertion(index_.size());
  return std::move(module.words);
}

}  // namespace shadestep::graph
