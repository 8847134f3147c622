#include "ui/findings/hazard_watch.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/findings/wording.h"
#include "ui/debugger/debugger.h"
#include "ui/findings/hazard_rows.h"
#include "ui/frame/calls.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {

using findings::FoundHazard;

HazardWatch::HazardWatch(Model& model)
    : Feature(model), worker_(std::bind_front(&HazardWatch::search, this), model.wake()) {}

void HazardWatch::search(const HazardRequest& request, const Progress<HazardNews>& progress) {
  if (!request.setup.runner || !turns_.wait_for_stillness(progress.superseded)) {
    return;
  }
  Project project = project_on(turns_.start(request.machine), *renderer_, request.setup,
                               [&] { return turns_.wait(progress.superseded); });
  const auto publish = [&](const findings::FrameHazards& hazards, bool is_complete) {
    HazardNews news{.serial = request.serial,
                    .is_complete = is_complete,
                    .found = hazards.each_once(),
                    .gaps = hazards.gaps(),
                    .calls_done = hazards.calls_done,
                    .calls = hazards.calls,
                    .has_run = hazards.stages_run > 0,
                    .clock = request.setup.scene.clock};
    for (const FoundHazard& found : news.found) {
      if (!project.is_lone_shader()) {
        news.runs.push_back(run_of_call(*project.frame(), found.call, false));
      }
    }
    if (!progress.superseded()) {
      progress.publish(std::move(news));
    }
  };
  const auto go_on = [&](const findings::FrameHazards& so_far) {
    publish(so_far, false);
    return turns_.wait(progress.superseded);
  };
  publish(project.frame() ? findings::find_frame_hazards(
                                project, {.patience = BackgroundTurns::patience, .go_on = go_on})
                          : findings::FrameHazards{},
          true);
}

void HazardWatch::shut_down() {
  worker_.stop();
  turns_.end();
}

void HazardWatch::shader_opened() {
  give_up(SearchState::due);
  frame_.reset();
  setup_ = {};
  shown_ = {};
  listed_for_ = {};
  followed_.reset();
  is_on_its_way_ = false;
}

void HazardWatch::cancel() {
  if (state_ == SearchState::searching) {
    give_up(SearchState::cancelled);
  }
}

void HazardWatch::give_up(SearchState next) {
  if (std::exchange(state_, next) == SearchState::searching) {
    worker_.ask({++serial_});
  }
}

std::optional<Activity> HazardWatch::activity() const {
  if (state_ != SearchState::searching) {
    return std::nullopt;
  }
  const auto [done, all] = calls_done_;
  return Activity{45, all > 2 ? fmt::format("Looking for hazards: {} of {} calls", done, all)
                              : "Looking for hazards"};
}

// A keystroke ends the search at once. Opening another call's file is none.
void HazardWatch::follow_frame() {
  const bool has_turned = shader_.changed(files_.workspace.shader());
  const bool is_edited = revision_.changed(files_.workspace.revision()) && !has_turned;
  const std::optional<Rendered>& rendered = preview_.rendered();
  if (preview_.playing || is_edited) {
    frame_.reset();
    give_up(SearchState::due);
  } else if (rendered && rendered->frame && (frame_ || preview_.is_current()) &&
             (setup_.changed(rendered->request.setup) || !frame_)) {
    if (SearchedFrame frame(*rendered); frame != frame_) {
      frame_ = std::move(frame);
      give_up(SearchState::due);
    }
  }
}

bool HazardWatch::may_start() const {
  return frame_ && steps_.checked() != nullptr && !steps_.outdated() && preview_.is_current() &&
         preview_.rendered()->frame && is_at_rest(preview_, files_.scene);
}

bool HazardWatch::take() {
  std::optional<HazardNews> news = worker_.take();
  if (!news || news->serial != serial_) {
    return false;
  }
  calls_done_ = {news->calls_done, news->calls};
  state_ = news->is_complete ? SearchState::done : state_;
  if (!news->is_complete && shown_.serial != serial_ && !shown_.found.empty()) {
    return false;
  }
  const auto has_moved = [&](const FollowHazard& followed) {
    return followed.index >= news->found.size() ||
           news->found[followed.index].span() != shown_.found[followed.index].span();
  };
  if (followed_ && has_moved(*followed_)) {
    followed_.reset();
    is_on_its_way_ = false;
  }
  shown_ = *std::move(news);
  return true;
}

bool HazardWatch::update() {
  turns_.hold(steps_.compiling() || preview_.busy() || model_.get<Debugger>().busy());
  follow_frame();
  if (state_ == SearchState::due && unasked && may_start()) {
    state_ = SearchState::searching;
    calls_done_ = {};
    ++searches_;
    worker_.ask({++serial_, preview_.rendered()->request.setup, steps_.machine});
  }
  worker_.if_behind([&] { turns_.cancel(); });
  const bool has_news = take();
  const bool changed =
      listed_for_.changed({steps_.serial(), steps_.checked(), status()}) || has_news;
  if (changed) {
    list();
  }
  if (is_on_its_way_ && preview_.is_current()) {
    arrive();
    return true;
  }
  return changed;
}

