// What a project runs of a frame, what it keeps, and its way through a simulation's time.

#include <fmt/core.h>

#include <csignal>

#include "compiler/pipeline/pipeline.h"
#include "compiler/rewrite/rewriter.h"
#include "renderer/frame/selection.h"
#include "renderer/project/first_nan.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/scene_file.h"
#include "renderer/verify/verify.h"
#include "tests/renderer/device/on_device.h"

namespace shadestep::test {
namespace {

constexpr std::string_view arithmetic = R"(
  @group(0) @binding(0) var<storage> a: f32;
  @group(0) @binding(1) var<storage, read_write> b: f32;
  @group(0) @binding(2) var<uniform> k: f32;
  @compute @workgroup_size(1) fn add() { b = a + k; }
  @compute @workgroup_size(1) fn scale() { b = a * k; }
  @compute @workgroup_size(1) fn grow() { b += k; }
  @compute @workgroup_size(1) fn root() { b = select(sqrt(a), bitcast<f32>(0x7FC00000u | u32(k)), a < 0); })";

std::string call_text(std::string_view entry, std::string_view from, std::string_view to, double k,
                      std::string_view more = "") {
  return fmt::format(
      "[[calls]]\nlabel = \"{2}\"\nfile = \"sums.wgsl\"\nentry = \"{0}\"\ndispatch = [1, 1, 1]\n{1}"
      "bind.b = \"{2}\"\nvalues.k = {3}\n{4}\n",
      entry, from.empty() ? "" : fmt::format("bind.a = \"{}\"\n", from), to, k, more);
}

Scene sums_scene(const std::string& toml, std::string_view wgsl = arithmetic) {
  FrameScene frame = frame_of(value_of(parse_scene("version = 2\n" + toml, "sums.scene.toml")));
  frame.shared.texts["sums.wgsl"] = share(std::string(wgsl));
  return scene_of_last_call(frame);
}

void open_sums(Project& project, const Scene& scene) {
  const std::optional<Failure> failure = project.open(
      value_of(open_text("sums.wgsl", scene)), {}, scene, {.runner = validated(), .timeout = 60});
  REQUIRE_MESSAGE(!failure, failure->message());
  project.reach_frame();
}

float sum_in(Project& project, std::string_view name, uint32_t after = UINT32_MAX) {
  const Look look{{project.frame()->find(name).value(), after}};
  return std::get<Blob>(value_of(project.look(std::nullopt, std::array{look})).at(0))
      .as<float>()
      .at(0);
}

// How many calls the device runs meanwhile.
uint64_t calls_run_by(Project& project, const std::function<void()>& work) {
  const uint64_t before = project.runner().counts().calls_run;
  work();
  return project.runner().counts().calls_run - before;
}

void go_to(Project& project, uint32_t frame) {
  Setup setup = project.setup();
  setup.scene.clock = at_frame(setup.scene.clock, frame);
  project.adopt(setup);
  project.reach_frame();
}

// left = 2 + 1, right = 2 * k, end = left * 10
std::string branches(double k) {
  return "values.start = 2\n" + call_text("add", "start", "left", 1) +
         call_text("scale", "start", "right", k) + call_text("scale", "left", "end", 10);
}

TEST_CASE("playing: only the calls that a look depends on run, and each once") {
  Project project;
  open_sums(project, sums_scene(branches(4)));
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "end") == 30); }) == 2);
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "left") == 3); }) == 0);
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "right") == 8); }) == 1);

  open_sums(project, sums_scene(branches(5)));
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "end") == 30); }) == 0);
  open_sums(project, sums_scene(branches(6)));
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "right") == 12); }) == 1);
}

TEST_CASE("playing: an edit rebuilds only its own pipeline, in a file that other calls share") {
  Project project;
  open_sums(project, sums_scene(branches(4)));
  CHECK(sum_in(project, "end") + sum_in(project, "right") == 38);
  const uint32_t pipelines = project.runner().counts().pipelines_built;
  std::string edited(arithmetic);
  edited.replace(edited.find("a + k"), 5, "a +\n\n k + 4");
  open_sums(project, sums_scene(branches(4), edited));
  CHECK(calls_run_by(project,
                     [&] { CHECK(sum_in(project, "end") + sum_in(project, "right") == 78); }) == 2);
  CHECK(project.runner().counts().pipelines_built == pipelines + 1);
}

TEST_CASE("playing: an edit does not rerun the calls that wrote before a call that depends on it") {
  const std::string wgsl =
      std::string(arithmetic) + "@compute @workgroup_size(1) fn gain() { b += a; }";
  const auto scene = [&](double k) {
    const Scene whole = sums_scene(
        "values = { start = 1, total = 0 }\n" + call_text("grow", "", "total", 3, "repeat = 5") +
            call_text("add", "start", "part", k) + call_text("gain", "part", "total", 0),
        wgsl);
    return scene_of_call(whole.frame, 1);
  };
  Project project;
  open_sums(project, scene(10));
  CHECK(sum_in(project, "total") == 26);
  open_sums(project, scene(20));
  CHECK(calls_run_by(project, [&] { CHECK(sum_in(project, "total") == 36); }) == 2);
}

