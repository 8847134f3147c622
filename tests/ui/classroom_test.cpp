// Lessons, the gallery and export, through the window's model and in the real window.

#include "ui/lessons/classroom.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/ui/driven_model.h"
#include "tests/ui/real_window.h"
#include "ui/debugger/debugger.h"
#include "ui/gallery/gallery.h"
#include "ui/handout/exporter.h"
#include "ui/model/actions.h"

namespace shadestep::test {
namespace {

using namespace ui;

void act(DrivenModel& model, const LessonCommand& command) { model.apply(command); }

TEST_CASE("classroom: a page drives the window, and its answer waits for a prediction") {
  DrivenModel model;
  model.apply(OpenLesson{"discard"});
  CHECK(model->workspace().name() == "copper.wgsl");
  CHECK(model->workspace().source()->text(model->selection().span) == "dpdx(height)");
  CHECK(model->selection().node);

  act(model, TurnPage{1});
  CHECK(model->stop().kind == StopKind::pass);
  CHECK_FALSE(model->classroom().attempt(1).revealed);
  act(model, Predict{0});
  CHECK(model->stop().name == "demote-to-helper");
  CHECK(model->stop().kind == StopKind::skipped);
  CHECK(model->classroom().marks()->rest.at(0).text.ends_with(
      "take a derivative after a neighbour has discarded."));
  CHECK(model->classroom().zoom() == std::array{318U, 281U});
  act(model, Predict{1});
  CHECK(model->classroom().attempt(1).choice == 0);

  act(model, TurnPage{3});
  CHECK(model->stop().kind == StopKind::pass);
  CHECK_FALSE(model->classroom().zoom());
  act(model, Predict{2});
  CHECK(model->debugger().pick() == Pick{Stage::fragment, {318, 281, 0}});
  CHECK(model->debugger().recording() != nullptr);

  model.apply(OpenExample{1});
  CHECK_FALSE(model->classroom().is_open());
}

TEST_CASE("classroom: only an edit solves a task, and it outlasts a turn of the page") {
  DrivenModel model;
  model.apply(OpenLesson{"padding"});
  act(model, TurnPage{4});
  model.apply(SwitchPass{"pad-structs", true});
  model.apply(SetTarget{Target::vulkan});
  act(model, ShowSolution{});
  CHECK_FALSE(model->classroom().attempt(4).solved);

  act(model, ApplySolution{});
  CHECK(model->classroom().attempt(4).solved);
  const auto edited = [&] {
    return model->workspace().source()->text().find("turn: vec4f") != std::string::npos;
  };
  act(model, TurnPage{0});
  CHECK_FALSE(edited());
  act(model, TurnPage{4});
  CHECK(edited());
  act(model, StartOver{});
  CHECK_FALSE(edited());
  CHECK_FALSE(model->classroom().attempt(4).solved);
}

TEST_CASE("classroom: a teacher mends a lesson, and reads it again on the same page") {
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
  CHECK(model->classroom().reading().mistakes.size() == 1);
  act(model, TurnPage{0});
  model.apply(OpenLesson{write("msl")});
  CHECK(model->state().target() == Target::msl);
  CHECK(model->state().view.code == CodeTab::lab);

  model.apply(OpenLesson{folder.path("absent.md")});
  CHECK(model->notice()->severity == Severity::error);
  CHECK(model->in_lesson());
}

TEST_CASE("gallery: the device draws a picture for every card") {
  DrivenModel model;
  for (const Shelf shelf : {Shelf::examples, Shelf::lessons}) {
    model.apply(DrawThumbnails{shelf == Shelf::lessons});
    for (const Exhibit& exhibit : exhibits_on(shelf)) {
      CAPTURE(exhibit.title);
      CHECK(model->gallery().thumbnail(exhibit) != nullptr);
      CHECK(std::ranges::count(all_actions(), exhibit.title, &Action::name) == 1);
    }
  }
}

TEST_CASE("gallery: another device draws its own pictures") {
  DrivenModel model;
  const Machine usual = model->state().machine;
  Machine absent = usual;
  absent.runner.device = "no such device";
  for (const Machine& machine : {absent, usual}) {
    model.apply(SetMachine{machine});
    model.apply(DrawThumbnails{true});
    CHECK((model->gallery().thumbnail(exhibits_on(Shelf::lessons)[0]) != nullptr) ==
          (machine.runner.device == usual.runner.device));
  }
}

TEST_CASE("export: the window writes what is open, says when it cannot, and can be cancelled") {
  const Scratch folder;
  DrivenModel model;
  model.apply(OpenShader{
      folder.write("a.wgsl", "@fragment fn white() -> @location(0) vec4f { return vec4f(1); }")});
  model.apply(ExportPage{folder.path("a.html")});
  CHECK(read_file(folder.path("a.html")).find("--entry white") != std::string::npos);
  model.apply(ExportPage{folder.path("absent/a.html")});
  CHECK(model->notice()->severity == Severity::error);

  model.apply(OpenLesson{"array-length"});
  model->apply(ExportPage{folder.path("b.html")});
  CHECK(model->exporter().progress());
  model.apply(CancelExport{});
  CHECK_FALSE(std::filesystem::exists(folder.path("b.html")));
  model.apply(ExportPage{folder.path("b.html")});
  CHECK(read_file(folder.path("b.html")).find("Show the answer") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
