#include "renderer/project/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/source/needed.h"
#include "renderer/frame/building.h"
#include "renderer/frame/later_frame.h"
#include "renderer/frame/selection.h"
#include "renderer/project/finished_step.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep {
namespace {

// Runs are kept so that stepping back is instant, but each holds whole pictures.
constexpr size_t runs_to_keep = 6;

size_t first_with_same_code(const Plan& plan, size_t step) {
  while (step > 0 && !plan.steps[step].changed) {
    --step;
  }
  return step;
}

Failure prefixed(std::string_view prefix, Failure failure) {
  failure.diagnostic.message = fmt::format("{}, {}", prefix, failure.message());
  return failure;
}

}  // namespace

SHADESTEP_DEFINE_VALUE(Project);

std::optional<Failure> Project::open(const std::shared_ptr<const CheckedText>& text,
                                     const LoweringOptions& options, const Scene& scene,
                                     const Machine& machine, PassChoices pass_choices) {
  const std::shared_ptr<Runner>& runner = runner_.on(machine);
  const auto lowered =
      text ? lower_text(text, options, scene, *runner) : Outcome(std::shared_ptr<const Lowered>());
  if (!lowered) {
    return scene.frame && options.entry.empty()
               ? placed_in_scene((*scene.frame->calls)[scene.call], lowered.failure())
               : lowered.failure();
  }
  adopt({*lowered, scene, runner, machine.discard, machine.timeout, pass_choices});
  return failure_;
}

void Project::adopt(const Setup& setup) {
  if (setup == setup_ && reached_ != Reached::nothing) {
    return;
  }
  if (setup.runner != setup_.runner || setup.discard != setup_.discard) {
    code_.clear();
    player_ = {};
    simulation_ = {};
  }
  inputs_ = setup.lowered == setup_.lowered ? inputs_ : nullptr;
  setup_ = setup;
  runs_.clear();
  refused_.clear();
  uncoded_.clear();
  player_.next_frame();
  reached_ = Reached::nothing;
  built_ = nullptr;
  selected_.reset();
  failure_ = attempt([&] {
    maker_.adopt(setup_);
    show(maker_.at(setup_.scene.clock));
  });
  std::set<const Plan*> plans;
  for (const std::shared_ptr<const Lowered>& shader : shaders()) {
    plans.insert(shader ? &shader->plan : nullptr);
  }
  std::erase_if(code_, [&](const auto& code) { return !plans.contains(code.first.first.get()); });
  // So that the call's own inputs can be seen and mended, whatever is wrong with its frame.
  if (!inputs_ && setup.lowered && !is_lone_shader() && !selected_) {
    if (Outcome<Inputs> own = make_inputs(plan(), setup.scene)) {
      inputs_ = std::make_shared<const Inputs>(*std::move(own));
    }
  }
}

void Project::show(std::shared_ptr<const BuiltFrame> built) {
  built_ = std::move(built);
  selected_.reset();
  const std::vector<CallSource>& sources = built_->frame.sources;
  for (uint32_t call = 0; call < sources.size(); ++call) {
    const bool fits = is_lone_shader() ? runs_stage(built_->frame.job.calls[call], plan().chosen())
                                       : sources[call].plan &&
                                             sources[call].choice == maker_.selected_choice() &&
                                             sources[call].repeat <= setup_.scene.repeat;
    selected_ = fits ? call : selected_;
  }
  if (selected_) {
    inputs_ = guessed_inputs(built_->frame, *selected_, setup_.scene);
  }
}

std::optional<Failure> Project::attempt(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Failure& failure) {
    failed_choice_.reset();
    return failure;
  } catch (const ChoiceFailure& thrown) {
    failed_choice_ = thrown.choice;
    return thrown.failure;
  } catch (const CallFailure& thrown) {
    const auto& [source, failure] = thrown;
    failed_choice_ = source.choice;
    const bool is_own = setup_.lowered && source.plan.get() == &plan();
    const Failure named =
        is_lone_shader() ? failure : prefixed(fmt::format("in '{}'", source.label), failure);
    return is_own || !source.plan || failure.diagnostic.span.empty()
               ? named
               : with_place(*source.plan->chosen().shader.source, named.kind, named.diagnostic);
  }
}

