// What each function of GLSL.std.450 does.

#include <array>

#include "compiler/graph/instruction_text.h"

namespace shadestep::graph {

std::span<const InstructionMeaning> math_meanings() {
  static constexpr auto all = std::to_array<InstructionMeaning>({
      {"Round", "The nearest whole number. A half may go either way."},
      {"RoundEven", "The nearest whole number. A half goes to the even one, as in WGSL's `round`."},
      {"Trunc", "Drops the fraction, rounding towards zero."},
      {"Floor", "The largest whole number that is not above x."},
      {"Ceil", "The smallest whole number that is not below x."},
      {"Fract", "`x - floor(x)`."},
      {"FAbs", "A float without its sign."},
      {"SAbs", "A signed integer without its sign. The lowest number stays as it is."},
      {"FSign", "-1, 0 or 1, as a float is negative, zero or positive."},
      {"SSign", "-1, 0 or 1, as an integer is negative, zero or positive."},
      {"Radians", "Turns degrees into radians."},
      {"Degrees", "Turns radians into degrees."},
      {"Sin",
       "The sine of an angle in radians. Vulkan promises its accuracy only between -π and π."},
      {"Cos",
       "The cosine of an angle in radians. Vulkan promises its accuracy only between -π and π."},
      {"Tan", "The tangent of an angle in radians."},
      {"Asin", "The angle that has this sine. It is undefined outside -1 to 1."},
      {"Acos", "The angle that has this cosine. It is undefined outside -1 to 1."},
      {"Atan", "The angle that has this tangent."},
      {"Atan2",
       "The angle of the point with this y and this x, from -π to π. It is undefined if both are "
       "0."},
      {"Sinh", "The hyperbolic sine."},
      {"Cosh", "The hyperbolic cosine."},
      {"Tanh", "The hyperbolic tangent."},
      {"Asinh", "The inverse of the hyperbolic sine."},
      {"Acosh", "The inverse of the hyperbolic cosine. It is undefined below 1."},
      {"Atanh",
       "The inverse of the hyperbolic tangent. It is undefined unless x lies between -1 and 1."},
      {"Pow",
       "x to the power y. It is undefined for a negative x, and for an x of 0 unless y is "
       "positive."},
      {"Exp", "e to the power x."},
      {"Exp2", "2 to the power x."},
      {"Log", "The natural logarithm. It is undefined unless x is positive."},
      {"Log2", "The logarithm to base 2. It is undefined unless x is positive."},
      {"Sqrt", "The square root. It is undefined for a negative x."},
      {"InverseSqrt", "1 over the square root. It is undefined unless x is positive."},
      {"Determinant", "The determinant of a square matrix."},
      {"MatrixInverse", "The inverse of a square matrix. It is undefined if there is none."},
      {"Modf", "Gives a float's fraction, and stores its whole part through a pointer."},
      {"ModfStruct", "Splits a float into its fraction and its whole part, both with its sign."},
      {"Frexp", "Gives a float's significand, and stores its exponent through a pointer."},
      {"FrexpStruct",
       "Splits a float into a significand, from 0.5 up to 1 in size, and a power of 2."},
      {"Ldexp", "x times 2 to an integer power."},
      {"FMin", "The smaller of two floats. With a NaN it may be either."},
      {"UMin", "The smaller of two unsigned integers."},
      {"SMin", "The smaller of two signed integers."},
      {"NMin", "The smaller of two floats. If one is NaN, it is the other."},
      {"FMax", "The larger of two floats. With a NaN it may be either."},
      {"UMax", "The larger of two unsigned integers."},
      {"SMax", "The larger of two signed integers."},
      {"NMax", "The larger of two floats. If one is NaN, it is the other."},
      {"FClamp",
       "Keeps a float between a low and a high bound. It is undefined if they are the wrong way "
       "round."},
      {"UClamp",
       "Keeps an unsigned integer between a low and a high bound. It is undefined if they are the "
       "wrong way round."},
      {"SClamp",
       "Keeps a signed integer between a low and a high bound. It is undefined if they are the "
       "wrong way round."},
      {"NClamp", "Keeps a float between a low and a high bound. A NaN becomes the low one."},
      {"FMix", "Blends two values: `x * (1 - a) + y * a`."},
      {"Step", "0 if the second operand is below the first, and otherwise 1."},
      {"SmoothStep",
       "Rises smoothly from 0 to 1 as the third operand goes from the first to the second. It is "
       "undefined unless the first is lower."},
      {"Fma", "`a * b + c`, which the device may round only once."},
      {"PackSnorm4x8", "Packs four floats from -1 to 1 into the bytes of one integer."},
      {"PackUnorm4x8", "Packs four floats from 0 to 1 into the bytes of one integer."},
      {"PackSnorm2x16", "Packs two floats from -1 to 1 into the halves of one integer."},
      {"PackUnorm2x16", "Packs two floats from 0 to 1 into the halves of one integer."},
      {"PackHalf2x16", "Packs two floats into one integer, as 16-bit floats."},
      {"UnpackSnorm4x8", "Reads the bytes of an integer as four floats from -1 to 1."},
      {"UnpackUnorm4x8", "Reads the bytes of an integer as four floats from 0 to 1."},
      {"UnpackSnorm2x16", "Reads the halves of an integer as two floats from -1 to 1."},
      {"UnpackUnorm2x16", "Reads the halves of an integer as two floats from 0 to 1."},
      {"UnpackHalf2x16", "Reads the halves of an integer as two 16-bit floats."},
      {"Length", "The length of a vector."},
      {"Distance", "The distance between two points."},
      {"Cross", "The cross product, which is at right angles to both vectors."},
      {"Normalize", "The vector of length 1 in the same direction. A zero vector has none."},
      {"FaceForward",
       "The first vector if the other two point against each other, and otherwise its opposite."},
      {"Reflect", "The direction of a ray after it bounces off a surface with this unit normal."},
      {"Refract",
       "The direction of a ray after it enters a surface, given the normal and the ratio of the "
       "indices of refraction. Zero if it cannot enter."},
      {"FindILsb", "The place of the lowest bit that is set, or -1 if none is."},
      {"FindSMsb", "The place of the highest bit that differs from the sign, or -1 if none does."},
      {"FindUMsb", "The place of the highest bit that is set, or -1 if none is."},
  });
  return all;
}

}  // namespace shadestep::graph
