// It runs the entry point on sets of influences in place of values. Both sides of a branch run, a
// loop runs until its variables gain no more, and so does the whole entry point for the memory that
// invocations share.

#include "compiler/analysis/influences.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/analysis/influenced.h"
#include "compiler/builtins/table.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr uint64_t most_followed_nodes = 1'000'000;
constexpr uint32_t most_followed_depth = 400;
constexpr size_t most_named_members = 2048;

struct TooMuchToFollow {};

bool asks_for_size(Builtin builtin) {
  using enum Builtin;
  constexpr Builtin queries[] = {array_length,       buffer_length,      buffer_size,
                                 texture_dimensions, texture_num_layers, texture_num_levels,
                                 texture_num_samples};
  return std::ranges::count(queries, builtin) != 0;
}

class InfluenceFinder {
 public:
  InfluenceFinder(const Program& program, Function entry) : program_(program), entry_(entry) {}

  Influences run() {
    try {
      do {
        shallowest_gain_ = UINT32_MAX;
        run_entry();
      } while (shallowest_gain_ == shared_depth);
    } catch (TooMuchToFollow) {
      give_up();
    }
    return std::move(found_);
  }

 private:
  static constexpr uint32_t shared_depth = 0;
  static constexpr uint32_t entry_depth = 1;

  struct InfluencedVar {
    Influenced contents;
    uint32_t depth = 0;  // How many branches, loops and calls lie around its declaration.
  };

  InfluenceSet influence(InfluenceKind kind, Node declaration, std::string path = "") {
    const auto [at, is_new] =
        numbers_.try_emplace({kind, declaration ? declaration.id() : 0, path}, found_.all.size());
    if (is_new) {
      found_.all.push_back({kind, declaration, std::move(path)});
    }
    return InfluenceSet().set(at->second % InfluenceSet().size());
  }

  Influenced host_contents(Node variable, Type type, const std::string& path) {
    if (type.is(TypeKind::array)) {
      return host_contents(variable, type.element(), path + "[]");
    }
    if (!type.is(TypeKind::structure) || found_.all.size() > most_named_members) {
      return {influence(InfluenceKind::contents, variable, path)};
    }
    Influenced contents;
    for (const Member& member : type.members()) {
      contents.members.push_back(
          host_contents(variable, member.type, path + "." + std::string(member.name)));
    }
    return contents;
  }

  InfluencedVar& memory_of(Node declaration) {
    if (!memory_.contains(declaration)) {
      const Variable global{declaration};
      const bool is_private = global.space() == AddressSpace::private_;
      Influenced first = is_private || global.space() == AddressSpace::workgroup
                             ? evaluate(global.initializer()).value
                             : host_contents(global, global.store_type(), "");
      memory_[declaration] = {std::move(first), is_private ? entry_depth : shared_depth};
    }
    return memory_.at(declaration);
  }

  Influenced stage_input(Node declaration) {
    if (!declaration.type().is(TypeKind::structure)) {
      InfluenceSet set = influence(InfluenceKind::input, declaration);
      if (const Attribute size = entry_.attribute(AttributeKind::workgroup_size)) {
        set |= evaluate_all(size.arguments());
      }
      return {set};
    }
    Influenced input;
    for (const Node member : program_.declaration(declaration.type().symbol()).children()) {
      input.members.push_back(stage_input(member));
    }
    return input;
  }

  void run_entry() {
    std::erase_if(memory_, [](const auto& each) { return each.second.depth != shared_depth; });
    conditions_ = {};
    outer_.reset();
    for (const Node parameter : entry_.parameters()) {
      named_[parameter] = {stage_input(parameter)};
    }
    execute(entry_.body());
    if (!entry_.return_type_name() || !entry_.type().is(TypeKind::structure)) {
      found_.outputs[entry_] = result_.flat();
      return;
    }
    const std::span<const Node> members = program_.declaration(entry_.type().symbol()).children();
    for (size_t i = 0; i < members.size(); ++i) {
      found_.outputs[members[i]] = result_.member(i).flat();
    }
  }

