// How long a large captured frame takes to open, beside the driver's own share of that.

#include <fmt/core.h>

#include <random>

#include "app/bench/driven_window.h"
#include "app/bench/goals.h"
#include "app/bench/measure.h"
#include "app/bench/new_device.h"
#include "compiler/source/needed.h"
#include "compiler/system/files.h"
#include "renderer/project/opened_file.h"
#include "renderer/recording/recorded_job.h"
#include "ui/preview/preview.h"

namespace shadestep::bench {
namespace {

constexpr uint32_t city_draws = 2000;
constexpr uint32_t city_materials = 40;
constexpr uint32_t city_columns = 50;
constexpr uint32_t patch_side = 16;  // In quads.
constexpr uint32_t patch_vertices = patch_side * patch_side * 6;
constexpr uint32_t uniform_stride = 256;

// A textured surface under four lights. The number makes each material's code its own.
constexpr std::string_view city_material = R"(
struct Thing {{ place: vec4f, tint: vec4f }}
@group(0) @binding(0) var<uniform> thing: Thing;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;
struct Corner {{ @builtin(position) at: vec4f, @location(0) normal: vec3f, @location(1) uv: vec2f }}
@vertex fn place(@location(0) at: vec3f, @location(1) uv: vec2f) -> Corner {{
  return Corner(vec4f(thing.place.xy + at.xy * thing.place.zw, at.z, 1), vec3f(at.xy - 0.5, 1), uv);
}}
@fragment fn shade(corner: Corner) -> @location(0) vec4f {{
  let base = textureSample(albedo, smoothly, corner.uv).rgb * thing.tint.rgb;
  let n = normalize(corner.normal);
  let rough = {}.0 / 50;
  var lit = base * 0.1;
  for (var i = 0; i < 4; i++) {{
    let l = normalize(vec3f(cos(f32(i)), sin(f32(i)), 1));
    let h = normalize(l + vec3f(0, 0, 1));
    let d = pow(max(dot(n, h), 0), 2) * (rough * rough - 1) + 1;
    let fresnel = 0.04 + 0.96 * pow(1 - saturate(dot(l, h)), 5);
    lit += (base * 0.25 + fresnel * rough * rough / (12.6 * d * d)) * max(dot(n, l), 0);
  }}
  return vec4f(pow(lit, vec3f(1 / 2.2)), 1);
}})";

// As in a photograph, the low bits are noise, so it deflates by only a part.
Texture city_texture(std::minstd_rand& random) {
  Texture texture{.width = 1024, .height = 896};
  std::vector<uint8_t> bytes(level_offset(texture, 1));
  for (size_t i = 0; i < bytes.size(); ++i) {
    bytes[i] = i % 4 == 3 ? 255 : i / 4096 % 224 + random() % 32;
  }
  texture.texels = Blob(std::move(bytes));
  return texture;
}

// Each draw of a material has a patch of its own.
Blob city_vertices(std::minstd_rand& random) {
  constexpr std::array<std::array<uint32_t, 2>, 6> corners{
      {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};
  std::vector<float> numbers;
  for (uint32_t i = 0; i < city_draws / city_materials * patch_vertices; ++i) {
    const uint32_t quad = i % patch_vertices / 6;
    const uint32_t column = quad % patch_side + corners[i % 6][0];
    const uint32_t row = quad / patch_side + corners[i % 6][1];
    const float x = static_cast<float>(column) / patch_side;
    const float y = static_cast<float>(row) / patch_side;
    numbers.insert(numbers.end(), {x, y, std::uniform_real_distribution<float>()(random), x, y});
  }
  return Blob::of(numbers);
}

Draw city_draw(uint32_t number, uint32_t material) {
  Draw draw{
      .bindings = {{{0, 0},
                    BindingKind::uniform_buffer,
                    city_materials,
                    uint64_t{number} * uniform_stride,
                    32},
                   {{0, 1}, BindingKind::sampled_texture, material},
                   {{0, 2}, BindingKind::sampler, 0}},
      .vertex_buffers = {{material,
                          0,
                          20,
                          false,
                          {{0, 0, VertexFormat::float32x3}, {1, 12, VertexFormat::float32x2}}}},
      .vertex_count = patch_vertices,
      .first_vertex = number % (city_draws / city_materials) * patch_vertices,
      .colors = {{.attachment = {city_materials}}},
      .depth = DepthTarget{.attachment = {city_materials + 1}}};
  if (number == 0) {
    draw.colors[0].clear = Texel{0, 0, 0, 1};
    draw.depth->clear = 1;
  }
  return draw;
}

Recording city_recording() {
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the same frame each time.
  Recording recording;
  RecordedFrame frame{.capture = CaptureOrigin{}};
  Job& job = frame.job;
  for (uint32_t material = 0; material < city_materials; ++material) {
    job.textures.push_back(city_texture(random));
    job.buffers.push_back(city_vertices(random));
    recording.frame.shared.texts[fmt::format("{}.wgsl", material)] =
        share(fmt::format(city_material, material + 1));
  }
  job.textures.push_back({.width = 1280, .height = 720});
  job.textures.push_back({.format = TextureFormat::depth32float, .width = 1280, .height = 720});
  job.samplers.emplace_back();
  std::vector<float> uniforms;
  std::vector<CallChoice> calls;
  for (uint32_t i = 0; i < city_draws; ++i) {
    const uint32_t material = i / (city_draws / city_materials);
    const uint32_t row = i / city_columns;
    uniforms.insert(uniforms.end(),
                    {static_cast<float>(i % city_columns) * 0.04F - 1,
                     static_cast<float>(row) * 0.05F - 1, 0.06F, 0.075F, 1, 0.8F, 0.6F, 1});
    uniforms.resize((i + 1) * size_t{uniform_stride} / sizeof(float));
    job.calls.emplace_back(city_draw(i, material));
    frame.notes.push_back({.group = {"city", fmt::format("block {}", material)}});
    CallChoice& call =
        calls.emplace_back(CallChoice{.file = fmt::format("{}.wgsl", material), .recorded = i});
    call.scene.entry = "shade";
    call.scene.partners.vertex = "place";
  }
  job.buffers.push_back(Blob::of(uniforms));
  frame.buffer_names.resize(job.buffers.size());
  frame.texture_names.resize(job.textures.size());
  recording.frame.picture = frame.texture_names[city_materials] = "canvas";
  recording.frame.calls = share(std::move(calls));
  recording.frame.recorded = share(std::move(frame));
  return recording;
}

// In one job, on a device that has no pipelines yet.
double driver_time_of(const Recording& recording) {
  Runner runner(without_driver_cache());
  const Job job = needed(job_with_code(recording, needed(runner.device())));
  const double before = runner.counts().driver_ms;
  needed(runner.run(job, Residence{}, 600));
  return runner.counts().driver_ms - before;
}

}  // namespace

void measure_large_frame(const Suite& suite, Report& report) {
  GoalRow& row =
      report.rows.emplace_back("Opening a frame of 2,000 draws and 200 MB",
                               "at most 2x the driver's time for its pipelines and one replay");
  try {
    const std::string path = suite.scratch / "city.recording";
    needed(write_atomically(path, needed(write_recording(city_recording()))));
    const double driver = driver_time_of(needed(load_recording(path)));
    std::optional<DrivenWindow> window;
    const double reading = time_of([&] { window.emplace(path, needed(open_file(path))); });
    const std::optional<ui::Rendered>& rendered = window->model().get<ui::Preview>().rendered();
    const double whole =
        reading +
        time_of([&] { window->run_until([&] { return rendered && rendered->after.has_come(); }); });
    needed(rendered->after.failure);
    window->rest();
    const double frame = best_time([&] { window->draw(); });
    row.record(
        fmt::format("{:.2f}x: {:.0f} ms against {:.0f} ms, of which {:.0f} ms read the file; the "
                    "window then builds a frame in {:.2f} ms",
                    whole / driver, whole, driver, reading, frame),
        whole <= 2 * driver);
  } catch (const Failure& failure) {
    row.measured = failure.message();
  }
}

}  // namespace shadestep::bench
