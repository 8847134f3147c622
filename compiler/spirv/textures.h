// The texture builtins.

#pragma once

#include "compiler/spirv/arithmetic.h"

namespace shadestep::spirv {

// `arguments` are the call's, in its order, with textures and samplers loaded.
// If it is `combined`, the texture's operand is a sampled image.
Operand write_texture(Code& code, BuiltinCall call, Operands arguments, bool combined);

}  // namespace shadestep::spirv
