#include "compiler/source/encoding.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <array>
#include <cstring>

namespace shadestep {
namespace {

struct FileSignature {
  std::string_view start;
  std::string_view format;
};
constexpr auto signatures = std::to_array<FileSignature>({
    {{"\xFF\xFE\0\0", 4}, "UTF-32 text"},
    {"\xFF\xFE", "UTF-16 text"},
    {"\xFE\xFF", "UTF-16 text"},
    {"\x03\x02\x23\x07", "a SPIR-V binary"},
});

std::string_view format_of(std::string_view bytes) {
  for (const FileSignature& signature : signatures) {
    if (bytes.starts_with(signature.start)) {
      return signature.format;
    }
  }
  const bool alternate_zeros = bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
                               (bytes[0] == 0) == (bytes[2] == 0) &&
                               (bytes[1] == 0) == (bytes[3] == 0);
  return alternate_zeros ? "UTF-16 text" : "";
}

// Whether the next eight bytes are all ASCII, and none is zero.
bool is_plain_word(const uint8_t* bytes) {
  constexpr uint64_t ones = 0x0101010101010101;
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return ((word | (word - ones)) & ones << 7U) == 0;
}

// The size of the text if there is none.
size_t first_bad_byte(std::string_view text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (uint32_t i = 0; i < text.size();) {
    if (i + sizeof(uint64_t) <= text.size() && is_plain_word(bytes + i)) {
      i += sizeof(uint64_t);
      continue;
    }
    const size_t start = i;
    if (take_code_point(text, i) <= 0) {
      return start;
    }
  }
  return text.size();
}

}  // namespace

int32_t take_code_point(std::string_view text, uint32_t& offset) {
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
  U8_NEXT(reinterpret_cast<const uint8_t*>(text.data()), offset, text.size(), code);
  return code;
}

std::optional<Diagnostic> check_encoding(const Source& source) {
  for (const Source::File& file : source.files()) {
    const std::string_view text = source.text(file.span);
    const size_t bad = first_bad_byte(text);
    if (bad == text.size()) {
      continue;
    }
    const auto byte = static_cast<uint8_t>(text[bad]);
    const auto offset = static_cast<uint32_t>(file.span.begin + bad);
    Diagnostic diagnostic{
        Severity::error, {offset, offset + 1}, {}, {{{}, "save the shader's text as UTF-8"}}};
    if (const std::string_view format = format_of(text); !format.empty()) {
      diagnostic.message = fmt::format("this file is {}, not UTF-8", format);
    } else if (byte == 0) {
      diagnostic.message = "this file holds a NUL byte, which WGSL text cannot have";
    } else {
      diagnostic.message = fmt::format(
          "this file is not UTF-8: the byte 0x{:02X} is from another encoding, such as "
          "Windows-1252",
          byte);
    }
    return diagnostic;
  }
  return std::nullopt;
}

}  // namespace shadestep
