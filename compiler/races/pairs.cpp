#include "compiler/races/pairs.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace shadestep::races {
namespace {

using AccessRun = std::span<LoggedAccess>;
using Party = uint32_t LoggedAccess::*;

bool stores_the_same(const LoggedAccess& a, const LoggedAccess& b) {
  return a.offset == b.offset && a.value == b.value;
}

// A fragment's `who` and `group` are chance, so they take no part.
auto earliness(const RacingPair& pair) {
  const LoggedAccess& a = pair.first;
  const LoggedAccess& b = pair.other;
  const bool within = !pair.is_across_groups;
  return std::array{uint32_t{within},
                    within ? a.group : 0,
                    within ? a.epoch : 0,
                    a.rank,
                    a.depth,
                    a.laps,
                    b.rank,
                    b.depth,
                    b.laps,
                    a.cell};
}

template <typename Key, typename Visit>
void for_each_run(AccessRun accesses, const Key& key, const Visit& visit) {
  while (!accesses.empty()) {
    const auto end = std::ranges::find_if(
        accesses, [&](const LoggedAccess& each) { return key(each) != key(accesses.front()); });
    visit(AccessRun(accesses.begin(), end));
    accesses = AccessRun(end, accesses.end());
  }
}

// A few of one site's writes to a cell, which stand for all. No three have one party or one value,
// so five are enough to hold one that differs in both from any access, if there is such a write.
class SampleWrites {
 public:
  void offer(const LoggedAccess& write, Party party) {
    int of_party = 0;
    int of_value = 0;
    for (const LoggedAccess* kept : kept_) {
      of_party += kept->*party == write.*party ? 1 : 0;
      of_value += stores_the_same(*kept, write) ? 1 : 0;
      if (kept->*party == write.*party && stores_the_same(*kept, write)) {
        return;
      }
    }
    if (of_party < 2 && of_value < 2 && kept_.size() < 5) {
      kept_.push_back(&write);
    }
  }

  // The first of another party, and if there is a choice, of another value.
  const LoggedAccess* partner(const LoggedAccess& access, Party party, bool writes) const {
    const LoggedAccess* found = nullptr;
    for (const LoggedAccess* kept : kept_) {
      if (kept->*party != access.*party && (!writes || !stores_the_same(*kept, access))) {
        return kept;
      }
      found = found == nullptr && kept->*party != access.*party ? kept : found;
    }
    return found;
  }

 private:
  std::vector<const LoggedAccess*> kept_;
};

class PairFinder {
 public:
  explicit PairFinder(const RaceSubject& subject) : sites_(subject.sites) {}

  // They are sorted by invocation.
  void search_cell(AccessRun accesses) {
    search(accesses, &LoggedAccess::group);
    const auto moment = [](const LoggedAccess& each) { return std::pair(each.group, each.epoch); };
    std::ranges::stable_sort(accesses, {}, moment);
    for_each_run(accesses, moment, [&](AccessRun epoch) {
      if (epoch.front().who != epoch.back().who) {
        search(epoch, &LoggedAccess::who);
        find_collisions(epoch);
      }
    });
  }

  std::vector<RacingPair> pairs() {
    std::vector<RacingPair> all;
    for (auto& [key, found] : found_) {
      std::ranges::sort(found.invocations);
      found.pair.count = static_cast<uint32_t>(std::ranges::unique(found.invocations).begin() -
                                               found.invocations.begin());
      found.pair.collides = colliding_.contains(found.pair.other.site);
      all.push_back(found.pair);
    }
    std::ranges::stable_sort(all, {}, [&](const RacingPair& pair) {
      const uint32_t one = sites_[pair.first.site].in_source.span().begin;
      const uint32_t two = sites_[pair.other.site].in_source.span().begin;
      return std::tuple(pair.is_same_value, writes(pair.first), std::min(one, two),
                        std::max(one, two), earliness(pair));
    });
    return all;
  }

 private:
  struct PairSoFar {
    RacingPair pair;
    std::vector<uint32_t> invocations;
  };

  bool writes(const LoggedAccess& access) const { return sites_[access.site].writes; }

  // Nothing orders any two of these that differ in `party`.
  void search(AccessRun accesses, Party party) {
    std::map<uint32_t, SampleWrites> by_site;
    const LoggedAccess* first_write = nullptr;
    bool is_one_value = true;
    for (const LoggedAccess& access : accesses) {
      if (writes(access)) {
        by_site[access.site].offer(access, party);
        first_write = first_write == nullptr ? &access : first_write;
        is_one_value = is_one_value && stores_the_same(*first_write, access);
      }
    }
    std::optional<uint32_t> last_writer;
    for (const LoggedAccess& access : accesses) {
      // Whoever has written the only value will read that, whatever the order.
      if (writes(access)) {
        last_writer = access.who;
      } else if (is_one_value && last_writer == access.who) {
        continue;
      }
      for (const auto& [site, sample] : by_site) {
        const LoggedAccess* other = sample.partner(access, party, writes(access));
        if (other != nullptr && !(sites_[site].is_atomic && sites_[access.site].is_atomic)) {
          add({access, *other, party == &LoggedAccess::group,
               writes(access) && stores_the_same(access, *other)},
              AccessRun(accesses.begin() + (&access - accesses.data()), accesses.end()));
        }
      }
    }
  }

  void add(RacingPair pair, AccessRun from_first) {
    PairSoFar& found = found_[{pair.first.site, pair.other.site, pair.is_same_value}];
    if (found.invocations.empty() || earliness(pair) < earliness(found.pair)) {
      pair.is_update =
          !writes(pair.first) && std::ranges::any_of(from_first, [&](const LoggedAccess& later) {
            return later.who == pair.first.who && later.site == pair.other.site;
          });
      found.pair = pair;
    }
    found.invocations.push_back(pair.first.who);
  }

  void find_collisions(AccessRun epoch) {
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> writers;
    for (const LoggedAccess& access : epoch) {
      if (writes(access) && !colliding_.contains(access.site) &&
          writers.try_emplace({access.site, access.laps}, access.who).first->second != access.who) {
        colliding_.insert(access.site);
      }
    }
  }

  const std::vector<RaceSite>& sites_;
  std::map<std::tuple<uint32_t, uint32_t, bool>, PairSoFar> found_;
  std::set<uint32_t> colliding_;
};

}  // namespace

std::vector<RacingPair> find_pairs(const RaceSubject& subject, std::vector<LoggedAccess> log) {
  std::ranges::stable_sort(log, {}, [](const LoggedAccess& each) {
    return std::tuple(each.cell, each.rank, each.depth, each.who);
  });
  PairFinder finder(subject);
  for_each_run(
      log, [](const LoggedAccess& each) { return each.cell; },
      [&](AccessRun cell) { finder.search_cell(cell); });
  return finder.pairs();
}

}  // namespace shadestep::races
