// Runs a step and the step before it, and turns what they drew into pictures. It runs on a worker.

#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "renderer/image/picture.h"
#include "renderer/project/machine.h"
#include "renderer/project/project.h"
#include "ui/model/worker.h"
#include "ui/preview/output_view.h"
#include "ui/preview/sight.h"
#include "ui/steps/compiling.h"

namespace shadestep::ui {

struct RenderRequest {
  Setup setup;
  size_t step = 0;
  std::optional<size_t> previous;
  OutputView output_view;
  std::optional<double> tolerance;
  bool live = false;  // As in SimulationOptions.
  Sight sight;

  bool operator==(const RenderRequest&) const = default;
};

// One step's run, seen through the output view. With no run, output or failure, it is still to
// come.
struct StepImage {
  std::shared_ptr<const StepRun> run;
  std::optional<Failure> failure;
  // One of the run's, or a texture of its frame. None if the run has only buffers.
  std::shared_ptr<const Output> output;
  std::shared_ptr<const Picture> picture;

  bool has_come() const { return run || output || failure; }
};

struct Delta {
  uint64_t pixels = 0;
  std::shared_ptr<const Picture> picture;
  uint64_t bytes = 0;      // That differ in the buffers.
  bool has_output = true;  // Whether either step drew anything, or changed a buffer or texture.

  bool changed() const { return pixels + bytes > 0; }
};

struct Rendered {
  RenderRequest request;
  std::vector<DeviceInfo> devices;
  std::optional<DeviceInfo> device;
  // If they could not be made: the last ones of this plan that could, or none.
  std::shared_ptr<const Inputs> inputs;
  PictureView view;
  StepImage after;
  StepImage before;
  std::optional<Delta> delta;
  bool steered = false;                // See Simulation::steered.
  bool abandoned = false;              // It was told to stop on the way to its frame.
  Clock clock;                         // Of the frame that was reached.
  std::shared_ptr<const Frame> frame;  // None if it could not be made.
  std::optional<uint32_t> open_call;   // In that frame. None if the open call does not run there.
  std::optional<uint32_t> failed_choice;
  bool is_lone_shader = true;
  bool has_real_inputs = true;  // `inputs` hold what earlier calls wrote.
  bool shows_open_call = true;  // The picture is one that the open call writes.
  std::string frame_texture;    // What it is of, if it is not one of the run's outputs.
  // Whether any of the frame's calls follows these.
  bool uses_time = false;
  bool uses_mouse = false;
  bool uses_camera = false;

  // None where there is no such picture.
  std::shared_ptr<const Picture> picture(PreviewTab which) const;
};

// The output that the output view names, or else the first.
const Output* output_in(const StepRun& run, const OutputView& output_view);
PictureView picture_view(const Texture& texture, const OutputView& output_view);

class StepRenderer {
 public:
  explicit StepRenderer(Project project = {}) : project_(std::move(project)) {}

  // It may publish the step's own picture first, and then again with the step before.
  void render(const RenderRequest& request, const Progress<Rendered>& progress);
  // The same, for a caller that only wants its end.
  Rendered render_now(const RenderRequest& request);
  // The earlier frame of a simulation that it is running, if it is. Any thread may ask.
  std::optional<uint32_t> earlier_frame() const { return earlier_frame_; }
  // Lends the project to another worker, with all that it has kept, if it stands at that setup.
  // Says whether it did. Pictures wait meanwhile.
  bool lend_project(const Setup& setup, const std::function<void(Project&)>& work);
  bool is_lent() const { return lent_; }

 private:
  bool reach(const RenderRequest& request, const Progress<Rendered>& progress);
  StepImage image_of(size_t step, const RenderRequest& request,
                     const std::optional<NamedLook>& look);
  void add_step_before(Rendered& rendered, const std::optional<NamedLook>& look);

  std::mutex mutex_;
  std::atomic<bool> lent_ = false;
  Project project_;
  std::vector<DeviceInfo> devices_;
  std::optional<DeviceInfo> device_;
  std::atomic<std::optional<uint32_t>> earlier_frame_;
};

}  // namespace shadestep::ui
