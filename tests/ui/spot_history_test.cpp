// From a pixel or an element to the call and the invocation that wrote it, in the window.

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/history/spot_history.h"

namespace shadestep::test {
namespace {

using namespace ui;

// Each instance covers the picture. Its red is the call's, plus its index.
constexpr std::string_view layers_wgsl = R"(struct Layer { depths: vec4f, red: f32 }
@group(0) @binding(0) var<uniform> layer: Layer;
struct Corner { @builtin(position) p: vec4f, @location(0) @interpolate(flat) n: u32 }
@vertex fn place(@builtin(vertex_index) v: u32, @builtin(instance_index) n: u32) -> Corner {
  return Corner(vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[v], layer.depths[n], 1), n);
}
@fragment fn paint(c: Corner) -> @location(0) vec4f {
  let own = layer.red + f32(c.n);
  if own > 20 { discard; }
  return vec4f(own, 0, 0, 1);
})";

std::string layer_keys(const std::string& depths, int red, int instances) {
  return "values.layer.depths = " + depths + "\nvalues.layer.red = " + std::to_string(red) +
         "\ndraw.depth_test = \"less\"\ndraw.call = { vertices = 3, instances = " +
         std::to_string(instances) + " }\n";
}

std::string save_scene_of(const Scratch& folder, std::string_view wgsl, const std::string& toml) {
  folder.write("asked.wgsl", std::string(wgsl));
  return folder.write("asked.scene.toml", "version = 2\nsize = [8, 8]\n" + toml);
}

std::string save_layers(const Scratch& folder) {
  return save_scene_of(folder, layers_wgsl,
                       "[[calls]]\nlabel = \"near\"\n" + layer_keys("[0.5, 0.25, 0.25, 0]", 1, 3) +
                           "[[calls]]\nlabel = \"far\"\n" + layer_keys("[0.75, 0, 0, 0]", 20, 2));
}

std::vector<std::string> history_lines(DrivenModel& model) {
  REQUIRE(model->get<SpotHistory>().spot() != nullptr);
  REQUIRE(model->get<SpotHistory>().is_current());
  std::vector<std::string> lines;
  for (const HistoryRow& row : model->get<SpotHistory>().rows()) {
    lines.push_back(row.text + ": " + row.detail);
  }
  return lines;
}

double traced_value(DrivenModel& model, const std::string& name) {
  const trace::EventLog* log = model->get<Debugger>().recording();
  REQUIRE(log != nullptr);
  return std::stod(log->value(values_named(*log, name).at(0))->brief());
}

void click_word(DrivenModel& model, const std::string& buffer, uint64_t offset) {
  model.apply(show_data(buffer));
  const Rendered& rendered = model->get<Preview>().rendered().value();
  const std::vector<DataItem> items = list_data(*rendered.inputs);
  const auto item =
      std::ranges::find(items, buffer, [](const DataItem& each) { return each.input->name; });
  REQUIRE(item != items.end());
  model.apply(
      PickData{spot_in_data(rendered, {.item = *item, .offset = offset, .size = 4}).value()});
}

TEST_CASE("history pane: a pixel lists each fragment, and a row selects its call and traces it") {
  const Scratch folder;
  DrivenModel model(save_layers(folder));
  model.apply(PickPixel{2, 5});
  const std::vector<std::string> lines{
      "call 0 (near) clears it: 0.08, 0.09, 0.11, 1",
      "call 0 (near) draws on it: 2, 0, 0, 1",
      "primitive 0 of instance 0: written, then covered by a later primitive",
      "primitive 0 of instance 1: written",
      "primitive 0 of instance 2: failed the depth test: 0.25 is not less than 0.25",
      "call 1 (far) draws on it: 2, 0, 0, 1",
      "primitive 0 of instance 0: failed the depth test: 0.75 is not less than 0.25",
      "primitive 0 of instance 1: discarded at asked.wgsl:9"};
  REQUIRE(history_lines(model) == lines);
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(traced_value(model, "own") == 2);
  CHECK(model->get<SpotHistory>().traced_row() == 3);

  for (const auto& [row, own] : {std::pair(4U, 3), {7U, 21}, {6U, 20}, {2U, 1}}) {
    model.apply(FollowRow{row});
    CHECK(traced_value(model, "own") == own);
    CHECK(model->get<Calls>().selected().choice == (row > 5 ? 1 : 0));
    CHECK(model->get<SpotHistory>().traced_row() == row);
    CHECK(model->get<Preview>().rendered()->frame_texture == final_picture_name);
  }
  CHECK(history_lines(model) == lines);
  model.press(alt('.'));
  model.press(alt('.'));
  CHECK(traced_value(model, "own") == 3);
  model.press(alt('W'));
  CHECK(traced_value(model, "own") == 2);

  model.apply(SelectRun{{1, 0}});
  CHECK(model->get<SpotHistory>().traced_row() == 7);
  model.apply(SelectRun{{0, 0}});
  Scene nearer = model->get<Files>().scene;
  nearer.values["layer.depths"] = {0.5, 0.25, 0.125, 0};
  model.apply(SetScene{nearer});
  CHECK(history_lines(model).at(4) == "primitive 0 of instance 2: written");
}

