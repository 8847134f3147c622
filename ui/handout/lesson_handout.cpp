// A lesson as a handout: a sheet for each page, with what the device measured on it.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/scene/outside_files.h"
#include "ui/handout/cards.h"
#include "ui/handout/handout.h"
#include "ui/handout/passages_html.h"
#include "ui/layout/layout_lab.h"
#include "ui/lessons/lesson_check.h"

namespace shadestep::ui::handout {
namespace {

using namespace lessons;

Html findings_html(std::string_view title, std::span<const Finding> findings,
                   std::string_view kind = "") {
  constexpr std::string_view classes[] = {"holds", "fails", "not-here"};
  Html items;
  for (const Finding& finding : findings) {
    items += Html("<li class=\"{}\">{}</li>", classes[static_cast<size_t>(finding.truth)],
                  prose(finding.text));
  }
  return items.empty() ? items
                       : Html("<div class=\"findings {}\"><h4>{}</h4><ul>{}</ul></div>\n", kind,
                              title, items);
}

Html choices_html(const Page& page, size_t number) {
  Html choices;
  for (const Choice& choice : page.choices) {
    choices += Html(
        "<label class=\"{}\"><input type=\"radio\" name=\"question-{}\"><span>{}</span></label>\n",
        choice.right ? "right" : "wrong", number, phrases_html(choice.text));
  }
  return Html("<fieldset><legend>Your prediction</legend>\n{}</fieldset>\n", choices);
}

Html right_choices(const Page& page) {
  Html html;
  for (const Choice& choice : page.choices) {
    html += choice.right ? Html("<p class=\"answer\">{}</p>", phrases_html(choice.text)) : Html();
  }
  return html;
}

Html setting_html(const PageSetup& page_setup) {
  Html chips("<li>target <b>{}</b></li><li>step <b>{}</b></li>", spelling(page_setup.target()),
             page_setup.step);
  for (const std::string& pass : page_setup.switches.skip) {
    chips += Html("<li><b>{}</b> off</li>", pass);
  }
  for (const std::string& pass : page_setup.switches.with) {
    chips += Html("<li><b>{}</b> added</li>", pass);
  }
  if (page_setup.discard != DiscardMode::kill) {
    chips += Html("<li>discard <b>{}</b></li>", spelling(page_setup.discard));
  }
  return Html("<ul class=\"chips\">{}</ul>", chips);
}

Html code_cards(const Lesson& lesson, const PageSetup& page_setup, const Played& played) {
  const std::shared_ptr<const Lowered>& lowered = played.compiled.lowered;
  if (lowered && page_setup.code == output_pane) {
    return output_card(lowered, written_step(played.step.tree, page_setup.target(), StepForm::text),
                       page_setup.discard);
  }
  if (lowered && page_setup.code != source_pane && !played.step.is_source()) {
    return step_cards(lowered, played.step, page_setup.discard);
  }
  const auto begin = static_cast<uint32_t>(
      std::min(page_setup.text.find(page_setup.select), page_setup.text.size()));
  const Span selected{begin, static_cast<uint32_t>(std::min(begin + page_setup.select.size(),
                                                            page_setup.text.size()))};
  return card(lesson.shader_name, listing({page_setup.text, Language::wgsl}, selected));
}

// What the window would have on show.
Html items(HandoutWriter& writer, const Lesson& lesson, const PageSetup& page_setup,
           const Played& played) {
  const Detail detail = page_setup.zoom ? Detail{*page_setup.zoom, zoom_factor} : Detail{};
  Html results =
      played.rendered
          ? result_cards(writer, *played.rendered, page_setup.preview, detail)
          : failure_card("The compiler says", *played.compiled.text->source, *played.failure());
  Html details;
  if (played.rendered && (page_setup.side == layout_pane || page_setup.code == layout_lab_pane)) {
    details += layout_cards(played.compiled.lowered->plan, played.step.tree);
  }
  if (played.recorded) {
    details += trace_card(*played.recorded);
  }
  return Html("<aside>{}{}</aside><div class=\"wide\">{}{}</div>", setting_html(page_setup),
              results, details, code_cards(lesson, page_setup, played));
}

Html page_html(HandoutWriter& writer, const Lesson& lesson, size_t number,
               const PlayedPage& played) {
  const Page& page = lesson.pages[number - 1];
  Html words = passages_html(page.opening.prose);
  words += findings_html("Measured on the device", played.opening.findings);
  words += findings_html("Before your edit", played.opening.goals, "goals");
  words += page.is_question() ? choices_html(page, number) : Html();
  Html html(
      "<header><h2>{}</h2></header><div class=\"lesson\"><div class=\"prose\">{}</div>{}</div>\n",
      page.title, words, items(writer, lesson, page.opening.page_setup, played.opening.played));
  if (page.rest) {
    html += Html(
        "<details class=\"reveal\"><summary>Show the {}</summary>\n"
        "<div class=\"lesson\"><div class=\"prose\">{}{}{}{}</div>{}</div></details>\n",
        page.is_task() ? "solution" : "answer", right_choices(page),
        passages_html(page.rest->prose),
        findings_html("Measured on the device", played.rest->findings),
        findings_html("With this solution", played.rest->goals, "goals"),
        page.rest->shows ? items(writer, lesson, page.rest->page_setup, played.rest->played)
                         : Html());
  }
  return html;
}

}  // namespace

Handout export_lesson(const Lesson& lesson, const std::shared_ptr<Runner>& runner, double timeout,
                      const Onward& onward) {
  Player player(runner, timeout);
  HandoutWriter writer;
  writer.hide_folders_of(files_named_by(lesson.start.scene));
  Handout handout;
  std::optional<Rendered> rendered;
  for (size_t index = 0; index < lesson.pages.size(); ++index) {
    if (!onward(index, lesson.pages.size())) {
      return {};
    }
    const Page& page = lesson.pages[index];
    const PlayedPage played = play_page(player, lesson, page);
    if (const std::vector<Failure> faults = faults_of(page, played);
        !handout.failure && !faults.empty()) {
      handout.failure = faults.front();
    }
    rendered = rendered ? rendered : played.opening.played.rendered;
    writer.add({.id = fmt::format("page-{}", index + 1),
                .title = page.title,
                .note = page.rest ? Html("<small>{}</small>", page.is_task() ? "try it" : "predict")
                                  : Html(),
                .body = page_html(writer, lesson, index + 1, played)});
  }
  writer.add_fact("Shader", lesson.shader_name);
  writer.add_machine(rendered ? &*rendered : nullptr);
  std::string summary = lesson.summary;
  std::erase(summary, '`');
  handout.html = writer.html(lesson.title, summary);
  return handout;
}

}  // namespace shadestep::ui::handout
