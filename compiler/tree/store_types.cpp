// The store's types: those that all stores share, and the interning of the rest. type_layout.cpp
// derives their traits and layout.

#include <fmt/core.h>

#include <array>

#include "compiler/tree/store_tables.h"

namespace shadestep {
namespace {

// The types that need no store, at ids that can be computed.
class Predeclared {
 public:
  static constexpr uint32_t scalars = static_cast<uint32_t>(TypeKind::f16) + 1;
  static constexpr uint32_t first_vector = scalars + 2;
  static constexpr uint32_t first_matrix = first_vector + scalars * 3;
  static constexpr uint32_t count = first_matrix + scalars * 9;

  static const Predeclared& get() {
    static const Predeclared types;
    return types;
  }

  static uint32_t basic_id(TypeKind kind) {
    const auto number = static_cast<uint32_t>(kind);
    return number < scalars ? number : scalars + (kind == TypeKind::sampler ? 0 : 1);
  }
  static uint32_t vector_id(uint32_t scalar, uint32_t size) {
    return first_vector + scalar * 3 + size - 2;
  }
  static uint32_t matrix_id(uint32_t scalar, uint32_t columns, uint32_t rows) {
    return first_matrix + scalar * 9 + (columns - 2) * 3 + rows - 2;
  }

  Type operator[](uint32_t id) const { return Type(&records_[id]); }

 private:
  Predeclared() {
    define(basic_id(TypeKind::sampler), {.kind = TypeKind::sampler});
    define(basic_id(TypeKind::comparison_sampler), {.kind = TypeKind::comparison_sampler});
    for (uint32_t id = 0; id < scalars; ++id) {
      const Type scalar = define(id, {.kind = static_cast<TypeKind>(id)});
      for (uint32_t rows = 2; rows <= 4 && scalar.is_scalar(); ++rows) {
        const Type column = define(vector_id(id, rows),
                                   {.kind = TypeKind::vector, .element = scalar, .count = rows});
        for (uint32_t columns = 2; columns <= 4; ++columns) {
          define(matrix_id(id, columns, rows),
                 {.kind = TypeKind::matrix, .element = column, .count = columns});
        }
      }
    }
  }

  Type define(uint32_t id, TypeRecord record) {
    record.id = id;
    derive_traits_and_layout(record);
    records_[id] = std::move(record);
    return (*this)[id];
  }

