// Finds every access that a shader makes to memory which its invocations share, and every barrier.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep::races {

// Each has a barrier of its own, which orders no other.
enum class SharedSpace : uint8_t { workgroup, buffer, texture };

Builtin barrier_for(SharedSpace space);
// What the node orders, if it calls a barrier or workgroupUniformLoad.
std::optional<SharedSpace> ordered_by(Node node);

struct RaceVariable {
  Variable declaration;
  std::string name;  // As the user spelled it.
  SharedSpace space = SharedSpace::workgroup;
  BindingPoint point;
};

struct RaceSite {
  Node node;       // A load, an assignment, or a call of an atomic or a texture builtin.
  Node view;       // The reference, pointer or texture that it goes through.
  Node in_source;  // The reference or the call, as the user wrote it.
  uint32_t variable = 0;
  bool writes = false;
  bool is_atomic = false;

  // Whether it is of one component of a vector.
  bool is_component() const;
};

struct RaceSubject {
  // Lowered until each access names its variable, and no expression holds an effect.
  Program program;
  Symbol laps = Symbol::none;  // As in a LapCounting.
  Stage stage = Stage::compute;
  std::array<uint32_t, 3> workgroup_size{1, 1, 1};
  std::vector<RaceVariable> variables;
  std::vector<RaceSite> sites;
  std::vector<Node> barriers;

  uint32_t lanes() const { return workgroup_size[0] * workgroup_size[1] * workgroup_size[2]; }
};

// Of the options, only the entry point and the overrides count.
Outcome<RaceSubject> find_subject(const Program& source, const LoweringOptions& options);

}  // namespace shadestep::races
