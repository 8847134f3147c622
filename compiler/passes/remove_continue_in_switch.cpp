// Moves each `continue` out of the `switch` around it, because HLSL's FXC compiler rejects it
// there.
//
//   switch x {                       var continues = false;
//     case 0 { continue; }           switch x {
//     default {}               ->      case 0 { continues = true; break; }
//   }                                  default {}
//                                    }
//                                    if continues { continue; }

#include <algorithm>
#include <utility>

#include "compiler/rewrite/rewriter.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {

namespace {

class ContinueMover {
 public:
  explicit ContinueMover(Rewriter& r) : r_(r) {}

  Node rewrite(Node node) {
    if (node.is(Loop::kinds)) {
      return descend_with({}, node);
    }
    if (node.is(Kind::continue_) && flag_) {
      r_.because("The flag asks for a `continue` once the switch has been left.");
      r_.emit(r_.assign(flag_, r_.boolean(true)));
      r_.because("A `continue` cannot stand in a `switch`, so this only leaves the switch.");
      return r_.break_();
    }
    return node.is(Kind::switch_) && continues_outside(node) ? rewrite_switch(node)
                                                             : r_.descend(node);
  }

 private:
  static bool continues_outside(Node node) {
    if (!node || !node.contains(Kind::continue_) || node.is(Loop::kinds)) {
      return false;
    }
    return node.is(Kind::continue_) || std::ranges::any_of(node.children(), continues_outside);
  }

  Node descend_with(Node flag, Node node) {
    const Node outer = std::exchange(flag_, flag);
    const Node result = r_.descend(node);
    flag_ = outer;
    return result;
  }

  // Nested switches share the flag of the outermost, and each passes the request on outwards.
  Node rewrite_switch(Node node) {
    r_.because("This flag carries a `continue` out of the switch.");
    const Node flag = flag_ ? flag_ : r_.hoist_var("continues", r_.boolean(false));
    const Node result = descend_with(flag, node);
    r_.because("The `continue` that was asked for inside the switch happens out here.");
    const Node jump = flag_ ? r_.break_() : r_.continue_();
    const Behaviour before = behaviour(node);
    if (before.continues) {
      r_.emit_after(before.next ? r_.if_(flag, r_.block({jump})) : jump);
    }
    return result;
  }

  Rewriter& r_;
  Node flag_;  // Empty unless a switch lies between here and the nearest loop.
};

void run_remove_continue_in_switch(Rewriter& r, PassContext& /*context*/) {
  ContinueMover mover(r);
  r.apply(Kind::continue_, [&](Node node) { return mover.rewrite(node); });
}

}  // namespace

Pass remove_continue_in_switch() {
  return {
      .name = "remove-continue-in-switch",
      .summary = "Moves `continue` out of `switch`.",
      .explanation =
          "FXC, the HLSL compiler for Direct3D 11 and older Direct3D 12 drivers, rejects or "
          "miscompiles a `continue` inside a `switch`. So the case sets a flag and leaves the "
          "switch, and the loop continues right after it. Tint and naga both do this for HLSL, "
          "and Tint for GLSL and MSL too.",
      .trigger = "`continue` inside a `switch`",
      .example_before = "switch x {\n  case 0 { continue; }\n  default {}\n}",
      .example_after =
          "var continues = false;\nswitch x {\n  case 0 { continues = true; break; }\n"
          "  default {}\n}\nif continues {\n  continue;\n}",
      .run = run_remove_continue_in_switch,
  };
}

}  // namespace shadestep::passes
