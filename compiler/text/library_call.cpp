#include "compiler/text/library_call.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "compiler/source/limits.h"
#include "compiler/spirv/binary.h"
#include "compiler/system/isolated.h"
#include "compiler/system/process.h"

namespace shadestep {
namespace {

constexpr const char* seconds_variable = "SHADESTEP_LIBRARY_SECONDS";

Outcome<double> seconds_allowed(std::span<const uint32_t> binary) {
  const std::string chosen = system::environment_variable(seconds_variable).value_or("");
  if (chosen.empty()) {
    const auto lots =
        static_cast<double>(spirv::instructions_of(binary).size()) / limits::library_instructions;
    return limits::library_seconds * std::max(lots, 1.0);
  }
  double seconds = 0;
  const char* const end = chosen.data() + chosen.size();
  if (std::from_chars(chosen.data(), end, seconds).ptr != end || !(seconds > 0)) {
    return Failure(FailureKind::usage,
                   fmt::format("{} must be a number of seconds above 0", seconds_variable));
  }
  return seconds;
}

// The last byte is 0 after a value, and one more than a failure's kind after its message.
std::string encode(Outcome<std::string> outcome) {
  return outcome ? *std::move(outcome) + '\0'
                 : outcome.failure().message() +
                       static_cast<char>(static_cast<int>(outcome.failure().kind) + 1);
}

Outcome<std::string> decode(std::string bytes) {
  const char last = bytes.back();
  bytes.pop_back();
  if (last != '\0') {
    return Failure(static_cast<FailureKind>(last - 1), std::move(bytes));
  }
  return bytes;
}

}  // namespace

Outcome<std::string> call_library(std::string_view library, std::span<const uint32_t> binary,
                                  const std::function<Outcome<std::string>()>& call) {
  const Outcome<double> seconds = seconds_allowed(binary);
  if (!seconds) {
    return seconds.failure();
  }
  system::Isolated result =
      system::run_isolated([&] { return encode(call()); }, {*seconds, limits::library_bytes});
  switch (result.ending) {
    case system::Ending::returned:
      return decode(std::move(result.bytes));
    case system::Ending::out_of_time:
      return Failure(FailureKind::unsupported,
                     fmt::format("{} was stopped at the limit of {:.3g} s for this shader; {} sets "
                                 "another",
                                 library, *seconds, seconds_variable));
    case system::Ending::out_of_memory:
      return Failure(FailureKind::unsupported,
                     fmt::format("{} was stopped at the limit of {} GB of memory", library,
                                 limits::library_bytes >> 30U));
    case system::Ending::crashed:
      return Failure(FailureKind::internal,
                     fmt::format("{} crashed on this shader ({})", library, result.bytes));
    case system::Ending::not_started:
      break;
  }
  return Failure(FailureKind::internal,
                 fmt::format("cannot start a process for {}: {}", library, result.bytes));
}

}  // namespace shadestep
