#include "compiler/host/rust/attributes.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace shadestep::rust {
namespace {

uint32_t read_alignment(Scanner& s) {
  s.expect("(");
  const uint64_t align = read_literal(s);
  if (!std::has_single_bit(align)) {
    s.fail(fmt::format("an alignment of {}", align));
  }
  s.expect(")");
  return static_cast<uint32_t>(align);
}

// A word of `repr(...)` or `shader(...)`. Before 0.12, encase's stood alone.
void read_layout_word(Scanner& s, Attributes& found) {
  const std::string word = s.name();
  if (word == "align") {
    found.align = std::max(found.align, read_alignment(s));
  } else if (word == "size") {
    s.expect("(");
    found.size = s.take("runtime") ? 0 : read_literal(s);
    s.expect(")");
  } else if (word == "packed") {
    found.packing = s.peek() == "(" ? read_alignment(s) : 1;
  } else if (word == "C" || word == "transparent") {
    found.is_c = true;
  } else if (is_any(word, {"u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"})) {
    found.integer = word;
  } else if (word != "Rust") {
    s.fail(fmt::format("the attribute '{}'", word));
  }
}

// `end` is the token after it.
void read_attribute(Scanner& s, size_t end, Attributes& found) {
  if (is_any(s.peek(), {"align", "size"})) {
    return read_layout_word(s, found);
  }
  const std::string_view name = s.next();
  s.take("(");
  if (is_any(name, {"repr", "shader"})) {
    for (; !s.take(")"); s.take(",")) {
      read_layout_word(s, found);
    }
  } else if (name == "derive") {
    for (; !s.take(")"); s.take(",")) {
      found.derives.push_back(s.path());
    }
  } else if (name == "uniform") {
    found.uniform_binding = s.at_name() ? std::nullopt : std::optional(read_literal(s));
  } else if (name == "cfg") {
    found.is_conditional = true;
  } else if (name == "cfg_attr") {
    while (s.position() < end) {
      if (const std::string_view word = s.next();
          is_any(word, {"repr", "ShaderType", "shader", "align", "size", "uniform"})) {
        s.fail(fmt::format("'{}' under #[cfg_attr]", word));
      }
    }
  }
}

}  // namespace

Attributes read_attributes(Scanner& s) {
  Attributes found;
  while (s.take("#")) {
    const size_t start = s.position();
    s.skip();
    const size_t end = s.position();
    s.seek(start + 1);
    read_attribute(s, end, found);
    s.seek(end);
  }
  return found;
}

uint64_t read_literal(Scanner& s) {
  std::string digits(s.peek());
  std::erase(digits, '_');
  const int base = digits.starts_with("0x")   ? 16
                   : digits.starts_with("0o") ? 8
                   : digits.starts_with("0b") ? 2
                                              : 10;
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data() + (base == 10 ? 0 : 2),
                                            digits.data() + digits.size(), value, base);
  if (error != std::errc{} || (*end != '\0' && *end != 'u' && *end != 'i')) {
    s.fail(fmt::format("'{}' as a number", s.peek()));
  }
  s.next();
  return value;
}

}  // namespace shadestep::rust
