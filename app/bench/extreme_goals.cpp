// The goals for shaders that no one writes by hand: long chains, and texts past the limits.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/bench/goals.h"
#include "app/bench/measure.h"
#include "app/bench/phases.h"
#include "compiler/check/check.h"
#include "compiler/source/limits.h"
#include "compiler/source/violation.h"
#include "compiler/system/files.h"

namespace shadestep::bench {
namespace {

// A text whose `link` is repeated, with {0} counting from 1, {1} one less and {2} the last count.
struct RepeatedText {
  std::string_view what;
  std::string_view head;
  std::string_view link;
  std::string_view tail;
  uint32_t links = 0;

  Source source(uint32_t count) const {
    std::string text(head);
    for (uint32_t i = 1; i <= count && text.size() + 100 < limits::file_bytes; ++i) {
      fmt::format_to(std::back_inserter(text), fmt::runtime(link), i, i - 1, count);
    }
    return {"", text + fmt::format(fmt::runtime(tail), 0, 0, count)};
  }
};

constexpr auto long_chains = std::to_array<RepeatedText>({
    {"declarations", "@fragment fn main(@location(0) v0: f32) -> @location(0) f32 {",
     "let v{0} = v{1} * 0.5 + 1;", "return dpdx(v{2}); }}", 10000},
    {"calls", "fn step0(x: f32) -> f32 { return dpdx(x); }",
     "fn step{0}(x: f32) -> f32 {{ var y = x; for (var i = 0; i < {0}; i++) {{ y += 1; }}"
     "return step{1}(y); }}",
     "@fragment fn main() -> @location(0) f32 {{ return step{2}(1); }}", 1000},
    {"`else if`",
     "@fragment fn main(@location(0) x: f32) -> @location(0) f32 { var y = dpdx(x); if x < 0 {}",
     "else if x < {0} {{ y += sin(x) * {0} + cos(y) * {1}; }}", "return y; }}", 2000},
});

// Each of these fills the largest file.
constexpr auto excesses = std::to_array<RepeatedText>({
    {"parentheses", "const a = ", "((((((((", ""},
    {"braces", "fn f() ", "{{{{{{{{", ""},
    {"a sum", "const a = 1", "+1+1+1+1", ";"},
    {"`else if`", "fn f(a: bool) { if a {}", "else if a {{}}", "}}"},
    {"calls", "fn g0() {}", "fn g{0}() {{ g{1}(); }}", ""},
    {"types", "alias A0 = f32;", "alias A{0} = array<A{1}, 1>;", ""},
    {"cases", "fn f() { switch 1 {", "case {0} {{}}", "}} }}"},
    {"members", "struct S {", "a{0}: f32,", "}}"},
});

Cost cost_of(const Source& source, const Suite& suite) {
  const Sample sample{.path = suite.scratch / "chain.wgsl", .entry = "main"};
  return {write_atomically(sample.path, source.text())
              ? std::nullopt
              : instructions_between(Milestone::read, Milestone::spirv, sample, suite),
          [&] { compile_afresh(source); }};
}

GoalRow growth(const RepeatedText& chain, const Suite& suite) {
  const Source large = chain.source(chain.links);
  const std::string what = fmt::format("A chain of {} {}, source to SPIR-V, against a tenth of it",
                                       chain.links, chain.what);
  if (!check(large).valid || compile_afresh(large)) {
    return {what, "", "it does not compile", GoalState::missed};
  }
  return growth_row(what, cost_of(chain.source(chain.links / 10), suite), cost_of(large, suite));
}

GoalRow refusing() {
  GoalRow row{"Refusing 16 MB that is past a limit", "at most 1 s and 1 GB"};
  double slowest = 0;
  double largest = 0;
  for (const RepeatedText& excess : excesses) {
    const Source source = excess.source(UINT32_MAX);
    std::vector<Diagnostic> said;
    largest = std::max(largest, peak_megabytes([&] {
                         slowest = std::max(
                             slowest, thread_time_of([&] { said = check(source).diagnostics; }));
                       }));
    if (said.empty() || said[0].violation != Violation::past_limit) {
      row.record(fmt::format("no limit was named for {}", excess.what), false);
      return row;
    }
  }
  row.record(fmt::format("at worst {:.2f} s and {:.0f} MB, over {} limits", slowest / 1000, largest,
                         excesses.size()),
             slowest <= 1000 && largest <= 1024);
  return row;
}

}  // namespace

void measure_extremes(const Suite& suite, Report& report) {
  for (const RepeatedText& chain : long_chains) {
    report.rows.push_back(growth(chain, suite));
  }
  report.rows.push_back(refusing());
}

}  // namespace shadestep::bench
