#include "tests/support/invariants.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/check/check.h"
#include "compiler/pipeline/forms.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/print/printer.h"
#include "compiler/source/render.h"
#include "compiler/spirv/writer.h"
#include "compiler/text/inspect.h"
#include "compiler/tree/walk.h"

namespace shadestep::test {
namespace {

struct Fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

Checked check_sanely(const Source& source) {
  Checked checked = check(source);
  bool has_error = false;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    has_error = has_error || diagnostic.severity == Severity::error;
    const std::string text = render(source, diagnostic);
    if (diagnostic.message.starts_with("internal error") ||
        diagnostic.span.begin > diagnostic.span.end || diagnostic.span.end > source.text().size()) {
      throw Fault("checking: " + text);
    }
  }
  if (has_error == checked.valid) {
    throw Fault("the verdict disagrees with the diagnostics");
  }
  return checked;
}

Program reread(const Program& program, std::string_view step) {
  const Source printed("printed.wgsl", to_wgsl(program));
  const Checked checked = check_sanely(printed);
  if (!checked.valid) {
    const auto error =
        std::ranges::find(checked.diagnostics, Severity::error, &Diagnostic::severity);
    throw Fault(fmt::format("'{}' prints invalid WGSL: {}", step, render(printed, *error)));
  }
  return checked.program;
}

// A tree as text that does not depend on its store.
void describe(const Program& program, Node node, std::string& text) {
  if (!node) {
    text += "-";
    return;
  }
  text += fmt::format("({} {} {}", spelling(node.kind()), node.type() ? node.type().name() : "",
                      program.name(node));
  if (node.value()) {
    text += node.value().text();
  }
  if (node.is(Kind::unary | Kind::binary | Kind::builtin_call | Kind::member | Kind::swizzle)) {
    text += std::to_string(node.record().data);
  }
  for (const Node child : node.children()) {
    describe(program, child, text);
  }
  text += ")";
}

void require_same_tree(const Program& original, const Program& copy) {
  std::string before;
  std::string after;
  describe(original, original.root(), before);
  describe(copy, copy.root(), after);
  if (before != after) {
    const auto at = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const size_t from = at - std::min<size_t>(at, 80);
    throw Fault(fmt::format("printing changed the tree from\n{}\nto\n{}", before.substr(from, 160),
                            after.substr(from, 160)));
  }
}

// Only a shader with overrides can turn out to be invalid after it was checked.
void require_fair_refusal(const Failure& failure, const Program& source) {
  if (failure.kind == FailureKind::internal ||
      (failure.kind == FailureKind::invalid && !source.root().contains(Kind::override_) &&
       failure.message().find("limit") == std::string::npos)) {
    const auto& labels = failure.diagnostic.labels;
    throw Fault(fmt::format("lowering: {} {}", failure.message(),
                            labels.empty() ? "" : labels.back().message));
  }
}

void require_valid_spirv(const Lowering& lowering, const PassResult& step) {
  const Outcome<SpirvModule> module = write_spirv(step.program, lowering.options);
  if (!module) {
    require_fair_refusal(module.failure(), lowering.steps[0].program);
  } else if (const auto complaint = spirv_complaint(module->words)) {
    throw Fault(fmt::format("'{}' gives invalid SPIR-V: {}", step.name(), *complaint));
  }
}

void require_sound_sharing(const PassResult& step) {
  std::vector<bool> seen(step.program.store()->node_count());
  walk(step.program.root(), Contents::everything(), [&](Node node) {
    if (seen[node.id()] ||
        (node.is_declaration() && step.program.declaration(node.symbol()) != node)) {
      throw Fault(fmt::format("'{}' has a {} twice, or has lost track of it", step.name(),
                              spelling(node.kind())));
    }
    seen[node.id()] = true;
  });
}

bool lowers(const Program& program, Function entry, Target target) {
  const Lowering lowering =
      lower(program, {.target = target, .entry = std::string(program.name(entry))});
  for (size_t i = 1; i < lowering.steps.size(); ++i) {
    const PassResult& step = lowering.steps[i];
    if (const auto failure =
            check_forms(*step.pass, lowering.steps[i - 1].program, step.program, target)) {
      throw Fault(failure->message());
    }
    if (step.changed) {
      require_sound_sharing(step);
      reread(step.program, step.name());
    }
  }
  if (lowering.failure) {
    require_fair_refusal(*lowering.failure, program);
    return false;
  }
  require_valid_spirv(lowering, lowering.steps.front());
  require_valid_spirv(lowering, lowering.steps.back());
  return true;
}

}  // namespace

Examination examine(std::string_view text, Target target) {
  Examination result;
  try {
    const Checked checked = check_sanely(Source("input.wgsl", text));
    result.valid = checked.valid;
    if (checked.valid) {
      require_same_tree(checked.program, reread(checked.program, "source"));
      for (const Function entry : checked.program.entry_points()) {
        result.lowered = lowers(checked.program, entry, target) || result.lowered;
      }
    }
  } catch (const Fault& fault) {
    result.fault = fault.what();
  }
  return result;
}

}  // namespace shadestep::test
