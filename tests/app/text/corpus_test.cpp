// Compiles the HLSL and MSL of every entry point in the public corpus that lies beside the
// checkout.
//
// CORPUS_EVERY=N takes every Nth shader, and CORPUS_MATCH=TEXT those whose id contains it.
// tests/conformance/glslang-hlsl.txt lists the errors that are glslang's and not ours.

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/check/check.h"
#include "tests/app/text/text_compilers.h"

namespace shadestep::test {
namespace {

constexpr const char* corpus_folder = "../shared/corpus";

std::vector<std::string> lines_in(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

std::vector<nlohmann::json> chosen_shaders() {
  const char* every = std::getenv("CORPUS_EVERY");
  const char* match = std::getenv("CORPUS_MATCH");
  const std::vector<std::string> lines =
      lines_in(run_program({"xz", "-dc", fmt::format("{}/real.jsonl.xz", corpus_folder),
                            fmt::format("{}/tint.jsonl.xz", corpus_folder)})
                   .out);
  std::vector<nlohmann::json> shaders;
  for (size_t i = 0; i < lines.size(); i += every != nullptr ? std::stoul(every) : 1) {
    if (match == nullptr ||
        lines[i].substr(0, lines[i].find("\",")).find(match) != std::string::npos) {
      shaders.push_back(nlohmann::json::parse(lines[i]));
    }
  }
  return shaders;
}

class CorpusCheck {
 public:
  void add(const nlohmann::json& shader) {
    const Source source("shader.wgsl", shader["source"].get<std::string>());
    const Checked checked = check(source);
    for (const Function entry : checked.program.entry_points()) {
      LoweringOptions options{
          .target = Target::hlsl,
          .entry = std::string(checked.program.name(entry)),
          .overrides = shader.value("overrides", std::map<std::string, double>())};
      const std::string name = shader["id"].get<std::string>() + " " + options.entry;
      const Outcome<std::string> hlsl = text_of(checked.program, options);
      options.target = Target::msl;
      const Outcome<std::string> msl = text_of(checked.program, options);
      ++entries_;
      if (!hlsl || !msl) {
        FAIL_CHECK(name, ": ", (hlsl ? msl : hlsl).failure().message());
        continue;
      }
      check_hlsl(name, *hlsl, *entry.stage());
      names_.push_back(name);
      batch_.push_back(*msl);
    }
    if (batch_.size() >= batch_size) {
      check_msl();
    }
  }

  void finish() {
    check_msl();
    CHECK(entries_ > 0);
    MESSAGE(entries_, " entry points: glslang took the HLSL of ", hlsl_compiled_,
            ", and clang the MSL of ", msl_compiled_);
  }

 private:
  static constexpr size_t batch_size = 500;

  void check_hlsl(const std::string& name, const std::string& text, Stage stage) {
    const std::optional<std::string> error = glslang_error(text, Target::hlsl, stage);
    hlsl_compiled_ += error ? 0 : 1;
    if (error && std::ranges::none_of(glslang_gaps_, [&](const std::string& gap) {
          return !gap.empty() && !gap.starts_with('#') && error->find(gap) != std::string::npos;
        })) {
      FAIL_CHECK("HLSL of ", name, ": ", *error);
    }
  }

  void check_msl() {
    const std::map<size_t, std::string> errors = msl_errors(batch_);
    for (const auto& error : errors) {
      FAIL_CHECK("MSL of ", names_[error.first], ": ", error.second);
    }
    msl_compiled_ += batch_.size() - errors.size();
    batch_.clear();
    names_.clear();
  }

  std::vector<std::string> glslang_gaps_ =
      lines_in(read_file("tests/conformance/glslang-hlsl.txt"));
  std::vector<std::string> batch_;
  std::vector<std::string> names_;
  size_t entries_ = 0;
  size_t hlsl_compiled_ = 0;
  size_t msl_compiled_ = 0;
};

TEST_CASE("the corpus's HLSL and MSL compile" * doctest::test_suite("corpus") *
          doctest::skip(!std::filesystem::exists(corpus_folder))) {
  CorpusCheck corpus;
  for (const nlohmann::json& shader : chosen_shaders()) {
    if (!shader["entries"].empty()) {
      corpus.add(shader);
    }
  }
  corpus.finish();
}

}  // namespace
}  // namespace shadestep::test
