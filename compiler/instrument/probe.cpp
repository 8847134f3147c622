#include "compiler/instrument/probe.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/pipeline/own_pass.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/functions.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

struct StandIn {
  std::string_view name;
  std::string_view private_form;
  std::string_view real_form;
};

constexpr auto stand_ins = std::to_array<StandIn>({
    {"add", "fn f(i: u32, v: u32) -> u32 { state.w += i + v; return state.w; }",
     "fn f(i: u32, v: u32) -> u32 { return atomicAdd(&report.counters[i], v); }"},
    {"unite", "fn f(i: u32, bits: u32) { state.w |= i + bits; }",
     "fn f(i: u32, bits: u32) { atomicOr(&report.counters[i], bits); }"},
    {"raise", "fn f(i: u32, v: u32) -> u32 { state.w += i + v; return state.w; }",
     "fn f(i: u32, v: u32) -> u32 { return atomicMax(&report.counters[i], v); }"},
    {"peek", "fn f(i: u32) -> u32 { return state.w + i; }",
     "fn f(i: u32) -> u32 { return report.words[i]; }"},
    {"include", "fn f(i: u32, bits: u32) { state.w = i | bits; }",
     "fn f(i: u32, bits: u32) {"
     "if (bits & ~atomicLoad(&report.counters[i])) != 0u { atomicOr(&report.counters[i], bits); } "
     "}"},
    {"poke", "fn f(i: u32, word: u32) { state.w = i + word; }",
     "fn f(i: u32, word: u32) { report.words[i] = word; }"},
    {"put", "fn f(i: u32, row: vec4u) { state.w = i + row.x; }",
     "fn f(i: u32, row: vec4u) { report.rows[i] = row; }"},
});

Type u32_vector(uint32_t count) { return Store::vector(Store::basic(TypeKind::u32), count); }

// A struct is called Given, since the user's own name for it might hide one of WGSL's.
std::string type_text(Type type) {
  if (type.is(TypeKind::array)) {
    return fmt::format("array<{}, {}>", type_text(type.element()), type.count());
  }
  return type.is(TypeKind::structure) ? "Given" : type.name();
}

}  // namespace

Probe::Probe(ProbeSetup setup)
    : setup_(std::move(setup)),
      r_(std::make_shared<Store>(setup_.step.store()), setup_.step),
      here_(declare_private("probe_here", u32_vector(3))),
      state_(declare_private("probe_state", u32_vector(4))),
      names_{{"here", here_},
             {"state", state_},
             {"notes", declare_private("probe_notes", r_.store().array(u32_vector(2), 3))}} {
  // Only `source` has several entry points, and only there is the name certain to be the user's.
  const std::vector<Function> entries = setup_.step.entry_points();
  entry_ = entries.size() == 1 ? entries.front()
                               : Function{setup_.step.find_global(setup_.options.entry)};
  const std::array<SnippetName, 1> names{{{"state", state_}}};
  for (size_t i = 0; i < stand_ins.size(); ++i) {
    stand_ins_[i] = r_.fresh(fmt::format("probe_{}", stand_ins[i].name));
    r_.declare(check_snippet(r_, stand_ins[i].private_form, stand_ins_[i], names));
    names_.push_back({stand_ins[i].name, stand_ins_[i]});
  }
  const Node count = check_snippet(r_, "fn f(i: u32) -> u32 { return add(i, 1u); }",
                                   r_.fresh("probe_count"), names_);
  names_.push_back({"count", r_.declare(count).symbol()});
  const std::vector<Node> reachable = reachable_globals(setup_.step, entry_);
  const std::unordered_set<Node> used(reachable.begin(), reachable.end());
  const uint32_t first_own = setup_.step.store()->node_count();
  r_.apply<Function>([&](Function function) {
    return function.id() >= first_own || used.contains(function) ? function : Node{};
  });
}

Symbol Probe::declare_private(std::string_view hint, Type type) {
  const Symbol symbol = r_.fresh(hint);
  r_.declare(r_.var(symbol, AddressSpace::private_, Access::read_write,
                    {.type_name = r_.type_name(type)}));
  return symbol;
}

void Probe::add_word(std::string_view name) { add_private(name, u32_vector(1)); }

void Probe::add_private(std::string_view name, Type type) {
  names_.push_back({name, declare_private(fmt::format("probe_{}", name), type)});
}

Node Probe::call(std::string_view wgsl, Type type, Nodes arguments) {
  Symbol& helper = helpers_[{std::string(wgsl), type ? type.id() : 0}];
  if (helper == Symbol::none) {
    std::string text(wgsl);
    for (size_t at = text.find("$T"); at != std::string::npos; at = text.find("$T", at)) {
      text.replace(at, 2, type_text(type));
    }
    std::vector<SnippetName> names = names_;
    if (type && type.scalar().is(TypeKind::structure)) {
      names.push_back({"Given", type.scalar().symbol()});
    }
    helper = r_.declare(check_snippet(r_, text, r_.fresh("probe"), names)).symbol();
  }
  return r_.call(helper, arguments);
}

