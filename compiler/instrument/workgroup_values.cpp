#include "compiler/instrument/workgroup_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/functions.h"
#include "compiler/source/limits.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr std::string_view pass_stop = R"(fn f(stop: u32, left: u32) {
  visits += u32((stop == wanted) & (arrived == 0u));
  arrived |= u32((stop == wanted) & (left == 0u));
})";

class VariableKeeper {
 public:
  VariableKeeper(const ProbeSetup& setup, Node declaration)
      : probe_(setup),
        r_(probe_.rewriter()),
        first_own_(setup.step.store()->node_count()),
        variable_(declaration),
        is_exposed_(is_exposed(setup.step, declaration)),
        in_scope_(std::ranges::count(setup.step.globals(), declaration) != 0) {
    const Type type = declaration.type();
    result_.type = type.is_memory_view() ? type.element() : type;
    result_.scalars = std::min(leaf_count(result_.type), most_kept_scalars);
    add_member_words(probe_);
    for (const std::string_view word : {"wanted", "arrived", "visits", "subgroup"}) {
      probe_.add_word(word);
    }
    for (uint32_t i = 0; i < round_up(result_.scalars, 4); ++i) {
      kept_.push_back(probe_.declare_private("probe_kept"));
    }
  }

  KeptVariable run(bool with_subgroups) {
    if (with_subgroups) {
      r_.ensure_enabled(Extension::subgroups);
    }
    r_.apply(Contents::everything(), [&](Node node) {
      return !r_.enclosing_function() || node.id() >= first_own_ ? node
             : node.is_expression()                              ? expression(node)
                                                                 : statement(node);
    });
    probe_.before_each_exit([&] { return report(); });
    const auto prologue = [&](FunctionParts& /*entry*/) {
      return std::vector{probe_.statement(find_member),
                         probe_.statement(fmt::format(
                             "fn f() {{ wanted = peek({}u); {} }}", MemberHeader::word_count,
                             with_subgroups ? "subgroup = subgroupBroadcastFirst(member);" : ""))};
    };
    result_.program = probe_.finish(MemberHeader::counter_count, prologue, next_fork_word());
    return std::move(result_);
  }

 private:
  Node report() {
    const size_t rows = 1 + kept_.size() / 4;
    std::vector<Node> statements{probe_.statement(
        fmt::format("fn f() {{ if outside == 0u {{"
                    " put(member * {}u, vec4u(arrived, visits, subgroup, 1u)); }} }}",
                    rows))};
    const std::string put_row = fmt::format(
        "fn f(i: u32, a: u32, b: u32, c: u32, d: u32) {{"
        " if outside == 0u {{ put(member * {}u + i, vec4u(a, b, c, d)); }} }}",
        rows);
    for (uint32_t row = 1; row < rows; ++row) {
      std::vector<Node> arguments{r_.u32(row)};
      for (const Symbol word : std::span(kept_).subspan(size_t{4} * (row - 1), 4)) {
        arguments.push_back(r_.name(word));
      }
      statements.push_back(probe_.statement(put_row, arguments));
    }
    return r_.block(statements);
  }

  uint32_t next_fork_word() const {
    return MemberHeader::word_count + 1 + static_cast<uint32_t>(result_.forks.size());
  }

  Node fork(Node node) {
    const Node word = r_.u32(next_fork_word());
    result_.forks.push_back(node);
    return probe_.call("fn f(i: u32) -> u32 { return peek(i); }", {}, {word});
  }

  // Zero on the way to the wanted moment.
  Node left() {
    Node all = r_.u32(0);
    for (const Symbol each : counts_) {
      all = r_.binary(Builtin::bit_or, all, r_.name(each));
    }
    return all;
  }

  void keep(Node part, uint32_t& done) {
    const Type type = part.type().value_type();
    if (type.is_scalar()) {
      const std::string text =
          fmt::format("fn f(kept: u32, v: $T) -> u32 {{ return select({}, kept, arrived != 0u); }}",
                      word_of({"v", type}));
      const Symbol word = kept_[done++];
      r_.emit(r_.assign(r_.name(word), probe_.call(text, type, {r_.name(word), part})));
      return;
    }
    for (uint32_t i = 0; i < type.count() && done < result_.scalars; ++i) {
      keep(r_.part(part, i), done);
    }
  }

  // Emits what happens at a stop. `is_set` says that the variable has just got a value.
  void stop(Node node, SiteKind kind, bool is_set = false) {
    if (is_set || (is_exposed_ && in_scope_)) {
      const Node name = r_.name(variable_);
      uint32_t done = 0;
      keep(name.type().is(TypeKind::pointer) ? r_.deref(name) : name, done);
    }
    r_.emit(
        probe_.statement(pass_stop, {r_.u32(static_cast<uint32_t>(result_.stops.size())), left()}));
    result_.stops.push_back({node, kind});
  }

  // A stop that comes once a condition or a result has been evaluated. Returns that.
  Node stop_after(Node node, SiteKind kind, Node operand) {
    Node value = r_.rewrite(operand);
    value = operand && operand.contains(Trait::effect) ? r_.hoist("value", value) : value;
    stop(node, kind);
    return value;
  }

