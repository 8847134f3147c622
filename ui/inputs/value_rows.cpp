#include "ui/inputs/value_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tree/half.h"
#include "renderer/inputs/typed_bytes.h"
#include "ui/inputs/member_paths.h"
#include "ui/inputs/pasting.h"
#include "ui/inputs/setting_rows.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr size_t most_feeding_columns = 256;

NumberRange range_of(Type type) {
  const Type scalar = type.scalar();
  if (scalar.is(TypeKind::f16)) {
    return {false, -largest_f16, largest_f16};
  }
  const double low = scalar.is(TypeKind::i32) ? -0x1p31 : 0;
  return scalar.is_float() ? NumberRange{} : NumberRange{true, low, low + 0x1p32 - 1};
}

Numbers fitted(Numbers numbers, NumberRange range) {
  for (double& number : numbers) {
    if (range.whole || std::isfinite(number)) {
      number = std::clamp(range.whole ? std::round(number) : number, range.low, range.high);
    }
  }
  return numbers;
}

Control control_for(Widget widget) {
  switch (widget) {
    case Widget::toggle:
      return Control::toggle;
    case Widget::color:
      return Control::color;
    case Widget::direction:
      return Control::direction;
    default:
      return Control::numbers;
  }
}

InputRow numbers_row(std::string label, const std::string& key, Type type, Numbers value) {
  const NumberRange range = range_of(type);
  return {.id = key,
          .label = std::move(label),
          .about = fmt::format("`{}: {}`", key, type.name()),
          .value = std::move(value),
          .range = range,
          .set = [key, range](Scene& scene, const Numbers& numbers) {
            erase_within(scene.values, key);
            scene.values[key] = fitted(numbers, range);
          }};
}

bool suits(Meaning meaning, Type type, bool is_attribute) {
  if (type.is(TypeKind::matrix)) {
    return is_matrix(meaning) || meaning == Meaning::zero || meaning == Meaning::random;
  }
  return !is_matrix(meaning) && (is_attribute || !is_from_mesh(meaning));
}

InputRow meaning_row(const Scene& scene, const InputField& field, bool is_attribute) {
  const auto chosen = scene.meanings.find(field.key);
  const Meaning current = chosen != scene.meanings.end() ? chosen->second : field.meaning;
  InputRow row{.control = Control::choice,
               .id = "meaning",
               .label = "stands for",
               .about = "What it means. Its value follows from that."};
  std::vector<Meaning> offered;
  for (size_t i = 0; i < spellings(current).size(); ++i) {
    const auto meaning = static_cast<Meaning>(i);
    if (meaning == current) {
      row.value = {static_cast<double>(offered.size())};
    } else if (!suits(meaning, field.type, is_attribute)) {
      continue;
    }
    offered.push_back(meaning);
    row.choices.push_back({std::string(spelling(meaning)), std::string(description(meaning))});
  }
  // An attribute's choices begin with the mesh's, which are the last meanings.
  if (is_attribute) {
    const auto others = std::ranges::find_if(offered, is_from_mesh) - offered.begin();
    std::ranges::rotate(offered, offered.begin() + others);
    std::ranges::rotate(row.choices, row.choices.begin() + others);
    row.value = {static_cast<double>(std::ranges::find(offered, current) - offered.begin())};
  }
  row.set = [key = field.key, offered](Scene& in, const Numbers& index) {
    erase_within(in.values, key);
    in.meanings[key] = offered[static_cast<size_t>(index[0])];
  };
  return row;
}

// Only the first few elements of an array are fields, and they speak for the rest.
const InputField* field_for(const BufferInput& buffer, const BufferRow& member) {
  const InputField* best = nullptr;
  for (const InputField& field : buffer.fields) {
    if (field.path == member.path) {
      return &field;
    }
    if (field.key == member.key && (best == nullptr || best->guess.empty())) {
      best = &field;
    }
  }
  return best;
}

