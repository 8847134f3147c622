#include "compiler/hazards/checks.h"

#include <algorithm>
#include <cmath>

#include "compiler/builtins/open_cases.h"
#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep::hazards {
namespace {

constexpr CheckRule bad_index{OffenceCause::index,
                              "`{code}` has the index {a}, and the length is {b}",
                              "test the index before the access, or clamp it"};
constexpr CheckRule bad_view{
    OffenceCause::index, "`{code}` starts at byte {a}, and does not fit in the buffer's {b}", ""};

constexpr std::string_view test_divisor = "test the divisor first, or keep it away from zero";
constexpr CheckRule zero_quotient{OffenceCause::integer_division,
                                  "`{code}` divides {a} by {b}, for which WGSL gives the dividend",
                                  test_divisor};
constexpr CheckRule zero_remainder{OffenceCause::integer_division,
                                   "`{code}` divides {a} by {b}, for which WGSL gives 0",
                                   test_divisor};
constexpr CheckRule zero_float{OffenceCause::not_finite,
                               "`{code}` divides {a} by {b}, for which WGSL leaves the result open",
                               test_divisor};
constexpr CheckRule overflow{
    OffenceCause::not_finite,
    "`{code}` gives {a} from finite numbers, and WGSL lets a device give any value in its place",
    ""};
constexpr CheckRule supplied{
    OffenceCause::supplied,
    "`{code}` is {a} as the shader gets it, and WGSL lets a device assume that numbers are finite",
    "mend the data, or the stage or call that wrote it"};
constexpr CheckRule made_of_bits{
    OffenceCause::made_of_bits,
    "`{code}` gives {a}, and WGSL lets a device assume that numbers are finite",
    "keep bits in a u32, and use a large finite number for infinity"};

constexpr std::string_view clamp_address = "clamp the address, or test it before using the texel";
constexpr std::array texel_reads{
    CheckRule{OffenceCause::texel, "`{name}` asks for mip level {a}, and the texture has {b}",
              clamp_address},
    CheckRule{OffenceCause::texel, "`{name}` reads layer {a}, and the texture has {b}",
              clamp_address},
    CheckRule{OffenceCause::texel, "`{name}` reads sample {a}, and a texel has {b}", clamp_address},
    CheckRule{OffenceCause::texel, "`{name}` reads the texel at {a}, and the size is {b}",
              clamp_address},
};
constexpr std::string_view test_address = "if that is meant, test the address first";
constexpr CheckRule layer_write{
    OffenceCause::dropped_store,
    "`{name}` writes layer {a}, and the texture has {b}, so nothing is stored", test_address};
constexpr CheckRule texel_write{
    OffenceCause::dropped_store,
    "`{name}` writes the texel at {a}, and the size is {b}, so nothing is stored", test_address};

constexpr CheckRule absent_lane{
    OffenceCause::lane, "`{name}` reads lane {a}, and a subgroup has {b} lanes on this device",
    "compare the lane with `subgroup_size` before using the value"};
constexpr CheckRule inactive_lane{
    OffenceCause::lane, "`{name}` reads lane {a}, which is not active",
    "make the call where every invocation comes by, or leave that lane's value unused"};
constexpr CheckRule uneven_distance{
    OffenceCause::lane,
    "`{name}` is given {a} here and {b} in another lane, and all must give the same",
    "`subgroupShuffle` takes a different lane in each invocation"};

constexpr CheckRule huge_angle{
    OffenceCause::precision,
    "`{name}` is given the angle {a}, and WGSL bounds its error only from -pi to pi, so devices "
    "differ",
    "keep the angle small; for random numbers, hash an integer"};
constexpr CheckRule swallowed_term{
    OffenceCause::precision,
    "`{code}` combines {a} and {b}, and the smaller never exceeds the last bit of the larger, so "
    "its whole range is lost",
    "work relative to a nearer origin, or combine the large parts first"};

// From there on, neighbouring angles are 1/256 of a radian apart, or 1/16 in an f16.
float least_huge_angle(Type scalar) { return scalar.is(TypeKind::f16) ? 64 : 32768; }

// Like the 1e-9 of `x + 1e-9`, which is meant to vanish unless x is zero.
bool is_tiny_constant(Node atom) {
  bool is_tiny = static_cast<bool>(atom.value());
  for (uint32_t i = 0; is_tiny && i < atom.type().count(); ++i) {
    is_tiny = std::abs(atom.value()[i].as_float()) < 0x1p-14;
  }
  return is_tiny;
}

bool is_aggregate(Type type) { return type.is(TypeKind::structure) || type.is(TypeKind::array); }

bool holds_only_floats(Type type) { return !is_aggregate(type) && type.scalar().is_float(); }

bool may_overflow(Node operation) {
  if (operation.is(Kind::construct)) {
    return operation.type().scalar().is(TypeKind::f16) &&
           std::ranges::any_of(operands_of(operation), [](Node operand) {
             return !operand.type().scalar().is(TypeKind::f16);
           });
  }
  using enum Builtin;
  static constexpr std::array growing{add,
                                      subtract,
                                      multiply,
                                      divide,
                                      remainder,
                                      acosh,
                                      asinh,
                                      cosh,
                                      cross,
                                      degrees,
                                      determinant,
                                      distance,
                                      dot,
                                      exp,
                                      exp2,
                                      fma,
                                      ldexp,
                                      length,
                                      mix,
                                      normalize,
                                      pow,
                                      reflect,
                                      refract,
                                      sinh,
                                      tan,
                                      tanh,
                                      subgroup_add,
                                      subgroup_mul,
                                      subgroup_inclusive_add,
                                      subgroup_inclusive_mul,
                                      subgroup_exclusive_add,
                                      subgroup_exclusive_mul};
  const std::optional<Builtin> builtin = builtin_of(operation);
  return builtin && std::ranges::count(growing, *builtin) != 0;
}

// How a call finds the lane that it reads, from its own, `a`, and its second argument, `b`.
std::string_view source_lane(Builtin builtin) {
  switch (builtin) {
    case Builtin::subgroup_broadcast:
    case Builtin::subgroup_shuffle:
      return "b";
    case Builtin::subgroup_shuffle_down:
      return "a + b";
    case Builtin::subgroup_shuffle_up:
      return "a - b";
    case Builtin::subgroup_shuffle_xor:
      return "a ^ b";
    case Builtin::quad_broadcast:
      return "(a & ~3u) | b";
    case Builtin::quad_swap_x:
      return "a ^ 1u";
    case Builtin::quad_swap_y:
      return "a ^ 2u";
    case Builtin::quad_swap_diagonal:
      return "a ^ 3u";
    default:
      return {};
  }
}

}  // namespace

