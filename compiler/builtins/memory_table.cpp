// The functions that work on memory: lengths and views of buffers, atomics and barriers.

#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

constexpr uint16_t query = flags(BuiltinFlag::must_use);
constexpr uint16_t barrier = flags(BuiltinFlag::barrier);
constexpr uint16_t updates = flags(BuiltinFlag::atomic, BuiltinFlag::reads, BuiltinFlag::writes);
constexpr Parameter buffer{"p", {TypeForm::buffer_pointer}};
constexpr Parameter atomic{"p", {TypeForm::atomic_pointer}};
constexpr Overload update{concrete_integers, {atomic, {"v", scalar}}, scalar};

}  // namespace

std::vector<BuiltinRow> memory_entries() {
  // clang-format off
  return {
  {Builtin::array_length, "arrayLength", query, "How many elements of the array fit in its buffer.",
   {{0, {{"p", {TypeForm::array_pointer}}}, u32}}},
  {Builtin::buffer_length, "bufferLength", query, "How many bytes the buffer holds.",
   {{0, {buffer}, u32}}},
  {Builtin::buffer_view, "bufferView", query,
   "A pointer that reads the buffer's bytes from offset on as a T.",
   {{0, {buffer, {"offset", integer}}, {TypeForm::template_pointer}}}},
  {Builtin::buffer_array_view, "bufferArrayView", query,
   "A pointer that reads size bytes from offset on as a T that ends in a runtime-sized array.",
   {{0, {buffer, {"offset", integer}, {"size", integer}}, {TypeForm::template_pointer}}}},
  {Builtin::buffer_size, "__buffer_size", query | flags(BuiltinFlag::intrinsic),
   "How many bytes are bound to the variable.",
   {{0, {{"p", {TypeForm::storage_pointer}}}, u32}}},

  {Builtin::atomic_load, "atomicLoad", flags(BuiltinFlag::atomic, BuiltinFlag::reads),
   "Reads the atomic.",
   {{concrete_integers, {atomic}, scalar}}, core(spv::OpAtomicLoad)},
  {Builtin::atomic_store, "atomicStore", flags(BuiltinFlag::atomic, BuiltinFlag::writes),
   "Writes the atomic.",
   {{concrete_integers, update.parameters, nothing}}, core(spv::OpAtomicStore)},
  {Builtin::atomic_add, "atomicAdd", updates, "Adds v in one step, and returns the old value.",
   {update}, core(spv::OpAtomicIAdd)},
  {Builtin::atomic_sub, "atomicSub", updates, "Subtracts v in one step, and returns the old value.",
   {update}, core(spv::OpAtomicISub)},
  {Builtin::atomic_max, "atomicMax", updates,
   "Keeps the larger of it and v in one step, and returns the old value.",
   {update}, core(0, spv::OpAtomicSMax, spv::OpAtomicUMax)},
  {Builtin::atomic_min, "atomicMin", updates,
   "Keeps the smaller of it and v in one step, and returns the old value.",
   {update}, core(0, spv::OpAtomicSMin, spv::OpAtomicUMin)},
  {Builtin::atomic_and, "atomicAnd", updates,
   "Clears the bits that v lacks in one step, and returns the old value.",
   {update}, core(spv::OpAtomicAnd)},
  {Builtin::atomic_or, "atomicOr", updates,
   "Sets the bits that v has in one step, and returns the old value.",
   {update}, core(spv::OpAtomicOr)},
  {Builtin::atomic_xor, "atomicXor", updates,
   "Flips the bits that v has in one step, and returns the old value.",
   {update}, core(spv::OpAtomicXor)},
  {Builtin::atomic_exchange, "atomicExchange", updates,
   "Stores v in one step, and returns the old value.",
   {update}, core(spv::OpAtomicExchange)},
  {Builtin::atomic_compare_exchange_weak, "atomicCompareExchangeWeak", updates,
   "Stores v if the atomic equals cmp, and returns `old_value` and `exchanged`. May fail anyway.",
   {{concrete_integers, {atomic, {"cmp", scalar}, {"v", scalar}}, {TypeForm::exchange_result}}},
   core(spv::OpAtomicCompareExchange)},

  {Builtin::storage_barrier, "storageBarrier", barrier,
   "Waits for the whole workgroup, and for its writes to storage buffers.",
   {{0, {}, nothing}}},
  {Builtin::texture_barrier, "textureBarrier", barrier,
   "Waits for the whole workgroup, and for its writes to storage textures.",
   {{0, {}, nothing}}},
  {Builtin::workgroup_barrier, "workgroupBarrier", barrier,
   "Waits for the whole workgroup, and for its writes to workgroup memory.",
   {{0, {}, nothing}}},
  {Builtin::workgroup_uniform_load, "workgroupUniformLoad", barrier | query | flags(BuiltinFlag::reads),
   "Waits for the whole workgroup and gives all of it the same value, which counts as uniform.",
   {{0, {{"p", {TypeForm::workgroup_pointer}}}, {TypeForm::pointee}}}},
  };
  // clang-format on
}

}  // namespace shadestep::table
