// Coloured code and diffs.

#include <algorithm>
#include <limits>
#include <set>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "compiler/source/render.h"
#include "compiler/text/edit_source.h"
#include "ui/handout/cards.h"
#include "ui/steps/diff_rows.h"
#include "ui/steps/edit_sign.h"
#include "ui/steps/link_view.h"
#include "ui/steps/writing.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

// Each step of a longer shader would repeat it whole, so its folds do not open.
constexpr size_t most_rows_to_keep_folds = 500;
constexpr size_t most_reasons = 8;

Html marked_line(const CodeText& code, uint32_t line, std::span<const Mark> marks) {
  Span rest = code.line(line);
  const auto indentation =
      static_cast<uint32_t>(std::min<size_t>(code.text(rest).find_first_not_of(' '), rest.size()));
  const uint32_t first = rest.begin + indentation;
  Html html;
  for (const Mark& mark : marks) {
    const Span span{std::max(mark.span.begin, first), std::min(mark.span.end, rest.end)};
    if (span.begin < span.end) {
      html += Html("{}<mark title=\"{}\">{}</mark>", coloured(code, {rest.begin, span.begin}),
                   mark.why, coloured(code, span));
      rest.begin = span.end;
    }
  }
  return html += coloured(code, rest);
}

Html diff_half(const PrintedStep& side, std::optional<uint32_t> line, bool changed,
               std::string_view kind, const DiffOptions& options) {
  if (!line || *line >= side.code.line_count()) {
    return Html("<b class=\"none\"></b><code class=\"none\"></code>");
  }
  if (side.is_caption(*line)) {
    return Html("<b class=\"none\"></b><code class=\"none\">{}</code>",
                coloured(side.code, side.code.line(*line)));
  }
  std::vector<Mark> marks;
  std::ranges::copy_if(
      marks_in(side, side.code.line(*line)), std::back_inserter(marks),
      [&](const Mark& mark) { return changed && (options.respellings || !mark.respelling); });
  return Html("<b class=\"{0}\">{1}</b><code class=\"{0}\">{2}</code>", changed ? kind : "",
              side.line_number(*line), marked_line(side.code, *line, marks));
}

Html diff_row(const StepView& view, const DiffRow& row, const DiffOptions& options = {}) {
  const bool changed = options.stands_out(row);
  return Html("<div>{}{}</div>\n", diff_half(view.before, row.before, changed, "gone", options),
              diff_half(view.after, row.after, changed, "new", options));
}

Html diff(const StepView& view) {
  Html rows;
  for (const ShownRow& shown :
       lay_out_diff(view, {.columns = std::numeric_limits<int32_t>::max()})) {
    if (shown.folded == 0) {
      rows += diff_row(view, view.rows[shown.row]);
    } else if (view.rows.size() > most_rows_to_keep_folds) {
      rows += Html("<p class=\"fold\">{}</p>\n", fold_caption(view, shown));
    } else {
      Html hidden;
      for (const DiffRow& row : std::span(view.rows).subspan(shown.row, shown.folded)) {
        hidden += diff_row(view, row, {.respellings = true});
      }
      rows += Html("<details><summary class=\"fold\">{}</summary>\n{}</details>\n",
                   fold_caption(view, shown), hidden);
    }
  }
  const Html respelled =
      view.respellings.empty()
          ? Html()
          : Html(
                "<p class=\"verdict\">Not marked or counted: {}, such as <code>1.0</code> to "
                "<code>1.0f</code>.</p>",
                counted(view.respellings.size(), "respelled literal"));
  return Html(
      "<div class=\"card\"><h3 class=\"halves\"><span>Before</span><span>After</span></h3>"
      "<div class=\"code diff\">\n{}</div>{}</div>\n",
      rows, respelled);
}

Html reasons_card(const Html& items) {
  return items.empty() ? items : card("Why", Html("<ul class=\"reasons\">{}</ul>", items));
}

Html reasons(const StepView& view) {
  std::set<std::string_view> told;
  Html items;
  for (const EditLine& each : view.edits) {
    if (told.size() < most_reasons && !each.edit.why.empty() && told.insert(each.edit.why).second) {
      items += Html("<li><b>{}{}</b><span>{}</span></li>", each.removed() ? "−" : "+",
                    (each.removed() ? view.before : view.after).line_number(each.line),
                    prose(each.edit.why));
    }
  }
  return reasons_card(items);
}

Html link_cards(const Linked& linked) {
  const LinkView view = view_link(linked);
  Html items;
  for (const LinkLine& each : view.edits) {
    items += Html("<li><b>{}</b><span>{}: {}</span></li>", edit_sign(each.kind), each.place,
                  prose(each.why));
  }
  return diff(*view.diff) += reasons_card(items);
}

