// A learner's progress, from one window to the next.

#include <doctest/doctest.h>

#include <filesystem>

#include "tests/support/process.h"
#include "tests/ui/driven_model.h"

namespace shadestep::test {
namespace {

using namespace ui;

const std::string asking_page = "## Ask\n- [ ] This\n- [x] That\n\n```hint\nThink.\n```\nThat.\n";
const std::string task_page =
    "## Do\n```goal\ncode has 0.75\n```\n```solution\n-const red = 0.5;\n+const red = 0.75;\n```\n";

struct Course {
  Scratch folder;
  std::string state = folder.path("state");
  std::string path = write(asking_page + task_page);

  std::string write(const std::string& pages, const std::string& comment = "") const {
    folder.write(
        "a.wgsl",
        "const red = 0.5;\n@compute @workgroup_size(1) fn main() { _ = red; }\n" + comment);
    return folder.write("a.md", "# A\n```lesson\nversion 2\nshader a.wgsl\n```\n" + pages);
  }

  std::vector<std::filesystem::path> files(const std::string& extension) const {
    std::vector<std::filesystem::path> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(state + "/lessons")) {
      if (entry.path().extension() == extension) {
        found.push_back(entry.path());
      }
    }
    return found;
  }
};

// Opens the lesson before it knows the folder, as the command line does.
struct Learner {
  DrivenModel model;
  const lessons::LessonProgress& progress = model->get<lessons::LessonProgress>();

  explicit Learner(const Course& course, std::optional<size_t> page = {}) {
    model->apply(OpenLesson{course.path, page});
    model->get<Files>().remember_in(course.state);
    model.settle();
  }

  void act(const LessonCommand& command) { model.apply(command); }
  void type(const std::string& text) { model.apply(EditText{{.text = text}}); }
  bool has(const std::string& text) {
    return model->get<Files>().workspace.source()->text().find(text) != std::string::npos;
  }
};

void work_through(const Course& course) {
  Learner learner(course);
  learner.act(AskForHint{});
  learner.act(Predict{0});
  learner.act(TurnPage{1});
  learner.type("/*mine*/");
}

TEST_CASE("saved progress: it outlasts a crash, is private, and quitting need not ask") {
  const Course course;
  work_through(course);
  using std::filesystem::perms;
  REQUIRE(course.files(".page").size() == 2);
  CHECK(std::filesystem::status(course.files(".page")[0]).permissions() ==
        (perms::owner_read | perms::owner_write));
  CHECK(std::filesystem::status(course.state + "/lessons").permissions() == perms::owner_all);

  Learner again(course);
  CHECK(again.progress.page_index() == 1);
  CHECK(again.has("/*mine*/"));
  CHECK(again.progress.attempt(0) ==
        lessons::Attempt{.choices = {0}, .hints = 1, .revealed = true});
  again.act(ApplySolution{});
  CHECK(again.model.asks_to_save());
  again.model.apply(Answer{Answer::cancel});
  again.act(TurnPage{0});
  again.model.apply(Quit{});
  CHECK(again.model->get<Files>().quitting());

  CHECK(Learner(course, 1).has("/*mine*/"));
}

TEST_CASE("saved progress: it follows its pages through an edit of the lesson") {
  const Course course;
  work_through(course);
  course.write(
      "## New\n## Renamed" + task_page.substr(5) + "## Ask\n- [x] That\n- [ ] This\n\nThat.\n",
      "// New.\n");
  {
    Learner learner(course);
    CHECK(learner.progress.page_index() == 1);
    CHECK(learner.has("/*mine*/"));
    CHECK(learner.progress.attempt(2) == lessons::Attempt{.choices = {1}, .revealed = true});
  }
  course.write("## Ask\n- [x] Another\n- [ ] This\n\nAnother.\n");
  const Learner learner(course);
  CHECK(learner.progress.attempt(0) == lessons::Attempt{});
  CHECK(course.files(".page").empty());
  REQUIRE(course.files(".wgsl").size() == 1);
  CHECK(read_file(course.files(".wgsl")[0]).starts_with("/*mine*/"));
}

TEST_CASE("saved progress: neither another window's text nor a damaged file is written over") {
  const Course course;
  Learner first(course, 1);
  Learner second(course, 1);
  first.type("/*first*/");
  second.type("/*second*/");
  REQUIRE(course.files(".wgsl").size() == 1);
  CHECK(read_file(course.files(".wgsl")[0]).starts_with("/*first*/"));

  std::filesystem::resize_file(course.files(".page").at(0), 30);
  Learner third(course, 1);
  CHECK(third.progress.attempt() == lessons::Attempt{});
  third.type("/*third*/");
  CHECK(course.files(".wgsl").size() == 2);
}

TEST_CASE("saved progress: it is forgotten only after a question") {
  const Course course;
  work_through(course);
  Learner learner(course);
  learner.model.press(shifted(alt('X')));
  CHECK(course.files(".page").size() == 2);
  learner.model.apply(std::get<ButtonDialog>(learner.model->dialog()).buttons.back().command);
  CHECK(course.files(".page").empty());
  CHECK(learner.progress.page_index() == 0);
  learner.act(TurnPage{1});
  CHECK_FALSE(learner.has("/*mine*/"));
}

TEST_CASE("saved progress: where it cannot be written, quitting asks") {
  const Course course;
  std::filesystem::create_directory(course.state);
  course.folder.write("state/lessons", "a file in the folder's place");
  Learner learner(course, 1);
  learner.type("/*mine*/");
  learner.model.apply(Quit{});
  CHECK(learner.model.asks_to_save());
}

}  // namespace
}  // namespace shadestep::test
