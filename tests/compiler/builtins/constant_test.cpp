// Constant evaluation, against values worked out independently.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <initializer_list>
#include <string>

#include "tests/support/diagnostics.h"

namespace shadestep::test {
namespace {

void expect_true(std::initializer_list<std::string> claims) {
  for (const std::string& claim : claims) {
    INFO(claim);
    CHECK(first_error("enable f16; const_assert all(" + claim + ");") == "");
  }
}

void expect_constant_errors(std::initializer_list<std::pair<std::string, std::string>> cases) {
  for (const auto& [expression, message] : cases) {
    INFO(expression);
    CHECK(first_error("enable f16; const c = " + expression + ";") ==
          doctest::Contains(message.c_str()));
  }
}

TEST_CASE("concrete integers wrap and abstract ones do not") {
  expect_true({"2147483647i + 1 == -2147483648", "0u - 1 == 4294967295", "65536u * 65536 == 0",
               "-i32(-2147483648) == -2147483648", "abs(i32(-2147483648)) == -2147483648",
               "-7 / 2 == -3", "-7 % 2 == -1", "1 << 62 == 4611686018427387904", "-8i >> 1 == -4",
               "-1 >> 100 == -1", "~0u == 4294967295", "(6 ^ 3) == 5", "1u << 31 == 2147483648"});
  expect_constant_errors({{"9223372036854775807 + 1", "outside the range"},
                          {"4294967296 * 4294967296", "outside the range"},
                          {"i32(-2147483648) / -1", "outside the range"},
                          {"i32(-2147483648) % -1", "outside the range"},
                          {"1i << 31", "shifts out bits"},
                          {"3u << 31", "shifts out bits"},
                          {"1 << 63", "shifts out bits"},
                          {"1 << 64", "outside the range"}});
}

TEST_CASE("floats round to their own type after each operation") {
  expect_true({"16777216f + 1 == 16777216", "16777216.0 + 1 == 16777217", "2048h + 1 == 2048",
               "5.5 % -2 == 1.5", "quantizeToF16(1.0001) == 1", "round(2.5) == 2",
               "round(-3.5) == -4", "fract(-0.25) == 0.75"});
  expect_constant_errors({{"3e38f * 2", "outside the range of 'f32'"},
                          {"60000h + 6000", "outside the range of 'f16'"},
                          {"1e308 * 10", "outside the range"},
                          {"1.0 / 0", "divides by zero"},
                          {"sqrt(-1)", "not a number"},
                          {"acos(1.5)", "not a number"},
                          {"log(0)", "outside the range"},
                          {"pow(-2, 2)", "base is negative"},
                          {"pow(0, 0)", "power of zero"},
                          {"normalize(vec2(0))", "divides by zero"},
                          {"length(vec2(300h))", "outside the range"},
                          {"quantizeToF16(70000)", "outside the range"}});
}

TEST_CASE("conversions") {
  expect_true({"i32(-3.9) == -3", "u32(-1f) == 0", "i32(1e20f) == 2147483520",
               "u32(1e20f) == 4294967040", "i32(1e20) == 2147483647", "u32(-1i) == 4294967295",
               "u32(4000000000) == 4000000000", "!bool(-0.0)", "f16(true) == 1",
               "vec2i(vec2(1.5, -2.5)) == vec2(1, -2)"});
  expect_constant_errors({{"u32(-1)", "-1 does not fit in 'u32'"},
                          {"i32(2147483648)", "does not fit"},
                          {"f16(65505)", "does not fit"},
                          {"f32(1e39)", "does not fit"}});
}

TEST_CASE("a constant that shares its parts is converted once a part") {
  std::string text = "const a0 = array(1, 2);";
  for (int level = 1; level <= 24; ++level) {
    text += fmt::format("const a{0} = array(a{1}, a{1});", level, level - 1);
  }
  CHECK(first_error(text + "fn f() { _ = a24; }") == "");
}

TEST_CASE("functions of each component") {
  expect_true({"clamp(vec3(-1, 1, 9), vec3(0), vec3(2)) == vec3(0, 1, 2)",
               "sign(vec3(-4, 0, 4)) == vec3(-1, 0, 1)",
               "mix(vec2(0, 8), vec2(4), 0.25) == vec2(1, 7)", "smoothstep(0, 4, 1) == 0.15625",
               "smoothstep(4, 0, 1) == 0.84375", "step(1, vec2(1, 0).x) == 1", "fma(2, 3, 4) == 10",
               "ldexp(0.75, 3) == 6", "frexp(6.0).exp == 3", "frexp(vec2(6f)).fract == vec2(0.75)",
               "modf(-1.25).fract == -0.25", "modf(-1.25).whole == -1",
               "abs(atan2(1, -1) - radians(135)) < 1e-12", "abs(degrees(asin(0.5)) - 30) < 1e-12",
               "exp2(log2(8) + 1) == 16", "inverseSqrt(16) == 0.25",
               "select(vec2(1), vec2(2), vec2(true, false)) == vec2(2, 1)", "!any(vec2(false))",
               "!all(vec2(true, false))"});
}

TEST_CASE("vectors and matrices") {
  expect_true({"dot(vec3(1, 2, 3), vec3(4, 5, 6)) == 32",
               "cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)",
               "distance(vec2(1), vec2(4, 5)) == 5", "normalize(vec2(0, -2)) == vec2(0, -1)",
               "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1)",
               "refract(vec2(1, 0), vec2(0, 1), 2) == vec2(0)",
               "refract(vec2(0, -1), vec2(0, 1), 0.5) == vec2(0, -1)",
               "faceForward(vec2(1, 2), vec2(1), vec2(1)) == vec2(-1, -2)",
               "mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
               "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654)",
               "(mat2x2(1, 2, 3, 4) * mat3x2(1, 0, 0, 1, 1, 1))[2] == vec2(4, 6)",
               "(2 * mat2x2(1, 2, 3, 4) - mat2x2(1, 1, 1, 1) * 3)[1] == vec2(3, 5)",
               "transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6)",
               "determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18",
               "vec4(1, vec2(2, 3), 4) == vec4(1, 2, 3, 4)", "vec3() == vec3(0)"});
}

TEST_CASE("bits") {
  expect_true({"countLeadingZeros(1) == 31",
               "countTrailingZeros(0u) == 32",
               "countOneBits(-1) == 32",
               "firstLeadingBit(-1) == -1",
               "firstLeadingBit(-8) == 2",
               "firstTrailingBit(0u) == 0xffffffff",
               "reverseBits(6u) == 0x60000000",
               "extractBits(0xf0i, 4, 4) == -1",
               "extractBits(0xf0u, 4, 4) == 15",
               "extractBits(1, 32, 0) == 0",
               "insertBits(0xffffu, 0x12, 4, 4) == 0xff2f",
               "bitcast<u32>(-1) == 0xffffffff",
               "bitcast<u32>(1f) == 0x3f800000",
               "bitcast<u32>(0xffffffff) == 0xffffffff",
               "bitcast<u32>(vec2(1h, -2h)) == 0xc0003c00",
               "bitcast<vec4h>(vec2u(0x3c00, 0x40000000)) == vec4(1, 0, 0, 2)",
               "dot4I8Packed(0xff02, 0x0303) == 3",
               "dot4U8Packed(0xff02, 0x0303) == 771",
               "pack4x8unorm(vec4(0, 0.5, 1, 2)) == 0xffff8000",
               "pack2x16snorm(vec2(-1, 1)) == 0x7fff8001",
               "unpack4x8snorm(0x7f80) == vec4(-1, 1, 0, 0)",
               "unpack2x16float(0xc0003c00) == vec2(1, -2)",
               "pack4xI8(vec4(-1, 256, 1, 0)) == 0x100ff",
               "pack4xI8Clamp(vec4(-200, 256, 0, 0)) == 0x7f80",
               "unpack4xI8(0x1ff) == vec4(-1, 1, 0, 0)"});
  expect_constant_errors({{"bitcast<f32>(0x7f800000)", "outside the range"},
                          {"unpack2x16float(0x7e00)", "not a number"},
                          {"pack2x16float(vec2(1e5))", "outside the range"}});
}

}  // namespace
}  // namespace shadestep::test
