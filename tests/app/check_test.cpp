// `shadestep check`, as scripts and editors use it.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(nlohmann::json::parse(line));
  }
  return lines;
}

}  // namespace

TEST_CASE("check prints one line a file, in order, and exits with the worst status") {
  const Scratch scratch;
  const std::string good = scratch.write("gööd.wgsl", "@fragment fn main() {}");
  const std::string bad = scratch.write("bad.wgsl", "const one = 1;\nconst a = onr;");
  CHECK(run_shadestep({"check", good}).status == 0);
  CHECK(run_shadestep({"check", bad, good}).status == 1);

  const Finished run = run_shadestep({"check", "--json", bad, scratch.path("none.wgsl"), good});
  CHECK(run.status == 2);
  const auto lines = json_lines(run.out);
  REQUIRE(lines.size() == 3);
  CHECK(lines[0]["valid"] == false);
  CHECK(lines[0]["diagnostics"] == R"([{"severity": "error", "line": 2, "column": 11,
      "message": "unknown name 'onr'", "labels": [{"message": "did you mean 'one'?"}]}])"_json);
  CHECK(lines[1]["diagnostics"][0]["message"].get<std::string>().ends_with(
      "No such file or directory"));
  CHECK(lines[2]["file"] == good);
  CHECK(lines[2]["valid"] == true);
  CHECK(lines[2]["entries"] == R"([{"name": "main", "stage": "fragment"}])"_json);
}

TEST_CASE("check keeps the order of many files, of which the first takes longest") {
  const Scratch scratch;
  std::string slow;
  for (int i = 0; i < 2000; ++i) {
    slow += "const_assert 1 < 2;";
  }
  std::vector<std::string> command{"check", "--json"};
  for (int i = 0; i < 200; ++i) {
    command.push_back(scratch.write(std::to_string(i) + ".wgsl", i == 0       ? slow
                                                                 : i % 2 == 0 ? ""
                                                                              : "fn"));
  }
  const auto lines = json_lines(run_shadestep(command).out);
  REQUIRE(lines.size() == 200);
  for (size_t i = 0; i < lines.size(); ++i) {
    CHECK(lines[i]["file"] == command[i + 2]);
    CHECK(lines[i]["valid"] == (i % 2 == 0));
  }
}

TEST_CASE("bench --once stops at the phase that it is given") {
  const Scratch scratch;
  const std::string invalid = scratch.write("a.wgsl", "fn");
  const std::string unset =
      scratch.write("b.wgsl", "override n: u32; @fragment fn main() { _ = n; }");
  CHECK(run_shadestep({"bench", "--once", "read", invalid}).status == 0);
  CHECK(run_shadestep({"bench", "--once", "check", invalid}).status == 1);
  CHECK(run_shadestep({"bench", "--once", "check", unset}).status == 0);
  CHECK(run_shadestep({"bench", "--once", "passes", unset}).status == 1);
  CHECK(run_shadestep({"bench", "--once", "diffs", unset, "--override", "n=1"}).status == 0);
  CHECK(run_shadestep({"bench", "--once", "all", unset}).status == 2);
}

TEST_CASE("check reads standard input, and uses no colour on a pipe") {
  const Finished run =
      run_program({"/bin/sh", "-c", "echo 'const a = b;' | \"$0\" check -", shadestep_path()});
  CHECK(run.status == 1);
  CHECK(run.err.find(":1:11: error: unknown name 'b'") != std::string::npos);
  CHECK(run.err.find('\x1b') == std::string::npos);
}

TEST_CASE("check refuses a folder with no shader") {
  const Scratch scratch;
  const Finished run = run_shadestep({"check", scratch.path()});
  CHECK(run.status == 2);
  CHECK(run.err.find("no .wgsl or .wesl file") != std::string::npos);
}

TEST_CASE("with an entry point, check finds the errors that depend on overrides") {
  const Scratch scratch;
  const std::string file =
      scratch.write("a.wgsl", "override n = 0;\n@fragment fn main() { let a = 1 / n; }");
  CHECK(run_shadestep({"check", file}).status == 0);
  CHECK(run_shadestep({"check", file, "--entry", "main", "--override", "n=2"}).status == 0);
  const Finished run = run_shadestep({"check", file, "--entry", "main"});
  CHECK(run.status == 1);
  CHECK(run.err.find("a.wgsl:2:") != std::string::npos);
}

}  // namespace shadestep::test
