#include "ui/lessons/findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/catalogue.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/trace/travel.h"
#include "renderer/verify/discard_lab.h"
#include "ui/lessons/code_claims.h"
#include "ui/lessons/race_claims.h"
#include "ui/preview/readouts.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::lessons {
namespace {

// Of one array, whose offsets a claim can name.
constexpr uint32_t most_elements = 64;

void flatten(const trace::Datum& datum, Numbers& numbers) {
  if (datum.type.is_scalar()) {
    numbers.push_back(datum.number());
    return;
  }
  for (uint32_t i = 0; i < datum.type.count() && leaves_before(datum.type, i) < datum.words.size();
       ++i) {
    flatten(datum.part(i), numbers);
  }
}

struct Examiner {
  Player& player;
  const Lesson& lesson;
  const PageSetup& page_setup;
  const PlayedSetup& played;
  std::optional<findings::FrameHazards> hazards;

  const Plan& plan() const { return played.compiled.lowered->plan; }
  const Rendered& rendered() const { return *played.rendered; }

  Finding validity(const Claim& claim) const {
    if (played.compiled.text->checked.valid) {
      return found(claim.kind == ClaimKind::compiles, "The shader compiles.");
    }
    const Failure error = *played.failure();
    return found(
        claim.kind == ClaimKind::error && error.message().find(claim.subject) != std::string::npos,
        fmt::format("The shader is refused, at {}.", failure_text(played, error)));
  }

  Finding change(const Claim& claim) const {
    if (!rendered().delta) {
      return absent("There is no step before `source` to compare the output with.");
    }
    const Delta& delta = *rendered().delta;
    const bool changes = delta.changed();
    return found(changes == (claim.kind == ClaimKind::output_changes),
                 changes ? fmt::format("{} at `{}`.", delta_text(delta), played.step.name)
                         : fmt::format("Nothing in the output changed at `{}`.", played.step.name));
  }

  Finding rightness(const Claim& claim) const {
    const PlayedSetup& reference = player.reference(lesson, page_setup);
    if (const std::optional<Failure> failure = reference.failure()) {
      return found(false, fmt::format("The lesson's own shader did not run: {}.",
                                      failure_text(reference, *failure)));
    }
    const auto written = [](const PlayedSetup& each) {
      return collect_written(each.compiled.lowered->plan, *each.rendered->inputs,
                             *each.rendered->after.run);
    };
    const Differences differences =
        compare(written(reference), written(played), visible_difference);
    const uint64_t pixels = differences.pixels();
    const uint64_t amount = pixels > 0 ? pixels : differences.bytes();
    return found(
        differences.empty() == (claim.kind == ClaimKind::output_right),
        differences.empty()
            ? fmt::format("The {} is right.", rendered().after.picture ? "picture" : "output")
            : fmt::format("{} {} wrong.", counted(amount, pixels > 0 ? "pixel" : "byte"),
                          amount == 1 ? "is" : "are"));
  }

  Finding activity(const Claim& claim) const {
    const auto step = std::ranges::find(plan().steps, claim.subject, &Step::name);
    if (step == plan().steps.end() || !step->way_to_run) {
      return absent(fmt::format("`{}` does not run here.", claim.subject));
    }
    return found(step->changed == (claim.kind == ClaimKind::acts),
                 fmt::format("`{}` {}.", claim.subject,
                             step->changed ? "rewrites the shader" : "has nothing to do"));
  }

  Finding pixel(const Claim& claim) const {
    const auto [x, y] = claim.pixel;
    const Output* output = rendered().after.output.get();
    if (output == nullptr || x >= output->texture.width || y >= output->texture.height) {
      return absent(fmt::format("There is no pixel {}, {}.", x, y));
    }
    const Texel texel = texel_at(output->texture, x, y);
    const Numbers real(texel.begin(), texel.begin() + std::min(claim.numbers.size(), texel.size()));
    return measured(claim, real, fmt::format("Pixel {}, {} is {}", x, y, number_list(real)));
  }

  Finding value(const Claim& claim) const {
    const trace::Trace& trace = *played.recorded->trace;
    const trace::EventLog& recording = trace.recordings[trace.main()];
    const std::string where = trace::invocation_name(page_setup.trace->stage, page_setup.trace->at);
    const std::vector<uint32_t> events = trace::values_named(recording, claim.subject);
    if (events.empty()) {
      return absent(fmt::format("At {}, nothing named `{}` gets a value.", where, claim.subject));
    }
    Numbers real;
    flatten(*recording.value(events.front()), real);
    return measured(claim, real,
                    fmt::format("At {}, `{}` {} {}", where, claim.subject,
                                events.size() > 1 ? "starts as" : "is", number_list(real)));
  }

  Finding buffer(const Claim& claim) const {
    const Inputs& inputs = *rendered().inputs;
    Numbers real;
    if (const auto index =
            find_buffer(inputs, claim.subject.substr(0, claim.subject.find_first_of(".[")))) {
      const BufferInput& input = inputs.buffers[*index];
      const std::span<const uint8_t> bytes =
          (input.writable() ? rendered().after.run->result.buffers[*index] : input.bytes).bytes();
      for (const BufferRow& row :
           BufferRows(input.name, input.type, bytes.size()).find(claim.subject)) {
        if (real.size() < claim.numbers.size()) {
          std::ranges::copy(read_numbers(row.type, bytes, row.offset), std::back_inserter(real));
        }
      }
    }
    return real.empty() ? absent(fmt::format("No buffer holds `{}`.", claim.subject))
                        : measured(claim, real,
                                   fmt::format("After the run, `{}` is {}", claim.subject,
                                               number_list(real)));
  }

