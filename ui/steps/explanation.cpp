#include "ui/steps/explanation.h"

#include <fmt/core.h>

#include "ui/steps/action_ids.h"
#include "ui/steps/comparison.h"
#include "ui/steps/entries.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

std::string_view what_to_do_at(const Step& step) {
  if (step.group == StepGroup::optimiser) {
    return step.idle() ? "" : " Point at an instruction for its source.";
  }
  return step.is_source() ? " The arrow keys step through the passes."
         : step.form == StepForm::spirv
             ? " Click a line on either side to see what it came from, or what it became."
             : "";
}

void put_badge(const Context& ui, Rect& line, ImU32 colour, std::string_view text,
               std::string_view hint) {
  if (line.width() < badge_width(ui, text) + ui.px(10)) {
    return;
  }
  line.cut_left(ui.px(10));
  const Rect box = line.cut_left(badge_width(ui, text));
  draw_badge(ui, box, colour, text);
  touch(std::string(text).c_str(), box);
  item_tooltip(ui, hint);
}

// In the order of the lowering.
std::pair<const Step*, const Step*> compared_pair(const Steps& steps) {
  const Step* base = steps.base_step();
  return {std::min(base, &steps.current()), std::max(base, &steps.current())};
}

std::string passes_between(const Steps& steps) {
  const auto [earlier, later] = compared_pair(steps);
  std::string acting;
  for (const Step* step = earlier + 1; step <= later; ++step) {
    acting += step->idle() ? "" : fmt::format("{}`{}`", acting.empty() ? "" : ", ", step->name);
  }
  return acting.empty() ? "Nothing changes from one of these to the other."
                        : "From one to the other, the shader goes through " + acting + ".";
}

struct StepWords {
  std::string whole;
  std::string brief;  // Empty if there is no shorter way to say it.
};

StepWords words_for(const Window& window) {
  const Steps& steps = window.get<Steps>();
  const Step& step = steps.current();
  if (steps.base_step() != nullptr) {
    const std::string rule =
        fmt::format("Each step is compared with `{}`, until you press {}.", steps.base,
                    chord_name(window.registry.action(base_action).chord));
    return {rule + " " + passes_between(steps), rule};
  }
  return {fmt::format("{}{}", step.explanation, what_to_do_at(step)),
          step.pass != nullptr ? std::string(step.pass->summary) : ""};
}

// Where all of it would crowd the code, the brief form stands in, with the whole as its tooltip.
void draw_step_words(const Window& window, Rect& area, float pane_height) {
  const Context& ui = window.ui;
  const StepWords words = words_for(window);
  const float width = std::min(area.width() - ui.px(32), ui.px(1000));
  const auto height_of = [&](std::string_view text) { return draw_prose(ui, {}, width, 0, text); };
  const bool is_brief =
      !words.brief.empty() && height_of(words.whole) > pane_height * 0.19F && width < ui.px(480);
  const std::string text = is_brief ? words.brief + " More…" : words.whole;
  const float most = std::floor(pane_height * 0.36F / line_height(ui)) * line_height(ui);
  const Rect box = area.cut_top(std::min(height_of(text), most));
  const Pane pane("explanation", box);
  ImGui::SetCursorPosX(ui.px(14));
  prose(ui, ui.colours.muted, text, width);
  if (is_brief) {
    touch("whole explanation", box);
    item_tooltip(ui, "", words.whole);
  }
}

// Off the right of the line, if the title can spare the room.
void draw_compare_button(const Window& window, Rect& line, float title_width) {
  const Context& ui = window.ui;
  const bool stops = has_base(window.get<Steps>());
  const ActionId action = stops ? base_action : choose_base_action;
  const char* const text = stops ? "Stop comparing" : "Compare with…";
  const float width = text_width(ui.fonts.small, text) + ui.px(16);
  if (line.width() < title_width + width) {
    return;
  }
  const Rect box = line.cut_right(width).inset(0, ui.px(4));
  const Touch touched = touch("compare", box);
  item_tooltip(ui, window.hint(action), "A click with `Shift` on a step chooses it too.");
  fill(box, touched.hovered ? ui.colours.control_hovered : ui.colours.bar, ui.px(5));
  draw_text(ui.fonts.small, box, stops ? ui.colours.accent : ui.colours.muted, text, Align::centre);
  if (touched.clicked) {
    window.act(action);
  }
}

