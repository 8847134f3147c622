#include "app/flags/workgroup_flags.h"

#include <fmt/core.h>

namespace shadestep {

std::vector<Flag> workgroup_flags() {
  return {
      {"--workgroup", "",
       "Print the memory of the invocation's workgroup at each barrier, and its writers"},
      {"--barrier", "N|end", "With --workgroup: all of the memory at this barrier alone"},
      {"--across", "NAME", "With --workgroup: this variable in each of its invocations"},
      {"--at", "LINE[:N]", "With --across: as the invocation comes to this line for the Nth time"},
      {"--subgroup", "", "With --across: only in the invocation's subgroup"},
      {"--races", "", "With --workgroup: draw each data race of the call between its barriers"},
  };
}

std::optional<WorkgroupQuestion> read_workgroup_question(const Arguments& arguments) {
  const auto need = [&](std::string_view flag, std::string_view other) {
    if (arguments.has(flag) && !arguments.has(other)) {
      throw Failure(FailureKind::usage, fmt::format("{} needs {}", flag, other));
    }
  };
  int views = 0;
  for (const std::string_view flag : {"--barrier", "--across", "--races"}) {
    need(flag, "--workgroup");
    views += arguments.has(flag) ? 1 : 0;
  }
  need("--at", "--across");
  need("--subgroup", "--across");
  if (views > 1) {
    throw Failure(FailureKind::usage, "give only one of --barrier, --across and --races");
  }
  if (!arguments.has("--workgroup")) {
    return std::nullopt;
  }
  for (const std::string_view flag : {"--hazards", "--history", "--pixel", "--vertex", "--which"}) {
    if (arguments.has(flag)) {
      throw Failure(FailureKind::usage, fmt::format("--workgroup does not go with {}", flag));
    }
  }
  WorkgroupQuestion question{.variable = arguments.value("--across").value_or(""),
                             .only_subgroup = arguments.has("--subgroup"),
                             .races = arguments.has("--races")};
  if (arguments.has("--across") && question.variable.empty()) {
    throw wrong_value("--across", "a variable's name", "");
  }
  if (const std::optional<std::string> text = arguments.value("--barrier")) {
    question.barrier =
        *text == "end"
            ? UINT32_MAX
            : needed(read_count(arguments, "--barrier", "a number from 1, or end", UINT32_MAX - 1));
  }
  if (const std::optional<std::string> text = arguments.value("--at")) {
    const std::vector<uint32_t> numbers = numbers_in<uint32_t>(*text, ":");
    if (numbers.empty() || numbers.size() > 2 || std::ranges::count(numbers, 0U) != 0) {
      throw wrong_value("--at", "LINE or LINE:N, both from 1", *text);
    }
    question.line = numbers.front();
    question.arrival = numbers.size() > 1 ? numbers.back() : 1;
  }
  return question;
}

}  // namespace shadestep