bool Project::reach_frame(bool live, const GoOn& go_on) {
  if (reached_ != Reached::nothing || failure_) {
    reached_ = std::max(reached_, Reached::frame);
    return true;
  }
  bool arrived = true;
  std::optional<uint32_t> running;
  const auto build = [&](uint32_t frame) { return maker_.at(at_frame(setup_.scene.clock, frame)); };
  if (!built_->frame.lasts || built_->frame.carried.empty()) {
    simulation_ = {};
  } else {
    failure_ = attempt([&] {
      arrived =
          simulation_.catch_up(runner(), player_,
                               {setup_.scene, maker_.revision(), setup_.first_frame, build,
                                std::bind_front(&Project::last_code, this), setup_.timeout, live,
                                [&](uint32_t frame) { return go_on(running.emplace(frame)); }});
    });
  }
  if (running && (failure_ || !arrived)) {
    failure_ = failure_ ? prefixed(fmt::format("in frame {}", *running), *failure_) : failure_;
    attempt([&] { show(build(*running)); });
  }
  reached_ = arrived ? Reached::frame : Reached::nothing;
  return arrived;
}

void Project::run_on(uint32_t frames) {
  while (frames > 0 && !failure_) {
    Setup later = setup_;
    later.first_frame = built_->frame.lasts ? later.first_frame : later.scene.clock.frame;
    const uint32_t part = std::min(frames, most_frames_to_catch_up);
    later.scene = frames_later(later.scene, part);
    frames -= part;
    adopt(later);
    reach_frame();
  }
}

std::optional<Failure> Project::reach_call() {
  if (failure_ || reached_ == Reached::call) {
    return failure_;
  }
  std::optional<Failure> failure =
      attempt([&] { inputs_ = std::make_shared<const Inputs>(reached_inputs()); });
  reached_ = failure ? reached_ : Reached::call;
  return failure;
}

Inputs Project::reached_inputs() {
  if (!selected_) {
    throw Failure(FailureKind::usage, "this call is switched off, or does not run in this frame");
  }
  std::vector<Look> looks;
  if (is_lone_shader()) {
    for (const auto& [resource, contents] : simulation_.state()) {
      looks.push_back({{resource, 0}});
    }
  } else {
    for (const Version version : built_->flow.inputs(*selected_)) {
      looks.push_back({version});
    }
  }
  std::vector<ResourceContents> seen = play(std::nullopt, looks);
  std::map<ResourceId, ResourceContents> reaching;
  for (size_t i = 0; i < looks.size(); ++i) {
    reaching.emplace(looks[i].version.resource, std::move(seen[i]));
  }
  return needed(inputs_of_call(built_->frame, *selected_,
                               maker_.scene_of(*maker_.selected_choice()), reaching));
}

std::optional<Failure> Project::select(uint32_t call) {
  const std::shared_ptr<const Frame> present = frame();
  if (!present->sources[call].plan) {
    const auto why = maker_.unplanned().find(present->sources[call].choice);
    return why == maker_.unplanned().end()
               ? Failure(FailureKind::usage,
                         fmt::format("{} has no shader", call_name(*present, call)))
               : Failure(FailureKind::unsupported,
                         fmt::format("{} cannot be replayed: {}", call_name(*present, call),
                                     why->second));
  }
  if (!is_lone_shader()) {
    Setup selecting = setup_;
    selecting.lowered = shaders()[present->sources[call].choice];
    selecting.scene = scene_selecting(*present, setup_.scene, call);
    adopt(selecting);
    reach_frame(true);
  }
  return reach_call();
}

Project::Run Project::run(size_t step) {
  step = first_with_same_code(plan(), step);
  if (!runs_.contains(step)) {
    if (runs_.size() >= runs_to_keep) {
      const bool first_is_farther = step * 2 > runs_.begin()->first + runs_.rbegin()->first;
      runs_.erase(first_is_farther ? runs_.begin() : std::prev(runs_.end()));
    }
    std::optional<Failure> failure = reach_call();
    failure = failure ? failure : attempt([&] {
      const StepJob job = make_job(plan(), *inputs_, code_of({setup_.lowered, &plan()}, step));
      runs_.emplace(step, std::make_shared<const StepRun>(
                              needed(run_job(runner(), plan(), *inputs_, job, setup_.timeout))));
    });
    if (failure) {
      runs_.emplace(step, *failure);
    }
  }
  return runs_.at(step);
}

