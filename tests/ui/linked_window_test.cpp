// Shaders that need linking, in the window's model.

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "compiler/link/link.h"
#include "compiler/query/lookup.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/debugger/traced_code.h"
#include "ui/editor/file_tabs.h"
#include "ui/handout/cards.h"
#include "ui/handout/exporter.h"
#include "ui/inputs/definition_rows.h"
#include "ui/inputs/input_list.h"
#include "ui/preview/readouts.h"
#include "ui/steps/pane_text.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view game_water = R"(#import game::light::glow

@fragment
fn main() -> @location(0) vec4f {
#ifdef DEEP
  let blue = 1.0;
#else
  let blue = 0.0;
#endif
  return vec4f(glow(), 0, blue, 1);
}
)";
constexpr std::string_view game_light = R"(#define_import_path game::light

fn glow() -> f32 {
  return 1.0;
}
)";

// A window on a project's files, with what the tests ask of it.
class ProjectWindow {
 public:
  ProjectWindow(const std::vector<std::pair<std::string, std::string_view>>& files,
                const std::string& shader)
      : model(write_all(files, shader)) {}

  const Workspace& workspace() { return model->get<Files>().workspace; }
  const Steps& steps() { return model->get<Steps>(); }
  const std::vector<Problem>& problems() { return model->get<Problems>().list(); }
  std::string pixel() { return pixel_text(model->get<Preview>().rendered().value(), 0, 0); }
  std::string on_disk(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder.path(name), std::ios::binary).rdbuf();
    return bytes.str();
  }
  void go_to_file(std::string_view name) {
    model.apply(search_used_files(*model, name).at(0).command);
  }
  // In the tab on show.
  void replace(std::string_view old_text, const std::string& text) {
    const auto at = static_cast<uint32_t>(workspace().document().buffer().text().find(old_text));
    model->apply(EditText{{.action = TextEdit::Action::select,
                           .span = {at, at + static_cast<uint32_t>(old_text.size())}}});
    model.apply(EditText{{.action = TextEdit::Action::paste, .text = text}});
  }
  std::vector<InputRow> definitions() {
    return definition_rows(model->get<Files>().scene, steps().compiled().links);
  }
  void change_scene(const std::function<void(Scene&)>& change) {
    Scene scene = model->get<Files>().scene;
    change(scene);
    model.apply(SetScene{scene});
  }

  Scratch folder;
  DrivenModel model;

 private:
  std::string write_all(const std::vector<std::pair<std::string, std::string_view>>& files,
                        const std::string& shader) const {
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories(std::filesystem::path(folder.path(name)).parent_path());
      folder.write(name, text);
    }
    return folder.path(shader);
  }
};

ProjectWindow small_game() {
  return {{{"Cargo.toml", "[package]\nname = 'game'\n"},
           {"assets/shaders/water.wgsl", game_water},
           {"src/light.wgsl", game_light}},
          "assets/shaders/water.wgsl"};
}

TEST_CASE(
    "linked window: a definition is found in an imported file, whose edits run and are saved") {
  ProjectWindow window = small_game();
  CHECK(window.pixel() == "pixel 0, 0 = 1, 0, 0, 1");
  CHECK(window.workspace().file_count() == 1);

  const CheckedText& text = *window.steps().checked();
  const auto call = static_cast<uint32_t>(text.source->text().rfind("glow()"));
  window.model.apply(
      ShowSource{query::look_up(*text.source, text.checked.program, call).value().definition});
  CHECK(window.workspace().document().title() == "light.wgsl");
  CHECK(window.workspace().document().buffer().selected() == "glow");
  CHECK(window.workspace().name() == "water.wgsl");

  window.replace("1.0", "oops");
  CHECK(window.problems().at(0).place == "light.wgsl:4:10");
  window.replace("oops", "2.0");
  CHECK(window.pixel() == "pixel 0, 0 = 2, 0, 0, 1");
  CHECK(window.on_disk("src/light.wgsl") == game_light);

  window.model.apply(CloseFile{1});
  CHECK(window.workspace().file_count() == 2);
  window.model.apply(NewShader{});
  REQUIRE(window.model.asks_to_save());
  window.model.apply(Answer{Answer::cancel});
  window.model.apply(SaveShader{});
  CHECK(window.on_disk("src/light.wgsl").find("return 2.0;") != std::string::npos);
  window.model.apply(CloseFile{1});
  CHECK(window.workspace().file_count() == 1);
  CHECK(window.pixel() == "pixel 0, 0 = 2, 0, 0, 1");
  CHECK_FALSE(window.model->get<Files>().may_write(window.folder.path("src/light.wgsl")));
}

