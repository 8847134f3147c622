// Writes in WGSL the builtins that the target lacks, or defines for fewer arguments than WGSL does.
//
//   smoothstep(high, low, x)    ->    fn smoothstep_f32(edge0: f32, edge1: f32, x: f32) -> f32 {
//                                       let t = saturate((x - edge0) / (edge1 - edge0));
//                                       return t * t * (3.0f - 2.0f * t);
//                                     }

#include <algorithm>
#include <array>
#include <string_view>

#include "compiler/rewrite/snippets.h"

namespace shadestep::passes {

namespace {

bool on_hlsl(BuiltinCall /*call*/, Target target) { return target == Target::hlsl; }

template <uint32_t Count>
bool on_hlsl_with_components(BuiltinCall call, Target target) {
  return target == Target::hlsl && call.type().count() == Count;
}

// If its last two arguments are constants, the checker has already found them in range.
bool range_unchecked(BuiltinCall call, Target /*target*/) {
  const auto range = call.arguments().last(2);
  return !range[0].value() || !range[1].value();
}

bool edges_may_descend(BuiltinCall call, Target /*target*/) {
  const Value low = call.argument(0).value();
  const Value high = call.argument(1).value();
  bool ascend = low && high;
  for (uint32_t i = 0; ascend && i < call.type().count(); ++i) {
    ascend = low[i].as_float() < high[i].as_float();
  }
  return !ascend;
}

// A function that takes the builtin's arguments as they are. $T is the type of its result.
struct Replacement {
  Builtin builtin;
  bool (*is_needed)(BuiltinCall, Target);
  std::string_view reason;
  std::string_view wgsl;
};

constexpr std::string_view bits_reason =
    "WGSL cuts a range of bits off at bit 32, while the target leaves a longer one undefined.";
constexpr std::string_view hyperbolic_reason = "HLSL has no inverse hyperbolic functions.";
constexpr std::string_view quantize_reason = "HLSL rounds to an f16 only by packing and unpacking.";

constexpr std::array replacements{
    Replacement{Builtin::clamp, range_unchecked,
                "WGSL defines `clamp` when its bounds are reversed, and the target does not.", R"(
      fn f(e: $T, low: $T, high: $T) -> $T { return min(max(e, low), high); })"},
    Replacement{Builtin::smoothstep, edges_may_descend,
                "WGSL lets the edges of `smoothstep` descend, and the target does not.", R"(
      fn f(edge0: $T, edge1: $T, x: $T) -> $T {
        let t = saturate((x - edge0) / (edge1 - edge0));
        return t * t * (3.0 - 2.0 * t);
      })"},
    Replacement{Builtin::extract_bits, range_unchecked, bits_reason, R"(
      fn f(e: $T, offset: u32, count: u32) -> $T {
        let start = min(offset, 32u);
        return extractBits(e, start, min(count, 32u - start));
      })"},
    Replacement{Builtin::insert_bits, range_unchecked, bits_reason, R"(
      fn f(e: $T, bits: $T, offset: u32, count: u32) -> $T {
        let start = min(offset, 32u);
        return insertBits(e, bits, start, min(count, 32u - start));
      })"},
    Replacement{Builtin::asinh, on_hlsl, hyperbolic_reason, R"(
      fn f(x: $T) -> $T { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); })"},
    Replacement{Builtin::acosh, on_hlsl, hyperbolic_reason, R"(
      fn f(x: $T) -> $T { return log(x + sqrt(x * x - 1.0)); })"},
    Replacement{Builtin::atanh, on_hlsl, hyperbolic_reason, R"(
      fn f(x: $T) -> $T { return log((1.0 + x) / (1.0 - x)) * 0.5; })"},
    Replacement{Builtin::quantize_to_f16, on_hlsl_with_components<1>, quantize_reason, R"(
      fn f(x: $T) -> $T { return unpack2x16float(pack2x16float(vec2(x))).x; })"},
    Replacement{Builtin::quantize_to_f16, on_hlsl_with_components<2>, quantize_reason, R"(
      fn f(x: $T) -> $T { return unpack2x16float(pack2x16float(x)); })"},
    Replacement{Builtin::quantize_to_f16, on_hlsl_with_components<3>, quantize_reason, R"(
      fn f(x: $T) -> $T {
        return vec3(unpack2x16float(pack2x16float(x.xy)), unpack2x16float(pack2x16float(x.zz)).x);
      })"},
    Replacement{Builtin::quantize_to_f16, on_hlsl_with_components<4>, quantize_reason, R"(
      fn f(x: $T) -> $T {
        return vec4(unpack2x16float(pack2x16float(x.xy)), unpack2x16float(pack2x16float(x.zw)));
      })"},
};

Node clamp_bias(Rewriter& r, BuiltinCall call) {
  constexpr float lowest = -16.0F;
  constexpr float highest = 15.99F;
  const Node bias = texture_arguments(call).bias;
  if (bias.value() && bias.value().as_float() >= lowest && bias.value().as_float() <= highest) {
    return call;
  }
  r.because("WGSL clamps the bias, while the target leaves a larger one undefined.");
  const auto position = std::ranges::find(call.children(), bias) - call.children().begin();
  return r.with_child(call, static_cast<size_t>(position),
                      r.call(Builtin::clamp, {bias, r.f32(lowest), r.f32(highest)}));
}

Node polyfill(Rewriter& r, Snippets& snippets, BuiltinCall call, Target target) {
  if (call.phase() != Phase::runtime) {
    return call;
  }
  for (const Replacement& replacement : replacements) {
    if (replacement.builtin == call.builtin() && replacement.is_needed(call, target)) {
      r.because(replacement.reason);
      return snippets.polyfill(spelling(call.builtin()), call.type(), replacement.wgsl,
                               call.arguments());
    }
  }
  if (call.builtin() == Builtin::texture_sample_bias) {
    return clamp_bias(r, call);
  }
  return call;
}

void run_polyfill_builtins(Rewriter& r, PassContext& context) {
  Snippets snippets(r);
  r.apply<BuiltinCall>([&](BuiltinCall call) {
    return polyfill(r, snippets, r.descend(call).as<BuiltinCall>(), context.options.target);
  });
}

}  // namespace

Pass polyfill_builtins() {
  return {
      .name = "polyfill-builtins",
      .summary = "Writes out builtins that the target lacks or defines differently.",
      .explanation =
          "Most WGSL builtins are one instruction on the target. Some are missing there, such as "
          "`asinh` in HLSL. Others are undefined for arguments that WGSL allows: `clamp` with "
          "reversed bounds, `smoothstep` with descending edges, `extractBits` past bit 32. Those "
          "calls go to a polyfill, a small function written in WGSL itself. Tint and naga each "
          "keep such a list for every target.",
      .trigger = "builtins that the target lacks, or whose arguments may be outside its range",
      .example_before = "let y = clamp(x, low, high);",
      .example_after =
          "fn clamp_i32(e: i32, low: i32, high: i32) -> i32 {\n"
          "  return min(max(e, low), high);\n}\nlet y = clamp_i32(x, low, high);",
      .effect = Effect::restores,
      .needs_absent = {Form::overrides, Form::shadowed_names},
      .run = run_polyfill_builtins,
  };
}

}  // namespace shadestep::passes
