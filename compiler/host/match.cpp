#include "compiler/host/match.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/host/generate.h"
#include "compiler/layout/explain.h"
#include "compiler/tree/held_types.h"

namespace shadestep {
namespace {

using HostKind = HostType::Kind;

constexpr std::string_view follows_from_above = "The changes above move it there.";

// A host without a half type keeps an f16's bits in 16-bit integers. An enum has either sign.
bool holds(const HostType& host, Type scalar) {
  scalar = scalar.is(TypeKind::atomic) ? scalar.element() : scalar;
  const HostKind kind = scalar.is_float()          ? HostKind::floating
                        : scalar.is(TypeKind::i32) ? HostKind::signed_
                                                   : HostKind::unsigned_;
  const bool stands_in = scalar.is_float()
                             ? scalar.is(TypeKind::f16) && host.kind == HostKind::unsigned_
                             : host.kind == HostKind::enumeration;
  return host.size == scalar.size() && (host.kind == kind || stands_in);
}

// A run of equal parts: an array, or a struct such as `{ float x, y, z; }`.
struct Run {
  const HostType* element = nullptr;
  uint64_t count = 0;
  uint64_t stride = 0;
};

// A struct's members, without any padding of another type at its end.
std::vector<HostMember> contents_of(const HostType& host) {
  std::vector<HostMember> members = flattened(host).members;
  while (members.size() > 1 && is_host_padding(members.back().name) &&
         members.back().type != members.front().type) {
    members.pop_back();
  }
  return members;
}

Run as_run(const HostType& host) {
  const std::vector<HostMember> members = contents_of(host);
  if (members.empty() || members.front().offset != 0) {
    return {host.element, host.count, host.stride};
  }
  const HostType* first = members.front().type;
  if (members.size() == 1 && !first->is_scalar()) {
    return as_run(*first);
  }
  const bool is_even = std::ranges::all_of(members, [&](const HostMember& member) {
    return member.type == first &&
           member.offset == static_cast<uint64_t>(&member - members.data()) * first->size;
  });
  return is_even ? Run{first, members.size(), first->size} : Run{};
}

// A wrapper such as std::atomic holds its scalar first, and may carry padding after it.
bool wraps(const HostType& host, Type scalar) {
  if (host.is_scalar()) {
    return holds(host, scalar);
  }
  const std::vector<HostMember> members = flattened(host).members;
  return !members.empty() && members.front().offset == 0 && wraps(*members.front().type, scalar) &&
         std::all_of(members.begin() + 1, members.end(),
                     [](const HostMember& member) { return is_host_padding(member.name); });
}

class Matcher {
 public:
  Matcher(const HostPairing& pairing, StructLanguage language)
      : layouts_(pairing.rules), language_(language) {
    if (pairing.shader) {
      for (const Type type :
           types_in(pairing.shader, {AddressSpace::uniform, AddressSpace::storage})) {
        if (type.is(TypeKind::array)) {
          elements_.insert(type.element().id());
        }
      }
    }
  }

  HostMatch take() { return std::move(match_); }
  bool has_matched(Type structure) const { return matched_types_.contains(structure.id()); }

  // The fixes are for the members in the shader's order, so the first fix is to put them in it.
  void match_struct(Type structure, const HostType& host, const std::string& name) {
    if (!matched_.emplace(structure.id(), &host).second) {
      return;
    }
    matched_types_.insert(structure.id());
    const HostType flat = flattened(host, structure);
    const HostType sorted = in_order_of(structure, flat);
    MatchedStruct result = match_members(structure, sorted);
    result.host_name = name;
    const auto moved = std::ranges::mismatch(sorted.members, flat.members, {}, &HostMember::name,
                                             &HostMember::name)
                           .in1;
    if (moved != sorted.members.end()) {
      ask_for_order(sorted, moved->name, result);
    }
    match_.structs.push_back(std::move(result));
  }

