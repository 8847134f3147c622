#include "renderer/workgroup/across.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep::workgroup {
namespace {

StopPoint stop_point(const trace::EventLog& recording, uint32_t event) {
  const Site& site = recording.site(event);
  return {site.kind == SiteKind::call ? recording.step().program.declaration(site.node.symbol())
                                      : site.node,
          site.kind};
}

bool tells_subgroups(const DeviceInfo& device) {
  return std::ranges::all_of(std::array{"computeSubgroups", "subgroupBallot"},
                             [&](const char* name) {
                               const auto found = device.features.find(name);
                               return found != device.features.end() && found->second;
                             });
}

}  // namespace

Standpoint standpoint_of(const trace::EventLog& recording, const trace::Moment& moment) {
  Standpoint standpoint{stop_point(recording, moment.frames.back().event)};
  for (const trace::StackFrame& frame : moment.frames) {
    if (&frame != &moment.frames.back()) {
      standpoint.way[recording.site(frame.event).node] = 0;
    }
    for (const trace::OpenLoop& open : frame.loops) {
      standpoint.way[open.loop] = open.iteration;
    }
  }
  return standpoint;
}

std::optional<size_t> find_visit(const trace::EventLog& recording, StopPoint stop, uint32_t visit) {
  for (size_t position = 0; position < recording.stops().size(); ++position) {
    if (stop_point(recording, recording.stops()[position]) == stop && --visit == 0) {
      return position;
    }
  }
  return std::nullopt;
}

std::vector<trace::Watched> variables_to_compare(const trace::EventLog& recording,
                                                 const trace::Moment& moment, size_t frame) {
  std::vector<trace::Watched> all = moment.frames[frame].variables;
  if (frame + 1 < moment.frames.size()) {
    std::erase_if(all, [&](const trace::Watched& each) {
      return is_exposed(recording.step().program, each.declaration);
    });
  }
  all.insert(all.end(), moment.privates.begin(), moment.privates.end());
  std::erase_if(all, [](const trace::Watched& each) { return each.value.words.empty(); });
  return all;
}

bool is_private(const trace::Watched& variable) {
  const Node declaration = variable.declaration;
  return declaration.is(Kind::var) && Variable{declaration}.space() == AddressSpace::private_;
}

std::vector<uint32_t> ValuesAcross::around(uint32_t member, bool only_subgroup) const {
  std::vector<uint32_t> found;
  for (uint32_t other = 0; other < members.size(); ++other) {
    if (!only_subgroup || members[other].subgroup == members[member].subgroup) {
      found.push_back(other);
    }
  }
  return found;
}

std::string ValuesAcross::disagreement(uint32_t member, const trace::Datum& traced) const {
  const std::optional<trace::Datum>& own = members[member].value;
  const size_t shared = std::min(own ? own->words.size() : 0, traced.words.size());
  if (own && std::ranges::equal(std::span(own->words).first(shared),
                                std::span(traced.words).first(shared))) {
    return "";
  }
  return fmt::format(
      "The trace has `{}` here. It is another run, and a race, the order of atomics "
      "or memory that nobody wrote can make two runs differ.",
      traced.text(60));
}

Outcome<VariableRecorder> VariableRecorder::make(const trace::DebugTarget& target,
                                                 Node declaration) {
  const Outcome<DeviceInfo> device = target.runner.device();
  if (!device) {
    return device.failure();
  }
  VariableRecorder recorder;
  recorder.name_ = target.program().name(declaration);
  const auto write = [&](bool with_subgroups) {
    recorder.has_subgroups_ = with_subgroups;
    return write_probed(target, [&](const ProbeSetup& setup) {
      recorder.kept_ = instrument_for_variable(setup, declaration, with_subgroups);
      return recorder.kept_.program;
    });
  };
  Outcome<StepCode> code = write(tells_subgroups(*device));
  // A target's text may have no way to ask.
  if (!code && recorder.has_subgroups_) {
    code = write(false);
  }
  if (!code) {
    return code.failure();
  }
  recorder.code_ = *std::move(code);
  return recorder;
}

Outcome<ValuesAcross> VariableRecorder::record(const trace::DebugTarget& target,
                                               const TracedGroup& group,
                                               const Standpoint& standpoint) const {
  if (const auto failure = check_group(target, group)) {
    return *failure;
  }
  const MemberHeader header = group.header();
  std::vector<uint32_t> words;
  trace::append_words<MemberHeader>(words, {&header, 1});
  words.push_back(
      static_cast<uint32_t>(std::ranges::find(kept_.stops, standpoint.stop) - kept_.stops.begin()));
  for (const Node fork : kept_.forks) {
    const auto found = standpoint.way.find(fork);
    words.push_back(found != standpoint.way.end() ? found->second : fork.is(Kind::call) ? 1 : 0);
  }
  const size_t start = round_up(words.size(), 4);
  const size_t stride = sizeof(KeptHeader) / 4 + round_up(kept_.scalars, 4);
  words.resize(start + group.count() * stride);
  const Outcome<GroupReport> report = run_group(target, code_, group, words);
  if (!report) {
    return report.failure();
  }

  ValuesAcross values{kept_.program,  group, name_,        kept_.type, {},
                      has_subgroups_, {},    report->fault};
  std::unordered_map<uint32_t, uint32_t> subgroups;
  for (size_t at = start; at < words.size(); at += stride) {
    const auto kept = trace::value_at<KeptHeader>(report->words, at * 4);
    if (kept.ended == 0) {
      return Failure(FailureKind::device,
                     "not all of the workgroup's invocations ran to their end");
    }
    const auto scalars = std::span(report->words).subspan(at + sizeof kept / 4, kept_.scalars);
    MemberValue& member = values.members.emplace_back(
        MemberValue{.visit = kept.visits,
                    .subgroup = subgroups.emplace(kept.subgroup, subgroups.size()).first->second});
    if (kept.arrived != 0) {
      member.value = {kept_.type, {scalars.begin(), scalars.end()}};
    }
  }
  if (kept_.scalars < leaf_count(kept_.type)) {
    values.notes.push_back(fmt::format("Only the first {} of its {} scalars are recorded.",
                                       kept_.scalars, leaf_count(kept_.type)));
  }
  if (!report->caveat.empty()) {
    values.notes.push_back(report->caveat);
  }
  return values;
}

}  // namespace shadestep::workgroup
