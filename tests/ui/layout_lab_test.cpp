// The layout lab, through the window's model and in the real window.

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/ui/driven_model.h"
#include "tests/ui/real_window.h"
#include "ui/layout/layout_view.h"
#include "ui/layout/reordering.h"

namespace shadestep::test {
namespace {

using namespace ui;
using namespace ui::layouts;

constexpr std::string_view light = R"(struct Light {
  power: f32,  // In watts.
  color: vec3f,
}
)";
constexpr std::string_view lit = R"(@group(0) @binding(0) var<storage> lights: array<Light>;
@fragment fn main() -> @location(0) vec4f {
  return vec4f(lights[0].color * Light(2, vec3f(1)).power, 1);
}
)";

// What the lab shows at the model's step.
struct Shown {
  explicit Shown(const Model& model, const LayoutChoices& choices = {})
      : items(items_at(*model.get<Steps>().lowered(), model.get<Steps>().current().tree, true)),
        item(*item_to_show(items, choices, model.get<Steps>().step)),
        bytes(current_bytes(items, item, *model.get<Preview>().rendered())),
        view(view_layout(items, item, choices, bytes.size())) {}

  uint32_t index_of(std::string_view path) const {
    return static_cast<uint32_t>(view.now.map.find(path) - view.now.map.fields.data());
  }
  const FieldMark& mark(std::string_view path) const { return view.now.marks[index_of(path)]; }

  LayoutItems items;
  const LayoutItem& item;
  Blob bytes;
  LayoutView view;
};

void reorder(DrivenModel& model, std::string_view structure) {
  for (const Command& command : reorder_commands(*model, structure)) {
    model->apply(command);
  }
  model.settle();
}

TEST_CASE(
    "layout lab: a member says why it is there and what it holds, and a step marks its moves") {
  DrivenModel model("assets/lessons/horizon.wgsl");
  const Shown source(*model);
  CHECK(source.mark("radius").kind == FieldMark::Kind::misread);
  CHECK(source.mark("radius").text == "The host puts it at offset 20.");
  const std::string details =
      field_details(source.view.now, source.index_of("horizon"), source.bytes.bytes());
  CHECK(details.find("`horizon` is an f32, aligned to 4") != std::string::npos);
  CHECK(details.ends_with("Holds `0.6`"));
  const Node declared = source.view.now.declaration(source.index_of("radius"));
  CHECK(model->get<Files>().workspace.source()->text(declared.span()).starts_with("radius"));

  model.apply(GoToStep{"pad-structs"});
  const Shown padded(*model);
  REQUIRE(padded.view.before);
  CHECK(padded.mark("pad").kind == FieldMark::Kind::added);
  CHECK(padded.mark("radius").text == "This step moves it here from offset 16.");
  CHECK(padded.mark("neon").kind == FieldMark::Kind::none);
}

TEST_CASE("layout lab: push constants name the pass that added them") {
  DrivenModel model("assets/lessons/fan.wgsl");
  model.apply(GoToStep{"offset-first-index"});
  const Shown shown(*model);
  CHECK(shown.mark("first_instance").text == "Added by offset-first-index.");
  CHECK(shown.mark("spread").text == "");
}

TEST_CASE("layout lab: a runtime-sized array is as long as its buffer, or as the user says") {
  DrivenModel model("assets/lessons/rainbow.wgsl");
  CHECK(Shown(*model).view.now.map.size() == 128);
  const Shown longer(*model, {.length = 1'000'000});
  CHECK(longer.view.now.map.size() == 16'000'016);
  CHECK(longer.view.now.rows.size() < 10);
}

TEST_CASE("layout lab: Reorder edits each file, in one step of Undo, and keeps its line ends") {
  const Scratch folder;
  DrivenModel model(folder.write("main.wgsl", lit));
  model.apply(JoinFile{folder.write(
      "light.wgsl",
      "\xEF\xBB\xBF// é\r\nstruct Light {\r\n  power: f32,\r\n  color: vec3f,\r\n}\r\n")});
  CHECK(Shown(*model).view.notes.back().shrinks == "Light");
  reorder(model, "Light");
  model.apply(SaveShader{});
  CHECK(read_file(folder.path("light.wgsl")) ==
        "\xEF\xBB\xBF// é\r\nstruct Light {\r\n  color: vec3f,\r\n  power: f32,\r\n}\r\n");
  CHECK(read_file(folder.path("main.wgsl")).ends_with("Light(vec3f(1), 2).power, 1);\n}\n"));
  CHECK(Shown(*model).view.notes.empty());

  model.apply(ShowFile{1});
  model.apply(EditText{{TextEdit::Action::undo}});
  CHECK(model->get<Files>().workspace.document().buffer().text() == lit);
}

TEST_CASE("layout lab: Reorder leaves a shader with errors alone") {
  const Scratch folder;
  DrivenModel model(folder.write("a.wgsl", std::string(light) + "fn f() { Light(1, "));
  reorder(model, "Light");
  CHECK_FALSE(model->get<Files>().workspace.unsaved());
}

TEST_CASE("layout lab: a struct that is edited shows at once, whatever errors lie elsewhere") {
  const Scratch folder;
  DrivenModel model(folder.write("a.wgsl", std::string(light) + std::string(lit)));
  const auto shows_new_layout = [&] {
    return has_new_layout(items_in(*model->get<Steps>().compiled().text),
                          model->get<Steps>().lowered()->text->checked.program);
  };
  model.apply(EditText{{.text = "const broken = ;\n"}});
  CHECK_FALSE(shows_new_layout());
  const auto at =
      static_cast<uint32_t>(model->get<Files>().workspace.source()->text().find("power"));
  model.apply(ShowSource{Span{at, at}});
  model.apply(EditText{{.text = "first: u32, "}});
  CHECK(shows_new_layout());
}

TEST_CASE("layout lab: in the window, its keys open its pages and Reorder edits the file") {
  const Scratch folder;
  const std::string path = folder.write("a.wgsl", std::string(light) + std::string(lit));
  RealWindow window({path});
  for (const char* key :
       {"alt+shift+2", "alt+shift+3", "alt+shift+4", "alt+shift+5", "alt+shift+1"}) {
    CHECK_MESSAGE(window.changes(code_area, [&] { window.press({key}); }), key);
  }
  window.click(1100, 162);
  REQUIRE(window.shows_title("*"));
  window.press({"ctrl+s"});
  CHECK(eventually([&] {
    return read_file(path).starts_with(
        "struct Light {\n  color: vec3f,\n  power: f32,  // In watts.\n}\n");
  }));
}

}  // namespace
}  // namespace shadestep::test
