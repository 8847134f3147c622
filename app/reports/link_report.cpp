#include "app/reports/link_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/reports/json.h"
#include "compiler/print/diff.h"
#include "compiler/source/render.h"
#include "renderer/plan/steps.h"

namespace shadestep {
namespace {

// In the order of their enums.
constexpr auto link_actions =
    std::to_array<std::string_view>({"imported", "dropped", "pasted", "renamed", "repaired"});
constexpr auto definition_origins =
    std::to_array<std::string_view>({"nowhere", "user", "file", "built in", "guess"});

EditKind edit_kind_of(const LinkEdit& edit) {
  return edit.kind == LinkEdit::Kind::imported  ? EditKind::added
         : edit.kind == LinkEdit::Kind::dropped ? EditKind::removed
                                                : EditKind::replaced;
}

// The user's own lines: all that were dropped, or the one that led to the edit.
std::string edited_lines(const Source& source, const LinkEdit& edit) {
  constexpr size_t most_lines = 6;
  constexpr size_t widest = 160;
  const EditKind kind = edit_kind_of(edit);
  const char sign = kind == EditKind::added ? '+' : kind == EditKind::removed ? '-' : '~';
  std::string text;
  uint32_t at = edit.span.begin;
  for (size_t count = 0; count == 0 || (kind == EditKind::removed && at < edit.span.end); ++count) {
    if (count == most_lines) {
      return text + "      ...\n";
    }
    const Span line = source.line_at(at);
    text += line.size() > widest ? "" : fmt::format("    {} {}\n", sign, source.text(line));
    at = line.end +
         std::max(line_break_length(std::string_view(source.text()).substr(line.end)), 1U);
  }
  return text;
}

}  // namespace

void add_line(Json& json, const Source& source, Span span) {
  const Source::File& own = source.files().back();
  const Place place = source.place(span == Span{} ? own.span.begin : span.begin);
  json["line"] = place.line;
  if (place.file != own.name) {
    json["file"] = place.file;
  }
}

std::string link_text(const Linked& linked, bool with_edits) {
  const Step step = link_step(linked);
  std::string text =
      fmt::format("  {:<30} {:<10} Makes standard WGSL from {} file{} ({}).\n", step.name,
                  fmt::format("+{} -{}", step.edits.added, step.edits.removed), linked.files.size(),
                  linked.files.size() == 1 ? "" : "s", spelling(linked.dialect));
  if (!with_edits) {
    return text;
  }
  text += fmt::format("    # {}\n", step.explanation);
  for (const LinkEdit& edit : linked.edits) {
    const Place place = linked.source->place(edit.span.begin);
    text += fmt::format("    # {}:{}: {}\n{}", place.file, place.line, edit.reason,
                        edited_lines(*linked.source, edit));
  }
  return printable(text) + "\n";
}

Json link_json(const Linked& linked) {
  const Step step = link_step(linked);
  Json row{{"pass", step.name},
           {"changed", true},
           {"explanation", step.explanation},
           {"wgsl", linked.wgsl.value_or("")},
           {"edits", Json::array()}};
  for (const LinkEdit& edit : linked.edits) {
    Json& each =
        row["edits"].emplace_back(Json{{"kind", spelling(edit_kind_of(edit))},
                                       {"action", link_actions[static_cast<size_t>(edit.kind)]}});
    add_line(each, *linked.source, edit.span);
    each["why"] = edit.reason;
  }
  return row;
}

Json definitions_json(const std::vector<UsedDefinition>& definitions) {
  Json rows = Json::array();
  for (const UsedDefinition& definition : definitions) {
    rows.push_back({{"name", definition.name},
                    {"value", definition.value ? Json(*definition.value) : Json(nullptr)},
                    {"from", definition_origins[static_cast<size_t>(definition.from)]}});
  }
  return rows;
}

}  // namespace shadestep
