// The lesson on passes, with the scripts that it lists.

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/installed.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/lessons/scripts.h"
#include "ui/ownpass/own_passes.h"
#include "ui/widgets/wording.h"

namespace shadestep::test {
namespace {

using namespace ui;

TEST_CASE("lesson: the learner's own pass solves a task, and no lesson brings one along" *
          doctest::skip(lacks_program("python3"))) {
  const Scratch folder;
  const std::string script = folder.path("mine.py");
  DrivenModel model;
  const lessons::LessonProgress& progress = model->get<lessons::LessonProgress>();
  const auto& own_passes = model->get<Steps>().lowering.own_passes;
  const auto save_script = [&] {
    model.apply(lessons::save_last_script(*model));
    model.apply(std::get<FileDialog>(model->dialog()).chosen(script));
    model.apply(ShowDialog{});
  };
  const auto is_met = [&] {
    model.apply(RunOwnPassesAgain{});
    CHECK(progress.marks()->request.submission.own_pass == "mine");
    return lessons::all_met(progress.marks()->goals);
  };

  model.apply(AddOwnPass{{"earlier", "cat"}});
  model.apply(OpenLesson{"own-pass", 1});
  save_script();
  CHECK(own_passes.empty());
  CHECK_FALSE(progress.attempt().solved);
  model.apply(AddOwnPass{{"mine", script}});
  CHECK(progress.attempt().solved);

  model.apply(LessonCommand(TurnPage{2}));
  CHECK(own_passes.empty());
  model.apply(LessonCommand(TurnPage{5}));
  save_script();
  CHECK_FALSE(is_met());
  const std::string mended =
      replaced(replaced(read_file(script), "!= 2:", "!= 2 or x.get(\"effects\"):"), "%s * %s",
               "((%s) * (%s))");
  folder.write("mine.py", mended + "sys.exit(1)\n");
  CHECK_FALSE(is_met());
  CHECK(progress.marks()->goals.at(0).text.starts_with("It wrote no shader"));
  folder.write("mine.py", mended);
  CHECK(is_met());

  model.apply(LessonCommand(TurnPage{7}));
  CHECK_FALSE(is_met());
  model.apply(LessonCommand(ShowSolution{}));
  save_script();
  CHECK(is_met());

  model.apply(OpenLesson{"order"});
  model.apply(OpenLesson{"own-pass", 1});
  CHECK(own_passes.empty());
}

}  // namespace
}  // namespace shadestep::test
