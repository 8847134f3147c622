#include "ui/steps/output_panel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "ui/steps/action_ids.h"
#include "ui/steps/explanation.h"
#include "ui/steps/wgsl_listing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// What the language forced on the line, and the WGSL that it came from.
void explain_line(const Context& ui, const OutputText& written, const Store& store, uint32_t line) {
  constexpr size_t most_reasons = 4;
  std::vector<std::string> sentences;
  for (const ForcedEdit& edit : written.edits) {
    if (sentences.size() < most_reasons && std::ranges::binary_search(edit.lines, line)) {
      sentences.push_back(edit.why);
    }
  }
  if (const Node origin = written.origins[line]) {
    std::string wgsl = to_wgsl(store, origin);
    wgsl.resize(offset_at_column(wgsl.substr(0, wgsl.find('\n')), 120));
    sentences.push_back("from `" + wgsl + "`");
  }
  if (!sentences.empty()) {
    tooltip(ui, "", fmt::to_string(fmt::join(sentences, "\n")));
  }
}

void draw_output_tools(const Window& window, Rect tools) {
  const Context& ui = window.ui;
  const Steps& steps = window.get<Steps>();
  const Target target = steps.lowered()->plan.target;
  if (icon_button(ui, tools.cut_right(ui.px(26)), Icon::copy, "Copy the text") && steps.written()) {
    ImGui::SetClipboardText(steps.written()->code.text().c_str());
  }
  const bool has_two = window.get<GeneratedTexts>().beside().has_value();
  if (const ActionId action = has_two ? alone_action : beside_action;
      icon_button(ui, tools.cut_right(ui.px(26)), Icon::grid, window.hint(action), has_two)) {
    window.act(action);
  }
  if (target != Target::vulkan) {
    const std::array<std::string_view, 2> names{rules_of(target).language, "SPIR-V"};
    if (const auto chosen = segments(ui, tools.cut_right(segments_width(ui, names) + ui.px(6)),
                                     names, steps.spirv_output ? 1 : 0)) {
      window.send(assign(&Steps::spirv_output, *chosen == 1));
    }
  }
}

// Each of two texts is headed by a choice of its target.
void draw_target_choice(const Window& window, Rect& area, TextSide side) {
  const Context& ui = window.ui;
  const Target own = window.get<Files>().target();
  const Target shown = side == TextSide::own ? own : *window.get<GeneratedTexts>().beside();
  const char* const id = side == TextSide::own ? "own target" : "target beside";
  Rect bar = header_bar(ui, area).inset(ui.px(6), 0);
  if (side == TextSide::beside &&
      icon_button(ui, bar.cut_right(ui.px(26)), Icon::cross, window.hint(alone_action))) {
    window.act(alone_action);
  }
  if (begin_dropdown(ui, id, bar.cut_left(ui.px(100)), spelling(shown))) {
    for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
      if ((side == TextSide::own || target != own) &&
          choice(ui, spelling(target), target == shown, rules_of(target).language)) {
        window.send(side == TextSide::own ? Command(SetTarget{target}) : ShowBeside{target});
      }
    }
    ImGui::EndPopup();
  }
}

}  // namespace

void OutputPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const Steps& steps = window.get<Steps>();
  draw_output_tools(window, tools);
  if (steps.current().tree < steps.all().back().tree) {
    draw_text(ui.fonts.small, area.cut_bottom(ui.px(24)).inset(ui.px(12), 0), ui.colours.muted,
              "As it would be if lowering stopped after " + steps.current().name);
  }
  draw_search_and_reason(window, area);
  if (!window.get<GeneratedTexts>().beside()) {
    return draw_text_of(window, area, TextSide::own);
  }
  auto [own, beside] = split(ui, "own|beside", area, Axis::across, own_share_);
  draw_target_choice(window, own, TextSide::own);
  draw_target_choice(window, beside, TextSide::beside);
  draw_text_of(window, own, TextSide::own);
  draw_text_of(window, beside, TextSide::beside);
}

void OutputPanel::draw_with_wgsl(const Window& window, Rect area) {
  draw_search_and_reason(window, area);
  float share = window.get<Steps>().wgsl_share;
  const auto [wgsl, written] = split(window.ui, "wgsl|output", area, Axis::across, share);
  if (share != window.get<Steps>().wgsl_share) {
    window.send(assign(&Steps::wgsl_share, share));
  }
  draw_wgsl(window, wgsl);
  draw_text_of(window, written, TextSide::own);
}

void OutputPanel::draw_search_and_reason(const Window& window, Rect& area) {
  const GeneratedTexts& texts = window.get<GeneratedTexts>();
  const auto code_of = [&](TextSide side) {
    return texts.at(side).text != nullptr ? &texts.at(side).text->code : nullptr;
  };
  search_.draw(window, area, code_of(TextSide::own), code_of(TextSide::beside));
  if (const std::optional<SelectForcedEdit> chosen = texts.chosen()) {
    draw_banner(window.ui, area, window.ui.colours.accent, texts.edit(*chosen).why);
  }
}

void OutputPanel::draw_text_of(const Window& window, Rect area, TextSide side) {
  const LinkedText& linked = window.get<GeneratedTexts>().at(side);
  if (linked.text == nullptr) {
    return empty_state(window.ui, area, "Writing…", "");
  }
  if (linked.text->failure) {
    return empty_state(window.ui, area, "This step cannot be written",
                       linked.text->failure->message());
  }
  const auto index = static_cast<size_t>(side);
  const auto pointed = draw_listing(window.ui, side == TextSide::own ? "output" : "beside", area,
                                    {.code = linked.text->code,
                                     .lit = linked.lit,
                                     .reveal = text_shown_.at(index).changed(linked.serial),
                                     .noted = linked.edited,
                                     .matches = search_.matches_in(index),
                                     .framed = linked.quoted});
  if (pointed && pointed->clicked) {
    window.send(SelectLine{side, pointed->line});
  } else if (const Store* store = pointed && pointed->on_text
                                      ? window.get<GeneratedTexts>().store_of(side)
                                      : nullptr) {
    explain_line(window.ui, *linked.text, *store, pointed->line);
  }
}

void OutputPanel::draw_wgsl(const Window& window, Rect area) {
  const PrintedStep& step = window.get<Steps>().step_view()->after;
  const Selection& selection = window.get<Steps>().selection();
  const bool moved = wgsl_shown_.changed({window.get<Steps>().step_view(), selection.serial});
  if (moved) {
    wgsl_lit_ = related_spans(step.printed, selection.node);
  }
  draw_wgsl_listing(window, area, step, wgsl_lit_, moved);
}

}  // namespace shadestep::ui
