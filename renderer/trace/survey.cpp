#include "renderer/trace/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace shadestep::trace {
namespace {

constexpr uint64_t most_cells = uint64_t{2048} * 2048;
constexpr uint64_t most_map_records = 1U << 21U;

// A cell keeps the last value of its nearest fragment, whatever the order of the records.
void add_to_cell(MapRecord& cell, const MapRecord& record, Stage stage) {
  // A driver may run one vertex several times.
  const uint32_t visits = stage == Stage::vertex ? record.visits : cell.visits + record.visits;
  if (cell.visits == 0 || std::tie(record.depth, cell.exits, record.value) <
                              std::tie(cell.depth, record.exits, cell.value)) {
    cell = record;
  }
  cell.visits = visits;
}

// Where the records do not fit, the cells are taken in two halves.
std::optional<Failure> fill_cells(const DebugTarget& target, const StepCode& code, MapHeader header,
                                  std::vector<MapRecord>& cells) {
  std::vector<uint32_t> report;
  append_words<MapHeader>(report, {&header, 1});
  report.resize(report.size() + header.room * sizeof(MapRecord) / 4);
  const Outcome<ProbedRun> probed = run_for_all(target, code, report);
  if (!probed || probed->run.fault) {
    return probed ? *probed->run.fault : probed.failure();
  }
  const uint32_t records = probed->report[0];
  if (records <= header.room) {
    for (size_t i = 0; i < records; ++i) {
      const auto record =
          value_at<MapRecord>(probed->report, sizeof header + i * sizeof(MapRecord));
      if (record.cell < cells.size()) {
        add_to_cell(cells[record.cell], record, target.stage);
      }
    }
    return std::nullopt;
  }
  if (header.room < most_map_records) {
    header.room = static_cast<uint32_t>(std::min<uint64_t>(records, most_map_records));
    return fill_cells(target, code, header, cells);
  }
  if (header.end_cell - header.first_cell == 1) {
    return Failure(FailureKind::unsupported,
                   fmt::format("a map holds up to {} fragments on one pixel", most_map_records));
  }
  MapHeader rest = header;
  header.end_cell = rest.first_cell = std::midpoint(header.first_cell, header.end_cell);
  const std::optional<Failure> failure = fill_cells(target, code, header, cells);
  return failure ? failure : fill_cells(target, code, rest, cells);
}

ValueMap map_of(const std::vector<MapRecord>& cells, const Invocation& extent, uint32_t scalars) {
  std::vector<std::array<float, 4>> values;
  std::vector<uint32_t> visits;
  for (const MapRecord& cell : cells) {
    const auto value = std::bit_cast<std::array<float, 4>>(cell.value);
    values.push_back(scalars == 1 ? std::array{value[0], value[0], value[0], 0.0F} : value);
    values.back()[3] = scalars < 4 && cell.visits != 0 ? 1 : values.back()[3];
    visits.push_back(cell.visits);
  }
  return {{.format = TextureFormat::rgba32float,
           .width = extent[0],
           .height = extent[1],
           .texels = Blob::of(values)},
          {.format = TextureFormat::r32uint,
           .width = extent[0],
           .height = extent[1],
           .texels = Blob::of(visits)},
          std::ranges::max(visits)};
}

}  // namespace

Outcome<ValueMap> map_node(const DebugTarget& target, Node node) {
  const Outcome<StepCode> code = write_probed(
      target, [&](const ProbeSetup& setup) { return instrument_for_map(setup, node); });
  if (!code) {
    return code.failure();
  }
  const Invocation extent = target.extent();
  const uint64_t cells = uint64_t{extent[0]} * extent[1];
  if (cells == 0 || cells > most_cells) {
    return Failure(FailureKind::usage,
                   fmt::format("a map of {} x {} invocations is outside the limit of 1 to {}",
                               extent[0], extent[1], most_cells));
  }
  const auto end = static_cast<uint32_t>(cells);
  const auto room = static_cast<uint32_t>(std::min(cells, most_map_records));
  std::vector<MapRecord> filled(cells);
  if (auto failure = fill_cells(target, *code, {0, extent[0], extent[1], 0, end, room}, filled)) {
    return *std::move(failure);
  }
  const Type type = !mappable(node) ? Type{} : node.type() ? node.type() : node.child(0).type();
  return map_of(filled, extent, type ? leaf_count(type.value_type()) : 1);
}

}  // namespace shadestep::trace
