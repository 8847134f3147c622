// What an invocation keeps of its offences while suspects are followed, and how it reports them.

#pragma once

#include "compiler/hazards/following.h"

namespace shadestep::hazards {

class OffenceLog {
 public:
  OffenceLog(const FlatProgram& flat, Probe& probe, std::span<const SuspectCheck> suspects);

  // The marks of all suspects for whose cause the test holds.
  uint32_t marks_of(bool (*test)(OffenceCause)) const;
  // Emits the note of a check, and gives its mark in the shape of `offends`. Empty unless it is a
  // suspect's. Where `marks`, of that shape too, say that the result is open, it is excused.
  Node note(const ValueCheck& check, Node marks);
  // Emits that an output rests on these marks, if there are any.
  void reach(Node marks);
  Node reached() { return r_.load(r_.name(reached_)); }
  // Emits that the invocation has no more outputs.
  void discard();
  void report();

  Program finish(const std::function<std::vector<Node>(FunctionParts&)>& prologue);
  std::vector<std::array<Type, 2>> shown_types() const;

 private:
  struct Note {
    Symbol laps = Symbol::none;
    std::array<Symbol, 2> shown{};
    std::array<Type, 2> types;
  };

  void keep_example(Note& note, const ValueCheck& check, Node is_asked);
  void include(Symbol word, Node bits);
  Node row(Symbol words);

  const FlatProgram& flat_;
  Probe& probe_;
  Rewriter& r_;
  Formulas formulas_;
  std::span<const SuspectCheck> suspects_;
  std::vector<Note> notes_;
  // Private words of marks.
  Symbol offended_;
  Symbol reached_;
  Symbol asked_;
  Symbol discarded_;  // All or none.
};

}  // namespace shadestep::hazards
