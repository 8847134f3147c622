// Workgroup variables as lists of cells that can be laid out side by side. A cell is a scalar, a
// vector or an atomic, so an array of structs has a field for each member.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/instrument/workgroup_writes.h"

namespace shadestep::workgroup {

struct Subscript {
  uint32_t count = 0;
  uint32_t stride = 0;  // In scalars.
};

struct MemoryField {
  std::string path;  // `bodies[].mass`, with brackets for each subscript.
  Type type;         // Of a cell.
  uint32_t first = 0;
  std::vector<Subscript> subscripts;  // Of arrays and matrices, outermost first.

  uint32_t cell_count() const;
  // The indices of a cell. The last one changes fastest.
  std::vector<uint32_t> indices(uint32_t cell) const;
  uint32_t first_scalar(uint32_t cell) const;
  // `bodies[3].mass`.
  std::string cell_name(uint32_t cell) const;
  // The path without the brackets at its end.
  std::string name() const;
};

std::vector<MemoryField> fields_of(std::span<const SharedVariable> variables);

}  // namespace shadestep::workgroup
