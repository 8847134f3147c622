// Lessons, the gallery and export, through the window's model and in the real window.

#include "ui/lessons/lesson_progress.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/ui/driven_model.h"
#include "tests/ui/real_window.h"
#include "ui/debugger/debugger.h"
#include "ui/gallery/gallery.h"
#include "ui/graph/graphs.h"
#include "ui/handout/exporter.h"
#include "ui/verify/background_verifier.h"
#include "ui/workgroup/whole_workgroup.h"

namespace shadestep::test {
namespace {

using namespace ui;

void act(DrivenModel& model, const LessonCommand& command) { model.apply(command); }

TEST_CASE("lesson: a page drives the window, and its answer waits for a prediction") {
  DrivenModel model;
  model.apply(OpenLesson{"discard"});
  CHECK(model->get<Files>().workspace.name() == "copper.wgsl");
  CHECK(model->get<Files>().workspace.source()->text(model->get<Steps>().selection().span) ==
        "dpdx(height)");
  CHECK(model->get<Steps>().selection().node);

  act(model, TurnPage{1});
  CHECK(model->get<Steps>().current().applies_pass());
  CHECK_FALSE(model->get<lessons::LessonProgress>().attempt(1).revealed);
  act(model, Predict{0});
  CHECK(model->get<Steps>().current().name == "demote-to-helper");
  CHECK(model->get<Steps>().current().switched_off());
  CHECK(model->get<lessons::LessonProgress>().marks()->rest.at(0).text.ends_with(
      "take a derivative after a neighbour has discarded."));
  CHECK(model->get<Preview>().close_up.value().pixel == std::array{318U, 281U});
  act(model, Predict{1});
  CHECK(model->get<lessons::LessonProgress>().attempt(1).choices == std::vector<size_t>{0});
  CHECK(model->get<lessons::LessonProgress>().shows_feedback(1));
  CHECK_FALSE(model->get<lessons::LessonProgress>().shows_feedback(2));

  act(model, TurnPage{3});
  CHECK(model->get<Steps>().current().applies_pass());
  CHECK_FALSE(model->get<Preview>().close_up);
  act(model, Predict{2});
  CHECK(model->get<Debugger>().pick() == Pick{Stage::fragment, {318, 281, 0}});
  CHECK(model->get<Debugger>().recording() != nullptr);

  model.apply(OpenExample{1});
  CHECK_FALSE(model->get<lessons::LessonProgress>().is_open());
}

TEST_CASE("lesson: a question with two right choices waits for two") {
  DrivenModel model;
  const lessons::LessonProgress& progress = model->get<lessons::LessonProgress>();
  model.apply(OpenLesson{"loops", 5});
  REQUIRE(progress.page().right_choices() == 2);
  act(model, Predict{0});
  act(model, Predict{0});
  CHECK_FALSE(progress.attempt().revealed);
  CHECK(progress.shows_feedback(0));
  CHECK_FALSE(progress.shows_feedback(2));
  act(model, Predict{2});
  CHECK(progress.attempt().revealed);
}

TEST_CASE("lesson: a page can open the graph with a path, a barrier, and the driver's code") {
  DrivenModel model;
  model.apply(OpenLesson{"loops", 2});
  act(model, Predict{2});
  CHECK(model->shows(graph_pane));
  CHECK(model->get<Graphs>().path().counts != nullptr);
  act(model, StartOver{});
  CHECK(model->shows(graph_pane));
  CHECK_FALSE(model->get<Graphs>().shows_path());
  act(model, TurnPage{6});
  CHECK(model->get<Steps>().current().name == "machine-code");
  CHECK(model->get<Steps>().machine.gpu == "navi21");

  const Scratch folder;
  folder.write("a.wgsl", read_file("assets/lessons/quilt.wgsl"));
  model.apply(OpenLesson{folder.write("a.md",
                                      "# A\n```lesson\nversion 2\nshader a.wgsl\n```\n## One\n"
                                      "```show\ntrace invocation 1, 1, 0\nbarrier 2\n```\n")});
  CHECK(model->get<Steps>().machine.gpu.empty());
  CHECK(model->shows(workgroup_pane));
  CHECK(model->get<WholeWorkgroup>().phase() == 1);
}

TEST_CASE("lesson: a task has its goal's picture, and a shader's error is told once") {
  DrivenModel model;
  const lessons::LessonProgress& progress = model->get<lessons::LessonProgress>();
  model.apply(OpenLesson{"uniformity", 4});
  CHECK(std::ranges::count_if(progress.marks()->goals, [](const lessons::Finding& goal) {
          return !goal.text.empty();
        }) == 1);
  CHECK(progress.marks()->goal.value().picture);
  CHECK_FALSE(progress.marks()->goal->difference);

  model.apply(OpenLesson{"out-of-bounds", 4});
  CHECK(progress.marks()->goal.value().pixels > 1000);
  act(model, ApplySolution{});
  CHECK(progress.marks()->goal->difference);
  CHECK(progress.marks()->goal->pixels == 0);
}

TEST_CASE("lesson: only an edit solves a task, and it outlasts a turn of the page") {
  DrivenModel model;
  model.apply(OpenLesson{"padding"});
  act(model, TurnPage{4});
  model.apply(SwitchPass{"pad-structs", true});
  model.apply(SetTarget{Target::vulkan});
  act(model, ShowSolution{});
  CHECK_FALSE(model->get<lessons::LessonProgress>().attempt(4).solved);

  act(model, ApplySolution{});
  CHECK(model->get<lessons::LessonProgress>().attempt(4).solved);
  const auto edited = [&] {
    return model->get<Files>().workspace.source()->text().find("turn: vec4f") != std::string::npos;
  };
  act(model, TurnPage{0});
  CHECK_FALSE(edited());
  act(model, TurnPage{4});
  CHECK(edited());
  act(model, StartOver{});
  CHECK_FALSE(edited());
  CHECK_FALSE(model->get<lessons::LessonProgress>().attempt(4).solved);
}

TEST_CASE("lesson: nothing takes the place of a learner's edit unasked") {
  DrivenModel model;
  model.apply(OpenLesson{"padding"});
  act(model, TurnPage{4});
  model.apply(EditText{{.text = "/*mine*/"}});
  const auto edited = [&] {
    return model->get<Files>().workspace.source()->text().find("/*mine*/") != std::string::npos;
  };
  const auto asks = [&](const Command& command) {
    model.apply(command);
    const bool asked = model.asks_to_save();
    model.apply(Answer{Answer::cancel});
    return asked && edited() && model->get<Files>().pages.has_value();
  };
  const Command digit = action_for({letter('2')}, false)->command(*model);
  for (const Command& command :
       {digit, Command(NewShader{}), Command(OpenLesson{"order"}), Command(Quit{}),
        Command(LessonCommand(StartOver{})), Command(LessonCommand(ApplySolution{}))}) {
    CHECK(asks(command));
  }
  act(model, TurnPage{0});
  CHECK_FALSE(edited());
  CHECK(asks(digit));
  model.apply(digit);
  model.apply(Answer{Answer::discard});
  CHECK_FALSE(edited());
  CHECK_FALSE(model->get<Files>().pages.has_value());
}

TEST_CASE("lesson: a trace opens at the value that its page speaks of") {
  DrivenModel model;
  model.apply(OpenLesson{"order"});
  act(model, Predict{0});
  const Debugger& debugger = model->get<Debugger>();
  REQUIRE(debugger.recording() != nullptr);
  CHECK(debugger.recording()->name(debugger.paused_state().event) == "ends");
  CHECK(debugger.recording()->value(debugger.paused_state().event)->brief() == "(0, 16)");
}

TEST_CASE("lesson: the likely wrong answers solve no task") {
  struct Case {
    std::string lesson;
    std::string old;
    std::string wrong;
  };
  const Case cases[] = {
      {"out-of-bounds", "palette[layer]", "palette[select(max(layer, 0), 5, layer > 6)]"},
      {"array-length", "arrayLength(&rainbow.bands)", "(arrayLength(&rainbow.bands) - 40) / 16"},
      {"array-length", "arrayLength(&rainbow.bands)", "(arrayLength(&rainbow.bands) - 48) / 16"},
      {"uniformity", "return night;", "_ = night;"},
      {"textures", "texel.a < 0.5", "texel.a < 0.9"},
      {"barriers",
       "workgroupBarrier(); // Second.\n  tile[me.y][me.x] += below;\n  workgroupBarrier();",
       "tile[me.y][me.x] += below;"},
  };
  lessons::Player player(std::make_shared<Runner>(RunnerOptions{.program = shadestep_path()}), 60);
  for (const Case& each : cases) {
    CAPTURE(each.wrong);
    const auto lesson = lessons::read_lesson(each.lesson).lesson;
    const lessons::Page& task = lesson->pages.back();
    lessons::PageSetup page_setup = task.opening.page_setup;
    page_setup.text.replace(page_setup.text.find(each.old), each.old.size(), each.wrong);
    const lessons::PlayedSetup played = player.play(lesson->shader_name, page_setup);
    REQUIRE(!played.failure());
    CHECK_FALSE(
        lessons::all_met(lessons::examine(player, *lesson, page_setup, played, task.goals)));
  }
}

TEST_CASE("lesson: a teacher mends a lesson, and reads it again on the same page") {
  const Scratch folder;
  folder.write("a.wgsl", "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }");
  const auto write = [&](const std::string& target) {
    return folder.write(
        "a.md", "# A\n```lesson\nversion 1\nshader a.wgsl\n```\n## One\n## Two\n```show\ntarget " +
                    target + "\ncode discard-lab\n```\n");
  };
  DrivenModel model;
  model.apply(OpenLesson{write("glsl")});
  act(model, TurnPage{1});
  model.apply(OpenLesson{write("metal")});
  CHECK(model->get<lessons::LessonProgress>().reading().mistakes.size() == 1);
  act(model, TurnPage{0});
  model.apply(OpenLesson{write("msl")});
  CHECK(model->get<Files>().target() == Target::msl);
  CHECK(model->shows(discard_lab_pane));

  model.apply(OpenLesson{folder.path("absent.md")});
  CHECK(model->notice()->severity == Severity::error);
  CHECK(model->get<Files>().pages.has_value());
}

TEST_CASE("lesson: the shader imports from where it lies, and is still never saved over") {
  const Scratch folder;
  folder.write("tint.wesl", "const tint = vec4f(1);");
  folder.write("a.wesl",
               "@fragment fn main() -> @location(0) vec4f { return package::tint::tint; }");
  DrivenModel model;
  model.apply(OpenLesson{folder.write(
      "a.md", "# A\n```lesson\nversion 1\nshader a.wesl\n```\n## One\n```show\nstep link\n```\n")});
  model.settle();
  REQUIRE(model->get<Steps>().lowered() != nullptr);
  CHECK(model->get<Steps>().current().is_link());
  CHECK(model->get<Files>().workspace.used_files().size() == 2);
  CHECK(model->get<Files>().workspace.path().empty());
}

TEST_CASE("gallery: the device draws a picture for every card") {
  DrivenModel model;
  for (const Shelf shelf : {Shelf::examples, Shelf::lessons}) {
    model.apply(DrawThumbnails{shelf});
    for (const GalleryItem& item : items_on(shelf)) {
      CAPTURE(item.title);
      CHECK(model->get<Gallery>().thumbnail(item) != nullptr);
      CHECK(std::ranges::count(registry().all<Action>(), item.title, &Action::name) == 1);
    }
  }
}

TEST_CASE("gallery: another device draws its own pictures") {
  DrivenModel model;
  const Machine usual = model->get<Steps>().machine;
  Machine absent = usual;
  absent.runner.device = "no such device";
  for (const Machine& machine : {absent, usual}) {
    model.apply(assign(&Steps::machine, machine));
    model.apply(DrawThumbnails{Shelf::lessons});
    CHECK((model->get<Gallery>().thumbnail(items_on(Shelf::lessons)[0]) != nullptr) ==
          (machine.runner.device == usual.runner.device));
  }
}

TEST_CASE("export: the window writes what is open, says when it cannot, and can be cancelled") {
  const Scratch folder;
  DrivenModel model;
  model.apply(OpenShader{
      folder.write("a.wgsl", "@fragment fn white() -> @location(0) vec4f { return vec4f(1); }")});
  model.apply(handout::ExportPage{folder.path("a.html")});
  CHECK(read_file(folder.path("a.html")).find("--entry white") != std::string::npos);
  model.apply(handout::ExportPage{folder.path("absent/a.html")});
  CHECK(model->notice()->severity == Severity::error);

  model.apply(OpenLesson{"array-length"});
  for (const Command& cancel : {Command(handout::CancelExport{}), Command(Cancel{})}) {
    model->apply(handout::ExportPage{folder.path("b.html")});
    CHECK(model->get<handout::Exporter>().progress());
    model->apply(Quit{});
    CHECK_FALSE(model->get<Files>().quitting());
    model.apply(cancel);
    CHECK_FALSE(std::filesystem::exists(folder.path("b.html")));
    model.apply(Announce{"in place of the warning"});
  }
  model.apply(handout::ExportPage{folder.path("b.html")});
  CHECK(read_file(folder.path("b.html")).find(" answer</summary>") != std::string::npos);
}

TEST_CASE("export: the window asks before a page takes in a file from outside") {
  const Scratch folder;
  const Scratch elsewhere;
  const std::string secret = elsewhere.write("secret.wgsl", "const secret = 1;");
  folder.write("a.scene.toml", "version = 1\nprepend = '" + secret + "'");
  DrivenModel model;
  model.apply(OpenShader{folder.write("a.wgsl", "@compute @workgroup_size(1) fn main() {}")});
  model.apply(handout::ExportPage{folder.path("a.html")});
  const ButtonDialog question = std::get<ButtonDialog>(model->dialog());
  CHECK_FALSE(std::filesystem::exists(folder.path("a.html")));
  CHECK(question.files == std::vector{std::filesystem::canonical(secret).string()});
  model.apply(question.buttons.back().command);
  CHECK(read_file(folder.path("a.html")).find("secret.wgsl") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
