// The hazards of a whole frame.

#include <algorithm>

#include "compiler/link/link.h"
#include "renderer/findings/wording.h"
#include "ui/handout/cards.h"
#include "ui/steps/selection.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

using findings::FoundHazard;

// Nobody was asked about the files that only another call's shader imports.
bool may_quote(const FoundHazard& found, Span span, const PlanRequest& request) {
  const std::string_view name = found.source().place(span.begin).file;
  return name == found.source().files().back().name ||
         std::ranges::any_of(links_of(request), [&](const Linked* linked) {
           return std::ranges::count(linked->source->files(), name, &Source::File::name) != 0;
         });
}

Html hazard_item(const FoundHazard& found, const PlanRequest& request) {
  const hazards::Hazard& hazard = found.hazard;
  const Span other = hazard.race ? hazard.race->other.node.span() : found.span();
  const bool quotes = may_quote(found, found.span(), request) && may_quote(found, other, request);
  const std::string_view severity = found.is_error() ? "error" : "warning";
  Html item("<p><b>{}</b> {} <small>{}</small></p>", severity,
            prose(quotes ? headline(found) : std::string(hazard_name(hazard.kind))),
            place_text(found.source(), found.span()));
  if (quotes) {
    item += source_line(found.source(), found.span());
    if (hazard.race) {
      item += Html("<p class=\"more\">{} <small>{}</small></p>{}", prose(other_side_text(found)),
                   place_text(found.source(), other), source_line(found.source(), other));
    }
    item += hazard.advice.empty() ? Html() : Html("<p class=\"more\">{}</p>", prose(hazard.advice));
  }
  return Html("<li class=\"{}\">{}<p class=\"more\">{}</p></li>\n", severity, item,
              circumstances(found));
}

}  // namespace

Html hazards_card(HandoutWriter& writer, const findings::FrameHazards& hazards,
                  const PlanRequest& request) {
  const std::vector<FoundHazard> all = hazards.each_once();
  Html items;
  for (const FoundHazard& found : all) {
    for (const Source::File& file : found.source().files()) {
      writer.hide_folders_of({&file.name, 1});
    }
    items += hazard_item(found, request);
  }
  for (const std::string& gap : hazards.gaps()) {
    items += Html("<li><p class=\"more\">not checked: {}</p></li>\n", prose(gap));
  }
  if (items.empty()) {
    items = Html("<li><p class=\"more\">No stage of any call has one on these inputs.</p></li>");
  }
  return card(hazards.stages_run == 0 && all.empty() ? "Hazards: not looked for"
                                                     : "Hazards: " + findings::tally(all),
              Html("<ul class=\"hazards\">\n{}</ul>", items));
}

}  // namespace shadestep::ui::handout
