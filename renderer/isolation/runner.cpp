#include "renderer/isolation/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>

#include "compiler/system/child.h"
#include "renderer/isolation/worker.h"
#include "renderer/job/archive.h"
#include "renderer/job/soundness.h"
#include "renderer/job/whole_texture.h"

namespace shadestep {
namespace {

using isolation::Request;
using system::Interruption;

// For a driver to load. A job's own timeout starts after that.
constexpr double start_seconds = 60;
// Of blobs that the child keeps although the latest job did not have them.
constexpr uint64_t idle_blob_bytes = uint64_t{256} << 20U;

uint64_t new_child_serial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

// Laid out as a Job is, without the bytes that the child holds.
struct JobToSend {
  JobToSend(const Job& whole, const Residence& residence)
      : job(whole), buffers(whole.buffers), textures(whole.textures) {
    for (const auto& [resource, held] : residence.start) {
      (resource.kind == ResourceKind::buffer ? buffers[resource.index]
                                             : textures[resource.index].texels) = {};
    }
  }

  const Job& job;
  std::vector<Blob> buffers;
  std::vector<Texture> textures;
};

void fields(Archive& archive, JobToSend& sent) {
  archive.write(sent.buffers, sent.textures, sent.job.samplers, sent.job.calls);
}

Held::Receipt describe_held(const Job& job, const Residence& residence, ResourceId resource) {
  if (resource.kind == ResourceKind::texture) {
    const Texture& texture = job.textures[resource.index];
    return {.bytes = total_bytes(texture), .shape = shape_of(texture)};
  }
  const auto start = residence.start.find(resource);
  return {.bytes = start != residence.start.end() ? start->second.bytes()
                                                  : job.buffers[resource.index].size()};
}

std::optional<Failure> refuse_unsound(const Job& job, const Residence& residence) {
  const std::optional<std::string> flaw = find_flaw(job, residence);
  return flaw ? std::optional(Failure(FailureKind::usage, "cannot run these inputs: " + *flaw))
              : std::nullopt;
}

// What the null device compiles must not be mistaken for a real GPU's in the driver's cache.
std::vector<std::string> environment_of_child(const RunnerOptions& options) {
  std::vector<std::string> all = options.environment;
  if (!options.absent_gpu.empty()) {
    all.insert(all.end(),
               {"RADV_FORCE_FAMILY=" + options.absent_gpu, "MESA_SHADER_CACHE_DISABLE=true"});
  }
  return all;
}

}  // namespace

struct Runner::State {
  // A child, and what it has been told.
  struct Connection {
    explicit Connection(const RunnerOptions& options)
        : child(system::Launch{options.program,
                               {"shadestep", isolation::worker_command_name},
                               environment_of_child(options)}) {}

    system::Child child;
    bool device_open = false;
    BlobTable known;
    std::vector<std::pair<uint64_t, std::weak_ptr<const Held::Receipt>>> held;  // By number.
    uint64_t holds_made = 0;
  };

  RunnerOptions options;
  std::mutex turn;
  system::Cancellation cancellation;
  std::atomic<int> child_id = 0;
  std::atomic<uint64_t> child_serial = 0;
  std::atomic<uint32_t> devices_opened = 0;
  std::atomic<uint32_t> pipelines_built = 0;
  std::atomic<double> driver_ms = 0;
  std::atomic<uint64_t> submissions = 0;
  std::atomic<uint64_t> calls_run = 0;
  std::atomic<uint64_t> bytes_sent = 0;
  std::atomic<uint64_t> bytes_read_back = 0;
  std::optional<Connection> connection;
  std::vector<DeviceInfo> listed;
  std::atomic<bool> has_listed = false;  // Then `listed` never changes again.

  // Waits for the other callers, and forgets what was cancelled before now.
  std::unique_lock<std::mutex> take_turn() {
    std::unique_lock lock(turn);
    cancellation.reset();
    if (connection && connection->child.channel().has_hung_up()) {
      drop_child();
    }
    return lock;
  }

  std::unique_lock<std::mutex> turn_to_list() {
    return has_listed ? std::unique_lock<std::mutex>() : take_turn();
  }

