#include "ui/lessons/race_claims.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/findings/wording.h"
#include "renderer/workgroup/wording.h"
#include "ui/widgets/wording.h"
#include "ui/workgroup/workgroup_work.h"

namespace shadestep::ui::lessons {
namespace {

Finding test_cell(const Claim& claim, const workgroup::MemoryLog& log, uint32_t phase) {
  for (const workgroup::MemoryField& field : log.fields) {
    for (uint32_t index = 0; index < field.cell_count(); ++index) {
      if (field.cell_name(index) != claim.subject) {
        continue;
      }
      const workgroup::MemoryCell cell = workgroup::MemoryState(log, phase).cell(field, index);
      Numbers real;
      for (const workgroup::ScalarState& scalar : cell.now) {
        real.push_back(scalar.write != nullptr ? cell.part(scalar).number() : 0);
      }
      const std::string writers = writers_text(log, cell);
      return measured(
          claim, real,
          fmt::format("At {}, `{}` is {}, written by {}", phase_name(log, phase), claim.subject,
                      number_list(real), writers.empty() ? "nobody" : writers));
    }
  }
  return absent(fmt::format("Workgroup memory has no `{}`.", claim.subject));
}

}  // namespace

Finding test_hazards(const Claim& claim, const findings::FrameHazards& hazards) {
  std::vector<findings::FoundHazard> all = hazards.each_once();
  if (claim.kind == ClaimKind::hazard) {
    std::erase_if(all, [&](const findings::FoundHazard& each) {
      return hazard_name(each.hazard.kind) != claim.subject;
    });
  }
  if (all.empty() && (hazards.stages_run == 0 || hazards.failure)) {
    return out_of_reach(
        fmt::format("Not checked for hazards: {}.", fmt::join(hazards.gaps(), "; ")));
  }
  if (claim.kind == ClaimKind::hazard) {
    return found(!all.empty(), all.empty() ? fmt::format("The search found no {}.", claim.subject)
                                           : fmt::format("Found: {}.", headline(all.front())));
  }
  Finding finding =
      measured_count(claim, all.size(), "The search found " + counted(all.size(), "hazard"));
  if (!all.empty()) {
    finding.text += fmt::format(" The first: {}.", headline(all.front()));
  }
  return finding;
}

Finding test_workgroup(const Claim& claim, const PageSetup& page_setup, const PlayedSetup& played) {
  if (played.compiled.lowered->plan.find(Stage::compute) == nullptr) {
    return absent("There is no workgroup, since there is no compute stage.");
  }
  const auto answer = played.workgroup ? played.workgroup : record_workgroup(played, {});
  if (!answer->memory) {
    return absent(fmt::format("The workgroup cannot be recorded: {}.", answer->failure->message()));
  }
  const workgroup::MemoryLog& log = *answer->memory;
  if (!log.cut_short.empty()) {
    return absent(fmt::format("The workgroup's record is not whole: {}", log.cut_short));
  }
  const uint32_t count = log.barrier_count();
  if (claim.kind == ClaimKind::barriers) {
    return measured_count(claim, count, "The workgroup passes " + counted(count, "barrier"));
  }
  if (*page_setup.barrier > count) {
    return absent(fmt::format("The workgroup passes only {}.", counted(count, "barrier")));
  }
  return test_cell(claim, log, phase_of(log, *page_setup.barrier));
}

}  // namespace shadestep::ui::lessons
