// Makes each buffer's bytes: a file's or the guesses, and the scene's values on top.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep::guessing {
namespace {

// How many elements of an array are listed as fields.
constexpr uint64_t most_listed_elements = 4;

// How often a column is repeated by each array around it.
std::vector<uint64_t> repeat_counts(const Column& column, const BufferDraft& buffer) {
  std::vector<uint64_t> counts;
  counts.reserve(column.repeats.size());
  for (const Repeat& repeat : column.repeats) {
    counts.push_back(repeat.count != 0 ? repeat.count
                                       : buffer.input.elements.value_or(buffer.size / 4));
  }
  return counts;
}

// The length of the array whose name is most like the count's: `numLights` counts `lights`.
uint32_t counted(const Guesser& guesser, const BufferDraft& home, const Column& count) {
  uint64_t length = 8;
  int best = 0;
  for (const BufferDraft& buffer : guesser.buffers) {
    for (const Column& column : buffer.columns) {
      if (column.repeats.empty()) {
        continue;
      }
      const bool alike = std::ranges::any_of(count.naming.own, [&](const std::string& word) {
        return word.size() > 3 && word != "count" &&
               column.naming.matches("^" + word.substr(0, 4) + "*");
      });
      const int score =
          (alike ? 4 : 0) + (&buffer == &home ? 2 : 0) + (column.repeats[0].count == 0 ? 1 : 0);
      if (score > best) {
        best = score;
        length = repeat_counts(column, buffer)[0];
      }
    }
  }
  return static_cast<uint32_t>(length);
}

void fill_column(const Guesser& guesser, const BufferDraft& buffer, const Column& column,
                 uint32_t salt, Values& values, std::span<uint8_t> bytes) {
  const std::vector<uint64_t> counts = repeat_counts(column, buffer);
  uint64_t total = 1;
  for (const uint64_t count : counts) {
    total *= count;
  }
  Which which{.elements = column.meaning == Meaning::count ? counted(guesser, buffer, column)
                                                           : static_cast<uint32_t>(total),
              .salt = salt};
  const uint32_t packed = is_from_mesh(column.meaning) && column.type.is(TypeKind::f32)
                              ? packed_components(column.meaning)
                              : 1;
  const Type type = packed > 1 ? Store::vector(column.type, packed) : column.type;
  const bool varies = varies_by_element(column.meaning);
  const bool is_preset = column.meaning == Meaning::preset && !column.preset.empty();
  std::span<const double> numbers = column.preset.first(is_preset ? scalar_count(type) : 0);
  for (uint64_t i = 0; i < total; ++i) {
    uint64_t offset = column.offset;
    for (uint64_t rest = i, level = counts.size(); level-- > 0; rest /= counts[level]) {
      offset += rest % counts[level] * column.repeats[level].stride;
    }
    which.element = static_cast<uint32_t>(i / packed);
    numbers = numbers.empty() || varies ? values.of(column.meaning, type, which) : numbers;
    write_numbers(column.type, packed > 1 ? numbers.subspan(i % packed, 1) : numbers, bytes,
                  offset);
  }
}

std::vector<uint8_t> guessed_bytes(const Guesser& guesser, const BufferDraft& buffer,
                                   Values& values) {
  std::vector<uint8_t> bytes(buffer.size);
  // Colours take turns through the palette. Other salts come from the name, so that an edit
  // elsewhere leaves the data alone.
  uint32_t colours = 0;
  for (const Column& column : buffer.columns) {
    uint32_t salt = 0;
    for (const char letter : column.key) {
      salt = salt * 31 + static_cast<uint8_t>(letter);
    }
    if (column.meaning != Meaning::zero) {
      fill_column(guesser, buffer, column, column.meaning == Meaning::color ? colours++ : salt,
                  values, bytes);
    }
  }
  return bytes;
}

// Why the numbers do not fit the rows, or nothing. They may be one for all, one row's for each, or
// all in order.
std::string misfit(std::span<const BufferRow> rows, const Numbers& numbers, size_t total) {
  const Type first = rows[0].type;
  const bool alike =
      std::ranges::all_of(rows, [&](const BufferRow& row) { return row.type == first; });
  const bool one_for_all = numbers.size() == 1 || (alike && numbers.size() == scalar_count(first));
  if (!one_for_all && numbers.size() != total) {
    return fmt::format("it takes {} number{}, not {}", total, total == 1 ? "" : "s",
                       numbers.size());
  }
  std::span<const double> rest = numbers;
  for (const BufferRow& row : one_for_all&& alike ? rows.first(1) : rows) {
    const auto own = one_for_all ? rest : rest.first(scalar_count(row.type));
    if (std::string why = out_of_range(row.type, own); !why.empty()) {
      return why;
    }
    rest = rest.subspan(one_for_all ? 0 : own.size());
  }
  return "";
}

bool has_values(const Scene& scene, const BufferInput& buffer) {
  const auto first = scene.values.lower_bound(buffer.name);
  return first != scene.values.end() && first->first.starts_with(buffer.name);
}

// Wider paths go first, so that `lights[2].color` wins over `lights[].color`.
std::set<std::string> apply_values(Guesser& guesser, const BufferRows& rows,
                                   std::span<uint8_t> bytes) {
  std::vector<std::pair<std::string, std::vector<BufferRow>>> choices;
  for (const auto& [path, numbers] : guesser.scene.values) {
    if (std::vector<BufferRow> found = rows.find(path); !found.empty()) {
      choices.emplace_back(path, std::move(found));
    }
  }
  std::ranges::stable_sort(choices, std::greater{}, [](const auto& c) { return c.second.size(); });
  std::set<std::string> chosen;
  for (const auto& [path, found] : choices) {
    const Numbers& numbers = guesser.scene.values.at(path);
    const size_t total = scalars_in(found);
    if (std::string why = misfit(found, numbers, total); !why.empty()) {
      guesser.inputs.unused[path] = std::move(why);
      continue;
    }
    guesser.used_keys.emplace(&guesser.scene.values, path);
    std::span<const double> rest = numbers;
    for (const BufferRow& row : found) {
      write_numbers(row.type, rest.first(std::min<size_t>(rest.size(), scalar_count(row.type))),
                    bytes, row.offset);
      rest = numbers.size() == total ? rest.subspan(scalar_count(row.type)) : rest;
      chosen.insert(row.path);
    }
  }
  return chosen;
}

// A buffer cannot hold a bool, so a switch is an integer that is named like one.
Widget widget_of(const Column& column, const Numbers& value, bool given) {
  const Meaning meaning = column.meaning;
  if (column.type.is_integer() && (value[0] == 0 || value[0] == 1) &&
      column.naming.matches("enable*|disable*|use|is|has|show|flip|invert*|visible|active")) {
    return Widget::toggle;
  }
  const bool follows = is_live(meaning) || is_from_camera(meaning) || is_from_mesh(meaning);
  const bool is_colour = meaning == Meaning::one && column.naming.matches("color*|colour*");
  return widget_for(is_colour          ? Meaning::color
                    : given && follows ? Meaning::zero
                                       : meaning,
                    column.type);
}

// In order of offset, with the first few elements of the outermost array.
std::vector<InputField> list_fields(const BufferDraft& buffer, std::span<const uint8_t> bytes,
                                    const std::set<std::string>& chosen, bool from_file) {
  std::map<uint64_t, InputField> fields;
  for (const Column& column : buffer.columns) {
    const uint64_t count = column.repeats.empty() ? 1 : repeat_counts(column, buffer)[0];
    for (uint64_t i = 0; i < std::min(count, most_listed_elements); ++i) {
      std::string path = column.key;
      for (uint64_t index = i; path.find("[]") != std::string::npos; index = 0) {
        path.insert(path.find("[]") + 1, std::to_string(index));
      }
      const uint64_t offset = column.offset + (i == 0 ? 0 : i * column.repeats[0].stride);
      const bool given = from_file || chosen.contains(path);
      const Numbers value = read_numbers(column.type, bytes, offset);
      fields[offset] = {path,
                        column.key,
                        column.type,
                        value,
                        column.meaning,
                        widget_of(column, value, given),
                        given ? "" : column.guess};
    }
  }
  std::vector<InputField> listed;
  listed.reserve(fields.size());
  for (auto& [offset, field] : fields) {
    listed.push_back(std::move(field));
  }
  return listed;
}

}  // namespace

