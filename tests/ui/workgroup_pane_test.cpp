// The Workgroup pane as the window drives it, on the device.

#include <doctest/doctest.h>

#include "renderer/examples.h"
#include "renderer/hazards/races.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/workgroup/whole_workgroup.h"

namespace shadestep::test {
namespace {

using namespace ui;

struct WatchedGroup {
  Scratch scratch;
  DrivenModel model;

  // With no text, on the example.
  explicit WatchedGroup(std::string_view wgsl = "")
      : model(wgsl.empty() ? "" : scratch.write("a.wgsl", wgsl)) {
    const auto example = std::ranges::find(examples(), "prefix_sum", &Example::name);
    model.apply(wgsl.empty()
                    ? Command(OpenExample{static_cast<size_t>(example - examples().begin())})
                    : in_order({GoToStep{"source"}, show_workgroup()}));
  }
  void ask(const WorkgroupCommand& command) { model.apply(command); }
  const WholeWorkgroup& whole() { return model->get<WholeWorkgroup>(); }
  const Debugger& debugger() { return model->get<Debugger>(); }
  CellFacts facts(uint32_t cell) {
    REQUIRE(whole().sheet().has({0, cell}));
    return whole().sheet().facts({0, cell});
  }
  std::string stop() { return debugger().recording()->describe(debugger().paused_state().event); }
  uint32_t iteration() {
    return debugger().paused_state().moment.frames.at(0).loops.at(0).iteration;
  }
};

TEST_CASE_FIXTURE(WatchedGroup, "workgroup pane: barriers and the debugger follow each other") {
  REQUIRE(model->shows(workgroup_pane));
  CHECK(whole().phase() == 13);
  CHECK(facts(63).value == "315");
  ask(GoToPhase{0});
  CHECK(facts(5).value == "9");
  CHECK(facts(5).before == "not written");
  model.press(plain(']'));
  model.press(plain(']'));
  CHECK(facts(5).value == "14");
  CHECK(facts(5).before == "9");
  CHECK(facts(0).before.empty());
  CHECK(stop() == "workgroupBarrier();");
  CHECK(iteration() == 1);
  model.apply(DebugCommand{Travel{}});
  CHECK(whole().phase() == 3);
  model.apply(DebugCommand{Pick{Stage::compute, {9, 0, 0}}});
  CHECK(model->shows(workgroup_pane));
  CHECK(whole().sheet().grids.at(0).cells.at(9).is_own);
}

TEST_CASE_FIXTURE(WatchedGroup, "workgroup pane: a cell leads to its very write, at any step") {
  for (const char* step : {"source", "zero-init-workgroup-memory"}) {
    model.apply(GoToStep{step});
    model.apply(DebugCommand{Continue{}});
    ask(VisitCell{CellIndex{0, 5}});
    CHECK(debugger().pick()->at[0] == 5);
    CHECK(stop().ends_with("] = 23"));
    CHECK(iteration() == 3);
    CHECK(facts(5).before == "19");
    model.press(shifted(plain(']')));
    model.press({Key::enter});
    CHECK(debugger().pick()->at[0] == 13);
    CHECK(iteration() == 3);
  }
}

TEST_CASE_FIXTURE(WatchedGroup, "workgroup pane: a variable follows the moment") {
  ask(GoToPhase{6});
  ask(VisitCell{CellIndex{0, 5}});
  ask(ChooseVariable{"left"});
  CHECK(facts(3).value == "not here");
  CHECK(facts(5).value == "4");
  CHECK(facts(6).value == "8");
  ask(VisitCell{CellIndex{0, 40}});
  CHECK(debugger().pick()->at[0] == 40);
  CHECK(iteration() == 3);
  model.apply(DebugCommand{Travel{}});
  CHECK(facts(3).value == "0");
  model.press(alt('Z'));
  CHECK(std::ranges::count(whole().sheet().grids.at(0).cells, true, &GridCell::is_own) == 1);
  model.apply(DebugCommand{Continue{trace::Direction::back}});
  CHECK(whole().sheet().grids.empty());
  CHECK(whole().variable_name() == "left");
}

TEST_CASE("workgroup pane: an atomic whose index is a call leads to the right iteration") {
  WatchedGroup group(R"(var<workgroup> bins: array<atomic<u32>, 4>;
fn bin(n: u32) -> u32 { return n % 4; }
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  for (var n = 0u; n < 4 * i; n++) { atomicStore(&bins[bin(n)], n + 10); }
})");
  for (uint32_t cell = 0; cell < 4; ++cell) {
    group.ask(VisitCell{CellIndex{0, cell}});
    CHECK(group.stop().starts_with("atomicStore("));
    CHECK(group.iteration() == cell + 1);
  }
}

TEST_CASE("workgroup pane: a race is drawn with its cell, and either access can be traced") {
  const std::string wgsl = R"(@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
var<workgroup> tile: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  workgroupBarrier();
  tile[i] = i + 1;
  out[i] = tile[3 - i];
})";
  WatchedGroup group(wgsl);
  const Outcome<hazards::Hazards> races = hazards::find_races(group.debugger().subject()->target());
  REQUIRE(races);
  const auto hazard = std::make_shared<const hazards::Hazard>(races->found.at(0));
  group.model.apply(ShowPane{trace_pane});
  group.model.apply(DebugCommand{GoToHazard{Stage::compute, hazard}});
  REQUIRE(group.model->shows(workgroup_pane));
  const workgroup::RacePicture race = group.whole().answer().value().race.value();
  CHECK(race.sides[0].above.barrier == 1);
  CHECK(race.sides[1].below.text == "the end");
  CHECK(group.whole().sheet().grids.at(0).cells.at(race.sides[1].invocation[0]).is_raced);
  CHECK(group.whole().mark() == CellIndex{0, race.sides[1].invocation[0]});
  group.model.press(alt('Q'));
  CHECK(group.debugger().pick()->at == race.sides[1].invocation);
  CHECK(group.stop().starts_with("tile[i] ="));

  group.model.apply(GoToStep{"robustness"});
  CHECK(group.whole().topic() == WorkgroupTopic::race);
  group.model->get<Files>().scene.dispatch = {2, 1, 1};
  group.model.settle();
  CHECK(group.whole().topic() == WorkgroupTopic::memory);

  group.model.apply(DebugCommand{GoToHazard{Stage::compute, hazard}});
  CHECK(group.whole().topic() == WorkgroupTopic::race);
  group.scratch.write("a.wgsl", "\n" + wgsl);
  group.model.settle();
  CHECK(group.whole().topic() == WorkgroupTopic::memory);
}

TEST_CASE("workgroup pane: a flat tile with a border is laid out as a square") {
  WatchedGroup group(R"(var<workgroup> tile: array<f32, 36>;
@compute @workgroup_size(4, 4) fn main(@builtin(local_invocation_id) l: vec3u) {
  tile[(l.y + 1) * 6 + l.x + 1] = f32(l.x) / 3;
})");
  const CellGrid& grid = group.whole().sheet().grids.at(0);
  CHECK(grid.columns == 6);
  CHECK(grid.cells.at(6).lines.empty());
  CHECK(grid.cells.at(14).lines == std::vector<std::string>{"0.333"});
  CHECK(grid.cells.at(14).caption == "#1,1 L3");
}

}  // namespace
}  // namespace shadestep::test
