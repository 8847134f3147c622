// `shadestep lesson --check`, on our lessons and on a teacher's.

#include <doctest/doctest.h>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view shader = R"(@fragment fn main() -> @location(0) vec4f {
  var red = 0.25;
  red += 0.25;
  return vec4f(red, 0, 0, 1);
}
)";

// Its page starts on line 8.
Finished check(const std::string& page) {
  const Scratch folder;
  folder.write("a.wgsl", shader);
  return run_shadestep(
      {"lesson", "--check", "--timeout", "60",
       folder.write("a.md", "# Red\n\n```lesson\nversion 1\nshader a.wgsl\n```\n## One\n" + page)});
}

void expect(const Finished& finished, int status, std::initializer_list<std::string_view> words) {
  INFO(finished.out, finished.err);
  CHECK(finished.status == status);
  for (const std::string_view each : words) {
    CHECK_MESSAGE((finished.out + finished.err).find(each) != std::string::npos, each);
  }
}

TEST_CASE("lesson: all of ours play as they say, on each driver") {
  std::vector<std::vector<std::string>> drivers{{"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"}};
  if (const char* second = std::getenv("SHADESTEP_SECOND_DRIVER");
      second != nullptr && *second != 0) {
    drivers.push_back({std::string("VK_ICD_FILENAMES=") + second});
  }
  for (const std::vector<std::string>& environment : drivers) {
    expect(run_shadestep({"lesson", "--check", "--timeout", "60"}, environment), 0,
           {"What lowering is, on ", "Uniformity, on "});
  }
}

TEST_CASE("lesson: each kind of false claim fails at its line, with what was measured") {
  const Finished finished = check(R"(```show
step expand-assignments
trace pixel 1, 1
```
```check
pixel 3, 3 = 0.9
value red > 0.3
output changes
output wrong
idle expand-assignments
acts lower-loops
code has +=
code lacks red
error unknown
at-risk > 0
size nothing = 4
offset nothing.x = 0
buffer nothing = 1
pixel 3, 3 = 0.5, 0, 0
```
)");
  expect(finished, 1,
         {"a.md:13:1", "Pixel 3, 3 is 0.5", "a.md:14:1", "`red` starts as 0.25, not more than 0.3",
          "a.md:25:1", "failed: 13 mistakes"});
  CHECK(finished.err.find("a.md:26:") == std::string::npos);
}

TEST_CASE("lesson: a claim that depends on the device says so, and does not fail") {
  expect(check("```check\noutput wrong\notherwise This device hides it.\n```\n"), 0,
         {"not here", "The picture is right. This device hides it."});
  expect(check("```check\noffset misspelt.name = 4\notherwise This device hides it.\n```\n"), 1,
         {"a.md:9:1", "There is no `misspelt.name`."});
}

TEST_CASE("lesson: a task must need an edit, and its solution must do it") {
  const auto task = [](const std::string& red) {
    return check("```goal\npixel 0, 0 = " + red +
                 "\n```\n```solution\n-  red += 0.25;\n+  red += 0.75;\n```\n");
  };
  expect(task("1"), 0, {"With the solution: Pixel 0, 0 is 1."});
  expect(task("0.5"), 1, {"a.md:9:1", "met before any edit"});
  expect(task("0.1"), 1, {"a.md:9:1", "the solution does not meet this goal"});
}

TEST_CASE("lesson: a mistake in the file, and a file that is not there") {
  expect(check("```show\nstep lower-loop\n```\n"), 1, {"a.md:9:1", "lower-loops"});
  expect(run_shadestep({"lesson", "--check", "discrad"}), 2, {"discard"});
  expect(run_shadestep({"lesson", "discard", "--page", "99"}), 2, {"from 1 to 6"});
}

TEST_CASE("docs/passes.md is what the passes say about themselves") {
  INFO("Run: build/shadestep passes --markdown -o docs/passes.md");
  const std::string written = run_shadestep({"passes", "--markdown"}).out;
  CHECK(written.find("## demote-to-helper") != std::string::npos);
  const bool same = written == read_file("docs/passes.md");
  CHECK(same);
}

}  // namespace
}  // namespace shadestep::test
