// The steps' panes and actions.

#include "ui/steps/action_ids.h"
#include "ui/steps/comparison_panel.h"
#include "ui/steps/edits_panel.h"
#include "ui/steps/explanation.h"
#include "ui/steps/listing_view.h"
#include "ui/steps/output_panel.h"
#include "ui/steps/pane_text.h"
#include "ui/steps/source_listing.h"
#include "ui/steps/step_preface.h"
#include "ui/steps/step_rows.h"
#include "ui/steps/steps_panel.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// The Diff tab shows each kind of step in its own way.
class StepPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools) {
    const Steps& steps = window.get<Steps>();
    draw_explanation(window, area);
    if (steps.base_step() != nullptr) {
      return comparison_.draw(window, area, tools);
    }
    for (const StepPreface& preface : window.registry.all<StepPreface>()) {
      if (preface.draw(window, area)) {
        return;
      }
    }
    if (steps.current().is_source()) {
      source_.draw(window, area, tools);
    } else if (steps.current().group == StepGroup::machine) {
      listing_ = listing_ ? listing_ : window.registry.all<ListingView>().front().make();
      listing_(window, area, tools);
    } else if (steps.current().idle()) {
      draw_idle_pass(window, area);
    } else if (steps.current().optimises()) {
      draw_optimised(window, area, tools);
    } else if (steps.current().is_output()) {
      output_.draw_with_wgsl(window, area);
    } else {
      diff_.draw(window, area, tools, {steps.diff_view(), steps.step_view()->after.printed});
    }
  }

 private:
  void draw_optimised(const Window& window, Rect area, Rect tools) {
    const Steps& steps = window.get<Steps>();
    const std::optional<OutputText>& written = steps.written();
    const std::shared_ptr<const StepView>& view = steps.diff_view();
    search_.draw(window, area, view ? &view->after.code : nullptr,
                 view ? &view->before.code : nullptr);
    if (view && !view->edits.empty()) {
      diff_.draw(
          window, area, tools,
          {view, steps.step_view()->after.printed, {search_.matches_in(1), search_.matches_in(0)}});
    } else if (view) {
      empty_state(window.ui, area, "Nothing changes in this entry point",
                  "This pass changes only the stage that runs beside it.");
    } else if (written && written->failure && written->request.step.run == steps.current().run) {
      empty_state(window.ui, area, "The optimiser failed",
                  written->failure->message() + "\nSwitch that step off to go on without it.");
    } else {
      empty_state(window.ui, area, "Comparing…", "");
    }
  }

  SourceListing source_;
  DiffPanel diff_;
  ComparisonPanel comparison_;
  OutputPanel output_;
  TextSearch search_;
  DrawPane listing_;
};

void count_edits_on(const Window& window, Tab& tab) {
  const ShownEdits shown(window.model);
  const size_t count =
      shown.edits.size() + shown.of_link.size() + listed_forced_edits(window.model).size();
  tab.badge = count == 0 ? "" : std::to_string(count);
  tab.badge_colour = window.ui.colours.muted;
}

std::string why_no_edits(const Model& model) {
  const Steps& steps = model.get<Steps>();
  const ShownEdits shown(model);
  if (!shown.empty() || !listed_forced_edits(model).empty()) {
    return "";
  }
  if (steps.lowered() == nullptr) {
    return "No edits";
  }
  // The pane keeps its room while a comparison is under way, so that stepping does not shake it.
  if (compares_passes(steps)) {
    return shown.view != nullptr ? "No edits between these steps" : "";
  }
  return steps.current().group == StepGroup::machine ? "A driver lists no edits. See Cost"
                                                     : "No edits at this step";
}

Command switch_current_pass(const Model& model) {
  const Steps& steps = model.get<Steps>();
  if (steps.lowered() == nullptr || steps.current().pass == nullptr) {
    return GoToStep{steps.step};
  }
  return SwitchPass{steps.current().name, steps.current().switched_off()};
}

// Edits that share a span are one stop.
Command move_link_edit(std::span<const LinkLine> edits, Span selected, int direction) {
  const auto current = std::ranges::find(edits, selected, &LinkLine::span);
  size_t at = current == edits.end() && direction == 1
                  ? edits.size() - 1
                  : static_cast<size_t>(current - edits.begin());
  for (size_t tries = 0; tries == 0 || (edits[at].span == selected && tries < edits.size());
       ++tries) {
    at = (at + edits.size() + direction) % edits.size();
  }
  return show_link_edit(edits[at]);
}

// With none chosen, it goes on from the first that the selection lights.
Command move_forced_edit(const GeneratedTexts& texts, int direction) {
  const std::span<const SelectForcedEdit> rows = texts.rows();
  const auto current =
      std::ranges::find_if(rows, [&](SelectForcedEdit row) { return texts.is_lit(row); });
  if (current == rows.end()) {
    return direction == 1 ? rows.front() : rows.back();
  }
  return rows[(current - rows.begin() + rows.size() + (texts.chosen() ? direction : 0)) %
              rows.size()];
}

