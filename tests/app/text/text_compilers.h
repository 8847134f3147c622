// The nearest that we have to compilers for the text targets: glslang's front ends for GLSL and
// HLSL, and for MSL clang, with the stand-in `metal_stdlib` beside this file.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"
#include "tests/app/passes/buffer_run.h"

namespace shadestep::test {

// What `compile` writes.
Outcome<std::string> text_of(const Program& program, const LoweringOptions& options);
// The same for a shader with one entry point. A failure fails the test.
std::string text_of(const std::string& wgsl, Target target);

// glslang's first error in GLSL or HLSL, if it finds any.
std::optional<std::string> glslang_error(const std::string& text, Target target, Stage stage);

// Compiles all at once. Gives the first error in each text that has one, by its index.
std::map<size_t, std::string> msl_errors(const std::vector<std::string>& texts);

struct MslKernel {
  std::string text;
  Words words;  // The contents of its one storage buffer, and of its uniform buffer if it has one.
};

// Runs one invocation of each, optimised. If `sanitised`, undefined behaviour fails the test. Gives
// the storage buffers afterwards.
std::vector<Words> run_msl(const std::vector<MslKernel>& kernels, bool sanitised = true);

}  // namespace shadestep::test
