// The rows of the Inputs pane, and what changing them does to the picture.

#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>

#include "renderer/image/image_file.h"
#include "renderer/scene/scene_file.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/inputs/input_files.h"
#include "ui/inputs/input_list.h"
#include "ui/inputs/layer_order.h"
#include "ui/inputs/pasting.h"
#include "ui/preview/readouts.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view tinted = R"(
struct Params { tint: vec4f, sun_dir: vec3f, time: f32, use_fog: u32, level: i32 }
@group(0) @binding(0) var<uniform> params: Params;
@fragment fn main() -> @location(0) vec4f { return params.tint; })";

constexpr std::string_view everything = R"(
struct Light { position: vec3f, color: vec3f }
struct Frame { view_proj: mat4x4f, time: f32, mouse: vec2f, light_count: u32 }
@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(0) @binding(2) var albedo: texture_2d<f32>;
@group(0) @binding(3) var detail: texture_2d<f32>;
@group(0) @binding(4) var bilinear: sampler;
override gain: f32;
struct Varyings { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@vertex fn vs(@location(0) position: vec3f, @location(1) uv: vec2f) -> Varyings {
  return Varyings(frame.view_proj * vec4f(position, 1), uv);
}
@fragment fn fs(in: Varyings) -> @location(0) vec4f {
  _ = lights[0].color;
  return textureSample(albedo, bilinear, in.uv) * textureSample(detail, bilinear, in.uv) * gain;
})";

// A shader in a file of its own, drawn 16 pixels a side.
class Pane {
 public:
  explicit Pane(std::string_view wgsl) : path(save(wgsl)), model(path) {}

  std::vector<InputRow> rows(const Folds& folds = all_open) {
    const InputList list(scene(), model->get<Steps>().lowered()->plan,
                         *model->get<Preview>().inputs(), folds);
    std::vector<InputRow> all;
    all.reserve(list.size());
    for (size_t i = 0; i < list.size(); ++i) {
      all.push_back(list[i]);
    }
    return all;
  }
  InputRow row(const std::string& label) { return named(rows(), label); }
  static InputRow named(const std::vector<InputRow>& all, const std::string& label) {
    const auto found = std::ranges::find(all, label, &InputRow::label);
    REQUIRE_MESSAGE(found != all.end(), label);
    return *found;
  }

  void change(const std::function<void(Scene&)>& edit) {
    Scene changed = scene();
    edit(changed);
    model.apply(SetScene{changed});
  }
  void set(const InputRow& which, const Numbers& value) {
    change([&](Scene& in) { which.set(in, value); });
  }
  void choose(const InputRow& which, std::string_view name) {
    const auto found = std::ranges::find(which.choices, name, &InputChoice::name);
    REQUIRE(found != which.choices.end());
    set(which, {static_cast<double>(found - which.choices.begin())});
  }

  const Scene& scene() { return model->get<Files>().scene; }
  const Rendered& rendered() { return model->get<Preview>().rendered().value(); }
  std::string middle() { return texel_text(rendered().after.output->texture, 8, 8, 0); }
  std::string notice() { return model->notice().value().text; }
  std::string write_image(const std::string& name, std::vector<uint8_t> rgba) const {
    return folder.write(name, encode_png({1, 1, std::move(rgba)}));
  }

  Scratch folder;
  std::string path;
  DrivenModel model;

 private:
  std::string save(std::string_view wgsl) const {
    folder.write("shader.scene.toml", "version = 1\nsize = [16, 16]\n");
    return folder.write("shader.wgsl", wgsl);
  }

  static inline const Folds all_open{"section Draw state", "section Camera",
                                     "section Clock and mouse", "section Other stages"};
};

