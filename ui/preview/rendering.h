// Runs a step and the step before it, and turns what they drew into pictures. It runs on a worker.

#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "renderer/image/picture.h"
#include "renderer/project/machine.h"
#include "renderer/project/project.h"
#include "ui/model/worker.h"
#include "ui/preview/output_view.h"
#include "ui/steps/compiling.h"

namespace shadestep::ui {

struct RenderRequest {
  Setup setup;
  size_t step = 0;
  std::optional<size_t> previous;
  OutputView output_view;
  std::optional<double> tolerance;
  bool live = false;  // As in SimulationOptions.

  bool operator==(const RenderRequest&) const = default;
};

// One step's run, seen through the output view. With neither a run nor a failure, it is still to
// come.
struct StepImage {
  std::shared_ptr<const StepRun> run;
  std::optional<Failure> failure;
  const Output* output = nullptr;  // None if the run has only buffers.
  std::shared_ptr<const Picture> picture;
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
  bool steered = false;    // See Simulation::steered.
  bool abandoned = false;  // It was told to stop on the way to its frame.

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

 private:
  StepImage image_of(size_t step, const OutputView& output_view);

  Project project_;
  std::vector<DeviceInfo> devices_;
  std::optional<DeviceInfo> device_;
  std::atomic<std::optional<uint32_t>> earlier_frame_;
};

}  // namespace shadestep::ui
