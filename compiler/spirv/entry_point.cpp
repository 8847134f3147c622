#include "compiler/spirv/entry_point.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/spirv/arithmetic.h"

namespace shadestep::spirv {
namespace {

struct BuiltinVariable {
  BuiltinValue value;
  spv::BuiltIn builtin;
  spv::Capability capability = spv::CapabilityShader;
};

constexpr spv::Capability subgroups = spv::CapabilityGroupNonUniform;
constexpr auto builtin_variables = std::to_array<BuiltinVariable>({
    {BuiltinValue::clip_distances, spv::BuiltInClipDistance, spv::CapabilityClipDistance},
    {BuiltinValue::frag_depth, spv::BuiltInFragDepth},
    {BuiltinValue::front_facing, spv::BuiltInFrontFacing},
    {BuiltinValue::global_invocation_id, spv::BuiltInGlobalInvocationId},
    {BuiltinValue::instance_index, spv::BuiltInInstanceIndex},
    {BuiltinValue::local_invocation_id, spv::BuiltInLocalInvocationId},
    {BuiltinValue::local_invocation_index, spv::BuiltInLocalInvocationIndex},
    {BuiltinValue::num_subgroups, spv::BuiltInNumSubgroups, subgroups},
    {BuiltinValue::num_workgroups, spv::BuiltInNumWorkgroups},
    {BuiltinValue::position, spv::BuiltInPosition},
    {BuiltinValue::primitive_index, spv::BuiltInPrimitiveId, spv::CapabilityGeometry},
    {BuiltinValue::sample_index, spv::BuiltInSampleId, spv::CapabilitySampleRateShading},
    {BuiltinValue::sample_mask, spv::BuiltInSampleMask},
    {BuiltinValue::subgroup_id, spv::BuiltInSubgroupId, subgroups},
    {BuiltinValue::subgroup_invocation_id, spv::BuiltInSubgroupLocalInvocationId, subgroups},
    {BuiltinValue::subgroup_size, spv::BuiltInSubgroupSize, subgroups},
    {BuiltinValue::vertex_index, spv::BuiltInVertexIndex},
    {BuiltinValue::workgroup_id, spv::BuiltInWorkgroupId},
});

// In the order of Stage.
constexpr std::array execution_models = {spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                                         spv::ExecutionModelGLCompute};

// Few devices take f16 between stages, and f32 holds every f16.
Type carried_type(Type type) {
  return type.has(TypeTrait::has_f16) ? f32_type(type.count()) : type;
}

}  // namespace

Address EntryPoint::new_variable(spv::StorageClass storage, Type type, std::string_view name) {
  Types& types = code_.types();
  const Id id = code_.assembly().global_variable(types.pointer(storage, types.of(type)), storage);
  code_.assembly().name(id, name);
  variables_.push_back(id);
  return {.variable = id, .storage = storage, .type = type};
}

Address EntryPoint::builtin_variable(BuiltinValue builtin, spv::StorageClass storage, Type type) {
  Assembly& assembly = code_.assembly();
  Types& types = code_.types();
  const auto& row = *std::ranges::find(builtin_variables, builtin, &BuiltinVariable::value);
  const bool input = storage == spv::StorageClassInput;
  Address place = {.storage = storage, .type = type};
  Id content = types.of(type);
  if (builtin == BuiltinValue::sample_mask) {
    content = types.array(content, 1);
    place.path.push_back(code_.u32(0));
  }
  place.variable = assembly.global_variable(types.pointer(storage, content), storage);
  variables_.push_back(place.variable);
  assembly.require(row.capability);
  assembly.name(place.variable, spelling(builtin));
  assembly.decorate(
      place.variable, spv::DecorationBuiltIn,
      {input && builtin == BuiltinValue::position ? spv::BuiltInFragCoord : row.builtin});
  if (input && interface_.stage == Stage::fragment && type.is_integer()) {
    assembly.decorate(place.variable, spv::DecorationFlat);
  }
  return place;
}

Address EntryPoint::variable_for(const Varying& varying, spv::StorageClass storage) {
  Assembly& assembly = code_.assembly();
  const bool input = storage == spv::StorageClassInput;
  if (varying.builtin) {
    Address place = builtin_variable(*varying.builtin, storage, varying.type);
    if (varying.invariant) {
      assembly.decorate(place.variable, spv::DecorationInvariant);
    }
    return place;
  }
  const std::string name =
      fmt::format("{}_{}", input ? "in" : "out", varying.name.empty() ? "value" : varying.name);
  Address place = new_variable(storage, carried_type(varying.type), name);
  assembly.decorate(place.variable, spv::DecorationLocation, {*varying.location});
  if (varying.blend_src) {
    assembly.decorate(place.variable, spv::DecorationIndex, {*varying.blend_src});
  }
  if (input == (interface_.stage == Stage::fragment)) {
    interpolate(place.variable, varying);
  }
  return place;
}

void EntryPoint::interpolate(Id variable, const Varying& varying) {
  Assembly& assembly = code_.assembly();
  if (varying.interpolation == Interpolation::flat || varying.type.scalar().is_integer()) {
    assembly.decorate(variable, spv::DecorationFlat);
  } else if (varying.interpolation == Interpolation::linear) {
    assembly.decorate(variable, spv::DecorationNoPerspective);
  }
  if (varying.sampling == Sampling::centroid) {
    assembly.decorate(variable, spv::DecorationCentroid);
  } else if (varying.sampling == Sampling::sample) {
    assembly.require(spv::CapabilitySampleRateShading);
    assembly.decorate(variable, spv::DecorationSample);
  }
}

// x + extent.x * (y + extent.y * z)
Operand EntryPoint::linear_index(const Operand& id, const Operand& extent) {
  Operand index = code_.extract(id, 2);
  for (const uint32_t axis : {1U, 0U}) {
    index = code_.op(spv::OpIMul, u32_type(), {index.id, code_.extract(extent, axis).id});
    index = code_.op(spv::OpIAdd, u32_type(), {index.id, code_.extract(id, axis).id});
  }
  return index;
}

// SPIR-V lacks two of WGSL's inputs. They are computed from others, which may be declared only
// once.
Operand EntryPoint::read_builtin(BuiltinValue builtin, Type type) {
  const Type triple = u32_type(3);
  if (builtin == BuiltinValue::workgroup_index) {
    const Operand groups = read_builtin(BuiltinValue::num_workgroups, triple);
    return linear_index(read_builtin(BuiltinValue::workgroup_id, triple), groups);
  }
  if (builtin == BuiltinValue::global_invocation_index) {
    const auto& [x, y, z] = interface_.workgroup_size;
    const Operand size = code_.compose(triple, {code_.u32(x), code_.u32(y), code_.u32(z)});
    const Operand grid = code_.op(spv::OpIMul, triple,
                                  {read_builtin(BuiltinValue::num_workgroups, triple).id, size.id});
    return linear_index(read_builtin(BuiltinValue::global_invocation_id, triple), grid);
  }
  Operand& value = builtin_inputs_[builtin];
  if (!value) {
    value = load(code_, builtin_variable(builtin, spv::StorageClassInput, type));
  }
  return value;
}

void EntryPoint::count_instances_from_zero() {
  constexpr BuiltinValue builtin = BuiltinValue::instance_index;
  if (std::ranges::none_of(interface_.inputs,
                           [&](const Varying& input) { return input.builtin == builtin; })) {
    return;
  }
  const Address first = new_variable(spv::StorageClassInput, u32_type(), "base_instance");
  code_.assembly().require(spv::CapabilityDrawParameters);
  code_.assembly().decorate(first.variable, spv::DecorationBuiltIn, {spv::BuiltInBaseInstance});
  const Id index = read_builtin(builtin, u32_type()).id;
  builtin_inputs_[builtin] = code_.op(spv::OpISub, u32_type(), {index, load(code_, first).id});
}

Operand EntryPoint::read(const Varying& input) {
  const OriginScope scope(code_.assembly(), input.declaration);
  if (input.builtin) {
    return read_builtin(*input.builtin, input.type);
  }
  return write_conversion(code_, load(code_, variable_for(input, spv::StorageClassInput)),
                          input.type);
}

std::vector<Operand> EntryPoint::read_parameters() {
  std::vector<Operand> parameters;
  auto input = interface_.inputs.begin();
  for (const Node parameter : interface_.entry.parameters()) {
    const OriginScope scope(code_.assembly(), parameter);
    const Type type = parameter.type();
    if (type.is(TypeKind::structure)) {
      std::vector<Id> members(type.count());
      std::ranges::generate(members, [&] { return read(*input++).id; });
      parameters.push_back(code_.compose(type, members));
    } else {
      parameters.push_back(read(*input++));
    }
  }
  for (const Varying& output : interface_.outputs) {
    const OriginScope scope(code_.assembly(), output.declaration);
    outputs_.push_back(variable_for(output, spv::StorageClassOutput));
  }
  return parameters;
}

void EntryPoint::write_point_size() {
  const Address size = new_variable(spv::StorageClassOutput, f32_type(), "point_size");
  code_.assembly().decorate(size.variable, spv::DecorationBuiltIn, {spv::BuiltInPointSize});
  store(code_, size, {code_.number(f32_type(), 1), f32_type()});
}

void EntryPoint::write_result(const Operand& result) {
  for (uint32_t i = 0; i < outputs_.size(); ++i) {
    const Address& output = outputs_[i];
    const Operand value = result.type.is(TypeKind::structure) ? code_.extract(result, i) : result;
    if (!output.type.is(TypeKind::array)) {
      store(code_, output, write_conversion(code_, value, output.type));
      continue;
    }
    // The text languages know clip distances only one by one.
    for (uint32_t element = 0; element < output.type.count(); ++element) {
      const Operand distance = code_.extract(value, element);
      store(code_, part_of(code_, output, element), distance);
    }
  }
}

void EntryPoint::declare(Id function) {
  Assembly& assembly = code_.assembly();
  std::vector<uint32_t> operands = string_words(interface_.name);
  operands.insert(operands.end(), variables_.begin(), variables_.end());
  assembly.add(Section::entry_point, spv::OpEntryPoint,
               {execution_models[static_cast<size_t>(interface_.stage)], function}, operands);
  const auto mode = [&](spv::ExecutionMode which, OperandWords values = {}) {
    assembly.add(Section::execution_modes, spv::OpExecutionMode, {function, which}, values);
  };
  if (interface_.stage == Stage::compute) {
    mode(spv::ExecutionModeLocalSize, std::span<const uint32_t>(interface_.workgroup_size));
  } else if (interface_.stage == Stage::fragment) {
    mode(spv::ExecutionModeOriginUpperLeft);
  }
  for (const Varying& output : interface_.outputs) {
    if (output.builtin == BuiltinValue::frag_depth) {
      mode(spv::ExecutionModeDepthReplacing);
    }
    if (output.depth_mode) {
      mode(output.depth_mode == DepthMode::less ? spv::ExecutionModeDepthLess
                                                : spv::ExecutionModeDepthGreater);
    }
  }
}

}  // namespace shadestep::spirv
