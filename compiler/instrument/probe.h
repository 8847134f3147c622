// What every instrumenting rewrite of the debugger shares: a buffer to report into, the identity of
// the invocation, and helper functions written in WGSL.
//
// A helper's text can use:
//   here: vec3u          The pixel and its depth's bits; the vertex and instance; or the global id.
//   state: vec4u         Private to the invocation, and the probe's to use.
//   notes: array<vec2u, 3>   More of the same.
// On the buffer's counters, atomically:
//   add(i, v) -> u32     Adds to one, and gives what it was.
//   count(i) -> u32      The same, by 1.
//   raise(i, v) -> u32   Makes one at least v, and gives what it was.
//   unite(i, bits)       Sets these bits.
//   include(i, bits)     The same if any is clear: faster where many do so, but slower to compile.
// On what follows them:
//   peek(i) -> u32, poke(i, word)   The words.
//   put(i, vec4u)        The rows after the words, where `finish` limits those.
//
// The functions are stand-ins that touch only private memory until the very end. So an
// instrumented step can go through the rest of its pipeline, and demote-to-helper will not mask the
// reports.

#pragma once

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "compiler/instrument/leaves.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/rewrite/snippets.h"
#include "compiler/target/options.h"

namespace shadestep {

struct ProbeSetup {
  Program step;
  LoweringOptions options;  // Of the step's lowering.
  // Whether the step is `source`, and goes through all the target's passes once instrumented.
  bool lower_afterwards = false;
  BindingPoint buffer;
};

class Probe {
 public:
  // It drops the functions that the entry point does not use.
  explicit Probe(ProbeSetup setup);

  Rewriter& rewriter() { return r_; }
  Function entry() const { return entry_; }
  Node state() { return r_.name(state_); }

  // A private variable, which starts at zero.
  Symbol declare_private(std::string_view hint, Type type = Store::basic(TypeKind::u32));
  // Gives later helpers a private u32 by this name, which must outlive the probe.
  void add_word(std::string_view name);
  // The same for any type.
  void add_private(std::string_view name, Type type);
  // Calls the function that `wgsl` defines, in which $T stands for `type`.
  Node call(std::string_view wgsl, Type type, Nodes arguments);
  // A statement that calls one which has no $T.
  Node statement(std::string_view wgsl, Nodes arguments = {}) {
    return r_.call_statement(call(wgsl, {}, arguments));
  }
  // Gives the entry point, as rewritten so far, the builtin value as an input unless it has it.
  Node input(FunctionParts& entry, BuiltinValue value, Type type);
  // Puts a statement before each `discard`, and wherever the entry point returns.
  void before_each_exit(const std::function<Node()>& statement);
  // The program that is to run. The entry point sets `here` and then runs `prologue`'s statements.
  // With `words`, the buffer has that many, and then rows. Throws a CompileError.
  Program finish(uint32_t counters,
                 const std::function<std::vector<Node>(FunctionParts&)>& prologue = {},
                 uint32_t words = 0);

 private:
  Node invocation(FunctionParts& entry);
  Program connect(const Program& instrumented, uint32_t counters, uint32_t words) const;

  ProbeSetup setup_;
  Rewriter r_;
  Function entry_;
  Symbol here_;
  Symbol state_;
  std::vector<SnippetName> names_;  // That a helper can use.
  std::array<Symbol, 7> stand_ins_{};
  std::map<std::pair<std::string, uint32_t>, Symbol> helpers_;
};

// After all of the target's passes. Throws a CompileError.
Program lowered_for_probe(const Program& source, const LoweringOptions& options);
// Whether a helper can take a value of this type.
bool can_pass(Type type);
}  // namespace shadestep
