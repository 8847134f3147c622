#include "ui/findings/searched_frame.h"

#include <algorithm>

#include "renderer/findings/guesses.h"

namespace shadestep::ui {

SearchedFrame::SearchedFrame(const Rendered& rendered)
    : runner_(rendered.request.setup.runner), discard_(rendered.request.setup.discard) {
  const Setup& setup = rendered.request.setup;
  choices_ = setup.scene.frame ? frame_of(setup.scene) : FrameScene{setup.scene};
  // These select one of a toy's calls.
  if (!rendered.is_lone_shader) {
    choices_.shared.entry.clear();
    choices_.shared.repeat = 0;
  }
  skipped_ = setup.lowered->request.options.skip;
  added_ = setup.lowered->request.options.with;
  own_passes_ = setup.lowered->request.options.own_passes;
  failed_step_ = setup.lowered->plan.failed_step;
  for (uint32_t call = 0; call < rendered.frame->sources.size(); ++call) {
    for (const PlannedStage* stage : findings::own_stages(*rendered.frame, call)) {
      sources_.push_back(stage->shader.source);
    }
  }
}

bool SearchedFrame::operator==(const SearchedFrame& other) const {
  return runner_ == other.runner_ && discard_ == other.discard_ && skipped_ == other.skipped_ &&
         added_ == other.added_ && own_passes_ == other.own_passes_ &&
         failed_step_ == other.failed_step_ && choices_ == other.choices_ &&
         std::ranges::equal(sources_, other.sources_, [](const auto& ours, const auto& theirs) {
           return ours == theirs || ours->text() == theirs->text();
         });
}

}  // namespace shadestep::ui
