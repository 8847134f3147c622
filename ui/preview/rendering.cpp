#include "ui/preview/rendering.h"

#include <algorithm>

#include "renderer/job/uses.h"
#include "renderer/verify/compare.h"

namespace shadestep::ui {
namespace {

// As `verify` compares them, so that the step list says the same.
Delta measure_delta(const Rendered& rendered) {
  const auto written = [&](const StepImage& step_image) {
    return collect_written(rendered.request.setup.lowered->plan, *rendered.inputs, *step_image.run);
  };
  const double tolerance = rendered.request.tolerance.value_or(default_tolerance);
  const Differences differences =
      compare(written(rendered.before), written(rendered.after), tolerance);
  Delta delta{.pixels = differences.pixels(), .bytes = differences.bytes()};
  const auto has_output = [&](const StepImage& step_image) {
    return shows_output(rendered.request.setup.lowered->plan, step_image.run->job.job,
                        step_image.run->result, rendered.inputs->buffers.size());
  };
  delta.has_output = delta.changed() || has_output(rendered.after) || has_output(rendered.before);
  if (rendered.before.output != nullptr && rendered.after.output != nullptr) {
    delta.picture = std::make_shared<Picture>(picture_difference(rendered.before.output->texture,
                                                                 rendered.after.output->texture,
                                                                 tolerance, rendered.view.plane)
                                                  .picture);
  }
  return delta;
}

Delta measure_picture_delta(const Rendered& rendered) {
  PictureDifference difference = picture_difference(
      rendered.before.output->texture, rendered.after.output->texture,
      rendered.request.tolerance.value_or(default_tolerance), rendered.view.plane);
  return {difference.pixels, std::make_shared<Picture>(std::move(difference.picture))};
}

void describe_frame(const Project& project, Rendered& rendered) {
  rendered.inputs = project.inputs();
  rendered.frame = project.frame();
  rendered.open_call = project.selected_call();
  rendered.is_lone_shader = project.is_lone_shader();
  rendered.clock = rendered.inputs && rendered.is_lone_shader ? rendered.inputs->scene.clock
                                                              : rendered.request.setup.scene.clock;
  const auto note = [&](const std::shared_ptr<const Inputs>& inputs) {
    if (inputs) {
      rendered.uses_time |= inputs->uses_time;
      rendered.uses_mouse |= inputs->uses_mouse;
      rendered.uses_camera |= inputs->uses_camera;
    }
  };
  note(rendered.inputs);
  if (rendered.frame) {
    std::ranges::for_each(rendered.frame->sources, note, &CallSource::inputs);
  }
}

// What to look at in the frame, unless the open call's run has the picture.
std::optional<NamedLook> look_for(const Rendered& rendered) {
  if (rendered.is_lone_shader || !rendered.frame) {
    return std::nullopt;
  }
  const Frame& frame = *rendered.frame;
  const Sight& sight = rendered.request.sight;
  if (sight.call || !rendered.open_call) {
    const std::optional<uint32_t> call = sight.call ? find_run(frame, *sight.call) : std::nullopt;
    const auto target = call && !sight.final_picture ? look_at_target(frame, *call) : std::nullopt;
    return target ? target : look_at_picture(frame);
  }
  if (sight.final_picture && frame.picture && frame.sources.size() > 1) {
    return look_at_picture(frame);
  }
  return sight.read_back != ReadBack::everything && rendered.request.output_view.output.empty()
             ? look_at_target(frame, *rendered.open_call)
             : std::nullopt;
}

bool open_call_writes(const Rendered& rendered, ResourceId resource) {
  return rendered.open_call &&
         std::ranges::any_of(
             uses_of(rendered.frame->job.calls[*rendered.open_call], rendered.frame->job),
             [&](const ResourceUse& each) {
               return each.resource == resource && each.use != Use::read;
             });
}

void make_picture(StepImage& step_image, const PictureView& view) {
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

void StepRenderer::add_step_before(Rendered& rendered, const std::optional<NamedLook>& look) {
  const RenderRequest& request = rendered.request;
  const auto [earlier, later] = std::minmax(*request.previous, request.step);
  const auto between =
      std::span(request.setup.lowered->plan.steps).subspan(earlier + 1, later - earlier);
  const bool is_same = look && std::ranges::none_of(between, &Step::changed);
  rendered.before = is_same ? rendered.after : image_of(*request.previous, request, look);
  if (rendered.before.output == rendered.after.output) {
    rendered.before.picture = rendered.after.picture;
  } else {
    make_picture(rendered.before, rendered.view);
  }
  if (look && rendered.before.output && rendered.after.output) {
    rendered.delta = measure_picture_delta(rendered);
  } else if (rendered.before.run && rendered.after.run) {
    rendered.delta = measure_delta(rendered);
  }
}

void StepRenderer::render(const RenderRequest& request, const Progress<Rendered>& progress) {
  const std::lock_guard lock(mutex_);
  const bool first_sight = request.setup.lowered != project_.setup().lowered;
  const bool caught_up = reach(request, progress);
  Rendered rendered{request, devices_, device_};
  describe_frame(project_, rendered);
  if (!caught_up) {
    rendered.abandoned = true;
    rendered.has_real_inputs = rendered.is_lone_shader;
    rendered.after.failure =
        Failure(FailureKind::device, Diagnostic{Severity::note, {}, "the run was cancelled"});
    return progress.publish(std::move(rendered));
  }
  rendered.steered = project_.steered();
  const std::optional<NamedLook> look = look_for(rendered);
  rendered.after = image_of(request.step, request, look);
  rendered.inputs = project_.inputs();
  rendered.has_real_inputs = rendered.is_lone_shader || rendered.after.run ||
                             (rendered.after.failure && rendered.open_call && !project_.failure() &&
                              !project_.reach_call());
  rendered.failed_choice = rendered.after.failure ? project_.failed_choice() : std::nullopt;
  if (look) {
    rendered.frame_texture = look->name;
    rendered.shows_open_call = open_call_writes(rendered, look->look.version.resource);
  }
  if (rendered.after.output != nullptr) {
    rendered.view = picture_view(rendered.after.output->texture, request.output_view);
    make_picture(rendered.after, rendered.view);
  }
  if (request.previous && (!look || request.sight.read_back != ReadBack::one_picture)) {
    // After an edit, the new picture should not wait for a second pipeline.
    if (first_sight || rendered.after.failure) {
      progress.publish(rendered);
      if (progress.superseded()) {
        return;
      }
    }
    add_step_before(rendered, look);
  }
  progress.publish(std::move(rendered));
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