  void drop_child() {
    child_id = 0;
    child_serial = 0;
    connection.reset();
  }

  Failure explain(Interruption interruption, double seconds) {
    switch (interruption) {
      case Interruption::cancelled:
        return {FailureKind::device, Diagnostic{Severity::note, {}, "the run was cancelled"}};
      case Interruption::timed_out:
        return {FailureKind::device,
                fmt::format("the device timed out after {:g} s, and was stopped", seconds)};
      case Interruption::closed:
        break;
    }
    return {FailureKind::device,
            fmt::format("the driver's process crashed ({})", connection->child.cause_of_death())};
  }

  template <typename Answer, typename... Argument>
  Outcome<Answer> exchange(Request kind, double seconds, const Argument&... argument) {
    if (!connection) {
      child_id = connection.emplace(options).child.id();
      child_serial = new_child_serial();
    }
    Archive request = Archive::for_writing(&connection->known);
    request.write(kind, argument...);
    bytes_sent += request.written().size();
    const system::Patience patience{system::deadline_after(seconds), &cancellation};
    connection->child.channel().send(request.written(), patience);
    const std::vector<uint8_t> message = connection->child.channel().receive(patience);
    Archive reply = Archive::for_reading(message);
    if (reply.read<bool>()) {
      return reply.read<Answer>();
    }
    const auto why = reply.read<FailureKind>();
    return Failure(why, reply.read<std::string>());
  }

  // After any failure of the device, the next request starts afresh.
  template <typename Answer, typename... Argument>
  Outcome<Answer> ask(Request kind, double seconds, const Argument&... argument) {
    Outcome<Answer> answer = [&]() -> Outcome<Answer> {
      try {
        return exchange<Answer>(kind, seconds, argument...);
      } catch (Interruption interruption) {
        return explain(interruption, seconds);
      } catch (const std::system_error& error) {
        return Failure(FailureKind::device,
                       fmt::format("cannot start the driver's process: {}", error.what()));
      } catch (const MalformedArchive& error) {
        return Failure(FailureKind::device,
                       fmt::format("the driver's process sent a damaged reply: {}", error.what()));
      }
    }();
    if (!answer && answer.failure().kind == FailureKind::device) {
      drop_child();
    }
    return answer;
  }

  Outcome<std::vector<DeviceInfo>> devices() {
    if (!has_listed) {
      auto answer = ask<std::vector<DeviceInfo>>(Request::list, start_seconds);
      if (!answer) {
        return answer;
      }
      // The user's own environment may ask RADV for its null device, too.
      std::erase_if(*answer, [&](const DeviceInfo& device) {
        return device.only_compiles == options.absent_gpu.empty();
      });
      if (answer->empty()) {
        return options.absent_gpu.empty()
                   ? Failure(
                         FailureKind::device,
                         "no Vulkan device: RADV_FORCE_FAMILY leaves only one that runs nothing")
                   : Failure(FailureKind::unsupported, "no driver offers RADV's null device");
      }
      listed = *std::move(answer);
      has_listed = true;
    }
    return listed;
  }

  Outcome<DeviceInfo> device() {
    const auto all = devices();
    return all ? choose_device(*all, options.device) : all.failure();
  }

  std::optional<Failure> open_device() {
    if (connection && connection->device_open) {
      return std::nullopt;
    }
    const Outcome<DeviceInfo> chosen = device();
    const Outcome<uint32_t> opened =
        chosen ? ask<uint32_t>(Request::open, start_seconds, chosen->index) : chosen.failure();
    if (!opened) {
      return opened.failure();
    }
    connection->device_open = true;
    ++devices_opened;
    return std::nullopt;
  }

  bool holds(const Held& held) const {
    return held.receipt() != nullptr && held.receipt()->child == child_serial;
  }

  std::vector<uint64_t> take_dropped_holds() {
    std::vector<uint64_t> dropped;
    std::erase_if(connection->held, [&](const auto& held) {
      const bool is_dropped = held.second.expired();
      if (is_dropped) {
        dropped.push_back(held.first);
      }
      return is_dropped;
    });
    return dropped;
  }

