// What each text language forces on a shader. The first code in each reason quotes the edit's first
// line.

#pragma once

#include "compiler/text/edit_finder.h"

namespace shadestep {

void find_glsl_edits(EditFinder& finder);
void find_hlsl_edits(EditFinder& finder);
void find_msl_edits(EditFinder& finder);

// ---- Their parts

// One of the language's own words that needs explaining wherever a statement has it.
struct Idiom {
  std::string_view word;
  std::string_view topic;
  std::string_view why;  // It follows the word.
};

// Renamed names, pointer parameters, idioms, and SPIRV-Cross's helpers and temporaries.
void find_shared_edits(EditFinder& finder, std::string_view language,
                       std::span<const Idiom> idioms);
// Every load, store and atomic of HLSL's storage buffers.
void find_byte_addresses(EditFinder& finder, const ModuleVariable& buffer);

// The ids of the structs that lie in buffers, and that the text declares.
std::vector<uint32_t> declared_structs(const EditFinder& finder);
// A sentence for an input or output that has another type than in the WGSL, or nothing.
std::string_view widening_of(const EditFinder& finder, const ModuleVariable& varying);

}  // namespace shadestep
