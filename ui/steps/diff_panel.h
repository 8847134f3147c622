// The step before and the selected step, side by side.

#pragma once

#include <array>

#include "ui/model/window.h"
#include "ui/steps/diff_rows.h"
#include "ui/widgets/listing.h"

namespace shadestep::ui {

class InstructionHover;

class DiffPanel {
 public:
  // `matches` are those of a search, before and after.
  void draw(const Window& window, Rect area, Rect tools,
            const std::array<Matches, 2>& matches = {});

 private:
  std::optional<size_t> prepare(const Window& window, uint32_t columns);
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
