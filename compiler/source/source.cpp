#include "compiler/source/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "compiler/source/byte_order_mark.h"
#include "compiler/source/limits.h"
#include "compiler/source/plain_ascii.h"

namespace shadestep {
namespace {

size_t count_up_to(const std::vector<uint32_t>& sorted, uint32_t offset) {
  return static_cast<size_t>(std::ranges::upper_bound(sorted, offset) - sorted.begin());
}

Failure unreadable(const std::string& path, int code) {
  return {FailureKind::usage,
          fmt::format("cannot read '{}': {}", path, std::generic_category().message(code))};
}

Failure too_large(const std::string& path) {
  return {FailureKind::invalid, fmt::format("'{}' is larger than the limit of {} MB for a shader",
                                            path, limits::file_bytes >> 20U)};
}

Outcome<std::string> read_stream(std::FILE* stream, const std::string& path) {
  std::string bytes;
  std::array<char, 1U << 14U> chunk{};
  while (std::feof(stream) == 0) {
    const size_t count = std::fread(chunk.data(), 1, chunk.size(), stream);
    if (std::ferror(stream) != 0) {
      return unreadable(path, errno);
    }
    bytes.append(chunk.data(), count);
    if (bytes.size() > limits::file_bytes) {
      return too_large(path);
    }
  }
  return bytes;
}

}  // namespace

uint32_t line_break_length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  if (text[0] >= '\n' && text[0] <= '\r') {
    return text.starts_with("\r\n") ? 2 : 1;
  }
  if (text.starts_with("\u0085")) {
    return 2;
  }
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}

void Source::append(std::string name, std::string_view text) {
  text.remove_prefix(byte_order_mark_size(text));
  if (!files_.empty()) {
    text_ += '\n';
  }
  const auto begin = static_cast<uint32_t>(text_.size());
  text_ += text;
  files_.push_back({std::move(name), {begin, static_cast<uint32_t>(text_.size())}});

  line_starts_.push_back(begin);
  for (uint32_t i = skip_plain_ascii(text, 0); i < text.size(); i = skip_plain_ascii(text, i + 1)) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (const uint32_t length = byte == '\n' ? 1 : line_break_length(text.substr(i))) {
      i += length - 1;
      line_starts_.push_back(begin + i + 1);
    } else if ((byte & 0xC0U) == 0x80) {
      continuation_bytes_.push_back(begin + i);
    }
  }
}

Place Source::place(uint32_t offset) const {
  if (files_.empty()) {
    return {};
  }
  const auto begins = [](const File& file) { return file.span.begin; };
  const File& file = *(std::ranges::upper_bound(files_, offset, {}, begins) - 1);
  const size_t line = count_up_to(line_starts_, offset);
  const uint32_t start = line_starts_[line - 1];
  const size_t continuations =
      count_up_to(continuation_bytes_, offset) - count_up_to(continuation_bytes_, start);
  return {file.name, static_cast<uint32_t>(line - count_up_to(line_starts_, file.span.begin) + 1),
          static_cast<uint32_t>(offset - start - continuations + 1)};
}

Span Source::line_at(uint32_t offset) const {
  if (files_.empty()) {
    return {};
  }
  const size_t next = count_up_to(line_starts_, offset);
  const uint32_t begin = line_starts_[next - 1];
  if (next == line_starts_.size()) {
    return {begin, static_cast<uint32_t>(text_.size())};
  }
  constexpr uint32_t longest_break = 3;
  uint32_t end = line_starts_[next] - std::min(longest_break, line_starts_[next] - begin);
  while (line_break_length(std::string_view(text_).substr(end)) == 0) {
    ++end;
  }
  return {begin, end};
}

Outcome<std::string> read_shader_file(const std::string& path) {
  if (path == "-") {
    return read_stream(stdin, path);
  }
  std::error_code not_regular;
  const uintmax_t size = std::filesystem::file_size(path, not_regular);
  if (!not_regular && size > limits::file_bytes) {
    return too_large(path);
  }
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             &std::fclose);
  return file ? read_stream(file.get(), path) : unreadable(path, errno);
}

}  // namespace shadestep
