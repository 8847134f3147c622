// The front end's phases in order: parse, resolve names, check each declaration after those that it
// uses, then analyse the whole.

#include "compiler/check/check.h"

#include <algorithm>

#include "compiler/analysis/analysis.h"
#include "compiler/check/despite_errors.h"
#include "compiler/check/rules.h"
#include "compiler/check/usage.h"
#include "compiler/source/encoding.h"
#include "compiler/syntax/dialect.h"

namespace shadestep {
namespace {

using namespace checker;

struct Globals {
  // The directives, then the declarations that have no error and use none that has.
  std::vector<Node> sound;
  bool has_all_directives = false;
  std::vector<Node> typed;  // The declarations that could be built, whatever is wrong inside them.
  Resolution resolution;
};

Globals check_globals(Builder& builder, const SyntaxTree& tree, DiagnosticList& diagnostics) {
  Globals globals{.resolution = resolve_names(tree, {}, diagnostics)};
  const Resolution& resolution = globals.resolution;
  const std::vector<uint32_t> order = dependency_order(tree, resolution, diagnostics);
  CheckContext context(builder, tree, resolution, diagnostics);
  GlobalUsage usage(builder.store(), resolution, diagnostics);
  globals.has_all_directives = check_directives(context, globals.sound);

  std::vector<bool> sound(order.size());
  for (const uint32_t index : order) {
    const uint32_t failures = diagnostics.failures();
    const Node node = context.attempt([&] { return check_global(context, tree.globals[index]); });
    usage.add(index, node, context.take_obstacles());
    if (usage.is_past_limit()) {
      return globals;
    }
    sound[index] =
        node && diagnostics.failures() == failures && !resolution.globals[index].has_errors &&
        std::ranges::all_of(resolution.uses_of(index),
                            [&](const NameUse& use) -> bool { return sound[use.global]; });
    if (node) {
      globals.typed.push_back(node);
    }
    if (sound[index]) {
      globals.sound.push_back(node);
    }
  }
  usage.check_bindings(order);
  return globals;
}

// Text in a dialect gets one message in place of all those that it causes.
Checked check_text(Builder& builder, std::string_view text) {
  DiagnosticList diagnostics;
  Globals globals;
  std::optional<Diagnostic> dialect;
  {
    const SyntaxTree tree(text, diagnostics);
    dialect = tree.has_errors ? recognise_dialect(text) : std::nullopt;
    globals = tree.is_past_limit ? Globals{} : check_globals(builder, tree, diagnostics);
  }
  const Node module = builder.at({0, static_cast<uint32_t>(text.size())}).module(globals.sound);
  Checked checked{builder.program(module), {}, false};
  if (globals.has_all_directives && !dialect && !diagnostics.full()) {
    for (Diagnostic& diagnostic : analyse(checked.program)) {
      diagnostics.add(std::move(diagnostic));
    }
  }
  checked.valid = diagnostics.failures() == 0;
  checked.diagnostics = dialect ? std::vector{std::move(*dialect)} : diagnostics.take();
  return checked;
}

Checked refused(Diagnostic why) {
  Builder builder(std::make_shared<Store>());
  return {builder.program(builder.module({})), {std::move(why)}, false};
}

}  // namespace

Checked check(const Source& source) {
  if (source.text().size() > limits::file_bytes) {
    return refused({.message = fmt::format("the shader is larger than the limit of {} MB",
                                           limits::file_bytes >> 20U),
                    .violation = Violation::past_limit});
  }
  if (std::optional<Diagnostic> problem = check_encoding(source)) {
    return refused(std::move(*problem));
  }
  try {
    Builder builder(std::make_shared<Store>());
    return check_text(builder, source.text());
  } catch (const CompileError& error) {
    return refused(error.diagnostic());
  } catch (const std::exception& error) {
    return refused(
        {Severity::error, {}, fmt::format("internal error while checking: {}", error.what()), {}});
  }
}

PartlyChecked check_despite_errors(const SyntaxTree& tree, DiagnosticList& diagnostics) {
  try {
    Builder builder(std::make_shared<Store>());
    Globals globals = tree.is_past_limit ? Globals{} : check_globals(builder, tree, diagnostics);
    return {builder.program(builder.module(globals.typed)),
            globals.typed.size() == tree.globals.size() && !tree.has_lost_names,
            std::move(globals.resolution)};
  } catch (const std::exception& error) {
    diagnostics.error({}, error.what());
    return {refused({}).program};
  }
}

Node check_snippet(Builder& builder, std::string_view wgsl, Symbol symbol,
                   std::span<const SnippetName> names) {
  DiagnosticList diagnostics;
  SyntaxTree tree(wgsl, diagnostics);
  std::vector<NameId> outer_names;
  std::vector<Node> outer;
  for (const SnippetName& name : names) {
    outer_names.push_back(tree.names.intern(name.name));
    outer.push_back(builder.declaration(name.symbol));
  }
  const Resolution resolution = resolve_names(tree, outer_names, diagnostics);
  Node node;
  if (diagnostics.failures() == 0 && tree.globals.size() == 1 &&
      tree.globals[0].form != SyntaxForm::const_assert) {
    CheckContext context(builder, tree, resolution, diagnostics);
    context.become_snippet(outer, tree.globals[0].declared_name(), symbol);
    node = context.attempt([&] { return check_global(context, tree.globals[0]); });
  }
  if (node && diagnostics.failures() == 0) {
    return node;
  }
  const std::vector<Diagnostic> found = diagnostics.take();
  throw CompileError(
      {}, fmt::format("{}, in generated code:\n{}",
                      found.empty() ? "expected one declaration that uses only declared names"
                                    : found[0].message,
                      wgsl));
}

}  // namespace shadestep
