// A lesson as a handout: a sheet for each page, with what the device measured on it.

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "compiler/link/link.h"
#include "renderer/scene/outside_files.h"
#include "ui/graph/graphs.h"
#include "ui/handout/cards.h"
#include "ui/handout/cost_cards.h"
#include "ui/handout/graph_card.h"
#include "ui/handout/handout.h"
#include "ui/handout/lesson_prose.h"
#include "ui/handout/memory_card.h"
#include "ui/handout/tree_card.h"
#include "ui/layout/layout_lab.h"
#include "ui/lessons/lesson_check.h"
#include "ui/preview/rendered_hazards.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

using namespace lessons;

// Where the shader fails, a card has the message, which each finding would only repeat.
Html findings_html(std::string_view title, std::span<const Finding> findings,
                   const PlayedSetup& played, std::string_view kind = "") {
  constexpr std::string_view classes[] = {"holds", "fails", "not-here"};
  Html items;
  if (played.failure() && !findings.empty()) {
    items = Html(
        "<li class=\"{}\">{}</li>", all_met(findings) ? "holds" : "fails",
        played.compiled.text->checked.valid ? "The shader did not run." : "The shader is refused.");
    findings = {};
  }
  for (const Finding& finding : findings) {
    if (!finding.text.empty()) {
      items += Html("<li class=\"{}\">{}</li>", classes[static_cast<size_t>(finding.truth)],
                    prose(finding.text));
    }
  }
  return items.empty() ? items
                       : Html("<div class=\"findings {}\"><h4>{}</h4><ul>{}</ul></div>\n", kind,
                              title, items);
}

Html goal_card(HandoutWriter& writer, const GoalPicture& goal) {
  if (goal.difference && goal.pixels == 0) {
    return card("The goal", Html("<p class=\"verdict\">The solution draws this same picture.</p>"));
  }
  Html body = writer.picture(*goal.picture, "The picture to reach");
  if (goal.difference) {
    body = Html("<div class=\"pair\">{}{}</div><p class=\"verdict\">Before your edit, {} {}.</p>",
                captioned_picture(writer, *goal.picture, "The picture to reach"),
                difference_picture(writer, *goal.difference, "What differs"),
                counted(goal.pixels, "pixel"), goal.pixels == 1 ? "differs" : "differ");
  }
  return card("The goal", body);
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
  if (lowered && page_setup.code == graph_pane) {
    return graph_card(lowered, played.step, page_setup.discard, page_setup.function);
  }
  if (played.driver_texts && page_setup.code != source_pane) {
    return driver_cards(*played.driver_texts, played.step);
  }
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
struct ShownCards {
  Html beside;  // The prose.
  Html below;
};

ShownCards items(HandoutWriter& writer, const Lesson& lesson, const PageSetup& page_setup,
                 const PlayedSetup& played) {
  const Detail detail = page_setup.zoom ? Detail{*page_setup.zoom, zoom_factor} : Detail{};
  ShownCards cards{setting_html(page_setup)};
  if (played.rendered) {
    cards.beside += result_cards(writer, *played.rendered, page_setup.preview, detail);
  } else {
    cards.below = failure_card("The compiler says", *played.compiled.text->source,
                               failure_to_show(page_setup, played));
  }
  if (played.rendered && (page_setup.side == layout_pane || page_setup.code == layout_lab_pane)) {
    cards.below += layout_cards(played.compiled.lowered->plan, played.step.tree);
  }
  if (played.workgroup) {
    cards.below += memory_card(*played.workgroup, page_setup.barrier.value_or(0));
  } else if (played.recorded) {
    cards.below += trace_card(*played.recorded);
  }
  cards.below += code_cards(lesson, page_setup, played);
  return cards;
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

// The answer opens just below the question, and its cards take the place of the question's, as in
// the window. Hazards would give the answer away, so they come with it.
Html page_html(HandoutWriter& writer, const Lesson& lesson, const Page& page,
               const PlayedPage& played, LessonHazards& hazards) {
  const PlayedPart& opening = played.opening;
  Html words = passages_html(page.opening.prose);
  words += findings_html("Measured on the device", opening.findings, opening.played);
  words += findings_html("Before your edit", opening.goals, opening.played, "goals");
  words += page.is_question() ? choices_html(page) : Html();
  words += hints_html(page.hints);
  ShownCards asked = items(writer, lesson, page.opening.page_setup, opening.played);
  asked.beside += played.goal ? goal_card(writer, *played.goal) : Html();
  Html revealed;
  if (page.rest) {
    const PlayedPart& rest = *played.rest;
    words += Html(
        "<details class=\"reveal\"><summary><span>Show the</span><span>The</span> {}</summary>\n"
        "<div class=\"prose\">{}{}{}{}</div></details>\n",
        page.is_task() ? "solution" : "answer", passages_html(page.rest->prose),
        findings_html("Measured on the device", rest.findings, rest.played),
        findings_html("With this solution", rest.goals, rest.played, "goals"),
        hazards.card_for(writer, page.rest->page_setup, rest.played));
    if (page.rest->shows) {
      const ShownCards cards = items(writer, lesson, page.rest->page_setup, rest.played);
      revealed = Html("<aside class=\"revealed\">{}</aside><div class=\"wide revealed\">{}</div>",
                      cards.beside, cards.below);
    }
  } else {
    words += hazards.card_for(writer, page.opening.page_setup, opening.played);
  }
  return Html(
      "<header><h2>{}</h2></header><div class=\"lesson\"><aside class=\"asked\">{}</aside>"
      "<div class=\"prose\">{}</div><div class=\"wide asked\">{}</div>{}</div>\n",
      page.title, asked.beside, words, asked.below, revealed);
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
    writer.has_answers |= page.rest.has_value();
    rendered = rendered ? rendered : played.opening.played.rendered;
    writer.add({.id = fmt::format("page-{}", index + 1),
                .title = page.title,
                .note = page.rest ? Html("<small>{}</small>", page.is_task() ? "try it" : "predict")
                                  : Html(),
                .body = page_html(writer, lesson, page, played, hazards)});
  }
  writer.add_fact("Shader", lesson.shader_name);
  writer.add_machine(rendered ? &*rendered : nullptr);
  std::string summary = lesson.summary;
  std::erase(summary, '`');
  handout.html = writer.html(lesson.title, summary);
  return handout;
}

}  // namespace shadestep::ui::handout
