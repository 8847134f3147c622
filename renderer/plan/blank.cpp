// Goes by the draw's statistics, and where they do not tell, draws again with one thing changed.

#include "renderer/plan/blank.h"

#include "renderer/job/targets.h"

#include <fmt/core.h>

#include <cmath>

namespace shadestep {
namespace {

// Whether something was drawn, and all of it has a NaN.
bool only_nan(const Texture& picture, const Texel& clear) {
  bool found = false;
  for (uint32_t y = 0; y < picture.height; ++y) {
    for (uint32_t x = 0; x < picture.width; ++x) {
      const Texel texel = texel_at(picture, x, y);
      const bool nan = std::isnan(texel[0]) || std::isnan(texel[1]) || std::isnan(texel[2]);
      if (!nan && static_cast<float>(texel[0]) != static_cast<float>(clear[0])) {
        return false;
      }
      found |= nan;
    }
  }
  return found;
}

// Whether anything is drawn once `change` has been made to the draw.
bool shows_after(Runner& runner, Job job, double timeout, void (*change)(Draw&)) {
  change(*job.draw());
  const Outcome<Result> result = runner.run(job, timeout);
  return result && last_drawn(job, *result).statistics.samples_passed != 0;
}

void skip_depth_test(Draw& draw) { draw.depth->comparison = Comparison::always; }

void skip_both_tests(Draw& draw) {
  skip_depth_test(draw);
  if (std::optional<StencilState>& stencil = draw.depth->stencil) {
    stencil->front.comparison = stencil->back.comparison = Comparison::always;
  }
}

void only_rasterize(Draw& draw) {
  draw.fragment = {};
  for (ColorTarget& color : draw.colors) {
    color.write_mask = 0;
    color.blend.reset();
  }
  draw.alpha_to_coverage = false;
  draw.sample_mask = ~0U;
  draw.cull = CullMode::none;
  if (draw.depth) {
    skip_both_tests(draw);
  }
}

// The guessed camera suits a mesh of about unit size, and a shader may spread it over far more.
std::string camera_hint(Runner& runner, const Plan& plan, const Inputs& inputs, const StepRun& run,
                        double timeout) {
  if (!inputs.uses_camera || inputs.call || !run.job.extra_buffers.empty()) {
    return "";
  }
  Scene scene = inputs.scene;
  for (const double distance : {30.0, 300.0, 3000.0}) {
    scene.camera.distance = distance;
    const Outcome<Inputs> farther = make_inputs(plan, scene, &inputs);
    if (farther && shows_after(runner, make_job(plan, *farther, run.job.code).job, timeout,
                               [](Draw& /*draw*/) {})) {
      return fmt::format("; a camera at distance {} sees some", distance);
    }
  }
  return "";
}

}  // namespace

std::string why_blank(Runner& runner, const Plan& plan, const Inputs& inputs, const StepRun& run,
                      double timeout) {
  const Job& job = run.job.job;
  const Draw& draw = *job.draw();
  const Drawn drawn = last_drawn(job, run.result);
  const DrawStatistics& counted = drawn.statistics;
  if (counted.samples_passed != 0) {
    const bool nan = !draw.colors.empty() && !texel_layout(drawn.colors[0].format).is_integer() &&
                     draw.colors[0].clear && only_nan(drawn.colors[0], *draw.colors[0].clear);
    return nan ? "every pixel that was drawn is NaN" : "";
  }
  if (counted.primitives == 0U || draw.vertex_count == 0 || draw.instance_count == 0) {
    return "the draw call has too few vertices or instances for one primitive";
  }
  if (draw.cull != CullMode::none &&
      shows_after(runner, job, timeout, [](Draw& d) { d.cull = CullMode::none; })) {
    return "every triangle was culled";
  }
  if (counted.unclipped_primitives == 0U) {
    return "every primitive was clipped: its positions are outside the view, or NaN" +
           camera_hint(runner, plan, inputs, run, timeout);
  }
  if (draw.scissor && shows_after(runner, job, timeout, [](Draw& d) { d.scissor.reset(); })) {
    return "every fragment lies outside the scissor";
  }
  if (draw.depth && shows_after(runner, job, timeout, skip_depth_test)) {
    return "every fragment failed the depth test";
  }
  if (draw.depth && draw.depth->stencil && shows_after(runner, job, timeout, skip_both_tests)) {
    return "every fragment failed the stencil test";
  }
  if (!shows_after(runner, job, timeout, only_rasterize)) {
    return "no primitive covers a pixel: each is clipped, too small or has no area";
  }
  return plan.find(Stage::fragment)->interface.discards
             ? "every fragment was discarded"
             : "every sample was masked out, by sample_mask or alpha-to-coverage";
}

}  // namespace shadestep
