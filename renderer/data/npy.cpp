#include "renderer/data/npy.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <utility>

#include "compiler/tree/half.h"
#include "renderer/data/limits.h"
#include "renderer/data/reading.h"

namespace shadestep {
namespace {

using reading::refuse;

constexpr std::string_view npy_mark = "\x93NUMPY";
constexpr size_t largest_extent = size_t{1} << 32U;

// The header is a Python literal of strings, whole numbers, tuples, lists and a dictionary.
struct HeaderValue {
  std::string_view word;
  std::vector<HeaderValue> items;  // A dictionary's keys and values take turns.

  const HeaderValue& operator[](std::string_view key) const {
    for (size_t i = 0; i + 1 < items.size(); i += 2) {
      if (items[i].word == key) {
        return items[i + 1];
      }
    }
    refuse("its header has no '{}'", key);
  }

  static HeaderValue take(std::string_view& text, int depth) {
    const auto skip = [&](size_t count) {
      text.remove_prefix(std::min(text.find_first_not_of(" ,:\n", count), text.size()));
    };
    if (text.empty() || depth > limits::number_nesting) {
      refuse("its header is damaged");
    }
    HeaderValue value;
    if (text.find_first_of("[({") == 0) {
      for (skip(1); text.empty() || std::string_view("])}").find(text[0]) > 2;) {
        value.items.push_back(take(text, depth + 1));
      }
      skip(1);
    } else if (text[0] == '\'' || text[0] == '"') {
      value.word = text.substr(1, text.find(text[0], 1) - 1);
      skip(value.word.size() + 2);
    } else {
      value.word = text.substr(0, text.find_first_of(" ,:])}", 1));
      skip(value.word.size());
    }
    return value;
  }
};

size_t extent_in(std::string_view word) {
  size_t extent = 0;
  if (std::from_chars(word.data(), word.data() + word.size(), extent).ec != std::errc{}) {
    refuse("its header has '{:.40}' in place of a size", word);
  }
  return std::min(extent, largest_extent);
}

// Saturates, far above any file's size.
size_t times(size_t a, size_t b) {
  return b == 0 || a < largest_extent / b ? a * b : largest_extent;
}

std::vector<size_t> shape_in(const HeaderValue& tuple, size_t& count) {
  std::vector<size_t> shape;
  count = 1;
  for (const HeaderValue& extent : tuple.items) {
    count = times(count, shape.emplace_back(extent_in(extent.word)));
  }
  return shape;
}

template <typename T>
double number_at(const std::array<char, 16>& bytes) {
  T value{};
  std::memcpy(&value, bytes.data(), sizeof value);
  return static_cast<double>(value);
}

double half_at(const std::array<char, 16>& bytes) {
  return from_half_bits(static_cast<uint16_t>(number_at<uint16_t>(bytes)));
}

struct NumberType {
  std::string_view name;
  double (*read)(const std::array<char, 16>&);
  NumberKind kind = NumberKind::real;
  size_t parts = 1;  // A complex number has two.
};
constexpr NumberType number_types[] = {
    {"b1", number_at<uint8_t>, NumberKind::unsigned_integer},
    {"u1", number_at<uint8_t>, NumberKind::byte},
    {"u2", number_at<uint16_t>, NumberKind::u16},
    {"u4", number_at<uint32_t>, NumberKind::unsigned_integer},
    {"u8", number_at<uint64_t>, NumberKind::unsigned_integer},
    {"i1", number_at<int8_t>, NumberKind::signed_integer},
    {"i2", number_at<int16_t>, NumberKind::signed_integer},
    {"i4", number_at<int32_t>, NumberKind::signed_integer},
    {"i8", number_at<int64_t>, NumberKind::signed_integer},
    {"f2", half_at},
    {"f4", number_at<float>},
    {"f8", number_at<double>},
    {"f16", number_at<long double>},
    {"c8", number_at<float>, NumberKind::real, 2},
    {"c16", number_at<double>, NumberKind::real, 2},
};

// One named field of a record, or the whole of a plain array's item.
struct RecordField {
  std::string name;
  std::string_view dtype;
  const NumberType* type = nullptr;  // None for text, dates and padding.
  size_t size = 0;                   // Of one number.
  std::vector<size_t> offsets;       // Of each of its numbers in the record.
  size_t columns = 0;
};

RecordField plain_field(std::string_view dtype, size_t& size) {
  if (dtype.size() < 2 || dtype[1] == 'O') {
    refuse("it holds Python objects; save an array of numbers");
  }
  size = times(extent_in(dtype.substr(2)), dtype[1] == 'U' ? 4 : 1);
  RecordField field{.dtype = dtype};
  if (const auto* type = std::ranges::find(number_types, dtype.substr(1), &NumberType::name);
      type != std::end(number_types)) {
    field.type = type;
    field.size = size / type->parts;
    field.offsets = {0, field.size};
    field.offsets.resize(type->parts);
    field.columns = type->parts > 1 ? type->parts : 0;
  }
  return field;
}

// `room` is the size of the data, which no record can be larger than.
std::vector<RecordField> fields_in(const HeaderValue& dtype, size_t room, size_t& size) {
  if (dtype.items.empty()) {
    return {plain_field(dtype.word, size)};
  }
  std::vector<RecordField> fields;
  size = 0;
  for (const HeaderValue& member : dtype.items) {
    if (member.items.size() < 2) {
      refuse("its header is damaged");
    }
    const HeaderValue& titled = member.items[0];
    const std::string_view name = titled.items.empty() ? titled.word : titled.items.back().word;
    size_t each = 0;
    size_t count = 1;
    std::vector<RecordField> inner = fields_in(member.items[1], room, each);
    const auto shape = shape_in(member.items.size() > 2 ? member.items[2] : HeaderValue{}, count);
    if (size + times(count, std::max<size_t>(each, 1)) > room) {
      refuse("it is empty, or cut short");
    }
    for (RecordField& field : inner) {
      const std::vector<size_t> within = std::exchange(field.offsets, {});
      for (size_t i = 0; i < count * within.size(); ++i) {
        field.offsets.push_back(size + i / within.size() * each + within[i % within.size()]);
      }
      field.name = fmt::format("{}{}{}", name, field.name.empty() ? "" : ".", field.name);
      field.columns = field.columns == 0 && !shape.empty() ? shape.back() : field.columns;
      if (!name.empty()) {
        fields.push_back(std::move(field));
      }
    }
    size += count * each;
  }
  return fields;
}

// Where Fortran's order has the item that is at `index` in C's.
size_t fortran_index(size_t index, std::span<const size_t> shape) {
  size_t place = 0;
  for (size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) {
    place = place * shape[axis] + index % shape[axis];
  }
  return place;
}

// Leaves the data in `bytes`.
HeaderValue take_header(std::string_view& bytes) {
  if (!is_npy(bytes) || bytes.size() < 12) {
    refuse("{}", bytes.starts_with("PK") ? "it is an .npz archive; save one array with numpy.save"
                                         : "it is not an NPY file");
  }
  const int version = static_cast<uint8_t>(bytes[npy_mark.size()]);
  if (version < 1 || version > 3) {
    refuse("it is of NPY version {}, and only 1 to 3 are read", version);
  }
  uint32_t length = 0;
  const size_t length_size = version == 1 ? 2 : 4;
  std::memcpy(&length, &bytes[8], length_size);
  bytes.remove_prefix(8 + length_size);
  if (length > std::min<size_t>(bytes.size(), 1U << 20U)) {
    refuse("its header is damaged");
  }
  std::string_view text = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return HeaderValue::take(text, 0);
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with(npy_mark); }

NumberTable read_npy(std::string_view bytes) {
  const HeaderValue header = take_header(bytes);
  size_t count = 0;
  size_t size = 0;
  const std::vector<size_t> shape = shape_in(header["shape"], count);
  const std::vector<RecordField> fields = fields_in(header["descr"], bytes.size(), size);
  const bool is_fortran = header["fortran_order"].word == "True";
  if (times(count, size) != bytes.size()) {
    refuse("it has {} bytes of data, but its shape of {} takes {}", bytes.size(),
           shape_in_python(shape), times(count, size));
  }
  NumberTable table{.shape = shape};
  size_t total = 0;
  for (const RecordField& field : fields) {
    Series& series =
        table.series.emplace_back(Series{.name = field.name, .columns = field.columns});
    if (field.type == nullptr) {
      series.fault = fmt::format("its dtype '{:.40}' is not of numbers", field.dtype);
      continue;
    }
    total += count * field.offsets.size();
    if (total > limits::array_numbers) {
      refuse("it has more than the limit of {} numbers", limits::array_numbers);
    }
    table.kind = field.type->kind;
    series.numbers.reserve(count * field.offsets.size());
    for (size_t i = 0; i < count; ++i) {
      const char* record = &bytes[(is_fortran ? fortran_index(i, shape) : i) * size];
      for (const size_t offset : field.offsets) {
        std::array<char, 16> number{};
        std::memcpy(number.data(), record + offset, field.size);
        std::reverse(number.data(), number.data() + (field.dtype[0] == '>' ? field.size : 0));
        series.numbers.push_back(field.type->read(number));
      }
    }
  }
  if (fields.size() == 1 && fields[0].name.empty()) {
    table.shape.insert(table.shape.end(), fields[0].columns > 0 ? 1 : 0, fields[0].columns);
    table.series[0].columns = table.shape.size() > 1 ? table.shape.back() : 0;
  }
  return table;
}

std::string shape_in_python(std::span<const size_t> shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

std::string encode_npy(std::string_view dtype, std::span<const size_t> shape,
                       std::string_view data) {
  constexpr size_t alignment = 64;
  std::string header = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': {}, }}", dtype,
                                   shape_in_python(shape));
  // Only version 3 takes names in UTF-8.
  const bool is_plain = header.size() < 60000 &&
                        std::ranges::all_of(header, [](unsigned char c) { return c < 0x80; });
  const size_t length_size = is_plain ? 2 : 4;
  header.append(alignment - 1 - (8 + length_size + header.size()) % alignment, ' ') += '\n';
  std::string file = fmt::format("{}{}{}", npy_mark, is_plain ? '\1' : '\3', '\0');
  for (size_t byte = 0; byte < length_size; ++byte) {
    file += static_cast<char>(header.size() >> (8 * byte));
  }
  return file.append(header).append(data);
}

}  // namespace shadestep
