// Writes a page from the window, on a thread and a device process of its own.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/lessons/lesson.h"
#include "ui/lessons/lesson_commands.h"
#include "ui/preview/rendering.h"

namespace shadestep::ui::handout {

struct ExportRequest {
  static constexpr bool outdates_older = true;

  std::string path;
  std::shared_ptr<const lessons::Lesson> lesson;  // If there is none, the setup's steps.
  Setup setup;
  OutputView output_view;

  // Each has a runner of its own.
  bool operator==(const ExportRequest& other) const { return setup.runner == other.setup.runner; }
};

struct ExportNews {
  std::shared_ptr<Runner> runner;
  std::string path;
  size_t done = 0;
  size_t total = 0;
  bool finished = false;
  std::optional<Failure> unwritten;
  std::optional<Failure> flaw;  // Of a page that was written.
};

class Exporter {
 public:
  // `wake` is called from other threads when `update` has something to do.
  explicit Exporter(const std::function<void()>& wake);
  Exporter(const Exporter&) = delete;
  Exporter& operator=(const Exporter&) = delete;
  ~Exporter() { cancel(); }

  // In place of the one in progress.
  void start(const ExportRequest& request);
  // The file is left as it was.
  void cancel();
  // What has happened since the last call, if anything.
  std::optional<ExportNews> update();
  // The export that waits for the user to agree to its files from outside.
  const ExportPage& proposal() const { return proposal_; }
  void propose(ExportPage command) { proposal_ = std::move(command); }
  bool busy() const { return worker_.busy(); }
  // None unless a page is being made.
  const std::optional<ExportNews>& progress() const { return progress_; }

 private:
  ExportPage proposal_;
  std::optional<ExportNews> progress_;
  Worker<ExportRequest, ExportNews> worker_;
};

}  // namespace shadestep::ui::handout
