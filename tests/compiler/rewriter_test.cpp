// The rewriter, the diff and the pass manager, through small passes made for the purpose.

#include "compiler/rewrite/rewriter.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/check/check.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/print/diff.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

struct Trial {
  Pass pass;
  Lowering lowering;

  Trial(const std::string& wgsl, void (*run)(Rewriter&, PassContext&))
      : pass{.name = "trial", .summary = "A trial.", .run = run} {
    const Checked checked = check(Source("trial.wgsl", wgsl));
    REQUIRE(checked.valid);
    const std::vector<const Pass*> passes{&pass};
    lowering = lower(checked.program, {}, passes);
  }

  const PassResult& before() const { return lowering.steps.at(0); }
  const PassResult& after() const { return lowering.steps.at(1); }
};

std::string in_main(const std::string& body) {
  return "@compute @workgroup_size(1) fn main() { " + body + " }";
}

std::vector<std::string> marked(const DiffSide& side) {
  std::vector<std::string> texts;
  texts.reserve(side.marks.size());
  for (const Mark& mark : side.marks) {
    texts.push_back(side.printed.text.substr(mark.span.begin, mark.span.size()));
  }
  return texts;
}

void square_negations(Rewriter& r, PassContext&) {
  r.apply<Unary>([&](Unary node) {
    r.because("Squared.");
    return r.binary(Builtin::multiply, node.operand(), node.operand());
  });
}

TEST_CASE("a pass with nothing to do returns the same root") {
  const Trial trial(in_main("var a = 1;"), square_negations);
  CHECK(!trial.after().changed);
  CHECK(trial.after().program.root() == trial.before().program.root());
}

TEST_CASE("a step shares what it leaves alone, and holds each node once") {
  const Trial trial("fn other() {} " + in_main("var a = 1; a = -a; other();"), square_negations);
  CHECK(trial.after().program.find_global("other") == trial.before().program.find_global("other"));
  std::unordered_set<Node> seen;
  walk(trial.after().program.root(), Contents::everything(),
       [&](Node node) { CHECK(seen.insert(node).second); });
}

TEST_CASE("a diff marks the edited nodes alone, with the reason") {
  const Trial trial(in_main("var a = 1; a = 2 + -a;"), square_negations);
  const std::vector<Edit> edits = list_edits(trial.before(), trial.after());
  REQUIRE(edits.size() == 1);
  CHECK(edits[0].kind == EditKind::replaced);
  CHECK(edits[0].why == "Squared.");
  CHECK(edits[0].after.span() == edits[0].before.span());

  const Diff diff = diff_steps(trial.before(), trial.after());
  CHECK(marked(diff.before) == std::vector<std::string>{"-"});
  CHECK(marked(diff.after) == std::vector<std::string>{" * a"});
  CHECK(std::ranges::count_if(diff.rows, &DiffRow::changed) == 1);
}

TEST_CASE("rows line up by node, not by equal text") {
  const Trial trial(in_main("var a = 1; a++; a++;"), [](Rewriter& r, PassContext&) {
    bool first = true;
    r.apply<Increment>([&](Increment node) { return std::exchange(first, false) ? Node{} : node; });
  });
  const Diff diff = diff_steps(trial.before(), trial.after());
  const auto changed = std::ranges::find_if(diff.rows, &DiffRow::changed);
  CHECK(changed->before == 3U);
  CHECK(!changed->after);
}

TEST_CASE("editing a struct retypes its users, which is no edit of theirs") {
  const Trial trial("struct S { b: f32 } var<private> s: array<S, 2>; " + in_main("s[1].b = 2;"),
                    [](Rewriter& r, PassContext&) {
                      r.apply<Struct>([&](Struct node) {
                        const Node member =
                            r.variable(Kind::struct_member, r.fresh("a"),
                                       {.type_name = r.type_name(Store::basic(TypeKind::u32))});
                        return r.rebuild(node, {member, node.child(0)});
                      });
                    });
  CHECK(list_edits(trial.before(), trial.after()).size() == 1);
  CHECK(Variable{trial.after().program.find_global("s")}.store_type().size() == 16);
  std::vector<uint64_t> offsets;
  for_each<MemberAccess>(trial.after().program.root(),
                         [&](MemberAccess access) { offsets.push_back(access.member().offset); });
  CHECK(offsets == std::vector<uint64_t>{4});
}

TEST_CASE("hoisting out of an else-if opens its block, and avoids taken names") {
  const Trial trial(in_main("var t = 1; if t > 0 {} else if -t > 0 {}"),
                    [](Rewriter& r, PassContext&) {
                      r.apply<Unary>([&](Unary node) { return r.hoist("t", node); });
                    });
  CHECK(to_wgsl(trial.after().program).find("} else {\n    let t_1 = -t;\n    if t_1 > 0 {") !=
        std::string::npos);
}

TEST_CASE("a broken invariant is reported with the pass's name") {
  const Trial trial(in_main(""), [](Rewriter&, PassContext&) { throw std::logic_error("broken"); });
  REQUIRE(trial.lowering.failure);
  CHECK(trial.lowering.failure->kind == FailureKind::internal);
  CHECK(trial.lowering.failure->message() == "internal error in the pass 'trial': broken");
  CHECK(trial.lowering.steps.size() == 1);
}

TEST_CASE("each target's order satisfies its descriptors, and a needed pass is named") {
  for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
    CHECK(static_cast<bool>(plan_pipeline({.target = target})));
  }
  const auto plan = plan_pipeline({.skip = {"lower-loops"}});
  REQUIRE(!plan);
  CHECK(plan.failure().message().find("needs 'lower-loops'") != std::string::npos);
  CHECK(!plan_pipeline({.until = "pad-structs"}));
  CHECK(plan_pipeline({.with = {"calculate-array-length"}})->size() ==
        plan_pipeline({})->size() + 1);
}

}  // namespace
}  // namespace shadestep
