#include "app/reports/history_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "app/reports/json.h"
#include "renderer/history/wording.h"

namespace shadestep {
namespace {

using history::CallTouch;
using history::Fate;
using history::Fragment;
using history::History;
using history::ResourceAddress;
using history::Storer;

constexpr size_t most_printed_storers = 8;

Json exact_json(double number) {
  return std::isnan(number)   ? Json("NaN")
         : std::isinf(number) ? Json(number > 0 ? "Inf" : "-Inf")
                              : Json(number);
}

Json exact_json(const std::vector<double>& numbers) {
  Json list = Json::array();
  for (const double number : numbers) {
    list.push_back(exact_json(number));
  }
  return list;
}

// A list of lists only for several samples or members.
Json seen_json(const Frame& frame, const ResourceAddress& address, const ResourceContents& seen) {
  Json parts = Json::array();
  for (const std::vector<double>& part : numbers_of(frame, address, seen)) {
    parts.push_back(exact_json(part));
  }
  return parts.size() == 1 ? parts[0] : parts;
}

Json fragment_json(const Fragment& fragment) {
  Json row{{"instance", fragment.instance},
           {"primitive", fragment.primitive},
           {"fate", fate_name(fragment.fate)},
           {"depth", exact_json(fragment.depth)},
           {"color", fragment.color.empty() ? Json(nullptr) : exact_json(fragment.color)},
           {"samples", fragment.samples}};
  if (fragment.fate == Fate::failed_depth || fragment.fate == Fate::failed_stencil) {
    row["against"] = exact_json(fragment.against);
  }
  if (fragment.discarded_at) {
    row["file"] = fragment.discarded_at->file;
    row["line"] = fragment.discarded_at->line;
  }
  if (fragment.covered_by) {
    row["covered_by"] = *fragment.covered_by;
  }
  return row;
}

Json touch_json(const CallTouch& touch) {
  const Frame& frame = *touch.frame;
  Json row{{"frame", touch.frame_number},
           {"call", touch.call},
           {"label", frame.sources[touch.call].label},
           {"kind", touch_name(touch.kind)},
           {"place", address_text(frame, touch.address)},
           {"before", seen_json(frame, touch.address, touch.before)},
           {"after", seen_json(frame, touch.address, touch.after)},
           {"wrote", touch.wrote}};
  if (touch.source) {
    row["source"] = address_text(frame, *touch.source);
  }
  for (const Fragment& fragment : touch.fragments) {
    row["fragments"].push_back(fragment_json(fragment));
  }
  for (const Storer& storer : touch.storers) {
    row["invocation_count"] = touch.storer_count;
    row["invocations"].push_back({{"invocation", storer.pick.invocation},
                                  {"file", storer.place.file},
                                  {"line", storer.place.line}});
  }
  if (const std::string caveat = caveat_text(touch); !caveat.empty()) {
    row["note"] = caveat;
  }
  return row;
}

std::string caveat_line(const CallTouch& touch, std::string_view indent) {
  const std::string caveat = caveat_text(touch);
  return caveat.empty() ? "" : fmt::format("{}{}\n", indent, caveat);
}

}  // namespace

std::string history_text(const History& history) {
  std::string text = writer_text(history) + "\n";
  for (size_t i = 0; i < history.touches.size(); ++i) {
    const CallTouch& touch = history.touches[i];
    text += fmt::format("{} {}: {}\n", i == history.writer ? ">" : " ", touch_text(history, touch),
                        change_text(touch));
    for (const Fragment& fragment : touch.fragments) {
      text +=
          fmt::format("      {}: {}\n", fragment_text(touch, fragment), fate_text(touch, fragment));
    }
    for (const Storer& storer :
         std::span(touch.storers).last(std::min(touch.storers.size(), most_printed_storers))) {
      text += fmt::format("      {}\n", storer_text(storer));
    }
    text += caveat_line(touch, "      ");
  }
  return text;
}

std::string history_json(const History& history) {
  Json touches = Json::array();
  for (const CallTouch& touch : history.touches) {
    touches.push_back(touch_json(touch));
  }
  return json_line({{"place", address_text(*history.frame, history.address)},
                    {"value", seen_json(*history.frame, history.address, history.value)},
                    {"writer", number_or_null(history.writer)},
                    {"history", touches}});
}

std::string with_writer_text(const History& history, const std::string& trace) {
  const CallTouch& touch = *history.touch_to_trace();
  const std::string loser =
      touch.wrote ? ""
                  : fmt::format("this is a fragment of {} that lost\n", call_text(history, touch));
  return fmt::format("{}\n{}{}{}", writer_text(history), loser,
                     touch.storers.empty() ? "" : caveat_line(touch, ""), trace);
}

std::string with_writer_json(const History& history, const std::string& trace) {
  return fmt::format("{{\"traced\":{},{}", dumped(touch_json(*history.touch_to_trace())),
                     std::string_view(trace).substr(1));
}

}  // namespace shadestep
