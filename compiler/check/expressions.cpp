// Expressions. The builder knows which operands fit; what is left is what a name may be used as.

#include "compiler/check/rules.h"
#include "compiler/source/violation.h"

namespace shadestep::checker {
namespace {

void reject_template_arguments(const CheckContext& context, const Syntax& identifier) {
  if (identifier.count > 0) {
    throw CompileError(identifier.span,
                       fmt::format("'{}' takes no template arguments", context.text(identifier)),
                       hint("if these are comparisons, put each in parentheses"));
  }
}

Node check_name(CheckContext& context, const Syntax& identifier) {
  const Node declaration = context.declaration_of(identifier);
  if (!declaration || declaration.is(Kind::function | Kind::structure | Kind::alias)) {
    context.fail_misuse(identifier, "a value");
  }
  reject_template_arguments(context, identifier);
  return context.at(identifier).name(declaration.symbol());
}

void add_arguments(CheckContext& context, const Syntax& call, NodeList& arguments) {
  for (const Syntax& argument : call.children(1)) {
    arguments.add(check_expression(context, argument));
  }
}

Node call_function(CheckContext& context, const Syntax& call, Function function) {
  reject_template_arguments(context, call[0]);
  if (function.stage()) {
    throw CompileError(
        call.span,
        fmt::format("'{}' is an entry point, which cannot be called", context.text(call[0])),
        {{function.span(), "it is declared here"}});
  }
  NodeList arguments(context);
  add_arguments(context, call, arguments);
  return context.at(call).call(function.symbol(), arguments.nodes());
}

Node call_constructor(CheckContext& context, const Syntax& call, std::optional<Shape> shape) {
  const Node type_name = shape ? Node{} : check_type(context, call[0]);
  NodeList arguments(context);
  add_arguments(context, call, arguments);
  Builder& builder = context.at(call);
  return shape ? builder.construct(*shape, arguments.nodes())
               : builder.construct(type_name, arguments.nodes());
}

Node check_template_type(CheckContext& context, const Syntax& callee, Builtin builtin) {
  if (builtin != Builtin::bitcast && builtin != Builtin::buffer_view &&
      builtin != Builtin::buffer_array_view) {
    reject_template_arguments(context, callee);
    return {};
  }
  if (callee.count != 1) {
    fail(callee.span, "'{0}' takes one type as its template argument: '{0}<T>(...)'",
         context.text(callee));
  }
  return check_type(context, callee[0]);
}

void reject_depth_component(const Syntax& call, Nodes arguments) {
  const Type second = arguments.size() > 3 ? arguments[1].type() : Type{};
  const Type texture = second && second.is(TypeKind::reference) ? second.element() : second;
  if (texture && texture.is(TypeKind::texture) && texture.texture_kind() == TextureKind::depth) {
    throw CompileError(Violation::depth_gather_component, call[1].span,
                       "'textureGather' takes no component for a depth texture");
  }
}

Node call_builtin(CheckContext& context, const Syntax& call, Builtin builtin) {
  if (has_flag(builtin, BuiltinFlag::subgroup)) {
    context.require(Extension::subgroups, call[0].span);
  } else if (has_flag(builtin, BuiltinFlag::intrinsic)) {
    context.require(Extension::shadestep_intrinsics, call[0].span);
  }
  const Node template_type = check_template_type(context, call[0], builtin);
  NodeList arguments(context);
  add_arguments(context, call, arguments);
  if (builtin == Builtin::texture_gather) {
    reject_depth_component(call, arguments.nodes());
  }
  const Node node = context.at(call).call(builtin, arguments.nodes(), template_type);
  if (has_flag(builtin, BuiltinFlag::derivative)) {
    context.exclude({Stage::vertex, Stage::compute}, node);
  } else if (has_flag(builtin, BuiltinFlag::barrier)) {
    context.exclude({Stage::vertex, Stage::fragment}, node);
  } else if (has_flag(builtin, BuiltinFlag::subgroup) || has_flag(builtin, BuiltinFlag::atomic) ||
             has_flag(builtin, BuiltinFlag::writes)) {
    context.exclude({Stage::vertex}, node);
  }
  return node;
}

Node check_call(CheckContext& context, const Syntax& call) {
  const Syntax& callee = call[0];
  const KnownWord& word = context.word(callee);
  if (const Node declaration = context.declaration_of(callee)) {
    if (const Function function = declaration.as<Function>()) {
      return call_function(context, call, function);
    }
    if (declaration.is(Kind::structure | Kind::alias)) {
      return call_constructor(context, call, std::nullopt);
    }
  } else if (word.meaning == WordMeaning::type) {
    return call_constructor(context, call,
                            callee.count == 0 ? inferred_shape(word.type) : std::nullopt);
  } else if (word.meaning == WordMeaning::function) {
    return call_builtin(context, call, static_cast<Builtin>(word.value));
  } else if (const std::optional<Builtin> intrinsic = find_builtin_function(context.text(callee))) {
    return call_builtin(context, call, *intrinsic);
  }
  context.fail_misuse(callee, "a function");
}

Node check_call_for_value(CheckContext& context, const Syntax& call) {
  const Node node = check_call(context, call);
  if (node.type().is(TypeKind::void_)) {
    fail(call.span, "'{}' returns no value", context.text(call[0]));
  }
  return node;
}

bool must_be_used(CheckContext& context, const Syntax& syntax, Node call) {
  if (const BuiltinCall builtin = call.as<BuiltinCall>()) {
    return has_flag(builtin.builtin(), BuiltinFlag::must_use);
  }
  return !call.is(Kind::call) ||
         context.declaration_of(syntax[0]).as<Function>().attribute(AttributeKind::must_use);
}

// The innermost part of an expression that is known only after `latest`.
Node late_part(Node expression, Phase latest) {
  for (const Node child : expression.children()) {
    if (child && child.is_expression() && child.phase() > latest) {
      return late_part(child, latest);
    }
  }
  return expression;
}

}  // namespace

Node check_expression(CheckContext& context, const Syntax& syntax) {
  switch (syntax.form) {
    case SyntaxForm::literal:
      return check_literal(context, syntax);
    case SyntaxForm::identifier:
      return check_name(context, syntax);
    case SyntaxForm::call:
      return check_call_for_value(context, syntax);
    default:
      break;
  }
  const Node first = check_expression(context, syntax[0]);
  const bool has_second = syntax.form == SyntaxForm::binary || syntax.form == SyntaxForm::index;
  const Node second = has_second ? check_expression(context, syntax[1]) : Node{};
  Builder& builder = context.at(syntax);
  switch (syntax.form) {
    case SyntaxForm::binary:
      return builder.binary(syntax.as<Builtin>(), first, second);
    case SyntaxForm::index:
      return builder.index(first, second);
    case SyntaxForm::dot:
      return builder.dot(first, context.text(syntax[1]));
    case SyntaxForm::address_of:
      return builder.address_of(first);
    case SyntaxForm::deref:
      return builder.deref(first);
    default:
      return builder.unary(syntax.as<Builtin>(), first);
  }
}

void require_phase(Node expression, Phase latest, std::string_view what) {
  if (expression.phase() <= latest) {
    return;
  }
  const Node part = late_part(expression, latest);
  throw CompileError(
      part.span(),
      fmt::format("{} must be {}, but this is known only {}", what,
                  latest == Phase::constant ? "constant" : "made of constants and overrides",
                  part.phase() == Phase::runtime ? "when the shader runs"
                                                 : "when the pipeline is created"));
}

Node check_call_statement(CheckContext& context, const Syntax& statement) {
  const Syntax& syntax = statement[0];
  const Node call = check_call(context, syntax);
  if (must_be_used(context, syntax, call)) {
    throw CompileError(syntax.span,
                       fmt::format("the result of '{}' must be used", context.text(syntax[0])),
                       hint("to ignore it, write '_ = ' in front"));
  }
  return context.at(statement).call_statement(call);
}

}  // namespace shadestep::checker
