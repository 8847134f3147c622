// The time and memory that a process uses.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace shadestep::system {

// How long the calling thread has run, in the kernel too.
double thread_milliseconds();
// How long a process has run, in all its threads, in ticks of the clock.
uint64_t processor_ticks(int process);
// Of this process, unless another is given.
double resident_megabytes(std::optional<int> process = {});
// How far the process's resident memory rises during the call, in megabytes.
double peak_megabytes(const std::function<void()>& work);
// In a file of statistics, such as the kernel's.
double number_after(std::string_view label, const std::string& path);

}  // namespace shadestep::system