Node Probe::input(FunctionParts& entry, BuiltinValue value, Type type) {
  if (const Node found = find_builtin_input(r_, entry.parameters, value)) {
    return found;
  }
  return r_.name(entry.parameters.emplace_back(builtin_parameter(r_, "probe_input", value, type)));
}

Node Probe::invocation(FunctionParts& entry) {
  switch (*entry_.stage()) {
    case Stage::vertex:
      return r_.construct(u32_vector(3),
                          {input(entry, BuiltinValue::vertex_index, u32_vector(1)),
                           input(entry, BuiltinValue::instance_index, u32_vector(1)), r_.u32(0)});
    case Stage::fragment:
      return call(
          "fn f(p: vec4f) -> vec3u { return vec3u(vec2u(p.xy), bitcast<u32>(p.z)); }", {},
          {input(entry, BuiltinValue::position, Store::vector(Store::basic(TypeKind::f32), 4))});
    default:
      return input(entry, BuiltinValue::global_invocation_id, u32_vector(3));
  }
}

void Probe::before_each_exit(const std::function<Node()>& statement) {
  r_.apply(Kind::function | Kind::discard | Kind::return_, [&](Node node) {
    const Node rebuilt = r_.descend(node);
    if (const auto function = rebuilt.as<Function>();
        function && function.stage() && behaviour(function.body()).next) {
      std::vector<Node> statements = function.body().copy_children();
      statements.push_back(statement());
      return with_body(r_, function, statements);
    }
    if (node.is(Kind::return_) && r_.enclosing_function().stage()) {
      const Node result = rebuilt.child(0);
      const Node kept = result && !result.value() ? r_.hoist("result", result) : result;
      r_.emit(statement());
      return r_.with_child(rebuilt, 0, kept);
    }
    if (node.is(Kind::discard)) {
      r_.emit(statement());
    }
    return rebuilt;
  });
}

Program Probe::finish(uint32_t counters,
                      const std::function<std::vector<Node>(FunctionParts&)>& prologue,
                      uint32_t words) {
  r_.apply<Function>([&](Function function) -> Node {
    if (!function.stage()) {
      return function;
    }
    FunctionParts parts = parts_of(function);
    std::vector<Node> statements{r_.assign(r_.name(here_), invocation(parts))};
    if (prologue) {
      std::ranges::copy(prologue(parts), std::back_inserter(statements));
    }
    std::ranges::copy(function.body().children(), std::back_inserter(statements));
    parts.body = r_.block(statements);
    return r_.function(function.symbol(), parts);
  });
  return connect(
      setup_.lower_afterwards ? lowered_for_probe(r_.finish(), setup_.options) : r_.finish(),
      counters, words);
}

// Declares the buffer, and gives the stand-ins their real bodies.
Program Probe::connect(const Program& instrumented, uint32_t counters, uint32_t words) const {
  Rewriter r(std::make_shared<Store>(instrumented.store()), instrumented);
  const std::string layout =
      fmt::format("struct S {{ counters: array<atomic<u32>, {}>, words: array<u32{}> }}", counters,
                  words == 0 ? "" : fmt::format(", {}>, rows: array<vec4u", words));
  const auto connected = std::span(stand_ins_).first(stand_ins_.size() - (words == 0 ? 1 : 0));
  Snippets snippets(r);
  const Type type = snippets.declare("ProbeReport", layout).type();
  const std::array<SnippetName, 1> names{
      {{"report", snippets.declare_buffer("report", "probe_report", setup_.buffer,
                                          AddressSpace::storage, type)}}};
  r.apply<Function>([&](Function function) -> Node {
    const auto found = std::ranges::find(connected, function.symbol());
    return found == connected.end()
               ? function
               : check_snippet(r, stand_ins[found - connected.begin()].real_form, function.symbol(),
                               names);
  });
  return r.finish();
}

Program lowered_for_probe(const Program& source, const LoweringOptions& options) {
  // A program of the user's is never shown a probe.
  const Lowering lowering = lower(source, without_own_passes(options));
  if (lowering.failure && lowering.failure->kind == FailureKind::unsupported) {
    throw Unsupported(lowering.failure->diagnostic);
  }
  if (lowering.failure) {
    throw CompileError(lowering.failure->diagnostic);
  }
  return lowering.steps.back().program;
}

bool can_pass(Type type) {
  return type.has(TypeTrait::constructible) && !type.has(TypeTrait::has_abstract) &&
         !type.scalar().is_builtin_struct();
}

}  // namespace shadestep
