// The widget that shows a TextBuffer and turns keys and the pointer into edits of it.

#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "compiler/query/lookup.h"
#include "compiler/source/diagnostic.h"
#include "ui/text/editing.h"
#include "ui/text/find_bar.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

class Rows;

constexpr Chord replace_all_key{.key = Key::enter, .ctrl = true, .alt = true};

// A place that belongs to the problem on show, such as a link of a uniformity error's chain.
struct Link {
  Span span;
  std::string_view message;
};

// A column to the left of the line numbers.
struct LineMargin {
  float width = 0;
  std::function<void(Rect box, uint32_t line, bool pointed)> draw;  // Lines count from 1.
};

// What the compiler knows about the buffer. Its spans are in the joined Source, where the buffer
// starts at `base`. Leave it empty while it is older than the text.
struct Annotations {
  uint32_t base = 0;
  std::span<const Diagnostic> diagnostics;
  Span selected;  // The window's selection.
  std::vector<Link> links;
  std::vector<Link> inactive;  // Code that linking dropped, with the reason.
  std::function<std::optional<query::Lookup>(uint32_t offset)> look_up;
  LineMargin margin;
};

// Offsets and spans are in the joined Source.
struct EditorEvents {
  std::vector<TextEdit> edits;      // Apply them in order, and draw again.
  std::optional<uint32_t> pointed;  // The user clicked here, so the editor wants the keyboard.
  std::optional<Span> definition;   // F12 or Ctrl+click found this; select and reveal it.
  bool left = false;                // Escape: the editor gives the keyboard back.
  Rect view;                        // Of the text.
  std::optional<Rect> caret;        // While it is in view, and the find bar has not the keyboard.
};

class EditorView {
 public:
  // With `focused` it takes the keys that edit_for knows, Ctrl+X, C and V, F3, F12, and those
  // of finding and replacing.
  EditorEvents draw(const Context& ui, Rect area, const TextBuffer& buffer,
                    const Annotations& annotations, bool focused);
  // Scrolls to an offset in the buffer when next drawn. It follows the caret by itself.
  void reveal(uint32_t offset) { reveal_ = offset; }

  // Whether the window should leave this key to a focused editor.
  static bool takes(const Keystroke& stroke);

 private:
  struct Drawing;

  void read_keys(Drawing& drawing);
  void read_pointer(Drawing& drawing, const Rows& rows);
  void scroll(const Drawing& drawing, const Rows& rows);

  FindBar find_;
  std::optional<uint32_t> reveal_;
  std::optional<uint32_t> drag_anchor_;
  std::pair<uint64_t, uint32_t> followed_;  // The revision and the caret when last drawn.
  // The partner of a brace may be far away, so it is looked for once for each text and caret.
  std::tuple<const char*, uint64_t, uint32_t> brackets_for_;
  std::array<Span, 2> brackets_;
};

}  // namespace shadestep::ui
