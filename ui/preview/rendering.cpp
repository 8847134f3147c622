#include "ui/preview/rendering.h"

#include <algorithm>

#include "renderer/verify/compare.h"

namespace shadestep::ui {
namespace {

// As `verify` compares them, so that the step list says the same.
Delta measure_delta(const Rendered& shots) {
  const auto written = [&](const StepImage& step_image) {
    return collect_written(shots.request.setup.lowered->plan, *shots.inputs, *step_image.run);
  };
  const double tolerance = shots.request.tolerance.value_or(default_tolerance);
  const Differences differences = compare(written(shots.before), written(shots.after), tolerance);
  Delta delta{.pixels = differences.pixels(), .bytes = differences.bytes()};
  const auto has_output = [&](const StepImage& step_image) {
    return shows_output(shots.request.setup.lowered->plan, step_image.run->job.job,
                        step_image.run->result, shots.inputs->buffers.size());
  };
  delta.has_output = delta.changed() || has_output(shots.after) || has_output(shots.before);
  if (shots.before.output != nullptr && shots.after.output != nullptr) {
    delta.picture = std::make_shared<Picture>(picture_difference(shots.before.output->texture,
                                                                 shots.after.output->texture,
                                                                 tolerance, shots.view.plane)
                                                  .picture);
  }
  return delta;
}

void develop(StepImage& step_image, const PictureView& view) {
  if (step_image.output != nullptr) {
    step_image.picture = std::make_shared<Picture>(to_picture(step_image.output->texture, view));
  }
}

}  // namespace

std::shared_ptr<const Picture> Rendered::picture(PreviewTab which) const {
  if (which == PreviewTab::delta) {
    return delta ? delta->picture : nullptr;
  }
  return (which == PreviewTab::before ? before : after).picture;
}

const Output* output_in(const StepRun& run, const OutputView& output_view) {
  if (run.outputs.empty()) {
    return nullptr;
  }
  const auto named = std::ranges::find(run.outputs, output_view.output, &Output::name);
  return named != run.outputs.end() ? &*named : &run.outputs.front();
}

PictureView picture_view(const Texture& texture, const OutputView& output_view) {
  PictureView view = default_view(texture);
  if (output_view.channels == Channels::rgba) {
    view.channels = {true, true, true, true};
  } else if (output_view.channels != Channels::rgb) {
    view.channels = {};
    view.channels.at(static_cast<size_t>(output_view.channels) -
                     static_cast<size_t>(Channels::red)) = true;
  }
  if (output_view.range) {
    view.low = (*output_view.range)[0];
    view.high = (*output_view.range)[1];
  }
  view.plane = std::min(output_view.plane, texture.depth * texture.layers - 1);
  return view;
}

StepImage StepRenderer::image_of(size_t step, const OutputView& output_view) {
  const Project::Run result = project_.run(step);
  if (!result) {
    return {.failure = result.failure()};
  }
  return {.run = *result, .output = output_in(**result, output_view)};
}

void StepRenderer::render(const RenderRequest& request, const Progress<Rendered>& progress) {
  const Setup& setup = request.setup;
  const bool first_sight = setup.lowered != project_.setup().lowered;
  if (setup.runner != project_.setup().runner || !device_) {
    const Outcome<std::vector<DeviceInfo>> devices = setup.runner->devices();
    const Outcome<DeviceInfo> device = devices ? setup.runner->device() : devices.failure();
    devices_ = devices ? *devices : std::vector<DeviceInfo>();
    device_ = device ? std::optional(*device) : std::nullopt;
  }
  project_.adopt(setup);
  // One frame is always run, so that a drag which never rests still shows something.
  const bool caught_up = project_.reach_frame(request.live, [&](uint32_t frame) {
    return !earlier_frame_.exchange(frame) || !progress.superseded();
  });
  earlier_frame_ = std::nullopt;
  Rendered shots{request, devices_, device_, project_.inputs()};
  if (!caught_up) {
    shots.abandoned = true;
    shots.after.failure =
        Failure(FailureKind::device, Diagnostic{Severity::note, {}, "the run was cancelled"});
    return progress.publish(std::move(shots));
  }
  shots.steered = project_.steered();
  shots.after = image_of(request.step, request.output_view);
  if (shots.after.output != nullptr) {
    shots.view = picture_view(shots.after.output->texture, request.output_view);
    develop(shots.after, shots.view);
  }
  if (request.previous) {
    // After an edit, the new picture should not wait for a second pipeline.
    if (first_sight || shots.after.failure) {
      progress.publish(shots);
      if (progress.superseded()) {
        return;
      }
    }
    shots.before = image_of(*request.previous, request.output_view);
    if (shots.before.run == shots.after.run) {
      shots.before.picture = shots.after.picture;
    } else {
      develop(shots.before, shots.view);
    }
    if (shots.before.run && shots.after.run) {
      shots.delta = measure_delta(shots);
    }
  }
  progress.publish(std::move(shots));
}

Rendered StepRenderer::render_now(const RenderRequest& request) {
  Rendered last;
  render(request, {[&](Rendered each) { last = std::move(each); }, [] { return false; }});
  return last;
}

}  // namespace shadestep::ui
