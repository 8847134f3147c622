#include "compiler/guards/guards.h"

#include <memory>

#include "compiler/guards/device_guards.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep {

namespace {

// Runs rewrites one after another in a store of their own.
class RewriteChain {
 public:
  explicit RewriteChain(const Program& step)
      : store_(std::make_shared<Store>(step.store())), program_(step) {}

  const Program& program() const { return program_; }

  template <typename Rewrite>
  void rewrite(const Rewrite& rewrite) {
    Rewriter r(store_, program_);
    rewrite(r);
    program_ = r.finish();
  }

  void run_pass(std::string_view name, const LoweringOptions& options) {
    HostFacts facts;
    PassContext context{options, facts, name};
    rewrite([&](Rewriter& r) { find_pass(name)->run(r, context); });
  }

 private:
  std::shared_ptr<Store> store_;
  Program program_;
};

}  // namespace

Guarded guard(const Program& step, const LoweringOptions& options,
              const std::optional<DeviceGuards>& device) {
  RewriteChain chain(step);
  // By a later step the overrides are gone and the entry point may have a new name.
  const bool has_choice = step.entry_points().size() > 1;
  chain.run_pass("select-entry-point", {.entry = has_choice ? options.entry : ""});
  chain.run_pass("substitute-overrides", options);

  Guarded result{.for_device = device.has_value()};
  if (const Node before = chain.program().root(); before.contains(Trait::pointer | Kind::let)) {
    chain.run_pass("inline-pointer-lets", options);
    if (before.contains(Trait::pointer)) {
      chain.run_pass("specialise-pointer-arguments", options);
    }
  }
  if (device) {
    chain.rewrite([&](Rewriter& r) { add_device_guards(r, *device, result); });
  }
  result.program = chain.program();
  result.entry = result.program.entry_points().front();
  return result;
}

}  // namespace shadestep
