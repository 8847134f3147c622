// What linking did, as `steps` and `check` tell it.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "compiler/link/link.h"

namespace shadestep {

// Adds `line`, and `file` where that is not the shader's own.
void add_line(nlohmann::ordered_json& json, const Source& source, Span span);

// The step's row in `steps`, and with `with_edits` its explanation and each edit.
std::string link_text(const Linked& linked, bool with_edits);
nlohmann::ordered_json link_json(const Linked& linked);
nlohmann::ordered_json definitions_json(const std::vector<UsedDefinition>& definitions);

}  // namespace shadestep
