#include "ui/data/run_data.h"

#include <algorithm>

#include "compiler/system/files.h"
#include "renderer/data/texture_file.h"
#include "renderer/inputs/buffer_file.h"

namespace shadestep::ui {
namespace {

const Result* result_before(const Rendered& rendered, Baseline baseline) {
  return baseline == Baseline::step_before && rendered.before.run ? &rendered.before.run->result
                                                                  : nullptr;
}

}  // namespace

std::vector<DataItem> list_data(const Inputs& inputs) {
  std::vector<DataItem> items;
  const auto add = [&](const auto& list, bool are_textures) {
    for (size_t i = 0; i < list.size(); ++i) {
      if (list[i].fed_by.empty() || list[i].in_compute) {
        items.push_back({&list[i], are_textures, i});
      }
    }
  };
  add(inputs.buffers, false);
  add(inputs.textures, true);
  std::ranges::stable_partition(items, [](const DataItem& item) { return item.input->writable(); });
  return items;
}

BufferStates buffer_states(const Rendered& rendered, const DataItem& item, Baseline baseline) {
  const StepRun& run = *rendered.after.run;
  const Result* before = result_before(rendered, baseline);
  return {item.input->name, item.input->type, run.result.buffers[item.index],
          (before != nullptr ? before->buffers : run.job.job.buffers)[item.index]};
}

std::optional<DataItem> telling_buffer(const Rendered& rendered) {
  std::vector<DataItem> items = list_data(*rendered.inputs);
  std::erase_if(items, [](const DataItem& item) { return item.is_texture; });
  const auto changed = std::ranges::find_if(items, [&](const DataItem& item) {
    return item.input->writable() &&
           buffer_states(rendered, item, Baseline::before_run).next_difference(0);
  });
  return items.empty() ? std::nullopt
                       : std::optional(changed != items.end() ? *changed : items.front());
}

const Texture& earlier_texture(const Rendered& rendered, const DataItem& item, Baseline baseline) {
  const Result* before = result_before(rendered, baseline);
  return (before != nullptr ? before->textures : rendered.after.run->job.job.textures)[item.index];
}

Command show_data(const std::string& name) {
  return in_order({assign(&DataChoice::name, name), ShowPane{data_pane}});
}

void SaveBuffer::operator()(Model& model) const {
  if (!model.get<Files>().may_write(path)) {
    return;
  }
  const std::optional<Rendered>& rendered = model.get<Preview>().rendered();
  const std::vector<DataItem> items =
      rendered && rendered->after.run ? list_data(*rendered->inputs) : std::vector<DataItem>();
  const auto item = std::ranges::find(items, model.get<DataChoice>().name,
                                      [](const DataItem& each) { return each.input->name; });
  if (item == items.end()) {
    return model.tell(Severity::warning, "there is no buffer to save");
  }
  const Result& result = rendered->after.run->result;
  const Outcome<std::string> bytes =
      item->is_texture ? encode_texture(result.textures[item->index], path)
                       : encode_buffer({item->input->name, item->input->type,
                                        result.buffers[item->index], rendered->inputs->size},
                                       path);
  model.tell(bytes ? write_atomically(path, *bytes) : bytes.failure(), "Saved " + path);
}

}  // namespace shadestep::ui