Outcome<std::vector<ResourceContents>> Project::look(std::optional<size_t> step,
                                                     std::span<const Look> looks) {
  std::vector<ResourceContents> seen;
  const std::optional<Failure> failure =
      failure_ ? failure_ : attempt([&] { seen = play(step, looks); });
  return failure ? Outcome<std::vector<ResourceContents>>(*failure) : std::move(seen);
}

CodedFrame Project::coded_at(std::optional<size_t> step) {
  return {built_->frame, built_->flow, simulation_.state(), [this, step](uint32_t call) {
            const CallSource& source = built_->frame.sources[call];
            const bool is_stepped = step && (call == selected_ || is_lone_shader());
            if (is_stepped && capture_of(setup_.scene) != nullptr && last_code(source) == nullptr) {
              return static_cast<const StepCode*>(nullptr);
            }
            return is_stepped ? &code_of(source.plan, *step) : last_code(source);
          }};
}

std::optional<Failure> Project::try_calls(std::span<const uint32_t> calls) {
  if (failure_ || capture_of(setup_.scene) == nullptr) {
    return failure_;
  }
  return attempt([&] {
    player_.try_calls(runner(), coded_at(std::nullopt), calls,
                      {.timeout_seconds = setup_.timeout, .left_out = &refused_});
  });
}

Project Project::copy_on(std::shared_ptr<Runner> runner) {
  std::shared_ptr<const BuiltFrame> built = built_;
  std::optional<Failure> failure = is_lone_shader() ? reach_call() : failure_;
  if (!failure && !is_lone_shader() && !simulation_.state().empty()) {
    failure = attempt([&] {
      std::vector<Look> looks;
      for (const auto& [resource, contents] : simulation_.state()) {
        looks.push_back({{resource, 0}});
      }
      const std::vector<ResourceContents> seen = play(std::nullopt, looks);
      Frame frame = built_->frame;
      for (size_t i = 0; i < looks.size(); ++i) {
        const uint32_t index = looks[i].version.resource.index;
        if (const auto* bytes = std::get_if<Blob>(&seen[i])) {
          frame.job.buffers[index] = *bytes;
        } else {
          frame.job.textures[index].texels = std::get<Texture>(seen[i]).texels;
        }
      }
      built = std::make_shared<const BuiltFrame>(std::move(frame));
    });
  }
  Project copy = *this;
  copy.setup_.runner = std::move(runner);
  copy.built_ = std::move(built);
  copy.failure_ = std::move(failure);
  copy.player_ = {};
  copy.simulation_ = {};
  copy.runs_.clear();
  return copy;
}

void Project::forget_results() {
  player_.forget_results();
  runs_.clear();
}

LeftOut Project::left_out() const {
  LeftOut all = maker_.unplanned();
  all.insert(uncoded_.begin(), uncoded_.end());
  all.insert(refused_.begin(), refused_.end());
  return all;
}

std::vector<ResourceContents> Project::play(std::optional<size_t> step,
                                            std::span<const Look> looks) {
  LeftOut* left_out = capture_of(setup_.scene) != nullptr ? &refused_ : nullptr;
  Played played =
      player_.play(runner(), coded_at(step), {looks, {}, selected_, setup_.timeout, left_out});
  milliseconds_ = played.milliseconds;
  return std::move(played.seen);
}

std::shared_ptr<const Frame> Project::frame() const {
  return built_ ? std::shared_ptr<const Frame>(built_, &built_->frame) : nullptr;
}

const StepCode& Project::code_of(const std::shared_ptr<const Plan>& plan, size_t step) {
  const std::pair key(plan, first_with_same_code(*plan, step));
  if (!code_.contains(key)) {
    code_.emplace(key, needed(write_step(*plan, key.second, needed(runner().device()),
                                         {.discard = setup_.discard})));
  }
  return code_.at(key);
}

const StepCode* Project::last_code(const CallSource& source) {
  try {
    return source.plan && !uncoded_.contains(source.choice)
               ? &code_of(source.plan, finished_step(*source.plan, setup_))
               : nullptr;
  } catch (const Failure& failure) {
    if (capture_of(setup_.scene) == nullptr || failure.kind != FailureKind::unsupported) {
      throw CallFailure{source, failure};
    }
    uncoded_[source.choice] = failure.message();
    return nullptr;
  }
}

}  // namespace shadestep
