// The text being edited, with its caret and its history. It keeps every byte as the file had it, so
// offsets in it are offsets in the compiler's Source, and saving changes only what was edited.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/code_text.h"

namespace shadestep::ui {

struct Caret {
  uint32_t anchor = 0;  // The end of the selection that stays put.
  uint32_t head = 0;
  std::optional<uint32_t> column;  // What moving up and down aims for.

  Span span() const { return {std::min(anchor, head), std::max(anchor, head)}; }
};

class TextBuffer {
 public:
  TextBuffer() = default;
  explicit TextBuffer(std::string text) : text_(std::move(text)) {}

  const std::string& text() const { return text_; }
  std::string_view selected() const {
    return std::string_view(text_).substr(caret_.span().begin, caret_.span().size());
  }
  // Coloured and split into lines, on first use after a change.
  const CodeText& code() const;
  // Grows with each change of the text.
  uint64_t revision() const { return revision_; }
  // That of the first line: "\n" or "\r\n".
  std::string_view line_break() const;

  const Caret& caret() const { return caret_; }
  void set_caret(Caret caret);

  // Leaves the caret after the new text. Edits that are `typing` and touch are undone together.
  void replace(Span span, std::string_view text, bool typing = false);
  void undo() { replay(done_, undone_); }
  void redo() { replay(undone_, done_); }

 private:
  // What takes an edit back: `length` bytes at `at` become `text`.
  struct Revert {
    uint32_t at = 0;
    uint32_t length = 0;
    std::string text;
    Caret caret;
  };

  Revert splice(Span span, std::string_view text);
  void replay(std::vector<Revert>& from, std::vector<Revert>& to);

  std::string text_;
  Caret caret_;
  std::vector<Revert> done_;
  std::vector<Revert> undone_;
  bool typing_ = false;
  uint64_t revision_ = 0;
  mutable std::optional<CodeText> code_;
};

}  // namespace shadestep::ui
