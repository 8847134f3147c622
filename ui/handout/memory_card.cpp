#include "ui/handout/memory_card.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/handout/cards.h"
#include "ui/lessons/player.h"
#include "ui/widgets/wording.h"
#include "ui/workgroup/cell_sheet.h"

namespace shadestep::ui::handout {
namespace {

constexpr size_t most_memory_cells = 256;
constexpr uint32_t most_memory_columns = 16;

// An array of short rows keeps its shape. Other rows are as long as the page is wide.
Html memory_grid(const CellGrid& grid) {
  const size_t count = std::min(grid.cells.size(), most_memory_cells);
  Html cells;
  for (uint32_t index = 0; index < count; ++index) {
    const GridCell& cell = grid.cells[index];
    const CellFacts facts = grid.facts(index);
    const std::string_view name =
        std::string_view(facts.name)
            .substr(facts.name.starts_with(grid.title + "[") ? grid.title.size() : 0);
    cells += Html(R"(<li class="{}" title="{}"><small>{}{}</small>{}</li>)",
                  cell.is_raced     ? "raced"
                  : cell.is_changed ? "written"
                                    : "",
                  replaced(facts.story, "`", ""), name, cell.is_raced ? " race" : "",
                  cell.lines.empty() ? "–" : fmt::to_string(fmt::join(cell.lines, " ")));
  }
  const bool keeps_shape = !grid.is_wrapped && grid.columns <= most_memory_columns;
  return Html(
      "<figure class=\"cells\"><figcaption>{}: {}{}</figcaption><ul style=\"{}\">{}</ul></figure>",
      grid.title, grid.type,
      count < grid.cells.size() ? Html(", the first {} cells", count) : Html(),
      keeps_shape ? Html("--columns: {}; --least: 0", grid.columns) : Html(), cells);
}

}  // namespace

Html memory_card(const WorkgroupAnswer& answer, uint32_t barrier) {
  if (!answer.memory || answer.memory->phases.empty()) {
    return card("Workgroup memory",
                remark(prose(answer.failure ? answer.failure->message() : "It was not recorded.")));
  }
  const workgroup::MemoryLog& log = *answer.memory;
  const uint32_t phase = lessons::phase_of(log, barrier);
  const CellSheet sheet =
      memory_sheet(answer.memory, phase, log.group.member_of(answer.request.at).value_or(0),
                   answer.race ? answer.race->place : "");
  Html body;
  for (const CellGrid& grid : sheet.grids) {
    body += memory_grid(grid);
  }
  body += remark("A cell in bold has changed since the barrier before.");
  for (const std::string& note : sheet.notes) {
    body += remark(prose(note));
  }
  return card(log.phases[phase].barrier ? fmt::format("Workgroup memory at barrier {}", phase + 1)
                                        : "Workgroup memory at the end",
              body);
}

}  // namespace shadestep::ui::handout
