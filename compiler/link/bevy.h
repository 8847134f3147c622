// What a shader may take for granted under Bevy: its definitions, and a compiler that is naga.

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compiler/link/linking.h"

namespace shadestep::linking {

// What Bevy usually defines for the shader whose own file has this text, in naga_oil and in WESL.
std::map<std::string, UsedDefinition> bevy_definitions(std::string_view own_text);

// Reports an error for each of wgpu's own extensions that linked text uses, and says if any is.
bool refuse_wgpu_extensions(Linking& linking, const MappedText& wgsl);

// Rewrites what naga accepts in linked text and the standard does not, with a warning for each.
MappedText repair_naga_wgsl(Linking& linking, MappedText wgsl);

}  // namespace shadestep::linking
