// The functions that count, move, pack and reinterpret bits.

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

uint64_t low_mask(int64_t count) { return (uint64_t{1} << count) - 1; }

int64_t field(uint32_t word, int64_t offset, int64_t count, bool is_signed) {
  const uint64_t bits = (uint64_t{word} >> offset) & low_mask(count);
  const bool negative = is_signed && count > 0 && (bits >> (count - 1)) != 0;
  return static_cast<int64_t>(negative ? bits | ~low_mask(count) : bits);
}

Number extracted(Number e, Number offset, Number count) {
  return e.like(field(e.bits(), offset.as_int(), count.as_int(), e.type().is(TypeKind::i32)));
}

Value inserted(const Evaluation& call) {
  const int64_t offset = call.arguments[2].as_int();
  const uint64_t mask = low_mask(call.arguments[3].as_int()) << offset;
  return call.vector(call.result, [&](uint32_t i) {
    const Number e = call.arguments[0][i];
    const uint64_t new_bits = uint64_t{Number(call.arguments[1][i]).bits()} << offset;
    return e.like(static_cast<int64_t>((e.bits() & ~mask) | (new_bits & mask)));
  });
}

Number reversed(Number e) {
  uint32_t result = 0;
  for (uint32_t place = 0; place < 32; ++place) {
    result = result << 1U | (e.bits() >> place & 1U);
  }
  return e.like(result);
}

Value reinterpreted(const Evaluation& call) {
  const Value from = call.arguments[0];
  if (from.type().has(TypeTrait::has_abstract)) {
    return call.vector(call.result, [&](uint32_t i) {
      const Type holder = Store::basic(from[i].as_int() < 0 ? TypeKind::i32 : TypeKind::u32);
      return Number(from[i]).converted(holder).converted(call.result.scalar());
    });
  }
  const uint64_t from_width = from.type().scalar().size() * 8;
  std::array<uint32_t, 4> words{};
  for (uint32_t i = 0; i < from.type().count(); ++i) {
    words[i * from_width / 32] |= Number(from[i]).bits() << (i * from_width % 32);
  }
  const Type to = call.result.scalar();
  const uint64_t width = to.size() * 8;
  return call.vector(call.result, [&](uint32_t i) {
    return Number::from_bits(to, words[i * width / 32] >> (i * width % 32));
  });
}

Value dot_of_bytes(const Evaluation& call) {
  const auto byte = [&](size_t argument, int64_t i) {
    const uint32_t word = Number(call.arguments[argument]).bits();
    return Number::integer(call.result, field(word, i * 8, 8, call.result.is(TypeKind::i32)));
  };
  return sum(4, [&](uint32_t i) { return byte(0, i) * byte(1, i); }).value(call.store);
}

// Gives each component an equal share of one u32.
template <int64_t (*Encode)(Number)>
Value packed(const Evaluation& call) {
  const Value e = call.arguments[0];
  const uint32_t width = 32 / e.type().count();
  uint64_t word = 0;
  for (uint32_t i = 0; i < e.type().count(); ++i) {
    word |= (static_cast<uint64_t>(Encode(e[i])) & low_mask(width)) << (i * width);
  }
  return call.store.integer(call.result, static_cast<int64_t>(word));
}

// `Decode` gets the result's scalar, and the word with its field in the lowest `width` bits.
template <Number (*Decode)(Type, uint32_t word, uint32_t width)>
Value unpacked(const Evaluation& call) {
  const uint32_t width = 32 / call.result.count();
  return call.vector(call.result, [&](uint32_t i) {
    return Decode(call.result.scalar(), Number(call.arguments[0]).bits() >> (i * width), width);
  });
}

template <int Low, int Scale>
int64_t encode_normalised(Number e) {
  return std::lround(std::floor(0.5 + Scale * std::clamp<double>(e.as_float(), Low, 1)));
}

template <int Low, int Scale>
Number decode_normalised(Type type, uint32_t word, uint32_t width) {
  const auto steps = static_cast<double>(field(word, 0, width, Low < 0));
  return Number::real(type, std::max<double>(steps / Scale, Low));
}

int64_t encode_half(Number e) { return e.converted(Store::basic(TypeKind::f16)).bits(); }

Number decode_half(Type type, uint32_t word, uint32_t /*width*/) {
  return Number::from_bits(Store::basic(TypeKind::f16), word).converted(type);
}

