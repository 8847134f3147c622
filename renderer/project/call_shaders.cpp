#include "renderer/project/call_shaders.h"

#include <algorithm>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "compiler/source/needed.h"
#include "renderer/frame/building.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep {
namespace {

bool opens_alike(const std::string& file, const Scene& a, const Scene& b) {
  const auto text = [&](const Scene& scene) {
    const auto found = scene.texts.find(file);
    return found == scene.texts.end() ? Shared<std::string>() : found->second;
  };
  return a.prepend == b.prepend && a.links_like(b) && text(a) == text(b);
}

bool is_same_text(const CheckedText& a, const CheckedText& b) {
  return std::ranges::equal(a.linked->files, b.linked->files, [](const auto& x, const auto& y) {
    return x->path == y->path && x->text == y->text;
  });
}

// A second file on the disk may have, whenever the shader's own has.
bool second_file_changed(const Scene& before, const Scene& now, bool files_changed) {
  return std::ranges::any_of(
      std::array{&now.partners.vertex_file, &now.partners.fragment_file},
      [&](const std::string* file) {
        return !file->empty() &&
               (!opens_alike(*file, before, now) || (files_changed && !now.texts.contains(*file)));
      });
}

// A captured frame has thousands of calls, and few pipelines.
bool plans_alike(const FrameScene& frame, const CallChoice& a, const CallChoice& b) {
  const auto has_color = [&](const CallChoice& call) {
    const Draw* draw = std::get_if<Draw>(&frame.recorded->job.calls[*call.recorded]);
    return draw != nullptr && !draw->colors.empty();
  };
  return a.recorded && b.recorded && a.file == b.file && has_color(a) == has_color(b) &&
         a.owns == b.owns && a.scene == b.scene;
}

LoweringOptions options_for_others(const Setup& setup) {
  if (setup.pass_choices == PassChoices::selected_call || !setup.lowered) {
    return {};
  }
  const LoweringOptions& own = setup.lowered->request.options;
  return {.skip = own.skip,
          .with = own.with,
          .until = own.until,
          .optimise = own.optimise,
          .own_passes = own.own_passes};
}

}  // namespace

std::vector<std::shared_ptr<const Lowered>> CallShaders::lower(const FrameScene& frame,
                                                               const Setup& setup,
                                                               std::optional<uint32_t> selected) {
  const std::shared_ptr<const CheckedText> own = setup.lowered ? setup.lowered->text : nullptr;
  files_changed_ = std::exchange(own_text_, own) != own;
  project_ = own && own->project ? own->project : project_;
  earlier_texts_ = std::exchange(texts_, {});
  earlier_plans_ = std::exchange(plans_, {});
  const std::vector<CallChoice>& calls = *frame.calls;
  if (own) {
    const uint32_t like = selected.value_or(0);
    texts_.push_back({calls[like].file, scene_to_plan(frame, like), own});
  }
  std::vector<std::shared_ptr<const Lowered>> lowered(calls.size());
  std::map<std::string_view, std::vector<uint32_t>> planned;  // By file.
  unplanned_.clear();
  for (uint32_t choice = 0; choice < calls.size(); ++choice) {
    const CallChoice& call = calls[choice];
    if (choice == selected) {
      lowered[choice] = setup.lowered;
      continue;
    }
    if (!call.runs_shader() || call.off || call.file.empty()) {
      continue;
    }
    std::vector<uint32_t>& others = planned[call.file];
    const auto twin = std::ranges::find_if(
        others, [&](uint32_t other) { return plans_alike(frame, calls[other], call); });
    if (twin != others.end()) {
      lowered[choice] = lowered[*twin];
      if (!lowered[choice]) {
        unplanned_[choice] = unplanned_.at(*twin);
      }
      continue;
    }
    others.push_back(choice);
    try {
      const Scene scene = scene_to_plan(frame, choice);
      lowered[choice] = plan_for(text_for(call.file, scene), scene, setup);
    } catch (const Failure& failure) {
      if (!call.recorded || !frame.recorded->capture || is_own_fault(failure.diagnostic)) {
        throw ChoiceFailure{choice, placed_in_scene(call, failure)};
      }
      unplanned_[choice] = failure.message();
    }
  }
  earlier_texts_.clear();
  earlier_plans_.clear();
  return lowered;
}

std::shared_ptr<const CheckedText> CallShaders::text_for(const std::string& file,
                                                         const Scene& scene) {
  const auto fits = [&](const Text& text) {
    return text.file == file && opens_alike(file, text.scene, scene);
  };
  if (const auto found = std::ranges::find_if(texts_, fits); found != texts_.end()) {
    return found->checked;
  }
  const auto earlier = std::ranges::find_if(earlier_texts_, fits);
  std::shared_ptr<const CheckedText> text =
      earlier == earlier_texts_.end() ? nullptr : earlier->checked;
  // While the selected call's text has errors, its last sound one stands in for it.
  const auto lent = scene.texts.find(file);
  if (!text || (lent == scene.texts.end() ? files_changed_
                                          : text->linked->files.back()->text != *lent->second)) {
    const std::shared_ptr<const CheckedText> now = needed(check_kept(file, scene, project_));
    text = text && is_same_text(*text, *now) ? text : now;
  }
  needed(first_error(*text));
  return texts_.emplace_back(Text{file, scene, text}).checked;
}

std::shared_ptr<const Lowered> CallShaders::plan_for(const std::shared_ptr<const CheckedText>& text,
                                                     const Scene& scene, const Setup& setup) {
  const LoweringOptions options = options_for_others(setup);
  const auto fits = [&](const Planned& planned) {
    const LoweringOptions& used = planned.lowered->request.options;
    return planned.lowered->text == text && same_plan(planned.scene, scene) &&
           used.skip == options.skip && used.with == options.with && used.until == options.until &&
           used.optimise == options.optimise && used.own_passes == options.own_passes;
  };
  if (const auto found = std::ranges::find_if(plans_, fits); found != plans_.end()) {
    return found->lowered;
  }
  const auto earlier = std::ranges::find_if(earlier_plans_, fits);
  if (earlier != earlier_plans_.end() &&
      !second_file_changed(earlier->scene, scene, files_changed_)) {
    return plans_.emplace_back(*earlier).lowered;
  }
  const auto lowered = lower_text(text, options, scene, *setup.runner);
  if (const std::optional<Failure> failure =
          lowered ? (*lowered)->plan.failure : lowered.failure()) {
    Failure placed = with_place(*text->source, failure->kind, failure->diagnostic);
    if (is_own_fault(placed.diagnostic)) {
      placed.diagnostic.labels.push_back(
          {{}, "its input was " + text->source->files().back().name});
    }
    throw placed;
  }
  return plans_.emplace_back(Planned{scene, *lowered}).lowered;
}

}  // namespace shadestep
