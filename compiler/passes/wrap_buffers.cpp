// Puts a struct around each buffer that lacks one of its own, because SPIR-V and GLSL bind blocks.
//
//   var<storage> data: array<f32>;  ->  struct data_block { inner: array<f32> }
//   data[i]                             var<storage> data: data_block;
//                                       data.inner[i]

#include <fmt/format.h>

#include "compiler/rewrite/structs.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {
namespace {

// A block cannot lie inside another buffer's type.
std::unordered_set<Symbol> unwrapped_buffers(const Program& program) {
  std::vector<Variable> buffers;
  std::unordered_set<Type> nested;
  for (const Node global : program.globals()) {
    if (global.is(Kind::var) && is_host_visible(global.type().space())) {
      buffers.push_back(Variable{global});
      const Type type = global.type().element();
      if (type.is(TypeKind::array)) {
        collect_types(type.element(), nested);
      }
      for (const Member& member : type.members()) {
        collect_types(member.type, nested);
      }
    }
  }
  std::unordered_set<Symbol> unwrapped;
  for (const Variable buffer : buffers) {
    if (!buffer.store_type().is(TypeKind::structure) || nested.contains(buffer.store_type())) {
      unwrapped.insert(buffer.symbol());
    }
  }
  return unwrapped;
}

Node wrap(Rewriter& r, Variable buffer) {
  r.because("What is bound must be a block: a struct that no other buffer has inside it.");
  const Symbol block = r.fresh(fmt::format("{}_block", r.name_of(buffer)));
  const Node inner =
      r.variable(Kind::struct_member, r.store().symbol("inner"), {{}, buffer.type_name()});
  r.declare(r.structure(block, {inner}));
  r.because("The variable holds the block, and the block holds what the variable did.");
  return retype_variable(r, buffer, r.type_name(block));
}

void run_wrap_buffers(Rewriter& r, PassContext& /*context*/) {
  const std::unordered_set<Symbol> buffers = unwrapped_buffers(r.program());
  if (buffers.empty()) {
    return;
  }
  r.apply(Trait::storage | Trait::uniform | Trait::immediate, [&](Node node) {
    if (const auto call = node.as<BuiltinCall>(); call && call.builtin() == Builtin::buffer_size) {
      r.because("The size is that of the whole block.");
      return r.rebuild(call, {Node{}, r.address_of(r.name(root_name(call.argument(0)).symbol()))});
    }
    if (!node.is(Kind::var | Kind::name) || !buffers.contains(node.symbol())) {
      return r.descend(node);
    }
    if (node.is(Kind::var)) {
      return wrap(r, Variable{node});
    }
    r.because("The buffer's contents are now the one member of its block.");
    return r.member(r.name(node.symbol()), 0);
  });
}

}  // namespace

Pass wrap_buffers() {
  return {
      .name = "wrap-buffers",
      .summary = "Puts each buffer's contents in a block of its own.",
      .explanation =
          "WGSL binds any type as a buffer. Vulkan and GLSL bind only blocks: structs that are "
          "marked as a buffer's outermost type, and so cannot lie inside another. This pass wraps "
          "every other buffer in a struct with one member. No byte moves.",
      .trigger = "a buffer that holds no struct, or a struct that is also nested in a buffer",
      .example_before = "var<storage> data: array<f32>;\n\nlet x = data[i];",
      .example_after =
          "struct data_block { inner: array<f32> }\nvar<storage> data: data_block;\n\n"
          "let x = data.inner[i];",
      .needs_absent = {Form::buffer_views},
      .run = run_wrap_buffers,
  };
}

}  // namespace shadestep::passes
