#include "compiler/host/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <map>
#include <unordered_set>

namespace shadestep {
namespace {

// `viewProj` and `view_proj` give the same.
std::string plain(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (c != '_') {
      letters += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
  }
  return letters;
}

// Gives each member that has no pair yet the free host member with the same key.
template <typename Key>
void pair_by(Type structure, const HostType& host, std::vector<const HostMember*>& pairs,
             std::unordered_set<const HostMember*>& taken, const Key& key) {
  std::map<std::string, const HostMember*> free;
  for (const HostMember& member : host.members) {
    if (!taken.contains(&member)) {
      free.emplace(key(member.name), &member);
    }
  }
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto found = free.find(key(structure.members()[i].name));
    if (pairs[i] == nullptr && found != free.end() && taken.insert(found->second).second) {
      pairs[i] = found->second;
    }
  }
}

size_t members_in_common(Type structure, const HostType& host) {
  std::unordered_set<std::string> names;
  const HostType flat = flattened(host, structure);
  for (const HostMember& member : flat.members) {
    names.insert(plain(member.name));
  }
  return static_cast<size_t>(std::ranges::count_if(structure.members(), [&](const Member& member) {
    return !is_shader_padding(member.name) && names.contains(plain(member.name));
  }));
}

bool has_most_members(Type structure, const HostStruct& host) {
  return 2 * members_in_common(structure, *host.type) >= structure.count();
}

using Candidates = std::vector<HostStruct>;

// Keeps those that are `better`, if any is.
void prefer(Candidates& candidates, const auto& better) {
  if (std::ranges::any_of(candidates, better)) {
    std::erase_if(candidates, std::not_fn(better));
  }
}

// Of several names for one struct, the first stays.
void drop_aliases(Candidates& candidates) {
  std::unordered_set<const HostType*> seen;
  std::erase_if(candidates, [&](const HostStruct& each) { return !seen.insert(each.type).second; });
}

Candidates namesakes(const Host& host, std::string_view name) {
  Candidates found;
  const std::string wanted = plain(name);
  std::ranges::copy_if(host.structs, std::back_inserter(found), [&](const HostStruct& each) {
    return plain(each.name) == wanted || each.full_name() == name;
  });
  prefer(found, [&](const HostStruct& each) { return each.name == name; });
  return found;
}

// `CameraUniform`, `GpuCamera` or `camera_t` for `Camera`, if it has most of the members. One that
// is not understood is judged by those that were read.
Candidates look_alikes(Type structure, const Candidates& others) {
  const std::string name = plain(structure.name());
  const auto wanted = static_cast<size_t>(std::ranges::count_if(
      structure.members(), [](const Member& member) { return !is_shader_padding(member.name); }));
  Candidates best;
  size_t most = 0;
  for (const HostStruct& host : others) {
    const std::string other = plain(host.name);
    const bool is_like = other.find(name) != std::string::npos ||
                         (!other.empty() && name.find(other) != std::string::npos);
    const size_t common = is_like ? members_in_common(structure, *host.type) : 0;
    if (common >= most &&
        2 * common > (host.type->problem.empty() ? wanted : host.type->members.size())) {
      best.resize(common > most ? 0 : best.size());
      best.push_back(host);
      most = common;
    }
  }
  return best;
}

// A host often has a `Camera` of its own beside the `CameraUniform` that it uploads.
Candidates candidates_for(Type structure, const Host& host, const Candidates& others) {
  Candidates found = namesakes(host, structure.name());
  const auto convinces = [&](const HostStruct& each) { return has_most_members(structure, each); };
  if (std::ranges::none_of(found, convinces)) {
    const Candidates alike = look_alikes(structure, others);
    found = alike.empty() ? found : alike;
  }
  prefer(found, convinces);
  return found;
}

Candidates own_structs(const Host& host) {
  Candidates own = host.structs;
  prefer(own, [](const HostStruct& each) { return !each.is_included; });
  drop_aliases(own);
  return own;
}

Candidates outermost_structs(const Host& host) {
  std::unordered_set<const HostType*> nested;
  for (const auto& type : host.types) {
    nested.insert(type->element);
    for (const HostMember& member : type->members) {
      nested.insert(member.type);
    }
  }
  Candidates outermost = own_structs(host);
  std::erase_if(outermost, [&](const HostStruct& each) { return nested.contains(each.type); });
  return outermost;
}

std::vector<std::string> full_names(const Candidates& structs) {
  std::vector<std::string> names(structs.size());
  std::ranges::transform(structs, names.begin(), &HostStruct::full_name);
  return names;
}

// `padEnd2` has `pad` and `end`.
std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  unsigned char last = '_';
  for (const unsigned char c : name) {
    if (std::isalpha(c) != 0) {
      if (std::isalpha(last) == 0 || (std::isupper(c) != 0 && std::islower(last) != 0)) {
        words.emplace_back();
      }
      words.back() += static_cast<char>(std::tolower(c));
    }
    last = c;
  }
  return words;
}

