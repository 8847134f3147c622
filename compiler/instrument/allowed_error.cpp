// From "Accuracy of Concrete Floating Point Expressions" in the WGSL specification. Where that says
// "inherited from" a formula, this has the formula's error to the first order.

#include "compiler/instrument/allowed_error.h"

#include <algorithm>

namespace shadestep {
namespace {

struct AllowedError {
  Builtin builtin;
  std::string_view bound;
};

// WGSL promises nothing beyond pi. There, this adds the rounding of the angle as it is reduced.
constexpr std::string_view sine_error = "sine + 2 * ulp * A";
constexpr std::string_view logarithm_error = "logarithm + 3 * ulp * V";
constexpr std::string_view area_error = "logarithm + 8 * ulp * (1 + V)";
// A derivative that is not `Fine` may be taken along the quad's other row or column.
constexpr std::string_view other_row = "abs(dpdyFine(dpdxFine(a)))";
constexpr std::string_view other_row_and_column = "2 * abs(dpdyFine(dpdxFine(a)))";

constexpr auto allowed_errors = std::to_array<AllowedError>({
    // Sums may be reassociated, so they round at the size of their operands.
    {Builtin::add, "rounding * (A + B)"},
    {Builtin::subtract, "rounding * (A + B)"},
    {Builtin::multiply, "rounding * (A * B)"},
    {Builtin::divide, "2.5 * ulp * V"},
    // Near a whole quotient, `trunc` may go either way.
    {Builtin::remainder,
     "rounding * A + B * (1 - step(2.5 * ulp * A / B, abs(a / b - round(a / b))))"},
    {Builtin::acos, "6.77e-5 + arc * V"},
    {Builtin::acosh, area_error},
    {Builtin::asin, "6.81e-5 + arc * V"},
    {Builtin::asinh, area_error},
    {Builtin::atan, "arc * V"},
    {Builtin::atan2, "arc * V"},
    {Builtin::atanh, area_error},
    {Builtin::cos, sine_error},
    {Builtin::cosh, "(4 + 2 * A) * ulp * V"},
    {Builtin::cross, "2 * rounding * (A.yzx * B.zxy + A.zxy * B.yzx)"},
    {Builtin::degrees, "2 * ulp * V"},
    {Builtin::determinant, "8 * rounding * V"},
    {Builtin::distance, "6 * ulp * V"},
    {Builtin::dot, "2 * rounding * dot(A, B)"},
    {Builtin::dpdx, other_row},
    {Builtin::dpdx_coarse, other_row},
    {Builtin::dpdy, other_row},
    {Builtin::dpdy_coarse, other_row},
    {Builtin::exp, "(3 + 2 * A) * ulp * V"},
    {Builtin::exp2, "(3 + 2 * A) * ulp * V"},
    {Builtin::fma, "rounding * (2 * A * B + C)"},
    {Builtin::fwidth, other_row_and_column},
    {Builtin::fwidth_coarse, other_row_and_column},
    {Builtin::inverse_sqrt, "2 * ulp * V"},
    {Builtin::length, "6 * ulp * V"},
    {Builtin::log, logarithm_error},
    {Builtin::log2, logarithm_error},
    {Builtin::mix, "rounding * (A + B) * (1 + 2 * C)"},
    {Builtin::normalize, "8 * ulp * V"},
    {Builtin::pow, "V * (B * logarithm + (3 + 5 * abs(b * log2(a))) * ulp)"},
    {Builtin::radians, "2 * ulp * V"},
    {Builtin::reflect, "rounding * (A + 8 * dot(A, B) * B)"},
    {Builtin::refract, "8 * ulp * (C * A + B)"},
    {Builtin::sin, sine_error},
    {Builtin::sinh, "(4 + 2 * A) * ulp * cosh(a)"},
    {Builtin::smoothstep, "8 * ulp * sign(v * (1 - v))"},
    {Builtin::sqrt, "4.5 * ulp * V"},
    {Builtin::tan, "(sine + 2 * ulp * A) * (1 + V) * sqrt(1 + v * v)"},
    {Builtin::tanh, "1e-5 + 8 * ulp"},
});

}  // namespace

std::string_view allowed_error(Builtin builtin) {
  const auto* const found = std::ranges::find(allowed_errors, builtin, &AllowedError::builtin);
  return found == allowed_errors.end() ? "" : found->bound;
}

std::string_view error_constants(Type scalar) {
  return scalar.is(TypeKind::f16)
             ? "const ulp = 0x1p-10f; const sine = 0x1p-7f; const logarithm = 0x1p-7f;"
               "const arc = 5 * ulp;"
             : "const ulp = 0x1p-23f; const sine = 0x1p-11f; const logarithm = 0x1p-21f;"
               "const arc = 4096 * ulp;";
}

}  // namespace shadestep