TEST_CASE("linked window: an import is watched with no tab, even while it is missing") {
  ProjectWindow window = small_game();
  std::filesystem::remove(window.folder.path("src/light.wgsl"));
  window.model.settle();
  CHECK(window.model->get<Problems>().count(Severity::error) > 0);
  window.folder.write("src/other.wgsl",
                      "#define_import_path game::light\nfn glow() -> f32 { return 3.0; }");
  window.model.settle();
  CHECK(window.problems().empty());
  CHECK(window.pixel() == "pixel 0, 0 = 3, 0, 0, 1");
}

TEST_CASE("linked window: an imported file's draft comes back with the shader") {
  ProjectWindow window = small_game();
  const Scratch state;
  {
    DrivenModel dead(window.folder.path("assets/shaders/water.wgsl"));
    dead->get<Files>().remember_in(state.path());
    dead.apply(search_used_files(*dead, "light").at(0).command);
    dead.apply(EditText{{.action = TextEdit::Action::paste, .text = "// mine\n"}});
  }
  window.model->get<Files>().remember_in(state.path());
  window.model.apply(OpenShader{window.folder.path("assets/shaders/water.wgsl")});
  REQUIRE(window.model.asks_to_save());
  window.model.apply(Answer{Answer::cancel});
  CHECK(window.workspace().document().title() == "light.wgsl");
  CHECK(window.workspace().document().buffer().text().starts_with("// mine\n"));
}

TEST_CASE("linked window: a package's file can be read and not changed") {
  ProjectWindow window({{"package.json", "{}"},
                        {"a.wgsl",
                         "#include \"node_modules/p/one.wgsl\"\n"
                         "@fragment fn main() -> @location(0) vec4f { return vec4f(one); }"},
                        {"node_modules/p/one.wgsl", "const one = 1.0;"}},
                       "a.wgsl");
  window.go_to_file("one.wgsl");
  window.replace("1.0", "2.0");
  CHECK(window.workspace().document().buffer().selected() == "1.0");
  CHECK_FALSE(window.workspace().unsaved());
  CHECK(window.model->notice().value().text.find("read-only") != std::string::npos);
}

