// A frame's buffers: their wiring, their guesses, and what repeats, swaps, copies and clears do.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "renderer/scene/recorded_frame.h"
#include "tests/renderer/building/described.h"

namespace shadestep::test {
namespace {

using Words = std::vector<uint32_t>;

constexpr std::string_view counters = R"(
struct Step { by: u32 }
@group(0) @binding(0) var<storage> current: array<u32>;
@group(0) @binding(1) var<storage, read_write> next: array<u32>;
@group(0) @binding(2) var<uniform> step: Step;
@group(0) @binding(3) var<storage, read_write> total: atomic<u32>;
@group(0) @binding(4) var<storage, read_write> counts: array<u32, 3>;
@compute @workgroup_size(1) fn fill(@builtin(global_invocation_id) id: vec3u) { next[id.x] = id.x + 1; }
@compute @workgroup_size(1) fn grow(@builtin(global_invocation_id) id: vec3u) {
  next[id.x] = 2 * current[id.x] + step.by;
}
@compute @workgroup_size(1) fn sum(@builtin(global_invocation_id) id: vec3u) {
  atomicAdd(&total, current[id.x]);
}
@compute @workgroup_size(1) fn plan() { counts = array(2, 1, 1); }
)";

TEST_CASE("a variable takes the frame's buffer of its name, or the one that it is bound to") {
  const Described frame(counters, R"(
buffers.next.elements = 4
[[calls]]
entry = "fill"
[[calls]]
entry = "sum"
bind.current = "next"
[[calls]]
entry = "sum"
values.current = [100, 200]
)");
  CHECK(frame.words("total") == Words{1 + 2 + 3 + 4 + 300});
  const Inputs second = frame.inputs(1);
  CHECK(second.dispatch->workgroups[0] == 4);
  CHECK(second.buffers[0].wired_to == "next");
  CHECK(second.buffers[0].written_by == "fill");
  CHECK(second.buffers[0].fields[2].value == Numbers{3});
  CHECK(second.unused.empty());
  CHECK(frame.inputs(2).buffers[0].wired_to.empty());
  CHECK(frame.run_alone(2).result.buffers[1].as<uint32_t>() == Words{310});
}

TEST_CASE("a swapped pair is alike, changes places after each run, and lasts if it is asked to") {
  const std::string calls = R"(
values = { current = [1, 5], step.by = 1 }
[[calls]]
entry = "grow"
repeat = 3
swap = ["current", "next"]
)";
  CHECK(Described(counters, calls).words("current", 2) == Words{15, 47});
  CHECK(Described(counters, calls).words("next") == Words{7, 23});
  CHECK(Described(counters, "each_frame = true" + calls).words("current", 2) == Words{127, 383});
  const Frame frame = Described(counters, calls).frame();
  CHECK(frame.sources[0].inputs == frame.sources[2].inputs);
}

TEST_CASE("the frame's choices for a buffer reach a variable of another name") {
  const Described frame(counters, R"(
values = { a = [3, 4, 5], step.by = 0 }
[[calls]]
entry = "grow"
bind = { current = "a", next = "b" }
swap = ["a", "b"]
)");
  CHECK(frame.words("a") == Words{6, 8, 10});
  CHECK(frame.inputs(0).unused.empty());
}

TEST_CASE("a call runs once, or not at all, and the resources keep their indices") {
  const auto with = [](const std::string& first) {
    return Described(counters, R"(
each_frame = true
buffers.current.elements = 2
values.step.by = 1
[[calls]]
entry = "fill"
bind.next = "current"
)" + first + R"(
[[calls]]
entry = "grow"
swap = ["current", "next"]
)");
  };
  CHECK(with("").words("current", 3) == Words{3, 5});
  CHECK(with("once = true").words("current", 3) == Words{15, 23});
  Described later = with("once = true");
  const Frame first = later.frame();
  later.scene.shared.clock.frame = 1;
  CHECK(later.frame().job.calls.size() == 1);
  CHECK(later.frame().buffer_names == first.buffer_names);
  CHECK(with("off = true").frame().job.calls.size() == 1);
}

TEST_CASE("each run of a repeated call can know its number") {
  const Described frame(counters, R"(
values.current = [0, 1]
meanings."step.by" = "repeat"
[[calls]]
entry = "grow"
repeat = 3
swap = ["current", "next"]
)");
  CHECK(frame.words("current") == Words{4, 12});
}

TEST_CASE("copies, clears and parts of buffers") {
  const Described frame(counters, R"(
buffers = { next.elements = 4, wide.size = 512 }
[[calls]]
entry = "fill"
[[calls]]
copy = "next"
to = "kept"
[[calls]]
copy = { name = "next", offset = 4 }
to = { name = "wide", offset = 256 }
[[calls]]
clear = { name = "next", size = 8 }
[[calls]]
entry = "sum"
bind.current = { name = "wide", offset = 256, size = 8 }
)");
  CHECK(frame.words("kept") == Words{1, 2, 3, 4});
  CHECK(frame.words("next") == Words{0, 0, 3, 4});
  CHECK(frame.words("total") == Words{2 + 3});
  CHECK(frame.inputs(4).buffers[0].bytes.as<uint32_t>() == Words{2, 3});
}

TEST_CASE("an indirect dispatch takes its counts from a buffer, also when it runs alone") {
  const Described frame(counters, R"(
buffers.next.elements = 4
[[calls]]
entry = "plan"
[[calls]]
entry = "fill"
indirect = "counts"
)");
  CHECK(frame.words("next") == Words{1, 2, 0, 0});
  CHECK(frame.inputs(1).dispatch->workgroups == std::array{2U, 1U, 1U});
  CHECK(frame.run_alone(1).result.buffers[0].as<uint32_t>() == Words{1, 2, 0, 0});
}

