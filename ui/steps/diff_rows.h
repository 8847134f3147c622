// A diff as rows on the screen: long lines wrapped, and unchanged stretches folded.

#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ui/steps/step_view.h"

namespace shadestep::ui {

// As much of a line as fits across.
struct RowPiece {
  uint32_t line = 0;
  Span span;
  uint32_t indent = 0;  // Columns before it. Only the later pieces of a line have any.
};

struct ShownRow {
  uint32_t row = 0;     // In StepView::rows.
  uint32_t folded = 0;  // If it is a fold, how many rows from there it stands for.
  std::optional<RowPiece> before;
  std::optional<RowPiece> after;
};

struct DiffOptions {
  uint32_t columns = 80;
  bool fold = true;
  std::set<uint32_t> opened;  // Rows that stay on show although they did not change.
  bool stacked = false;       // One column, with what was removed above what was added.
  bool respellings = false;   // A row in which only literals are respelled counts as a change.

  bool stands_out(const DiffRow& row) const {
    return row.changed && (respellings || !row.only_respelled);
  }
};

std::vector<ShownRow> lay_out_diff(const StepView& view, const DiffOptions& options);

// What a fold hides, and where the code goes on: "14 unchanged lines  ·  in shade".
std::string fold_caption(const StepView& view, const ShownRow& fold);

}  // namespace shadestep::ui
