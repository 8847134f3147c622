// `shadestep trace --workgroup`.

#pragma once

#include "app/flags/workgroup_flags.h"
#include "app/reports/report.h"
#include "renderer/trace/probed_step.h"

namespace shadestep::commands {

// Throws a Failure.
ExitStatus print_workgroup(const WorkgroupQuestion& question, const trace::DebugTarget& target,
                           const trace::Invocation& traced, bool as_json);

}  // namespace shadestep::commands
