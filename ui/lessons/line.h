// Reads one line of a lesson's fenced block, word by word. A mistake throws a CompileError that
// points at the word.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostic.h"
#include "compiler/source/source.h"
#include "renderer/scene/scene.h"

namespace shadestep::ui::lessons {

class Line {
 public:
  Line(const Source& source, Span span);

  bool done() const { return rest_.empty(); }
  Span whole() const { return whole_; }
  // A mistake in what was taken last.
  [[noreturn]] void refuse(std::string message, std::vector<Label> hints = {}) const;

  // `what` completes "expected ...".
  std::string_view word(std::string_view what);
  size_t one_of(std::string_view what, Spellings choices);
  std::string_view rest(std::string_view what);
  // Any number of them, up to a comparison's sign.
  std::string_view words(std::string_view what);
  // With commas or spaces between them, up to the end or to a comparison's sign.
  Numbers numbers();
  std::vector<uint32_t> counts(std::string_view what, size_t least, size_t most);
  void expect_end();

 private:
  std::string_view take(size_t length);

  const Source& source_;
  Span whole_;
  Span rest_;
  Span taken_;
};

}  // namespace shadestep::ui::lessons
