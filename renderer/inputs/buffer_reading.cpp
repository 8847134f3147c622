// Lays a file's numbers out as a buffer.

#include "renderer/data/reading.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/inputs/columns.h"
#include "renderer/inputs/table_matching.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

Blob laid_out(NumberTable table, const TableLayout& layout) {
  const ColumnMatches matching = match_table(table, layout, Missing::refused);
  const TablePart& last = layout.parts.back();
  const uint64_t size =
      round_up(last.rows ? layout.type.size()
                         : last.lanes[0].offset + matching.elements.value_or(1) * last.stride,
               4);
  if (size > limits::buffer_bytes) {
    reading::refuse("would take {} bytes, and the limit is {} MiB", size,
                    limits::buffer_bytes >> 20U);
  }
  std::vector<uint8_t> bytes(size);
  for (const LaneNumbers& numbers : matching.lanes) {
    const Type scalar = numbers.lane->type.scalar();
    for (uint64_t row = 0; row < numbers.rows; ++row) {
      const double number[] = {numbers[row]};
      if (const std::string why = out_of_range(scalar, number); !why.empty()) {
        reading::refuse("does not fit '{}': {}", numbers.lane->key, why);
      }
      write_numbers(scalar, number, bytes, numbers.lane->offset + row * numbers.stride);
    }
  }
  return Blob(std::move(bytes));
}

}  // namespace

Outcome<Blob> decode_buffer(const Blob& file, std::string_view path, const std::string& name,
                            Type type, Repeated repeated) try {
  const std::string_view contents(reinterpret_cast<const char*>(file.data()), file.size());
  const uint64_t least = guessing::least_size(type);
  if (!is_number_table(contents, path)) {
    if (repeated == Repeated::no && file.size() < least) {
      reading::refuse("has {} bytes, but '{}' of type {} needs at least {}", file.size(), name,
                      type.name(), least);
    }
    return file;
  }
  if (least > limits::buffer_bytes) {
    reading::refuse("cannot fill '{}', which is past the limit of {} MiB", name,
                    limits::buffer_bytes >> 20U);
  }
  Outcome<NumberTable> table = read_number_table(contents, path);
  if (!table) {
    return table.failure();
  }
  if (repeated == Repeated::flat && table->has_header) {
    join_columns(*table);
  }
  return laid_out(*std::move(table), table_layout(name, type, repeated));
} catch (const Failure& cause) {
  return Failure(cause.kind, fmt::format("{} {}", path, cause.message()));
}

}  // namespace shadestep
