#include "compiler/link/arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/link/directive_limits.h"
#include "compiler/link/pieces.h"

namespace shadestep::linking {
namespace {

struct IntegerOperator {
  std::string_view sign;
  int binding;
  int64_t (*apply)(int64_t, int64_t);
};

constexpr uint64_t unsigned_bits(int64_t value) { return static_cast<uint64_t>(value); }
constexpr int64_t signed_bits(uint64_t value) { return static_cast<int64_t>(value); }

// A longer sign comes before one that it starts with.
constexpr auto integer_operators = std::to_array<IntegerOperator>({
    {"||", 1, [](int64_t a, int64_t b) -> int64_t { return a != 0 || b != 0; }},
    {"&&", 2, [](int64_t a, int64_t b) -> int64_t { return a != 0 && b != 0; }},
    {"|", 3, [](int64_t a, int64_t b) { return a | b; }},
    {"^", 4, [](int64_t a, int64_t b) { return a ^ b; }},
    {"&", 5, [](int64_t a, int64_t b) { return a & b; }},
    {"==", 6, [](int64_t a, int64_t b) -> int64_t { return a == b; }},
    {"!=", 6, [](int64_t a, int64_t b) -> int64_t { return a != b; }},
    {"<<", 8, [](int64_t a, int64_t b) { return a << (b & 63); }},
    {">>", 8, [](int64_t a, int64_t b) { return a >> (b & 63); }},
    {"<=", 7, [](int64_t a, int64_t b) -> int64_t { return a <= b; }},
    {">=", 7, [](int64_t a, int64_t b) -> int64_t { return a >= b; }},
    {"<", 7, [](int64_t a, int64_t b) -> int64_t { return a < b; }},
    {">", 7, [](int64_t a, int64_t b) -> int64_t { return a > b; }},
    {"+", 9, [](int64_t a, int64_t b) { return signed_bits(unsigned_bits(a) + b); }},
    {"-", 9, [](int64_t a, int64_t b) { return signed_bits(unsigned_bits(a) - b); }},
    {"*", 10, [](int64_t a, int64_t b) { return signed_bits(unsigned_bits(a) * b); }},
    {"/", 10,
     [](int64_t a, int64_t b) { return b == -1 ? signed_bits(-unsigned_bits(a)) : a / b; }},
    {"%", 10, [](int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }},
});

// `live` is false in an operand that C does not evaluate.
class IntegerParser {
 public:
  IntegerParser(std::string_view text, const ValueOfName& value_of)
      : rest_(without_blanks_around(text)), value_of_(value_of) {}

  int64_t whole() {
    const int64_t value = choice(true, 0);
    if (!rest_.empty()) {
      expected("an operator");
    }
    return value;
  }

 private:
  [[noreturn]] void expected(std::string_view what) const {
    throw CompileError(
        {}, rest_.empty() ? fmt::format("expected {} at the end", what)
                          : fmt::format("expected {}, found '{}'", what, piece_at(rest_, 0).text));
  }

  bool take(std::string_view text) {
    const bool found = rest_.starts_with(text);
    rest_ = found ? without_blanks_around(rest_.substr(text.size())) : rest_;
    return found;
  }

  int64_t number(std::string_view text) const {
    text = text.substr(0, text.find_last_not_of("uUlLi") + 1);
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    const char* end = text.data() + text.size();
    uint64_t value = 0;
    const int base = is_hex ? 16 : text.starts_with('0') ? 8 : 10;
    const auto read = std::from_chars(text.data() + (is_hex ? 2 : 0), end, value, base);
    if (read.ec != std::errc() || read.ptr != end) {
      expected("a whole number");
    }
    return signed_bits(value);
  }

  int64_t operand(bool live, uint32_t depth) {
    if (depth > limits::directive_depth) {
      throw CompileError(
          {}, fmt::format("it nests deeper than the limit of {}", limits::directive_depth));
    }
    if (take("(")) {
      const int64_t value = choice(live, depth + 1);
      if (!take(")")) {
        expected("')'");
      }
      return value;
    }
    const Piece piece = rest_.empty() ? Piece{} : piece_at(rest_, 0);
    if (take("!") || take("~") || take("-") || take("+")) {
      const int64_t value = operand(live, depth + 1);
      return piece.text == "!"   ? int64_t{value == 0}
             : piece.text == "~" ? ~value
             : piece.text == "-" ? signed_bits(-unsigned_bits(value))
                                 : value;
    }
    if (piece.kind != PieceKind::word && piece.kind != PieceKind::number) {
      expected("a number or a name");
    }
    const int64_t value = piece.kind == PieceKind::number ? number(piece.text)
                          : piece.text == "true"          ? 1
                          : piece.text == "false"         ? 0
                                                          : value_of_(std::string(piece.text));
    take(piece.text);
    return value;
  }

  int64_t binary(int weakest, bool live, uint32_t depth) {
    int64_t left = operand(live, depth);
    while (true) {
      const auto* op = std::ranges::find_if(
          integer_operators, [&](const IntegerOperator& o) { return rest_.starts_with(o.sign); });
      if (op == integer_operators.end() || op->binding < weakest) {
        return left;
      }
      take(op->sign);
      const bool decided = op->sign == (left != 0 ? "||" : "&&");
      const int64_t right = binary(op->binding + 1, live && !decided, depth);
      const bool by_zero = right == 0 && (op->sign == "/" || op->sign == "%");
      if (by_zero && live) {
        throw CompileError({}, "it divides by zero");
      }
      left = by_zero ? 0 : op->apply(left, right);
    }
  }

  int64_t choice(bool live, uint32_t depth) {
    const int64_t condition = binary(1, live, depth);
    if (!take("?")) {
      return condition;
    }
    const int64_t first = choice(live && condition != 0, depth + 1);
    if (!take(":")) {
      expected("':'");
    }
    const int64_t second = choice(live && condition == 0, depth + 1);
    return condition != 0 ? first : second;
  }

  std::string_view rest_;
  const ValueOfName& value_of_;
};

}  // namespace

Outcome<int64_t> evaluate_integer(std::string_view expression, const ValueOfName& value_of) {
  try {
    return IntegerParser(expression, value_of).whole();
  } catch (const CompileError& error) {
    return Failure(FailureKind::invalid, error.diagnostic());
  }
}

}  // namespace shadestep::linking
