// Rows for the definitions that a shader's files test or paste.

#pragma once

#include "ui/files/workspace.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

// By name, with the scene's own too. `scene` may be newer than `links`.
std::vector<InputRow> definition_rows(const Scene& scene, const Links& links);

}  // namespace shadestep::ui