std::vector<InputRow> matrix_columns(const InputRow& whole, Type type) {
  std::vector<InputRow> rows;
  for (uint32_t column = 0; column < type.count(); ++column) {
    const ptrdiff_t first = ptrdiff_t{column} * type.rows();
    const std::string label = fmt::format("column {}", column);
    rows.push_back(
        {.id = label,
         .label = label,
         .value = {whole.value.begin() + first, whole.value.begin() + first + type.rows()},
         .range = whole.range,
         .set = [whole, first](Scene& scene, const Numbers& numbers) {
           Numbers all = whole.value;
           std::ranges::copy(numbers, all.begin() + first);
           whole.set(scene, all);
         }});
  }
  return rows;
}

std::vector<InputRow> member_details(const Scene& scene, const InputField& field,
                                     const BufferRow& member, const InputRow& plain) {
  std::vector<InputRow> rows{meaning_row(scene, field, false)};
  if (member.type.is(TypeKind::matrix)) {
    std::ranges::move(matrix_columns(plain, member.type), std::back_inserter(rows));
  } else if (member.key != member.path) {
    rows.push_back(numbers_row("every element", member.key, member.type, plain.value));
    rows.back().control = plain.control;
  }
  return rows;
}

// The narrowest choice goes first, so that one element can go back to what all the others have.
void forget_member(Scene& scene, const BufferRow& member) {
  const size_t before = scene.values.size();
  erase_within(scene.values, member.path);
  if (scene.values.size() == before && std::erase_if(scene.values, [&](const auto& entry) {
                                         return key_reaches(entry.first, member.path);
                                       }) == 0) {
    scene.meanings.erase(member.key);
  }
}

std::vector<std::string> columns_that_could_feed(const Inputs& inputs, Type type) {
  std::vector<std::string> keys;
  for (const BufferInput& buffer : inputs.buffers) {
    if (!buffer.in_compute || !buffer.writable()) {
      continue;
    }
    for (const BufferColumn& column :
         BufferRows(buffer.name, buffer.type, buffer.bytes.size()).columns(most_feeding_columns)) {
      if (column.arrays.size() == 1 && column.type == type) {
        keys.push_back(column.key);
      }
    }
  }
  return keys;
}

std::vector<InputRow> attribute_details(const Scene& scene, const Inputs& inputs,
                                        const AttributeInput& attribute, Numbers value) {
  std::vector<InputRow> rows{
      meaning_row(scene, attribute, true),
      numbers_row("one value", attribute.path, attribute.type, std::move(value)),
      setting_row({"per instance", "Whether it changes with the instance, and not the vertex."},
                  attribute.per_instance,
                  [key = attribute.key](Scene& in) -> bool& { return in.per_instance[key]; })};
  if (auto writers = columns_that_could_feed(inputs, attribute.type); !writers.empty()) {
    rows.push_back(feed_row(scene, attribute.key, attribute.fed_by ? attribute.fed_by->key : "",
                            std::move(writers)));
  }
  return rows;
}

}  // namespace

InputRow member_row(const Scene& scene, const BufferInput& buffer, const BufferRow& member) {
  const auto given = scene.values.find(member.path);
  const bool whole = given != scene.values.end() &&
                     given->second.size() == scalar_count(member.type) &&
                     out_of_range(member.type, given->second).empty();
  InputRow row = numbers_row(
      std::string(path_within(buffer.name, member.path)), member.path, member.type,
      whole ? given->second : read_numbers(member.type, buffer.bytes.bytes(), member.offset));
  row.takes_paste = paste_targets(buffer, member.path);
  const bool has_value = std::ranges::any_of(
      scene.values, [&](const auto& entry) { return key_reaches(entry.first, member.path); });
  const InputField* field = field_for(buffer, member);
  if (field != nullptr) {
    row.control = control_for(field->widget);
    row.details = [&scene, field, member, plain = row] {
      return member_details(scene, *field, member, plain);
    };
  }
  const bool from_meaning = field != nullptr && !has_value &&
                            (!field->guess.empty() || scene.meanings.contains(member.key));
  if (from_meaning) {
    row.guess = field->guess;
    row.follows = field->widget == Widget::live     ? "live"
                  : field->widget == Widget::camera ? "camera"
                                                    : "";
  }
  if (member.type.is(TypeKind::matrix)) {
    row.control = Control::summary;
    row.text = from_meaning ? spelling(field->meaning) : numbers_text(member.type, row.value);
  }
  if (has_value || scene.meanings.contains(member.key)) {
    row.forget = [member](Scene& in) { forget_member(in, member); };
  }
  return row;
}

