#include "renderer/history/stores.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "compiler/instrument/watching.h"
#include "compiler/source/needed.h"
#include "renderer/frame/selection.h"

namespace shadestep::history {
namespace {

constexpr uint32_t most_storers = 4096;

std::vector<uint32_t> empty_report(const std::array<uint32_t, 3>& watched) {
  const WatchHeader header{.room = most_storers, .watched = watched};
  std::vector<uint32_t> report((sizeof header + most_storers * sizeof(WatchedStore)) / 4);
  std::memcpy(report.data(), &header, sizeof header);
  return report;
}

void read_report(const std::vector<uint32_t>& report, const PlannedStage& stage,
                 std::span<const Span> sites, CallTouch& touch) {
  std::vector<WatchedStore> stores(std::min(report[0], most_storers));
  std::memcpy(static_cast<void*>(stores.data()), &report[sizeof(WatchHeader) / 4],
              stores.size() * sizeof(WatchedStore));
  std::ranges::sort(stores, {}, &WatchedStore::order);
  touch.storer_count += report[0];
  for (const WatchedStore& store : stores) {
    InvocationPick pick{stage.stage(), store.here};
    if (pick.stage == Stage::fragment) {
      pick.depth = std::bit_cast<float>(std::exchange(pick.invocation[2], 0));
    }
    const Span site = store.site < sites.size() ? sites[store.site] : Span{};
    touch.storers.push_back({pick, stage.shader.source->place(site.begin)});
  }
}

}  // namespace

const StoreFinder::Watching& StoreFinder::watching(const CallTouch& touch,
                                                   const trace::DebugTarget& target,
                                                   BindingPoint variable) {
  const std::tuple key(touch.frame->sources[touch.call].plan, target.stage, variable.group,
                       variable.binding);
  if (!made_.contains(key)) {
    Watching made;
    const Outcome<StepCode> code = write_probed(target, [&](const ProbeSetup& setup) {
      WatchedProgram watch = instrument_for_watch(setup, variable);
      made.sites = std::move(watch.sites);
      return watch.program;
    });
    if (!code) {
      throw with_place(*target.plan.chosen().shader.source, code.failure().kind,
                       code.failure().diagnostic);
    }
    made.code = *code;
    made_.emplace(key, std::move(made));
  }
  return made_.at(key);
}

void StoreFinder::find(Reruns& reruns, CallTouch& touch) {
  const Frame& frame = *touch.frame;
  const JobCall& call = frame.job.calls[touch.call];
  const Plan* plan = frame.sources[touch.call].plan.get();
  const Stage stage = std::holds_alternative<Draw>(call) ? Stage::fragment : Stage::compute;
  for (const JobBinding& binding : bindings_of(call)) {
    const std::optional<std::array<uint32_t, 3>> watched =
        as_bound(frame.job, touch.address, binding);
    if (watched && plan == nullptr) {
      throw Failure(FailureKind::usage,
                    fmt::format("{} may store there, but the recording lacks its shader's source",
                                call_name(frame, touch.call)));
    }
    if (!watched || std::ranges::count(plan->find(stage)->interface.resources, binding.point,
                                       &Resource::point) == 0) {
      continue;
    }
    const Inputs inputs = reruns.inputs(touch.call);
    trace::DebugTarget target = reruns.target(touch.call, inputs, stage);
    target.step = plan->last_pass();
    const Watching& made = watching(touch, target, binding.point);
    if (!made.sites.empty()) {
      read_report(needed(run_probed(target, made.code, empty_report(*watched))).report,
                  target.traced(), made.sites, touch);
    }
  }
}

}  // namespace shadestep::history
