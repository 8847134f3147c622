// Hazards that the window finds unasked, and the way from each to the debugger.

#include "ui/findings/hazard_watch.h"

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/debugger/debugger.h"
#include "ui/frame/calls.h"

namespace shadestep::test {
namespace {

using namespace ui;

TEST_CASE("hazard watch: a hazard in another call's imported file leads to its moment") {
  const Scratch scratch;
  scratch.write("shares.wgsl", R"(#define_import_path game::shares
fn share(parts: u32) -> u32 { return 60 / parts; })");
  scratch.write("divide.wgsl", R"(#import game::shares::share
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  for (var n = 0u; n < 3; n++) { out[i] += share(i + n * 8 - 21); }
})");
  scratch.write("a.wgsl", R"(@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(1) fn main() { out[0] += 1; })");
  DrivenModel model{
      scratch.write("a.scene.toml", "version = 2\n[[calls]]\nfile = 'divide.wgsl'\n[[calls]]\n")};
  model.apply(assign(&HazardWatch::unasked, true));
  const Problems& problems = model->get<Problems>();
  REQUIRE(problems.count(Severity::error) == 1);
  CHECK(model->shows(problems_pane));
  CHECK(problems.list()[0].place == "shares.wgsl:2:38");
  const uint64_t searches = model->get<HazardWatch>().searches();

  model.apply(problems.list()[0].follow.value());
  const Debugger& debugger = model->get<Debugger>();
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(debugger.pick() == Pick{Stage::compute, {5, 0, 0}});
  REQUIRE(debugger.paused_state().moment.frames.size() == 2);
  CHECK(debugger.paused_state().moment.frames[0].loops.at(0).iteration == 3);
  CHECK(model->get<Steps>().checked()->source->text(problems.list()[0].span) == "60 / parts");
  model.apply(GoToStep{"robustness"});
  CHECK(model->get<HazardWatch>().searches() == searches);
}

TEST_CASE("hazard watch: an index that a guard clamped is listed once") {
  const Scratch scratch;
  const std::string text = R"(@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  var table = array(1u, 2u);
  out = table[i + 2];
})";
  DrivenModel model{scratch.write("a.wgsl", text)};
  model.apply(GoToStep{"source"});
  const Problems& problems = model->get<Problems>();
  REQUIRE(problems.count(Severity::warning) == 1);
  model.apply(assign(&HazardWatch::unasked, true));
  CHECK(problems.count(Severity::error) == 1);
  CHECK(problems.count(Severity::warning) == 0);
}

TEST_CASE("hazard watch: it follows edits, and does not run after a loop was stopped") {
  const Scratch scratch;
  const std::string text = R"(@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  out = 1 / i;
})";
  DrivenModel model{scratch.write("a.wgsl", text)};
  model.apply(assign(&HazardWatch::unasked, true));
  const HazardWatch& watch = model->get<HazardWatch>();
  const auto paste = [&](const std::string& more) {
    const auto end = static_cast<uint32_t>(text.size() - 2);
    model->apply(ShowSource{Span{end, end}});
    model.apply(EditText{{.action = TextEdit::Action::paste, .text = more}});
  };
  CHECK(watch.found().size() == 1);
  paste(" // shadestep: allow");
  CHECK(model->get<Problems>().list().empty());
  CHECK(model->get<Problems>().hazard_status() == "No hazards on these inputs");

  const uint64_t searches = watch.searches();
  paste(" while out != 3 { out += 2; out &= 6; }");
  CHECK(watch.searches() == searches);
  CHECK(model->get<Problems>().hazard_status() == "Hazards are looked for once it runs to its end");
}

TEST_CASE("hazard watch: a simulation is searched where it pauses, on what earlier frames left") {
  const Scratch scratch;
  scratch.write("a.wgsl", R"(@group(0) @binding(0) var<storage, read_write> age: u32;
@group(0) @binding(1) var<storage, read_write> out: u32;
@compute @workgroup_size(1) fn grow() { age += 1; }
@compute @workgroup_size(1) fn divide() { out = 1 / u32(age < 3); })");
  DrivenModel model{scratch.write("a.scene.toml", R"(version = 2
each_frame = true
values.age = 0
[[calls]]
entry = "grow"
[[calls]]
entry = "divide")")};
  model.apply(assign(&HazardWatch::unasked, true));
  const HazardWatch& watch = model->get<HazardWatch>();
  CHECK(watch.found().empty());
  const uint64_t searches = watch.searches();
  model->apply(Play{});
  while (model->get<Files>().scene.clock.frame < 4) {
    model.tick();
  }
  CHECK(watch.searches() == searches);
  model.apply(Play{false});
  REQUIRE(watch.found().size() == 1);
  CHECK(watch.found()[0].call == 1);
  model.press(next_hazard_key);
  CHECK(model->shows(debug_pane));
}

}  // namespace
}  // namespace shadestep::test
