// What the Data pane shows of a compute shader's run.

#include <doctest/doctest.h>

#include <algorithm>

#include "renderer/scene/files.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/data/buffer_picture.h"
#include "ui/data/buffer_plot.h"
#include "ui/data/run_data.h"
#include "ui/preview/readouts.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::string save_cells(const Scratch& folder, const std::string& keys = "") {
  folder.write("cells.scene.toml", "version = 1\nsize = [8, 8]\n" + keys + R"(
buffers.cells.elements = 100
values = { "cells[].age" = 0, "cells[].heat" = [1, 2], zero = 0 })");
  return folder.write("cells.wgsl", R"(
struct Cell { age: u32, heat: vec2f }
@group(0) @binding(0) var<uniform> zero: f32;
@group(0) @binding(1) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, write>;
@compute @workgroup_size(1) fn main() {
  cells[10].age += 1;
  cells[70].heat = vec2f(-5, zero / zero);
  textureStore(image, vec2(2, 3), vec4(9u));
})");
}

BufferStates cells(DrivenModel& model, Baseline baseline = Baseline::before_run) {
  const Rendered& rendered = model->get<Preview>().rendered().value();
  return buffer_states(rendered, list_data(*rendered.inputs).at(0), baseline);
}

TEST_CASE("a buffer is a typed table with its changes marked") {
  const Scratch folder;
  DrivenModel model(save_cells(folder));
  const BufferTable table(cells(model));
  REQUIRE(table.size() == 200);
  CHECK(table[20].path == "cells[10].age");
  CHECK(table[20].now == Numbers{1});
  CHECK(table[20].then == Numbers{0});
  CHECK(table[20].changed[0]);
  CHECK_FALSE(table[21].changed[0]);
  CHECK(changed_bytes(table.states()) == 12);
  CHECK(table.next_change(0) == 20);
  CHECK(table.next_change(21) == 141);
  CHECK(table.next_change(142) == 20);
  CHECK(table.describe_byte(70 * 16 + 9) == "`cells[70].heat` = -5, NaN");
  CHECK(table.describe_byte(5) == "Padding after `cells[0].age`");

  const BufferTable heat(table.states(), "cells[].heat");
  CHECK(heat.size() == 100);
  CHECK(heat.next_change(0) == 70);
  const BufferPlot plot = plot_column(heat.states(), *column_to_plot(heat), 10);
  CHECK(plot.range.low == -5);
  CHECK(plot.range.high == 2);
  CHECK(plot.slices.at(7).not_finite);
  CHECK(std::ranges::count(plot.slices, true, &PlotSlice::changed) == 1);

  model.apply(GoToStep{"expand-assignments"});
  CHECK(changed_bytes(cells(model, Baseline::step_before)) == 0);
}

TEST_CASE("a storage texture is the picture of a compute shader") {
  const Scratch folder;
  DrivenModel model(save_cells(folder));
  const Rendered& rendered = model->get<Preview>().rendered().value();
  const DataItem image = list_data(*rendered.inputs).at(1);
  CHECK(image.input->name == "image");
  CHECK(pixel_text(rendered, 2, 3) == "pixel 2, 3 = 9");
  CHECK(texel_text(earlier_texture(rendered, image, Baseline::before_run), 2, 3, 0) == "0");
}

TEST_CASE("each frame starts from the last only if that is asked for") {
  const Scratch folder;
  for (const bool each_frame : {false, true}) {
    DrivenModel model(save_cells(folder, each_frame ? "each_frame = true" : ""));
    const auto age_after = [&](const char* action) {
      model.apply(registry().action(ActionId{action}).command(*model));
      return BufferTable(cells(model))[20].now[0];
    };
    CHECK(age_after("One frame") == (each_frame ? 2 : 1));
    CHECK(age_after("Next step") == (each_frame ? 2 : 1));
    CHECK(age_after("One frame") == (each_frame ? 3 : 1));
    CHECK(age_after("Rewind") == 1);
  }
}

TEST_CASE("time moves while it plays, and stands still in a pause") {
  const Scratch folder;
  DrivenModel model(folder.write("clock.wgsl", R"(
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var<storage, read_write> out: f32;
@compute @workgroup_size(1) fn main() { out = time; })"));
  const auto shown = [&] { return BufferTable(cells(model))[0].now[0]; };
  const double first = shown();
  model.press({Key::space});
  const double playing = shown();
  CHECK(playing > first);
  model.press({Key::space});
  model.settle();
  CHECK(shown() == playing);
}

TEST_CASE("a number is rounded to fit, unless it is an integer") {
  CHECK(fitted_number(Store::basic(TypeKind::f32), 0.123456789, 6) == "0.1235");
  CHECK(fitted_number(Store::basic(TypeKind::u32), 4000000001, 6) == "4000000001");
}

TEST_CASE("a run with no picture shows its buffer: positions as dots, and cells as a grid") {
  const Scratch folder;
  folder.write("a.scene.toml", "version = 1\nvalues.position = [-1, -1, 1, 1, 1, -1]");
  DrivenModel model(folder.write("a.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> position: array<vec2f>;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 16>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  _ = position[0];
  out[id.y * 4 + id.x] = id.x * 85;
})"));
  Scene scene = model->get<Files>().scene;
  scene.dispatch = {4, 4, 1};
  model.apply(SetScene{scene});
  const Rendered& rendered = model->get<Preview>().rendered().value();
  const auto picture_of = [&](const DataItem& item) {
    const BufferTable table(buffer_states(rendered, item, Baseline::before_run));
    const BufferColumn& column = *column_to_plot(table);
    return picture_column(table.states(), column, picture_form_of(*rendered.inputs, column));
  };
  const BufferPicture grid = picture_of(telling_buffer(rendered).value());
  CHECK(grid.caption == "4 a row, 0 to 255");
  CHECK(grid.element_at(2, 1) == 6);
  CHECK(grid.picture.rgba[24] == 170);
  const BufferPicture dots = picture_of(list_data(*rendered.inputs).at(0));
  CHECK(dots.element_at(0, 255) == 0);
  CHECK(dots.element_at(255, 0) == 1);
  CHECK(dots.element_at(255, 255) == 2);
  CHECK_FALSE(dots.element_at(0, 0));

  model.apply(show_data("out"));
  model.apply(SaveBuffer{folder.path("out.bin")});
  CHECK(load_buffer(folder.path("out.bin"))->bytes.as<uint32_t>().at(7) == 255);
}

}  // namespace
}  // namespace shadestep::test
