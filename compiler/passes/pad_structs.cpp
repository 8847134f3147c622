// Turns the gaps in a buffer's struct into members, because GLSL has no @size or @align.
//
//   struct Light {             struct Light {
//     @size(8) range: f32,       range: f32,
//     power: f32,         ->     pad: u32,
//   }                            power: f32,
//                              }

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/layout.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/structs.h"
#include "compiler/source/limits.h"

namespace shadestep::passes {
namespace {

// A longer gap is filled with fewer, larger members.
constexpr uint64_t longest_scalar_gap = 64;
constexpr uint32_t filler_members = 16;

class Padder {
 public:
  explicit Padder(Rewriter& r)
      : r_(r),
        in_uniform_(types_in(r.program(), {AddressSpace::uniform})),
        in_storage_(types_in(r.program(), {AddressSpace::storage})),
        in_immediate_(types_in(r.program(), {AddressSpace::immediate})) {}

  void run() {
    std::unordered_set<Symbol> gapped;
    for (const Node global : r_.program().globals()) {
      if (global.is(Kind::structure) && is_in_buffer(global.type())) {
        buffer_structs_.emplace(global.symbol(), global.type());
        if (has_gap(global.type())) {
          gapped.insert(global.symbol());
        }
      }
    }
    if (buffer_structs_.empty()) {
      return;
    }
    separate_interface(
        r_, [&](Type type) { return gapped.contains(type.symbol()); },
        "Padding cannot be an input or output, so the entry point stops using the buffer's "
        "struct.");
    r_.apply(Kind::structure | Kind::construct, [&](Node node) {
      if (node.is(Kind::structure) && buffer_structs_.contains(node.symbol())) {
        return pad_struct(Struct{node});
      }
      return is_padded_constructor(node) ? pad_constructor(Construct{node}) : r_.descend(node);
    });
  }

 private:
  bool is_in_buffer(Type type) const {
    return in_uniform_.contains(type) || in_storage_.contains(type) || in_immediate_.contains(type);
  }

  bool is_only_uniform(Type type) const {
    return in_uniform_.contains(type) && !in_storage_.contains(type) &&
           !in_immediate_.contains(type);
  }

  uint64_t padded_size(Type type) const {
    const bool rounds = type.is(TypeKind::structure) && is_only_uniform(type);
    return rounds ? round_up(type.size(), row_bytes) : type.size();
  }

  // Where the gap after a member begins and ends.
  std::pair<uint64_t, uint64_t> gap_after(Type type, uint32_t index) const {
    const Member& member = type.members()[index];
    const uint64_t begin = member.offset + padded_size(member.type);
    if (index + 1 < type.count()) {
      return {begin, type.members()[index + 1].offset};
    }
    return {begin, member.type.is_runtime_array() ? begin : padded_size(type)};
  }

  bool has_gap(Type type) const {
    for (uint32_t i = 0; i < type.count(); ++i) {
      if (const auto [begin, end] = gap_after(type, i); begin < end) {
        return true;
      }
    }
    return false;
  }

  // A struct of 16 `part`s. It takes the same bytes in std140 and std430, which an array does not.
  Type filler_struct(Type part) {
    Type& filler = filler_structs_[part];
    if (!filler) {
      MemberNames names;
      std::vector<Node> members;
      members.reserve(filler_members);
      for (uint32_t i = 0; i < filler_members; ++i) {
        members.push_back(make_member(r_, names.fresh("pad"), part));
      }
      const Symbol name = r_.fresh(fmt::format("Pad{}", part.size() * filler_members));
      filler = r_.declare(r_.structure(name, members)).type();
    }
    return filler;
  }

  // As many of `bytes` as one member can fill, in a way that every user of the struct allows.
  Type large_filler(Type owner, Type unit, uint64_t bytes) {
    if (is_only_uniform(owner)) {
      return r_.store().array(Store::vector(unit, 4), static_cast<uint32_t>(bytes / row_bytes));
    }
    if (!in_uniform_.contains(owner) && !in_immediate_.contains(owner)) {
      return r_.store().array(unit, static_cast<uint32_t>(bytes / unit.size()));
    }
    Type filler = unit;
    while (filler.size() * filler_members <= bytes) {
      filler = r_.because("A long gap takes a struct, which has one size in std140 and std430.",
                          [&] { return filler_struct(filler); });
    }
    return filler;
  }

