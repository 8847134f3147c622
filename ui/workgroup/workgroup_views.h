// The parts of the Workgroup pane.

#pragma once

#include <optional>

#include "ui/model/window.h"
#include "ui/workgroup/whole_workgroup.h"

namespace shadestep::ui {

// These give the cell under the pointer. With `reveal` they scroll to the marked one.
std::optional<CellIndex> draw_cell_grids(const Window& window, Rect area, bool reveal);
std::optional<CellIndex> draw_cell_table(const Window& window, Rect area, bool reveal);
// What the marks on a sheet's cells mean, in one line.
void draw_cell_legend(const Context& ui, Rect line, const CellSheet& sheet);

// It takes its room off the top of the area.
void draw_race(const Window& window, Rect& area, const workgroup::RacePicture& race);

}  // namespace shadestep::ui
