#include "compiler/instrument/nudges.h"

#include <fmt/format.h>

#include "compiler/instrument/allowed_error.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/snippets.h"

namespace shadestep {
namespace {

constexpr std::string_view dice_text =
    "struct S { lean: vec4f, gain: f32, seed: u32, value_mask: u32, mip_levels: f32 }";

// Equal values move alike, so a vertex that two triangles share stays shared. Finiteness is told by
// the bits, since a driver may assume it of arithmetic.
constexpr std::string_view nudge_text = R"(
fn f(site: u32, v: {F}, bound: {F}) -> {F} {{
  var h = (bitcast<{U}>(v) & {U}(dice.value_mask)) + vec4u(0, 1, 2, 3).{lanes} + site + dice.seed;
  h = (h ^ (h >> {U}(16))) * 0x7feb352du;
  h = (h ^ (h >> {U}(15))) * 0x846ca68bu;
  let random = {F}(h >> {U}(8)) * 0x1p-23 - 1;
  let moved = v + bound * clamp(dice.lean.{lanes} + dice.gain * random, {F}(-1), {F}(1));
  return select(moved, v, (bitcast<{U}>(moved) & {U}(0x7f800000)) == {U}(0x7f800000));
}})";

// What was between 0 and 1 stays there.
constexpr std::string_view filtered_text = R"(
fn f(site: u32, v: {F}) -> {F} {{
  let moved = nudge(site, v, {step:e}f * max(abs(v), {F}(1)));
  return select(moved, saturate(moved), v == saturate(v));
}})";

constexpr std::string_view position_text = R"(
fn f(site: u32, v: vec4f) -> vec4f {{
  let grid = vec2f({0:.8e}, {1:.8e});
  let cell = v.xy / v.w * grid;
  let snap = select(abs(v.w) / grid, vec2f(), {2} && all(cell == round(cell)));
  return nudge(site, v, vec4f(snap, 0x1p-21 * abs(v.z) * f32(v.z != v.w), 0));
}})";

Type lanes_of(TypeKind scalar, Type shape) {
  return Store::vector(Store::basic(scalar), shape.count());
}

std::string floats_like(Type type) {
  return type.is(TypeKind::matrix) ? fmt::format("mat{}x{}f", type.count(), type.rows())
                                   : lanes_of(TypeKind::f32, type).name();
}

bool holds_floats(Type type) {
  return (type.is_scalar() || type.is(TypeKind::vector)) && type.scalar().is_float();
}

// WGSL that declares `name` as the f32 form of `given`, and `magnitude` as its absolute value. It
// sets `rounded` if the last bits are in use, without which arithmetic on it is taken to be exact.
std::string describe_operand(char name, char magnitude, std::string_view given, Type type) {
  const bool is_matrix = type.is(TypeKind::matrix);
  const std::string bits = lanes_of(TypeKind::u32, is_matrix ? type.element() : type).name();
  std::string text = fmt::format("let {} = {}({});", name, floats_like(type), given);
  std::vector<std::string> columns;
  for (uint32_t i = 0; i < (is_matrix ? type.count() : 1); ++i) {
    const std::string column = is_matrix ? fmt::format("{}[{}]", name, i) : std::string(1, name);
    columns.push_back(fmt::format("abs({})", column));
    text += fmt::format("rounded |= any((bitcast<{0}>({1}) & {0}({2})) != {0}());", bits, column,
                        type.scalar().is(TypeKind::f16) ? 0xffff : 0xff);
  }
  return text +
         fmt::format("let {} = {}({});", magnitude, floats_like(type), fmt::join(columns, ", "));
}

class Nudger {
 public:
  Nudger(Rewriter& r, BindingPoint dice, const Coarseness& coarseness)
      : r_(r), point_(dice), coarseness_(coarseness) {}

  void run() {
    r_.apply(Kind::function | Kind::binary | Kind::compound_assign | Kind::builtin_call |
                 Kind::construct,
             [&](Node node) { return rewrite(node); });
    r_.apply(Kind::return_, [&](Node node) {
      return node.is(Kind::return_) && r_.enclosing_function().stage() == Stage::vertex
                 ? r_.return_(rasterized(r_.enclosing_function(), Return{node}.result()))
                 : r_.descend(node);
    });
  }

