// The Workgroup pane as the window drives it, on the device.

#include <doctest/doctest.h>

#include "renderer/examples.h"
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
