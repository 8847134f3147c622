// Verify blames a broken pass, and no other.

#include "renderer/verify/verify.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "compiler/pipeline/pipeline.h"
#include "compiler/rewrite/rewriter.h"
#include "renderer/frame/building.h"
#include "renderer/project/project.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"
#include "renderer/verify/conclusion.h"
#include "renderer/verify/reprint.h"
#include "renderer/verify/unsteady.h"
#include "tests/renderer/device/planned.h"

namespace shadestep::test {
namespace {

const Pass swap_subtractions{.name = "swap-subtractions", .run = [](Rewriter& r, PassContext&) {
                               r.apply<Binary>([&](Binary node) {
                                 return node.op() == Builtin::subtract
                                            ? r.binary(node.op(), node.right(), node.left())
                                            : r.descend(node);
                               });
                             }};

const Pass stray_break{.name = "stray-break", .run = [](Rewriter& r, PassContext&) {
                         r.apply<Assign>([&](Assign) { return r.break_(); });
                       }};

// Right for every index that is in bounds.
const Pass wrap_indices{
    .name = "wrap-indices", .run = [](Rewriter& r, PassContext&) {
      r.apply<Index>([&](Index node) {
        return node.index().value()
                   ? Node(node)
                   : r.index(node.base(), r.binary(Builtin::remainder, node.index(), r.u32(4)));
      });
    }};

PlanRequest with_pass(std::string_view wgsl, const Pass& pass) {
  PlanRequest request = request_for(wgsl);
  request.passes = value_of(plan_pipeline(request.options));
  request.passes->insert(std::ranges::find(*request.passes, find_pass("robustness")), &pass);
  return request;
}

Verification verified(const Planned& shader, VerifyOptions options = {}) {
  options.timeout_seconds = 60;
  return verify(shared_runner(), shader.request, shader.plan, shader.inputs, options);
}

std::vector<StepVerdict> changes(const Verification& verification) {
  std::vector<StepVerdict> changed = verification.steps;
  std::erase_if(changed, [](const StepVerdict& step) { return step.result == Verdict::same; });
  return changed;
}

constexpr std::string_view accounts = R"(
  struct Account { id: u32, balance: i32 }
  @group(0) @binding(0) var<storage, read_write> accounts: array<Account, 4>;
  @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
    accounts[i].id = i;
    accounts[i].balance = 0;
    for (var day = 0u; day < i; day++) { accounts[i].balance += 10 - i32(day); }
  })";

TEST_CASE("sound passes change nothing") {
  const Planned shader = planned(request_for(accounts, Target::glsl));
  const Verification verification = verified(shader);
  CHECK(verification.ok());
  CHECK(verification.steps.size() == shader.plan.steps_that_run().size());
  CHECK(verification.steps.back().name == "glslang");
  CHECK(changes(verification).empty());
}

TEST_CASE("verifying takes one device, and one pipeline for each distinct binary") {
  Runner runner(validated());
  const Planned shader =
      planned(request_for("const unused = 1;" + std::string(accounts), Target::glsl));
  std::set<std::vector<uint32_t>> binaries;
  for (size_t step = 0; step < shader.plan.steps.size(); ++step) {
    const StepCode code = value_of(write_step(shader.plan, step, value_of(runner.device())));
    binaries.insert(code.stages[0].code.spirv.as<uint32_t>());
  }
  REQUIRE(std::cmp_less(binaries.size(),
                        2 + std::ranges::count(shader.plan.steps, true, &Step::changed)));
  for (int round = 0; round < 2; ++round) {
    CHECK(verify(runner, shader.request, shader.plan, shader.inputs, {.timeout_seconds = 60}).ok());
    CHECK(runner.counts().devices_opened == 1);
    CHECK(runner.counts().pipelines_built == binaries.size() + 1);  // And the check for races.
  }
}

TEST_CASE("a deliberately broken pass is caught and named") {
  const Verification verification = verified(planned(with_pass(accounts, swap_subtractions)));
  CHECK_FALSE(verification.ok());
  const std::vector<StepVerdict> changed = changes(verification);
  REQUIRE(changed.size() == 1);
  CHECK(changed[0].name == "swap-subtractions");
  CHECK(changed[0].cause == Cause::pass);
  CHECK_FALSE(changed[0].expected);
  CHECK(describe(changed[0].differences.outputs.at(0)) ==
        "accounts: 12 bytes, first accounts[1].balance: 10 -> -10");
}

