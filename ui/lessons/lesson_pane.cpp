#include "ui/lessons/lesson_pane.h"

#include <fmt/core.h>

#include "ui/lessons/action_ids.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/lessons/page_views.h"
#include "ui/lessons/passage_view.h"
#include "ui/lessons/scripts.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

using namespace lessons;

// Of the pane's height, so that the last lines stay in view.
constexpr float scroll_share = 0.8F;

void draw_header(const Window& window, Rect bar) {
  const LessonProgress& progress = window.get<LessonProgress>();
  bar = bar.inset(window.ui.px(6), 0);
  action_icon(window, bar.cut_right(window.ui.px(28)), Icon::cross, close_lesson_action);
  if (progress.lesson() != nullptr) {
    action_icon(window, bar.cut_right(window.ui.px(28)), Icon::rewind, same_page_action);
    action_icon(window, bar.cut_right(window.ui.px(28)), Icon::eraser, forget_progress_action);
  }
  bar.cut_left(window.ui.px(8));
  draw_text(window.ui.fonts.strong, bar, window.ui.colours.text,
            progress.lesson() != nullptr ? progress.lesson()->title : file_name(progress.name()));
}

void draw_mistakes(const Window& window) {
  const Context& ui = window.ui;
  const Reading& reading = window.get<LessonProgress>().reading();
  draw_caption(ui, ui.colours.error,
               "This lesson has " + counted(reading.mistakes.size(), "mistake"));
  short_button(window, "Read it again", read_again_action, true);
  for (const Diagnostic& mistake : reading.mistakes) {
    std::string words =
        fmt::format("Line {}: {}", reading.source.place(mistake.span.begin).line, mistake.message);
    for (const Label& label : mistake.labels) {
      words += "\n" + label.message;
    }
    prose(ui, ui.colours.text, words);
    draw_code_block(
        ui, reading.source.text(reading.source.line_at(mistake.span.begin)).substr(0, 200), "");
  }
}

// A dot for each page, which is filled once its question or its task is done.
void draw_footer(const Window& window, Rect bar) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<LessonProgress>();
  const std::vector<Page>& pages = progress.lesson()->pages;
  const size_t current = progress.page_index();
  fill(bar.cut_top(ui.px(1)), ui.colours.border);
  bar = bar.inset(ui.px(12), 0);
  const auto place = [&](bool right, const char* text) {
    const float width = text_width(ui.fonts.text, text) + 2 * ImGui::GetStyle().FramePadding.x;
    const Rect box = right ? bar.cut_right(width) : bar.cut_left(width);
    place_control(box);
    return text;
  };
  ImGui::BeginDisabled(current == 0);
  short_button(window, place(false, "Back"), previous_page_action);
  ImGui::EndDisabled();
  const char* onward = current + 1 < pages.size()     ? "Next"
                       : next_lesson(progress.name()) ? "Next lesson"
                                                      : "Finish";
  short_button(window, place(true, onward), next_page_action,
               !progress.page().rest || progress.attempt(current).revealed);

  const float step = std::clamp(std::floor(bar.width() / static_cast<float>(pages.size() + 1)),
                                ui.px(14), ui.px(20));
  const float width = step * static_cast<float>(pages.size());
  if (width > bar.width()) {
    draw_text(ui.fonts.small, bar, ui.colours.muted,
              fmt::format("{} of {}", current + 1, pages.size()), Align::centre);
    return;
  }
  bar.cut_left(std::round((bar.width() - width) / 2));
  for (size_t i = 0; i < pages.size(); ++i) {
    const Rect box = bar.cut_left(step);
    if (touch(fmt::format("page {}", i).c_str(), box).clicked) {
      window.send(LessonCommand(TurnPage{i}));
    }
    item_tooltip(ui, pages[i].title);
    const Attempt& attempt = progress.attempt(i);
    const bool waiting = pages[i].is_task() ? !attempt.solved : pages[i].rest && !attempt.revealed;
    const ImU32 colour = i == current ? ui.colours.accent : ui.colours.faint;
    const float radius = ui.px(i == current ? 6 : 4);
    if (waiting) {
      ImGui::GetWindowDrawList()->AddCircle(box.centre(), radius, colour, 0, ui.px(2));
    } else {
      ImGui::GetWindowDrawList()->AddCircleFilled(box.centre(), radius, colour);
    }
  }
}

void draw_part(const Window& window, const Part& part, const Marks* marks,
               std::vector<Finding> Marks::* which) {
  const Context& ui = window.ui;
  for (const Passage& passage : part.prose) {
    draw_passages(ui, {&passage, 1});
    if (is_script(passage)) {
      ImGui::PushID(&passage);
      if (button(ui, "Save this script…")) {
        window.send(save_script(passage));
      }
      item_tooltip(ui, window.hint(save_script_action));
      ImGui::PopID();
    }
  }
  if (!part.claims.empty()) {
    const std::string device =
        marks != nullptr ? marks->device.substr(0, marks->device.find(" (")) : "";
    draw_findings(ui, device.empty() ? "Not measured" : "Measured on " + device, ui.colours.muted,
                  marks != nullptr ? &(marks->*which) : nullptr, false);
  }
}

