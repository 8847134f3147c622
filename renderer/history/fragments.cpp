// The draw is run on the one pixel, up to a primitive and then one further. What differs between
// the two is that primitive's doing. With one stage after another switched on, the first to leave
// it no samples is the one that stopped it.

#include "renderer/history/fragments.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "renderer/history/coverage.h"
#include "renderer/job/targets.h"
#include "renderer/plan/binding.h"

namespace shadestep::history {
namespace {

void make_direct(Draw& draw, const Job& job) {
  const BufferOffset at = *std::exchange(draw.indirect, {});
  std::array<uint32_t, 5> words{};
  std::memcpy(words.data(), job.buffers[at.buffer].data() + at.offset, draw.indices ? 20 : 16);
  draw.vertex_count = words[0];
  draw.instance_count = words[1];
  draw.first_vertex = words[2];
  draw.first_instance = words[draw.indices ? 4 : 3];
  if (draw.indices) {
    draw.indices->base_vertex = static_cast<int32_t>(words[3]);
  }
}

// All of its targets are stored, and none is resolved.
Draw keeping(Draw draw) {
  for (ColorTarget& color : draw.colors) {
    color.resolve.reset();
    color.store = true;
  }
  if (draw.depth) {
    draw.depth->resolve.reset();
    draw.depth->store = true;
    if (draw.depth->stencil) {
      draw.depth->stencil->store = true;
    }
  }
  return draw;
}

Draw loading(Draw draw) {
  for (ColorTarget& color : draw.colors) {
    color.clear.reset();
  }
  if (draw.depth) {
    draw.depth->clear.reset();
    if (draw.depth->stencil) {
      draw.depth->stencil->clear.reset();
    }
  }
  return draw;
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
    Draw& draw = *job_.draw();
    if (draw.indirect) {
      make_direct(draw, job_);
    }
    const Area open = draw.scissor.value_or(pixel_);
    is_scissored_ = pixel_.x - open.x >= open.width || pixel_.y - open.y >= open.height;
    draw.scissor = pixel_;
    draw_ = loading(draw);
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
    Job whole = cleared();
    whole.calls.emplace_back(part_of(draw_, is_scissored_ ? DrawPart{} : all_of(draw_)));
    const Attachment& target = color_ ? draw_.colors[*color_].attachment : draw_.depth->attachment;
    ResidentResult result = reruns_.run(whole, {look_in(target, 1), look_in(target, 2)});
    touch_.before = std::move(result.seen[0]);
    touch_.after = std::move(result.seen[1]);
    // A fragment that fails a test may change the stencil all the same.
    touch_.wrote = touch_.before != touch_.after ||
                   (result.statistics[1].samples_passed != 0 && landing() != Fate::write_masked);
    touch_.depends_on_other_pixels =
        is_traceable() &&
        std::ranges::any_of(plan_->find(Stage::fragment)->interface.resources, [](auto& each) {
          return (each.type.is_handle() ? each.type.access() : each.access) == Access::read_write;
        });
    if (with_lines) {
      find_discards();
    }
  }

 private:
  // What one primitive adds to a run, and what is then seen.
  struct PrimitiveShare {
    uint64_t samples = 0;
    std::vector<ResourceContents> seen;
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

  // The real draw, before a primitive or after it. Each instance starts at its first primitive, so
  // that strips wind and primitives count as they really do.
  Job drawn_up_to(const DrawPart& primitive, bool is_included) const {
    Job job = cleared();
    job.calls.emplace_back(part_of(draw_, {0, primitive.instance, 0, all_of(draw_).primitives}));
    job.calls.emplace_back(
        part_of(draw_, {primitive.instance, 1, 0, primitive.primitive + (is_included ? 1 : 0)}));
    return job;
  }

