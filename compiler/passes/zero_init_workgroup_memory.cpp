// Clears workgroup memory at the start of the entry point, because WGSL promises zeros where a GPU
// leaves whatever the last workgroup wrote. The invocations share the work.
//
//   var<workgroup> tile: array<f32, 64>;       fn main(@builtin(local_invocation_index) i: u32) {
//   @compute @workgroup_size(64)                 if i < 64u { tile[i] = 0.0f; }
//   fn main() {                          ->      workgroupBarrier();

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/structs.h"

namespace shadestep::passes {

namespace {

// Devices have some tens of kilobytes, and the statements that clear it can grow with its size.
constexpr uint64_t max_statements = 1U << 16U;

// One step from a variable towards something that a single store can clear.
struct PathStep {
  bool is_element = false;
  uint32_t number = 0;  // The array's length, or the member's index.
};

struct ClearedPart {
  Node root;
  std::vector<PathStep> path;
};

bool is_cleared_whole(Type type) {
  if (!type.is(TypeKind::structure)) {
    return !type.is(TypeKind::array);
  }
  constexpr uint64_t small = 64;
  return type.has(TypeTrait::constructible) && type.size() <= small;
}

class Clearer {
 public:
  Clearer(Rewriter& r, uint64_t invocations) : r_(r), invocations_(invocations) {}

  void add(Variable variable) {
    ClearedPart leaf{.root = r_.name(variable)};
    if (variable.store_type().is(TypeKind::buffer)) {
      leaf.root = as_words(leaf.root, variable.store_type().count());
    }
    collect(leaf, leaf.root.type().value_type(), 1);
  }

  void emit(Node local_index) {
    for (const auto& [count, leaves] : by_count_) {
      if (count <= invocations_) {
        emit_once(local_index, static_cast<uint32_t>(count), leaves);
      } else {
        emit_loop(local_index, static_cast<uint32_t>(count), leaves);
      }
    }
  }

 private:
  Node as_words(Node buffer, uint32_t bytes) {
    const Type word = Store::basic(bytes % 4 == 0 ? TypeKind::u32 : TypeKind::f16);
    const Type words = r_.store().array(word, bytes / static_cast<uint32_t>(word.size()));
    return r_.deref(
        r_.call(Builtin::buffer_view, {r_.address_of(buffer), r_.u32(0)}, r_.type_name(words)));
  }

  // `count` is how many times the leaf occurs: the product of the lengths on its path.
  void collect(ClearedPart& leaf, Type type, uint64_t count) {
    if (count > UINT32_MAX || statements_ > max_statements) {
      throw Unsupported(leaf.root.span(), "there is too much workgroup memory to clear");
    }
    if (is_cleared_whole(type)) {
      by_count_[count].push_back(leaf);
      ++statements_;
      return;
    }
    const bool is_array = type.is(TypeKind::array);
    for (uint32_t i = 0; i < (is_array ? 1 : type.count()); ++i) {
      leaf.path.push_back({is_array, is_array ? type.count() : i});
      collect(leaf, type.part(i), is_array ? count * type.count() : count);
      leaf.path.pop_back();
    }
  }

  // Occurrence `n` of a leaf in nested arrays takes its indices from `n` like digits.
  Node clear(const ClearedPart& leaf, Node n, uint32_t count) {
    Node place = leaf.root;
    uint32_t stride = count;
    for (const PathStep step : leaf.path) {
      if (!step.is_element) {
        place = r_.member(place, step.number);
        continue;
      }
      const bool is_outermost = stride == count;
      stride /= step.number;
      Node index = stride == 1 ? n : r_.binary(Builtin::divide, n, r_.u32(stride));
      index = is_outermost ? index : r_.binary(Builtin::remainder, index, r_.u32(step.number));
      place = r_.index(place, index);
    }
    const Type type = place.type().value_type();
    if (type.is(TypeKind::atomic)) {
      return r_.call_statement(
          r_.call(Builtin::atomic_store, {r_.address_of(place), r_.number(type.element(), 0)}));
    }
    return r_.assign(place,
                     type.is_scalar() ? r_.constant(r_.store().zero(type)) : r_.construct(type));
  }

  void emit_clears(Node n, uint32_t count, const std::vector<ClearedPart>& leaves) {
    r_.because("Workgroup memory must start as zero, so each invocation clears a part of it.");
    for (const ClearedPart& leaf : leaves) {
      r_.emit(clear(leaf, r_.load(n), count));
    }
  }

