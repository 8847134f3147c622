// The cheap first look at a stage: which checks offend at all, in any invocation. Each has a bit,
// which an invocation sets in private and reports once, as it ends. So the shader gains no branch
// and no store, which a software device is slow to compile.

#pragma once

#include <span>
#include <vector>

#include "compiler/hazards/checks.h"

namespace shadestep::hazards {

struct SuspectCheck {
  CheckSite site;
  std::vector<Symbol> results;  // The `let`s that it is checked at.
  uint32_t components = 0;      // One bit for each that offends. All, unless it can be acquitted.
};

struct ScreenedSite {
  SuspectCheck suspect;
  uint32_t first_bit = 0;
  // If it can be acquitted: so many bits say that a component offends, and as many that it is not.
  uint32_t components = 0;
};

struct Screening {
  Program program;
  uint32_t words = 0;  // The size of its buffer, which starts as zeros.
  std::vector<ScreenedSite> sites;

  // Errors first, then in the order of the text.
  std::vector<SuspectCheck> suspects(std::span<const uint32_t> report) const;
};

// Throws a CompileError.
Screening instrument_for_screening(const FlatProgram& flat);

}  // namespace shadestep::hazards
