// The browser's results are of the frame's end alone. So each place that differs is followed back
// to the call that wrote it, and the earliest of those calls is examined.

#include "renderer/replay/differing_call.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/frame/selection.h"
#include "renderer/hazards/stage_search.h"
#include "renderer/history/history.h"
#include "renderer/verify/precision.h"

namespace shadestep::replay {
namespace {

using history::ResourceAddress;

class Examiner {
 public:
  Examiner(Project& project, const Recording& recording, const BrowserComparison& comparison,
           double tolerance, const history::GoOn& go_on)
      : project_(project),
        recording_(recording),
        comparison_(comparison),
        frame_(*comparison.frame),
        flow_(frame_.job),
        tolerance_(tolerance),
        go_on_(go_on) {}

  std::optional<DifferingCall> examine() {
    for (size_t i = 0; i < comparison_.resources.size(); ++i) {
      if (comparison_.resources[i].likeness == Likeness::differs) {
        follow(i);
      }
    }
    if (first_ && !blame_gap() && !blame_shader()) {
      blame_the_rest();
    }
    return first_;
  }

 private:
  const ComparedResource& compared() const { return comparison_.resources[first_->resource]; }

  void follow(size_t index) {
    const ComparedResource& resource = comparison_.resources[index];
    const Version end = flow_.origin({resource.resource, UINT32_MAX});
    for (const ResourceAddress& place : resource.agreement.places) {
      const auto found =
          history::find_history(project_, {.address = place, .stops_at_writer = true}, go_on_);
      if (!found && found.failure().kind == FailureKind::device) {
        throw Failure(found.failure());
      }
      const history::CallTouch* touch = found ? found->touch_to_trace() : nullptr;
      const uint32_t call = touch != nullptr         ? touch->call
                            : found && found->writer ? found->touches[*found->writer].call
                                                     : end.after - 1;
      if (!first_ || call < first_->call) {
        first_ = {call, index, place};
      }
    }
  }

  // Whether the browser's result shows that version to be right.
  bool is_confirmed(Version origin) const {
    const auto found =
        std::ranges::find(comparison_.resources, origin.resource, &ComparedResource::resource);
    return origin.after == 0 ||
           (found != comparison_.resources.end() && found->likeness == Likeness::same &&
            flow_.origin({origin.resource, UINT32_MAX}) == origin);
  }

  bool blame(Suspicion suspicion, std::string why) {
    first_->suspicion = suspicion;
    first_->why = std::move(why);
    return true;
  }

  // A call that was not replayed leaves no trace in a history.
  bool blame_gap() {
    const Version end{compared().resource, UINT32_MAX};
    std::vector<uint32_t> calls =
        flow_.calls_for(std::array{end}, std::bind_front(&Examiner::is_confirmed, this));
    // One that stands for a command that was left out could have written anything.
    for (uint32_t call = 0; call < frame_.job.calls.size(); ++call) {
      if (const auto* clear = std::get_if<Clear>(&frame_.job.calls[call]);
          clear != nullptr && clear->size == 0U) {
        calls.push_back(call);
      }
    }
    for (const uint32_t call : calls) {
      const uint32_t choice = frame_.sources[call].choice;
      const std::vector<std::string>& omitted = notes_of(recording_.frame, choice).omitted;
      if (const auto why = comparison_.left_out.find(choice); why != comparison_.left_out.end()) {
        first_->call = call;
        return blame(Suspicion::device,
                     fmt::format("That call cannot be replayed here: {}.", why->second));
      }
      if (!omitted.empty() && !notes_of(recording_.frame, choice).refused) {
        first_->call = call;
        return blame(Suspicion::capture,
                     "That call was not captured whole, so the shader may well be sound. " +
                         omitted.front());
      }
    }
    return false;
  }

  bool blame_shader() {
    if (!frame_.sources[first_->call].plan) {
      return false;
    }
    history::Reruns reruns(project_, std::nullopt, go_on_);
    const Inputs inputs = reruns.inputs(first_->call);
    const Plan& plan = *frame_.sources[first_->call].plan;
    for (const PlannedStage& stage : plan.stages) {
      if (stage.origin == StageOrigin::generated) {
        continue;
      }
      const auto all = hazards::find_hazards(reruns.target(first_->call, inputs, stage.stage()));
      for (const hazards::Hazard& hazard : all ? all->found : std::vector<hazards::Hazard>()) {
        if (hazard.severity == Severity::error &&
            hazard.kind != hazards::HazardKind::division_by_zero) {
          const Place place = stage.shader.source->place(hazard.first.node.span().begin);
          return blame(Suspicion::shader,
                       fmt::format("That points at the shader: {}:{} has a hazard ({}), for which "
                                   "WGSL lets each device give its own result.",
                                   place.file, place.line, hazard_name(hazard.kind)));
        }
      }
    }
    const Setup& setup = project_.setup();
    return is_within_precision(
               {project_.runner(), plan, inputs, plan.last_pass(), setup.discard, setup.timeout}) &&
           blame(Suspicion::shader,
                 "That points at the shader: its result there moves this far within the precision "
                 "that WGSL and Vulkan allow, so two correct devices may differ.");
  }

