// Whether a job makes sense on any device. A job may come from a file, so nothing is taken on
// trust.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer/job/residence.h"

namespace shadestep {

// What is wrong with it, if anything. Its calls need not have their code yet.
std::optional<std::string> find_flaw(const Job& job);
std::optional<std::string> find_flaw(const Job& job, const Residence& residence);
// The same for a result that is said to come from a sound job.
std::optional<std::string> find_flaw(const Job& job, const Result& result);

// The message with the call's number in front, unless the job is no more than a lone shader's.
std::string in_call(const Job& job, size_t call, std::string_view message);

}  // namespace shadestep