TEST_CASE("data: numbers are pasted onto a member, a matrix, an array and an attribute") {
  Pane pane(everything);
  const auto paste = [&](const std::string& label, size_t around, const std::string& text,
                         bool by_rows = false) {
    pane.model.apply(PasteNumbers{pane.row(label).takes_paste.at(around), text, by_rows});
  };
  paste("mouse", 0, "Float32Array(2) [3, 4]");
  CHECK(pane.row("mouse").value == Numbers{3, 4});
  paste("view_proj", 0, "1\t0\t0\t7\n0\t1\t0\t8\n0\t0\t1\t9\n0\t0\t0\t1\n", true);
  CHECK(pane.row("view_proj").value == Numbers{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1});
  paste("[0].color", 2, "[{color: [1, 2, 3]}, {color: [4, 5, 6]}]");
  CHECK(pane.row("[1].color").value == Numbers{4, 5, 6});
  CHECK(pane.row("length").value == Numbers{2});
  paste("position", 0, "[[0, 0, 0], [1, 0, 0], [0, 1, 0]]");
  CHECK(pane.row("vertices").value == Numbers{3});

  const Scene before = pane.scene();
  paste("light_count", 0, "-1");
  CHECK(pane.notice().ends_with("-1 is not a value of type u32"));
  CHECK(pane.scene() == before);
}

TEST_CASE("data: dropped layers go by their names") {
  using Paths = std::vector<std::string>;
  CHECK(in_layer_order({"s_back.png", "s_top.png", "s_left.png", "s_front.png", "s_right.png",
                        "s_bottom.png"}) == Paths{"s_right.png", "s_left.png", "s_top.png",
                                                  "s_bottom.png", "s_front.png", "s_back.png"});
  CHECK(in_layer_order({"a10.png", "a2.png", "a1.png"}) == Paths{"a1.png", "a2.png", "a10.png"});
}

TEST_CASE("each member has a fitting control, and a guess until it is set") {
  Pane pane(tinted);
  CHECK(pane.row("tint").control == Control::color);
  CHECK(pane.row("sun_dir").control == Control::direction);
  CHECK(pane.row("use_fog").control == Control::toggle);
  CHECK(pane.row("level").range.whole);
  CHECK(pane.row("time").follows == "live");
  CHECK_FALSE(pane.row("tint").guess.empty());

  const std::string guessed = pane.middle();
  pane.set(pane.row("tint"), {0.25, 0.5, 2, 1});
  CHECK(pane.middle() == "0.25, 0.5, 2, 1");
  CHECK(pane.row("tint").guess.empty());
  pane.change(pane.row("tint").forget);
  CHECK(pane.middle() == guessed);

  pane.set(pane.row("level"), {-2.6});
  CHECK(pane.row("level").value == Numbers{-3});
  pane.choose(Pane::named(pane.row("tint").details(), "stands for"), "resolution");
  CHECK(pane.middle() == "16, 16, 1, 1");
}

TEST_CASE("every row changes the scene to one that can be saved, and can be taken back") {
  Pane pane(everything);
  pane.change([](Scene& scene) { scene.size = Scene().size; });
  size_t tried = 0;
  const auto try_row = [&](const InputRow& row) {
    if (!row.set || row.choices.size() == 1) {
      return;
    }
    CAPTURE(row.id);
    Numbers value = row.value;
    value[0] = value[0] == 1 ? (row.range.low < 1 ? 0 : 2) : 1;
    Scene scene = pane.scene();
    row.set(scene, value);
    const std::string text = scene_text(scene, pane.path);
    CHECK(text != scene_text(pane.scene(), pane.path));
    const Outcome<Scene> loaded = parse_scene(text, pane.path);
    REQUIRE_MESSAGE(loaded.operator bool(), loaded.failure().message());
    CHECK(scene_text(*loaded, pane.path) == text);
    CHECK(without_choices(scene) == pane.scene());
    ++tried;
  };
  for (const InputRow& row : pane.rows()) {
    try_row(row);
    std::ranges::for_each(row.details ? row.details() : std::vector<InputRow>(), try_row);
  }
  CHECK(tried > 70);
}

