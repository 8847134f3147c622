// The draw is run on the pixel's quad, up to a primitive and then one further. What differs between
// the two is that primitive's doing. With one stage after another switched on, the first to leave
// it no samples is the one that stopped it. The stencil and depth tests come last, and compare the
// values that the device has left in the targets.

#include "renderer/history/fragments.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "renderer/frame/indirect.h"
#include "renderer/history/coverage.h"
#include "renderer/job/comparison.h"
#include "renderer/job/draw_changes.h"
#include "renderer/job/shader_scalars.h"
#include "renderer/job/targets.h"
#include "renderer/plan/binding.h"

namespace shadestep::history {
namespace {

// All of its targets are stored, and none is resolved.
Draw keeping(Draw draw) {
  for (ColorTarget& color : draw.colors) {
    color.store = true;
  }
  if (draw.depth) {
    draw.depth->store = true;
    if (draw.depth->stencil) {
      draw.depth->stencil->store = true;
    }
  }
  return without_resolves(std::move(draw));
}

std::optional<size_t> color_at(const Draw& draw, const ResourceAddress& address) {
  const auto found = std::ranges::find_if(
      draw.colors, [&](const ColorTarget& color) { return is_in(address, color.attachment); });
  return found == draw.colors.end() ? std::nullopt
                                    : std::optional<size_t>(found - draw.colors.begin());
}

Texel sample_of(const ResourceContents& seen, uint32_t sample) {
  return texel_at(std::get<Texture>(seen), 0, 0, sample);
}

// As much of it as is open. A lane that is scissored away may give its neighbours other
// derivatives.
Area quad_around(Area pixel, Area open) {
  const uint32_t x = std::max(pixel.x & ~1U, open.x);
  const uint32_t y = std::max(pixel.y & ~1U, open.y);
  return {x, y, std::min((pixel.x | 1U) + 1, open.x + open.width) - x,
          std::min((pixel.y | 1U) + 1, open.y + open.height) - y};
}

void rank_picks(std::span<Fragment> fragments) {
  std::vector<InvocationPick*> picks;
  for (Fragment& fragment : fragments) {
    if (fragment.pick) {
      picks.push_back(&*fragment.pick);
    }
  }
  std::ranges::stable_sort(picks, {}, &InvocationPick::depth);
  for (uint32_t rank = 0; rank < picks.size(); ++rank) {
    picks[rank]->rank = rank;
    picks[rank]->ranked = static_cast<uint32_t>(picks.size());
  }
}

class FragmentFinder {
 public:
  FragmentFinder(Reruns& reruns, CallTouch& touch)
      : reruns_(reruns),
        touch_(touch),
        plan_(touch.frame->sources[touch.call].plan.get()),
        pixel_{touch.address.texel[0], touch.address.texel[1], 1, 1} {
    const auto& own = std::get<Draw>(touch.frame->job.calls[touch.call]);
    color_ = color_at(own, touch.address);
    job_ = reruns.gather(std::array{Reruns::Altered{touch.call, keeping(own)}});
    make_direct(job_.calls.front(), job_);
    Draw& draw = *job_.draw();
    const auto [width, height] = target_size(job_, draw);
    const Area open = draw.scissor.value_or(Area{0, 0, width, height});
    is_scissored_ = pixel_.x - open.x >= open.width || pixel_.y - open.y >= open.height;
    draw.scissor = is_scissored_ ? pixel_ : quad_around(pixel_, open);
    draw_ = without_clears(draw);
    samples_ = target_samples(job_, draw);
  }

  void run(bool with_lines) {
    const Covering covering = covering_primitives(reruns_, job_, pixel_);
    touch_.has_earlier_fragments = covering.has_earlier;
    for (const DrawPart& primitive : covering.primitives) {
      touch_.fragments.push_back(follow(primitive));
    }
    if (!covering.has_earlier) {
      rank_picks(touch_.fragments);
    }
    read_values();
    if (with_lines) {
      find_discards();
    }
  }

 private:
  // A draw with targets of its own.
  struct Trial {
    Job job;
    Draw draw;
  };

  bool is_traceable() const {
    return plan_ != nullptr && plan_->find(Stage::fragment)->origin != StageOrigin::generated;
  }

  Look look_in(const Attachment& attachment, size_t after) const {
    return {{{ResourceKind::texture, attachment.texture}, static_cast<uint32_t>(after)},
            Attachment{.level = attachment.level, .layer = attachment.layer}.view(),
            pixel_};
  }

