// A struct or array in a buffer has another SPIR-V type than the same thing as a value, so it moves
// between the two part by part, and in a loop where the parts are many.

#include "compiler/spirv/memory.h"

#include <algorithm>

#include "compiler/spirv/arithmetic.h"
#include "compiler/spirv/buffer_views.h"
#include "compiler/target/large_values.h"

namespace shadestep::spirv {
namespace {

bool moves_in_parts(const Address& place) {
  return place.view ? !place.type.is_scalar() : place.packing && is_aggregate(place.type);
}

Address new_local(Code& code, Type type) {
  return {.variable = code.local_variable(type), .type = type};
}

void copy_in_loop(Code& code, const Address& to, const Address& from) {
  const Address counter = spill(code, {code.u32(0), u32_type()});
  const Id header = code.new_label();
  const Id test = code.new_label();
  const Id body = code.new_label();
  const Id next = code.new_label();
  const Id done = code.new_label();
  code.branch(header);
  code.begin_block(header);
  code.effect(spv::OpLoopMerge, {done, next, spv::LoopControlMaskNone});
  code.branch(test);

  code.begin_block(test);
  const Operand more =
      code.op(spv::OpULessThan, bool_type(), {load(code, counter).id, code.u32(to.type.count())});
  code.end_block(spv::OpBranchConditional, {more.id, body, done});

  code.begin_block(body);
  const Operand index = load(code, counter);
  const Address source = element_of(code, from, index);
  copy(code, element_of(code, to, index), source);
  code.branch(next);

  code.begin_block(next);
  store(code, counter, code.op(spv::OpIAdd, u32_type(), {load(code, counter).id, code.u32(1)}));
  code.branch(header);
  code.begin_block(done);
}

Type vector_type(const Address& place, uint32_t count) {
  return Store::vector(place.type.scalar(), count);
}

// The component of the vector that a run-time index into its swizzle means.
Operand unswizzled_index(Code& code, const Components& swizzle, const Operand& index) {
  std::vector<Id> components(swizzle.count);
  for (size_t i = 0; i < components.size(); ++i) {
    components[i] = code.u32(swizzle.at[i]);
  }
  const Operand table = code.compose(u32_type(swizzle.count), components);
  return code.op(spv::OpVectorExtractDynamic, u32_type(), {table.id, index.id});
}

}  // namespace

Address part_of(Code& code, Address whole, uint32_t index) {
  if (whole.swizzle) {
    index = whole.swizzle->at[index];
    whole.swizzle.reset();
  }
  if (whole.view) {
    advance_view(code, whole, index);
  } else {
    const bool inner_struct = whole.type.is(TypeKind::structure) && !whole.path.empty();
    whole.path.push_back(code.u32(
        inner_struct ? code.types().member_index(whole.type, index, whole.packing) : index));
  }
  whole.type = whole.type.part(index);
  return whole;
}

Address element_of(Code& code, Address whole, const Operand& index) {
  if (index.constant) {
    return part_of(code, std::move(whole), static_cast<uint32_t>(index.constant.as_int()));
  }
  const Operand chosen = whole.swizzle ? unswizzled_index(code, *whole.swizzle, index) : index;
  whole.swizzle.reset();
  if (whole.view) {
    advance_view(code, whole, write_conversion(code, chosen, u32_type()));
  } else {
    whole.path.push_back(chosen.id);
  }
  whole.type = whole.type.element();
  return whole;
}

Address swizzle_of(Code& code, Address vector, const Components& components) {
  if (components.count == 1) {
    return part_of(code, std::move(vector), components.at[0]);
  }
  Components chosen = components;
  for (size_t i = 0; vector.swizzle && i < chosen.count; ++i) {
    chosen.at[i] = vector.swizzle->at[components.at[i]];
  }
  vector.swizzle = chosen;
  vector.type = vector_type(vector, chosen.count);
  return vector;
}

Address spill(Code& code, const Operand& value) {
  Address place = new_local(code, value.type);
  store(code, place, value);
  return place;
}

Id pointer_to(Code& code, const Address& place) {
  if (place.path.empty()) {
    return place.variable;
  }
  const Id type = code.types().pointer(place.storage, code.types().of(place.type, place.packing));
  const Id id = code.assembly().new_id();
  code.effect(spv::OpAccessChain, {type, id, place.variable}, place.path);
  return id;
}

Operand load(Code& code, const Address& place) {
  if (!place.swizzle && !moves_in_parts(place)) {
    return place.view ? load_viewed(code, place)
                      : code.op(spv::OpLoad, place.type, {pointer_to(code, place)});
  }
  if (needs_loop(place.type)) {
    const Address local = new_local(code, place.type);
    copy_in_loop(code, local, place);
    return load(code, local);
  }
  std::vector<Id> parts(place.type.count());
  for (uint32_t i = 0; i < parts.size(); ++i) {
    parts[i] = load(code, part_of(code, place, i)).id;
  }
  return code.compose(place.type, parts);
}

void store(Code& code, const Address& place, const Operand& value) {
  if (place.swizzle || moves_in_parts(place)) {
    if (needs_loop(place.type)) {
      copy_in_loop(code, place, spill(code, value));
      return;
    }
    for (uint32_t i = 0; i < place.type.count(); ++i) {
      const Operand part = code.extract(value, i);
      store(code, part_of(code, place, i), part);
    }
  } else if (place.view) {
    store_viewed(code, place, value);
  } else {
    code.effect(spv::OpStore, {pointer_to(code, place), value.id});
  }
}

void copy(Code& code, const Address& to, const Address& from) {
  // Two views of one buffer may overlap, so the source is read before anything is written.
  const bool direct = is_aggregate(to.type) && (moves_in_parts(to) || moves_in_parts(from)) &&
                      !(to.view && from.view);
  if (!direct) {
    store(code, to, load(code, from));
  } else if (needs_loop(to.type)) {
    copy_in_loop(code, to, from);
  } else {
    for (uint32_t i = 0; i < to.type.count(); ++i) {
      const Address source = part_of(code, from, i);
      copy(code, part_of(code, to, i), source);
    }
  }
}

}  // namespace shadestep::spirv
