// A step's control-flow graphs, as a card of a page.

#pragma once

#include "ui/graph/graph_work.h"
#include "ui/handout/html.h"

namespace shadestep::ui::handout {

// Of one function, or of the main one if there is none of that name.
Html graph_card(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                DiscardMode discard, const std::string& function);

// Give it a lowering's steps in order. The source and its SPIR-V get a card, and so does each pass
// that changes which blocks there are, or that is the optimiser's and changes anything.
class GraphCards {
 public:
  Html card_for(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                DiscardMode discard);

 private:
  std::string last_shape_;
};

}  // namespace shadestep::ui::handout
