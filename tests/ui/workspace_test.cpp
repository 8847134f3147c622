// Editing, saving and joining files, through the model's commands.

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/data/run_data.h"
#include "ui/handout/exporter.h"

namespace shadestep::test {
namespace {

using namespace ui;

const std::string small_shader = "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }\n";

void type(DrivenModel& model, const std::string& text) { model.apply(EditText{{.text = text}}); }

const std::string& text_of(DrivenModel& model) {
  return model->get<Files>().workspace.document().buffer().text();
}

TEST_CASE("workspace: a text with errors keeps the last good steps and picture") {
  const Scratch scratch;
  DrivenModel model(scratch.write("a.wgsl", small_shader));
  const auto picture = model->get<Preview>().rendered()->after.picture;
  const Lowered* steps = model->get<Steps>().lowered();
  REQUIRE(picture);
  type(model, "oops ");
  CHECK(model->get<Steps>().outdated());
  CHECK(model->get<Steps>().lowered() == steps);
  CHECK(model->get<Preview>().rendered()->after.picture == picture);
  REQUIRE_FALSE(model->get<Problems>().list().empty());
  CHECK(model->get<Problems>().list()[0].place == "a.wgsl:1:1");
  model.apply(EditText{{.action = TextEdit::Action::undo}});
  CHECK_FALSE(model->get<Steps>().outdated());
  CHECK_FALSE(model->get<Files>().workspace.unsaved());
}

TEST_CASE("workspace: saving keeps the file's line ends and byte-order mark") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", "\xEF\xBB\xBF// one\r\n// two");
  DrivenModel model(path);
  model.apply(EditText{{.action = TextEdit::Action::paste, .text = "// a\n// b"}});
  model.apply(EditText{{.action = TextEdit::Action::new_line}});
  model.apply(SaveShader{});
  CHECK(read_file(path) == "\xEF\xBB\xBF// a\r\n// b\r\n// one\r\n// two");
}

TEST_CASE("workspace: whatever would close an edited shader asks first") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", small_shader);
  DrivenModel model(path);
  type(model, " ");
  for (const Command& command : {Command(Quit{}), Command(NewShader{}), Command(OpenExample{1}),
                                 Command(OpenShader{path})}) {
    model.apply(command);
    CHECK(model.asks_to_save());
    model.apply(Answer{Answer::cancel});
    CHECK_FALSE(model->get<Files>().quitting());
    CHECK(text_of(model) == " " + small_shader);
  }
  model.apply(NewShader{});
  model.apply(Answer{Answer::discard});
  CHECK(read_file(path) == small_shader);
  CHECK(model->get<Files>().workspace.name() == "untitled.wgsl");
  CHECK(model->get<Problems>().list().empty());

  type(model, "// mine\n");
  model.apply(Quit{});
  model.apply(Answer{Answer::save});
  CHECK(std::get<FileDialog>(model->dialog()).title == "Save the shader");
  model.apply(SaveShader{scratch.path("no folder/b.wgsl")});
  CHECK_FALSE(model->get<Files>().quitting());
  model.apply(Quit{});
  model.apply(Answer{Answer::save});
  model.apply(SaveShader{scratch.path("b.wgsl")});
  CHECK(model->get<Files>().quitting());
  CHECK(read_file(scratch.path("b.wgsl")).starts_with("// mine\n"));
}

TEST_CASE("workspace: a draft waits to be run, and only a save or a discard deletes it") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", small_shader);
  {
    DrivenModel lost(path);
    lost->get<Files>().remember_in(scratch.path("state"));
    type(lost, "/*mine*/");
  }
  DrivenModel model;
  model->get<Files>().remember_in(scratch.path("state"));
  type(model, " ");
  CHECK(text_of(model).find("/*mine*/") != std::string::npos);
  CHECK(model->get<Steps>().lowered() != nullptr);
  CHECK_FALSE(model->get<Preview>().rendered());
  model.press({.key = letter('R'), .ctrl = true});
  CHECK(model->get<Preview>().rendered().value().after.picture);

  model.apply(Quit{});
  model.apply(Answer{Answer::cancel});
  CHECK_FALSE(std::filesystem::is_empty(scratch.path("state/drafts")));
  SUBCASE("save") { model.apply(SaveShader{}); }
  SUBCASE("discard, to quit") {
    model.apply(Quit{});
    model.apply(Answer{Answer::discard});
  }
  SUBCASE("discard, to open another") {
    model.apply(OpenExample{1});
    model.apply(Answer{Answer::discard});
  }
  CHECK(std::filesystem::is_empty(scratch.path("state/drafts")));
}

TEST_CASE("workspace: an example that is saved on the way out takes its inputs along") {
  const Scratch scratch;
  DrivenModel model;
  Scene scene = model->get<Files>().scene;
  scene.values["noise[1]"] = {7};
  model.apply(SetScene{scene});
  type(model, " ");
  model.apply(Quit{});
  model.apply(Answer{Answer::save});
  model.apply(SaveShader{scratch.path("new.wgsl")});
  CHECK(model->get<Files>().quitting());
  DrivenModel again(scratch.path("new.wgsl"));
  again.apply(OpenShader{scratch.path("new.wgsl")});
  CHECK(again->get<Files>().scene.values.at("noise[1]") == Numbers{7});
  CHECK(again->get<Files>().scene.size == scene.size);
}

