// First from the top down, where children are lined up as the lines of a text would be. What is
// left over is then sought elsewhere in its function, which finds code that was moved or wrapped.

#include "compiler/rewrite/tree_match.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "compiler/rewrite/flat_tree.h"
#include "compiler/source/longest_rise.h"

namespace shadestep {
namespace {

constexpr uint32_t unmatched = UINT32_MAX;
// How far apart, among their changed siblings, two nodes may be and still be compared.
constexpr size_t sibling_reach = 8;
// A smaller subtree is too common to be sought all over a function.
constexpr uint32_t smallest_moved_subtree = 3;

using Places = std::vector<uint32_t>;

struct MatchedTree {
  std::vector<FlatNode> nodes;
  Places partners = Places(nodes.size(), unmatched);

  bool is_free(uint32_t at) const { return partners[at] == unmatched; }
  uint32_t size(uint32_t at) const { return nodes[at].end - at; }
  bool is_all_free(uint32_t at) const {
    return std::ranges::all_of(std::views::iota(at, nodes[at].end),
                               [&](uint32_t each) { return is_free(each); });
  }
  bool holds(uint32_t at, uint64_t hash) const {
    return std::ranges::count(std::span(nodes).subspan(at, size(at)), hash, &FlatNode::hash) > 0;
  }
  Places children(uint32_t at) const {
    Places found;
    for (uint32_t child = at + 1; child < nodes[at].end; child = nodes[child].end) {
      found.push_back(child);
    }
    return found;
  }
  std::vector<uint64_t> sorted_hashes(uint32_t at) const {
    std::vector<uint64_t> hashes(size(at));
    std::ranges::transform(std::span(nodes).subspan(at, size(at)), hashes.begin(), &FlatNode::hash);
    std::ranges::sort(hashes);
    return hashes;
  }
};

// Nodes by a hash. Each is handed out once, in the order in which they were added.
class Candidates {
 public:
  void add(uint64_t key, uint32_t at) { queues_[key].places.push_back(at); }

  template <typename Test>
  uint32_t take(uint64_t key, const Test& still_fits) {
    const auto found = queues_.find(key);
    while (found != queues_.end() && found->second.next < found->second.places.size()) {
      if (const uint32_t at = found->second.places[found->second.next++]; still_fits(at)) {
        return at;
      }
    }
    return unmatched;
  }

 private:
  struct Queue {
    Places places;
    size_t next = 0;
  };
  std::unordered_map<uint64_t, Queue> queues_;
};

// For each number, whether it is in one longest run of them that rises.
std::vector<bool> in_longest_rise(const Places& numbers) {
  LongestRise rise;
  for (uint32_t i = 0; i < numbers.size(); ++i) {
    rise.add({i, numbers[i]});
  }
  std::vector<bool> rising(numbers.size());
  for (const LongestRise::Match& match : rise.matches()) {
    rising[match.before] = true;
  }
  return rising;
}

class TreeMatcher {
 public:
  TreeMatcher(const Program& old, const Program& fresh)
      : old_{flatten_tree(old)}, fresh_{flatten_tree(fresh)} {}

  TreeMatch run() {
    match_down(0, 0);
    for (const uint32_t global : fresh_.children(0)) {
      if (const uint32_t old = fresh_.partners[global]; old != unmatched && !same(old, global)) {
        match_leftovers(old, global, smallest_moved_subtree);
      }
    }
    for (const auto& [old, fresh] : replacements_) {
      match_leftovers(old, fresh, 1);
    }
    match_parents();
    return result();
  }

 private:
  bool same(uint32_t old, uint32_t fresh) const {
    return old_.nodes[old].hash == fresh_.nodes[fresh].hash && old_.size(old) == fresh_.size(fresh);
  }

  void link(uint32_t old, uint32_t fresh, uint32_t count = 1) {
    for (uint32_t i = 0; i < count; ++i) {
      old_.partners[old + i] = fresh + i;
      fresh_.partners[fresh + i] = old + i;
    }
  }

  bool link_if_same(uint32_t old, uint32_t fresh) {
    const bool fits = old_.is_free(old) && fresh_.is_free(fresh) && same(old, fresh);
    link(old, fresh, fits ? old_.size(old) : 0);
    return fits;
  }

  void match_down(uint32_t old, uint32_t fresh) {
    if (link_if_same(old, fresh)) {
      return;
    }
    link(old, fresh);
    const Places olds = old_.children(old);
    const Places freshes = fresh_.children(fresh);
    match_in_place(olds, freshes);
    match_by(&FlatNode::hash, olds, freshes, [](Node) { return true; });
    match_by(&FlatNode::label, olds, freshes, [](Node node) { return node.is_declaration(); });
    match_gaps(olds, freshes);
  }

