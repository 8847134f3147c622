#include "app/flags/shader_flags.h"

#include <algorithm>
#include <iterator>

#include "app/flags/arguments.h"
#include "app/flags/own_pass_flags.h"
#include "compiler/link/options.h"
#include "compiler/optimiser/passes.h"
#include "compiler/pipeline/pipeline.h"
#include "renderer/plan/machine_steps.h"

namespace shadestep {
namespace {

// Reads each NAME=NUMBER of a flag into `numbers`.
template <typename Number>
std::optional<Failure> read_named_numbers(const Arguments& arguments, std::string_view flag,
                                          std::map<std::string, Number>& numbers) {
  for (const std::string& text : arguments.values(flag)) {
    const size_t equals = text.find('=');
    std::string_view digits =
        equals == std::string::npos ? "" : std::string_view(text).substr(equals + 1);
    digits = digits == "true" ? "1" : digits == "false" ? "0" : digits;
    const std::optional<Number> number = number_in<Number>(digits);
    if (equals == 0 || !number) {
      return wrong_value(flag, "NAME=NUMBER", text);
    }
    numbers[text.substr(0, equals)] = *number;
  }
  return std::nullopt;
}

Spellings step_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all{"source", "link"};
    for (const PipelineEntry& entry : all_passes()) {
      all.push_back(entry.pass.name);
    }
    std::ranges::transform(optimiser_passes(), std::back_inserter(all), &Pass::name);
    return all;
  }();
  return names;
}

}  // namespace

std::vector<Flag> project_flags() {
  return {
      {"--prepend", "FILE", "Shared code to join in front of the shader", true},
      {"--define", "NAME[=VALUE]", "Set a definition that the shader tests or pastes", true},
      {"--undefine", "NAME", "Turn a definition off", true},
      {"--include", "DIR", "Another folder to look for imported and included files in", true},
      {"--dialect", "DIALECT", "wgsl, wesl, bevy, c or compute-toys, where detection is wrong",
       false, spellings(Dialect{})},
      {"--string", "N|NAME", "Which shader of a host file, such as a .js or .rs file"},
  };
}

std::vector<Flag> shader_flags() {
  std::vector<Flag> flags{
      {"--entry", "NAME", "The entry point, where there is a choice"},
      {"--target", "TARGET", "vulkan (the default), glsl, hlsl or msl", false, spellings(Target{})},
      {"--override", "NAME=NUMBER", "A pipeline constant, by name or decimal id", true},
      {"--until", "STEP", "Stop after this step; 'source' is the step before any pass", false,
       step_names()},
      {"--skip", "PASS", "Leave a pass out", true, step_names().subspan(2)},
      {"--with", "PASS", "Add a pass that the target does not need", true,
       step_names().subspan(2, all_passes().size())},
      {"--optimise", "", "Add the SPIR-V optimiser's passes as steps, whose names start with opt-"},
      {"--discard", "MODE", "What discard does on the device: kill (the default) or demote", false,
       spellings(DiscardMode{})},
      {"--immediate-offset", "NAME=N", "Where a pass puts its member of the push-constant block",
       true},
  };
  std::ranges::move(own_pass_flags(step_names().first(2 + all_passes().size())),
                    std::back_inserter(flags));
  std::ranges::move(project_flags(), std::back_inserter(flags));
  return flags;
}

Outcome<LoweringOptions> read_lowering_options(const Arguments& arguments) {
  const Outcome<size_t> target = read_choice(arguments, "--target", spellings(Target{}));
  if (!target) {
    return target.failure();
  }
  LoweringOptions options{.target = static_cast<Target>(*target),
                          .entry = arguments.value("--entry").value_or(""),
                          .skip = arguments.values("--skip"),
                          .with = arguments.values("--with"),
                          .until = arguments.value("--until").value_or("")};
  options.optimise = arguments.has("--optimise") || names_optimiser_step(options.until);
  // The driver's steps are the last, and come together.
  options.machine_code = arguments.has("--gpu") || machine_form(options.until);
  options.until = machine_form(options.until) ? "" : options.until;
  if (auto failure = read_named_numbers(arguments, "--override", options.overrides)) {
    return *failure;
  }
  if (auto failure =
          read_named_numbers(arguments, "--immediate-offset", options.immediate_offsets)) {
    return *failure;
  }
  auto own_passes = read_own_passes(arguments);
  if (!own_passes) {
    return own_passes.failure();
  }
  options.own_passes = *std::move(own_passes);
  return options;
}

Outcome<DiscardMode> read_discard_mode(const Arguments& arguments) {
  const Outcome<size_t> mode = read_choice(arguments, "--discard", spellings(DiscardMode{}));
  return mode ? Outcome<DiscardMode>(static_cast<DiscardMode>(*mode)) : mode.failure();
}

}  // namespace shadestep
