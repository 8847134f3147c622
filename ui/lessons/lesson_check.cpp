#include "ui/lessons/lesson_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/workgroup/workgroup_work.h"

namespace shadestep::ui::lessons {
namespace {

void add_failed(std::vector<Failure>& faults, std::string_view what, std::span<const Claim> claims,
                std::span<const Finding> findings) {
  for (size_t i = 0; i < claims.size(); ++i) {
    if (findings[i].truth == Truth::fails && !findings[i].text.empty()) {
      faults.emplace_back(
          FailureKind::invalid,
          Diagnostic{Severity::error, claims[i].span, std::string(what), {{{}, findings[i].text}}});
    }
  }
}

// Returns whether it ran, or failed as it claims to.
bool check_part(std::vector<Failure>& faults, const Part& part, const PlayedPart& result,
                bool is_start_of_task) {
  const std::optional<Failure> failure = result.played.failure();
  const bool may_be_invalid =
      is_start_of_task || std::ranges::count(part.claims, ClaimKind::error, &Claim::kind) > 0;
  if (failure && (!may_be_invalid || result.played.compiled.text->checked.valid)) {
    faults.emplace_back(failure->kind == FailureKind::usage ? FailureKind::invalid : failure->kind,
                        Diagnostic{Severity::error,
                                   part.span,
                                   "the shader does not run on this page",
                                   {{{}, failure_text(result.played, *failure)}}});
    return false;
  }
  if (!failure && part.page_setup.step == "link" && !result.played.step.is_link()) {
    faults.emplace_back(FailureKind::invalid,
                        "this page's shader is plain WGSL, and has no step 'link'", part.span);
  }
  const std::optional<uint32_t> barrier = part.page_setup.barrier;
  if (const auto& group = result.played.workgroup;
      group && (!group->memory || *barrier > group->memory->barrier_count())) {
    faults.emplace_back(FailureKind::invalid,
                        group->memory ? fmt::format("the workgroup has no barrier {}", *barrier)
                                      : group->failure->message(),
                        part.span);
  }
  // A task may set an input that only its solution declares.
  if (!is_start_of_task) {
    for (const auto& [key, why] : result.stray_inputs) {
      faults.emplace_back(FailureKind::invalid,
                          fmt::format("this page's input '{}' is ignored: {}", key, why),
                          part.span);
    }
  }
  add_failed(faults, "this claim does not hold", part.claims, result.findings);
  return true;
}

bool takes_input(const PlayedSetup& played, const std::string& key) {
  return !played.failure() &&
         std::ranges::none_of(played.rendered->inputs->unused,
                              [&](const auto& unused) { return unused.first == key; });
}

// An edit may well stop using an input that the lesson's shader, or the page's opening, has.
StrayInputs stray_inputs(Player& player, const Lesson& lesson, const Part& part,
                         const PlayedSetup& played, const PlayedSetup& opening) {
  StrayInputs stray;
  if (played.failure()) {
    return stray;
  }
  for (const auto& [key, why] : played.rendered->inputs->unused) {
    const bool was_taken =
        takes_input(opening, key) && opening.rendered->request.setup.scene == part.page_setup.scene;
    if (!was_taken && !takes_input(player.reference(lesson, part.page_setup), key)) {
      stray.emplace(key, why);
    }
  }
  return stray;
}

}  // namespace

PlayedSetup play_solution(Player& player, const Lesson& lesson, const Page& task) {
  PageSetup solved = task.opening.page_setup;
  solved.text = task.rest->page_setup.text;
  solved.trace.reset();
  return player.play(lesson.link_name(), solved, false);
}

std::optional<GoalPicture> goal_picture(const PlayedSetup& solution, const PlayedSetup& attempt) {
  const auto has_picture = [](const PlayedSetup& played) {
    return !played.failure() && played.rendered->after.picture;
  };
  if (!has_picture(solution)) {
    return std::nullopt;
  }
  GoalPicture goal{solution.rendered->after.picture};
  if (has_picture(attempt)) {
    PictureDifference difference =
        picture_difference(solution.rendered->after.output->texture,
                           attempt.rendered->after.output->texture, visible_difference);
    goal.pixels = difference.pixels;
    goal.difference = std::make_shared<const Picture>(std::move(difference.picture));
  }
  return goal;
}

PlayedPage play_page(Player& player, const Lesson& lesson, const Page& page) {
  const auto examined = [&](const Part& part, PlayedSetup played) {
    std::vector<Finding> findings = examine(player, lesson, part.page_setup, played, part.claims);
    std::vector<Finding> goals = examine(player, lesson, part.page_setup, played, page.goals);
    return PlayedPart{std::move(played), std::move(findings), std::move(goals)};
  };
  PlayedPage result{
      examined(page.opening, player.play(lesson.link_name(), page.opening.page_setup))};
  const PlayedSetup& opening = result.opening.played;
  result.opening.stray_inputs = stray_inputs(player, lesson, page.opening, opening, opening);
  if (page.rest) {
    result.rest = examined(*page.rest, page.rest->shows
                                           ? player.play(lesson.link_name(), page.rest->page_setup)
                                           : opening);
    result.rest->stray_inputs =
        stray_inputs(player, lesson, *page.rest, result.rest->played, opening);
  }
  if (page.is_task()) {
    result.goal = goal_picture(play_solution(player, lesson, page), opening);
  }
  return result;
}

std::vector<Failure> faults_of(const Page& page, const PlayedPage& played) {
  std::vector<Failure> faults;
  if (!check_part(faults, page.opening, played.opening, page.is_task()) &&
      !(page.rest && page.rest->shows)) {
    return faults;
  }
  if (page.is_task() && all_met(played.opening.goals)) {
    faults.emplace_back(FailureKind::invalid, "this goal is met before any edit",
                        page.goals[0].span);
  }
  if (page.rest && check_part(faults, *page.rest, *played.rest, false)) {
    add_failed(faults, "the solution does not meet this goal", page.goals, played.rest->goals);
  }
  return faults;
}

}  // namespace shadestep::ui::lessons
