// Where a colour or a depth target's picture ends up: in what it resolves into, or else in itself.

#pragma once

#include "renderer/job/draw_state.h"

namespace shadestep {

template <typename Target>
Attachment final_attachment(const Target& target) {
  return target.resolve.value_or(target.attachment);
}

}  // namespace shadestep
