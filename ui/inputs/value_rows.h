// Rows for the values that a shader declares: members of buffers, overrides and attributes.
//
// `scene` may be newer than the inputs, and its values win, so that a drag never waits for a run.

#pragma once

#include "renderer/inputs/inputs.h"
#include "renderer/inputs/rows.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

InputRow member_row(const Scene& scene, const BufferInput& buffer, const BufferRow& member);
InputRow override_row(const Scene& scene, const InputField& field);
InputRow attribute_row(const Scene& scene, const Inputs& inputs, const AttributeInput& attribute);

// A choice of what the compute stage writes into the input called `key`, among `writers`.
InputRow feed_row(const Scene& scene, const std::string& key, const std::string& current,
                  std::vector<std::string> writers);

}  // namespace shadestep::ui