  // After the job's own calls. The draw must not change what its tests depend on.
  PrimitiveShare share_of(Job job, const Draw& draw, const DrawPart& primitive) const {
    for (const uint32_t count : {primitive.primitive, primitive.primitive + 1}) {
      job.calls.emplace_back(part_of(draw, {primitive.instance, 1, 0, count}));
    }
    std::vector<Look> looks;
    for (const Attachment& attachment : attachments_of(draw)) {
      looks.push_back(look_in(attachment, job.calls.size()));
    }
    ResidentResult result = reruns_.run(job, std::move(looks));
    const auto counted = result.statistics.rbegin();
    return {
        counted[0].samples_passed - std::min(counted[0].samples_passed, counted[1].samples_passed),
        std::move(result.seen)};
  }

  PrimitiveShare rasterize(const DrawPart& primitive, CullMode cull,
                           uint32_t sample_mask = ~0U) const {
    Job job = without_calls();
    Draw draw = only_rasterized(draw_, add_target(job, draw_, TextureFormat::depth32float), pixel_);
    draw.cull = cull;
    draw.sample_mask = sample_mask;
    return share_of(std::move(job), draw, primitive);
  }

  // The type of the shader's output for the target, as a format's layout.
  TexelLayout output_layout(const ColorTarget& target) const {
    TexelLayout layout = texel_layout(format_of(job_, target.attachment));
    layout.kind = layout.is_integer() ? layout.kind : ChannelKind::float_;
    for (const Varying* output :
         plan_ != nullptr ? color_outputs(*plan_) : std::vector<const Varying*>()) {
      if (output->location == target.location) {
        layout.channels = static_cast<uint8_t>(output->type.count());
      }
    }
    return layout;
  }

  // Untested and unblended, into a colour that neither rounds nor clamps.
  PrimitiveShare shade(const DrawPart& primitive, bool with_sample_mask) const {
    Job job = without_calls();
    const TextureFormat tested =
        draw_.depth ? format_of(job, draw_.depth->attachment) : TextureFormat::depth32float;
    Draw draw = only_rasterized(
        draw_,
        add_target(job, draw_, texel_layout(tested).depth ? tested : TextureFormat::depth32float),
        pixel_);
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
    return share_of(std::move(job), draw, primitive);
  }

  bool passes_stencil(const DrawPart& primitive) const {
    if (!draw_.depth->stencil) {
      return true;
    }
    Draw draw = draw_;
    draw.depth->comparison = Comparison::always;
    draw.depth->stencil->write_mask = 0;
    return share_of(drawn_up_to(primitive, false), draw, primitive).samples != 0;
  }

  // The first that it covers, and if there is such a one, that the draw's mask lets through.
  uint32_t first_sample(const DrawPart& primitive) const {
    for (const uint32_t allowed : {draw_.sample_mask, ~draw_.sample_mask}) {
      for (uint32_t sample = 0; samples_ > 1 && sample < samples_; ++sample) {
        if ((allowed >> sample & 1U) != 0 &&
            rasterize(primitive, CullMode::none, 1U << sample).samples != 0) {
          return sample;
        }
      }
    }
    return 0;
  }

  // A bit for each sample that passes every test. Each is tried alone, since devices miscount the
  // samples of a pixel.
  uint32_t passing_samples(const DrawPart& primitive) const {
    const auto passed = [&](bool is_included, uint32_t bit) {
      Job job = drawn_up_to(primitive, is_included);
      if (samples_ > 1) {
        for (JobCall& call : job.calls) {
          std::get<Draw>(call).sample_mask = bit;
        }
      }
      return reruns_.run(job).statistics.back().samples_passed;
    };
    uint32_t passing = 0;
    for (uint32_t sample = 0; sample < samples_; ++sample) {
      const uint32_t bit = draw_.sample_mask & 1U << sample;
      passing |= bit != 0 && passed(true, bit) > passed(false, bit) ? bit : 0;
    }
    return passing;
  }

