#include "renderer/inputs/file_contents.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tree/store.h"
#include "renderer/inputs/columns.h"
#include "renderer/inputs/number_table.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

// Where a file's numbers go: into `head` once, and then into `element` again and again.
struct Destination {
  std::string name;
  std::vector<BufferRow> head;
  std::vector<BufferRow> element;
  uint64_t start = 0;  // Of the first element.
  uint64_t stride = 0;
  std::optional<uint64_t> elements;  // Unless the file decides.
};

std::string_view text_of(const Blob& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Failure unfit(const BufferChoice& choice, std::string_view cause) {
  return {FailureKind::usage, fmt::format("{} {}", choice.file, cause)};
}

// Numbers are taken in order, so a header that names the members in another is a mistake.
std::string misplaced_column(const NumberTable& table, const std::vector<BufferRow>& element) {
  std::vector<std::string> wanted;
  for (const BufferRow& row : element) {
    for (uint32_t i = 0; i < scalar_count(row.type); ++i) {
      const bool is_lone_vector = element.size() == 1 && row.type.is(TypeKind::vector);
      wanted.push_back(is_lone_vector ? std::string(1, "xyzw"[i])
                                      : row.path.substr(row.path.rfind('.') + 1));
    }
  }
  for (size_t i = 0; i < table.names.size(); ++i) {
    const auto place = std::ranges::find(wanted, table.names[i]);
    if (place != wanted.end() && wanted[i] != table.names[i]) {
      return fmt::format("has '{}' in column {}, but it belongs in column {}", *place, i + 1,
                         place - wanted.begin() + 1);
    }
  }
  return "";
}

// Why the table's shape is not the destination's, or nothing.
std::string wrong_shape(const NumberTable& table, const Destination& to) {
  const size_t head = scalars_in(to.head);
  const size_t each = scalars_in(to.element);
  const size_t given = table.numbers.size();
  if (table.commas_may_be_decimal && each == 1 && to.element[0].type.is_float()) {
    return "has lines like 1,5, which may be one number or two; write 1.5 or 1, 5";
  }
  const bool divides = table.columns == 0 || table.columns % each == 0 || each % table.columns == 0;
  if (head == 0 && (table.names.empty() ? !divides : table.columns != each)) {
    return fmt::format("has {} columns, but an element of '{}' takes {}", table.columns, to.name,
                       each);
  }
  if (to.elements && given != *to.elements * each) {
    return fmt::format("has {} numbers, but '{}' takes {}", given, to.name, *to.elements * each);
  }
  if (given < head + each || (given - head) % each != 0) {
    return fmt::format("has {} numbers, but '{}' takes {}{} for each element", given, to.name,
                       head == 0 ? "" : fmt::format("{} and then ", head), each);
  }
  return head == 0 ? misplaced_column(table, to.element) : "";
}

Outcome<Blob> laid_out(const BufferChoice& choice, const Destination& to) {
  const Outcome<NumberTable> table = read_number_table(text_of(choice.bytes), choice.file);
  if (!table) {
    return table.failure();
  }
  if (const std::string why = wrong_shape(*table, to); !why.empty()) {
    return unfit(choice, why);
  }
  std::span<const double> rest = table->numbers;
  const uint64_t elements = (rest.size() - scalars_in(to.head)) / scalars_in(to.element);
  const uint64_t size = round_up(to.start + elements * to.stride, 4);
  if (size > limits::buffer_bytes) {
    return unfit(choice, fmt::format("would take {} bytes, and the limit is {} MiB", size,
                                     limits::buffer_bytes >> 20U));
  }
  std::vector<uint8_t> bytes(size);
  for (uint64_t i = 0; i <= elements; ++i) {
    for (const BufferRow& row : i == 0 ? to.head : to.element) {
      const std::span<const double> numbers = rest.first(scalar_count(row.type));
      if (const std::string why = out_of_range(row.type, numbers); !why.empty()) {
        return unfit(choice, fmt::format("does not fit '{}': {}", row.key, why));
      }
      write_numbers(row.type, numbers, bytes, row.offset + (i == 0 ? 0 : (i - 1) * to.stride));
      rest = rest.subspan(numbers.size());
    }
  }
  return Blob(std::move(bytes));
}

Destination destination_in(const ResourceInput& buffer) {
  Destination to{.name = buffer.name};
  if (const std::optional<Tail> tail = tail_of(buffer.type)) {
    to.start = tail->offset;
    to.stride = tail->stride;
  } else {
    to.elements = buffer.type.is(TypeKind::array) ? buffer.type.count() : 1;
    to.stride = buffer.type.size() / *to.elements;
  }
  const BufferRows rows(buffer.name, buffer.type, to.start + to.stride);
  for (uint64_t i = 0; i < rows.size() && rows[i].offset < to.start + to.stride; ++i) {
    (rows[i].offset < to.start ? to.head : to.element).push_back(rows[i]);
  }
  return to;
}

}  // namespace

bool holds_numbers(const BufferChoice& choice) {
  return is_number_table(text_of(choice.bytes), choice.file);
}

Outcome<Blob> bytes_from_file(const BufferChoice& choice, const ResourceInput& buffer) {
  const std::optional<Tail> tail = tail_of(buffer.type);
  const uint64_t least = tail ? tail->offset + tail->stride : buffer.type.size();
  if (is_number_table(text_of(choice.bytes), choice.file)) {
    return least <= limits::buffer_bytes
               ? laid_out(choice, destination_in(buffer))
               : unfit(choice, fmt::format("cannot fill '{}', which is past the limit of {} MiB",
                                           buffer.name, limits::buffer_bytes >> 20U));
  }
  if (choice.bytes.size() < least) {
    return unfit(choice, fmt::format("has {} bytes, but '{}' of type {} needs at least {}",
                                     choice.bytes.size(), buffer.name, buffer.type.name(), least));
  }
  return choice.bytes;
}

Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute) {
  const Type type = stored_type(attribute);
  if (is_number_table(text_of(choice.bytes), choice.file)) {
    return laid_out(choice, {.name = attribute.key,
                             .element = {{attribute.key, attribute.key, type}},
                             .stride = type.size()});
  }
  if (choice.bytes.empty() || choice.bytes.size() % type.size() != 0) {
    return unfit(choice, fmt::format("has {} bytes, but attribute '{}' takes {} for each {}",
                                     choice.bytes.size(), attribute.key, type.size(),
                                     attribute.per_instance ? "instance" : "vertex"));
  }
  return choice.bytes;
}

Type stored_type(const AttributeInput& attribute) {
  const Type scalar = attribute.type.scalar();
  return Store::vector(scalar.is_float() ? Store::basic(TypeKind::f32) : scalar,
                       attribute.type.count());
}

}  // namespace shadestep::guessing
