#include "compiler/spirv/variables.h"

#include <fmt/format.h>

#include "compiler/spirv/buffer_views.h"
#include "compiler/tree/walk.h"

namespace shadestep::spirv {
namespace {

BufferRules buffer_rules(Target target, AddressSpace space) {
  return {.layout = rules_for(target, space),
          .fills_gaps = target == Target::hlsl && space != AddressSpace::storage};
}

spv::Capability f16_capability(AddressSpace space) {
  if (space == AddressSpace::storage) {
    return spv::CapabilityStorageBuffer16BitAccess;
  }
  return space == AddressSpace::uniform ? spv::CapabilityUniformAndStorageBuffer16BitAccess
                                        : spv::CapabilityStoragePushConstant16;
}

}  // namespace

Variables::Variables(Code& code, const Program& program, Target target)
    : code_(code), program_(program), target_(target), bindings_(program.store()->symbol_count()) {
  walk(program.root(), Trait::effect, [&](Node node) {
    if (const auto call = node.as<BuiltinCall>()) {
      synchronises_buffers_ |= call.builtin() == Builtin::storage_barrier;
      synchronises_textures_ |= call.builtin() == Builtin::texture_barrier;
    }
  });
}

Address Variables::place(Node name) {
  const BoundSymbol& binding = (*this)[name.symbol()];
  if (binding.combined) {
    throw Unsupported(name.span(), "only a texture builtin can take a combined texture");
  }
  const Type type = name.type().is_memory_view() ? name.type().element() : name.type();
  Address place = {.variable = binding.id, .storage = storage_class(binding.space), .type = type};
  if (is_host_visible(binding.space)) {
    place.packing = buffer_rules(target_, binding.space);
    if (!type.is(TypeKind::structure)) {
      place.path.push_back(code_.u32(0));
    }
  }
  return place;
}

Id Variables::buffer_type(Variable global) {
  Types& types = code_.types();
  const Type type = global.store_type();
  const std::string_view name = program_.name(global);
  if (!type.is(TypeKind::buffer)) {
    if (type.has(TypeTrait::has_f16)) {
      code_.assembly().require(f16_capability(global.space()));
    }
    return types.block(type, buffer_rules(target_, global.space()), name);
  }
  return global.space() == AddressSpace::uniform
             ? types.word_block(u32_type(4), (word_count(type) + 3) / 4, name)
             : types.word_block(u32_type(), word_count(type), name);
}

void Variables::declare_global(Variable global) {
  Types& types = code_.types();
  const AddressSpace space = global.space();
  const Type type = global.store_type();
  const auto combined = static_cast<bool>(global.attribute(AttributeKind::combined));
  Id content = 0;
  if (is_host_visible(space)) {
    content = buffer_type(global);
  } else if (combined) {
    content = types.sampled_image(type);
  } else if (type.is(TypeKind::buffer)) {
    content = types.array(types.of(u32_type()), word_count(type));
  } else {
    content = types.of(type);
  }
  Id initializer = 0;
  if (space == AddressSpace::private_) {
    initializer = global.initializer() ? code_.constants().of(global.initializer().value())
                                       : code_.constants().zero(type);
  }
  const spv::StorageClass storage = storage_class(space);
  const Id id =
      code_.assembly().global_variable(types.pointer(storage, content), storage, initializer);
  code_.assembly().name(id, program_.name(global));
  if (global.attribute(AttributeKind::binding)) {
    bind(id, global);
  }
  (*this)[global.symbol()] = {.id = id, .in_memory = true, .space = space, .combined = combined};
}

void Variables::bind(Id id, Variable global) {
  code_.assembly().decorate(id, spv::DecorationDescriptorSet,
                            {global.attribute(AttributeKind::group).number()});
  code_.assembly().decorate(id, spv::DecorationBinding,
                            {global.attribute(AttributeKind::binding).number()});
  restrict_access(id, global);
}

// A barrier orders only the writes to memory that is marked coherent.
void Variables::restrict_access(Id id, Variable global) {
  const Type type = global.store_type();
  const bool texture = type.is(TypeKind::texture) && type.texture_kind() == TextureKind::storage;
  if (!texture && global.space() != AddressSpace::storage) {
    return;
  }
  const Access access = texture ? type.access() : global.access();
  if (access == Access::read) {
    code_.assembly().decorate(id, spv::DecorationNonWritable);
  } else if (access == Access::write) {
    code_.assembly().decorate(id, spv::DecorationNonReadable);
  } else if (texture ? synchronises_textures_ : synchronises_buffers_) {
    code_.assembly().decorate(id, spv::DecorationCoherent);
  }
}

// A second variable on the same binding, which sees it as an array of u32.
Id Variables::as_words(Symbol variable) {
  Id& alias = word_aliases_[variable];
  if (alias == 0) {
    const auto global = program_.declaration(variable).as<Variable>();
    const std::string name = fmt::format("{}_words", program_.name(variable));
    const spv::StorageClass storage = spv::StorageClassStorageBuffer;
    const Id block = code_.types().word_block(u32_type(), 0, name);
    alias = code_.assembly().global_variable(code_.types().pointer(storage, block), storage);
    code_.assembly().name(alias, name);
    bind(alias, global);
  }
  return alias;
}

Operand Variables::bound_size(Symbol variable) {
  const Operand words = code_.op(spv::OpArrayLength, u32_type(), {as_words(variable), 0});
  return code_.op(spv::OpIMul, u32_type(), {words.id, code_.u32(4)});
}

Operand Variables::array_length(Symbol variable) {
  if (rules_of(target_).array_length == ArrayLengthSource::zero) {
    return {code_.u32(0), u32_type()};
  }
  if (rules_of(target_).array_length == ArrayLengthSource::size_in_bytes) {
    return bound_size(variable);
  }
  const Type type = program_.declaration(variable).type().value_type();
  const uint32_t last = type.is(TypeKind::structure) ? type.count() - 1 : 0;
  return code_.op(spv::OpArrayLength, u32_type(), {(*this)[variable].id, last});
}

Operand Variables::buffer_length(Symbol variable) {
  const Operand length = array_length(variable);
  return rules_of(target_).array_length == ArrayLengthSource::instruction
             ? code_.op(spv::OpIMul, u32_type(), {length.id, code_.u32(4)})
             : length;
}

}  // namespace shadestep::spirv
