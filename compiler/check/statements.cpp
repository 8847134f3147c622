// Statements, and where control may flow. An error in one statement does not stop the next from
// being checked, nor an error in a condition the blocks under it.

#include <algorithm>

#include "compiler/check/rules.h"
#include "compiler/tree/walk.h"

namespace shadestep::checker {
namespace {

// What the statements around the current one allow.
struct Surroundings {
  enum class Jump : uint8_t { nowhere, allowed, out_of_continuing };
  Jump break_ = Jump::nowhere;
  Jump continue_ = Jump::nowhere;
  bool in_continuing = false;
  uint32_t loops = 0;
};
using Jump = Surroundings::Jump;

class BodyChecker {
 public:
  BodyChecker(CheckContext& context, const Syntax& function, Type result)
      : context_(context),
        function_(function),
        result_(result),
        failures_before_(context.diagnostics().failures()) {}

  Node run() {
    const Node body = block(function_.body(), {});
    if (result_ && intact() && behaviour(body).next) {
      const Span whole = function_.body().span;
      context_.diagnostics().error({whole.end - 1, whole.end},
                                   fmt::format("'{}' can reach its end without returning a value",
                                               context_.text(function_.declared_name())),
                                   {{function_.type().span, "it is declared to return this"}});
    }
    return body;
  }

 private:
  // Whether no statement has been left out, so that the flow of control is the user's.
  bool intact() const {
    return context_.diagnostics().failures() == failures_before_ &&
           !context_.diagnostics().exhausted();
  }

  Node filters(const Syntax& attributes) {
    return context_.attempt(
        [&] { return check_attributes(context_, attributes, AttributeSite::statement); });
  }

  // A block with the filters of `attributes` around the statement.
  Node filtered(const Syntax& attributes, const Syntax& place, Node statement) {
    const Node list = filters(attributes);
    if (!list || !statement) {
      return statement;
    }
    std::vector<Node> nodes = list.copy_children();
    nodes.push_back(statement);
    return context_.at(place).block(nodes);
  }

  Node statements(const Syntax& syntax, Surroundings around, Node attributes) {
    NodeList nodes(context_);
    if (attributes) {
      std::ranges::for_each(attributes.children(), [&](Node filter) { nodes.add(filter); });
    }
    for (const Syntax& each : syntax.children(1)) {
      if (const Node node = context_.attempt([&] { return statement(each, around); })) {
        nodes.add(node);
      }
    }
    return context_.at(syntax).block(nodes.nodes());
  }

  Node block(const Syntax& syntax, Surroundings around) {
    return statements(syntax, around, syntax[0] ? filters(syntax[0]) : Node{});
  }

  Node expression(const Syntax& syntax) { return check_expression(context_, syntax); }

  // One with an error is replaced, so that its statement can still be built.
  Node condition(const Syntax& syntax) {
    const Node node = context_.attempt([&] { return expression(syntax); });
    return node ? node : context_.at(syntax).boolean(false);
  }

  Node statement(const Syntax& syntax, Surroundings around) {
    switch (syntax.form) {
      case SyntaxForm::block:
        return block(syntax, around);
      case SyntaxForm::attributed:
        return filtered(syntax[0], syntax, statement(syntax[1], around));
      case SyntaxForm::if_:
        return if_statement(syntax, around);
      case SyntaxForm::switch_:
        return switch_statement(syntax, around);
      case SyntaxForm::loop:
      case SyntaxForm::for_:
      case SyntaxForm::while_:
        return loop_statement(syntax, around);
      case SyntaxForm::break_:
        check_jump(syntax, around.break_, "a loop or a 'switch'");
        return context_.at(syntax).break_();
      case SyntaxForm::continue_:
        check_jump(syntax, around.continue_, "a loop");
        return context_.at(syntax).continue_();
      case SyntaxForm::return_:
        check_jump(syntax, around.in_continuing ? Jump::out_of_continuing : Jump::allowed, "");
        return return_statement(syntax);
      default:
        return simple_statement(syntax);
    }
  }

  Node simple_statement(const Syntax& syntax) {
    switch (syntax.form) {
      case SyntaxForm::let:
      case SyntaxForm::var:
      case SyntaxForm::const_:
        return check_variable(context_, syntax, Scope::function);
      case SyntaxForm::call_statement:
        return check_call_statement(context_, syntax);
      case SyntaxForm::const_assert:
        return check_const_assert(context_, syntax);
      case SyntaxForm::discard: {
        const Node node = context_.at(syntax).discard();
        context_.exclude({Stage::vertex, Stage::compute}, node);
        return node;
      }
      case SyntaxForm::break_if: {
        const Node test = expression(syntax[0]);
        return context_.at(syntax).break_if(test);
      }
      default:
        return check_assignment(context_, syntax);
    }
  }

  static void check_jump(const Syntax& syntax, Jump jump, std::string_view home) {
    const std::string_view keyword = syntax.form == SyntaxForm::break_      ? "break"
                                     : syntax.form == SyntaxForm::continue_ ? "continue"
                                                                            : "return";
    if (jump == Jump::nowhere) {
      fail(syntax.span, "'{}' must be inside {}", keyword, home);
    }
    if (jump == Jump::out_of_continuing) {
      throw CompileError(syntax.span,
                         fmt::format("'{}' cannot leave a 'continuing' block", keyword),
                         hint("to end the loop, finish the block with 'break if condition;'"));
    }
  }

