// The debugger as the window drives it, on the device.

#include "ui/debugger/debugger.h"

#include <doctest/doctest.h>

#include "renderer/hazards/stage_search.h"
#include "tests/ui/driven_model.h"
#include "tests/ui/real_window.h"

namespace shadestep::test {
namespace {

using namespace ui;
using trace::Direction;
using trace::Stride;

constexpr std::string_view shader = R"(fn square(n: f32) -> f32 {
  return n * n;
}
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  var sum = 0.0;
  for (var i = 1; i <= 3; i++) {
    sum += square(p.x) * f32(i);
  }
  if p.x < 1 {
    discard;
  }
  let slope = dpdxFine(sum);
  let root = sqrt(300 - p.y);
  return vec4(slope, root, 0, 1);
})";

// On `source`, at the end of the recording of one pixel.
struct Debugging {
  Scratch scratch;
  std::string path = scratch.write("a.wgsl", shader);
  DrivenModel model{path};

  Debugging() {
    model.apply(GoToStep{"source"});
    ask(Pick{Stage::fragment, {3, 2, 0}});
  }
  void ask(const DebugCommand& command) { model.apply(command); }
  const Debugger& debugger() { return model->get<Debugger>(); }
  uint32_t line() {
    REQUIRE(debugger().recording() != nullptr);
    return debugger().recording()->line(debugger().paused_state().event);
  }
  std::string event() { return debugger().recording()->describe(debugger().paused_state().event); }
  // Clicks the first character of `text`.
  void click(std::string_view text) {
    const TracedCode& code = *debugger().recorded()->code;
    const auto offset = static_cast<uint32_t>(shader.find(text));
    ask(PlaceCursor{code.code().line_of(offset), code.node_at(offset)});
  }
};

TEST_CASE_FIXTURE(Debugging,
                  "debugger: a breakpoint stops on its nth arrival, and steps go both ways") {
  CHECK(line() == 14);
  CHECK(debugger().unreached_lines().contains(9));
  ask(Continue{Direction::back});
  ask(SetBreakpoint{1, 2});
  ask(Continue{Direction::forward});
  CHECK(line() == 2);
  CHECK(debugger().paused_state().moment.frames.size() == 2);
  ask(Travel{Stride::out, Direction::forward});
  CHECK(event() == "sum = 36.75");
  ask(Travel{Stride::into, Direction::back});
  CHECK(line() == 2);
  click("let slope");
  ask(RunToCursor{});
  CHECK(event() == "slope = 36.0");
  CHECK(debugger().paused_state().remarks.at(11).text == "36.0");
}

TEST_CASE_FIXTURE(Debugging,
                  "debugger: the place is kept across steps and picks, and an edit is followed") {
  click("let slope");
  ask(RunToCursor{});
  model.apply(GoToStep{"demote-to-helper"});
  CHECK(debugger().recorded()->request.subject.step > 0);
  CHECK(event() == "slope = 36.0");
  ask(Pick{Stage::fragment, {5, 2, 0}});
  CHECK(event() == "slope = 60.0");

  std::string edited(shader);
  edited.replace(edited.find("n * n"), 5, "n * 2.0");
  scratch.write("a.wgsl", edited);
  model.settle();
  CHECK(event() == "slope = 12.0");
}

TEST_CASE_FIXTURE(Debugging, "debugger: a killed pixel and a demoted one part at the discard") {
  ask(Pick{Stage::fragment, {0, 2, 0}});
  CHECK(line() == 10);
  ask(PinRecording{});
  model.apply(GoToStep{"demote-to-helper"});
  REQUIRE(debugger().pinned()->divergence);
  CHECK(debugger().pinned()->divergence->one_ended);
  ask(Continue{Direction::back});
  ask(GoToDifference{});
  CHECK(line() >= 10);
}

GoToHazard only_hazard(const Debugger& debugger) {
  trace::DebugTarget target = debugger.subject()->target();
  target.step.reset();
  const Outcome<hazards::Hazards> all = hazards::find_hazards(target);
  REQUIRE(static_cast<bool>(all));
  REQUIRE(all->found.size() == 1);
  return {target.stage, std::make_shared<const hazards::Hazard>(all->found[0])};
}

