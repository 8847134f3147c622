// A SPIR-V module under construction. The format wants its instructions in a fixed order of
// sections, while a writer finds them in any order, so each section grows on its own.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <string_view>
#include <vector>

#include "compiler/tree/node.h"

namespace shadestep::spirv {

// The number that names a type, a constant, a variable, a result or a block. None is 0.
using Id = uint32_t;

using OperandWords = ListArgument<uint32_t>;

// A text as operands: UTF-8, ended and padded with zeros.
std::vector<uint32_t> string_words(std::string_view text);

// A run of instructions, each with the node that it came from.
struct Instructions {
  std::vector<uint32_t> words;
  std::vector<Node> origins;

  void add(Node origin, spv::Op op, OperandWords first, OperandWords rest = {});
  void append(const Instructions& other);
  void clear();
};

enum class Section : uint8_t {
  capabilities,
  extensions,
  imports,
  memory_model,
  entry_point,
  execution_modes,
  files,
  names,
  decorations,
  declarations,
  functions,
};

class Assembly {
 public:
  Assembly();

  Id new_id() { return next_id_++; }
  // Every id so far is below this.
  Id bound() const { return next_id_; }
  // The GLSL.std.450 instruction set.
  Id math_set() const { return math_set_; }

  // The node that instructions are attributed to from now on.
  Node origin() const { return origin_; }
  void set_origin(Node node) { origin_ = node; }

  void add(Section section, spv::Op op, OperandWords first, OperandWords rest = {});
  void add_function(const Instructions& function);
  void require(spv::Capability capability);
  void require_extension(std::string_view name);
  void name(Id id, std::string_view text);
  void name_member(Id structure, uint32_t index, std::string_view text);
  void decorate(Id id, spv::Decoration decoration, OperandWords values = {});
  void decorate_member(Id structure, uint32_t index, spv::Decoration decoration,
                       OperandWords values = {});

  // Equal types and equal constants share one declaration, which belongs to no node.
  Id shared_type(spv::Op op, OperandWords operands = {});
  Id shared_constant(spv::Op op, Id type, OperandWords operands = {});
  Id global_variable(Id pointer_type, spv::StorageClass storage, Id initializer = 0);

  // The whole module. Its words begin with the header, which has no origin.
  Instructions finish() const;

 private:
  Instructions& at(Section section) { return sections_[static_cast<size_t>(section)]; }
  Id& shared_slot(spv::Op op, Id type, OperandWords operands);

  std::array<Instructions, static_cast<size_t>(Section::functions) + 1> sections_;
  std::map<std::vector<uint32_t>, Id> shared_;
  std::vector<uint32_t> key_;
  std::vector<spv::Capability> capabilities_;
  std::vector<std::string_view> extensions_;
  Node origin_;
  Id next_id_ = 1;
  Id math_set_ = 0;
};

// Attributes what is written during its life to a node.
class OriginScope {
 public:
  OriginScope(Assembly& assembly, Node node) : assembly_(assembly), outer_(assembly.origin()) {
    assembly.set_origin(node);
  }
  OriginScope(const OriginScope&) = delete;
  OriginScope& operator=(const OriginScope&) = delete;
  ~OriginScope() { assembly_.set_origin(outer_); }

 private:
  Assembly& assembly_;
  Node outer_;
};

}  // namespace shadestep::spirv
