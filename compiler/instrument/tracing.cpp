#include "compiler/instrument/tracing.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/instrument/traced_values.h"
#include "compiler/rewrite/functions.h"
#include "compiler/source/limits.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// state.z is the LaneState.
//
// A helper covers no sample. Lavapipe gives it a full mask all the same, but there its atomics
// return 0, and the second counter starts at 1.
constexpr std::string_view is_live = R"(fn f(mask: u32) -> u32 {
  let in_quad = (here.x | 1u) == (peek(0u) | 1u) && (here.y | 1u) == (peek(1u) | 1u);
  return u32(in_quad && mask != 0u && count(1u) != 0u);
})";

void add_scalars(std::vector<Leaf>& scalars, std::string_view name, Type type) {
  for (const Leaf& leaf : leaves_of(type, most_traced_scalars)) {
    scalars.push_back({std::string(name) + leaf.path, leaf.type});
  }
}

bool has_room_for_site(size_t parameters) { return parameters < limits::parameters; }

class Tracer {
 public:
  Tracer(const ProbeSetup& setup, Span focus, Turns turns)
      : probe_(setup),
        r_(probe_.rewriter()),
        writer_(probe_, turns.rows_between_stores != 0),
        focus_(focus),
        turns_(turns),
        globals_(reachable_globals(setup.step, probe_.entry())),
        copies_(count_copies(globals_, probe_.entry())),
        followed_(globals_) {
    uint64_t subexpressions = 0;
    for (const Node global : globals_) {
      walk(global, Contents::everything(), [&](Node node) {
        subexpressions += is_worth_logging(node) ? copies_[global.symbol()] : 0;
      });
    }
    traced_.has_every_subexpression = subexpressions <= most_traced_subexpressions;
    traced_.entry = probe_.entry();
    traced_.sites.emplace_back();
    traced_.takes_turns = turns.rows_between_stores != 0;
  }

  Traced run() {
    const std::unordered_set<Node> own(globals_.begin(), globals_.end());
    r_.apply(Contents::everything(), [&](Node node) {
      if (node == r_.enclosing_function()) {
        return own.contains(node) ? function(Function{node}) : node;
      }
      return !r_.enclosing_function() ? node
             : node.is_expression()   ? expression(node)
                                      : statement(node);
    });
    writer_.finish();
    traced_.program = probe_.finish(
        trace_counters.size(), [&](FunctionParts& entry) { return prologue(entry); },
        sizeof(TraceHeader) / 4);
    return std::move(traced_);
  }

 private:
  uint32_t add_site(SiteKind kind, Node node, Node expression = {}, Type type = {},
                    size_t words = 0) {
    traced_.sites.push_back({kind, node, expression, type, static_cast<uint32_t>(words)});
    if (kind == SiteKind::assign || kind == SiteKind::declare || kind == SiteKind::input) {
      traced_.sites.back().sets = followed_.locate(kind == SiteKind::assign ? node.child(0) : node);
    }
    return static_cast<uint32_t>(traced_.sites.size() - 1);
  }

  // Site 0 stands here for whichever call has entered the function.
  std::string record(uint32_t site, const std::vector<Leaf>& scalars, bool checked) {
    const Function function = r_.enclosing_function();
    if (writer_.is_in_run()) {
      (latest_site_ != 0 ? traced_.sites[latest_site_].next : first_sites_[function.symbol()]) =
          site;
    }
    latest_site_ = site;
    const uint64_t before = writer_.rows();
    std::string text = writer_.record(scalars, checked);
    traced_.rows += (writer_.rows() - before) * copies_[function.symbol()];
    rows_since_store_ += writer_.rows() - before;
    return text;
  }

  // The statement for a record with no value. Inside a run there is none.
  Node mark(uint32_t site, Node number = {}) {
    const std::string text = record(site, {}, false);
    return text.empty() ? Node{}
                        : probe_.statement(fmt::format("fn f(site: u32) {{ {} }}", text),
                                           {number ? number : r_.u32(site)});
  }

  void emit_mark(SiteKind kind, Node node, Type type = {}) {
    if (const Node marking = mark(add_site(kind, node, {}, type))) {
      r_.emit(marking);
    }
  }

  // Gives `value` back, having recorded it.
  Node log(SiteKind kind, Node node, Node expression, Node value) {
    value = r_.concretize(value);
    const Type type = value.type();
    if (!can_pass(type)) {
      return value;
    }
    const uint32_t words = std::min(leaf_count(type), most_traced_scalars);
    const uint32_t site = add_site(kind, node, expression, type, words);
    if (expression) {
      traced_.sites[site].copies = followed_.sources_of(expression);
    }
    std::vector<Leaf> scalars;
    bool checked = false;
    if (traced_.sites[site].copies.empty()) {
      add_scalars(scalars, "v", type);
      checked = turns_.can_differ && (kind == SiteKind::input || has_unchecked_part_ ||
                                      reads_others(expression ? expression : node));
      has_unchecked_part_ |= checked && words < leaf_count(type);
    }
    const std::string text = record(site, scalars, checked);
    return text.empty()
               ? value
               : probe_.call(fmt::format("fn f(site: u32, v: $T) -> $T {{ {} return v; }}", text),
                             type, {r_.u32(site), value});
  }

