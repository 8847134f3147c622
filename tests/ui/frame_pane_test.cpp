// A frame in the window: its calls, their files, edits of it, time, and recordings.

#include <doctest/doctest.h>

#include "renderer/examples.h"
#include "renderer/recording/recording.h"
#include "renderer/scene/scene_file.h"
#include "tests/support/known_drivers.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/data/run_data.h"
#include "ui/debugger/debugger.h"
#include "ui/frame/call_edits.h"
#include "ui/frame/nan_search.h"
#include "ui/frame/recordings.h"
#include "ui/frame/thumbnails.h"
#include "ui/inputs/input_list.h"
#include "ui/verify/background_verifier.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view painting =
    "@fragment fn paint() -> @location(0) vec4f { return vec4f(0.25, 0, 0, 1); }\n";
constexpr std::string_view doubling = R"(@group(0) @binding(0) var layer: texture_2d<f32>;
@fragment fn twice(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let red = textureLoad(layer, vec2u(at.xy), 0).r;
  return vec4f(2 * red, 0, 0, 1);
}
)";

// The first call paints 0.25, and the second doubles that.
std::string save_two_draws(const Scratch& folder) {
  folder.write("paint.wgsl", std::string(painting));
  folder.write("twice.wgsl", std::string(doubling));
  return folder.write("two.scene.toml", R"(version = 2
size = [8, 8]
[[calls]]
file = "paint.wgsl"
colors = ["layer"]
[[calls]]
file = "twice.wgsl"
)");
}

// Each run adds one, and the root is of 9 less the count.
std::string save_countdown(const Scratch& folder) {
  folder.write("down.wgsl", R"(
@group(0) @binding(0) var<storage, read_write> count: u32;
@group(0) @binding(1) var<storage, read_write> roots: array<f32, 4>;
@compute @workgroup_size(1) fn tick() { count++; }
@compute @workgroup_size(1) fn root() { roots[2] = sqrt(9 - f32(count)); })");
  return folder.write("down.scene.toml", R"(version = 2
each_frame = true
values.count = 0
[[calls]]
entry = "tick"
dispatch = [1, 1, 1]
repeat = 3
[[calls]]
entry = "root"
dispatch = [1, 1, 1]
)");
}

const Rendered& on_show(DrivenModel& model) { return model->get<Preview>().rendered().value(); }

double red_on_show(DrivenModel& model) {
  const StepImage& image = on_show(model).after;
  REQUIRE_MESSAGE(image.output, (image.failure ? image.failure->message() : "no picture"));
  return texel_at(image.output->texture, 4, 4)[0];
}

uint32_t count_after_call(DrivenModel& model) {
  REQUIRE(on_show(model).after.run);
  const size_t count = find_buffer(*on_show(model).inputs, "count").value();
  return on_show(model).after.run->result.buffers.at(count).as<uint32_t>().front();
}

std::string labels_of(DrivenModel& model) {
  std::string labels;
  for (const ListedCall& call : model->get<Calls>().listed()) {
    labels += call.label + ";";
  }
  return labels;
}

void retype(DrivenModel& model, std::string_view old, const std::string& with) {
  const auto at =
      static_cast<uint32_t>(model->get<Files>().workspace.document().buffer().text().find(old));
  model->apply(EditText{
      {.action = TextEdit::Action::select, .span = {at, at + static_cast<uint32_t>(old.size())}}});
  model.apply(EditText{{.text = with}});
}

void choose_wire(DrivenModel& model, std::string_view label, std::string_view name) {
  const Rendered& rendered = on_show(model);
  Scene scene = model->get<Files>().scene;
  const std::vector<InputRow> rows =
      wire_rows({scene, scene.call, rendered.frame.get(), &rendered.request.setup.lowered->plan,
                 rendered.inputs.get()});
  const auto row = std::ranges::find(rows, label, &InputRow::label);
  REQUIRE(row != rows.end());
  const auto choice = std::ranges::find(row->choices, name, &InputChoice::name);
  REQUIRE(choice != row->choices.end());
  row->set(scene, {static_cast<double>(choice - row->choices.begin())});
  model.apply(SetScene{scene});
}

constexpr Chord next_call{.key = Key::down, .ctrl = true};
constexpr Chord previous_call{.key = Key::up, .ctrl = true};