  Job cleared() const {
    Job job = job_;
    job.draw()->vertex_count = 0;
    return job;
  }

  Job without_calls() const { return {job_.buffers, job_.textures, job_.samplers}; }

  void read_values() {
    Job whole = cleared();
    whole.calls.emplace_back(part_of(draw_, is_scissored_ ? DrawPart{} : all_of(draw_)));
    const Attachment& target = color_ ? draw_.colors[*color_].attachment : draw_.depth->attachment;
    ResidentResult result = reruns_.run(whole, {look_in(target, 1), look_in(target, 2)});
    touch_.before = std::move(result.seen[0]);
    touch_.after = std::move(result.seen[1]);
    touch_.depends_on_other_pixels =
        is_traceable() && trace::sees_other_invocations(plan_->find(Stage::fragment)->interface);
    const Job& frame = touch_.frame->job;
    const auto& own = std::get<Draw>(frame.calls[touch_.call]);
    const bool is_stored =
        color_ ? own.colors[*color_].store
               : own.depth->store && own.depth->stencil.value_or(StencilState{}).store;
    if (is_stored) {
      ResourceContents real =
          reruns_.look(std::array{look_at(frame, touch_.address, touch_.call + 1)}).front();
      touch_.depends_on_other_pixels |=
          std::get<Texture>(real).texels != std::get<Texture>(touch_.after).texels;
      touch_.after = std::move(real);
    }
    // A fragment that fails a test may change the stencil all the same.
    touch_.wrote =
        std::ranges::any_of(touch_.fragments, &Fragment::landed) ||
        std::get<Texture>(touch_.before).texels != std::get<Texture>(touch_.after).texels;
  }

  // The depth and the stencil that the real draw has left when it comes to a primitive. Each
  // instance starts at its first primitive, so that strips wind and primitives count as they do.
  ResourceContents tested_against(const DrawPart& primitive) const {
    Job job = cleared();
    job.calls.emplace_back(part_of(draw_, {0, primitive.instance, 0, all_of(draw_).primitives}));
    job.calls.emplace_back(part_of(draw_, {primitive.instance, 1, 0, primitive.primitive}));
    return reruns_.run(job, {look_in(draw_.depth->attachment, job.calls.size())}).seen[0];
  }

  // The colours, and then the depth.
  std::vector<ResourceContents> left_by(const DrawPart& primitive, Trial trial) const {
    trial.job.calls = {part_of(trial.draw, {primitive.instance, 1, 0, primitive.primitive + 1})};
    std::vector<Look> looks;
    for (const Attachment& attachment : attachments_of(trial.draw)) {
      looks.push_back(look_in(attachment, 1));
    }
    return reruns_.run(trial.job, std::move(looks)).seen;
  }

  // A bit for each that the primitive reaches. A stencil counts them, as a query cannot tell pixels
  // or samples apart.
  uint32_t samples_of(const DrawPart& primitive, Trial trial) const {
    constexpr StencilFace counting{.pass = StencilOperation::increment_wrap};
    auto& [job, draw] = trial;
    draw.depth->attachment = {add_target(job, draw_, TextureFormat::depth24plus_stencil8)};
    draw.depth->stencil = {.front = counting, .back = counting};
    for (const uint32_t count : {primitive.primitive, primitive.primitive + 1}) {
      job.calls.emplace_back(part_of(draw, {primitive.instance, 1, 0, count}));
    }
    const ResidentResult result =
        reruns_.run(job, {look_in(draw.depth->attachment, 1), look_in(draw.depth->attachment, 2)});
    uint32_t reached = 0;
    for (uint32_t sample = 0; sample < samples_; ++sample) {
      const auto count = [&](size_t look) {
        return static_cast<uint32_t>(sample_of(result.seen[look], sample)[1]);
      };
      reached |= count(1) != 2 * count(0) % 256 ? 1U << sample : 0;
    }
    return reached;
  }

  Trial rasterizing(CullMode cull, TextureFormat depth = TextureFormat::depth32float) const {
    Trial trial{without_calls()};
    trial.draw = only_rasterized(draw_, add_target(trial.job, draw_, depth), *draw_.scissor);
    trial.draw.cull = cull;
    return trial;
  }