// Selects the edit after, or before, the one that is selected.
Command move_edit(const Model& model, int direction) {
  if (const std::span<const LinkLine> edits = ShownEdits(model).of_link; !edits.empty()) {
    return move_link_edit(edits, model.get<Steps>().selection().span, direction);
  }
  if (!listed_forced_edits(model).empty()) {
    return move_forced_edit(model.get<GeneratedTexts>(), direction);
  }
  const std::vector<EditLine> edits = listed_edits(model);
  if (edits.empty()) {
    return Select{};
  }
  const auto current =
      std::ranges::find(edits, model.get<Steps>().selection().node, &EditLine::node);
  const size_t from = current == edits.end() && direction == 1
                          ? edits.size() - 1
                          : static_cast<size_t>(current - edits.begin());
  return Select{edits[(from + edits.size() + direction) % edits.size()].node()};
}

}  // namespace

void add_steps(Registry& registry) {
  registry.add_feature<Steps>();
  registry.add_feature<GeneratedTexts>();
  registry.add_feature<StepComparison>();
  registry.add(
      PaneKind{.id = {Dock::steps, "Steps"}, .make = make_pane<StepsPanel>, .text = steps_text});
  registry.add(
      PaneKind{diff_pane, 10, ctrl('1'), make_pane<StepPanel>, explain_missing_steps, diff_text});
  registry.add(PaneKind{output_pane, 40, ctrl('4'), make_pane<OutputPanel>, explain_missing_steps,
                        output_text});
  registry.add(PaneKind{.id = edits_pane,
                        .rank = 10,
                        .chord = alt('E'),
                        .make = make_pane<EditsPanel>,
                        .text = edits_text,
                        .add_badge = count_edits_on,
                        .why_empty = why_no_edits});

  registry.add_actions(
      Menu::steps, 0,
      {always("Next step", {Key::down}, MoveStep{1}),
       always("Previous step", {Key::up}, MoveStep{-1}),
       always("Next step, even if idle", shifted({Key::down}), MoveStep{1, false}),
       always("Previous step, even if idle", shifted({Key::up}), MoveStep{-1, false}),
       always("First step", {Key::home}, GoToStep{"source"}),
       always("Last step", {Key::end}, GoToStep{"output"})});
  registry.add_actions(
      Menu::steps, 100,
      {{"Next edit", plain('N'), [](const Model& m) { return move_edit(m, 1); }},
       {"Previous edit", shifted(plain('N')), [](const Model& m) { return move_edit(m, -1); }}});
  registry.add_actions(Menu::steps, 120, {always("Select nothing", {Key::escape}, Select{})});
  registry.add_actions(Menu::steps, 200,
                       {{"Switch this pass on or off", plain('X'), switch_current_pass}});
  const ListDialog bases{"Compare this step with", "A step's name", search_bases, {860, 320}};
  registry.add_actions(
      Menu::steps, 220,
      {always(choose_base_action.name, shifted(plain('D')), ShowDialog{bases}),
       {base_action.name, shifted(plain('C')), [](const Model&) { return Command(flip_base); },
        [](const Model& m) { return has_base(m.get<Steps>()); }}});
  registry.add_actions(
      Menu::steps, 240,
      {toggle(idle_passes_action.name, shifted(plain('S')), &Steps::shows_idle_passes),
       toggle(respellings_action.name, shifted(plain('E')), &Steps::shows_respellings)});
  for (const GroupKind& kind : group_kinds()) {
    const auto is_open = [&kind](const Model& m) { return m.get<Steps>().is_open(kind.group); };
    const auto flip = [&kind, is_open](const Model& m) {
      return OpenGroup{kind.group, !is_open(m)};
    };
    registry.add_actions(Menu::steps, 250, {{kind.action.name, kind.chord, flip, is_open}});
  }
  for (const auto& [target, key] : {std::pair(Target::vulkan, 'V'), std::pair(Target::glsl, 'G'),
                                    std::pair(Target::hlsl, 'H'), std::pair(Target::msl, 'M')}) {
    Action action =
        always("Target " + std::string(spelling(target)), plain(key), SetTarget{target});
    action.checked = [wanted = target](const Model& m) {
      return m.get<Files>().target() == wanted;
    };
    registry.add_actions(Menu::steps, 310, {action});
  }
  registry.add_actions(Menu::steps, 320,
                       {{beside_action.name, plain('B'), next_beside},
                        always(alone_action.name, shifted(plain('B')), ShowBeside{})});
  registry.add_actions(Menu::view, 400,
                       {toggle(explanation_action.name, alt('X'), &Steps::explanation)});
}

}  // namespace shadestep::ui
