#include "compiler/races/shadow.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "compiler/rewrite/parts.h"

namespace shadestep::races {
namespace {

constexpr size_t most_unrolled_cells = 8;

// The parts of a value that the shader accesses by themselves. All elements count as part 0.
struct PartTree {
  std::map<uint32_t, PartTree> parts;
};

std::vector<Accessor> steps_to_cell(const RaceSite& site) {
  return access_path(site.is_component() ? site.view.child(0) : site.view).steps;
}

PartTree& part_at_end(PartTree& whole, const RaceSite& site) {
  PartTree* part = &whole;
  for (const Accessor step : steps_to_cell(site)) {
    part = &part->parts[step.is(Kind::member) ? MemberAccess{step}.index() : 0];
  }
  return *part;
}

// It stops once there are too many to unroll.
void add_offsets(const PartTree& tree, Type type, uint64_t start, std::vector<uint32_t>& offsets) {
  if (tree.parts.empty()) {
    offsets.push_back(static_cast<uint32_t>(start));
  }
  for (const auto& [index, part] : tree.parts) {
    if (type.is(TypeKind::structure)) {
      add_offsets(part, type.part(index), start + type.members()[index].offset, offsets);
      continue;
    }
    for (uint32_t i = 0; i < type.count() && offsets.size() <= most_unrolled_cells; ++i) {
      add_offsets(part, type.element(), start + i * type.stride(), offsets);
    }
  }
}

uint64_t product_of(const std::array<uint32_t, 3>& size) {
  return uint64_t{size[0]} * size[1] * size[2];
}

std::array<uint32_t, 3> cell_in_grid(uint32_t index, const std::array<uint32_t, 3>& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

class ShadowPlanner {
 public:
  ShadowPlanner(Shadow& shadow, const CallExtent& call)
      : shadow_(shadow),
        subject_(shadow.subject),
        call_(call),
        trees_(subject_.variables.size()),
        sites_of_(subject_.variables.size()) {
    shadow.windows.resize(subject_.variables.size());
    for (const RaceSite& site : subject_.sites) {
      sites_of_[site.variable].push_back(&site);
    }
  }

  void run(uint32_t most_bytes) {
    for (uint32_t variable = 0; variable < subject_.variables.size(); ++variable) {
      if (const std::vector<uint32_t> members = sharing_with(variable);
          !shadow_.windows[variable] && can_race(members)) {
        add_region(members);
      }
    }
    for (const RaceSite& site : subject_.sites) {
      shadow_.covers.push_back(counts(site) ? std::optional(cover_of(site)) : std::nullopt);
    }
    share_out(most_bytes);
  }

 private:
  BoundMemory memory_of(uint32_t index) const {
    const RaceVariable& variable = subject_.variables[index];
    if (variable.space == SharedSpace::workgroup) {
      return {.resource = index, .size = variable.declaration.store_type().size()};
    }
    const auto found = call_.bound.find(variable.point);
    return found == call_.bound.end() ? BoundMemory{} : found->second;
  }

  bool overlap(uint32_t one, uint32_t other) const {
    const BoundMemory a = memory_of(one);
    const BoundMemory b = memory_of(other);
    return subject_.variables[one].space == subject_.variables[other].space &&
           a.resource == b.resource && a.first < b.first + b.size && b.first < a.first + a.size;
  }

  // The variable, and those that overlap it, directly or not.
  std::vector<uint32_t> sharing_with(uint32_t variable) const {
    std::vector<uint32_t> members{variable};
    for (size_t i = 0; i < members.size(); ++i) {
      for (uint32_t other = 0; other < subject_.variables.size(); ++other) {
        if (overlap(members[i], other) && std::ranges::count(members, other) == 0) {
          members.push_back(other);
        }
      }
    }
    return members;
  }

  // Atomics do not race with each other, and only another binding can reach them in another way.
  bool can_race(const std::vector<uint32_t>& members) const {
    const bool is_alone = subject_.variables[members.front()].space == SharedSpace::workgroup &&
                          subject_.lanes() == 1;
    const auto is_write = [&](const RaceSite* site) {
      return site->writes && (!site->is_atomic || members.size() > 1);
    };
    return !is_alone && memory_of(members.front()).size != 0 &&
           std::ranges::any_of(members, [&](uint32_t member) {
             return std::ranges::any_of(sites_of_[member], is_write);
           });
  }

  bool counts(const RaceSite& site) const {
    return shadow_.windows[site.variable] &&
           (!site.is_atomic || shadow_.regions[shadow_.window_of(site).region].is_untyped);
  }

  void add_region(const std::vector<uint32_t>& members) {
    const RaceVariable& variable = subject_.variables[members.front()];
    const auto orders_it = [&](Node barrier) { return ordered_by(barrier) == variable.space; };
    ShadowRegion region{
        .space = variable.space,
        .has_two_words = variable.space != SharedSpace::workgroup && subject_.lanes() > 1 &&
                         std::ranges::any_of(subject_.barriers, orders_it),
        .is_untyped =
            variable.space != SharedSpace::texture &&
            (members.size() > 1 || variable.declaration.store_type().is(TypeKind::buffer))};
    uint64_t first = UINT64_MAX;
    for (const uint32_t member : members) {
      first = std::min(first, memory_of(member).first);
    }
    for (const uint32_t member : members) {
      const BoundMemory memory = memory_of(member);
      shadow_.windows[member] = {static_cast<uint32_t>(shadow_.regions.size()),
                                 static_cast<uint32_t>(memory.first - first), memory};
      region.size = std::max(region.size, memory.first - first + memory.size);
      for (const RaceSite* site : sites_of_[member]) {
        region.unit = std::gcd(region.unit, unit_for(*site, region));
      }
    }
    region.unit = region.unit == 0 ? static_cast<uint32_t>(region.size) : region.unit;
    shadow_.regions.push_back(region);
    members_.push_back(members);
  }

  // What every offset of the site is a multiple of. It also enters the site in its tree.
  uint32_t unit_for(const RaceSite& site, const ShadowRegion& region) {
    if (region.space == SharedSpace::texture) {
      return 1;
    }
    if (region.is_untyped) {
      return site.view.type().element().has(TypeTrait::has_f16) ? 2 : 4;
    }
    part_at_end(trees_[site.variable], site);
    uint64_t unit = 0;
    for (const Accessor step : steps_to_cell(site)) {
      unit = std::gcd(unit, step.is(Kind::member) ? MemberAccess{step}.member().offset
                                                  : step.base().type().value_type().stride());
    }
    return static_cast<uint32_t>(unit);
  }

  SiteCover cover_of(const RaceSite& site) {
    const ShadowRegion& region = shadow_.regions[shadow_.window_of(site).region];
    if (region.space == SharedSpace::texture) {
      return {{0}};
    }
    SiteCover cover{.is_whole_vector = site.is_component() && (site.writes || !region.is_untyped)};
    const Type type = (cover.is_whole_vector ? site.view.child(0) : site.view).type().element();
    if (!region.is_untyped) {
      add_offsets(part_at_end(trees_[site.variable], site), type, 0, cover.offsets);
    }
    for (uint32_t at = 0;
         region.is_untyped && at < type.size() && cover.offsets.size() <= most_unrolled_cells;
         at += region.unit) {
      cover.offsets.push_back(at);
    }
    if (cover.offsets.size() > most_unrolled_cells) {
      cover.offsets.clear();
      cover.looped_bytes = static_cast<uint32_t>(type.size());
    }
    return cover;
  }

  uint64_t cells_needed(const ShadowRegion& region) const {
    return region.cells_in_size() *
           (region.space == SharedSpace::workgroup ? product_of(call_.size) : 1);
  }

  // The small regions get all that they need, and the large ones equal shares of the rest.
  void share_out(uint32_t most_bytes) {
    std::vector<size_t> order(shadow_.regions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t i) { return cells_needed(shadow_.regions[i]); });
    for (size_t done = 0; done < order.size(); ++done) {
      ShadowRegion& region = shadow_.regions[order[done]];
      const uint32_t words_each = region.has_two_words ? 2 : 1;
      const uint64_t share = (most_bytes / 4 + 1 - shadow_.words) / (order.size() - done);
      uint64_t cells = std::min(cells_needed(region), share / words_each);
      cells -= region.space == SharedSpace::workgroup ? cells % region.cells_in_size() : 0;
      region.first_cell = shadow_.words;
      region.cells = static_cast<uint32_t>(cells);
      shadow_.words += region.cells * words_each;
      if (cells < cells_needed(region)) {
        shadow_.unchecked.push_back(part_checked(order[done], most_bytes));
      }
    }
  }

  std::string part_checked(size_t index, uint32_t most_bytes) const {
    const ShadowRegion& region = shadow_.regions[index];
    std::vector<std::string_view> names;
    for (const uint32_t member : members_[index]) {
      names.emplace_back(subject_.variables[member].name);
    }
    const bool by_workgroups = region.space == SharedSpace::workgroup;
    return fmt::format(
        "races in `{}` were sought only in the first {} of {} {}, since the check takes at most {} "
        "of shadow memory",
        fmt::join(names, "` and `"),
        fmt::group_digits(by_workgroups ? region.cells / region.cells_in_size()
                                        : uint64_t{region.cells} * region.unit),
        fmt::group_digits(by_workgroups ? product_of(call_.size) : region.size),
        by_workgroups                         ? "workgroups"
        : region.space == SharedSpace::buffer ? "bytes"
                                              : "texels",
        most_bytes < (1U << 20U) ? fmt::format("{} bytes", most_bytes)
                                 : fmt::format("{} MiB", most_bytes >> 20U));
  }

  Shadow& shadow_;
  const RaceSubject& subject_;
  const CallExtent& call_;
  std::vector<PartTree> trees_;  // These two are for each variable.
  std::vector<std::vector<const RaceSite*>> sites_of_;
  std::vector<std::vector<uint32_t>> members_;  // The variables of each region.
};

}  // namespace

std::array<uint32_t, 3> Shadow::invocation_at(uint32_t rank) const {
  std::array<uint32_t, 3> id = cell_in_grid(rank / subject.lanes(), extent);
  const auto local = cell_in_grid(rank % subject.lanes(), subject.workgroup_size);
  for (size_t axis = 0; axis < id.size(); ++axis) {
    id[axis] = id[axis] * subject.workgroup_size[axis] + local[axis];
  }
  return id;
}

Shadow lay_out_shadow(RaceSubject subject, const CallExtent& call, uint32_t most_bytes) {
  Shadow shadow{std::move(subject), call.size};
  if (product_of(call.size) > UINT32_MAX / shadow.subject.lanes()) {
    shadow.unchecked.push_back(
        fmt::format("races were not sought: the check takes at most {} invocations",
                    fmt::group_digits(UINT32_MAX)));
  } else if (product_of(call.size) != 0) {
    ShadowPlanner(shadow, call).run(most_bytes);
  }
  return shadow;
}

}  // namespace shadestep::races
