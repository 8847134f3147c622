// A step in another target's language, to stand beside its own text. It runs on a worker.

#pragma once

#include "ui/steps/writing.h"

namespace shadestep::ui {

struct BesideRequest {
  static constexpr bool outdates_older = true;

  WriteRequest own;  // Its step is one of the list.
  Target target = Target::vulkan;
  Scene scene;  // The one that the steps were made for.

  bool operator==(const BesideRequest& other) const {
    return own == other.own && target == other.target;
  }
};

// Its nodes are of a lowering of its own, which has only the source's in common with the steps.
struct BesideText {
  BesideRequest request;
  OutputText text;
  Program program;  // What it was written from.
  Printed wgsl;
};

BesideText write_beside(const BesideRequest& request);

}  // namespace shadestep::ui
