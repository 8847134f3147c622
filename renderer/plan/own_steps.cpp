#include "renderer/plan/own_steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "compiler/ownpass/scripts.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/source/suggestion.h"
#include "renderer/plan/machine_steps.h"

namespace shadestep {
namespace {

constexpr size_t longest_own_name = 40;

// It goes into the names of files, and into pages.
bool is_plain_step_name(std::string_view name) {
  return !name.empty() && name.size() <= longest_own_name && !name.starts_with('-') &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return (letter < 0x80 && std::isalnum(letter) != 0) || letter == '-' || letter == '_';
         });
}

// With the names that only reports, pages and the window give to a step.
bool names_built_in_step(std::string_view name) {
  constexpr auto others = std::to_array<std::string_view>(
      {"source", "link", "SPIR-V", "glslang", "spirv", "against", "output", "stopped"});
  return std::ranges::count(others, name) > 0 || find_pass(name) != nullptr ||
         names_optimiser_step(name) || machine_form(name) ||
         std::ranges::any_of(std::array{Target::glsl, Target::hlsl, Target::msl},
                             [&](Target target) { return rules_of(target).language == name; });
}

}  // namespace

std::optional<Failure> check_own_pass(const OwnPassChoice& choice, const LoweringOptions& options) {
  if (choice.command.find_first_not_of(" \t") == std::string::npos) {
    return Failure(FailureKind::usage, "your pass needs a command, or the path of a script");
  }
  if (!is_plain_step_name(choice.name)) {
    return Failure(FailureKind::usage,
                   fmt::format("a pass's name is up to {} letters, digits, '-' and '_', not '{}'",
                               longest_own_name, choice.name));
  }
  if (names_built_in_step(choice.name) || find_own_pass(options, choice.name) != nullptr) {
    return Failure(FailureKind::usage,
                   fmt::format("the name '{}' is taken by another step", choice.name));
  }
  const std::string& after = choice.after;
  if (after == "source" || after == "link" || find_pass(after) != nullptr ||
      find_own_pass(options, after) != nullptr) {
    return std::nullopt;
  }
  std::vector<std::string_view> places{"source"};
  std::ranges::transform(passes_in_order(options), std::back_inserter(places), &Pass::name);
  return Failure(
      FailureKind::usage,
      {.message = fmt::format("'{}' cannot follow '{}', which is {}", choice.name, after,
                              names_built_in_step(after) ? "not WGSL" : "no step before it"),
       .labels = suggest_one_of(after, places)});
}

std::string name_for_own_pass(const std::string& command, const LoweringOptions& options) {
  const std::vector<std::string> scripts = scripts_of(command);
  std::string stem = scripts.empty() ? "" : std::filesystem::path(scripts.back()).stem().string();
  stem.resize(std::min(stem.size(), longest_own_name - 10));
  std::ranges::replace_if(stem, [](char letter) { return !is_plain_step_name({&letter, 1}); }, '-');
  stem = is_plain_step_name(stem) && !names_optimiser_step(stem + "-") ? stem : "my-pass";
  std::string name = stem;
  for (int nth = 2; names_built_in_step(name) || find_own_pass(options, name) != nullptr; ++nth) {
    name = fmt::format("{}-{}", stem, nth);
  }
  return name;
}

const Step* first_own_change(const Plan& plan, size_t step) {
  const std::span<const Step> so_far =
      std::span(plan.steps).first(std::min(step + 1, plan.steps.size()));
  const auto found =
      std::ranges::find_if(so_far, [](const Step& each) { return each.is_own() && each.changed; });
  return found == so_far.end() ? nullptr : &*found;
}

}  // namespace shadestep