bool leaves_open(OffenceCause cause) {
  return cause != OffenceCause::integer_division && cause != OffenceCause::dropped_store &&
         cause != OffenceCause::precision;
}

ValueChecker::ValueChecker(const FlatProgram& flat, const NameFlow& flow, Probe& probe)
    : flat_(flat), probe_(probe), r_(probe.rewriter()), formulas_(r_) {
  SymbolSet inputs;
  for (const Node global : flat.program().globals()) {
    if (global.is(Kind::var) && is_host_visible(global.type().space())) {
      inputs.insert(global.symbol());
    }
  }
  const Function body{flat.program().declaration(flat.body)};
  for (size_t i = 0; i < body.parameters().size(); ++i) {
    if (!Variable{flat.entry().parameters()[i]}.attribute(AttributeKind::builtin)) {
      inputs.insert(body.parameters()[i].symbol());
    }
  }
  from_host_ = flow.downstream(inputs, [](Node declared) {
    const Type type = declared.type();
    return is_aggregate(type.is_memory_view() ? type.element() : type);
  });
}

std::vector<ValueCheck> ValueChecker::checks_of(Node statement) {
  const auto condition = flat_.conditions.find(statement.symbol());
  condition_ = condition == flat_.conditions.end() ? Node{} : condition->second;
  const Node operation = operation_of(statement);
  if (!operation) {
    check_path(Assign{statement}.target());
  } else if (operation.phase() == Phase::runtime) {
    check_path(operation);
    if (const std::optional<Builtin> builtin = builtin_of(operation)) {
      check_builtin(operation, *builtin);
    }
    if (statement.is(Kind::let) && holds_only_floats(statement.type())) {
      check_finite(statement);
    }
    if (const auto sum = operation.as<Binary>()) {
      check_sum(sum);
    }
  }
  return std::exchange(found_, {});
}

void ValueChecker::add(const CheckRule& rule, Node node, Node offends, Node a, Node b,
                       Node acquits) {
  const Node source = flat_.in_source(node);
  if (!source || (offends.value() && offends.value().is_zero())) {
    return;
  }
  const auto if_evaluated = [&](Node holds) {
    return holds && condition_ ? formulas_("a & $T(b)", {holds, condition_}) : holds;
  };
  found_.push_back({{rule, source}, if_evaluated(offends), {a, b}, if_evaluated(acquits)});
}

// The node itself, and the references and pointers among its operands.
void ValueChecker::check_path(Node view) {
  for (const Node operand : operands_of(view)) {
    if (operand.type().is_memory_view()) {
      check_path(operand);
    }
  }
  if (const auto access = view.as<Index>()) {
    check_index(access);
  } else if (view.is(Kind::builtin_call) && view.type().is_memory_view()) {
    check_buffer_view(BuiltinCall{view});
  }
}

