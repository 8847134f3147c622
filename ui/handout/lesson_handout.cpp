// A lesson as a handout: a sheet for each page, with what the device measured on it.

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <span>

#include "compiler/link/link.h"
#include "renderer/scene/outside_files.h"
#include "ui/handout/cards.h"
#include "ui/handout/handout.h"
#include "ui/handout/html.h"
#include "ui/handout/tree_card.h"
#include "ui/layout/layout_lab.h"
#include "ui/lessons/lesson_check.h"
#include "ui/lessons/markdown.h"

namespace shadestep::ui::handout {
namespace {

using namespace lessons;

// Only links to the web stay links.
Html phrases_html(const Phrases& phrases) {
  Html all;
  for (const Phrase& phrase : phrases) {
    Html html = phrase.code ? Html("<code>{}</code>", phrase.text) : Html("{}", phrase.text);
    html = phrase.strong ? Html("<strong>{}</strong>", html) : html;
    html = phrase.emphasis ? Html("<em>{}</em>", html) : html;
    const bool on_the_web =
        phrase.link.starts_with("https://") || phrase.link.starts_with("http://");
    all += on_the_web ? Html("<a href=\"{}\" rel=\"noreferrer\">{}</a>", phrase.link, html) : html;
  }
  return all;
}

Html table_html(const Passage& table) {
  Html rows;
  for (const std::vector<Phrases>& row : table.rows) {
    Html cells;
    for (const Phrases& cell : row) {
      cells += Html("<{0}>{1}</{0}>", rows.empty() ? "th" : "td", phrases_html(cell));
    }
    rows += Html("<tr>{}</tr>", cells);
  }
  return Html("<table>{}</table>", rows);
}

Html code_html(const Passage& block) {
  if (!block.is_edit()) {
    return block.language == "wgsl" ? snippet({block.code, Language::wgsl})
                                    : Html("<pre>{}</pre>", block.code);
  }
  Html lines;
  for (const auto each :
       std::views::split(std::string_view(block.code).substr(0, block.code.size() - 1), '\n')) {
    const std::string line(each.begin(), each.end());
    lines += Html("<div class=\"{}\">{}</div>",
                  line.starts_with('+')   ? "new"
                  : line.starts_with('-') ? "gone"
                                          : "",
                  snippet({line.empty() ? " " : line, Language::wgsl}));
  }
  return Html("<div class=\"edit\">{}</div>", lines);
}

Html passage_html(const Passage& passage) {
  const Html text = phrases_html(passage.phrases);
  switch (passage.kind) {
    case PassageKind::heading:
      return Html("<h4>{}</h4>", text);
    case PassageKind::item:
      return Html("<p class=\"item\" style=\"margin-left:{}ch\"><b>{}</b>{}</p>", 3 * passage.level,
                  passage.marker, text);
    case PassageKind::code:
      return code_html(passage);
    case PassageKind::table:
      return table_html(passage);
    default:
      return Html("<p>{}</p>", text);
  }
}

Html passages_html(std::span<const Passage> passages) {
  Html html;
  for (const Passage& passage : passages) {
    html += passage.quoted ? Html("<blockquote>{}</blockquote>\n", passage_html(passage))
                           : Html("{}\n", passage_html(passage));
  }
  return html;
}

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

Html code_cards(const Lesson& lesson, const PageSetup& page_setup, const PlayedSetup& played) {
  const std::shared_ptr<const Lowered>& lowered = played.compiled.lowered;
  if (lowered && page_setup.code == output_pane) {
    return output_card(lowered, written_step(played.step, page_setup.target(), StepForm::text),
                       page_setup.discard);
  }
  if (lowered && page_setup.code == tree_pane) {
    if (Html trees = tree_card(lowered->plan, played.step); !trees.empty()) {
      return trees;
    }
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

// Hints on where a file was sought or found name the exporter's own folders.
Failure failure_to_show(const PageSetup& page_setup, const PlayedSetup& played) {
  Failure failure = *played.failure();
  std::erase_if(failure.diagnostic.labels, [&](const Label& label) {
    return page_setup.project && label.message.find('/') != std::string::npos;
  });
  return failure;
}

// What the window would have on show.
Html items(HandoutWriter& writer, const Lesson& lesson, const PageSetup& page_setup,
           const PlayedSetup& played) {
  const Detail detail = page_setup.zoom ? Detail{*page_setup.zoom, zoom_factor} : Detail{};
  Html results = played.rendered
                     ? result_cards(writer, *played.rendered, page_setup.preview, detail)
                     : failure_card("The compiler says", *played.compiled.text->source,
                                    failure_to_show(page_setup, played));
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

// Searches once for a run of pages that have one text and one scene.
class LessonHazards {
 public:
  explicit LessonHazards(std::function<bool()> go_on) : go_on_(std::move(go_on)) {}

  // Empty if there are none.
  Html card_for(HandoutWriter& writer, const PageSetup& page_setup, const PlayedSetup& played) {
    if (!played.rendered || played.failure()) {
      return {};
    }
    if (page_setup.text != searched_.text || page_setup.scene != searched_.scene ||
        page_setup.project != searched_.project) {
      searched_ = page_setup;
      renderer_.render_now(played.rendered->request);
      hazards_ = search_frame(renderer_, played.rendered->request.setup, go_on_);
    }
    return hazards_.found.empty()
               ? Html()
               : hazards_card(writer, hazards_, played.compiled.lowered->request);
  }

 private:
  std::function<bool()> go_on_;
  StepRenderer renderer_;
  PageSetup searched_;
  findings::FrameHazards hazards_;
};

// Hazards would give away the answer to a question, so they come with it.
Html page_html(HandoutWriter& writer, const Lesson& lesson, size_t number, const PlayedPage& played,
               LessonHazards& hazards) {
  const Page& page = lesson.pages[number - 1];
  Html words = passages_html(page.opening.prose);
  words += findings_html("Measured on the device", played.opening.findings);
  words += findings_html("Before your edit", played.opening.goals, "goals");
  words += page.is_question() ? choices_html(page, number) : Html();
  words +=
      page.rest ? Html() : hazards.card_for(writer, page.opening.page_setup, played.opening.played);
  Html html(
      "<header><h2>{}</h2></header><div class=\"lesson\"><div class=\"prose\">{}</div>{}</div>\n",
      page.title, words, items(writer, lesson, page.opening.page_setup, played.opening.played));
  if (page.rest) {
    html += Html(
        "<details class=\"reveal\"><summary>Show the {}</summary>\n"
        "<div class=\"lesson\"><div class=\"prose\">{}{}{}{}{}</div>{}</div></details>\n",
        page.is_task() ? "solution" : "answer", right_choices(page),
        passages_html(page.rest->prose),
        findings_html("Measured on the device", played.rest->findings),
        findings_html("With this solution", played.rest->goals, "goals"),
        hazards.card_for(writer, page.rest->page_setup, played.rest->played),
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
  for (const auto& linked : links_of_pages(lesson)) {
    for (const Source::File& file : linked->source->files()) {
      writer.hide_folders_of({&file.name, 1});
    }
  }
  Handout handout;
  std::optional<Rendered> rendered;
  size_t index = 0;
  LessonHazards hazards([&] { return onward(index, lesson.pages.size()); });
  for (; index < lesson.pages.size(); ++index) {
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
                .body = page_html(writer, lesson, index + 1, played, hazards)});
  }
  writer.add_fact("Shader", lesson.shader_name);
  writer.add_machine(rendered ? &*rendered : nullptr);
  std::string summary = lesson.summary;
  std::erase(summary, '`');
  handout.html = writer.html(lesson.title, summary);
  return handout;
}

}  // namespace shadestep::ui::handout
