// `steps --tree`, and how `steps` counts edits.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view two_loops = R"(var<private> n = 4;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < n && n > 1 + 1; i++) { n--; }
  while n < 9 { n++; }
})";

TEST_CASE("steps --tree: it writes every rewrite as SVG, or one") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", two_loops);
  REQUIRE(run_shadestep({"steps", shader, "--tree", "lower-loops", "-o", folder.path("a.svg")})
              .status == 0);
  const std::string svg = read_file(folder.path("a.svg"));
  CHECK(svg.starts_with("<?xml"));
  for (const char* part : {">for<", ">while<", ">continuing<", "&lt;", "&amp;&amp;",
                           "Rewrite 2 of 2", "condition becomes a test"}) {
    CHECK_MESSAGE(svg.find(part) != std::string::npos, std::string(part));
  }
  const std::string second =
      run_shadestep({"steps", shader, "--tree", "lower-loops", "--rewrite", "2"}).out;
  CHECK(second.find(">while<") != std::string::npos);
  CHECK(second.find(">for<") == std::string::npos);
}

TEST_CASE("steps --tree: what has no picture is refused, and nothing is written") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", two_loops);
  const std::pair<std::vector<std::string>, std::string> refusals[] = {
      {{"--tree", "robustness"}, "changes nothing in main"},
      {{"--tree", "source"}, "these have one: fold-constants, lower-loops"},
      {{"--tree", "lower-loops", "--rewrite", "3"}, "has only 2 rewrites"},
      {{"--tree", "lower-loops", "--rewrite", "0"}, "--rewrite takes"},
      {{"--tree", "lower-loops", "--json"}, "--json cannot be used with --tree"},
      {{}, "--output needs --tree"}};
  for (auto [arguments, message] : refusals) {
    arguments.insert(arguments.begin(), {"steps", shader, "-o", folder.path("a.svg")});
    const Finished finished = run_shadestep(arguments);
    CHECK(finished.status == 2);
    CHECK_MESSAGE(finished.err.find(message) != std::string::npos, finished.err);
    CHECK_FALSE(std::filesystem::exists(folder.path("a.svg")));
  }
}

TEST_CASE("steps: respelled literals are not counted with the edits") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", two_loops);
  const std::string text = run_shadestep({"steps", shader}).out;
  CHECK(text.find("+1 -1      Replaces constant expressions by their values. (3 respelled)") !=
        std::string::npos);
  const nlohmann::json folded =
      nlohmann::json::parse(run_shadestep({"steps", shader, "--json"}).out)["steps"][4];
  CHECK(folded["pass"] == "fold-constants");
  std::vector<int> respelled_lines;
  for (const nlohmann::json& edit : folded["edits"]) {
    if (edit["respelling"] == true) {
      respelled_lines.push_back(edit["line"]);
    }
  }
  CHECK(folded["edits"].size() == 4);
  REQUIRE(respelled_lines.size() == 3);
  CHECK(respelled_lines[2] == 4);
}

}  // namespace
}  // namespace shadestep::test
