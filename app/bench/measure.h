// The benchmark's instruments: the time of a call or of a process, the instructions of a process,
// and the memory that a call needs.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/system/process.h"
#include "compiler/system/usage.h"

namespace shadestep::bench {

using Work = std::function<void()>;

// In milliseconds.
double time_of(const Work& work);
// Only the time that this thread ran, in the kernel too. A busy machine interrupts a long job more
// often than a short one, which would distort their ratio.
double thread_time_of(const Work& work);
// The best of 25 rounds, or of as many as fit in two seconds.
double best_time(const Work& work, double (*timer)(const Work&) = time_of);

using system::peak_megabytes;

struct Cost {
  std::optional<double> instructions;
  double milliseconds = 0;
  double megabytes = 0;

  // Measures the time and memory of `work`, whose instructions were counted elsewhere.
  Cost(std::optional<double> counted, const Work& work);
};

// What this program executes with these arguments, as Valgrind counts it: on every run the same,
// and on machines with no hardware counters too. Empty if Valgrind is missing or the program fails.
std::optional<double> count_instructions(const std::vector<std::string>& arguments,
                                         const std::string& scratch_file);

// As best_time, from starting a program until it has ended. Empty if it is missing or fails.
std::optional<double> process_time(const std::vector<std::string>& command);

double geometric_mean(std::span<const double> numbers);

}  // namespace shadestep::bench