  // The type of the shader's output for the target, as a format's layout.
  TexelLayout output_layout(const ColorTarget& target) const {
    TexelLayout layout = texel_layout(format_of(job_, target.attachment));
    layout.kind = kind_in_shader(layout);
    for (const Varying* output :
         plan_ != nullptr ? color_outputs(*plan_) : std::vector<const Varying*>()) {
      if (output->location == target.location) {
        layout.channels = static_cast<uint8_t>(output->type.count());
      }
    }
    return layout;
  }

  bool tests_depth() const {
    return draw_.depth && texel_layout(format_of(job_, draw_.depth->attachment)).depth;
  }

  // Untested and unblended, into a colour that neither rounds nor clamps, and a depth that rounds
  // as the real one does.
  Trial shading(bool with_sample_mask) const {
    Trial trial =
        rasterizing(CullMode::none, tests_depth() ? format_of(job_, draw_.depth->attachment)
                                                  : TextureFormat::depth32float);
    auto& [job, draw] = trial;
    draw.fragment = draw_.fragment;
    draw.depth->bias = draw_.depth ? draw_.depth->bias : DepthBias{};
    draw.alpha_to_coverage = with_sample_mask && draw_.alpha_to_coverage;
    draw.sample_mask = with_sample_mask ? draw_.sample_mask : ~0U;
    for (const ColorTarget& own : draw_.colors) {
      const TexelLayout layout = output_layout(own);
      const TextureFormat format = texture_format(vertex_format(layout.kind, layout.channels));
      draw.colors.push_back({.location = own.location,
                             .attachment = {add_target(job, draw_, format)},
                             .write_mask = static_cast<uint8_t>((1U << layout.channels) - 1)});
    }
    return trial;
  }

  // Of a fragment that passes every test.
  Fate landing() const {
    if (!color_) {
      return (tests_depth() ? draw_.depth->write : draw_.depth->changes_stencil())
                 ? Fate::written
                 : Fate::write_masked;
    }
    const ColorTarget& target = draw_.colors[*color_];
    return target.write_mask == 0                      ? Fate::write_masked
           : target.blend.value_or(Blend{}) != Blend{} ? Fate::blended
                                                       : Fate::written;
  }

  Fragment follow(const DrawPart& primitive) const {
    const auto first_of = [](uint32_t samples) {
      return samples == 0 ? 0 : static_cast<uint32_t>(std::countr_zero(samples));
    };
    const uint32_t covered = samples_ > 1 ? samples_of(primitive, rasterizing(CullMode::none)) : 1;
    Fragment fragment{draw_.first_instance + primitive.instance, primitive.primitive};
    fragment.depth = static_cast<float>(
        sample_of(left_by(primitive, rasterizing(CullMode::none))[0], first_of(covered))[0]);
    const bool is_culled =
        draw_.cull != CullMode::none && samples_of(primitive, rasterizing(draw_.cull)) == 0;
    if (is_culled || is_scissored_) {
      fragment.fate = is_culled ? Fate::culled : Fate::scissored;
      return fragment;
    }
    if (is_traceable()) {
      fragment.pick = {Stage::fragment, {pixel_.x, pixel_.y, 0}, fragment.depth};
    }
    const uint32_t shaded = samples_of(primitive, shading(false));
    if (shaded == 0) {
      const bool may_discard = plan_ == nullptr || plan_->find(Stage::fragment)->interface.discards;
      fragment.fate = may_discard ? Fate::discarded : Fate::sample_masked;
      return fragment;
    }
    const uint32_t kept =
        draw_.alpha_to_coverage ? samples_of(primitive, shading(true)) : shaded & draw_.sample_mask;
    const std::vector<ResourceContents> given = left_by(primitive, shading(false));
    const uint32_t passing = test(primitive, kept, given.back(), fragment);
    const uint32_t sample = first_of(passing != 0 ? passing : kept != 0 ? kept : shaded);
    fragment.samples = static_cast<uint32_t>(std::popcount(passing));
    fragment.fate = passing != 0 ? landing() : kept == 0 ? Fate::sample_masked : fragment.fate;
    fragment.depth = static_cast<float>(sample_of(given.back(), sample)[0]);
    if (color_) {
      const Texel color = sample_of(given[*color_], sample);
      fragment.color.assign(color.begin(),
                            color.begin() + output_layout(draw_.colors[*color_]).channels);
    }
    return fragment;
  }

