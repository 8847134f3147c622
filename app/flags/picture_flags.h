// The flags that say which output of a run to look at, and how.

#pragma once

#include <string>
#include <vector>

#include "app/flags/arguments.h"
#include "app/reports/run_summary.h"
#include "renderer/image/picture.h"
#include "renderer/plan/run.h"

namespace shadestep {

std::vector<Flag> picture_flags();

struct ShownOutput {
  const Output* output = nullptr;
  PictureView view;
};

// These two throw a Failure for a wrong flag.
ShownOutput read_shown_output(const Arguments& arguments, const RunReport& run);
// The exact value at each --pixel.
std::vector<PixelValue> read_pixels(const Arguments& arguments, const RunReport& run);

}  // namespace shadestep
