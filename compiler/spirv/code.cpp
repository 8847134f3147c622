#include "compiler/spirv/code.h"

#include <bit>

#include "compiler/tree/half.h"

namespace shadestep::spirv {

Id Constants::of(Value value) {
  const Type type = value.type();
  if (type.is_scalar()) {
    return scalar(type, type.is_float() ? value.as_float() : static_cast<double>(value.as_int()));
  }
  if (value.is_zero()) {
    return zero(type);
  }
  Id& id = composites_[std::bit_cast<uintptr_t>(value)];
  if (id == 0) {
    id = composite(value);
  }
  return id;
}

Id Constants::composite(Value value) {
  std::vector<Id> parts(value.type().count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = of(value[i]);
  }
  return assembly_.shared_constant(spv::OpConstantComposite, types_.of(value.type()), parts);
}

Id Constants::zero(Type type) {
  return type.is_scalar() ? scalar(type, 0)
                          : assembly_.shared_constant(spv::OpConstantNull, types_.of(type));
}

Id Constants::number(Type type, double number) {
  if (type.is_scalar()) {
    return scalar(type, number);
  }
  const std::vector<Id> parts(type.count(), scalar(type.element(), number));
  return assembly_.shared_constant(spv::OpConstantComposite, types_.of(type), parts);
}

// A double holds every concrete scalar exactly.
Id Constants::scalar(Type type, double number) {
  const Id type_id = types_.of(type);
  if (type.is(TypeKind::boolean)) {
    return assembly_.shared_constant(number != 0 ? spv::OpConstantTrue : spv::OpConstantFalse,
                                     type_id);
  }
  uint32_t bits = 0;
  if (type.is(TypeKind::f16)) {
    bits = to_half_bits(number);
  } else if (type.is_float()) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(number));
  } else {
    bits = static_cast<uint32_t>(static_cast<int64_t>(number));
  }
  return assembly_.shared_constant(spv::OpConstant, type_id, {bits});
}

Id Constants::table(Value value, std::string_view name) {
  const Id content = of(value);
  Id& id = tables_[content];
  if (id == 0) {
    const Id pointer = types_.pointer(spv::StorageClassPrivate, types_.of(value.type()));
    id = assembly_.global_variable(pointer, spv::StorageClassPrivate, content);
    assembly_.name(id, name);
  }
  return id;
}

std::vector<Id> Code::begin_function(Id function, Id result_type, OperandWords parameter_types) {
  std::vector<Id> signature = {result_type};
  signature.insert(signature.end(), parameter_types.begin(), parameter_types.end());
  const Id function_type = assembly_.shared_type(spv::OpTypeFunction, signature);
  const Node origin = assembly_.origin();
  head_.add(origin, spv::OpFunction,
            {result_type, function, spv::FunctionControlMaskNone, function_type});
  std::vector<Id> parameters;
  for (const Id type : parameter_types) {
    parameters.push_back(assembly_.new_id());
    head_.add(origin, spv::OpFunctionParameter, {type, parameters.back()});
  }
  block_ = new_label();
  head_.add(origin, spv::OpLabel, {block_});
  return parameters;
}

void Code::end_function() {
  effect(spv::OpFunctionEnd);
  assembly_.add_function(head_);
  assembly_.add_function(body_);
  head_.clear();
  body_.clear();
}

void Code::begin_block(Id label) {
  effect(spv::OpLabel, {label});
  block_ = label;
}

void Code::end_block(spv::Op terminator, OperandWords operands, OperandWords more) {
  effect(terminator, operands, more);
  block_ = 0;
}

Id Code::local_variable(Type type) {
  const Id pointer = types_.pointer(spv::StorageClassFunction, types_.of(type));
  const Id id = assembly_.new_id();
  head_.add(assembly_.origin(), spv::OpVariable, {pointer, id, spv::StorageClassFunction});
  return id;
}

void Code::effect(spv::Op op, OperandWords operands, OperandWords more) {
  body_.add(assembly_.origin(), op, operands, more);
}

Id Code::result(spv::Op op, Id type, OperandWords operands) {
  const Id id = assembly_.new_id();
  effect(op, {type, id}, operands);
  return id;
}

Operand Code::op(spv::Op op, Type type, OperandWords operands) {
  return {result(op, types_.of(type), operands), type};
}

Operand Code::math(GLSLstd450 function, Type type, OperandWords operands) {
  const Id id = assembly_.new_id();
  effect(spv::OpExtInst, {types_.of(type), id, assembly_.math_set(), function}, operands);
  return {id, type};
}

Operand Code::extract(const Operand& composite, uint32_t index) {
  if (composite.constant) {
    return constant(composite.constant[index]);
  }
  return op(spv::OpCompositeExtract, composite.type.part(index), {composite.id, index});
}

Operand Code::shuffle(const Operand& vector, OperandWords components) {
  if (components.size() == 1) {
    return extract(vector, components[0]);
  }
  std::vector<uint32_t> operands = {vector.id, vector.id};
  operands.insert(operands.end(), components.begin(), components.end());
  const auto count = static_cast<uint32_t>(components.size());
  return op(spv::OpVectorShuffle, Store::vector(vector.type.element(), count), operands);
}

Operand Code::widen(const Operand& value, uint32_t count) {
  if (!value.type.is_scalar() || count == 1) {
    return value;
  }
  const Type type = Store::vector(value.type, count);
  const std::vector<Id> copies(count, value.id);
  if (value.constant) {
    return {assembly_.shared_constant(spv::OpConstantComposite, types_.of(type), copies), type};
  }
  return compose(type, copies);
}

}  // namespace shadestep::spirv
