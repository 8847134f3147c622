// Sets the window up as a page asks, once the workspace holds the page's text.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/lessons/lesson.h"

namespace shadestep::ui::lessons {

class PageOpener {
 public:
  explicit PageOpener(Model& model) : model_(model) {}

  void open(const PageSetup& page_setup);
  // Does what had to wait for the steps or for the device. Says whether it did anything.
  bool follow_up();
  // For when a lesson ends. The next one starts with none of the learner's passes.
  void leave();

 private:
  void set_up_steps(const PageSetup& page_setup);
  void show_panes(const PageSetup& page_setup);
  bool select_piece();
  bool go_to_barrier();

  Model& model_;
  std::string to_select_;  // Once the text has been checked, which clears the selection.
  std::optional<uint32_t> barrier_;
  std::optional<std::string> users_gpu_;  // While a page has chosen another.
  // Those that the learner has added on this lesson's pages. They run only on pages that take them.
  std::vector<std::shared_ptr<const OwnPass>> own_passes_;
  bool takes_own_passes_ = false;
};

}  // namespace shadestep::ui::lessons
