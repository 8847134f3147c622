#include "renderer/trace/travel.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "compiler/tree/walk.h"

namespace shadestep::trace {
namespace {

// What makes two sites, at any steps, the same one of the user's: passes keep a node's span.
using SiteKey = std::tuple<uint32_t, uint32_t, SiteKind, uint32_t>;

SiteKey key_of(const EventLog& recording, uint32_t event) {
  const Site& site = recording.site(event);
  const Span span = recording.span(event);
  // A discard that has become an assignment is still the user's discard.
  const bool is_discard = site.kind == SiteKind::discard || recording.discarded_at() == event;
  return {span.begin, span.end, is_discard ? SiteKind::discard : site.kind,
          is_discard ? 0 : site.words};
}

// A pass's own variables and branches have the spans of what they were made for, but not its kind.
bool is_users(const Site& site) {
  Node source = site.node;
  while (source.origin()) {
    source = source.origin();
  }
  const Contents assignments = Kind::assign | Kind::compound_assign | Kind::increment;
  return source.kind() == site.node.kind() || (source.is(assignments) && site.node.is(assignments));
}

std::map<SiteKey, std::vector<size_t>> positions_by_key(const EventLog& recording) {
  std::map<SiteKey, std::vector<size_t>> positions;
  for (size_t i = 0; i < recording.stops().size(); ++i) {
    positions[key_of(recording, recording.stops()[i])].push_back(i);
  }
  return positions;
}

// For each position of `from`, the one in `to` that is the same visit of the same site.
std::vector<std::optional<size_t>> pair_stops(const EventLog& from, const EventLog& to) {
  const auto theirs = positions_by_key(to);
  std::vector<std::optional<size_t>> pairs(from.stops().size());
  for (const auto& [key, ours] : positions_by_key(from)) {
    const auto found = theirs.find(key);
    for (size_t i = 0; found != theirs.end() && i < std::min(ours.size(), found->second.size());
         ++i) {
      pairs[ours[i]] = found->second[i];
    }
  }
  return pairs;
}

bool ends_at_discard(const EventLog& recording) {
  return recording.discarded_at() == recording.stops().back();
}

bool evaluates(const Site& site) {
  return site.kind >= SiteKind::call && site.kind != SiteKind::iteration &&
         !site.node.is(Kind::function);
}

// A statement with no value stops before the calls in it, and so maybe before the lap begins.
std::optional<size_t> first_in_lap(const EventLog& recording, uint32_t laps,
                                   const std::function<bool(uint32_t)>& has_place) {
  uint32_t begun = 0;
  std::optional<size_t> under_way;
  for (size_t i = 0; i < recording.stops().size(); ++i) {
    const uint32_t event = recording.stops()[i];
    const Site& site = recording.site(event);
    if (under_way) {
      const uint32_t statement = recording.stops()[*under_way];
      const uint32_t depth =
          recording.events()[event].depth - (site.kind == SiteKind::call ? 1 : 0);
      const auto is_call = [&](Node each) { return each == site.node; };
      if (depth <= recording.events()[statement].depth &&
          !find_node(recording.site(statement).node, Kind::call, is_call)) {
        under_way.reset();
      }
    }
    begun += begins_lap(site) ? 1 : 0;
    const bool is_there = evaluates(site) && has_place(event);
    if (begun >= laps && (is_there || under_way)) {
      return under_way.value_or(i);
    }
    under_way = is_there && site.kind == SiteKind::statement ? i : under_way;
  }
  return std::nullopt;
}

}  // namespace

size_t step_from(const EventLog& recording, size_t position, Stride stride, Direction direction) {
  const auto depth = [&](size_t at) { return recording.events()[recording.stops()[at]].depth; };
  const uint32_t deepest =
      stride == Stride::into ? UINT32_MAX : depth(position) - (stride == Stride::out ? 1 : 0);
  const size_t end = direction == Direction::forward ? recording.stops().size() - 1 : 0;
  while (position != end) {
    position = direction == Direction::forward ? position + 1 : position - 1;
    if (depth(position) <= deepest) {
      break;
    }
  }
  return position;
}

std::optional<size_t> run_to(const EventLog& recording, size_t position,
                             std::span<const Breakpoint> breakpoints, Direction direction) {
  std::optional<size_t> nearest;
  for (const Breakpoint& breakpoint : breakpoints) {
    uint32_t arrivals = 0;
    std::vector<uint32_t> visited;  // The sites of the present arrival.
    for (size_t i = 0; i < recording.stops().size(); ++i) {
      const uint32_t event = recording.stops()[i];
      const uint32_t site = recording.events()[event].site;
      const bool on_line = breakpoint.lines.contains(recording.span(event).begin);
      if (!on_line || std::ranges::count(visited, site) != 0) {
        visited.clear();
      }
      const bool hits =
          on_line && visited.empty() && (++arrivals == breakpoint.hit || breakpoint.hit == 0);
      if (on_line) {
        visited.push_back(site);
      }
      if (hits && (direction == Direction::forward ? i > position && i < nearest.value_or(SIZE_MAX)
                                                   : i < position && i >= nearest.value_or(0))) {
        nearest = i;
      }
    }
  }
  return nearest;
}

size_t same_moment(const EventLog& from, size_t position, const EventLog& to) {
  const std::vector<std::optional<size_t>> pairs = pair_stops(from, to);
  while (position > 0 && !pairs[position]) {
    --position;
  }
  return pairs[position].value_or(0);
}

std::optional<size_t> find_in_lap(const EventLog& recording, Span place, uint32_t laps) {
  return first_in_lap(recording, laps,
                      [&](uint32_t event) { return recording.span(event).contains(place.begin); });
}

std::optional<size_t> find_in_lap(const EventLog& recording, Node node, uint32_t laps) {
  const std::vector<Site>& sites = recording.step().traced.sites;
  std::vector<bool> holds(sites.size());
  for (size_t i = 0; i < sites.size(); ++i) {
    const Node part = sites[i].kind == SiteKind::branch ? sites[i].expression : sites[i].node;
    holds[i] = evaluates(sites[i]) &&
               find_node(part, node.kind(), [&](Node each) { return each == node; });
  }
  if (std::ranges::count(holds, true) == 0) {
    return find_in_lap(recording, node.span(), laps);
  }
  return first_in_lap(recording, laps, [&](uint32_t event) -> bool {
    return holds[recording.events()[event].site];
  });
}

std::vector<uint32_t> values_named(const EventLog& recording, std::string_view name) {
  using enum SiteKind;
  std::vector<uint32_t> events;
  for (uint32_t event = 0; event < recording.events().size(); ++event) {
    const SiteKind kind = recording.site(event).kind;
    if ((kind == input || kind == declare || kind == assign) && recording.name(event) == name &&
        recording.value(event)) {
      events.push_back(event);
    }
  }
  return events;
}

std::optional<Divergence> first_difference(const EventLog& first, const EventLog& second) {
  const std::vector<std::optional<size_t>> pairs = pair_stops(first, second);
  Divergence last_shared{.one_ended = true};
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (!pairs[i]) {
      continue;
    }
    const uint32_t ours = first.stops()[i];
    const uint32_t theirs = second.stops()[*pairs[i]];
    last_shared = {i, *pairs[i], true};
    const bool comparable = is_users(first.site(ours)) && is_users(second.site(theirs)) &&
                            first.site(ours).words == second.site(theirs).words;
    if (comparable && !std::ranges::equal(first.words(ours), second.words(theirs))) {
      return Divergence{i, *pairs[i]};
    }
  }
  return ends_at_discard(first) != ends_at_discard(second) ? std::optional(last_shared)
                                                           : std::nullopt;
}

bool begins_lap(const Site& site) {
  return site.kind == SiteKind::call || site.kind == SiteKind::iteration;
}

std::unordered_set<Node> never_reached(const EventLog& recording) {
  std::unordered_set<Node> statements;
  for (const Site& site : recording.step().traced.sites) {
    if (site.kind > SiteKind::call && !site.node.is(Kind::function)) {
      statements.insert(site.node);
    }
  }
  for (const uint32_t event : recording.stops()) {
    statements.erase(recording.site(event).node);
  }
  return statements;
}

}  // namespace shadestep::trace