void fill_buffers(Guesser& guesser, Values& values) {
  for (BufferDraft& buffer : guesser.buffers) {
    auto& list = buffer.is_immediate ? guesser.inputs.immediates : guesser.inputs.buffers;
    BufferInput input = buffer.input;
    const BufferInput* old = guesser.previous != nullptr && !buffer.is_immediate &&
                                     list.size() < guesser.previous->buffers.size()
                                 ? &guesser.previous->buffers[list.size()]
                                 : nullptr;
    for (const Column& column : buffer.columns) {
      guesser.used_keys.emplace(&guesser.scene.meanings, column.key);
    }
    if (guesser.only_moved && old != nullptr &&
        std::ranges::none_of(buffer.columns, can_move, &Column::meaning)) {
      input.bytes = old->bytes;
      input.fields = old->fields;
    } else {
      const bool from_file = !input.bytes.empty();
      const BufferRows rows(input.name, input.type, buffer.size);
      std::set<std::string> chosen;
      if (!from_file || has_values(guesser.scene, input)) {
        std::vector<uint8_t> bytes =
            from_file ? input.bytes.as<uint8_t>() : guessed_bytes(guesser, buffer, values);
        chosen = apply_values(guesser, rows, bytes);
        input.bytes = Blob(std::move(bytes));
      }
      input.fields = list_fields(buffer, input.bytes.bytes(), chosen, from_file);
      input.bytes = old != nullptr && old->bytes == input.bytes ? old->bytes : input.bytes;
    }
    list.push_back(std::move(input));
  }
}

}  // namespace shadestep::guessing