TEST_CASE("history pane: a call's target has the history up to that call") {
  const Scratch folder;
  DrivenModel model(save_layers(folder));
  model.apply(SelectRun{{0, 0}});
  model.apply(view_output("depth"));
  model.apply(PickPixel{1, 1});
  CHECK(model->get<SpotHistory>().spot()->title == "depth at 1, 1");
  CHECK(history_lines(model).size() == 5);
  CHECK(history_lines(model).at(1) == "call 0 (near) draws on it: 0.25");

  model.apply(DebugCommand(Pick{Stage::fragment, {3, 4, 0}}));
  CHECK(model->get<SpotHistory>().spot()->title == "depth at 3, 4");
  model.apply(DebugCommand(Pick{Stage::vertex}));
  CHECK(model->get<SpotHistory>().spot() == nullptr);
  model.apply(PickPixel{1, 1});
  model.apply(SelectRun{{1, 0}});
  CHECK(model->get<SpotHistory>().spot() == nullptr);
}

TEST_CASE("history pane: a lone shader has one only where its trace does not tell all") {
  const Scratch folder;
  DrivenModel model(save_scene_of(folder, layers_wgsl, layer_keys("[0.5, 0.75, 0, 0]", 1, 1)));
  const auto click = [&] {
    model.apply(in_order({DebugCommand(Pick{Stage::fragment, {2, 5, 0}}), PickPixel{2, 5}}));
  };
  click();
  CHECK(model->get<SpotHistory>().spot() == nullptr);
  CHECK(traced_value(model, "own") == 1);

  Scene scene = model->get<Files>().scene;
  scene.draw.call->instances = 2;
  model.apply(SetScene{scene});
  click();
  CHECK(history_lines(model).back() ==
        "primitive 0 of instance 1: failed the depth test: 0.75 is not less than 0.5");
  scene.values["layer.depths"] = {0.5, 2, 0, 0};
  model.apply(SetScene{scene});
  CHECK(model->get<SpotHistory>().spot() == nullptr);
}

TEST_CASE("history pane: a stored texel leads to the invocation that really stored it") {
  const Scratch folder;
  DrivenModel model(save_scene_of(folder, R"(
@group(0) @binding(0) var screen: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(8, 8) fn turn(@builtin(global_invocation_id) id: vec3u) {
  textureStore(screen, id.yx, vec4f(1));
})",
                                  ""));
  model.apply(in_order({DebugCommand(Pick{Stage::compute, {2, 5, 0}}), PickPixel{2, 5}}));
  CHECK(model->get<Debugger>().pick() == Pick{Stage::compute, {5, 2, 0}});
  CHECK(history_lines(model).back() == "invocation 5, 2, 0 at asked.wgsl:4: ");
  model.apply(in_order({DebugCommand(Pick{Stage::compute, {3, 3, 0}}), PickPixel{3, 3}}));
  CHECK(model->get<SpotHistory>().spot() == nullptr);
}

TEST_CASE("history pane: an element leads to another call, and into an earlier frame") {
  const Scratch folder;
  DrivenModel model(save_scene_of(folder, R"(
@group(0) @binding(0) var<storage, read_write> cells: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> total: u32;
@compute @workgroup_size(4) fn seed(@builtin(local_invocation_index) i: u32) {
  let first = 10 * i;
  cells[3 - i] = first;
}
@compute @workgroup_size(1) fn grow() { let grown = cells[0] + 1; cells[0] = grown; }
@compute @workgroup_size(1) fn add() { total = cells[0] + cells[1]; })",
                                  R"(each_frame = true
clock.frame = 3
[[calls]]
entry = "seed"
once = true
dispatch = [1, 1, 1]
[[calls]]
entry = "grow"
repeat = 2
dispatch = [1, 1, 1]
[[calls]]
entry = "add"
dispatch = [1, 1, 1]
)"));
  click_word(model, "cells", 0);
  CHECK(model->shows(data_pane));
  REQUIRE(history_lines(model).size() == 4);
  model.apply(FollowRow{1});
  CHECK(model->get<Calls>().selected() == CallRun{1, 0});
  CHECK(traced_value(model, "grown") == 37);

  click_word(model, "cells", 4);
  CHECK(history_lines(model).front() == "call 0 (seed) of frame 0 stores to cells[1]: 20");
  model.press(alt('W'));
  CHECK(model->get<Files>().scene.clock.frame == 0);
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(traced_value(model, "first") == 20);
  CHECK(history_lines(model).front() == "call 0 (seed) stores to it: 20");
}

}  // namespace
}  // namespace shadestep::test
