// What the target's language forced, and what the host must bind for it, as `steps` tells them.

#pragma once

#include <string>

#include "app/reports/json.h"
#include "compiler/source/source.h"
#include "compiler/text/target_text.h"

namespace shadestep {

// The step's row, and with `with_edits` each edit above its first line.
std::string forced_edits_text(std::string_view language, const Outcome<TargetText>& text,
                              const Source& source, bool with_edits);
Json forced_edits_json(std::string_view language, const Outcome<TargetText>& text,
                       const Source& source);
Json samplers_json(const std::vector<CombinedSampler>& samplers);

}  // namespace shadestep
