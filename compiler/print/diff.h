// The exact difference between two steps. It comes from node identity and provenance, with no text
// matching.

#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/pipeline/lowering.h"
#include "compiler/print/printer.h"

namespace shadestep {

enum class EditKind : uint8_t { added, removed, replaced };
Spellings spellings(EditKind);

// One change with one reason. A part of it that has another reason is an edit of its own, and so is
// a rewrite nested in it. `before` is empty for an addition, and `after` for a removal.
struct Edit {
  EditKind kind = EditKind::added;
  Node before;
  Node after;
  std::string_view why;
  uint32_t depth = 0;       // How many edits lie around it.
  bool respelling = false;  // It only writes a literal in another way: `1.0` as `1.0f`.
};

// How a node fares in a step.
enum class Change : uint8_t {
  none,    // The whole subtree is in both steps.
  inside,  // The node is in both, but something below it, or its type, changed.
  edited,  // It is only on this side: removed from the one before, or added to the one after.
};

// Text that belongs to an edited node itself, and not to a child that survives.
struct Mark {
  Span span;
  std::string_view why;
  bool respelling = false;
};

struct DiffSide {
  Printed printed;
  std::vector<Change> changes;  // One for each of printed.nodes.
  std::vector<Mark> marks;      // In the order of the text, never overlapping.
};

// One row of a side-by-side view, with lines counted from 0.
struct DiffRow {
  std::optional<uint32_t> before;
  std::optional<uint32_t> after;
  bool changed = false;         // More than the indentation differs.
  bool only_respelled = false;  // It changed, but all of its marks are respellings.
};

struct Diff {
  DiffSide before;
  DiffSide after;
  std::vector<DiffRow> rows;
  std::vector<Edit> edits;
};

// Cheap: it prints nothing, and visits only what changed.
std::vector<Edit> list_edits(const PassResult& before, const PassResult& after);
Diff diff_steps(const PassResult& before, const PassResult& after);
// From the first of these steps of one lowering to the last, through all the passes between.
Diff diff_steps(std::span<const PassResult> steps);

}  // namespace shadestep
