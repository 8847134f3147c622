#include "compiler/rewrite/push_constants.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/rewrite/structs.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr std::string_view block_name = "PushConstants";
constexpr std::string_view lone_member = "value";
constexpr std::string_view one_block =
    "An entry point has one push-constant block, so what the host adds shares a struct with what "
    "was there.";
constexpr uint32_t value_bytes = 4;

std::vector<ImmediateMember> own_members(Type type) {
  if (!type.is(TypeKind::structure)) {
    return {{std::string(lone_member), type}};
  }
  std::vector<ImmediateMember> members;
  for (const Member& member : type.members()) {
    members.push_back({std::string(member.name), member.type, member.offset});
  }
  return members;
}

// Past what is `used`, the other stage's members, and every member whose offset is given.
uint64_t first_free_offset(const LoweringOptions& options, uint64_t used) {
  uint64_t free = std::max<uint64_t>(options.immediate_start, used);
  for (const auto& [name, offset] : options.immediate_offsets) {
    free = std::max(free, uint64_t{offset} + value_bytes);
  }
  return round_up(free, value_bytes);
}

void check_placement(const std::vector<ImmediateMember>& slots, uint32_t limit, Span span) {
  for (size_t i = 0; i < slots.size(); ++i) {
    const ImmediateMember& slot = slots[i];
    if (slot.offset % slot.type.align() != 0) {
      throw CompileError(span, fmt::format("push constant '{}' is at offset {}, which is no "
                                           "multiple of {}",
                                           slot.name, slot.offset, slot.type.align()));
    }
    if (i > 0 && slots[i - 1].end() > slot.offset) {
      const ImmediateMember& before = slots[i - 1];
      throw CompileError(span, fmt::format("push constant '{}' at bytes {} to {} overlaps '{}' at "
                                           "bytes {} to {}",
                                           slot.name, slot.offset, slot.end() - 1, before.name,
                                           before.offset, before.end() - 1));
    }
  }
  if (slots.back().end() > limit) {
    throw Unsupported(span, fmt::format("with '{}' the push-constant block takes {} bytes, but "
                                        "the device has room for {}",
                                        slots.back().name, slots.back().end(), limit));
  }
}

// Gaps are members and not @size, so that the offsets hold on GLSL too. A plain member that is
// among `old` stays the same node, so the step's diff shows only what its pass asked for.
std::vector<Node> make_members(Rewriter& r, const std::vector<ImmediateMember>& slots,
                               MemberNames names, Nodes old, const PushConstants& added) {
  std::vector<Node> members;
  uint64_t end = 0;
  for (const ImmediateMember& slot : slots) {
    if (round_up(end, slot.type.align()) != slot.offset) {
      r.because(
          "Nothing that this stage reads lies here, but the next member has to keep its offset.");
      for (const Type filler : scalars_between(end, slot.offset)) {
        members.push_back(make_member(r, names.fresh("unused"), filler));
      }
    }
    r.because(std::ranges::count(added.members, slot.name) > 0
                  ? "The shader cannot know this number, so the host fills it in."
                  : one_block);
    const auto same = std::ranges::find(old, slot.name, [&](Node each) { return r.name_of(each); });
    const bool stays = same != old.end() && !Variable{*same}.attributes();
    members.push_back(stays ? *same : make_member(r, slot.name, slot.type));
    end = slot.end();
  }
  r.because(one_block);
  return members;
}

bool loads_whole(Node node, Variable block) {
  return node.is(Kind::load) && node.type() == block.store_type() &&
         root_name(node.child(0)).symbol() == block.symbol();
}

// Whether the block's struct can go, because only the variable needs it.
bool owns_struct(const Program& program, Variable block) {
  const Type type = block.store_type();
  if (!type.is(TypeKind::structure) || block.type_name().symbol() != type.symbol()) {
    return false;
  }
  uint32_t uses = 0;
  walk(program.root(), Kind::type_name | Trait::immediate, [&](Node node) {
    const bool names_it = node.is(Kind::type_name) && node.symbol() == type.symbol();
    uses += names_it || loads_whole(node, block) ? 1 : 0;
  });
  return uses == 1;
}