  Node return_statement(const Syntax& syntax) {
    const std::string_view name = context_.text(function_.declared_name());
    if (!syntax[0]) {
      if (result_) {
        fail(syntax.span, "'{}' must return a value of type {}", name, result_.name());
      }
      return context_.at(syntax).return_();
    }
    const Node value = expression(syntax[0]);
    const Type type = value.type().value_type();
    if (!result_) {
      throw CompileError(syntax[0].span,
                         fmt::format("'{}' has no return type, so it cannot return a value", name),
                         hint(fmt::format("add '-> {}' after its parameters",
                                          context_.store().concrete(type).name())));
    }
    if (type != result_ && !conversion_rank(type, result_)) {
      throw CompileError(
          syntax[0].span,
          fmt::format("'{}' must return {}, not {}", name, result_.name(), type.name()),
          {{function_.type().span, "its return type is declared here"}});
    }
    const Node converted = context_.at(syntax[0]).convert(value, result_);
    return context_.at(syntax).return_(converted);
  }

  Node if_statement(const Syntax& syntax, Surroundings around) {
    const Node test = condition(syntax[0]);
    const Node then_block = block(syntax[1], around);
    Node otherwise;
    if (syntax[2].form == SyntaxForm::block) {
      otherwise = block(syntax[2], around);
    } else if (syntax[2]) {
      const Node chained = if_statement(syntax[2], around);
      otherwise = context_.at(syntax[2]).block({chained});
    }
    return context_.at(syntax).if_(test, then_block, otherwise);
  }

  Node loop_statement(const Syntax& syntax, Surroundings around) {
    if (around.loops == limits::loop_depth) {
      fail_past_limit(syntax.span, fmt::format("loops are nested deeper than the limit of {}",
                                               limits::loop_depth));
    }
    const Surroundings inside{Jump::allowed, Jump::allowed, around.in_continuing, around.loops + 1};
    if (syntax.form == SyntaxForm::while_) {
      const Node test = condition(syntax[0]);
      const Node body = block(syntax[1], inside);
      return context_.at(syntax).while_(test, body);
    }
    if (syntax.form == SyntaxForm::for_) {
      return for_statement(syntax, inside);
    }
    const Node body = statements(syntax[0], inside, {});
    const Node continuing =
        syntax[1] ? block(syntax[1],
                          {Jump::out_of_continuing, Jump::out_of_continuing, true, inside.loops})
                  : Node{};
    // The filters on a loop's body also cover its continuing block.
    return filtered(syntax[0][0], syntax,
                    able_to_end(context_.at(syntax).loop(body, continuing), syntax));
  }

  Node for_statement(const Syntax& syntax, Surroundings inside) {
    const auto header_part = [&](const Syntax& part) {
      return part ? context_.attempt([&] { return simple_statement(part); }) : Node{};
    };
    const Node initializer = header_part(syntax[0]);
    const Node test = syntax[1] ? condition(syntax[1]) : Node{};
    const Node update = header_part(syntax[2]);
    const Node body = block(syntax[3], inside);
    const Node loop = context_.at(syntax).for_(initializer, test, update, body);
    return test ? loop : able_to_end(loop, syntax);
  }

  Node able_to_end(Node loop, const Syntax& syntax) const {
    const Behaviour ends = behaviour(loop);
    if (intact() && !ends.next && !ends.returns) {
      throw CompileError(syntax.span, "this loop can never end",
                         hint("it needs a 'break' or a 'return' that can be reached"));
    }
    return loop;
  }

  Node switch_statement(const Syntax& syntax, Surroundings around) {
    const Node selector = context_.attempt([&] { return expression(syntax[0]); });
    const std::vector<DiagnosticFilter> shared_filters =
        known_filters(context_, filters(syntax[1]));
    around.break_ = Jump::allowed;
    NodeList cases(context_);
    for (const Syntax& clause : syntax.children(2)) {
      const Node body =
          statements(clause[0], around,
                     case_filters(context_, syntax[1], shared_filters, filters(clause[0][0])));
      if (const Node node = context_.attempt([&] { return check_case(context_, clause, body); })) {
        cases.add(node);
      }
    }
    check_default(syntax);
    if (!selector || cases.nodes().size() != syntax.count - 2) {
      throw AlreadyReported{};
    }
    const Node node = context_.at(syntax).switch_(selector, cases.nodes());
    check_selectors(node.as<Switch>());
    return node;
  }

  CheckContext& context_;
  const Syntax& function_;
  Type result_;
  uint32_t failures_before_;
};

}  // namespace

Node check_body(CheckContext& context, const Syntax& function, Type result) {
  return BodyChecker(context, function, result).run();
}

Node check_const_assert(CheckContext& context, const Syntax& assertion) {
  const Node condition = check_expression(context, assertion[0]);
  require_phase(condition, Phase::constant, "the condition of 'const_assert'");
  const Node node = context.at(assertion).const_assert(condition);
  if (!context.at(assertion).evaluated(condition).as_bool()) {
    std::vector<Label> labels;
    if (const Binary comparison = condition.as<Binary>();
        comparison && !comparison.short_circuits()) {
      labels = hint(fmt::format("it is {} {} {}", comparison.left().value().text(),
                                spelling(comparison.op()), comparison.right().value().text()));
    }
    throw CompileError(assertion[0].span, "this assertion is false", std::move(labels));
  }
  return node;
}

}  // namespace shadestep::checker
