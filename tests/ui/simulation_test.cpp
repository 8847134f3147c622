// A simulation's data is always that of the frame on show.

#include "renderer/frame/simulation.h"

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::string save_counter(const Scratch& folder, const std::string& keys = "") {
  folder.write("count.scene.toml",
               "version = 1\neach_frame = true\n"
               "values = { count = 0, pace = 1 }\n" +
                   keys);
  return folder.write("count.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> count: u32;
@group(0) @binding(1) var<uniform> pace: u32;
@compute @workgroup_size(1) fn main() { count += pace; })");
}

uint32_t count_on_show(DrivenModel& model) {
  const Rendered& rendered = model->get<Preview>().rendered().value();
  REQUIRE(rendered.after.run);
  return rendered.after.run->result.buffers.at(0).as<uint32_t>().front();
}

void scrub_to(DrivenModel& model, uint32_t frame) {
  Scene scene = model->get<Files>().scene;
  scene.clock = at_frame(scene.clock, frame);
  model.apply(SetScene{scene});
}

TEST_CASE("simulation: a scrub, an edit and a saved scene all give the frame's own data") {
  const Scratch folder;
  const std::string path = save_counter(folder);
  DrivenModel model(path);
  for (const uint32_t frame : {0U, 30U, 31U, 7U}) {
    scrub_to(model, frame);
    CHECK(count_on_show(model) == frame + 1);
  }
  model.apply(EditText{{.text = " "}});
  CHECK(count_on_show(model) == 8);
  model.apply(SaveScene{});
  DrivenModel reopened(path);
  CHECK(reopened->get<Files>().scene.clock.frame == 7);
  CHECK(count_on_show(reopened) == 8);

  REQUIRE(run_shadestep({"run", path, "--frames", "2", "--dump", "count=" + folder.path("out")})
              .status == 0);
  CHECK(read_file(folder.path("out")) == std::string("\x09\0\0\0", 4));
  CHECK(run_shadestep({"verify", path, "--against", path}).status == 0);
}

TEST_CASE("simulation: an input acts from the start, unless it changes in play") {
  const Scratch folder;
  DrivenModel model(save_counter(folder, "clock.frame = 9"));
  Scene scene = model->get<Files>().scene;
  scene.values["pace"] = {2};
  model.apply(SetScene{scene});
  CHECK(count_on_show(model) == 20);
  CHECK_FALSE(model->get<Preview>().rendered()->steered);

  scene.values["pace"] = {100};
  model->apply(Play{});
  model.apply(SetScene{scene});
  model.apply(Play{false});
  CHECK(model->get<Files>().scene.clock.frame == 10);
  CHECK(count_on_show(model) == 120);
  CHECK(model->get<Preview>().rendered()->steered);
  model.apply(RunAgain{});
  CHECK(count_on_show(model) == 1100);
  CHECK_FALSE(model->get<Preview>().rendered()->steered);
}

TEST_CASE("simulation: a fault on the way leaves the inputs of the frame that has it") {
  const Scratch folder;
  save_counter(folder, "loop_budget = 100\nclock.frame = 9");
  DrivenModel model(folder.write("count.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> count: u32;
@compute @workgroup_size(1) fn main() { count++; while count == 4 {} })"));
  CHECK(
      model->get<Preview>().rendered()->after.failure.value().message().starts_with("in frame 3,"));
  CHECK(model->get<Preview>().inputs()->scene.clock.frame == 3);
}

TEST_CASE("simulation: a frame that is too far off is refused") {
  const Scratch folder;
  const Finished finished = run_shadestep({"run", save_counter(folder, "clock.frame = 100001")});
  CHECK(finished.status == 2);
  CHECK(finished.err.find("the limit is 100000 frames") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