 private:
  Node rewrite(Node node) {
    if (node.is_expression() && node.phase() != Phase::runtime) {
      return node;
    }
    const Node rebuilt = r_.descend(node);
    if (const auto binary = rebuilt.as<Binary>()) {
      return operation(binary, binary.op(), binary.children());
    }
    if (const auto update = rebuilt.as<CompoundAssign>();
        update && holds_floats(update.target().type().value_type()) &&
        !update.target().contains(Trait::effect)) {
      const Node value = r_.binary(update.op(), update.target(), update.source());
      return r_.assign(update.target(), operation(value, update.op(), value.children()));
    }
    if (narrows(rebuilt)) {
      return r_.with_child(rebuilt, 1, by_last_place(rebuilt.child(1), 0x1p-11, 0x1fff));
    }
    if (const auto call = rebuilt.as<BuiltinCall>()) {
      return has_flag(call.builtin(), BuiltinFlag::texture)
                 ? sample(call)
                 : operation(call, call.builtin(), call.arguments());
    }
    return rebuilt;
  }

  // From f32 to f16, which may round either way.
  static bool narrows(Node node) {
    if (const auto call = node.as<BuiltinCall>()) {
      return call.builtin() == Builtin::pack2x16float || call.builtin() == Builtin::quantize_to_f16;
    }
    return node.is(Kind::construct) && node.children().size() == 2 && holds_floats(node.type()) &&
           node.type().scalar().is(TypeKind::f16) &&
           node.child(1).type().scalar().is(TypeKind::f32);
  }

  Node operation(Node node, Builtin builtin, std::span<const Node> operands) {
    const std::string_view bound = allowed_error(builtin);
    if (bound.empty() || !holds_floats(node.type())) {
      return node;
    }
    std::string parameters;
    std::string described;
    std::vector<std::string> names;
    for (size_t i = 0; i < operands.size(); ++i) {
      names.push_back(fmt::format("given{}", i));
      parameters += fmt::format(", {}: {}", names[i], operands[i].type().name());
      described += describe_operand("abc"[i], "ABC"[i], names[i], operands[i].type());
    }
    const std::string exact = node.is(Kind::binary)
                                  ? fmt::format("given0 {} given1", spelling(builtin))
                                  : fmt::format("{}({})", spelling(builtin), fmt::join(names, ","));
    return call_helper(
        fmt::format(
            "fn f(site: u32{0}) -> {1} {{ {2} var rounded = false; {3} {4}"
            "let rounding = select(0, ulp, rounded); return {1}(nudge(site, v, {5}({6}))); }}",
            parameters, node.type().name(), error_constants(node.type().scalar()), described,
            describe_operand('v', 'V', exact, node.type()), floats_like(node.type()), bound),
        node.type(), operands);
  }

  // By a share of itself, unless the bits of `mask` are all zero.
  Node by_last_place(Node value, double share, uint32_t mask) {
    return call_helper(fmt::format("fn f(site: u32, v: {0}) -> {0} {{ let w = {1}(v);"
                                   "let rounded = (bitcast<{2}>(w) & {2}({3})) != {2}();"
                                   "return {0}(nudge(site, w, {1}(rounded) * abs(w) * {4:e}f)); }}",
                                   value.type().name(), floats_like(value.type()),
                                   lanes_of(TypeKind::u32, value.type()).name(), mask, share),
                       value.type(), {value});
  }

  Node by_amount(Node value, Node amount) {
    return r_.call(nudge_for(value.type()), {site(), value, r_.construct(value.type(), {amount})});
  }

  Node sample(BuiltinCall call) {
    const TextureArguments given = texture_arguments(call);
    if (!given.sampler) {
      return call;
    }
    const Type texture = given.texture.type();
    const bool has_level = given.level && given.level.type().is_float();
    Builtin builtin = call.builtin();
    std::vector<Node> arguments;
    for (const Node argument : call.arguments()) {
      arguments.push_back(
          argument == given.coords ? coordinates(given)
          : argument == given.level && has_level
              ? by_amount(argument, r_.f32(static_cast<float>(coarseness_.level_step)))
          : argument == given.bias ? by_amount(argument, mip_levels())
          : argument == given.ddx || argument == given.ddy
              ? r_.binary(Builtin::multiply, argument, r_.call(Builtin::exp2, {level_error()}))
              : argument);
    }
    if (builtin == Builtin::texture_sample && texture.texture_kind() == TextureKind::sampled &&
        texture.dimension() != TextureDimension::d1) {
      builtin = Builtin::texture_sample_bias;
      arguments.insert(arguments.end() - (given.offset ? 1 : 0), level_error());
    }
    const Node sampled = r_.call(builtin, arguments);
    if (builtin == Builtin::texture_gather || builtin == Builtin::texture_gather_compare) {
      return sampled;
    }
    return call_helper(fmt::format(filtered_text, fmt::arg("F", sampled.type().name()),
                                   fmt::arg("step", coarseness_.filter_step)),
                       sampled.type(), {sampled});
  }

