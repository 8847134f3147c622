#include "compiler/host/upload.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <string_view>

#include "compiler/host/pasted_text.h"
#include "compiler/layout/byte_map.h"
#include "compiler/layout/explain.h"
#include "compiler/tree/half.h"

namespace shadestep {
namespace {

struct TypedArray {
  std::string_view name;
  uint32_t size;
  bool is_float;
};

// A piece of the upload, and what the host meant it to be.
struct UploadPiece {
  uint64_t offset = 0;
  std::string text;
  const TypedArray* array = nullptr;
};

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

// Numbers are 32-bit floats, until the text names another typed array.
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

constexpr size_t most_bytes = 1U << 20U;

// The scalar that holds the byte at `offset`. It has no type if the byte is padding.
Field scalar_at(Layouts& layouts, Type type, uint64_t offset) {
  Field field{.type = type};
  while (!field.type.is_scalar() && !field.type.is(TypeKind::atomic)) {
    const Layout& layout = layouts.of(field.type);
    const uint64_t inside = offset - field.offset;
    uint64_t index = 0;
    if (field.type.is(TypeKind::structure)) {
      const auto after =
          std::ranges::upper_bound(layout.members, inside, {}, &MemberLayout::offset);
      index = static_cast<uint64_t>(after - layout.members.begin()) - 1;
      field.path +=
          fmt::format("{}{}", field.path.empty() ? "" : ".", field.type.members()[index].name);
    } else {
      index = layout.stride == 0 ? 0 : inside / layout.stride;
      if (layout.stride == 0 || (index >= field.type.count() && !field.type.is_runtime_array())) {
        return {};
      }
      field.path += field.type.is(TypeKind::vector) ? fmt::format(".{}", "xyzw"[index])
                                                    : fmt::format("[{}]", index);
    }
    field.offset += layout.offset_of(index);
    field.type = field.type.part(static_cast<uint32_t>(index));
  }
  field.size = field.type.size();
  return offset < field.end() ? field : Field{};
}

// One for each scalar, and for each word of padding.
std::vector<UploadPiece> cut_bytes(const std::vector<uint8_t>& bytes, Layouts& layouts, Type type) {
  std::vector<UploadPiece> pieces;
  for (size_t at = 0; at < bytes.size();) {
    const Field reader = scalar_at(layouts, type, at);
    const bool is_word =
        reader.type ? reader.size == 4 : at % 4 == 0 && !scalar_at(layouts, type, at + 2).type;
    const auto piece =
        std::span(bytes).subspan(at, std::min<size_t>(is_word ? 4 : 2, bytes.size() - at));
    pieces.push_back({at, fmt::format("{:02x}", fmt::join(piece, " "))});
    at += piece.size();
  }
  return pieces;
}

UploadedValue follow(const UploadPiece& piece, const Upload& upload, Layouts& layouts, Type type) {
  const Field reader = scalar_at(layouts, type, piece.offset);
  UploadedValue value{piece.offset, piece.text};
  if (!reader.type) {
    const bool is_past =
        piece.offset >= layouts.of(type).size && !type.has(TypeTrait::has_runtime_extent);
    value.remark = is_past ? "lies past the end" : "lies in padding";
    return value;
  }
  value.reader = reader.path.empty() ? "the value" : reader.path;
  value.read_as = value_text(reader, upload.bytes);
  // Narrow integers are how a host packs bytes and halves, and zero is zero in every type.
  const bool may_differ =
      piece.array != nullptr && (piece.array->is_float || piece.array->size == 4);
  if (value.read_as.empty()) {
    value.remark = "is only part of the value";
  } else if (may_differ && value.read_as != "0" &&
             (piece.array->is_float != reader.type.is_float() ||
              piece.array->size != reader.size)) {
    value.remark =
        fmt::format("is written by a {} and read as {}", piece.array->name, reader.type.name());
  }
  return value;
}

void summarise(Upload& upload, Layouts& layouts, Type type) {
  const uint64_t given = upload.bytes.size();
  const Layout& layout = layouts.of(type);
  if (const Type array = find_runtime_array(type).array) {
    const uint64_t start = std::min(array == type ? 0 : layout.members.back().offset, given);
    const uint64_t stride = layouts.of(array).stride;
    const uint64_t whole = (given - start) / stride;
    const uint64_t rest = (given - start) % stride;
    upload.fits = whole != 0 && rest == 0;
    upload.summary = fmt::format("{}: the array gets {} whole element{}{}.", bytes_text(given),
                                 whole, whole == 1 ? "" : "s",
                                 rest == 0 ? "" : ", with " + bytes_text(rest) + " left over");
    return;
  }
  upload.fits = given == layout.size;
  upload.summary =
      upload.fits
          ? fmt::format("{}, as many as {} takes.", bytes_text(given), type.name())
          : fmt::format("{}, but {} takes {}.", bytes_text(given), type.name(), layout.size);
}

}  // namespace

Outcome<Upload> read_upload(std::string_view pasted, UploadFormat format, Type type,
                            LayoutRules rules) {
  if (pasted.size() > most_bytes) {
    return Failure(FailureKind::usage, "the upload is more than 1 MB of text; give only its start");
  }
  const Outcome<std::string> text = plain_text_of(pasted, "the upload");
  if (!text) {
    return text.failure();
  }
  Layouts layouts(rules);
  Upload upload;
  std::vector<UploadPiece> pieces;
  if (const auto failure = format == UploadFormat::hex
                               ? read_uploaded_hex(*text, upload.bytes)
                               : read_uploaded_numbers(*text, upload.bytes, pieces)) {
    return *failure;
  }
  if (format == UploadFormat::hex) {
    pieces = cut_bytes(upload.bytes, layouts, type);
  }
  for (const UploadPiece& piece : pieces) {
    upload.values.push_back(follow(piece, upload, layouts, type));
  }
  summarise(upload, layouts, type);
  return upload;
}

}  // namespace shadestep
