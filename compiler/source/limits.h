// How large a shader may be. Recursion in the compiler is plain because these bound it.

#pragma once

#include <cstdint>

namespace shadestep::limits {

constexpr uint32_t file_bytes = 16U << 20U;
// Levels from a module down to its deepest leaf. Each `else if` takes two.
constexpr uint32_t tree_height = 4096;
// Levels of arrays, structs and pointers inside one another.
constexpr uint32_t type_depth = 255;
// Scalars in a constant that has to be spelled out.
constexpr uint32_t constant_scalars = 1U << 20U;
constexpr uint32_t struct_members = 16383;
// Braces inside one another. Lowering can turn each `else if` into one more.
constexpr uint32_t brace_depth = 2048;
// Parentheses, brackets, template lists and prefix operators inside one another.
constexpr uint32_t expression_depth = 1024;
constexpr uint32_t else_if_chain = 2000;
constexpr uint32_t loop_depth = 255;
// Functions in the longest chain of calls.
constexpr uint32_t call_depth = 1024;
constexpr uint32_t entry_points = 16383;
constexpr uint32_t parameters = 255;
constexpr uint32_t case_selectors = 16383;
// Elements of an array anywhere but in a storage buffer, and items of any list in the text.
constexpr uint32_t array_elements = 65535;
constexpr uint64_t workgroup_invocations = 0xffffffff;
constexpr uint64_t type_bytes = 0xffffffff;
// Lowering may add this many nodes, and `growth` more for each node of the shader.
constexpr uint32_t added_nodes = 1U << 21U;
constexpr uint32_t growth = 32;
// What SPIRV-Cross is given: the blocks of a function, the instructions of all functions, and the
// instructions that inlining every call would add. The last holds for a driver too.
constexpr uint32_t translated_blocks = 50'000;
constexpr uint32_t translated_instructions = 1'000'000;
constexpr uint32_t inlined_instructions = 2'000'000;
// Braces inside one another in the GLSL that glslang is given.
constexpr uint32_t glslang_brace_depth = 500;
// A call of another project's library is stopped after this much of the processor's time, or in
// proportion for a module of more than `library_instructions`.
constexpr double library_seconds = 1.5;
constexpr uint32_t library_instructions = 100'000;
constexpr uint64_t library_bytes = uint64_t{2} << 30U;
// Errors that one run reports, and failed constructs after which it stops looking.
constexpr uint32_t reported_errors = 100;
constexpr uint32_t failures = 1000;

}  // namespace shadestep::limits