bool means_padding(std::string_view word) {
  constexpr auto words = std::to_array<std::string_view>(
      {"pad", "pads", "padding", "reserved", "unused", "dummy", "spare", "filler"});
  return std::ranges::count(words, word) != 0;
}

// Empty unless exactly one of them lies inside no other.
Type only_outermost(std::span<const Type> structs) {
  std::unordered_set<Type> nested;
  for (const Type structure : structs) {
    for (const Member& member : structure.members()) {
      nested.insert(member.type.scalar());
    }
  }
  const auto is_outermost = [&](Type type) { return !nested.contains(type); };
  return std::ranges::count_if(structs, is_outermost) == 1
             ? *std::ranges::find_if(structs, is_outermost)
             : Type{};
}

}  // namespace

bool is_host_padding(std::string_view name) {
  return name.starts_with('_') || std::ranges::any_of(words_of_name(name), means_padding);
}

bool is_shader_padding(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  std::erase_if(words, [](const std::string& word) {
    return word.size() == 1 || word == "end" || word == "tail";
  });
  return name.starts_with('_') ? words.empty() || std::ranges::any_of(words, means_padding)
                               : words.size() == 1 && means_padding(words[0]);
}

HostType flattened(const HostType& host, Type structure) {
  HostType flat = host;
  flat.members.clear();
  std::pair<size_t, uint64_t> best;
  for (const HostMember& member : host.members) {
    HostType part{HostType::Kind::structure};
    part.members = {member};
    if (member.name.empty()) {
      part = flattened(*member.type, structure);
      for (HostMember& inner : part.members) {
        inner.offset += member.offset;
      }
    }
    if (host.kind == HostType::Kind::union_) {
      const std::pair merit(structure ? members_in_common(structure, part) : 0, member.type->size);
      flat.members = merit > best ? part.members : flat.members;
      best = std::max(best, merit);
    } else {
      flat.members.insert(flat.members.end(), part.members.begin(), part.members.end());
    }
  }
  flat.kind = flat.kind == HostType::Kind::union_ ? HostType::Kind::structure : flat.kind;
  return flat;
}

bool spells_out(Type vector, const HostType& host, const HostMember* first) {
  const auto rest =
      std::span(host.members).subspan(static_cast<size_t>(first - host.members.data()));
  if (!vector.is(TypeKind::vector) || !first->type->is_scalar() || rest.size() < vector.count()) {
    return false;
  }
  return std::ranges::all_of(rest.first(vector.count()), [&](const HostMember& member) {
    return member.type == first->type && !is_host_padding(member.name) &&
           member.offset ==
               first->offset + static_cast<uint64_t>(&member - first) * first->type->size;
  });
}

