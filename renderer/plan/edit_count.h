// A pass's edits in numbers.

#pragma once

#include "compiler/print/diff.h"
#include "renderer/plan/steps.h"

namespace shadestep {

EditCount count_edits(std::span<const Edit> edits);

}  // namespace shadestep
