#include "renderer/workgroup/race_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "renderer/trace/recorder.h"
#include "renderer/workgroup/wording.h"

namespace shadestep::workgroup {
namespace {

Landmark end_of_phase(const MemoryLog& log, uint32_t phase) {
  if (phase >= log.phases.size()) {
    return {"barriers past those recorded"};
  }
  const BuiltinCall barrier = log.phases[phase].barrier;
  if (!barrier) {
    return {"the end"};
  }
  return {fmt::format("barrier {}: {}", phase + 1, barrier_text(log, phase)), phase + 1,
          barrier.span()};
}

Landmark start_of_phase(const MemoryLog& log, uint32_t phase) {
  return phase == 0 ? Landmark{"the start"}
                    : end_of_phase(log, phase < log.phases.size() ? phase - 1 : phase);
}

std::string verdict_of(const RacePicture& picture) {
  if (picture.reach == RaceSpan::fragments) {
    return "Fragments run in any order, and have no barriers. None can help here.";
  }
  if (picture.reach == RaceSpan::two_workgroups) {
    return "A barrier holds only its own workgroup, so none can help here.";
  }
  return picture.between.empty()
             ? "No barrier is between them, so either may come first."
             : "What is between them orders only other memory, so either may come first.";
}

}  // namespace

Outcome<RacePicture> picture_race(const trace::DebugTarget& target, const hazards::Hazard& hazard,
                                  const LogSource& log_of) {
  RacePicture picture{target.traced().shader.source, RaceSpan::fragments, hazard.place};
  std::array<std::shared_ptr<const MemoryLog>, 2> logs;
  std::array<uint32_t, 2> phases{};
  for (size_t i = 0; i < picture.sides.size(); ++i) {
    const hazards::Occurrence& access = i == 0 ? hazard.first : hazard.race->other;
    RaceSide& side = picture.sides[i];
    side.invocation = access.invocation(target.stage);
    side.who = trace::invocation_name(target.stage, side.invocation);
    side.writes = i == 1 || hazard.race->writes;
    side.span = access.node.span();
    if (target.stage != Stage::compute) {
      side.where = fmt::format("fragment at depth {:.5g}", std::bit_cast<float>(access.here[2]));
      side.above.text = "the start";
      side.below.text = "the end";
      continue;
    }
    const TracedGroup group = TracedGroup::around(target, access.here);
    const auto log = i == 1 && logs[0]->group == group ? Outcome(logs[0]) : log_of(group);
    if (!log) {
      return log.failure();
    }
    logs[i] = *log;
    phases[i] = logs[i]->phase_at(*group.member_of(access.here),
                                  logs[i]->step->order.at(access.laps, access.node));
    side.where = group.name();
    side.above = start_of_phase(*logs[i], phases[i]);
    side.below = end_of_phase(*logs[i], phases[i]);
    picture.reach = logs[0] == logs[1] ? RaceSpan::one_workgroup : RaceSpan::two_workgroups;
  }
  if (picture.reach == RaceSpan::one_workgroup) {
    picture.earlier = phases[1] < phases[0] ? 1 : 0;
    for (uint32_t phase = phases[picture.earlier]; phase < phases[1 - picture.earlier]; ++phase) {
      picture.between.push_back(end_of_phase(*logs[0], phase));
    }
  }
  picture.verdict = verdict_of(picture);
  return picture;
}

}  // namespace shadestep::workgroup
