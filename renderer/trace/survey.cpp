#include "renderer/trace/survey.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace shadestep::trace {
namespace {

constexpr uint64_t most_cells = uint64_t{2048} * 2048;
constexpr size_t before_cells = 3;

ValueMap read_map(std::span<const uint32_t> report, uint32_t scalars) {
  const uint32_t width = report[1];
  const uint32_t height = report[2];
  std::vector<MapCell> cells(size_t{width} * height);
  std::memcpy(static_cast<void*>(cells.data()), &report[before_cells],
              cells.size() * sizeof(MapCell));
  std::vector<std::array<float, 4>> values;
  std::vector<uint32_t> visits;
  for (const MapCell& cell : cells) {
    const float first = cell.value[0];
    values.push_back(scalars == 1 ? std::array{first, first, first, 0.0F} : cell.value);
    values.back()[3] = scalars < 4 && cell.visits != 0 ? 1 : values.back()[3];
    visits.push_back(cell.visits);
  }
  return {{.format = TextureFormat::rgba32float,
           .width = width,
           .height = height,
           .texels = Blob::of(values)},
          {.format = TextureFormat::r32uint,
           .width = width,
           .height = height,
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
  std::vector<uint32_t> report{0, extent[0], extent[1]};
  report.resize(before_cells + cells * sizeof(MapCell) / 4);
  const Outcome<ProbedRun> probed = run_probed(target, *code, report);
  if (!probed) {
    return probed.failure();
  }
  const Type type = !mappable(node) ? Type{} : node.type() ? node.type() : node.child(0).type();
  return read_map(probed->report, type ? leaf_count(type.value_type()) : 1);
}

std::string_view hazard_name(HazardKind kind) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"NaN or Inf", "index out of bounds", "integer division by zero"});
  return names[static_cast<size_t>(kind)];
}

Outcome<Hazards> find_hazards(const DebugTarget& target) {
  std::vector<HazardSite> sites;
  const Outcome<StepCode> code = write_probed(target, [&](const ProbeSetup& setup) {
    HazardProbe probe = instrument_for_hazards(setup);
    sites = std::move(probe.sites);
    return probe.program;
  });
  if (!code) {
    return code.failure();
  }
  constexpr size_t example_words = sizeof(HazardExample) / 4;
  const Outcome<ProbedRun> probed =
      run_probed(target, *code, std::vector<uint32_t>(sites.size() * (1 + example_words)));
  if (!probed) {
    return probed.failure();
  }
  const bool is_compute = target.stage == Stage::compute;
  std::vector<Hazard> hazards;
  for (size_t i = 0; i < sites.size(); ++i) {
    if (const uint32_t* at = &probed->report[sites.size() + example_words * i];
        probed->report[i] != 0) {
      hazards.push_back({sites[i].kind,
                         sites[i].node,
                         probed->report[i],
                         {at[0], at[1], is_compute ? at[2] : 0},
                         {{at[0], at[1], at[2]}, at[3]}});
    }
  }
  std::ranges::stable_sort(hazards, {},
                           [](const Hazard& hazard) { return hazard.node.span().begin; });
  return Hazards{std::move(hazards), probed->run.fault};
}

}  // namespace shadestep::trace