int64_t encode_integer(Number e) { return e.as_int(); }

Number decode_integer(Type type, uint32_t word, uint32_t width) {
  return Number::integer(type, field(word, 0, width, type.is(TypeKind::i32)));
}

template <int Low, int High>
int64_t encode_clamped(Number e) {
  return std::clamp<int64_t>(e.as_int(), Low, High);
}

constexpr Overload of_integer = with_scalars(concrete_integers, unary);
constexpr TypePattern two_floats = vec(PatternSize::two, Element::f32);
constexpr TypePattern four_floats = vec(PatternSize::four, Element::f32);
constexpr TypePattern four_signed = vec(PatternSize::four, Element::i32);
constexpr TypePattern four_unsigned = vec(PatternSize::four, Element::u32);

}  // namespace

std::vector<BuiltinRow> bit_entries() {
  // clang-format off
  return {
  {Builtin::bitcast, "bitcast", pure, "The same bits, read as another type of the same size.",
   {{numbers, unary.parameters, {TypeForm::template_type}}}, by_hand, reinterpreted},
  {Builtin::count_leading_zeros, "countLeadingZeros", pure,
   "How many zeros come before the highest 1 bit.",
   {of_integer}, by_hand,
   [](Number e) { return e.like(std::countl_zero(e.bits())); }},
  {Builtin::count_one_bits, "countOneBits", pure, "How many bits are 1.",
   {of_integer}, core(spv::OpBitCount),
   [](Number e) { return e.like(std::popcount(e.bits())); }},
  {Builtin::count_trailing_zeros, "countTrailingZeros", pure,
   "How many zeros come after the lowest 1 bit.",
   {of_integer}, by_hand,
   [](Number e) { return e.like(std::countr_zero(e.bits())); }},
  {Builtin::first_leading_bit, "firstLeadingBit", pure,
   "The place of the highest bit that differs from the sign, or all ones if none does.",
   {of_integer}, glsl(0, GLSLstd450FindSMsb, GLSLstd450FindUMsb),
   [](Number e) { return e.like(31 - std::countl_zero(e.as_int() < 0 ? ~e.bits() : e.bits())); }},
  {Builtin::first_trailing_bit, "firstTrailingBit", pure,
   "The place of the lowest 1 bit, or all ones if there is none.",
   {of_integer}, glsl(GLSLstd450FindILsb),
   [](Number e) { return e.like(e.is_zero() ? -1 : std::countr_zero(e.bits())); }},
  {Builtin::reverse_bits, "reverseBits", pure, "The bits in the opposite order.",
   {of_integer}, core(spv::OpBitReverse), reversed},
  {Builtin::extract_bits, "extractBits", pure,
   "Reads count bits from offset upwards, keeping the sign of an i32.",
   {{concrete_integers, {{"e", scalar_or_vector}, {"offset", u32}, {"count", u32}},
     scalar_or_vector}}, core(0, spv::OpBitFieldSExtract, spv::OpBitFieldUExtract), extracted},
  {Builtin::insert_bits, "insertBits", pure,
   "Replaces count bits from offset upwards with the lowest of newbits.",
   {{concrete_integers,
     {{"e", scalar_or_vector}, {"newbits", scalar_or_vector}, {"offset", u32}, {"count", u32}},
     scalar_or_vector}}, core(spv::OpBitFieldInsert), inserted},
  {Builtin::dot4_u8_packed, "dot4U8Packed", pure,
   "The dot product of two vectors of four unsigned bytes.",
   {{0, {{"a", u32}, {"b", u32}}, u32}}, by_hand, dot_of_bytes},
  {Builtin::dot4_i8_packed, "dot4I8Packed", pure,
   "The dot product of two vectors of four signed bytes.",
   {{0, {{"a", u32}, {"b", u32}}, i32}}, by_hand, dot_of_bytes},

  {Builtin::pack4x8snorm, "pack4x8snorm", pure,
   "Packs four floats from -1 to 1 into 8 bits each, the first lowest.",
   {{0, {{"e", four_floats}}, u32}}, glsl(GLSLstd450PackSnorm4x8),
   packed<encode_normalised<-1, 127>>},
  {Builtin::unpack4x8snorm, "unpack4x8snorm", pure,
   "Unpacks four floats from -1 to 1 from 8 bits each, the first lowest.",
   {{0, {{"e", u32}}, four_floats}}, glsl(GLSLstd450UnpackSnorm4x8),
   unpacked<decode_normalised<-1, 127>>},
  {Builtin::pack4x8unorm, "pack4x8unorm", pure,
   "Packs four floats from 0 to 1 into 8 bits each, the first lowest.",
   {{0, {{"e", four_floats}}, u32}}, glsl(GLSLstd450PackUnorm4x8),
   packed<encode_normalised<0, 255>>},
  {Builtin::unpack4x8unorm, "unpack4x8unorm", pure,
   "Unpacks four floats from 0 to 1 from 8 bits each, the first lowest.",
   {{0, {{"e", u32}}, four_floats}}, glsl(GLSLstd450UnpackUnorm4x8),
   unpacked<decode_normalised<0, 255>>},
  {Builtin::pack2x16snorm, "pack2x16snorm", pure,
   "Packs two floats from -1 to 1 into 16 bits each, the first lowest.",
   {{0, {{"e", two_floats}}, u32}}, glsl(GLSLstd450PackSnorm2x16),
   packed<encode_normalised<-1, 32767>>},
  {Builtin::unpack2x16snorm, "unpack2x16snorm", pure,
   "Unpacks two floats from -1 to 1 from 16 bits each, the first lowest.",
   {{0, {{"e", u32}}, two_floats}}, glsl(GLSLstd450UnpackSnorm2x16),
   unpacked<decode_normalised<-1, 32767>>},
  {Builtin::pack2x16unorm, "pack2x16unorm", pure,
   "Packs two floats from 0 to 1 into 16 bits each, the first lowest.",
   {{0, {{"e", two_floats}}, u32}}, glsl(GLSLstd450PackUnorm2x16),
   packed<encode_normalised<0, 65535>>},
  {Builtin::unpack2x16unorm, "unpack2x16unorm", pure,
   "Unpacks two floats from 0 to 1 from 16 bits each, the first lowest.",
   {{0, {{"e", u32}}, two_floats}}, glsl(GLSLstd450UnpackUnorm2x16),
   unpacked<decode_normalised<0, 65535>>},
  {Builtin::pack2x16float, "pack2x16float", pure,
   "Packs two floats as halves into 16 bits each, the first lowest.",
   {{0, {{"e", two_floats}}, u32}}, glsl(GLSLstd450PackHalf2x16), packed<encode_half>,
   {past_f16}},
  {Builtin::unpack2x16float, "unpack2x16float", pure,
   "Unpacks two floats as halves from 16 bits each, the first lowest.",
   {{0, {{"e", u32}}, two_floats}}, glsl(GLSLstd450UnpackHalf2x16), unpacked<decode_half>},
  {Builtin::pack4xi8, "pack4xI8", pure,
   "Packs four signed integers into 8 bits each, the first lowest.",
   {{0, {{"e", four_signed}}, u32}}, by_hand, packed<encode_integer>},
  {Builtin::unpack4xi8, "unpack4xI8", pure,
   "Unpacks four signed integers from 8 bits each, the first lowest.",
   {{0, {{"e", u32}}, four_signed}}, by_hand, unpacked<decode_integer>},
  {Builtin::pack4xu8, "pack4xU8", pure,
   "Packs four unsigned integers into 8 bits each, the first lowest.",
   {{0, {{"e", four_unsigned}}, u32}}, by_hand, packed<encode_integer>},
  {Builtin::unpack4xu8, "unpack4xU8", pure,
   "Unpacks four unsigned integers from 8 bits each, the first lowest.",
   {{0, {{"e", u32}}, four_unsigned}}, by_hand, unpacked<decode_integer>},
  {Builtin::pack4xi8_clamp, "pack4xI8Clamp", pure,
   "Clamps four integers from -128 to 127 and packs them, the first lowest.",
   {{0, {{"e", four_signed}}, u32}}, by_hand, packed<encode_clamped<-128, 127>>},
  {Builtin::pack4xu8_clamp, "pack4xU8Clamp", pure,
   "Clamps four integers from 0 to 255 and packs them, the first lowest.",
   {{0, {{"e", four_unsigned}}, u32}}, by_hand, packed<encode_clamped<0, 255>>},
  };
  // clang-format on
}

}  // namespace shadestep::table
