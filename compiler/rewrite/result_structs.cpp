#include "compiler/rewrite/result_structs.h"

#include <fmt/format.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/check/check.h"

namespace shadestep {

namespace {

Node spell_value(Rewriter& r, Value value, Type named) {
  std::vector<Node> parts(value.type().count());
  const bool is_array = value.type().is(TypeKind::array);
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = is_array ? spell_value(r, value[i], named) : r.constant(value[i]);
  }
  return is_array ? r.construct(Shape{}, parts) : r.construct(named, parts);
}

Symbol declare_wrapper(Rewriter& r, BuiltinCall call, Type named) {
  FunctionParts parts{.return_type_name = r.type_name(named)};
  std::vector<Node> arguments;
  for (const Node argument : call.arguments()) {
    parts.parameters.push_back(r.variable(Kind::parameter, r.fresh("operand"),
                                          {.type_name = r.type_name(argument.type())}));
    arguments.push_back(r.name(parts.parameters.back()));
  }
  parts.body = r.emitted_block([&] {
    const Node result = r.hoist("result", r.call(call.builtin(), arguments));
    r.emit(r.return_(r.construct(named, {r.member(result, 0), r.member(result, 1)})));
  });
  const Symbol symbol = r.fresh(fmt::format("named_{}", spelling(call.builtin())));
  return r.declare(r.function(symbol, parts)).symbol();
}

}  // namespace

Type builtin_struct_in(Type type) {
  if (type.is(TypeKind::array)) {
    return builtin_struct_in(type.element());
  }
  return type.is_builtin_struct() ? type : Type{};
}

Type declare_equal_struct(Rewriter& r, Type builtin_struct) {
  const Member& first = builtin_struct.members()[0];
  const Member& second = builtin_struct.members()[1];
  const std::string text = fmt::format("struct S {{ {}: {}, {}: {} }}", first.name,
                                       first.type.name(), second.name, second.type.name());
  const std::string_view kind = second.name == "exchanged" ? "Exchange"
                                : second.name == "whole"   ? "Modf"
                                                           : "Frexp";
  const Symbol symbol = r.fresh(fmt::format("{}Result_{}", kind, first.type.name()));
  return r.because(
      "The builtin's own result has a type whose name cannot be written, so this is its twin.",
      [&] { return r.declare(check_snippet(r, text, symbol)).type(); });
}

void name_builtin_struct(Rewriter& r, Type builtin_struct) {
  constexpr std::string_view why = "The builtin's result needs a type whose name can be written.";
  const Type named = declare_equal_struct(r, builtin_struct);
  std::unordered_map<Type, Symbol> wrappers;  // By the type of the first argument.
  r.apply(Contents::everything(), [&](Node node) {
    const bool has_type = node.is_expression() && builtin_struct_in(node.type()) == builtin_struct;
    if (has_type && node.value()) {
      r.because(why);
      return spell_value(r, node.value(), named);
    }
    const Node rewritten = r.descend(node);
    const auto call = rewritten.as<BuiltinCall>();
    if (!has_type || !call) {
      return rewritten;
    }
    r.because(why);
    Symbol& wrapper = wrappers[call.argument(0).type()];
    if (wrapper == Symbol::none) {
      wrapper = r.because("This calls the builtin, and copies its result into the twin.",
                          [&] { return declare_wrapper(r, call, named); });
    }
    return r.call(wrapper, call.arguments());
  });
}

}  // namespace shadestep
