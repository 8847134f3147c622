// Captures a page's frame from the window, and opens it.

#pragma once

#include <array>
#include <atomic>

#include "renderer/capture/capture.h"
#include "ui/files/files.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

class Capturer;

// What the user has typed into the dialog.
struct CaptureForm {
  enum Field : uint8_t { page, frame, browser, count };

  // An empty frame waits for the key or a button, and an empty browser is the first on PATH.
  std::array<TextBuffer, count> fields;
  size_t focus = page;
};

// Fills the form as it was the last time.
struct PrepareCapture {
  using Owner = Capturer;
};
struct StartCapture {
  using Owner = Capturer;
};
struct TakeFrame {
  using Owner = Capturer;
};
struct CancelCapture {
  using Owner = Capturer;
};
// Opens the frame that waits, once what is open may be left.
struct OpenCapturedFrame {
  using Owner = Capturer;
};

class Capturer final : public Feature {
 public:
  explicit Capturer(Model& model);

  void on(const PrepareCapture& command);
  void on(const StartCapture& command);
  void on(const TakeFrame& /*command*/) { frame_wanted_ = true; }
  void on(const CancelCapture& /*command*/) { cancel(); }
  void on(const OpenCapturedFrame& command);
  void cancel() override;
  void shut_down() override { worker_.stop(); }
  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::string unfinished() const override {
    return waiting ? "A captured frame has not been opened. Ctrl+Shift+K opens it; quit again to "
                     "give it up."
                   : "";
  }

  // None unless a browser is running.
  const std::optional<CaptureStatus>& status() const { return status_; }
  // Why the last try failed.
  const std::string& problem() const { return problem_; }

  CaptureForm form;
  // A frame that has arrived. It stays here for as long as the user declines to leave what is open.
  std::shared_ptr<const Recording> waiting;

 private:
  struct Request {
    uint64_t serial = 0;
    CaptureOptions options;
    std::shared_ptr<Runner> runner;

    bool operator==(const Request& other) const { return serial == other.serial; }
  };
  struct News {
    uint64_t serial = 0;
    CaptureStatus status;
    std::optional<Failure> failure;
    std::shared_ptr<const Recording> recording;
  };

  void work(const Request& request, const Progress<News>& progress);

  uint64_t serial_ = 0;
  std::optional<CaptureStatus> status_;
  std::string problem_;
  std::atomic<bool> frame_wanted_ = false;
  Worker<Request, News> worker_;
};

// It has no file, so it counts as unsaved.
Command open_capture(std::shared_ptr<const Recording> recording);

}  // namespace shadestep::ui
