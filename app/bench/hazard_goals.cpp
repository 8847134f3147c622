// What the check for hazards costs a kernel that does little but use workgroup memory, and a draw.

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/goals.h"
#include "app/bench/new_device.h"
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

// With `facing` left as it is, `pow` gets a negative base, so values have to be followed too.
constexpr std::string_view lit_draw = R"(
  struct Light {{ position: vec3f, color: vec3f }}
  struct World {{ view_projection: mat4x4f, eye: vec3f, lights: array<Light, 4> }}
  @group(0) @binding(0) var<uniform> world: World;
  @group(0) @binding(1) var albedo: texture_2d<f32>;
  @group(0) @binding(2) var smoothly: sampler;
  struct Corner {{
    @builtin(position) clip: vec4f,
    @location(0) at: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
  }}
  @vertex
  fn vs(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Corner {{
    return Corner(world.view_projection * vec4(position, 1), position, normal, uv);
  }}
  @fragment fn fs(corner: Corner) -> @location(0) vec4f {{
    let base = textureSample(albedo, smoothly, corner.uv).rgb;
    let normal = normalize(corner.normal);
    let to_eye = normalize(world.eye - corner.at);
    var color = 0.05 * base;
    for (var i = 0; i < 4; i++) {{
      let ray = world.lights[i].position - corner.at;
      let to_light = normalize(ray);
      let facing = dot(reflect(-to_light, normal), to_eye);
      let surface = base * max(dot(normal, to_light), 0) + pow({}, 32.0);
      color += surface * world.lights[i].color / (1 + dot(ray, ray));
    }}
    return vec4(pow(color / (color + 1), vec3(1 / 2.2)), 1);
  }})";

// In milliseconds.
struct FirstAndLater {
  double first = 0;  // With the pipelines to build, on a device that is open.
  double later = 0;
};

FirstAndLater time_first_and_later(const std::function<void(Runner&)>& work) {
  const std::unique_ptr<Runner> runner = open_new_device();
  const double first = time_of([&] { work(*runner); });
  return {first, best_time([&] { work(*runner); })};
}

// Of every stage. The search must find that many errors.
void measure_search(std::string what, std::string_view wgsl, const Scene& scene, int64_t errors,
                    Report& report) {
  GoalRow later{std::move(what), "at most 20 times the plain run"};
  GoalRow first{"The same where both have their pipelines to build", later.goal};
  try {
    const auto source = std::make_shared<const Source>("searched.wgsl", wgsl);
    const Plan plan = needed(make_plan({{source, check(*source).program}}, scene));
    const Inputs inputs = needed(make_inputs(plan, scene));
    const FirstAndLater plain = time_first_and_later([&](Runner& runner) {
      needed(run_step(runner, plan, inputs, plan.last_pass(), {}, timeout_seconds));
    });
    bool is_whole = true;
    int64_t errors_found = 0;
    const FirstAndLater checked = time_first_and_later([&](Runner& runner) {
      errors_found = 0;
      for (const PlannedStage& stage : plan.stages) {
        const hazards::Hazards all = needed(hazards::find_hazards(
            {runner, plan, inputs, stage.stage(), {}, DiscardMode::kill, timeout_seconds}));
        is_whole = is_whole && all.unchecked.empty() && !all.fault;
        errors_found += std::ranges::count(all.found, Severity::error, &hazards::Hazard::severity);
      }
    });
    const std::string flaw = !is_whole ? ", and only a part was checked"
                             : errors_found != errors
                                 ? fmt::format(", but it found {} errors", errors_found)
                                 : "";
    for (const auto& [row, part] :
         {std::pair(&later, &FirstAndLater::later), std::pair(&first, &FirstAndLater::first)}) {
      row->record(
          fmt::format("{:.1f} times {:.0f} ms{}", checked.*part / plain.*part, plain.*part, flaw),
          flaw.empty() && checked.*part <= 20 * plain.*part);
    }
  } catch (const Failure& failure) {
    later.measured = first.measured = failure.message();
  }
  report.rows.insert(report.rows.end(), {later, first});
}

}  // namespace

void measure_hazards(Report& report) {
  const hazards::RaceBounds bounds;
  Scene product;
  product.dispatch = {16, 16, 1};
  measure_search(
      fmt::format("All hazards of a tiled 256x256 matrix product, with at most {} MiB for races",
                  std::max(bounds.shadow_bytes, bounds.log_bytes) >> 20U),
      tiled_product, product, 0, report);
  Scene draw;
  draw.size = {512, 512};
  measure_search("All hazards of a 512x512 lit draw that has none",
                 fmt::format(lit_draw, "max(facing, 0)"), draw, 0, report);
  measure_search("All hazards of that draw with `pow` of a negative number",
                 fmt::format(lit_draw, "facing"), draw, 1, report);
}

}  // namespace shadestep::bench
