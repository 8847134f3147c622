// Passes that are the user's programs, as the commands run them.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "compiler/system/filter.h"
#include "tests/support/installed.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

constexpr std::string_view tinted = R"(// Größe
struct Tint { red: f32, green: f32 }
@group(0) @binding(0) var<uniform> tint: Tint;
override gain = 1.0;

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  var größe = (at.x + 1.0) / 8.0;
  for (var i = 0; i < 2; i++) { größe += f32(i / 2) * -0.125; }
  if at.y < 1 { discard; }
  return vec4(größe * gain, tint.red, 0.25, 1);
}
)";

bool holds(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

class OwnPassRuns {
 protected:
  Finished run(const std::string& command, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {command, shader});
    if (command != "steps" && command != "compile") {
      flags.insert(flags.end(), {"--size", "8x8", "--timeout", "60"});
    }
    // No test waits for this, but for the one that is about it.
    if (std::ranges::count(flags, "--pass-command") > std::ranges::count(flags, "--pass-timeout")) {
      flags.insert(flags.end(), {"--pass-timeout", "600"});
    }
    return run_shadestep(std::move(flags));
  }

  std::string names(std::vector<std::string> flags) const {
    flags.insert(flags.end(), {"--json", "--until", "unique-names"});
    const json report = json::parse(run("steps", flags).out);
    std::string all;
    for (const json& step : report["steps"]) {
      all += step["pass"].get<std::string>().substr(0, 3) + " ";
    }
    return all;
  }

  void check_fails(const std::string& command, const std::string& after,
                   std::initializer_list<std::string_view> parts) const {
    const Finished finished =
        run("compile", {"--pass-command", "mine=" + command, "--pass-after", after});
    INFO(command, "\n", finished.err);
    CHECK(finished.status == 1);
    CHECK(finished.out.empty());
    CHECK(finished.err.starts_with("error: the pass 'mine' "));
    for (const std::string_view part : parts) {
      CHECK_MESSAGE(holds(finished.err, part), part);
    }
  }

  Scratch folder;
  std::string shader = folder.write("tinted.wgsl", tinted);
};

TEST_CASE_FIXTURE(OwnPassRuns,
                  "own pass: it is a step, whose edits and later steps keep their lines") {
  const json report = json::parse(
      run("steps", {"--json", "--pass-command", "mine=sed 's/0.25/0.5 * at.z/'; echo hi >&2"}).out);
  const json& own = report["steps"][1];
  CHECK(own["pass"] == "mine");
  CHECK(holds(own["wgsl"].get<std::string>(), "0.5 * at.z"));
  REQUIRE(!own["edits"].empty());
  for (const json& edit : own["edits"]) {
    CHECK(edit["line"] == 10);
  }
  for (const json& step : report["steps"]) {
    if (step["pass"] == "lower-loops") {
      CHECK(step["edits"][0]["line"] == 8);
      CHECK(holds(step["wgsl"].get<std::string>(), "0.5f * at.z"));
    }
  }
  const Finished spaced = run("steps", {"--pass-command", "mine=sed 's,$, // x,'; echo hi >&2"});
  CHECK(holds(spaced.out, fmt::format("  {:<30} idle\n", "mine")));
  CHECK(spaced.err == "note: the pass 'mine' printed:\nhi\n");
}

TEST_CASE_FIXTURE(OwnPassRuns, "own pass: its place, its switch and its name") {
  const std::string flag = "--pass-command";
  CHECK(names({flag, "a=cat", flag, "b=cat"}) == "sou a b sel sub uni ");
  CHECK(names({flag, "a=cat", flag, "b=cat", "--pass-after", "select-entry-point"}) ==
        "sou sel a b sub uni ");
  CHECK(names({flag, "a=cat", "--pass-after", "substitute-overrides", flag, "b=cat", "--pass-after",
               "link", flag, "c=cat", "--pass-after", "a"}) == "sou b sel sub a c uni ");
  CHECK(names({flag, "a=false", "--skip", "a"}) == "sou sel sub uni ");
  for (const std::vector<std::string>& wrong : std::vector<std::vector<std::string>>{
           {flag, "cat"},
           {flag, "a="},
           {flag, "a/b=cat"},
           {flag, "robustness=cat"},
           {flag, "opt-a=cat"},
           {flag, "a=cat", flag, "a=cat"},
           {"--pass-after", "source"},
           {flag, "a=cat", "--pass-after", "SPIR-V"},
           {flag, "a=cat", "--pass-after", "a"},
           {flag, "a=cat", "--pass-timeout", "0"},
           {flag, "a=cat", "--with", "b"},
           {flag, "a=sh " + folder.write("a.sh", "cat"), "-o", folder.path("a.sh")}}) {
    CHECK_MESSAGE(run("compile", wrong).status == 2, wrong[1]);
  }
}

