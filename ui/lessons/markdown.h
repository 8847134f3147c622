// Markdown as a flat list of blocks, each of which knows where it stands in its file. HTML in it is
// plain text.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep::ui::lessons {

// A stretch of text in one style.
struct Phrase {
  std::string text;
  bool code = false;
  bool strong = false;
  bool emphasis = false;
  std::string link;
};
using Phrases = std::vector<Phrase>;

enum class PassageKind : uint8_t { paragraph, heading, item, code, table };

// Whether a fenced block with this word is a change to the shader, as edits.h reads it.
constexpr bool is_edit_language(std::string_view language) {
  return language == "edit" || language == "solution";
}

struct Passage {
  PassageKind kind = PassageKind::paragraph;
  Span span;  // Of its first text. For code, of the word after the fence.
  Phrases phrases;
  uint32_t level = 0;  // Of a heading, or how many lists it is in.
  bool quoted = false;

  std::string marker;          // Of an item: a bullet or a number.
  std::optional<bool> ticked;  // Of an item that starts with `[ ]` or `[x]`.

  std::string language;
  std::string code;
  std::vector<Span> lines;  // Of the code, without their indentation, for each that is not blank.

  std::vector<std::vector<Phrases>> rows;  // The first is the head.

  bool is_edit() const { return is_edit_language(language); }
};

// Throws a CompileError at an image, which neither the window nor a page could show.
std::vector<Passage> read_markdown(std::string_view text);
// With `backticks` around code.
std::string plain_text(const Phrases& phrases);

}  // namespace shadestep::ui::lessons