  // Those of the samples that pass the stencil and depth tests. The first that fails gives the
  // fragment its fate, and what it lost against.
  uint32_t test(const DrawPart& primitive, uint32_t samples, const ResourceContents& depths,
                Fragment& fragment) const {
    if (!draw_.depth || samples == 0) {
      return samples;
    }
    const ResourceContents held = tested_against(primitive);
    const bool has_stencil = texel_layout(format_of(job_, draw_.depth->attachment)).stencil;
    const StencilState stencil =
        has_stencil ? draw_.depth->stencil.value_or(StencilState{}) : StencilState{};
    const bool is_front = stencil.front.comparison == stencil.back.comparison ||
                          samples_of(primitive, rasterizing(CullMode::back)) != 0;
    const uint32_t mask = stencil.read_mask & 0xFFU;
    uint32_t passing = 0;
    for (uint32_t sample = samples_; sample-- > 0;) {
      if ((samples >> sample & 1U) == 0) {
        continue;
      }
      const Texel texel = sample_of(held, sample);
      const double mark = has_stencil ? texel[tests_depth() ? 1 : 0] : 0;
      if (!passes((is_front ? stencil.front : stencil.back).comparison, stencil.reference & mask,
                  static_cast<uint32_t>(mark) & mask)) {
        fragment.fate = Fate::failed_stencil;
        fragment.against = mark;
      } else if (tests_depth() &&
                 !passes(draw_.depth->comparison, sample_of(depths, sample)[0], texel[0])) {
        fragment.fate = Fate::failed_depth;
        fragment.against = texel[0];
      } else {
        passing |= 1U << sample;
      }
    }
    return passing;
  }

  // A device that cannot record a fragment shader leaves them with no line.
  void find_discards() {
    if (!is_traceable() ||
        std::ranges::count(touch_.fragments, Fate::discarded, &Fragment::fate) == 0) {
      return;
    }
    const Inputs inputs = reruns_.inputs(touch_.call);
    trace::DebugTarget target = reruns_.target(touch_.call, inputs, Stage::fragment);
    if (const size_t step = reruns_.step_of(touch_.call); step != plan_->last_pass()) {
      target.step = step;
    }
    const bool masks_samples =
        std::ranges::count(target.traced().interface.outputs, BuiltinValue::sample_mask,
                           &Varying::builtin) != 0;
    const Outcome<trace::Recorder> recorder = trace::Recorder::make(target);
    const Outcome<trace::Trace> trace =
        recorder ? recorder->record(target, {pixel_.x, pixel_.y, 0}) : recorder.failure();
    for (Fragment& fragment : touch_.fragments) {
      const std::optional<size_t> index = trace && fragment.fate == Fate::discarded
                                              ? fragment.pick->recording_in(*trace)
                                              : std::nullopt;
      if (!index) {
        continue;
      }
      const trace::EventLog& recording = trace->recordings[*index];
      if (const std::optional<uint32_t> event = recording.discarded_at()) {
        fragment.discarded_at = recording.step().source->place(recording.span(*event).begin);
      } else if (masks_samples && !recording.truncated()) {
        fragment.fate = Fate::sample_masked;
      }
    }
  }

  Reruns& reruns_;
  CallTouch& touch_;
  const Plan* plan_;
  Area pixel_;
  std::optional<size_t> color_;  // Which of the draw's it is. None for depth and stencil.
  Job job_;                      // Of the draw alone, scissored to the quad.
  Draw draw_;                    // The same with no clears.
  bool is_scissored_ = false;
  uint32_t samples_ = 1;
};

}  // namespace

void find_fragments(Reruns& reruns, CallTouch& touch, bool with_lines) {
  FragmentFinder(reruns, touch).run(with_lines);
}

Texture cleared_by(Reruns& reruns, const Draw& draw, const ResourceAddress& address,
                   const Texture& before) {
  const Draw kept = keeping(draw);
  Draw clearing{.vertex_count = 0};
  if (const std::optional<size_t> color = color_at(kept, address)) {
    Attachment& target = clearing.colors.emplace_back(kept.colors[*color]).attachment;
    target = {.format = target.format};
  } else {
    clearing.depth = kept.depth;
    clearing.depth->attachment = {};
  }
  const Job job{.textures = {before}, .calls = {clearing}};
  return std::get<Texture>(reruns.run(job, {Look{{{ResourceKind::texture, 0}, 1}}}).seen[0]);
}

}  // namespace shadestep::history
