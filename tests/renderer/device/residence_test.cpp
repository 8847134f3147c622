// What stays in the device's process, and what crosses to it and back.

#include <fstream>

#include "tests/renderer/device/small_jobs.h"

namespace shadestep::test {
namespace {

Dispatch adding_one() {
  return computing("@group(0) @binding(0) var<storage, read_write> n: u32;", "n += 1;",
                   {{.kind = BindingKind::writable_buffer}});
}

Draw adding_quarter() {
  Draw draw = covering("vec4f(0.25)");
  draw.colors[0].blend = Blend{{BlendFactor::one, BlendFactor::one}, {}};
  return draw;
}

uint32_t first_word(const ResourceContents& seen) {
  return std::get<Blob>(seen).as<uint32_t>().at(0);
}
double first_red(const ResourceContents& seen) {
  return texel_at(std::get<Texture>(seen), 0, 0)[0];
}

uint64_t resident_pages(int process) {
  uint64_t all = 0;
  uint64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> all >> resident;
  return resident;
}

TEST_CASE("each look and each hold has its own version, whatever comes later") {
  const Job job{{Blob::of(Words{10})},
                {{.format = TextureFormat::r16float}},
                {},
                {adding_one(), adding_quarter(), adding_one(), adding_quarter()}};
  const ResidentResult first =
      run_resident(job, {.looks = {{{buffer_id(0), 4}},
                                   {{buffer_id(0), 0}},
                                   {{buffer_id(0), 1}},
                                   {{texture_id(0), 2}},
                                   {{texture_id(0), 4}}},
                         .holds = {{buffer_id(0), 1}, {texture_id(0), 3}, {texture_id(0), 0}},
                         .count = true});
  CHECK(first_word(first.seen[0]) == 12);
  CHECK(first_word(first.seen[1]) == 10);
  CHECK(first_word(first.seen[2]) == 11);
  CHECK(first_red(first.seen[3]) == 0.25);
  CHECK(first_red(first.seen[4]) == 0.5);
  CHECK(first.statistics.at(2).samples_passed == 0);
  CHECK(first.statistics.at(3).samples_passed == 1);
  CHECK(first.held[1].bytes() == 2);

  for (const auto& [texture, red] : {std::pair(1, 0.75), std::pair(2, 0.5), std::pair(1, 0.75)}) {
    const ResidentResult later = run_resident(
        job, {.start = {{buffer_id(0), first.held[0]}, {texture_id(0), first.held[texture]}},
              .looks = {{{buffer_id(0), 4}}, {{texture_id(0), 4}}}});
    CHECK(first_word(later.seen[0]) == 13);
    CHECK(first_red(later.seen[1]) == red);
  }
  check_fails(shared_runner().run(job, {.start = {{buffer_id(0), first.held[1]}}}),
              FailureKind::usage, "another size");
}

TEST_CASE("resources that start with the same bytes are written apart") {
  const Blob bytes = Blob::of(Words{10});
  const Job job{.buffers = {bytes, bytes},
                .calls = {Copy{RowsInBuffer{0}, RowsInBuffer{1}, 0}, adding_one()}};
  for (int run = 0; run < 2; ++run) {
    const Result result = run_on_device(job);
    CHECK(first_word(result.buffers[0]) == 11);
    CHECK(first_word(result.buffers[1]) == 10);
  }
}

TEST_CASE("a look takes a view, an area or a thumbnail") {
  const Texture texture =
      with_counting_bytes({TextureDimension::d2_array, TextureFormat::r8uint, {}, 5, 3, 1, 2, 2});
  const auto bytes_in = [&](const Look& look) {
    return seen_on_device(texture, look).texels.as<uint8_t>();
  };
  const TextureView second{.first_layer = 1};
  CHECK(seen_on_device(texture, {.view = second}) == texture_in_view(texture, second));
  CHECK(bytes_in({.view = {.first_level = 1, .first_layer = 1}}) == Octets{33, 34});
  CHECK(bytes_in({.area = Area{3, 1, 2, 1}}) == Octets{9, 10, 24, 25});
  CHECK(bytes_in({.view = second, .longest_side = 3}) == Octets{16, 18, 20, 26, 28, 30});
  const Texture volume =
      with_counting_bytes({TextureDimension::d3, TextureFormat::r8uint, {}, 2, 1, 3});
  CHECK(seen_on_device(volume, {.view = Attachment{0, 0, 2}.view()}).texels.as<uint8_t>() ==
        Octets{5, 6});
}

TEST_CASE("bytes cross once, and only what is looked at comes back") {
  Runner& runner = shared_runner();
  const Job first{.buffers = {Blob::of(Words(100'000))}, .calls = {adding_one()}};
  const Job second{.buffers = {Blob::of(Words(50'000))}, .calls = first.calls};
  run_resident(first, {});
  run_resident(second, {});
  const RunnerCounts before = runner.counts();
  const Held held = run_resident(first, {.holds = {{buffer_id(0), 1}}}).held[0];
  const Job third{.buffers = {Blob::of(Words(100'000))}, .calls = first.calls};
  run_resident(third, {.start = {{buffer_id(0), held}}});
  CHECK(runner.counts().bytes_read_back == before.bytes_read_back);
  run_resident(second, {.looks = {{{buffer_id(0), 1}}}});
  const RunnerCounts after = runner.counts();
  CHECK(after.bytes_sent - before.bytes_sent < 2000);
  CHECK(after.bytes_read_back - before.bytes_read_back == 200'000);
  CHECK(after.calls_run - before.calls_run == 3);
}

TEST_CASE("a pipeline serves any resources, and any state that WebGPU sets in a pass") {
  Job job{.textures = {{}, {.format = TextureFormat::stencil8}}, .calls = {adding_quarter()}};
  job.draw()->depth = DepthTarget{.attachment = {1}, .stencil = StencilState{}};
  run_on_device(job);
  const uint32_t built = shared_runner().counts().pipelines_built;
  job.textures = {{.format = TextureFormat::stencil8, .width = 2}, {.width = 2}};
  Draw& draw = *job.draw();
  draw.vertex = adding_quarter().vertex;
  draw.colors[0].attachment = {1};
  draw.colors[0].clear = Texel{1};
  draw.depth = DepthTarget{.stencil = StencilState{.clear = 1U, .reference = 2}};
  draw.blend_constant = {1};
  draw.scissor = Area{0, 0, 1, 1};
  run_on_device(job);
  CHECK(shared_runner().counts().pipelines_built == built);
  draw.cull = CullMode::back;
  run_on_device(job);
  CHECK(shared_runner().counts().pipelines_built == built + 1);
}

TEST_CASE("pipelines stay while their code lives, and only the latest after that") {
  Runner runner({.program = shadestep_path()});
  const auto nth = [](uint32_t n) {
    const std::string size = fmt::format("{}, {}", n % 10 + 1, n / 10 + 1);
    return Dispatch{.compute = stage_code("@compute @workgroup_size(" + size + ") fn main() {}"),
                    .workgroups = {}};
  };
  const auto built_for = [&](const Job& job) {
    const uint32_t before = runner.counts().pipelines_built;
    value_of(runner.run(job, 120));
    return runner.counts().pipelines_built - before;
  };
  Job job;
  for (uint32_t n = 0; n < 110; ++n) {
    job.calls.emplace_back(nth(n));
  }
  CHECK(built_for(job) == 110);
  CHECK(built_for(job) == 0);
  job = {.calls = {nth(110)}};
  CHECK(built_for(job) == 1);
  CHECK(built_for({.calls = {nth(109)}}) == 0);
  CHECK(built_for({.calls = {nth(0)}}) == 1);
}

TEST_CASE("a refused job leaves nothing half made") {
  const Texture given = with_counting_bytes({.width = 2});
  Job job{.textures = {given, {.width = 2}},
          .calls = {Copy{TexelOrigin{0}, TexelOrigin{1}, 0, {2, 1, 1}}, Dispatch{}}};
  check_fails(shared_runner().run(job), FailureKind::usage, "in call 1");
  job.calls.pop_back();
  CHECK(run_on_device(job).textures[1] == given);
}

TEST_CASE("a thousand frames take constant memory, and a new child holds nothing of the old") {
  Runner runner({.program = shadestep_path()});
  Job job{{Blob::of(Words(65536)), {}},
          {{.format = TextureFormat::r16float, .width = 64, .height = 64}},
          {},
          {adding_one(), adding_quarter(), Copy{RowsInBuffer{1}, RowsInBuffer{0, 4}, 4}}};
  Residence residence{.holds = {{buffer_id(0), 3}, {texture_id(0), 3}}};
  uint64_t settled = 0;
  for (uint32_t frame = 0; frame < 1000; ++frame) {
    job.buffers[1] = Blob::of(Words(4096, frame));
    const ResidentResult result = value_of(runner.run(job, residence, 60));
    residence.start = {{buffer_id(0), result.held[0]}, {texture_id(0), result.held[1]}};
    settled = frame == 100 ? resident_pages(runner.child_id()) : settled;
  }
  CHECK(resident_pages(runner.child_id()) < settled + 256);
  job.calls.clear();
  residence = {.start = residence.start, .looks = {{{buffer_id(0)}}}};
  const Words words = std::get<Blob>(value_of(runner.run(job, residence)).seen[0]).as<uint32_t>();
  CHECK(words[0] == 1000);
  CHECK(words[1] == 999);

  const Held held = residence.start.begin()->second;
  CHECK(runner.still_holds(held));
  CHECK_FALSE(shared_runner().still_holds(held));
  job.calls = {adding_one()};
  job.dispatch()->workgroups = {65535, 65535, 1};
  check_fails(runner.run(job, 0.05), FailureKind::device, "timed out");
  CHECK_FALSE(runner.still_holds(held));
  check_fails(runner.run(job, residence), FailureKind::device, "no longer holds");
}

}  // namespace
}  // namespace shadestep::test
