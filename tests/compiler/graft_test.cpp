// A tree that was parsed afresh becomes a step like any other.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "compiler/print/diff.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/tree/walk.h"
#include "tests/support/golden_lowerings.h"

namespace shadestep::test {
namespace {

// The parsed program is gone when this returns.
PassResult grafted(const Program& before, const std::string& wgsl) {
  Rewriter r(std::make_shared<Store>(before.store()), before);
  r.because("Rewritten.");
  r.graft(program_of(wgsl));
  const Program program = r.finish();
  return {.program = program, .changed = program.root() != before.root(), .removals = r.removals()};
}

// Each as `before -> after`, on one line.
std::vector<std::string> grafted_edits(const std::string& before, const std::string& after) {
  const auto in_function = [](const std::string& body) {
    return "var<private> a: f32; var<private> b: f32; var<private> c: f32; fn f() {" + body + "}";
  };
  const PassResult old{.program = program_of(in_function(before))};
  const PassResult step = grafted(old.program, in_function(after));
  CHECK(to_wgsl(step.program) == to_wgsl(program_of(in_function(after))));
  const auto text = [&](Node node) {
    const std::string whole = node ? to_wgsl(*step.program.store(), node) : "";
    return whole.substr(0, whole.find('\n'));
  };
  std::vector<std::string> edits;
  for (const Edit& edit : list_edits(old, step)) {
    edits.push_back(text(edit.before) + " -> " + text(edit.after));
  }
  return edits;
}

TEST_CASE("graft: the edits are those that a pass would have made") {
  struct GraftCase {
    std::string before;
    std::string after;
    std::vector<std::string> edits;
  };
  const GraftCase cases[] = {
      {"a = b;", "/* only a comment */ a = (b);", {}},
      {"a = b / 4.0;", "a = b * 0.25;", {"b / 4.0 -> b * 0.25"}},
      {"a = b + c;", "a = (b + c) + a;", {" -> b + c + a"}},
      {"a = b * 1.0;", "a = b;", {"b * 1.0 -> "}},
      {"a = b; b = c;", "a = b; c = a; b = c;", {" -> c = a;"}},
      {"a = b; c = a; b = c;", "a = b; b = c;", {"c = a; -> "}},
      {"a = b + 1.0;", "c = 5.0; a = b + 2.0;", {" -> c = 5.0;", "1.0 -> 2.0"}},
      {"a = b; b = c;", "if a > 0 { a = b; b = c; }", {" -> if a > 0 {"}},
      {"a = b; b = c; c = a;", "b = c; c = a; a = b;", {"a = b; -> a = b;"}},
      {"a = b - c;", "a = c - b;", {"c -> c"}},
      {"let x = b; a = x;", "let y = b; a = y;", {"let x = b; -> let y = b;", "x -> y"}},
      {"var x = 1f; x = x + 2;", "var x = 1u; x = x + 2;", {"1.0f -> 1u"}},
  };
  for (const GraftCase& each : cases) {
    CHECK_MESSAGE(grafted_edits(each.before, each.after) == each.edits, each.after, " has ",
                  fmt::format("{}", fmt::join(grafted_edits(each.before, each.after), " | ")));
  }
}

TEST_CASE("graft: new nodes lead back to the user's text, and untouched functions are shared") {
  const std::string text = "fn g() {} fn f(x: f32) -> f32 { return x / 4.0; }";
  const PassResult old{.program = program_of(text)};
  const PassResult step =
      grafted(old.program, "fn f(x: f32) -> f32 { return x * 0.25; } fn g() {}");
  CHECK(step.program.find_global("f").symbol() == old.program.find_global("f").symbol());
  CHECK(Function{step.program.find_global("g")}.body() ==
        Function{old.program.find_global("g")}.body());
  const Node product = Function{step.program.find_global("f")}.body().child(0).child(0);
  CHECK(text.substr(product.span().begin, product.span().size()) == "x / 4.0");
  CHECK(Binary{product.origin()}.op() == Builtin::divide);
  CHECK(step.program.store()->reason(product.reason()) == "Rewritten.");
}

TEST_CASE(
    "graft: every step of every golden reads back as itself, and grafts onto the one before") {
  size_t count = 0;
  for (const auto& [name, lowering] : golden_lowerings()) {
    for (size_t i = 1; i < lowering.steps.size(); ++i) {
      if (!lowering.steps[i].changed) {
        continue;
      }
      ++count;
      const std::string where = name + " at " + std::string(lowering.steps[i].name());
      INFO(where);
      const Program& program = lowering.steps[i].program;
      const std::string text = to_wgsl(program);
      const PassResult same = grafted(program, text);
      CHECK_FALSE(same.changed);
      CHECK(same.program.discard_flag() == program.discard_flag());

      const PassResult step = grafted(lowering.steps[i - 1].program, text);
      CHECK(to_wgsl(step.program) == text);
      CHECK_FALSE(list_edits(lowering.steps[i - 1], step).empty());
      std::unordered_set<Node> seen;
      bool is_sound = true;
      walk(step.program.root(), Contents::everything(), [&](Node node) {
        const Node declared = node.is(Kind::name) ? step.program.declaration(node.symbol()) : node;
        is_sound = is_sound && seen.insert(node).second && declared.type() == node.type();
      });
      CHECK(is_sound);
    }
  }
  CHECK(count > 300);
}

}  // namespace
}  // namespace shadestep::test
