// What the check for hazards costs a kernel that does little but use workgroup memory.

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/goals.h"
#include "compiler/check/check.h"
#include "compiler/source/needed.h"
#include "renderer/hazards/races.h"
#include "renderer/hazards/stage_search.h"

namespace shadestep::bench {
namespace {

constexpr std::string_view tiled_product = R"(
  const n = 256u;
  const tile = 16u;
  @group(0) @binding(0) var<storage> a: array<f32, n * n>;
  @group(0) @binding(1) var<storage> b: array<f32, n * n>;
  @group(0) @binding(2) var<storage, read_write> product: array<f32, n * n>;
  var<workgroup> of_a: array<array<f32, tile>, tile>;
  var<workgroup> of_b: array<array<f32, tile>, tile>;
  @compute @workgroup_size(tile, tile)
  fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) at: vec3u) {
    var sum = 0.0;
    for (var first = 0u; first < n; first += tile) {
      of_a[at.y][at.x] = a[id.y * n + first + at.x];
      of_b[at.y][at.x] = b[(first + at.y) * n + id.x];
      workgroupBarrier();
      for (var k = 0u; k < tile; k++) { sum += of_a[at.y][k] * of_b[k][at.x]; }
      workgroupBarrier();
    }
    product[id.y * n + id.x] = sum;
  })";

constexpr double product_timeout_seconds = 120;

// In milliseconds.
struct FirstAndLater {
  double first = 0;  // With the pipelines to build, on a device that is open.
  double later = 0;
};

FirstAndLater time_first_and_later(const std::function<void(Runner&)>& work) {
  Runner runner({.environment = {"MESA_SHADER_CACHE_DISABLE=true"}});
  needed(runner.run({}));
  const double first = time_of([&] { work(runner); });
  return {first, best_time([&] { work(runner); })};
}

}  // namespace

void measure_races(Report& report) {
  const hazards::RaceBounds bounds;
  GoalRow later{
      fmt::format("All hazards of a tiled 256x256 matrix product, with at most {} MiB for races",
                  std::max(bounds.shadow_bytes, bounds.log_bytes) >> 20U),
      "at most 20 times the plain run"};
  GoalRow first{"The same where both have their pipelines to build", later.goal};
  try {
    const auto source = std::make_shared<const Source>("product.wgsl", tiled_product);
    Scene scene;
    scene.dispatch = {16, 16, 1};
    const Plan plan = needed(make_plan({{source, check(*source).program}}, scene));
    const Inputs inputs = needed(make_inputs(plan, scene));
    const FirstAndLater plain = time_first_and_later([&](Runner& runner) {
      needed(run_step(runner, plan, inputs, plan.last_pass(), {}, product_timeout_seconds));
    });
    bool is_whole = true;
    const FirstAndLater checked = time_first_and_later([&](Runner& runner) {
      const hazards::Hazards found = needed(hazards::find_hazards(
          {runner, plan, inputs, Stage::compute, {}, DiscardMode::kill, product_timeout_seconds}));
      is_whole = is_whole && found.unchecked.empty() && !found.fault;
    });
    for (const auto& [row, part] :
         {std::pair(&later, &FirstAndLater::later), std::pair(&first, &FirstAndLater::first)}) {
      row->record(fmt::format("{:.1f} times {:.0f} ms{}", checked.*part / plain.*part, plain.*part,
                              is_whole ? "" : ", and only a part was checked"),
                  is_whole && checked.*part <= 20 * plain.*part);
    }
  } catch (const Failure& failure) {
    later.measured = first.measured = failure.message();
  }
  report.rows.insert(report.rows.end(), {later, first});
}

}  // namespace shadestep::bench