TEST_CASE("frame pane: a selected call is the open shader, on the data that reaches it") {
  const Scratch folder;
  DrivenModel model(save_two_draws(folder));
  CHECK(model->get<Calls>().rows().size() == 2);
  CHECK(model->get<Calls>().listed()[0].kind == "draw");
  CHECK(model->get<Calls>().listed()[0].target == "layer");
  CHECK(model->get<Files>().workspace.name() == "twice.wgsl");
  CHECK(red_on_show(model) == 0.5);
  CHECK(model->get<BackgroundVerifier>().results().current);

  model.apply(DebugCommand(Pick{Stage::fragment, {4, 4, 0}}));
  const trace::EventLog* log = model->get<Debugger>().recording();
  REQUIRE(log != nullptr);
  CHECK(log->value(values_named(*log, "red").at(0))->brief() == "0.25");

  model.apply(GoToStep{"robustness"});
  model.press(previous_call);
  CHECK(model->get<Files>().workspace.name() == "paint.wgsl");
  CHECK(model->get<Steps>().current().name == "robustness");
  CHECK(model->shows(debug_pane));
  CHECK(red_on_show(model) == 0.25);
  model.press(plain('P'));
  CHECK(red_on_show(model) == 0.5);
  CHECK_FALSE(on_show(model).shows_open_call);
  CHECK_FALSE(model->get<Files>().inputs_unsaved());
}

TEST_CASE("frame pane: another call's edits stay, count, and are drafted, saved and watched") {
  const Scratch folder;
  const std::string scene = save_two_draws(folder);
  {
    DrivenModel dying(scene);
    dying->get<Files>().remember_in(folder.path("state"));
    dying.apply(SelectCall{0});
    retype(dying, "0.25", "0.125");
    dying.apply(SelectCall{1});
    CHECK_FALSE(dying->has_dialog());
    CHECK(red_on_show(dying) == 0.25);
    CHECK(dying->get<Files>().recent_files().at(0).ends_with("two.scene.toml"));
  }
  DrivenModel model(scene);
  model->get<Files>().remember_in(folder.path("state"));
  model.apply(RunAgain{});
  CHECK(red_on_show(model) == 0.25);
  model.apply(NewShader{});
  CHECK(model.asks_to_save());
  model.apply(Answer{Answer::cancel});
  model.apply(SaveShader{});
  CHECK(read_file(folder.path("paint.wgsl")).find("0.125") != std::string::npos);

  model.apply(SelectCall{0});
  model.apply(SelectCall{1});
  folder.write("paint.wgsl", "@fragment fn paint() -> @location(0) vec4f { return vec4f(0.5); }");
  model.settle();
  model.settle();
  CHECK(red_on_show(model) == 1);
}

TEST_CASE("frame pane: an error in another call's file is one click from its line") {
  const Scratch folder;
  const std::string scene = save_two_draws(folder);
  folder.write("paint.wgsl", "\n\n@fragment fn paint() -> @location(0) vec4f { return oops; }");
  DrivenModel model(scene);
  const FailedCall failure = model->get<Calls>().failure().value();
  CHECK(failure.choice == 0);
  CHECK(failure.message.find("oops") != std::string::npos);
  model.apply(GoToFailedCall{});
  const TextBuffer& buffer = model->get<Files>().workspace.document().buffer();
  CHECK(buffer.text().substr(buffer.caret().head).starts_with("oops"));
  retype(model, "oops", "vec4f(0.5)");
  CHECK_FALSE(model->get<Calls>().failure());
  CHECK(red_on_show(model) == 0.5);
}

TEST_CASE("frame pane: calls are added, moved, switched, removed and saved") {
  const Scratch folder;
  const std::string path = save_two_draws(folder);
  DrivenModel model(path);
  const std::string at_first = labels_of(model);
  model.press(previous_call);
  model.apply(assign(&Preview::showing, Showing::final_picture));
  model.apply(AddCall{{.clear = TargetWire{{"layer"}}}});
  CHECK(model->get<Calls>().selected().choice == 1);
  CHECK(red_on_show(model) == 0);
  model.press(shifted(plain('X')));
  CHECK(red_on_show(model) == 0.5);
  model.press(shifted(plain('X')));
  model.press(shifted(previous_call));
  CHECK(model->get<Calls>().listed()[0].kind == "clear");
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(red_on_show(model) == 0.5);
  model.apply(SaveScene{});
  CHECK(load_scene(path)->frame->calls->at(0).clear);

  model.press({Key::delete_});
  CHECK(labels_of(model) == at_first);
  model.press(plain('U'));
  CHECK(model->get<Calls>().listed().size() == 3);
}

