// The steps at which the output changed: by how much, where first, and whether that was meant.

#include <fmt/core.h>

#include <map>

#include "ui/data/run_data.h"
#include "ui/model/window.h"
#include "ui/preview/preview_panel.h"
#include "ui/steps/explanation.h"
#include "ui/steps/steps_panel.h"
#include "ui/verify/background_verifier.h"
#include "ui/verify/lab_panel.h"
#include "ui/verify/verdicts.h"
#include "ui/verify/verify_pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/shrink.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

struct VerdictMark {
  Icon icon;
  ImU32 colour;
};

// Results of earlier inputs are dimmed.
VerdictMark mark_of(const Window& window, const StepVerdict& verdict) {
  const Palette& colours = window.ui.colours;
  // In the order of VerdictKind.
  const std::array<VerdictMark, 5> marks{{{Icon::equal, colours.faint},
                                          {Icon::changed, colours.warning},
                                          {Icon::info, colours.accent},
                                          {Icon::warning, colours.error},
                                          {Icon::error, colours.error}}};
  const VerdictMark mark = marks.at(static_cast<size_t>(kind_of_verdict(verdict)));
  return {mark.icon,
          tint(mark.colour, window.get<BackgroundVerifier>().results().current ? 1 : 0.45F)};
}

void choose_tolerance(const Window& window, Rect box) {
  const Context& ui = window.ui;
  Machine machine = window.get<Steps>().machine;
  const double current = machine.tolerance.value_or(default_tolerance);
  const auto name = [](double tolerance) {
    return tolerance == 0 ? "exact" : fmt::format("within {:g}", tolerance);
  };
  if (!begin_dropdown(ui, "tolerance", box, name(current))) {
    item_tooltip(ui, "How far floats may differ and still count as the same",
                 "It is relative to the larger of the two, or to 1 if both are smaller. Integers "
                 "must be equal.");
    return;
  }
  for (const double tolerance : {0.0, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1}) {
    if (choice(ui, name(tolerance), tolerance == current,
               tolerance == default_tolerance ? "usual" : "")) {
      machine.tolerance = tolerance;
      window.send(assign(&Steps::machine, machine));
    }
  }
  ImGui::EndPopup();
}

void show_output(const Window& window, const Difference& output) {
  window.send(output.pixels > 0 ? view_output(output.name) : show_data(output.name));
}

void explain_no_changes(const Window& window, Rect area, const std::string& summary) {
  const VerifyResults& verify_results = window.get<BackgroundVerifier>().results();
  std::string detail = "Every step runs on the same inputs, and is compared with the one before.";
  if (!verify_results.current && !verify_results.steps_done && !window.get<Preview>().playing) {
    detail += "\nCtrl+R runs them again.";
  } else if (verify_results.current && !verify_results.steps_done) {
    const StepVerdict& last = verify_results.verification->steps.back();
    detail = last.failure ? fmt::format("`{}` cannot lower this shader: {}", last.name,
                                        last.failure->message())
             : !verify_results.verification->no_output.empty()
                 ? fmt::format("That is because {}.", verify_results.verification->no_output)
             : !verify_results.verification->caveat().empty()
                 ? verify_results.verification->caveat()
                 : "Every step ran on these inputs, and gave the same colours, depth, buffers and "
                   "storage textures as the one before.";
  }
  empty_state(window.ui, area, summary, detail);
}

void count_changes_on(const Window& window, Tab& tab) {
  const VerifyResults& results = window.get<BackgroundVerifier>().results();
  const std::vector<NotableStep> changes = notable_steps(results, window.get<Steps>().all());
  const auto worst = std::ranges::max_element(
      changes, {}, [](const NotableStep& each) { return kind_of_verdict(*each.verdict); });
  if (worst != changes.end()) {
    tab.badge = std::to_string(changes.size());
    tab.badge_colour = mark_of(window, *worst->verdict).colour;
  } else if (results.current &&
             (!results.verification->no_output.empty() || !results.verification->races.empty())) {
    tab.badge = "!";
    tab.badge_colour = window.ui.colours.warning;
  }
}

