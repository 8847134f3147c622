#include "compiler/pipeline/lowering.h"

#include <fmt/format.h>

#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/reflect/interface.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep {
namespace {

Outcome<PassResult> run_pass(const Pass& pass, const Lowering& so_far,
                             const std::shared_ptr<Store>& store) {
  const PassResult& before = so_far.steps.back();
  PassResult step{.pass = &pass, .facts = before.facts};
  try {
    Rewriter rewriter(store, before.program);
    if (pass.own != nullptr) {
      step.messages = pass.own->rewrite(rewriter, so_far);
    } else {
      PassContext context{so_far.options, step.facts, pass.name};
      pass.run(rewriter, context);
    }
    step.program = rewriter.finish();
    step.changed = step.program.root() != before.program.root();
    step.removals = rewriter.removals();
    return step;
  } catch (const Unsupported& error) {
    return Failure(FailureKind::unsupported, error.diagnostic());
  } catch (const CompileError& error) {
    Failure failure(FailureKind::invalid, error.diagnostic());
    if (failure.diagnostic.span != Span{}) {
      failure.diagnostic.labels.push_back({{}, fmt::format("found by the pass '{}'", pass.name)});
    }
    return failure;
  } catch (const std::exception& error) {
    return Failure(FailureKind::internal,
                   fmt::format("internal error in the pass '{}': {}", pass.name, error.what()));
  }
}

}  // namespace

Lowering lower(const Program& source, const LoweringOptions& options) {
  const Outcome<std::vector<const Pass*>> plan = plan_pipeline(options);
  if (!plan) {
    return {.options = options, .steps = {{.program = source}}, .failure = plan.failure()};
  }
  return lower(source, options, *plan);
}

Lowering lower(const Program& source, const LoweringOptions& options,
               std::span<const Pass* const> passes) {
  Lowering lowering{.options = options, .steps = {{.program = source}}};
  const Outcome<Function> entry = choose_entry(source, options.entry);
  if (!entry) {
    lowering.failure = entry.failure();
    return lowering;
  }
  lowering.options.entry = source.name(*entry);
  lowering.stage = *entry->stage();

  const auto store = std::make_shared<Store>(source.store());
  for (const Pass* pass : passes) {
    Outcome<PassResult> step = run_pass(*pass, lowering, store);
    if (!step) {
      lowering.failure = step.failure();
      break;
    }
    lowering.steps.push_back(*std::move(step));
  }
  return lowering;
}

}  // namespace shadestep
