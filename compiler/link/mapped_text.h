// Text that was put together from the user's files, and the way back to them.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep {

// Bytes of one of the files that linking has read.
struct FileSpan {
  uint32_t file = 0;
  Span span;
};

class MappedText {
 public:
  MappedText() = default;
  // A whole file.
  MappedText(uint32_t file, std::string_view text);

  const std::string& text() const { return text_; }
  uint32_t size() const { return static_cast<uint32_t>(text_.size()); }
  // These copy another text, or a part of it, with its origins.
  void append(const MappedText& from) { append(from, {0, from.size()}); }
  void append(const MappedText& from, Span part);
  // Adds text that stands for other text, such as a new name or a definition's value.
  void append(std::string_view text, FileSpan stands_for);
  // If the span runs over several files, or backwards in one, this is the origin of its start.
  FileSpan origin(Span span) const;
  // The same, and quick for a span near the last. `hint` starts at 0, and is only for this call.
  FileSpan origin(Span span, size_t& hint) const;

 private:
  struct Stretch {
    uint32_t begin = 0;  // In `text_`. It ends where the next begins.
    FileSpan origin;
    bool verbatim = true;
  };

  size_t stretch_at(uint32_t offset) const;
  FileSpan origin_within(size_t stretch, Span span) const;

  std::string text_;
  std::vector<Stretch> stretches_;
};

// Text that takes the place of a span, which may be empty, and that stands for `cause`.
struct Splice {
  Span replaced;
  std::string text;
  Span cause;
};

using Splices = std::vector<Splice>;

// A splice that starts in what an earlier one has replaced is left out.
MappedText spliced(const MappedText& text, Splices splices);

}  // namespace shadestep
