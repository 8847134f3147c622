#include "compiler/spirv/expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "compiler/builtins/table.h"
#include "compiler/spirv/arithmetic.h"
#include "compiler/spirv/buffer_views.h"
#include "compiler/spirv/cooperation.h"
#include "compiler/spirv/textures.h"
#include "compiler/tree/walk.h"

namespace shadestep::spirv {
namespace {

// Whether evaluating it needlessly costs little and can do no harm.
bool is_harmless(Node expression) {
  if (expression.value()) {
    return true;
  }
  const auto binary = expression.as<Binary>();
  if (binary && (binary.op() == Builtin::divide || binary.op() == Builtin::remainder)) {
    return false;
  }
  const Contents simple =
      Kind::name | Kind::load | Kind::member | Kind::swizzle | Kind::unary | Kind::binary;
  return expression.is(simple) && std::ranges::all_of(expression.children(), is_harmless);
}

}  // namespace

bool needs_memory(Index index) {
  const Type base = index.base().type();
  return !index.index().value() && (base.is(TypeKind::array) || base.is(TypeKind::matrix));
}

Operand Expressions::value(Node expression) {
  if (expression.value()) {
    return code_.constant(expression.value());
  }
  const OriginScope scope(code_.assembly(), expression);
  const Type type = expression.type();
  switch (expression.kind()) {
    case Kind::name: {
      const BoundSymbol& binding = variables_[expression.symbol()];
      return binding.in_memory ? load(code_, place(expression)) : Operand{binding.id, type};
    }
    case Kind::load:
      return load(code_, place(expression.child(0)));
    case Kind::convert:
      return write_conversion(code_, value(expression.child(0)), type);
    case Kind::unary: {
      const Operand operand = value(expression.child(0));
      return write_function(code_, Unary{expression}.op(), type, {&operand, 1});
    }
    case Kind::binary: {
      const Binary binary{expression};
      if (binary.short_circuits()) {
        return short_circuit(binary);
      }
      const Operand left = value(binary.left());
      return write_binary(code_, binary.op(), type, left, value(binary.right()));
    }
    case Kind::index:
    case Kind::member:
    case Kind::swizzle:
      return access(Accessor{expression});
    case Kind::construct:
      return write_constructor(code_, type, values(Construct{expression}.arguments()));
    case Kind::call:
      return call(Call{expression});
    case Kind::builtin_call:
      return builtin_call(BuiltinCall{expression});
    default:
      throw std::logic_error(fmt::format("a {} has no value", spelling(expression.kind())));
  }
}

std::vector<Operand> Expressions::values(std::span<const Node> expressions) {
  std::vector<Operand> operands;
  operands.reserve(expressions.size());
  for (const Node expression : expressions) {
    operands.push_back(value(expression));
  }
  return operands;
}

Address Expressions::place(Node expression) {
  while (expression.is(Kind::address_of | Kind::deref)) {
    expression = expression.child(0);
  }
  const OriginScope scope(code_.assembly(), expression);
  const Type type = expression.type();
  if (const Value constant = expression.value()) {
    const Node named = expression.is(Kind::convert) ? expression.child(0) : expression;
    const std::string_view name = named.is(Kind::name) ? program_.name(named) : "table";
    return {.variable = code_.constants().table(constant, name),
            .storage = spv::StorageClassPrivate,
            .type = type};
  }
  if (expression.is(Kind::load) && type.is_handle()) {
    return place(expression.child(0));
  }
  if (expression.is(Kind::name) && variables_[expression.symbol()].in_memory) {
    return variables_.place(expression);
  }
  if (const auto index = expression.as<Index>()) {
    Address whole = place(index.base());
    return element_of(code_, std::move(whole), value(index.index()));
  }
  if (const auto member = expression.as<MemberAccess>()) {
    return part_of(code_, place(member.base()), member.index());
  }
  if (const auto swizzle = expression.as<Swizzle>()) {
    return swizzle_of(code_, place(swizzle.base()), swizzle.components());
  }
  return type.is(TypeKind::pointer) ? view(BuiltinCall{expression})
                                    : spill(code_, value(expression));
}

// Whether this value is best read from memory: it is a part of something that is there already, or
// that has to go there.
bool Expressions::is_in_memory(Node expression) {
  while (expression.is(Kind::index | Kind::member) && !expression.value()) {
    if (expression.is(Kind::index) && needs_memory(expression.as<Index>())) {
      return true;
    }
    expression = expression.child(0);
  }
  return expression.is(Kind::name) && variables_[expression.symbol()].in_memory;
}

Operand Expressions::access(Accessor accessor) {
  if (is_in_memory(accessor)) {
    return load(code_, place(accessor));
  }
  const Operand base = value(accessor.base());
  if (const auto member = accessor.as<MemberAccess>()) {
    return code_.extract(base, member.index());
  }
  if (const auto swizzle = accessor.as<Swizzle>()) {
    const Components chosen = swizzle.components();
    return code_.shuffle(
        base, std::vector<uint32_t>(chosen.at.begin(), chosen.at.begin() + chosen.count));
  }
  const Node index = accessor.as<Index>().index();
  if (index.value()) {
    return code_.extract(base, static_cast<uint32_t>(index.value().as_int()));
  }
  return code_.op(spv::OpVectorExtractDynamic, accessor.type(), {base.id, value(index).id});
}

Operand Expressions::short_circuit(Binary binary) {
  const bool both = binary.op() == Builtin::logical_and;
  const Operand left = value(binary.left());
  if (left.constant) {
    return left.constant.as_bool() == both ? value(binary.right()) : left;
  }
  if (is_harmless(binary.right())) {
    return code_.op(both ? spv::OpLogicalAnd : spv::OpLogicalOr, bool_type(),
                    {left.id, value(binary.right()).id});
  }
  const Id after_left = code_.block();
  const Id undecided = code_.new_label();
  const Id merge = code_.new_label();
  code_.effect(spv::OpSelectionMerge, {merge, spv::SelectionControlMaskNone});
  code_.end_block(spv::OpBranchConditional,
                  {left.id, both ? undecided : merge, both ? merge : undecided});
  code_.begin_block(undecided);
  const Operand right = value(binary.right());
  const Id after_right = code_.block();
  code_.branch(merge);
  code_.begin_block(merge);
  return code_.op(spv::OpPhi, bool_type(), {left.id, after_left, right.id, after_right});
}

Operand Expressions::call(Call call) {
  std::vector<Id> operands = {variables_[call.symbol()].id};
  for (const Node argument : call.arguments()) {
    const bool by_pointer = argument.type().is(TypeKind::pointer) || argument.type().is_handle();
    operands.push_back(by_pointer ? pointer_to(code_, place(argument)) : value(argument).id);
  }
  return code_.op(spv::OpFunctionCall, call.type(), operands);
}

Operand Expressions::builtin_call(BuiltinCall call) {
  const Builtin builtin = call.builtin();
  switch (builtin) {
    case Builtin::array_length:
      return array_length(call.argument(0));
    case Builtin::buffer_length:
      return buffer_length(call.argument(0));
    case Builtin::buffer_size:
      return variables_.bound_size(root_name(call.argument(0)).symbol());
    case Builtin::sampler_of:
    case Builtin::comparison_sampler_of:
      throw Unsupported(call.span(), "this sampler can be used only with its own combined texture");
    case Builtin::workgroup_uniform_load:
      return write_uniform_load(code_, call.type(), place(call.argument(0)));
    default:
      break;
  }
  if (has_flag(builtin, BuiltinFlag::barrier)) {
    write_barrier(code_, builtin);
    return {};
  }
  if (has_flag(builtin, BuiltinFlag::atomic)) {
    const Address atomic = place(call.argument(0));
    return write_atomic(code_, builtin, call.type(), atomic, values(call.arguments().subspan(1)));
  }
  if (has_flag(builtin, BuiltinFlag::texture)) {
    return texture_call(call);
  }
  const std::vector<Operand> arguments = values(call.arguments());
  return has_flag(builtin, BuiltinFlag::subgroup)
             ? write_subgroup(code_, builtin, call.type(), arguments)
             : write_function(code_, builtin, call.type(), arguments);
}

// A combined texture is loaded as a sampled image, and its sampler needs no operand.
Operand Expressions::texture_call(BuiltinCall call) {
  const Node texture = *std::ranges::find_if(
      call.arguments(), [](Node argument) { return argument.type().is(TypeKind::texture); });
  const Symbol variable = root_name(texture).symbol();
  if (!variables_[variable].combined) {
    return write_texture(code_, call, values(call.arguments()), false);
  }
  std::vector<Operand> arguments;
  for (const Node argument : call.arguments()) {
    if (argument == texture) {
      const Id type = code_.types().sampled_image(texture.type());
      arguments.push_back(
          {code_.result(spv::OpLoad, type, {variables_[variable].id}), texture.type()});
    } else if (!argument.type().is_handle()) {
      arguments.push_back(value(argument));
    } else if (argument.is(Kind::builtin_call) &&
               root_name(BuiltinCall{argument}.argument(0)).symbol() == variable) {
      arguments.emplace_back();
    } else {
      throw Unsupported(argument.span(), "a combined texture takes only its own sampler");
    }
  }
  return write_texture(code_, call, arguments, true);
}

Operand Expressions::array_length(Node pointer) {
  if (!pointer.contains(Kind::builtin_call)) {
    return variables_.array_length(root_name(pointer).symbol());
  }
  const Address array = place(pointer);
  const auto stride = static_cast<uint32_t>(array.type.stride());
  return code_.op(spv::OpUDiv, u32_type(), {array.view->size, code_.u32(stride)});
}

Operand Expressions::buffer_length(Node pointer) {
  const Node name = root_name(pointer);
  for (const Type buffer : {pointer.type().element(), name.type().element()}) {
    if (buffer.extent() == Extent::fixed) {
      return {code_.u32(buffer.count()), u32_type()};
    }
  }
  return variables_.buffer_length(name.symbol());
}

Address Expressions::view(BuiltinCall call) {
  const Type viewed = call.type().element();
  Address buffer = place(call.argument(0));
  const Id asked = write_conversion(code_, value(call.argument(1)), u32_type()).id;
  const Id offset =
      code_.op(spv::OpBitwiseAnd, u32_type(), {asked, code_.u32(~(viewed.align() - 1))}).id;
  Id size = 0;
  if (call.builtin() == Builtin::buffer_array_view) {
    size = write_conversion(code_, value(call.argument(2)), u32_type()).id;
  } else if (viewed.has(TypeTrait::has_runtime_extent)) {
    size = code_.op(spv::OpISub, u32_type(), {buffer_length(call.argument(0)).id, offset}).id;
  }
  buffer.view = {.offset = offset, .size = size, .word_count = word_count(buffer.type)};
  buffer.type = viewed;
  return buffer;
}

}  // namespace shadestep::spirv
