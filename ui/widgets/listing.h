// Code to read and click on, with line numbers.

#pragma once

#include <optional>
#include <span>

#include "ui/widgets/code_text.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

struct Listing {
  const CodeText& code;
  std::span<const Span> lit;  // In order.
  bool reveal = false;        // Scrolls to the first that is lit.
};

struct Pointed {
  uint32_t line = 0;
  uint32_t offset = 0;
  bool on_text = false;  // And not beside it.
  bool clicked = false;
};

std::optional<Pointed> draw_listing(const Context& ui, const char* id, Rect area,
                                    const Listing& listing);

// Those of some spans, in order, that touch another.
std::span<const Span> spans_in(std::span<const Span> spans, Span range);

}  // namespace shadestep::ui
