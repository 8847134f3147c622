// The builtin functions that only compute a value. Most are one instruction, which the table of
// builtins names; the rest are spelled out here.

#include <algorithm>

#include "compiler/builtins/table.h"
#include "compiler/spirv/arithmetic.h"

namespace shadestep::spirv {
namespace {

Type halves_type(uint32_t count) { return Store::vector(Store::basic(TypeKind::f16), count); }

Operand reinterpret(Code& code, const Operand& value, Type to) {
  return value.type == to ? value : code.op(spv::OpBitcast, to, {value.id});
}

// SPIR-V could do this at once, but the text languages can only pack two halves into a u32.
Operand halves_to_words(Code& code, const Operand& halves) {
  if (halves.type.count() == 2) {
    return reinterpret(code, halves, u32_type());
  }
  return code.compose(u32_type(2), {halves_to_words(code, code.shuffle(halves, {0, 1})).id,
                                    halves_to_words(code, code.shuffle(halves, {2, 3})).id});
}

Operand words_to_halves(Code& code, const Operand& words) {
  if (words.type.is_scalar()) {
    return reinterpret(code, words, halves_type(2));
  }
  return code.compose(halves_type(4), {words_to_halves(code, code.extract(words, 0)).id,
                                       words_to_halves(code, code.extract(words, 1)).id});
}

Operand bitcast(Code& code, const Operand& value, Type to) {
  if (value.type != to && value.type.has(TypeTrait::has_f16)) {
    return reinterpret(code, halves_to_words(code, value), to);
  }
  if (value.type != to && to.has(TypeTrait::has_f16)) {
    return words_to_halves(code, reinterpret(code, value, u32_type(value.type.count())));
  }
  return reinterpret(code, value, to);
}

Operand combine_components(Code& code, spv::Op op, const Operand& vector) {
  Operand total = code.extract(vector, 0);
  for (uint32_t i = 1; i < vector.type.count(); ++i) {
    total = code.op(op, total.type, {total.id, code.extract(vector, i).id});
  }
  return total;
}

Operand integer_dot(Code& code, const Operand& a, const Operand& b) {
  return combine_components(code, spv::OpIAdd, code.op(spv::OpIMul, a.type, {a.id, b.id}));
}

Id shifts(Code& code, std::array<uint32_t, 4> bits) {
  return code.assembly().shared_constant(
      spv::OpConstantComposite, code.types().of(u32_type(4)),
      {code.u32(bits[0]), code.u32(bits[1]), code.u32(bits[2]), code.u32(bits[3])});
}

// Each byte moves to the top of its component and back down, which extends its sign.
Operand unpack_bytes(Code& code, const Operand& word, Type result) {
  const Operand high = code.op(spv::OpShiftLeftLogical, u32_type(4),
                               {code.widen(word, 4).id, shifts(code, {24, 16, 8, 0})});
  return code.op(result == i32_type(4) ? spv::OpShiftRightArithmetic : spv::OpShiftRightLogical,
                 result, {reinterpret(code, high, result).id, code.number(u32_type(4), 24)});
}

Operand pack_bytes(Code& code, const Operand& bytes) {
  const Type words = u32_type(4);
  const Operand low = code.op(spv::OpBitwiseAnd, words,
                              {reinterpret(code, bytes, words).id, code.number(words, 0xff)});
  return combine_components(
      code, spv::OpBitwiseOr,
      code.op(spv::OpShiftLeftLogical, words, {low.id, shifts(code, {0, 8, 16, 24})}));
}

Operand clamp_between(Code& code, const Operand& value, double low, double high) {
  return write_plain(code, Builtin::clamp, value.type.scalar(), value.type,
                     {value.id, code.number(value.type, low), code.number(value.type, high)});
}

// The searches give -1 where no bit is set, which both of these turn into 32.
Operand count_zeros(Code& code, Builtin builtin, const Operand& value) {
  const Type type = u32_type(value.type.count());
  const Id bits = reinterpret(code, value, type).id;
  const Operand count =
      builtin == Builtin::count_leading_zeros
          ? code.op(spv::OpISub, type,
                    {code.number(type, 31), code.math(GLSLstd450FindUMsb, type, {bits}).id})
          : code.math(GLSLstd450UMin, type,
                      {code.math(GLSLstd450FindILsb, type, {bits}).id, code.number(type, 32)});
  return reinterpret(code, count, value.type);
}

// Empty for a function that is one instruction on its arguments as they stand.
Operand spell_out(Code& code, Builtin builtin, Type result, Operands arguments) {
  const Operand& first = arguments[0];
  switch (builtin) {
    case Builtin::bitcast:
      return bitcast(code, first, result);
    case Builtin::all:
    case Builtin::any:
      return first.type.is_scalar() ? first : Operand{};
    case Builtin::abs:
      return result.scalar().is(TypeKind::u32) ? first : Operand{};
    case Builtin::select:
      return code.op(spv::OpSelect, result,
                     {code.widen(arguments[2], result.count()).id, arguments[1].id, first.id});
    case Builtin::mix:
      return code.math(GLSLstd450FMix, result,
                       {first.id, arguments[1].id, code.widen(arguments[2], result.count()).id});
    case Builtin::saturate:
      return clamp_between(code, first, 0, 1);
    case Builtin::count_leading_zeros:
    case Builtin::count_trailing_zeros:
      return count_zeros(code, builtin, first);
    case Builtin::dot:
      return result.is_integer() ? integer_dot(code, first, arguments[1]) : Operand{};
    case Builtin::dot4_u8_packed:
    case Builtin::dot4_i8_packed: {
      const Operand left = unpack_bytes(code, first, Store::vector(result, 4));
      return integer_dot(code, left, unpack_bytes(code, arguments[1], left.type));
    }
    case Builtin::unpack4xi8:
    case Builtin::unpack4xu8:
      return unpack_bytes(code, first, result);
    case Builtin::pack4xi8:
    case Builtin::pack4xu8:
      return pack_bytes(code, first);
    case Builtin::pack4xi8_clamp:
      return pack_bytes(code, clamp_between(code, first, -128, 127));
    case Builtin::pack4xu8_clamp:
      return pack_bytes(code, clamp_between(code, first, 0, 255));
    default:
      return {};
  }
}

bool chooses_derivative_precision(Builtin builtin) {
  return has_flag(builtin, BuiltinFlag::derivative) && builtin != Builtin::dpdx &&
         builtin != Builtin::dpdy && builtin != Builtin::fwidth;
}

}  // namespace

Operand write_function(Code& code, Builtin builtin, Type result, Operands arguments) {
  if (const Operand value = spell_out(code, builtin, result, arguments)) {
    return value;
  }
  if (chooses_derivative_precision(builtin)) {
    code.assembly().require(spv::CapabilityDerivativeControl);
  }
  std::array<Id, Signature::max_parameters> ids{};
  std::ranges::transform(arguments, ids.begin(), &Operand::id);
  return write_plain(code, builtin, arguments[0].type.scalar(), result,
                     std::span<const Id>(ids.data(), arguments.size()));
}

}  // namespace shadestep::spirv
