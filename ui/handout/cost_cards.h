// Costs and machine code, as parts of a page.

#pragma once

#include "ui/cost/cost_work.h"
#include "ui/handout/handout_writer.h"

namespace shadestep::ui::handout {

// For one of the driver's steps.
Html driver_cards(const DriverTexts& texts, const Step& step);

class PageCosts {
 public:
  // Measures the project's selected call, if that can be reached.
  PageCosts(Project project, const Outcome<cost::OpenGpu>& gpu, const cost::GoOn& go_on);

  // Beside a step's name in the list. It is empty for an idle one.
  Html note(const Step& step) const;
  const DriverTexts& driver_texts() const { return texts_; }
  // The tables of steps and of calls, and the user's files with how often each line ran.
  void add_sheet(HandoutWriter& writer) const;

 private:
  std::shared_ptr<const Lowered> lowered_;
  cost::Costs costs_;
  DriverTexts texts_;
};

}  // namespace shadestep::ui::handout
