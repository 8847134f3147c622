// What a pass says about itself. Each file in compiler/passes/ defines one function, named after
// the file, that returns its Pass.

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/target/options.h"
#include "compiler/tree/node.h"

namespace shadestep {

class Rewriter;

// Something that WGSL allows and that a pass takes out for good, so that later ones need not cope.
enum class Form : uint8_t {
  other_entry_points,
  overrides,
  shadowed_names,
  constant_expressions,
  compound_assignments,
  for_and_while,
  nested_effects,
  pointer_lets,
  pointer_arguments,
  padded_stores,
  uniforms_unlike_std140,
  buffer_views,
  external_textures,
};

enum class Effect : uint8_t {
  preserves,  // The output must be the same before and after.
  restores,   // The target does not behave as WGSL says until this pass, so the output may change.
};

// A node of the step before that a pass replaced or removed, which the new tree cannot say.
struct Removal {
  Node node;
  Reason reason = Reason::none;
};

struct PassContext {
  const LoweringOptions& options;
  HostFacts& facts;
  std::string_view pass;  // The running pass's name.
};

struct Pass {
  std::string_view name;
  // One line, for lists.
  std::string_view summary;
  // What goes wrong without it, what it does, and which real compilers and APIs need it.
  std::string_view explanation;
  // What a shader must have for the pass to do anything. It completes "It acts on ...".
  std::string_view trigger;
  // A few lines of WGSL.
  std::string_view example_before;
  std::string_view example_after;

  Effect effect = Effect::preserves;
  std::vector<Form> needs_absent;
  std::vector<Form> removes;
  void (*run)(Rewriter&, PassContext&) = nullptr;
  const OwnPass* own = nullptr;  // In place of `run`, if the pass is a program of the user's.
};

}  // namespace shadestep
