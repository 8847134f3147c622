// Gives a uniform its own copy of any type that std140 would place differently from WGSL, and puts
// the original together again wherever it is read.
//
//   struct Sprite {            struct Sprite_std140 {
//     turn: mat2x2f,     ->      turn_0: vec2f,
//   }                            turn_1: vec2f,
//                              }
//   sprite.turn * p      ->    mat2x2f(sprite.turn_0, sprite.turn_1) * p
//
// compiler/layout/std140_plan.h chooses the form of each type.

#include <fmt/format.h>

#include "compiler/layout/layout.h"
#include "compiler/layout/std140_plan.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/structs.h"
#include "compiler/rewrite/words.h"

namespace shadestep::passes {
namespace {

using Held = Std140Plan::Form;

// Declares the types that plans describe.
class Copies {
 public:
  explicit Copies(Rewriter& r) : r_(r) {}

  Type type_for(const Std140Plan& plan) {
    switch (plan.form) {
      case Held::array:
        return r_.store().array(type_for(*plan.parts[0]), plan.type.count());
      case Held::rows:
        return rows_for(plan.type);
      case Held::structure:
        return r_.because(
            "A copy of the type for uniforms, whose members std140 places where WGSL has them.",
            [&] { return structs_.contains(&plan) ? structs_.at(&plan) : declare_struct(plan); });
      default:
        return plan.type;
    }
  }

 private:
  struct Slot {
    std::string name;
    Type type;
    uint64_t offset = 0;
    bool keeps_name = false;
  };

  Type rows_for(Type type) {
    const bool is_words = type.scalar().is_scalar() && type.scalar().size() == 4;
    const Type row = Store::vector(is_words ? type.scalar() : Store::basic(TypeKind::u32), 4);
    return r_.store().array(row,
                            static_cast<uint32_t>(round_up(type.size(), row_bytes) / row_bytes));
  }

  void add_slots(const Std140Plan& plan, const std::string& prefix, uint64_t start,
                 std::vector<Slot>& slots) {
    for (uint32_t i = 0; i < plan.parts.size(); ++i) {
      const std::string name = plan.type.is(TypeKind::structure)
                                   ? prefix + std::string(plan.type.members()[i].name)
                                   : fmt::format("{}{}", prefix.empty() ? "column_" : prefix, i);
      const uint64_t offset = start + offset_of_part(plan.type, i);
      if (plan.parts[i]->form == Held::spread) {
        add_slots(*plan.parts[i], name + "_", offset, slots);
      } else {
        slots.push_back({name, type_for(*plan.parts[i]), offset, prefix.empty()});
      }
    }
  }

  // A member gets a @size where the next would otherwise come too early.
  Type declare_struct(const Std140Plan& plan) {
    std::vector<Slot> slots;
    add_slots(plan, "", 0, slots);
    MemberNames names(plan.type);
    std::vector<Node> members;
    uint32_t align = 1;
    for (size_t i = 0; i < slots.size(); ++i) {
      const Slot& slot = slots[i];
      align = std::max(align, slot.type.align());
      const bool is_last = i + 1 == slots.size();
      const uint64_t next = is_last ? plan.type.size() : slots[i + 1].offset;
      Node size;
      if (round_up(slot.offset + slot.type.size(), is_last ? align : slots[i + 1].type.align()) <
          next) {
        size = r_.because("Without this, what follows would come too early.", [&] {
          const Node bytes = r_.u32(static_cast<uint32_t>(next - slot.offset));
          return r_.attributes({r_.attribute(AttributeKind::size, {bytes})});
        });
      }
      const std::string name = slot.keeps_name ? slot.name : names.fresh(slot.name);
      members.push_back(make_member(r_, name, slot.type, size));
    }
    const Node copy = r_.declare(r_.structure(r_.fresh(plan.type.name() + "_std140"), members));
    return structs_[&plan] = copy.type();
  }

