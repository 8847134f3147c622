// What linking did, as `steps` and `check` tell it.

#pragma once

#include <string>

#include "app/reports/json.h"
#include "compiler/link/link.h"

namespace shadestep {

// Adds `line`, and `file` where that is not the shader's own.
void add_line(Json& json, const Source& source, Span span);

// The step's row in `steps`, and with `with_edits` its explanation and each edit.
std::string link_text(const Linked& linked, bool with_edits);
Json link_json(const Linked& linked);
Json definitions_json(const std::vector<UsedDefinition>& definitions);

}  // namespace shadestep
