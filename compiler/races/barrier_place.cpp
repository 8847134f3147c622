#include "compiler/races/barrier_place.h"

#include <algorithm>

#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::races {
namespace {

// The nodes from the entry point down to an access, through any calls.
using WayDown = std::vector<Node>;

// It adds them from the bottom up.
bool climb_to(Node root, Node wanted, WayDown& way) {
  const bool found = root == wanted || (root && root.contains(wanted.kind()) &&
                                        std::ranges::any_of(root.children(), [&](Node child) {
                                          return climb_to(child, wanted, way);
                                        }));
  if (found) {
    way.push_back(root);
  }
  return found;
}

// False if there are too many. `below` leads up from the access to just under `wanted`.
bool add_ways(Node wanted, WayDown below, const std::vector<Node>& globals,
              std::vector<WayDown>& ways) {
  constexpr size_t most_ways = 8;
  if (std::ranges::none_of(globals, [&](Node global) { return climb_to(global, wanted, below); })) {
    return false;
  }
  if (below.back() == globals.back()) {
    ways.emplace_back(below.rbegin(), below.rend());
  }
  bool fits = ways.size() <= most_ways;
  for (const Node global : globals) {
    for_each<Call>(global, [&](Call call) {
      fits =
          fits && (call.symbol() != below.back().symbol() || add_ways(call, below, globals, ways));
    });
  }
  return fits;
}

template <SharedSpace space>
bool orders_space(Node node) {
  return ordered_by(node) == space;
}

class BarrierPlacer {
 public:
  BarrierPlacer(const OperationFinder& barriers, WayDown one, WayDown two)
      : barriers_(barriers), earlier_(std::move(one)), later_(std::move(two)) {
    for (size_t i = 0; i < std::min(earlier_.size(), later_.size()) && earlier_[i] == later_[i];
         ++i) {
      block_ = earlier_[i].is(Kind::block) ? i : block_;
    }
    if (position(earlier_, block_) > position(later_, block_)) {
      std::swap(earlier_, later_);
    }
  }

  BarrierPlace place(bool is_same_lap) const {
    using enum BarrierPlace::Need;
    const size_t loop = innermost(Loop::kinds, block_);
    BarrierPlace found{unknown, earlier_[block_ + 1], later_[block_ + 1],
                       loop != 0 ? earlier_[loop] : Node{}};
    const bool is_bare_loop = found.loop && !barriers_.within(found.loop);
    const bool is_one_statement = found.earlier == found.later;
    if (found.loop && !is_same_lap &&
        (is_one_statement ? !always_waits(found.loop)
                          : is_bare_loop && innermost(branch_kinds, block_) > loop)) {
      found.need = round;
    } else if (is_one_statement) {
      found.need = found.earlier.contains(Kind::block | Kind::call) ? unknown : inside;
    } else if (has_barrier_between()) {
      found.need = found.loop ? round : unknown;
    } else {
      found.need = is_bare_loop ? between_and_round : between;
    }
    const size_t branch = innermost(branch_kinds, found.need == round ? loop : block_);
    found.branch = branch != 0 ? earlier_[branch] : Node{};
    return found;
  }

 private:
  static constexpr Contents branch_kinds = Kind::if_ | Kind::switch_;

  // Of the way's next node among the children of the one at this depth.
  static size_t position(const WayDown& way, size_t depth) {
    const auto children = way[depth].children();
    return static_cast<size_t>(std::ranges::find(children, way[depth + 1]) - children.begin());
  }

  // The depth of the last such node above `depth`, or 0.
  size_t innermost(Contents kinds, size_t depth) const {
    while (depth > 0 && !earlier_[depth].is(kinds)) {
      --depth;
    }
    return depth;
  }

  bool any_barrier(std::span<const Node> statements) const {
    return std::ranges::any_of(statements, [&](Node each) { return barriers_.within(each); });
  }

  // A barrier in a branch may be passed by.
  bool always_waits(Node statement) const {
    if (!statement.is(Kind::block | Loop::kinds)) {
      return !statement.is(branch_kinds) && barriers_.within(statement);
    }
    return std::ranges::any_of(statement.children(),
                               [&](Node each) { return each && always_waits(each); });
  }

  bool has_barrier_between() const {
    bool found = any_barrier(earlier_[block_]
                                 .children()
                                 .first(position(later_, block_))
                                 .subspan(position(earlier_, block_) + 1));
    for (size_t i = block_ + 1; i + 1 < earlier_.size(); ++i) {
      found |= earlier_[i].is(Kind::block) &&
               any_barrier(earlier_[i].children().subspan(position(earlier_, i) + 1));
    }
    for (size_t i = block_ + 1; i + 1 < later_.size(); ++i) {
      found |=
          later_[i].is(Kind::block) && any_barrier(later_[i].children().first(position(later_, i)));
    }
    return found;
  }

  const OperationFinder& barriers_;
  WayDown earlier_;
  WayDown later_;
  size_t block_ = 0;  // The depth of the innermost block that holds both.
};

}  // namespace

BarrierPlace find_barrier_place(const Program& source, Function entry, SharedSpace space,
                                std::array<Node, 2> accesses, bool is_same_lap) {
  const std::vector<Node> globals = reachable_globals(source, entry);
  std::array<std::vector<WayDown>, 2> ways;
  if (!add_ways(accesses[0], {}, globals, ways[0]) ||
      !add_ways(accesses[1], {}, globals, ways[1])) {
    return {};
  }
  const OperationFinder barriers(
      source, std::array{orders_space<SharedSpace::workgroup>, orders_space<SharedSpace::buffer>,
                         orders_space<SharedSpace::texture>}
                  .at(static_cast<size_t>(space)));
  // The log does not say through which calls an access came, so all must lead to one place.
  std::optional<BarrierPlace> agreed;
  for (const WayDown& one : ways[0]) {
    for (const WayDown& two : ways[1]) {
      const BarrierPlace place = BarrierPlacer(barriers, one, two).place(is_same_lap);
      if (agreed.value_or(place) != place) {
        return {};
      }
      agreed = place;
    }
  }
  return agreed.value_or(BarrierPlace{});
}

}  // namespace shadestep::races
