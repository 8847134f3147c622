// Makes what the checker found in linked text point at the user's own files.

#pragma once

#include <functional>

#include "compiler/check/check.h"

namespace shadestep::linking {

// Nothing else may hold the program yet. Its root comes to span `size` bytes.
void move_spans(Checked& checked, uint32_t size, const std::function<Span(Span)>& origin);

}  // namespace shadestep::linking
