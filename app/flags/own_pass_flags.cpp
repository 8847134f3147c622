#include "app/flags/own_pass_flags.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "app/reports/report.h"
#include "compiler/ownpass/program_pass.h"
#include "renderer/plan/own_steps.h"

namespace shadestep {
namespace {

double read_pass_seconds(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("--pass-timeout");
  const double seconds =
      text ? number_in<double>(*text).value_or(0) : OwnPassChoice::default_seconds;
  if (!std::isfinite(seconds) || seconds <= 0) {
    throw wrong_value("--pass-timeout", "a number of seconds above 0", text.value_or(""));
  }
  return seconds;
}

}  // namespace

std::vector<Flag> own_pass_flags(Spellings steps) {
  return {pass_command_flag(),
          {"--pass-after", "STEP",
           "The step that your pass follows (default source): once for all, or once for each", true,
           steps},
          {"--pass-timeout", "SECONDS", "How long one run of your pass may take (default 10)"}};
}

OwnPassChoice placed_by_flags(const Arguments& arguments, std::string name, std::string command) {
  return {std::move(name), std::move(command), arguments.value("--pass-after").value_or("source"),
          read_pass_seconds(arguments)};
}

Outcome<std::vector<std::shared_ptr<const OwnPass>>> read_own_passes(
    const Arguments& arguments) try {
  const std::vector<std::string> commands = arguments.values(pass_command_flag().name);
  const std::vector<std::string> places = arguments.values("--pass-after");
  if (commands.empty() && (!places.empty() || arguments.has("--pass-timeout"))) {
    return Failure(FailureKind::usage, "--pass-after and --pass-timeout need --pass-command");
  }
  if (places.size() > 1 && places.size() != commands.size()) {
    return Failure(FailureKind::usage, "give --pass-after once, or once for each --pass-command");
  }
  LoweringOptions options;
  for (const std::string& text : commands) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) {
      return wrong_value(pass_command_flag().name, pass_command_flag().value, text);
    }
    OwnPassChoice choice =
        placed_by_flags(arguments, text.substr(0, equals), text.substr(equals + 1));
    choice.after = places.size() > 1 ? places[options.own_passes.size()] : choice.after;
    needed(check_own_pass(choice, options));
    options.own_passes.push_back(make_program_pass(std::move(choice)));
  }
  return std::move(options.own_passes);
} catch (const Failure& failure) {
  return failure;
}

void print_own_messages(std::span<const Lowering* const> lowerings) {
  std::set<std::pair<std::string_view, std::string_view>> told;
  for (const Lowering* lowering : lowerings) {
    for (const PassResult& step : lowering->steps) {
      if (!step.messages.empty() && told.emplace(step.name(), step.messages).second) {
        print_message(
            fmt::format("note: the pass '{}' printed:\n{}\n", step.name(), step.messages));
      }
    }
  }
}

}  // namespace shadestep
