#include "compiler/host/upload_reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <span>

#include "compiler/tree/half.h"

namespace shadestep {
namespace {

constexpr auto typed_arrays = std::to_array<TypedArray>({{"Float32Array", 4, true},
                                                         {"Float16Array", 2, true},
                                                         {"Uint32Array", 4, false},
                                                         {"Int32Array", 4, false},
                                                         {"Uint16Array", 2, false},
                                                         {"Int16Array", 2, false},
                                                         {"Uint8Array", 1, false},
                                                         {"Int8Array", 1, false}});

struct PastedWord {
  std::string_view text;
  uint32_t line = 1;
};

// Without comments, and without the length in a console's `Float32Array(4) [...]`.
std::vector<PastedWord> split_words(std::string_view text) {
  std::vector<PastedWord> words;
  uint32_t line = 1;
  while (!text.empty()) {
    size_t length = std::min(text.find_first_of(" \t\n,;()[]{}\"/="), text.size());
    const bool is_length = !words.empty() && words.back().text.ends_with("Array") &&
                           text.size() > 1 && text[0] == '(' && text[1] >= '0' && text[1] <= '9';
    if (text.starts_with("//") || text.starts_with("/*") || is_length) {
      const std::string_view end = is_length ? ")" : text[1] == '/' ? "\n" : "*/";
      length = std::min(text.find(end), text.size() - end.size()) + end.size();
    } else if (length != 0 || text[0] == '/' || text[0] == '=') {
      words.push_back({text.substr(0, std::max<size_t>(length, 1)), line});
    }
    length = std::max<size_t>(length, 1);
    line += static_cast<uint32_t>(std::ranges::count(text.substr(0, length), '\n'));
    text.remove_prefix(length);
  }
  return words;
}

Failure not_understood(const PastedWord& word, std::string_view expected) {
  return {FailureKind::usage,
          fmt::format("line {}: '{}' is not {}", word.line, word.text.substr(0, 40), expected)};
}

void append(std::vector<uint8_t>& bytes, uint64_t bits, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    bytes.push_back(static_cast<uint8_t>(bits >> (8 * i)));
  }
}

template <typename Number, typename Base>
bool parses(std::string_view text, Number& number, Base base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc{} && end == text.data() + text.size();
}

std::optional<uint64_t> number_bits(std::string_view text, const TypedArray& array) {
  double number = 0;
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  text.remove_suffix(text.ends_with('f') && text.find('.') != std::string_view::npos ? 1 : 0);
  if (text.starts_with("0x") ? !parses(text.substr(2), number, std::chars_format::hex)
                             : !parses(text, number, std::chars_format::general)) {
    return std::nullopt;
  }
  if (array.is_float) {
    return array.size == 4 ? std::bit_cast<uint32_t>(static_cast<float>(number))
                           : to_half_bits(number);
  }
  const bool is_whole = std::abs(number) <= UINT32_MAX && number == std::trunc(number);
  return is_whole ? std::optional(static_cast<uint64_t>(static_cast<int64_t>(number)))
                  : std::nullopt;
}

// `0,5; 1,5` could be two numbers or four.
bool may_have_decimal_commas(std::string_view text) {
  const auto digit_at = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  bool comma = false;
  bool other_separator = false;
  for (size_t at = 1; at < text.size(); ++at) {
    const bool separates = text[at] == ';' || text[at] == '\t';
    comma = comma || (text[at] == ',' && digit_at(at - 1) && digit_at(at + 1));
    other_separator = other_separator || (separates && digit_at(at - 1) &&
                                          digit_at(text.find_first_not_of(" -", at + 1)));
  }
  return comma && other_separator && text.find('.') == std::string_view::npos;
}

}  // namespace

std::optional<Failure> read_uploaded_numbers(std::string_view text, std::vector<uint8_t>& bytes,
                                             std::vector<UploadPiece>& pieces) {
  if (may_have_decimal_commas(text)) {
    return Failure(FailureKind::usage,
                   "the numbers seem to have decimal commas; write 0.5 for 0,5");
  }
  const TypedArray* array = typed_arrays.data();
  const std::vector<PastedWord> words = split_words(text);
  // `const data =` may come first.
  const auto equals = std::ranges::find(words, "=", &PastedWord::text);
  const bool declares = equals != words.end() && !number_bits(words.front().text, *array);
  for (const PastedWord& word : std::span(declares ? equals + 1 : words.begin(), words.end())) {
    const auto* const named = std::ranges::find(typed_arrays, word.text, &TypedArray::name);
    if (word.text == "buffer:") {
      break;  // Chrome's console goes on with the array's properties.
    }
    if (named != typed_arrays.end()) {
      array = named;
    } else if (word.text != "new") {
      const std::optional<uint64_t> bits = number_bits(word.text, *array);
      if (!bits) {
        return not_understood(word, fmt::format("a number for a {}", array->name));
      }
      pieces.push_back({bytes.size(), std::string(word.text), array});
      append(bytes, *bits, array->size);
    }
  }
  return std::nullopt;
}

std::optional<Failure> read_uploaded_hex(std::string_view text, std::vector<uint8_t>& bytes) {
  for (const PastedWord& word : split_words(text)) {
    const bool is_number = word.text.starts_with("0x");
    const std::string_view digits = word.text.substr(is_number ? 2 : 0);
    const size_t step = is_number ? digits.size() : 2;
    if (digits.empty() || digits.size() % 2 != 0 || step > 8) {
      return not_understood(word, "whole bytes in hex");
    }
    for (size_t i = 0; i < digits.size(); i += step) {
      uint64_t bits = 0;
      if (!parses(digits.substr(i, step), bits, 16)) {
        return not_understood(word, "whole bytes in hex");
      }
      append(bytes, bits, step / 2);
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
