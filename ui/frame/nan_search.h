// Runs a simulation until a call writes a NaN, and shows that frame, call and element.

#pragma once

#include "renderer/project/first_nan.h"
#include "ui/frame/calls.h"

namespace shadestep::ui {

class NanRun;

// From the frame on show. What is no simulation has only that frame to look at.
struct RunUntilNan {
  using Owner = NanRun;
};

class NanRun final : public Feature {
 public:
  explicit NanRun(Model& model);

  bool update() override;
  bool busy() const override { return wanted_ || worker_.busy(); }
  std::optional<Activity> activity() const override;
  // It stops at the frame that it has got to.
  void cancel() override;
  void shader_opened() override;
  void shut_down() override { worker_.stop(); }

  void on(const RunUntilNan& command);

 private:
  struct Searched {
    Setup setup;
    uint32_t last_frame = 0;
    std::optional<FirstNan> found;
    std::optional<Failure> failure;
    CallRun run;
  };

  void search(const Setup& setup, const Progress<Searched>& progress);
  void announce(const FirstNan& nan, const std::string& place);
  void take(const Searched& searched);
  void show_element(const FirstNan& nan);

  Files& files_ = model_.get<Files>();
  Preview& preview_ = model_.get<Preview>();
  std::shared_ptr<StepRenderer> renderer_ = preview_.step_renderer();
  bool wanted_ = false;  // Once the preview has caught up.
  std::optional<FirstNan> landing_;
  std::atomic<uint32_t> frame_ = 0;
  Worker<Setup, Searched> worker_;
};

}  // namespace shadestep::ui
