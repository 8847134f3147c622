// While a slow program of the user's runs, the steps before it can be used.

#pragma once

#include "ui/model/worker.h"
#include "ui/steps/compiling.h"

namespace shadestep::ui {

// Before it waits for such a program, and if that is cancelled, it publishes the steps up to there.
void compile_and_publish(Compiler& compiler, const CompileRequest& request,
                         const Progress<Compiled>& progress);

// Whether it ends at an own pass that has not finished.
bool waits_for_program(const Plan& plan);

}  // namespace shadestep::ui
