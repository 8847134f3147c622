#include "ui/preview/preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/system/files.h"
#include "renderer/data/texture_file.h"
#include "renderer/image/image_file.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep::ui {
namespace {

// Ending a run costs a new child process, so one that is stale gets about that long to finish.
constexpr double patience_seconds = 0.25;
// Neighbours are rendered only once the inputs have been still for this long.
constexpr double still_seconds = 0.3;
constexpr double shortest_frame_seconds = 1.0 / 120;
constexpr double longest_frame_seconds = 0.25;

bool complete(const Rendered& rendered) {
  return !rendered.request.previous || rendered.after.failure || rendered.before.has_come() ||
         rendered.request.sight.read_back == ReadBack::one_picture;
}

const PlannedStage* own_stage(const Plan& plan, const std::string& entry) {
  const auto found = std::ranges::find_if(plan.stages, [&](const PlannedStage& stage) {
    return stage.interface.name == entry &&
           (stage.origin == StageOrigin::chosen || stage.origin == StageOrigin::same_file);
  });
  return found != plan.stages.end() ? &*found : nullptr;
}

// That of a call which runs this entry point of the open file: the open call, or else the last.
std::optional<Scene> scene_running(const std::string& entry, const Scene& scene,
                                   const Rendered& rendered) {
  const Scene& shown = rendered.request.setup.scene;
  if (!scene.frame || !rendered.frame || !shown.frame || shown.frame->calls != scene.frame->calls) {
    return std::nullopt;
  }
  const CallSource* found = nullptr;
  for (const CallSource& source : rendered.frame->sources) {
    if (source.plan && (*scene.frame->calls)[source.choice].file == shader_file_of(scene) &&
        own_stage(*source.plan, entry) != nullptr &&
        (found == nullptr || found->choice != scene.call)) {
      found = &source;
    }
  }
  if (found == nullptr) {
    return std::nullopt;
  }
  Scene running =
      found->choice == scene.call ? scene : scene_of_call(frame_of(scene), found->choice);
  // A draw keeps both of its stages, whichever is on show.
  if (const PlannedStage& chosen = found->plan->chosen(); chosen.interface.name != entry) {
    (chosen.stage() == Stage::vertex ? running.partners.vertex : running.partners.fragment) =
        chosen.interface.name;
    running.entry = entry;
  }
  return running;
}

}  // namespace

bool Preview::update() {
  playing = playing && !files_.held;
  advance_clock();
  furthest_frame_ = std::max(furthest_frame_, files_.scene.clock.frame);
  const auto shown_run = [&] {
    return rendered_ ? std::pair(rendered_->after.run, rendered_->after.output)
                     : std::pair<std::shared_ptr<const StepRun>, std::shared_ptr<const Output>>();
  };
  const auto run_before = shown_run();
  bool changed = false;
  const bool has_no_source = files_.scene.frame && shader_file_of(files_.scene).empty();
  if (has_no_source) {
    changed = render_without_source();
  } else if (steps_.lowered() == nullptr || files_.held) {
    renderer_.take();
    changed = rendered_.has_value();
    if (changed && !rendered_->is_lone_shader && files_.scene.frame) {
      stand_in_ = std::move(rendered_);
    }
    rendered_.reset();
  } else if (!waits_for_plan()) {
    changed = render();
  }
  if (rendered_ || (steps_.lowered() == nullptr && !steps_.compiling() && !has_no_source)) {
    stand_in_.reset();
  }
  // While it plays or is steered, each new picture starts the wait afresh.
  if (shown_run() != run_before) {
    model_.restart_wait();
  }
  if (changed && rendered_ && rendered_->after.failure) {
    playing = false;
  }
  if (!busy() || playing) {
    steps_.write_for_edits();
  }
  serial_ += changed ? 1 : 0;
  return changed;
}

std::optional<Activity> Preview::activity() const {
  if (const std::optional<uint32_t> frame = step_renderer_->earlier_frame()) {
    return Activity{20,
                    fmt::format("Simulating: frame {} of {}", *frame, setup_.scene.clock.frame)};
  }
  return busy() && !preparing_ ? std::optional(Activity{30, "Running on the device"})
                               : std::nullopt;
}