// What the user's code read from its own variable, read from the shared block.
Node read_as_before(Rewriter& r, Node node, Variable block) {
  const Type type = block.store_type();
  if (!type.is(TypeKind::structure)) {
    if (!node.is(Kind::name) || node.symbol() != block.symbol()) {
      return r.descend(node);
    }
    r.because("The variable's value is now one member of the block.");
    return r.dot(r.name(block), lone_member);
  }
  if (!loads_whole(node, block)) {
    return r.descend(node);
  }
  r.because("The block has more members now, so the struct is put together from its own.");
  std::vector<Node> members;
  for (const Member& member : type.members()) {
    members.push_back(r.dot(r.name(block), member.name));
  }
  return r.construct(type, members);
}

void extend_block(Rewriter& r, Variable block, bool extended_before,
                  const std::function<std::vector<Node>(Nodes old)>& members) {
  const bool replaces = owns_struct(r.program(), block);
  const Symbol old = block.store_type().symbol();
  const bool keeps_name = replaces && (extended_before || r.store().name(old) == block_name);
  const Symbol name = keeps_name ? old : r.fresh(block_name);
  r.apply(Kind::structure | Kind::var | Trait::immediate, [&](Node node) {
    if (replaces && node.is(Kind::structure) && node.symbol() == old) {
      const std::vector<Node> all = members(node.children());
      return keeps_name ? r.rebuild(node, all) : r.structure(name, all);
    }
    if (node != block) {
      return read_as_before(r, node, block);
    }
    if (keeps_name) {
      return r.descend(node);
    }
    if (!replaces) {
      r.declare(r.structure(name, members({})));
    }
    r.because(one_block);
    return retype_variable(r, block, r.type_name(name));
  });
}

Symbol create_block(Rewriter& r, const std::vector<Node>& members) {
  const Symbol name = r.fresh(block_name);
  const Symbol variable = r.fresh("push_constants");
  r.because("These are the push constants, a few bytes that the host sends with each call.");
  r.declare(r.structure(name, members));
  r.because("The shader reads the push constants through this variable.");
  r.declare(r.var(variable, AddressSpace::immediate, Access::read, {{}, r.type_name(name)}));
  return variable;
}

}  // namespace

PushConstants add_push_constants(Rewriter& r, PassContext& context, std::vector<HostValue> values) {
  const std::vector<Variable> blocks = variables_in(r.program(), AddressSpace::immediate);
  const Variable block = blocks.empty() ? Variable{} : blocks.front();
  const bool extended_before = !context.facts.immediates.empty();
  std::vector<ImmediateMember>& slots = context.facts.immediate_block;
  uint64_t used = extended_before ? slots.back().end() : 0;
  if (block && !extended_before) {
    slots = own_members(block.store_type());
    used = block.store_type().size();
  }
  MemberNames names;
  for (const ImmediateMember& slot : slots) {
    names.fresh(slot.name);
  }

  PushConstants added;
  uint64_t free = first_free_offset(context.options, used);
  for (HostValue& value : values) {
    const auto given = context.options.immediate_offsets.find(value.name);
    const bool is_given = given != context.options.immediate_offsets.end();
    const uint64_t offset = is_given ? given->second : std::exchange(free, free + value_bytes);
    const bool is_depth =
        value.kind == HostValue::Kind::min_depth || value.kind == HostValue::Kind::max_depth;
    value.name = names.fresh(value.name);
    value.offset = static_cast<uint32_t>(offset);
    value.pass = context.pass;
    slots.push_back({value.name, Store::basic(is_depth ? TypeKind::f32 : TypeKind::u32), offset});
    added.members.push_back(value.name);
  }
  std::ranges::sort(slots, {}, &ImmediateMember::offset);
  check_placement(slots, context.options.immediate_limit, block ? block.span() : Span{});

  if (block) {
    added.variable = block.symbol();
    extend_block(r, block, extended_before,
                 [&](Nodes old) { return make_members(r, slots, names, old, added); });
  } else {
    added.variable = create_block(r, make_members(r, slots, names, {}, added));
  }
  std::ranges::move(values, std::back_inserter(context.facts.immediates));
  return added;
}

}  // namespace shadestep
