#include "ui/handout/exporter.h"

#include "compiler/system/files.h"
#include "renderer/scene/outside_files.h"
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
  const Handout handout =
      request.lesson ? export_lesson(*request.lesson, setup.runner, setup.timeout, onward)
                     : export_steps(project, request.output_view,
                                    cost::open_gpu(request.machine, *setup.runner), onward);
  if (!progress.superseded()) {
    progress.publish({.runner = setup.runner,
                      .path = request.path,
                      .finished = true,
                      .unwritten = write_text(request.path, handout.html),
                      .flaw = handout.failure});
  }
}

// Enter has just named the page's file, so it must not also agree.
ButtonDialog ask_about_outside_files(const ExportPage& agreed) {
  return {
      "Pass these files on?",
      "Whoever gets the page could see what these files hold. They are hidden, or lie outside the "
      "folder and the repository of what is open.",
      agreed.outside_files,
      {{"Cancel  (Esc)", Key::escape, ShowDialog{}}, {"Include them  (I)", letter('I'), agreed}}};
}

}  // namespace

Exporter::Exporter(Model& model) : Feature(model), worker_(write_page, model.wake()) {}

void Exporter::on(const ExportPage& command) {
  Files& files = model_.get<Files>();
  const Steps& steps = model_.get<Steps>();
  const auto& lesson = model_.get<lessons::LessonProgress>().reading().lesson;
  if (!files.may_write(command.path)) {
    return;
  }
  if (!lesson && (steps.lowered() == nullptr || steps.outdated())) {
    return model_.tell(Severity::warning, "there are no steps to export until the shader compiles");
  }
  std::vector<std::string> outside =
      lesson ? outside_files(lesson->name, lesson->shader_path, lesson->start.scene, {},
                             lessons::loose_files(*lesson))
             : outside_files(files.workspace.path(), files.workspace.path(), files.scene, {},
                             steps.lowered()->loose_files());
  if (!std::ranges::includes(command.outside_files, outside)) {
    return model_.apply(ShowDialog{ask_about_outside_files({command.path, std::move(outside)})});
  }
  cancel();
  const Machine& machine = steps.machine;
  progress_ = {machine.new_runner(), command.path};
  worker_.ask(
      {command.path,
       lesson,
       {steps.compiled().lowered, files.scene, progress_->runner, machine.discard, machine.timeout},
       model_.get<Preview>().output_view,
       machine});
}

void Exporter::cancel() {
  if (progress_) {
    worker_.ask({});
    progress_->runner->cancel();
    progress_.reset();
  }
}

bool Exporter::update() {
  const std::optional<ExportNews> news = worker_.take();
  if (!news || !progress_ || news->runner != progress_->runner) {
    return false;
  }
  progress_ = news;
  if (news->finished) {
    cancel();  // The worker lets go of the request, and so of its process.
  }
  if (news->flaw && !news->unwritten) {
    model_.tell(Severity::warning, "Exported " + news->path + ", but: " + news->flaw->message());
  } else if (news->finished) {
    model_.tell(news->unwritten, "Exported " + news->path);
  }
  return true;
}

}  // namespace shadestep::ui::handout
