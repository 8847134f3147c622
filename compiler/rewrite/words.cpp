#include "compiler/rewrite/words.h"

#include "compiler/layout/layout.h"
#include "compiler/rewrite/parts.h"

namespace shadestep {
namespace {

Type u32_type() { return Store::basic(TypeKind::u32); }

}  // namespace

ByteOffset offset_of_part(Rewriter& r, ByteOffset start, Type whole, Node index) {
  if (const Value constant = index.value()) {
    const auto at = static_cast<uint64_t>(constant.as_int());
    start.fixed += whole.is(TypeKind::structure) ? whole.members()[at].offset : at * whole.stride();
    return start;
  }
  const Node count = index.type() == u32_type() ? index : r.construct(u32_type(), {index});
  const Node bytes =
      r.binary(Builtin::multiply, count, r.u32(static_cast<uint32_t>(whole.stride())));
  return {start.dynamic ? r.binary(Builtin::add, start.dynamic, bytes) : bytes, start.fixed};
}

Node index_of(Rewriter& r, Accessor access) {
  const std::optional<uint32_t> part = constant_part(access);
  return part ? r.u32(*part) : r.rewrite(Index{access}.index());
}

Node offset_expression(Rewriter& r, ByteOffset offset) {
  const auto fixed = static_cast<uint32_t>(offset.fixed);
  if (!offset.dynamic) {
    return r.u32(fixed);
  }
  return fixed == 0 ? offset.dynamic : r.binary(Builtin::add, offset.dynamic, r.u32(fixed));
}

ByteOffset WordArray::named(ByteOffset offset) const {
  if (!offset.dynamic || offset.dynamic.is(Kind::name)) {
    return offset;
  }
  return {r_.because("The offset in bytes is worked out once, for all the words that it leads to.",
                     [&] { return r_.hoist("offset", offset_expression(r_, offset)); })};
}

// offset % within / unit
Node WordArray::digit(ByteOffset offset, uint32_t unit, uint32_t within) const {
  if (!offset.dynamic) {
    return r_.u32(
        static_cast<uint32_t>((within != 0 ? offset.fixed % within : offset.fixed) / unit));
  }
  const Node bytes = offset_expression(r_, offset);
  const Node rest = within != 0 ? r_.binary(Builtin::remainder, bytes, r_.u32(within)) : bytes;
  return r_.binary(Builtin::divide, rest, r_.u32(unit));
}

Node WordArray::word(ByteOffset offset) const {
  if (element().is(TypeKind::vector)) {
    return part_at(r_, r_.index(array_, digit(offset, row_bytes)), digit(offset, 4, row_bytes));
  }
  return r_.index(array_, digit(offset, 4));
}

Node WordArray::read_word(ByteOffset offset) const {
  if (uniformly_ || element().is(TypeKind::atomic)) {
    return r_.call(uniformly_ ? Builtin::workgroup_uniform_load : Builtin::atomic_load,
                   {r_.address_of(word(offset))});
  }
  return r_.load(word(offset));
}

Node WordArray::reinterpret(Node value, Type as) const {
  return value.type() == as ? value : r_.call(Builtin::bitcast, {value}, r_.type_name(as));
}

Node WordArray::read(Type type, ByteOffset offset) const {
  offset = named(offset);
  if (type.is(TypeKind::f16)) {
    const Node pair = r_.call(Builtin::unpack2x16float, {read_word(offset)});
    return r_.construct(type, {part_at(r_, pair, digit(offset, 2, 4))});
  }
  if (type.is_scalar()) {
    return reinterpret(read_word(offset), type);
  }
  if (type.is(TypeKind::vector) && type.size() == element().size() && type.size() == row_bytes) {
    return reinterpret(r_.load(r_.index(array_, digit(offset, row_bytes))), type);
  }
  return assemble(r_, type, [&](Node index) {
    return read(part_at(type, index), offset_of_part(r_, offset, type, index));
  });
}

// Clears the f16's half of the word and sets it, so that the other half is never written.
void WordArray::emit_write_half(Node value, ByteOffset offset) const {
  const Type vec2f = Store::vector(Store::basic(TypeKind::f32), 2);
  const Node widened = r_.construct(vec2f.element(), {value});
  const Node bits = r_.call(Builtin::pack2x16float, {r_.construct(vec2f, {widened, r_.f32(0)})});
  const Node shift = r_.binary(Builtin::multiply, digit(offset, 2, 4), r_.u32(16));
  const Node others = r_.binary(Builtin::shift_right, r_.u32(0xffff0000U), shift);
  const Node pointer = r_.address_of(word(offset));
  const Node half = r_.hoist("half_bits", r_.binary(Builtin::shift_left, bits, shift));
  r_.emit(r_.call_statement(r_.call(Builtin::atomic_and, {pointer, others})));
  r_.emit(r_.call_statement(r_.call(Builtin::atomic_or, {pointer, half})));
}

void WordArray::emit_write(Node value, ByteOffset offset) const {
  const Type type = value.type().value_type();
  offset = named(offset);
  if (type.is(TypeKind::f16)) {
    r_.because("An f16 is half of a word, so atomics clear and set it without touching the other.",
               [&] { emit_write_half(value, offset); });
  } else if (!type.is_scalar()) {
    emit_for_each_part(r_, type, [&](Node index) {
      emit_write(part_at(r_, value, index), offset_of_part(r_, offset, type, index));
    });
  } else if (element().is(TypeKind::atomic)) {
    const Node bits = reinterpret(r_.load(value), u32_type());
    r_.emit(r_.call_statement(r_.call(Builtin::atomic_store, {r_.address_of(word(offset)), bits})));
  } else {
    r_.emit(r_.assign(word(offset), reinterpret(r_.load(value), u32_type())));
  }
}

}  // namespace shadestep