  Node expression(Node node) {
    if (!node.contains(Kind::call)) {
      return node;
    }
    if (!node.is(Kind::call)) {
      return r_.descend(node);
    }
    std::vector<Node> arguments;
    for (const Node argument : node.children()) {
      arguments.push_back(r_.rewrite(argument));
    }
    arguments.push_back(r_.binary(Builtin::bit_or, left(), fork(node)));
    return r_.call(node.symbol(), arguments);
  }

  void emit_each(std::span<const Node> statements) {
    for (const Node each : statements) {
      r_.emit(r_.rewrite(each));
    }
  }

  Node function(Function node) {
    FunctionParts parts = parts_of(node);
    counts_.clear();
    if (!node.stage()) {
      if (parts.parameters.size() >= limits::parameters) {
        throw Unsupported(node.span(), "this function has too many parameters to be followed");
      }
      counts_.push_back(r_.fresh("probe_left"));
      parts.parameters.push_back(
          r_.variable(Kind::parameter, counts_.back(),
                      {.type_name = r_.type_name(Store::basic(TypeKind::u32))}));
    }
    const bool is_parameter = std::ranges::count(node.parameters(), variable_) != 0;
    in_scope_ |= is_parameter;
    parts.body = r_.emitted_block([&] {
      stop(node, SiteKind::call, is_parameter);
      emit_each(node.body().children());
      if (behaviour(node.body()).next) {
        stop(node, SiteKind::leave);
      }
    });
    return r_.function(node.symbol(), parts);
  }

  // Every form becomes a `loop`, which has room for statements around its condition and update.
  Node loop(Loop node) {
    return r_.emitted_block([&] {
      r_.emit(r_.rewrite(node.initializer()));
      const Node count = r_.hoist_var("probe_left", fork(node));
      counts_.push_back(count.symbol());
      const bool is_outer = in_scope_;
      const Node body = r_.emitted_block([&] {
        if (node.condition()) {
          const Node goes_on = stop_after(node, SiteKind::branch, node.condition());
          r_.emit(r_.if_(r_.unary(Builtin::logical_not, goes_on), r_.block({r_.break_()})));
        }
        r_.emit(r_.increment(Builtin::subtract, count));
        stop(node, SiteKind::iteration);
        emit_each(node.body().children());
      });
      // A `continue` may have skipped the declaration, and then only a `var` can still be named.
      in_scope_ = is_outer || (in_scope_ && node.is(Kind::loop) && variable_.is(Kind::var));
      const Node continuing = r_.emitted_block([&] { emit_each(node.continuing_statements()); });
      r_.emit(r_.loop(body, continuing));
      counts_.pop_back();
    });
  }

  Node statement(Node node) {
    if (node.is(Kind::function | Kind::block | Loop::kinds)) {
      const bool outer = in_scope_;
      const Node rebuilt = node.is(Kind::function) ? function(Function{node})
                           : node.is(Kind::block)  ? r_.descend(node)
                                                   : loop(Loop{node});
      in_scope_ = outer;
      return rebuilt;
    }
    if (node.is(Kind::let | Kind::var | assignment_kinds)) {
      r_.emit(r_.descend(node));
      const Node named = node.is_declaration() ? node : root_name(node.child(0));
      in_scope_ |= node == variable_;
      stop(node, node.is_declaration() ? SiteKind::declare : SiteKind::assign,
           named && named.symbol() == variable_.symbol());
      return {};
    }
    if (node.is(Kind::if_ | Kind::switch_ | Kind::break_if | Kind::return_)) {
      std::vector<Node> children = node.copy_children();
      children[0] = stop_after(node, node.is(Kind::return_) ? SiteKind::leave : SiteKind::branch,
                               children[0]);
      for (Node& child : std::span(children).subspan(1)) {
        child = r_.rewrite(child);
      }
      return r_.rebuild(node, children);
    }
    if (node.is(Kind::call_statement | Kind::phony | Kind::break_ | Kind::continue_)) {
      stop(node, SiteKind::statement);
    }
    return r_.descend(node);
  }

  Probe probe_;
  Rewriter& r_;
  uint32_t first_own_;
  Node variable_;
  bool is_exposed_;
  bool in_scope_;
  std::vector<Symbol> kept_;
  std::vector<Symbol> counts_;  // The caller's, and those of the loops around this place.
  KeptVariable result_;
};

}  // namespace

bool is_exposed(const Program& program, Node declaration) {
  const Type type = declaration.type();
  return type.is(TypeKind::pointer) ||
         (declaration.is(Kind::var) && type.space() == AddressSpace::private_) ||
         find_node(program.root(), Kind::address_of, [&](Node node) {
           const Node root = node.is(Kind::address_of) ? root_name(node) : Node{};
           return root && root.symbol() == declaration.symbol();
         });
}

KeptVariable instrument_for_variable(const ProbeSetup& setup, Node declaration,
                                     bool with_subgroups) {
  return VariableKeeper(with_cleared_memory(setup), declaration).run(with_subgroups);
}

}  // namespace shadestep