  void emit_once(Node n, uint32_t count, const std::vector<ClearedPart>& leaves) {
    const Node body = r_.emitted_block([&] { emit_clears(n, count, leaves); });
    r_.because("Only as many invocations take part as there are elements to clear.");
    r_.emit(r_.if_(r_.binary(Builtin::less, n, r_.u32(count)), r_.block(body.children())));
  }

  void emit_loop(Node first, uint32_t count, const std::vector<ClearedPart>& leaves) {
    r_.because("Each invocation starts at the element that has its own number.");
    const Node n = r_.hoist_var("element", first);
    const Node body = r_.emitted_block([&] {
      r_.because("It stops once it is past the last element.");
      r_.emit(r_.if_(r_.binary(Builtin::greater_equal, n, r_.u32(count)), r_.block({r_.break_()})));
      emit_clears(n, count, leaves);
      r_.because("It goes on by the size of the workgroup, past what the others clear.");
      r_.emit(
          r_.assign(n, r_.binary(Builtin::add, n, r_.u32(static_cast<uint32_t>(invocations_)))));
    });
    r_.because("There are more elements to clear than invocations, so each clears several.");
    r_.emit(r_.loop(r_.block(body.children())));
  }

  Rewriter& r_;
  uint64_t invocations_;
  uint64_t statements_ = 0;
  std::map<uint64_t, std::vector<ClearedPart>> by_count_;
};

// Finds the invocation's index among the entry point's inputs, or adds it to them.
Node local_index(Rewriter& r, std::vector<Node>& parameters) {
  constexpr BuiltinValue index = BuiltinValue::local_invocation_index;
  if (const Node found = find_builtin_input(r, parameters, index)) {
    return found;
  }
  r.because("The invocations share the clearing, so each needs its own number.");
  parameters.push_back(builtin_parameter(r, "local_index", index, Store::basic(TypeKind::u32)));
  return r.name(parameters.back());
}

uint64_t invocation_count(Function entry) {
  uint64_t count = 1;
  for (const Node size : entry.attribute(AttributeKind::workgroup_size).arguments()) {
    count = std::min<uint64_t>(count * static_cast<uint64_t>(size.value().as_int()), UINT32_MAX);
  }
  return count;
}

Node clear_at_start(Rewriter& r, Function entry, const std::vector<Variable>& variables) {
  std::vector<Node> parameters(entry.parameters().begin(), entry.parameters().end());
  const Node index = local_index(r, parameters);
  const Node clearing = r.emitted_block([&] {
    r.because("Workgroup memory must start as zero.");
    Clearer clearer(r, invocation_count(entry));
    for (const Variable variable : variables) {
      clearer.add(variable);
    }
    clearer.emit(index);
    r.because("No invocation may use the memory until all of it has been cleared.");
    r.emit(r.call_statement(r.call(Builtin::workgroup_barrier)));
  });
  return with_prologue(r, entry, parameters, clearing);
}

void run_zero_init_workgroup_memory(Rewriter& r, PassContext& /*context*/) {
  const std::vector<Variable> variables = variables_in(r.program(), AddressSpace::workgroup);
  if (!variables.empty()) {
    r.apply<Function>([&](Function function) {
      return function.stage() == Stage::compute ? clear_at_start(r, function, variables)
                                                : Node(function);
    });
  }
}

}  // namespace

Pass zero_init_workgroup_memory() {
  return {
      .name = "zero-init-workgroup-memory",
      .summary = "Clears workgroup memory before it is used.",
      .explanation =
          "Workgroup memory is a small on-chip store that still holds what the last workgroup, "
          "perhaps of another program, left in it. WGSL promises zeros, so the invocations clear "
          "it together and then wait for each other. Dawn and wgpu do this for Metal and "
          "Direct3D, and for Vulkan drivers that cannot zero it themselves.",
      .trigger = "`var<workgroup>`",
      .example_before =
          "var<workgroup> tile: array<f32, 64>;\n@compute @workgroup_size(64)\n"
          "fn main() {\n}",
      .example_after =
          "fn main(@builtin(local_invocation_index) local_index: u32) {\n"
          "  if local_index < 64u {\n    tile[local_index] = 0.0f;\n  }\n"
          "  workgroupBarrier();\n}",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::overrides, Form::shadowed_names},
      .run = run_zero_init_workgroup_memory,
  };
}

}  // namespace shadestep::passes