  Held new_held(Held::Receipt receipt) {
    receipt.child = child_serial;
    receipt.number = connection->holds_made++;
    auto shared = std::make_shared<const Held::Receipt>(std::move(receipt));
    connection->held.emplace_back(shared->number, shared);
    return Held(std::move(shared));
  }

  void count(const Job& job, const isolation::RunReply& reply) {
    pipelines_built += reply.pipelines_built;
    driver_ms += reply.building_ms + reply.result.milliseconds;
    submissions += reply.submissions;
    calls_run += job.calls.size();
    for (const ResourceContents& seen : reply.result.seen) {
      const auto* texture = std::get_if<Texture>(&seen);
      bytes_read_back += (texture != nullptr ? texture->texels : std::get<Blob>(seen)).size();
    }
  }

  // The job is sound.
  Outcome<ResidentResult> run(const Job& job, const Residence& residence, double seconds) {
    const auto my_turn = take_turn();
    if (std::optional<Failure> failure = open_device()) {
      return *std::move(failure);
    }
    vulkan::Orders orders{.looks = residence.looks,
                          .holds = residence.holds,
                          .first_hold = connection->holds_made,
                          .count = residence.count,
                          .time = residence.time,
                          .traced = residence.traced,
                          .traced_alone = residence.traced_alone};
    for (const auto& [resource, held] : residence.start) {
      if (!holds(held)) {
        return Failure(FailureKind::device,
                       "the driver's process no longer holds what the run starts from");
      }
      orders.starts.push_back({resource, held.receipt()->number});
    }
    auto reply =
        ask<isolation::RunReply>(Request::run, seconds, connection->known.trim(idle_blob_bytes),
                                 take_dropped_holds(), JobToSend(job, residence), orders);
    if (!reply) {
      return reply.failure();
    }
    count(job, *reply);
    for (const Version& version : residence.holds) {
      reply->result.held.push_back(new_held(describe_held(job, residence, version.resource)));
    }
    return std::move(reply->result);
  }
};

Runner::Runner(RunnerOptions options) : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
}

Runner::~Runner() = default;

const RunnerOptions& Runner::options() const { return state_->options; }

Outcome<std::vector<DeviceInfo>> Runner::devices() {
  const auto turn = state_->turn_to_list();
  return state_->devices();
}

Outcome<DeviceInfo> Runner::device() {
  const auto turn = state_->turn_to_list();
  return state_->device();
}

Outcome<Result> Runner::run(const Job& job, double timeout_seconds) {
  if (std::optional<Failure> refusal = refuse_unsound(job, {})) {
    return *std::move(refusal);
  }
  const Residence residence = look_at_written(job);
  Outcome<ResidentResult> resident = state_->run(job, residence, timeout_seconds);
  return resident ? Outcome(result_of(job, residence, *std::move(resident))) : resident.failure();
}

Outcome<ResidentResult> Runner::run(const Job& job, const Residence& residence,
                                    double timeout_seconds) {
  if (std::optional<Failure> refusal = refuse_unsound(job, residence)) {
    return *std::move(refusal);
  }
  return state_->run(job, residence, timeout_seconds);
}

Outcome<std::vector<Executable>> Runner::compile(const Job& job, bool listings,
                                                 double timeout_seconds) {
  if (std::optional<Failure> refusal = refuse_unsound(job, {})) {
    return *std::move(refusal);
  }
  const auto turn = state_->take_turn();
  if (std::optional<Failure> failure = state_->open_device()) {
    return *std::move(failure);
  }
  Job shapes{.calls = {job.calls.back()}};
  for (const Texture& texture : job.textures) {
    shapes.textures.push_back(shape_of(texture));
  }
  return state_->ask<std::vector<Executable>>(Request::compile, timeout_seconds,
                                              state_->connection->known.trim(0), shapes, listings);
}

void Runner::cancel() { state_->cancellation.request(); }

int Runner::child_id() const { return state_->child_id; }

bool Runner::still_holds(const Held& held) const { return state_->holds(held); }

RunnerCounts Runner::counts() const {
  return {state_->devices_opened, state_->pipelines_built, state_->driver_ms,
          state_->submissions,    state_->calls_run,       state_->bytes_sent,
          state_->bytes_read_back};
}

}  // namespace shadestep
