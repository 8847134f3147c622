// The actions of this feature that panes have controls for.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr ActionId close_lesson_action{"Close the lesson"};
constexpr ActionId read_again_action{"Read the lesson again"};
constexpr ActionId previous_page_action{"Previous page"};
constexpr ActionId next_page_action{"Next page"};
constexpr ActionId use_solution_action{"Use the solution"};
constexpr ActionId show_solution_action{"Show the solution"};
constexpr ActionId start_over_action{"Start this page over"};
constexpr ActionId hint_action{"Give a hint"};
constexpr ActionId enlarge_goal_action{"Enlarge the goal picture"};
constexpr ActionId save_script_action{"Save the page's script"};
constexpr ActionId forget_progress_action{"Forget my progress in this lesson"};
constexpr ActionId scroll_on_action{"Scroll the page on"};
constexpr ActionId same_page_action{"Set the window up for this page again"};

}  // namespace shadestep::ui
