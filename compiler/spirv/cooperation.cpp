#include "compiler/spirv/cooperation.h"

#include <algorithm>

namespace shadestep::spirv {
namespace {

// What a subgroup instruction takes besides its scope and the builtin's arguments.
struct SubgroupForm {
  Builtin builtin;
  spv::Capability capability;
  std::optional<spv::GroupOperation> operation = {};
  std::optional<uint32_t> direction = {};
};

constexpr spv::Capability arithmetic = spv::CapabilityGroupNonUniformArithmetic;
constexpr auto subgroup_forms = std::to_array<SubgroupForm>({
    {Builtin::subgroup_add, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_exclusive_add, arithmetic, spv::GroupOperationExclusiveScan},
    {Builtin::subgroup_inclusive_add, arithmetic, spv::GroupOperationInclusiveScan},
    {Builtin::subgroup_mul, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_exclusive_mul, arithmetic, spv::GroupOperationExclusiveScan},
    {Builtin::subgroup_inclusive_mul, arithmetic, spv::GroupOperationInclusiveScan},
    {Builtin::subgroup_max, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_min, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_and, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_or, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_xor, arithmetic, spv::GroupOperationReduce},
    {Builtin::subgroup_elect, spv::CapabilityGroupNonUniform},
    {Builtin::subgroup_all, spv::CapabilityGroupNonUniformVote},
    {Builtin::subgroup_any, spv::CapabilityGroupNonUniformVote},
    {Builtin::subgroup_ballot, spv::CapabilityGroupNonUniformBallot},
    {Builtin::subgroup_broadcast, spv::CapabilityGroupNonUniformBallot},
    {Builtin::subgroup_broadcast_first, spv::CapabilityGroupNonUniformBallot},
    {Builtin::subgroup_shuffle, spv::CapabilityGroupNonUniformShuffle},
    {Builtin::subgroup_shuffle_xor, spv::CapabilityGroupNonUniformShuffle},
    {Builtin::subgroup_shuffle_down, spv::CapabilityGroupNonUniformShuffleRelative},
    {Builtin::subgroup_shuffle_up, spv::CapabilityGroupNonUniformShuffleRelative},
    {Builtin::quad_broadcast, spv::CapabilityGroupNonUniformQuad},
    {Builtin::quad_swap_x, spv::CapabilityGroupNonUniformQuad, {}, 0},
    {Builtin::quad_swap_y, spv::CapabilityGroupNonUniformQuad, {}, 1},
    {Builtin::quad_swap_diagonal, spv::CapabilityGroupNonUniformQuad, {}, 2},
});

spv::MemorySemanticsMask memory_behind(Builtin barrier) {
  if (barrier == Builtin::storage_barrier) {
    return spv::MemorySemanticsUniformMemoryMask;
  }
  return barrier == Builtin::texture_barrier ? spv::MemorySemanticsImageMemoryMask
                                             : spv::MemorySemanticsWorkgroupMemoryMask;
}

}  // namespace

Operand write_atomic(Code& code, Builtin builtin, Type result, const Address& atomic,
                     Operands arguments) {
  const Type integer = atomic.type.element();
  const Id relaxed = code.u32(spv::MemorySemanticsMaskNone);
  const bool shared = atomic.storage == spv::StorageClassWorkgroup;
  std::vector<Id> operands = {pointer_to(code, atomic),
                              code.u32(shared ? spv::ScopeWorkgroup : spv::ScopeDevice), relaxed};
  if (builtin == Builtin::atomic_compare_exchange_weak) {
    const Id expected = arguments[0].id;
    operands.insert(operands.end(), {relaxed, arguments[1].id, expected});
    const Id old = code.op(spv::OpAtomicCompareExchange, integer, operands).id;
    return code.compose(result, {old, code.op(spv::OpIEqual, bool_type(), {old, expected}).id});
  }
  if (!arguments.empty()) {
    operands.push_back(arguments[0].id);
  }
  if (builtin == Builtin::atomic_store) {
    code.effect(spv::OpAtomicStore, operands);
    return {};
  }
  return write_plain(code, builtin, integer, integer, operands);
}

void write_barrier(Code& code, Builtin builtin) {
  const Id workgroup = code.u32(spv::ScopeWorkgroup);
  code.effect(spv::OpControlBarrier,
              {workgroup, workgroup,
               code.u32(spv::MemorySemanticsAcquireReleaseMask | memory_behind(builtin))});
}

Operand write_uniform_load(Code& code, Type result, const Address& place) {
  write_barrier(code, Builtin::workgroup_barrier);
  const Operand value = place.type.is(TypeKind::atomic)
                            ? write_atomic(code, Builtin::atomic_load, result, place, {})
                            : load(code, place);
  write_barrier(code, Builtin::workgroup_barrier);
  return value;
}

Operand write_subgroup(Code& code, Builtin builtin, Type result, Operands arguments) {
  const SubgroupForm& form = *std::ranges::find(subgroup_forms, builtin, &SubgroupForm::builtin);
  code.assembly().require(spv::CapabilityGroupNonUniform);
  code.assembly().require(form.capability);
  std::vector<Id> operands = {code.u32(spv::ScopeSubgroup)};
  if (form.operation) {
    operands.push_back(*form.operation);
  }
  if (!arguments.empty()) {
    operands.push_back(arguments[0].id);
  }
  if (arguments.size() > 1) {
    operands.push_back(write_conversion(code, arguments[1], u32_type()).id);
  }
  if (form.direction) {
    operands.push_back(code.u32(*form.direction));
  }
  const Type scalar = arguments.empty() ? result : arguments[0].type.scalar();
  return write_plain(code, builtin, scalar, result, operands);
}

}  // namespace shadestep::spirv
