// The functions that take a vector or a matrix as a whole.

#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>
#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

Number dot(Value a, Value b) {
  return sum(a.type().count(), [&](uint32_t i) { return Number(a[i]) * b[i]; });
}

Number length(Value e) {
  return e.type().is_scalar() ? Number::real(e.type(), std::abs(e.as_float())) : sqrt(dot(e, e));
}

Value distance(const Evaluation& call) {
  const Value a = call.arguments[0];
  const Value b = call.arguments[1];
  const Value between = call.vector(a.type(), [&](uint32_t i) { return Number(a[i]) - b[i]; });
  return length(between).value(call.store);
}

Value normalize(const Evaluation& call) {
  const Number size = length(call.arguments[0]);
  return call.vector(call.result, [&](uint32_t i) { return call.arguments[0][i] / size; });
}

Value cross(const Evaluation& call) {
  const Value a = call.arguments[0];
  const Value b = call.arguments[1];
  return call.vector(call.result, [&](uint32_t i) {
    const uint32_t j = (i + 1) % 3;
    const uint32_t k = (i + 2) % 3;
    return Number(a[j]) * b[k] - Number(a[k]) * b[j];
  });
}

Value face_forward(const Evaluation& call) {
  const Value normal = call.arguments[0];
  if (dot(call.arguments[1], call.arguments[2]).as_float() < 0) {
    return normal;
  }
  return call.vector(call.result, [&](uint32_t i) { return -Number(normal[i]); });
}

Value reflect(const Evaluation& call) {
  const Value incident = call.arguments[0];
  const Value normal = call.arguments[1];
  const Number cosine = dot(normal, incident);
  return call.vector(call.result,
                     [&](uint32_t i) { return incident[i] - cosine.like(2) * cosine * normal[i]; });
}

Value refract(const Evaluation& call) {
  const Value incident = call.arguments[0];
  const Value normal = call.arguments[1];
  const Number ratio = call.arguments[2];
  const Number one = ratio.like(1);
  const Number cosine = dot(normal, incident);
  const Number k = one - ratio * ratio * (one - cosine * cosine);
  if (k.as_float() < 0) {
    return call.store.zero(call.result);
  }
  const Number bend = ratio * cosine + sqrt(k);
  return call.vector(call.result,
                     [&](uint32_t i) { return ratio * incident[i] - bend * normal[i]; });
}

// Of what is left without the rows above `row` and the columns in the mask `taken`.
Number determinant(Value matrix, uint32_t row, uint32_t taken) {
  const uint32_t size = matrix.type().count();
  Number total = Number(matrix[0][0]).like(row == size ? 1 : 0);
  bool adds = true;
  for (uint32_t column = 0; column < size; ++column) {
    if ((taken & (1U << column)) == 0) {
      const Number term = matrix[column][row] * determinant(matrix, row + 1, taken | 1U << column);
      total = adds ? total + term : total - term;
      adds = !adds;
    }
  }
  return total;
}

Value transpose(const Evaluation& call) {
  return call.composite(call.result, [&](uint32_t column) {
    return call.composite(call.result.element(),
                          [&](uint32_t row) { return call.arguments[0][row][column]; });
  });
}

}  // namespace

std::vector<BuiltinRow> geometry_entries() {
  // clang-format off
  return {
  {Builtin::dot, "dot", pure, "The sum of the products of matching components.",
   {{numbers, {{"a", vec_n}, {"b", vec_n}}, scalar}}, core(spv::OpDot, 0, 0),
   [](const Evaluation& call) {
     return dot(call.arguments[0], call.arguments[1]).value(call.store);
   }},
  {Builtin::cross, "cross", pure, "A vector at right angles to both, by the right-hand rule.",
   {{floats, {{"a", vec(PatternSize::three)}, {"b", vec(PatternSize::three)}}, vec(PatternSize::three)}},
   glsl(GLSLstd450Cross), cross},
  {Builtin::length, "length", pure, "How long the vector is.",
   {{floats, unary.parameters, scalar}}, glsl(GLSLstd450Length),
   [](const Evaluation& call) { return length(call.arguments[0]).value(call.store); }},
  {Builtin::distance, "distance", pure, "How far apart the two points are.",
   {{floats, binary.parameters, scalar}}, glsl(GLSLstd450Distance), distance},
  {Builtin::normalize, "normalize", pure, "The vector of length 1 in the same direction.",
   {{floats, {{"e", vec_n}}, vec_n}}, glsl(GLSLstd450Normalize), normalize,
   {{"all(a == $T())", "{a}, which has no direction", "test its length first"}}},
  {Builtin::face_forward, "faceForward", pure,
   "The normal if dot(incident, reference) is negative, and otherwise its opposite.",
   {{floats, {{"normal", vec_n}, {"incident", vec_n}, {"reference", vec_n}}, vec_n}},
   glsl(GLSLstd450FaceForward), face_forward},
  {Builtin::reflect, "reflect", pure, "The direction of a ray after it bounces off a surface.",
   {{floats, {{"incident", vec_n}, {"normal", vec_n}}, vec_n}}, glsl(GLSLstd450Reflect), reflect},
  {Builtin::refract, "refract", pure,
   "The direction of a ray after it enters a surface, or zero if it cannot.",
   {{floats, {{"incident", vec_n}, {"normal", vec_n}, {"ratio", scalar}}, vec_n}},
   glsl(GLSLstd450Refract), refract},
  {Builtin::determinant, "determinant", pure, "By how much the matrix scales areas or volumes.",
   {{floats, {{"e", mat(PatternSize::c, PatternSize::c)}}, scalar}}, glsl(GLSLstd450Determinant),
   [](const Evaluation& call) { return determinant(call.arguments[0], 0, 0).value(call.store); }},
  {Builtin::transpose, "transpose", pure, "The matrix with its rows as columns.",
   {{floats, {{"e", mat(PatternSize::c, PatternSize::r)}}, mat(PatternSize::r, PatternSize::c)}}, core(spv::OpTranspose),
   transpose},
  };
  // clang-format on
}

}  // namespace shadestep::table