TEST_CASE("a new moment takes over the inputs that do not follow the clock") {
  Described frame(counters, R"(
[[calls]]
entry = "fill"
[[calls]]
entry = "grow"
bind = { current = "next", next = "last" }
meanings."step.by" = "frame"
)");
  const Frame before = frame.frame();
  frame.scene.shared.clock.frame = 7;
  const Frame now = value_of(build_frame(frame.scene, frame.plans, &before));
  CHECK(now.sources[0].inputs == before.sources[0].inputs);
  CHECK(now.job.buffers[now.find("last")->index].data() ==
        before.job.buffers[now.find("last")->index].data());
  CHECK(now.job.buffers[now.find("grow.step")->index].as<uint32_t>()[0] == 7);
}

TEST_CASE("a choice of the whole frame's is unused only if no call can take it") {
  const Described frame(counters, R"(
values = { step.by = 1, stpe.by = 1, "next[9]" = 1 }
buffers.next.elements = 4
[[calls]]
entry = "grow"
[[calls]]
entry = "plan"
)");
  const auto inputs = guessed_inputs(frame.frame(), 1, scene_of_call(frame.scene, 1));
  CHECK(inputs->unused.size() == 2);
  CHECK(inputs->unused.contains("stpe.by"));
  CHECK(inputs->unused.at("next[9]").ends_with("an index is out of range"));
}

TEST_CASE("a wrong wire to a buffer names the call and the key") {
  const auto refuses = [](const std::string& second, std::string_view words) {
    Described(counters, "buffers.next.size = 16\n[[calls]]\nentry = 'fill'\n[[calls]]\n" + second)
        .check_refused(words);
  };
  refuses("entry = 'sum'\nbind.current = 'nxet'",
          "in call 'sum', bind.current: no call writes 'nxet', and the scene does not declare it; "
          "did you mean 'next'?");
  refuses("entry = 'sum'\nbind.curent = 'next'", "no such variable; did you mean 'current'?");
  refuses("entry = 'grow'\nbind.current = 'next'", "'next' is written here, and read through");
  refuses("entry = 'sum'\nbind.current = { name = 'next', offset = 4 }", "a multiple of 256");
  refuses("entry = 'sum'\nbind.current = { name = 'next', size = 8192 }", "past the end of 'next'");
  refuses("entry = 'grow'\nswap = ['current', 'nest']", "swap: no call writes 'nest'");
  refuses("entry = 'sum'\ndepth = 'z'", "depth: only a draw has this");
  refuses("copy = 'next'\nto = 'next'", "cannot be copied onto itself");
}

TEST_CASE("a recorded call runs on its own data, and a value goes to its own copy") {
  Described frame(counters, R"(
values = { current = [1, 2], step.by = 10 }
[[calls]]
entry = "grow"
repeat = 2
swap = ["current", "next"]
)");
  const Frame made = frame.frame();
  CallChoice growing{.file = "test.wgsl"};
  growing.scene.entry = "grow";
  std::vector<CallChoice> calls(2, growing);
  calls[0].recorded = 0;
  calls[1].recorded = 1;
  frame.scene = {.calls = share(calls),
                 .recorded = share(RecordedFrame{made.job, made.buffer_names, made.texture_names})};
  frame.plans.push_back(frame.plans[0]);
  CHECK(frame.frame().job == made.job);
  CHECK(frame.words("current") == Words{34, 38});
  const Inputs second = frame.inputs(1);
  CHECK(second.buffers[0].bytes.as<uint32_t>() == Words{12, 14});
  CHECK(second.buffers[2].fields[0].value == Numbers{10});
  CHECK(second.buffers[2].fields[0].guess.empty());

  calls[1].scene.values = {{"step.by", {1}}, {"current[0]", {0}}};
  frame.scene.calls = share(calls);
  CHECK(frame.words("current") == Words{25, 29});
  CHECK(frame.inputs(1).unused.at("current[0]") == "'grow' writes that buffer first");
}

TEST_CASE("a value goes on top of recorded bytes that came through any number of copies") {
  Described frame(counters, R"(
values = { current = [1, 2], step.by = 10 }
[[calls]]
entry = "grow"
)");
  const Frame made = frame.frame();
  RecordedFrame recorded{made.job, made.buffer_names, made.texture_names};
  Job& job = recorded.job;
  std::vector<JobBinding>& bindings = job.dispatch()->bindings;
  uint32_t& bound = std::ranges::find(bindings, BindingPoint{0, 2}, &JobBinding::point)->resource;
  std::vector<JobCall> copies;
  std::vector<CallChoice> calls;
  for (uint32_t i = 0; i < 4; ++i) {
    const uint32_t from = std::exchange(bound, static_cast<uint32_t>(job.buffers.size()));
    job.buffers.emplace_back(std::vector<uint8_t>(16));
    recorded.buffer_names.push_back(fmt::format("copy{}", i));
    copies.emplace_back(Copy{RowsInBuffer{from}, RowsInBuffer{bound}, 4});
    calls.push_back({.copy = Wire{recorded.buffer_names[from]},
                     .to = Wire{recorded.buffer_names[bound]},
                     .recorded = i});
    frame.plans.insert(frame.plans.begin(), nullptr);
  }
  job.calls.insert(job.calls.begin(), copies.begin(), copies.end());
  calls.push_back({.file = "test.wgsl", .recorded = 4});
  calls.back().scene.entry = "grow";
  frame.scene = {.calls = share(calls), .recorded = share(recorded)};
  CHECK(frame.words("next") == Words{12, 14});

  calls.back().scene.values = {{"step.by", {1}}};
  frame.scene.calls = share(calls);
  CHECK(frame.words("next") == Words{3, 5});
}

}  // namespace
}  // namespace shadestep::test
