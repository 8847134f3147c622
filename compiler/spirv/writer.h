// Writes any step of a lowering as SPIR-V 1.3 for Vulkan 1.1, as its target's machine would run it
// if lowering stopped there.
//
// What the host must know: @group and @binding become the descriptor set and the binding. An
// external texture is a plain 2D texture, and a bgra8unorm storage texture is an rgba8unorm image.
// Inputs and outputs of type f16 cross the interface as f32. Nothing is flipped.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/guards/guards.h"
#include "compiler/source/failure.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

class Source;

struct SpirvOptions {
  DiscardMode discard = DiscardMode::kill;
  // For a module that will run. Without them no loop is counted and no index clamped.
  std::optional<DeviceGuards> guards;
  // Gives the module its line numbers. It has none without.
  const Source* source = nullptr;
  // For a module that will run without guards, so that its blocks are those that people read.
  bool runs_unguarded = false;
};

struct SpirvModule {
  std::vector<uint32_t> words;
  std::string entry;  // The name of its one entry point.
  Stage stage = Stage::compute;
  // The program that was really written: reflect it for the module's interface. It also keeps
  // `origins` alive.
  Guarded guarded;
  // For each instruction in order, the node of the step that it came from, or an empty Node.
  std::vector<Node> origins;
  // Only after a pass of the optimiser, which never renumbers an id: for each instruction, the
  // index of the one that it is, or was copied or made from, in the module that the pass was given.
  std::vector<std::optional<uint32_t>> sources;
};

// `lowering` gives the target, the entry point and the overrides. Equal programs give equal words.
Outcome<SpirvModule> write_spirv(const Program& step, const LoweringOptions& lowering,
                                 const SpirvOptions& options = {});

}  // namespace shadestep
