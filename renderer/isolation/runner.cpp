#include "renderer/isolation/runner.h"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <system_error>

#include "compiler/system/child.h"
#include "renderer/isolation/worker.h"
#include "renderer/job/archive.h"
#include "renderer/job/soundness.h"

namespace shadestep {
namespace {

using isolation::Request;
using system::Interruption;

// For a driver to load. A job's own timeout starts after that.
constexpr double start_seconds = 60;

}  // namespace

struct Runner::State {
  // A child, and what it has been told.
  struct Connection {
    explicit Connection(const RunnerOptions& options)
        : child(system::Launch{options.program,
                               {"shadestep", isolation::worker_command_name},
                               options.environment}) {}

    system::Child child;
    bool device_open = false;
    std::vector<Blob> known;
  };

  RunnerOptions options;
  std::mutex turn;
  system::Cancellation cancellation;
  std::atomic<int> child_id = 0;
  std::atomic<uint32_t> devices_opened = 0;
  std::atomic<uint32_t> pipelines_built = 0;
  std::atomic<double> driver_ms = 0;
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
    }
    Archive request = Archive::for_writing(connection->known);
    request.write(kind, argument...);
    if (kind == Request::run) {
      connection->known = request.blobs();
    }
    const system::Patience patience{system::deadline_after(seconds), &cancellation};
    connection->child.channel().send(request.written(), patience);
    const std::vector<uint8_t> message = connection->child.channel().receive(patience);
    Archive reply = Archive::for_reading(message, connection->known);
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
      listed = *std::move(answer);
      has_listed = !listed.empty();
    }
    return listed;
  }

  Outcome<DeviceInfo> device() {
    const auto all = devices();
    return all ? choose_device(*all, options.device) : all.failure();
  }
};

Runner::Runner(RunnerOptions options) : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
}

Runner::~Runner() = default;

Outcome<std::vector<DeviceInfo>> Runner::devices() {
  const auto turn = state_->turn_to_list();
  return state_->devices();
}

Outcome<DeviceInfo> Runner::device() {
  const auto turn = state_->turn_to_list();
  return state_->device();
}

Outcome<Result> Runner::run(const Job& job, double timeout_seconds) {
  const Residence residence = find_flaw(job) ? Residence{} : look_at_written(job);
  Outcome<ResidentResult> resident = run(job, residence, timeout_seconds);
  return resident ? Outcome(result_of(job, residence, *std::move(resident))) : resident.failure();
}

Outcome<ResidentResult> Runner::run(const Job& job, const Residence& residence,
                                    double timeout_seconds) {
  const auto turn = state_->take_turn();
  if (!state_->connection || !state_->connection->device_open) {
    const Outcome<DeviceInfo> chosen = state_->device();
    if (!chosen) {
      return chosen.failure();
    }
    if (const auto opened = state_->ask<uint32_t>(Request::open, start_seconds, chosen->index);
        !opened) {
      return opened.failure();
    }
    state_->connection->device_open = true;
    ++state_->devices_opened;
  }
  auto reply =
      state_->ask<isolation::RunReply>(Request::run, timeout_seconds, job, residence.looks);
  if (!reply) {
    return reply.failure();
  }
  state_->pipelines_built += reply->pipelines_built;
  state_->driver_ms += reply->building_ms + reply->result.milliseconds;
  return std::move(reply->result);
}

void Runner::cancel() { state_->cancellation.request(); }

int Runner::child_id() const { return state_->child_id; }

bool Runner::still_holds(const Held& held) const { return held.receipt() != nullptr; }

RunnerCounts Runner::counts() const {
  return {state_->devices_opened, state_->pipelines_built, state_->driver_ms};
}

}  // namespace shadestep