  // Records a statement's child as that statement's value.
  Node log_child(SiteKind kind, Node node, Node child) {
    return log(kind, node, child, operands(child));
  }

  // The result of frexp, modf or a compare-exchange has no name to pass it by, so its members go.
  Node log_pair(SiteKind kind, Node node, Node value) {
    const Type type = value.type().value_type();
    std::vector<Leaf> scalars;
    add_scalars(scalars, "a", type.part(0));
    add_scalars(scalars, "b", type.part(1));
    const uint32_t site = add_site(kind, node, {}, type, scalars.size());
    const std::string text =
        fmt::format("fn f(site: u32, a: {}, b: {}) {{ {} }}", type.part(0).name(),
                    type.part(1).name(), record(site, scalars, turns_.can_differ));
    return probe_.statement(text, {r_.u32(site), r_.member(value, 0), r_.member(value, 1)});
  }

  // Helpers cannot write, so the live lane collects the quad's values as differences.
  Node log_quad(Node call, Node operand, Node value) {
    std::vector<Leaf> scalars;
    for (const std::string_view suffix : {"", "_x", "_y", "_xy"}) {
      add_scalars(scalars, fmt::format("v{}", suffix), value.type());
      add_scalars(scalars, fmt::format("s{}", suffix), Store::basic(TypeKind::f32));
    }
    const uint32_t site = add_site(SiteKind::quad, call, operand, value.type(), scalars.size());
    const std::string text = fmt::format(
        "fn f(site: u32, v: $T) -> $T {{ let s = f32(state.z);"
        " let v_x = dpdxFine(v); let v_y = dpdyFine(v); let v_xy = dpdyFine(v_x);"
        " let s_x = dpdxFine(s); let s_y = dpdyFine(s); let s_xy = dpdyFine(s_x); {} return v; }}",
        record(site, scalars, turns_.can_differ));
    return probe_.call(text, value.type(), {r_.u32(site), value});
  }

  // Declares a function that records this one call and passes it on.
  Symbol relay(Call call) {
    const Function callee{r_.declaration(call.symbol())};
    FunctionParts parts{.return_type_name = callee.return_type_name()};
    std::vector<Node> arguments;
    for (const Node parameter : callee.parameters()) {
      parts.parameters.push_back(r_.variable(Kind::parameter, r_.fresh("probe_argument"),
                                             {.type_name = r_.type_name(parameter.type())}));
      arguments.push_back(r_.name(parts.parameters.back()));
    }
    const Node passed_on = r_.call(call.symbol(), arguments);
    parts.body =
        r_.block({mark(add_site(SiteKind::call, call)),
                  parts.return_type_name ? r_.return_(passed_on) : r_.call_statement(passed_on)});
    return r_.declare(r_.function(r_.fresh("probe_call"), parts)).symbol();
  }

  Node call_with_site(Call call) {
    std::vector<Node> arguments;
    for (const Node argument : call.arguments()) {
      arguments.push_back(r_.rewrite(argument));
    }
    rows_since_store_ += rows_at_return_[call.symbol()];
    writer_.end_run();
    if (!has_room_for_site(arguments.size())) {
      const Symbol relayed = relay(call);
      writer_.end_run();
      return r_.call(relayed, arguments);
    }
    arguments.push_back(r_.u32(add_site(SiteKind::call, call)));
    traced_.sites.back().next = first_sites_[call.symbol()];
    return r_.call(call.symbol(), arguments);
  }

  Node call_with_quad(BuiltinCall call) {
    const Node operand = has_flag(call.builtin(), BuiltinFlag::texture)
                             ? texture_arguments(call).coords
                             : call.argument(0);
    std::vector<Node> children = call.copy_children();
    for (Node& child : children) {
      child = child == operand ? log_quad(call, operand, r_.rewrite(child)) : r_.rewrite(child);
    }
    return r_.rebuild(call, children);
  }

