// A type as the columns of a table, for moving its numbers to and from files. Each scalar of an
// element is a lane, which runs down the rows of the outermost array around it.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/tree/type.h"

namespace shadestep {

struct TableLane {
  std::string path;        // Of its member, less the variable and the row: `.lights.color`.
  std::string key;         // `scene.lights[].color`
  Type type;               // The member's: a scalar, a vector or a matrix.
  uint32_t component = 0;  // A matrix is counted column by column.
  uint64_t offset = 0;     // In the first row.
};

// An outermost array, or a run of members that are in no array.
struct TablePart {
  std::string path;              // Of the array: `.lights`.
  std::optional<uint64_t> rows;  // None if it is runtime-sized.
  uint64_t stride = 0;           // 0 if it is no array.
  std::vector<TableLane> lanes;  // In order of offset.
};

struct TableLayout {
  std::string variable;
  Type type;
  std::vector<TablePart> parts;  // In order of offset.

  // `lights.color.x`, `model[3][0]`.
  std::string name_of(const TableLane& lane) const;
};

enum class Repeated : uint8_t {
  no,
  packed,  // Any number of values of the type, with no padding: a vertex attribute.
  flat,    // The same for a scalar, whatever a file's columns are called.
};

// Throws a Failure if it would have too many lanes.
TableLayout table_layout(const std::string& variable, Type type, Repeated repeated = Repeated::no);

}  // namespace shadestep
