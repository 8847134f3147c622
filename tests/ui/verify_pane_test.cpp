// Background verification and the discard lab, as the window shows them.

#include <doctest/doctest.h>

#include <algorithm>

#include "renderer/examples.h"
#include "tests/support/known_drivers.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/verify/background_verifier.h"
#include "ui/verify/lab_view.h"
#include "ui/verify/verdicts.h"
#include "ui/widgets/shrink.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::vector<NotableStep> marks(DrivenModel& model) {
  REQUIRE(model->get<BackgroundVerifier>().results().current);
  return notable_steps(model->get<BackgroundVerifier>().results(), model->get<Steps>().all());
}

void open_lab(DrivenModel& model) { model.apply(ShowPane{discard_lab_pane}); }

// It discards the first three of eight columns, and then takes `last`.
std::string save_cut_out(const Scratch& folder, const std::string& last) {
  folder.write("cut.scene.toml", "version = 1\nsize = [8, 8]\n");
  return folder.write("cut.wgsl",
                      R"(@group(0) @binding(0) var<storage, read_write> seen: atomic<u32>;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  if at.x < 3 { discard; }
  atomicStore(&seen, 5);
  return vec4f()" + last + ");\n}\n");
}

TEST_CASE("each example opens on its pass, which the preview and the step list show to repair it") {
  const std::array targets{Target::vulkan, Target::glsl, Target::hlsl, Target::hlsl};
  DrivenModel model;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (i > 0) {
      model.apply(OpenExample{i});
    }
    CAPTURE(i);
    CHECK(model->get<Files>().target() == targets.at(i));
    CHECK(model->get<Steps>().current().name == examples()[i].pass);
    if (examples()[i].pass == "demote-to-helper" && hides_killing(run_shadestep({"devices"}).out)) {
      continue;
    }
    const Delta& delta = model->get<Preview>().rendered().value().delta.value();
    CHECK(delta.pixels > delta.picture->width * delta.picture->height / 10);
    const std::vector<NotableStep> changes = marks(model);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].step == &model->get<Steps>().current());
    CHECK(kind_of_verdict(*changes[0].verdict) == VerdictKind::meant);
    CHECK(changes[0].verdict->differences.pixels() == delta.pixels);
  }
}

TEST_CASE("one changed pixel is still there when the difference is made small") {
  Picture marks{64, 64, std::vector<uint8_t>(size_t{4} * 64 * 64)};
  marks.rgba[size_t{4} * (64 * 63 + 20)] = 255;
  CHECK(shrink(marks, 4, 4).rgba[size_t{4} * 13] == 1);
  CHECK(shrink_marks(marks, 4, 4).rgba[size_t{4} * 13] == 128);
}

TEST_CASE("a change names its first member, and the marks follow the target") {
  const Scratch folder;
  DrivenModel model(folder.write("count.wgsl", R"(
struct Out { first: u32, length: u32 }
@group(0) @binding(0) var<storage> list: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: Out;
@compute @workgroup_size(1) fn main() { out.length = arrayLength(&list); })"));
  CHECK(marks(model).empty());
  CHECK(verify_summary(model->get<BackgroundVerifier>().results(), 0, false) ==
        "No step changes the output");

  model.apply(SetTarget{Target::hlsl});
  const std::vector<NotableStep> changes = marks(model);
  REQUIRE(changes.size() == 1);
  CHECK(changes[0].step->name == "calculate-array-length");
  CHECK(headline(*changes[0].verdict) == "Changes 4 bytes");
  CHECK(first_difference_text(changes[0].verdict->differences.outputs.at(0)) ==
        "First at `out.length`: 4096 → 1024");

  model.apply(Play{true});
  CHECK_FALSE(model->get<BackgroundVerifier>().results().current);
  model.apply(Play{false});
  CHECK(marks(model).size() == 1);
}

TEST_CASE("a shader that stores nothing is not said to be the same at every step") {
  const Scratch folder;
  DrivenModel model(folder.write("idle.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
@compute @workgroup_size(1) fn main() { if out[0] == 12345 { out[1] = 1; } })"));
  CHECK(marks(model).empty());
  CHECK(verify_summary(model->get<BackgroundVerifier>().results(), 0, false) ==
        "Nothing was compared");
  CHECK(model->get<BackgroundVerifier>().results().verification->caveat() ==
        "Nothing was compared: no invocation reaches a store to 'out' on these inputs.");
}

TEST_CASE("a shader that used up its loop budget is not run again for each step") {
  const Scratch folder;
  DrivenModel model(folder.write("endless.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
@compute @workgroup_size(1) fn main() { while out[0] != 12345 { out[1] += 1; } })"));
  REQUIRE(model->get<Preview>().rendered().value().after.run->fault.has_value());
  CHECK(model->get<BackgroundVerifier>().results().verification == nullptr);
}

TEST_CASE("the lab marks discarded pixels, and those at risk with their line") {
  const Scratch folder;
  DrivenModel model(save_cut_out(folder, "dpdx(at.x)"));
  open_lab(model);
  REQUIRE(model->get<BackgroundVerifier>().results().lab);
  const LabView& lab = *model->get<BackgroundVerifier>().results().lab;
  CHECK(lab.lab.map.discarded == 3 * 8);
  CHECK(lab.lab.map.at_risk == 8);
  REQUIRE(lab.sites.size() == 2);
  CHECK(lab.sites[1].code == "dpdx(at.x)");
  CHECK(lab_pixel_text(lab, 2, 0).starts_with("Discarded on line 3\n"));
  CHECK(lab_pixel_text(lab, 3, 0).starts_with("At risk on line 5\n"));
  CHECK(lab.ways[DiscardLab::demoted_by_pass].stores == "Stored 4 bytes of `seen`");

  const auto is_marked = [](const Picture& picture, size_t x) {
    return std::ranges::equal(std::span(picture.rgba).subspan(4 * x, 3), at_risk_colour);
  };
  CHECK(is_marked(*lab.overlay, 3));
  CHECK_FALSE(is_marked(*lab.overlay, 4));
  CHECK_FALSE(is_marked(lab_overlay(lab, lab.sites[0].number), 3));
}

TEST_CASE("with no derivative after the discard, the lab says that it is not the cause") {
  const Scratch folder;
  DrivenModel model(save_cut_out(folder, "at.x"));
  open_lab(model);
  REQUIRE(model->get<BackgroundVerifier>().results().lab);
  const LabView& lab = *model->get<BackgroundVerifier>().results().lab;
  CHECK(lab.lab.map.conclusion().find("not the cause") != std::string::npos);
  CHECK(lab.ways[DiscardLab::killed].verdict == "No pixel differs");
}

}  // namespace
}  // namespace shadestep::test