  // Of several equal children, those that have not moved match each other.
  void match_in_place(const Places& olds, const Places& freshes) {
    const size_t common = std::min(olds.size(), freshes.size());
    for (size_t i = 0; i < common; ++i) {
      if (!link_if_same(olds[i], freshes[i]) && olds.size() != freshes.size()) {
        break;
      }
    }
    for (size_t i = 1; i <= common; ++i) {
      if (!link_if_same(olds[olds.size() - i], freshes[freshes.size() - i])) {
        break;
      }
    }
  }

  void match_by(uint64_t FlatNode::* key, const Places& olds, const Places& freshes,
                bool (*takes_part)(Node)) {
    Candidates candidates;
    for (const uint32_t old : olds) {
      if (old_.is_free(old) && takes_part(old_.nodes[old].node)) {
        candidates.add(old_.nodes[old].*key, old);
      }
    }
    for (const uint32_t fresh : freshes) {
      const uint32_t old = fresh_.is_free(fresh) ? candidates.take(fresh_.nodes[fresh].*key,
                                                                   [](auto) { return true; })
                                                 : unmatched;
      if (old != unmatched) {
        match_down(old, fresh);
      }
    }
  }

  // Calls `visit` on the runs of free children that follow the same matched one on both sides.
  template <typename Visit>
  void for_each_gap(const Places& olds, const Places& freshes, const Visit& visit) {
    for (auto fresh = freshes.begin(); fresh != freshes.end();) {
      if (!fresh_.is_free(*fresh)) {
        ++fresh;
        continue;
      }
      const auto old = fresh == freshes.begin()
                           ? olds.begin()
                           : std::ranges::upper_bound(olds, fresh_.partners[*(fresh - 1)]);
      const auto old_end =
          std::find_if_not(old, olds.end(), [&](uint32_t at) { return old_.is_free(at); });
      const auto fresh_end =
          std::find_if_not(fresh, freshes.end(), [&](uint32_t at) { return fresh_.is_free(at); });
      visit(Places(old, old_end), Places(fresh, fresh_end));
      fresh = fresh_end;
    }
  }

  void match_gaps(const Places& olds, const Places& freshes) {
    for_each_gap(olds, freshes, [&](const Places& o, const Places& f) { match_alike(o, f); });
    for_each_gap(olds, freshes, [&](const Places& o, const Places& f) {
      // What is added in front of a statement usually serves it, so the ends are paired.
      for (size_t i = 1; i <= std::min(o.size(), f.size()); ++i) {
        replacements_.emplace_back(o[o.size() - i], f[f.size() - i]);
      }
    });
  }

  // From 0 to 1, by the subtrees that they share.
  double likeness(uint32_t old, uint32_t fresh) const {
    std::vector<uint64_t> shared;
    std::ranges::set_intersection(old_.sorted_hashes(old), fresh_.sorted_hashes(fresh),
                                  std::back_inserter(shared));
    return 2.0 * static_cast<double>(shared.size()) / (old_.size(old) + fresh_.size(fresh));
  }

  // In `(a + b) + c`, the outer sum is not the old `a + b`. But a body stays the body.
  bool could_be_one(uint32_t old, uint32_t fresh) const {
    return old_.nodes[old].label == fresh_.nodes[fresh].label &&
           (old_.nodes[old].node.is(Kind::block) || (!fresh_.holds(fresh, old_.nodes[old].hash) &&
                                                     !old_.holds(old, fresh_.nodes[fresh].hash)));
  }

  void match_alike(const Places& olds, const Places& freshes) {
    struct Pairing {
      double likeness;
      uint32_t old;
      uint32_t fresh;
    };
    std::vector<Pairing> pairings;
    for (size_t f = 0; f < freshes.size(); ++f) {
      const size_t level = f * olds.size() / freshes.size();
      const size_t end = std::min(level + sibling_reach + 1, olds.size());
      for (size_t o = level - std::min(level, sibling_reach); o < end; ++o) {
        if (could_be_one(olds[o], freshes[f])) {
          // In runs of one length, the place counts for more than any likeness.
          const bool in_place = olds.size() == freshes.size() && o == f;
          pairings.push_back({in_place ? 1 : likeness(olds[o], freshes[f]), olds[o], freshes[f]});
        }
      }
    }
    std::ranges::stable_sort(pairings, std::greater(), &Pairing::likeness);
    for (const Pairing& pairing : pairings) {
      if (pairing.likeness > 0 && old_.is_free(pairing.old) && fresh_.is_free(pairing.fresh)) {
        match_down(pairing.old, pairing.fresh);
      }
    }
  }