// Each opens to its first lines, and to the line of the source that it concerns.
Html forced_edits(const OutputText& written, const Source& source) {
  constexpr size_t most_lines = 4;
  Html items;
  for (const ForcedEdit& edit : written.edits) {
    Html lines;
    for (const uint32_t line :
         std::span(edit.lines).first(std::min(edit.lines.size(), most_lines))) {
      lines += Html("<div><b>{}</b><code>{}</code></div>", line + 1,
                    marked_line(written.code, line, {}));
    }
    Html origin;
    if (const Span span = source_span(edit); span != Span{}) {
      const Place place = source.place(span.begin);
      origin =
          Html("<p>From {}:{}</p>{}", file_name(std::string(place.file)), place.line,
               snippet({std::string(source.text(source.line_at(span.begin))), Language::wgsl}));
    }
    items += Html(
        "<details><summary><b>{}</b><em>{}</em><span>{}</span></summary>"
        "<div class=\"code\">{}</div>{}</details>\n",
        edit.lines.front() + 1, edit.topic, prose(edit.why), lines, origin);
  }
  return items.empty() ? items : card("Why", Html("<div class=\"reasons forced\">{}</div>", items));
}

Html idle_pass(const Step& step) {
  const auto example = [&](std::string_view text) {
    return snippet(
        {std::string(text), step.form == StepForm::spirv ? Language::spirv : Language::wgsl});
  };
  return card(step.switched_off() ? "Switched off" : "Nothing to do here",
              Html("<div class=\"padded\"><p>It acts on {}. For example, it would "
                   "turn</p>{}<p>into</p>{}</div>",
                   prose(step.pass->trigger), example(step.pass->example_before),
                   example(step.pass->example_after)));
}

}  // namespace

Html coloured(const CodeText& code, Span span, std::string_view tag) {
  const std::span<const Ink> inks = code.inks(span);
  Html html;
  for (size_t begin = 0, end = 0; begin < inks.size(); begin = end) {
    while (end < inks.size() && inks[end] == inks[begin]) {
      ++end;
    }
    const std::string_view text = code.text(span).substr(begin, end - begin);
    html += inks[begin] == Ink::plain
                ? Html("{}", text)
                : Html("<{0} class=\"{1}\">{2}</{0}>", tag, class_of(inks[begin]), text);
  }
  return html;
}

Html card(std::string_view title, const Html& body) {
  return Html("<div class=\"card\"><h3>{}</h3>{}</div>\n", title, body);
}

Html failure_card(std::string_view title, const Source& source, const Failure& failure) {
  // What a program printed may tell of the user's folders.
  const Diagnostic told = is_own_fault(failure.diagnostic)
                              ? Diagnostic{.message = failure.message()}
                              : failure.diagnostic;
  return card(title, Html("<pre class=\"failure\">{}</pre>", render(source, told)));
}

std::string_view class_of(Ink ink) {
  constexpr std::string_view classes[ink_count] = {"", "p", "k", "t", "f", "n", "a", "c"};
  return classes[static_cast<size_t>(ink)];
}

Html snippet(const CodeText& code) {
  const auto end = static_cast<uint32_t>(code.text().find_last_not_of('\n') + 1);
  return Html("<pre>{}</pre>", coloured(code, {0, end}));
}

Html listing(const CodeText& code, Span marked) {
  const Mark mark{marked};
  Html rows;
  for (uint32_t line = 0; line < code.line_count(); ++line) {
    rows += Html("<div><b>{}</b><code>{}</code></div>\n", line + 1,
                 marked_line(code, line, {&mark, 1}));
  }
  return Html("<div class=\"code\">\n{}</div>", rows);
}

Html source_line(const Source& source, Span span) {
  const Span line = source.line_at(span.begin);
  const Mark mark{{span.begin - line.begin, span.end - line.begin}};
  return Html("<div class=\"code\"><div><b>{}</b><code>{}</code></div></div>",
              source.place(span.begin).line,
              marked_line({std::string(source.text(line)), Language::wgsl}, 0, {&mark, 1}));
}

Html output_card(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                 DiscardMode discard) {
  const OutputText written = write_output({lowered, step, discard});
  return written.failure ? failure_card(step.name, *lowered->text->source, *written.failure)
                         : card(step.name, listing(written.code)) +=
                           forced_edits(written, *lowered->text->source);
}

Html step_cards(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                DiscardMode discard) {
  if (step.is_own() && step.failed) {
    return failure_card("This pass failed", *lowered->text->source, *lowered->plan.failure);
  }
  if (step.is_own() && step.idle()) {
    return card(step.switched_off() ? "Switched off" : "The program changed nothing", {});
  }
  if (step.idle()) {
    return idle_pass(step);
  }
  if (step.optimises()) {
    const Outcome<StepView> view = view_optimiser_step(lowered->plan, step, discard);
    return view ? diff(*view) += reasons(*view)
                : failure_card("The optimiser failed", *lowered->text->source, view.failure());
  }
  if (step.is_output()) {
    return output_card(lowered, step, discard);
  }
  if (step.is_source()) {
    const Source& source = *lowered->text->source;
    Html cards;
    for (size_t i = 0; i < source.files().size(); ++i) {
      // What is used of a package is in the step `link`.
      if (const Source::File& file = source.files()[i];
          i + 1 == source.files().size() || !lowered->text->linked->files[i]->read_only) {
        cards += card(file_name(file.name),
                      listing({std::string(source.text(file.span)), Language::wgsl}));
      }
    }
    return cards;
  }
  if (step.is_link()) {
    return link_cards(*lowered->text->linked);
  }
  const StepView view = view_step(lowered->plan, step.tree);
  return diff(view) += reasons(view);
}

}  // namespace shadestep::ui::handout
