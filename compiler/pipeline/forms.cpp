#include "compiler/pipeline/forms.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/pipeline/lowering.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/result_structs.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

const Pass& remover_of(Form form) {
  return std::ranges::find_if(all_passes(),
                              [&](const PipelineEntry& entry) {
                                return std::ranges::count(entry.pass.removes, form) != 0;
                              })
      ->pass;
}

}  // namespace

Node find_form(const Program& program, Form form, Target target) {
  const auto first = [&](Contents kinds, const auto& test) {
    return find_node(program.root(), kinds,
                     [&](Node node) { return node.is(kinds) && test(node); });
  };
  const auto any = [](Node) { return true; };
  switch (form) {
    case Form::other_entry_points:
      return program.entry_points().size() > 1 ? program.root() : Node{};
    case Form::overrides:
      return first(Kind::override_, any);
    case Form::constant_expressions:
      return first(Kind::unary | Kind::binary | Accessor::kinds | Kind::builtin_call,
                   [](Node node) { return node.value() && !builtin_struct_in(node.type()); });
    case Form::compound_assignments:
      return find_node(program.root(),
                       Kind::compound_assign | Kind::increment | Trait::swizzle_view,
                       [](Node node) { return node.is(assignment_kinds); });
    case Form::for_and_while:
      return first(Kind::for_ | Kind::while_, any);
    case Form::nested_effects: {
      const OperationFinder effects(program, is_effect);
      return find_node(program.root(), Trait::effect, [&](Node node) {
        return node.is_expression() && std::ranges::any_of(node.children(), [&](Node child) {
                 return child && effects.is(child);
               });
      });
    }
    case Form::pointer_lets:
      return first(Kind::let, [](Node node) {
        return node.type().is(TypeKind::pointer) || node.type().is_handle();
      });
    case Form::buffer_views:
      return first(Kind::type_name, [](Node node) { return node.type().is(TypeKind::buffer); });
    case Form::external_textures:
      return first(Kind::type_name, [](Node node) {
        return node.type().is(TypeKind::texture) &&
               node.type().texture_kind() == TextureKind::external;
      });
    default:
      // It takes an analysis to see the others, so they are there if their pass finds work to do.
      const std::string entry(program.name(program.entry_points().front()));
      const Lowering again =
          lower(program, {.target = target, .entry = entry}, std::array{&remover_of(form)});
      const PassResult& last = again.steps.back();
      if (!again.failure && !last.changed) {
        return {};
      }
      return last.removals.empty() ? program.root() : last.removals.front().node;
  }
}

std::string_view form_text(Form form) {
  static constexpr auto texts = std::to_array<std::string_view>(
      {"another entry point", "an override", "a name that hides another", "a constant expression",
       "a compound assignment", "a `for` or `while` loop", "a side effect inside an expression",
       "a `let` of a pointer or a handle", "a pointer argument that must be specialised",
       "a store over padding", "a uniform that is unlike std140", "a buffer view",
       "an external texture"});
  static_assert(texts.size() == static_cast<size_t>(Form::external_textures) + 1);
  return texts[static_cast<size_t>(form)];
}

std::optional<Failure> check_forms(const Pass& pass, const Program& before, const Program& after,
                                   Target target) {
  for (const bool is_after : {false, true}) {
    for (const Form form : is_after ? pass.removes : pass.needs_absent) {
      if (find_form(is_after ? after : before, form, target)) {
        return Failure(
            FailureKind::internal,
            fmt::format("{} the pass '{}', the shader has what '{}' must remove",
                        is_after ? "after" : "before", pass.name, remover_of(form).name));
      }
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
