// The goals for whole frames: what many calls cost, what an edit reruns, and a long simulation's
// memory.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/bench/goals.h"
#include "app/bench/new_device.h"
#include "compiler/source/needed.h"
#include "renderer/project/project.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"

namespace shadestep::bench {
namespace {

constexpr uint32_t layer_count = 24;

// Each layer is a dispatch that paints a texture, and a draw that puts it on a mesh.
constexpr std::string_view painting = R"(
struct Clock {{ time: f32 }}
@group(0) @binding(0) var<uniform> clock: Clock;
@group(0) @binding(1) var paint: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {{
  let wave = sin(vec3f(id.xyx) * {}.0 / 500 + clock.time);
  textureStore(paint, id.xy, vec4f(wave * 0.5 + 0.5, 0.2));
}})";

constexpr std::string_view drawing = R"(
@group(0) @binding(0) var<uniform> view_projection: mat4x4f;
@group(0) @binding(1) var layer: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
struct Corner { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@vertex fn place(@location(0) position: vec3f, @location(1) uv: vec2f) -> Corner {
  return Corner(view_projection * vec4f(position, 1), uv);
}
@fragment fn shade(corner: Corner) -> @location(0) vec4f {
  return textureSample(layer, smoothly, corner.uv);
})";

constexpr std::string_view drifting = R"(
@group(0) @binding(0) var<storage> before: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> after: array<vec4f>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  after[id.x] = (before[id.x] + before[(id.x + 1) % arrayLength(&before)]) / 2;
})";

Scene scene_with(const std::string& toml, const ByName<std::string>& files) {
  FrameScene frame = frame_of(needed(parse_scene("version = 2\n" + toml, "bench.scene.toml")));
  for (const auto& [name, text] : files) {
    frame.shared.texts[name] = share(text);
  }
  return scene_of_last_call(frame);
}

// With two clears, it has 50 calls. Layer 0 has a shader of its own.
Scene layered_scene(uint32_t first_frequency) {
  std::string toml = "[[calls]]\nclear = \"picture\"\n[[calls]]\nclear = \"depth\"\n";
  for (uint32_t layer = layer_count; layer-- > 0;) {
    toml += fmt::format(
        "[[calls]]\nfile = \"{1}.wgsl\"\nbind.paint = \"layer{0}\"\n"
        "[[calls]]\nfile = \"draw.wgsl\"\nbind.layer = \"layer{0}\"\ndraw.blend = \"alpha\"\n",
        layer, layer == 0 ? "edited" : fmt::format("paint{}", layer));
  }
  ByName<std::string> files{{"edited.wgsl", fmt::format(painting, first_frequency)},
                            {"draw.wgsl", std::string(drawing)}};
  for (uint32_t layer = 1; layer < layer_count; ++layer) {
    files[fmt::format("paint{}.wgsl", layer)] = fmt::format(painting, 100 + layer);
  }
  return scene_with(toml, files);
}

void open_scene(Project& project, const Scene& scene) {
  needed(project.open(needed(open_text(shader_file_of(scene), scene)), {}, scene,
                      {.timeout = timeout_seconds}));
}

void look_at_end(Project& project, ResourceId resource) {
  project.reach_frame(true);
  const auto end = static_cast<uint32_t>(project.frame()->job.calls.size());
  needed(project.look(std::nullopt, std::array{Look{{resource, end}}}));
}

void look_at_picture(Project& project) {
  look_at_end(project, {ResourceKind::texture, project.frame()->picture.value()});
}

void go_to_next_frame(Project& project) {
  Setup setup = project.setup();
  setup.scene.clock = at_frame(setup.scene.clock, setup.scene.clock.frame + 1);
  project.adopt(setup);
}

void many_calls(GoalRow& row, Project& project) {
  open_scene(project, layered_scene(1));
  look_at_picture(project);
  std::vector<std::array<double, 3>> rounds;
  const uint64_t calls_before = project.runner().counts().calls_run;
  for (int round = 0; round < 25; ++round) {
    const double whole = time_of([&] {
      go_to_next_frame(project);
      look_at_picture(project);
    });
    rounds.push_back({whole / project.milliseconds(), whole, project.milliseconds()});
  }
  const uint64_t calls = (project.runner().counts().calls_run - calls_before) / rounds.size();
  std::ranges::sort(rounds);
  const auto [ratio, whole, device] = rounds[rounds.size() / 2];
  row.record(fmt::format("{:.2f}x: {:.0f} ms against {:.0f} ms, with {} calls run", ratio, whole,
                         device, calls),
             ratio <= 1.3);
}

// The edited dispatch is the last but one call, so only it and the last draw depend on it.
void edit_in_frame(GoalRow& row, Project& project) {
  const auto edit = [&](uint32_t frequency) {
    const Scene scene = layered_scene(frequency);
    open_scene(project, scene_of_call(scene.frame, scene.call - 1));
    look_at_picture(project);
  };
  edit(2);
  const RunnerCounts before = project.runner().counts();
  edit(3);
  const RunnerCounts after = project.runner().counts();
  const uint32_t pipelines = after.pipelines_built - before.pipelines_built;
  const uint64_t calls = after.calls_run - before.calls_run;
  row.record(fmt::format("pipelines built: {}; calls run: {}, where 2 of 50 depend on it",
                         pipelines, calls),
             pipelines == 1 && calls == 2);
}

void long_simulation(GoalRow& row, Project& project) {
  open_scene(project, scene_with("each_frame = true\nbuffers.before.elements = 65536\n[[calls]]\n"
                                 "file = \"drift.wgsl\"\nswap = [\"before\", \"after\"]\n",
                                 {{"drift.wgsl", std::string(drifting)}}));
  const auto megabytes_after = [&](uint32_t frames) {
    for (uint32_t frame = 0; frame < frames; ++frame) {
      go_to_next_frame(project);
      look_at_end(project, project.frame()->find("before").value());
    }
    return system::resident_megabytes() + system::resident_megabytes(project.runner().child_id());
  };
  const double early = megabytes_after(100);
  const double settled = megabytes_after(900);
  const double late = megabytes_after(1000);
  row.record(fmt::format("{:+.0f} MB from frame 100 to 1,000, and {:+.0f} MB over the next 1,000, "
                         "which write 1 MB each",
                         settled - early, late - settled),
             settled - early < 5 && late - settled < 5);
}

}  // namespace

void measure_frames(Report& report) {
  const auto measure = [&](GoalRow row, void (*work)(GoalRow&, Project&)) {
    try {
      Project project;
      work(row, project);
    } catch (const Failure& failure) {
      row.measured = failure.message();
    }
    report.rows.push_back(row);
  };
  measure({"A frame of 50 calls", "at most 1.3x the device's own time"}, many_calls);
  measure({"An edit in that frame", "only its own pipeline, and the calls that depend on it"},
          edit_in_frame);
  measure({"1,000 frames of a simulation", "constant memory"}, long_simulation);
}

}  // namespace shadestep::bench
