#include "compiler/host/rust/numbers.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/host/rust/attributes.h"

namespace shadestep::rust {
namespace {

struct Arithmetic {
  Scanner& s;
  const std::function<uint64_t()>& read_named;

  uint64_t bounded(uint64_t value) const {
    if (value > UINT32_MAX) {
      s.fail("a number that is negative or too large");
    }
    return value;
  }

  uint64_t shift() const {
    const Scanner::Nested nested(s);
    uint64_t value = sum();
    while (s.peek() == "<" && s.peek(1) == "<") {
      s.seek(s.position() + 2);
      value = bounded(value << std::min<uint64_t>(sum(), 32));
    }
    return value;
  }

  uint64_t sum() const {
    uint64_t value = product();
    while (is_any(s.peek(), {"+", "-"})) {
      value = bounded(s.next() == "+" ? value + product() : value - product());
    }
    return value;
  }

  uint64_t product() const {
    uint64_t value = factor();
    while (is_any(s.peek(), {"*", "/", "%"})) {
      const std::string_view op = s.next();
      const uint64_t other = factor();
      if (op != "*" && other == 0) {
        s.fail("a division by zero");
      }
      value = bounded(op == "*" ? value * other : op == "/" ? value / other : value % other);
    }
    return value;
  }

  uint64_t factor() const {
    uint64_t value = 0;
    if (s.take("(")) {
      value = shift();
      s.expect(")");
    } else {
      value = s.at_name() ? read_named() : read_literal(s);
    }
    while (s.take("as")) {
      if (const std::string type = s.name(); !is_any(type, {"usize", "u32", "u64"})) {
        s.fail(fmt::format("a cast to {}", type));
      }
    }
    return bounded(value);
  }
};

}  // namespace

uint64_t read_number(Scanner& s, const std::function<uint64_t()>& read_named) {
  return Arithmetic{s, read_named}.shift();
}

}  // namespace shadestep::rust
