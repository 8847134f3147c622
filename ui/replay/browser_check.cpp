#include "ui/replay/browser_check.h"

#include "compiler/system/thread.h"
#include "renderer/project/opened_file.h"
#include "ui/history/spot_history.h"
#include "ui/preview/background_turns.h"

namespace shadestep::ui {
namespace {

ComparedPictures pictures_of(const replay::ComparedResource& resource) {
  ComparedPictures shared;
  std::ranges::transform(resource.pictures(), shared.begin(), [](auto& each) {
    return std::make_shared<Picture>(std::move(each.second));
  });
  return shared;
}

}  // namespace

BrowserCheck::BrowserCheck(Model& model) : Feature(model), worker_(compare, model.wake()) {}

void BrowserCheck::compare(const Request& request, const Progress<Answered>& progress) {
  if (!request.recording) {
    return;
  }
  system::lower_thread_priority(BackgroundTurns::niceness);
  Project project;
  project.adopt({.scene = scene_of(*request.recording),
                 .runner = request.runner,
                 .discard = request.recording->discard,
                 .timeout = request.machine.timeout * BackgroundTurns::patience});
  project.reach_frame();
  BrowserVerdict verdict{replay::compare_with_browser(project, *request.recording,
                                                      replay::default_buffer_tolerance,
                                                      [&] { return !progress.superseded(); })};
  for (size_t i = 0; verdict.comparison && i < verdict.comparison->resources.size(); ++i) {
    replay::ComparedResource& resource = verdict.comparison->resources[i];
    const bool is_shown = i == 0 || resource.likeness == replay::Likeness::differs;
    verdict.pictures.push_back(is_shown ? pictures_of(resource) : ComparedPictures{});
    resource.ours = resource.theirs = {};
  }
  progress.publish({request, std::make_shared<const BrowserVerdict>(std::move(verdict))});
}

// An empty request lets go of the runner before it.
void BrowserCheck::ask(Request request) {
  const Request before = std::exchange(asked_, std::move(request));
  worker_.ask(asked_);
  if (before.runner) {
    before.runner->cancel();
  }
}

void BrowserCheck::shut_down() {
  ask({});
  worker_.stop();
}

std::optional<Activity> BrowserCheck::activity() const {
  return asked_.runner ? std::optional(Activity{55, "Comparing with the browser"}) : std::nullopt;
}

bool BrowserCheck::update() {
  const Machine& machine = model_.get<Steps>().machine;
  const Preview& preview = model_.get<Preview>();
  if (subject_.changed({is_captured() ? files_.recording() : nullptr, machine.runner.device})) {
    ask({});
    verdict_.reset();
    waits_ = is_captured();
  }
  if (waits_ && !files_.held && !model_.get<Steps>().compiling() && !preview.busy()) {
    waits_ = false;
    ask({files_.recording(), machine, machine.new_runner()});
  }
  const std::optional<Answered> answered = worker_.take();
  if (!answered || answered->first != asked_) {
    return false;
  }
  verdict_ = answered->second;
  ask({});
  return true;
}

void BrowserCheck::on(const GoToDifferingCall& /*command*/) {
  if (!verdict_ || !verdict_->comparison || !verdict_->comparison->first || !is_captured()) {
    return model_.tell(Severity::note, "No call is known to differ from the browser's");
  }
  const replay::BrowserComparison& comparison = *verdict_->comparison;
  const replay::DifferingCall& first = *comparison.first;
  if (first.suspicion == replay::Suspicion::shader ||
      first.suspicion == replay::Suspicion::browser_or_driver) {
    return model_.apply(GoToSpot{.resource = comparison.resources[first.resource].name,
                                 .texel = first.place.texel,
                                 .offset = first.place.offset});
  }
  const std::vector<CallChoice>& calls = *files_.scene.frame->calls;
  const auto call = std::ranges::find(calls, first.call, &CallChoice::recorded);
  model_.apply(SelectRun{{static_cast<uint32_t>(call - calls.begin()), 0}});
}

}  // namespace shadestep::ui