TEST_CASE("frame pane: a lone shader becomes a frame, which is wired in the inputs") {
  const Scratch folder;
  save_two_draws(folder);
  DrivenModel model(folder.path("paint.wgsl"));
  CHECK(model->get<Calls>().rows().size() == 1);
  model.apply(AddCallOfFile{folder.path("twice.wgsl")});
  CHECK(model->get<Files>().workspace.name() == "twice.wgsl");
  model.press(previous_call);
  choose_wire(model, "color0", "target");
  model.press(next_call);
  choose_wire(model, "layer", "target");
  CHECK(red_on_show(model) == 0.5);
  model.apply(SaveScene{});
  DrivenModel again(folder.path("paint.scene.toml"));
  CHECK(red_on_show(again) == 0.5);
}

size_t example_called(std::string_view name) {
  return std::ranges::find(examples(), name, &Example::name) - examples().begin();
}

TEST_CASE("frame pane: an example opens on its call and the final picture, and is saved whole") {
  const Scratch folder;
  DrivenModel model;
  model.apply(OpenExample{example_called("shadows")});
  CHECK(labels_of(model) == "cast;sand;fern;");
  CHECK(model->get<Calls>().selected().choice == 0);
  CHECK(model->get<Steps>().current().name == "demote-to-helper");
  CHECK(on_show(model).frame_texture == final_picture_name);
  if (!hides_killing(run_shadestep({"devices"}).out)) {
    CHECK(on_show(model).delta.value().pixels > 5000);
  }

  model.apply(OpenExample{example_called("blur")});
  retype(model, "sum / weights", "vec3f(0.25)");
  CHECK(red_on_show(model) == 0.25);
  model.apply(SaveShader{folder.path("mine.wgsl")});
  DrivenModel again(folder.path("mine.wgsl"));
  CHECK(labels_of(again) == "across;down;");
  CHECK(red_on_show(again) == 0.25);
}

TEST_CASE("frame pane: an entry point leads to the call that runs it, and rewires nothing") {
  DrivenModel model;
  model.apply(OpenExample{example_called("shadows")});
  model.apply(GoToStep{"flatten-io"});
  const Texture picture = on_show(model).after.output->texture;
  for (const auto& [entry, call] : {std::pair("leaf", 2U), {"for_sun", 0U}, {"cast_shadow", 0U}}) {
    model.apply(SetEntry{entry});
    CHECK(model->get<Calls>().selected().choice == call);
    CHECK(model->get<Steps>().lowered()->plan.chosen().interface.name == entry);
    CHECK(on_show(model).after.output->texture == picture);
  }
}

TEST_CASE("frame pane: saving an opened scene saves its calls too") {
  const Scratch folder;
  const std::string path = save_two_draws(folder);
  DrivenModel model(path);
  model.press(plain('T'));
  model.press(ctrl('S'));
  CHECK(load_scene(path)->frame->calls->at(1).repeat == 2);
}

TEST_CASE("frame pane: only rows in view get thumbnails, and play reads only the picture") {
  const Scratch folder;
  DrivenModel model(save_two_draws(folder));
  model.apply(assign(&Thumbnails::rows_in_view, {0, 1}));
  CHECK(model->get<Thumbnails>().of({0, 0})->rgba.at(0) == 64);
  CHECK_FALSE(model->get<Thumbnails>().of({1, 0}));

  model->apply(Play{});
  model.apply(assign(&Thumbnails::rows_in_view, {0, 2}));
  CHECK_FALSE(model->get<Thumbnails>().of({1, 0}));
  CHECK(red_on_show(model) == 0.5);
  CHECK_FALSE(on_show(model).after.run);
  model.apply(ShowPane{data_pane});
  CHECK(on_show(model).after.run);
  model.apply(Play{false});
  CHECK(model->get<Thumbnails>().of({1, 0}));
}

TEST_CASE("frame pane: any run of a repeated call is selected, at any frame") {
  const Scratch folder;
  DrivenModel model(save_countdown(folder));
  CHECK(model->get<Calls>().rows().size() == 2);
  model.press(previous_call);
  CHECK(count_after_call(model) == 3);
  model.press(plain('L'));
  CHECK(model->get<Calls>().rows().size() == 5);
  model.press(previous_call);
  CHECK(count_after_call(model) == 2);
  model.press(plain('.'));
  model.press(plain('.'));
  CHECK(count_after_call(model) == 8);
  model.press(plain(','));
  CHECK(count_after_call(model) == 5);
}