void Preview::cancel() {
  playing = false;
  cancelled_ = files_.workspace.revision();
  renderer_.cancel();
  // Whoever has borrowed the project stops by itself, and the device keeps what it holds.
  if (!step_renderer_->is_lent()) {
    steps_.runner.cancel();
  }
}

void Preview::shader_opened() {
  output_view = {};
  showing = Showing::opening;
  shaderless_call.reset();
  furthest_frame_ = 0;
  rendered_.reset();
  stand_in_.reset();
  ++serial_;
  close_up.reset();
  playing = false;
  ++openings_;
}

void Preview::on(const SetEntry& command) {
  if (const auto scene =
          rendered_ ? scene_running(command.name, files_.scene, *rendered_) : std::nullopt) {
    output_view = {};
    shaderless_call.reset();
    return model_.apply(scene->call == files_.scene.call ? Command(SetScene{*scene})
                                                         : Command(OpenCall{*scene}));
  }
  if (files_.scene.frame && files_.scene.entry != command.name) {
    model_.tell(Severity::note, "This call now runs `" + command.name + "`");
  }
  files_.scene.entry = command.name;
  files_.scene.function.clear();
  files_.scene.repeat = 0;
  output_view = {};
}

void Preview::on(const Play& command) {
  playing = command.on;
  files_.held = files_.held && !command.on;
  ticked_ = model_.now();
}

void Preview::on(const RunAgain& /*command*/) {
  files_.held = false;
  files_.read_input_files(InputWatch::Which::all);
  files_.workspace.read_project_afresh();
  cancelled_.reset();
  renderer_.cancel();
  steps_.start_over();
}

void Preview::on(const SavePicture& command) {
  if (!files_.may_write(command.path)) {
    return;
  }
  const Output* output =
      !rendered_ ? nullptr
                 : (tab == PreviewTab::before ? rendered_->before : rendered_->after).output.get();
  if (holds_exact_values(command.path) && tab == PreviewTab::delta) {
    model_.tell(Severity::warning,
                "a difference is only a picture; save it as a PNG, or save each side's values");
  } else if (holds_exact_values(command.path) && output != nullptr) {
    const Outcome<std::string> bytes = encode_texture(output->texture, command.path);
    model_.tell(bytes ? write_atomically(command.path, *bytes) : bytes.failure(),
                "Saved " + command.path);
  } else if (const auto picture = rendered_ ? rendered_->picture(tab) : nullptr) {
    model_.tell(write_atomically(command.path, encode_png(*picture)), "Saved " + command.path);
  } else {
    model_.tell(Severity::warning, "there is no picture to save");
  }
}

// The next frame is asked for only when the last is done, so a slow shader just plays slowly. A
// simulation's frames are evenly spaced, or its scene could not say how it got there.
void Preview::advance_clock() {
  Clock& clock = files_.scene.clock;
  const double passed = model_.now() - ticked_;
  const double spacing = std::clamp(state_lasts() ? clock.delta_time : 0, shortest_frame_seconds,
                                    longest_frame_seconds);
  if (!playing || busy() || passed < spacing) {
    return;
  }
  if (state_lasts()) {
    ticked_ = model_.now() - std::min(passed - spacing, spacing / 2);
    clock = at_frame(clock, clock.frame + 1);
    return;
  }
  ticked_ = model_.now();
  clock.delta_time = std::min(passed, longest_frame_seconds);
  clock.time += clock.delta_time;
  ++clock.frame;
}

const Rendered* Preview::find_ready(const RenderRequest& request) const {
  const auto found = std::ranges::find(ready_, request, &Rendered::request);
  return found != ready_.end() ? &*found : nullptr;
}

// A picture of the wanted step is shown even if the inputs have moved on, so that dragging shows
// something.
bool Preview::take_picture(const RenderRequest& wanted) {
  std::optional<Rendered> taken = renderer_.take();
  if (taken && taken->abandoned && !cancelled()) {
    taken.reset();
  }
  if (taken && complete(*taken)) {
    std::erase_if(ready_, [&](const Rendered& each) { return each.request == taken->request; });
    ready_.push_back(*taken);
  }
  const bool shown = rendered_ && rendered_->request == wanted;
  if (taken && taken->request.setup.lowered == wanted.setup.lowered &&
      taken->request.setup.runner == wanted.setup.runner && taken->request.step == wanted.step &&
      taken->request.previous == wanted.previous) {
    rendered_ = std::move(taken);
    return true;
  }
  if (const Rendered* ready = shown ? nullptr : find_ready(wanted)) {
    rendered_ = *ready;
    return true;
  }
  return false;
}

