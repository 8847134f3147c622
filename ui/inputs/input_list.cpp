#include "ui/inputs/input_list.h"

#include <algorithm>

#include "ui/inputs/pipeline_rows.h"
#include "ui/inputs/resource_rows.h"
#include "ui/inputs/value_rows.h"
#include "ui/widgets/search.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// A long buffer lists its first few rows, and then at most as many as can be scrolled through.
constexpr uint64_t short_buffer_rows = 48;
constexpr uint64_t first_rows = 6;
constexpr uint64_t most_rows = 1U << 16U;
// A buffer that is filtered has its rows made at once, so it lists fewer.
constexpr size_t most_filtered_rows = 4096;
// More definitions than this are folded, so that the other inputs stay in view.
constexpr size_t few_definitions = 12;

// Calls `visit` on each of the scene's tables of choices by name.
void for_each_table(auto& scene, const auto& visit) {
  visit(scene.values);
  visit(scene.meanings);
  visit(scene.per_instance);
  visit(scene.buffers);
  visit(scene.textures);
  visit(scene.samplers);
  visit(scene.feeds);
}

InputRow choice_row(Control control, const std::string& key, const std::string& text) {
  return {.control = control,
          .id = "choice " + key,
          .label = key,
          .about = text,
          .text = text,
          .forget = [key](Scene& scene) {
            for_each_table(scene, [&](auto& table) { table.erase(key); });
            scene.overrides.erase(key);
            scene.draw.blend = key == "blend" ? std::nullopt : scene.draw.blend;
          }};
}

template <typename Input>
std::vector<InputRow> rows_of(const std::vector<Input>& inputs, const auto& row) {
  std::vector<InputRow> rows;
  rows.reserve(inputs.size());
  std::ranges::transform(inputs, std::back_inserter(rows), row);
  return rows;
}

InputRow rest_row(const std::string& id, bool is_full, uint64_t rest) {
  return {.control = Control::more,
          .id = id,
          .text = is_full ? "The rest can come from a file" : "Show " + counted(rest, "more row")};
}

bool is_one_value(const BufferInput& buffer) {
  return buffer.fields.size() == 1 && buffer.fields[0].path == buffer.name;
}

}  // namespace

bool InputFilter::passes(std::string_view name) const {
  return query.empty() || lower_case(name).find(lower_case(query)) != std::string::npos;
}

InputList::InputList(const Scene& scene, const Plan& plan, const Inputs& inputs, const Folds& folds,
                     std::vector<InputRow> definitions, InputFilter filter, const Frame* frame)
    : filter_(std::move(filter)) {
  if (scene.frame) {
    add_call({scene, scene.call, frame, &plan, &inputs}, folds);
  }
  const bool are_few = definitions.size() <= few_definitions;
  add_section("Definitions", are_few, std::move(definitions), folds);
  std::vector<InputRow> unused;
  unused.reserve(inputs.unused.size());
  for (const auto& [key, why] : inputs.unused) {
    unused.push_back(choice_row(Control::warning, key, why));
  }
  add_resources(scene, inputs, folds);
  if (scene.function.empty()) {
    add_pipeline(scene, plan, inputs, folds);
  }
  add_section("Choices that no longer fit", true, std::move(unused), folds);
}

InputList::InputList(const Scene& scene, const Folds& folds, std::vector<InputRow> definitions,
                     InputFilter filter)
    : filter_(std::move(filter)) {
  add_section("Definitions", true, std::move(definitions), folds);
  std::set<std::string> keys;
  const auto collect = [&](const auto& table) {
    for (const auto& entry : table) {
      keys.insert(entry.first);
    }
  };
  for_each_table(scene, collect);
  collect(scene.overrides);
  for (const std::string& key : keys) {
    if (filter_.passes(key)) {
      add({choice_row(Control::summary, key, "your choice")});
    }
  }
}

InputList::InputList(const WiredCall& call, const Folds& folds, InputFilter filter)
    : filter_(std::move(filter)) {
  add_call(call, folds);
}

void InputList::add_call(const WiredCall& call, const Folds& folds) {
  add_section("Call", call.plan == nullptr, call_rows(call), folds);
  add_section("Wires", true, wire_rows(call), folds);
}