  void give_up() {
    for (const Node global : reachable_globals(program_, entry_)) {
      if (global.is(Kind::override_)) {
        influence(InfluenceKind::contents, global);
      } else if (const auto variable = global.as<Variable>();
                 global.is(Kind::var) && variable.attribute(AttributeKind::binding)) {
        memory_of(global);
        influence(InfluenceKind::size, global);
      } else if (global.is(Kind::var) && variable.space() == AddressSpace::immediate) {
        memory_of(global);
      }
    }
    found_ = {std::move(found_.all)};
  }

  void count_node() {
    if (++followed_ > most_followed_nodes || depth_ > most_followed_depth) {
      throw TooMuchToFollow{};
    }
  }

  void note(Node node, const InfluenceSet& value, const InfluenceSet& address = {}) {
    NodeInfluences& noted = found_.nodes[node];
    noted.value |= value;
    noted.address |= address;
    noted.control |= conditions_.all() | outer_;
  }

  Influenced read(const InfluencedOperand& view) {
    return view.read_from(memory_of(view.variable).contents);
  }

  void write(Node store, const InfluencedOperand& view, Influenced value) {
    InfluencedVar& memory = memory_of(view.variable);
    Influenced* part = &view.part_of(memory.contents);
    if (memory.depth == depth_ && !view.is_indexed) {
      *part = std::move(value);
      return;
    }
    value = view.is_reinterpreted ? Influenced{value.flat()} : value;
    value.whole |= view.address | conditions_.all();
    value.whole |= memory.depth < function_depth_ ? outer_ : InfluenceSet();
    if (part->absorb(value)) {
      shallowest_gain_ = std::min(shallowest_gain_, memory.depth);
    }
    const HostStore made{store, view.variable};
    if (Variable{view.variable}.attribute(AttributeKind::binding) &&
        std::ranges::count(found_.stores, made) == 0) {
      found_.stores.push_back(made);
    }
  }

  // ---- Expressions

  InfluenceSet evaluate_all(std::span<const Node> expressions) {
    InfluenceSet set;
    for (const Node each : expressions) {
      set |= evaluate(each).value.flat();
    }
    return set;
  }

  InfluencedOperand evaluate(Node node) {
    if (!node || !node.is_expression() || node.phase() == Phase::constant) {
      return {};
    }
    count_node();
    InfluencedOperand result = follow(node);
    note(node, result.value.flat(), result.address);
    if (!result.variable) {
      result.address.reset();
    }
    return result;
  }

  InfluencedOperand follow(Node node) {
    switch (node.kind()) {
      case Kind::name:
        return follow_name(program_.declaration(node.symbol()));
      case Kind::address_of:
      case Kind::deref:
        return evaluate(node.child(0));
      case Kind::load: {
        InfluencedOperand view = evaluate(node.child(0));
        return node.type().is_handle() || !view.variable
                   ? view
                   : InfluencedOperand{.value = read(view), .address = view.address};
      }
      case Kind::index:
      case Kind::member:
      case Kind::swizzle:
        return follow_access(Accessor{node});
      case Kind::construct:
        return {follow_construct(Construct{node})};
      case Kind::call:
        return {follow_call(Call{node})};
      case Kind::builtin_call:
        return follow_builtin(BuiltinCall{node});
      default:
        break;
    }
    if (const auto binary = node.as<Binary>(); binary && binary.short_circuits()) {
      InfluenceSet set = evaluate(binary.left()).value.flat();
      under(set, [&] { set |= evaluate(binary.right()).value.flat(); });
      return {{set}};
    }
    return {{evaluate_all(node.children())}};
  }

  InfluencedOperand follow_name(Node declaration) {
    if (declaration.is(Kind::var)) {
      return {.variable = declaration};
    }
    if (!declaration.is(Kind::override_) || named_.contains(declaration)) {
      return named_[declaration];
    }
    const InfluenceSet own = influence(InfluenceKind::contents, declaration);
    const InfluencedOperand value{
        {own | evaluate(Variable{declaration}.initializer()).value.flat()}};
    return named_[declaration] = value;
  }

