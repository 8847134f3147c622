// Frames with no display: copying, idling, and every tab in every state and at any size.

#include <doctest/doctest.h>

#include "renderer/image/image_file.h"
#include "tests/support/known_drivers.h"
#include "tests/support/made_capture.h"
#include "tests/support/process.h"
#include "tests/ui/real_window.h"
#include "ui/files/files.h"
#include "ui/gallery/gallery.h"
#include "ui/layout/layout_lab.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/preview/preview.h"
#include "ui/shell/offscreen.h"
#include "ui/steps/steps.h"

namespace shadestep::test {
namespace {

using namespace ui;

struct Unseen {
  explicit Unseen(int width = 1600, int height = 900)
      : screen(width, height),
        session({.machine = {.runner = {.program = shadestep_path()}, .timeout = 60}}, {}, [] {}) {
    settle();
  }

  void settle() {
    REQUIRE(eventually([&] {
      while (session.wants_frame(false, false)) {
        screen.draw(session);
      }
      return session.model().get<Steps>().checked() != nullptr && session.model().settled();
    }));
  }

  void choose(const std::string& action) {
    session.apply(registry().action(ActionId{action.c_str()}).command(session.model()));
    settle();
  }

  std::string copy_at(float x, float y) {
    screen.point(x, y);
    screen.draw(session);
    screen.draw(session, {{{.key = letter('C'), .ctrl = true}}});
    return screen.clipboard();
  }