TEST_CASE("in a frame, a broken pass is named with the call whose real data shows it") {
  // Swapped operands give the same difference until the second call has made them unequal.
  FrameScene frame = frame_of(value_of(parse_scene(R"(version = 2
    values = { a = 3, b = 3, apart = 9 }
    [[calls]]
    label = "early"
    entry = "subtract"
    [[calls]]
    entry = "raise"
    [[calls]]
    label = "late"
    entry = "subtract")",
                                                   "sums.scene.toml")));
  frame.shared.texts["sums.wgsl"] = share(std::string(R"(
    @group(0) @binding(0) var<storage, read_write> a: i32;
    @group(0) @binding(1) var<storage> b: i32;
    @group(0) @binding(2) var<storage, read_write> apart: i32;
    @compute @workgroup_size(1) fn raise() { a += 2; }
    @compute @workgroup_size(1) fn subtract() { apart = a - b; })"));
  const Scene scene = scene_of_last_call(frame);
  Project project;
  REQUIRE(!project.open(value_of(open_text("sums.wgsl", scene)), {}, scene,
                        {.runner = validated(), .timeout = 60}));
  project.reach_frame();
  std::vector<CallVerification> calls;
  for (uint32_t call = 0; call < 3; ++call) {
    REQUIRE(!project.select(call));
    PlanRequest request = project.request();
    request.passes = value_of(plan_pipeline(request.options));
    request.passes->push_back(&swap_subtractions);
    const Plan plan = value_of(make_plan(request, scene_to_plan(project.inputs()->scene)));
    calls.push_back(
        {call, project.frame()->sources[call].label, verified({request, plan, *project.inputs()})});
  }
  CHECK_FALSE(are_all_ok(calls));
  CHECK(conclusion_of(calls) ==
        "FAILED in call 2 (late): the output should not have changed at swap-subtractions.\n");
  CHECK(describe(changes(calls[2].verification).at(0).differences.outputs.at(0)) ==
        "apart: 4 bytes, first apart: 2 -> -2");
}

TEST_CASE("a pass that restores behaviour is expected to change the output") {
  const Verification verification = verified(planned(request_for(R"(
    struct Padded { @size(16) first: u32, second: u32 }
    @group(0) @binding(0) var<storage, read_write> out: Padded;
    @compute @workgroup_size(1) fn main() { out.second = 77; })",
                                                                 Target::glsl)));
  CHECK(verification.ok());
  const std::vector<StepVerdict> changed = changes(verification);
  REQUIRE(changed.size() == 1);
  CHECK(changed[0].name == "pad-structs");
  CHECK(changed[0].cause == Cause::pass);
}

TEST_CASE("a change to what is still undefined is not held against the pass, but a broken one is") {
  // The index is always within the buffer, so every driver reads the same at each step.
  constexpr std::string_view overrun = R"(
    struct Data { table: array<u32, 4>, beyond: u32, index: u32, out: u32 }
    @group(0) @binding(0) var<storage, read_write> data: Data;
    @compute @workgroup_size(1) fn main() { data.out = data.table[data.index] - 1; })";
  Scene scene;
  scene.dispatch = {1, 1, 1};
  scene.buffers["data"].bytes = Blob::of(std::array{10U, 20U, 30U, 10U, 50U, 4U, 0U});
  scene.buffers["data"].file = "data.bin";

  const Verification verification = verified(planned(with_pass(overrun, wrap_indices), scene));
  CHECK(verification.ok());
  REQUIRE(changes(verification).size() == 1);
  CHECK(changes(verification)[0].name == "wrap-indices");
  CHECK(changes(verification)[0].cause == Cause::undefined);

  const Verification broken = verified(planned(with_pass(overrun, swap_subtractions), scene));
  CHECK_FALSE(broken.ok());
  CHECK(changes(broken).at(0).name == "swap-subtractions");
  CHECK(changes(broken).at(0).cause == Cause::pass);
}

constexpr std::string_view mirror_with_no_barrier = R"(
  @group(0) @binding(0) var<storage, read_write> mirrored: array<u32, 64>;
  @group(0) @binding(1) var<storage, read_write> apart: array<u32, 64>;
  var<workgroup> tile: array<u32, 64>;
  @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
    tile[i] = i + 1;
    mirrored[i] = tile[i ^ 63];
    apart[i] = 100 - i;
  })";

