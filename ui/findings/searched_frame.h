// What decides a frame's hazards. It stays the same when another call or step is selected.

#pragma once

#include "renderer/scene/frame_scene.h"
#include "ui/preview/rendering.h"

namespace shadestep::ui {

class SearchedFrame {
 public:
  // It has a frame.
  explicit SearchedFrame(const Rendered& rendered);

  bool operator==(const SearchedFrame& other) const;

 private:
  std::shared_ptr<Runner> runner_;
  DiscardMode discard_;
  FrameScene choices_;
  std::vector<std::string> skipped_, added_;
  std::vector<std::shared_ptr<const OwnPass>> own_passes_;
  std::string failed_step_;
  std::vector<std::shared_ptr<const Source>> sources_;  // Of each stage of each call.
};

}  // namespace shadestep::ui