  Finding offset(const Claim& claim) const {
    const size_t dot = std::min(claim.subject.find_first_of(".["), claim.subject.size());
    const std::string path = claim.subject.substr(dot + (claim.subject[dot] == '.' ? 1 : 0));
    for (const PlannedStage& stage : plan().stages) {
      for (const LayoutSubject& subject : layout_subjects(stage.at(played.step.tree).program)) {
        if (!subject.variable || subject.name != claim.subject.substr(0, dot)) {
          continue;
        }
        const LayoutRules rules = rules_for(plan().target, subject.variable.type().space());
        const ByteMap map =
            map_bytes(subject.type, subject.name,
                      {.rules = rules, .runtime_length = most_elements, .unfolded = most_elements});
        if (const Field* field = map.find(path)) {
          return measured_count(claim, field->offset,
                                fmt::format("On {}, `{}` is read from byte {}",
                                            spelling(plan().target), claim.subject, field->offset));
        }
      }
    }
    return absent(fmt::format("There is no `{}`.", claim.subject));
  }

  Finding size(const Claim& claim) const {
    const Inputs& inputs = *rendered().inputs;
    const std::optional<size_t> index = find_buffer(inputs, claim.subject);
    if (!index) {
      return absent(fmt::format("No buffer is named `{}`.", claim.subject));
    }
    const size_t bytes = inputs.buffers[*index].bytes.bytes().size();
    return measured_count(
        claim, bytes,
        fmt::format("The host binds {} to `{}`", counted(bytes, "byte"), claim.subject));
  }

  Finding at_risk(const Claim& claim) const {
    uint64_t count = 0;
    if (discards(plan())) {
      const Setup& setup = rendered().request.setup;
      const PlannedStage& stage = plan().chosen();
      const Outcome<DiscardMap> map =
          map_discards(*setup.runner, {stage.shader, stage.lowering.options}, *rendered().inputs,
                       {.timeout_seconds = setup.timeout});
      if (!map) {
        return found(false, fmt::format("The pixels at risk cannot be counted: {}.",
                                        map.failure().message()));
      }
      count = map->at_risk;
    }
    return measured_count(claim, count,
                          fmt::format("{} {} a derivative after a neighbour has discarded",
                                      counted(count, "pixel"), count == 1 ? "takes" : "take"));
  }

  Finding test(const Claim& claim) {
    switch (claim.kind) {
      case ClaimKind::compiles:
      case ClaimKind::error:
        return validity(claim);
      case ClaimKind::output_changes:
      case ClaimKind::output_stays:
        return change(claim);
      case ClaimKind::output_right:
      case ClaimKind::output_wrong:
        return rightness(claim);
      case ClaimKind::acts:
      case ClaimKind::idle:
        return activity(claim);
      case ClaimKind::code_has:
      case ClaimKind::code_lacks:
        return test_code(claim, lesson, page_setup, played);
      case ClaimKind::pixel:
        return pixel(claim);
      case ClaimKind::value:
        return value(claim);
      case ClaimKind::buffer:
        return buffer(claim);
      case ClaimKind::offset:
        return offset(claim);
      case ClaimKind::size:
        return size(claim);
      case ClaimKind::at_risk:
        return at_risk(claim);
      case ClaimKind::blocks:
      case ClaimKind::loops:
      case ClaimKind::phis:
      case ClaimKind::instructions:
      case ClaimKind::visits:
        return test_graph(claim, page_setup, played);
      case ClaimKind::hazard:
      case ClaimKind::hazards:
        hazards = hazards ? hazards : player.hazards(played);
        return test_hazards(claim, *hazards);
      default:
        return test_workgroup(claim, page_setup, played);
    }
  }
};

}  // namespace

std::vector<Finding> examine(Player& player, const Lesson& lesson, const PageSetup& page_setup,
                             const PlayedSetup& played, std::span<const Claim> claims) {
  const std::optional<Failure> failure = played.failure();
  Examiner examiner{player, lesson, page_setup, played};
  std::vector<Finding> findings;
  bool has_said_why = false;
  for (const Claim& claim : claims) {
    const bool can_test =
        !failure || claim.kind == ClaimKind::compiles || claim.kind == ClaimKind::error;
    Finding& finding = findings.emplace_back(
        can_test
            ? examiner.test(claim)
            : absent(fmt::format("The shader did not run: {}.", failure_text(played, *failure))));
    if (finding.truth != Truth::fails) {
      continue;
    }
    if (finding.is_measured && !claim.otherwise.empty()) {
      finding = {Truth::not_here, finding.text + " " + claim.otherwise};
    } else if (failure && std::exchange(has_said_why, true)) {
      finding.text.clear();
    }
  }
  return findings;
}

std::string failure_text(const PlayedSetup& played, const Failure& failure) {
  const Span span = failure.diagnostic.span;
  if (span == Span{}) {
    return failure.message();
  }
  const Source& source = *played.compiled.text->source;
  const Place place = source.place(span.begin);
  const bool is_imported = span.begin < source.files().back().span.begin;
  return fmt::format("line {}{}: {}", place.line,
                     is_imported ? " of " + file_name(std::string(place.file)) : "",
                     failure.message());
}

}  // namespace shadestep::ui::lessons
