#include "renderer/frame/frame_player.h"

#include <algorithm>
#include <set>

#include "compiler/source/needed.h"
#include "renderer/frame/call_trials.h"
#include "renderer/frame/status_buffers.h"
#include "renderer/job/whole_texture.h"
#include "renderer/plan/run.h"

namespace shadestep {
namespace {

// For the versions that are kept in case they are needed again.
constexpr uint64_t spare_bytes = uint64_t{512} << 20U;

uint64_t bytes_of(const Job& job, ResourceId resource) {
  if (resource.kind == ResourceKind::buffer) {
    return job.buffers[resource.index].size();
  }
  const Texture& texture = job.textures[resource.index];
  return total_bytes(texture);
}

// What reaches the focus, and the calls that depend on it, from calls that do not. With these kept,
// no other call has to run again.
std::set<Version> inputs_around(std::optional<uint32_t> focus, const Dataflow& flow,
                                std::span<const uint32_t> calls) {
  std::set<uint32_t> depending;
  std::set<Version> around;
  for (const uint32_t call : calls) {
    std::vector<Version> inputs = flow.inputs(call);
    const size_t from_depending = std::erase_if(inputs, [&](Version origin) {
      return origin.after > 0 && depending.contains(origin.after - 1);
    });
    if (call == focus || from_depending > 0) {
      depending.insert(call);
      around.insert(inputs.begin(), inputs.end());
    }
  }
  return around;
}

// Keeping a version that a later call changes costs a copy, so most of those are let go.
bool is_worth_keeping(const CodedFrame& coded, Version version, const PlayRequest& request) {
  const auto studies = [&](const Look& look) {
    return look.longest_side == 0 && !look.area && coded.flow.origin(look.version) == version;
  };
  const std::optional<Dataflow::Visit> next = coded.flow.next_visit(version);
  const std::vector<CallSource>& sources = coded.frame.sources;
  return !next || std::ranges::any_of(request.looks, studies) ||
         (next->use == Use::read &&
          sources[next->call].choice != sources[version.after - 1].choice) ||
         coded.flow.origin({version.resource, UINT32_MAX}) == version;
}

// A run that was cancelled ends in a note.
bool is_worth_blaming(const Failure& failure) {
  return failure.diagnostic.severity == Severity::error;
}

bool lacks_code(const CodedFrame& coded, uint32_t index) {
  const JobCall& call = coded.frame.job.calls[index];
  const auto* draw = std::get_if<Draw>(&call);
  const auto* dispatch = std::get_if<Dispatch>(&call);
  return coded.code(index) == nullptr &&
         (draw != nullptr ? draw->has_vertices() && draw->vertex.spirv.empty()
                          : dispatch != nullptr && dispatch->compute.spirv.empty());
}

CallShare less_than(CallShare share, const JobCall& call) {
  return share == CallShare::whole && std::holds_alternative<Draw>(call) ? CallShare::targets
                                                                         : CallShare::nothing;
}

std::vector<Version> versions_wanted(const PlayRequest& request) {
  std::vector<Version> wanted(request.holds.begin(), request.holds.end());
  std::ranges::transform(request.looks, std::back_inserter(wanted), &Look::version);
  return wanted;
}

// One job, with what each of its looks and holds is for.
class Submission {
 public:
  Submission(const CodedFrame& coded, const PlayRequest& request, Slice::Known known)
      : coded_(coded), request_(request), slice_(coded, std::move(known)) {
    slice_.residence.looks.assign(request.looks.begin(), request.looks.end());
    for (size_t i = 0; i < request.looks.size(); ++i) {
      waiting_.emplace(coded.flow.origin(request.looks[i].version).after, i);
    }
  }

  // In the frame's order, as are the holds.
  void add_call(uint32_t call, CallShare share) {
    place_looks(call);
    add_status_buffers(statuses_, call, slice_.add_call(call, share));
    calls_.push_back(call);
    plans_.insert(coded_.frame.sources[call].plan.get());
  }

  void hold(Version origin) {
    place_looks(origin.after);
    slice_.residence.holds.push_back(slice_.place(origin));
    holds.push_back(origin);
  }

