#include "ui/inputs/input_list.h"

#include <algorithm>

#include "ui/inputs/pipeline_rows.h"
#include "ui/inputs/resource_rows.h"
#include "ui/inputs/value_rows.h"
#include "ui/preview/readouts.h"

namespace shadestep::ui {
namespace {

// A long buffer lists its first few rows, and then at most as many as can be scrolled through.
constexpr uint64_t short_buffer_rows = 48;
constexpr uint64_t first_rows = 6;
constexpr uint64_t most_rows = 1U << 16U;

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

bool is_one_value(const BufferInput& buffer) {
  return buffer.fields.size() == 1 && buffer.fields[0].path == buffer.name;
}

}  // namespace

InputList::InputList(const Scene& scene, const Plan& plan, const Inputs& inputs,
                     const Folds& folds) {
  std::vector<InputRow> unused;
  unused.reserve(inputs.unused.size());
  for (const auto& [key, why] : inputs.unused) {
    unused.push_back(choice_row(Control::warning, key, why));
  }
  add_resources(scene, inputs, folds);
  add_pipeline(scene, plan, inputs, folds);
  add_section("Choices that no longer fit", true, std::move(unused), folds);
}

InputList::InputList(const Scene& scene) {
  std::set<std::string> keys;
  const auto collect = [&](const auto& table) {
    for (const auto& entry : table) {
      keys.insert(entry.first);
    }
  };
  for_each_table(scene, collect);
  collect(scene.overrides);
  for (const std::string& key : keys) {
    add({choice_row(Control::summary, key, "your choice")});
  }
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
  const bool open = usually_open != folds.contains(heading.id);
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
  for (InputRow& row : rows) {
    row.id = heading.id + ": " + row.id;
  }
  if (!rows.empty() && add_heading(std::move(heading), usually_open, folds)) {
    add(std::move(rows));
  }
}

void InputList::add_buffer(const Scene& scene, const Inputs& inputs, const BufferInput& buffer,
                           const Folds& folds) {
  if (!add_heading(buffer_heading(buffer), true, folds)) {
    return;
  }
  add(buffer_settings(scene, inputs, buffer));
  if (!buffer.fed_by.empty() && !buffer.in_compute) {
    return;
  }
  const BufferRows members(buffer.name, buffer.type, buffer.bytes.size());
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
    add({{.control = Control::more,
          .id = more,
          .text = listed == most_rows ? "The rest can come from a file"
                                      : "Show " + counted(members.size() - listed, "more row")}});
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
  return {.entry = scene.entry, .target = scene.target, .prepend = scene.prepend};
}

}  // namespace shadestep::ui