TEST_CASE("choices survive an edit, and one that no longer fits is listed") {
  Pane pane(tinted);
  pane.set(pane.row("tint"), {1, 0, 0.5, 1});
  pane.set(pane.row("level"), {7});
  pane.folder.write("shader.wgsl", R"(
struct Params { first: mat4x4f, tint: vec4f }
@group(1) @binding(3) var<uniform> params: Params;
@fragment fn main() -> @location(0) vec4f { return params.tint.bgra; })");
  pane.model.settle();
  CHECK(pane.middle() == "0.5, 0, 1, 1");
  CHECK(pane.row("params.level").control == Control::warning);
  pane.change(pane.row("params.level").forget);
  CHECK(pane.scene().values.size() == 1);
}

TEST_CASE("saved inputs come back in the window and in a command") {
  Pane pane(tinted);
  pane.set(pane.row("tint"), {1, 0, 1, 1});
  pane.model.apply(SaveScene{});
  CHECK(DrivenModel(pane.path)->get<Files>().scene == pane.scene());

  pane.model.apply(SavePicture{pane.folder.path("window.png")});
  REQUIRE(run_shadestep({"run", pane.path, "-o", pane.folder.path("command.png")}).status == 0);
  const std::string png = read_file(pane.folder.path("window.png"));
  CHECK(png == read_file(pane.folder.path("command.png")));
  CHECK(texel_text(*decode_image(png, "window.png"), 15, 15, 0) == "1, 0, 1, 1");
}

TEST_CASE("leaving asks about unsaved inputs, but not about looking around") {
  Pane pane(tinted);
  Scene turned = pane.scene();
  turned.camera.yaw += 10;
  pane.model.apply(SetScene{turned});
  CHECK_FALSE(pane.model->get<Files>().inputs_unsaved());
  pane.set(pane.row("tint"), {1, 0, 1, 1});
  pane.model.apply(OpenExample{1});
  REQUIRE(pane.model.asks_to_save());
  pane.model.apply(Answer{Answer::save});
  CHECK(pane.model->get<Files>().workspace.path().empty());
  pane.model.apply(OpenShader{pane.path});
  CHECK(pane.middle() == "1, 0, 1, 1");
}

TEST_CASE("a scene is reloaded when it changes, and what was not loaded is not lost") {
  Pane pane(tinted);
  const std::string mistaken = "version = 1\n[camera]\nyaww = 30\n";
  const std::string path = pane.folder.write("shader.scene.toml", mistaken);
  pane.model.settle();
  CHECK(pane.model->notice()->text.find("yaww") != std::string::npos);
  pane.model.apply(SaveScene{});
  CHECK(pane.model->notice()->severity == Severity::error);
  CHECK(read_file(path) == mistaken);

  pane.folder.write("shader.scene.toml", "version = 1\nvalues.params.tint = [0, 1, 0, 1]\n");
  std::filesystem::last_write_time(
      path, std::filesystem::last_write_time(path) + std::chrono::seconds(1));
  pane.model.settle();
  CHECK(pane.middle() == "0, 1, 0, 1");

  pane.set(pane.row("tint"), {1, 1, 0, 1});
  const std::string theirs = "version = 1\ncamera.yaw = 5 # Theirs\nvalues.params.tint = ";
  pane.folder.write("shader.scene.toml", theirs + "[0, 1, 0, 1]\n");
  pane.model.apply(SaveScene{});
  CHECK(read_file(path).starts_with(theirs + "[1, 1, 0, 1]\n"));
}

