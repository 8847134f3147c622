// Clamps a float before it becomes an integer, because WGSL gives the nearest integer that fits
// where a GPU gives anything.
//
//   u32(x)    ->    u32(clamp(x, 0.0f, 4294967040.0f))

#include "compiler/rewrite/rewriter.h"
#include "compiler/tree/half.h"

namespace shadestep::passes {

namespace {

struct IntegerRange {
  double low;
  double high;
};

// The extreme numbers that both types can hold.
IntegerRange shared_range(Type floating, Type integer) {
  const bool is_signed = integer.is(TypeKind::i32);
  if (floating.is(TypeKind::f16)) {
    return {is_signed ? -largest_f16 : 0.0, largest_f16};
  }
  return is_signed ? IntegerRange{-2147483648.0, 2147483520.0} : IntegerRange{0.0, 4294967040.0};
}

Node saturate(Rewriter& r, Construct conversion) {
  const Type to = conversion.type();
  if (conversion.phase() != Phase::runtime || conversion.arguments().size() != 1 ||
      !to.scalar().is_integer() || !conversion.arguments()[0].type().scalar().is_float()) {
    return conversion;
  }
  r.because("A float outside the integer's range must become the nearest value that fits.");
  const Node value = conversion.arguments()[0];
  const IntegerRange range = shared_range(value.type().scalar(), to.scalar());
  return r.with_child(conversion, 1,
                      r.call(Builtin::clamp, {value, r.number(value.type(), range.low),
                                              r.number(value.type(), range.high)}));
}

void run_saturate_conversions(Rewriter& r, PassContext& /*context*/) {
  r.apply<Construct>([&](Construct node) { return saturate(r, r.descend(node).as<Construct>()); });
}

}  // namespace

Pass saturate_conversions() {
  return {
      .name = "saturate-conversions",
      .summary = "Clamps floats that are converted to integers.",
      .explanation =
          "Converting a float that does not fit, such as -1.0 to `u32`, is undefined in SPIR-V, "
          "GLSL and MSL, and devices give different numbers. WGSL asks for the nearest integer "
          "that the float type can also hold, so the float is clamped to that range first. Tint "
          "and naga both add this clamp.",
      .trigger = "conversions from a float to an integer",
      .example_before = "let n = u32(x);",
      .example_after = "let n = u32(clamp(x, 0.0f, 4294967040.0f));",
      .effect = Effect::restores,
      .needs_absent = {Form::overrides, Form::shadowed_names},
      .run = run_saturate_conversions,
  };
}

}  // namespace shadestep::passes
