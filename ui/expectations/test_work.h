// Runs a scene's tests as `shadestep test` does, but for their hazards. It happens on a worker.

#pragma once

#include "renderer/testing/updating.h"
#include "ui/files/file_stamp.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

struct TestRequest {
  std::string shader;
  Scene scene;
  std::shared_ptr<const Recording> recording;  // If it is one, it expects its own results.
  std::shared_ptr<Runner> runner;
  DiscardMode discard = DiscardMode::kill;
  double timeout = default_timeout_seconds;
  std::shared_ptr<ProjectFiles> files;  // With the unsaved texts.
  uint64_t revision = 0;
  std::vector<FileStamp> goldens;
  // A test to add, which is to expect all that it gives, in files whose paths begin with `stem`.
  std::optional<Expectation> outline;
  std::string stem;

  bool operator==(const TestRequest&) const = default;
};

struct JudgedTest {
  std::string name;
  Expectation expectation;
  testing::Judgement judgement;
  std::string failure;  // Why it did not run. Otherwise empty.

  bool passed() const { return failure.empty() && judgement.mismatches.empty(); }
  bool can_be_updated() const { return judgement.mismatches.size() > judgement.remaining.size(); }
};

struct JudgedTests {
  TestRequest request;
  std::vector<std::shared_ptr<const JudgedTest>> tests;  // In the scene's order.
  std::shared_ptr<const JudgedTest> added;
  testing::GoldenWriter writer;  // It knows the files that the tests read.
  bool complete = false;
};

// It publishes after each test.
void judge_tests(const TestRequest& request, const Progress<JudgedTests>& progress);

}  // namespace shadestep::ui
