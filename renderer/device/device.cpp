#include "renderer/device/device.h"

#include <fmt/core.h>

#include <variant>

#include "renderer/device/requirements.h"
#include "renderer/device/shading.h"
#include "renderer/device/staging.h"
#include "renderer/device/transfers.h"
#include "renderer/job/soundness.h"

namespace shadestep::vulkan {
namespace {

// Records a job's calls, and between them its looks and holds.
class JobRun {
 public:
  JobRun(Pacer& pacer, const Job& job, const Orders& orders, JobResources& resources)
      : pacer_(pacer),
        recorder_(pacer.recorder()),
        job_(job),
        orders_(orders),
        resources_(resources),
        holds_(orders.holds.size()),
        looks_(orders.looks.size()) {}

  void record() {
    std::vector<std::vector<size_t>> looks_after(job_.calls.size() + 1);
    std::vector<std::vector<size_t>> holds_after(job_.calls.size() + 1);
    for (size_t i = 0; i < looks_.size(); ++i) {
      looks_after[orders_.looks[i].version.after].push_back(i);
    }
    for (size_t i = 0; i < holds_.size(); ++i) {
      holds_after[orders_.holds[i].after].push_back(i);
    }
    if (orders_.count) {
      recorder_.queries().reset(recorder_.next(), count_of(job_.calls));
    }
    for (uint32_t done = 0; done <= job_.calls.size(); ++done) {
      for (const size_t i : holds_after[done]) {
        holds_[i] = resources_.share(orders_.holds[i].resource);
      }
      for (const size_t i : looks_after[done]) {
        looks_[i] = record_look(orders_.looks[i]);
      }
      if (done < job_.calls.size()) {
        record_call(done);
      }
    }
  }

  const std::vector<Stored>& holds() const { return holds_; }

  // Once the commands have run.
  ResidentResult read() const {
    ResidentResult result;
    for (const Pending& look : looks_) {
      if (const auto* download = std::get_if<Download>(&look)) {
        result.seen.emplace_back(download->read());
      } else {
        result.seen.emplace_back(Blob::of(std::get<SharedBuffer>(look)->bytes()));
      }
    }
    for (uint32_t i = 0; orders_.count && i < job_.calls.size(); ++i) {
      result.statistics.push_back(std::holds_alternative<Draw>(job_.calls[i]) ? pacer_.statistics(i)
                                                                              : DrawStatistics{});
    }
    return result;
  }

 private:
  using Pending = std::variant<SharedBuffer, Download>;

  Pending record_look(const Look& look) {
    const auto [kind, index] = look.version.resource;
    if (kind == ResourceKind::buffer) {
      const SharedBuffer buffer = resources_.share(look.version.resource).buffer;
      return read_back(recorder_, *buffer, 0, buffer->size());
    }
    return Download(recorder_, job_.textures[index], resources_.peek_image(index), look);
  }

  void record_call(uint32_t index) try {
    const JobCall& call = job_.calls[index];
    for (const ResourceUse& use : uses_of(call, job_)) {
      resources_.prepare(use);
    }
    Resources& ready = resources_.for_calls();
    if (orders_.time) {
      recorder_.stopwatch().start(recorder_.next(), index);
    }
    if (const auto* draw = std::get_if<Draw>(&call)) {
      record_draw(pacer_, *draw, ready, orders_.count ? std::optional(index) : std::nullopt);
    } else if (const auto* dispatch = std::get_if<Dispatch>(&call)) {
      record_dispatch(pacer_, *dispatch, ready);
    } else if (const auto* copy = std::get_if<Copy>(&call)) {
      record_copy(recorder_, *copy, ready);
    } else {
      record_clear(recorder_, std::get<Clear>(call), ready);
    }
    if (orders_.time) {
      recorder_.stopwatch().stop(recorder_.next());
    }
    if (const auto* draw = std::get_if<Draw>(&call)) {
      discard_unstored(*draw);
    }
  } catch (const Error& error) {
    throw Error(error.failure().kind, in_call(job_, index, error.what()));
  }

  void discard_unstored(const Draw& draw) {
    for (const ColorTarget& target : draw.colors) {
      if (!target.store) {
        resources_.discard(target.attachment.texture, target.attachment.view());
      }
    }
    if (const std::optional<DepthTarget>& target = draw.depth) {
      const TexelLayout layout = texel_layout(job_.textures[target->attachment.texture].format);
      const bool depth = layout.depth && !target->store;
      const bool stencil = layout.stencil && target->stencil && !target->stencil->store;
      TextureView view = target->attachment.view();
      view.aspect = !stencil ? Aspect::depth_only : !depth ? Aspect::stencil_only : Aspect::all;
      if (depth || stencil) {
        resources_.discard(target->attachment.texture, view);
      }
    }
  }

  Pacer& pacer_;
  CommandRecorder& recorder_;
  const Job& job_;
  const Orders& orders_;
  JobResources& resources_;
  std::vector<Stored> holds_;
  std::vector<Pending> looks_;
};

}  // namespace

ResidentResult Device::run(const Job& job, const Orders& orders) {
  if (gpu_.info.only_compiles) {
    throw Error(FailureKind::unsupported,
                fmt::format("the device '{}' only compiles, and runs nothing", gpu_.info.name));
  }
  require_room(gpu_, job);
  recorder_.forget_costs();
  while (true) {
    try {
      return try_to_run(job, orders);
    } catch (const Pacer::Retry&) {
      continue;  // Nothing that a job starts from is ever written.
    }
  }
}

ResidentResult Device::try_to_run(const Job& job, const Orders& orders) {
  recorder_.begin();
  JobResources resources(recorder_, job, uploads_);
  for (const auto& [resource, held] : orders.starts) {
    resources.start_from(resource, held_.at(held));
  }
  Pacer pacer(recorder_, job, allowances_, orders.traced, orders.traced_alone);
  JobRun run(pacer, job, orders, resources);
  run.record();
  pacer.submit();
  uploads_.merge(resources.new_uploads());
  for (size_t i = 0; i < orders.holds.size(); ++i) {
    held_[orders.first_hold + i] = run.holds()[i];
  }
  ResidentResult result = run.read();
  result.milliseconds = recorder_.milliseconds();
  result.call_milliseconds = recorder_.stopwatch().milliseconds();
  return result;
}

}  // namespace shadestep::vulkan
