#include "compiler/spirv/assembly.h"

#include <algorithm>

#include "compiler/source/diagnostic.h"

namespace shadestep::spirv {
namespace {

constexpr uint32_t version_1_3 = 0x00010300;
constexpr size_t max_instruction_words = 0xffff;
// SPIR-V's universal limit. It also stops a copy of deeply nested structs from filling the memory.
constexpr Id max_ids = 4'194'303;
constexpr const char* too_many_ids =
    "this needs more instructions than SPIR-V can number: its limit is 4194303";
// A longer name helps no reader, and could overflow its instruction.
constexpr size_t max_name_bytes = 255;

Span span_of(Node node) { return node ? node.span() : Span{}; }

std::string_view shortened(std::string_view name) {
  size_t size = std::min(name.size(), max_name_bytes);
  while (size < name.size() && (static_cast<uint8_t>(name[size]) & 0xc0U) == 0x80U) {
    --size;
  }
  return name.substr(0, size);
}

}  // namespace

std::vector<uint32_t> string_words(std::string_view text) {
  std::vector<uint32_t> words(text.size() / 4 + 1);
  std::ranges::copy(text, reinterpret_cast<char*>(words.data()));
  return words;
}

void Instructions::add(Node origin, spv::Op op, OperandWords first, OperandWords rest) {
  const size_t count = 1 + first.size() + rest.size();
  if (count > max_instruction_words) {
    throw Unsupported(span_of(origin), "SPIR-V has no instruction with more than 65534 operands");
  }
  if (origins.size() > max_ids) {
    throw Unsupported(span_of(origin), too_many_ids);
  }
  words.push_back(static_cast<uint32_t>(count) << spv::WordCountShift | op);
  words.insert(words.end(), first.begin(), first.end());
  words.insert(words.end(), rest.begin(), rest.end());
  origins.push_back(origin);
}

void Instructions::append(const Instructions& other) {
  words.insert(words.end(), other.words.begin(), other.words.end());
  origins.insert(origins.end(), other.origins.begin(), other.origins.end());
}

void Instructions::clear() {
  words.clear();
  origins.clear();
}

Assembly::Assembly() {
  math_set_ = new_id();
  require(spv::CapabilityShader);
  add(Section::imports, spv::OpExtInstImport, {math_set_}, string_words("GLSL.std.450"));
  add(Section::memory_model, spv::OpMemoryModel,
      {spv::AddressingModelLogical, spv::MemoryModelGLSL450});
}

void Assembly::add(Section section, spv::Op op, OperandWords first, OperandWords rest) {
  at(section).add(origin_, op, first, rest);
}

void Assembly::add_function(const Instructions& function) {
  if (next_id_ > max_ids) {
    throw Unsupported(span_of(origin_), too_many_ids);
  }
  at(Section::functions).append(function);
}

void Assembly::require(spv::Capability capability) {
  if (std::ranges::find(capabilities_, capability) == capabilities_.end()) {
    capabilities_.push_back(capability);
    add(Section::capabilities, spv::OpCapability, {capability});
  }
}

void Assembly::require_extension(std::string_view name) {
  if (std::ranges::find(extensions_, name) == extensions_.end()) {
    extensions_.push_back(name);
    add(Section::extensions, spv::OpExtension, string_words(name));
  }
}

void Assembly::name(Id id, std::string_view text) {
  add(Section::names, spv::OpName, {id}, string_words(shortened(text)));
}

void Assembly::name_member(Id structure, uint32_t index, std::string_view text) {
  add(Section::names, spv::OpMemberName, {structure, index}, string_words(shortened(text)));
}

void Assembly::decorate(Id id, spv::Decoration decoration, OperandWords values) {
  add(Section::decorations, spv::OpDecorate, {id, decoration}, values);
}

void Assembly::decorate_member(Id structure, uint32_t index, spv::Decoration decoration,
                               OperandWords values) {
  add(Section::decorations, spv::OpMemberDecorate, {structure, index, decoration}, values);
}

Id& Assembly::shared_slot(spv::Op op, Id type, OperandWords operands) {
  key_.assign({op, type});
  key_.insert(key_.end(), operands.begin(), operands.end());
  return shared_[key_];
}

Id Assembly::shared_type(spv::Op op, OperandWords operands) {
  Id& id = shared_slot(op, 0, operands);
  if (id == 0) {
    id = new_id();
    at(Section::declarations).add({}, op, {id}, operands);
  }
  return id;
}

Id Assembly::shared_constant(spv::Op op, Id type, OperandWords operands) {
  Id& id = shared_slot(op, type, operands);
  if (id == 0) {
    id = new_id();
    at(Section::declarations).add({}, op, {type, id}, operands);
  }
  return id;
}

Id Assembly::global_variable(Id pointer_type, spv::StorageClass storage, Id initializer) {
  const Id id = new_id();
  add(Section::declarations, spv::OpVariable, {pointer_type, id, storage},
      std::span<const Id>(&initializer, initializer != 0 ? 1 : 0));
  return id;
}

Instructions Assembly::finish() const {
  Instructions module;
  module.words = {spv::MagicNumber, version_1_3, 0, next_id_, 0};
  for (const Instructions& section : sections_) {
    module.append(section);
  }
  return module;
}

}  // namespace shadestep::spirv
