// Completion, help with calls and renames, as the window's model has them.

#include <doctest/doctest.h>

#include "renderer/scene/expectations.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/editor/renames.h"
#include "ui/editor/suggestions.h"

namespace shadestep::test {
namespace {

using namespace ui;
using Do = TextEdit::Action;

class Typist {
 public:
  explicit Typist(const std::string& path) : model(path) {}

  Files& files() { return model->get<Files>(); }
  const std::string& text() { return files().workspace.document().buffer().text(); }
  bool has(const std::string& part) { return text().find(part) != std::string::npos; }
  const Suggestions& offers() { return model->get<Suggestions>(); }

  void go_before(const std::string& part) {
    const auto at = static_cast<uint32_t>(text().find(part));
    model.apply(in_order({ShowSource{}, EditSource{{.action = Do::select, .span = {at, at}}}}));
  }
  void type(std::string_view keys) {
    for (const char key : keys) {
      model->apply(EditSource{{.text = std::string(1, key)}});
    }
    model.settle();
  }
  void press(Do action) { model.apply(EditSource{{.action = action}}); }
  // The refusal, if there is one.
  std::string rename(const std::string& before, const std::string& name) {
    go_before(before);
    model.apply(in_order({StartRename{}, TryName{name}, ConfirmRename{}}));
    const Renames& renames = model->get<Renames>();
    std::string refusal = renames.is_open() ? renames.verdict() : "";
    model.apply(CloseRename{});
    return refusal;
  }