InputRow InputList::operator[](size_t index) const {
  const Run& run = *std::prev(std::ranges::upper_bound(runs_, index, {}, &Run::first));
  return run.row(index - run.first);
}

void InputList::add(size_t count, std::function<InputRow(size_t)> row) {
  if (count > 0) {
    runs_.push_back({size_, std::move(row)});
    size_ += count;
  }
}

void InputList::add(std::vector<InputRow> rows) {
  const size_t count = rows.size();
  add(count, [all = std::move(rows)](size_t index) { return all[index]; });
}

bool InputList::add_heading(InputRow heading, bool usually_open, const Folds& folds) {
  const bool open = !filter_.query.empty() || usually_open != folds.contains(heading.id);
  heading.open = open;
  add({std::move(heading)});
  return open;
}

void InputList::add_section(std::string name, bool usually_open, std::vector<InputRow> rows,
                            const Folds& folds) {
  InputRow heading{.control = Control::heading, .id = "section " + name, .label = std::move(name)};
  if (const auto chosen =
          std::ranges::count_if(rows, [](const InputRow& row) { return row.forget != nullptr; })) {
    heading.text = counted(chosen, "choice");
  }
  if (!filter_.passes(heading.label)) {
    std::erase_if(rows, [&](const InputRow& row) { return !filter_.passes(row.label); });
  }
  for (InputRow& row : rows) {
    row.id = heading.id + ": " + row.id;
  }
  if (!rows.empty() && add_heading(std::move(heading), usually_open, folds)) {
    add(std::move(rows));
  }
}

void InputList::add_buffer(const Scene& scene, const Inputs& inputs, const BufferInput& buffer,
                           const Folds& folds) {
  const BufferRows members(buffer.name, buffer.type, buffer.bytes.size());
  std::vector<BufferColumn> columns = members.columns(most_filtered_rows);
  const bool has_all = columns.size() < most_filtered_rows;
  const size_t unmatched = std::erase_if(
      columns, [&](const BufferColumn& column) { return !filter_.passes(column.key); });
  if ((columns.empty() && unmatched > 0) || !add_heading(buffer_heading(buffer), true, folds)) {
    return;
  }
  if (unmatched == 0) {
    add(buffer_settings(scene, inputs, buffer));
  }
  if (!buffer.written_by.empty() || (!buffer.fed_by.empty() && !buffer.in_compute)) {
    return;
  }
  // What a writable buffer starts with is part of its result, read or not.
  const std::string unread_id = "unread of " + buffer.name;
  const bool hides_unread =
      filter_.read != nullptr && has_all && !buffer.writable() && !folds.contains(unread_id);
  const size_t unread = std::erase_if(columns, [&](const BufferColumn& column) {
    return hides_unread &&
           !filter_.read->reaches(buffer.type,
                                  std::string_view(column.key).substr(buffer.name.size()));
  });
  if (unmatched + unread > 0) {
    add_columns(scene, buffer, columns, folds);
  } else {
    add_members(scene, buffer, members, folds);
  }
  if (unread > 0) {
    add({{.control = Control::more,
          .id = unread_id,
          .text = "Show " + counted(unread, "unread member")}});
  }
}

// Of a long list, only the first row of each column, until the rest is asked for.
void InputList::add_columns(const Scene& scene, const BufferInput& buffer,
                            std::span<const BufferColumn> columns, const Folds& folds) {
  uint64_t all = 0;
  for (const BufferColumn& column : columns) {
    all += column.size();
  }
  const std::string more = "rest of " + buffer.name;
  const bool opened = folds.contains(more) || all <= short_buffer_rows;
  std::vector<BufferRow> rows;
  for (const BufferColumn& column : columns) {
    const uint64_t most = opened ? most_filtered_rows / columns.size() : 1;
    for (uint64_t index = 0; index < std::min(column.size(), most); ++index) {
      rows.push_back(column[index]);
    }
  }
  std::ranges::sort(rows, {}, &BufferRow::offset);
  const size_t listed = rows.size();
  add(listed, [&scene, &buffer, rows = std::move(rows)](size_t index) {
    return member_row(scene, buffer, rows[index]);
  });
  if (listed < all) {
    add({rest_row(more, opened, all - listed)});
  }
}

