#include "ui/lessons/lesson_pane.h"

#include <fmt/core.h>

#include "ui/lessons/action_ids.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/lessons/passage_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

using namespace lessons;

void action_button(const Window& window, const char* text, ActionId action, bool primary = false) {
  if (button(window.ui, text, primary)) {
    window.act(action);
  }
  item_tooltip(window.ui, window.hint(action));
}

void caption(const Context& ui, ImU32 colour, std::string_view text) {
  draw_text(ui.fonts.strong, next_box({ImGui::GetContentRegionAvail().x, ui.px(18)}), colour, text);
}

void draw_header(const Window& window, Rect bar) {
  const LessonProgress& progress = window.get<lessons::LessonProgress>();
  bar = bar.inset(window.ui.px(6), 0);
  action_icon(window, bar.cut_right(window.ui.px(28)), Icon::cross, close_lesson_action);
  if (progress.lesson() != nullptr) {
    action_icon(window, bar.cut_right(window.ui.px(28)), Icon::rewind, same_page_action);
  }
  bar.cut_left(window.ui.px(8));
  draw_text(window.ui.fonts.strong, bar, window.ui.colours.text,
            progress.lesson() != nullptr ? progress.lesson()->title : file_name(progress.name()));
}

void draw_mistakes(const Window& window) {
  const Context& ui = window.ui;
  const Reading& reading = window.get<lessons::LessonProgress>().reading();
  caption(ui, ui.colours.error, "This lesson has " + counted(reading.mistakes.size(), "mistake"));
  action_button(window, "Read it again", read_again_action, true);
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
  const LessonProgress& progress = window.get<lessons::LessonProgress>();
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
  action_button(window, place(false, "Back"), previous_page_action);
  ImGui::EndDisabled();
  const char* onward = current + 1 < pages.size()     ? "Next"
                       : next_lesson(progress.name()) ? "Next lesson"
                                                      : "Finish";
  action_button(window, place(true, onward), next_page_action,
                !progress.page().rest || progress.attempt(current).revealed);

  const float step = ui.px(20);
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
    const bool waiting =
        pages[i].rest && !progress.attempt(i).choice && !progress.attempt(i).solved;
    const ImU32 colour = i == current ? ui.colours.accent : ui.colours.faint;
    const float radius = ui.px(i == current ? 6 : 4);
    if (waiting) {
      ImGui::GetWindowDrawList()->AddCircle(box.centre(), radius, colour, 0, ui.px(2));
    } else {
      ImGui::GetWindowDrawList()->AddCircleFilled(box.centre(), radius, colour);
    }
  }
}

void draw_choices(const Window& window, const Page& page, const Attempt& attempt) {
  const Context& ui = window.ui;
  caption(ui, ui.colours.accent, "Your prediction");
  for (size_t i = 0; i < page.choices.size(); ++i) {
    const Choice& choice = page.choices[i];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = draw_phrases(ui, {}, width - ui.px(44), 0, choice.text) + ui.px(10);
    Rect box{corner, {corner.x + width, corner.y + height}};
    const Touch touched = touch(fmt::format("choice {}", i).c_str(), box);
    const bool judged = attempt.choice && (choice.right || attempt.choice == i);
    const ImU32 verdict = choice.right ? ui.colours.added : ui.colours.error;
    if (!attempt.choice || attempt.choice == i) {
      fill(box,
           judged            ? tint(verdict, 0.14F)
           : touched.hovered ? ui.colours.control_hovered
                             : ui.colours.control,
           ui.px(6));
    }
    outline(box, judged ? verdict : ui.colours.border, ui.px(6));
    const Rect mark = box.cut_left(ui.px(34)).cut_top(ui.px(31));
    if (judged) {
      draw_icon(ui, mark, verdict, choice.right ? Icon::check : Icon::cross);
    } else {
      draw_text(ui.fonts.strong, mark, ui.colours.faint,
                std::string(1, static_cast<char>('A' + i % 26)), Align::centre);
    }
    draw_phrases(ui, {box.min.x, box.min.y + ui.px(5)}, width - ui.px(44),
                 attempt.choice && !judged ? ui.colours.muted : ui.colours.text, choice.text);
    if (touched.clicked) {
      window.send(LessonCommand(Predict{i}));
    }
  }
}

