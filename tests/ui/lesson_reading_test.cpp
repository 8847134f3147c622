// The lesson format: what is read from a file, and where its mistakes are reported.

#include <doctest/doctest.h>

#include <algorithm>
#include <regex>

#include "tests/support/process.h"
#include "ui/lessons/lesson.h"

namespace shadestep::test {
namespace {

using namespace ui::lessons;

constexpr std::string_view header = "# Red\n\n```lesson\nversion 1\nshader a.wgsl\n```\n";

Reading read_text(const std::string& markdown) {
  const Scratch folder;
  folder.write("a.wgsl",
               "@fragment fn main() -> @location(0) vec4f {\n  return vec4f(1, 0, 0, 1);\n}\n");
  return read_lesson(folder.write("a.md", markdown));
}

TEST_CASE("lessons: each of ours has its own shader, asks for a prediction and ends with an edit") {
  std::vector<std::string> shaders;
  for (const std::string_view name : built_in_lessons()) {
    CAPTURE(name);
    const auto lesson = read_lesson(std::string(name)).lesson;
    REQUIRE(lesson);
    CHECK(std::ranges::any_of(lesson->pages, &Page::is_question));
    CHECK(lesson->pages.back().is_task());
    CHECK(std::ranges::count(shaders, lesson->start.text) == 0);
    for (const Page& page : lesson->pages) {
      CAPTURE(page.title);
      CHECK(page.hints.empty() == !page.rest);
      CHECK(std::ranges::none_of(page.choices,
                                 [](const Choice& choice) { return choice.feedback.empty(); }));
    }
    shaders.push_back(lesson->start.text);
  }
  CHECK(shaders.size() == 12);
}

TEST_CASE("lessons: a mistake is reported with its line") {
  struct Case {
    std::string text;
    uint32_t line;
    std::string_view words;
  };
  const std::string page = std::string(header) + "## One\n";  // Seven lines.
  const std::string newer = "# Red\n\n```lesson\nversion 2\nshader a.wgsl\n```\n## One\n";
  const Case cases[] = {
      {page + "- [ ] A\n  - No.\n- [x] B\n\nB.\n", 9, "needs 'version 2'"},
      {newer + "- [ ] A\n  - No.\n  - Never.\n- [x] B\n\nB.\n", 10, "one item of feedback"},
      {newer + "```hint\nThink.\n```\n", 8, "needs a question or a task"},
      {newer + "```hint\nOne.\n\nTwo.\n```\n", 8, "one paragraph"},
      {newer + "```show\nbarrier 1\n```\n", 9, "needs a line 'trace invocation"},
      {newer + "```show\nbarrier 0\ntrace invocation 0\n```\n", 9, "count from 1"},
      {newer + "```show\ngpu navi99\n```\n", 9, "'navi99' is no GPU"},
      {newer + "```show\npasses ./script.py\n```\n", 9, "is no kind of passes"},
      {newer + "```check\nmemory tile[0] = 1\n```\n", 9, "needs a 'barrier'"},
      {newer + "```check\nvisits loop test = 1\n```\n", 9, "needs a 'trace'"},
      {newer + "```check\nhazard race\n```\n", 9, "no kind of hazard"},
      {"# Red\n## One\n", 1, "needs a fenced 'lesson' block"},
      {"# Red\n```lesson\nversion 3\ncolour red\n```\n", 3, "version 3"},
      {"# Red\n```lesson\nversion 1\nshader b.wgsl\n```\n", 4, "b.wgsl"},
      {std::string(header), 1, "needs a page"},
      {page + "```show\ntarget metal\n```\n", 9, "'metal' is no target"},
      {page + "```show\n\nskip robust\n```\n", 10, "no pass is named 'robust'"},
      {page + "```show\nstep std140\ncode diff\n```\n", 9, "no step 'std140'"},
      {page + "```show\nselect blue\n```\n", 9, "no 'blue'"},
      {page + "```show\ntrace pixel 1.5, 2\n```\n", 9, "whole numbers"},
      {page + "```shwo\nstep source\n```\n", 8, "'shwo' is no kind of block"},
      {page + "```check\npixel 1, 1 = red\n```\n", 9, "'red' is no number"},
      {page + "```check\nvalue x = 1\n```\n", 9, "needs a 'trace'"},
      {page + "```check\notherwise Alas.\n```\n", 9, "must follow a claim"},
      {page + "Which?\n\n- [ ] This\n- [ ] That\n\nThat.\n", 10, "marked as right"},
      {page + "- [x] This\n", 8, "needs an answer"},
      {page + "```goal\ncompiles\n```\n", 8, "needs a 'solution'"},
      {page + "```edit\n-  return blue;\n```\n", 9, "does not have these lines"},
      {page + "Look:\n\n![a picture](a.png)\n", 10, "image"},
      {page + "```show\nstep source\n\nNo fence closes it.\n", 11, "'No' is no direction"},
      {page + "```show\nstep source\n\nOpen.\n## Two\n```check\ncompiles\n```\n", 8, "not closed"},
      {page + "- [] This\n- [x] That\n\nThat.\n", 8, "a choice starts with"},
      {page + "Which?\n\n[ ] This\n[x] That\n\nThat.\n", 10, "a choice starts with"},
      {page + "- [x] This\n\nThis.\n", 8, "at least two choices"},
      {page + "##Two\n", 8, "with a space"},
      {page + "```show\nzoom 900, 9\n```\n", 9, "outside the picture"},
      {page + "```show\nselect blue\n```\n- [ ] A\n- [x] B\n```show\ncode diff\n```\n", 9,
       "no 'blue'"},
      {page + "caf\xE9\n", 8, "UTF-8"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.text);
    const Reading reading = read_text(each.text);
    CHECK_FALSE(reading.lesson);
    REQUIRE(reading.mistakes.size() == 1);
    CHECK(reading.source.place(reading.mistakes[0].span.begin).line == each.line);
    CHECK_MESSAGE(reading.mistakes[0].message.find(each.words) != std::string::npos,
                  reading.mistakes[0].message);
  }
}

TEST_CASE("lessons: a file from Windows or a web page reads as a clean one does") {
  const std::string clean = std::string(header) +
                            "## One\n```show\ntarget glsl \nselect vec4f(1,\n```\nWhich?\n- [ ] "
                            "This\n- [X] That\n\nThat.\n"
                            "```edit\n-return vec4f(1, 0, 0, 1);\n+  return vec4f(1);\n```\n";
  for (const std::string& text :
       {clean, std::regex_replace(clean, std::regex(" "), "\u00A0"),
        "\xEF\xBB\xBF" + std::regex_replace(clean, std::regex("\n"), "\r\n")}) {
    const auto lesson = read_text(text).lesson;
    REQUIRE(lesson);
    CHECK(lesson->title == "Red");
    const Page& page = lesson->pages.at(0);
    CHECK(page.opening.page_setup.target() == Target::glsl);
    CHECK(page.opening.page_setup.select == "vec4f(1,");
    CHECK(page.choices.at(1).right);
    CHECK(page.rest->page_setup.text.ends_with("{\n  return vec4f(1);\n}\n"));
  }
}

TEST_CASE("lessons: what version 2 takes as feedback and a hint is prose in version 1") {
  const std::string page = "## One\n- [ ] A\n- [x] B\n  - Yes.\n\n```hint\nSee `x`.\n```\nB.\n";
  const Page old = read_text(std::string(header) + page).lesson->pages.at(0);
  CHECK(old.choices[1].feedback.empty());
  CHECK(old.hints.empty());
  CHECK(old.rest->prose.size() == 3);

  const Page now =
      read_text("# Red\n```lesson\nversion 2\nshader a.wgsl\n```\n" + page).lesson->pages.at(0);
  CHECK(plain_text(now.choices[1].feedback) == "Yes.");
  CHECK(plain_text(now.hints.at(0)) == "See `x`.");
  CHECK(now.rest->prose.size() == 1);
}

TEST_CASE("lessons: prose may start with an escaped box") {
  CHECK(read_text(std::string(header) + "## One\n\\[x\\] is an index.\n").lesson);
}

TEST_CASE("lessons: the shader's path may have backslashes") {
  CHECK(read_text("# Red\n```lesson\nversion 1\nshader .\\a.wgsl\n```\n## One\n").lesson);
}

TEST_CASE("lessons: the manual's example is a lesson that holds") {
  const std::string manual = read_file("docs/lessons.md");
  const auto block = [&](const std::string& opening, const std::string& closing) {
    const size_t begin = manual.find(opening) + opening.size();
    return manual.substr(begin, manual.find(closing, begin) - begin);
  };
  const Scratch folder;
  folder.write("stripes.wgsl", block("```wgsl\n", "```"));
  const Finished finished = run_shadestep({"lesson", "--check", "--timeout", "60",
                                           folder.write("a.md", block("````markdown\n", "````"))});
  INFO(finished.out, finished.err);
  CHECK(finished.status == 0);
  CHECK(finished.out.find("With the solution") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
