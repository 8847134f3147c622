// Keeps one entry point and what it uses, because a pipeline stage is compiled from exactly one.
//
//   fn unused() {}
//   @vertex fn vs() -> ... {}      ->    @fragment fn fs() -> ... {}
//   @fragment fn fs() -> ... {}

#include <fmt/format.h>

#include "compiler/reflect/interface.h"
#include "compiler/rewrite/drop_unused.h"
#include "compiler/rewrite/override_values.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/source/suggestion.h"

namespace shadestep::passes {

namespace {

// The host may set any override of the module, used or not, so this is the last chance to tell.
void reject_unknown_overrides(Rewriter& r, const LoweringOptions& options) {
  const MatchedOverrides matched = match_overrides(r.store(), r.program(), options.overrides);
  if (!matched.unknown_keys.empty()) {
    std::vector<std::string_view> names;
    for (const Node global : r.program().globals()) {
      if (global.is(Kind::override_)) {
        names.push_back(r.name_of(global));
      }
    }
    const std::string& key = matched.unknown_keys.front();
    throw CompileError(
        Diagnostic{Severity::error,
                   {},
                   fmt::format("the shader has no override with the name or id '{}'", key),
                   did_you_mean(key, names)});
  }
}

void run_select_entry_point(Rewriter& r, PassContext& context) {
  const Outcome<Function> entry = choose_entry(r.program(), context.options.entry);
  if (!entry) {
    throw CompileError(entry.failure().diagnostic);
  }
  reject_unknown_overrides(r, context.options);
  drop_unused(r, *entry, declaration_kinds | Kind::const_assert,
              "The chosen entry point does not use this.");
}

}  // namespace

Pass select_entry_point() {
  return {
      .name = "select-entry-point",
      .summary = "Keeps one entry point and what it uses.",
      .explanation =
          "A WGSL module can hold many entry points, but each stage of a pipeline runs one. "
          "Everything that the chosen one cannot reach is dropped, so that later passes can speak "
          "of \"the\" entry point, and so that an unused function cannot ask for a feature or a "
          "binding. Every WebGPU implementation does this when a pipeline is created.",
      .trigger = "declarations that the entry point does not use",
      .example_before =
          "fn unused() {}\n@compute @workgroup_size(1) fn a() {}\n"
          "@compute @workgroup_size(1) fn b() {}",
      .example_after = "@compute @workgroup_size(1) fn b() {}",
      .removes = {Form::other_entry_points},
      .run = run_select_entry_point,
  };
}

}  // namespace shadestep::passes
