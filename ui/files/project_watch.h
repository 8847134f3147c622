// Looks at the files and folders that linking has read or missed. A game has thousands, so it looks
// from a thread of its own.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "renderer/project/project_files.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

class ProjectWatch {
 public:
  explicit ProjectWatch(std::function<void()> wake)
      : worker_([](const Project& project,
                   const Progress<bool>& progress) { progress.publish(project->refresh()); },
                std::move(wake)) {}

  // It never blocks, and says so once for each look that found a change. `now` is in seconds.
  bool changed(const std::shared_ptr<ProjectFiles>& project, double now) {
    const std::optional<bool> found = worker_.take();
    if (found) {
      looked_ = now;
    } else if (now - looked_ >= seconds_between_looks && !busy()) {
      worker_.forget();
      worker_.ask(project);
    }
    return found.value_or(false);
  }
  bool busy() const { return worker_.busy(); }

 private:
  using Project = std::shared_ptr<ProjectFiles>;
  static constexpr double seconds_between_looks = 0.5;

  double looked_ = 0;
  Worker<Project, bool> worker_;
};

}  // namespace shadestep::ui
