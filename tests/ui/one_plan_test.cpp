// A command, the window, a lesson and a page show the same steps of a shader, on any device.

#include <nlohmann/json.hpp>

#include "compiler/print/printer.h"
#include "tests/renderer/device/on_device.h"
#include "tests/ui/driven_model.h"
#include "ui/handout/exporter.h"
#include "ui/lessons/player.h"

namespace shadestep::test {
namespace {

// The shader's own push constants fill what every device takes, and a pass adds more.
constexpr std::string_view full_immediates = R"(
  override tint = 0.25;
  struct Matrices { a: mat4x4f, b: mat4x4f }
  var<immediate> matrices: Matrices;
  struct Out { @location(0) colour: vec4f, @builtin(frag_depth) depth: f32 }
  @fragment fn unchosen() -> @location(0) vec4f { return vec4f(0); }
  @fragment fn main() -> Out { return Out(matrices.b[0] + tint, 0.5); }
  @fragment fn last() -> @location(0) vec4f { return vec4f(1); })";

std::vector<std::string> code_of_each_step(const Plan& plan) {
  std::vector<std::string> all;
  all.reserve(plan.steps.size());
  for (const Step& step : plan.steps) {
    all.push_back(step.name + "\n" + to_wgsl(plan.chosen().at(step.tree).program));
  }
  return all;
}

// The last cell of each row of costs is a time, which is measured anew for each page.
std::string without_times(std::string page) {
  const size_t table = page.find("<table class=\"costs\">");
  for (size_t end = page.find("</td></tr>", table); end < page.find("</table>", table);) {
    const size_t cell = page.rfind("<td>", end);
    page.erase(cell, end - cell);
    end = page.find("</td></tr>", cell + 1);
  }
  return page;
}

TEST_CASE("one plan: a command, the window, a lesson and a page agree") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", full_immediates);
  folder.write("a.scene.toml",
               "version = 1\nentry = 'main'\ntarget = 'glsl'\nsize = [8, 8]\n"
               "[overrides]\ntint = 0.75\n");
  for (RunnerOptions driver : each_driver()) {
    driver.device = "0";
    const Machine machine{.runner = driver, .timeout = 60};
    const bool has_room = value_of(machine.new_runner()->device()).immediate_bytes > 128;
    CAPTURE(has_room);

    DrivenModel window(shader);
    window.apply(ui::assign(&ui::Steps::machine, machine));
    REQUIRE(window->get<ui::Steps>().lowered() != nullptr);
    const Plan& plan = window->get<ui::Steps>().lowered()->plan;
    CHECK(plan.failure.has_value() == !has_room);
    window.apply(ui::GoToStep{"GLSL"});
    CHECK(window->get<ui::Preview>().rendered()->after.run != nullptr);

    const ui::lessons::PlayedSetup lesson =
        ui::lessons::Player(machine.new_runner(), machine.timeout)
            .play_to_end(shader, {std::string(full_immediates), window->get<ui::Files>().scene});
    CHECK(lesson.failure().has_value() == !has_room);
    CHECK(code_of_each_step(lesson.compiled.lowered->plan) == code_of_each_step(plan));

    const auto command = [&](const std::string& name, const std::string& flag) {
      const Finished finished =
          run_shadestep({name, shader, "--device", "0", flag}, driver.environment);
      CHECK((finished.status == 0) == has_room);
      return finished.out;
    };
    const nlohmann::json verified = nlohmann::json::parse(command("verify", "--json"))["steps"];
    const std::vector<const Step*> running = plan.steps_that_run();
    REQUIRE(verified.size() == running.size() + (has_room ? 0 : 1));
    for (size_t i = 0; i < running.size(); ++i) {
      CHECK(verified[i]["pass"] == std::string(running[i]->way_to_run->name));
    }

    // A page holds every step's diff and picture.
    window.apply(ui::handout::ExportPage{folder.path("a.html")});
    CHECK(without_times(command("export", "--timeout=60")) ==
          without_times(read_file(folder.path("a.html"))));
  }
}

}  // namespace
}  // namespace shadestep::test
