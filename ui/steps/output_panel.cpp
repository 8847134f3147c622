#include "ui/steps/output_panel.h"

#include <array>

#include "ui/steps/explanation.h"
#include "ui/steps/steps.h"
#include "ui/steps/wgsl_listing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/listing.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

std::vector<Span> lit_lines(const OutputText& written, const Printed& step, Node selected) {
  std::vector<Span> spans;
  const std::vector<bool> related =
      selected ? related_lines(written.origins, step, selected) : std::vector<bool>();
  for (uint32_t line = 0; line < related.size(); ++line) {
    if (related[line]) {
      spans.push_back(written.code.line(line));
    }
  }
  return spans;
}

void show_origin(const Context& ui, const Program& program, Node origin) {
  std::string wgsl = to_wgsl(*program.store(), origin);
  wgsl.resize(offset_at_column(wgsl.substr(0, wgsl.find('\n')), 120));
  tooltip(ui, "", "from `" + wgsl + "`");
}

}  // namespace

void OutputPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const Target target = window.get<Steps>().lowered()->plan.target;
  const bool spirv = window.get<Steps>().spirv_output || target == Target::vulkan;
  const std::optional<OutputText>& written = window.get<Steps>().written();
  if (icon_button(ui, tools.cut_right(ui.px(26)), Icon::copy, "Copy the text") && written) {
    ImGui::SetClipboardText(written->code.text().c_str());
  }
  if (target != Target::vulkan) {
    const std::array<std::string_view, 2> names{rules_of(target).language, "SPIR-V"};
    if (const auto chosen = segments(ui, tools.cut_right(segments_width(ui, names) + ui.px(6)),
                                     names, spirv ? 1 : 0)) {
      window.send(assign(&Steps::spirv_output, *chosen == 1));
    }
  }
  if (window.get<Steps>().current().tree < window.get<Steps>().lowered()->plan.steps.back().tree) {
    draw_text(ui.fonts.small, area.cut_bottom(ui.px(24)).inset(ui.px(12), 0), ui.colours.muted,
              "As it would be if lowering stopped after " + window.get<Steps>().current().name);
  }
  draw_written(window, area, output_at(window.get<Steps>().current(), target, spirv));
}

void OutputPanel::draw_written(const Window& window, Rect area, const Step& output) {
  const std::optional<OutputText>& written = window.get<Steps>().written();
  if (!written || written->request.step.name != output.name) {
    empty_state(window.ui, area, "Writing…", "");
    return;
  }
  if (written->failure) {
    empty_state(window.ui, area, "This step cannot be written", written->failure->message());
    return;
  }
  const PrintedStep& step = window.get<Steps>().step_view()->after;
  const Selection& selection = window.get<Steps>().selection();
  const bool current = written->request.lowered.get() == window.get<Steps>().lowered() &&
                       written->request.step.tree == output.tree;
  const bool moved = text_shown_.changed({written->request, selection.serial});
  if (moved) {
    text_lit_ = lit_lines(*written, step.printed, current ? selection.node : Node());
  }
  const auto pointed = draw_listing(window.ui, "output", area, {written->code, text_lit_, moved});
  if (pointed && current) {
    const Node origin = written->origins[pointed->line];
    if (pointed->clicked) {
      window.send(Select{origin});
    } else if (origin && pointed->on_text) {
      show_origin(window.ui, step.program, origin);
    }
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