void InputList::add_members(const Scene& scene, const BufferInput& buffer,
                            const BufferRows& members, const Folds& folds) {
  const std::string more = "rest of " + buffer.name;
  // Until `more` is opened, it lists enough rows for each member to appear once, unless an array
  // comes between them.
  const uint64_t few = std::max<uint64_t>(first_rows, members.columns(short_buffer_rows).size());
  const uint64_t listed =
      std::min(members.size(),
               folds.contains(more) || members.size() <= short_buffer_rows ? most_rows : few);
  add(listed, [&scene, &buffer, members](size_t index) {
    return member_row(scene, buffer, members[index]);
  });
  if (listed < members.size()) {
    add({rest_row(more, listed == most_rows, members.size() - listed)});
  }
}

void InputList::add_resources(const Scene& scene, const Inputs& inputs, const Folds& folds) {
  add_section(
      "Overrides", true,
      rows_of(inputs.overrides, [&](const InputField& each) { return override_row(scene, each); }),
      folds);
  std::vector<InputRow> single;
  std::vector<const BufferInput*> composite;
  for (const auto* list : {&inputs.immediates, &inputs.buffers}) {
    for (const BufferInput& buffer : *list) {
      // The call of a function gives zeros to the buffers for its results.
      if (!scene.function.empty() && buffer.writable() && !scene.values.contains(buffer.name) &&
          inputs.scene.values.contains(buffer.name)) {
        continue;
      }
      if (is_one_value(buffer) && buffer_settings(scene, inputs, buffer).empty()) {
        single.push_back(member_row(scene, buffer,
                                    BufferRows(buffer.name, buffer.type, buffer.bytes.size())[0]));
        single.back().declaration = buffer.declaration;
      } else {
        composite.push_back(&buffer);
      }
    }
  }
  add_section("Values", true, std::move(single), folds);
  // What is set by hand comes before long arrays.
  std::ranges::stable_partition(composite,
                                [](const BufferInput* buffer) { return !buffer->elements; });
  for (const BufferInput* buffer : composite) {
    add_buffer(scene, inputs, *buffer, folds);
  }
  add_section("Textures", true,
              rows_of(inputs.textures,
                      [&](const TextureInput& each) { return texture_row(scene, inputs, each); }),
              folds);
  add_section(
      "Samplers", true,
      rows_of(inputs.samplers, [&](const SamplerInput& each) { return sampler_row(scene, each); }),
      folds);
}

void InputList::add_pipeline(const Scene& scene, const Plan& plan, const Inputs& inputs,
                             const Folds& folds) {
  if (inputs.dispatch) {
    std::vector<InputRow> rows = dispatch_rows(scene, *inputs.dispatch);
    if (!inputs.draw) {
      rows.push_back(size_row(scene));
    }
    add_section("Dispatch", true, std::move(rows), folds);
  }
  if (const auto& draw = inputs.draw) {
    add_section(
        "Attributes", true,
        rows_of(draw->attributes,
                [&](const AttributeInput& each) { return attribute_row(scene, inputs, each); }),
        folds);
    add_section("Draw call", true, draw_call_rows(scene, *draw), folds);
    add_section("Draw state", false, draw_state_rows(scene, *draw), folds);
  }
  if (inputs.uses_camera) {
    add_section("Camera", false, camera_rows(scene), folds);
  }
  if (inputs.uses_time || inputs.uses_mouse) {
    add_section("Clock and mouse", false, clock_rows(scene), folds);
  }
  add_section("Other stages", false, stage_rows(scene, plan), folds);
}

Scene without_choices(const Scene& scene) {
  // The other choices of a call are what its frame is made of.
  if (scene.frame) {
    Scene wired = scene;
    wired.values.clear();
    wired.meanings.clear();
    // A recorded call's are the application's.
    if (!scene.frame->calls->at(scene.call).recorded) {
      wired.overrides.clear();
    }
    wired.samplers.clear();
    return wired;
  }
  Scene bare = linking_choices(scene);
  bare.definitions.clear();
  bare.entry = scene.entry;
  bare.target = scene.target;
  bare.string = scene.string;
  bare.function = scene.function;
  bare.expectations = scene.expectations;
  return bare;
}

}  // namespace shadestep::ui