  ResidentResult run(Runner& runner) {
    place_looks(UINT32_MAX);
    look_at_statuses(slice_.residence, slice_.job, statuses_);
    if (slice_.residence.looks.empty() && holds.empty()) {
      return {};
    }
    const auto shaders = static_cast<double>(std::max<size_t>(plans_.size(), 1));
    Outcome<ResidentResult> ran =
        runner.run(slice_.job, slice_.residence, request_.timeout_seconds * shaders);
    if (!ran && calls_.size() == 1 && coded_.frame.settled &&
        ran.failure().kind == FailureKind::device && runner.counts().devices_opened > 0 &&
        is_worth_blaming(ran.failure())) {
      throw CallFailure{coded_.frame.sources[calls_[0]], ran.failure()};
    }
    ResidentResult result = needed(std::move(ran));
    for (size_t i = 0; i < statuses_.size(); ++i) {
      const auto& [call, stage, buffer] = statuses_[i];
      const GuardReport report = read_guard(coded_.frame.sources[call].plan->stages[stage],
                                            coded_.code(call)->stages[stage],
                                            std::get<Blob>(result.seen[request_.looks.size() + i]));
      if (report.fault) {
        cut_short.push_back({call, *report.fault});
      }
    }
    result.seen.resize(request_.looks.size());
    return result;
  }

  std::vector<Version> holds;         // The frame's, one for each of the result's.
  std::vector<FaultyCall> cut_short;  // Those in which a loop was stopped.

 private:
  // Those of the versions that exist once this many calls have run.
  void place_looks(uint32_t after) {
    for (; !waiting_.empty() && waiting_.begin()->first <= after;
         waiting_.erase(waiting_.begin())) {
      Version& version = slice_.residence.looks[waiting_.begin()->second].version;
      version = slice_.place(coded_.flow.origin(version));
    }
  }

