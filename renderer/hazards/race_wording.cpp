#include "renderer/hazards/race_wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/races/barrier_place.h"
#include "compiler/rewrite/parts.h"
#include "renderer/trace/recorder.h"

namespace shadestep::hazards {
namespace {

using races::LoggedAccess;
using races::SharedSpace;

class RaceWording {
 public:
  RaceWording(const races::Shadow& shadow, const PlannedStage& stage, const races::RacingPair& pair)
      : shadow_(shadow),
        stage_(stage),
        pair_(pair),
        first_(site_of(pair.first)),
        other_(site_of(pair.other)),
        space_(shadow.subject.variables[first_.variable].space),
        barrier_(fmt::format("`{}()`", spelling(races::barrier_for(space_)))) {}

  Hazard hazard() const {
    const std::string first = place_of(pair_.first);
    const std::string other = place_of(pair_.other);
    return {.kind = HazardKind::data_race,
            .severity = pair_.is_same_value ? Severity::warning : Severity::error,
            .first = occurrence(pair_.first),
            .count = pair_.count,
            .message = message(first, other),
            .advice = advice(),
            .place = other.starts_with(first) ? other : first,
            .race = Race{occurrence(pair_.other), first_.writes}};
  }

 private:
  const races::RaceSite& site_of(const LoggedAccess& access) const {
    return shadow_.subject.sites[access.site];
  }

  bool in_draw() const { return stage_.stage() == Stage::fragment; }

  Occurrence occurrence(const LoggedAccess& access) const {
    std::array<uint32_t, 3> here = shadow_.invocation_at(access.rank);
    here[2] = in_draw() ? access.depth : here[2];
    return {site_of(access).in_source, here, access.laps};
  }

  std::string invocation(const LoggedAccess& access) const {
    const auto& size = shadow_.subject.workgroup_size;
    const bool is_row = size[1] * size[2] == 1 && shadow_.extent[1] * shadow_.extent[2] == 1;
    return !in_draw() && is_row
               ? fmt::format("invocation {}", access.rank)
               : trace::invocation_name(stage_.stage(), shadow_.invocation_at(access.rank));
  }

  std::string line_at(uint32_t offset) const {
    const Source& source = *stage_.shader.source;
    const Place place = source.place(offset);
    return place.file == source.place(first_.in_source.span().begin).file
               ? fmt::format("line {}", place.line)
               : fmt::format("line {} of {}", place.line, place.file);
  }
  std::string first_line(Node node) const { return line_at(node.span().begin); }
  std::string last_line(Node node) const { return line_at(node.span().end - 1); }

  std::string place_of(const LoggedAccess& access) const {
    const races::RaceSite& site = site_of(access);
    std::string place = shadow_.subject.variables[site.variable].name;
    uint64_t rest = access.offset;
    if (space_ == SharedSpace::texture) {
      const auto [width, height, planes] = shadow_.window_of(site).memory.texels;
      const std::array texel{rest % width, rest / width % height, rest / width / height};
      const TextureDimension dimension = site.view.type().dimension();
      const size_t axes =
          dimension == TextureDimension::d1 ? 1 : (dimension == TextureDimension::d2 ? 2 : 3);
      return fmt::format("{}[{}]", place, fmt::join(std::span(texel).first(axes), ", "));
    }
    const AccessPath path = access_path(site.view);
    if (path.root.is(Kind::builtin_call)) {
      return fmt::format("{}[byte {}]", place, rest);
    }
    for (const Accessor step : path.steps) {
      if (const auto member = step.as<MemberAccess>()) {
        place += fmt::format(".{}", member.member().name);
        rest -= member.member().offset;
        continue;
      }
      const Type whole = step.base().type().value_type();
      const uint64_t index = rest / whole.stride();
      place += whole.is(TypeKind::vector) ? fmt::format(".{}", "xyzw"[index % 4])
                                          : fmt::format("[{}]", index);
      rest %= whole.stride();
    }
    return place;
  }

  bool are_other_components() const {
    return first_.is_component() && other_.is_component() && first_.variable == other_.variable &&
           pair_.first.offset != pair_.other.offset;
  }

  // One that does not order this space, and stands between the two. Empty if there is none.
  Node other_barrier() const {
    const auto ahead =
        static_cast<int16_t>((pair_.first.barriers >> 16U) - (pair_.other.barriers >> 16U));
    const uint32_t index = (ahead > 0 ? pair_.first : pair_.other).barriers & 0xffffU;
    return ahead == 0 || pair_.is_across_groups ? Node{} : shadow_.subject.barriers.at(index);
  }