TEST_CASE("workspace: a file that has gone from the disk is not given up unasked") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", small_shader);
  DrivenModel model(path);
  std::filesystem::remove(path);
  for (int second = 0; second < 6; ++second) {
    model.tick();
  }
  REQUIRE(model->notice());
  CHECK(model->notice()->text.starts_with("`a.wgsl` is no longer on disk"));
  model.apply(Quit{});
  CHECK_FALSE(model->get<Files>().quitting());
  model.apply(Answer{Answer::save});
  CHECK(read_file(path) == small_shader);
  CHECK(model->get<Files>().quitting());
}

TEST_CASE("workspace: edits outlive the removal of the working folder") {
  namespace fs = std::filesystem;
  const Scratch scratch;
  const std::string text = "const one = 1;\n";
  fs::create_directory(scratch.path("gone"));
  scratch.write("gone/a.wgsl", text);
  struct WayBack {
    fs::path folder = fs::current_path();
    ~WayBack() {
      std::error_code ignored;
      fs::current_path(folder, ignored);
    }
  } const way_back;
  {
    DrivenModel model;
    fs::current_path(scratch.path("gone"));
    model.apply(OpenShader{"a.wgsl"});
    model->get<Files>().remember_in(scratch.path("state"));
    fs::remove_all(scratch.path("gone"));
    type(model, "/* mine */");
    model.apply(ask_to_save_shader());
    CHECK(std::holds_alternative<FileDialog>(model->dialog()));
  }
  CHECK(!Recovery(scratch.path("state")).take_over("other.wgsl"));
  const std::optional<Document> restored = Recovery(scratch.path("state")).take_over("");
  REQUIRE(restored);
  CHECK(restored->path().empty());
  CHECK(restored->buffer().text() == "/* mine */" + text);
}

TEST_CASE("workspace: no picture, buffer or page replaces the open shader") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", small_shader);
  DrivenModel model(path);
  for (const Command& command : {Command(SavePicture{path}), Command(SaveBuffer{path}),
                                 Command(handout::ExportPage{path})}) {
    model.apply(Announce{"nothing yet"});
    model.apply(command);
    CHECK(model->notice()->text.find("was not replaced") != std::string::npos);
    CHECK(read_file(path) == small_shader);
  }
}

TEST_CASE("workspace: a damaged scene stays among the problems until it is mended") {
  const Scratch scratch;
  const std::string scene = scratch.write("a.scene.toml", "version = 1\nsize = [");
  DrivenModel model;
  model.apply(OpenShader{scratch.write("a.wgsl", small_shader)});
  REQUIRE(model->get<Problems>().list().size() == 1);
  CHECK(model->get<Problems>().list()[0].message.starts_with("the saved inputs are not in use"));
  const auto written = std::filesystem::last_write_time(scene);
  scratch.write("a.scene.toml", "version = 1\n");
  std::filesystem::last_write_time(scene, written + std::chrono::seconds(1));
  model.settle();
  CHECK(model->get<Problems>().list().empty());
}

TEST_CASE("workspace: a change on disk waits for the user's choice") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", small_shader);
  DrivenModel model(path);
  type(model, "/*mine*/");
  scratch.write("a.wgsl", "/*theirs*/" + small_shader);
  model.apply(SaveShader{});
  CHECK(model->get<Files>().workspace.conflict() == 0);
  CHECK(text_of(model) == "/*mine*/" + small_shader);
  CHECK(read_file(path) == "/*theirs*/" + small_shader);
  SUBCASE("mine") {
    model.apply(ResolveConflict{true});
    model.apply(SaveShader{});
    CHECK(read_file(path) == "/*mine*/" + small_shader);
  }
  SUBCASE("theirs") {
    model.apply(ResolveConflict{false});
    CHECK(model->get<Steps>().checked()->source->text() == "/*theirs*/" + small_shader);
  }
  CHECK_FALSE(model->get<Files>().workspace.unsaved());
}

TEST_CASE("workspace: joined files are one shader, and problems lead to the right one") {
  const Scratch scratch;
  const std::string common = scratch.write("common.wgsl", "\nconst grey = half;\n");
  DrivenModel model(
      scratch.write("a.wgsl", "@fragment fn main() -> @location(0) vec4f { return vec4f(grey); }"));
  CHECK(model->get<Problems>().list().at(0).place == "a.wgsl:1:58");
  model.apply(JoinFile{common});
  CHECK(model->get<Problems>().list().at(0).place == "common.wgsl:2:14");
  model.apply(ShowProblem{0});
  CHECK(model->get<Files>().workspace.document().title() == "common.wgsl");
  model.apply(EditText{{.action = TextEdit::Action::word_right, .erase = true}});
  type(model, "0.5");
  CHECK(model->get<Problems>().list().empty());
  model.apply(JoinFile{common, false});
  CHECK(model->get<Files>().workspace.file_count() == 2);
  model.apply(SaveShader{});
  CHECK(read_file(common) == "\nconst grey = 0.5;\n");
  model.apply(JoinFile{common, false});
  CHECK(model->get<Problems>().list().at(0).place == "a.wgsl:1:58");
}

}  // namespace
}  // namespace shadestep::test
