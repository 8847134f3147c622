#include "ui/handout/lesson_prose.h"

#include <ranges>

#include "ui/handout/cards.h"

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

}  // namespace

Html passages_html(std::span<const Passage> passages) {
  Html html;
  for (const Passage& passage : passages) {
    html += passage.quoted ? Html("<blockquote>{}</blockquote>\n", passage_html(passage))
                           : Html("{}\n", passage_html(passage));
  }
  return html;
}

// Not radio buttons, which an arrow key would tick on its way to the wanted one.
Html choices_html(const Page& page) {
  Html choices;
  for (const Choice& choice : page.choices) {
    choices += Html(
        "<label class=\"{}\"><input type=\"checkbox\" autocomplete=\"off\"><span>{}"
        "<span class=\"feedback\"><b>{}</b> {}</span></span></label>\n",
        choice.right ? "right" : "wrong", phrases_html(choice.text),
        choice.right ? "✓ Right." : "✗ Not this one.", phrases_html(choice.feedback));
  }
  const size_t right = page.right_choices();
  return Html("<fieldset aria-live=\"polite\"><legend>Your prediction{}</legend>\n{}</fieldset>\n",
              right > 1 ? Html(": {} are right", right) : Html(), choices);
}

Html hints_html(std::span<const Phrases> hints) {
  Html html;
  for (size_t number = hints.size(); number > 0; --number) {
    html = Html("<details class=\"hint\"><summary>{}</summary><p>{}</p>{}</details>\n",
                hints.size() == 1 ? Html("A hint") : Html("Hint {} of {}", number, hints.size()),
                phrases_html(hints[number - 1]), html);
  }
  return html;
}

}  // namespace shadestep::ui::handout