  std::string message(const std::string& first, const std::string& other) const {
    const bool is_one_pixel = in_draw() && pair_.first.rank == pair_.other.rank;
    return fmt::format(
        "{} {} `{}` at {}, and {} writes {}{} at {}{}{}", invocation(pair_.first),
        first_.writes ? "writes" : "reads", first, first_line(first_.in_source),
        is_one_pixel ? "another fragment of that pixel" : invocation(pair_.other),
        pair_.is_same_value ? "the same value to " : "",
        first == other ? "it" : fmt::format("`{}`", other), first_line(other_.in_source),
        in_draw()                ? ""
        : pair_.is_across_groups ? ", in another workgroup"
        : other_barrier()        ? fmt::format(", with no {} between", barrier_)
                                 : ", with no barrier between",
        are_other_components() ? "; a write to one component of a vector may touch the others"
                               : "");
  }

  // For a race that no barrier mends.
  std::string_view remedy() const {
    const bool is_texture = space_ == SharedSpace::texture;
    if (are_other_components()) {
      return "use an array of scalars, or let one invocation write the whole vector";
    }
    if (pair_.is_update) {
      return is_texture ? "add up in a buffer of atomics"
                        : "update it with an atomic, or combine the values by a reduction";
    }
    if (first_.writes) {
      return "let one invocation write it, or give each a place of its own";
    }
    return is_texture ? "write to a second texture, or read it in a later call"
                      : "write to a second buffer, or read it in a later call";
  }

  std::string advice() const {
    if (pair_.is_same_value) {
      return fmt::format(
          "the values agree on these inputs, but WGSL still calls it a race: let one invocation "
          "write it{}",
          space_ == SharedSpace::texture ? "" : ", or use `atomicStore`");
    }
    if (pair_.is_across_groups) {
      return fmt::format(
          "no barrier can mend it, since {}: {}",
          in_draw() ? "nothing orders two fragments" : "they are in different workgroups",
          remedy());
    }
    const bool is_one_site = pair_.first.site == pair_.other.site;
    if (pair_.collides && (pair_.is_update || is_one_site)) {
      return fmt::format("no barrier can mend it, since several invocations write it at once: {}",
                         remedy());
    }
    if (const Node barrier = other_barrier()) {
      return fmt::format("the `{}` at {} orders other memory: put {} beside it",
                         spelling(BuiltinCall{barrier}.builtin()), first_line(barrier), barrier_);
    }
    return barrier_advice();
  }

  std::string barrier_advice() const {
    using enum races::BarrierPlace::Need;
    const races::BarrierPlace place = races::find_barrier_place(
        stage_.shader.program, stage_.interface.entry, space_, {first_.in_source, other_.in_source},
        pair_.first.laps == pair_.other.laps);
    if (place.need == unknown || (place.need == inside && first_.writes)) {
      return fmt::format("put {} between the two, where every invocation reaches it", barrier_);
    }
    const std::string loop_end =
        place.loop ? "at the end of the loop that begins at " + first_line(place.loop) : "";
    const std::string gap = last_line(place.earlier) == first_line(place.later)
                                ? "between the two statements of " + first_line(place.later)
                                : fmt::format("after {} and before {}", last_line(place.earlier),
                                              first_line(place.later));
    std::string text =
        place.need == inside
            ? fmt::format("split {}: read into a `let`, call {}, and then write",
                          first_line(place.earlier), barrier_)
            : fmt::format("put {} {}{}", barrier_, place.need == round ? loop_end : gap,
                          place.need == between_and_round ? ", and another " + loop_end : "");
    if (place.branch) {
      text +=
          fmt::format("; every invocation must reach it, so the `{}` at {} may have to be split",
                      place.branch.is(Kind::if_) ? "if" : "switch", first_line(place.branch));
    }
    return text;
  }

  const races::Shadow& shadow_;
  const PlannedStage& stage_;
  const races::RacingPair& pair_;
  const races::RaceSite& first_;
  const races::RaceSite& other_;
  SharedSpace space_;
  std::string barrier_;
};

}  // namespace

Hazard describe_race(const races::Shadow& shadow, const PlannedStage& stage,
                     const races::RacingPair& pair) {
  return RaceWording(shadow, stage, pair).hazard();
}

}  // namespace shadestep::hazards
