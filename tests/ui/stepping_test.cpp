// Steps, switches, the linked selection and the device, through the model's commands.

#include <doctest/doctest.h>
#include <signal.h>

#include "tests/support/known_drivers.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "tests/ui/real_window.h"
#include "ui/editor/line_search.h"
#include "ui/handout/cards.h"
#include "ui/shell/palette.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::string_view selected_source(DrivenModel& model) {
  return model->get<Files>().workspace.source()->text(model->get<Steps>().selection().span);
}

TEST_CASE("stepping: no two actions share a key or a name") {
  for (const Action& action : registry().all<Action>()) {
    CAPTURE(action.name);
    CHECK(&registry().action(ActionId{action.name.c_str()}) == &action);
    CHECK((action.chord.key == Key::none || action_for(action.chord, false) == &action));
  }
}

TEST_CASE(
    "stepping: a listing that is added to the list is shown as plain lines, and does not run") {
  DrivenModel model;
  const auto lowered = std::make_shared<Lowered>(*model->get<Steps>().lowered());
  const size_t last_run = lowered->plan.steps.back().run;
  add_step(lowered->plan.steps,
           {.name = "machine code",
            .form = StepForm::listing,
            .print = [](const SpirvModule& module, Target) {
              return Outcome(TargetText{module.words.empty() ? "" : "if 0x10 // a<b\nret\n"});
            }});
  const Step& listing = lowered->plan.steps.back();
  CHECK(listing.is_output());
  CHECK(listing.run == last_run);

  const OutputText written = write_output({lowered, listing});
  CHECK(written.code.text() == "if 0x10 // a<b\nret\n");
  CHECK(written.origins.size() == written.code.line_count());
  const std::span<const Ink> inks = written.code.inks(written.code.line(0));
  CHECK(std::ranges::count(inks, Ink::plain) == 14);
  CHECK(handout::step_cards(lowered, listing, DiscardMode::kill).markup().find("a&lt;b") !=
        std::string::npos);
}

TEST_CASE("stepping: the arrow keys skip idle passes, and a neighbour's picture is there at once") {
  DrivenModel model;
  model.press({Key::home});
  REQUIRE(eventually([&] {
    model.settle();
    return model->get<Preview>().neighbours_ready();
  }));
  model->apply(MoveStep{1});
  model->update(0);
  CHECK_FALSE(model->get<Steps>().current().idle());
  CHECK(model->get<Preview>().rendered()->request.step == model->get<Steps>().current().run);
  CHECK(model->get<Preview>().rendered()->delta);
  const size_t first = model->get<Steps>().current_index();
  model.press({.key = Key::up, .shift = true});
  CHECK(model->get<Steps>().current_index() == first - 1);
}

TEST_CASE("stepping: a pass that is switched off leaves its fault in the picture") {
  DrivenModel model;
  const Picture broken = *model->get<Preview>().rendered()->before.picture;
  const Picture repaired = *model->get<Preview>().rendered()->after.picture;
  if (!hides_killing(run_shadestep({"devices"}).out)) {
    REQUIRE(broken.rgba != repaired.rgba);
  }
  model.press({letter('X')});
  CHECK(model->get<Steps>().current().switched_off());
  CHECK((model->get<Preview>().rendered()->after.picture->rgba == broken.rgba));
  model.press({letter('X')});
  CHECK((model->get<Preview>().rendered()->after.picture->rgba == repaired.rgba));

  model.apply(SwitchPass{"unique-names", false});
  REQUIRE(model->notice());
  CHECK(model->notice()->text.find("needs") != std::string::npos);
  model.apply(SwitchPass{"offset-first-index", true});
  CHECK(model->get<Steps>().current().foreign);
}

TEST_CASE("stepping: a line of output selects the WGSL that it came from") {
  const Scratch scratch;
  DrivenModel model(scratch.write("a.wgsl", R"(
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let wave = sin(uv.x);
  let ramp = exp2(uv.y);
  return vec4f(wave, ramp, wave, ramp);
})"));
  model.press({Key::end});
  for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
    CAPTURE(spelling(target));
    model.apply(SetTarget{target});
    const OutputText& written = model->get<Steps>().written().value();
    const size_t at = written.code.text().find(target == Target::vulkan ? "Exp2" : "exp2(");
    REQUIRE(at != std::string::npos);
    const uint32_t line = written.code.line_of(static_cast<uint32_t>(at));
    model.apply(Select{written.origins.at(line)});
    CHECK(selected_source(model).find("exp2(uv.y)") != std::string::npos);
    CHECK(selected_source(model).find("sin") == std::string::npos);
    CHECK(related_lines(written.origins, model->get<Steps>().step_view()->after.printed,
                        model->get<Steps>().selection().node)[line]);
  }
}

