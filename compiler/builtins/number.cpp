#include "compiler/builtins/number.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "compiler/tree/half.h"
#include "compiler/tree/store.h"

namespace shadestep {
namespace {

constexpr double largest_f32 = std::numeric_limits<float>::max();

[[noreturn]] void overflow(Type type) {
  throw NoValue(fmt::format("it is outside the range of '{}'", type.name()));
}

int64_t lowest(Type integer) {
  if (integer.is(TypeKind::abstract_int)) {
    return std::numeric_limits<int64_t>::min();
  }
  return integer.is(TypeKind::i32) ? std::numeric_limits<int32_t>::min() : 0;
}

int64_t highest(Type integer) {
  return integer.is(TypeKind::u32) ? std::numeric_limits<uint32_t>::max() : ~lowest(integer);
}

// Only abstract integers can overflow: the others wrap.
Number wrapped(Type type, int64_t result, bool overflowed) {
  if (overflowed && type.is(TypeKind::abstract_int)) {
    overflow(type);
  }
  return Number::integer(type, result);
}

void check_division(Number a, Number b) {
  if (b.is_zero()) {
    throw NoValue("it divides by zero");
  }
  if (b.as_int() == -1 && a.as_int() == lowest(a.type())) {
    overflow(a.type());
  }
}

// Clamps to the integers that both types can hold.
Number truncated(Number from, Type to) {
  auto limit = static_cast<double>(highest(to));
  if (from.type().is(TypeKind::f32)) {
    limit = std::nextafter(static_cast<float>(limit), 0.0F);
  }
  const double clamped = std::clamp(from.as_float(), static_cast<double>(lowest(to)), limit);
  return Number::integer(to, static_cast<int64_t>(clamped));
}

}  // namespace

Number::Number(Value scalar) : type_(scalar.type()) {
  if (type_.is_float()) {
    real_ = scalar.as_float();
  } else {
    integer_ = scalar.as_int();
  }
}

Number Number::boolean(bool truth) { return {Store::basic(TypeKind::boolean), truth ? 1 : 0, 0}; }

Number Number::integer(Type type, int64_t number) {
  if (type.is(TypeKind::i32)) {
    return {type, static_cast<int32_t>(number), 0};
  }
  return {type, type.is(TypeKind::u32) ? static_cast<uint32_t>(number) : number, 0};
}

Number Number::real(Type type, double number) {
  if (std::isnan(number)) {
    throw NoValue("the result is not a number");
  }
  const double size = std::abs(number);
  if (type.is(TypeKind::f32) && size < f32_overflow) {
    return {type, 0, static_cast<float>(std::clamp(number, -largest_f32, largest_f32))};
  }
  // As in Chrome, an excess too small for an f32 to show is no overflow.
  if (type.is(TypeKind::f16) && size <= largest_f16 + 0x1p-9) {
    return {type, 0, from_half_bits(to_half_bits(number))};
  }
  if (!type.is(TypeKind::abstract_float) || std::isinf(number)) {
    overflow(type);
  }
  return {type, 0, number};
}

Number Number::from_bits(Type type, uint32_t bits) {
  if (type.is(TypeKind::f16)) {
    return real(type, from_half_bits(static_cast<uint16_t>(bits)));
  }
  return type.is_float() ? real(type, std::bit_cast<float>(bits)) : integer(type, bits);
}

uint32_t Number::bits() const {
  if (type_.is(TypeKind::f16)) {
    return to_half_bits(real_);
  }
  return type_.is_float() ? std::bit_cast<uint32_t>(static_cast<float>(real_))
                          : static_cast<uint32_t>(integer_);
}

Value Number::value(Store& store) const {
  if (type_.is(TypeKind::boolean)) {
    return store.boolean(integer_ != 0);
  }
  return type_.is_float() ? store.floating(type_, real_) : store.integer(type_, integer_);
}

Number Number::like(int64_t number) const {
  return type_.is_float() ? Number(type_, 0, static_cast<double>(number)) : integer(type_, number);
}

Number Number::converted(Type to) const {
  if (to.is(TypeKind::boolean)) {
    return boolean(!is_zero());
  }
  if (type_.is_float()) {
    if (to.is(TypeKind::f32) && std::abs(real_) > largest_f32) {
      overflow(to);
    }
    return to.is_float() ? real(to, real_) : truncated(*this, to);
  }
  if (to.is_float()) {
    // Going to f32 through a double would round twice.
    return real(
        to, to.is(TypeKind::f32) ? static_cast<float>(integer_) : static_cast<double>(integer_));
  }
  if (type_.is(TypeKind::abstract_int) && (integer_ < lowest(to) || integer_ > highest(to))) {
    overflow(to);
  }
  return integer(to, integer_);
}

std::partial_ordering Number::operator<=>(const Number& other) const {
  if (type_.is_float()) {
    return real_ <=> other.real_;
  }
  return integer_ <=> other.integer_;
}

Number operator-(Number a) {
  if (a.type().is_float()) {
    return Number::real(a.type(), -a.as_float());
  }
  return a.as_int() == lowest(a.type()) ? a : Number::integer(a.type(), -a.as_int());
}

Number operator+(Number a, Number b) {
  if (a.type().is_float()) {
    return Number::real(a.type(), a.as_float() + b.as_float());
  }
  int64_t sum = 0;
  const bool overflowed = __builtin_add_overflow(a.as_int(), b.as_int(), &sum);
  return wrapped(a.type(), sum, overflowed);
}

Number operator-(Number a, Number b) {
  if (a.type().is_float()) {
    return Number::real(a.type(), a.as_float() - b.as_float());
  }
  int64_t difference = 0;
  const bool overflowed = __builtin_sub_overflow(a.as_int(), b.as_int(), &difference);
  return wrapped(a.type(), difference, overflowed);
}

Number operator*(Number a, Number b) {
  if (a.type().is_float()) {
    return Number::real(a.type(), a.as_float() * b.as_float());
  }
  int64_t product = 0;
  const bool overflowed = __builtin_mul_overflow(a.as_int(), b.as_int(), &product);
  return wrapped(a.type(), product, overflowed);
}

Number operator/(Number a, Number b) {
  check_division(a, b);
  return a.type().is_float() ? Number::real(a.type(), a.as_float() / b.as_float())
                             : Number::integer(a.type(), a.as_int() / b.as_int());
}

Number operator%(Number a, Number b) {
  check_division(a, b);
  return a.type().is_float() ? a - b * Number::real(a.type(), std::trunc((a / b).as_float()))
                             : Number::integer(a.type(), a.as_int() % b.as_int());
}

Number operator<<(Number a, Number count) {
  if (a.is_zero()) {
    return a;
  }
  if (count.as_int() >= 64) {
    overflow(a.type());
  }
  const Number result = Number::integer(a.type(), a.as_int() << count.as_int());
  if ((result >> count) != a) {
    throw NoValue("it shifts out bits that matter");
  }
  return result;
}

Number operator>>(Number a, Number count) {
  return Number::integer(a.type(), a.as_int() >> std::min<int64_t>(count.as_int(), 63));
}

Number sqrt(Number a) { return Number::real(a.type(), std::sqrt(a.as_float())); }

}  // namespace shadestep
