#include "app/reports/trace_report.h"

#include <fmt/format.h>

#include "app/reports/datum_json.h"
#include "renderer/trace/quad.h"

namespace shadestep {
namespace {

using namespace trace;

// The joined file that an event is in. Empty in the shader's own, which comes last.
std::string joined_file(const EventLog& recording, uint32_t event) {
  const Source& source = *recording.step().source;
  const std::string file(source.place(recording.span(event).begin).file);
  return file == source.files().back().name ? "" : file;
}

Json discard_line(const EventLog& recording) {
  return recording.discarded_at() ? Json(recording.line(*recording.discarded_at())) : Json(nullptr);
}

Json quad_json(const EventLog& recording, uint32_t event) {
  Json lanes = Json::array();
  for (const Lane& lane : quad_at(recording, event).lanes) {
    lanes.push_back({{"pixel", lane.pixel},
                     {"state", lane_name(lane)},
                     {"exact", lane.traced},
                     {"value", lane.value ? to_json(*lane.value) : Json(nullptr)}});
  }
  return {{"line", recording.line(event)}, {"lanes", lanes}};
}

std::string quad_text(const EventLog& recording, uint32_t event, const std::string& indent) {
  const Quad quad = quad_at(recording, event);
  if (!quad.call) {
    std::string states;
    for (const Lane& lane : quad.lanes) {
      states += fmt::format("{} {}, {} {}", states.empty() ? "" : ";", lane.pixel[0], lane.pixel[1],
                            lane_name(lane));
    }
    return "the quad starts as" + states + "\n";
  }
  std::string text = fmt::format("{} sees the quad:\n", spelling(BuiltinCall{quad.call}.builtin()));
  for (const Lane& lane : quad.lanes) {
    const std::string value =
        lane.value ? lane.value->text() + (lane.traced ? "" : " (reconstructed)") : "cannot be had";
    text += fmt::format("       {}  {}, {} {}: {}\n", indent, lane.pixel[0], lane.pixel[1],
                        lane_name(lane), value);
  }
  return text;
}

std::string heading(const Trace& trace, size_t shown, Stage stage) {
  const std::span<const uint32_t> id = trace.recordings[shown].invocation();
  std::string text = invocation_name(stage, {id[0], id[1], id[2]}) + "\n";
  for (size_t i = 0; trace.recordings.size() > 1 && i < trace.recordings.size(); ++i) {
    text += fmt::format("  {} {}: {}\n", i == shown ? ">" : " ", i, recording_title(trace, i));
  }
  if (trace.unrecorded > 0) {
    text += fmt::format("    and {} more, not recorded\n", trace.unrecorded);
  }
  return text;
}

}  // namespace

std::string trace_text(const Trace& trace, size_t shown, Stage stage) {
  const EventLog& recording = trace.recordings[shown];
  std::string text = heading(trace, shown, stage);
  for (uint32_t event = 0; event < recording.events().size(); ++event) {
    const SiteKind kind = recording.site(event).kind;
    if (kind >= SiteKind::quad) {
      const std::string indent(
          2 * size_t{recording.events()[event].depth - (kind == SiteKind::call ? 1 : 0)}, ' ');
      const std::string file = joined_file(recording, event);
      text += fmt::format(
          "{:>5}  {}{}",
          fmt::format("{}{}{}", file, file.empty() ? "" : ":", recording.line(event)), indent,
          kind == SiteKind::quad ? quad_text(recording, event, indent)
                                 : recording.describe(event) + "\n");
    }
  }
  if (recording.discarded_at()) {
    const bool killed = recording.discarded_at() == recording.stops().back();
    text += fmt::format("discarded at line {}{}\n", recording.line(*recording.discarded_at()),
                        killed ? "; nothing after it can be recorded at this step" : "");
  }
  return text +
         (recording.truncated() ? "the trace outgrew its buffer, so its end is missing\n" : "");
}

// The events are written one by one, since there can be millions.
std::string trace_json(const Trace& trace, size_t shown) {
  const EventLog& recording = trace.recordings[shown];
  std::string events;
  Json rest{{"discarded_at", discard_line(recording)},
            {"truncated", recording.truncated()},
            {"inputs", Json::array()},
            {"quads", Json::array()}};
  for (uint32_t event = 0; event < recording.events().size(); ++event) {
    const SiteKind kind = recording.site(event).kind;
    const std::optional<Datum> value =
        kind == SiteKind::declare || kind == SiteKind::assign || kind == SiteKind::input
            ? recording.value(event)
            : std::nullopt;
    if (kind == SiteKind::quad && !recording.site(event).expression) {
      rest["lanes"] = quad_json(recording, event)["lanes"];
    } else if (kind == SiteKind::quad) {
      rest["quads"].push_back(quad_json(recording, event));
    } else if (value) {
      Json row{{"line", recording.line(event)},
               {"name", recording.name(event)},
               {"value", to_json(*value)}};
      if (const std::string file = joined_file(recording, event); !file.empty()) {
        row["file"] = file;
      }
      if (kind == SiteKind::input) {
        rest["inputs"].push_back(row);
      } else {
        events += (events.empty() ? "" : ",") + dumped(row);
      }
    }
  }
  const size_t last = recording.events().size() - 1;
  rest["result"] = recording.site(last).kind == SiteKind::leave && recording.value(last)
                       ? to_json(*recording.value(last))
                       : Json(nullptr);
  for (size_t i = 0; i < trace.recordings.size(); ++i) {
    rest["recordings"].push_back({{"title", recording_title(trace, i)},
                                  {"shown", i == shown},
                                  {"seen", i == trace.seen},
                                  {"discarded_at", discard_line(trace.recordings[i])}});
  }
  return fmt::format("{{\"events\":[{}],{}\n", events, dumped(rest).substr(1));
}

}  // namespace shadestep