TEST_CASE("stepping: each link of a uniformity chain selects its place") {
  const Scratch scratch;
  DrivenModel model(scratch.write("a.wgsl", R"(fn slope(x: f32) -> f32 { return dpdx(x); }
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let edge = uv.x;
  if edge > 0.5 { return vec4f(slope(uv.y)); }
  return vec4f(0);
})"));
  std::string visited;
  for (size_t link = 0; link < model->get<Problems>().list().size(); ++link) {
    model.press({Key::f8});
    CHECK(model->get<Problems>().shown_chain().size() >= 3);
    CHECK(model->get<Files>().workspace.document().buffer().caret().head ==
          model->get<Steps>().selection().span.begin);
    visited += std::string(selected_source(model)) + "|";
  }
  for (const char* part : {"uv", "edge > 0.5", "slope(uv.y)", "dpdx(x)"}) {
    CHECK_MESSAGE(visited.find(part) != std::string::npos, visited);
  }
}

TEST_CASE("stepping: the palette finds actions, steps and entry points by their words") {
  DrivenModel model;
  CHECK(search_palette(*model, "THEME lig").at(0).name == "Light theme, or dark");
  CHECK(search_palette(*model, "dark").at(0).name == "Light theme, or dark");
  CHECK(search_palette(*model, "demote-").at(0).name == "demote-to-helper");
  CHECK(search_palette(*model, "entry map").at(0).name == "map");
  CHECK(search_palette(*model, "no such thing").empty());
  CHECK(search_foreign_passes(*model, "glsl pad").at(0).name == "pad-structs");
  CHECK(search_foreign_passes(*model, "demote").empty());
  CHECK(search_lines(*model, "x").empty());
  model.apply(search_lines(*model, "12").at(0).command);
  const TextBuffer& text = model->get<Files>().workspace.document().buffer();
  CHECK(text.code().line_of(text.caret().head) == 11);
}

// Its child is stopped, so the run that follows hangs as it would in a faulty driver.
TEST_CASE("stepping: a hang or a crash ends in a message, and the next run works") {
  const Scratch scratch;
  DrivenModel model(
      scratch.write("a.wgsl", "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }"));
  REQUIRE(eventually([&] {
    model.settle();
    return model->get<Preview>().neighbours_ready();
  }));
  const int child = model->get<Preview>().rendered()->request.setup.runner->child_id();
  REQUIRE(child > 0);
  REQUIRE(kill(child, SIGSTOP) == 0);
  model->apply(EditText{{.text = "// mine\n"}});
  const auto until = [&](const std::function<bool()>& condition) {
    REQUIRE(eventually([&] {
      model.tick();
      return condition();
    }));
  };
  const auto failure = [&] { return model->get<Preview>().rendered()->after.failure; };
  const auto hangs = [&] {
    return model->activity() && model->activity()->text == "Running on the device" &&
           model->activity()->ticks > 40;
  };
  std::string cause;
  SUBCASE("cancelled") {
    until(hangs);
    until([&] {
      model->apply(Cancel{});
      return failure().has_value();
    });
    cause = "cancelled";
  }
  SUBCASE("crashed") {
    until(hangs);
    kill(child, SIGKILL);
    cause = "crashed";
  }
  SUBCASE("overtaken by an edit") {
    until(hangs);
    model->apply(EditText{{.text = "// more\n"}});
    until(
        [&] { return model->get<Steps>().checked() != nullptr && !model->get<Preview>().busy(); });
    CHECK_FALSE(failure());
  }
  model.settle();
  if (!cause.empty()) {
    CHECK(model->get<Problems>().list().at(0).message.find(cause) != std::string::npos);
    model.apply(RunAgain{});
  }
  CHECK(model->get<Preview>().rendered()->after.picture);
  CHECK(model->get<Preview>().rendered()->request.setup.runner->child_id() != child);
  CHECK(model->get<Files>().workspace.source()->text().starts_with("// mine\n"));
}

}  // namespace
}  // namespace shadestep::test
