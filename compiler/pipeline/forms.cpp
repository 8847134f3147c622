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

bool has_form(const Program& program, Form form, Target target) {
  const auto has = [&](Contents kinds, const auto& test) {
    return find_node(program.root(), kinds,
                     [&](Node node) { return node.is(kinds) && test(node); }) != Node{};
  };
  switch (form) {
    case Form::other_entry_points:
      return program.entry_points().size() > 1;
    case Form::overrides:
      return program.root().contains(Kind::override_);
    case Form::constant_expressions:
      return has(Kind::unary | Kind::binary | Accessor::kinds | Kind::builtin_call,
                 [](Node node) { return node.value() && !builtin_struct_in(node.type()); });
    case Form::compound_assignments:
      return program.root().contains(Kind::compound_assign | Kind::increment | Trait::swizzle_view);
    case Form::for_and_while:
      return program.root().contains(Kind::for_ | Kind::while_);
    case Form::nested_effects: {
      const OperationFinder effects(program, is_effect);
      return find_node(program.root(), Trait::effect, [&](Node node) {
               return node.is_expression() && std::ranges::any_of(node.children(), [&](Node child) {
                        return child && effects.is(child);
                      });
             }) != Node{};
    }
    case Form::pointer_lets:
      return has(Kind::let, [](Node node) {
        return node.type().is(TypeKind::pointer) || node.type().is_handle();
      });
    case Form::buffer_views:
      return has(Kind::type_name, [](Node node) { return node.type().is(TypeKind::buffer); });
    case Form::external_textures:
      return has(Kind::type_name, [](Node node) {
        return node.type().is(TypeKind::texture) &&
               node.type().texture_kind() == TextureKind::external;
      });
    default:
      // It takes an analysis to see the others, so they are there if their pass finds work to do.
      const std::string entry(program.name(program.entry_points().front()));
      const Lowering again =
          lower(program, {.target = target, .entry = entry}, std::array{&remover_of(form)});
      return again.failure || again.steps.back().changed;
  }
}

}  // namespace

std::optional<Failure> check_forms(const Pass& pass, const Program& before, const Program& after,
                                   Target target) {
  for (const bool is_after : {false, true}) {
    for (const Form form : is_after ? pass.removes : pass.needs_absent) {
      if (has_form(is_after ? after : before, form, target)) {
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
