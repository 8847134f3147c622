// Workgroup memory, or a variable across invocations, as cells that a grid or a table can show.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/workgroup/workgroup_work.h"

namespace shadestep::ui {

struct GridCell {
  std::vector<std::string> lines;  // Its numbers, rounded. None if it has no value.
  std::string caption;             // Whose it is, in a few characters.
  bool is_changed = false;
  bool is_raced = false;
  bool is_own = false;  // The traced invocation wrote it, or it is that invocation's.
};

// What is said of one cell at a time.
struct CellFacts {
  std::string name;
  std::string value;
  std::string before;  // Empty unless it changed.
  std::string origin;  // Who wrote it, or which invocation this is.
  std::string story;   // The same as a sentence.
  std::optional<GoToStop> visit;
};

struct CellGrid {
  std::string title;
  std::string type;
  uint32_t columns = 1;
  std::vector<std::string> row_labels;  // None where the cells say what they are.
  bool is_wrapped = false;              // The rows are parts of one list.
  std::vector<GridCell> cells;
  std::function<CellFacts(uint32_t)> facts;

  // In characters and lines.
  size_t widest = 1;
  size_t tallest = 1;
  std::string longest_caption;

  bool may_have_captions() const { return columns <= 12; }
};

struct CellIndex {
  uint32_t grid = 0;
  uint32_t cell = 0;

  bool operator==(const CellIndex&) const = default;
};

struct CellSheet {
  bool is_memory = false;
  std::vector<CellGrid> grids;
  std::vector<std::string> notes;

  bool has(CellIndex at) const {
    return at.grid < grids.size() && at.cell < grids[at.grid].cells.size();
  }
  CellFacts facts(CellIndex at) const { return grids[at.grid].facts(at.cell); }
  std::optional<CellIndex> first_raced() const;
  // Cells are counted through all of the grids.
  size_t count() const;
  size_t number_of(CellIndex at) const;
  CellIndex index_of(size_t number) const;
};

// `raced` names a place to mark, such as `tile[7]`.
CellSheet memory_sheet(const std::shared_ptr<const workgroup::MemoryLog>& log, uint32_t phase,
                       uint32_t traced_member, const std::string& raced);
CellSheet variable_sheet(const WorkgroupAnswer& answer, bool only_subgroup);

// A line for each cell.
std::string sheet_text(const CellSheet& sheet);

}  // namespace shadestep::ui
