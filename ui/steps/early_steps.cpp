#include "ui/steps/early_steps.h"

#include <algorithm>

#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/source/violation.h"

namespace shadestep::ui {
namespace {

// Says whether a program has yet to run.
bool publish_early_steps(Compiler& compiler, CompileRequest request,
                         const Progress<Compiled>& progress) {
  if (std::ranges::none_of(request.options.own_passes, &OwnPass::is_slow)) {
    return false;
  }
  request.options.starts_programs = false;
  const Compiled early = compiler.compile(request, [] { return false; });
  const bool waits = early.lowered && waits_for_program(early.lowered->plan);
  if (waits) {
    progress.publish(early);
  }
  return waits;
}

}  // namespace

bool waits_for_program(const Plan& plan) {
  return plan.failure && plan.failure->diagnostic.violation == Violation::pass_unfinished;
}

void compile_and_publish(Compiler& compiler, const CompileRequest& request,
                         const Progress<Compiled>& progress) {
  std::vector<std::string> later;
  for (const Pass* pass : passes_in_order(request.options)) {
    if (pass->own != nullptr) {
      later.emplace_back(pass->name);
    }
  }
  // Of several, each runs with those after it switched off, so that its step need not wait for
  // them.
  while (publish_early_steps(compiler, request, progress) && later.size() > 1) {
    later.erase(later.begin());
    CompileRequest part = request;
    part.options.skip.insert(part.options.skip.end(), later.begin(), later.end());
    if (compiler.compile(part, progress.superseded).abandoned) {
      break;
    }
  }
  const Compiled whole = compiler.compile(request, progress.superseded);
  if (!whole.abandoned || !publish_early_steps(compiler, request, progress)) {
    progress.publish(whole);
  }
}

}  // namespace shadestep::ui
