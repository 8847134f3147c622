#include "ui/preview/rendering.h"

#include <algorithm>

#include "renderer/job/uses.h"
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

Delta measure_picture_delta(const Rendered& shots) {
  PictureDifference difference =
      picture_difference(shots.before.output->texture, shots.after.output->texture,
                         shots.request.tolerance.value_or(default_tolerance), shots.view.plane);
  return {difference.pixels, std::make_shared<Picture>(std::move(difference.picture))};
}

void describe_frame(const Project& project, Rendered& shots) {
  shots.inputs = project.inputs();
  shots.frame = project.frame();
  shots.open_call = project.selected_call();
  shots.is_lone_shader = project.is_lone_shader();
  shots.clock = shots.inputs && shots.is_lone_shader ? shots.inputs->scene.clock
                                                     : shots.request.setup.scene.clock;
  const auto note = [&](const std::shared_ptr<const Inputs>& inputs) {
    if (inputs) {
      shots.uses_time |= inputs->uses_time;
      shots.uses_mouse |= inputs->uses_mouse;
      shots.uses_camera |= inputs->uses_camera;
    }
  };
  note(shots.inputs);
  if (shots.frame) {
    std::ranges::for_each(shots.frame->sources, note, &CallSource::inputs);
  }
}

// What to look at in the frame, unless the open call's run has the picture.
std::optional<NamedLook> look_for(const Rendered& shots) {
  if (shots.is_lone_shader || !shots.frame) {
    return std::nullopt;
  }
  const Frame& frame = *shots.frame;
  const Sight& sight = shots.request.sight;
  if (sight.call || !shots.open_call) {
    const std::optional<uint32_t> call = sight.call ? find_run(frame, *sight.call) : std::nullopt;
    const auto target = call && !sight.final_picture ? look_at_target(frame, *call) : std::nullopt;
    return target ? target : look_at_picture(frame);
  }
  if (sight.final_picture && frame.picture && frame.sources.size() > 1) {
    return look_at_picture(frame);
  }
  return sight.read_back != ReadBack::everything && shots.request.output_view.output.empty()
             ? look_at_target(frame, *shots.open_call)
             : std::nullopt;
}

bool open_call_writes(const Rendered& shots, ResourceId resource) {
  return shots.open_call &&
         std::ranges::any_of(uses_of(shots.frame->job.calls[*shots.open_call], shots.frame->job),
                             [&](const ResourceUse& each) {
                               return each.resource == resource && each.use != Use::read;
                             });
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

StepImage StepRenderer::image_of(size_t step, const RenderRequest& request,
                                 const std::optional<NamedLook>& look) {
  if (!look && !request.setup.lowered) {
    return {.failure = project_.failure().value_or(
                Failure(FailureKind::usage, "this frame has no picture"))};
  }
  StepImage image;
  if (!look || (request.sight.read_back == ReadBack::everything && project_.selected_call())) {
    const Project::Run result = project_.run(step);
    if (!result) {
      return {.failure = result.failure()};
    }
    image.run = *result;
    // A function with derivatives is called from a draw, whose picture means nothing.
    if (!request.setup.lowered->text->caller) {
      image.output = {image.run, output_in(*image.run, request.output_view)};
    }
  }
  if (look) {
    const auto seen = project_.look(step, std::span(&look->look, 1));
    if (!seen) {
      return {.failure = seen.failure()};
    }
    image.output = std::make_shared<Output>(
        Output{.name = look->name, .texture = std::get<Texture>(seen->front())});
  }
  return image;
}

bool StepRenderer::reach(const RenderRequest& request, const Progress<Rendered>& progress) {
  const Setup& setup = request.setup;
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
  return caught_up;
}

void StepRenderer::add_step_before(Rendered& shots, const std::optional<NamedLook>& look) {
  const RenderRequest& request = shots.request;
  const auto [earlier, later] = std::minmax(*request.previous, request.step);
  const auto between =
      std::span(request.setup.lowered->plan.steps).subspan(earlier + 1, later - earlier);
  const bool is_same = look && std::ranges::none_of(between, &Step::changed);
  shots.before = is_same ? shots.after : image_of(*request.previous, request, look);
  if (shots.before.output == shots.after.output) {
    shots.before.picture = shots.after.picture;
  } else {
    develop(shots.before, shots.view);
  }
  if (look && shots.before.output && shots.after.output) {
    shots.delta = measure_picture_delta(shots);
  } else if (shots.before.run && shots.after.run) {
    shots.delta = measure_delta(shots);
  }
}

void StepRenderer::render(const RenderRequest& request, const Progress<Rendered>& progress) {
  const std::lock_guard lock(mutex_);
  const bool first_sight = request.setup.lowered != project_.setup().lowered;
  const bool caught_up = reach(request, progress);
  Rendered shots{request, devices_, device_};
  describe_frame(project_, shots);
  if (!caught_up) {
    shots.abandoned = true;
    shots.has_real_inputs = shots.is_lone_shader;
    shots.after.failure =
        Failure(FailureKind::device, Diagnostic{Severity::note, {}, "the run was cancelled"});
    return progress.publish(std::move(shots));
  }
  shots.steered = project_.steered();
  const std::optional<NamedLook> look = look_for(shots);
  shots.after = image_of(request.step, request, look);
  shots.inputs = project_.inputs();
  shots.has_real_inputs =
      shots.is_lone_shader || shots.after.run ||
      (shots.after.failure && shots.open_call && !project_.failure() && !project_.reach_call());
  shots.failed_choice = shots.after.failure ? project_.failed_choice() : std::nullopt;
  if (look) {
    shots.frame_texture = look->name;
    shots.shows_open_call = open_call_writes(shots, look->look.version.resource);
  }
  if (shots.after.output != nullptr) {
    shots.view = picture_view(shots.after.output->texture, request.output_view);
    develop(shots.after, shots.view);
  }
  if (request.previous && (!look || request.sight.read_back != ReadBack::one_picture)) {
    // After an edit, the new picture should not wait for a second pipeline.
    if (first_sight || shots.after.failure) {
      progress.publish(shots);
      if (progress.superseded()) {
        return;
      }
    }
    add_step_before(shots, look);
  }
  progress.publish(std::move(shots));
}

bool StepRenderer::lend_project(const Setup& setup, const std::function<void(Project&)>& work) {
  const std::lock_guard lock(mutex_);
  const bool stands_there = project_.setup() == setup;
  if (stands_there) {
    lent_ = true;
    const auto give_back = [](std::atomic<bool>* lent) { *lent = false; };
    const std::unique_ptr<std::atomic<bool>, decltype(give_back)> loan(&lent_);
    work(project_);
  }
  return stands_there;
}

Rendered StepRenderer::render_now(const RenderRequest& request) {
  Rendered last;
  render(request, {[&](Rendered each) { last = std::move(each); }, [] { return false; }});
  return last;
}

}  // namespace shadestep::ui
