#include "ui/cost/cost_work.h"

namespace shadestep::ui {
namespace {

constexpr int compiler_niceness = 10;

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

void CostWork::cancel_compiling() const {
  if (const std::shared_ptr<Runner> compiler = compiler_) {
    compiler->cancel();
  }
}

const Outcome<cost::OpenGpu>& CostWork::gpu_for(const CodeRequest& request) {
  if (!gpu_ || gpu_device_.lock() != request.device || gpu_name_ != request.machine.gpu) {
    system::lower_thread_priority(compiler_niceness);
    gpu_ = cost::open_gpu(request.machine, *request.device);
    gpu_device_ = request.device;
    gpu_name_ = request.machine.gpu;
    compiler_ = *gpu_ ? (*gpu_)->compiler : nullptr;
  }
  return *gpu_;
}

// What was interrupted says nothing about the shader, so it is not published.
void CostWork::measure_code(const CodeRequest& request, const Progress<CodeNews>& progress) {
  const auto go_on = [&] { return code_turns.wait(progress.superseded); };
  if (!request.pipeline || !go_on()) {
    return;
  }
  const double timeout = request.machine.timeout * BackgroundTurns::patience;
  CodeNews news{request};
  if (request.pipeline->plan->steps.back().group == StepGroup::machine) {
    news.texts = std::make_shared<DriverTexts>(
        write_driver_texts(gpu_for(request), *request.pipeline, timeout));
    if (!progress.superseded()) {
      progress.publish(news);
    }
  }
  if (!code_turns.wait_for_stillness(progress.superseded)) {
    return;
  }
  const Outcome<cost::OpenGpu>& gpu = gpu_for(request);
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
  cost::Costs& costs = found_.costs;
  if (costs.lines) {
    progress.publish(found_);
  }
  const bool lacks_times = request.times && !costs.times;
  if (!request.inputs || (costs.lines && !lacks_times) ||
      !run_turns.wait_for_stillness(progress.superseded)) {
    return;
  }
  const std::shared_ptr<Runner> runner = run_turns.start(request.machine);
  const double timeout = request.machine.timeout * BackgroundTurns::patience;
  if (!costs.lines) {
    auto lines = cost::count_lines({*runner, request.setup.lowered->plan, *request.inputs,
                                    Stage::compute, std::nullopt, request.setup.discard, timeout});
    if (progress.superseded()) {
      return;
    }
    costs.lines = std::move(lines);
    progress.publish(found_);
  }
  const auto go_on = [&] { return run_turns.wait(progress.superseded); };
  if (!lacks_times || !go_on()) {
    return;
  }
  Project alone = project_on(runner, *renderer_, request.setup, go_on);
  cost::TimeCosts times = cost::measure_times(alone, timeout, go_on);
  if (!progress.superseded()) {
    costs.times = std::move(times);
    progress.publish(found_);
  }
}

}  // namespace shadestep::ui