  // The expression with its operands instrumented, but not itself.
  Node operands(Node node) {
    if (node.phase() != Phase::runtime) {
      return node;
    }
    if (const auto call = node.as<Call>()) {
      return call_with_site(call);
    }
    if (const auto call = node.as<BuiltinCall>();
        call && has_flag(call.builtin(), BuiltinFlag::derivative)) {
      return call_with_quad(call);
    }
    // The debugger needs every index of a place, to know which part changed.
    if (const auto access = node.as<Index>();
        access && !access.index().value() && access.type().is(TypeKind::reference)) {
      const Node base = r_.rewrite(access.base());
      return r_.index(base, log_child(SiteKind::value, access.index(), access.index()));
    }
    if (const auto binary = node.as<Binary>(); binary && binary.short_circuits()) {
      const Node left = r_.rewrite(node.child(0));
      writer_.end_run();
      const Node right = r_.rewrite(node.child(1));
      writer_.end_run();
      return r_.rebuild(node, {left, right});
    }
    return r_.descend(node);
  }

  Node expression(Node node) {
    const bool wanted = is_worth_logging(node) &&
                        (traced_.has_every_subexpression || focus_.contains(node.span().begin));
    return wanted ? log_child(SiteKind::value, node, node) : operands(node);
  }

  Node declaration(Variable node) {
    const Type type = node.type().value_type();
    if (node.initializer() && can_pass(type)) {
      return r_.with_child(node, 2, log_child(SiteKind::declare, node, node.initializer()));
    }
    const Node rebuilt = r_.descend(node);
    if (!node.initializer()) {
      emit_mark(SiteKind::declare, node, type);
    } else if (!in_header_) {
      const Node after = type.is_builtin_struct()
                             ? log_pair(SiteKind::declare, node, r_.name(node))
                             : mark(add_site(SiteKind::declare, node, {}, type));
      if (after) {
        r_.emit_after(after);
      }
    }
    return rebuilt;
  }

  Node assignment(Node node) {
    const bool reads_back =
        !node.is(Kind::assign) || node.child(0).type().element().is_builtin_struct();
    const bool has_effects = node.child(0).contains(Trait::effect);
    if (reads_back && in_header_ && (has_effects || node.is(Kind::assign))) {
      return r_.descend(node);
    }
    // Reading the place again must repeat neither its effects nor its records.
    Node target = r_.rewrite(node.child(0));
    target = reads_back && has_effects ? r_.pin(target) : target;
    const Node again = has_effects ? target : node.child(0);
    if (node.is(Kind::assign)) {
      const Node value = log_child(SiteKind::assign, node, node.child(1));
      if (reads_back) {
        r_.emit_after(log_pair(SiteKind::assign, node, again));
      }
      return r_.assign(target, value);
    }
    // `a += b` is recorded as `a = a + b`.
    const auto compound = node.as<CompoundAssign>();
    const Node operand =
        compound ? r_.rewrite(compound.source()) : r_.number(target.type().element(), 1);
    const Node result = r_.binary(compound ? compound.op() : Increment{node}.op(), again, operand);
    return r_.assign(target, log(SiteKind::assign, node, {}, result));
  }

  // A statement with a condition, or a loop.
  Node control(Node node) {
    const size_t body = node.is(Kind::loop)                  ? 0
                        : node.is(Kind::while_ | Kind::for_) ? node.children().size() - 1
                                                             : SIZE_MAX;
    std::vector<Node> children = node.copy_children();
    for (size_t i = 0; i < children.size(); ++i) {
      const Node child = children[i];
      in_header_ = node.is(Kind::for_) && i != body;
      if (i != 0 || node.is(Loop::kinds)) {
        writer_.end_run();
      }
      if (i == body) {
        children[i] =
            block_after({writer_.catch_up(), mark(add_site(SiteKind::iteration, node))}, child);
      } else if (child) {
        children[i] =
            child.is_expression() ? log_child(SiteKind::branch, node, child) : r_.rewrite(child);
      }
    }
    writer_.end_run();
    return r_.rebuild(node, children);
  }

  // A store in a block that is not entered does nothing for the rows that came before it.
  Node inner_block(Node block) {
    const uint64_t before = std::exchange(rows_since_store_, 0);
    const Node rebuilt = r_.descend(block);
    rows_since_store_ += before;
    return rebuilt;
  }

  // `leaves` is the function whose end this is, if control can get there.
  Node block_after(std::vector<Node> statements, Node block, Node leaves = {}) {
    std::ranges::copy(inner_block(block).children(), std::back_inserter(statements));
    if (leaves) {
      statements.push_back(mark(add_site(SiteKind::leave, leaves)));
    }
    std::erase(statements, Node{});
    return r_.block(statements);
  }

  // Where the stores stand decides only how many turns are needed, which the device measures.
  void store_if_due(Node next) {
    if (traced_.takes_turns && rows_since_store_ >= turns_.rows_between_stores && !in_header_ &&
        !next.is(Kind::block | Kind::case_)) {
      r_.emit(writer_.catch_up());
      rows_since_store_ = 0;
    }
  }

