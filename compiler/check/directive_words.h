// The words that directives take, besides the extensions.

#pragma once

#include "compiler/tree/enums.h"

namespace shadestep {

Spellings language_feature_words();
// In the order of Severity.
Spellings severity_words();
Spellings diagnostic_rule_words();

}  // namespace shadestep
