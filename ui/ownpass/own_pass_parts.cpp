// What the Diff pane says of an own pass, and the actions for one.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/source/render.h"
#include "compiler/source/violation.h"
#include "ui/ownpass/own_pass_dialog.h"
#include "ui/ownpass/own_passes.h"
#include "ui/steps/action_ids.h"
#include "ui/steps/step_preface.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr ActionId run_again_action{"Run your own passes again"};
constexpr ActionId remove_own_action{"Remove this pass of your own"};
constexpr float most_printed_lines = 4;

// Nothing in it is markup, and it does not wrap, since a caret may point at the line above.
void put_program_text(const Context& ui, ImU32 colour, const std::string& text) {
  ImGui::PushFont(ui.fonts.small_code.face);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void draw_command_bar(const Window& window, Rect& area, const OwnPassChoice& choice) {
  const Context& ui = window.ui;
  Rect bar = area.cut_top(ui.px(34)).inset(ui.px(6), ui.px(3));
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  action_icon(window, bar.cut_right(ui.px(28)), Icon::cross, remove_own_action);
  action_icon(window, bar.cut_right(ui.px(28)), Icon::play, run_again_action);
  const Touch touched = touch("command", bar);
  const std::vector<std::string> watched = window.get<OwnPasses>().watched(choice.name);
  item_tooltip(ui, "Change the command, name, place or limit",
               watched.empty() ? "It names no script to watch."
                               : fmt::format("It runs again when you save `{}`.",
                                             fmt::join(watched, "` or `")));
  fill(bar, touched.hovered ? ui.colours.hover : 0, ui.px(4));
  draw_path(ui.fonts.small_code, bar.inset(ui.px(8), 0), ui.colours.text,
            printable(choice.command));
  if (touched.clicked) {
    window.send(show_own_pass_form(choice.name));
  }
}

std::string what_next(const Window& window, const Step& step) {
  const std::vector<std::string> watched = window.get<OwnPasses>().watched(step.name);
  const std::string key = chord_name(window.registry.action(run_again_action).chord);
  return watched.empty() ? key + " runs it again."
                         : fmt::format("It runs again when you save `{}`, or press {}.",
                                       file_name(watched.back()), key);
}

void draw_own_failure(const Window& window, const Step& step, const Diagnostic& fault) {
  const Context& ui = window.ui;
  if (fault.violation == Violation::pass_unfinished) {
    return prose(ui, ui.colours.text,
                 window.get<Steps>().compiling() ? "It is running… The steps before it are ready."
                                                 : "It was cancelled. " + what_next(window, step));
  }
  prose(ui, ui.colours.error, fault.message);
  for (const Label& label : fault.labels) {
    if (label.message.find('\n') == std::string::npos) {
      prose(ui, ui.colours.text, label.message);
    } else {
      put_program_text(ui, ui.colours.text, label.message);
    }
  }
  prose(ui, ui.colours.muted, what_next(window, step) + " X switches it off.");
}

bool draw_own_step(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const Steps& steps = window.get<Steps>();
  const Step& step = steps.current();
  if (!step.is_own()) {
    return false;
  }
  draw_command_bar(window, area, step.pass->own->choice());
  const Plan& plan = steps.lowered()->plan;
  const std::string messages =
      step.applies_pass() ? plan.stage_to_show(step.tree).at(step.tree).messages : "";
  if (!step.idle() || steps.base_step() != nullptr) {
    if (!messages.empty()) {
      const auto lines = static_cast<float>(std::ranges::count(messages, '\n') + 2);
      const float height =
          std::min(lines, most_printed_lines) * ui.fonts.small_code.size + ui.px(24);
      Rect foot = area.cut_bottom(std::min(height, area.height() / 3));
      fill(foot.cut_top(ui.px(1)), ui.colours.border);
      const Pane pane("printed", foot, true, ImGuiWindowFlags_HorizontalScrollbar);
      put_program_text(ui, ui.colours.muted, "it printed:\n" + messages);
    }
    return false;
  }
  const Pane pane("own pass", area, true, ImGuiWindowFlags_HorizontalScrollbar);
  if (step.failed) {
    draw_own_failure(window, step, plan.failure->diagnostic);
  } else if (step.switched_off()) {
    prose(ui, ui.colours.text, "This pass is switched off, so its program does not run.");
  } else {
    prose(ui, ui.colours.text,
          "The program ran, and changed nothing but perhaps spaces and comments. " +
              what_next(window, step));
  }
  if (!messages.empty()) {
    put_program_text(ui, ui.colours.muted, "it printed:\n" + messages);
  }
  return true;
}

Command remove_current_pass(const Model& model) {
  const Steps& steps = model.get<Steps>();
  return RemoveOwnPass{steps.lowered() != nullptr ? steps.current().name : steps.step};
}

}  // namespace

void add_ownpass(Registry& registry) {
  registry.add_feature<OwnPasses>();
  registry.add(StepPreface{draw_own_step});
  const ListDialog add_pass{
      "Add a pass", "Its name, or its target", search_passes_to_add, {860, 380}};
  registry.add_actions(Menu::steps, 210,
                       {always(add_pass_action.name, plain('A'), ShowDialog{add_pass}),
                        always(own_pass_action.name, shifted(ctrl('A')), show_own_pass_form()),
                        always(run_again_action.name, shifted(plain('U')), RunOwnPassesAgain{}),
                        {remove_own_action.name, shifted(ctrl('D')), remove_current_pass}});
}

}  // namespace shadestep::ui