TEST_CASE("a race is known by the check, and no pass is blamed for what it reaches") {
  const Pass wait_after_stores{.name = "wait-after-stores", .run = [](Rewriter& r, PassContext&) {
                                 r.apply<Assign>([&](Assign store) {
                                   r.emit(store);
                                   return r.call_statement(r.call(Builtin::workgroup_barrier));
                                 });
                               }};
  const Verification verification =
      verified(planned(with_pass(mirror_with_no_barrier, wait_after_stores)));
  CHECK(verification.ok());
  REQUIRE(verification.races.size() == 1);
  CHECK(verification.caveat().starts_with("Data race: invocation 0 reads `tile[63]` at line 7"));
  REQUIRE_FALSE(changes(verification).empty());
  for (const StepVerdict& step : changes(verification)) {
    CHECK(step.cause == Cause::race);
    CHECK(step.why.starts_with("A data race decides this output: invocation 0 reads"));
  }
}

TEST_CASE("a race does not excuse a change to what it cannot reach") {
  const Verification verification =
      verified(planned(with_pass(mirror_with_no_barrier, swap_subtractions)));
  CHECK_FALSE(verification.ok());
  CHECK(conclusion_of(verification) ==
        "FAILED: the output should not have changed at swap-subtractions.\n");
}

// A real race need not show on a given day, so this one is played by a counter.
TEST_CASE("a race excuses only the members that it touches") {
  const Program program =
      request_for("struct S { raced: u32, sure: u32 } @compute @workgroup_size(1) fn main() {}")
          .shader.program;
  const auto written = [&](uint32_t raced, uint32_t sure) {
    return std::vector<Written>{
        {"0:0", "s", program.find_global("S").type(), Blob::of(std::array{raced, sure})}};
  };
  uint32_t runs = 0;
  const Tried racing{[&] { return Outcome(written(++runs / 3, 1)); }, written(0, 1)};
  const auto excused = [&](const std::vector<Written>& after) {
    return varies_by_itself(compare(racing.written, after), std::array{&racing},
                            reruns_before_blame, 0);
  };
  CHECK(excused(written(9, 1)));
  CHECK_FALSE(excused(written(9, 2)));
}

TEST_CASE("the steps after several that were lost with the device still run") {
  const Pass drop_loops{.name = "drop-loops", .run = [](Rewriter& r, PassContext&) {
                          r.apply<For>([](For) { return Node{}; });
                        }};
  // With its loop, it takes a billion atomic additions.
  PlanRequest request = request_for(R"(
    @group(0) @binding(0) var<storage, read_write> out: array<atomic<i32>, 2>;
    @compute @workgroup_size(64) fn main() {
      for (var i = 0; i < 20000; i++) { atomicAdd(&out[1], i - 1); }
      atomicStore(&out[0], 7);
    })");
  request.passes = {&swap_subtractions, &swap_subtractions, &drop_loops};
  const Planned shader = planned(request, dispatching(4096));
  Runner runner(validated());
  std::mutex mutex;
  bool cancels = false;
  const std::jthread canceller([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      if (const std::lock_guard lock(mutex); cancels) {
        runner.cancel();
      }
    }
  });
  const Verification verification =
      verify(runner, request, shader.plan, shader.inputs,
             {.timeout_seconds = 120, .progress = [&](const Verification& so_far) {
                const std::lock_guard lock(mutex);
                cancels = so_far.steps.size() < 3;
                return true;
              }});
  REQUIRE(verification.steps.size() == 4);
  CHECK(verification.steps[2].result == Verdict::failed);
  CHECK(verification.steps[3].result == Verdict::same);
  CHECK_FALSE(verification.ok());
}

TEST_CASE("the first step that does not print as valid WGSL is named") {
  CHECK_FALSE(find_invalid_step(planned(request_for(accounts)).plan).has_value());
  const std::optional<InvalidStep> invalid =
      find_invalid_step(planned(with_pass(accounts, stray_break)).plan);
  REQUIRE(invalid.has_value());
  CHECK(invalid->failure.message().starts_with("the step 'stray-break' is not valid WGSL"));
}

TEST_CASE("verifying stops when the caller has had enough") {
  size_t calls = 0;
  const Verification verification =
      verified(planned(request_for(accounts)),
               {.progress = [&](const Verification&) { return ++calls < 2; }});
  CHECK(calls == 2);
  CHECK_FALSE(verification.complete);
  CHECK_FALSE(verification.ok());
}

}  // namespace
}  // namespace shadestep::test
