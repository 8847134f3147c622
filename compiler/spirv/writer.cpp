#include "compiler/spirv/writer.h"

#include <fmt/format.h>

#include <exception>

#include "compiler/spirv/statements.h"

namespace shadestep {
namespace {

spirv::Instructions write_module(const Guarded& guarded, Target target,
                                 const SpirvOptions& options) {
  const Program& program = guarded.program;
  spirv::Assembly assembly;
  spirv::Types types(assembly, program);
  spirv::Constants constants(assembly, types);
  spirv::Code code(assembly, types, constants);
  spirv::Variables variables(code, program, target);
  spirv::Statements statements(code, program, variables, options);
  for (const Node global : program.globals()) {
    assembly.set_origin(global);
    if (global.is(Kind::var)) {
      variables.declare_global(Variable{global});
    } else if (global.is(Kind::function) && global != guarded.entry) {
      statements.write_function(Function{global});
    }
  }
  assembly.set_origin(guarded.entry);
  statements.write_entry_point(guarded.entry);
  return assembly.finish();
}

// Nobody sees the nodes that the guards made, so each stands for the one it was made from.
void trace_back_to(const Program& step, std::vector<Node>& origins) {
  const uint32_t seen = step.store()->node_count();
  for (Node& origin : origins) {
    while (origin && origin.id() >= seen) {
      origin = origin.origin();
    }
  }
}

}  // namespace

Outcome<SpirvModule> write_spirv(const Program& step, const LoweringOptions& lowering,
                                 const SpirvOptions& options) {
  try {
    Guarded guarded = guard(step, lowering, options.guards);
    spirv::Instructions written = write_module(guarded, lowering.target, options);
    trace_back_to(step, written.origins);
    return SpirvModule{.words = std::move(written.words),
                       .entry = std::string(guarded.program.name(guarded.entry)),
                       .stage = *guarded.entry.stage(),
                       .guarded = std::move(guarded),
                       .origins = std::move(written.origins)};
  } catch (const Unsupported& error) {
    return Failure(FailureKind::unsupported, error.diagnostic());
  } catch (const CompileError& error) {
    return Failure(FailureKind::invalid, error.diagnostic());
  } catch (const std::exception& error) {
    return Failure(FailureKind::internal, fmt::format("writing SPIR-V: {}", error.what()));
  }
}

}  // namespace shadestep