  DrivenModel model;
};

const std::string tinted = R"(struct Params { tint: vec4f, time: f32 }
@group(0) @binding(0) var<uniform> params: Params;
override gain = 1.0;
@fragment fn other() -> @location(0) vec4f { return vec4f(); }
@fragment fn paint() -> @location(0) vec4f {
  return params.tint * gain * params.time;
}
@fragment fn last() -> @location(0) vec4f { return vec4f(); }
)";

TEST_CASE("editor: the list takes Enter and Tab only once the user has turned to it") {
  const Scratch folder;
  Typist user(folder.write("a.wgsl", tinted));
  user.go_before("return params");
  user.type("let a = params.ti");
  REQUIRE(user.offers().completions().size() == 2);
  user.press(Do::new_line);
  CHECK(user.has("params.ti\n"));
  user.type("_ = mix(params.ti");
  REQUIRE(user.offers().call() != nullptr);
  user.press(Do::down);
  user.press(Do::down);
  user.press(Do::indent);
  CHECK(user.has("mix(params.timereturn"));
  CHECK(user.offers().completions().empty());

  user.type(", gai");
  CHECK(user.offers().call()->argument == 1);
  user.model.apply(EscapeFromSource{});
  CHECK(user.offers().completions().empty());
  user.model.apply(AskForCompletions{});
  user.press(Do::new_line);
  CHECK(user.has(", gainreturn"));
  user.model.apply(EscapeFromSource{});
  CHECK((user.offers().call() == nullptr && user.model->typing));
  user.model.apply(EscapeFromSource{});
  CHECK_FALSE(user.model->typing);
}

TEST_CASE(
    "editor: a scene follows renames, and its file takes only them when the shader is saved") {
  const Scratch folder;
  const std::string scene_file = folder.write("a.scene.toml", R"(version = 2
entry = "paint" # Mine.
[overrides]
gain = 2
[values]
params.tint = [1, 0, 0, 1]
params.stale = 3
[[expect]]
set."params.tint" = 0
pixels."0,0" = [0, 0, 0, 0]
)");
  Typist user(folder.write("a.wgsl", tinted));
  Scene& scene = user.files().scene;
  scene.size = {16, 16};
  CHECK(user.rename("tint:", "stale") == "The scene has another `params.stale` already.");
  const std::string second = folder.write(
      "dim.scene.toml", "version = 2\noverrides.gain = 0\n[[calls]]\nfile = \"a.wgsl\"\n");
  CHECK(user.rename("gain =", "k") ==
        "`dim.scene.toml` has a choice under this name, and is not open.");
  std::filesystem::remove(second);
  CHECK(user.rename("tint:", "colour") == "");
  CHECK(user.rename("params:", "p") == "");
  CHECK(user.rename("gain =", "k") == "");
  CHECK(user.rename("paint", "shade") == "");
  CHECK(scene.values == ByName<Numbers>{{"p.colour", {1, 0, 0, 1}}, {"p.stale", {3}}});
  CHECK(scene.overrides.at("k") == 2);
  CHECK(scene.entry == "shade");
  CHECK(scene.expectations->all[0].set.contains("p.colour"));

  user.press(Do::undo);
  CHECK((user.has("fn paint") && scene.entry == "paint"));
  user.press(Do::redo);
  user.model.apply(SaveShader{});
  const std::string saved = read_file(scene_file);
  for (const char* part : {"\"shade\" # Mine.", "k = 2", "colour"}) {
    CHECK_MESSAGE(saved.find(part) != std::string::npos, saved);
  }
  for (const char* part : {"params", "size"}) {
    CHECK_MESSAGE(saved.find(part) == std::string::npos, saved);
  }
}

TEST_CASE("editor: an input keeps what was guessed from its old name") {
  const Scratch folder;
  Typist user(folder.write("a.wgsl", tinted));
  user.model.apply(SetEntry{"paint"});
  const Scene before = user.files().scene;
  CHECK(user.rename("time:", "phase_of_it") == "");
  CHECK(user.files().scene.meanings == ByName<Meaning>{{"params.phase_of_it", Meaning::time}});
  user.press(Do::undo);
  CHECK(user.files().scene == before);
  CHECK_FALSE(user.files().inputs_unsaved());
}

TEST_CASE("editor: one undo takes a rename back in all its files, unless one has moved on") {
  const Scratch folder;
  const std::string library = folder.write("lib.wgsl", "const red = vec4f(1, 0, 0, 1);\n");
  const std::string shader =
      "#include \"lib.wgsl\"\n@fragment fn main() -> @location(0) vec4f { return red; }\n";
  const std::string second = folder.write("b.wgsl", shader);
  Typist user(folder.write("a.wgsl", shader));
  Workspace& workspace = user.files().workspace;
  CHECK(user.rename("red", "crimson") == "");
  REQUIRE(workspace.file_count() == 3);
  CHECK(user.model->get<Steps>().checked()->checked.valid);

  workspace.show(2);
  user.type(" ");
  workspace.show(0);
  user.press(Do::undo);
  CHECK(user.has("crimson"));
  workspace.show(2);
  user.press(Do::undo);
  user.press(Do::undo);
  CHECK_FALSE(workspace.unsaved());

  workspace.show(0);
  user.press(Do::redo);
  user.model.apply(SaveShader{});
  CHECK(read_file(library).starts_with("const crimson"));
  CHECK(read_file(second).ends_with("crimson; }\n"));
  user.model.apply(in_order({CloseFile{2}, CloseFile{1}}));
  user.press(Do::undo);
  user.model.apply(SaveShader{});
  CHECK(read_file(second) == shader);
}

TEST_CASE("editor: a frame's calls stay wired to what they were") {
  const Scratch folder;
  folder.write("fill.wgsl", R"(struct Cell { heat: f32 }
@group(0) @binding(0) var<storage, read_write> cells: array<Cell, 2>;
@group(0) @binding(1) var<storage, read_write> spare: f32;
@compute @workgroup_size(1) fn fill() { cells[0].heat += 0.25; spare = 1; })");
  folder.write("show.wgsl", R"(@group(0) @binding(0) var<storage> cells: vec2f;
@group(0) @binding(1) var<storage> extra: f32;
@fragment fn show() -> @location(0) vec4f { return vec4f(cells, extra, 1); })");
  Typist user(folder.write("f.scene.toml", R"(version = 2
size = [8, 8]
values."cells[].heat" = 0.5
[[calls]]
file = "show.wgsl"
bind.extra = "spare"
[[calls]]
file = "fill.wgsl"
entry = "fill"
[[expect]]
call = "fill"
values."cells[1].heat" = 0.5
)"));
  CHECK(user.rename("heat:", "warmth") == "");
  CHECK(user.rename("cells:", "grid") == "");
  CHECK(user.rename("spare:", "flag") == "");
  CHECK(user.rename("fill(", "warm") == "");
  const FrameScene frame = frame_of(user.files().scene);
  const std::vector<CallChoice>& calls = *frame.calls;
  CHECK(frame.shared.values == ByName<Numbers>{{"cells[].warmth", {0.5}}});
  CHECK(frame.shared.expectations->all[0].values.contains("cells[1].warmth"));
  CHECK(calls[0].bind == ByName<Wire>{{"extra", {"flag"}}});
  CHECK(calls[1].bind == ByName<Wire>{{"grid", {"cells"}}});
  CHECK((calls[1].scene.entry == "warm" && calls[1].label == "fill"));
  CHECK(user.model->get<Problems>().list().empty());
}

TEST_CASE("editor: the examples draw the same after their inputs are renamed") {
  const std::map<std::string, std::vector<std::string>> examples{
      {"flock", {"moved:", "sight:"}}, {"shadows", {"shadow_map:", "view_projection:"}}};
  for (const auto& [example, names] : examples) {
    const Scratch folder;
    const auto copy = [&](const std::string& file) {
      return folder.write(file, read_file("assets/examples/" + file));
    };
    copy(example + ".scene.toml");
    Typist user(copy(example + ".wgsl"));
    const auto picture = [&] {
      const Rendered& rendered = user.model->get<Preview>().rendered().value();
      REQUIRE(rendered.after.picture != nullptr);
      CHECK(rendered.inputs->unused.empty());
      return rendered.after.picture->rgba;
    };
    const std::vector<uint8_t> before = picture();
    for (size_t i = 0; i < names.size(); ++i) {
      CHECK(user.rename(names[i], "n" + std::to_string(i)) == "");
    }
    CHECK_MESSAGE((picture() == before), example);
    CHECK(user.model->get<Problems>().count(Severity::error) == 0);
  }
}

}  // namespace
}  // namespace shadestep::test