  // Whole subtrees, and declarations by their names, anywhere below these two.
  void match_leftovers(uint32_t old_top, uint32_t fresh_top, uint32_t smallest) {
    Candidates subtrees;
    Candidates declarations;
    for (uint32_t old = old_top; old < old_.nodes[old_top].end; ++old) {
      const FlatNode& each = old_.nodes[old];
      if (old_.is_free(old) && (old_.size(old) >= smallest || each.node.kind() < Kind::literal) &&
          (smallest == 1 || !each.node.is(Kind::type_name))) {
        subtrees.add(each.hash, old);
      }
      if (old_.is_free(old) && each.node.is_declaration()) {
        declarations.add(each.label, old);
      }
    }
    const auto is_all_free = [&](uint32_t old) { return old_.is_all_free(old); };
    const auto is_free = [&](uint32_t old) { return old_.is_free(old); };
    for (uint32_t fresh = fresh_top; fresh < fresh_.nodes[fresh_top].end; ++fresh) {
      if (!fresh_.is_free(fresh)) {
        continue;
      }
      const FlatNode& each = fresh_.nodes[fresh];
      const uint32_t old =
          fresh_.is_all_free(fresh) ? subtrees.take(each.hash, is_all_free) : unmatched;
      if (old != unmatched) {
        link_if_same(old, fresh);
      } else if (const uint32_t named = declarations.take(each.label, is_free);
                 named != unmatched) {
        link(named, fresh);
      }
    }
  }

  // Equal operators over matched operands are one, wherever they now are.
  void match_parents() {
    for (auto fresh = static_cast<uint32_t>(fresh_.nodes.size()); fresh-- > 1;) {
      if (!fresh_.is_free(fresh)) {
        const uint32_t old_parent = old_.nodes[fresh_.partners[fresh]].parent;
        const uint32_t fresh_parent = fresh_.nodes[fresh].parent;
        if (old_.is_free(old_parent) && fresh_.is_free(fresh_parent) &&
            old_.nodes[old_parent].label == fresh_.nodes[fresh_parent].label) {
          link(old_parent, fresh_parent);
        }
      }
    }
  }

  bool is_identical(uint32_t fresh, const std::vector<bool>& identical) const {
    const uint32_t old = fresh_.partners[fresh];
    bool all = old != unmatched && same(old, fresh);
    for (uint32_t child = fresh + 1; all && child < fresh_.nodes[fresh].end;
         child = fresh_.nodes[child].end) {
      all = identical[child] && fresh_.partners[child] == old + (child - fresh);
    }
    return all;
  }

  // The children that came from under another node, or that changed their order.
  void mark_moved_children(uint32_t fresh, TreeMatch& match) const {
    Places stayed;
    Places old_places;
    for (const uint32_t child : fresh_.children(fresh)) {
      if (fresh_.is_free(child)) {
        continue;
      }
      uint32_t above = old_.nodes[fresh_.partners[child]].parent;
      while (old_.is_free(above)) {
        above = old_.nodes[above].parent;
      }
      match.by_id[fresh_.nodes[child].node.id()].moved = true;
      if (above == fresh_.partners[fresh]) {
        stayed.push_back(child);
        old_places.push_back(fresh_.partners[child]);
      }
    }
    const std::vector<bool> in_order = in_longest_rise(old_places);
    for (size_t i = 0; i < stayed.size(); ++i) {
      match.by_id[fresh_.nodes[stayed[i]].node.id()].moved = !in_order[i];
    }
  }

  TreeMatch result() const {
    TreeMatch match{std::vector<NodeMatch>(fresh_.nodes.front().node.id() + 1)};
    std::vector<bool> identical(fresh_.nodes.size());
    for (auto fresh = static_cast<uint32_t>(fresh_.nodes.size()); fresh-- > 0;) {
      if (!fresh_.is_free(fresh)) {
        const FlatNode& old = old_.nodes[fresh_.partners[fresh]];
        identical[fresh] = is_identical(fresh, identical);
        match.by_id[fresh_.nodes[fresh].node.id()] = {old.node, old.wrapped, {}, identical[fresh]};
        if (!identical[fresh]) {
          mark_moved_children(fresh, match);
        }
      }
    }
    for (const auto& [old, fresh] : replacements_) {
      match.by_id[fresh_.nodes[fresh].node.id()].replaces = old_.nodes[old].node;
    }
    for (uint32_t old = 1; old < old_.nodes.size(); ++old) {
      if (old_.is_free(old) && !old_.is_free(old_.nodes[old].parent)) {
        match.dropped.push_back(old_.nodes[old].node);
      }
    }
    return match;
  }

  MatchedTree old_;
  MatchedTree fresh_;
  std::vector<std::pair<uint32_t, uint32_t>> replacements_;  // Old, then fresh.
};

}  // namespace

TreeMatch match_trees(const Program& old, const Program& fresh) {
  return TreeMatcher(old, fresh).run();
}

}  // namespace shadestep
