#include "ui/handout/exporter.h"

#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "ui/handout/handout.h"

namespace shadestep::ui::handout {
namespace {

// An empty request only supersedes the one before.
void write_page(const ExportRequest& request, const Progress<ExportNews>& progress) {
  const Setup& setup = request.setup;
  if (!setup.runner) {
    return;
  }
  const Onward onward = [&](size_t done, size_t total) {
    progress.publish({setup.runner, request.path, done, total});
    return !progress.superseded();
  };
  Project project;
  if (!request.lesson) {
    project.adopt(setup);
  }
  const Handout handout = request.lesson
                              ? export_lesson(*request.lesson, setup.runner, setup.timeout, onward)
                              : export_steps(project, request.output_view, onward);
  if (!progress.superseded()) {
    progress.publish({.runner = setup.runner,
                      .path = request.path,
                      .finished = true,
                      .unwritten = shadestep::write_text(request.path, handout.html),
                      .flaw = handout.failure});
  }
}

}  // namespace

Exporter::Exporter(const std::function<void()>& wake) : worker_(write_page, wake) {}

void Exporter::start(const ExportRequest& request) {
  cancel();
  progress_ = {request.setup.runner, request.path};
  worker_.ask(request);
}

void Exporter::cancel() {
  if (progress_) {
    worker_.ask({});
    progress_->runner->cancel();
    progress_.reset();
  }
}

std::optional<ExportNews> Exporter::update() {
  std::optional<ExportNews> news = worker_.take();
  if (!news || !progress_ || news->runner != progress_->runner) {
    return std::nullopt;
  }
  progress_ = news;
  if (news->finished) {
    cancel();  // The worker lets go of the request, and so of its process.
  }
  return news;
}

}  // namespace shadestep::ui::handout
