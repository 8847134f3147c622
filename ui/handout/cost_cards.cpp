#include "ui/handout/cost_cards.h"

#include <algorithm>
#include <set>

#include "compiler/link/link.h"
#include "renderer/cost/cost_table.h"
#include "ui/cost/driver_panel.h"
#include "ui/handout/cards.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

constexpr double page_patience_seconds = 0.5;

Html figure_cell(std::optional<uint32_t> figure, std::optional<int64_t> difference) {
  return Html("<td>{} <small>{}</small></td>", cost::figure_text(figure),
              cost::difference_text(difference));
}

Html cost_table(std::span<const cost::CostRow> rows, std::string_view what, bool with_code,
                const cost::TimeCosts& times) {
  Html body;
  bool guarded = false;
  for (const cost::CostRow& row : rows) {
    if (!row.changed) {
      continue;
    }
    Html cells;
    if (with_code) {
      const cost::MachineCode none;
      const cost::MachineCode& code = row.code != nullptr ? *row.code : none;
      cells += figure_cell(code.instructions, row.from_step_before.instructions);
      cells += figure_cell(code.registers, row.from_step_before.registers);
    }
    body += Html("<tr><th>{}</th>{}<td>{} <small>{}</small></td></tr>\n", row.name, cells,
                 cost::time_text(row.time),
                 row.failures.empty() ? Html() : prose(row.failures[0]->message()));
    guarded = guarded || (row.time != nullptr && row.time->guarded);
  }
  return Html("<table class=\"costs\"><tr><th>{}</th>{}<th>{}</th></tr>\n{}</table>{}", what,
              with_code ? Html("<th>Instructions</th><th>Registers</th>") : Html(),
              times.is_software ? "Time in software" : "Time", body,
              guarded ? remark(cost::guarded_note) : Html());
}

// Of a package's file, only the lines that were counted.
Html counted_file(const Source& source, size_t index, bool whole,
                  std::span<const cost::LineRuns> all) {
  const Source::File& file = source.files()[index];
  const auto lines = std::ranges::equal_range(all, file.name, {}, &cost::LineRuns::file);
  if (lines.empty()) {
    return {};
  }
  const CodeText code(std::string(source.text(file.span)), Language::wgsl);
  Html rows;
  for (uint32_t line = 0; line < code.line_count(); ++line) {
    const auto found = std::ranges::lower_bound(lines, line + 1, {}, &cost::LineRuns::line);
    const bool was_counted = found != lines.end() && found->line == line + 1;
    if (was_counted || whole) {
      rows += Html("<div><b>{}</b><b>{}</b><code>{}</code></div>\n",
                   was_counted ? cost::figure_text(found->runs) : "", line + 1,
                   coloured(code, code.line(line)));
    }
  }
  return card("How often each line of " + file_name(file.name) + " ran",
              Html("<div class=\"code margined\">\n{}</div>", rows));
}

Html counted_files(const Plan& plan, const Outcome<std::vector<cost::LineRuns>>& lines) {
  if (!lines) {
    return card("The lines could not be counted", remark(lines.failure().message()));
  }
  Html cards;
  std::set<std::string_view> shown;
  for (const PlannedStage& stage : plan.stages) {
    const auto& [source, program, linked] = stage.shader;
    for (size_t i = 0; linked && i < source->files().size(); ++i) {
      if (shown.insert(source->files()[i].name).second) {
        cards += counted_file(*source, i, !linked->files[i]->read_only, *lines);
      }
    }
  }
  return cards;
}

Html kind_name(cost::InstructionKind kind) {
  return Html("<i class=\"{}\">{}</i>", class_of(ink_of(kind)), words_for(kind).name);
}

}  // namespace

PageCosts::PageCosts(Project project, const Outcome<cost::OpenGpu>& gpu, const cost::GoOn& go_on)
    : lowered_(project.setup().lowered) {
  const bool arrived = project.reach_frame(false, [&](uint32_t /*frame*/) { return go_on(); });
  if (!arrived) {
    return;
  }
  const std::optional<Failure> failure = project.reach_call();
  if (!failure) {
    costs_ = measure_costs(project, gpu, go_on, page_patience_seconds);
  }
  if (project.plan().steps.back().group == StepGroup::machine) {
    const Setup& setup = project.setup();
    texts_ = write_driver_texts(
        gpu,
        failure ? *failure
                : cost::pipeline_of(*project.frame(), project.selected_call(), setup.discard),
        setup.timeout);
  }
}

Html PageCosts::note(const Step& step) const {
  const Outcome<cost::MachineCode>* code =
      costs_.code && step.way_to_run && (step.changed || step.is_source())
          ? cost::find_named(costs_.code->steps, step.way_to_run->name)
          : nullptr;
  return code == nullptr || !*code
             ? Html()
             : Html("<small title=\"Instructions and registers on {}\">{}i {}r</small>",
                    costs_.code->gpu.name, cost::figure_text((*code)->instructions),
                    cost::figure_text((*code)->registers));
}

void PageCosts::add_sheet(HandoutWriter& writer) const {
  if (!costs_.times) {
    return;
  }
  const Plan& plan = lowered_->plan;
  const cost::CodeCosts& code = *costs_.code;
  const cost::TimeCosts& times = *costs_.times;
  Html cards = card("Each step that changes the code",
                    cost_table(step_rows(plan, costs_, nullptr), "Step", !code.failure, times));
  if (times.calls.size() > 1) {
    cards += card("Each call of the frame",
                  cost_table(call_rows(costs_, nullptr), "Call", false, times));
  }
  writer.add({.id = "costs",
              .title = "What it costs",
              .body = Html(
                  "<header><h2>What it costs</h2></header><p class=\"lead\">{} Times are "
                  "medians, with their spread, on {}.</p>\n{}{}",
                  code.failure
                      ? "On the machine that made this page, " + code.failure->message() + "."
                      : "Instructions and registers are those of " + cost::gpu_text(code.gpu) + ".",
                  cost::device_text(times), cards, counted_files(plan, *costs_.lines))});
}

Html driver_cards(const DriverTexts& texts, const Step& step) {
  const DriverText& text = texts.forms[static_cast<size_t>(*machine_form(step.name))];
  if (text.failure) {
    return card("There is nothing to show", remark(text.failure->message()));
  }
  const std::string title = text.title + " for " + cost::gpu_text(*texts.gpu);
  if (text.lines.total == 0) {
    return card(title, listing(text.code));
  }
  Html legend;
  for (size_t i = 0; i < text.lines.counts.size(); ++i) {
    const auto kind = static_cast<cost::InstructionKind>(i);
    legend += Html("<li><b>{}</b><span>{}: {}</span></li>", text.lines.counts[i], kind_name(kind),
                   words_for(kind).explanation);
  }
  Html rows;
  for (uint32_t line = 0; line < text.code.line_count(); ++line) {
    const std::optional<cost::InstructionKind> kind = text.lines.kinds[line];
    rows += Html("<div><b>{}</b><b>{}</b><code>{}</code></div>\n", kind ? kind_name(*kind) : Html(),
                 line + 1, text.code.text(text.code.line(line)));
  }
  return card("Kinds of instruction", Html("<ul class=\"reasons\">{}</ul>", legend)) +=
         card(title, Html("<div class=\"code margined\">\n{}</div>", rows));
}

}  // namespace shadestep::ui::handout