void Preview::end_stale_run(double now) {
  if (!renderer_.behind()) {
    run_since_ = overtaken_ || !renderer_.busy() ? now : run_since_;
    overtaken_ = false;
  } else if (overtaken_ && now - run_since_ > patience_seconds) {
    renderer_.if_behind([&] { steps_.runner.cancel(); });
  }
}

bool Preview::state_lasts() const {
  return files_.scene.each_frame || (rendered_ && rendered_->frame && rendered_->frame->lasts &&
                                     !rendered_->request.setup.scene.each_frame);
}

bool Preview::is_current() const {
  return rendered_ && !steps_.compiling() && rendered_->request.setup.scene == files_.scene &&
         rendered_->request.setup.lowered == steps_.compiled().lowered &&
         rendered_->request.step == steps_.current().run;
}

Sight Preview::sight() const {
  if (rendered_ && rendered_->is_lone_shader && !files_.scene.frame) {
    return {.final_picture = showing != Showing::call};
  }
  const bool reads_all =
      !playing || std::ranges::any_of(data_panes_, std::bind_front(&Model::shows, &model_));
  return {showing != Showing::call, shaderless_call,
          reads_all                  ? ReadBack::everything
          : tab == PreviewTab::after ? ReadBack::one_picture
                                     : ReadBack::pictures};
}

// In a frame, a plan that was made for another call would run in this one's place.
bool Preview::waits_for_plan() const {
  return steps_.compiling() && rendered_ && !rendered_->is_lone_shader &&
         !same_plan(files_.scene, setup_.scene);
}

bool Preview::render_without_source() {
  const Machine& machine = steps_.machine;
  const RenderRequest wanted{
      .setup = {nullptr, files_.scene, steps_.runner.on(machine), machine.discard, machine.timeout},
      .output_view = output_view,
      .sight = {.final_picture = true}};
  if (!stand_in_ && !renderer_.busy()) {
    renderer_.forget();
  }
  renderer_.ask(wanted);
  std::optional<Rendered> taken = renderer_.take();
  const bool is_wanted = taken && taken->request == wanted;
  if (is_wanted) {
    stand_in_ = std::move(taken);
  }
  return is_wanted;
}

bool Preview::render() {
  const double now = model_.now();
  const Machine& machine = steps_.machine;
  const Setup setup{steps_.compiled().lowered, files_.scene, steps_.runner.on(machine),
                    machine.discard, machine.timeout};
  if (setup != setup_) {
    overtaken_ = overtaken_ || setup.lowered != setup_.lowered;
    setup_ = setup;
    setup_since_ = now;
    cancelled_.reset();
  }
  std::vector<RenderRequest> wanted;
  for (const Step* step : steps_.nearby()) {
    wanted.push_back({setup, step->run, steps_.run_to_compare(*step), output_view,
                      machine.tolerance, playing && state_lasts(), sight()});
  }
  const bool idle = !renderer_.busy();
  const bool changed = take_picture(wanted.front());
  std::erase_if(
      ready_, [&](const Rendered& each) { return std::ranges::count(wanted, each.request) == 0; });
  if (idle) {
    renderer_.forget();
    run_since_ = now;
  }

  const auto missing =
      std::ranges::find(wanted, nullptr, std::bind_front(&Preview::find_ready, this));
  const bool urgent = missing == wanted.begin();
  // Typing must not wait for a neighbour.
  const bool at_leisure = idle && !step_renderer_->is_lent() && !urgent &&
                          now - setup_since_ > still_seconds && !model_.typing &&
                          !find_ready(wanted.front())->after.failure && !cancelled();
  if (missing != wanted.end() && (urgent || at_leisure)) {
    preparing_ = !urgent;
    renderer_.ask(*missing);
  }
  neighbours_ready_ = missing == wanted.end();
  end_stale_run(now);
  return changed;
}

}  // namespace shadestep::ui
