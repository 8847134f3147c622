// Builds constants, names, conversions, operators and calls.

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "compiler/builder/builder.h"
#include "compiler/source/limits.h"
#include "compiler/source/violation.h"
#include "compiler/tree/half.h"

namespace shadestep {
namespace {

Contents builtin_traits(Builtin builtin) {
  if (builtin < Builtin::bitcast || has_flag(builtin, BuiltinFlag::constant)) {
    return {};
  }
  Contents traits;
  const auto note = [&](bool applies, Trait trait) { traits = applies ? traits | trait : traits; };
  note(has_flag(builtin, BuiltinFlag::atomic), Trait::atomic_call);
  note(has_flag(builtin, BuiltinFlag::texture), Trait::texture_call);
  note(has_flag(builtin, BuiltinFlag::writes) || has_flag(builtin, BuiltinFlag::barrier),
       Trait::effect);
  note(builtin == Builtin::array_length || builtin == Builtin::buffer_length, Trait::array_length);
  return traits;
}

// A pointer to a buffer may be passed for a pointer to one that promises no more bytes.
bool is_buffer_argument(Type argument, Type parameter) {
  if (!argument.is(TypeKind::pointer) || !parameter.is(TypeKind::pointer) ||
      argument.space() != parameter.space() || argument.access() != parameter.access()) {
    return false;
  }
  const Type from = argument.element();
  const Type to = parameter.element();
  if (!from.is(TypeKind::buffer) || !to.is(TypeKind::buffer)) {
    return false;
  }
  return to.extent() == Extent::runtime ||
         (to.extent() == Extent::fixed && from.count() >= to.count());
}

// The argument for which frexp or modf gives this result.
Value undo_split(Store& store, Value result) {
  const Type type = result[0].type();
  std::vector<Value> parts;
  for (uint32_t i = 0; i < type.count(); ++i) {
    const double fraction = result[0][i].as_float();
    const Value other = result[1][i];
    const bool is_modf = other.type().is_float();
    parts.push_back(store.floating(
        type.scalar(), is_modf ? fraction + other.as_float()
                               : std::ldexp(fraction, static_cast<int>(other.as_int()))));
  }
  return type.is_scalar() ? parts.front() : store.composite(type, parts);
}

bool has_one_number(Value vector) {
  for (uint32_t i = 1; i < vector.type().count(); ++i) {
    if (vector[i].as_int() != vector[0].as_int()) {
      return false;
    }
  }
  return true;
}

}  // namespace

Node Builder::constant(Value value) {
  const Type type = value.type();
  if (type.is_scalar()) {
    return add({.kind = Kind::literal, .phase = Phase::constant, .type = type, .value = value});
  }
  if (type.is_builtin_struct()) {
    return call(type.find_member("exp") ? Builtin::frexp : Builtin::modf,
                {constant(undo_split(*store_, value))});
  }
  const bool nameable = !type.has(TypeTrait::has_abstract) && !type.scalar().is_builtin_struct();
  if (value.is_zero() && nameable) {
    return construct(type);
  }
  if (type.size() / 4 > limits::constant_scalars) {
    throw CompileError(Violation::past_limit, stamp_.span,
                       fmt::format("this constant is larger than the limit of {} scalars",
                                   limits::constant_scalars));
  }
  std::vector<Node> parts(type.is(TypeKind::vector) && has_one_number(value) ? 1 : type.count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = constant(value[i]);
  }
  return nameable ? construct(type, parts) : construct(shape_of(type), parts);
}

Node Builder::boolean(bool value) { return constant(store_->boolean(value)); }

Node Builder::i32(int32_t number) {
  return constant(store_->integer(Store::basic(TypeKind::i32), number));
}

Node Builder::u32(uint32_t number) {
  return constant(store_->integer(Store::basic(TypeKind::u32), number));
}

Node Builder::f32(float number) {
  return constant(store_->floating(Store::basic(TypeKind::f32), number));
}

Node Builder::number(Type type, double number) {
  const Type scalar = type.scalar();
  if (scalar.is(TypeKind::f32)) {
    number = static_cast<float>(number);
  } else if (scalar.is(TypeKind::f16)) {
    number = from_half_bits(to_half_bits(number));
  }
  const Value one = scalar.is_float() ? store_->floating(scalar, number)
                                      : store_->integer(scalar, static_cast<int64_t>(number));
  return constant(type.is_scalar() ? one : store_->composite(type, {&one, 1}));
}

Node Builder::name(Symbol symbol) {
  const Node declared = declaration(symbol);
  if (!declared) {
    throw std::logic_error(fmt::format("'{}' is used before it is declared", store_->name(symbol)));
  }
  return add({.kind = Kind::name,
              .phase = declared.phase(),
              .data = static_cast<uint32_t>(symbol),
              .type = declared.type(),
              .value = declared.value()});
}

// Loads, and insists on a value.
Node Builder::operand(Node expression) {
  if (expression.type().is(TypeKind::void_)) {
    const std::string_view callee = expression.is(Kind::call)
                                        ? store_->name(expression.symbol())
                                        : spelling(BuiltinCall{expression}.builtin());
    fail(fmt::format("'{}' does not return a value", callee), expression);
  }
  return load(expression);
}

// A table can have many uses, and can be a part of other arrays many times over, so each array is
// converted only once.
Value Builder::converted(Value value, Type to, Span span) {
  if (!to.is(TypeKind::array)) {
    return convert_value(*store_, value, to, span);
  }
  Value& known = converted_arrays_[to][std::bit_cast<const ValueRecord*>(value)];
  if (!known) {
    std::vector<Value> parts(value.is_splat() ? 1 : to.count());
    for (uint32_t i = 0; i < parts.size(); ++i) {
      parts[i] = converted(value[i], to.element(), span);
    }
    known = store_->composite(to, parts);
  }
  return known;
}

Node Builder::convert(Node expression, Type to) {
  const Node from = operand(expression);
  if (from.type() == to) {
    return from;
  }
  if (!conversion_rank(from.type(), to)) {
    fail(fmt::format("expected '{}', but this is '{}'", to.name(), from.type().name()), from);
  }
  return add_evaluated(
      {.kind = Kind::convert, .phase = Phase::constant, .span = from.span(), .type = to}, {from},
      [&](bool constant) { return constant ? converted(from.value(), to, from.span()) : Value{}; });
}

Node Builder::concretize(Node expression) {
  return convert(expression, store_->concrete(expression.type().value_type()));
}

Node Builder::apply(Kind kind, Builtin builtin, Node template_type_name, Nodes arguments) {
  if (arguments.size() > Signature::max_parameters) {
    fail(fmt::format("too many arguments for '{}'", spelling(builtin)));
  }
  // Only a builtin call has the first child.
  std::array<Node, Signature::max_parameters + 1> slots{template_type_name};
  const std::span<Node> operands(slots.data() + 1, arguments.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = operand(arguments[i]);
  }
  const Span span = stamp_.span;
  const Signature signature = resolve_builtin(
      *store_, builtin, template_type_name ? template_type_name.type() : Type{}, operands, span);
  std::array<Value, Signature::max_parameters> values;
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i] = convert(operands[i], signature.parameters[i]);
    values[i] = operands[i].value();
  }
  const NodeRecord record{
      .kind = kind,
      .phase = has_flag(builtin, BuiltinFlag::constant) ? Phase::constant : Phase::runtime,
      .data = static_cast<uint32_t>(builtin),
      .contents = builtin_traits(builtin),
      .type = signature.result};
  const std::span<const Node> children =
      kind == Kind::builtin_call ? std::span(slots.data(), operands.size() + 1) : operands;
  return add_evaluated(record, children, [&](bool constant) {
    check_builtin_arguments(builtin, signature.result, operands, span);
    return constant ? evaluate_builtin(*store_, builtin, signature.result,
                                       {values.data(), operands.size()}, span)
                    : Value{};
  });
}