TEST_CASE("playing: a resource can be seen after any call, and a call gets what reaches it") {
  Project project;
  open_sums(project,
            sums_scene("values.total = 0\n" + call_text("grow", "", "total", 3, "repeat = 5")));
  CHECK(sum_in(project, "total") == 15);
  for (const uint32_t after : {3U, 0U, 4U, 1U}) {
    CHECK(sum_in(project, "total", after) == 3.0F * static_cast<float>(after));
  }
  REQUIRE_FALSE(project.select(2));
  CHECK(project.selected_call() == 2);
  const size_t total = find_buffer(*project.inputs(), "b").value();
  CHECK(value_of(project.run(0))->result.buffers.at(total).as<float>().at(0) == 9);
}

TEST_CASE("playing: an error in another call's file names its line and its call") {
  const Scene scene = sums_scene("[[calls]]\nfile = \"bad.wgsl\"\n" + branches(1).substr(17));
  FrameScene frame = frame_of(scene);
  frame.shared.texts["bad.wgsl"] = share(std::string("\nfn f() { nothing(); }"));
  Project project;
  const std::optional<Failure> failure =
      project.open(value_of(open_text("sums.wgsl", scene)), {}, scene_of_last_call(frame),
                   {.runner = validated()});
  REQUIRE(failure);
  CHECK(failure->message().starts_with("bad.wgsl:2:10:"));
  CHECK(project.failed_choice() == 0);
}

const Pass add_for_multiply{.name = "add-for-multiply", .run = [](Rewriter& r, PassContext&) {
                              r.apply<Binary>([&](Binary node) {
                                return node.op() == Builtin::multiply
                                           ? r.binary(Builtin::add, node.left(), node.right())
                                           : r.descend(node);
                              });
                            }};

TEST_CASE("playing: verify blames a broken pass in the calls that it harms, on their real data") {
  Project project;
  open_sums(project, sums_scene(branches(2)));
  std::vector<std::string> blamed;
  for (uint32_t call = 0; call < 3; ++call) {
    REQUIRE_FALSE(project.select(call));
    PlanRequest broken = project.request();
    broken.passes = value_of(plan_pipeline(broken.options));
    broken.passes->push_back(&add_for_multiply);
    const Plan plan = value_of(make_plan(broken, project.inputs()->scene));
    for (const StepVerdict& step :
         verify(project.runner(), broken, plan, *project.inputs()).steps) {
      if (!step.expected) {
        blamed.push_back(fmt::format("{}: {}, {} to {}", call_name(*project.frame(), call),
                                     step.name, step.differences.outputs.at(0).before,
                                     step.differences.outputs.at(0).after));
      }
    }
  }
  // The second call multiplies 2 by 2.
  CHECK(blamed == std::vector<std::string>{"call 2 (end): add-for-multiply, 30 to 13"});
}

// Frame N ends with even = 10 + (N + 1) * k.
std::string stepping(double k) {
  return "each_frame = true\nvalues.even = 10\n" +
         call_text("add", "even", "odd", k, R"(swap = ["even", "odd"])");
}

TEST_CASE(
    "time: a simulation reads nothing back on its way, and steps back without starting over") {
  Project project;
  open_sums(project, sums_scene(stepping(1)));
  CHECK(calls_run_by(project, [&] { go_to(project, 300); }) == 300);
  CHECK(sum_in(project, "even") == 311);
  CHECK(calls_run_by(project, [&] { go_to(project, 299); }) == 0);
  CHECK(sum_in(project, "even") == 310);
  CHECK(calls_run_by(project, [&] { go_to(project, 250); }) < 30);
  CHECK(sum_in(project, "even") == 261);
  go_to(project, 0);
  CHECK(sum_in(project, "even") == 11);
}

TEST_CASE("time: a simulation gets back to its frame after the device's process is lost") {
  Project project;
  open_sums(project, sums_scene(stepping(2)));
  go_to(project, 20);
  kill(project.runner().child_id(), SIGKILL);
  static_cast<void>(project.runner().run({}));
  go_to(project, 21);
  CHECK(sum_in(project, "even") == 54);
}

TEST_CASE("time: the first NaN is found with its frame, its call and its place") {
  Project project;
  open_sums(project, sums_scene(stepping(-3) + call_text("root", "even", "rooted", 0)));
  const auto always = [](uint32_t) { return true; };
  CHECK_FALSE(value_of(find_nan(project, 2, always)));
  const std::optional<FirstNan> found = value_of(find_nan(project, 100, always));
  REQUIRE(found);
  CHECK(found->frame == 3);
  CHECK(found->call == 1);
  CHECK(found->place == "rooted");
  CHECK(project.setup().scene.clock.frame == 3);
}

}  // namespace
}  // namespace shadestep::test