  // Of a fragment that passes every test.
  Fate landing() const {
    if (!color_) {
      const bool has_depth = texel_layout(format_of(job_, draw_.depth->attachment)).depth;
      return (has_depth ? draw_.depth->write : draw_.depth->changes_stencil()) ? Fate::written
                                                                               : Fate::write_masked;
    }
    const ColorTarget& target = draw_.colors[*color_];
    return target.write_mask == 0                      ? Fate::write_masked
           : target.blend.value_or(Blend{}) != Blend{} ? Fate::blended
                                                       : Fate::written;
  }

  Fragment follow(const DrawPart& primitive) const {
    uint32_t sample = first_sample(primitive);
    Fragment fragment{draw_.first_instance + primitive.instance, primitive.primitive};
    fragment.depth =
        static_cast<float>(sample_of(rasterize(primitive, CullMode::none).seen[0], sample)[0]);
    const bool is_culled =
        draw_.cull != CullMode::none && rasterize(primitive, draw_.cull).samples == 0;
    if (is_culled || is_scissored_) {
      fragment.fate = is_culled ? Fate::culled : Fate::scissored;
      return fragment;
    }
    if (is_traceable()) {
      fragment.pick = {Stage::fragment, {pixel_.x, pixel_.y, 0}, fragment.depth};
    }
    const PrimitiveShare shaded = shade(primitive, false);
    if (shaded.samples == 0) {
      const bool may_discard = plan_ == nullptr || plan_->find(Stage::fragment)->interface.discards;
      fragment.fate = may_discard ? Fate::discarded : Fate::sample_masked;
      return fragment;
    }
    const uint32_t passing = passing_samples(primitive);
    fragment.samples = static_cast<uint32_t>(std::popcount(passing));
    sample = passing != 0 ? static_cast<uint32_t>(std::countr_zero(passing)) : sample;
    fragment.depth = static_cast<float>(sample_of(shaded.seen.back(), sample)[0]);
    if (color_) {
      const Texel color = sample_of(shaded.seen[*color_], sample);
      fragment.color.assign(color.begin(),
                            color.begin() + output_layout(draw_.colors[*color_]).channels);
    }
    decide_fate(primitive, sample, fragment);
    return fragment;
  }

  void decide_fate(const DrawPart& primitive, uint32_t sample, Fragment& fragment) const {
    const bool masks = draw_.alpha_to_coverage || draw_.sample_mask != ~0U;
    if (fragment.samples != 0) {
      fragment.fate = landing();
    } else if (!draw_.depth || (masks && shade(primitive, true).samples == 0)) {
      fragment.fate = Fate::sample_masked;
    } else {
      const Job earlier = drawn_up_to(primitive, false);
      const ResidentResult before =
          reruns_.run(earlier, {look_in(draw_.depth->attachment, earlier.calls.size())});
      const bool lost_on_depth = passes_stencil(primitive);
      const bool has_depth = texel_layout(format_of(job_, draw_.depth->attachment)).depth;
      fragment.fate = lost_on_depth ? Fate::failed_depth : Fate::failed_stencil;
      fragment.against = sample_of(before.seen[0], sample)[!lost_on_depth && has_depth ? 1 : 0];
    }
  }

  // A device that cannot record a fragment shader leaves them with no line.
  void find_discards() {
    if (!is_traceable() ||
        std::ranges::count(touch_.fragments, Fate::discarded, &Fragment::fate) == 0) {
      return;
    }
    const Inputs inputs = reruns_.inputs(touch_.call);
    const trace::DebugTarget target = reruns_.target(touch_.call, inputs, Stage::fragment);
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
      } else if (!recording.truncated()) {
        fragment.fate = Fate::sample_masked;
      }
    }
  }

  Reruns& reruns_;
  CallTouch& touch_;
  const Plan* plan_;
  Area pixel_;
  std::optional<size_t> color_;  // Which of the draw's it is. None for depth and stencil.
  Job job_;                      // Of the draw alone, scissored to the pixel.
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