std::string HazardWatch::status() const {
  const std::optional<Rendered>& rendered = preview_.rendered();
  if (steps_.lowered() == nullptr || steps_.outdated()) {
    return "Hazards are looked for once it compiles";
  }
  if (preview_.playing) {
    return "Hazards are looked for once it pauses";
  }
  if (state_ == SearchState::done) {
    return !shown_.has_run         ? "No stage could be searched for hazards"
           : !shown_.found.empty() ? fmt::format("Click a hazard, or press {}, to trace it",
                                                 chord_name(next_hazard_key))
           : shown_.gaps.empty()   ? "No hazards on these inputs"
                                   : "No hazards in what was checked";
  }
  if (state_ == SearchState::cancelled) {
    return fmt::format("The search for hazards was stopped; {} starts it again",
                       chord_name(next_hazard_key));
  }
  const bool is_stuck = files_.held || preview_.cancelled() ||
                        (preview_.is_current() && (!rendered->frame || !may_start()));
  return state_ == SearchState::due && is_stuck ? "Hazards are looked for once it runs to its end"
                                                : "Looking for hazards…";
}

void HazardWatch::list() {
  rows_.clear();
  std::vector<Problem> rows;
  if (steps_.lowered() != nullptr && !steps_.outdated()) {
    for (size_t index = 0; index < shown_.found.size(); ++index) {
      for (auto& [row, other_side] : hazard_rows(shown_.found[index], steps_)) {
        row.follow = rows_.emplace_back(FollowHazard{index, other_side});
        rows.push_back(std::move(row));
      }
    }
    for (const std::string& gap : shown_.gaps) {
      rows.push_back({Severity::note, false, "not checked: " + gap});
    }
  }
  problems_.set_hazards(std::move(rows), status());
}

void HazardWatch::on(const FollowHazard& command) {
  if (command.index >= shown_.found.size()) {
    return;
  }
  followed_ = command;
  is_on_its_way_ = true;
  preview_.playing = false;
  files_.scene.clock = shown_.clock;
  if (!shown_.runs.empty()) {
    model_.apply(SelectRun{shown_.runs[command.index]});
  }
}

void HazardWatch::arrive() {
  is_on_its_way_ = false;
  const FoundHazard& found = shown_.found[followed_->index];
  const PlannedStage* now = steps_.lowered()->plan.find(found.stage->stage());
  const auto row = std::ranges::find(rows_, *followed_);
  if (row == rows_.end() || now == nullptr || now->shader.source->text() != found.source().text()) {
    return model_.tell(Severity::note, "The text has changed since that was found");
  }
  model_.apply(
      ShowProblem{problems_.first_hazard_row() + static_cast<size_t>(row - rows_.begin())});
  if (found.hazard.count == 0) {
    model_.typing = false;
    return;
  }
  const auto kept = std::make_shared<const FoundHazard>(found);
  model_.apply(
      DebugCommand(GoToHazard{found.stage->stage(), {kept, &kept->hazard}, followed_->other_side}));
}

std::optional<FollowHazard> HazardWatch::pointed_at() const {
  if (const size_t row = problems_.shown().value_or(SIZE_MAX) - problems_.first_hazard_row();
      row < rows_.size()) {
    return rows_[row];
  }
  const Workspace& workspace = files_.workspace;
  const TextBuffer& buffer = workspace.document().buffer();
  for (const FollowHazard& row : rows_) {
    const FoundHazard& found = shown_.found[row.index];
    const Place place = found.source().place(
        (row.other_side ? found.hazard.race->other.node.span() : found.span()).begin);
    if (model_.shows(source_pane) && place.file == workspace.link_name(workspace.current()) &&
        place.line == buffer.code().line_of(buffer.caret().head) + 1) {
      return row;
    }
  }
  return std::nullopt;
}

void HazardWatch::on(const FollowNextHazard& /*command*/) {
  model_.show(problems_pane);
  unasked = true;
  if (state_ == SearchState::cancelled || (state_ == SearchState::due && preview_.cancelled())) {
    state_ = SearchState::due;
    return preview_.cancelled() ? model_.apply(RunAgain{}) : void();
  }
  if (rows_.empty()) {
    return model_.tell(Severity::note, status());
  }
  if (const std::optional<FollowHazard> pointed = pointed_at(); pointed && pointed != followed_) {
    return on(*pointed);
  }
  FollowHazard next;
  if (followed_) {
    const bool has_more = shown_.found[followed_->index].hazard.race && !followed_->other_side;
    next = {has_more ? followed_->index : (followed_->index + 1) % shown_.found.size(), has_more};
  }
  on(next);
}

void add_findings(Registry& registry) {
  registry.add_feature<HazardWatch>();
  registry.add_actions(Menu::debug, 1,
                       {always("Trace the next hazard", next_hazard_key, FollowNextHazard{})});
}

}  // namespace shadestep::ui
