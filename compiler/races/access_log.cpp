// The buffer's counters are the fragments, the accesses logged, and for each site up to twice its
// accesses and the complement of its first cell. Its words are each site's share, and then a bit
// for each cell that is watched. Each access is two rows.

#include "compiler/races/access_log.h"

#include <fmt/format.h>

#include <algorithm>

namespace shadestep::races {
namespace {

constexpr uint32_t logged_counter = 1;
constexpr uint32_t words_in_record = 8;

size_t visits_counter(size_t site) { return 2 + 2 * site; }
size_t first_cell_counter(size_t site) { return 3 + 2 * site; }

// All invocations would queue at the counters, so each turns to them seldom: it adds its visits to
// a site ahead of time, in powers of two, and state.x says that it has found the log full. The
// golden ratio spreads a share evenly over the ranks.
constexpr std::string_view log_text = R"(
  if ((peek({sites}u + cell / 32u) >> (cell % 32u)) & 1u) != 0u {{
    let before = of_site[site];
    let visits = before.x + 1u;
    of_site[site] = vec2u(visits, max(before.y, ~cell));
    if (visits & before.x) == 0u {{ add(2u + 2u * site, visits); }}
    if ~cell > before.y {{ raise(3u + 2u * site, ~cell); }}
    if (state.x == 0u) & ((rank < 2u) | (rank * 0x9e3779b1u <= peek(site))) {{
      let nth = count(1u);
      state.x = u32(nth >= {room}u);
      if nth < {room}u {{
        put(2u * nth, vec4u(cell, site, offset, value));
        put(2u * nth + 1u, vec4u(rank, laps, {moment}));
      }}
    }}
  }})";

}  // namespace

AccessLog::AccessLog(const Shadow& shadow, std::vector<uint32_t> marked, uint32_t most_bytes)
    : shadow_(shadow),
      watched_(std::move(marked)),
      shares_(shadow.subject.sites.size(), UINT32_MAX),
      room_(most_bytes / 4 / words_in_record),
      counters_(static_cast<uint32_t>(round_up(visits_counter(shares_.size()), 4))),
      words_(static_cast<uint32_t>(round_up(shares_.size() + shadow.words / 32 + 1, 4))) {
  for (const ShadowRegion& region : shadow.regions) {
    const auto first = std::ranges::lower_bound(watched_, region.first_cell);
    is_region_marked_.push_back(first != watched_.end() &&
                                *first < region.first_cell + region.cells);
  }
}

Program AccessLog::instrument(const ProbeSetup& setup) const {
  const auto statements = [&](const RaceSite& site) {
    const uint32_t region = shadow_.window_of(site).region;
    const std::string moment =
        shadow_.subject.stage == Stage::compute
            ? fmt::format("{}, barriers", epoch_name(shadow_.regions[region].space))
            : "who, here.z";
    return is_region_marked_[region]
               ? fmt::format(log_text, fmt::arg("sites", shares_.size()), fmt::arg("room", room_),
                             fmt::arg("moment", moment))
               : "";
  };
  return instrument_touches(shadow_, setup, {statements, true, counters_, words_});
}

std::vector<uint32_t> AccessLog::empty_report() const {
  std::vector<uint32_t> report(size_t{counters_} + words_ + size_t{room_} * words_in_record);
  std::ranges::copy(shares_, report.begin() + counters_);
  for (const uint32_t cell : watched_) {
    report[counters_ + shares_.size() + cell / 32] |= 1U << (cell % 32);
  }
  return report;
}

bool AccessLog::narrow(std::span<const uint32_t> report) {
  if (report[logged_counter] <= room_ || narrowings_ == 2) {
    return false;
  }
  const size_t cells = watched_.size();
  if (narrowings_ == 0) {
    watch_fewer_cells(report);
  }
  narrowings_ = watched_.size() < cells ? 1 : 2;
  if (narrowings_ == 2) {
    watch_fewer_invocations(report);
  }
  return true;
}

// Keeps each site's first cell, the first of all, and some from end to end.
void AccessLog::watch_fewer_cells(std::span<const uint32_t> report) {
  std::vector<uint32_t> kept;
  uint64_t visits = 0;
  for (size_t site = 0; site < shares_.size(); ++site) {
    if (report[visits_counter(site)] != 0) {
      kept.push_back(~report[first_cell_counter(site)]);
      visits += report[visits_counter(site)];
    }
  }
  const size_t some = watched_.size() * room_ / std::max<uint64_t>(visits, room_) / 4;
  for (size_t i = 0; i < some; ++i) {
    kept.insert(kept.end(), {watched_[i], watched_[(i + 1) * watched_.size() / some - 1]});
  }
  std::ranges::sort(kept);
  kept.erase(std::ranges::unique(kept).begin(), kept.end());
  watched_ = std::move(kept);
}

// A site that few invocations reach keeps them all.
void AccessLog::watch_fewer_invocations(std::span<const uint32_t> report) {
  size_t visited = 0;
  for (size_t site = 0; site < shares_.size(); ++site) {
    visited += report[visits_counter(site)] != 0 ? 1 : 0;
  }
  const uint64_t each = room_ / 2 / std::max<size_t>(visited, 1);
  for (size_t site = 0; site < shares_.size(); ++site) {
    if (const uint32_t visits = report[visits_counter(site)]; visits > each) {
      shares_[site] = static_cast<uint32_t>(each * UINT32_MAX / visits);
    }
  }
}

std::vector<LoggedAccess> AccessLog::read(std::span<const uint32_t> report) const {
  std::vector<LoggedAccess> accesses;
  for (size_t i = 0; i < std::min(report[logged_counter], room_); ++i) {
    const auto words = report.subspan(counters_ + words_ + i * words_in_record, words_in_record);
    LoggedAccess access{words[0], words[1], words[2], words[3], words[4], words[5]};
    if (shadow_.subject.stage == Stage::compute) {
      access.who = access.rank;
      access.group = access.rank / shadow_.subject.lanes();
      access.epoch = words[6];
      access.barriers = words[7];
    } else {
      access.who = access.group = words[6];
      access.depth = words[7];
    }
    if (access.site < shares_.size() && shadow_.covers[access.site]) {
      accesses.push_back(access);
    }
  }
  return accesses;
}

}  // namespace shadestep::races
