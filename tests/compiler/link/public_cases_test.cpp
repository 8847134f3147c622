// WESL's and naga_oil's own test cases, from the public corpus. Without it they are skipped.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <string>
#include <utility>

#include "compiler/syntax/lexer.h"
#include "tests/support/linked_text.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr const char* projects_archive = "../shared/corpus/projects.tar.xz";

std::filesystem::path reference_path(const std::string& name) {
  static const Scratch scratch;
  static const Finished unpacked =
      run_program({"tar", "-xf", projects_archive, "-C", scratch.path(), "reference"});
  REQUIRE(unpacked.status == 0);
  return scratch.path("reference/" + name);
}

nlohmann::json wesl_cases(const std::string& name) {
  return nlohmann::json::parse(
      read_file(reference_path("wesl-testsuite/src/test-cases-json/" + name)));
}

// The spec leaves open the order of declarations, trailing commas, and how names are mangled.
std::multiset<std::string> declarations_in(const std::string& text) {
  NameTable names;
  std::multiset<std::string> declarations;
  std::string current;
  int depth = 0;
  for (const Token& token : tokenize(text, names)) {
    const bool closes = token.kind == TokenKind::close_brace;
    if ((closes || token.kind == TokenKind::close_paren) && current.ends_with(", ")) {
      current.resize(current.size() - 2);
    }
    current += text.substr(token.span.begin, token.span.size()) + " ";
    depth += static_cast<int>(token.kind == TokenKind::open_brace) - static_cast<int>(closes);
    if (depth == 0 && (closes || token.kind == TokenKind::semicolon)) {
      declarations.insert(std::exchange(current, {}));
    }
  }
  return declarations;
}

// The cases number a name that clashes, where we put its module in front.
std::string with_numbered_clashes(std::string text) {
  const std::regex ours(R"(\bfile\d_(\w+))");
  std::map<std::string, std::set<std::string>> clashes;
  for (std::sregex_iterator each(text.begin(), text.end(), ours); each != std::sregex_iterator();
       ++each) {
    clashes[(*each)[1]].insert(each->str());
  }
  for (const auto& [name, renamed] : clashes) {
    int number = 0;
    for (const std::string& each : renamed) {
      const std::string numbered = fmt::format("{}{}", name, number++);
      text = std::regex_replace(text, std::regex(each), numbered);
    }
  }
  return text;
}

TEST_CASE("WESL's public cases link as expected" *
          doctest::skip(!std::filesystem::exists(projects_archive))) {
  for (const char* file : {"importCases.json", "conditionalTranslationCases.json"}) {
    for (const nlohmann::json& each : wesl_cases(file)) {
      const std::string name = each["name"];
      std::string project = each["weslSrc"]["./main.wgsl"];
      for (const auto& [path, text] : each["weslSrc"].items()) {
        project +=
            path == "./main.wgsl" ? "" : "\n== " + path.substr(2) + "\n" + text.get<std::string>();
      }
      // Many are not meant to be valid, so only the text counts.
      const std::string linked =
          link_project(project, {.dialect = Dialect::wesl}).wgsl.value_or("refused;");
      INFO(name, "\n", linked);
      CHECK(declarations_in(with_numbered_clashes(linked)) ==
            declarations_in(each["expectedWgsl"]));
    }
  }
  for (const nlohmann::json& each : wesl_cases("importSyntaxCases.json")) {
    const std::string text = each["src"];
    INFO(text);
    CHECK(link_project(text, {.dialect = Dialect::wesl}).checked.valid !=
          each.value("fails", false));
  }
}

TEST_CASE("naga_oil's public cases link as expected" *
          doctest::skip(!std::filesystem::exists(projects_archive))) {
  // Those that are refused, by a part of the message. Every other file is valid.
  const std::map<std::string, std::string> refusals = {
      {"add_imports/plugin.wgsl", "'override fn'"},
      {"overrides/middle.wgsl", "'override fn'"},
      {"overrides/top.wgsl", "'override fn'"},
      {"overrides/top_invalid.wgsl", "'override fn'"},
      // These are meant to fail, or are only ever preprocessed.
      {"bevy_path_imports/skill.wgsl", "no value"},
      {"conditional_import_fail/middle.wgsl", "module 'b'"},
      {"conditional_import_fail/top.wgsl", "module 'b'"},
      {"conditional_import_fail/top_nested.wgsl", "module 'b'"},
      {"diagnostic_filters/top.wgsl", "argument"},
      {"error_test/include.wgsl", ""},
      {"error_test/wgsl_parse_err.wgsl", "'zdd'"},
      {"error_test/wgsl_parse_wrap.wgsl", "'zdd'"},
      {"error_test/wgsl_valid_err.wgsl", "u32"},
      {"error_test/wgsl_valid_wrap.wgsl", "u32"},
      {"invalid_identifiers/top_invalid.wgsl", "is a type"},
      // The test writes this one's module.
      {"tests/compute_test.wgsl", "module 'test_module'"},
      // GLSL, and an extension of wgpu's.
      {"glsl/top.wgsl", "module 'glsl_module'"},
      {"glsl_const_import/top.wgsl", ""},
      {"raycast/mod.wgsl", "ray"},
      {"raycast/top.wgsl", "ray"},
  };
  const LinkOptions options{.dialect = Dialect::bevy,
                            .definitions = {{"DEF_THREE", "false"}, {"USE_A", std::nullopt}}};
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(reference_path("naga_oil/src"))) {
    if (entry.path().extension() != ".wgsl") {
      continue;
    }
    const std::filesystem::path folder = entry.path().parent_path();
    std::string project = read_file(entry.path());
    for (const auto& other : std::filesystem::directory_iterator(folder)) {
      if (other.is_regular_file() && other != entry) {
        project += "\n== " + other.path().filename().string() + "\n" + read_file(other.path());
      }
    }
    const std::string name = folder.filename() / entry.path().filename();
    const Checked checked = link_project(project, options).checked;
    const std::string message = checked.valid ? "" : checked.diagnostics.at(0).message;
    INFO(name, ": ", message);
    const auto refusal = refusals.find(name);
    CHECK(checked.valid == (refusal == refusals.end()));
    CHECK((refusal == refusals.end() || message.find(refusal->second) != std::string::npos));
  }
}

}  // namespace
}  // namespace shadestep::test