  const CodedFrame& coded_;
  const PlayRequest& request_;
  Slice slice_;
  std::multimap<uint32_t, size_t> waiting_;
  std::vector<uint32_t> calls_;
  std::vector<StatusBuffer> statuses_;
  std::set<const Plan*> plans_;
};

}  // namespace

CallShare FramePlayer::share_of(const CodedFrame& coded, uint32_t call,
                                const PlayRequest& request) const {
  if (request.left_out == nullptr) {
    return CallShare::whole;
  }
  const auto found =
      refused_.empty() ? refused_.end() : refused_.find(key_without_contents(coded, call));
  return found != refused_.end()   ? found->second.share
         : lacks_code(coded, call) ? less_than(CallShare::whole, coded.frame.job.calls[call])
                                   : CallShare::whole;
}

bool FramePlayer::find_refusals(Runner& runner, const CodedFrame& coded,
                                std::span<const uint32_t> calls, const PlayRequest& request) {
  std::vector<TriedCall> tried;
  for (const uint32_t call : calls) {
    const CallShare share = share_of(coded, call, request);
    if (share != CallShare::nothing && coded.frame.sources[call].repeat <= 1) {
      tried.push_back({call, share});
    }
  }
  const std::vector<FaultyCall> refused = refused_calls(
      runner, coded, tried, request.timeout_seconds, request.left_out != nullptr ? SIZE_MAX : 1);
  for (const auto& [call, failure] : refused) {
    if (request.left_out == nullptr) {
      throw CallFailure{coded.frame.sources[call], failure};
    }
    const CallShare share = std::ranges::lower_bound(tried, call, {}, &TriedCall::call)->share;
    refused_.try_emplace(key_without_contents(coded, call), Refusal{failure.message()})
        .first->second.share = less_than(share, coded.frame.job.calls[call]);
  }
  return !refused.empty();
}

void FramePlayer::note_refusals(const CodedFrame& coded, std::span<const uint32_t> calls,
                                LeftOut& left_out) const {
  for (const uint32_t call : refused_.empty() ? std::span<const uint32_t>() : calls) {
    const auto found = refused_.find(key_without_contents(coded, call));
    if (found != refused_.end()) {
      left_out[coded.frame.sources[call].choice] = found->second.why;
    } else {
      left_out.erase(coded.frame.sources[call].choice);
    }
  }
}

void FramePlayer::try_calls(Runner& runner, const CodedFrame& coded,
                            std::span<const uint32_t> calls, const PlayRequest& request) {
  find_refusals(runner, coded, calls, request);
  note_refusals(coded, calls, *request.left_out);
}

Played FramePlayer::play(Runner& runner, const CodedFrame& coded, const PlayRequest& request) {
  const VersionKeys keys(coded, versions_wanted(request));
  // A job numbers its calls in its own way, and a driver that crashes says nothing.
  const auto blame_crash = [&] {
    std::vector<TriedCall> tried;
    for (const uint32_t call : keys.calls()) {
      tried.push_back({call, share_of(coded, call, request)});
    }
    if (const auto faulty = crashing_call(runner, coded, tried, request.timeout_seconds)) {
      throw CallFailure{coded.frame.sources[faulty->call], faulty->failure};
    }
  };
  while (true) {
    try {
      Played played = play_once(runner, coded, request, keys);
      if (request.left_out != nullptr) {
        note_refusals(coded, keys.calls(), *request.left_out);
      }
      return played;
    } catch (const Failure& failure) {
      if (failure.kind == FailureKind::device && is_worth_blaming(failure) && coded.frame.settled &&
          coded.state.empty() && runner.counts().devices_opened > 0) {
        blame_crash();
      }
      if (!is_refusal(failure) || !find_refusals(runner, coded, keys.calls(), request)) {
        throw;
      }
    }
  }
}

Played FramePlayer::play_once(Runner& runner, const CodedFrame& coded, const PlayRequest& request,
                              const VersionKeys& keys) {
  std::erase_if(kept_, [&](const auto& each) { return !runner.still_holds(each.second.held); });
  const auto known = [&](Version origin) -> const Held* {
    if (origin.resource.kind == ResourceKind::sampler) {
      return nullptr;
    }
    if (const auto left = coded.state.find(origin.resource);
        origin.after == 0 && left != coded.state.end()) {
      return &left->second.held;
    }
    const auto found = kept_.find(keys[origin]);
    return found == kept_.end() ? nullptr : &found->second.held;
  };
  const std::vector<uint32_t> calls = coded.flow.calls_for(
      versions_wanted(request), [&](Version origin) { return known(origin) != nullptr; });

  Submission submission(coded, request, known);
  std::set<Version> asked;
  for (const Version version : request.holds) {
    const Version origin = coded.flow.origin(version);
    if (known(origin) == nullptr && asked.insert(origin).second && origin.after == 0) {
      submission.hold(origin);
    }
  }
  const std::set<Version> around_focus = inputs_around(request.focus, coded.flow, keys.calls());
  uint64_t spent = 0;
  for (const uint32_t call : keys.calls()) {
    const bool runs = std::ranges::binary_search(calls, call);
    const CallShare share = runs ? share_of(coded, call, request) : CallShare::nothing;
    if (runs) {
      submission.add_call(call, share);
    }
    for (const auto& [resource, use] : coded.flow.uses(call)) {
      const Version made{resource, call + 1};
      if (use == Use::read) {
        continue;
      }
      if (const Held* held = known(made)) {
        keep(keys[made], *held);
      } else if (asked.contains(made)) {
        submission.hold(made);
      } else if (share != CallShare::nothing &&
                 (around_focus.contains(made) || is_worth_keeping(coded, made, request))) {
        spent += bytes_of(coded.frame.job, resource);
        if (spent <= spare_bytes) {
          submission.hold(made);
        }
      }
    }
  }

  ResidentResult result = submission.run(runner);
  for (const auto& [call, failure] : submission.cut_short) {
    if (request.left_out == nullptr) {
      throw CallFailure{coded.frame.sources[call], failure};
    }
    refused_.try_emplace(key_without_contents(coded, call), Refusal{failure.message()});
  }
  const uint64_t before_these = uses_;
  for (size_t i = 0; i < result.held.size(); ++i) {
    keep(keys[submission.holds[i]], result.held[i]);
  }
  Played played{.seen = std::move(result.seen), .milliseconds = result.milliseconds};
  for (const Version version : request.holds) {
    played.held.push_back({keys[version], *known(coded.flow.origin(version))});
  }
  drop_oldest(before_these);
  return played;
}

void FramePlayer::next_frame() {
  if (frame_began_ < uses_) {
    std::erase_if(kept_, [&](const auto& each) { return each.second.used <= frame_began_; });
    frame_began_ = uses_;
  }
}

void FramePlayer::keep(VersionKey key, const Held& held) {
  kept_.try_emplace(key, Entry{held}).first->second.used = ++uses_;
}

void FramePlayer::drop_oldest(uint64_t up_to) {
  std::multimap<uint64_t, VersionKey> by_age;
  uint64_t bytes = 0;
  for (const auto& [key, entry] : kept_) {
    by_age.emplace(entry.used, key);
    bytes += entry.held.bytes();
  }
  for (const auto& [used, key] : by_age) {
    if (bytes <= spare_bytes || used > up_to) {
      return;
    }
    bytes -= kept_.extract(key).mapped().held.bytes();
  }
}

}  // namespace shadestep
