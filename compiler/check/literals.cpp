// The type and value of a literal.

#include <charconv>
#include <cstdlib>
#include <limits>

#include "compiler/check/rules.h"
#include "compiler/tree/half.h"

namespace shadestep::checker {
namespace {

struct LiteralText {
  std::string_view digits;  // Without `0x` and the suffix.
  bool hex = false;
  TypeKind kind = TypeKind::abstract_int;
};

LiteralText split(std::string_view text, bool is_float) {
  LiteralText number{text, text.size() > 1 && (text[1] == 'x' || text[1] == 'X'),
                     is_float ? TypeKind::abstract_float : TypeKind::abstract_int};
  number.digits.remove_prefix(number.hex ? 2 : 0);
  const char last = text.back();
  // Before a hexadecimal number's exponent, `f` is a digit.
  const bool is_f32 = last == 'f' && is_float &&
                      (!number.hex || text.find_first_of("pP") != std::string_view::npos);
  if (is_f32 || last == 'h' || last == 'i' || last == 'u') {
    number.kind = is_f32        ? TypeKind::f32
                  : last == 'h' ? TypeKind::f16
                  : last == 'i' ? TypeKind::i32
                                : TypeKind::u32;
    number.digits.remove_suffix(1);
  }
  return number;
}

std::optional<int64_t> read_integer(const LiteralText& number) {
  int64_t value = 0;
  const char* begin = number.digits.data();
  const auto error =
      std::from_chars(begin, begin + number.digits.size(), value, number.hex ? 16 : 10).ec;
  const bool fits =
      error == std::errc{} &&
      (number.kind != TypeKind::i32 || value <= std::numeric_limits<int32_t>::max()) &&
      (number.kind != TypeKind::u32 || value <= std::numeric_limits<uint32_t>::max());
  return fits ? std::optional(value) : std::nullopt;
}

// Too large a number gives infinity, and too small a one zero.
template <typename Float>
Float read_rounded(const LiteralText& number) {
  Float value = 0;
  const char* begin = number.digits.data();
  const auto format = number.hex ? std::chars_format::hex : std::chars_format::general;
  if (std::from_chars(begin, begin + number.digits.size(), value, format).ec == std::errc{}) {
    return value;
  }
  const std::string text = fmt::format("{}{}", number.hex ? "0x" : "", number.digits);
  const double wide = std::strtod(text.c_str(), nullptr);
  return wide > 1 ? std::numeric_limits<Float>::infinity() : static_cast<Float>(wide);
}

double largest(TypeKind kind) {
  return kind == TypeKind::f16   ? largest_f16
         : kind == TypeKind::f32 ? std::numeric_limits<float>::max()
                                 : std::numeric_limits<double>::max();
}

}  // namespace

Node check_literal(CheckContext& context, const Syntax& literal) {
  const auto token = literal.as<TokenKind>();
  if (token == TokenKind::true_ || token == TokenKind::false_) {
    return context.at(literal).boolean(token == TokenKind::true_);
  }
  const LiteralText number =
      split(context.tree().text_of(literal.span), token == TokenKind::floating);
  const Type type = Store::basic(number.kind);
  if (token == TokenKind::integer) {
    if (const std::optional<int64_t> value = read_integer(number)) {
      return context.at(literal).constant(context.store().integer(type, *value));
    }
    fail(literal.span, "this number is too large for {}", type.name());
  }
  if (number.kind == TypeKind::f16) {
    context.require(Extension::f16, literal.span);
  }
  const auto exact = read_rounded<double>(number);
  if (exact > largest(number.kind)) {
    fail(literal.span, "this number is too large for {}, which ends at {}", type.name(),
         largest(number.kind));
  }
  const double value = number.kind == TypeKind::f32   ? read_rounded<float>(number)
                       : number.kind == TypeKind::f16 ? from_half_bits(to_half_bits(exact))
                                                      : exact;
  if (number.hex && value != exact) {
    fail(literal.span, "{} cannot hold this hexadecimal number exactly", type.name());
  }
  return context.at(literal).constant(context.store().floating(type, value));
}

}  // namespace shadestep::checker
