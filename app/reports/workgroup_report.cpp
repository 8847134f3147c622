#include "app/reports/workgroup_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/reports/datum_json.h"
#include "app/reports/link_report.h"
#include "compiler/source/line_words.h"
#include "renderer/workgroup/wording.h"

namespace shadestep {
namespace {

using workgroup::Landmark;
using workgroup::MemoryCell;
using workgroup::MemoryField;
using workgroup::MemoryLog;
using workgroup::MemoryState;
using workgroup::RacePicture;
using workgroup::RaceSide;
using workgroup::RaceSpan;
using workgroup::ScalarState;
using workgroup::TracedGroup;

// Each column is as wide as its widest.
std::string aligned_rows(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i + 1 < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      text += widths[i] == 0 && row[i].empty()
                  ? ""
                  : fmt::format("  {:{}}", row[i], std::max<size_t>(widths[i], 1));
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string group_heading(const TracedGroup& group) {
  return fmt::format("{}, of {} invocations\n", group.name(), fmt::join(group.size, " x "));
}

std::string notes_text(std::span<const std::string> notes) {
  std::string text;
  for (const std::string& note : notes) {
    text += "note: " + note + "\n";
  }
  return text;
}

struct PrintedPhases {
  uint32_t first = 0;
  uint32_t end = 0;
  std::vector<std::string> notes;
  bool truncated = false;
};

PrintedPhases phases_to_print(const MemoryLog& log, std::optional<uint32_t> only) {
  PrintedPhases printed{only.value_or(0),
                        only ? *only + 1 : static_cast<uint32_t>(log.phases.size()), log.notes,
                        !only && !log.cut_short.empty()};
  size_t cells = 1;
  for (const MemoryField& field : log.fields) {
    cells += field.cell_count();
  }
  if (const size_t most = std::max<size_t>(most_printed_cells / cells, 1);
      !only && printed.end > most) {
    printed.end = static_cast<uint32_t>(most);
    printed.truncated = true;
    printed.notes.push_back(
        fmt::format("Only the first {} of {} barriers are printed. --barrier N gives any other.",
                    most, log.barrier_count()));
  }
  if (!log.cut_short.empty()) {
    printed.notes.push_back(log.cut_short);
  }
  return printed;
}

// Cells in a row that nobody wrote share a line.
void add_field_rows(const MemoryLog& log, const MemoryState& state, const MemoryField& field,
                    bool is_whole, std::vector<std::vector<std::string>>& rows) {
  std::string first_unwritten;
  for (uint32_t i = 0; i < field.cell_count(); ++i) {
    const MemoryCell cell = state.cell(field, i);
    if (!is_whole && cell.writes == 0) {
      continue;
    }
    if (cell.latest.write != nullptr) {
      first_unwritten.clear();
      rows.push_back({(cell.is_changed() ? "* " : "  ") + field.cell_name(i),
                      value_text(cell, cell.now),
                      cell.is_changed() ? "was " + value_text(cell, cell.before) : "",
                      "by " + writers_text(log, cell)});
    } else if (first_unwritten.empty()) {
      first_unwritten = "  " + field.cell_name(i);
      rows.push_back({first_unwritten, std::string(workgroup::unwritten_text)});
    } else {
      rows.back().front() = first_unwritten + " to " + field.cell_name(i);
    }
  }
}

Json scalars_json(const MemoryCell& cell, std::span<const ScalarState> scalars) {
  Json parts = Json::array();
  for (const ScalarState& scalar : scalars) {
    parts.push_back(to_json(cell.part(scalar)));
  }
  return std::ranges::all_of(parts, &Json::is_null) ? Json() : parts.size() == 1 ? parts[0] : parts;
}

Json writer_json(const MemoryLog& log, const WriteRecord* write) {
  if (write == nullptr) {
    return nullptr;
  }
  Json json{{"invocation", log.group.global_id(write->member)}, {"local_index", write->member}};
  add_line(json, *log.step->source, log.node_of(*write).span());
  return json;
}

Json cell_json(const MemoryLog& log, const MemoryCell& cell, const std::string& name) {
  Json json{{"name", name},
            {"value", scalars_json(cell, cell.now)},
            {"changed", cell.is_changed()},
            {"writes", cell.writes},
            {"writer", writer_json(log, cell.latest.write)}};
  if (cell.is_changed()) {
    json["before"] = scalars_json(cell, cell.before);
  }
  if (std::ranges::count(cell.now, cell.latest.write, &ScalarState::write) < std::ssize(cell.now)) {
    for (const ScalarState& scalar : cell.now) {
      json["component_writers"].push_back(writer_json(log, scalar.write));
    }
  }
  if (cell.rival != nullptr) {
    json["races_with"] = writer_json(log, cell.rival);
  }
  return json;
}

// Without the brace at its end. There can be many cells, so they are written one by one.
std::string opened(const Json& object) {
  std::string text = dumped(object);
  text.pop_back();
  return text;
}

Json landmark_json(const Source& source, const Landmark& landmark) {
  if (!landmark.barrier) {
    return nullptr;
  }
  Json json{{"barrier", *landmark.barrier}};
  add_line(json, source, landmark.span);
  return json;
}

std::string race_text(const RacePicture& race) {
  const auto access = [&](const RaceSide& side) {
    return fmt::format("{} it at line {}", side.writes ? "writes" : "reads",
                       line_and_file(*race.source, side.span.begin));
  };
  const auto bar = [](const Landmark& landmark) { return "== " + landmark.text + " =="; };
  const RaceSide& left = race.sides[race.earlier];
  const RaceSide& right = race.sides[1 - race.earlier];
  const bool is_shared = race.reach == RaceSpan::one_workgroup;
  std::vector<std::vector<std::string>> rows;
  const auto add_pair = [&](std::string first, std::string second) {
    rows.push_back({std::move(first), is_shared ? " " : "|", std::move(second)});
  };
  add_pair(left.who, right.who);
  add_pair(left.where, right.where);
  is_shared ? void(rows.push_back({bar(left.above)})) : add_pair(bar(left.above), bar(right.above));
  add_pair(access(left), race.between.empty() ? access(right) : "");
  if (!race.between.empty()) {
    rows.push_back({fmt::format(
        "-- {}{} --", race.between.front().text,
        race.between.size() > 1 ? fmt::format(", and {} more", race.between.size() - 1) : "")});
    add_pair("", access(right));
  }
  is_shared ? void(rows.push_back({bar(right.below)}))
            : add_pair(bar(left.below), bar(right.below));
  return fmt::format("race on {}\n{}  {}\n", race.place, aligned_rows(rows), race.verdict);
}

}  // namespace

std::string memory_text(const MemoryLog& log, std::optional<uint32_t> only) {
  const PrintedPhases printed = phases_to_print(log, only);
  std::string text = group_heading(log.group);
  if (log.step->listed.variables.empty()) {
    text += "it has no workgroup memory\n";
  }
  std::optional<MemoryState> state;
  for (uint32_t phase = printed.first; phase < printed.end; ++phase) {
    state ? state->go_to(phase) : void(state.emplace(log, phase));
    const bool is_end = !log.phases[phase].barrier;
    std::vector<std::vector<std::string>> rows;
    for (const MemoryField& field : log.fields) {
      add_field_rows(log, *state, field, only || is_end, rows);
    }
    text += fmt::format(
        "\nat {}{}\n{}", phase_name(log, phase), is_end ? "" : ": " + barrier_text(log, phase),
        rows.empty() && !log.fields.empty() ? "    nothing was written\n" : aligned_rows(rows));
  }
  return text + notes_text(printed.notes);
}

std::string memory_json(const MemoryLog& log, std::optional<uint32_t> only) {
  const PrintedPhases printed = phases_to_print(log, only);
  std::string text = opened({{"workgroup", log.group.id},
                             {"size", log.group.size},
                             {"barriers", log.barrier_count()},
                             {"truncated", printed.truncated},
                             {"notes", printed.notes}}) +
                     ",\"memory\":[";
  std::optional<MemoryState> state;
  for (uint32_t phase = printed.first; phase < printed.end; ++phase) {
    state ? state->go_to(phase) : void(state.emplace(log, phase));
    Json head{{"barrier", nullptr}};
    if (const BuiltinCall barrier = log.phases[phase].barrier) {
      head = {{"barrier", phase + 1}, {"function", spelling(barrier.builtin())}};
      add_line(head, *log.step->source, barrier.span());
    }
    text += (phase == printed.first ? "" : ",") + opened(head) + ",\"cells\":[";
    for (const MemoryField& field : log.fields) {
      for (uint32_t i = 0; i < field.cell_count(); ++i) {
        text += text.back() == '[' ? "" : ",";
        text += dumped(cell_json(log, state->cell(field, i), field.cell_name(i)));
      }
    }
    text += "]}";
  }
  return text + "]}\n";
}

std::string values_text(const ShownValues& shown) {
  const workgroup::ValuesAcross& values = shown.values;
  std::vector<std::vector<std::string>> rows;
  for (const uint32_t member : shown.members) {
    const workgroup::MemberValue& each = values.members[member];
    rows.push_back({fmt::format("{} invocation {}", member == shown.traced ? '>' : ' ',
                                values.group.member_name(member)),
                    values.has_subgroups ? fmt::format("subgroup {}", each.subgroup) : "",
                    each.value ? each.value->text(400) : std::string(workgroup::absent_text)});
  }
  return fmt::format("{}\n{} at {}\n{}{}", group_heading(values.group), values.name, shown.moment,
                     aligned_rows(rows), notes_text(values.notes));
}

std::string values_json(const ShownValues& shown) {
  const workgroup::ValuesAcross& values = shown.values;
  Json members = Json::array();
  for (const uint32_t member : shown.members) {
    const workgroup::MemberValue& each = values.members[member];
    members.push_back({{"invocation", values.group.global_id(member)},
                       {"local_index", member},
                       {"subgroup", values.has_subgroups ? Json(each.subgroup) : Json()},
                       {"here", each.value.has_value()},
                       {"value", each.value ? to_json(*each.value) : Json()}});
  }
  return json_line({{"workgroup", values.group.id},
                    {"size", values.group.size},
                    {"name", values.name},
                    {"line", shown.line},
                    {"moment", shown.moment},
                    {"notes", values.notes},
                    {"invocations", members}});
}

std::string races_text(std::span<const RacePicture> races, std::span<const std::string> unchecked) {
  std::string text = races.empty() ? "no data race was found\n" : "";
  for (const RacePicture& race : races) {
    text += (text.empty() ? "" : "\n") + race_text(race);
  }
  return text + notes_text(unchecked);
}

std::string races_json(std::span<const RacePicture> races, std::span<const std::string> unchecked) {
  constexpr auto reaches = std::to_array({"one workgroup", "two workgroups", "fragments"});
  Json all = Json::array();
  for (const RacePicture& race : races) {
    Json json{{"place", race.place},
              {"among", reaches.at(static_cast<size_t>(race.reach))},
              {"verdict", race.verdict},
              {"between", Json::array()}};
    for (const Landmark& landmark : race.between) {
      json["between"].push_back(landmark_json(*race.source, landmark));
    }
    for (const RaceSide& side : race.sides) {
      Json access{{"invocation", side.invocation},
                  {"writes", side.writes},
                  {"barrier_before", landmark_json(*race.source, side.above)},
                  {"barrier_after", landmark_json(*race.source, side.below)}};
      add_line(access, *race.source, side.span);
      json["accesses"].push_back(access);
    }
    all.push_back(json);
  }
  return json_line({{"races", all}, {"notes", std::vector(unchecked.begin(), unchecked.end())}});
}

}  // namespace shadestep
