#include "app/reports/text_report.h"

#include <fmt/format.h>

#include <ranges>

#include "app/reports/json.h"
#include "app/reports/link_report.h"
#include "compiler/source/render.h"
#include "compiler/text/edit_source.h"

namespace shadestep {

std::string forced_edits_text(std::string_view language, const Outcome<TargetText>& text,
                              const Source& source, bool with_edits) {
  if (!text) {
    return fmt::format("  {:<30} cannot be written: {}\n", language,
                       printable(text.failure().message()));
  }
  std::string report = fmt::format("  {:<30} {:<10} What the language forces.\n", language,
                                   fmt::format("+{}", text->edits.size()));
  if (!with_edits) {
    return report;
  }
  std::vector<std::string_view> lines;
  for (const auto line : std::views::split(text->text, '\n')) {
    lines.emplace_back(line.begin(), line.end());
  }
  for (const ForcedEdit& edit : text->edits) {
    std::string from;
    if (const Span span = source_span(edit); span != Span{}) {
      const Place place = source.place(span.begin);
      from = fmt::format(" ({}:{})", place.file, place.line);
    }
    report += printable(fmt::format("    # {}{}: {}\n", edit.topic, from, edit.why));
    report += fmt::format("    {:>5} {}\n", edit.lines.front() + 1, lines[edit.lines.front()]);
  }
  return report;
}

Json forced_edits_json(std::string_view language, const Outcome<TargetText>& text,
                       const Source& source) {
  Json whole{{"language", language}, {"edits", Json::array()}};
  if (!text) {
    whole["error"] = text.failure().message();
    return whole;
  }
  whole["text"] = text->text;
  for (const ForcedEdit& edit : text->edits) {
    Json& each = whole["edits"].emplace_back(Json{{"topic", edit.topic}, {"why", edit.why}});
    for (const uint32_t line : edit.lines) {
      each["text_lines"].push_back(line + 1);
    }
    if (const Span span = source_span(edit); span != Span{}) {
      add_line(each, source, span);
    }
  }
  return whole;
}

Json samplers_json(const std::vector<CombinedSampler>& samplers) {
  const auto point = [](BindingPoint at) {
    return Json{{"group", at.group}, {"binding", at.binding}};
  };
  Json all = Json::array();
  for (const CombinedSampler& pair : samplers) {
    Json& each = all.emplace_back(Json{{"name", pair.name}});
    each.update(point(pair.point));
    each["texture"] = point(pair.texture);
    each["sampler"] = pair.sampler ? point(*pair.sampler) : Json();
  }
  return all;
}

}  // namespace shadestep