// `findings` is null until they are known. Only a goal gets a tick: what a page claims may be a
// fault.
void draw_findings(const Context& ui, std::string_view title, ImU32 colour,
                   const std::vector<Finding>* findings, bool goals) {
  const std::pair<Icon, ImU32> marks[] = {goals ? std::pair(Icon::check, ui.colours.added)
                                                : std::pair(Icon::chevron_right, ui.colours.muted),
                                          {Icon::cross, ui.colours.error},
                                          {Icon::warning, ui.colours.warning}};
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  Rect rest{{corner.x + ui.px(10), corner.y + ui.px(6)}, {corner.x + width - ui.px(10), FLT_MAX}};
  draw_text(ui.fonts.strong, rest.cut_top(ui.px(24)), colour,
            findings != nullptr ? title : "Running on the device…");
  std::string_view last;
  for (const Finding& finding :
       findings != nullptr ? std::span(*findings) : std::span<const Finding>()) {
    if (std::exchange(last, finding.text) != finding.text) {
      Rect row = rest;
      const auto [icon, ink] = marks[static_cast<size_t>(finding.truth)];
      draw_icon(ui, row.cut_left(ui.px(16)).cut_top(ui.px(20)), ink, icon);
      row.cut_left(ui.px(7));
      rest.cut_top(draw_prose(ui, row.min, row.width(), ui.colours.text, finding.text) + ui.px(3));
    }
  }
  outline(next_box({width, rest.min.y + ui.px(5) - corner.y}), ui.colours.border, ui.px(6));
}

void draw_part(const Context& ui, const Part& part, const Marks* marks,
               std::vector<Finding> Marks::* which) {
  draw_passages(ui, part.prose);
  if (!part.claims.empty()) {
    const std::string device =
        marks != nullptr ? marks->device.substr(0, marks->device.find(" (")) : "";
    draw_findings(ui, device.empty() ? "Not measured" : "Measured on " + device, ui.colours.muted,
                  marks != nullptr ? &(marks->*which) : nullptr, false);
  }
}

void draw_task(const Window& window, const Attempt& attempt, const Marks* marks) {
  const Context& ui = window.ui;
  const bool met = marks != nullptr && none_fails(marks->goals);
  draw_findings(ui, met ? "Solved" : "Not yet. It is checked as you type.",
                met ? ui.colours.added : ui.colours.accent,
                marks != nullptr ? &marks->goals : nullptr, true);
  if (!met) {
    const ActionId action = attempt.revealed ? use_solution_action : show_solution_action;
    action_button(window, action.name, action);
    ImGui::SameLine();
  }
  action_button(window, "Start over", start_over_action);
}

// Over the foot of a page that goes on below it. That the device belies the page must not go
// unseen.
void offer_more(const Window& window, Rect page) {
  const Context& ui = window.ui;
  if (ImGui::GetScrollMaxY() - ImGui::GetScrollY() < ui.px(16)) {
    return;
  }
  const LessonProgress& progress = window.get<lessons::LessonProgress>();
  const Marks* marks = progress.marks();
  const auto has_warning = [](const std::vector<Finding>& findings) {
    return std::ranges::count(findings, Truth::not_here, &Finding::truth) > 0;
  };
  const bool warns =
      marks != nullptr &&
      (has_warning(marks->opening) ||
       (progress.attempt(progress.page_index()).revealed && has_warning(marks->rest)));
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
    clicked = touched.clicked;
  }
  if (clicked) {
    ImGui::SetScrollY(scroll + page.height() * 0.8F);
  }
}

}  // namespace

void LessonPane::draw_page(const Window& window) {
  const Context& ui = window.ui;
  const LessonProgress& progress = window.get<lessons::LessonProgress>();
  const Page& page = progress.page();
  const Attempt& attempt = progress.attempt(progress.page_index());
  const bool just_revealed = revealed_.changed(attempt.revealed) && attempt.revealed;
  if (page_.changed({progress.lesson(), progress.page_index()})) {
    ImGui::SetScrollY(0);
    frames_to_scroll_ = 0;
  } else if (just_revealed) {
    frames_to_scroll_ = 2;
  }

  // The gallery shows the summaries of the lessons that are built in.
  if (const Lesson& lesson = *progress.lesson();
      progress.page_index() == 0 && !lesson.summary.empty() && !lesson.shader_path.empty()) {
    prose(ui, ui.colours.muted, lesson.summary);
  }
  const bool fits = text_width(ui.fonts.heading, page.title) <= ImGui::GetContentRegionAvail().x;
  draw_text(fits ? ui.fonts.heading : ui.fonts.strong,
            next_box({ImGui::GetContentRegionAvail().x, ui.px(26)}), ui.colours.text, page.title);
  draw_part(ui, page.opening, progress.marks(), &Marks::opening);
  if (frames_to_scroll_ == 1) {
    ImGui::SetScrollY(ImGui::GetCursorPosY() - ui.px(12));
  }
  frames_to_scroll_ -= frames_to_scroll_ > 0 ? 1 : 0;
  if (page.is_question()) {
    draw_choices(window, page, attempt);
  } else if (page.is_task()) {
    draw_task(window, attempt, progress.marks());
  }
  if (attempt.revealed) {
    if (page.is_task()) {
      caption(ui, ui.colours.accent, "One solution");
    }
    draw_part(ui, *page.rest, progress.marks(), &Marks::rest);
  }
}

void LessonPane::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const bool readable = window.get<lessons::LessonProgress>().lesson() != nullptr;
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
