// The numbers that the host gives for overrides, matched to their declarations and converted as
// WebGPU converts them.

#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

struct MatchedOverrides {
  std::unordered_map<Symbol, Value> values;
  std::vector<std::string> unknown_keys;
};

// A key is an override's name or its decimal @id. Throws a CompileError for a number that the
// override's type cannot hold, and for an override that is given twice.
MatchedOverrides match_overrides(Store& store, const Program& program,
                                 const std::map<std::string, double>& given);

}  // namespace shadestep