TEST_CASE("linked window: a second stage's file has a tab, and its errors lead there") {
  ProjectWindow window(
      {{"a.wgsl",
        "@fragment fn main(@location(0) red: f32) -> @location(0) vec4f { return vec4f(red); }"},
       {"v.wgsl", R"(struct Out { @builtin(position) at: vec4f, @location(0) red: f32 }
@vertex fn place(@builtin(vertex_index) i: u32) -> Out {
  return Out(vec4f(f32(i % 2) * 4 - 1, f32(i / 2) * 4 - 1, 0.5, 1), 1.0);
})"}},
      "a.wgsl");
  window.change_scene(
      [&](Scene& scene) { scene.partners.vertex_file = window.folder.path("v.wgsl"); });
  window.go_to_file("v.wgsl");
  window.replace("1.0", "oops");
  window.model.apply(ShowFile{0});
  CHECK(window.problems().at(0).place == "v.wgsl:3:69");
  window.model.apply(ShowProblem{0});
  REQUIRE(window.workspace().document().title() == "v.wgsl");
  window.replace("oops", "0.0");
  CHECK(window.pixel() == "pixel 0, 0 = 0, 0, 0, 0");
}

TEST_CASE("linked window: a host file's string is chosen, and saving changes only what was typed") {
  const std::string host =
      "\xEF\xBB\xBF"
      "const red = `@fragment fn main() -> @location(0) vec4f { return vec4f(1); }`;\r\n"
      "const dim = `@fragment fn main() -> @location(0) vec4f { return vec4f(2); }`;\r\n";
  ProjectWindow window({{"app.js", host}}, "app.js");
  REQUIRE(search_strings(*window.model, "").size() == 2);
  CHECK(window.pixel() == "pixel 0, 0 = 1, 1, 1, 1");
  window.model.apply(search_strings(*window.model, "dim").at(0).command);
  CHECK(window.pixel() == "pixel 0, 0 = 2, 2, 2, 2");
  CHECK_FALSE(window.model->get<Files>().inputs_unsaved());
  window.replace("(2)", "(3)");
  CHECK(window.pixel() == "pixel 0, 0 = 3, 3, 3, 3");
  window.model.apply(SaveShader{});
  CHECK(window.on_disk("app.js") == std::string(host).replace(host.find("(2)"), 3, "(3)"));
}

TEST_CASE("linked window: a string with errors does not show another string's picture") {
  ProjectWindow window(
      {{"app.js",
        "const good = `@fragment fn main() -> @location(0) vec4f { return vec4f(1); }`;\n"
        "const bad = `@fragment fn main() -> @location(0) vec4f { return oops; }`;\n"}},
      "app.js");
  window.model.apply(search_strings(*window.model, "bad").at(0).command);
  CHECK_FALSE(window.model->get<Preview>().rendered());
  CHECK(window.problems().at(0).message.find("oops") != std::string::npos);
}

TEST_CASE("linked window: an imported name leads from its import to its declaration") {
  ProjectWindow window = small_game();
  CHECK(window.model->shows(source_pane));
  const Linked& link = *window.steps().checked()->linked;
  const auto at = static_cast<uint32_t>(link.source->text().find("::glow") + 3);
  const query::Lookup found = query::look_up(link, at).value();
  CHECK(found.title == "fn glow() -> f32");
  window.model.apply(ShowSource{found.definition});
  CHECK(window.workspace().document().title() == "light.wgsl");
  CHECK(window.workspace().document().buffer().selected() == "glow");
}

TEST_CASE("linked window: the step link has a diff and reasons, here and on a page") {
  ProjectWindow window = small_game();
  window.model.apply(MoveStep{1});
  REQUIRE(window.steps().current().name == "link");
  const std::string diff = diff_text(*window.model);
  for (const char* line :
       {"-#import game::light::glow\n", "-  let blue = 1.0;\n",
        "@@ // From light.wgsl\n-#define_import_path game::light\n", " fn glow() -> f32 {\n",
        "@@ // 'glow' comes from game::light", " fn main() -> @location(0) vec4f {\n"}) {
    CHECK_MESSAGE(diff.find(line) != std::string::npos, diff);
  }
  const PrintedStep& files = window.steps().diff_view()->before;
  const auto number_of = [&](std::string_view code) {
    return files.line_number(
        files.code.line_of(static_cast<uint32_t>(files.code.text().find(code))));
  };
  CHECK(number_of("return 1.0") == 4);
  CHECK(number_of("let blue = 0.0") == 8);
  const std::span<const LinkLine> edits = window.steps().link_edits();
  const auto dropped = std::ranges::find(edits, EditKind::removed, &LinkLine::kind);
  REQUIRE(dropped != edits.end());
  CHECK(dropped->place == "water.wgsl:6");
  CHECK(dropped->code == "let blue = 1.0;");
  CHECK(dropped->why.find("DEEP") != std::string::npos);
  const std::string page = handout::step_cards(window.steps().compiled().lowered,
                                               window.steps().current(), DiscardMode::kill)
                               .markup();
  CHECK(page.find("water.wgsl:6: Dropped") != std::string::npos);
}

TEST_CASE("linked window: an export asks before it takes in an import from outside") {
  ProjectWindow window({{"game/a.wgsl",
                         "#include \"../private.wgsl\"\n"
                         "@fragment fn main() -> @location(0) vec4f { return vec4f(one); }"},
                        {"private.wgsl", "const one = 1.0;"}},
                       "game/a.wgsl");
  window.model.apply(handout::ExportPage{window.folder.path("page.html")});
  const auto* question = std::get_if<ButtonDialog>(&window.model->dialog());
  REQUIRE(question != nullptr);
  CHECK(question->files.at(0).ends_with("private.wgsl"));
}

TEST_CASE("linked window: definitions are switches, numbers and words, kept in the scene") {
  ProjectWindow window = small_game();
  const InputRow deep = window.definitions().at(0);
  CHECK((deep.label == "DEEP" && deep.control == Control::toggle && deep.value == Numbers{0}));
  window.change_scene([&](Scene& scene) { deep.set(scene, {1}); });
  CHECK(window.pixel() == "pixel 0, 0 = 1, 0, 1, 1");
  window.model.apply(SaveScene{});
  CHECK(window.on_disk("assets/shaders/water.scene.toml").find("DEEP") != std::string::npos);

  window.replace("glow(), 0,", "glow(), f32(#{LEVEL}),");
  const InputRow missing = window.definitions().at(1);
  REQUIRE(missing.control == Control::words);
  window.change_scene([&](Scene& scene) { missing.set_text(scene, "2u"); });
  const InputRow level = window.definitions().at(1);
  REQUIRE(level.control == Control::numbers);
  window.change_scene([&](Scene& scene) { level.set(scene, {5}); });
  CHECK(window.model->get<Files>().scene.definitions.at("LEVEL") == "5u");
  CHECK(window.pixel() == "pixel 0, 0 = 1, 5, 1, 1");
}

TEST_CASE("linked window: a neighbour that declares an unknown name is joined by one command") {
  ProjectWindow window({{"a.wgsl", "@fragment fn main() -> @location(0) vec4f { return tint; }"},
                        {"common.wgsl", "const tint = vec4f(1, 0, 1, 1);"}},
                       "a.wgsl");
  CHECK(window.problems().at(1).message == "`common.wgsl` declares it.");
  window.model.press(alt('J'));
  CHECK(window.problems().empty());
  CHECK(window.pixel() == "pixel 0, 0 = 1, 0, 1, 1");
}

TEST_CASE("linked window: inputs are filtered by name, and unread members wait behind a row") {
  ProjectWindow window({{"a.wgsl", R"(
struct Lamp { power: f32, spare: f32 }
struct Room { idle: f32, lamps: array<Lamp, 2>, haze: f32 }
@group(0) @binding(0) var<storage> room: Room;
fn uncalled() -> f32 { return room.idle; }
@fragment fn main() -> @location(0) vec4f { let lamp = room.lamps[1]; return vec4f(lamp.power + room.haze); })"}},
                       "a.wgsl");
  const Plan& plan = window.steps().lowered()->plan;
  const ReadMembers read(plan);
  const auto listed = [&](const std::string& query, const Folds& folds) {
    const InputList list(window.model->get<Files>().scene, plan,
                         *window.model->get<Preview>().inputs(), folds, {}, {query, &read});
    std::string words;
    for (size_t i = 0; i < list.size(); ++i) {
      words += (list[i].control == Control::more ? list[i].text : list[i].label) + ";";
    }
    return words;
  };
  CHECK(
      listed("", {}).starts_with("room;lamps[0].power;lamps[1].power;haze;Show 2 unread members;"));
  CHECK(listed("", {"unread of room"}).starts_with("room;idle;lamps[0].power;lamps[0].spare;"));
  CHECK(listed("HAZE", {}) == "room;haze;");
  CHECK(listed("nothing", {}).empty());
}

TEST_CASE("linked window: a breakpoint stays in its file when other files come and go") {
  const auto traced = [](const std::vector<std::pair<std::string, std::string>>& files) {
    auto source = std::make_shared<Source>();
    for (const auto& [name, text] : files) {
      source->append(name, text);
    }
    return TracedCode(source, check(*source).program, true);
  };
  const TracedCode before =
      traced({{"a", "const a = 1;"}, {"b", "const b = 1;\nconst c = 1;"}, {"own", "const d = 1;"}});
  const TracedCode after = traced({{"b", "// new\nconst b = 1;\nconst c = 1;"},
                                   {"e", "const e = 1;"},
                                   {"own", "const d = 2;"}});
  const Place place = after.place_of(after.follow(before, 2).value());
  CHECK((place.file == "b" && place.line == 3));
  CHECK_FALSE(after.follow(before, 0).has_value());
}

}  // namespace
}  // namespace shadestep::test
