#include "renderer/hazards/races.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "compiler/races/influence.h"
#include "compiler/races/marking.h"
#include "compiler/races/pairs.h"
#include "compiler/source/needed.h"
#include "renderer/hazards/race_wording.h"
#include "renderer/hazards/silencing.h"

namespace shadestep::hazards {
namespace {

using races::RacingPair;

bool may_share_writes(const trace::DebugTarget& target) {
  const PlannedStage& stage = target.traced();
  const auto is_written = [](const Resource& resource) {
    return is_writable(binding_kind(resource));
  };
  return stage.stage() == target.stage && target.stage != Stage::vertex &&
         (target.stage == Stage::fragment || target.extent() != trace::Invocation{1, 1, 1}) &&
         (stage.shader.program.root().contains(Trait::workgroup) ||
          std::ranges::any_of(stage.interface.resources, is_written));
}

races::BoundMemory bound_memory(const Job& job, const JobBinding& binding) {
  if (is_buffer(binding.kind)) {
    return {binding.resource, binding.offset,
            binding.size.value_or(job.buffers[binding.resource].size() - binding.offset)};
  }
  const Texture seen = shape_in_view(job.textures[binding.resource], binding.view);
  const uint64_t plane = uint64_t{seen.width} * seen.height;
  const uint32_t planes = seen.depth * seen.layers;
  return {uint64_t{binding.resource} << 32U | binding.view.first_level,
          plane * binding.view.first_layer,
          plane * planes,
          {seen.width, seen.height, planes}};
}

races::CallExtent extent_of_call(const trace::DebugTarget& target) {
  const Job job = bind_inputs(target.plan, target.inputs);
  const bool dispatches = target.stage == Stage::compute;
  races::CallExtent call{dispatches ? job.dispatch()->workgroups : target.extent()};
  for (const JobBinding& binding : dispatches ? job.dispatch()->bindings : job.draw()->bindings) {
    if (binding.kind != BindingKind::sampler && binding.kind != BindingKind::sampled_texture) {
      call.bound.emplace(binding.point, bound_memory(job, binding));
    }
  }
  return call;
}

// Its functions throw a Failure.
class RaceSearch {
 public:
  RaceSearch(const trace::DebugTarget& target, RaceBounds bounds)
      : target_(target),
        stage_(target.traced()),
        bounds_(bounds),
        shadow_(races::lay_out_shadow(
            needed(races::find_subject(stage_.shader.program, stage_.lowering.options)),
            extent_of_call(target), bounds.shadow_bytes)),
        sites_(shadow_.subject.sites),
        result_{.unchecked = shadow_.unchecked} {}

  Hazards run() {
    if (std::vector<uint32_t> marked = mark(); !marked.empty()) {
      for (const RacingPair& pair : one_for_each_line(causes_among(confirm(std::move(marked))))) {
        result_.found.push_back(describe_race(shadow_, stage_, pair));
        result_.found.back().race->out_of_reach = out_of_reach(pair);
      }
    }
    std::ranges::stable_sort(result_.found, {},
                             [](const Hazard& race) { return race.first.node.span().begin; });
    return std::move(result_);
  }

 private:
  // None if a loop was stopped: what the invocations did after that is not what the shader means.
  std::optional<std::vector<uint32_t>> report_of(const StepCode& code,
                                                 const std::vector<uint32_t>& empty) {
    trace::ProbedRun probed = needed(trace::run_for_all(target_, code, empty));
    if (!probed.run.fault) {
      return std::move(probed.report);
    }
    const auto has_loop = [](const auto& cover) { return cover && cover->looped_bytes != 0; };
    if (std::ranges::any_of(shadow_.covers, has_loop)) {
      result_.unchecked.emplace_back(
          "races were not sought: following each part of the large values that the shader copies "
          "took more loop iterations than an invocation may have on this device");
    } else {
      result_.fault = probed.run.fault;
    }
    return std::nullopt;
  }

  std::vector<uint32_t> mark() {
    if (shadow_.regions.empty()) {
      return {};
    }
    const StepCode code = needed(write_probed(target_, [&](const ProbeSetup& setup) {
      return races::instrument_for_marks(shadow_, setup);
    }));
    const auto report = report_of(code, std::vector<uint32_t>(shadow_.words + 1));
    return report ? races::marked_cells(shadow_, *report) : std::vector<uint32_t>();
  }

