#include "ui/workgroup/cell_sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "renderer/workgroup/wording.h"

namespace shadestep::ui {
namespace {

using trace::Datum;
using workgroup::MemoryCell;
using workgroup::MemoryField;
using workgroup::MemoryLog;
using workgroup::TracedGroup;

constexpr uint32_t roomy_columns = 8;
constexpr uint32_t most_cell_lines = 4;

// In a wide grid a float gets four characters, as in `-.25`, unless it is large.
std::string rounded(const Datum& scalar, uint32_t columns) {
  const double number = scalar.number();
  const double size = std::abs(number);
  if (!scalar.type.is_float() || !std::isfinite(size)) {
    return scalar.text();
  }
  const bool is_tight = columns > roomy_columns;
  if (size == 0 || size >= 1e5 || size < 0.005) {
    return size == 0                ? "0"
           : is_tight && size < 1.0 ? "~0"
                                    : fmt::format("{:.{}e}", number, is_tight ? 0 : 1);
  }
  const int whole_digits = static_cast<int>(std::log10(std::max(size, 1.0))) + 1;
  const int digits = !is_tight ? 4 : number < 0 && size >= 1 ? 2 : 3;
  std::string text = fmt::format("{:.{}f}", number, std::max(digits - whole_digits, 0));
  while (text.find('.') != std::string::npos && (text.back() == '0' || text.back() == '.')) {
    text.pop_back();
  }
  if (const size_t first = number < 0 ? 1 : 0; is_tight && text.compare(first, 2, "0.") == 0) {
    text.erase(first, 1);
  }
  return text;
}

std::vector<std::string> lines_of(const Datum& value, uint32_t columns) {
  if (value.type.is_scalar()) {
    return {rounded(value, columns)};
  }
  std::vector<std::string> lines;
  for (uint32_t i = 0; i < std::min(value.type.count(), most_cell_lines); ++i) {
    const Datum part = value.part(i);
    const std::string name = value.type.is(TypeKind::structure) ? value.part_name(i) + " " : "";
    lines.push_back(name + (part.type.is_scalar() && !part.words.empty() ? rounded(part, columns)
                                                                         : part.brief()));
  }
  lines.back() = value.type.count() > most_cell_lines ? "..." : lines.back();
  return lines;
}

uint32_t columns_of_list(uint32_t count) {
  return std::min(count, count > 128 ? 2 * roomy_columns : roomy_columns);
}

// A flat array of a 2D workgroup is most likely a tile, perhaps with padding or a border.
uint32_t columns_of(const MemoryField& field, const TracedGroup& group) {
  const uint32_t count = field.cell_count();
  if (field.subscripts.size() > 1) {
    return field.subscripts.back().count;
  }
  const auto [width, height, depth] = group.size;
  const auto side = static_cast<uint32_t>(std::lround(std::sqrt(count)));
  if (width == 1 || height == 1 || count <= width) {
    return columns_of_list(count);
  }
  if (count % height == 0 && count / height - width <= 2) {
    return count / height;
  }
  return side * side == count && side >= width ? side
         : count % width == 0                  ? width
                                               : columns_of_list(count);
}

void measure(CellGrid& grid) {
  for (const GridCell& cell : grid.cells) {
    grid.tallest = std::max(grid.tallest, cell.lines.size());
    for (const std::string& line : cell.lines) {
      grid.widest = std::max(grid.widest, line.size());
    }
    if (cell.caption.size() >= grid.longest_caption.size()) {
      grid.longest_caption = cell.caption;
    }
  }
}

// Whether one is the other, or a part of it.
bool overlaps(std::string_view a, std::string_view b) {
  const size_t shared = std::min(a.size(), b.size());
  const std::string_view rest = (a.size() > b.size() ? a : b).substr(shared);
  return shared > 0 && a.substr(0, shared) == b.substr(0, shared) &&
         (rest.empty() || rest.front() == '.' || rest.front() == '[');
}

CellFacts memory_facts(const std::shared_ptr<const MemoryLog>& log, const MemoryCell& cell,
                       std::string name) {
  CellFacts facts{std::move(name), value_text(cell, cell.now),
                  cell.is_changed() ? value_text(cell, cell.before) : "", writers_text(*log, cell),
                  "Nobody has written it. WGSL says that it holds zero."};
  if (const WriteRecord* write = cell.latest.write) {
    const uint32_t phase = cell.latest.phase;
    facts.story =
        fmt::format("Written before {} by {}.",
                    log->phases[phase].barrier ? fmt::format("barrier {}", phase + 1) : "the end",
                    facts.origin);
    facts.visit = {log->group.global_id(write->member),
                   [log, write](const trace::EventLog& recording) {
                     return find_in_lap(recording, log->node_of(*write), write->laps);
                   }};
  }
  return facts;
}

std::vector<std::string> row_labels_of(const MemoryField& field, uint32_t columns) {
  std::vector<std::string> labels;
  for (uint32_t first = 0; !field.subscripts.empty() && first < field.cell_count();
       first += columns) {
    std::vector<uint32_t> indices = field.indices(first);
    indices.resize(std::max<size_t>(indices.size() - 1, 1));
    labels.push_back(field.cell_count() == columns ? ""
                                                   : fmt::format("[{}]", fmt::join(indices, "][")));
  }
  return labels;
}

std::string type_of(const MemoryField& field) {
  std::string text;
  for (const workgroup::Subscript& subscript : field.subscripts) {
    text += fmt::format("{} × ", subscript.count);
  }
  return text + field.type.name();
}

}  // namespace

std::optional<CellIndex> CellSheet::first_raced() const {
  for (uint32_t grid = 0; grid < grids.size(); ++grid) {
    const std::vector<GridCell>& cells = grids[grid].cells;
    if (const auto found = std::ranges::find_if(cells, &GridCell::is_raced); found != cells.end()) {
      return CellIndex{grid, static_cast<uint32_t>(found - cells.begin())};
    }
  }
  return std::nullopt;
}

size_t CellSheet::count() const { return number_of({static_cast<uint32_t>(grids.size())}); }

size_t CellSheet::number_of(CellIndex at) const {
  size_t number = at.cell;
  for (const CellGrid& grid : std::span(grids).first(at.grid)) {
    number += grid.cells.size();
  }
  return number;
}

CellIndex CellSheet::index_of(size_t number) const {
  uint32_t grid = 0;
  for (; number >= grids[grid].cells.size(); ++grid) {
    number -= grids[grid].cells.size();
  }
  return {grid, static_cast<uint32_t>(number)};
}

CellSheet memory_sheet(const std::shared_ptr<const MemoryLog>& log, uint32_t phase,
                       uint32_t traced_member, const std::string& raced) {
  CellSheet sheet{.is_memory = true, .notes = log->notes};
  const auto state = std::make_shared<const workgroup::MemoryState>(*log, phase);
  for (const MemoryField& field : log->fields) {
    CellGrid& grid = sheet.grids.emplace_back(
        CellGrid{field.name(), type_of(field), columns_of(field, log->group)});
    grid.row_labels = row_labels_of(field, grid.columns);
    grid.is_wrapped = field.subscripts.size() == 1 && grid.row_labels.size() > 1;
    grid.facts = [log, state, &field](uint32_t index) {
      return memory_facts(log, state->cell(field, index), field.cell_name(index));
    };
    for (uint32_t index = 0; index < field.cell_count(); ++index) {
      const MemoryCell cell = state->cell(field, index);
      GridCell& shown = grid.cells.emplace_back(
          GridCell{.is_changed = cell.is_changed(),
                   .is_raced = cell.rival != nullptr ||
                               (!raced.empty() && overlaps(raced, field.cell_name(index)))});
      if (const WriteRecord* write = cell.latest.write) {
        for (const workgroup::ScalarState& scalar : cell.now) {
          shown.lines.push_back(scalar.write != nullptr ? rounded(cell.part(scalar), grid.columns)
                                                        : "_");
        }
        shown.caption =
            fmt::format("#{} L{}", log->group.member_name(write->member),
                        log->step->source->place(log->node_of(*write).span().begin).line);
        shown.is_own = write->member == traced_member;
      }
    }
    grid.tallest = field.type.is(TypeKind::vector) ? field.type.count() : 1;
    measure(grid);
  }
  if (const BuiltinCall barrier = log->phases[phase].barrier;
      barrier && (barrier.builtin() == Builtin::storage_barrier ||
                  barrier.builtin() == Builtin::texture_barrier)) {
    sheet.notes.push_back(
        fmt::format("`{}` does not order workgroup memory, so others may not "
                    "see these writes yet.",
                    spelling(barrier.builtin())));
  }
  return sheet;
}

CellSheet variable_sheet(const WorkgroupAnswer& answer, bool only_subgroup) {
  const std::shared_ptr<const workgroup::ValuesAcross>& values = answer.values;
  const VariableQuestion& question = *answer.request.variable;
  const TracedGroup& group = values->group;
  const uint32_t traced = *group.member_of(answer.request.at);
  const std::vector<uint32_t> members = values->around(traced, only_subgroup);
  const auto count = static_cast<uint32_t>(members.size());
  CellGrid grid{
      values->name, values->type.name(),
      group.size[0] > 1 && group.size[0] < count ? group.size[0] : columns_of_list(count)};
  for (const uint32_t member : members) {
    const std::optional<Datum>& value = values->members[member].value;
    grid.cells.push_back(
        {.lines = value ? lines_of(*value, grid.columns) : std::vector<std::string>{},
         .caption = "#" + group.member_name(member),
         .is_own = member == traced});
  }
  measure(grid);
  // Wide values get fewer columns, unless that would spoil a 2D workgroup's shape.
  while (group.size[0] >= count && grid.columns > 2 && grid.columns * grid.widest > 72) {
    grid.columns /= 2;
  }
  for (uint32_t first = 0; grid.columns > roomy_columns && first < count; first += grid.columns) {
    grid.row_labels.push_back("#" + group.member_name(members[first]));
  }
  grid.is_wrapped = true;
  grid.facts = [values, members, stop = question.standpoint.stop](uint32_t index) {
    const workgroup::MemberValue& member = values->members[members[index]];
    const trace::Invocation global = values->group.global_id(members[index]);
    CellFacts facts{"invocation " + values->group.member_name(members[index]),
                    member.value ? member.value->text() : std::string(workgroup::absent_text)};
    facts.origin = fmt::format("global id {}", fmt::join(global, ", "));
    facts.origin += values->has_subgroups ? fmt::format("; subgroup {}", member.subgroup) : "";
    facts.story = member.value ? fmt::format("It has the {}.", facts.origin)
                               : "It never came to this place in this iteration.";
    if (member.value) {
      facts.visit = {global,
                     [values, stop, visit = member.visit](const trace::EventLog& recording) {
                       return workgroup::find_visit(recording, stop, visit);
                     }};
    }
    return facts;
  };
  CellSheet sheet{.grids = {std::move(grid)}, .notes = values->notes};
  if (std::string caveat = values->disagreement(traced, question.traced); !caveat.empty()) {
    sheet.notes.push_back(std::move(caveat));
  }
  return sheet;
}

std::string sheet_text(const CellSheet& sheet) {
  std::string text;
  for (size_t number = 0; number < sheet.count(); ++number) {
    const CellFacts facts = sheet.facts(sheet.index_of(number));
    text += fmt::format("{}\t{}\t{}\t{}\n", facts.name, facts.value,
                        facts.before.empty() ? "" : "was " + facts.before, facts.origin);
  }
  return text;
}

}  // namespace shadestep::ui
