// What can go wrong in each statement of a flat program, as conditions for the device to evaluate.

#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "compiler/hazards/formulas.h"
#include "compiler/hazards/name_flow.h"

namespace shadestep::hazards {

// Errors come before warnings.
enum class OffenceCause : uint8_t {
  argument,  // Outside a builtin's domain.
  texel,
  lane,
  index,
  not_finite,  // Made by arithmetic.
  integer_division,
  supplied,       // A NaN or an Inf in an input.
  made_of_bits,   // One that a bitcast gives, which is likely on purpose.
  dropped_store,  // To a texel out of bounds.
  precision,
};

// Whether WGSL lets a device give any result, so that what follows from it is no further mistake.
bool leaves_open(OffenceCause cause);

// In the message, {a} and {b} are the values shown, {name} is the builtin's and {code} the user's
// text. For OffenceCause::argument it says only what the builtin is given.
struct CheckRule {
  OffenceCause cause = OffenceCause::argument;
  std::string_view message;
  std::string_view advice;
};

// A rule at a place in the user's text, however many statements have been made of that place.
struct CheckSite {
  CheckRule rule;
  Node source;

  std::pair<uint32_t, std::string_view> key() const { return {source.id(), rule.message}; }
};

struct ValueCheck {
  CheckSite site;
  Node offends;  // A bool, or one for each component.
  std::array<Node, 2> shown;
  // If there is one, it has the same shape. A component for which it holds even once, in any
  // invocation, never offends.
  Node acquits;
};

class ValueChecker {
 public:
  ValueChecker(const FlatProgram& flat, const NameFlow& flow, Probe& probe);

  // For a `let`, an assignment or a call statement that has just been emitted. It may emit more. A
  // later check may only repeat an earlier one that holds.
  std::vector<ValueCheck> checks_of(Node statement);
  // For Probe::finish.
  std::vector<Node> prologue(FunctionParts& entry);

 private:
  void add(const CheckRule& rule, Node node, Node offends, Node a, Node b = {}, Node acquits = {});
  void check_path(Node view);
  void check_index(Index access);
  void check_buffer_view(BuiltinCall call);
  void check_builtin(Node operation, Builtin builtin);
  void check_texel(BuiltinCall call);
  void check_lane(BuiltinCall call);
  void check_sum(Binary sum);
  void check_finite(Node let);
  Node as_vector(Node floats);
  Node is_not_finite(Node floats);
  Node all_finite(Node operation);
  Node subgroup_fact(Symbol& variable, Type type);

  const FlatProgram& flat_;
  Probe& probe_;
  Rewriter& r_;
  Formulas formulas_;
  SymbolSet from_host_;  // Inputs, and the structs and arrays that may be copies of them.
  std::vector<ValueCheck> found_;
  Node condition_;
  // Private variables, which are declared if they are needed.
  Symbol lane_ = Symbol::none;
  Symbol lanes_ = Symbol::none;
  Symbol first_active_ = Symbol::none;
};

}  // namespace shadestep::hazards
