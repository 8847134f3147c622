// Saves a buffer by member name, with no padding.

#include <algorithm>
#include <bit>
#include <cmath>

#include "renderer/data/csv.h"
#include "renderer/data/exr.h"
#include "renderer/data/npy.h"
#include "renderer/data/reading.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/inputs/table_layout.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

// With as many rows in the runtime-sized array as the bytes have room for.
TableLayout layout_to_save(const TypedBuffer& buffer) {
  TableLayout layout = table_layout(buffer.name, buffer.type);
  TablePart& last = layout.parts.back();
  const uint64_t size = buffer.bytes.size();
  if (!last.rows) {
    last.rows = (size - std::min(size, last.lanes[0].offset)) / last.stride;
  } else if (size < buffer.type.size()) {
    reading::refuse("'{}' has {} bytes, and its type needs {}", buffer.name, size,
                    buffer.type.size());
  }
  return layout;
}

double number_of_lane(const TypedBuffer& buffer, const TablePart& part, const TableLane& lane,
                      uint64_t row) {
  return read_numbers(lane.type.scalar(), buffer.bytes.bytes(), lane.offset + row * part.stride)[0];
}

// A member that is in no array, or in a shorter one, leaves the rest of its column empty.
std::string buffer_as_csv(const TypedBuffer& buffer, char separator) {
  const TableLayout layout = layout_to_save(buffer);
  std::vector<std::string> names;
  uint64_t rows = 0;
  for (const TablePart& part : layout.parts) {
    rows = std::max(rows, *part.rows);
    for (const TableLane& lane : part.lanes) {
      names.push_back(layout.name_of(lane));
    }
  }
  CsvWriter csv(names, separator);
  for (uint64_t row = 0; row < rows; ++row) {
    for (const TablePart& part : layout.parts) {
      for (const TableLane& lane : part.lanes) {
        row < *part.rows
            ? csv.add(number_of_lane(buffer, part, lane, row), lane.type.scalar().is_float())
            : csv.skip();
      }
    }
    csv.end_line();
  }
  return csv.finish();
}

// Adds the lengths of arrays, matrices and vectors to `shape`, and gives the dtype of what is left.
std::string dtype_of(Type type, uint64_t last_rows, std::vector<size_t>& shape) {
  if (type.is(TypeKind::buffer)) {
    shape.push_back(last_rows);
    return "'<u4'";
  }
  if (type.is(TypeKind::array) || type.is(TypeKind::matrix) || type.is(TypeKind::vector)) {
    shape.push_back(type.is_runtime_array() ? last_rows : type.count());
    return dtype_of(type.element(), last_rows, shape);
  }
  if (type.is(TypeKind::atomic)) {
    return dtype_of(type.element(), last_rows, shape);
  }
  if (!type.is(TypeKind::structure)) {
    return fmt::format("'<{}{}'",
                       type.is_float()          ? 'f'
                       : type.is(TypeKind::i32) ? 'i'
                                                : 'u',
                       type.size());
  }
  std::string fields;
  for (const Member& member : type.members()) {
    std::vector<size_t> inner;
    const std::string dtype = dtype_of(member.type, last_rows, inner);
    fields += fmt::format("{}('{}', {}{})", fields.empty() ? "" : ", ", member.name, dtype,
                          inner.empty() ? "" : ", " + shape_in_python(inner));
  }
  return '[' + fields + ']';
}

std::string buffer_as_npy(const TypedBuffer& buffer) {
  const TableLayout layout = layout_to_save(buffer);
  std::string data;
  for (const TablePart& part : layout.parts) {
    for (uint64_t row = 0; row < *part.rows; ++row) {
      for (const TableLane& lane : part.lanes) {
        data.append(
            reinterpret_cast<const char*>(buffer.bytes.data()) + lane.offset + row * part.stride,
            lane.type.scalar().size());
      }
    }
  }
  std::vector<size_t> shape;
  const std::string dtype = dtype_of(buffer.type, *layout.parts.back().rows, shape);
  return encode_npy(dtype, shape, data);
}

std::string buffer_as_exr(const TypedBuffer& buffer) {
  const TableLayout layout = layout_to_save(buffer);
  const TablePart& part = layout.parts[0];
  const Type pixel = part.lanes[0].type;
  if (layout.parts.size() > 1 || part.lanes[0].key != part.lanes.back().key ||
      pixel.is(TypeKind::matrix) || !pixel.scalar().is_float()) {
    reading::refuse(
        "an EXR holds a grid of floats or their vectors, and '{}' is {}; save it as .npy or .csv",
        buffer.name, buffer.type.name());
  }
  const uint64_t rows = *part.rows;
  const uint64_t in_row = part.lanes.size() / pixel.count();
  const bool is_picture = rows == uint64_t{buffer.grid[0]} * buffer.grid[1];
  const uint64_t width = in_row > 1   ? in_row
                         : is_picture ? buffer.grid[0]
                                      : static_cast<uint64_t>(std::sqrt(rows));
  if (rows == 0 || (in_row == 1 && !is_picture && width * width != rows)) {
    reading::refuse(
        "the {} elements of '{}' make neither a square nor the picture's size; set that size, or "
        "save them as .npy or .csv",
        rows, buffer.name);
  }
  std::vector<uint32_t> words;
  for (uint64_t row = 0; row < rows; ++row) {
    for (const TableLane& lane : part.lanes) {
      words.push_back(
          std::bit_cast<uint32_t>(static_cast<float>(number_of_lane(buffer, part, lane, row))));
    }
  }
  return encode_exr({.width = static_cast<uint32_t>(width),
                     .height = static_cast<uint32_t>(rows * in_row / width),
                     .channels = pixel.count(),
                     .words = words});
}

}  // namespace

Outcome<std::string> encode_buffer(const TypedBuffer& buffer, std::string_view path) try {
  switch (data_format(path)) {
    case DataFormat::csv:
      return buffer_as_csv(buffer, ',');
    case DataFormat::tsv:
      return buffer_as_csv(buffer, '\t');
    case DataFormat::npy:
      return buffer_as_npy(buffer);
    case DataFormat::exr:
      return buffer_as_exr(buffer);
    case DataFormat::json:
      reading::refuse(
          "JSON has no NaN or infinity, so a buffer is saved as .csv, .npy, .exr or raw bytes");
    default:
      return std::string(buffer.bytes.bytes().begin(), buffer.bytes.bytes().end());
  }
} catch (const Failure& cause) {
  return reading::in_file(path, cause);
}

}  // namespace shadestep
