// The functions of numbers that work on each component by itself.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

Number clamped(Number e, Number low, Number high) { return std::min(std::max(e, low), high); }

Number eased(Number edge0, Number edge1, Number x) {
  const Number t = clamped((x - edge0) / (edge1 - edge0), x.like(0), x.like(1));
  return t * t * (x.like(3) - x.like(2) * t);
}

Number power(Number base, Number exponent) {
  if (base.as_float() < 0) {
    throw NoValue("the base is negative");
  }
  if (base.is_zero() && exponent.is_zero()) {
    throw NoValue("zero has no power of zero");
  }
  return Number::real(base.type(), std::pow(base.as_float(), exponent.as_float()));
}

Number scaled(Number e, Number exponent) {
  constexpr int64_t past_any_float = 4096;
  const auto shift = std::clamp(exponent.as_int(), -past_any_float, past_any_float);
  return Number::real(e.type(), std::ldexp(e.as_float(), static_cast<int>(shift)));
}

// Fills a struct of two members from `split(component)`, which gives a number for each.
template <typename Split>
Value split_each(const Evaluation& call, const Split& split) {
  return call.composite(call.result, [&](uint32_t member) {
    const Type type = call.result.part(member);
    return call.vector(type, [&](uint32_t i) {
      const double number = split(call.arguments[0][i].as_float())[member];
      return type.scalar().is_float() ? Number::real(type.scalar(), number)
                                      : Number::integer(type.scalar(), std::lround(number));
    });
  });
}

Value split_whole(const Evaluation& call) {
  return split_each(call, [](double e) { return std::array{e - std::trunc(e), std::trunc(e)}; });
}

Value split_exponent(const Evaluation& call) {
  return split_each(call, [](double e) {
    int exponent = 0;
    const double fraction = std::frexp(e, &exponent);
    return std::array{fraction, static_cast<double>(exponent)};
  });
}

constexpr Overload of_float = with_scalars(floats, unary);

constexpr std::string_view keep_positive = "keep it above zero, as with `max(x, 1e-6)`";
constexpr OpenCase not_positive{"a <= $T()", "{a}, and needs a number above zero", keep_positive};
constexpr OpenCase past_one{"abs(a) > $T(1)", "{a}, and needs a number from -1 to 1",
                            "clamp it first: rounding alone can take a dot product past 1"};

}  // namespace