TEST_CASE("a dropped file goes to the input that it is named like, or to the next free one") {
  Pane pane(everything);
  const std::string yellow = pane.write_image("wall_detail.PNG", {255, 255, 0, 255});
  const std::string cyan = pane.write_image("photo.png", {0, 255, 255, 255});
  pane.model.apply(LoadInput{yellow});
  pane.model.apply(LoadInput{cyan});
  CHECK(pane.scene().textures.at("detail").file == yellow);
  CHECK(pane.scene().textures.at("albedo").file == cyan);
  CHECK(pane.middle() == "0, 1, 0, 1");

  pane.model.apply(LoadInput{pane.folder.write("data.bin", std::string(96, '\0'))});
  CHECK(pane.row("light_count").value == Numbers{3});
  pane.model.apply(LoadInput{pane.folder.write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")});
  CHECK(pane.row("vertices").value == Numbers{3});
}

TEST_CASE("a file that cannot be used is named, and changes nothing") {
  Pane pane(everything);
  const Scene before = pane.scene();
  for (const auto& [name, bytes, cause] :
       {std::array{"bad.png", "text", "not a PNG"}, std::array{"bad.obj", "v 1,5 0 0", "line 1"},
        std::array{"bad.toml", "version = 1\nsise = 1", "unknown key 'sise'"},
        std::array{"short.bin", "1234", "needs at least 32"}}) {
    pane.model.apply(LoadInput{pane.folder.write(name, bytes)});
    CAPTURE(pane.notice());
    CHECK(pane.notice().find(name) != std::string::npos);
    CHECK(pane.notice().find(cause) != std::string::npos);
    CHECK(pane.scene() == before);
  }
}

TEST_CASE("pipeline state and the camera reach the picture") {
  Pane pane(everything);
  const Texture first = pane.rendered().after.output->texture;
  pane.set(pane.row("yaw"), {75});
  CHECK(pane.rendered().after.output->texture != first);
  pane.choose(pane.row("mesh"), "quad");
  CHECK(pane.rendered().after.run->blank.empty());
  pane.choose(pane.row("cull"), "front");
  CHECK(pane.rendered().after.run->blank == "every triangle was culled");
  pane.set(pane.row("picture size"), {5000, 16});
  CHECK(pane.notice().find("4096") != std::string::npos);
  CHECK(pane.scene().size[0] == 16);
}

TEST_CASE("a long buffer lists its first rows, and the rest on request") {
  Pane pane(everything);
  pane.set(pane.row("length"), {1000});
  const std::vector<InputRow> few = pane.rows({});
  const auto more = std::ranges::find(few, Control::more, &InputRow::control);
  REQUIRE(more != few.end());
  CHECK(more->text == "Show 1,994 more rows");
  const InputRow last = Pane::named(pane.rows({more->id}), "[999].color");
  pane.set(Pane::named(last.details(), "every element"), {0, 0, 1});
  CHECK(pane.row("[1].color").value == Numbers{0, 0, 1});
}

TEST_CASE("the lens picks an output, a channel and a range, and NaN stands out") {
  Pane pane(R"(
@group(0) @binding(0) var<uniform> offset: f32;
struct Out { @location(0) color: vec4f, @location(1) id: u32, @location(2) bad: vec4f }
@fragment fn main() -> Out { return Out(vec4f(1, 3, 0, 1), 77, vec4f(offset / offset)); })");
  const auto red = [&] { return int{pane.rendered().after.picture->rgba[0]}; };
  CHECK(red() == 255);
  pane.model.press({letter('F')});
  CHECK(red() == 85);
  pane.model.apply(assign(&Preview::output_view, {.channels = Channels::green, .range = {{2, 7}}}));
  CHECK(red() == 51);
  pane.model.press({letter('O')});
  CHECK(pixel_text(pane.rendered(), 3, 4) == "pixel 3, 4 = 77");
  pane.model.apply(assign(&Preview::output_view, {.output = "depth"}));
  CHECK(pane.middle() == "0.5");
  pane.model.apply(assign(&Preview::output_view, {.output = "bad"}));
  CHECK(pane.middle() == "NaN, NaN, NaN, NaN");
}

}  // namespace
}  // namespace shadestep::test
