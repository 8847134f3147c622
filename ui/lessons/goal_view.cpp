#include "ui/lessons/goal_view.h"

#include "ui/lessons/action_ids.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/picture_box.h"
#include "ui/widgets/shrink.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::lessons {
namespace {

const GoalPicture* present_goal(const Model& model) {
  const LessonProgress& progress = model.get<LessonProgress>();
  const Marks* marks = progress.lesson() != nullptr ? progress.marks() : nullptr;
  return marks != nullptr && marks->goal ? &*marks->goal : nullptr;
}

std::string difference_caption(const GoalPicture& goal) {
  if (!goal.difference) {
    return "Yours draws nothing";
  }
  return goal.pixels == 0
             ? "No pixel differs"
             : counted(goal.pixels, "pixel") + (goal.pixels == 1 ? " differs" : " differ");
}

// What the dialog keeps from frame to frame.
struct EnlargedGoal {
  std::array<PictureBox, 2> boxes;
  Zoom zoom;
};

void draw_enlarged_goal(const Window& window) {
  static EnlargedGoal kept;
  const Context& ui = window.ui;
  const Modal modal(ui, "The goal, and where yours differs", {1100, 620});
  const GoalPicture* goal = present_goal(window.model);
  if (goal == nullptr || modal.dismissed()) {
    kept = {};
    return window.send(ShowDialog{});
  }
  Rect right = modal.body();
  const Rect left = right.cut_left(std::floor(right.width() / 2) - ui.px(4));
  right.cut_left(ui.px(8));
  kept.boxes[0].draw(ui, "goal", left, goal->picture, kept.zoom);
  draw_picture_caption(ui, left, "Goal");
  if (goal->difference) {
    kept.boxes[1].shows_marks = true;
    kept.boxes[1].draw(ui, "difference", right, goal->difference, kept.zoom);
  }
  draw_picture_caption(ui, right, difference_caption(*goal));
}

}  // namespace

Command enlarge_goal(const Model& model) {
  return present_goal(model) != nullptr ? Command(ShowDialog{draw_enlarged_goal})
                                        : Announce{"Only a lesson's task has a goal picture"};
}

void GoalView::draw(const Window& window, const GoalPicture& goal) {
  const Context& ui = window.ui;
  const float column = std::floor((ImGui::GetContentRegionAvail().x - ui.px(8)) / 2);
  const Picture& whole = *goal.picture;
  const float tallest = std::max(ui.px(128), ImGui::GetWindowHeight() / 4);
  const float scale = std::min(column / static_cast<float>(whole.width),
                               tallest / static_cast<float>(whole.height));
  const auto scaled = [&](uint32_t side) {
    return std::max(std::round(static_cast<float>(side) * scale), 1.0F);
  };
  const ImVec2 size{scaled(whole.width), scaled(whole.height)};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  Rect row{corner, {corner.x + 2 * column + ui.px(8), corner.y + size.y + ui.px(20)}};
  if (touch("goal picture", row).clicked) {
    window.act(enlarge_goal_action);
  }
  item_tooltip(ui, window.hint(enlarge_goal_action));
  for (const bool is_difference : {false, true}) {
    Rect box = row.cut_left(column);
    row.cut_left(ui.px(8));
    draw_text(ui.fonts.small, box.cut_top(ui.px(20)), ui.colours.muted,
              is_difference ? difference_caption(goal) : "Goal");
    box = box.cut_left(size.x);
    const std::shared_ptr<const Picture>& picture = is_difference ? goal.difference : goal.picture;
    if (!picture) {
      outline(box, ui.colours.border);
      continue;
    }
    const uint32_t width = std::min(static_cast<uint32_t>(size.x), picture->width);
    const uint32_t height = std::min(static_cast<uint32_t>(size.y), picture->height);
    Thumbnail& thumbnail = thumbnails_.at(is_difference ? 1 : 0);
    if (thumbnail.whole != picture || thumbnail.small->width != width) {
      thumbnail = {picture, std::make_shared<const Picture>(
                                (is_difference ? shrink_marks : shrink)(*picture, width, height))};
    }
    ImGui::GetWindowDrawList()->AddImage(ui.textures.texture(thumbnail.small), box.min, box.max);
  }
}

}  // namespace shadestep::ui::lessons
