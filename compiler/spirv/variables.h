// What each name stands for in SPIR-V, and the declarations of the module's variables.

#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/spirv/memory.h"
#include "compiler/target/target.h"

namespace shadestep::spirv {

struct BoundSymbol {
  Id id = 0;               // A function, a value, or the variable that holds it.
  bool in_memory = false;  // Whether `id` is a variable or a pointer.
  AddressSpace space = AddressSpace::function;
  bool combined = false;  // Whether the variable holds a sampled image.
};

class Variables {
 public:
  Variables(Code& code, const Program& program, Target target);

  Target target() const { return target_; }

  BoundSymbol& operator[](Symbol symbol) { return bindings_[static_cast<size_t>(symbol)]; }
  // Of a var, a pointer, a texture or sampler, or a value that is kept in memory.
  Address place(Node name);

  void declare_global(Variable global);

  // `arrayLength` as the target answers it, for the array that ends this storage variable.
  Operand array_length(Symbol variable);
  // `bufferLength` likewise, for a `buffer` with no size of its own.
  Operand buffer_length(Symbol variable);
  // The bytes that are bound to a storage variable.
  Operand bound_size(Symbol variable);

 private:
  Id buffer_type(Variable global);
  void bind(Id id, Variable global);
  void restrict_access(Id id, Variable global);
  Id as_words(Symbol variable);

  Code& code_;
  const Program& program_;
  Target target_;
  std::vector<BoundSymbol> bindings_;
  std::unordered_map<Symbol, Id> word_aliases_;
  bool synchronises_buffers_ = false;
  bool synchronises_textures_ = false;
};

}  // namespace shadestep::spirv
