// Pictures, buffers, layouts and traces.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/catalogue.h"
#include "compiler/source/line_words.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "ui/handout/cards.h"
#include "ui/preview/readouts.h"
#include "ui/steps/selection.h"
#include "ui/widgets/shrink.h"

namespace shadestep::ui::handout {
namespace {

constexpr uint64_t most_buffer_rows = 12;
constexpr uint32_t most_fields = 96;
constexpr size_t most_events = 40;
constexpr size_t hue_count = 6;
constexpr uint32_t small_picture = 192;

Html picture_card(HandoutWriter& writer, const Rendered& rendered, bool compares, Detail detail) {
  const StepRun& run = *rendered.after.run;
  Html body = writer.picture(*rendered.after.picture, "The picture at this step", detail);
  if (compares && rendered.delta && rendered.delta->pixels > 0) {
    body += Html("<p class=\"verdict changed\">{}</p><div class=\"pair\">{}{}</div>",
                 delta_text(*rendered.delta),
                 captioned_picture(writer, *rendered.before.picture, "The step before", detail),
                 difference_picture(writer, *rendered.delta->picture, "What changed", detail));
  } else if (compares && rendered.delta) {
    body += Html("<p class=\"verdict\">{}</p>", delta_text(*rendered.delta));
  }
  if (!run.blank.empty()) {
    body += Html("<p class=\"verdict changed\">{}</p>", prose(run.blank));
  }
  return card(detail.factor > 1 ? "On the device, enlarged" : "On the device", body);
}

// It starts at the first row that differs from the step before, if one does.
Html buffer_card(const Rendered& rendered, size_t index) {
  const BufferInput& input = rendered.inputs->buffers[index];
  const std::span<const uint8_t> now = rendered.after.run->result.buffers[index].bytes();
  const std::span<const uint8_t> was =
      rendered.before.run ? rendered.before.run->result.buffers[index].bytes() : now;
  const BufferRows rows(input.name, input.type, now.size());
  uint64_t first = 0;
  if (const auto differs = static_cast<uint64_t>(std::ranges::mismatch(now, was).in1 - now.begin());
      differs < now.size()) {
    while (first + most_buffer_rows < rows.size() &&
           rows[first + most_buffer_rows].offset <= differs) {
      first += most_buffer_rows;
    }
  }
  const uint64_t end = std::min(first + most_buffer_rows, rows.size());
  Html table;
  for (uint64_t i = first; i < end; ++i) {
    const BufferRow row = rows[i];
    const std::string path =
        row.path.starts_with(input.name + ".") ? row.path.substr(input.name.size() + 1) : row.path;
    const auto text = [&](std::span<const uint8_t> bytes) {
      return numbers_text(row.type, read_numbers(row.type, bytes, row.offset));
    };
    table += Html("<tr><th>{}</th><td>{}{}</td></tr>", path,
                  text(was) == text(now) ? Html() : Html("<del>{}</del> ", text(was)), text(now));
  }
  const std::string part = end - first < rows.size()
                               ? fmt::format(", {} of {}", end - first, counted(rows.size(), "row"))
                               : "";
  return card(fmt::format("{} after the run{}", input.name, part),
              Html("<table class=\"values buffer\">{}</table>", table));
}

Html cell_html(const Field& field, const Cell& cell, bool moved) {
  const bool is_value = field.kind == FieldKind::value;
  const std::string name = field.kind == FieldKind::padding ? ""
                           : field.path.empty()             ? field.name
                                                            : field.path;
  const bool is_padding = field.kind == FieldKind::padding;
  const std::string last = is_value ? name.substr(name.rfind('.') + 1)
                           : is_padding && cell.end - cell.begin >= 4 ? "padding"
                                                                      : name;
  const std::string kind =
      is_padding ? "gap" : fmt::format("hue{}{}", field.member % hue_count, is_value ? "" : " run");
  return Html(R"(<span class="{}{}" style="grid-column:{}/{}" title="{}{}byte {}. {}">{}</span>)",
              kind, moved ? " moved" : "", cell.begin + 2, cell.end + 2, name,
              name.empty() ? "" : ": ", field.offset, field.why, last);
}

bool has_moved(const Field& field, const ByteMap& written) {
  const Field* there = field.kind == FieldKind::value ? written.find(field.path) : nullptr;
  return there != nullptr && there->offset != field.offset;
}

Html byte_map(std::string_view caption, const ByteMap& map, const ByteMap& written) {
  Html rows;
  for (const Row& row : rows_of(map)) {
    Html cells;
    for (const Cell& cell : row.cells) {
      cells += cell_html(map.fields[cell.field], cell, has_moved(map.fields[cell.field], written));
    }
    rows += Html("<div><b>{}</b>{}</div>", row.offset, cells);
  }
  return Html("<figure class=\"bytes\"><figcaption>{}</figcaption>{}</figure>", caption, rows);
}

// `host` is the same variable in the source, if it is there.
Html layout_card(const LayoutSubject& subject, const LayoutSubject* host, Target target) {
  const AddressSpace space = subject.variable.type().space();
  const LayoutRules rules = rules_for(target, space);
  const ByteMap map = map_bytes(subject.type, subject.name,
                                {.rules = rules, .runtime_length = 2, .most_fields = most_fields});
  const std::string title = fmt::format("Layout of {} ({})", subject.name, spelling(space));
  const std::string reads = fmt::format("This step reads, by {} rules", spelling(rules));
  if (host != nullptr) {
    const ByteMap written =
        map_bytes(host->type, host->name, {.runtime_length = 2, .most_fields = most_fields});
    if (std::ranges::any_of(map.fields,
                            [&](const Field& field) { return has_moved(field, written); })) {
      return card(title, byte_map("The host writes", written, written) +=
                         byte_map(reads + " (≠ marks what moved)", map, written));
    }
  }
  return card(title, byte_map(reads, map, map));
}

}  // namespace

Html captioned_picture(HandoutWriter& writer, const Picture& picture, std::string_view caption,
                       Detail detail) {
  return Html("<figure>{}<figcaption>{}</figcaption></figure>",
              writer.picture(picture, caption, detail), caption);
}

// A browser that makes the difference smaller would blur single pixels away.
Html difference_picture(HandoutWriter& writer, const Picture& delta, std::string_view caption,
                        Detail detail) {
  const uint32_t steps = (std::max(delta.width, delta.height) + small_picture - 1) / small_picture;
  return captioned_picture(writer,
                           detail.factor > 1 || steps == 1
                               ? delta
                               : shrink_marks(delta, std::max(delta.width / steps, 1U),
                                              std::max(delta.height / steps, 1U)),
                           caption, detail);
}

Html result_cards(HandoutWriter& writer, const Rendered& rendered, PreviewTab pictures,
                  Detail detail) {
  const Source& source = *rendered.request.setup.lowered->text->source;
  if (rendered.after.failure) {
    return failure_card("This step did not run", source, *rendered.after.failure);
  }
  const StepRun& run = *rendered.after.run;
  Html cards = rendered.after.picture
                   ? picture_card(writer, rendered, pictures != PreviewTab::after, detail)
                   : Html();
  if (run.fault) {
    cards += failure_card("The run was cut short", source, *run.fault);
  }
  for (const Diagnostic& warning : run.warnings) {
    cards += failure_card("A guard took effect", source, {FailureKind::device, warning});
  }
  for (size_t index = 0; index < rendered.inputs->buffers.size(); ++index) {
    if (rendered.inputs->buffers[index].writable()) {
      cards += buffer_card(rendered, index);
    }
  }
  return cards.empty() ? card("On the device",
                              Html("<p class=\"verdict\">It ran, and has no output to show.</p>"))
                       : cards;
}

Html layout_cards(const Plan& plan, size_t tree) {
  std::set<std::string> shown;
  Html cards;
  for (const PlannedStage& stage : plan.stages) {
    if (stage.origin == StageOrigin::generated) {
      continue;
    }
    const std::vector<LayoutSubject> hosts = layout_subjects(stage.at(0).program);
    for (const LayoutSubject& subject : layout_subjects(stage.at(tree).program)) {
      if (subject.variable && shown.insert(subject.name).second) {
        const auto host = std::ranges::find(hosts, subject.name, &LayoutSubject::name);
        cards += layout_card(subject, host != hosts.end() ? &*host : nullptr, plan.target);
      }
    }
  }
  return cards;
}

Html trace_card(const Recorded& recorded) {
  const DebuggedStep& subject = recorded.request.subject;
  const std::string title =
      "Trace of " + trace::invocation_name(subject.stage, recorded.request.at);
  if (recorded.failure) {
    return failure_card(title, *subject.setup.lowered->text->source, *recorded.failure);
  }
  const trace::EventLog& recording = recorded.trace->recordings[recorded.trace->main()];
  const std::span<const uint32_t> stops = recording.stops();
  Html rows;
  for (const uint32_t event : stops.first(std::min(stops.size(), most_events))) {
    rows += Html("<tr><th>{}</th><td style=\"padding-left:{}ch\">{}</td></tr>",
                 line_and_file(*recording.step().source, recording.span(event).begin),
                 2 * recording.events()[event].depth - 1, recording.describe(event));
  }
  if (stops.size() > most_events) {
    rows += Html("<tr><th></th><td>and {}</td></tr>",
                 counted(stops.size() - most_events, "more event"));
  }
  return card(title, Html("<div class=\"scrolls\"><table class=\"values\">{}</table></div>", rows));
}

}  // namespace shadestep::ui::handout
