#include "compiler/pipeline/own_pass.h"

#include <algorithm>

#include "compiler/source/violation.h"

namespace shadestep {

OwnPass::OwnPass(OwnPassChoice choice)
    : choice_(std::move(choice)),
      pass_{.name = choice_.name,
            .summary = "Your own pass.",
            .explanation =
                "Your own pass: a program that reads the step before as WGSL, and writes this one. "
                "Its output is checked, and the later passes go on from it.",
            .trigger = "whatever its program changes, apart from spaces and comments",
            .own = this} {}

bool is_own_fault(const Diagnostic& diagnostic) {
  return diagnostic.violation >= Violation::pass_crashed &&
         diagnostic.violation <= Violation::pass_unfinished;
}

const OwnPass* find_own_pass(const LoweringOptions& options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options.own_passes, [&](const auto& own) { return own->choice().name == name; });
  return found == options.own_passes.end() ? nullptr : found->get();
}

LoweringOptions without_own_passes(LoweringOptions options) {
  for (; !options.own_passes.empty(); options.own_passes.pop_back()) {
    const OwnPassChoice& own = options.own_passes.back()->choice();
    std::erase(options.skip, own.name);
    options.until = options.until == own.name ? own.after : options.until;
  }
  return options;
}

void copy_own_passes(const LoweringOptions& from, LoweringOptions& to) {
  to.own_passes = from.own_passes;
  std::ranges::copy_if(from.skip, std::back_inserter(to.skip), [&](const std::string& name) {
    return find_own_pass(from, name) != nullptr;
  });
}

}  // namespace shadestep