Node Builder::short_circuit(Builtin op, Node left, Node right) {
  const std::array operands{operand(left), operand(right)};
  const Type type = resolve_builtin(*store_, op, {}, operands, stamp_.span).result;
  NodeRecord record{.kind = Kind::binary,
                    .phase = std::max(left.phase(), right.phase()),
                    .data = static_cast<uint32_t>(op),
                    .contents = Trait::short_circuit,
                    .type = type};
  if (left.phase() == Phase::constant && left.value()) {
    const bool decided = left.value().as_bool() == (op == Builtin::logical_or);
    record.value = decided ? left.value() : right.value();
    // As in Chrome, a right side that is never evaluated need not be constant.
    record.phase = decided ? Phase::constant : record.phase;
  }
  return add(record, {operands[0], operands[1]});
}

Node Builder::unary(Builtin op, Node operand) { return apply(Kind::unary, op, {}, {operand}); }

Node Builder::binary(Builtin op, Node left, Node right) {
  if (op == Builtin::logical_and || op == Builtin::logical_or) {
    return short_circuit(op, left, right);
  }
  return apply(Kind::binary, op, {}, {left, right});
}

Node Builder::call(Builtin function, Nodes arguments, Node template_type_name) {
  return apply(Kind::builtin_call, function, template_type_name, arguments);
}

Node Builder::call(Symbol function, Nodes arguments) {
  const auto callee = declaration(function).as<Function>();
  if (!callee) {
    throw std::logic_error(
        fmt::format("'{}' is called before it is declared", store_->name(function)));
  }
  const std::span<const Node> parameters = callee.parameters();
  if (arguments.size() != parameters.size()) {
    throw CompileError(
        stamp_.span,
        fmt::format("'{}' takes {} argument{}, but this call has {}", store_->name(function),
                    parameters.size(), parameters.size() == 1 ? "" : "s", arguments.size()),
        {{callee.span(), "it is declared here"}});
  }
  std::vector<Node> passed(arguments.begin(), arguments.end());
  for (size_t i = 0; i < passed.size(); ++i) {
    const Type wanted = parameters[i].type();
    if (is_buffer_argument(passed[i].type(), wanted)) {
      continue;
    }
    if (passed[i] = operand(passed[i]); !conversion_rank(passed[i].type(), wanted)) {
      throw CompileError(
          passed[i].span(),
          fmt::format("argument {} of '{}' must be '{}', but this is '{}'", i + 1,
                      store_->name(function), wanted.name(), passed[i].type().name()),
          {{parameters[i].span(), "the parameter is declared here"}});
    }
    passed[i] = convert(passed[i], wanted);
  }
  return add({.kind = Kind::call,
              .data = static_cast<uint32_t>(function),
              .contents = Trait::effect,
              .type = callee.type()},
             passed);
}

}  // namespace shadestep