  Rewriter& r_;
  std::unordered_map<const Std140Plan*, Type> structs_;
};

// A part of a uniform, and where it is now.
struct UniformPart {
  Type type;                         // As the shader knows it.
  Node holder;                       // What holds it. Without a plan, the part itself.
  const Std140Plan* plan = nullptr;  // How it is held.
  uint32_t first_member = 0;         // In `holder`, of a spread part.
  ByteOffset offset;                 // In `holder`, of a part of rows.
};

UniformPart held_in(Node holder, const Std140Plan& plan) {
  return {plan.type, holder, plan.form == Held::same ? nullptr : &plan};
}

Node read(Rewriter& r, const UniformPart& part);

UniformPart pick(Rewriter& r, const UniformPart& whole, Node index) {
  const Type type = part_at(whole.type, index);
  if (whole.plan == nullptr) {
    return {type, part_at(r, whole.holder, index)};
  }
  if (whole.plan->form == Held::rows) {
    return {type, whole.holder, whole.plan, 0, offset_of_part(r, whole.offset, whole.type, index)};
  }
  if (whole.plan->form == Held::array) {
    return held_in(r.index(whole.holder, index), *whole.plan->parts[0]);
  }
  if (!index.value()) {
    const Node assembled =
        r.because("Members cannot be indexed, so the whole is put together first.",
                  [&] { return read(r, whole); });
    return {type, r.index(assembled, index)};
  }
  const auto at = static_cast<size_t>(index.value().as_int());
  uint32_t member = whole.first_member;
  for (size_t i = 0; i < at; ++i) {
    member += whole.plan->parts[i]->width;
  }
  const Std140Plan& plan = *whole.plan->parts[at];
  return plan.form == Held::spread ? UniformPart{type, whole.holder, &plan, member}
                                   : held_in(r.member(whole.holder, member), plan);
}

Node read(Rewriter& r, const UniformPart& part) {
  if (part.plan == nullptr) {
    return r.load(part.holder);
  }
  if (part.plan->form == Held::rows) {
    return WordArray(r, part.holder).read(part.type, part.offset);
  }
  if (part.plan->form == Held::array) {
    return assemble(r, part.type, [&](Node index) { return read(r, pick(r, part, index)); });
  }
  std::vector<Node> parts;
  parts.reserve(part.type.count());
  for (uint32_t i = 0; i < part.type.count(); ++i) {
    parts.push_back(read(r, pick(r, part, r.u32(i))));
  }
  return r.construct(part.type, parts);
}

// Whether a path reaches something that kept its type, through members that kept their names.
bool is_untouched(const AccessPath& path, const Std140Plan* plan) {
  for (const Accessor step : path.steps) {
    if (plan->form == Held::array) {
      plan = plan->parts[0];
    } else if (plan->form == Held::structure && step.is(Kind::member)) {
      plan = plan->parts[MemberAccess{step}.index()];
    } else {
      break;
    }
  }
  return plan->form == Held::same;
}

Node read_uniform(Rewriter& r, const AccessPath& path, const Std140Plan& plan) {
  r.because("The uniform holds this in another form now, so it is read from there.");
  UniformPart part = held_in(r.name(path.root.symbol()), plan);
  for (const Accessor step : path.steps) {
    Node index = index_of(r, step);
    if (!index.value() && !index.is(Kind::name) && part.plan != nullptr &&
        part.plan->form == Held::array) {
      index = r.because("Each part is read by itself, but the index is evaluated only once.",
                        [&] { return r.hoist("index", index); });
    }
    part = pick(r, part, index);
  }
  require_few_parts(part.type, path.root.span());
  return read(r, part);
}

void run_std140(Rewriter& r, PassContext& context) {
  std::unordered_map<Symbol, const Std140Plan*> plans;
  const auto plan_each = [&](AddressSpace space, Std140Planner& planner) {
    for (const Variable variable : variables_in(r.program(), space)) {
      if (const Std140Plan& plan = planner.plan(variable.store_type()); plan.form != Held::same) {
        plans.emplace(variable.symbol(), &plan);
      }
    }
  };
  const bool hlsl = context.options.target == Target::hlsl;
  Std140Planner uniforms(types_in(r.program(), {AddressSpace::storage, AddressSpace::immediate}),
                         hlsl);
  plan_each(AddressSpace::uniform, uniforms);
  // In HLSL the push-constant block is a constant buffer like any other.
  Std140Planner immediates({}, hlsl);
  if (hlsl) {
    plan_each(AddressSpace::immediate, immediates);
  }
  if (plans.empty()) {
    return;
  }
  Copies copies(r);
  r.apply(Trait::uniform | Trait::immediate, [&](Node node) {
    if (node.is(Kind::var) && plans.contains(node.symbol())) {
      r.because(
          "std140 would move parts of this type to rows of their own, so the uniform holds "
          "the same bytes in a form that stays put.");
      return retype_variable(r, Variable{node},
                             r.type_name(copies.type_for(*plans.at(node.symbol()))));
    }
    const bool uses_view =
        node.is(Kind::load | Kind::phony) && node.child(0).type().is_memory_view();
    const AccessPath path = uses_view ? access_path(node.child(0)) : AccessPath{};
    if (!path.root || !plans.contains(path.root.symbol())) {
      return r.descend(node);
    }
    const Std140Plan& plan = *plans.at(path.root.symbol());
    if (node.is(Kind::load)) {
      return is_untouched(path, &plan) ? r.descend(node) : read_uniform(r, path, plan);
    }
    r.because("Nothing is read through this pointer, so the whole uniform will do.");
    return r.with_child(node, 0, r.address_of(r.name(path.root.symbol())));
  });
}

}  // namespace

Pass std140() {
  return {
      .name = "std140",
      .summary = "Reshapes uniforms whose parts std140 would move.",
      .explanation =
          "std140 is GLSL's layout for uniforms. It starts each matrix column, array element and "
          "nested struct on a new 16-byte row, where WGSL packs them closer. So the host writes "
          "the second column of a `mat2x2f` at byte 8, and GLSL reads it at byte 16. Padding "
          "cannot move a member back, so this pass changes the type instead: columns and nested "
          "members become plain members, and tight arrays become arrays of vec4. Each read puts "
          "the original value together again. Compilers for OpenGL and older Vulkan devices need "
          "this. HLSL can read a uniform as plain rows of `uint4`, so on `hlsl` the picture is "
          "right without the pass. It runs there only because SPIRV-Cross refuses to write a "
          "member that HLSL would place elsewhere.",
      .trigger =
          "a uniform with a two-row or f16 matrix, an array whose stride is no multiple of "
          "16, or a nested struct that shares a 16-byte row",
      .example_before = "struct Sprite { turn: mat2x2f }\n\nlet q = sprite.turn * p;",
      .example_after =
          "struct Sprite_std140 { turn_0: vec2f, turn_1: vec2f }\n\n"
          "let q = mat2x2f(sprite.turn_0, sprite.turn_1) * p;",
      .effect = Effect::restores,
      .needs_absent = {Form::shadowed_names, Form::for_and_while, Form::nested_effects,
                       Form::pointer_lets, Form::pointer_arguments, Form::buffer_views},
      .removes = {Form::uniforms_unlike_std140},
      .run = run_std140,
  };
}

}  // namespace shadestep::passes