TEST_CASE_FIXTURE(OwnPassRuns, "own pass: each way to fail is told against its step") {
  check_fails("printf 'no \\033[2Jluck' >&2; exit 3", "source",
              {"exit status 3", "no \\u001b[2Jluck"});
  check_fails("kill -SEGV $$", "source", {"crashed: Segmentation fault"});
  check_fails("true", "source", {"wrote nothing"});
  check_fails("yes", "source", {"limit of 16 MB"});
  check_fails("yes >&2", "source", {"limit of 16 MB"});
  check_fails("echo; echo 'const a = ; '", "source",
              {"invalid WGSL", "line 2, column 11", "2 | const a"});
  check_fails("printf '\\377'", "source", {"invalid WGSL"});
  check_fails("sed s/main/other/", "source", {"drops the fragment entry point 'main'"});
  check_fails("sed 's/binding(0)/binding(1)/'", "source", {"moves the binding 'tint'", "line 6"});
  check_fails("sed 's/red: f32/a: f32, red: f32/'", "source",
              {"layout or the access of the binding"});
  check_fails("sed 's/location(0)/location(1)/'", "source", {"output @location(1)"});
  check_fails("sed 's/gain = 1.0/gain: f32/'", "source", {"override 'gain' with no value"});
  check_fails(
      "sed 's/^  return/while false {} return/'", "lower-loops",
      {"brings back a `for` or `while` loop, which 'lower-loops' has removed", "while false"});
  check_fails("sed 's/^  return/let min = 1; return/'", "unique-names",
              {"hides another", "let min"});
  check_fails("sed s/discarded/gone/g", "demote-to-helper", {"'discarded'"});

  const Finished hung =
      run("verify", {"--json", "--pass-command", "mine=sleep 1000", "--pass-timeout", "0.1",
                     "--pass-after", "select-entry-point"});
  CHECK(hung.status == 1);
  CHECK(holds(hung.err, "the pass 'mine' was stopped at its limit of 0.1 s"));
  const json steps = json::parse(hung.out)["steps"];
  REQUIRE(steps.size() == 3);
  CHECK(steps[1]["result"] == "same");
  CHECK(steps[2]["pass"] == "mine");
  CHECK(steps[2]["result"] == "failed");
}

TEST_CASE_FIXTURE(OwnPassRuns,
                  "own pass: verify blames a wrong one, and a trace shows its values") {
  const std::string wrong = "mine=sed 's,/ 8.0,/ 4.0,'";
  const Finished blamed = run("verify", {"--pass-command", wrong});
  CHECK(blamed.status == 1);
  CHECK(holds(blamed.out, "FAILED: the output should not have changed at mine."));
  CHECK(run("verify", {"--validate", "--pass-command", "mine=sed 's,/ 8.0,* 0.125,'"}).status == 0);
  const std::string log = folder.path("log");
  const Finished traced = run("trace", {"--pixel", "2,2", "--until", "mine", "--pass-command",
                                        wrong + "; echo >>" + system::shell_word(log)});
  CHECK_MESSAGE(holds(traced.out, "0.875"), traced.out, traced.err);
  CHECK(read_file(log) == "\n");
}

TEST_CASE_FIXTURE(OwnPassRuns,
                  "own pass: a mistake is found even if the target hides it at first") {
  folder.write("tinted.wgsl", R"(@group(0) @binding(0) var<storage> list: array<f32>;
    @fragment fn main() -> @location(0) vec4f { return vec4(0.25 * f32(arrayLength(&list))); })");
  CHECK(holds(run("verify", {"--target", "msl", "--pass-command", "mine=sed s/0.25/0.5/"}).out,
              "FAILED: the output should not have changed at mine."));
  CHECK(run("verify", {"--target", "msl", "--pass-command", "mine=sed s/0.25/0.25f/"}).status == 0);
}

TEST_CASE_FIXTURE(OwnPassRuns, "own pass: no file starts a program") {
  const std::string mark = folder.path("started");
  const std::string command = "touch " + mark + "; cat";
  CHECK(run("run",
            {"--until", "source", "-o", folder.path("a.png"), "--pass-command", "mine=" + command})
            .status == 0);
  CHECK(!std::filesystem::exists(mark));

  const std::string scene = folder.path("saved.scene.toml");
  const std::string recording = folder.path("a.recording");
  const std::string page = folder.path("a.html");
  REQUIRE(run("run", {"--save-scene", scene, "--record", recording, "--until", "mine",
                      "--pass-command", "mine=" + command})
              .status == 0);
  CHECK(run("export", {"-o", page, "--pass-command", "mine=echo " + mark + " >&2; false"}).status ==
        1);
  REQUIRE(std::filesystem::remove(mark));
  CHECK(holds(read_file(page), "failed with exit status 1"));
  for (const std::string& file : {scene, recording, page}) {
    CHECK(!holds(read_file(file), mark));
  }
  CHECK(run_shadestep({"test", recording}).status == 0);
  const Finished refused =
      run("run", {"--record", recording, "--pass-command", "mine=sed s/0.25/0.5/"});
  CHECK(refused.status == 2);
  CHECK(holds(refused.err, "cannot hold your pass 'mine'"));

  for (const char* key : {"pass-command", "pass_command", "own_passes", "with"}) {
    folder.write("tinted.scene.toml", fmt::format("version = 1\n{} = ['mine={}']\n", key, command));
    run_shadestep({"steps", shader});
    const std::string lesson = folder.write(
        "a.md", fmt::format("# A\n\n## B\n\n```shadestep\nopen tinted.wgsl\n{} mine={}\n```\n", key,
                            command));
    CHECK(run_shadestep({"lesson", lesson, "--check"}).status != 0);
  }
  CHECK(!std::filesystem::exists(mark));
}

