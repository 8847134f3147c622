#include "ui/cost/cost_work.h"

#include <chrono>
#include <thread>

namespace shadestep::ui {
namespace {

constexpr int cost_niceness = 10;
// At its lower priority, a run may take this many times as long on a busy machine.
constexpr double cost_patience = 4;
constexpr std::chrono::milliseconds still_moment(300);

// Until `busy` has been false for that long. It is false if the work is no longer wanted.
bool await_lull(const std::atomic<bool>& busy, const std::function<bool()>& superseded,
                std::chrono::milliseconds length = {}) {
  constexpr std::chrono::milliseconds look_every(20);
  for (std::chrono::milliseconds still{}; !superseded();) {
    if (!busy && still >= length) {
      return true;
    }
    std::this_thread::sleep_for(look_every);
    still = busy ? std::chrono::milliseconds() : still + look_every;
  }
  return false;
}

}  // namespace

DriverTexts write_driver_texts(const Outcome<cost::OpenGpu>& gpu,
                               const Outcome<cost::CallPipeline>& pipeline, double timeout) {
  const Outcome<cost::MachineCode> code = cost::compile_last_step(gpu, pipeline, timeout);
  DriverTexts texts;
  if (gpu) {
    texts.gpu = gpu->gpu;
  }
  if (code) {
    texts.code = *code;
  }
  for (size_t i = 0; i < texts.forms.size(); ++i) {
    const auto form = static_cast<MachineForm>(i);
    Outcome<DriverListing> listing = code ? listing_in(*code, form, gpu->gpu) : code.failure();
    DriverText& text = texts.forms[i];
    if (!listing) {
      text.failure = listing.failure();
      continue;
    }
    listing->text.erase(listing->text.find_last_not_of('\n') + 1);
    text = {.title = listing->name, .code = {listing->text, Language::plain}};
    text.lines = form == MachineForm::assembly ? cost::sort_lines(listing->text) : text.lines;
    text.lines.kinds.resize(text.code.line_count());
  }
  return texts;
}

void CostWork::interrupt(const std::weak_ptr<Runner>& runner) const {
  const std::lock_guard lock(mutex_);
  if (const std::shared_ptr<Runner> running = runner.lock()) {
    running->cancel();
  }
}

void CostWork::remember(std::weak_ptr<Runner>& slot, const std::shared_ptr<Runner>& runner) {
  const std::lock_guard lock(mutex_);
  slot = runner;
}

void CostWork::measure_code(const CodeRequest& request, const Progress<CodeNews>& progress) {
  if (!request.pipeline) {
    return;
  }
  const bool has_texts = request.pipeline->plan->steps.back().group == StepGroup::machine;
  const auto go_on = [&] { return await_lull(picture_waits, progress.superseded); };
  if (!await_lull(picture_waits, progress.superseded,
                  has_texts ? std::chrono::milliseconds() : still_moment)) {
    return;
  }
  system::lower_thread_priority(cost_niceness);
  if (!gpu_ || opened_for_.device != request.device ||
      opened_for_.machine.gpu != request.machine.gpu) {
    gpu_ = cost::open_gpu(request.machine, *request.device);
    opened_for_ = {.machine = request.machine, .device = request.device};
    remember(compiler_, *gpu_ ? (*gpu_)->compiler : nullptr);
  }
  const Outcome<cost::OpenGpu>& gpu = *gpu_;
  const double timeout = request.machine.timeout * cost_patience;
  CodeNews news{request};
  // What was interrupted says nothing about the shader.
  if (has_texts) {
    news.texts = std::make_shared<DriverTexts>(write_driver_texts(gpu, *request.pipeline, timeout));
    if (progress.superseded()) {
      return;
    }
    progress.publish(news);
  }
  news.costs = gpu ? cost::measure_code(*gpu, *request.pipeline, timeout, go_on)
                   : cost::CodeCosts{.failure = gpu.failure()};
  if (!progress.superseded()) {
    progress.publish(std::move(news));
  }
}

void CostWork::measure_runs(const RunRequest& request, const Progress<RunNews>& progress) {
  if (!request.same_runs(found_.request)) {
    found_ = {request};
  }
  if (!request.inputs || (found_.costs.lines && (found_.costs.times || !request.times))) {
    return request.inputs ? progress.publish(found_) : void();
  }
  if (!await_lull(device_in_use, progress.superseded, still_moment)) {
    return;
  }
  system::lower_thread_priority(cost_niceness);
  const std::shared_ptr<Runner> runner = request.machine.new_runner();
  remember(runner_, runner);
  const double timeout = request.machine.timeout * cost_patience;
  if (!found_.costs.lines) {
    auto lines = cost::count_lines({*runner, request.setup.lowered->plan, *request.inputs,
                                    Stage::compute, std::nullopt, request.setup.discard, timeout});
    if (progress.superseded()) {
      return;
    }
    found_.costs.lines = std::move(lines);
    progress.publish(found_);
  }
  std::optional<Project> alone;
  if (!request.times || !renderer_->lend_project(request.setup, [&](Project& project) {
        alone = project.copy_on(runner);
      })) {
    return;
  }
  cost::TimeCosts times = cost::measure_times(
      *alone, timeout, [&] { return await_lull(device_in_use, progress.superseded); });
  if (!progress.superseded()) {
    found_.costs.times = std::move(times);
    progress.publish(found_);
  }
}

}  // namespace shadestep::ui
