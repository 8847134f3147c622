// The text of a shader, which may be joined from several files, and the way back to file and line.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/source/span.h"

namespace shadestep {

// Lines and columns count from 1 in their own file. A column counts code points.
struct Place {
  std::string_view file;
  uint32_t line = 1;
  uint32_t column = 1;
};

class Source {
 public:
  struct File {
    std::string name;
    Span span;  // Where it lies in text().
  };

  Source() = default;
  Source(std::string name, std::string_view text) { append(std::move(name), text); }

  // Joins a file to the end, on a line of its own, without its byte-order mark.
  void append(std::string name, std::string_view text);

  const std::string& text() const { return text_; }
  std::string_view text(Span span) const {
    return std::string_view(text_).substr(span.begin, span.size());
  }
  const std::vector<File>& files() const { return files_; }

  Place place(uint32_t offset) const;
  // The line that holds `offset`, without its line break.
  Span line_at(uint32_t offset) const;

 private:
  std::string text_;
  std::vector<File> files_;
  std::vector<uint32_t> line_starts_;
  // The offsets of bytes that continue a code point, so that a column takes no scan of its line.
  std::vector<uint32_t> continuation_bytes_;
};

// The length in bytes of the line break that `text` starts with, or 0.
uint32_t line_break_length(std::string_view text);

// The bytes of a shader file; `-` is standard input. A file past the size limit is refused unread.
Outcome<std::string> read_shader_file(const std::string& path);

}  // namespace shadestep
