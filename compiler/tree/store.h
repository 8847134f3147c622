// The append-only memory that holds a shader's nodes, types, values and names. Nothing in it moves
// or changes, so handles stay valid as it grows.

#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "compiler/tree/node.h"

namespace shadestep {

class Store {
 public:
  Store();
  // Continues a store that has stopped growing. What it adds is invisible to the parent, so any
  // number of threads can each extend one finished store.
  explicit Store(std::shared_ptr<const Store> parent);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  // A new symbol, distinct from all others with this name.
  Symbol symbol(std::string_view name);
  std::string_view name(Symbol symbol) const;
  uint32_t symbol_count() const;

  Reason reason(std::string_view sentence);
  std::string_view reason(Reason reason) const;

  // Void, a scalar or a sampler.
  static Type basic(TypeKind kind);
  // A count of 1 gives the scalar itself.
  static Type vector(Type scalar, uint32_t count);
  static Type matrix(Type scalar, uint32_t columns, uint32_t rows);
  Type array(Type element, uint32_t count);
  Type runtime_array(Type element);
  Type override_array(Type element, Symbol count);
  Type buffer(Extent extent, uint32_t bytes = 0, Symbol override_size = Symbol::none);
  Type atomic(Type integer);
  Type pointer(AddressSpace space, Type element, Access access);
  Type reference(AddressSpace space, Type element, Access access);
  Type texture(TextureKind kind, TextureDimension dimension, Type sampled = {});
  Type storage_texture(TextureDimension dimension, TexelFormat format, Access access);
  // Always a new type. A member's size or align of 0 means that of its type; offsets are computed.
  Type structure(Symbol name, std::span<const Member> members);
  // What frexp, modf and atomicCompareExchangeWeak return for an argument of this type.
  Type frexp_result(Type argument);
  Type modf_result(Type argument);
  Type exchange_result(Type integer);
  // The same shape of scalar, vector, matrix or array around another scalar.
  Type with_scalar(Type shape, Type scalar);
  // Abstract integers become i32 and abstract floats f32.
  Type concrete(Type type);

  // The number must fit the type already: these neither round nor wrap.
  Value boolean(bool value);
  Value integer(Type type, int64_t number);
  Value floating(Type type, double number);
  // One part stands for all.
  Value composite(Type type, std::span<const Value> parts);
  Value zero(Type type);

  // Copies the record and the children, and gives the node its id. Everything but Builder and
  // Rewriter should build through them.
  Node add(const NodeRecord& record, std::span<const Node> children);
  uint32_t node_count() const;

 private:
  struct Tables;
  Type create(TypeRecord record);
  Type intern(const TypeRecord& record);
  Type builtin_struct(std::string_view function, Type argument, const Member& first,
                      const Member& second);

  std::shared_ptr<const Store> parent_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace shadestep
