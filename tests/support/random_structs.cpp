#include "tests/support/random_structs.h"

#include <fmt/format.h>

#include <array>
#include <random>
#include <string_view>

namespace shadestep::test {
namespace {

constexpr size_t most_leaves_to_repeat = 24;

struct Scalar {
  std::string_view wgsl;
  std::string_view glsl;
  std::string_view prefix;  // Of GLSL's vectors and matrices.
};

constexpr auto scalars = std::to_array<Scalar>(
    {{"f32", "float", ""}, {"f16", "float16_t", "f16"}, {"u32", "uint", "u"}, {"i32", "int", "i"}});

struct Shape {
  std::string wgsl;
  std::string glsl;
  std::string extents;  // GLSL's `[2][3]`.
  std::vector<Leaf> leaves;
  bool holds_struct = false;
};

void add_under(std::vector<Leaf>& all, const std::string& step, const std::vector<Leaf>& leaves) {
  for (const Leaf& leaf : leaves) {
    all.push_back({step + leaf.holder, leaf.component, step + leaf.access, leaf.scalar});
  }
}

std::vector<Leaf> repeated(const std::vector<Leaf>& leaves, uint32_t count) {
  std::vector<Leaf> all;
  for (uint32_t i = 0; i < count; ++i) {
    add_under(all, fmt::format("[{}]", i), leaves);
  }
  return all;
}

class StructGenerator {
 public:
  StructGenerator(uint32_t seed, bool with_attributes)
      : random_(seed), with_attributes_(with_attributes) {}

  RandomStructs generate(uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
      add_struct();
    }
    return std::move(result_);
  }

 private:
  uint32_t between(uint32_t low, uint32_t high) {
    return low + static_cast<uint32_t>(random_() % (high - low + 1));
  }

  Shape vector(const Scalar& scalar) {
    const uint32_t count = between(2, 4);
    Shape shape{fmt::format("vec{}<{}>", count, scalar.wgsl),
                fmt::format("{}vec{}", scalar.prefix, count)};
    for (uint32_t i = 0; i < count; ++i) {
      shape.leaves.push_back({"", i, fmt::format("[{}]", i), std::string(scalar.wgsl)});
    }
    return shape;
  }

  Shape matrix(const Scalar& scalar) {
    const Shape column = vector(scalar);
    const uint32_t count = between(2, 4);
    const std::string size = fmt::format("mat{}x{}", count, column.leaves.size());
    return {fmt::format("{}<{}>", size, scalar.wgsl), std::string(scalar.prefix) + size, "",
            repeated(column.leaves, count)};
  }

  Shape earlier_struct() {
    const uint32_t index = between(0, static_cast<uint32_t>(result_.leaves.size()) - 1);
    Shape shape{fmt::format("S{}", index), fmt::format("S{}", index), "", {}, true};
    add_under(shape.leaves, ".", result_.leaves[index]);
    return shape.leaves.size() <= most_leaves_to_repeat ? shape : any();
  }

  Shape array() {
    const Shape element = any();
    const uint32_t count = element.leaves.size() * 3 <= most_leaves_to_repeat ? between(1, 3) : 1;
    return {fmt::format("array<{}, {}>", element.wgsl, count), element.glsl,
            fmt::format("[{}]{}", count, element.extents), repeated(element.leaves, count),
            element.holds_struct};
  }

  Shape any() {
    const uint32_t kind = between(0, result_.leaves.empty() ? 9 : 11);
    const Scalar& scalar = scalars[between(0, 3)];
    if (kind < 3) {
      return {std::string(scalar.wgsl),
              std::string(scalar.glsl),
              "",
              {{"", 0, "", std::string(scalar.wgsl)}}};
    }
    if (kind < 8) {
      return kind < 7 ? vector(scalar) : matrix(scalars[between(0, 1)]);
    }
    return kind < 10 ? array() : earlier_struct();
  }

  // Both are at least what any type that they are put on needs.
  std::string attributes(const Shape& shape) {
    std::string text;
    if (with_attributes_ && between(0, 5) == 0) {
      text += fmt::format("@align({}) ", shape.holds_struct ? 32U : 16U << between(0, 1));
    }
    if (with_attributes_ && !shape.holds_struct && between(0, 5) == 0) {
      text += fmt::format("@size({}) ", 6 * shape.leaves.size() + size_t{2} * between(0, 8));
    }
    return text;
  }

  void add_struct() {
    std::string wgsl;
    std::string glsl;
    std::vector<Leaf> leaves;
    for (uint32_t i = 0, count = between(1, 5); i < count; ++i) {
      const Shape shape = any();
      wgsl += fmt::format("  {}m{}: {},\n", attributes(shape), i, shape.wgsl);
      glsl += fmt::format("  {} m{}{};\n", shape.glsl, i, shape.extents);
      add_under(leaves, fmt::format("m{}", i), shape.leaves);
    }
    result_.wgsl += fmt::format("struct S{} {{\n{}}}\n", result_.leaves.size(), wgsl);
    result_.glsl += fmt::format("struct S{} {{\n{}}};\n", result_.leaves.size(), glsl);
    result_.leaves.push_back(std::move(leaves));
  }

  std::mt19937 random_;
  bool with_attributes_;
  RandomStructs result_{"enable f16;\n"};
};

}  // namespace

RandomStructs random_structs(uint32_t seed, uint32_t count, bool with_attributes) {
  return StructGenerator(seed, with_attributes).generate(count);
}

}  // namespace shadestep::test
