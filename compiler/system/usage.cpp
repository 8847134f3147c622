#include "compiler/system/usage.h"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

namespace shadestep::system {

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

uint64_t processor_ticks(int process) {
  std::ifstream stat(fmt::format("/proc/{}/stat", process));
  stat.ignore(std::numeric_limits<std::streamsize>::max(), ')');
  std::string skipped;
  for (int field = 0; field < 11; ++field) {
    stat >> skipped;
  }
  uint64_t user = 0;
  uint64_t kernel = 0;
  stat >> user >> kernel;
  return user + kernel;
}

double resident_megabytes(std::optional<int> process) {
  return number_after("VmRSS:", fmt::format("/proc/{}/status", process.value_or(getpid()))) / 1024;
}

double peak_megabytes(const std::function<void()>& work) {
  // Freed memory would be used again unseen, so it goes back first. Writing 5 resets the peak.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << '5';
  const double before = number_after("VmRSS:", "/proc/self/status");
  work();
  return (number_after("VmHWM:", "/proc/self/status") - before) / 1024;
}

double number_after(std::string_view label, const std::string& path) {
  std::ifstream file(path);
  for (std::string word; file >> word && word != label;) {
  }
  double number = 0;
  file >> number;
  return number;
}

}  // namespace shadestep::system
