#include "compiler/spirv/buffer_views.h"

#include "compiler/spirv/arithmetic.h"

namespace shadestep::spirv {
namespace {

Id u32_op(Code& code, spv::Op op, Id left, Id right) {
  return code.op(op, u32_type(), {left, right}).id;
}

// A uniform buffer is an array of vec4u, since no closer stride is allowed there.
Id word_pointer(Code& code, const Address& place) {
  const ViewedBytes& view = *place.view;
  Id index = u32_op(code, spv::OpShiftRightLogical, view.offset, code.u32(2));
  if (view.word_count != 0) {
    index = code.math(GLSLstd450UMin, u32_type(), {index, code.u32(view.word_count - 1)}).id;
  }
  Address word = {
      .variable = place.variable, .storage = place.storage, .type = u32_type(), .path = place.path};
  if (place.storage == spv::StorageClassUniform) {
    word.path.push_back(u32_op(code, spv::OpShiftRightLogical, index, code.u32(2)));
    index = u32_op(code, spv::OpBitwiseAnd, index, code.u32(3));
  }
  word.path.push_back(index);
  return pointer_to(code, word);
}

// Where an f16 begins in its word: bit 0 or 16.
Id half_shift(Code& code, const Address& place) {
  return u32_op(code, spv::OpIMul, u32_op(code, spv::OpBitwiseAnd, place.view->offset, code.u32(2)),
                code.u32(8));
}

// Another invocation may be writing the other half of the word.
void store_half(Code& code, const Address& place, const Operand& half) {
  const Operand pair =
      code.compose(Store::vector(half.type, 2), {half.id, code.number(half.type, 0)});
  const Id shift = half_shift(code, place);
  const Id bits = u32_op(code, spv::OpShiftLeftLogical,
                         code.op(spv::OpBitcast, u32_type(), {pair.id}).id, shift);
  const Id others = u32_op(code, spv::OpShiftRightLogical, code.u32(0xffff0000), shift);
  const Id pointer = word_pointer(code, place);
  const Id scope = code.u32(place.storage == spv::StorageClassWorkgroup ? spv::ScopeWorkgroup
                                                                        : spv::ScopeDevice);
  code.op(spv::OpAtomicAnd, u32_type(), {pointer, scope, code.u32(0), others});
  code.op(spv::OpAtomicOr, u32_type(), {pointer, scope, code.u32(0), bits});
}

uint32_t stride_of(Type type) { return static_cast<uint32_t>(type.stride()); }

}  // namespace

uint32_t word_count(Type buffer) { return static_cast<uint32_t>(round_up(buffer.count(), 4) / 4); }

void advance_view(Code& code, Address& place, uint32_t index) {
  const Type type = place.type;
  const Id bytes =
      code.u32(type.is(TypeKind::structure) ? static_cast<uint32_t>(type.members()[index].offset)
                                            : index * stride_of(type));
  ViewedBytes& view = *place.view;
  if (index != 0) {
    view.offset = u32_op(code, spv::OpIAdd, view.offset, bytes);
  }
  if (index != 0 && type.part(index).is_runtime_array()) {
    view.size = u32_op(code, spv::OpISub, view.size, bytes);
  }
}

void advance_view(Code& code, Address& place, const Operand& index) {
  const Id bytes = u32_op(code, spv::OpIMul, index.id, code.u32(stride_of(place.type)));
  place.view->offset = u32_op(code, spv::OpIAdd, place.view->offset, bytes);
}

Operand load_viewed(Code& code, const Address& place) {
  const Operand word = code.op(spv::OpLoad, u32_type(), {word_pointer(code, place)});
  if (place.type.is(TypeKind::f16)) {
    const Id low = u32_op(code, spv::OpShiftRightLogical, word.id, half_shift(code, place));
    return code.extract(code.op(spv::OpBitcast, Store::vector(place.type, 2), {low}), 0);
  }
  return write_function(code, Builtin::bitcast, place.type, {&word, 1});
}

void store_viewed(Code& code, const Address& place, const Operand& value) {
  if (place.type.is(TypeKind::f16)) {
    store_half(code, place, value);
    return;
  }
  const Operand word = write_function(code, Builtin::bitcast, u32_type(), {&value, 1});
  code.effect(spv::OpStore, {word_pointer(code, place), word.id});
}

}  // namespace shadestep::spirv