 private:
  static void ask_for_order(const HostType& sorted, const std::string& first_moved,
                            MatchedStruct& result) {
    std::vector<std::string_view> names;
    names.reserve(sorted.members.size());
    for (const HostMember& member : sorted.members) {
      names.push_back(member.name);
    }
    const auto found = std::ranges::find(result.members, first_moved, &MatchedMember::host_name);
    MatchedMember& row = found != result.members.end() ? *found : result.members.front();
    const bool needs_more = !row.fix.empty() && row.fix != follows_from_above;
    row.fix = fmt::format("Put the members in the shader's order: {}.{}{}", fmt::join(names, ", "),
                          needs_more ? " " : "", needs_more ? row.fix : "");
    if (row.problem.empty()) {
      row.problem = fmt::format("`{}` comes earlier in the shader.", first_moved);
    }
  }

  MatchedStruct match_members(Type structure, const HostType& host) {
    const Layout& layout = layouts_.of(structure);
    const bool is_open = static_cast<bool>(find_runtime_array(structure).array);
    MatchedStruct result{structure.name(), host.name,
                         is_open ? layout.members.back().offset : layout.size, host.size};
    const std::vector<const HostMember*> pairs = pair_members(structure, host);
    std::vector<std::optional<uint32_t>> counterparts(host.members.size());
    for (uint32_t i = 0; i < pairs.size(); ++i) {
      if (pairs[i] != nullptr) {
        counterparts[static_cast<size_t>(pairs[i] - host.members.data())] = i;
      }
    }

    // `end` is where the host's members would end, with the fixes so far applied.
    uint64_t end = 0;
    uint32_t next = 0;
    const bool is_in_order = std::ranges::is_sorted(host.members, {}, &HostMember::offset);
    const auto add_missing_before = [&](uint32_t index) {
      for (; next < index; ++next) {
        if (pairs[next] == nullptr) {
          add_missing(structure, next, end, result);
        }
      }
    };
    for (size_t i = 0; i < host.members.size(); ++i) {
      if (counterparts[i]) {
        add_missing_before(*counterparts[i]);
      }
      // Until something has to change, the members stay where they are.
      if (is_in_order && result.agrees() &&
          round_up(end, host.members[i].align) < host.members[i].offset) {
        end = host.members[i].offset;
      }
      if (counterparts[i]) {
        HostMember member = host.members[i];
        const uint32_t index = *counterparts[i];
        const Type type = structure.part(index);
        HostType run{HostKind::array,    member.type->name, member.type->size * type.count(),
                     member.type->align, member.type,       type.count(),
                     member.type->size};
        if (spells_out(type, host, &host.members[i]) &&
            std::ranges::none_of(std::span(counterparts).subspan(i + 1, type.count() - 1),
                                 [](const auto& paired) { return paired.has_value(); })) {
          member.type = &run;
          i += type.count() - 1;
        }
        result.members.push_back(match_member(structure, index, member, host.by_encase, end));
      } else {
        result.members.push_back(host_only(host.members[i], end));
      }
    }
    add_missing_before(structure.count());
    if (!is_open) {
      const uint64_t host_end =
          host.members.empty() ? 0 : host.members.back().offset + host.members.back().type->size;
      const bool stays = result.agrees() && end <= host_end;
      add_size(stays ? host.size : round_up(end, host.align), elements_.contains(structure.id()),
               host.by_encase, result);
    }
    return result;
  }

  static MatchedMember host_only(const HostMember& member, uint64_t& end) {
    MatchedMember row{.host_name = member.name, .host_offset = member.offset};
    if (is_host_padding(member.name)) {
      end = round_up(end, member.align) + member.type->size;
    } else {
      row.problem = fmt::format("The shader has no `{}`.", member.name);
      row.fix = "Remove it, or name it as padding.";
    }
    return row;
  }

