// Reading and writing any type by its byte offset in an array of plain words, for memory whose real
// type a target cannot declare.

#pragma once

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

// `dynamic + fixed` bytes. `dynamic` is a u32 expression, or empty.
struct ByteOffset {
  Node dynamic;
  uint64_t fixed = 0;
};

// The offset of the part of a `whole` at `start` that `index` picks, by WGSL's layout.
ByteOffset offset_of_part(Rewriter& r, ByteOffset start, Type whole, Node index);

// The index that an access stands for. One that is not constant is rewritten.
Node index_of(Rewriter& r, Accessor access);

Node offset_expression(Rewriter& r, ByteOffset offset);

class WordArray {
 public:
  // `array` refers to an array of u32, of atomic<u32>, or of vec4 with 4-byte components.
  // `uniformly` reads it with workgroupUniformLoad.
  WordArray(Rewriter& r, Node array, bool uniformly = false)
      : r_(r), array_(array), uniformly_(uniformly) {}

  Node read(Type type, ByteOffset offset) const;
  // An f16 shares its word with a neighbour, so only an array of atomics can take one.
  void emit_write(Node value, ByteOffset offset) const;

 private:
  Type element() const { return array_.type().value_type().element(); }
  ByteOffset named(ByteOffset offset) const;
  Node digit(ByteOffset offset, uint32_t unit, uint32_t within = 0) const;
  Node word(ByteOffset offset) const;
  Node read_word(ByteOffset offset) const;
  Node reinterpret(Node value, Type as) const;
  void emit_write_half(Node value, ByteOffset offset) const;

  Rewriter& r_;
  Node array_;
  bool uniformly_;
};

}  // namespace shadestep
