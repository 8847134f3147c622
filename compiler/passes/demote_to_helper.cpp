// Makes `discard` mean what WGSL says: the invocation keeps running as a helper, so that its
// neighbours' derivatives stay right, but it writes nothing. Many targets just kill it.
//
//   if alpha < 0.5 { discard; }          if alpha < 0.5 { discarded = true; }
//   hits[i] = fwidth(x);                 let value = fwidth(x);
//   return color;                  ->    if !discarded { hits[i] = value; }
//                                        if discarded { discard; }
//                                        return color;

#include <unordered_map>
#include <vector>

#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/result_structs.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {

namespace {

class Demoter {
 public:
  Demoter(Rewriter& r, Symbol flag) : r_(r), flag_(flag) {}

  Node rewrite(Node node) {
    if (node.is(Kind::discard)) {
      r_.because("The invocation has to keep running, so it only remembers the discard.");
      return r_.assign(r_.name(flag_), r_.boolean(true));
    }
    if (node.is(Kind::call_statement | Kind::phony) && writes_for_host(node.child(0))) {
      return mask(r_.with_child(node, 0, evaluate_operands(node.child(0))));
    }
    const Node rewritten = r_.descend(node);
    if (writes_for_host(rewritten)) {
      const Node write = evaluate_operands(rewritten);
      return write.is_expression() ? mask_atomic(write) : mask(write);
    }
    if (node.is(Kind::return_) && r_.enclosing_function().stage()) {
      return discard_before(rewritten.as<Return>());
    }
    if (node.is(Kind::function) && node.as<Function>().stage()) {
      return discard_at_end(rewritten.as<Function>());
    }
    return rewritten;
  }

 private:
  Node evaluate_operands(Node write) {
    r_.because("A helper skips the write, but its neighbours still need it to compute this.");
    return hoist_shared_operands(r_, write);
  }

  Node unless_discarded(Nodes statements) {
    return r_.if_(r_.unary(Builtin::logical_not, r_.name(flag_)), r_.block(statements));
  }

  Node mask(Node statement) {
    r_.because("A discarded invocation must not write anything that the host can see.");
    return unless_discarded({statement});
  }

  Node result_variable(std::string_view hint, Type type) {
    return r_.because("This starts as zero, which is what a discarded invocation gets.",
                      [&] { return r_.hoist_var(hint, type); });
  }

  Node read_result(Node result) {
    r_.because("The atomic has run above, if at all, so this only reads what it gave.");
    return r_.load(r_.name(result));
  }

  Node mask_atomic(Node atomic) {
    r_.because("A discarded invocation must not run this atomic.");
    if (atomic.type().is_builtin_struct()) {
      return mask_exchange(atomic);
    }
    const Node result = result_variable("atomic_result", atomic.type());
    r_.emit(unless_discarded({r_.assign(result, atomic)}));
    return read_result(result);
  }

  // The result of a compare-exchange has no name, so a variable needs an equal struct of our own.
  Node mask_exchange(Node exchange) {
    Type& named = exchange_structs_[exchange.type()];
    named = named ? named : declare_equal_struct(r_, exchange.type());
    const Node result = result_variable("exchange_result", named);
    const Node copy = r_.emitted_block([&] {
      const Node outcome = r_.hoist("exchange", exchange);
      for (const uint32_t member : {0U, 1U}) {
        r_.emit(r_.assign(r_.member(result, member), r_.member(outcome, member)));
      }
    });
    r_.emit(r_.if_(r_.unary(Builtin::logical_not, r_.name(flag_)), copy));
    return read_result(result);
  }

  Node real_discard() {
    r_.because("No neighbour needs this invocation any more, so now it really discards.");
    return r_.if_(r_.name(flag_), r_.block({r_.discard()}));
  }

  Node discard_before(Return statement) {
    Node result = statement.result();
    if (result && involves_neighbours(result)) {
      r_.because("The result is computed first: it may discard, or neighbours may need it.");
      const Node computed = r_.hoist("result", result);
      r_.because("Only an invocation that was not discarded gets here, to return that result.");
      result = r_.name(computed);
    }
    r_.emit(real_discard());
    return r_.with_child(statement, 0, result);
  }

  Node discard_at_end(Function entry) {
    if (!behaviour(entry.body()).next) {
      return entry;
    }
    std::vector<Node> statements = entry.body().copy_children();
    statements.push_back(real_discard());
    return with_body(r_, entry, statements);
  }

  Rewriter& r_;
  Symbol flag_;
  std::unordered_map<Type, Type> exchange_structs_;
};

void run_demote_to_helper(Rewriter& r, PassContext& /*context*/) {
  if (!r.program().root().contains(Kind::discard)) {
    return;
  }
  r.because("This flag remembers that the invocation has been discarded.");
  Demoter demoter(r, r.declare_discard_flag("discarded"));
  r.apply(Kind::function | Kind::discard | Kind::return_ | Trait::storage | Trait::texture_call,
          [&](Node node) { return demoter.rewrite(node); });
}

}  // namespace

Pass demote_to_helper() {
  return {
      .name = "demote-to-helper",
      .summary = "Keeps discarded pixels running for their neighbours.",
      .explanation =
          "Pixels run in 2x2 quads, and a derivative or a mip level comes from the differences "
          "between them. A killed pixel stops feeding its neighbours, so their results go wrong "
          "along the edge of a cut-out. In WGSL a discarded pixel keeps running as a helper that "
          "writes nothing. So `discard` only sets a flag, writes that the host can see are skipped "
          "once it is set, and the real discard comes last. Tint does this for SPIR-V without the "
          "demote instruction, for older Metal, for GLSL, and for HLSL that goes to FXC. With DXC "
          "it relies on HLSL's own `discard`, which demotes.",
      .trigger = "`discard`",
      .example_before = "if alpha < 0.5 {\n  discard;\n}\nreturn textureSample(t, s, uv);",
      .example_after =
          "if alpha < 0.5 {\n  discarded = true;\n}\n"
          "let result = textureSample(t, s, uv);\n"
          "if discarded {\n  discard;\n}\nreturn result;",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names, Form::for_and_while,
                       Form::compound_assignments, Form::nested_effects},
      .run = run_demote_to_helper,
  };
}

}  // namespace shadestep::passes
