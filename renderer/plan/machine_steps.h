// The last steps, which are a driver's own. Their text needs a whole pipeline and a GPU, so it
// comes from renderer/cost.

#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "renderer/plan/steps.h"

namespace shadestep {

enum class MachineForm : uint8_t { driver_ir, backend_ir, assembly };
constexpr std::array<std::string_view, 3> machine_step_names{"driver-ir", "backend-ir",
                                                             "machine-code"};

// None unless that is the name of one of these steps.
std::optional<MachineForm> machine_form(std::string_view step);
void add_machine_steps(std::vector<Step>& steps);

}  // namespace shadestep
