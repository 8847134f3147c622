// The optimiser's group of steps, in the window's model.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/steps/pane_text.h"
#include "ui/steps/step_rows.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view summing = R"(
@group(0) @binding(0) var<storage, read_write> o: array<u32, 2>;
@compute @workgroup_size(1) fn main() {
  var sum = 1u;
  if o[0] > 3 { sum = o[0]; }
  o[1] = sum;
})";

TEST_CASE("the optimiser's group: its steps exist only while it is open") {
  const Scratch folder;
  DrivenModel model(folder.write("sum.wgsl", summing));
  const Steps& steps = model->get<Steps>();
  const size_t folded = steps.all().size();
  CHECK(std::ranges::none_of(steps.all(), &Step::optimises));
  CHECK(step_rows(steps).end()[-2].heading->group == StepGroup::optimiser);

  model.press(shifted(plain('O')));
  model.apply(GoToStep{"opt-dead-code"});
  model.press({Key::down});
  CHECK(steps.current().name == "opt-ssa");
  CHECK(diff_text(*model).find("+  %sum_0 = OpPhi") != std::string::npos);
  // The load goes, and then the phi comes.
  model.press(plain('N'));
  model.press(plain('N'));
  CHECK(
      model->get<Files>().workspace.source()->text(steps.selection().span).starts_with("var sum"));

  model.press(plain('X'));
  CHECK(steps.current().switched_off());
  model.press(shifted(plain('O')));
  CHECK(steps.all().size() == folded);
  CHECK(steps.current().name == "SPIR-V");

  model.apply(GoToStep{"opt-ssa"});
  CHECK(steps.current().switched_off());
  model.press(plain('X'));
  CHECK(steps.current().changed);
}

TEST_CASE("the optimiser's group: a step that is stopped says so, and can be switched off") {
  std::string wgsl = "@group(0) @binding(0) var<storage, read_write> o: u32; fn f0() { o++; }\n";
  for (int i = 1; i < 18; ++i) {
    wgsl += fmt::format("fn f{0}() {{ f{1}();f{1}(); }}\n", i, i - 1);
  }
  wgsl += "@compute @workgroup_size(1) fn main() { var x = o; o = x + 1; f17(); }";
  const Scratch folder;
  DrivenModel model;
  model->get<Steps>().machine.runner.device = "no such device";
  model.apply(OpenShader{folder.write("doubling.wgsl", wgsl)});
  const Steps& steps = model->get<Steps>();
  model.apply(GoToStep{"opt-inline"});
  REQUIRE(steps.current().failed);
  CHECK(!steps.all()[steps.current_index() - 1].failed);
  CHECK(steps.written()->failure->message().starts_with("in the step 'opt-inline', SPIRV-Tools"));
  model.press(plain('X'));
  CHECK(std::ranges::none_of(steps.all(), &Step::failed));
}

}  // namespace
}  // namespace shadestep::test
