#include "renderer/cost/timing.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "compiler/source/needed.h"
#include "renderer/frame/status_buffers.h"

namespace shadestep::cost {
namespace {

constexpr uint32_t fewest_runs = 3;
constexpr uint32_t most_runs = 15;
constexpr std::chrono::seconds enough_time(1);
// Only a call with guards can be cut into short submissions, which a GPU needs for a longer one.
constexpr double longest_unguarded_milliseconds = 100;

// Runs one job again and again. Its functions throw a Failure.
class RepeatedJob {
 public:
  RepeatedJob(Runner& runner, const JobToTime& given, const TimingOptions& options)
      : runner_(&runner),
        given_(&given),
        options_(&options),
        faults_(given.job.calls.size()),
        samples_(given.job.calls.size()) {}

  // Runs it with its guards, and takes them off if it can.
  void prepare() {
    if (!has_call_to_time()) {
      return;
    }
    const DeviceInfo device = needed(runner_->device());
    const std::vector<StatusBuffer> statuses = add_all_code(device);
    Residence residence{.time = true};
    look_at_statuses(residence, job_, statuses);
    const ResidentResult first = run(residence);
    compiled_in_ = runner_->child_id();
    // The lavapipe that cuts loops would also compile again in each run.
    bool needs_guards =
        device.loop_limit.has_value() ||
        (device.kind != "CPU" && std::ranges::any_of(first.call_milliseconds, [](double each) {
           return each > longest_unguarded_milliseconds;
         }));
    for (size_t i = 0; i < statuses.size(); ++i) {
      const auto& [call, stage, buffer] = statuses[i];
      const Plan* plan = given_->code[call].plan;
      const GuardReport report = read_guard(plan->stages[stage], code_.at(plan).stages[stage],
                                            std::get<Blob>(first.seen[i]));
      faults_[call] = faults_[call] ? faults_[call] : report.fault;
      needs_guards = needs_guards || report.fault || report.warning;
    }
    // A stage that cannot store has guards, but cannot say that it needed them.
    needs_guards = needs_guards || !device.vertex_stores || !device.fragment_stores;
    if (!needs_guards && !statuses.empty()) {
      guarded_ = false;
      compiled_in_ = 0;
      add_all_code(device);
    }
  }

  // A run in which the driver compiles must not count.
  void warm_up() {
    if (has_call_to_time() && (compiled_in_ == 0 || compiled_in_ != runner_->child_id())) {
      run({});
    }
  }

  void sample() {
    if (!has_call_to_time()) {
      return;
    }
    const ResidentResult result = run({.time = true});
    for (size_t call = 0; call < samples_.size(); ++call) {
      samples_[call].push_back(result.call_milliseconds[call]);
    }
  }

  void fail(const Failure& failure) { std::ranges::fill(faults_, failure); }

  CallTimings timings() const {
    CallTimings all;
    for (size_t call = 0; call < samples_.size(); ++call) {
      if (faults_[call]) {
        all.emplace_back(*faults_[call]);
        continue;
      }
      DeviceTime timing = summarise(samples_[call]);
      const Plan* plan = given_->code[call].plan;
      timing.guarded = plan != nullptr &&
                       std::ranges::any_of(code_.at(plan).stages, [](const WrittenStage& stage) {
                         return stage.status.has_value();
                       });
      all.emplace_back(timing);
    }
    return all;
  }

 private:
  bool has_call_to_time() const {
    return std::ranges::any_of(faults_, [](const auto& fault) { return !fault; });
  }

  std::vector<StatusBuffer> add_all_code(const DeviceInfo& device) {
    job_ = given_->job;
    code_.clear();
    std::vector<StatusBuffer> statuses;
    for (uint32_t call = 0; call < job_.calls.size(); ++call) {
      const auto [plan, step] = given_->code[call];
      if (plan == nullptr) {
        continue;
      }
      if (!code_.contains(plan)) {
        code_[plan] = needed(
            write_step(*plan, step, device, {.discard = options_->discard, .guarded = guarded_}));
      }
      add_status_buffers(statuses, call, add_code(job_, call, *plan, code_[plan]));
    }
    return statuses;
  }

  ResidentResult run(const Residence& residence) const {
    const auto shaders = static_cast<double>(std::max<size_t>(code_.size(), 1));
    return needed(runner_->run(job_, residence, options_->timeout_seconds * shaders));
  }

  Runner* runner_;
  const JobToTime* given_;
  const TimingOptions* options_;
  bool guarded_ = true;
  int compiled_in_ = 0;  // The child that has run this very code. Another job may have ended it.
  Job job_;
  std::map<const Plan*, StepCode> code_;
  std::vector<std::optional<Failure>> faults_;
  std::vector<std::vector<double>> samples_;
};

}  // namespace

DeviceTime summarise(std::vector<double> milliseconds) {
  std::ranges::sort(milliseconds);
  const auto at = [&](double share) {
    const double place = share * static_cast<double>(milliseconds.size() - 1);
    const auto below = static_cast<size_t>(place);
    return std::lerp(milliseconds[below],
                     milliseconds[std::min(below + 1, milliseconds.size() - 1)],
                     place - static_cast<double>(below));
  };
  return {at(0.5), (at(0.75) - at(0.25)) / 2, milliseconds.front(), milliseconds.back(),
          static_cast<uint32_t>(milliseconds.size())};
}

std::vector<CallTimings> time_jobs(Runner& runner, std::span<const JobToTime> jobs,
                                   const TimingOptions& options) {
  std::vector<RepeatedJob> repeated;
  repeated.reserve(jobs.size());
  for (const JobToTime& job : jobs) {
    repeated.emplace_back(runner, job, options);
  }
  const auto with_each = [&](std::span<RepeatedJob> some, void (RepeatedJob::*work)()) {
    for (RepeatedJob& job : some) {
      if (!options.go_on()) {
        return false;
      }
      try {
        (job.*work)();
      } catch (const Failure& failure) {
        job.fail(failure);
      }
    }
    return true;
  };
  const std::span<RepeatedJob> first = std::span(repeated).first(std::min<size_t>(jobs.size(), 1));
  const auto before_first = std::chrono::steady_clock::now();
  bool going = with_each(first, &RepeatedJob::prepare);
  const std::chrono::duration<double> once = std::chrono::steady_clock::now() - before_first;
  if (once.count() * static_cast<double>(jobs.size()) >
      options.patience_seconds.value_or(HUGE_VAL)) {
    for (size_t i = 1; i + 1 < repeated.size(); ++i) {
      repeated[i].fail(
          Failure(FailureKind::unsupported, "too slow to time here; `shadestep cost` times it"));
    }
  }
  going = going && with_each(std::span(repeated).subspan(first.size()), &RepeatedJob::prepare) &&
          with_each(repeated, &RepeatedJob::warm_up);
  const auto start = std::chrono::steady_clock::now();
  for (uint32_t runs = 0; going && runs < most_runs; ++runs) {
    if (runs >= fewest_runs && std::chrono::steady_clock::now() - start > enough_time) {
      break;
    }
    going = with_each(repeated, &RepeatedJob::sample);
  }
  std::vector<CallTimings> all;
  if (going) {
    std::ranges::transform(repeated, std::back_inserter(all), &RepeatedJob::timings);
  }
  return all;
}

}  // namespace shadestep::cost
