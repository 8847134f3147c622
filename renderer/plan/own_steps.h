// The user's own passes in the list of steps.

#pragma once

#include "compiler/pipeline/own_pass.h"
#include "renderer/plan/plan.h"

namespace shadestep {

// What is wrong with it as one more of `options.own_passes`: its name, its command or its place.
std::optional<Failure> check_own_pass(const OwnPassChoice& choice, const LoweringOptions& options);

// A name that is free, after the command's script.
std::string name_for_own_pass(const std::string& command, const LoweringOptions& options);

// The first that has changed the code by that step, if any has.
const Step* first_own_change(const Plan& plan, size_t step);

}  // namespace shadestep
