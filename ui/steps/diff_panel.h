// Two steps side by side, with what changed between them.

#pragma once

#include <array>

#include "ui/model/window.h"
#include "ui/steps/diff_rows.h"
#include "ui/widgets/listing.h"

namespace shadestep::ui {

class InstructionHover;

struct ShownDiff {
  std::shared_ptr<const StepView> view;
  const Printed& tree;             // That its sides are written from, if they are SPIR-V.
  std::array<Matches, 2> matches;  // Of a search, before and after.
};

class DiffPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools, const ShownDiff& shown);

 private:
  std::optional<size_t> prepare(const Window& window, const ShownDiff& shown, uint32_t columns);
  std::optional<uint32_t> first_lit_row(Node selected) const;
  void draw_fold(const Window& window, const Rows& rows, size_t index);
  InstructionHover hover_on(const Context& ui, const Rows& rows, bool after) const;
  void draw_side(const Window& window, const Rows& rows, size_t index, bool after,
                 const InstructionHover& instruction);

  std::shared_ptr<const StepView> view_;
  Watch<std::pair<uint64_t, std::string>> step_;
  DiffOptions options_;
  bool stale_ = true;
  std::vector<ShownRow> rows_;
  Watch<uint64_t> selection_;
  std::array<std::vector<Span>, 2> lit_;  // Before and after.
  std::array<Matches, 2> matches_;
};

}  // namespace shadestep::ui
