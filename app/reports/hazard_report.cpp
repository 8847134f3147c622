#include "app/reports/hazard_report.h"

#include <fmt/format.h>

#include "app/reports/json.h"
#include "compiler/source/render.h"
#include "renderer/findings/wording.h"

namespace shadestep {

std::string hazards_text(std::span<const findings::FoundHazard> found, bool colour, size_t most) {
  std::string text;
  for (const findings::FoundHazard& each : found.first(std::min(found.size(), most))) {
    text += render(each.source(), as_diagnostic(each), colour);
    text += fmt::format("  note: {}\n", printable(circumstances(each)));
  }
  return found.size() <= most ? text
                              : fmt::format("{}... and {} more; `trace --hazards` lists them all\n",
                                            text, found.size() - most);
}

std::string hazards_summary(const findings::FrameHazards& hazards) {
  const std::vector<std::string> gaps = hazards.gaps();
  std::string text = hazards.stages_run == 0 && hazards.found.empty()
                         ? "Hazards: not looked for.\n"
                         : fmt::format("Hazards: {}{}.\n", findings::tally(hazards.each_once()),
                                       gaps.empty() ? " on these inputs" : " in what was checked");
  for (const std::string& gap : gaps) {
    text += fmt::format("  not checked: {}\n", gap);
  }
  return text;
}

Json hazard_json(const findings::FoundHazard& found) {
  const hazards::Hazard& hazard = found.hazard;
  const Stage stage = found.stage->stage();
  const Place place = found.place();
  Json json{{"kind", hazard_name(hazard.kind)},
            {"severity", found.is_error() ? "error" : "warning"},
            {"stage", spelling(stage)},
            {"file", place.file},
            {"line", place.line},
            {"column", place.column},
            {"count", hazard.count},
            {"invocation", hazard.count == 0 ? Json() : Json(hazard.first.invocation(stage))},
            {"message", headline(found)},
            {"advice", text_or_null(hazard.advice)},
            {"guessed", found.guessed}};
  if (!hazard.place.empty()) {
    json["place"] = hazard.place;
  }
  if (hazard.race) {
    const Place other = found.source().place(hazard.race->other.node.span().begin);
    json["other_file"] = other.file;
    json["other_line"] = other.line;
    json["other_column"] = other.column;
    json["other_invocation"] = hazard.race->other.invocation(stage);
  }
  if (!found.label.empty()) {
    json["call"] = found.call;
    json["label"] = found.label;
  }
  return json;
}

Json hazards_json(const findings::FrameHazards& hazards) {
  Json json{{"hazards", Json::array()}, {"unchecked", hazards.gaps()}};
  std::ranges::transform(hazards.found, std::back_inserter(json["hazards"]), hazard_json);
  return json;
}

}  // namespace shadestep