  Node jump(Node node) {
    if (node.is(Kind::return_) && node.child(0)) {
      node = r_.return_(log_child(SiteKind::leave, node, node.child(0)));
    } else {
      emit_mark(node.is(Kind::return_)   ? SiteKind::leave
                : node.is(Kind::discard) ? SiteKind::discard
                                         : SiteKind::statement,
                node);
    }
    if (node.is(Kind::discard)) {
      r_.emit(set_lane(r_.u32(static_cast<uint32_t>(LaneState::discarded))));
    }
    writer_.end_run();
    return node;
  }

  Node statement(Node node) {
    store_if_due(node);
    switch (node.kind()) {
      case Kind::let:
      case Kind::var:
        return declaration(Variable{node});
      case Kind::assign:
      case Kind::compound_assign:
      case Kind::increment:
        return assignment(node);
      case Kind::if_:
      case Kind::switch_:
      case Kind::loop:
      case Kind::for_:
      case Kind::while_:
      case Kind::break_if:
        return control(node);
      case Kind::return_:
      case Kind::discard:
      case Kind::break_:
      case Kind::continue_:
        return jump(node);
      case Kind::call_statement:
      case Kind::phony:
        if (!in_header_ && !(node.is(Kind::call_statement) && node.child(0).is(Kind::call))) {
          emit_mark(SiteKind::statement, node);
        }
        return r_.descend(node);
      case Kind::block:
        return inner_block(node);
      default:
        return node.is(Kind::case_) ? r_.descend(node) : node;
    }
  }

  Node set_lane(Node state) { return r_.assign(r_.part(probe_.state(), 2), state); }

  void log_input(Node declared, std::vector<Node>& statements) {
    if (can_pass(declared.type().value_type())) {
      statements.push_back(r_.phony(log(SiteKind::input, declared, {}, r_.name(declared))));
    }
  }

  // A call has no place to record after its arguments, so it hands its site to the function.
  Node function(Function node) {
    FunctionParts parts = parts_of(node);
    std::vector<Node> statements;
    rows_since_store_ = 0;
    writer_.end_run();
    if (!node.stage() && has_room_for_site(parts.parameters.size())) {
      const Node caller = r_.variable(Kind::parameter, r_.fresh("probe_site"),
                                      {.type_name = r_.type_name(Store::basic(TypeKind::u32))});
      parts.parameters.push_back(caller);
      statements.push_back(mark(0, r_.name(caller)));
    }
    for (const Node parameter : node.parameters()) {
      log_input(parameter, statements);
    }
    parts.body =
        block_after(statements, node.body(), behaviour(node.body()).next ? Node(node) : Node{});
    rows_at_return_[node.symbol()] = rows_since_store_;
    return r_.function(node.symbol(), parts);
  }

  std::vector<Node> prologue(FunctionParts& entry) {
    const Stage stage = *probe_.entry().stage();
    const Type id = Store::vector(Store::basic(TypeKind::u32), 3);
    std::vector<Leaf> scalars;
    add_scalars(scalars, "here", id);
    std::vector<Node> statements{writer_.take_region()};
    const uint32_t site = add_site(SiteKind::invocation, probe_.entry(), {}, id, scalars.size());
    const std::string identify =
        fmt::format("fn f(site: u32) {{ {} }}", record(site, scalars, true));
    statements.push_back(probe_.statement(identify, {r_.u32(site)}));
    // It goes on with that run, and so needs no statement.
    mark(add_site(SiteKind::call, probe_.entry()));
    if (stage == Stage::fragment) {
      const Node mask = probe_.input(entry, BuiltinValue::sample_mask, Store::basic(TypeKind::u32));
      statements.push_back(set_lane(probe_.call(is_live, {}, {mask})));
      statements.push_back(
          r_.phony(log_quad(probe_.entry(), {}, r_.number(Store::basic(TypeKind::f32), 0))));
    }
    for (const Node global : globals_) {
      if (global.is(Kind::var) && Variable{global}.initializer()) {
        log_input(global, statements);
      }
    }
    if (traced_.takes_turns) {
      statements.push_back(writer_.catch_up());
    }
    return statements;
  }

  Probe probe_;
  Rewriter& r_;
  RecordWriter writer_;
  Span focus_;
  Turns turns_;
  std::vector<Node> globals_;
  std::unordered_map<Symbol, uint64_t> copies_;
  FollowedVariables followed_;
  Traced traced_;
  uint64_t rows_since_store_ = 0;
  std::unordered_map<Symbol, uint64_t> rows_at_return_;
  uint32_t latest_site_ = 0;
  std::unordered_map<Symbol, uint32_t> first_sites_;  // That follow a call of each function.
  bool has_unchecked_part_ = false;  // Of a value that was too large to record whole.
  bool in_header_ = false;
};

}  // namespace

Traced instrument_for_trace(const ProbeSetup& setup, Span focus, Turns turns) {
  return Tracer(setup, focus, turns).run();
}

}  // namespace shadestep