  std::vector<RacingPair> confirm(std::vector<uint32_t> marked) {
    const size_t places = marked.size();
    races::AccessLog log(shadow_, std::move(marked), bounds_.log_bytes);
    const StepCode code = needed(
        write_probed(target_, [&](const ProbeSetup& setup) { return log.instrument(setup); }));
    std::optional<std::vector<uint32_t>> report = report_of(code, log.empty_report());
    while (report && log.narrow(*report)) {
      report = report_of(code, log.empty_report());
    }
    if (!report) {
      return {};
    }
    std::vector<RacingPair> pairs = races::find_pairs(shadow_.subject, log.read(*report));
    const auto is_overlapped_atomic = [&](const races::RaceSite& site) {
      return site.is_atomic && shadow_.covers[static_cast<size_t>(&site - sites_.data())];
    };
    const std::string marks =
        fmt::format("{} place{}", fmt::group_digits(places), places == 1 ? "" : "s");
    if (log.is_narrowed()) {
      result_.unchecked.push_back(fmt::format(
          "invocations race on {}, with too many accesses to record, so races are named and "
          "counted from a sample of them",
          marks));
    } else if (pairs.empty() && std::ranges::none_of(sites_, is_overlapped_atomic)) {
      result_.unchecked.push_back(
          fmt::format("invocations raced on {} in one run, but not on the same in the run that was "
                      "to name them",
                      marks));
    }
    std::erase_if(pairs, [&](const RacingPair& pair) {
      return is_allowed(pair.first.site) || is_allowed(pair.other.site);
    });
    return pairs;
  }

  bool is_allowed(uint32_t site) const {
    return is_silenced(*stage_.shader.source, sites_[site].in_source.span(), HazardKind::data_race);
  }

  std::vector<RacingPair> unmoved(std::vector<RacingPair> pairs,
                                  const std::vector<RacingPair>& by) const {
    std::vector<uint32_t> reads;
    for (const RacingPair& pair : by) {
      if (!sites_[pair.first.site].writes) {
        reads.push_back(pair.first.site);
      }
    }
    const races::RaceInfluence influence(shadow_.subject, reads);
    std::erase_if(pairs, [&](const RacingPair& pair) {
      return influence.moves(sites_[pair.first.site]) || influence.moves(sites_[pair.other.site]);
    });
    return pairs;
  }

  // A race whose address comes from another race follows from that, and differs from run to run.
  std::vector<RacingPair> causes_among(const std::vector<RacingPair>& pairs) const {
    return unmoved(pairs, unmoved(pairs, pairs));
  }

  // A pair is left out if earlier ones have shown both of its lines doing the same to its variable.
  std::vector<RacingPair> one_for_each_line(const std::vector<RacingPair>& pairs) const {
    std::set<std::tuple<uint32_t, uint32_t, bool>> shown;
    const auto show = [&](const races::RaceSite& site) {
      const Span line = stage_.shader.source->line_at(site.in_source.span().begin);
      return shown.emplace(line.begin, site.variable, site.writes).second;
    };
    std::vector<RacingPair> kept;
    for (const RacingPair& pair : pairs) {
      const bool is_first_new = show(sites_[pair.first.site]);
      if (show(sites_[pair.other.site]) || is_first_new) {
        kept.push_back(pair);
      }
    }
    return kept;
  }

  std::vector<std::string> out_of_reach(const RacingPair& pair) const {
    const races::RaceInfluence influence(shadow_.subject,
                                         std::array{pair.first.site, pair.other.site});
    std::vector<std::string> names;
    for (const races::RaceVariable& variable : shadow_.subject.variables) {
      if (!influence.reaches(variable)) {
        names.push_back(variable.name);
      }
    }
    return names;
  }

  const trace::DebugTarget& target_;
  const PlannedStage& stage_;
  RaceBounds bounds_;
  races::Shadow shadow_;
  const std::vector<races::RaceSite>& sites_;
  Hazards result_;
};

}  // namespace

Outcome<Hazards> find_races(const trace::DebugTarget& target, RaceBounds bounds) try {
  trace::DebugTarget source = target;
  source.step.reset();
  return may_share_writes(source) ? RaceSearch(source, bounds).run() : Hazards{};
} catch (const Failure& failure) {
  if (failure.kind != FailureKind::unsupported) {
    return failure;
  }
  return Hazards{.unchecked = {"races were not sought: " + failure.message()}};
}

}  // namespace shadestep::hazards
