#include "app/bench/measure.h"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace shadestep::bench {
namespace {

double number_after(std::string_view label, const std::string& path) {
  std::ifstream file(path);
  for (std::string word; file >> word && word != label;) {
  }
  double number = 0;
  file >> number;
  return number;
}

double status_megabytes(std::string_view field) {
  return number_after(field, "/proc/self/status") / 1024;
}

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

bool succeeds(std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

double time_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

double thread_time_of(const Work& work) {
  const double start = thread_milliseconds();
  work();
  return thread_milliseconds() - start;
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

double peak_megabytes(const Work& work) {
  // Freed memory would be used again unseen, so it goes back first. Writing 5 resets the peak.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << '5';
  const double before = status_megabytes("VmRSS:");
  work();
  return status_megabytes("VmHWM:") - before;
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
                                   "--log-file=/dev/null",
                                   "--cachegrind-out-file=" + scratch_file,
                                   std::filesystem::read_symlink("/proc/self/exe")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return succeeds(command) ? std::optional(number_after("summary:", scratch_file)) : std::nullopt;
}

std::optional<double> process_time(std::vector<std::string> command) {
  return succeeds(command) ? std::optional(best_time([&] { succeeds(command); })) : std::nullopt;
}

double geometric_mean(std::span<const double> numbers) {
  double logarithms = 0;
  for (const double number : numbers) {
    logarithms += std::log(number);
  }
  return std::exp(logarithms / static_cast<double>(numbers.size()));
}

}  // namespace shadestep::bench
