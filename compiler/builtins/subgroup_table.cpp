// The functions through which the invocations of a subgroup or a quad share values.

#include <spirv/unified1/spirv.hpp>

#include "compiler/builtins/entry.h"

namespace shadestep::table {
namespace {

constexpr uint16_t collective = flags(BuiltinFlag::subgroup, BuiltinFlag::must_use);
constexpr Opcodes sums =
    core(spv::OpGroupNonUniformFAdd, spv::OpGroupNonUniformIAdd, spv::OpGroupNonUniformIAdd);
constexpr Opcodes products =
    core(spv::OpGroupNonUniformFMul, spv::OpGroupNonUniformIMul, spv::OpGroupNonUniformIMul);
constexpr Parameter e{"e", scalar_or_vector};
constexpr Overload of_number = with_scalars(concrete_numbers, unary);
constexpr Overload across_integers = with_scalars(concrete_integers, unary);
constexpr Overload vote{0, {{"e", boolean}}, boolean};
constexpr Overload broadcast{concrete_numbers, {e, {"id", integer, true}}, scalar_or_vector};
constexpr Overload by_delta{concrete_numbers, {e, {"delta", u32}}, scalar_or_vector};

}  // namespace

std::vector<BuiltinRow> subgroup_entries() {
  // clang-format off
  return {
  {Builtin::subgroup_add, "subgroupAdd", collective,
   "The sum of e over the active invocations of the subgroup.",
   {of_number}, sums},
  {Builtin::subgroup_exclusive_add, "subgroupExclusiveAdd", collective,
   "The sum of e over the active invocations before this one.",
   {of_number}, sums},
  {Builtin::subgroup_inclusive_add, "subgroupInclusiveAdd", collective,
   "The sum of e over the active invocations up to and including this one.",
   {of_number}, sums},
  {Builtin::subgroup_mul, "subgroupMul", collective,
   "The product of e over the active invocations of the subgroup.",
   {of_number}, products},
  {Builtin::subgroup_exclusive_mul, "subgroupExclusiveMul", collective,
   "The product of e over the active invocations before this one.",
   {of_number}, products},
  {Builtin::subgroup_inclusive_mul, "subgroupInclusiveMul", collective,
   "The product of e over the active invocations up to and including this one.",
   {of_number}, products},
  {Builtin::subgroup_min, "subgroupMin", collective,
   "The smallest e among the active invocations of the subgroup.",
   {of_number},
   core(spv::OpGroupNonUniformFMin, spv::OpGroupNonUniformSMin, spv::OpGroupNonUniformUMin)},
  {Builtin::subgroup_max, "subgroupMax", collective,
   "The largest e among the active invocations of the subgroup.",
   {of_number},
   core(spv::OpGroupNonUniformFMax, spv::OpGroupNonUniformSMax, spv::OpGroupNonUniformUMax)},
  {Builtin::subgroup_and, "subgroupAnd", collective,
   "The bits of e that are set in every active invocation.",
   {across_integers}, core(spv::OpGroupNonUniformBitwiseAnd)},
  {Builtin::subgroup_or, "subgroupOr", collective,
   "The bits of e that are set in some active invocation.",
   {across_integers}, core(spv::OpGroupNonUniformBitwiseOr)},
  {Builtin::subgroup_xor, "subgroupXor", collective,
   "The bits of e that are set in an odd number of active invocations.",
   {across_integers}, core(spv::OpGroupNonUniformBitwiseXor)},
  {Builtin::subgroup_all, "subgroupAll", collective,
   "Whether e is true in every active invocation.",
   {vote}, core(spv::OpGroupNonUniformAll)},
  {Builtin::subgroup_any, "subgroupAny", collective, "Whether e is true in some active invocation.",
   {vote}, core(spv::OpGroupNonUniformAny)},
  {Builtin::subgroup_ballot, "subgroupBallot", collective,
   "One bit an invocation, set where it is active and e is true.",
   {{0, vote.parameters, vec(PatternSize::four, Element::u32)}}, core(spv::OpGroupNonUniformBallot)},
  {Builtin::subgroup_elect, "subgroupElect", collective,
   "True only in the first active invocation.",
   {{0, {}, boolean}}, core(spv::OpGroupNonUniformElect)},
  {Builtin::subgroup_broadcast, "subgroupBroadcast", collective,
   "The e of the invocation with this constant id.",
   {broadcast}, core(spv::OpGroupNonUniformBroadcast)},
  {Builtin::subgroup_broadcast_first, "subgroupBroadcastFirst", collective,
   "The e of the first active invocation.",
   {of_number}, core(spv::OpGroupNonUniformBroadcastFirst)},
  {Builtin::subgroup_shuffle, "subgroupShuffle", collective,
   "The e of the invocation with this id.",
   {{concrete_numbers, {e, {"id", integer}}, scalar_or_vector}},
   core(spv::OpGroupNonUniformShuffle)},
  {Builtin::subgroup_shuffle_down, "subgroupShuffleDown", collective,
   "The e of the invocation whose id is delta higher.",
   {by_delta}, core(spv::OpGroupNonUniformShuffleDown)},
  {Builtin::subgroup_shuffle_up, "subgroupShuffleUp", collective,
   "The e of the invocation whose id is delta lower.",
   {by_delta}, core(spv::OpGroupNonUniformShuffleUp)},
  {Builtin::subgroup_shuffle_xor, "subgroupShuffleXor", collective,
   "The e of the invocation whose id differs in the bits of the mask.",
   {{concrete_numbers, {e, {"mask", u32}}, scalar_or_vector}},
   core(spv::OpGroupNonUniformShuffleXor)},
  {Builtin::quad_broadcast, "quadBroadcast", collective,
   "The e of the member of the quad with this constant id.",
   {broadcast}, core(spv::OpGroupNonUniformQuadBroadcast)},
  {Builtin::quad_swap_diagonal, "quadSwapDiagonal", collective,
   "The e of the invocation in the opposite corner of the quad.",
   {of_number}, core(spv::OpGroupNonUniformQuadSwap)},
  {Builtin::quad_swap_x, "quadSwapX", collective,
   "The e of the invocation beside this one in the quad.",
   {of_number}, core(spv::OpGroupNonUniformQuadSwap)},
  {Builtin::quad_swap_y, "quadSwapY", collective,
   "The e of the invocation above or below this one in the quad.",
   {of_number}, core(spv::OpGroupNonUniformQuadSwap)},
  };
  // clang-format on
}

}  // namespace shadestep::table
