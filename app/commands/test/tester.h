// Runs the tests of one file after another, on one process of the device.

#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "app/commands/test/finding.h"
#include "app/commands/test/test_result.h"
#include "app/flags/arguments.h"
#include "renderer/testing/updating.h"

namespace shadestep::commands {

struct TestOptions {
  Arguments flags;      // Those that go on top of every scene.
  uint32_t frames = 1;  // For what expects no results.
  bool update = false;
  bool strict = false;           // Hazards fail even on guessed inputs.
  testing::Tolerance tolerance;  // For recordings.
  std::vector<std::shared_ptr<const OwnPass>> own_passes;
};

class Tester {
 public:
  // `told` gets each result as soon as it is known.
  Tester(TestOptions options, const Machine& machine, std::function<void(TestResult)> told);

  void run(const TestFiles& files);
  bool is_input(const std::string& path) const { return goldens_.protects(path); }

 private:
  using Work = std::function<void(Project&, TestResult&)>;
  enum class Given : uint8_t { nothing, inputs, results };
  // A lone shader's other entry points may have tests of their own.
  enum class OtherEntries : uint8_t { search, leave };

  void test_scene(const std::string& path);
  void test_expectations(const std::string& path, const testing::TestRun& base);
  void test_entries(const std::string& file, const testing::TestRun& base, Given given);
  void test_recording(const std::string& path);
  void test_shader(const std::string& path);
  void check_module(const std::string& path);

  // Whatever fails in `work` fails only this test.
  TestResult attempt(TestResult result, Given given, const Work& work);
  void note_what_ran(const Project& project);
  void add_hazards(Project& project, TestResult& result, OtherEntries others, Given given) const;
  void update(const testing::Judgement& judgement, TestResult& result);

  TestOptions options_;
  testing::Rig rig_;
  std::function<void(TestResult)> told_;
  testing::GoldenWriter goldens_;
  // These go by testing::real_path.
  std::set<std::pair<std::string, std::string>> entries_run_;
  std::set<std::string> shaders_done_;
  std::map<std::string, Scene> linked_under_;  // For a file that a scene runs.
  std::map<std::string, Dialect> used_by_;     // For a file that is part of a valid shader.
  std::vector<std::string> modules_;
};

}  // namespace shadestep::commands