  std::vector<Type> fillers(Type owner, uint64_t begin, uint64_t end) {
    // A u32 would raise the alignment of a struct of f16s, and so move it.
    const TypeKind unit =
        owner.align() < 4 && !is_only_uniform(owner) ? TypeKind::f16 : TypeKind::u32;
    if (end <= begin + longest_scalar_gap) {
      return scalars_between(begin, end, unit);
    }
    uint64_t at = round_up(begin, row_bytes);
    std::vector<Type> types = scalars_between(begin, at, unit);
    while (end - at > longest_scalar_gap) {
      types.push_back(large_filler(owner, Store::basic(unit), end - at));
      at += types.back().size();
    }
    std::ranges::copy(scalars_between(at, end, unit), std::back_inserter(types));
    return types;
  }

  Node without_layout_attributes(Variable member) {
    if (!member.attribute(AttributeKind::size) && !member.attribute(AttributeKind::align)) {
      return member;
    }
    return r_.with_child(member, 0, interface_attributes(r_, member));
  }

  Node pad_struct(Struct node) {
    const Type type = buffer_structs_.at(node.symbol());
    MemberNames names(type);
    std::vector<Node> members;
    std::vector<Type> pads;
    for (uint32_t i = 0; i < type.count(); ++i) {
      const Variable member{r_.rewrite(node.child(i))};
      r_.at(member.span());
      members.push_back(without_layout_attributes(member));
      pads.emplace_back();
      const auto [begin, end] = gap_after(type, i);
      for (const Type filler : fillers(type, begin, end)) {
        r_.because(i + 1 < type.count()
                       ? "WGSL leaves a gap here. As a member it keeps the next one at its offset."
                       : "The struct's tail becomes members, so that it keeps its size.");
        members.push_back(make_member(r_, names.fresh("pad"), filler));
        pads.push_back(filler);
      }
    }
    if (members.size() > limits::struct_members) {
      throw Unsupported(node.span(),
                        fmt::format("with its padding '{}' would have {} members, and GLSL's "
                                    "compiler takes {}",
                                    type.name(), members.size(), limits::struct_members));
    }
    if (pads.size() != type.count()) {
      pads_.emplace(node.symbol(), std::move(pads));
    }
    if (std::ranges::equal(members, node.members())) {
      return node;
    }
    // The reason shown for the attributes that go.
    r_.because("GLSL has no @size or @align. Padding members do their job.");
    return r_.rebuild(node, members);
  }

  bool is_padded_constructor(Node node) const {
    return node.is(Kind::construct) && node.type().is(TypeKind::structure) &&
           !Construct{node}.arguments().empty() && pads_.contains(node.type().symbol());
  }

  Node pad_constructor(Construct node) {
    std::vector<Node> children{r_.rewrite(node.type_name())};
    auto argument = node.arguments().begin();
    r_.because("The struct has a padding member here, which a constructor must give too.");
    for (const Type pad : pads_.at(node.type().symbol())) {
      if (!pad) {
        children.push_back(r_.rewrite(*argument++));
      } else {
        children.push_back(pad.is_scalar() ? r_.number(pad, 0) : r_.construct(pad));
      }
    }
    return r_.rebuild(node, children);
  }

  Rewriter& r_;
  std::unordered_set<Type> in_uniform_;
  std::unordered_set<Type> in_storage_;
  std::unordered_set<Type> in_immediate_;
  std::unordered_map<Symbol, Type> buffer_structs_;  // As they were before the pass.
  // For each member of a padded struct, its type if it is padding.
  std::unordered_map<Symbol, std::vector<Type>> pads_;
  std::unordered_map<Type, Type> filler_structs_;
};

}  // namespace

Pass pad_structs() {
  return {
      .name = "pad-structs",
      .summary = "Turns the gaps in a buffer's struct into members.",
      .explanation =
          "GLSL for OpenGL ES cannot say @size or @align, nor give a member an offset. Without "
          "them the members close up, and the shader reads other bytes than the host wrote. This "
          "pass fills every gap with members, so that GLSL's own rules put each one where WGSL "
          "does. A uniform's struct also grows to a multiple of 16 bytes, as std140 makes it.",
      .trigger = "a struct in a buffer or the push-constant block that has gaps, @size or @align",
      .example_before = "struct Light {\n  @size(8) range: f32,\n  power: f32,\n}",
      .example_after = "struct Light {\n  range: f32,\n  pad: u32,\n  power: f32,\n}",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names, Form::padded_stores,
                       Form::uniforms_unlike_std140, Form::buffer_views},
      .run = [](Rewriter& r, PassContext&) { Padder(r).run(); },
  };
}

}  // namespace shadestep::passes
