// Rows for one of a frame's calls: how often it runs, and which of the frame's buffers and textures
// it reads and writes.

#pragma once

#include "renderer/frame/frame.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

// The buffers or the textures that calls have in common, in order.
std::vector<std::string> shared_names(const Frame& frame, ResourceKind kind);

// What these rows are made from. `scene` has a frame, and `call` is in its calls.
struct WiredCall {
  const Scene& scene;
  uint32_t call = 0;
  const Frame* frame = nullptr;  // None if it could not be made.
  const Plan* plan = nullptr;    // These two are none for a copy or a clear.
  const Inputs* inputs = nullptr;
};

// Its label, repeats and swaps.
std::vector<InputRow> call_rows(const WiredCall& call);
// Its variables, attributes and targets; or what it copies or clears.
std::vector<InputRow> wire_rows(const WiredCall& call);

}  // namespace shadestep::ui
