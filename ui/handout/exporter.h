// Writes a page from the window, on a thread and a device process of its own.

#pragma once

#include <optional>
#include <string>

#include "ui/lessons/lesson_progress.h"
#include "ui/preview/preview.h"

namespace shadestep::ui::handout {

struct ExportRequest {
  static constexpr bool outdates_older = true;

  std::string path;
  std::shared_ptr<const lessons::Lesson> lesson;  // If there is none, the setup's steps.
  Setup setup;
  OutputView output_view;
  Machine machine;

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

class Exporter;

// The lesson that is open, or else every step of the shader. It replaces an export in progress.
struct ExportPage {
  using Owner = Exporter;
  std::string path;
  // The files from outside the folder that it may take in. Any others are asked about first.
  std::vector<std::string> outside_files;
};
struct CancelExport {
  using Owner = Exporter;
};

class Exporter final : public Feature {
 public:
  explicit Exporter(Model& model);

  void on(const ExportPage& command);
  void on(const CancelExport& /*command*/) { cancel(); }
  // The file is left as it was.
  void cancel() override;
  void shut_down() override { cancel(); }
  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::string unfinished() const override {
    return progress_ ? "A page is still being exported. Quit again to give it up." : "";
  }

  // None unless a page is being made.
  const std::optional<ExportNews>& progress() const { return progress_; }

 private:
  std::optional<ExportNews> progress_;
  Worker<ExportRequest, ExportNews> worker_;
};

}  // namespace shadestep::ui::handout
