#include "ui/steps/comparison_panel.h"

#include "ui/steps/listing_view.h"
#include "ui/steps/pointing.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

StepListing listing_of_side(const Window& window, const ComparedSteps& compared, bool after) {
  const Step& step = compared.request.step(after);
  return step.group == StepGroup::machine
             ? window.registry.all<ListingView>().front().listing(window.model, step)
             : StepListing{&(after ? compared.view->after : compared.view->before).code};
}

}  // namespace

// No line of one language is a line of another, so each side scrolls alone.
void ComparisonPanel::draw_apart(const Window& window, Rect area, const ComparedSteps& compared) {
  const Context& ui = window.ui;
  const Selection& selection = window.get<Steps>().selection();
  const bool moved = shown_.changed({compared.view, selection.serial});
  const Halves halves = split(ui, "earlier|later", area, Axis::across, share_);
  for (const bool after : {false, true}) {
    const size_t index = after ? 1 : 0;
    const PrintedStep& side = after ? compared.view->after : compared.view->before;
    const StepListing listing = listing_of_side(window, compared, after);
    Rect half = after ? halves.second : halves.first;
    draw_text(ui.fonts.small, header_bar(ui, half).inset(ui.px(12), 0), ui.colours.muted,
              compared.request.step(after).name);
    if (moved) {
      lit_.at(index) = spans_to_light(side, compared.written_from, selection.node);
    }
    if (listing.code == nullptr) {
      empty_state(ui, half, "There is nothing to show", listing.why_missing);
      continue;
    }
    const auto pointed = draw_listing(ui, after ? "later" : "earlier", half,
                                      {.code = *listing.code,
                                       .lit = lit_.at(index),
                                       .reveal = moved,
                                       .matches = search_.matches_in(index)});
    if (pointed && listing.code == &side.code) {
      point_at(window, *compared.view, side, side.code.line(pointed->line), pointed->offset,
               pointed->clicked);
    }
  }
}

void ComparisonPanel::draw(const Window& window, Rect area, Rect tools) {
  const StepComparison& comparison = window.get<StepComparison>();
  const ComparedSteps* compared = comparison.compared();
  // The pair before stays up for a moment, so that stepping does not flash.
  if (compared == nullptr ||
      (!comparison.is_current() && (window.model.activity() || !comparison.busy()))) {
    return empty_state(window.ui, area, comparison.busy() ? "Comparing…" : "Not compared", "");
  }
  if (compared->failure) {
    return empty_state(window.ui, area, "A step cannot be written", compared->failure->message());
  }
  if (compared->request.step(true).is_output()) {
    search_.draw(window, area, listing_of_side(window, *compared, false).code,
                 listing_of_side(window, *compared, true).code);
  }
  if (compared->view->rows.empty()) {
    return draw_apart(window, area, *compared);
  }
  const bool is_searched = compared->request.step(true).is_output();
  diff_.draw(window, area, tools,
             {compared->view, compared->written_from,
              is_searched ? std::array{search_.matches_in(0), search_.matches_in(1)}
                          : std::array<Matches, 2>()});
}

}  // namespace shadestep::ui
