// What the steps fold away, and comparing any two of them.

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "tests/ui/unseen.h"
#include "ui/steps/comparison.h"
#include "ui/steps/diff_rows.h"
#include "ui/steps/pane_text.h"
#include "ui/steps/step_rows.h"

namespace shadestep::test {
namespace {

using namespace ui;

// GLSL reads `green` from the wrong place until `pad-structs`.
constexpr std::string_view padded_loop = R"(// Kept as it is.
struct Look { @size(16) red: f32, green: f32 }
@group(0) @binding(0) var<uniform> look: Look;
@fragment fn main() -> @location(0) vec4f {
  var sum = look.red;
  for (var i = 0u; i < 2u; i++) { sum *= 0.5; }
  return vec4f(sum, look.green, sum * 1.5, 1.0);
})";

bool has_row(const Steps& steps, std::string_view name) {
  return std::ranges::any_of(step_rows(steps), [&](const StepRow& row) {
    return row.heading == nullptr && steps.all()[row.step].name == name;
  });
}

bool diff_has(const Model& model, std::string_view text) {
  return diff_text(model).find(text) != std::string::npos;
}

TEST_CASE("less noise: idle passes are folded, but can be reached, switched and shown") {
  const Scratch folder;
  DrivenModel model(folder.write("a.wgsl", padded_loop));
  const Steps& steps = model->get<Steps>();
  CHECK(diff_text(*model) == padded_loop);
  CHECK(has_row(steps, "lower-loops"));
  CHECK_FALSE(has_row(steps, "demote-to-helper"));
  const size_t folded = step_rows(steps).size();

  model.press(shifted({Key::down}));
  REQUIRE(steps.current().idle());
  CHECK(step_rows(steps).size() == folded + 1);
  model.apply(GoToStep{"demote-to-helper"});
  model.press(plain('X'));
  model.press({Key::home});
  CHECK(has_row(steps, "demote-to-helper"));

  model.press(shifted(plain('S')));
  CHECK(step_rows(steps).size() == steps.all().size() + group_kinds().size());
}

TEST_CASE("less noise: lines in which a literal is only respelled are folded until asked for") {
  const Scratch folder;
  DrivenModel model(folder.write("a.wgsl", padded_loop));
  model.apply(GoToStep{"fold-constants"});
  const StepView& view = *model->get<Steps>().diff_view();
  REQUIRE(view.edits.empty());
  const std::vector<ShownRow> quiet = lay_out_diff(view, {});
  REQUIRE(quiet.size() == 1);
  CHECK(fold_caption(view, quiet[0]).find("literals") != std::string::npos);
  CHECK(lay_out_diff(view, {.respellings = true}).size() > 3);
}

TEST_CASE("less noise: any two steps are compared, in code and in pictures") {
  const Scratch folder;
  folder.write("a.scene.toml", "version = 1\ntarget = 'glsl'\nsize = [8, 8]\n");
  DrivenModel model(folder.write("a.wgsl", padded_loop));
  const Steps& steps = model->get<Steps>();
  const auto pixels = [&] { return model->get<Preview>().rendered()->delta.value().pixels; };
  model.press(shifted(plain('C')));
  model.apply(GoToStep{"pad-structs"});
  CHECK(diff_has(*model, "-  for ("));
  CHECK(diff_has(*model, "+    loop {"));
  CHECK(diff_has(*model, "+  pad"));

  model.apply(GoToStep{"SPIR-V"});
  CHECK(pixels() == 64);
  CHECK(diff_has(*model, "for ("));
  CHECK(diff_has(*model, "OpLoopMerge"));
  model.press(shifted(plain('C')));
  CHECK(pixels() == 0);

  // A base may come later, and the earlier step is still on the left.
  model.apply(search_bases(*model, "pad-structs").at(0).command);
  model.press({Key::home});
  CHECK(pixels() == 64);
  CHECK(diff_has(*model, "+    loop {"));

  model.apply(assign(&Steps::base, "SPIR-V"));
  model.apply(GoToStep{"opt-ssa"});
  CHECK(diff_has(*model, "OpPhi"));
  CHECK_FALSE(model->get<StepComparison>().compared()->view->rows.empty());

  // A base that the list loses is no base.
  model.apply(assign(&Steps::base, "pad-structs"));
  model.apply(SetTarget{Target::vulkan});
  CHECK_FALSE(has_base(steps));
  CHECK(model->get<Preview>().rendered()->request.previous == steps.current().previous_run);
}

TEST_CASE("less noise: while two steps are compared, Edits and N have the edits of all between") {
  const Scratch folder;
  DrivenModel model(folder.write("a.wgsl", padded_loop));
  const auto lists = [&](std::string_view text) {
    return edits_text(*model).find(text) != std::string::npos;
  };
  model.apply(ShowPane{tree_pane});
  model.apply(GoToStep{"expand-assignments"});
  CHECK_FALSE(lists("continuing {"));
  model.apply(assign(&Steps::base, "source"));
  CHECK(lists("continuing {"));
  CHECK(lists("sum = sum * 0.5f"));

  model.apply(assign(&Steps::base, "expand-assignments"));
  model.press({Key::home});
  CHECK(lists("continuing {"));
  model.press(plain('N'));
  CHECK(model->get<Steps>().selection().node);
}

TEST_CASE("less noise: a projector's window cuts no word of a comparison, or of the idle passes") {
  Unseen window(1366, 768);
  window.apply(assign(&Appearance::text_scale, 1.5F));
  window.choose("Show the idle passes");
  window.choose("First step");
  window.choose("Compare other steps with this one");
  for (const char* step : {"fold-constants", "demote-to-helper", "SPIR-V"}) {
    window.apply(GoToStep{step});
    REQUIRE(window.model().get<StepComparison>().is_current());
    for (const std::string& text : window.screen.cuts(window.session)) {
      FAIL_CHECK(step, " cuts: ", text);
    }
  }
}

}  // namespace
}  // namespace shadestep::test
