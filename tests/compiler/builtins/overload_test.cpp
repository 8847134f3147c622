// Which overload a call means, and what is said when it means none.

#include <doctest/doctest.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <spirv/unified1/spirv.hpp>
#include <string>

#include "compiler/builtins/table.h"
#include "compiler/check/check.h"
#include "compiler/tree/walk.h"
#include "tests/support/diagnostics.h"

namespace shadestep::test {
namespace {

std::string shader(const std::string& expression) {
  return R"(enable f16; enable subgroups;
    @group(0) @binding(0) var layers: texture_2d_array<f32>;
    @group(0) @binding(1) var depth: texture_depth_cube;
    @group(0) @binding(2) var image: texture_storage_2d<r32uint, read>;
    @group(0) @binding(3) var s: sampler;
    @group(0) @binding(4) var<storage> bytes: buffer<64>;
    var<workgroup> counter: atomic<i32>;
    struct Pair { a: i32, b: f32 }
    fn f(i: i32, u: u32, x: f32, h: f16, b: bool, v: vec2f) { let r = )" +
         expression + "; }";
}

// The type before `let` makes it concrete.
Node initializer(const Checked& checked) {
  Node found;
  for_each<Variable>(checked.program.root(), [&](Variable each) {
    found = each.is(Kind::let) ? each.initializer() : found;
  });
  return found.is(Kind::convert) ? found.child(0) : found;
}

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

void expect_errors(Cases cases) {
  for (const auto& [expression, message] : cases) {
    CAPTURE(expression);
    const doctest::String error = first_error(shader(expression));
    CHECK(error == doctest::Contains(message.c_str()));
  }
}

TEST_CASE("a call takes the cheapest conversion of its arguments") {
  const std::string abstract_int = Store::basic(TypeKind::abstract_int).name();
  const std::string abstract_float = Store::basic(TypeKind::abstract_float).name();
  for (const auto& [expression, type] : Cases{{"max(1, 2)", abstract_int},
                                              {"max(1, 2.0)", abstract_float},
                                              {"sqrt(4)", abstract_float},
                                              {"max(1, h)", "f16"},
                                              {"select(1, 2, true)", abstract_int},
                                              {"select(1, 2, b)", "i32"},
                                              {"1 << u", "i32"},
                                              {"1 << 2u", abstract_int},
                                              {"ldexp(1, 2)", abstract_float},
                                              {"ldexp(1, i)", "f32"},
                                              {"countOneBits(1)", "i32"},
                                              {"2 * v", "vec2f"},
                                              {"mat2x3f() * mat4x2f()", "mat4x3f"},
                                              {"v < v", "vec2<bool>"},
                                              {"textureLoad(image, vec2(1))", "vec4u"},
                                              {"textureSampleLevel(depth, s, vec3(0), 1)", "f32"},
                                              {"textureDimensions(depth, u)", "vec2u"},
                                              {"workgroupUniformLoad(&counter)", "i32"},
                                              {"bitcast<f32>(vec2(1, 2))", "f32"},
                                              {"*bufferView<vec2u>(&bytes, 56)", "vec2u"},
                                              {"array(1, 2.5, x)", "array<f32, 3>"},
                                              {"mat2x2(v, vec2(1))", "mat2x2f"},
                                              {"vec3(1, u, 2)", "vec3u"}}) {
    INFO(std::string(expression));
    const Checked checked = check(Source("test.wgsl", shader(expression)));
    REQUIRE(checked.valid);
    CHECK(initializer(checked).type().name() == type);
  }
}

TEST_CASE("a call that fits no overload is refused") {
  expect_errors({{"i + u", "'+' does not work on 'i32' and 'u32'"},
                 {"-u", "'-' does not work on 'u32'"},
                 {"b ^ b", "does not work"},
                 {"mat2x3f() * mat2x3f()", "does not work"},
                 {"dot(x, x)", "no overload of 'dot' takes (f32, f32)"},
                 {"textureSample(depth, s, vec3(0), vec3(1))", "no overload"},
                 {"textureStore(image, vec2(0), vec4(0))", "no overload"},
                 {"atomicAdd(&counter, u)", "no overload"},
                 {"bitcast<vec2f>(x)", "another size"},
                 {"bitcast<bool>(x)", "needs T to be a number"},
                 {"bufferView<atomic<u32>>(&bytes, 0)", "no atomic"},
                 {"bufferArrayView<u32>(&bytes, 0, 4)", "runtime-sized array"}});
}

TEST_CASE("constant arguments are checked beside others that are not") {
  expect_errors({{"i / 0", "divides an integer by zero"},
                 {"vec2(u) % vec2(1, 0)", "by zero"},
                 {"i >> 32", "from 0 to 31, but is 32"},
                 {"clamp(x, 2, 1)", "above its high bound"},
                 {"smoothstep(1, 1, x)", "must differ"},
                 {"extractBits(u, 30, 3)", "reach past"},
                 {"ldexp(h, 17)", "at most 16"},
                 {"textureSample(layers, s, v, 0, vec2(0, 8))", "from -8 to 7"},
                 {"textureSample(layers, s, v, 0, vec2(i))", "must be a const-expression"},
                 {"textureGather(4, layers, s, v, 0)", "from 0 to 3"},
                 {"subgroupBroadcast(x, u)", "must be a const-expression"},
                 {"subgroupShuffleUp(x, 128)", "from 0 to 127"},
                 {"quadBroadcast(x, 4)", "from 0 to 3"},
                 {"bufferView<vec2u>(&bytes, 4)", "multiple of 8"},
                 {"bufferView<vec2u>(&bytes, 64)", "does not fit"},
                 {"bufferArrayView<array<vec2u>>(&bytes, 0, 12)", "must be 8, 16, 24"}});
  CHECK(first_error(shader("x / 0 + clamp(x, 1, 1) + f32(i >> 31)")) == "");
}

TEST_CASE("constructors check their parts") {
  expect_errors({{"vec3f(v, v)", "takes 3 components, but this gives 4"},
                 {"mat2x2f(1, 2, 3)", "takes 4 scalars"},
                 {"Pair(1)", "takes 2 members"},
                 {"array<i32, 1>(1, 2)", "takes 1 element,"},
                 {"vec2f(i, i)", "expected 'f32'"},
                 {"vec2(i, u)", "does not go with"},
                 {"mat2x2(i, i, i, i)", "a matrix holds floats"},
                 {"array()", "needs its type"},
                 {"array(s)", "cannot be a part"},
                 {"array<i32>()", "cannot be constructed"}});
}

TEST_CASE("the nearest overload is shown with the mismatch marked") {
  CHECK(labels(shader("clamp(x, i, 1)")) ==
        "i: this 'i32' does not fit\n"
        "nearest: clamp(e: T, »low: T«, high: T) -> T  where T is S or vecN<S>; S is i32, u32, f32 "
        "or f16\n");
  CHECK(labels(shader("textureSample(layers, s, v)")) ==
        "nearest: textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, "
        "»array_index: i32|u32«, [offset: vec2<i32>]) -> vec4<f32>\n");
  CHECK(labels(shader("sin(x, h)")) == doctest::Contains("h: this is one argument too many"));
}

TEST_CASE("texture arguments are found by their role") {
  const Checked checked =
      check(Source("test.wgsl", shader("textureSampleLevel(layers, s, v, i, x)")));
  const TextureArguments roles = texture_arguments(initializer(checked));
  CHECK(checked.program.name(roles.array_index) == "i");
  CHECK(checked.program.name(roles.level) == "x");
  CHECK(!roles.offset);
}

TEST_CASE("every builtin has its row") {
  for (auto index = 0; index <= static_cast<int>(Builtin::buffer_size); ++index) {
    const auto builtin = static_cast<Builtin>(index);
    INFO(std::string(spelling(builtin)));
    CHECK(description(builtin).ends_with('.'));
    CHECK((builtin < Builtin::bitcast || find_builtin_function(spelling(builtin)) == builtin));
  }
  CHECK(std::ranges::count(builtin_function_names(), "__buffer_size") == 0);
  CHECK(plain_instruction(Builtin::min, Store::basic(TypeKind::u32)).number == GLSLstd450UMin);
  CHECK(plain_instruction(Builtin::bit_and, Store::basic(TypeKind::boolean)).number ==
        spv::OpLogicalAnd);
  CHECK(!plain_instruction(Builtin::dot, Store::basic(TypeKind::i32)));
}

}  // namespace
}  // namespace shadestep::test