InputRow override_row(const Scene& scene, const InputField& field) {
  const auto given = scene.overrides.find(field.path);
  InputRow row = numbers_row(field.path, field.path, field.type,
                             given != scene.overrides.end() ? Numbers{given->second} : field.value);
  row.control = control_for(field.widget);
  row.set = [name = field.path, range = row.range](Scene& in, const Numbers& numbers) {
    in.overrides[name] = fitted(numbers, range)[0];
  };
  if (given != scene.overrides.end()) {
    row.forget = [name = field.path](Scene& in) { in.overrides.erase(name); };
  } else {
    row.guess = field.guess;
  }
  if (row.value.empty()) {
    row.value = {0};
    row.details = [plain = row] { return std::vector{plain}; };
    row.control = Control::summary;
    row.text = "its default, which other overrides decide";
  }
  return row;
}

InputRow attribute_row(const Scene& scene, const Inputs& inputs, const AttributeInput& attribute) {
  const auto given = scene.values.find(attribute.path);
  const size_t numbers = given != scene.values.end() ? given->second.size() : 0;
  const uint32_t each = attribute.type.count();
  InputRow row = numbers_row(attribute.path, attribute.path, attribute.type,
                             numbers == each && out_of_range(attribute.type, given->second).empty()
                                 ? given->second
                                 : attribute.value);
  row.details = [&scene, &inputs, &attribute, value = row.value] {
    return attribute_details(scene, inputs, attribute, value);
  };
  const auto wire = scene.attributes.find(attribute.key);
  const std::string& source = wire != scene.attributes.end() ? wire->second.from : attribute.key;
  const bool has_file = !attribute.from_file.empty() && scene.buffers.contains(source);
  if (attribute.fed_by || numbers == 0 || numbers > each) {
    row.control = Control::summary;
    row.text = attribute.fed_by ? "from " + attribute.fed_by->key
               : numbers > 0    ? fmt::format("a list of {}", numbers / each)
               : has_file       ? file_name(scene.buffers.at(source).file)
                                : std::string(spelling(attribute.meaning));
    row.text += attribute.per_instance ? ", per instance" : "";
  }
  const std::string& key = attribute.key;
  row.takes_file = key;
  row.takes_paste = {{key, attribute.type}};
  if (numbers > 0 || has_file || scene.meanings.contains(key) || scene.per_instance.contains(key) ||
      scene.feeds.contains(key)) {
    row.forget = [key, has_file](Scene& in) {
      if (has_file) {
        in.buffers.erase(key);
        in.attributes.erase(key);
      }
      in.values.erase(key);
      in.meanings.erase(key);
      in.per_instance.erase(key);
      in.feeds.erase(key);
    };
  } else {
    row.guess = attribute.guess;
  }
  return row;
}

InputRow feed_row(const Scene& scene, const std::string& key, const std::string& current,
                  std::vector<std::string> writers) {
  writers.insert(writers.begin(), "");
  const auto found = std::ranges::find(writers, current);
  InputRow row{.control = Control::choice,
               .id = "feed of " + key,
               .label = "fed by",
               .about =
                   "What the compute stage writes can be this input: for the draw at once, and "
                   "for the compute stage in the next frame.",
               .value = {found == writers.end() ? 0 : static_cast<double>(found - writers.begin())},
               .set = [key, writers](Scene& in, const Numbers& index) {
                 in.feeds[key] = writers[static_cast<size_t>(index[0])];
               }};
  for (const std::string& writer : writers) {
    row.choices.push_back({writer.empty() ? "nothing" : writer});
  }
  if (scene.feeds.contains(key)) {
    row.forget = [key](Scene& in) { in.feeds.erase(key); };
  } else if (!current.empty()) {
    row.guess = "The compute stage writes something of the same type.";
  }
  return row;
}

}  // namespace shadestep::ui