void draw_verdict_mark(const Window& window, Rect& row, const Step& step) {
  const StepVerdict* verdict = verdict_for(window.get<BackgroundVerifier>().results(), step);
  const bool is_marked = verdict != nullptr && verdict->result != Verdict::same && !step.idle();
  // An empty place keeps the counts in line, if the name can spare it.
  const bool is_roomy =
      row.width() > text_width(window.ui.fonts.strong, step.name) + window.ui.px(20);
  const Rect place = row.cut_right(is_marked || is_roomy ? window.ui.px(16) : 0);
  if (is_marked) {
    const VerdictMark mark = mark_of(window, *verdict);
    draw_icon(window.ui, place, mark.colour, mark.icon);
  }
}

std::string verdict_hint(const Window& window, const Step& step) {
  const VerifyResults& verify_results = window.get<BackgroundVerifier>().results();
  const StepVerdict* verdict = verdict_for(verify_results, step);
  if (verdict == nullptr || step.idle() || !verify_results.current ||
      (step.is_source() && !verdict->failure)) {
    return "";
  }
  if (!verdict->failure && !verify_results.verification->no_output.empty()) {
    return verify_results.verification->caveat();
  }
  return fmt::format("{}. {}", headline(*verdict),
                     verdict->failure ? verdict->failure->message() : verdict->why);
}

// None for the steps' own.
const VerifyPage* choose_page(const Window& window, Rect& tools) {
  const std::span<const VerifyPage> pages = window.registry.all<VerifyPage>();
  std::vector<std::string_view> names{steps_page};
  std::ranges::transform(pages, std::back_inserter(names), &VerifyPage::name);
  const auto current = static_cast<size_t>(
      std::ranges::find(names, window.get<VerifyChoice>().page) - names.begin());
  tools.cut_left(window.ui.px(12));
  if (const auto clicked =
          segments(window.ui, tools.cut_left(segments_width(window.ui, names)), names, current)) {
    window.send(assign(&VerifyChoice::page, names[*clicked]));
  }
  return current == 0 ? nullptr : &pages[current - 1];
}

constexpr float narrow_verify = 680;

// How much changed, and then why and where.
std::pair<std::string, std::string> words_of(const StepVerdict& verdict, const Difference* output) {
  const std::string why = verdict.failure ? verdict.failure->message() : verdict.why;
  if (output == nullptr) {
    return {headline(verdict), why};
  }
  return {fmt::format("{} of `{}`", amount_text(output->pixels, output->bytes), output->name),
          why + "\n" + first_difference_text(*output)};
}

class VerifyPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_change(const Window& window, Rect box, const NotableStep& change,
                   const Difference* output);

  Watch<std::shared_ptr<const Verification>> verification_;
  Watch<size_t> step_;
  std::map<const VerifyPage*, DrawPane> pages_;
  std::map<const Difference*, std::shared_ptr<const Picture>> thumbnails_;
};

}  // namespace

void VerifyPanel::draw_change(const Window& window, Rect box, const NotableStep& change,
                              const Difference* output) {
  const Context& ui = window.ui;
  const StepVerdict& verdict = *change.verdict;
  const VerdictMark mark = mark_of(window, verdict);
  const bool is_narrow = box.width() < ui.px(narrow_verify);
  box = box.inset(ui.px(10), ui.px(5));
  const Rect square = box.cut_left(ui.px(62)).cut_top(ui.px(62));
  if (output != nullptr && output->picture.width > 0) {
    const Picture& picture = output->picture;
    const float scale =
        square.width() / static_cast<float>(std::max(picture.width, picture.height));
    const ImVec2 size{std::ceil(static_cast<float>(picture.width) * scale),
                      std::ceil(static_cast<float>(picture.height) * scale)};
    std::shared_ptr<const Picture>& small = thumbnails_[output];
    if (!small) {
      small = std::make_shared<Picture>(
          shrink_marks(picture, static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)));
    }
    ImGui::GetWindowDrawList()->AddImage(ui.textures.texture(small), square.min,
                                         {square.min.x + size.x, square.min.y + size.y});
  } else {
    fill(square, ui.colours.bar, ui.px(4));
    draw_icon(ui, square, mark.colour, mark.icon);
  }
  box.cut_left(ui.px(12));
  Rect title = box.cut_top(ui.px(21));
  title.cut_left(draw_text(ui.fonts.strong, title, ui.colours.text, change.step->name) + ui.px(8));
  draw_badge(ui, title.cut_left(badge_width(ui, cause_text(verdict))), mark.colour,
             cause_text(verdict));
  title.cut_left(ui.px(8));
  const auto [amount, reasons] = words_of(verdict, output);
  if (is_narrow) {
    box.cut_top(draw_prose(ui, box.min, box.width(), ui.colours.text, amount));
  } else {
    draw_prose_line(ui, title, ui.colours.text, amount);
  }
  draw_prose(ui, box.min, box.width(), ui.colours.muted, reasons);
}

void VerifyPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  tools = room_for_tools(ui, tools, area, ui.px(330));
  if (const VerifyPage* page = choose_page(window, tools)) {
    DrawPane& draw_page = pages_[page];
    draw_page = draw_page ? draw_page : page->make();
    return draw_page(window, area, tools);
  }
  if (explain_missing_steps(window, area)) {
    return;
  }
  const VerifyResults& results = window.get<BackgroundVerifier>().results();
  if (verification_.changed(results.verification)) {
    thumbnails_.clear();
  }
  std::vector<std::pair<NotableStep, const Difference*>> changes;
  for (const NotableStep& change : notable_steps(results, window.get<Steps>().all())) {
    for (const Difference& output : change.verdict->differences.outputs) {
      changes.emplace_back(change, &output);
    }
    if (change.verdict->failure) {
      changes.emplace_back(change, nullptr);
    }
  }
  const std::string summary =
      verify_summary(results, window.get<Steps>().lowered()->plan.steps_that_run().size(),
                     window.get<Preview>().playing);
  choose_tolerance(window, tools.cut_right(ui.px(128)));
  if (changes.empty()) {
    explain_no_changes(window, area, summary);
    return;
  }
  draw_beside_or_below(ui, tools.inset(ui.px(10), 0), area, ui.colours.muted, summary,
                       Align::right);
  const bool stepped = step_.changed(window.get<Steps>().current_index());
  const float width = area.width() - ui.px(94) - ImGui::GetStyle().ScrollbarSize;
  const bool is_narrow = width < ui.px(narrow_verify - 94);
  float height = ui.px(72);
  for (const auto& [change, output] : changes) {
    const auto [amount, reasons] = words_of(*change.verdict, output);
    height = std::max(height, ui.px(31) + draw_prose(ui, {}, width, 0, reasons) +
                                  (is_narrow ? draw_prose(ui, {}, width, 0, amount) : 0));
  }
  const Rows rows("changes", area, changes.size(), height);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const auto& [change, output] = changes[index];
    if (change.step == &window.get<Steps>().current() || rows.hovered() == index) {
      fill(rows.box(index), rows.hovered() == index ? ui.colours.hover : ui.colours.related);
    }
    draw_change(window, rows.box(index), change, output);
  }
  const auto selected = std::ranges::find(changes, &window.get<Steps>().current(),
                                          [](const auto& each) { return each.first.step; });
  if (stepped && selected != changes.end()) {
    rows.reveal(static_cast<size_t>(selected - changes.begin()));
  }
  if (const auto index = rows.hovered()) {
    const auto& [change, output] = changes[*index];
    tooltip(ui,
            output != nullptr ? first_difference_text(*output) : change.verdict->failure->message(),
            "Click to go to this step.");
    if (rows.clicked()) {
      window.send(GoToStep{change.step->name});
      if (output != nullptr) {
        show_output(window, *output);
      }
    }
  }
}

void add_verify(Registry& registry) {
  registry.add_feature<BackgroundVerifier>();
  registry.add_feature<VerifyChoice>();
  registry.add(PaneKind{verify_pane, 30, alt('V'), make_pane<VerifyPanel>, explain_held_run,
                        nullptr, count_changes_on});
  registry.add(PaneKind{discard_lab_pane, 60, ctrl('6'), make_pane<LabPanel>, explain_missing_run});
  registry.add(StepMark{draw_verdict_mark, verdict_hint});
}

}  // namespace shadestep::ui
