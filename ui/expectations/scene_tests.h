// The scene's tests in the window: what differs, going there, and expecting the present result.
// They run only while their page is on show, with a process of the device of their own.

#pragma once

#include "ui/expectations/test_work.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

class SceneTests;

constexpr std::string_view expected_page = "Expected";

// Sets the window up as the test runs, and with a value, goes to that pixel or element.
struct VisitTest {
  using Owner = SceneTests;
  size_t test = 0;
  std::string resource;
  std::optional<testing::WrongValue> value;
};
// Updates the tests that differ, once the user has agreed, or adds a test of what is open.
struct ExpectPresentResult {
  using Owner = SceneTests;
};
// The answer to that question.
struct SaveExpectations {
  using Owner = SceneTests;
  std::shared_ptr<const JudgedTests> judged;
  bool adds = false;
};

Command show_expected_page();

class SceneTests final : public Feature {
 public:
  explicit SceneTests(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy() || expecting_; }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void shader_opened() override;
  void shut_down() override;

  void on(const VisitTest& command);
  void on(const ExpectPresentResult& command);
  void on(const SaveExpectations& command);

  // How many tests there are.
  size_t count() const;
  // While they run again, the last complete results stay up, and are not current.
  const std::shared_ptr<const JudgedTests>& judged() const { return judged_; }
  bool is_current() const { return judged_ && judged_->complete && judged_->request == asked_; }

 private:
  // The scenes before and after a visit, which has set the test's inputs.
  struct TestVisit {
    Scene before;
    Scene after;
  };

  std::string scene_path() const;
  void follow_saved_scene();
  Scene tested_scene() const;
  TestRequest request() const;
  void add_outline(TestRequest& request) const;
  void offer_to_save();

  Files& files_ = model_.get<Files>();
  Steps& steps_ = model_.get<Steps>();
  Watch<std::pair<std::string, FileStamp>> saved_file_;
  Watch<std::shared_ptr<const Recording>> recording_;
  Scene saved_;
  std::optional<TestVisit> visit_;
  bool expecting_ = false;
  std::optional<TestRequest> asked_;
  std::shared_ptr<const JudgedTests> judged_;
  KeptRunner runner_;
  std::shared_ptr<Runner> present_runner_;
  Worker<TestRequest, JudgedTests> worker_;
};

}  // namespace shadestep::ui