  Offscreen screen;
  Session session;
};

void check_has(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, part, " is not in ", text);
}

TEST_CASE("screen: generated text is searched where it is, and the keys then step again") {
  const Scratch folder;
  Unseen window;
  window.session.apply(OpenShader{folder.write("a.wgsl", R"(
    @fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
      let Oak = exp2(x);
      let oAk = exp2(x + 1.0);
      let oaK = exp2(x + 2.0);
      return vec4f(Oak, oAk, oaK, 1.0);
    })")});
  window.settle();
  window.choose("Target msl");
  window.choose("Another target beside");
  const Model& model = window.session.model();
  const auto type = [&](const std::vector<Keystroke>& strokes) {
    window.screen.draw(window.session, strokes);
    window.settle();
  };
  type({{ctrl('F')}});
  CHECK(model.shows(output_pane));
  type({{plain('O')}, {.character = 'o'}, {.character = 'a'}, {.character = 'k'}});
  type({{{Key::enter}}, {{Key::f3}}, {shifted({Key::f3})}});
  // The field starts again from the current match.
  type({{ctrl('F')}, {ctrl('C')}});
  CHECK(window.screen.clipboard() == "oAk");
  type({{{Key::escape}}});
  CHECK_FALSE(model.typing);
}

TEST_CASE(
    "screen: a captured frame shows its groups, warnings and comparison, and copies its edits") {
  const Scratch folder;
  MadeCapture made = painted_capture(two_halves(0));
  made.index["calls"][0]["omitted"] = {"Its video was not read."};
  made.index["calls"][1]["group"] = made.index["calls"][0]["group"];
  Unseen window;
  window.session.apply(OpenShader{folder.write("a.recording", made.file())});
  window.settle();
  const std::string calls = window.copy_at(100, 100);
  check_has(calls, "2 calls in scene");
  check_has(calls, "Its video was not read.");
  window.choose("Compare with the browser");
  check_has(window.copy_at(400, 800), "first in call 0 (left)");
  window.session.apply(EditText{{.action = TextEdit::Action::paste, .text = "// Mended."}});
  window.settle();
  window.choose("Copy the edits as a patch");
  check_has(window.screen.clipboard(), "+// Mended.");
}

TEST_CASE("screen: every pane can be copied") {
  Unseen window;
  check_has(window.copy_at(100, 800), "\ndemote-to-helper  +");
  check_has(window.copy_at(700, 400), "\n-    discard;\n");
  check_has(window.copy_at(700, 850), "discarded");
  if (!hides_killing(run_shadestep({"devices"}).out)) {
    check_has(window.copy_at(1300, 200), "pixels changed");
  }
  window.choose("Layout");
  check_has(window.copy_at(1300, 800), "noise");
  window.choose("Tree");
  check_has(window.copy_at(700, 400), "function lattice: f32\n");
  window.choose("Output");
  check_has(window.copy_at(700, 400), "OpKill");
}

TEST_CASE("screen: a copy is in the order of reading, without the pane's controls") {
  Unseen window;
  window.choose("Debug");
  const std::string traced = window.copy_at(700, 400);
  check_has(traced, "\n  let out_to_sea = distance(uv, vec2f(0.5f));  // 0.002");
  CHECK(traced.starts_with("var<private> discarded"));
  window.choose("Inputs");
  check_has(window.copy_at(1300, 800), "\n[1]  0.2390");
  window.choose("Data");
  CHECK(window.copy_at(1300, 800).starts_with("noise\n"));

  // Its pages have splitters, which are windows of their own.
  window.choose("Layout lab");
  check_has(window.copy_at(700, 400), "4096 bytes");
  window.session.apply(OpenExample{1});
  window.choose("Layout lab");
  window.session.apply(assign(&LayoutLab::choices, LayoutChoices{.page = LayoutPage::generate}));
  window.settle();
  CHECK(window.copy_at(700, 400).starts_with("// Generated by Shadestep"));

  window.session.apply(OpenLesson{"order"});
  window.settle();
  check_has(window.copy_at(100, 200),
            "\nEach round of this loop draws one stretch of thread. pin is where");
}

TEST_CASE("screen: a dropped shader opens, and a missing one changes nothing") {
  const Scratch scratch;
  Unseen window;
  const Model& model = window.session.model();
  window.screen.draw(window.session, {}, {scratch.write("dropped.wgsl", "const a = 1;")});
  CHECK(model.get<Files>().workspace.source()->text().starts_with("const a = 1;"));
  window.screen.draw(window.session, {}, {scratch.path("gone.wgsl")});
  CHECK(model.get<Files>().workspace.name() == "dropped.wgsl");
  check_has(model.notice().value().text, "gone.wgsl");
}

TEST_CASE("screen: a text that is cut short shows whole under the pointer") {
  const Scratch scratch;
  Unseen window(1280, 720);
  const auto has_tooltip = [&](const std::string& name) {
    window.session.apply(OpenShader{scratch.write(name, "const a = 1;")});
    window.settle();
    for (const float x : {639.0F, 640.0F}) {
      window.screen.point(x, 20);
      window.screen.draw(window.session);
    }
    return Offscreen::has_tooltip();
  };
  CHECK(has_tooltip("a name that is far too long for the bar at the top of the window.wgsl"));
  CHECK(!has_tooltip("short.wgsl"));
}

TEST_CASE("screen: a dropped lesson opens as a lesson, by either extension") {
  const Scratch scratch;
  scratch.write("a.wgsl", "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }");
  for (const std::string name : {"a.md", "b.MARKDOWN"}) {
    Unseen window;
    window.screen.draw(
        window.session, {},
        {scratch.write(name,
                       "# A\n\n```lesson\nversion 1\nshader a.wgsl\n```\n\n## One\n\nWhite.\n")});
    CHECK(window.session.model().get<Files>().pages.has_value());
  }
}

TEST_CASE("screen: an idle window draws nothing, and a minimised one stops playing") {
  Unseen window;
  CHECK_FALSE(window.session.wants_frame(false, false));
  const Model& model = window.session.model();
  window.session.apply(Play{});
  const uint32_t frame = model.get<Files>().scene.clock.frame;
  int turns = 0;
  eventually([&] {
    CHECK_FALSE(window.session.wants_frame(false, true));
    return ++turns == 3;
  });
  CHECK(model.get<Files>().scene.clock.frame == frame);
  CHECK(eventually([&] {
    window.session.wants_frame(false, false);
    return model.get<Files>().scene.clock.frame > frame;
  }));
}

TEST_CASE("screen: no view of an empty or broken shader leaves the code pane without words") {
  const Scratch scratch;
  Unseen window(640, 400);
  for (const char* text : {"", "fn broken( {", "struct S { a: f32 }"}) {
    window.session.apply(OpenShader{scratch.write("a.wgsl", text)});
    window.settle();
    for (const char* tab : {"Diff", "Tree", "Output", "Debug"}) {
      window.choose(tab);
      CAPTURE(tab);
      check_has(window.copy_at(300, 200), text[0] == 'f' ? "has errors" : "entry point");
    }
  }
}

TEST_CASE("screen: a dropped image goes to the row under the pointer, or else to the first") {
  const Scratch scratch;
  Unseen window;
  window.session.apply(OpenShader{scratch.write("a.wgsl", R"(
@group(0) @binding(0) var first: texture_2d<f32>;
@group(0) @binding(1) var second: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f {
  return textureLoad(first, vec2(0), 0) + textureLoad(second, vec2(0), 0);
})")});
  window.choose("Inputs");
  const std::string image = scratch.write("x.png", encode_png(Picture{1, 1, {255, 0, 0, 255}}));
  const auto drop_at = [&](float x, float y) {
    window.screen.point(x, y);
    window.screen.draw(window.session, {}, {image});
    window.settle();
    return window.session.model().notice().value().text;
  };
  CHECK(drop_at(1300, 535) == "Loaded x.png into second");
  CHECK(drop_at(700, 400) == "Loaded x.png into first");
}

TEST_CASE("screen: a paste goes to the editor or to the row under the pointer, never to both") {
  const Scratch scratch;
  Unseen window;
  const std::string text = R"(@group(0) @binding(0) var<uniform> tint: vec4f;
@fragment fn main() -> @location(0) vec4f { return tint; } // 1, 2, 3, 4; 5, 6, 7, 8)";
  window.session.apply(OpenShader{scratch.write("a.wgsl", text)});
  window.choose("Inputs");
  const Files& files = window.session.model().get<Files>();
  const auto copy = [&](std::string_view numbers) {
    const auto at = static_cast<uint32_t>(text.find(numbers));
    window.session.apply(ShowSource{Span{at, at + static_cast<uint32_t>(numbers.size())}});
    CHECK(window.copy_at(1180, 509) == numbers);
    window.screen.draw(window.session, {{{Key::end}}});
  };
  copy("1, 2, 3, 4");
  window.screen.draw(window.session, {{{Key::escape}}});
  window.screen.draw(window.session, {{ctrl('V')}});
  window.settle();
  CHECK(files.scene.values.at("tint") == Numbers{1, 2, 3, 4});
  CHECK_FALSE(files.workspace.unsaved());

  copy("5, 6, 7, 8");
  window.screen.draw(window.session, {{ctrl('V')}});
  window.settle();
  CHECK(files.scene.values.at("tint") == Numbers{1, 2, 3, 4});
  CHECK(files.workspace.document().buffer().text() == text + "5, 6, 7, 8");
}

TEST_CASE("screen: six images that are dropped anywhere are a cube's faces, by their names") {
  const Scratch scratch;
  Unseen window;
  window.session.apply(OpenShader{scratch.write("a.wgsl", R"(
@group(0) @binding(0) var sky: texture_cube<f32>;
@group(0) @binding(1) var nearest: sampler;
@fragment fn main() -> @location(0) vec4f { return textureSample(sky, nearest, vec3f(0, -1, 0)); })")});
  window.settle();
  std::vector<std::string> faces;
  for (const std::string name : {"nx", "ny", "nz", "px", "py", "pz"}) {
    const uint8_t red = name == "ny" ? 255 : 0;
    faces.push_back(scratch.write(name + ".png", encode_png(Picture{1, 1, {red, 0, 0, 255}})));
  }
  window.screen.draw(window.session, {}, faces);
  window.settle();
  CHECK(window.session.model().get<Preview>().rendered().value().after.picture->rgba.at(0) == 255);
}

TEST_CASE("screen: the actions of several features share a menu in one order") {
  std::string file_menu;
  for (const Action& action : registry().all<Action>()) {
    file_menu += action.menu == Menu::file ? action.name + "|" : "";
  }
  CHECK(file_menu ==
        "New|Open…|Join a file in front…|Capture a page…|Open the captured frame|Save|Save "
        "as…|Save inputs|"
        "Save a recording…|Save the picture…|Export a page…|Quit|");
}

}  // namespace
}  // namespace shadestep::test
