#include "app/commands/steps/diff_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/reports/report.h"
#include "compiler/print/line_diff.h"
#include "compiler/source/render.h"

namespace shadestep::commands {
namespace {

constexpr size_t context_rows = 2;

std::string diff_line(char sign, std::string_view line, bool colour) {
  const std::string text = fmt::format("    {} {}", sign, printable(line));
  return colour && sign != ' ' ? fmt::format("\x1b[{}m{}\x1b[0m\n", sign == '+' ? 32 : 31, text)
                               : text + "\n";
}

Outcome<const Step*> step_to_compare(const LoweredShader& shader, std::string_view name) {
  std::string names;
  for (const Step& step : shader.steps) {
    if (step.name == name) {
      return &step;
    }
    names += (names.empty() ? "" : ", ") + step.name;
  }
  return Failure(
      FailureKind::usage,
      fmt::format("--compare takes two steps, as in source,lower-loops, and '{}' is none; "
                  "the steps are {}",
                  name, names));
}

// With no line numbers, which would drown the diff.
Outcome<TargetText> text_to_compare(const LoweredShader& shader, const Step& step,
                                    DiscardMode discard) {
  const Program& program = shader.lowering.steps[step.tree].program;
  if (!step.is_output()) {
    return TargetText{to_wgsl(program)};
  }
  const LoweringOptions& options = shader.lowering.options;
  return print_step(shader.steps, step, write_spirv(program, options, {.discard = discard}),
                    options.target);
}

}  // namespace

TextLines lines_of(const Printed& printed) {
  TextLines lines(printed.line_count());
  for (uint32_t line = 0; line < lines.size(); ++line) {
    lines[line] =
        std::string_view(printed.text).substr(printed.line(line).begin, printed.line(line).size());
  }
  return lines;
}

TextLines lines_of(const Source& source) {
  TextLines lines;
  for (uint32_t at = 0; at < source.text().size();) {
    const Span line = source.line_at(at);
    lines.push_back(source.text(line));
    at = line.end + line_break_length(std::string_view(source.text()).substr(line.end));
  }
  return lines;
}

std::string unified(std::span<const DiffRow> rows, const TextLines& before,
                    const TextLines& after) {
  const bool colour = wants_colour(stdout);
  std::string text;
  std::string added;
  bool folded = false;
  for (size_t i = 0; i < rows.size(); ++i) {
    const DiffRow& row = rows[i];
    if (row.changed) {
      text += row.before ? diff_line('-', before[*row.before], colour) : "";
      added += row.after ? diff_line('+', after[*row.after], colour) : "";
      continue;
    }
    text += std::exchange(added, {});
    const size_t first = i - std::min(i, context_rows);
    const bool near = std::ranges::any_of(
        rows.subspan(first, std::min(i + context_rows + 1, rows.size()) - first),
        &DiffRow::changed);
    text += near ? diff_line(' ', after[*row.after], colour) : folded ? "" : "      ...\n";
    folded = !near;
  }
  return text + added;
}

Outcome<std::string> compared_pair_text(const LoweredShader& shader, std::string_view pair,
                                        DiscardMode discard) {
  const size_t comma = std::min(pair.find(','), pair.size());
  const Outcome<const Step*> one = step_to_compare(shader, pair.substr(0, comma));
  const Outcome<const Step*> other =
      one ? step_to_compare(shader, pair.substr(std::min(comma + 1, pair.size()))) : one;
  if (!other) {
    return other.failure();
  }
  const Step& earlier = *std::min(*one, *other);
  const Step& later = *std::max(*one, *other);
  const auto titled = [&](std::span<const DiffRow> rows, const std::string& diff) {
    return fmt::format("{} to {}\n{}", earlier.name, later.name,
                       std::ranges::any_of(rows, &DiffRow::changed) ? diff : "    no difference\n");
  };
  if (!later.is_output()) {
    const Diff diff = diff_steps(
        std::span(shader.lowering.steps).subspan(earlier.tree, later.tree - earlier.tree + 1));
    return titled(diff.rows,
                  unified(diff.rows, lines_of(diff.before.printed), lines_of(diff.after.printed)));
  }
  const Outcome<TargetText> before = text_to_compare(shader, earlier, discard);
  const Outcome<TargetText> after = before ? text_to_compare(shader, later, discard) : before;
  if (!after) {
    return after.failure();
  }
  const Source old_text("", before->text);
  const Source new_text("", after->text);
  const std::vector<DiffRow> rows = align_lines(lines_of(old_text), lines_of(new_text));
  return titled(rows, unified(rows, lines_of(old_text), lines_of(new_text)));
}

}  // namespace shadestep::commands
