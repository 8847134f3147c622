// Where a type's bytes lie under each language's rules. Only WGSL's rules know @size and @align.

#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/target/target.h"
#include "compiler/tree/type.h"

namespace shadestep {

enum class LayoutRules : uint8_t { wgsl, std140, std430, scalar, hlsl_cbuffer, msl, c };
Spellings spellings(LayoutRules);
// The rules in a sentence or two.
std::string_view summary_of(LayoutRules rules);

// The rules by which the target's machine reads a variable in this address space.
LayoutRules rules_for(Target target, AddressSpace space);

// The bytes of a vec4f: the unit of std140 and of HLSL's registers, and one row of a byte map.
constexpr uint32_t row_bytes = 16;

struct MemberLayout {
  uint64_t offset = 0;
  uint64_t size = 0;   // With its @size.
  uint32_t align = 1;  // With its @align.
};

// A runtime-sized array counts as one element.
struct Layout {
  uint64_t size = 0;
  uint32_t align = 1;
  uint64_t stride = 0;  // Of an array's elements, a matrix's columns or a vector's components.
  std::vector<MemberLayout> members;

  // Of member, element, column or component `index`.
  uint64_t offset_of(uint64_t index) const {
    return members.empty() ? index * stride : members[index].offset;
  }
};

// Lays out each type once. The references that it gives last as long as it does.
class Layouts {
 public:
  explicit Layouts(LayoutRules rules) : rules_(rules) {}

  LayoutRules rules() const { return rules_; }
  const Layout& of(Type type);

 private:
  Layout of_vector(Type type);
  Layout of_sequence(Type type);
  Layout of_struct(Type type);

  LayoutRules rules_;
  std::unordered_map<Type, Layout> known_;
};

// A buffer's runtime-sized array, by WGSL's rules. `array` is empty if it has none.
struct RuntimeArray {
  Type array;
  uint64_t offset = 0;
};
RuntimeArray find_runtime_array(Type buffer);

}  // namespace shadestep