// A runtime-sized array has at least one element.
void ValueChecker::check_index(Index access) {
  const Type whole = access.base().type().value_type();
  if (is_below(flat_.definition(access.index()), std::max(whole.count(), 1U))) {
    return;
  }
  const Node length =
      whole.is_runtime_array()
          ? formulas_.named(r_.call(Builtin::array_length, {r_.address_of(access.base())}))
          : r_.u32(whole.count());
  add(bad_index, access, formulas_("u32(a) >= b", {access.index(), length}), access.index(),
      length);
}

void ValueChecker::check_buffer_view(BuiltinCall call) {
  const Node offset = call.argument(1);
  const Node length = formulas_.named(r_.call(Builtin::buffer_length, {call.argument(0)}));
  const Node size = call.builtin() == Builtin::buffer_array_view
                        ? call.argument(2)
                        : r_.u32(static_cast<uint32_t>(buffer_view_end(
                              call.type().element(), std::array{call.argument(0), r_.u32(0)})));
  add(bad_view, call,
      formulas_("(u32(a) > b) | (u32(c) > b - min(u32(a), b))", {offset, length, size}), offset,
      length);
}

void ValueChecker::check_builtin(Node operation, Builtin builtin) {
  const std::span<const Node> operands = operands_of(operation);
  for (const OpenCase& open : open_cases(builtin)) {
    const std::span<const Node> shown = operands.subspan(open.first_shown);
    if (operands[0].type().scalar().is_float()) {
      add({OffenceCause::argument, open.given, open.advice}, operation,
          formulas_(open.condition, operands), shown[0], shown.size() > 1 ? shown[1] : Node{});
    }
  }
  if (builtin == Builtin::divide || builtin == Builtin::remainder) {
    const CheckRule& whole = builtin == Builtin::divide ? zero_quotient : zero_remainder;
    add(operation.type().scalar().is_float() ? zero_float : whole, operation,
        formulas_("a == $T()", {operands[1]}), operands[0], operands[1]);
  } else if (builtin == Builtin::sin || builtin == Builtin::cos || builtin == Builtin::tan) {
    const Node least = r_.f32(least_huge_angle(operation.type().scalar()));
    add(huge_angle, operation, formulas_("abs(a) >= $T($F(b))", {operands[0], least}), operands[0]);
  } else if (builtin == Builtin::texture_load || builtin == Builtin::texture_store ||
             builtin == Builtin::texture_dimensions) {
    check_texel(BuiltinCall{operation});
  } else if (!source_lane(builtin).empty()) {
    check_lane(BuiltinCall{operation});
  }
}

// The functions that sample clamp their level and their layer.
void ValueChecker::check_texel(BuiltinCall call) {
  const TextureArguments given = texture_arguments(call);
  const auto check = [&](const CheckRule& rule, Node address, Builtin query, Node level = {}) {
    if (address && !is_below(address, 1)) {
      const Node size = formulas_.named(level ? r_.call(query, {given.texture, level})
                                              : r_.call(query, {given.texture}));
      add(rule, call, formulas_("any($U(a) >= b)", {address, size}), address, size);
    }
  };
  const auto& [level_read, layer_read, sample_read, texel_read] = texel_reads;
  const bool writes = call.builtin() == Builtin::texture_store;
  check(level_read, given.level, Builtin::texture_num_levels);
  check(writes ? layer_write : layer_read, given.array_index, Builtin::texture_num_layers);
  check(sample_read, given.sample_index, Builtin::texture_num_samples);
  check(writes ? texel_write : texel_read, given.coords, Builtin::texture_dimensions, given.level);
}

void ValueChecker::check_lane(BuiltinCall call) {
  constexpr std::string_view is_among = "((b[(a >> 5u) & 3u] >> (a & 31u)) & 1u) != 0u";
  const Type word = Store::basic(TypeKind::u32);
  const Builtin builtin = call.builtin();
  const Node given = call.arguments().size() > 1 ? as_unsigned(r_, call.argument(1)) : r_.u32(0);
  const Node source =
      formulas_.named(formulas_(source_lane(builtin), {subgroup_fact(lane_, word), given}));
  const Node lanes = subgroup_fact(lanes_, word);
  const Node active = formulas_.named(r_.call(Builtin::subgroup_ballot, {r_.boolean(true)}));
  Node is_expected = formulas_("a < b", {source, lanes});
  // A ballot need not count a helper, which still has its place in a quad.
  if (builtin >= Builtin::quad_broadcast && flat_.entry().stage() == Stage::fragment) {
    is_expected = formulas_(is_among, {source, subgroup_fact(first_active_, active.type())});
  }
  if (!given.value() && builtin != Builtin::subgroup_shuffle) {
    const Node first = formulas_.named(r_.call(Builtin::subgroup_broadcast_first, {given}));
    add(uneven_distance, call, formulas_("a != b", {given, first}), given, first);
  }
  const Node shown = formulas_("i32(a)", {source});
  add(absent_lane, call, formulas_("a >= b", {source, lanes}), shown, lanes);
  add(inactive_lane, call,
      formulas_("a & !b", {is_expected, formulas_(is_among, {source, active})}), shown);
}