  // The host may leave out the shader's own padding members, and a runtime-sized array.
  void add_missing(Type structure, uint32_t index, uint64_t& end, MatchedStruct& result) {
    const Member& member = structure.members()[index];
    const uint64_t offset = layouts_.of(structure).members[index].offset;
    MatchedMember& row = result.members.emplace_back(
        MatchedMember{.name = std::string(member.name), .offset = offset});
    if (!member.type.is_runtime_array() && !is_shader_padding(member.name)) {
      row.problem = fmt::format("The host has no `{}`.", member.name);
      row.fix =
          fmt::format("Add `{}` at offset {}.", declaration(member.name, member.type), offset);
      end = offset + layouts_.of(member.type).size;
    }
  }

  MatchedMember match_member(Type structure, uint32_t index, const HostMember& host, bool by_encase,
                             uint64_t& end) {
    const Member& member = structure.members()[index];
    const uint64_t offset = layouts_.of(structure).members[index].offset;
    MatchedMember row{std::string(member.name), host.name, offset, host.offset};
    // A vec3 may be held in four lanes, unless the next member lies in the fourth.
    const auto& placed = layouts_.of(structure).members;
    const bool covers_next = member.type.is(TypeKind::vector) && index + 1 < placed.size() &&
                             offset + host.type->size > placed[index + 1].offset &&
                             !is_shader_padding(structure.members()[index + 1].name);
    const bool fits = !covers_next && has_same_shape(member.type, *host.type);
    const uint64_t start = round_up(end, fits ? host.align : 1);
    if (offset != host.offset) {
      row.problem = fmt::format("The shader reads `{}` at {}, and the host writes it at {}. ",
                                member.name, offset, host.offset);
      row.fix = move_fix(host, by_encase, end, start, offset) + " ";
    } else if (start != offset && fits) {
      row.problem = fmt::format("`{}` would move with the changes above. ", member.name);
      row.fix = move_fix(host, by_encase, end, start, offset) + " ";
    }
    if (!fits) {
      row.problem += fmt::format("`{}` is {} in the shader, and {} does not lay it out that way. ",
                                 member.name, member.type.name(), host.type_name);
      row.fix += by_encase
                     ? fmt::format("Give it a type that encase writes as {}. ", member.type.name())
                     : fmt::format("Declare it as `{}`. ", declaration(host.name, member.type));
    }
    row.problem.erase(row.problem.find_last_not_of(' ') + 1);
    row.fix.erase(row.fix.find_last_not_of(' ') + 1);
    // A nested struct that is too small gets its own fix.
    const uint64_t size = layouts_.of(member.type).size;
    const bool keeps_size = fits && (member.type.is(TypeKind::vector) || host.type->size > size);
    end = offset + (keeps_size ? host.type->size : size);
    return row;
  }

  std::string move_fix(const HostMember& host, bool by_encase, uint64_t end, uint64_t start,
                       uint64_t offset) const {
    if (start == offset) {
      return std::string(follows_from_above);
    }
    if (offset % host.align != 0) {
      return fmt::format("The host aligns it to {}, so give it a type that is aligned less.",
                         host.align);
    }
    if (start < offset) {
      return fmt::format("Add `{}` before it.",
                         padding("_pad_" + host.name, offset - end, by_encase));
    }
    return fmt::format("Take {} out before it.", bytes_text(end - offset));
  }

  // A larger struct harms only an array of it, or a struct around it, whose members then move.
  void add_size(uint64_t mended_size, bool is_element, bool by_encase,
                MatchedStruct& result) const {
    const std::string_view when = mended_size == result.host_size ? "" : " after the changes above";
    if (mended_size > result.size && is_element) {
      result.members.push_back(
          {.problem =
               fmt::format("The shader's array has an element every {}, and the host's every {}{}.",
                           bytes_text(result.size), mended_size, when),
           .fix = fmt::format("Take {} off the end, or align the host's struct less.",
                              bytes_text(mended_size - result.size))});
    }
    if (mended_size < result.size) {
      result.members.push_back(
          {.problem = fmt::format("The shader's struct takes {}, and the host's {}{}.",
                                  bytes_text(result.size), mended_size, when),
           .fix = fmt::format("Add `{}` at the end.",
                              padding("_pad_end", result.size - mended_size, by_encase))});
    }
  }

