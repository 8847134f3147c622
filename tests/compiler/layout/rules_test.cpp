// Each set of layout rules, against another compiler or against its language's documentation.

#include <fmt/ranges.h>

#include <fmt/format.h>
#include <array>
#include <cstring>

#include "compiler/layout/compare.h"
#include "tests/support/process.h"
#include "tests/support/reflected_buffers.h"
#include "tests/support/structs.h"

namespace shadestep::test {
namespace {

constexpr std::array glsl_rules{LayoutRules::std140, LayoutRules::std430, LayoutRules::scalar};

// `0 16 32`, for a struct with members of these types.
std::string offsets(LayoutRules rules, const std::vector<std::string_view>& types,
                    std::string_view nested = "") {
  std::string members;
  for (size_t i = 0; i < types.size(); ++i) {
    members += fmt::format("m{}: {}, ", i, types[i]);
  }
  const Structs structs(fmt::format("enable f16; {} struct S {{ {} }}", nested, members));
  Layouts layouts(rules);
  std::vector<uint64_t> all;
  for (const MemberLayout& member : layouts.of(structs["S"]).members) {
    all.push_back(member.offset);
  }
  return fmt::to_string(fmt::join(all, " "));
}

std::vector<ReflectedBuffer> reflect_with_glslang(const std::string& declarations) {
  const Scratch scratch;
  const std::string file =
      scratch.write("a.comp",
                    "#version 450\n#extension GL_EXT_scalar_block_layout : require\n"
                    "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n" +
                        declarations + "void main() {}\n");
  const Finished run = run_program({"glslangValidator", "-V", file, "-o", scratch.path("a.spv")});
  REQUIRE_MESSAGE(run.status == 0, run.out);
  const std::string bytes = read_file(scratch.path("a.spv"));
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  Outcome<std::vector<ReflectedBuffer>> buffers = reflect_buffers(words);
  REQUIRE(static_cast<bool>(buffers));
  return *std::move(buffers);
}

void check_against(const ReflectedBuffer& buffer, const ByteMap& map) {
  Layouts layouts(map.rules);
  for (const ReflectedMember& member : buffer.members) {
    INFO(spelling(map.rules), " ", map.fields.front().name, ".", member.path);
    const Field* field = map.find(member.path);
    REQUIRE(field != nullptr);
    Type inner = field->type;
    while (inner.is(TypeKind::array)) {
      inner = inner.element();
    }
    CHECK(field->offset == member.offset);
    CHECK((field->type.is(TypeKind::array) ? field->stride : 0) == member.array_stride);
    CHECK((inner.is(TypeKind::matrix) ? layouts.of(inner).stride : 0) == member.matrix_stride);
  }
}

TEST_CASE("std140, std430 and scalar agree with glslang on random structs") {
  constexpr uint32_t count = 150;
  RandomStructs random = random_structs(1, count, false);
  for (uint32_t i = 0; i < count; ++i) {
    // The members on both sides show the struct's alignment and its size.
    random.wgsl += fmt::format("struct B{0} {{ before: f16, s: S{0}, after: f16 }}\n", i);
    for (size_t set = 0; set < glsl_rules.size(); ++set) {
      random.glsl += fmt::format(
          "layout({1}, set = {2}, binding = {0}) buffer B{0}_{2} {{ float16_t before; S{0} s; "
          "float16_t after; }} b{0}_{2};\n",
          i, spelling(glsl_rules[set]), set);
    }
  }
  const Structs structs(random.wgsl);
  const std::vector<ReflectedBuffer> buffers = reflect_with_glslang(random.glsl);
  REQUIRE(buffers.size() == count * glsl_rules.size());
  for (const ReflectedBuffer& buffer : buffers) {
    const BindingPoint point = buffer.point.value_or(BindingPoint{});
    const std::string name = fmt::format("B{}", point.binding);
    check_against(buffer, map_bytes(structs[name], name, {glsl_rules[point.group]}));
  }
}

// The examples of "Packing rules for constant variables" in Microsoft's HLSL reference.
TEST_CASE("HLSL keeps each vector of a constant buffer inside one register") {
  constexpr LayoutRules hlsl = LayoutRules::hlsl_cbuffer;
  CHECK(offsets(hlsl, {"vec4f", "vec2f", "vec2f"}) == "0 16 24");
  CHECK(offsets(hlsl, {"vec2f", "vec4f", "vec2f"}) == "0 16 32");
  CHECK(offsets(hlsl, {"f32", "f32", "vec2f"}) == "0 4 8");
  CHECK(offsets(hlsl, {"f32", "vec2f", "f32"}) == "0 4 12");
  CHECK(offsets(hlsl, {"f32", "f32", "f32", "vec2f"}) == "0 4 8 16");
  CHECK(offsets(hlsl, {"vec3f", "f32"}) == "0 12");
  CHECK(offsets(hlsl, {"f32", "vec3f"}) == "0 4");
  CHECK(offsets(hlsl, {"f32", "f32", "vec3f"}) == "0 4 16");
  CHECK(offsets(hlsl, {"f32", "T"}, "struct T { a: vec4f, b: f32 }") == "0 16");
  CHECK(offsets(hlsl, {"f32", "T", "f32"}, "struct T { a: f32, b: vec4f }") == "0 16 48");
}

// That page's last example starts a new register after a struct. The HLSL language specification
// ("Constant Buffer Layout") lets the next value use the rest of an aggregate's last row.
TEST_CASE("HLSL packs a member into the last register of a struct or array") {
  CHECK(offsets(LayoutRules::hlsl_cbuffer, {"T", "f32"}, "struct T { a: vec4f, b: f32 }") ==
        "0 20");
  CHECK(offsets(LayoutRules::hlsl_cbuffer, {"array<f32, 3>", "f32"}) == "0 36");
}

// "Memory layout rules" in the DirectX Shader Compiler's SPIR-V.rst. Its column-major float2x3 is
// our mat3x2f, and its row-major one our mat2x3f.
TEST_CASE("four sets of rules give the offsets in the DirectX Shader Compiler's table") {
  const auto example = [](LayoutRules rules) {
    return offsets(rules,
                   {"f32", "vec3f", "T", "mat3x2f", "mat2x3f", "array<i32, 3>", "array<vec2f, 2>"},
                   "struct T { v: vec3f }");
  };
  CHECK(example(LayoutRules::hlsl_cbuffer) == "0 4 16 32 80 112 160");
  CHECK(example(LayoutRules::std140) == "0 16 32 48 96 128 176");
  CHECK(example(LayoutRules::std430) == "0 16 32 48 80 112 128");
  CHECK(example(LayoutRules::scalar) == "0 4 16 28 52 76 88");
}

// Tables 2.3 and 2.5 of the Metal Shading Language Specification.
TEST_CASE("MSL's vectors and matrices have the sizes and alignments in Metal's tables") {
  struct Entry {
    std::string_view type;
    uint64_t size;
    uint32_t align;
  };
  const std::vector<Entry> table{
      {"vec2<bool>", 2, 2}, {"vec3<bool>", 4, 4}, {"vec2i", 8, 8},     {"vec3u", 16, 16},
      {"vec2h", 4, 4},      {"vec3h", 8, 8},      {"vec4h", 8, 8},     {"vec2f", 8, 8},
      {"vec3f", 16, 16},    {"vec4f", 16, 16},    {"mat2x2h", 8, 4},   {"mat2x3h", 16, 8},
      {"mat2x4h", 16, 8},   {"mat3x2h", 12, 4},   {"mat3x3h", 24, 8},  {"mat3x4h", 24, 8},
      {"mat4x2h", 16, 4},   {"mat4x3h", 32, 8},   {"mat4x4h", 32, 8},  {"mat2x2f", 16, 8},
      {"mat2x3f", 32, 16},  {"mat2x4f", 32, 16},  {"mat3x2f", 24, 8},  {"mat3x3f", 48, 16},
      {"mat3x4f", 48, 16},  {"mat4x2f", 32, 8},   {"mat4x3f", 64, 16}, {"mat4x4f", 64, 16}};
  for (const auto& [type, size, align] : table) {
    INFO(type);
    const Structs structs(fmt::format("enable f16; struct S {{ m: {} }}", type));
    Layouts layouts(LayoutRules::msl);
    CHECK(layouts.of(structs["S"].part(0)).size == size);
    CHECK(layouts.of(structs["S"].part(0)).align == align);
  }
  CHECK(offsets(LayoutRules::msl, {"vec3f", "f32"}) == "0 16");
}

TEST_CASE("a comparison calls out the first member that moves") {
  const Structs structs("struct S { a: vec3f, b: f32, turn: mat2x2f }");
  const RulesComparison comparison = compare_rules(structs["S"]);
  const auto verdict = [&](LayoutRules rules) {
    return comparison.verdicts[static_cast<size_t>(rules)].text;
  };
  CHECK(verdict(LayoutRules::std430) == "Nothing moves.");
  CHECK(verdict(LayoutRules::std140) == "`turn[1]` is the first to move, from 24 to 32.");
  CHECK(verdict(LayoutRules::msl) == "`b` is the first to move, from 12 to 16.");
}

TEST_CASE("a uniform that needs the standard layout is warned of") {
  const auto warning = [](std::string_view members, std::string_view space = "uniform") {
    const Structs structs(
        fmt::format("struct T {{ x: f32 }} struct S {{ {} }} @group(0) @binding(0) var<{}> v: S;",
                    members, space));
    return uniform_warning(layout_subjects(structs.program).front()).value_or("");
  };
  CHECK(warning("a: array<f32, 4>").ends_with("has a stride of 4, which is no multiple of 16."));
  CHECK(warning("a: f32, t: T")
            .ends_with("`S.t` is a struct at offset 4, which is no multiple of 16."));
  CHECK(
      warning("t: T, a: f32").ends_with("`S.a` starts in the last 16-byte row of the struct `t`."));
  CHECK(warning("t: T, @align(16) a: f32, b: array<vec4f, 2>, m: mat2x2f") == "");
  CHECK(warning("a: array<f32, 4>", "storage") == "");
}

}  // namespace
}  // namespace shadestep::test
