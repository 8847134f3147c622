// Turns `for` and `while` into `loop`, where the condition and the update are ordinary statements,
// so that later passes have somewhere to put statements of their own.
//
//   for (var i = 0; i < n; i++) {        var i = 0;
//     work(i);                           loop {
//   }                              ->      if !(i < n) { break; }
//                                          work(i);
//                                          continuing { i++; }
//                                        }

#include <algorithm>
#include <vector>

#include "compiler/rewrite/rewriter.h"

namespace shadestep::passes {

namespace {

Node break_unless(Rewriter& r, Node condition) {
  const Node done = condition.value() ? r.boolean(!condition.value().as_bool())
                                      : r.unary(Builtin::logical_not, condition);
  return r.if_(done, r.block({r.break_()}));
}

Node make_loop(Rewriter& r, Loop loop) {
  std::vector<Node> statements;
  if (loop.condition()) {
    statements.push_back(r.because("The loop's condition becomes a test at the top of its body.",
                                   [&] { return break_unless(r, loop.condition()); }));
  }
  const Node lowered = r.rewrite(loop.body());
  const auto inner = lowered.children();
  if (std::ranges::any_of(inner, [](Node node) { return node.is(Kind::diagnostic); })) {
    statements.push_back(lowered);  // Its filter must not reach the condition.
  } else {
    statements.insert(statements.end(), inner.begin(), inner.end());
  }
  r.because("The update goes in a `continuing` block, which also runs after a `continue`.");
  const Node continuing = loop.continuing() ? r.block({loop.continuing()}) : Node{};
  r.because("A `loop` has room for more statements around its condition and its update.");
  const Node plain = r.loop(r.block(statements), continuing);
  if (!loop.initializer()) {
    return plain;
  }
  return r.because("The initializer runs once, in a block that ends its scope with the loop.",
                   [&] { return r.block({loop.initializer(), plain}); });
}

void run_lower_loops(Rewriter& r, PassContext& /*context*/) {
  r.apply(Kind::for_ | Kind::while_, [&](Node node) {
    return node.is(Kind::for_ | Kind::while_) ? make_loop(r, Loop{node}) : r.descend(node);
  });
}

}  // namespace

Pass lower_loops() {
  return {
      .name = "lower-loops",
      .summary = "Turns `for` and `while` into `loop`.",
      .explanation =
          "The header of a `for` or `while` has room for one expression, but later passes often "
          "need to put a statement in front of one. In a `loop` the condition is an `if` and the "
          "update stands in a `continuing` block, so there is always room. It is also the only "
          "shape of loop in SPIR-V, and in the intermediate forms of Tint and naga.",
      .trigger = "`for` and `while` loops",
      .example_before = "while i < n {\n  work();\n}",
      .example_after = "loop {\n  if !(i < n) {\n    break;\n  }\n  work();\n}",
      .needs_absent = {Form::shadowed_names},
      .removes = {Form::for_and_while},
      .run = run_lower_loops,
  };
}

}  // namespace shadestep::passes