TEST_CASE("frame pane: it runs until the first NaN, and lands on its frame, call and element") {
  const Scratch folder;
  DrivenModel model(save_countdown(folder));
  model.apply(SelectCall{0});
  model.press(shifted({Key::space}));
  CHECK(model->get<Files>().scene.clock.frame == 3);
  CHECK(model->get<Calls>().selected().choice == 1);
  CHECK(count_after_call(model) == 12);
  CHECK(model->shows(data_pane));
  CHECK(model->get<DataChoice>().name == "roots");
  CHECK(model->get<DataChoice>().byte == 8);
}

TEST_CASE("frame pane: a search for a NaN stops where it is cancelled") {
  const Scratch folder;
  DrivenModel model(save_countdown(folder));
  retype(model, "9 -", "9 +");
  model->apply(RunUntilNan{});
  while (!model->activity() || !model->activity()->text.ends_with("5")) {
    model.tick();
  }
  model.apply(Cancel{});
  const uint32_t frame = model->get<Files>().scene.clock.frame;
  CHECK(frame >= 4);
  CHECK(count_after_call(model) == 3 * (frame + 1));
}

TEST_CASE("frame pane: a recording opens on its selection, with sources that can be edited") {
  const Scratch elsewhere;
  const std::string path = elsewhere.path("bug.recording");
  {
    const Scratch folder;
    DrivenModel model(save_two_draws(folder));
    model.apply(GoToStep{"robustness"});
    model.apply(DebugCommand(Pick{Stage::fragment, {3, 5, 0}}));
    model.apply(DebugCommand(SeekName{"red"}));
    model.apply(SaveRecording{path});
  }
  CHECK(load_recording(path)->selection.line == 3);
  DrivenModel model(path);
  CHECK(model->get<Calls>().selected().choice == 1);
  CHECK(model->get<Steps>().current().name == "robustness");
  CHECK(model->get<Debugger>().pick() == Pick{Stage::fragment, {3, 5, 0}});
  CHECK(model->get<Debugger>().cursor()->line == 2);
  CHECK(red_on_show(model) == 0.5);

  model.apply(SelectCall{0});
  retype(model, "0.25", "0.5");
  model.apply(SelectCall{1});
  CHECK(red_on_show(model) == 1);
  model.apply(SaveShader{});
  REQUIRE(std::holds_alternative<FileDialog>(model->dialog()));
  model->apply(ShowDialog{});
  model.apply(SaveRecording{path});
  CHECK_FALSE(model->get<Files>().workspace.unsaved());
  DrivenModel again(path);
  CHECK(red_on_show(again) == 1);
}

TEST_CASE("frame pane: a change to a recording's calls is asked about, and saved as a recording") {
  const Scratch folder;
  const std::string path = folder.path("bug.recording");
  DrivenModel(save_two_draws(folder)).apply(SaveRecording{path});
  DrivenModel model(path);
  model.press(previous_call);
  CHECK_FALSE(model->get<Files>().inputs_unsaved());
  model.press(next_call);
  model.apply(AddCall{{.clear = TargetWire{{"picture"}}}});
  model.apply(Quit{});
  REQUIRE(model.asks_to_save());
  model.apply(Answer{Answer::save});
  REQUIRE(std::holds_alternative<FileDialog>(model->dialog()));
  model->apply(ShowDialog{});
  model.apply(SaveRecording{path});
  CHECK(model->get<Files>().quitting());
  CHECK(load_recording(path)->job().calls.size() == 3);
}

TEST_CASE("frame pane: a scene or a recording that does not open leaves what was open") {
  const Scratch folder;
  DrivenModel model(save_two_draws(folder));
  for (const std::string& path :
       {folder.write("bad.recording", "nonsense"), folder.write("bad.scene.toml", "version = ["),
        folder.write("gone.scene.toml", "version = 2\n[[calls]]\nfile = 'gone.wgsl'")}) {
    model.apply(OpenShader{path});
    CHECK(model->notice()->severity == Severity::error);
    CHECK(red_on_show(model) == 0.5);
  }
}

}  // namespace
}  // namespace shadestep::test
