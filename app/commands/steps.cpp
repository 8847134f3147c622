// `shadestep steps`: lists the steps of a lowering, and what each changed.

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/steps/diff_text.h"
#include "app/flags/command_line.h"
#include "app/flags/machine_code.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/reports/json.h"
#include "app/reports/link_report.h"
#include "app/reports/optimiser_report.h"
#include "app/reports/report.h"
#include "app/reports/text_report.h"
#include "app/reports/tree_report.h"
#include "compiler/source/render.h"
#include "compiler/system/files.h"
#include "renderer/plan/edit_count.h"

namespace shadestep::commands {
namespace {

std::vector<Edit> edits_of(const Lowering& lowering, size_t step) {
  return lowering.steps[step].changed ? list_edits(lowering.steps[step - 1], lowering.steps[step])
                                      : std::vector<Edit>{};
}

bool has_link_step(const LoweredShader& shader) {
  return shader.linked->wgsl && shader.lowering.options.until != "source";
}

bool forces_edits(const Step& step) { return step.is_output() && step.group == StepGroup::none; }

struct PrintedListing {
  std::string_view name;
  std::string text;
};

Outcome<std::vector<PrintedListing>> print_listings(const LoweredShader& shader,
                                                    DiscardMode discard) {
  std::vector<PrintedListing> listings;
  for (const Step& step : shader.steps) {
    if (step.form == StepForm::listing) {
      Outcome<TargetText> text = shader.print(step, discard);
      if (!text) {
        return text.failure();
      }
      listings.push_back({step.name, std::move(text->text)});
    }
  }
  return listings;
}

// With no line numbers, which would drown the diffs.
Outcome<std::vector<OptimisedStep>> optimise(const LoweredShader& shader, DiscardMode discard,
                                             bool with_diffs) {
  if (std::ranges::none_of(shader.steps, &Step::optimises)) {
    return std::vector<OptimisedStep>();
  }
  const Outcome<SpirvModule> module = write_spirv(shader.lowering.steps.back().program,
                                                  shader.lowering.options, {.discard = discard});
  return module ? optimised_steps(shader.steps, *module, with_diffs) : module.failure();
}

std::string as_json(const LoweredShader& shader, std::span<const OptimisedStep> optimised,
                    std::span<const PrintedListing> listings, DiscardMode discard) {
  const Lowering& lowering = shader.lowering;
  Json steps = Json::array();
  for (size_t i = 0; i < lowering.steps.size(); ++i) {
    const PassResult& step = lowering.steps[i];
    Json& row = steps.emplace_back(Json{{"pass", step.name()}, {"changed", step.changed}});
    if (i == 0 || step.changed) {
      row["wgsl"] = to_wgsl(step.program);
    }
    row["edits"] = Json::array();
    for (const Edit& edit : edits_of(lowering, i)) {
      Json& each = row["edits"].emplace_back(Json{{"kind", spelling(edit.kind)}});
      // What a pass adds to the module as a whole counts as line 1.
      const Span span = (edit.before ? edit.before : edit.after).span();
      add_line(each, *shader.source,
               span == lowering.steps[0].program.root().span() ? Span{} : span);
      each["why"] = edit.why;
      each["respelling"] = edit.respelling;
      each["depth"] = edit.depth;
    }
  }
  if (has_link_step(shader)) {
    steps[0]["wgsl"] = shader.source->text(shader.source->files().back().span);
    steps.insert(steps.begin() + 1, link_json(*shader.linked));
  }
  for (const OptimisedStep& each : optimised) {
    steps.push_back(optimised_json(each, *shader.source));
  }
  for (const auto& [name, text] : listings) {
    steps.push_back(
        {{"pass", name}, {"changed", false}, {"edits", Json::array()}, {"listing", text}});
  }
  Json immediates = Json::array();
  for (const HostValue& value : lowering.steps.back().facts.immediates) {
    immediates.push_back({{"name", value.name}, {"offset", value.offset}, {"pass", value.pass}});
  }
  Json whole{{"entry", lowering.options.entry},
             {"target", spelling(lowering.options.target)},
             {"steps", steps},
             {"immediates", immediates},
             {"samplers", samplers_json(lowering.steps.back().facts.samplers)}};
  for (const Step& step : shader.steps) {
    if (forces_edits(step)) {
      whole[step.form == StepForm::text ? "output" : "spirv"] =
          forced_edits_json(step.name, shader.print(step, discard), *shader.source);
    }
  }
  return json_line(whole);
}

// From the shader's own file to the linked text.
std::string link_diff(const Linked& linked) {
  const Source own("", linked.files.back()->text);
  const Source result("", linked.wgsl.value_or(""));
  const TextLines before = lines_of(own);
  const TextLines after = lines_of(result);
  const uint32_t own_begin = linked.source->files().back().span.begin;
  std::vector<DiffRow> rows;
  uint32_t next = 0;
  const auto remove_until = [&](size_t end) {
    for (; next < end; ++next) {
      rows.push_back({next, std::nullopt, true});
    }
  };
  for (uint32_t line = 0; line < after.size(); ++line) {
    const auto begin = static_cast<uint32_t>(after[line].data() - result.text().data());
    const uint32_t origin = linked.origin({begin, begin}).begin;
    const uint32_t from = linked.source->place(origin).line - 1;
    if (origin < own_begin || from < next || from >= before.size() || before[from] != after[line]) {
      rows.push_back({std::nullopt, line, true});
    } else {
      remove_until(from);
      rows.push_back({next++, line, false});
    }
  }
  remove_until(before.size());
  return unified(rows, before, after) + "\n";
}

template <typename Edits>
std::string reasons(const Edits& edits) {
  constexpr size_t most = 8;
  std::vector<std::string_view> distinct;
  std::string text;
  for (const auto& edit : edits) {
    if (distinct.size() < most && std::ranges::find(distinct, edit.why) == distinct.end()) {
      text += fmt::format("    # {}\n", distinct.emplace_back(edit.why));
    }
  }
  return text;
}

std::string instruction_diff(const InstructionDiff& diff) {
  const Source before("", diff.before.text);
  const Source after("", diff.after.text);
  return reasons(diff.edits) + unified(diff.rows, lines_of(before), lines_of(after)) + "\n";
}

std::string as_text(const LoweredShader& shader, std::span<const OptimisedStep> optimised,
                    std::span<const PrintedListing> listings, DiscardMode discard,
                    bool with_diffs) {
  const Lowering& lowering = shader.lowering;
  std::string text = fmt::format("{} ({}) for {}\n  source\n", lowering.options.entry,
                                 spelling(lowering.stage), spelling(lowering.options.target));
  if (has_link_step(shader)) {
    text += link_text(*shader.linked, with_diffs) + (with_diffs ? link_diff(*shader.linked) : "");
  }
  for (size_t i = 1; i < lowering.steps.size(); ++i) {
    const PassResult& step = lowering.steps[i];
    if (!step.changed) {
      text += fmt::format("  {:<30} idle\n", step.name());
      continue;
    }
    const std::vector<Edit> edits = edits_of(lowering, i);
    const EditCount count = count_edits(edits);
    text +=
        fmt::format("  {:<30} {:<10} {}{}\n", step.name(),
                    fmt::format("+{} -{}", count.added, count.removed), step.pass->summary,
                    count.respelled == 0 ? "" : fmt::format(" ({} respelled)", count.respelled));
    if (with_diffs) {
      const Diff diff = diff_steps(lowering.steps[i - 1], step);
      text += reasons(edits) +
              unified(diff.rows, lines_of(diff.before.printed), lines_of(diff.after.printed)) +
              "\n";
    }
  }
  for (const Step& step : shader.steps) {
    if (forces_edits(step)) {
      text += forced_edits_text(step.name, shader.print(step, discard), *shader.source, with_diffs);
    } else if (const auto found = std::ranges::find(optimised, &step, &OptimisedStep::step);
               found != optimised.end()) {
      text += optimised_text(*found) +
              (with_diffs && found->changed ? instruction_diff(found->diff) : "");
    }
  }
  for (const PrintedListing& listing : listings) {
    text +=
        fmt::format("  {:<30} {} lines\n{}", listing.name, std::ranges::count(listing.text, '\n'),
                    with_diffs ? printable(listing.text) : "");
  }
  return text;
}

void check_tree_flags(const Arguments& arguments) {
  const bool draws = arguments.has("--tree");
  for (const auto& [flag, goes_with_tree] : {std::pair("--output", true),
                                             {"--rewrite", true},
                                             {"--json", false},
                                             {"--diff", false},
                                             {"--compare", false}}) {
    if (arguments.has(flag) && draws != goes_with_tree) {
      throw Failure(FailureKind::usage,
                    fmt::format("{} {} --tree", flag, draws ? "cannot be used with" : "needs"));
    }
  }
}

ExitStatus write_tree_diff(const Arguments& arguments, const Lowering& lowering) {
  const size_t rewrite = needed(read_count(arguments, "--rewrite", "a rewrite's number, from 1"));
  return write_result(
      arguments.output(),
      needed(tree_diff_svg(lowering, *arguments.value("--tree"),
                           arguments.has("--rewrite") ? std::optional(rewrite) : std::nullopt)));
}

ExitStatus run_steps(const Arguments& arguments) {
  check_tree_flags(arguments);
  LoweredShader shader = lower_shader(arguments);
  if (shader.status == ExitStatus::success && arguments.has("--tree")) {
    return write_tree_diff(arguments, shader.lowering);
  }
  if (shader.status == ExitStatus::success && shader.lowering.options.machine_code) {
    shader.status = add_driver_steps(arguments, shader);
  }
  if (shader.status != ExitStatus::success) {
    return shader.status;
  }
  const DiscardMode discard = needed(read_discard_mode(arguments));
  if (const std::optional<std::string> pair = arguments.value("--compare")) {
    const Outcome<std::string> text =
        arguments.has("--json")
            ? Failure(FailureKind::usage, "--compare prints text, and not --json")
            : compared_pair_text(shader, *pair, discard);
    return text ? report_if_any(write_standard_output(*text))
                : report(*shader.source, text.failure());
  }
  const auto optimised =
      optimise(shader, discard, arguments.has("--diff") || arguments.has("--json"));
  const auto listings = optimised ? print_listings(shader, discard) : optimised.failure();
  if (!listings) {
    return report(*shader.source, listings.failure());
  }
  if (arguments.has("--json")) {
    return write_report(as_json(shader, *optimised, *listings, discard));
  }
  // It has colours of its own, and the user's text in it is printable already.
  return report_if_any(write_standard_output(
      as_text(shader, *optimised, *listings, discard, arguments.has("--diff"))));
}

}  // namespace

Subcommand steps_command() {
  return {.name = "steps",
          .summary = "List the steps of a shader's lowering",
          .example = "shadestep steps shader.wgsl --target glsl --diff",
          .flags = {{{"--diff", "", "Print what each step changed, and why"},
                     {"--compare", "STEP,STEP", "Print only the diff between two steps"},
                     {"--tree", "STEP", "Draw that step's tree diff as SVG"},
                     {"--rewrite", "N", "With --tree, draw only that one of the step's rewrites"},
                     {"-o,--output", "FILE", "With --tree, write to this file"},
                     gpu_flag(),
                     json_flag()},
                    lowering_flags()},
          .run = run_steps};
}

}  // namespace shadestep::commands
