// What each of SPIR-V's own instructions does, for all that the writer or the optimiser can emit.

#include <array>

#include "compiler/graph/instruction_text.h"

namespace shadestep::graph {

std::span<const InstructionMeaning> core_meanings() {
  static constexpr auto all = std::to_array<InstructionMeaning>({
      // The module
      {"OpCapability",
       "Declares a feature that the module needs. A device that lacks it refuses the module."},
      {"OpExtension", "Declares a SPIR-V extension that the module uses."},
      {"OpExtInstImport",
       "Names a set of further instructions, such as the mathematics of `GLSL.std.450`, for "
       "`OpExtInst` to call."},
      {"OpExtInst", "Calls a function of an imported set of instructions."},
      {"OpMemoryModel",
       "Says how memory is addressed. `Logical` pointers have no numeric value, so each can be "
       "traced to its variable."},
      {"OpEntryPoint",
       "Makes a function a stage of a pipeline, and lists the input and output variables that it "
       "uses."},
      {"OpExecutionMode",
       "A setting of the entry point, such as its workgroup size or the origin of its "
       "coordinates."},
      {"OpSource", "Records the language that the module was compiled from. It changes nothing."},
      {"OpString", "A text for other instructions to refer to, such as the name of a file."},
      {"OpName", "Gives an id a name for people to read. It changes nothing."},
      {"OpMemberName", "Gives a member of a struct a name for people to read. It changes nothing."},
      {"OpLine",
       "Says which line of the source the next instructions came from. It changes nothing."},
      {"OpNoLine", "Says that the next instructions came from no line of the source."},
      {"OpDecorate",
       "Attaches a fact to an id, such as its binding, its location, its stride or the built-in "
       "value that it is."},
      {"OpMemberDecorate",
       "Attaches a fact to one member of a struct, such as its offset in bytes."},
      {"OpNop", "Does nothing."},
      // Types and constants
      {"OpTypeVoid", "The type of no value, for a function that returns nothing."},
      {"OpTypeBool", "The type of `true` and `false`. It has no size, so no buffer can hold it."},
      {"OpTypeInt",
       "An integer type: its width in bits, and 1 if it is signed. Each instruction chooses for "
       "itself how to read the bits."},
      {"OpTypeFloat", "A floating-point type with this many bits."},
      {"OpTypeVector", "A vector type: the type of its components, and their number."},
      {"OpTypeMatrix", "A matrix type: the type of its columns, and their number."},
      {"OpTypeImage",
       "A texture type: its texels' type, its dimension, whether it is depth, arrayed and "
       "multisampled, whether it is sampled (1) or storage (2), and its format."},
      {"OpTypeSampler", "The type of a sampler, which says how a texture is filtered and wrapped."},
      {"OpTypeSampledImage", "The type of a texture and a sampler taken together."},
      {"OpTypeArray",
       "An array type: the type of its elements, and a constant that is their number."},
      {"OpTypeRuntimeArray", "An array type that is as long as its buffer allows."},
      {"OpTypeStruct", "A struct type, from its members' types. Their offsets are decorations."},
      {"OpTypePointer", "A pointer type: the kind of memory, and the type that lies there."},
      {"OpTypeFunction",
       "A function's type: that of its result, and then those of its parameters."},
      {"OpConstant", "A number that is fixed before the shader runs."},
      {"OpConstantTrue", "The constant `true`."},
      {"OpConstantFalse", "The constant `false`."},
      {"OpConstantComposite",
       "A constant vector, matrix, array or struct, made of other constants."},
      {"OpConstantNull", "The constant of a type in which every part is zero."},
      {"OpUndef",
       "Any value of the type. It stands where a value must be named, but is never used or was "
       "never set."},
      // Functions and control flow
      {"OpFunction", "Starts a function. Its parameters follow, and then its blocks."},
      {"OpFunctionParameter", "A value that the caller passes in."},
      {"OpFunctionEnd", "Ends a function."},
      {"OpFunctionCall", "Calls a function with these arguments, and gives its result."},
      {"OpLabel",
       "Starts a basic block: instructions that are entered only here, and left only by the last."},
      {"OpBranch", "Ends the block, and goes on at another."},
      {"OpBranchConditional",
       "Ends the block. It goes to the first label if the condition is true, and otherwise to the "
       "second."},
      {"OpSwitch",
       "Ends the block. It goes to the label after the number that equals the selector, or else to "
       "the first label."},
      {"OpSelectionMerge",
       "Names the block where the paths of the next branch meet again, so that invocations that "
       "part can run together from there."},
      {"OpLoopMerge",
       "Makes this block a loop's header. It names the merge block, which follows the loop, and "
       "the continue block, which leads back here."},
      {"OpPhi",
       "Gives the value that is paired with the block that control has just come from. In SSA, "
       "this is how a variable gets one value from several paths."},
      {"OpReturn", "Leaves a function that has no result."},
      {"OpReturnValue", "Leaves the function with this result."},
      {"OpKill",
       "Ends this fragment, and throws away its outputs. Its neighbours' derivatives are undefined "
       "afterwards."},
      {"OpTerminateInvocation", "Ends this fragment at once, and throws away its outputs."},
      {"OpDemoteToHelperInvocation",
       "Makes this fragment a helper. It runs on for its neighbours' derivatives, but writes "
       "nothing."},
      {"OpUnreachable", "Ends a block that can never run. Every block needs a last instruction."},
      // Memory
      {"OpVariable", "Sets aside memory of this kind, and gives a pointer to it."},
      {"OpLoad", "Reads the value that a pointer points to."},
      {"OpStore", "Writes the second operand where the first points."},
      {"OpCopyMemory", "Copies what the second pointer points to, to where the first points."},
      {"OpAccessChain",
       "Gives a pointer to a part of a variable, by following the indices. It reads nothing and "
       "checks no bounds."},
      {"OpInBoundsAccessChain",
       "Gives a pointer to a part of a variable, with the promise that the indices are in bounds."},
      {"OpArrayLength",
       "The number of elements in the array that ends a buffer, from the size that is bound."},
      {"OpControlBarrier",
       "Waits until every invocation of the scope has come here, and makes their writes visible as "
       "its flags say."},
      {"OpMemoryBarrier",
       "Orders this invocation's reads and writes, without waiting for any other."},
      {"OpAtomicLoad", "Reads a value that other invocations may be changing, whole."},
      {"OpAtomicStore", "Writes a value that other invocations may be reading, whole."},
      {"OpAtomicExchange",
       "Writes a value and gives the old one, with no other invocation in between."},
      {"OpAtomicCompareExchange",
       "Writes a value only if the old one equals the last operand, and gives the old one, with no "
       "other invocation in between."},
      {"OpAtomicIAdd",
       "Adds to an integer in memory, and gives the old value, with no other invocation in "
       "between."},
      {"OpAtomicISub",
       "Subtracts from an integer in memory, and gives the old value, with no other invocation in "
       "between."},
      {"OpAtomicSMin",
       "Keeps the smaller of two signed integers in memory, and gives the old value, with no other "
       "invocation in between."},
      {"OpAtomicUMin",
       "Keeps the smaller of two unsigned integers in memory, and gives the old value, with no "
       "other invocation in between."},
      {"OpAtomicSMax",
       "Keeps the larger of two signed integers in memory, and gives the old value, with no other "
       "invocation in between."},
      {"OpAtomicUMax",
       "Keeps the larger of two unsigned integers in memory, and gives the old value, with no "
       "other invocation in between."},
      {"OpAtomicAnd",
       "Clears the bits in memory that the operand lacks, and gives the old value, with no other "
       "invocation in between."},
      {"OpAtomicOr",
       "Sets the operand's bits in memory, and gives the old value, with no other invocation in "
       "between."},
      {"OpAtomicXor",
       "Flips the operand's bits in memory, and gives the old value, with no other invocation in "
       "between."},
      // Vectors, matrices, arrays and structs
      {"OpCompositeConstruct", "Builds a vector, matrix, array or struct from its parts."},
      {"OpCompositeExtract", "Takes a part out of a value, by indices that are fixed numbers."},
      {"OpCompositeInsert",
       "Gives a copy of the second operand in which one part is replaced by the first. A value "
       "never changes, so this stands for assigning to a member."},
      {"OpCopyObject", "Gives the same value under another id."},
      {"OpVectorShuffle",
       "Builds a vector from the components of two others, numbered straight through both. A "
       "swizzle becomes this."},
      {"OpVectorExtractDynamic",
       "Takes a component out of a vector, by an index that is known only at run time."},
      {"OpVectorInsertDynamic",
       "Gives a copy of a vector with one component replaced, at an index that is known only at "
       "run time."},
      {"OpTranspose", "Swaps a matrix's rows and columns."},
      {"OpVectorTimesScalar", "Multiplies each component of a vector by one number."},
      {"OpMatrixTimesScalar", "Multiplies each element of a matrix by one number."},
      {"OpVectorTimesMatrix",
       "Multiplies a row vector by a matrix: a dot product with each column."},
      {"OpMatrixTimesVector",
       "Multiplies a matrix by a column vector: the sum of its columns, each scaled by a "
       "component."},
      {"OpMatrixTimesMatrix", "The product of two matrices."},
      {"OpDot", "The dot product of two vectors of floats."},
      // Arithmetic
      {"OpFNegate", "Changes the sign of a float."},
      {"OpFAdd", "Adds floats."},
      {"OpFSub", "Subtracts the second float from the first."},
      {"OpFMul", "Multiplies floats, component by component."},
      {"OpFDiv", "Divides floats. The result may be off by a few units in the last place."},
      {"OpFRem",
       "The remainder of dividing floats, with the sign of the first. This is WGSL's `%`."},
      {"OpFMod", "The remainder of dividing floats, with the sign of the second."},
      {"OpSNegate", "Subtracts an integer from zero."},
      {"OpIAdd",
       "Adds integers, wrapping on overflow. The bits are the same whether they are signed or "
       "not."},
      {"OpISub", "Subtracts the second integer from the first, wrapping on overflow."},
      {"OpIMul", "Multiplies integers, and keeps the low bits."},
      {"OpUDiv", "Divides unsigned integers, rounding down. Dividing by zero is undefined."},
      {"OpSDiv",
       "Divides signed integers, rounding towards zero. Dividing by zero, or the lowest number by "
       "-1, is undefined."},
      {"OpUMod",
       "The remainder of dividing unsigned integers. It is undefined for a divisor of zero."},
      {"OpSRem",
       "The remainder of dividing signed integers, with the sign of the first. It is undefined for "
       "a divisor of zero."},
      {"OpSMod",
       "The remainder of dividing signed integers, with the sign of the second. It is undefined "
       "for a divisor of zero."},
      // Conversions
      {"OpConvertFToU",
       "Turns a float into an unsigned integer, rounding towards zero. It is undefined if that "
       "does not fit."},
      {"OpConvertFToS",
       "Turns a float into a signed integer, rounding towards zero. It is undefined if that does "
       "not fit."},
      {"OpConvertSToF", "Turns a signed integer into a float."},
      {"OpConvertUToF", "Turns an unsigned integer into a float."},
      {"OpFConvert", "Turns a float into one of another width."},
      {"OpQuantizeToF16", "Rounds a 32-bit float to a value that a 16-bit one can hold."},
      {"OpBitcast", "Reads the same bits as another type."},
      // Bits
      {"OpNot", "Flips every bit."},
      {"OpBitwiseAnd", "The bits that are set in both operands."},
      {"OpBitwiseOr", "The bits that are set in either operand."},
      {"OpBitwiseXor", "The bits that are set in just one operand."},
      {"OpShiftLeftLogical",
       "Shifts bits to the left, filling with zeros. A shift by the whole width or more is "
       "undefined."},
      {"OpShiftRightLogical",
       "Shifts bits to the right, filling with zeros. A shift by the whole width or more is "
       "undefined."},
      {"OpShiftRightArithmetic",
       "Shifts bits to the right, filling with copies of the sign. A shift by the whole width or "
       "more is undefined."},
      {"OpBitFieldInsert",
       "Replaces a run of bits in the first operand with the low bits of the second, given an "
       "offset and a count."},
      {"OpBitFieldSExtract",
       "Takes out a run of bits, given an offset and a count, and extends its sign."},
      {"OpBitFieldUExtract",
       "Takes out a run of bits, given an offset and a count, and fills the rest with zeros."},
      {"OpBitReverse", "Reverses the order of the bits."},
      {"OpBitCount", "The number of bits that are set."},
      // Logic and comparisons
      {"OpSelect",
       "Gives the second operand where the first is true, and otherwise the third. Both are "
       "computed already, so nothing branches."},
      {"OpAny", "Whether any component of a vector of booleans is true."},
      {"OpAll", "Whether every component of a vector of booleans is true."},
      {"OpIsNan", "Whether a float is NaN."},
      {"OpIsInf", "Whether a float is infinite."},
      {"OpLogicalNot", "The opposite of a boolean."},
      {"OpLogicalAnd",
       "Whether both booleans are true. Both are computed already, so unlike `&&` it skips "
       "nothing."},
      {"OpLogicalOr",
       "Whether either boolean is true. Both are computed already, so unlike `||` it skips "
       "nothing."},
      {"OpLogicalEqual", "Whether two booleans are the same."},
      {"OpLogicalNotEqual", "Whether two booleans differ."},
      {"OpIEqual", "Whether two integers are equal."},
      {"OpINotEqual", "Whether two integers differ."},
      {"OpULessThan", "Whether the first unsigned integer is less than the second."},
      {"OpULessThanEqual", "Whether the first unsigned integer is at most the second."},
      {"OpUGreaterThan", "Whether the first unsigned integer is greater than the second."},
      {"OpUGreaterThanEqual", "Whether the first unsigned integer is at least the second."},
      {"OpSLessThan", "Whether the first signed integer is less than the second."},
      {"OpSLessThanEqual", "Whether the first signed integer is at most the second."},
      {"OpSGreaterThan", "Whether the first signed integer is greater than the second."},
      {"OpSGreaterThanEqual", "Whether the first signed integer is at least the second."},
      {"OpFOrdEqual", "Whether the first float is equal to the second. False if either is NaN."},
      {"OpFOrdNotEqual",
       "Whether the first float is different from the second. False if either is NaN."},
      {"OpFOrdLessThan",
       "Whether the first float is less than the second. False if either is NaN."},
      {"OpFOrdLessThanEqual",
       "Whether the first float is at most the second. False if either is NaN."},
      {"OpFOrdGreaterThan",
       "Whether the first float is greater than the second. False if either is NaN."},
      {"OpFOrdGreaterThanEqual",
       "Whether the first float is at least the second. False if either is NaN."},
      {"OpFUnordEqual", "Whether the first float is equal to the second. True if either is NaN."},
      {"OpFUnordNotEqual",
       "Whether the first float is different from the second. True if either is NaN."},
      {"OpFUnordLessThan",
       "Whether the first float is less than the second. True if either is NaN."},
      {"OpFUnordLessThanEqual",
       "Whether the first float is at most the second. True if either is NaN."},
      {"OpFUnordGreaterThan",
       "Whether the first float is greater than the second. True if either is NaN."},
      {"OpFUnordGreaterThanEqual",
       "Whether the first float is at least the second. True if either is NaN."},
      // Derivatives
      {"OpDPdx",
       "How a value changes from one pixel to the next in x. It is taken within the 2x2 quad, as "
       "finely as the device likes."},
      {"OpDPdxFine",
       "How a value changes from one pixel to the next in x. It is taken from this pixel's own "
       "neighbours in the 2x2 quad."},
      {"OpDPdxCoarse",
       "How a value changes from one pixel to the next in x. The whole 2x2 quad may get one "
       "result."},
      {"OpDPdy",
       "How a value changes from one pixel to the next in y. It is taken within the 2x2 quad, as "
       "finely as the device likes."},
      {"OpDPdyFine",
       "How a value changes from one pixel to the next in y. It is taken from this pixel's own "
       "neighbours in the 2x2 quad."},
      {"OpDPdyCoarse",
       "How a value changes from one pixel to the next in y. The whole 2x2 quad may get one "
       "result."},
      {"OpFwidth",
       "The sum of the sizes of a value's changes in x and in y. It is taken within the 2x2 quad, "
       "as finely as the device likes."},
      {"OpFwidthFine",
       "The sum of the sizes of a value's changes in x and in y. It is taken from this pixel's own "
       "neighbours in the 2x2 quad."},
      {"OpFwidthCoarse",
       "The sum of the sizes of a value's changes in x and in y. The whole 2x2 quad may get one "
       "result."},
      // Textures
      {"OpSampledImage", "Pairs a texture with a sampler, for the instruction that samples it."},
      {"OpImage", "Takes the texture out of a pair of a texture and a sampler."},
      {"OpImageSampleImplicitLod",
       "Samples a texture. The mip level comes from how the coordinates differ between "
       "neighbouring pixels, so they must all be running."},
      {"OpImageSampleExplicitLod",
       "Samples a texture at a given mip level, or with given gradients. It needs no neighbours."},
      {"OpImageSampleDrefImplicitLod",
       "Compares depth texels with a reference, and filters the results. The mip level comes from "
       "neighbouring pixels."},
      {"OpImageSampleDrefExplicitLod",
       "Compares depth texels with a reference at a given mip level, and filters the results."},
      {"OpImageFetch",
       "Reads one texel of a sampled texture at integer coordinates, with no filtering."},
      {"OpImageGather",
       "Gives one channel of each of the four texels that linear filtering would blend."},
      {"OpImageDrefGather",
       "Compares each of the four depth texels that linear filtering would blend with a "
       "reference."},
      {"OpImageRead", "Reads one texel of a storage texture."},
      {"OpImageWrite", "Writes one texel of a storage texture."},
      {"OpImageQuerySizeLod",
       "The size of a texture at a mip level, followed by its number of layers if it is an array."},
      {"OpImageQuerySize",
       "The size of a storage or multisampled texture, followed by its number of layers if it is "
       "an array."},
      {"OpImageQueryLevels", "The number of a texture's mip levels."},
      {"OpImageQuerySamples", "The number of samples in each texel of a multisampled texture."},
      // Subgroups
      {"OpGroupNonUniformElect", "True in just one active invocation of the subgroup: the first."},
      {"OpGroupNonUniformAll",
       "Whether the condition holds in every active invocation of the subgroup."},
      {"OpGroupNonUniformAny",
       "Whether the condition holds in any active invocation of the subgroup."},
      {"OpGroupNonUniformBallot",
       "A bit for each invocation of the subgroup, set if it is active and the condition holds "
       "there."},
      {"OpGroupNonUniformBroadcast",
       "The value that one chosen invocation of the subgroup has. All must choose the same."},
      {"OpGroupNonUniformBroadcastFirst",
       "The value that the first active invocation of the subgroup has."},
      {"OpGroupNonUniformShuffle",
       "The value that another invocation of the subgroup has. Each may choose its own."},
      {"OpGroupNonUniformShuffleXor",
       "The value in the invocation whose index is this one's with the mask's bits flipped."},
      {"OpGroupNonUniformShuffleUp",
       "The value in the invocation that is this many places earlier in the subgroup."},
      {"OpGroupNonUniformShuffleDown",
       "The value in the invocation that is this many places later in the subgroup."},
      {"OpGroupNonUniformQuadBroadcast", "The value that one chosen invocation of this quad has."},
      {"OpGroupNonUniformQuadSwap",
       "The value of this invocation's neighbour in its quad: across (0), above or below (1), or "
       "diagonally (2)."},
      {"OpGroupNonUniformIAdd",
       "The sum of an integer over the subgroup's active invocations, or with a scan over those so "
       "far."},
      {"OpGroupNonUniformFAdd",
       "The sum of a float over the subgroup's active invocations, or with a scan over those so "
       "far."},
      {"OpGroupNonUniformIMul",
       "The product of an integer over the subgroup's active invocations, or with a scan over "
       "those so far."},
      {"OpGroupNonUniformFMul",
       "The product of a float over the subgroup's active invocations, or with a scan over those "
       "so far."},
      {"OpGroupNonUniformSMin",
       "The least of a signed integer over the subgroup's active invocations."},
      {"OpGroupNonUniformUMin",
       "The least of an unsigned integer over the subgroup's active invocations."},
      {"OpGroupNonUniformFMin", "The least of a float over the subgroup's active invocations."},
      {"OpGroupNonUniformSMax",
       "The greatest of a signed integer over the subgroup's active invocations."},
      {"OpGroupNonUniformUMax",
       "The greatest of an unsigned integer over the subgroup's active invocations."},
      {"OpGroupNonUniformFMax", "The greatest of a float over the subgroup's active invocations."},
      {"OpGroupNonUniformBitwiseAnd",
       "The bitwise and of an integer over the subgroup's active invocations."},
      {"OpGroupNonUniformBitwiseOr",
       "The bitwise or of an integer over the subgroup's active invocations."},
      {"OpGroupNonUniformBitwiseXor",
       "The exclusive or of an integer over the subgroup's active invocations."},
  });
  return all;
}

}  // namespace shadestep::graph
