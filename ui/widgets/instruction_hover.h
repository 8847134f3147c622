// The SPIR-V instruction that is pointed at. It explains itself, and shows where its ids are
// defined and used.

#pragma once

#include <string_view>
#include <vector>

#include "ui/widgets/code_line.h"

namespace shadestep::ui {

// It points into the line.
class InstructionHover {
 public:
  InstructionHover() = default;  // Of nothing.
  // On one of the line's ids it follows only that. Otherwise it follows the result to its uses, and
  // the operands to their definitions.
  explicit InstructionHover(std::string_view line, size_t offset = std::string_view::npos);
  // Of nothing unless the code is SPIR-V, and the offset is on the instruction of its line.
  InstructionHover(const Context& ui, const CodeText& code, uint32_t offset);

  explicit operator bool() const { return !name_.empty(); }
  // Frames a definition, and underlines each use. `line` may show only a piece of `whole`.
  void mark(const Context& ui, const CodeLine& line, const CodeText& code, Span whole) const;
  // A card at the foot of the area, or at its head if it would hide the height `y`.
  void explain(const Context& ui, Rect area, float y, std::string_view listing) const;

 private:
  std::string_view name_;
  std::string_view followed_;
  std::vector<std::string_view> operands_;
};

}  // namespace shadestep::ui
