#include "renderer/inputs/values_by_member.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "compiler/layout/catalogue.h"
#include "compiler/layout/layout.h"
#include "compiler/tree/held_types.h"
#include "renderer/inputs/inputs.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

// The key of the scene's choice for a buffer, whether or not it has one.
std::string choice_key(const Scene& scene, const LayoutSubject& buffer) {
  const Attribute group = buffer.variable.attribute(AttributeKind::group);
  const Attribute binding = buffer.variable.attribute(AttributeKind::binding);
  const std::string key = group ? binding_key({group.number(), binding.number()}) : buffer.name;
  return scene.buffers.contains(key) ? key : buffer.name;
}

// How long the scene makes a runtime-sized array, or enough for each element that it names. A list
// of the whole array sets its length, which then has to be said apart.
uint64_t settle_length(Scene& scene, const LayoutSubject& buffer, const RuntimeArray& tail) {
  const std::string key = choice_key(scene, buffer);
  if (scene.buffers.contains(key) && scene.buffers[key].elements) {
    return std::max(*scene.buffers[key].elements, 1U);
  }
  const std::string path =
      tail.array == buffer.type
          ? buffer.name
          : fmt::format("{}.{}", buffer.name, buffer.type.members().back().name);
  const uint64_t each = scalars_in(BufferRows("", tail.array, tail.array.stride()).find(""));
  if (const auto listed = scene.values.find(path);
      listed != scene.values.end() && listed->second.size() > 1 &&
      listed->second.size() % each == 0 && tail.array.scalar().is(TypeKind::structure)) {
    return *(scene.buffers[key].elements = static_cast<uint32_t>(listed->second.size() / each));
  }
  uint32_t last = 0;
  for (const auto& [name, numbers] : scene.values) {
    uint32_t index = 0;
    if (name.starts_with(path + "[")) {
      std::from_chars(name.data() + path.size() + 1, name.data() + name.size(), index);
    }
    last = std::max(last, index);
  }
  return std::min<uint64_t>(last, limits::buffer_bytes / tail.array.stride()) + 1;
}

// Values are applied as a run applies them, the widest first, so that each row of a list is given
// the numbers that it really ends up with.
void split_lists(Scene& scene, const BufferRows& buffer) {
  std::vector<std::pair<std::string, std::vector<BufferRow>>> choices;
  for (const auto& [path, numbers] : scene.values) {
    choices.emplace_back(path, buffer.find(path));
  }
  std::ranges::stable_sort(choices, std::greater{}, [](const auto& c) { return c.second.size(); });
  const auto place = [](const BufferRow& row, uint32_t i) {
    return row.offset + i * row.type.scalar().size();
  };
  std::map<uint64_t, double> scalars;
  std::vector<BufferRow> split;
  for (const auto& [path, rows] : choices) {
    const Numbers numbers = scene.values.at(path);
    const bool is_list = numbers.size() == scalars_in(rows);
    const auto repeats = [&](const BufferRow& row) {
      return numbers.size() == 1 ||
             (row.type == rows[0].type && numbers.size() == scalar_count(row.type));
    };
    if (rows.empty() || (!is_list && !std::ranges::all_of(rows, repeats))) {
      continue;
    }
    size_t next = 0;
    for (const BufferRow& row : rows) {
      for (uint32_t i = 0; i < scalar_count(row.type); ++i) {
        scalars[place(row, i)] = numbers[next++ % numbers.size()];
      }
    }
    if (is_list && rows.front().key != rows.back().key) {
      split.insert(split.end(), rows.begin(), rows.end());
      scene.values.erase(path);
    }
  }
  for (const BufferRow& row : split) {
    Numbers& numbers = scene.values[row.path] = Numbers(scalar_count(row.type));
    for (uint32_t i = 0; i < numbers.size(); ++i) {
      numbers[i] = scalars.at(place(row, i));
    }
  }
}

}  // namespace

Outcome<Scene> with_values_by_member(Scene scene, const Program& program, Type structure) {
  for (const LayoutSubject& buffer : layout_subjects(program)) {
    std::unordered_set<Type> held;
    collect_types(buffer.type, held);
    if (!buffer.variable || !held.contains(structure)) {
      continue;
    }
    if (const auto choice = scene.buffers.find(choice_key(scene, buffer));
        choice != scene.buffers.end() && !choice->second.file.empty()) {
      return Failure(FailureKind::usage,
                     fmt::format("the scene fills '{}' from '{}', which has {} in its old order; "
                                 "take that file out of the scene first",
                                 buffer.name, choice->second.file, structure.name()));
    }
    const RuntimeArray tail = find_runtime_array(buffer.type);
    const uint64_t bytes =
        tail.array ? tail.offset + settle_length(scene, buffer, tail) * tail.array.stride()
                   : buffer.type.size();
    split_lists(scene, BufferRows(buffer.name, buffer.type, bytes));
  }
  return scene;
}

}  // namespace shadestep
