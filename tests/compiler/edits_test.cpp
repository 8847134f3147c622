// What counts as an edit: the parts of a rewrite, nested rewrites, and respelled literals.

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "compiler/print/diff.h"
#include "tests/support/golden_lowerings.h"

namespace shadestep::test {
namespace {

struct LoweredBody {
  Lowering lowering;

  explicit LoweredBody(const std::string& body)
      : lowering(lower(
            program_of("var<private> n = 4i; @compute @workgroup_size(1) fn main() {" + body + "}"),
            {})) {}

  std::span<const PassResult> steps(std::string_view first, std::string_view last) const {
    return {std::ranges::find(lowering.steps, first, &PassResult::name),
            std::ranges::find(lowering.steps, last, &PassResult::name) + 1};
  }
  Diff diff(std::string_view pass) const { return diff_steps({steps(pass, pass).data() - 1, 2}); }
};

TEST_CASE("edits: each part of a rewrite has its own reason") {
  const Diff diff = LoweredBody("for (var i = 0i; i < n; i++) { n--; }").diff("lower-loops");
  std::vector<Kind> kinds;
  std::set<std::string_view> reasons;
  for (const Edit& edit : diff.edits) {
    kinds.push_back(edit.after.kind());
    reasons.insert(edit.why);
  }
  REQUIRE(kinds == std::vector{Kind::block, Kind::loop, Kind::if_, Kind::block});
  CHECK(reasons.size() == 4);
  CHECK(diff.edits[1].kind == EditKind::replaced);
  CHECK(diff.edits[1].before.is(Kind::for_));
  CHECK(diff.edits[2].depth == 2);
  CHECK(diff.before.marks.front().why == diff.edits[1].why);
}

TEST_CASE("edits: nested rewrites count apart") {
  const auto replacements = [](const Diff& diff) {
    return std::ranges::count(diff.edits, EditKind::replaced, &Edit::kind);
  };
  CHECK(replacements(LoweredBody("while n > 0i { while n > 1i { n--; } }").diff("lower-loops")) ==
        2);
  CHECK(replacements(LoweredBody("n = n / n / n / n;").diff("safe-integer-arithmetic")) == 3);
}

TEST_CASE("edits: only a literal that keeps its value is respelled") {
  for (const auto& [value, is_respelled] : {std::pair("1.0", true),
                                            {"-2", true},
                                            {"f32(n) * 3", true},
                                            {"vec2(0.5, 1)", true},
                                            {"1 + 1", false},
                                            {"vec2(2.0 * 2)", false},
                                            {"sqrt(4.0)", false}}) {
    const Diff diff = LoweredBody(std::string("let x = ") + value + ";").diff("fold-constants");
    INFO(std::string(value));
    REQUIRE(diff.edits.size() == 1);
    CHECK(diff.edits[0].respelling == is_respelled);
    CHECK(diff.after.marks.front().respelling == is_respelled);
    CHECK(std::ranges::count_if(diff.rows, &DiffRow::only_respelled) == (is_respelled ? 1 : 0));
  }
  const Diff mixed = LoweredBody("let x = f32(n) * 2 + (1 + 1);").diff("fold-constants");
  CHECK(std::ranges::count_if(mixed.edits, &Edit::respelling) == 1);
  CHECK(std::ranges::none_of(mixed.rows, &DiffRow::only_respelled));
}

TEST_CASE("edits: two distant steps differ by what each pass between them did") {
  const LoweredBody body("let kept = n; while n > 0 { n -= kept; }");
  const Diff diff = diff_steps(body.steps("source", "expand-assignments"));
  std::vector<std::pair<Kind, Kind>> replaced;
  for (const Edit& edit : diff.edits) {
    if (edit.kind == EditKind::replaced) {
      replaced.emplace_back(edit.before.kind(), edit.after.kind());
    }
  }
  CHECK(replaced == std::vector<std::pair<Kind, Kind>>{{Kind::while_, Kind::loop},
                                                       {Kind::literal, Kind::literal},
                                                       {Kind::compound_assign, Kind::assign}});
  CHECK(std::ranges::count_if(diff.edits, &Edit::respelling) == 1);
  CHECK(diff.after.printed.text ==
        to_wgsl(body.steps("source", "expand-assignments").back().program));
}

TEST_CASE("edits: no pass gives one reason to a declaration that it adds and to what uses it") {
  size_t count = 0;
  for (const auto& [name, lowering] : golden_lowerings()) {
    for (size_t i = 1; i < lowering.steps.size(); ++i) {
      const PassResult& step = lowering.steps[i];
      const std::vector<Edit> edits = list_edits(lowering.steps[i - 1], step);
      for (const Edit& edit : edits) {
        const std::string where =
            name + ", " + std::string(step.name()) + ": " + std::string(edit.why);
        CHECK_MESSAGE(edit.why != step.pass->summary, where);
        if (edit.kind != EditKind::added || !edit.after.is(Kind::function | Kind::structure)) {
          continue;
        }
        ++count;
        CHECK_MESSAGE(std::ranges::none_of(edits,
                                           [&](const Edit& other) {
                                             return other.depth == 0 && other.why == edit.why &&
                                                    other.after && other.after.is_expression();
                                           }),
                      where);
      }
    }
  }
  CHECK(count > 50);
}

}  // namespace
}  // namespace shadestep::test