// Over the foot of a page that goes on below it. That the device belies the page must not go
// unseen.
void offer_more(const Window& window, Rect page) {
  const Context& ui = window.ui;
  if (ImGui::GetScrollMaxY() - ImGui::GetScrollY() < ui.px(16)) {
    return;
  }
  const LessonProgress& progress = window.get<LessonProgress>();
  const Marks* marks = progress.marks();
  const auto has_warning = [](const std::vector<Finding>& findings) {
    return std::ranges::count(findings, Truth::not_here, &Finding::truth) > 0;
  };
  const bool warns =
      marks != nullptr &&
      (has_warning(marks->opening) || (progress.attempt().revealed && has_warning(marks->rest)));
  page.cut_right(ImGui::GetStyle().ScrollbarSize);
  const Rect strip = page.cut_bottom(ui.px(24));
  const float scroll = ImGui::GetScrollY();
  bool clicked = false;
  {
    const Pane pane("more", strip, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const Touch touched = touch("more", strip);
    fill(strip, touched.hovered ? ui.colours.control : ui.colours.bar);
    draw_text(ui.fonts.small, strip, warns ? ui.colours.warning : ui.colours.accent,
              warns ? "↓  This device behaves differently" : "↓  More", Align::centre);
    item_tooltip(ui, window.hint(scroll_on_action));
    clicked = touched.clicked;
  }
  if (clicked) {
    ImGui::SetScrollY(scroll + page.height() * scroll_share);
  }
}

}  // namespace

void LessonPane::follow(const LessonProgress& progress) {
  const Attempt& attempt = progress.attempt();
  const bool has_answer = revealed_.changed(attempt.revealed) && attempt.revealed;
  const bool has_hint = hints_.changed(attempt.hints) && attempt.hints > 0;
  frames_to_scroll_ = std::max(frames_to_scroll_ - 1, 0);
  if (page_.changed({progress.lesson(), progress.page_index()})) {
    ImGui::SetScrollY(0);
    frames_to_scroll_ = 0;
  } else if (has_answer || has_hint) {
    frames_to_scroll_ = 2;
    landing_ = has_hint                                       ? Landing::hint
               : progress.page().is_task() && !attempt.solved ? Landing::solution
                                                              : Landing::answer;
  }
  if (const int screens = progress.scrolls - std::exchange(scrolls_, progress.scrolls)) {
    ImGui::SetScrollY(ImGui::GetScrollY() +
                      static_cast<float>(screens) * ImGui::GetWindowHeight() * scroll_share);
  }
}

void LessonPane::scroll_if_due(const Context& ui, Landing here) const {
  if (frames_to_scroll_ == 1 && landing_ == here) {
    const float y = ImGui::GetCursorPosY();
    // A hint ends here, and the others begin.
    ImGui::SetScrollY(here == Landing::hint
                          ? std::max(y + ui.px(24) - ImGui::GetWindowHeight(), ImGui::GetScrollY())
                          : y - ui.px(12));
  }
}

void LessonPane::draw_page(const Window& window) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<LessonProgress>();
  const Page& page = progress.page();
  const Attempt& attempt = progress.attempt();
  follow(progress);

  // The gallery shows the summaries of the lessons that are built in.
  if (const Lesson& lesson = *progress.lesson();
      progress.page_index() == 0 && !lesson.summary.empty() && !lesson.shader_path.empty()) {
    prose(ui, ui.colours.muted, lesson.summary);
  }
  if (const float width = ImGui::GetContentRegionAvail().x;
      text_width(ui.fonts.heading, page.title) <= width) {
    draw_text(ui.fonts.heading, next_box({width, ui.px(26)}), ui.colours.text, page.title);
  } else {
    const Passage title{.kind = PassageKind::heading, .phrases = {{page.title}}};
    draw_passages(ui, {&title, 1});
  }
  const Marks* marks = progress.marks();
  draw_part(window, page.opening, marks, &Marks::opening);
  scroll_if_due(ui, Landing::answer);
  if (page.is_question()) {
    draw_choices(window);
  } else if (page.is_task()) {
    draw_goals(window);
  }
  draw_help_buttons(window);
  if (page.is_task() || !attempt.revealed) {
    draw_hints(window);
  }
  scroll_if_due(ui, Landing::hint);
  if (marks != nullptr && marks->goal) {
    goal_.draw(window, *marks->goal);
  }
  if (attempt.revealed) {
    if (page.is_task()) {
      scroll_if_due(ui, Landing::solution);
      draw_caption(ui, ui.colours.accent, "One solution");
    }
    draw_part(window, *page.rest, marks, &Marks::rest);
  }
}

void LessonPane::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const bool readable = window.get<LessonProgress>().lesson() != nullptr;
  draw_header(window, header_bar(ui, area));
  if (readable) {
    draw_footer(window, area.cut_bottom(ui.px(42)));
  }
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(14), ui.px(12)});
  const Pane pane("page", area, true);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(8), ui.px(8)});
  readable ? draw_page(window) : draw_mistakes(window);
  ImGui::PopStyleVar();
  if (readable) {
    offer_more(window, area);
  }
}

}  // namespace shadestep::ui
