// `shadestep lesson --check`, on our lessons and on a teacher's.

#include <doctest/doctest.h>

#include <sstream>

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
Finished check(const std::string& page, std::string_view wgsl = shader, int version = 1) {
  const Scratch folder;
  folder.write("a.wgsl", wgsl);
  return run_shadestep(
      {"lesson", "--check", "--timeout", "60",
       folder.write("a.md", "# Red\n\n```lesson\nversion " + std::to_string(version) +
                                "\nshader a.wgsl\n```\n## One\n" + page)});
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

// `played.txt` is what that release printed, without what differs between devices.
TEST_CASE("lesson: those that were released in version 1 still play as they did") {
  const std::string folder = "tests/app/released/lessons/";
  std::string printed;
  for (const char* name : {"lowering", "discard", "padding", "array-length", "push-constants",
                           "out-of-bounds", "order", "uniformity"}) {
    const Finished finished =
        run_shadestep({"lesson", "--check", "--timeout", "60", folder + name + ".md"});
    expect(finished, 0, {});
    printed += finished.out;
  }
  std::string outline;
  std::istringstream lines(printed);
  for (std::string line; std::getline(lines, line);) {
    outline += (line.starts_with("    ") ? "    claim" : line.substr(0, line.find(", on "))) + "\n";
  }
  CHECK(outline == read_file(folder + "played.txt"));
}

TEST_CASE("lesson: 'code has' sees the text that the step holds") {
  const std::string glsl = "```show\ntarget glsl\nstep GLSL\n```\n```check\n";
  expect(check(glsl + "code has #version 450\ncode lacks @fragment\ncode has var red\n```\n"), 0,
         {"The GLSL has `#version 450`", "The code has `var red`"});
  expect(check(glsl + "code lacks #version\ncode has var red\n```\n", shader, 2), 1,
         {"failed: 2 mistakes"});
  expect(check("```show\nstep SPIR-V\n```\n```check\ncode has OpFAdd\n```\n"
               "## Two\n```show\ntarget msl\ncode output\n```\n```check\ncode has float4\n```\n"),
         0, {"The SPIR-V has `OpFAdd`", "The MSL has `float4`"});
}

TEST_CASE(
    "lesson: a solution may stop using an input, but a page may not set one that is not there") {
  constexpr std::string_view tinted = R"(@group(0) @binding(0) var<uniform> red: f32;
@fragment fn main() -> @location(0) vec4f {
  return vec4f(red, 0, 0, 1);
}
)";
  const std::string task =
      " = 0.5\n```\n```goal\npixel 0, 0 = 1\n```\n"
      "```solution\n-  return vec4f(red, 0, 0, 1);\n+  return vec4f(1);\n```\n";
  expect(check("```show\nset red" + task, tinted), 0, {"With the solution: Pixel 0, 0 is 1."});
  expect(check("```show\nset rde" + task, tinted), 1, {"input 'rde' is ignored"});
}

TEST_CASE("lesson: false claims about graphs, hazards and workgroups fail") {
  expect(check(R"(```show
trace invocation 1
barrier 1
```
```check
blocks = 2
loops > 0
phis = 1
instructions < 3
visits entry = 2
visits loop header = 0
hazard data race
hazards = 1
barriers = 2
memory cells[1] = 4
memory cells[9] = 0
```
)",
               R"(var<workgroup> cells: array<u32, 2>;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  cells[i] = i + 2;
  workgroupBarrier();
}
)"),
         1,
         {"`main` has 1 block,", "`entry` runs 1 time,", "no block `loop header`", "no data race",
          "passes 1 barrier,", "`cells[1]` is 3", "failed: 11 mistakes"});
}

TEST_CASE("lesson: with no GPU that shows its code, claims about that are not called true") {
  if (const char* second = std::getenv("SHADESTEP_SECOND_DRIVER");
      second != nullptr && *second != 0) {
    const Scratch folder;
    folder.write("a.wgsl", shader);
    const std::string lesson = folder.write(
        "a.md",
        "# A\n```lesson\nversion 2\nshader a.wgsl\n```\n## One\n```show\nstep machine-code\n"
        "gpu navi21\n```\n```check\ncode lacks s_branch\ninstructions < 9\n```\n");
    expect(run_shadestep({"lesson", "--check", "--timeout", "60", lesson},
                         {std::string("VK_ICD_FILENAMES=") + second}),
           0, {"not here", "ok, but for 2 claims that cannot be measured here"});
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