std::vector<BuiltinRow> math_entries() {
  // clang-format off
  return {
  {Builtin::abs, "abs", pure, "The value without its sign.",
   {with_scalars(numbers, unary)}, glsl(GLSLstd450FAbs, GLSLstd450SAbs, 0),
   [](Number e) { return e.as_int() < 0 || std::signbit(e.as_float()) ? -e : e; }},
  {Builtin::sign, "sign", pure, "1 above zero, -1 below it, and 0 at zero.",
   {with_scalars(signed_numbers, unary)}, glsl(GLSLstd450FSign, GLSLstd450SSign, 0),
   [](Number e) { return e.like(int{e > e.like(0)} - int{e < e.like(0)}); }},
  {Builtin::min, "min", pure, "The smaller of the two.",
   {with_scalars(numbers, binary)}, glsl(GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin),
   [](Number a, Number b) { return std::min(a, b); }},
  {Builtin::max, "max", pure, "The larger of the two.",
   {with_scalars(numbers, binary)}, glsl(GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax),
   [](Number a, Number b) { return std::max(a, b); }},
  {Builtin::clamp, "clamp", pure, "Keeps e between low and high.",
   {{numbers, {{"e", scalar_or_vector}, {"low", scalar_or_vector}, {"high", scalar_or_vector}},
     scalar_or_vector}}, glsl(GLSLstd450FClamp, GLSLstd450SClamp, GLSLstd450UClamp), clamped,
   {{"(b > c) & (a > c)", "the low bound {a} and the high bound {b}, which are the wrong way round",
     "order the bounds, or write `min(max(e, low), high)`", 1}}},
  {Builtin::saturate, "saturate", pure, "Keeps e between 0 and 1.",
   {of_float}, by_hand,
   [](double e) { return std::clamp(e, 0.0, 1.0); }},

  {Builtin::ceil, "ceil", pure, "The nearest whole number at or above e.",
   {of_float}, glsl(GLSLstd450Ceil),
   [](double e) { return std::ceil(e); }},
  {Builtin::floor, "floor", pure, "The nearest whole number at or below e.",
   {of_float}, glsl(GLSLstd450Floor),
   [](double e) { return std::floor(e); }},
  {Builtin::round, "round", pure, "The nearest whole number. Halves go to the even one.",
   {of_float}, glsl(GLSLstd450RoundEven),
   [](double e) { return std::nearbyint(e); }},
  {Builtin::trunc, "trunc", pure, "The nearest whole number towards zero.",
   {of_float}, glsl(GLSLstd450Trunc),
   [](double e) { return std::trunc(e); }},
  {Builtin::fract, "fract", pure, "How far e is above the whole number below it.",
   {of_float}, glsl(GLSLstd450Fract),
   [](double e) { return e - std::floor(e); }},
  {Builtin::modf, "modf", pure, "Splits e into its `fract` and `whole` parts, both with its sign.",
   {{floats, unary.parameters, {TypeForm::modf_result}}}, glsl(GLSLstd450ModfStruct), split_whole},
  {Builtin::frexp, "frexp", pure,
   "Splits e into `fract`, from 0.5 up to 1 in size, and `exp`, a power of two.",
   {{floats, unary.parameters, {TypeForm::frexp_result}}}, glsl(GLSLstd450FrexpStruct), split_exponent,
   {{"(bitcast<$U>($F(a)) & $U(0x7fffffff)) - 1 < $U(((129 - $EMAX) << 23) - 1)",
     "{a}, which is subnormal", "scale it up first, or treat it as zero"}}},
  {Builtin::ldexp, "ldexp", pure, "e times two to the power of the exponent.",
   {{floats, {{"e", scalar_or_vector}, {"exponent", vec(PatternSize::one_or_n, Element::exponent)}},
     scalar_or_vector}}, glsl(GLSLstd450Ldexp), scaled,
   {{"b > $B($EMAX)", "the exponent {a}, which is more than any number of its type has",
     "clamp the exponent", 1}}},
  {Builtin::quantize_to_f16, "quantizeToF16", pure, "Rounds to the precision of an f16.",
   {with_scalars(just_f32, unary)}, core(spv::OpQuantizeToF16),
   [](Number e) { return e.converted(Store::basic(TypeKind::f16)).converted(e.type()); },
   {past_f16}},

  {Builtin::sin, "sin", pure, "The sine of an angle in radians.",
   {of_float}, glsl(GLSLstd450Sin),
   [](double e) { return std::sin(e); }},
  {Builtin::asin, "asin", pure, "The angle in radians whose sine is e.",
   {of_float}, glsl(GLSLstd450Asin),
   [](double e) { return std::asin(e); },
   {past_one}},
  {Builtin::sinh, "sinh", pure, "The hyperbolic sine.",
   {of_float}, glsl(GLSLstd450Sinh),
   [](double e) { return std::sinh(e); }},
  {Builtin::asinh, "asinh", pure, "The number whose hyperbolic sine is e.",
   {of_float}, glsl(GLSLstd450Asinh),
   [](double e) { return std::asinh(e); }},
  {Builtin::cos, "cos", pure, "The cosine of an angle in radians.",
   {of_float}, glsl(GLSLstd450Cos),
   [](double e) { return std::cos(e); }},
  {Builtin::acos, "acos", pure, "The angle in radians whose cosine is e.",
   {of_float}, glsl(GLSLstd450Acos),
   [](double e) { return std::acos(e); },
   {past_one}},
  {Builtin::cosh, "cosh", pure, "The hyperbolic cosine.",
   {of_float}, glsl(GLSLstd450Cosh),
   [](double e) { return std::cosh(e); }},
  {Builtin::acosh, "acosh", pure, "The number whose hyperbolic cosine is e.",
   {of_float}, glsl(GLSLstd450Acosh),
   [](double e) { return std::acosh(e); },
   {{"a < $T(1)", "{a}, and needs a number of at least 1", "use `max(x, 1.0)`"}}},
  {Builtin::tan, "tan", pure, "The tangent of an angle in radians.",
   {of_float}, glsl(GLSLstd450Tan),
   [](double e) { return std::tan(e); }},
  {Builtin::atan, "atan", pure, "The angle in radians whose tangent is e.",
   {of_float}, glsl(GLSLstd450Atan),
   [](double e) { return std::atan(e); }},
  {Builtin::tanh, "tanh", pure, "The hyperbolic tangent.",
   {of_float}, glsl(GLSLstd450Tanh),
   [](double e) { return std::tanh(e); },
   {{"abs(a) > $T($EMAX * 0.6931472)", "{a}, and may be computed from `exp`, which overflows there",
     "clamp it to 10 either way, where the result is already 1"}}},
  {Builtin::atanh, "atanh", pure, "The number whose hyperbolic tangent is e.",
   {of_float}, glsl(GLSLstd450Atanh),
   [](double e) { return std::atanh(e); },
   {{"abs(a) >= $T(1)", "{a}, and needs a number between -1 and 1", "clamp it to just inside them"}}},
  {Builtin::atan2, "atan2", pure, "The angle of the point (x, y) in radians, from -pi to pi.",
   {{floats, {{"y", scalar_or_vector}, {"x", scalar_or_vector}}, scalar_or_vector}},
   glsl(GLSLstd450Atan2),
   [](Number y, Number x) {
     return Number::real(y.type(), std::atan2(y.as_float(), x.as_float()));
   },
   {{"(a == $T()) & (b == $T())", "{a} and {b}, and the origin has no angle", "test for the origin first"}}},
  {Builtin::degrees, "degrees", pure, "Converts radians to degrees.",
   {of_float}, glsl(GLSLstd450Degrees),
   [](double e) { return e * (180 / std::numbers::pi); }},
  {Builtin::radians, "radians", pure, "Converts degrees to radians.",
   {of_float}, glsl(GLSLstd450Radians),
   [](double e) { return e * (std::numbers::pi / 180); }},

  {Builtin::exp, "exp", pure, "Euler's number to the power of e.",
   {of_float}, glsl(GLSLstd450Exp),
   [](double e) { return std::exp(e); }},
  {Builtin::exp2, "exp2", pure, "Two to the power of e.",
   {of_float}, glsl(GLSLstd450Exp2),
   [](double e) { return std::exp2(e); }},
  {Builtin::log, "log", pure, "The natural logarithm.",
   {of_float}, glsl(GLSLstd450Log),
   [](double e) { return std::log(e); },
   {not_positive}},
  {Builtin::log2, "log2", pure, "The logarithm to base two.",
   {of_float}, glsl(GLSLstd450Log2),
   [](double e) { return std::log2(e); },
   {not_positive}},
  {Builtin::sqrt, "sqrt", pure, "The square root.",
   {of_float}, glsl(GLSLstd450Sqrt),
   [](double e) { return std::sqrt(e); },
   {{"a < $T()", "{a}, and needs a number that is not negative", "test it first, or use `max(x, 0.0)`"}}},
  {Builtin::inverse_sqrt, "inverseSqrt", pure, "One over the square root.",
   {of_float}, glsl(GLSLstd450InverseSqrt),
   [](double e) { return 1 / std::sqrt(e); },
   {not_positive}},
  {Builtin::pow, "pow", pure, "a to the power of b. a must not be negative.",
   {with_scalars(floats, binary)}, glsl(GLSLstd450Pow), power,
   {{"a < $T()", "the base {a}, and needs one that is not negative, whatever the exponent",
     "write a square as `x * x`, or take `abs` or `max(x, 0.0)` of the base"},
    {"(a == $T()) & (b <= $T())", "the base {a} and the exponent {b}, and zero has only positive powers",
     keep_positive}}},

  {Builtin::fma, "fma", pure, "a * b + c, perhaps with a single rounding.",
   {{floats, {{"a", scalar_or_vector}, {"b", scalar_or_vector}, {"c", scalar_or_vector}},
     scalar_or_vector}}, glsl(GLSLstd450Fma),
   [](Number a, Number b, Number c) { return a * b + c; }},
  {Builtin::mix, "mix", pure, "Blends from a, where t is 0, to b, where t is 1.",
   {{floats, {{"a", scalar_or_vector}, {"b", scalar_or_vector}, {"t", scalar_or_vector}},
     scalar_or_vector},
    {floats, {{"a", vec_n}, {"b", vec_n}, {"t", scalar}}, vec_n}}, glsl(GLSLstd450FMix),
   [](Number a, Number b, Number t) { return a * (t.like(1) - t) + b * t; }},
  {Builtin::step, "step", pure, "0 where x is below the edge, and 1 from there on.",
   {{floats, {{"edge", scalar_or_vector}, {"x", scalar_or_vector}}, scalar_or_vector}},
   glsl(GLSLstd450Step),
   [](Number edge, Number x) { return x.like(edge <= x ? 1 : 0); }},
  {Builtin::smoothstep, "smoothstep", pure, "Eases from 0 at edge0 to 1 at edge1.",
   {{floats, {{"edge0", scalar_or_vector}, {"edge1", scalar_or_vector}, {"x", scalar_or_vector}},
     scalar_or_vector}}, glsl(GLSLstd450SmoothStep), eased,
   {{"a == b", "the edges {a} and {b}, and divides by their difference", "keep them apart, or use `step`"}}},
  };
  // clang-format on
}

}  // namespace shadestep::table