void draw_title(const Window& window, Rect line) {
  const Context& ui = window.ui;
  const Step& step = window.get<Steps>().current();
  action_icon(window, line.cut_right(ui.px(26)),
              window.get<Steps>().explanation ? Icon::chevron_up : Icon::chevron_down,
              explanation_action);
  const bool compares = window.get<Steps>().base_step() != nullptr;
  std::string title = step.name;
  if (compares) {
    const auto [earlier, later] = compared_pair(window.get<Steps>());
    title = earlier->name + " → " + later->name;
  }
  draw_compare_button(window, line, text_width(ui.fonts.heading, title));
  line.cut_left(draw_text(ui.fonts.heading, line, ui.colours.text, title));
  if (compares) {
    return;
  }
  if (step.pass != nullptr && step.pass->effect == Effect::restores) {
    put_badge(ui, line, ui.colours.warning, "restores WGSL's behaviour",
              "The target does not behave as WGSL says until this pass, so the output may change.");
  } else if (step.pass != nullptr) {
    put_badge(ui, line, ui.colours.muted, "preserves the output",
              "The output must be the same before and after this pass.");
  }
  if (const PlannedStage& stage = *window.get<Steps>().step_view()->stage;
      stage.origin != StageOrigin::chosen) {
    put_badge(ui, line, ui.colours.accent, "in " + stage.interface.name,
              "This pass leaves the chosen entry point alone, but changes the stage that runs "
              "beside it.");
  }
}

void draw_example(const Context& ui, Rect box, std::string_view caption, const CodeText& code) {
  draw_text(ui.fonts.small, box.cut_top(ui.px(24)), ui.colours.muted, caption);
  fill(box, ui.colours.bar, ui.px(6));
  box = box.inset(ui.px(12), ui.px(10));
  ImGui::PushClipRect(box.min, box.max, true);
  for (uint32_t line = 0; line < code.line_count(); ++line) {
    const Span span = code.line(line);
    CodeLine(ui, box.cut_top(code_cell(ui).y).min, code.text(span), span.begin)
        .draw(code.inks(span));
  }
  ImGui::PopClipRect();
}

}  // namespace

void draw_explanation(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const float height = area.height();
  area.cut_top(ui.px(6));
  Rect title = area.cut_top(ui.px(32)).inset(ui.px(6), 0);
  title.cut_left(ui.px(8));
  draw_title(window, title);
  if (window.get<Steps>().explanation) {
    draw_step_words(window, area, height);
  }
  area.cut_top(ui.px(8));
  fill(area.cut_top(ui.px(1)), ui.colours.border);
}

void draw_idle_pass(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const Step& step = window.get<Steps>().current();
  const Pane pane("idle", area, true);
  prose(ui, ui.colours.text,
        fmt::format("This pass {}. It acts on {}.",
                    step.switched_off() ? "is switched off" : "has nothing to do here",
                    step.pass->trigger));
  const Language language = step.form == StepForm::spirv ? Language::spirv : Language::wgsl;
  const CodeText before(std::string(step.pass->example_before), language);
  const CodeText after(std::string(step.pass->example_after), language);
  const ImVec2 cell = code_cell(ui);
  const auto height = [&](const CodeText& code) {
    return static_cast<float>(code.line_count()) * cell.y + ui.px(44);
  };
  const auto width = [&](const CodeText& code) {
    return static_cast<float>(code.widest_line()) * cell.x + ui.px(24);
  };
  const float room = ImGui::GetContentRegionAvail().x;
  if (const float spare = room - width(before) - width(after) - ui.px(12); spare >= 0) {
    Rect both = next_box({room, std::max(height(before), height(after))});
    draw_example(ui, both.cut_left(width(before) + std::floor(spare / 2)),
                 "For example, it would turn", before);
    both.cut_left(ui.px(12));
    draw_example(ui, both, "into", after);
  } else {
    draw_example(ui, next_box({room, height(before)}), "For example, it would turn", before);
    draw_example(ui, next_box({room, height(after)}), "into", after);
  }
}

bool explain_missing_steps(const Window& window, Rect area) {
  if (window.get<Steps>().lowered() != nullptr) {
    return false;
  }
  const Compiled& compiled = window.get<Steps>().compiled();
  if (!compiled.text) {
    empty_state(window.ui, area, "Compiling…", "");
  } else if (compiled.failure) {
    const std::vector<EntryChoice> entries = entry_choices(window.model);
    const bool has_only_functions = !entries.empty() && !entries[0].stage && !compiled.text->caller;
    empty_state(
        window.ui, area, "Nothing to lower",
        compiled.failure->message() +
            (has_only_functions ? "\nE calls a function, as does the list at the top." : ""));
  } else {
    // A wide pane has room for all of the first, which the list may have to cut short.
    const std::vector<Diagnostic>& problems = compiled.text->checked.diagnostics;
    const auto first = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
    const bool roomy = first != problems.end() && area.width() > window.ui.px(330);
    empty_state(
        window.ui, area, "The shader has errors",
        (roomy ? place_text(*compiled.text->source, first->span) + ": " + first->message + "\n\n"
               : "") +
            "Problems lists them, and F8 goes to each.");
  }
  return true;
}

void node_tooltip(const Context& ui, const Program& program, Node node, std::string_view why) {
  const std::string type = node_type(node);
  const std::string what = node_title(program, node) + (type.empty() ? "" : ": `" + type + "`");
  if (!why.empty()) {
    tooltip(ui, why, what);
  } else if (!type.empty()) {
    tooltip(ui, "", what);
  }
}

}  // namespace shadestep::ui