TEST_CASE_FIXTURE(Debugging, "debugger: a hazard leads to the line and a pixel that has it") {
  ask(only_hazard(debugger()));
  CHECK(debugger().pick()->at[1] >= 300);
  CHECK(event() == "root = NaN");
}

TEST_CASE("debugger: a hazard in a loop leads to the iteration that has it, from any step") {
  const Scratch scratch;
  DrivenModel model{scratch.write("a.wgsl", R"(const weights = array(1, 2, 3, 4);
fn weight(i: u32) -> i32 { return weights[i]; }
@group(0) @binding(0) var<storage, read_write> sum: i32;
@compute @workgroup_size(1) fn main() {
  sum = weight(0);
  for (var i = 0u; i <= 4; i++) { sum += weight(i); }
})")};
  model.apply(GoToStep{"robustness"});
  model.apply(DebugCommand{only_hazard(model->get<Debugger>())});
  const std::vector<trace::StackFrame>& frames =
      model->get<Debugger>().paused_state().moment.frames;
  REQUIRE(frames.size() == 2);
  CHECK(frames[0].loops.at(0).iteration == 5);
  CHECK(frames[1].variables.at(0).value.words.at(0) == 4);
}

TEST_CASE_FIXTURE(Debugging,
                  "debugger: a clicked expression becomes an image, and a line a heat map") {
  click("square(p.x)");
  ask(MapSelection{});
  CHECK(texel_at(debugger().surveyed()->map.values, 3, 2)[0] == 12.25);
  ask(MapSelection{.visits = true});
  CHECK(debugger().surveyed()->map.most_visits == 3);
}

TEST_CASE("window: a click on a pixel traces it, and keys step both ways") {
  constexpr Colour knob{122, 162, 247};
  constexpr Area timeline_area{code_area.x, code_area.y + 38, code_area.width, 28};
  const Scratch scratch;
  const RealWindow window({scratch.write("a.wgsl", shader)});
  REQUIRE(window.shows_colour(preview_area, {255, 255, 0}));
  window.click(preview_area.x + 150, preview_area.y + 120);
  REQUIRE(window.shows_colour(timeline_area, knob, 60));

  const auto shows = [&](const Picture& picture) {
    return eventually([&] { return window.look(side_area).rgba == picture.rgba; });
  };
  const Picture at_end = window.look(side_area);
  REQUIRE(window.changes(side_area, [&] { window.press({"shift+F11"}); }));
  const Picture one_back = window.look(side_area);
  REQUIRE(window.changes(side_area, [&] { window.press({"shift+F11"}); }));
  window.press({"F11"});
  CHECK(shows(one_back));
  window.press({"F11"});
  CHECK(shows(at_end));
}

TEST_CASE("a breakpoint's line is found again after an edit") {
  const CodeText before("a\nb\n}\nc\n}", Language::wgsl);
  const auto moved = [&](const char* text, uint32_t line) {
    return line_after_edit(before, CodeText(text, Language::wgsl), line);
  };
  CHECK(moved("\n\na\nb\n}\nc\n}", 2) == 4);
  CHECK(moved("a\n}\nc\n}", 3) == 2);
  CHECK(moved("a\nb2\n}\nc\n}", 1) == 1);
  CHECK(moved("x\na\nb\n}\nc\n}\ny", 2) == 3);
}

TEST_CASE("debugger: a line is marked for its values, and not for its names") {
  const Scratch scratch;
  DrivenModel model{scratch.write("a.wgsl", R"(@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) Info: u32) {
  let root = sqrt(f32(Info) - 1);
})")};
  model.apply(DebugCommand{Pick{Stage::compute}});
  const auto& remarks = model->get<Debugger>().paused_state().remarks;
  CHECK(remarks.at(1).text.starts_with("Info = 0"));
  CHECK_FALSE(remarks.at(1).has_non_finite);
  CHECK(remarks.at(2).has_non_finite);
}

}  // namespace
}  // namespace shadestep::test