  InfluencedOperand follow_access(Accessor access) {
    InfluencedOperand part = evaluate(access.base());
    if (const auto member = access.as<MemberAccess>()) {
      part.value = part.value.member(member.index());
      if (part.variable && !part.is_reinterpreted) {
        part.path.push_back(member.index());
      }
      return part;
    }
    const InfluenceSet index = evaluate_all(access.children().subspan(1));
    part.value.whole |= index;
    part.address |= index;
    part.is_indexed = true;
    if (const Type whole = access.base().type().value_type();
        part.variable && whole.is(TypeKind::array) && whole.extent() != Extent::fixed) {
      const Node length =
          whole.extent() == Extent::override_ ? program_.declaration(whole.symbol()) : Node{};
      note(access, {},
           length ? follow_name(length).value.flat()
                  : influence(InfluenceKind::size, part.variable));
    }
    return part;
  }

  Influenced follow_construct(Construct construct) {
    Influenced value;
    for (const Node argument : construct.arguments()) {
      if (construct.type().is(TypeKind::structure)) {
        value.members.push_back(evaluate(argument).value);
      } else {
        value.absorb(evaluate(argument).value);
      }
    }
    return value;
  }

  Influenced follow_call(Call call) {
    const Function callee{program_.declaration(call.symbol())};
    std::vector<InfluencedOperand> arguments;
    for (const Node argument : call.arguments()) {
      arguments.push_back(evaluate(argument));
    }
    for (size_t i = 0; i < arguments.size(); ++i) {
      named_[callee.parameters()[i]] = std::move(arguments[i]);
    }
    const InfluencedControl callers = std::exchange(conditions_, {});
    const InfluenceSet outer = std::exchange(outer_, outer_ | callers.all());
    const uint32_t callers_depth = std::exchange(function_depth_, ++depth_);
    Influenced callers_result = std::exchange(result_, {});
    execute(callee.body());
    --depth_;
    function_depth_ = callers_depth;
    conditions_ = callers;
    outer_ = outer;
    return std::exchange(result_, std::move(callers_result));
  }

  InfluencedOperand follow_builtin(BuiltinCall call) {
    const Builtin builtin = call.builtin();
    const bool is_texel = has_flag(builtin, BuiltinFlag::texture);
    const Node stored = builtin == Builtin::texture_store ? call.arguments().back() : Node{};
    InfluencedOperand view;
    InfluencedOperand result;
    for (const Node argument : call.arguments()) {
      const InfluencedOperand each = evaluate(argument);
      view = view.variable || !each.variable ? view : each;
      const bool is_read = each.variable && !stored && !asks_for_size(builtin);
      const InfluenceSet set = (is_read ? read(each) : each.value).flat();
      result.value.whole |= set;
      result.address |= each.variable                    ? each.address
                        : is_texel && argument != stored ? set
                                                         : InfluenceSet();
    }
    if (!view.variable) {
      return result;
    }
    if (call.type().is_memory_view()) {
      view.address |= evaluate_all(call.arguments().subspan(1));
      view.is_indexed = view.is_reinterpreted = true;
      return view;
    }
    if (asks_for_size(builtin) || is_texel) {
      (asks_for_size(builtin) ? result.value.whole : result.address) |=
          influence(InfluenceKind::size, view.variable);
    }
    if (has_flag(builtin, BuiltinFlag::writes)) {
      write(call, view, result.value);
    }
    if (has_flag(builtin, BuiltinFlag::atomic)) {
      result.value.whole |= influence(InfluenceKind::timing, {});
    }
    return result;
  }

  // ---- Statements

  template <typename Work>
  void under(const InfluenceSet& condition, const Work& work) {
    const InfluenceSet before =
        std::exchange(conditions_.branches, conditions_.branches | condition);
    ++depth_;
    work();
    --depth_;
    conditions_.branches = before;
  }

  // A `break` inside it ends only this.
  template <typename Work>
  void breakable(const InfluenceSet& condition, const Work& work) {
    const InfluenceSet breaks = std::exchange(conditions_.breaks, {});
    under(condition | breaks, work);
    conditions_.breaks = breaks;
  }

