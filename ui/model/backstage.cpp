#include "ui/model/backstage.h"

#include <algorithm>

#include "ui/verify/background_verifier.h"

namespace shadestep::ui {
namespace {

// Ending a run costs a new child process, so one that is stale gets about that long to finish.
constexpr double patience_seconds = 0.25;
// Neighbours are rendered only once the inputs have been still for this long.
constexpr double still_seconds = 0.3;

// A stop, then those that the arrow keys lead to.
std::array<size_t, 3> around(std::span<const Step> stops, size_t stop) {
  return {stop, neighbour(stops, stop, 1, true), neighbour(stops, stop, -1, true)};
}

bool complete(const Rendered& rendered) {
  return !rendered.request.previous || rendered.after.failure || rendered.before.run ||
         rendered.before.failure;
}

}  // namespace

Backstage::Backstage(const std::function<void()>& wake)
    : compiler_(
          [compiler = Compiler()](const CompileRequest& request,
                                  const Progress<Compiled>& progress) mutable {
            progress.publish(compiler.compile(request, progress.superseded));
          },
          wake),
      renderer_(std::bind_front(&StepRenderer::render, &step_renderer_), wake),
      writer_([](const WriteRequest& request,
                 const Progress<OutputText>& progress) { progress.publish(write_text(request)); },
              wake),
      viewer_(
          [](const ViewRequest& request, const Progress<PreparedView>& progress) {
            progress.publish({request, std::make_shared<StepView>(
                                           view_step(request.first->plan, request.second))});
          },
          wake),
      verifier_(std::make_unique<BackgroundVerifier>(wake)) {}

Backstage::~Backstage() {
  renderer_.stop();
  runner_.cancel();
}

bool Backstage::busy() const {
  return compiler_.busy() || renderer_.busy() || writer_.busy() || verifier_->busy();
}

const std::shared_ptr<const StepView>& Backstage::view(size_t step) const {
  std::shared_ptr<const StepView>& view = views_[step];
  if (!view) {
    view = std::make_shared<StepView>(view_step(results_.compiled.lowered->plan, step));
  }
  return view;
}

bool Backstage::update(const State& state, const Workspace& workspace, double now) {
  bool changed = compile(state, workspace);
  if (results_.steps.empty()) {
    renderer_.take();
    writer_.take();
    verifier_->update(state, std::nullopt, false, results_.verify_results);
    viewer_.take();
    return changed;
  }
  const size_t stop = nearest_step(results_.steps, state.step);
  const Setup setup{results_.compiled.lowered, state.scene, runner_.on(state.machine),
                    state.machine.discard, state.machine.timeout};
  if (state.held) {
    renderer_.take();
    changed |= std::exchange(results_.rendered, std::nullopt).has_value();
  } else {
    changed |= render(setup, state, stop, now);
  }
  changed |= write(state, results_.steps[stop]);
  prepare_views(stop);
  const bool cancelled = cancelled_ == revision_;
  changed |= verifier_->update(state, cancelled ? std::nullopt : results_.rendered,
                               compiler_.busy() || renderer_.busy(), results_.verify_results);
  return changed;
}

std::optional<Activity> Backstage::activity() const {
  if (compiler_.busy()) {
    return Activity{ActivityKind::compiling};
  }
  if (const std::optional<uint32_t> frame = step_renderer_.earlier_frame()) {
    return Activity{ActivityKind::simulating, *frame, setup_.scene.clock.frame};
  }
  if (renderer_.busy() && !preparing_) {
    return Activity{ActivityKind::running};
  }
  if (writer_.busy()) {
    return Activity{ActivityKind::writing};
  }
  if (const std::optional<size_t> done = results_.verify_results.steps_done;
      done && verifier_->busy() && results_.compiled.lowered) {
    return Activity{ActivityKind::verifying, *done,
                    results_.compiled.lowered->plan.steps_that_run().size()};
  }
  return verifier_->busy() ? std::optional(Activity{ActivityKind::comparing}) : std::nullopt;
}

void Backstage::cancel() {
  cancelled_ = revision_;
  compiler_.cancel();
  renderer_.cancel();
  writer_.cancel();
  runner_.cancel();
}

void Backstage::stand_still() { verifier_->wait(); }

void Backstage::start_over() {
  cancel();
  cancelled_.reset();
  runner_ = {};
  compiler_.forget();
}

bool Backstage::compile(const State& state, const Workspace& workspace) {
  revision_ = workspace.revision();
  const bool another_shader = results_.compiled.shader != workspace.shader();
  if (another_shader) {
    results_ = {.compiled = {.shader = workspace.shader()}};
  }
  compiler_.ask({workspace.shader(), workspace.revision(), workspace.source(), state.lowering,
                 state.scene, state.step, runner_.on(state.machine)});
  std::optional<Compiled> compiled = compiler_.take();
  if (!compiled || compiled->text->revision != workspace.revision() ||
      (compiled->abandoned && cancelled_ != workspace.revision())) {
    return another_shader;
  }
  if (compiled->lowered && compiled->lowered != results_.compiled.lowered) {
    views_ = {{*compiled->prepared_tree, compiled->prepared_view}};
    results_.steps = compiled->lowered->plan.steps;
  }
  results_.compiled = *std::move(compiled);
  return true;
}

const Rendered* Backstage::find_ready(const RenderRequest& request) const {
  const auto found = std::ranges::find(ready_, request, &Rendered::request);
  return found != ready_.end() ? &*found : nullptr;
}

// A picture of the wanted step is shown even if the inputs have moved on, so that dragging shows
// something.
bool Backstage::take_picture(const RenderRequest& wanted) {
  std::optional<Rendered> taken = renderer_.take();
  if (taken && taken->abandoned && cancelled_ != revision_) {
    taken.reset();
  }
  if (taken && complete(*taken)) {
    std::erase_if(ready_, [&](const Rendered& each) { return each.request == taken->request; });
    ready_.push_back(*taken);
  }
  const bool shown = results_.rendered && results_.rendered->request == wanted;
  if (taken && taken->request.setup.lowered == wanted.setup.lowered &&
      taken->request.setup.runner == wanted.setup.runner && taken->request.step == wanted.step &&
      taken->request.previous == wanted.previous) {
    results_.rendered = std::move(taken);
    return true;
  }
  if (const Rendered* ready = shown ? nullptr : find_ready(wanted)) {
    results_.rendered = *ready;
    return true;
  }
  return false;
}

void Backstage::end_stale_run(double now) {
  if (!renderer_.behind()) {
    run_since_ = overtaken_ || !renderer_.busy() ? now : run_since_;
    overtaken_ = false;
  } else if (overtaken_ && now - run_since_ > patience_seconds) {
    renderer_.if_behind([&] { runner_.cancel(); });
  }
}

bool Backstage::render(const Setup& setup, const State& state, size_t stop, double now) {
  if (setup != setup_) {
    overtaken_ = overtaken_ || setup.lowered != setup_.lowered;
    setup_ = setup;
    setup_since_ = now;
    cancelled_.reset();
  }
  std::vector<RenderRequest> wanted;
  for (const size_t index : around(results_.steps, stop)) {
    const Step& each = results_.steps[index];
    wanted.push_back({setup, each.run, each.previous_run, state.output_view,
                      state.machine.tolerance, state.playing && state.scene.each_frame});
  }
  const bool idle = !renderer_.busy();
  const bool changed = take_picture(wanted.front());
  std::erase_if(
      ready_, [&](const Rendered& each) { return std::ranges::count(wanted, each.request) == 0; });
  if (idle) {
    renderer_.forget();
    run_since_ = now;
  }

  const auto missing =
      std::ranges::find(wanted, nullptr, std::bind_front(&Backstage::find_ready, this));
  const bool urgent = missing == wanted.begin();
  // Typing must not wait for a neighbour.
  const bool at_leisure = idle && !urgent && now - setup_since_ > still_seconds &&
                          !state.view.typing && !find_ready(wanted.front())->after.failure &&
                          cancelled_ != revision_;
  if (missing != wanted.end() && (urgent || at_leisure)) {
    preparing_ = !urgent;
    renderer_.ask(*missing);
  }
  neighbours_ready_ = missing == wanted.end();
  end_stale_run(now);
  return changed;
}

void Backstage::prepare_views(size_t stop) {
  const std::shared_ptr<const Lowered>& lowered = results_.compiled.lowered;
  const bool idle = !viewer_.busy();
  if (const std::optional<PreparedView> prepared = viewer_.take();
      prepared && prepared->first.first == lowered) {
    views_.emplace(prepared->first.second, prepared->second);
  }
  std::array<size_t, 3> steps = around(results_.steps, stop);
  std::ranges::transform(steps, steps.begin(),
                         [&](size_t each) { return results_.steps[each].tree; });
  std::erase_if(views_,
                [&](const auto& view) { return std::ranges::count(steps, view.first) == 0; });
  const auto missing = std::find_if(steps.begin() + 1, steps.end(),
                                    [&](size_t step) { return !views_.contains(step); });
  neighbours_ready_ = neighbours_ready_ && missing == steps.end();
  if (missing != steps.end() && idle && !compiler_.busy()) {
    viewer_.forget();
    viewer_.ask({lowered, *missing});
  }
}

bool Backstage::write(const State& state, const Step& stop) {
  const std::shared_ptr<const Lowered>& lowered = results_.compiled.lowered;
  if (state.view.code == CodeTab::output) {
    writer_.ask({lowered, output_at(stop, lowered->plan.target, state.view.spirv_output),
                 state.machine.discard});
  } else if (state.view.code == CodeTab::diff && stop.is_output()) {
    writer_.ask({lowered, stop, state.machine.discard});
  }
  std::optional<OutputText> written = writer_.take();
  if (written) {
    results_.written = std::move(written);
    return true;
  }
  return false;
}

}  // namespace shadestep::ui
