#include "app/bench/goals.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler/check/check.h"
#include "compiler/syntax/lexer.h"
#include "compiler/system/files.h"
#include "compiler/tree/walk.h"

namespace shadestep::bench {
namespace {

bool is_copied(Node global) {
  return global.is(Kind::function | Kind::const_) ||
         (global.is(Kind::var) && Variable{global}.space() == AddressSpace::private_);
}

// The entry point's attributes become spaces, which makes it a plain function.
void blank_attributes(std::string& text, Function entry) {
  walk(entry, Kind::attribute, [&](Node node) {
    if (node.is(Kind::attribute)) {
      text.replace(node.span().begin, node.span().size(), node.span().size(), ' ');
    }
  });
}

// The text with a suffix on each of the names, except where a member is meant.
std::string renamed(std::string_view text, const std::set<std::string_view>& names,
                    std::string_view suffix) {
  NameTable table;
  std::string result;
  uint32_t done = 0;
  TokenKind before = TokenKind::end;
  for (const Token& token : tokenize(text, table)) {
    result += text.substr(done, token.span.end - done);
    done = token.span.end;
    if (before != TokenKind::period && names.contains(table.text(token.name))) {
      result += suffix;
    }
    before = token.kind;
  }
  return result;
}

// The shader with `times` copies of each function, constant and private variable. The entry point
// calls its own copies, so all of them are lowered. They share the types and the resources, so the
// result runs on the same inputs.
std::string enlarge(const Source& source, const Program& program, Function entry, uint32_t times) {
  std::string plain = source.text();
  blank_attributes(plain, entry);
  std::set<std::string_view> names;
  std::string copied;
  for (const Node global : reachable_globals(program, entry)) {
    if (is_copied(global)) {
      names.insert(program.name(global));
      copied += plain.substr(global.span().begin, global.span().size()) + ";\n\n";
    }
  }
  std::vector<std::string_view> arguments;
  for (const Node parameter : entry.parameters()) {
    arguments.push_back(program.name(parameter));
  }

  std::string text = source.text() + "\n";
  std::string calls;
  for (uint32_t copy = 1; copy < times; ++copy) {
    const std::string suffix = fmt::format("_c{}", copy);
    text += renamed(copied, names, suffix);
    calls += fmt::format("\n  {}{}({});", program.name(entry), suffix, fmt::join(arguments, ", "));
  }
  return text.insert(text.find('{', entry.body().span().begin) + 1, calls);
}

Outcome<Sample> enlarged_sample(const Sample& sample, const std::filesystem::path& path) {
  const Function entry{sample.program.find_global(sample.entry)};
  Source source(path, enlarge(sample.source, sample.program, entry, 10));
  const Checked checked = check(source);
  if (!checked.valid) {
    return Failure(FailureKind::unsupported,
                   fmt::format("cannot make '{}' ten times larger: {}", sample.path.string(),
                               checked.diagnostics.front().message));
  }
  if (std::optional<Failure> failure = write_atomically(path, source.text())) {
    return *failure;
  }
  return Sample{path, std::move(source), checked.program, sample.entry};
}

std::string markdown(const Report& report) {
  constexpr std::array<std::string_view, 3> states{"yes", "**no**", "not measured"};
  std::string text = "| What | Goal | Measured | Met |\n| --- | --- | --- | --- |\n";
  for (const GoalRow& row : report.rows) {
    text += fmt::format("| {} | {} | {} | {} |\n", row.what, row.goal, row.measured,
                        states[static_cast<size_t>(row.state)]);
  }
  return text + "\n" + report.by_shader;
}

Outcome<std::string> measure(Suite suite) {
  Report report;
  if (suite.samples.empty()) {
    measure_linking(suite, report);
    return markdown(report);
  }
  std::ranges::sort(suite.samples, {},
                    [](const Sample& each) { return each.source.text().size(); });
  Outcome<Sample> enlarged = enlarged_sample(suite.samples.back(), suite.scratch / "enlarged.wgsl");
  if (!enlarged) {
    return enlarged.failure();
  }
  suite.enlarged = *std::move(enlarged);
  measure_compiler(suite, report);
  measure_extremes(suite, report);
  measure_window(suite, report);
  measure_device(suite, report);
  measure_hazards(report);
  measure_frames(report);
  measure_large_frame(suite, report);
  measure_recorder(suite, report);
  measure_linking(suite, report);
  return markdown(report);
}

}  // namespace

std::optional<double> instructions_between(Milestone first, Milestone last, const Sample& sample,
                                           const Suite& suite) {
  const auto until = [&](Milestone milestone) {
    return count_instructions({"bench", "--once", std::string(spelling(milestone)), "--entry",
                               sample.entry, std::filesystem::absolute(sample.path)},
                              suite.scratch / "counts");
  };
  const std::optional<double> before = until(first);
  const std::optional<double> after = until(last);
  return before && after ? std::optional(*after - *before) : std::nullopt;
}

GoalRow growth_row(std::string what, const Cost& one, const Cost& ten) {
  GoalRow row{std::move(what), "at most 12x the instructions and memory", "`valgrind` did not run"};
  if (one.instructions && ten.instructions) {
    const double instructions = *ten.instructions / *one.instructions;
    const double memory = ten.megabytes / one.megabytes;
    row.record(fmt::format("{:.1f}x the instructions (from {:.1f} million), {:.1f}x the memory "
                           "(from {:.1f} MB); {:.1f}x the time",
                           instructions, *one.instructions / 1e6, memory, one.megabytes,
                           ten.milliseconds / one.milliseconds),
               instructions <= 12 && memory <= 12);
  }
  return row;
}

Outcome<std::string> measure_goals(Suite suite) {
  const std::optional<std::string> scratch = system::make_temporary_folder("shadestep-bench-");
  if (!scratch) {
    return Failure(FailureKind::usage, "cannot make a temporary folder");
  }
  suite.scratch = *scratch;
  Outcome<std::string> tables = measure(std::move(suite));
  std::error_code ignored;
  std::filesystem::remove_all(*scratch, ignored);
  return tables;
}

Outcome<PeerTimes> read_peer_times(const std::string& path, const std::string& key) {
  std::ifstream file(path);
  PeerTimes times;
  try {
    while (file >> std::ws && !file.eof()) {
      nlohmann::json line;
      file >> line;
      if (!line.at(key).is_null()) {
        times[std::filesystem::path(line.at("file").get<std::string>()).filename()] = line[key];
      }
    }
  } catch (const std::exception& error) {
    return Failure(
        FailureKind::usage,
        fmt::format("'{}' is not lines of JSON with 'file' and '{}': {}", path, key, error.what()));
  }
  if (times.empty()) {
    return Failure(FailureKind::usage, fmt::format("cannot read any times from '{}'", path));
  }
  return times;
}

}  // namespace shadestep::bench
