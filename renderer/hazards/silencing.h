// The comment that silences the hazards which begin on its line, or those of some kinds:
//
//   let seed = sin(n * 43758.5);  // shadestep: allow(precision) any number will do

#pragma once

#include "compiler/source/source.h"
#include "renderer/hazards/hazard.h"

namespace shadestep::hazards {

bool is_silenced(const Source& source, Span span, HazardKind kind);

}  // namespace shadestep::hazards