  void execute_loop(Loop loop) {
    execute(loop.initializer());
    const InfluenceSet continues = std::exchange(conditions_.continues, {});
    uint32_t shallowest = shallowest_gain_;
    breakable(continues, [&] {
      InfluenceSet before;
      do {
        before = conditions_.all();
        shallowest_gain_ = UINT32_MAX;
        const InfluenceSet condition = evaluate(loop.condition()).value.flat();
        conditions_.breaks |= condition;
        execute(loop.body());
        conditions_.continues.reset();
        execute(loop.continuing());
        shallowest = std::min(shallowest, shallowest_gain_);
      } while (shallowest_gain_ < depth_ || before != conditions_.all());
    });
    shallowest_gain_ = shallowest;
    conditions_.continues = continues;
  }

  void execute_assignment(Node node) {
    const InfluencedOperand target = evaluate(node.child(0));
    Influenced value = node.is(Kind::increment) ? Influenced{} : evaluate(node.child(1)).value;
    if (!target.variable) {
      return;
    }
    if (!node.is(Kind::assign)) {
      value.absorb(read(target));
    }
    note(node, value.flat(), target.address);
    write(node, target, std::move(value));
  }

  void execute(Node node) {
    if (!node) {
      return;
    }
    count_node();
    switch (node.kind()) {
      case Kind::let: {
        InfluencedOperand value = evaluate(Variable{node}.initializer());
        named_[node] = std::move(value);
        break;
      }
      case Kind::var: {
        Influenced value = evaluate(Variable{node}.initializer()).value;
        memory_[node] = {std::move(value), depth_};
        break;
      }
      case Kind::assign:
      case Kind::compound_assign:
      case Kind::increment:
        return execute_assignment(node);
      case Kind::if_:
        return under(evaluate(node.child(0)).value.flat(), [&] {
          execute(If{node}.then_block());
          execute(If{node}.else_block());
        });
      case Kind::switch_:
        return breakable(evaluate(node.child(0)).value.flat(), [&] {
          for_each_of(Switch{node}.cases(), [&](Node each) { execute(each.child(0)); });
        });
      case Kind::loop:
      case Kind::for_:
      case Kind::while_:
        return execute_loop(Loop{node});
      case Kind::break_:
      case Kind::break_if: {
        const InfluenceSet condition = evaluate_all(node.children());
        conditions_.breaks |= condition | conditions_.all();
        break;
      }
      case Kind::continue_:
        conditions_.continues |= conditions_.all();
        break;
      case Kind::return_: {
        Influenced value = evaluate(node.child(0)).value;
        conditions_.returns |= conditions_.all();
        value.whole |= conditions_.returns;
        result_.absorb(value);
        break;
      }
      case Kind::block:
        for_each_of(node.children(), [&](Node each) { execute(each); });
        break;
      case Kind::phony:
      case Kind::call_statement:
        evaluate_all(node.children());
        break;
      default:
        break;
    }
  }

  const Program& program_;
  Function entry_;
  Influences found_;
  std::map<std::tuple<InfluenceKind, uint32_t, std::string>, size_t> numbers_;
  std::unordered_map<Node, InfluencedVar> memory_;
  std::unordered_map<Node, InfluencedOperand> named_;  // Each `let`, parameter and override.
  InfluencedControl conditions_;
  InfluenceSet outer_;  // What decided that the present function was called.
  Influenced result_;
  uint32_t depth_ = entry_depth;
  uint32_t function_depth_ = entry_depth;
  uint32_t shallowest_gain_ = UINT32_MAX;  // Of the variables that gained an influence.
  uint64_t followed_ = 0;
};

}  // namespace

NodeInfluences Influences::on(Node node) const {
  for (; node; node = node.origin()) {
    if (const auto found = nodes.find(node.is(Kind::call_statement) ? node.child(0) : node);
        found != nodes.end()) {
      return found->second;
    }
  }
  const InfluenceSet everything = ~InfluenceSet();
  return {everything, everything, everything};
}

std::vector<const Influence*> Influences::list(const InfluenceSet& set) const {
  std::vector<const Influence*> listed;
  for (size_t i = 0; i < all.size(); ++i) {
    if (set[i % set.size()]) {
      listed.push_back(&all[i]);
    }
  }
  return listed;
}

Influences find_influences(const Program& program, Function entry) {
  return InfluenceFinder(program, entry).run();
}

}  // namespace shadestep
