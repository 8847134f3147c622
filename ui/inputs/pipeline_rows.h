// Rows for how a pipeline runs: its mesh, draw call, state, dispatch, camera, clock and stages.

#pragma once

#include "renderer/inputs/inputs.h"
#include "renderer/plan/plan.h"
#include "ui/inputs/input_row.h"

namespace shadestep::ui {

std::vector<InputRow> draw_call_rows(const Scene& scene, const DrawInput& draw);
std::vector<InputRow> draw_state_rows(const Scene& scene, const DrawInput& draw);
std::vector<InputRow> dispatch_rows(const Scene& scene, const DispatchInput& dispatch);
InputRow size_row(const Scene& scene);
std::vector<InputRow> camera_rows(const Scene& scene);
std::vector<InputRow> clock_rows(const Scene& scene);
// One for each stage that could run beside the chosen entry point.
std::vector<InputRow> stage_rows(const Scene& scene, const Plan& plan);

}  // namespace shadestep::ui
