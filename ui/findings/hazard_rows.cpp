#include "ui/findings/hazard_rows.h"

#include <algorithm>

#include "compiler/link/link.h"
#include "renderer/findings/wording.h"

namespace shadestep::ui {
namespace {

Problem placed_row(Problem row, const Source& source, Span span, const Steps& steps) {
  row.place = place_text(source, span);
  const auto own = std::ranges::find_if(
      source.files(), [&](const Source::File& file) { return file.span.contains(span.begin); });
  if (steps.checked() == nullptr || own == source.files().end()) {
    return row;
  }
  for (const std::shared_ptr<const Linked>& link : steps.compiled().links) {
    for (const Source::File& file : link->source->files()) {
      if (file.name == own->name && link->source->text(file.span) == source.text(own->span)) {
        const uint32_t begin = span.begin - own->span.begin + file.span.begin;
        row.span = {begin, begin + span.size()};
        row.link = link == steps.checked()->linked ? nullptr : link;
        return row;
      }
    }
  }
  return row;
}

}  // namespace

std::vector<HazardRow> hazard_rows(const findings::FoundHazard& found, const Steps& steps) {
  const hazards::Hazard& hazard = found.hazard;
  const std::string hint =
      (hazard.advice.empty() ? "" : hazard.advice + "\n") + circumstances(found);
  std::vector<HazardRow> rows{{placed_row({.severity = hazard.severity,
                                           .message = headline(found),
                                           .hint = hint,
                                           .rests_on_guess = !found.guessed.empty()},
                                          found.source(), found.span(), steps)}};
  if (hazard.race) {
    rows.push_back({placed_row({.severity = hazard.severity,
                                .is_label = true,
                                .message = other_side_text(found),
                                .hint = headline(found)},
                               found.source(), hazard.race->other.node.span(), steps),
                    true});
  }
  rows.push_back({{Severity::note, true,
                   (hazard.advice.empty() ? "" : hazard.advice + "  ·  ") + circumstances(found)}});
  return rows;
}

}  // namespace shadestep::ui
