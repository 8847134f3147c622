#include "renderer/hazards/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "compiler/hazards/following.h"
#include "compiler/hazards/subgroup_size.h"
#include "compiler/source/needed.h"
#include "compiler/tree/walk.h"
#include "renderer/hazards/silencing.h"
#include "renderer/trace/datum.h"

namespace shadestep::hazards {
namespace {

// Each costs a pipeline.
constexpr size_t most_followings = 3;

std::pair<HazardKind, Severity> kind_of(OffenceCause cause) {
  switch (cause) {
    case OffenceCause::argument:
      return {HazardKind::undefined_argument, Severity::error};
    case OffenceCause::texel:
      return {HazardKind::texel_out_of_bounds, Severity::error};
    case OffenceCause::lane:
      return {HazardKind::subgroup_lane, Severity::error};
    case OffenceCause::index:
      return {HazardKind::out_of_bounds, Severity::error};
    case OffenceCause::not_finite:
    case OffenceCause::supplied:
      return {HazardKind::not_finite, Severity::error};
    case OffenceCause::integer_division:
      return {HazardKind::division_by_zero, Severity::error};
    case OffenceCause::made_of_bits:
      return {HazardKind::not_finite, Severity::warning};
    case OffenceCause::dropped_store:
      return {HazardKind::texel_out_of_bounds, Severity::warning};
    case OffenceCause::precision:
      break;
  }
  return {HazardKind::precision, Severity::warning};
}

// The inputs of the user's fragment shader that it never looks at, and the outputs that it lacks.
std::set<uint32_t> unread_locations(const trace::DebugTarget& target) {
  const PlannedStage* fragment = target.plan.find(Stage::fragment);
  if (target.stage != Stage::vertex || fragment == nullptr ||
      fragment->origin == StageOrigin::generated) {
    return {};
  }
  const Program& program = fragment->shader.program;
  std::unordered_set<Symbol> read;
  for (const Node global : reachable_globals(program, fragment->interface.entry)) {
    walk(global, Kind::name, [&](Node node) {
      read.insert(node.symbol());
      const auto access = node.as<MemberAccess>();
      if (const Type whole = access ? access.base().type().value_type() : Type{};
          whole && !whole.is_builtin_struct()) {
        read.insert(program.declaration(whole.symbol()).child(access.index()).symbol());
      }
    });
  }
  std::set<uint32_t> unread;
  for (const Varying& output : target.traced().interface.outputs) {
    if (output.location &&
        std::ranges::none_of(fragment->interface.inputs, [&](const Varying& input) {
          return input.location == output.location && read.contains(input.declaration.symbol());
        })) {
      unread.insert(*output.location);
    }
  }
  return unread;
}

// Throws a Failure.
class ValueSearch {
 public:
  explicit ValueSearch(const trace::DebugTarget& target)
      : target_(target), source_(*target.traced().shader.source) {}

  Hazards run() {
    std::vector<SuspectCheck> suspects = screen();
    for (const SizeAssumption& assumption : find_size_assumptions(flat_)) {
      add_assumption(assumption);
    }
    // A silenced one stays only to excuse what follows from it.
    const auto is_heard = [&](const SuspectCheck& suspect) {
      return !is_silenced(source_, suspect.site.source.span(),
                          kind_of(suspect.site.rule.cause).first);
    };
    std::span<const SuspectCheck> left = suspects;
    for (size_t i = 0; i < most_followings && std::ranges::any_of(left, is_heard) && !all_.fault;
         ++i) {
      const size_t count = std::min<size_t>(left.size(), most_followed);
      follow(left.first(count));
      left = left.subspan(count);
    }
    if (std::ranges::any_of(left, is_heard) && !all_.fault) {
      all_.unchecked.push_back(fmt::format(
          "{} more places with doubtful values, since only {} are followed to the outputs",
          left.size(), most_followings * most_followed));
    }
    std::ranges::stable_sort(all_.found, {},
                             [](const Hazard& each) { return each.first.node.span().begin; });
    return std::move(all_);
  }

 private:
  std::vector<uint32_t> run_on_device(const StepCode& code, const std::vector<uint32_t>& report) {
    trace::ProbedRun probed = needed(trace::run_for_all(target_, code, report));
    all_.fault = all_.fault ? all_.fault : probed.run.fault;
    return std::move(probed.report);
  }

  std::vector<SuspectCheck> screen() {
    Screening screening;
    const StepCode code = needed(trace::write_probed(target_, [&](const ProbeSetup& setup) {
      flat_ = flatten(setup);
      screening = instrument_for_screening(flat_);
      return screening.program;
    }));
    return screening.suspects(run_on_device(code, std::vector<uint32_t>(screening.words)));
  }

  FollowingOptions options() const {
    const DeviceInfo device = needed(target_.runner.device());
    const uint64_t limit = device.limits.at("maxComputeSharedMemorySize");
    uint64_t used = 0;
    for (const Node global : flat_.program().globals()) {
      if (global.is(Kind::var) && global.type().space() == AddressSpace::workgroup) {
        used += round_up(global.type().element().size(), 16);
      }
    }
    return {limit - std::min(limit, used), unread_locations(target_)};
  }

