// Code to read and click on, with line numbers.

#pragma once

#include <optional>
#include <span>

#include "ui/widgets/code_line.h"

namespace shadestep::ui {

class Rows;

// What a search found.
struct Matches {
  std::span<const Span> all;  // In order.
  Span current;
  bool reveal = false;  // Scrolls to the current one.
};

struct Listing {
  const CodeText& code;
  std::span<const Span> lit;        // In order.
  bool reveal = false;              // Scrolls to the first that is lit.
  std::span<const uint32_t> noted;  // Lines that get a dot, in order.
  Matches matches;
  Span framed;  // Within a lit line. `reveal` scrolls sideways to it.
};

struct Pointed {
  uint32_t line = 0;
  uint32_t offset = 0;
  bool on_text = false;  // And not beside it.
  bool clicked = false;
};

std::optional<Pointed> draw_listing(const Context& ui, const char* id, Rect area,
                                    const Listing& listing);

void draw_matches(const Context& ui, const CodeLine& line, Span text, const Matches& matches);
// Scrolls rows that are lines of code, both ways. `width` is what the view leaves for the code.
void reveal_code(const Context& ui, const Rows& rows, const CodeText& code, Span part, float width);

// Those of some spans, in order, that touch another.
std::span<const Span> spans_in(std::span<const Span> spans, Span range);

}  // namespace shadestep::ui