  Node coordinates(const TextureArguments& given) {
    Node size = r_.call(Builtin::texture_dimensions, {given.texture});
    // A cube's coordinates are a direction, which crosses a face from -1 to 1.
    const bool is_cube = size.type().count() != given.coords.type().count();
    size = is_cube ? r_.dot(size, "x") : size;
    const Node step = r_.f32(static_cast<float>(coarseness_.coordinate_step * (is_cube ? 2 : 1)));
    return by_amount(given.coords,
                     r_.binary(Builtin::divide, step,
                               r_.construct(lanes_of(TypeKind::f32, size.type()), {size})));
  }

  Node mip_levels() { return r_.dot(r_.name(dice()), "mip_levels"); }
  Node level_error() { return by_amount(r_.f32(0), mip_levels()); }

  // The position snaps to a grid, and interpolating the rest rounds it a few times.
  Node rasterized(Function entry, Node result) {
    const auto output = [&](Node attributes, Node value) {
      if (is_builtin(attributes, BuiltinValue::position)) {
        return call_helper(fmt::format(position_text, 1 / coarseness_.vertex_step[0],
                                       1 / coarseness_.vertex_step[1], coarseness_.exact_on_grid),
                           value.type(), {value});
      }
      const Attribute way = find_attribute(attributes, AttributeKind::interpolate);
      return holds_floats(value.type()) && (!way || way.interpolation() != Interpolation::flat)
                 ? by_last_place(value, 0x1p-21, UINT32_MAX)
                 : value;
    };
    if (!entry.type().is(TypeKind::structure)) {
      return output(entry.return_attributes(), result);
    }
    std::vector<Node> members = members_of(r_, result, "result");
    const Node structure = r_.declaration(entry.type().symbol());
    for (size_t i = 0; i < members.size(); ++i) {
      members[i] = output(Variable{structure.child(i)}.attributes(), r_.load(members[i]));
    }
    return r_.construct(entry.type(), members);
  }

  Node site() { return r_.u32(++sites_ * 0x9e3779b1U); }

  Symbol dice() {
    if (dice_ == Symbol::none) {
      dice_ = snippets_.declare_buffer("dice", "nudge_dice", point_, AddressSpace::uniform,
                                       snippets_.declare("NudgeDice", dice_text).type());
    }
    return dice_;
  }

  Symbol nudge_for(Type type) {
    dice();
    const std::string text = fmt::format(nudge_text, fmt::arg("F", floats_like(type)),
                                         fmt::arg("U", lanes_of(TypeKind::u32, type).name()),
                                         fmt::arg("lanes", std::string_view("xyzw", type.count())));
    return snippets_.declare("nudge", text).symbol();
  }

  // `text` takes a site and then the arguments, and may call `nudge` on values shaped as `type`.
  Node call_helper(const std::string& text, Type type, Nodes arguments) {
    std::vector<Node> all{site()};
    all.insert(all.end(), arguments.begin(), arguments.end());
    snippets_.expose("nudge", nudge_for(type));
    return snippets_.call("nudge", text, all);
  }

  Rewriter& r_;
  BindingPoint point_;
  Coarseness coarseness_;
  Symbol dice_ = Symbol::none;
  uint32_t sites_ = 0;
  Snippets snippets_{r_};
};

}  // namespace

Program add_nudges(const Program& step, BindingPoint dice, const Coarseness& coarseness) {
  Rewriter r(std::make_shared<Store>(step.store()), step);
  Nudger(r, dice, coarseness).run();
  return r.finish();
}

}  // namespace shadestep
