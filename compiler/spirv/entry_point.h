// An entry point's ties to the pipeline. WGSL passes inputs as parameters and returns outputs;
// SPIR-V's entry point has neither, and reads and writes decorated global variables.

#pragma once

#include "compiler/reflect/interface.h"
#include "compiler/spirv/memory.h"

namespace shadestep::spirv {

class EntryPoint {
 public:
  EntryPoint(Code& code, const Program& program, Function entry)
      : code_(code), interface_(reflect(program, entry)) {}

  const Interface& interface() const { return interface_; }

  // Vulkan's instance index includes the draw's first instance. This takes that off again, so the
  // index counts from 0 however the host draws. Call it before read_parameters.
  void count_instances_from_zero();
  // The value of each parameter. Call it once, at the start of the function.
  std::vector<Operand> read_parameters();
  // Vulkan wants a size from a vertex shader that draws points. WebGPU's is always 1.
  void write_point_size();
  void write_result(const Operand& result);
  // Call it after the function, when all of its variables are known.
  void declare(Id function);

 private:
  Address new_variable(spv::StorageClass storage, Type type, std::string_view name);
  Address builtin_variable(BuiltinValue builtin, spv::StorageClass storage, Type type);
  Address variable_for(const Varying& varying, spv::StorageClass storage);
  void interpolate(Id variable, const Varying& varying);
  Operand read(const Varying& input);
  Operand read_builtin(BuiltinValue builtin, Type type);
  Operand linear_index(const Operand& id, const Operand& extent);

  Code& code_;
  Interface interface_;
  std::vector<Id> variables_;
  std::vector<Address> outputs_;
  std::map<BuiltinValue, Operand> builtin_inputs_;
};

}  // namespace shadestep::spirv