  // `ranks` are of the offences to give examples of.
  FollowingReport run_following(const StepCode& code, size_t suspects,
                                const FollowingReport* ranks) {
    FollowingReport request{.width = target_.extent()[0], .height = target_.extent()[1]};
    for (uint32_t i = 0; i < suspects; ++i) {
      request.ask(i, suspects, ranks != nullptr ? ranks->tallies[i].rank : 0);
    }
    std::vector<uint32_t> words;
    trace::append_words<FollowingReport>(words, {&request, 1});
    return trace::value_at<FollowingReport>(run_on_device(code, words), 0);
  }

  void follow(std::span<const SuspectCheck> suspects) {
    Following following;
    const FollowingOptions chosen = options();
    const StepCode code = needed(trace::write_probed(target_, [&](const ProbeSetup& /*setup*/) {
      following = instrument_for_following(flat_, suspects, chosen);
      return following.program;
    }));
    const FollowingReport any = run_following(code, suspects.size(), nullptr);
    const auto matters = [](const SuspectTally& tally) {
      return tally.affected != 0 && tally.rank != 0;
    };
    if (std::ranges::none_of(any.tallies, matters)) {
      return;
    }
    // Which invocations come first is chance, so the first in the grid is asked. In a shader that
    // has a race, it may not offend again.
    const FollowingReport firsts = run_following(code, suspects.size(), &any);
    for (size_t i = 0; i < suspects.size(); ++i) {
      if (matters(any.tallies[i])) {
        add(suspects[i].site, any.tallies[i].affected,
            nearest(firsts.tallies[i].examples != 0 ? firsts : any, i), following.shown[i]);
      }
    }
    for (const std::string& name : following.unfollowed) {
      all_.unchecked.push_back(
          fmt::format("whether doubtful values in `{}` reach an output: workgroup memory has no "
                      "room to follow them",
                      name));
    }
  }

  // The first in the grid, and on one pixel the nearest.
  OffenceExample nearest(const FollowingReport& report, size_t suspect) const {
    const std::span all = report.examples[suspect];
    return std::ranges::min(
        all.first(std::min<size_t>(report.tallies[suspect].examples, all.size())), {},
        [&](const OffenceExample& each) {
          const auto [x, y, z] = each.here;
          return std::tuple(target_.stage == Stage::compute ? z : 0, y, x, z, each.laps,
                            each.shown);
        });
  }

  void add(const CheckSite& site, uint32_t count, const OffenceExample& example,
           const std::array<Type, 2>& types) {
    std::array<std::string, 2> shown;
    for (size_t i = 0; i < shown.size() && types[i]; ++i) {
      const auto words = std::span(example.shown[i]).first(types[i].count());
      shown[i] = trace::Datum{types[i], {words.begin(), words.end()}}.text();
    }
    const OffenceCause cause = site.rule.cause;
    const std::string text =
        cause == OffenceCause::argument
            ? fmt::format("`{{name}}` is given {}; WGSL leaves the result open", site.rule.message)
            : std::string(site.rule.message);
    const auto call = site.source.as<BuiltinCall>();
    const auto [kind, severity] = kind_of(cause);
    all_.found.push_back(
        {.kind = kind,
         .severity = severity,
         .first = {site.source, example.here, example.laps},
         .count = count,
         .message = fmt::format(fmt::runtime(text), fmt::arg("a", shown[0]),
                                fmt::arg("b", shown[1]), fmt::arg("code", code_of(site.source)),
                                fmt::arg("name", call ? spelling(call.builtin()) : "")),
         .advice = std::string(site.rule.advice)});
  }

  // Once for a line.
  void add_assumption(const SizeAssumption& assumption) {
    const auto line_of = [&](Node node) {
      const Place place = source_.place(node.span().begin);
      return std::pair(place.file, place.line);
    };
    if (std::ranges::none_of(all_.found, [&](const Hazard& each) {
          return line_of(each.first.node) == line_of(assumption.source);
        })) {
      all_.found.push_back(
          {.kind = HazardKind::subgroup_size,
           .severity = Severity::warning,
           .first = {assumption.source},
           .message = fmt::format("`{}` assumes {}, and a device may have any size from 4 to 128",
                                  code_of(assumption.source), assumption.belief),
           .advice = "use the builtins `subgroup_size`, `subgroup_id` and `num_subgroups`, and "
                     "`subgroupElect()`"});
    }
  }

  // Its text on one line, and cut short between words.
  std::string code_of(Node node) const {
    constexpr size_t longest = 60;
    std::string code;
    for (const char each : source_.text(node.span())) {
      const bool is_space = each == ' ' || each == '\n' || each == '\r' || each == '\t';
      if (is_space && code.size() > longest) {
        return code + " ...";
      }
      if (!is_space || !code.ends_with(' ')) {
        code += is_space ? ' ' : each;
      }
    }
    return code;
  }

  const trace::DebugTarget& target_;
  const Source& source_;
  FlatProgram flat_;
  Hazards all_;
};

}  // namespace

Outcome<Hazards> find_value_hazards(const trace::DebugTarget& target) try {
  trace::DebugTarget source = target;
  source.step.reset();
  return ValueSearch(source).run();
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep::hazards
