#include "ui/debugger/debug_work.h"

#include <algorithm>
#include <cmath>

namespace shadestep::ui {
namespace {

// From black through red and yellow to white.
Picture heat_picture(const trace::ValueMap& map) {
  Picture picture{map.visits.width, map.visits.height};
  for (const uint32_t visits : map.visits.texels.as<uint32_t>()) {
    const double heat = visits == 0 ? 0 : 0.4 + 2.3 * visits / map.most_visits;
    for (const double start : {0.0, 1.0, 2.0, -1.0}) {
      picture.rgba.push_back(
          static_cast<uint8_t>(std::lround(255 * std::clamp(heat - start, 0.0, 1.0))));
    }
  }
  return picture;
}

}  // namespace

trace::DebugTarget DebuggedStep::target() const {
  return {*setup.runner, setup.lowered->plan, *inputs, stage, step, setup.discard, setup.timeout};
}

bool DebuggedStep::has_same_code(const DebuggedStep& other) const {
  const auto identity = [](const DebuggedStep& each) {
    return std::tie(each.setup.lowered, each.setup.runner, each.setup.discard, each.step,
                    each.stage);
  };
  return identity(*this) == identity(other);
}

bool DebuggedStep::can_trace(Stage kind) const {
  return std::ranges::any_of(setup.lowered->plan.stages, [&](const PlannedStage& each) {
    return each.stage() == kind && each.origin != StageOrigin::generated;
  });
}

Pick DebuggedStep::first_pick(Stage kind) const {
  if (setup.lowered->text->caller) {
    return {kind};
  }
  if (kind == Stage::fragment) {
    trace::DebugTarget pixels = target();
    pixels.stage = kind;
    return {kind, {pixels.extent()[0] / 2, pixels.extent()[1] / 2, 0}};
  }
  return {kind, {kind == Stage::vertex ? inputs->draw->call.first_vertex : 0, 0, 0}};
}

bool TraceWork::has_recorder_for(const TraceRequest& request) const {
  return recorder_ && made_for_.subject.has_same_code(request.subject) &&
         made_for_.focus == request.focus;
}

Recorded TraceWork::record(const TraceRequest& request) {
  const trace::DebugTarget target = request.subject.target();
  if (!has_recorder_for(request)) {
    recorder_.reset();
    code_ = std::make_shared<const TracedCode>(
        target.traced().shader.source, target.program(),
        target.program().root() == target.traced().at(0).program.root());
    Outcome<trace::Recorder> made = trace::Recorder::make(target, request.focus);
    if (!made) {
      return {request, code_, nullptr, made.failure()};
    }
    recorder_ = *std::move(made);
    made_for_ = request;
  }
  Outcome<trace::Trace> trace = recorder_->record(target, request.at);
  if (!trace) {
    return {request, code_, nullptr, trace.failure()};
  }
  return {request, code_, std::make_shared<const trace::Trace>(*std::move(trace))};
}

Surveyed survey(const SurveyRequest& request) {
  Outcome<trace::ValueMap> map = trace::map_node(request.subject.target(), request.node);
  if (!map) {
    return {request, map.failure()};
  }
  Surveyed result{.request = request, .map = *std::move(map)};
  result.view = fit_range(result.map.values, {});
  result.picture = std::make_shared<const Picture>(
      request.question == Question::visits ? heat_picture(result.map)
                                           : to_picture(result.map.values, result.view));
  return result;
}

}  // namespace shadestep::ui