  std::array<TypeRecord, count> records_;
};

}  // namespace

uint32_t predeclared_type_count() { return Predeclared::count; }

Type Store::basic(TypeKind kind) { return Predeclared::get()[Predeclared::basic_id(kind)]; }

Type Store::vector(Type scalar, uint32_t count) {
  return count == 1 ? scalar : Predeclared::get()[Predeclared::vector_id(scalar.id(), count)];
}

Type Store::matrix(Type scalar, uint32_t columns, uint32_t rows) {
  return Predeclared::get()[Predeclared::matrix_id(scalar.id(), columns, rows)];
}

Type Store::create(TypeRecord record) {
  record.id = tables_->index.type_count++;
  record.name = name(record.symbol);
  derive_traits_and_layout(record);
  return Type(&tables_->type_records.emplace_back(std::move(record)));
}

Type Store::intern(const TypeRecord& record) {
  uint64_t enums = 0;
  const auto pack = [&](auto... values) {
    ((enums = enums << 8U | static_cast<uint8_t>(values)), ...);
  };
  pack(record.kind, record.extent, record.space, record.access, record.texture_kind,
       record.dimension, record.format);
  Type& type =
      tables_->index
          .types[{enums, record.element ? record.element.id() : 0, record.count, record.symbol}];
  if (!type) {
    type = create(record);
  }
  return type;
}

Type Store::array(Type element, uint32_t count) {
  return intern({.kind = TypeKind::array, .element = element, .count = count});
}

Type Store::runtime_array(Type element) {
  return intern({.kind = TypeKind::array, .extent = Extent::runtime, .element = element});
}

Type Store::override_array(Type element, Symbol count) {
  return intern(
      {.kind = TypeKind::array, .extent = Extent::override_, .element = element, .symbol = count});
}

Type Store::buffer(Extent extent, uint32_t bytes, Symbol override_size) {
  return intern(
      {.kind = TypeKind::buffer, .extent = extent, .count = bytes, .symbol = override_size});
}

Type Store::atomic(Type integer) { return intern({.kind = TypeKind::atomic, .element = integer}); }

Type Store::pointer(AddressSpace space, Type element, Access access) {
  return intern({.kind = TypeKind::pointer, .space = space, .access = access, .element = element});
}

Type Store::reference(AddressSpace space, Type element, Access access) {
  return intern(
      {.kind = TypeKind::reference, .space = space, .access = access, .element = element});
}

Type Store::texture(TextureKind kind, TextureDimension dimension, Type sampled) {
  return intern({.kind = TypeKind::texture,
                 .texture_kind = kind,
                 .dimension = dimension,
                 .element = sampled ? sampled : basic(TypeKind::f32)});
}

Type Store::storage_texture(TextureDimension dimension, TexelFormat format, Access access) {
  const std::string_view spelled = spelling(format);
  const TypeKind integer = spelled.ends_with("uint") ? TypeKind::u32 : TypeKind::i32;
  return intern({.kind = TypeKind::texture,
                 .access = access,
                 .texture_kind = TextureKind::storage,
                 .dimension = dimension,
                 .format = format,
                 .element = basic(spelled.ends_with("int") ? integer : TypeKind::f32)});
}

Type Store::structure(Symbol name, std::span<const Member> members) {
  TypeRecord record{
      .kind = TypeKind::structure, .symbol = name, .members = {members.begin(), members.end()}};
  for (Member& member : record.members) {
    member.name = tables_->keep(member.name);
  }
  return create(std::move(record));
}

Type Store::builtin_struct(std::string_view function, Type argument, const Member& first,
                           const Member& second) {
  const std::string width = argument.is_scalar() ? "" : fmt::format("vec{}_", argument.count());
  const std::string scalar =
      argument.has(TypeTrait::has_abstract) ? "abstract" : argument.scalar().name();
  const std::string spelled = fmt::format("__{}_result_{}{}", function, width, scalar);
  Type& type = tables_->index.builtin_structs[spelled];
  if (!type) {
    type = structure(symbol(spelled), std::array{first, second});
  }
  return type;
}

Type Store::frexp_result(Type argument) {
  const TypeKind exponent =
      argument.has(TypeTrait::has_abstract) ? TypeKind::abstract_int : TypeKind::i32;
  return builtin_struct("frexp", argument, {"fract", argument},
                        {"exp", with_scalar(argument, basic(exponent))});
}

Type Store::modf_result(Type argument) {
  return builtin_struct("modf", argument, {"fract", argument}, {"whole", argument});
}

Type Store::exchange_result(Type integer) {
  return builtin_struct("atomic_compare_exchange", integer, {"old_value", integer},
                        {"exchanged", basic(TypeKind::boolean)});
}

Type Store::with_scalar(Type shape, Type scalar) {
  switch (shape.kind()) {
    case TypeKind::vector:
      return vector(scalar, shape.count());
    case TypeKind::matrix:
      return matrix(scalar, shape.count(), shape.rows());
    case TypeKind::array:
      return array(with_scalar(shape.element(), scalar), shape.count());
    case TypeKind::structure: {
      const Type fraction = with_scalar(shape.part(0), scalar);
      return shape.find_member("exp") ? frexp_result(fraction) : modf_result(fraction);
    }
    default:
      return scalar;
  }
}

Type Store::concrete(Type type) {
  if (!type.has(TypeTrait::has_abstract)) {
    return type;
  }
  return with_scalar(type, basic(type.scalar().is_integer() ? TypeKind::i32 : TypeKind::f32));
}

}  // namespace shadestep
