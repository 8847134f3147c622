// The buffers and textures of the run on show, for the Data pane.

#pragma once

#include <string>
#include <vector>

#include "ui/data/buffer_table.h"
#include "ui/preview/preview.h"

namespace shadestep::ui {

struct DataItem {
  const ResourceInput* input = nullptr;
  bool is_texture = false;
  size_t index = 0;  // In the inputs, the job and the result alike.
};

// What the changes are counted from.
enum class Baseline : uint8_t { before_run, step_before };

// What the shader writes comes first. An input that only shows what feeds it is left out.
std::vector<DataItem> list_data(const Inputs& inputs);

// These need a run. With no step before, they count from before the run.
BufferStates buffer_states(const Rendered& rendered, const DataItem& item, Baseline baseline);
// The buffer that says most about the run: the first that it changed, or else the first.
std::optional<DataItem> telling_buffer(const Rendered& rendered);
const Texture& earlier_texture(const Rendered& rendered, const DataItem& item, Baseline baseline);

constexpr PaneId data_pane{Dock::side, "Data"};

struct DataChoice final : Feature {
  explicit DataChoice(Model& model) : Feature(model) {
    model.get<Preview>().read_all_for(data_pane);
  }

  std::string name;  // Of the buffer or texture that the pane shows. Empty for the first.
  std::optional<uint64_t> byte;  // Of that buffer: the pane marks it, and takes this back.
};

// A texel or some bytes of a DataItem, as the shader has it bound.
struct DataSpot {
  DataItem item;
  std::string title;  // `lights[2].color`.
  std::array<uint32_t, 3> texel{};
  uint32_t level = 0;
  uint64_t offset = 0;
  uint64_t size = 0;
};

struct Window;
struct Rect;

// What a later feature does with a click in the pane, and then shows at its bottom.
struct DataSection {
  void (*pick)(const Window& window, const DataSpot& spot);
  void (*draw)(const Window& window, Rect& area, const DataItem& item);
};

Command show_data(const std::string& name);

// The buffer or texture that the pane shows, in the format that the path ends in.
struct SaveBuffer {
  std::string path;

  void operator()(Model& model) const;
};

}  // namespace shadestep::ui