  bool has_same_shape(Type type, const HostType& host) {
    if (type.is(TypeKind::structure)) {
      const bool has_members = host.kind > HostKind::array;
      if (has_members) {
        match_struct(type, host, host.name);
      }
      return has_members;
    }
    if (host.kind == HostKind::union_) {
      return std::ranges::any_of(
          host.members, [&](const HostMember& side) { return has_same_shape(type, *side.type); });
    }
    if (type.is_scalar() || type.is(TypeKind::atomic)) {
      return wraps(host, type);
    }
    const Run run = as_run(host);
    if (run.element == nullptr) {
      return false;
    }
    if (type.is(TypeKind::vector)) {
      return wraps(*run.element, type.element()) && run.stride == type.element().size() &&
             (run.count == type.count() || (type.count() == 3 && run.count == 4));
    }
    const Layout& layout = layouts_.of(type);
    if (run.element->is_scalar()) {
      return holds(*run.element, type.scalar()) && !type.scalar().is(TypeKind::structure) &&
             (type.is_runtime_array() || run.count * run.stride == layout.size);
    }
    if (run.count != type.count() && !type.is_runtime_array()) {
      return false;
    }
    if (type.element().is(TypeKind::structure)) {
      return has_same_shape(type.element(), *run.element) && run.stride <= layout.stride;
    }
    return run.stride == layout.stride && (has_same_shape(type.element(), *run.element) ||
                                           is_padded_row(type.element(), *run.element));
  }

  // A scalar or vector with unused lanes after it, as std140 needs.
  static bool is_padded_row(Type type, const HostType& host) {
    const Run run = as_run(host);
    return (type.is_scalar() || type.is(TypeKind::vector) || type.is(TypeKind::atomic)) &&
           run.element != nullptr && holds(*run.element, type.scalar());
  }

  // encase writes nothing smaller than a word.
  std::string padding(const std::string& name, uint64_t bytes, bool by_encase) const {
    return by_encase ? fmt::format("#[shader(size({}))] {}: u32,", bytes, name)
                     : host_padding(language_, name, bytes);
  }

  std::string declaration(std::string_view name, Type type) {
    return host_member(language_, layouts_, name, type);
  }

  Layouts layouts_;
  StructLanguage language_;
  std::set<std::pair<uint32_t, const HostType*>> matched_;
  std::set<uint32_t> matched_types_;
  std::set<uint32_t> elements_;
  HostMatch match_;
};

}  // namespace

bool MatchedStruct::agrees() const {
  return std::ranges::all_of(members, [](const MatchedMember& m) { return m.problem.empty(); });
}

bool HostMatch::agrees() const { return std::ranges::all_of(structs, &MatchedStruct::agrees); }

Outcome<HostMatch> match_host(const Host& host, std::span<const Type> structs,
                              const HostPairing& pairing) {
  const Outcome<std::vector<StructPair>> pairs = pair_structs(structs, host, pairing.choice);
  if (!pairs) {
    return pairs.failure();
  }
  Matcher matcher(pairing, host.language);
  for (const auto& [structure, counterpart] : *pairs) {
    if (!counterpart.type->problem.empty()) {
      return Failure(FailureKind::usage,
                     fmt::format("the host's '{}' has something that is not understood, on {}",
                                 counterpart.name, counterpart.type->problem));
    }
    matcher.match_struct(structure, *counterpart.type, counterpart.name);
  }
  HostMatch match = matcher.take();
  match.assumption = fmt::to_string(fmt::join(host.assumptions, " "));
  for (const Type structure : structs) {
    if (!matcher.has_matched(structure)) {
      match.unmatched.push_back(structure.name());
    }
  }
  return match;
}

}  // namespace shadestep
