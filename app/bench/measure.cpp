#include "app/bench/measure.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace shadestep::bench {

double time_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double thread_time_of(const Work& work) {
  const double start = system::thread_milliseconds();
  work();
  return system::thread_milliseconds() - start;
}

double best_time(const Work& work, double (*timer)(const Work&)) {
  double spent = timer(work);
  double best = spent;
  for (int round = 1; round < 25 && spent < 2000; ++round) {
    const double time = timer(work);
    best = std::min(best, time);
    spent += time;
  }
  return best;
}

// Free scraps of resident pages hide some of a small job's memory, so the most of three counts.
Cost::Cost(std::optional<double> counted, const Work& work)
    : instructions(counted),
      milliseconds(best_time(work, thread_time_of)),
      megabytes(std::max({peak_megabytes(work), peak_megabytes(work), peak_megabytes(work)})) {}

std::optional<double> count_instructions(const std::vector<std::string>& arguments,
                                         const std::string& scratch_file) {
  std::vector<std::string> command{"valgrind",
                                   "--tool=cachegrind",
                                   "--cache-sim=no",
                                   std::string("--log-file=") + system::null_device_path,
                                   "--cachegrind-out-file=" + scratch_file,
                                   system::own_program_file()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return system::succeeds(command) ? std::optional(system::number_after("summary:", scratch_file))
                                   : std::nullopt;
}

std::optional<double> process_time(const std::vector<std::string>& command) {
  return system::succeeds(command) ? std::optional(best_time([&] { system::succeeds(command); }))
                                   : std::nullopt;
}

double geometric_mean(std::span<const double> numbers) {
  double logarithms = 0;
  for (const double number : numbers) {
    logarithms += std::log(number);
  }
  return std::exp(logarithms / static_cast<double>(numbers.size()));
}

}  // namespace shadestep::bench
