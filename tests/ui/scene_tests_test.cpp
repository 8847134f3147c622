// A scene's expectations in the window, and functions that are called in place of an entry point.

#include <doctest/doctest.h>

#include "renderer/scene/scene_file.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/expectations/scene_tests.h"
#include "ui/history/spot_history.h"
#include "ui/inputs/input_list.h"
#include "ui/steps/entries.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view tally_wgsl = R"(
@group(0) @binding(0) var<storage, read_write> tally: array<u32, 2>;
@group(0) @binding(1) var<uniform> stride: u32;
@group(0) @binding(2) var<storage> seen: array<u32, 2>;
@compute @workgroup_size(1) fn count() { tally[1] += stride; }
@fragment fn show() -> @location(0) vec4f { return vec4f(f32(seen[1]) / 8, 0, 0, 1); })";

std::string save_tally(const Scratch& folder, const std::string& expectations) {
  folder.write("tally.wgsl", std::string(tally_wgsl));
  return folder.write("tally.scene.toml", R"(version = 2
size = [4, 4]
each_frame = true
values.tally = 0
values.stride = 1  # One at a time.
[[calls]]
entry = "count"
dispatch = [1, 1, 1]
[[calls]]
entry = "show"
bind.seen = "tally"
)" + expectations);
}

std::string differences_shown(DrivenModel& model) {
  REQUIRE(model->get<SceneTests>().is_current());
  std::string text;
  for (const auto& test : model->get<SceneTests>().judged()->tests) {
    text += test->failure;
    for (const testing::Mismatch& mismatch : test->judgement.mismatches) {
      text += mismatch.first.empty() ? mismatch.problem : mismatch.first[0].text();
    }
    text += ";";
  }
  return text;
}

void click_difference(DrivenModel& model, size_t test) {
  const testing::Mismatch mismatch =
      model->get<SceneTests>().judged()->tests.at(test)->judgement.mismatches.at(0);
  model.apply(VisitTest{test, mismatch.resource, mismatch.first.at(0)});
}

void press_button(DrivenModel& model, size_t button) {
  const Command command = std::get<ButtonDialog>(model->dialog()).buttons.at(button).command;
  model.apply(in_order({ShowDialog{}, command}));
}

void check_tests_pass(const Scratch& folder) {
  const Finished finished = run_shadestep({"test", folder.path(), "--timeout", "120"});
  CHECK_MESSAGE(finished.status == 0, finished.out, finished.err);
}

TEST_CASE("expected page: it lists what differs, goes there, and replaces it when told") {
  const Scratch folder;
  const std::string scene = save_tally(folder, R"([[expect]]
values."tally[1]" = 1
[[expect]]
frames = 3
set.stride = 2
values."tally[1]" = 7
[[expect]]
frames = 2
pixels."1,2" = [0.5]
)");
  DrivenModel model(scene);
  CHECK_FALSE(model->get<SceneTests>().judged());
  model.press(plain('.'));
  model.press(alt('G'));
  const std::string differences =
      ";tally[1]: expected 7, got 6;pixel 1, 2: expected 0.5, got 0.25, 0, 0, 1;";
  CHECK(differences_shown(model) == differences);

  click_difference(model, 1);
  CHECK(model->get<Files>().scene.clock.frame == 2);
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(model->shows(data_pane));
  CHECK(model->get<DataChoice>().byte == 4);
  CHECK(model->get<SpotHistory>().rows().front().detail == "6");
  CHECK(differences_shown(model) == differences);

  click_difference(model, 2);
  CHECK(model->get<Calls>().selected().choice == 1);
  CHECK(model->get<Debugger>().pick() == Pick{Stage::fragment, {1, 2, 0}});
  CHECK(texel_at(model->get<Preview>().rendered()->after.output->texture, 1, 2)[0] == 0.25);

  click_difference(model, 1);
  const std::string before = read_file(scene);
  model.press(shifted(alt('G')));
  press_button(model, 0);
  CHECK(read_file(scene) == before);
  model.press(shifted(alt('G')));
  press_button(model, 1);
  CHECK(differences_shown(model) == ";;;");
  CHECK(model->get<Files>().scene.clock.frame == 2);
  CHECK(read_file(scene).find("values.stride = 1  # One at a time.") != std::string::npos);
  CHECK(load_scene(scene)->clock.frame == 0);
  CHECK(expectations_of(*load_scene(scene)).at(1).values.at("tally[1]") == Numbers{6});
  check_tests_pass(folder);
}