TEST_CASE_FIXTURE(OwnPassRuns,
                  "own pass: the typed tree's ranges are bytes of the program's input") {
  const std::string text = folder.path("input");
  const std::string tree = folder.path("tree");
  REQUIRE(run("steps",
              {"--pass-command", fmt::format("mine=cat $SHADESTEP_TREE >{}; tee {}", tree, text)})
              .status == 0);
  CHECK(run("compile", {"--until", "source", "--emit", "tree"}).out == read_file(tree));
  const std::string input = read_file(text);
  const json nodes = json::parse(read_file(tree))["nodes"];
  std::map<std::string, json> by_text;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const size_t start = nodes[i]["start"];
    by_text.emplace(input.substr(start, nodes[i]["end"].get<size_t>() - start), nodes[i]);
    for (const size_t child : nodes[i]["children"]) {
      CHECK(nodes[child]["parent"] == i);
    }
  }
  CHECK(by_text.at("(at.x + 1.0)")["role"] == "left");
  CHECK(by_text.at("(at.x + 1.0) / 8.0")["operator"] == "/");
  CHECK(by_text.at("8.0")["type"] == "f32");
  CHECK(by_text.at("-0.125")["value"] == -0.125);
  CHECK(by_text.at("i / 2")["type"] == "i32");
  CHECK(by_text.at("i++")["role"] == "update");
  CHECK(by_text.at("at")["scalar"] == "f32");
  CHECK(nodes[by_text.at("größe")["declaration"].get<size_t>()]["kind"] == "var");
  CHECK(!by_text.at("größe * gain").contains("value"));
}

TEST_CASE_FIXTURE(OwnPassRuns, "own pass: the example script edits only what it may" *
                                   doctest::skip(lacks_program("python3"))) {
  const std::string script = folder.path("it's a $(pass).py");
  REQUIRE(run_shadestep({"passes", "--example", "-o", script}).status == 0);
  CHECK(run("verify", {"--pass-command", "mine=" + script}).status == 0);
  folder.write("tinted.wgsl", R"(const size = 2 * 2;
    @fragment fn main(@location(0) é: f32) -> @location(0) vec4f {
      return vec4((é + 1) / size / -2, é / (1.0 / 2), é / 3, f32(i32(é) / 2));
    })");
  CHECK(holds(
      run("compile", {"--emit", "wgsl", "--until", "mine", "--pass-command", "mine=" + script}).out,
      "vec4((é + 1) * 0.25f * -0.5f, é * 2.0f, é / 3, f32(i32(é) / 2))"));
}

TEST_CASE_FIXTURE(OwnPassRuns, "own pass: a folder of them is graded") {
  folder.write("tinted.scene.toml", "version = 1\nsize = [8, 8]\n");
  const std::map<std::string, std::pair<std::string, std::string>> passes{
      {"a 'b'; c.sh", {"passed", "sed 's,/ 8.0,* 0.125,'"}},
      {"crash.sh", {"crashed", "echo passed >&2; exit 1"}},
      {"idle.sh", {"unchanged", "cat; echo '// done'"}},
      {"invalid.sh", {"invalid", "echo fn"}},
      {"notes.txt", {"skipped", "cat"}},
      {"wrong.sh", {"wrong", "sed s/0.25/0.5/"}}};
  for (const auto& [name, pass] : passes) {
    folder.write("class/" + name, pass.second);
  }
  const Finished graded = run_shadestep({"test", shader, "--passes", folder.path("class"), "--json",
                                         "--pass-timeout", "600", "--timeout", "60"});
  CHECK(graded.status == 1);
  const json report = json::parse(graded.out);
  REQUIRE(report["passes"].size() == passes.size());
  for (const json& row : report["passes"]) {
    const std::string name = std::filesystem::path(row["file"].get<std::string>()).filename();
    CHECK_MESSAGE(row["status"] == passes.at(name).first, row.dump());
  }
  folder.write("slow/hang.sh", "sleep 1000");
  CHECK(run_shadestep({"test", shader, "--passes", folder.path("slow"), "--pass-timeout", "0.1"})
            .out.starts_with("hung "));
  const std::string blank =
      folder.write("blank.wgsl", "@compute @workgroup_size(1) fn a() { _ = 0.25; }");
  folder.write("other/wrong.sh", passes.at("wrong.sh").second);
  CHECK(run_shadestep({"test", blank, "--passes", folder.path("other"), "--pass-timeout", "600"})
            .out.starts_with("unchecked "));
}

}  // namespace
}  // namespace shadestep::test
