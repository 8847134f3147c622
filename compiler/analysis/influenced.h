// What stands for a value, a reference or a condition while influences are followed.

#pragma once

#include <algorithm>
#include <vector>

#include "compiler/analysis/influences.h"

namespace shadestep {

// The influences on a value. Arrays are looked through, to the members of their elements.
struct Influenced {
  InfluenceSet whole;
  std::vector<Influenced> members;

  InfluenceSet flat() const {
    InfluenceSet set = whole;
    for (const Influenced& each : members) {
      set |= each.flat();
    }
    return set;
  }

  Influenced member(size_t index) const {
    Influenced part = index < members.size() ? members[index] : Influenced{};
    part.whole |= whole;
    return part;
  }

  // Says whether it gained any.
  bool absorb(const Influenced& other) {
    bool gained = (other.whole & ~whole).any();
    whole |= other.whole;
    members.resize(std::max(members.size(), other.members.size()));
    for (size_t i = 0; i < other.members.size(); ++i) {
      gained |= members[i].absorb(other.members[i]);
    }
    return gained;
  }
};

// A value, or else a reference, a pointer or a handle.
struct InfluencedOperand {
  Influenced value;
  Node variable;
  std::vector<uint32_t> path;  // Members.
  InfluenceSet address;
  bool is_indexed = false;
  bool is_reinterpreted = false;

  // These two are given all that the variable holds.
  Influenced read_from(const Influenced& contents) const {
    const Influenced* part = &contents;
    InfluenceSet around = address;
    for (const uint32_t member : path) {
      around |= part->whole;
      if (member >= part->members.size()) {
        return {around};
      }
      part = &part->members[member];
    }
    Influenced read = is_reinterpreted ? Influenced{part->flat()} : *part;
    read.whole |= around;
    return read;
  }

  Influenced& part_of(Influenced& contents) const {
    Influenced* part = &contents;
    for (const uint32_t member : path) {
      part->members.resize(std::max<size_t>(part->members.size(), member + 1));
      part = &part->members[member];
    }
    return *part;
  }
};

// What decides whether the present statement runs, once its function has been called.
struct InfluencedControl {
  InfluenceSet branches, breaks, continues, returns;

  InfluenceSet all() const { return branches | breaks | continues | returns; }
};

}  // namespace shadestep
