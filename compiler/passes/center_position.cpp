// Keeps `position.xy` at the pixel's centre in a shader that runs once for each sample, where the
// targets give the sample's own place.
//
//       fn fs(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) {
//
//   ->  fn fs(@builtin(position) p_at_sample: vec4f, @builtin(sample_index) i: u32) {
//         let p = vec4f(floor(p_at_sample.xy) + vec2f(0.5), p_at_sample.zw);

#include <fmt/format.h>

#include <algorithm>

#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/parts.h"

namespace shadestep::passes {
namespace {

// Whether this parameter or member makes the shader run for each sample.
bool asks_for_samples(const Program& program, Node input) {
  if (input.type().is(TypeKind::structure)) {
    return std::ranges::any_of(program.declaration(input.type().symbol()).children(),
                               [&](Node member) { return asks_for_samples(program, member); });
  }
  const Node attributes = Variable{input}.attributes();
  const Attribute interpolate = find_attribute(attributes, AttributeKind::interpolate);
  return is_builtin(attributes, BuiltinValue::sample_index) ||
         (interpolate && interpolate.sampling() == Sampling::sample);
}

Node centered(Rewriter& r, Node position) {
  return r.because(
      "The target gives the sample's place, and WGSL promises the pixel's centre.", [&] {
        const Node corner = r.call(Builtin::floor, {r.dot(position, "xy")});
        const Node half = r.construct(corner.type(), {r.f32(0.5F)});
        return r.construct(position.type(),
                           {r.binary(Builtin::add, corner, half), r.dot(position, "zw")});
      });
}

void run_center_position(Rewriter& r, PassContext& /*context*/) {
  const Function entry = sole_entry(r.program());
  if (entry.stage() != Stage::fragment || std::ranges::none_of(entry.parameters(), [&](Node each) {
        return asks_for_samples(r.program(), each);
      })) {
    return;
  }
  edit_parameters(r, [&](Variable parameter) -> std::vector<Node> {
    const auto member = find_builtin_member(r.program(), parameter.type(), BuiltinValue::position);
    if (!member && !is_builtin(parameter.attributes(), BuiltinValue::position)) {
      return {parameter};
    }
    r.because("What the target gives comes in under another name.");
    const Node given =
        r.variable(Kind::parameter, r.fresh(fmt::format("{}_at_sample", r.name_of(parameter))),
                   {parameter.attributes(), parameter.type_name()});
    Node value = r.name(given);
    if (member) {
      r.because("The struct is put together again, with its other members as they came.");
      std::vector<Node> members = members_of(r, value, "inputs");
      members[*member] = centered(r, members[*member]);
      value = r.construct(parameter.type(), members);
    } else {
      value = centered(r, value);
    }
    r.because("The body finds the corrected value under the parameter's old name.");
    r.emit(r.variable(Kind::let, parameter.symbol(), {.initializer = value}));
    return {given};
  });
}

}  // namespace

Pass center_position() {
  return {
      .name = "center-position",
      .summary = "Keeps `position` at the pixel's centre when each sample is shaded.",
      .explanation =
          "A fragment shader that takes sample_index, or a value interpolated at the sample, runs "
          "once for each sample. Vulkan, OpenGL and Direct3D then move the position to that "
          "sample, while in WebGPU it stays at the pixel's centre. So a pattern or a texel address "
          "made from it would shift with the sample. This pass rounds x and y back to the centre. "
          "The depth and w remain the sample's.",
      .trigger = "a fragment shader that takes `position` and runs for each sample",
      .example_before = "fn fs(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) {",
      .example_after =
          "fn fs(@builtin(position) p_at_sample: vec4f, @builtin(sample_index) i: u32) {\n"
          "  let p = vec4f(floor(p_at_sample.xy) + vec2f(0.5), p_at_sample.zw);",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names},
      .run = run_center_position,
  };
}

}  // namespace shadestep::passes