TEST_CASE("expected page: the first test is of what is on show, and follows unsaved edits") {
  const Scratch folder;
  DrivenModel model(save_tally(folder, ""));
  model.press(plain('.'));
  model.press(shifted(alt('G')));
  CHECK(differences_shown(model) == ";");
  CHECK_FALSE(model->get<Files>().inputs_unsaved());
  const Expectation added = expectations_of(model->get<Files>().scene).at(0);
  CHECK(added.values.at("tally") == Numbers{0, 2});
  CHECK(added.image == folder.path("tally.expected.png"));
  check_tests_pass(folder);
  model.press(shifted(alt('G')));
  CHECK(model->get<SceneTests>().count() == 1);

  const auto at = static_cast<uint32_t>(tally_wgsl.find("/ 8"));
  model->apply(EditText{{.action = TextEdit::Action::select, .span = {at, at + 3}}});
  model.apply(EditText{{.text = "/ 2"}});
  CHECK(differences_shown(model).starts_with("pixel 0, 0: expected "));
}

TEST_CASE("a function is offered beside the entry points, called, traced and made a test") {
  const Scratch folder;
  DrivenModel model(folder.write("scale.wgsl", R"(fn scale(v: f32, by: f32) -> f32 {
  let scaled = v * by;
  return scaled;
}
@fragment fn main() -> @location(0) vec4f { return vec4f(scale(0.5, 0.5)); })"));
  model.apply(CallFunction{"scale"});
  const std::vector<EntryChoice> choices = entry_choices(*model);
  REQUIRE(choices.size() == 2);
  CHECK((choices[0].name == "main" && choices[1].name == "scale" && !choices[1].stage));
  CHECK(chosen_entry(*model) == "scale");
  CHECK_FALSE(model->get<Files>().inputs_unsaved());

  for (const double by : {4.0, 5.0}) {
    Scene scene = model->get<Files>().scene;
    scene.values = {{"arguments.v", {3}}, {"arguments.by", {by}}};
    model.apply(SetScene{scene});
    model.press(shifted(alt('G')));
    CHECK(expectations_of(model->get<Files>().scene).back().values.at("result") == Numbers{3 * by});
  }
  CHECK(differences_shown(model) == ";;");
  model.apply(ShowPane{debug_pane});
  const trace::EventLog* log = model->get<Debugger>().recording();
  REQUIRE(log != nullptr);
  CHECK(log->value(values_named(*log, "scaled").at(0))->brief() == "15.0");
  CHECK(model->get<Debugger>().paused_state().moment.frames.size() == 2);
  const Scene saved = *load_scene(folder.path("scale.scene.toml"));
  CHECK((saved.function.empty() && saved.values.empty()));
  check_tests_pass(folder);
  CHECK(expectations_of(without_choices(model->get<Files>().scene)).size() == 2);

  model.press(plain('E'));
  CHECK(chosen_entry(*model) == "main");
  CHECK(texel_at(model->get<Preview>().rendered()->after.output->texture, 0, 0)[0] == 0.25);
}

TEST_CASE("a function with a derivative shows its result, and is traced on its one pixel") {
  const Scratch folder;
  DrivenModel model(folder.write("slope.wgsl", R"(fn slope(x: f32) -> f32 { return dpdx(x * 3); }
@fragment fn main() -> @location(0) vec4f { return vec4f(1); })"));
  model.apply(ShowPane{debug_pane});
  model.apply(CallFunction{"slope"});
  CHECK(model->get<Debugger>().recording() != nullptr);
  const Rendered& rendered = model->get<Preview>().rendered().value();
  CHECK_FALSE(rendered.after.picture);
  CHECK(telling_buffer(rendered)->input->name == "result");
}

TEST_CASE("a file with only functions can call them, and survives one being renamed") {
  const Scratch folder;
  DrivenModel model(folder.write("plain.wgsl", "fn one() -> u32 { return 1; }"));
  model.press(plain('E'));
  CHECK(chosen_entry(*model) == "one");
  model->apply(EditText{{.action = TextEdit::Action::select, .span = {3, 6}}});
  model.apply(EditText{{.text = "unit"}});
  CHECK(model->get<Steps>().outdated());
  model.press(plain('E'));
  CHECK(chosen_entry(*model) == "unit");
  CHECK_FALSE(model->get<Steps>().outdated());
  CHECK(model->get<Preview>().rendered()->after.run);
}

}  // namespace
}  // namespace shadestep::test
