// The commands of docs/tutorial.md print what the page quotes.

#include <doctest/doctest.h>

#include <cctype>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

struct QuotedCommand {
  std::string command;
  std::vector<std::string> lines;  // "..." stands for any number of lines.
};

std::vector<QuotedCommand> commands_quoted_in(const std::string& markdown) {
  std::vector<QuotedCommand> commands;
  std::istringstream page(markdown);
  bool in_console = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (in_console && line.starts_with("$ ")) {
      commands.push_back({line.substr(2), {}});
    } else if (in_console) {
      REQUIRE_FALSE(commands.empty());
      commands.back().lines.push_back(line);
    }
  }
  return commands;
}

// Numbers may differ by a thousandth, as versions of a driver round differently.
bool reads_as_quoted(const char* printed, const char* quoted) {
  const auto is_digit = [](char each) {
    return std::isdigit(static_cast<unsigned char>(each)) != 0;
  };
  while (*printed != '\0' && *quoted != '\0') {
    if (is_digit(*printed) && is_digit(*quoted)) {
      char* after_printed = nullptr;
      char* after_quoted = nullptr;
      const double number = std::strtod(quoted, &after_quoted);
      if (std::abs(std::strtod(printed, &after_printed) - number) > number / 1000) {
        return false;
      }
      printed = after_printed;
      quoted = after_quoted;
    } else if (*printed++ != *quoted++) {
      return false;
    }
  }
  return *printed == *quoted;
}

void check_quoted_lines(const std::string& output, const std::vector<std::string>& quotes) {
  std::istringstream printed(output);
  std::string line;
  bool may_skip = false;
  for (const std::string& quote : quotes) {
    if (quote == "...") {
      may_skip = true;
      continue;
    }
    bool found = false;
    while (std::getline(printed, line)) {
      found = reads_as_quoted(line.c_str(), quote.c_str());
      if (found || !may_skip) {
        break;
      }
    }
    REQUIRE_MESSAGE(found, quote);
    may_skip = false;
  }
  const bool prints_more = !may_skip && !std::getline(printed, line).fail();
  CHECK_FALSE(prints_more);
}

TEST_CASE("the tutorial's commands print what it quotes") {
  const Scratch folder;
  for (const char* name : {"ball.wgsl", "ball.scene.toml"}) {
    folder.write(name, read_file(std::filesystem::path("docs/tutorial") / name));
  }
  const std::string prelude =
      R"(cd "$FOLDER"; shadestep() { "$PROGRAM" "$@" --device llvmpipe --timeout 60; }; )";
  const std::vector<std::string> environment{"FOLDER=" + folder.path(),
                                             "PROGRAM=" + shadestep_path().string()};

  const std::vector<QuotedCommand> commands = commands_quoted_in(read_file("docs/tutorial.md"));
  REQUIRE(commands.size() >= 5);
  for (const QuotedCommand& each : commands) {
    const Finished finished = run_program({"/bin/sh", "-ec", prelude + each.command}, environment);
    const std::string output = finished.out + finished.err;
    INFO(each.command, "\n", output);
    check_quoted_lines(output, each.lines);
  }
}

}  // namespace
}  // namespace shadestep::test