std::vector<const HostMember*> pair_members(Type structure, const HostType& host) {
  std::vector<const HostMember*> pairs(structure.count());
  std::unordered_set<const HostMember*> taken;
  pair_by(structure, host, pairs, taken, [](std::string_view name) { return std::string(name); });
  pair_by(structure, host, pairs, taken, [](std::string_view name) {
    return is_shader_padding(name) ? std::string(name) : plain(name);
  });

  // A leftover pairs only with one that stands after the same neighbour.
  const HostMember* next = host.members.data();
  const HostMember* const end = next + host.members.size();
  for (uint32_t i = 0; i < pairs.size(); ++i) {
    if (pairs[i] == nullptr && !is_shader_padding(structure.members()[i].name)) {
      next = std::find_if(next, end, [](const HostMember& m) { return !is_host_padding(m.name); });
      pairs[i] = next != end && taken.insert(next).second ? next : nullptr;
    }
    if (pairs[i] != nullptr) {
      next = pairs[i] +
             (spells_out(structure.part(i), host, pairs[i]) ? structure.part(i).count() : 1);
    }
  }
  return pairs;
}

HostType in_order_of(Type structure, const HostType& host) {
  const std::vector<const HostMember*> pairs = pair_members(structure, host);
  const std::unordered_set<const HostMember*> paired(pairs.begin(), pairs.end());
  const HostMember* const end = host.members.data() + host.members.size();
  HostType sorted = host;
  sorted.members.clear();
  const auto add_unpaired_from = [&](const HostMember* member) {
    for (; member != end && !paired.contains(member); ++member) {
      sorted.members.push_back(*member);
    }
  };
  add_unpaired_from(host.members.data());
  for (const HostMember* member : pairs) {
    if (member != nullptr) {
      sorted.members.push_back(*member);
      add_unpaired_from(member + 1);
    }
  }
  return sorted;
}

std::vector<std::string> host_struct_names(const Host& host) {
  return full_names(own_structs(host));
}

Outcome<std::vector<StructPair>> pair_structs(std::span<const Type> structs, const Host& host,
                                              const StructChoice& choice) {
  if (host.structs.empty()) {
    return Failure(FailureKind::usage, "there is no C, C++ or Rust struct in the host's text");
  }
  const auto undecided = [&](std::string message) {
    return Failure(FailureKind::usage, std::move(message) + choice.how_to_choose);
  };
  const Type meant = choice.structure ? choice.structure : only_outermost(structs);
  if (!choice.host_struct.empty() && !meant) {
    return undecided("choose the shader's struct to pair with the host's");
  }
  const bool by_name = choice.host_struct.empty();
  std::unordered_set<std::string> names;
  for (const Type structure : structs) {
    names.insert(plain(structure.name()));
  }
  Candidates others = host.structs;
  std::erase_if(others, [&](const HostStruct& each) { return names.contains(plain(each.name)); });
  std::vector<StructPair> pairs;
  for (const Type structure : by_name ? structs : std::span(&meant, 1)) {
    Candidates found =
        by_name ? candidates_for(structure, host, others) : namesakes(host, choice.host_struct);
    drop_aliases(found);
    const auto is_twin = [&](const HostStruct& each) {
      return each.full_name() == found.front().full_name() && !each.type->problem.empty();
    };
    // No choice tells those of one full name apart, and each says so in its problem.
    if (found.size() > 1 && !std::ranges::all_of(found, is_twin)) {
      return undecided(fmt::format("the host has several structs for '{}' ({}); choose one",
                                   structure.name(), fmt::join(full_names(found), ", ")));
    }
    if (!found.empty()) {
      pairs.emplace_back(structure, found.front());
    }
  }
  const Candidates outermost = outermost_structs(host);
  if (pairs.empty() && by_name && meant && outermost.size() == 1) {
    pairs.emplace_back(meant, outermost.front());
  }
  if (pairs.empty()) {
    return undecided(
        fmt::format("none of the host's structs ({}) is named like {}; choose which two to pair",
                    fmt::join(host_struct_names(host), ", "),
                    by_name ? "one of the shader's" : choice.host_struct));
  }
  return pairs;
}

}  // namespace shadestep