  // The bytes of a texel or a word, within contents that start where its resource does.
  static std::pair<uint64_t, size_t> range_in(const Texture* texture,
                                              const ResourceAddress& place) {
    if (texture == nullptr) {
      return {place.offset, place.size};
    }
    const auto [width, height, depth] = level_extent(*texture, place.level);
    const size_t size = texel_layout(texture->format).bytes;
    return {
        level_offset(*texture, place.level) +
            ((uint64_t{place.texel[2]} * height + place.texel[1]) * width + place.texel[0]) * size,
        size};
  }

  // Gives the browser's value to that output of the call which holds ours at the place.
  bool substitute(std::vector<Written>& outputs) const {
    const auto* whole = std::get_if<Texture>(&compared().ours);
    const auto bytes_of = [&](const ResourceContents& contents) {
      return whole != nullptr ? std::get<Texture>(contents).texels : std::get<Blob>(contents);
    };
    const Blob ours = bytes_of(compared().ours);
    const Blob theirs = bytes_of(compared().theirs);
    const auto [offset, size] = range_in(whole, first_->place);
    for (Written& output : outputs) {
      ResourceAddress place = first_->place;
      place.level = 0;
      place.texel[2] = output.attachment ? 0 : place.texel[2];
      Blob& blob = output.texture ? output.texture->texels : output.bytes;
      const auto [own, own_size] = range_in(output.texture ? &*output.texture : nullptr, place);
      if (output.texture.has_value() == (whole != nullptr) && own_size == size &&
          own + size <= blob.size() && offset + size <= std::min(ours.size(), theirs.size()) &&
          std::equal(blob.data() + own, blob.data() + own + size, ours.data() + offset)) {
        std::vector<uint8_t> bytes = blob.as<uint8_t>();
        std::copy_n(theirs.data() + offset, size, bytes.data() + own);
        blob = Blob(std::move(bytes));
        return true;
      }
    }
    return false;
  }

  bool is_within_precision(const Replay& replay) const {
    const Outcome<std::vector<Written>> ours = replay.trial();
    std::vector<Written> theirs = ours ? *ours : std::vector<Written>();
    if (!substitute(theirs)) {
      return false;
    }
    const double allowed = first_->place.is_texel() ? texel_allowance : tolerance_;
    return !compare(theirs, *ours, allowed).empty() &&
           compare_devices(theirs, *ours, allowed, replay,
                           std::array{recording_.device, needed(project_.runner().device())})
               .forbidden.empty();
  }

  void blame_the_rest() {
    std::string why =
        "That points at the browser or a driver, and not at the shader, which has no NaN or bad "
        "index here and does not hang on precision. Replay it on a second device to tell which.";
    if (!frame_.sources[first_->call].plan) {
      why = "It runs no shader, so that points at the browser or a driver.";
    }
    for (const Version input : flow_.inputs(first_->call)) {
      const bool is_own_output = std::ranges::any_of(
          flow_.uses(first_->call),
          [&](const auto& use) { return use.resource == input.resource && use.use != Use::read; });
      const bool is_from_shader = input.after > 0 && frame_.sources[input.after - 1].plan;
      if (is_from_shader && !is_confirmed(input) &&
          (!is_own_output || input.resource.kind == ResourceKind::buffer)) {
        why += fmt::format(
            " It may also begin earlier: the browser's results do not confirm what "
            "{} left in '{}'.",
            call_name(frame_, input.after - 1), frame_.name_of(input.resource));
        break;
      }
    }
    blame(Suspicion::browser_or_driver, std::move(why));
  }

  Project& project_;
  const Recording& recording_;
  const BrowserComparison& comparison_;
  const Frame& frame_;
  Dataflow flow_;
  double tolerance_;
  const history::GoOn& go_on_;
  std::optional<DifferingCall> first_;
};

}  // namespace

std::optional<DifferingCall> find_differing_call(Project& project, const Recording& recording,
                                                 const BrowserComparison& comparison,
                                                 double tolerance, const history::GoOn& go_on) {
  return Examiner(project, recording, comparison, tolerance, go_on).examine();
}

}  // namespace shadestep::replay
