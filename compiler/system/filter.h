// Runs a shell command that reads a text and writes one. Nothing that it starts outlives the call.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::system {

// Where the command finds Filter::attachment.
constexpr const char* attachment_path = "/dev/fd/3";

struct Filter {
  std::string command;  // For `sh -c`.
  std::string_view input;
  std::string_view attachment;
  std::vector<std::string> environment;  // NAME=VALUE pairs, besides this process's own.
  double seconds = 0;                    // On the clock.
  size_t most_bytes = 0;                 // Of its standard output, and of its standard error.
};

enum class FilterEnding : uint8_t { exited, killed, out_of_time, flooded, lost };

struct Filtered {
  FilterEnding ending = FilterEnding::exited;
  int code = 0;        // Its exit status, or the signal that killed it.
  std::string output;  // Only if it exited.
  // The last few kilobytes of its standard error. If it was lost, the cause.
  std::string messages;
};

// Any thread may call it. It obeys a CancellationScope, by throwing Interruption::cancelled.
Filtered run_filter(const Filter& filter);

// As `Segmentation fault`.
std::string signal_name(int signal);
// One word for the shell, whatever the text holds.
std::string shell_word(std::string_view text);

}  // namespace shadestep::system