Node ValueChecker::subgroup_fact(Symbol& variable, Type type) {
  variable = variable == Symbol::none ? probe_.declare_private("probe_subgroup", type) : variable;
  return r_.load(r_.name(variable));
}

std::vector<Node> ValueChecker::prologue(FunctionParts& entry) {
  std::vector<Node> statements;
  for (const auto& [variable, input] : {std::pair(lane_, BuiltinValue::subgroup_invocation_id),
                                        std::pair(lanes_, BuiltinValue::subgroup_size)}) {
    if (variable != Symbol::none) {
      statements.push_back(
          r_.assign(r_.name(variable), probe_.input(entry, input, Store::basic(TypeKind::u32))));
    }
  }
  if (first_active_ != Symbol::none) {
    statements.push_back(
        r_.assign(r_.name(first_active_), r_.call(Builtin::subgroup_ballot, {r_.boolean(true)})));
  }
  return statements;
}

// Any smaller term but zero offends, and one that is large enough to count acquits the sum.
void ValueChecker::check_sum(Binary sum) {
  const Type type = sum.type();
  if ((sum.op() != Builtin::add && sum.op() != Builtin::subtract) || !type.scalar().is_float() ||
      type.is(TypeKind::matrix) || is_tiny_constant(sum.left()) || is_tiny_constant(sum.right())) {
    return;
  }
  const Node left = formulas_.widened(sum.left(), type);
  const Node right = formulas_.widened(sum.right(), type);
  const Node smaller = formulas_.named(formulas_("$F(min(abs(a), abs(b)))", {left, right}));
  const Node last_bit = r_.f32(type.scalar().is(TypeKind::f16) ? 0x1p-10F : 0x1p-23F);
  add(swallowed_term, sum, formulas_("a > $T()", {smaller}), sum.left(), sum.right(),
      formulas_("c > $F(max(abs(a), abs(b))) * d", {left, right, smaller, last_bit}));
}

// A NaN or an Inf in a term stays in the sum or product, so only the outermost is checked.
void ValueChecker::check_finite(Node let) {
  const Node operation = operation_of(let);
  const std::optional<Builtin> builtin = builtin_of(operation);
  const Node root = root_name(operation);
  const bool is_supplied = (root && from_host_.contains(root.symbol())) ||
                           calls_builtin(operation, BuiltinFlag::texture) ||
                           builtin == Builtin::unpack2x16float;
  const bool is_bitcast = builtin == Builtin::bitcast;
  if (!is_supplied && !is_bitcast &&
      (!may_overflow(operation) || flat_.inner_terms.contains(let.symbol()))) {
    return;
  }
  const Node value = as_vector(r_.name(let));
  Node offends = is_not_finite(value);
  offends = let.type().is(TypeKind::matrix) ? formulas_("any(a)", {offends}) : offends;
  if (is_supplied || is_bitcast) {
    add(is_bitcast ? made_of_bits : supplied, operation, offends, value);
  } else {
    add(overflow, operation, formulas_("a & $T(b)", {offends, all_finite(operation)}), value);
  }
}

// A matrix as the sum of its columns, which is not finite if one of them is not.
Node ValueChecker::as_vector(Node floats) {
  if (!floats.type().is(TypeKind::matrix)) {
    return floats;
  }
  Node sum;
  for (uint32_t i = 0; i < floats.type().count(); ++i) {
    const Node column = formulas_("$F(a) * 0.25", {r_.part(floats, i)});
    sum = sum ? r_.binary(Builtin::add, sum, column) : column;
  }
  return formulas_.named(sum);
}

// By its bits, since a driver may assume that arithmetic is finite.
Node ValueChecker::is_not_finite(Node floats) {
  return formulas_("(bitcast<$U>($F(a)) & $U(0x7f800000)) == $U(0x7f800000)", {floats});
}

// Of its operands, and theirs where they are inner terms.
Node ValueChecker::all_finite(Node operation) {
  Node all = r_.boolean(true);
  for (const Node operand : operands_of(operation)) {
    if (!operand.value() && operand.type().scalar().is_float()) {
      const Node one = flat_.inner_terms.contains(operand.symbol())
                           ? all_finite(flat_.definition(operand))
                           : formulas_("!any(a)", {is_not_finite(as_vector(operand))});
      all = all.value() ? one : r_.binary(Builtin::bit_and, all, one);
    }
  }
  return all;
}

}  // namespace shadestep::hazards
