// From a pixel to its cause, with the panes together.

#include <doctest/doctest.h>

#include "compiler/link/link.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "tests/ui/unseen.h"
#include "ui/data/run_data.h"
#include "ui/debugger/debugger.h"
#include "ui/editor/lookups.h"
#include "ui/findings/hazard_watch.h"
#include "ui/history/spot_history.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view negative_base = R"(
struct View { camera_projection_matrix: mat4x4f }
@group(0) @binding(0) var<uniform> view: View;
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  let shine = pow(p.x - 8, 2.5);
  return view.camera_projection_matrix[0] + shine;
})";

float height_of(PaneId pane) {
  const Offscreen::Place place = Offscreen::place_of(pane).value();
  return place.bottom - place.top;
}

TEST_CASE("debugging: Problems comes back with the source, unless another tab was chosen") {
  const Scratch scratch;
  DrivenModel model{scratch.write("a.wgsl", negative_base)};
  model.apply(GoToStep{"source"});
  model.apply(assign(&HazardWatch::unasked, true));
  REQUIRE(model->shows(problems_pane));
  model.press({Key::end});
  CHECK(model->shows(edits_pane));
  model.press({Key::home});
  CHECK(model->shows(problems_pane));
  model.apply(ShowPane{edits_pane});
  model.press({Key::end});
  model.press({Key::home});
  CHECK(model->shows(edits_pane));
}

TEST_CASE("debugging: the editor opens where the debugger stands, and long names are whole") {
  const Scratch scratch;
  Unseen window(1366, 768);
  window.screen.draw(window.session, {}, {scratch.write("a.wgsl", negative_base)});
  window.settle();
  window.press(alt('8'));
  window.apply(GoToStep{"source"});
  window.apply(DebugCommand(Pick{Stage::fragment, {3, 2, 0}}));
  for (const std::string& cut : window.screen.cuts(window.session)) {
    CHECK_MESSAGE(cut.find("camera_projection_matrix[") != 0, cut);
  }
  window.apply(assign(&Appearance::text_scale, 1.5F));
  for (const std::string& cut : window.screen.cuts(window.session)) {
    CHECK_MESSAGE(cut != "camera_projection_matrix", cut);
  }
  window.press(shifted({Key::f10}));
  window.press(ctrl('2'));
  CHECK(window.model().get<Files>().workspace.document().buffer().caret().head ==
        negative_base.find("let shine"));
}

TEST_CASE("debugging: on a small screen, a problem takes no room from the code or the picture") {
  Unseen window(1366, 768);
  window.model().get<HazardWatch>().unasked = false;
  window.press(alt('8'));
  window.press(ctrl('2'));
  const float code = height_of(source_pane);
  window.apply(EditText{{.action = TextEdit::Action::paste, .text = "const a: u32 = 1.5;"}});
  REQUIRE(height_of(problems_pane) > 150);
  CHECK(height_of(source_pane) == code);
  window.apply(assign(&Appearance::text_scale, 1.5F));
  CHECK(height_of(window.model().current(Dock::preview)) == height_of(source_pane));
  // The editor's margin has only the start of a long message. Problems must have it all.
  window.apply(ShowPane{debug_pane});
  for (const std::string& cut : window.screen.cuts(window.session)) {
    FAIL_CHECK(cut);
  }
}

TEST_CASE("debugging: on a projector, a history's calls and the file keep their whole names") {
  const std::string label = "renderPipeline_MeshStandardMaterial_17";
  const Scratch scratch;
  scratch.write("extended_material_water.wgsl", std::string(negative_base));
  Unseen window(1366, 768);
  window.model().get<HazardWatch>().unasked = false;
  window.apply(assign(&Appearance::text_scale, 1.5F));
  window.apply(
      OpenShader{scratch.write("extended_material_water.scene.toml",
                               "version = 2\n[[calls]]\n[[calls]]\nlabel = '" + label + "'")});
  window.apply(PickPixel{3, 2});
  REQUIRE(window.model().shows(trace_pane));
  CHECK(std::ranges::any_of(window.model().get<SpotHistory>().rows(), [&](const HistoryRow& row) {
    return row.text.find(label) != std::string::npos;
  }));
  for (const std::string& cut : window.screen.cuts(window.session)) {
    CHECK_MESSAGE(cut.find(label) == std::string::npos, cut);
    CHECK_MESSAGE(cut.find("extended_material_water") == std::string::npos, cut);
  }
}

TEST_CASE("debugging: F7 twice leaves the pane that was there") {
  Unseen window;
  window.press(ctrl('5'));
  window.press({Key::f7});
  CHECK(window.model().shows(source_pane));
  window.press({Key::f7});
  CHECK(window.model().shows(debug_pane));
  CHECK_FALSE(window.model().shows(source_pane));
}

TEST_CASE("debugging: hover and definitions work in a function that has errors") {
  const Scratch scratch;
  scratch.write("glow.wgsl", "#define_import_path game::light\nfn glow() -> f32 { return 1; }\n");
  for (const std::string head : {"fn glow() -> f32 { return 1; }", "#import game::light::glow"}) {
    for (const char* mistake : {"let b = nothing;", "let b = mix(;"}) {
      const std::string text = head + "\nfn f() -> vec2f {\n  let a = vec2(glow());\n  " + mistake +
                               "\n  return a * 2;\n}\n";
      CAPTURE(text);
      DrivenModel model{scratch.write("a.wgsl", text)};
      const std::shared_ptr<const Linked> link = model->get<Steps>().checked()->linked;
      REQUIRE_FALSE(link->checked.valid);
      const auto at = [&](std::string_view needle) {
        return static_cast<uint32_t>(link->source->text().find(needle));
      };
      const query::Lookup local = model->get<Lookups>().at(link, at("a * 2")).value();
      CHECK(local.title == "a: vec2f");
      CHECK(local.definition.value().begin == at("a = vec2"));
      CHECK(model->get<Lookups>().at(link, at("glow());")).value().definition.value().begin ==
            at("glow() -> f32"));
    }
  }
}

}  // namespace
}  // namespace shadestep::test
