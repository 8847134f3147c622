// `shadestep compile`: writes the last step, or the one that --until names.

#include <algorithm>
#include <array>

#include "app/flags/command_line.h"
#include "app/flags/machine_code.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/reports/report.h"
#include "compiler/graph/dot.h"
#include "compiler/graph/listed_module.h"
#include "compiler/layout/standard_layout.h"
#include "compiler/link/link.h"
#include "compiler/ownpass/typed_tree.h"
#include "compiler/print/printer.h"
#include "compiler/spirv/binary.h"
#include "compiler/text/bare_text.h"

namespace shadestep::commands {
namespace {

enum class Emit : uint8_t { text, wgsl, tree, spirv, spirv_asm, dot, isa };
constexpr auto emit_names =
    std::to_array<std::string_view>({"text", "wgsl", "tree", "spirv", "spirv-asm", "dot", "isa"});

Outcome<std::string> emit(const LoweredShader& shader, Emit form, DiscardMode discard) {
  const Program& last = shader.lowering.steps.back().program;
  if (form == Emit::wgsl || form == Emit::tree) {
    return form == Emit::wgsl ? to_wgsl(last) : typed_tree_json(last, print(last));
  }
  const Step& step = *std::find_if(
      shader.steps.rbegin(), shader.steps.rend(),
      [&](const Step& each) { return form == Emit::text || each.form == StepForm::spirv; });
  Outcome<SpirvModule> module = binary_of(shader.steps, step, shader.spirv(discard));
  if (!module) {
    return module.failure();
  }
  if (form == Emit::dot) {
    const auto listed = graph::list_module(std::move(module));
    return listed ? Outcome(graph::to_dot(listed->functions)) : listed.failure();
  }
  if (form == Emit::spirv) {
    return spirv::bytes_of(module->words);
  }
  return bare_text(*module,
                   step.form == StepForm::text ? shader.lowering.options.target : Target::vulkan);
}

// With its comments and all its entry points, so none has to be chosen.
ExitStatus write_linked(const Arguments& arguments) {
  const OpenedShader shader = open_shader(arguments);
  return shader.status != ExitStatus::success
             ? shader.status
             : write_result(arguments.output(),
                            shader.text->linked->wgsl.value_or(shader.text->source->text()));
}

ExitStatus run_compile(const Arguments& arguments) {
  const auto form = static_cast<Emit>(needed(read_choice(arguments, "--emit", emit_names)));
  const DiscardMode discard = needed(read_discard_mode(arguments));
  if (form == Emit::isa) {
    return write_machine_code(arguments);
  }
  if (needed(read_lowering_options(arguments)).machine_code) {
    return report(Failure(FailureKind::usage, "--gpu and the driver's steps need --emit isa"));
  }
  if (form == Emit::wgsl && arguments.value("--until") == "link") {
    return write_linked(arguments);
  }
  if (form == Emit::tree && arguments.value("--until") == "link") {
    return report(Failure(FailureKind::usage, "the linked text has the tree of --until source"));
  }
  const LoweredShader shader = lower_shader(arguments);
  if (shader.status != ExitStatus::success) {
    return shader.status;
  }
  const Outcome<std::string> bytes = emit(shader, form, discard);
  if (!bytes) {
    return report(*shader.source, bytes.failure());
  }
  if (form != Emit::wgsl && form != Emit::tree &&
      shader.lowering.options.target == Target::vulkan) {
    if (const auto note = note_on_standard_layout(shader.lowering.steps.back().program)) {
      report(*shader.source, {&*note, 1});
    }
  }
  return form == Emit::spirv ? write_output(arguments.output(), *bytes)
                             : write_result(arguments.output(), *bytes);
}

}  // namespace

Subcommand compile_command() {
  return {
      .name = "compile",
      .summary = "Write a step as WGSL, SPIR-V or the target's language",
      .example = "shadestep compile shader.wgsl --target msl -o shader.metal",
      .flags =
          {{{"--emit", "FORM",
             "text (the target's language, the default), wgsl, tree (its typed tree as "
             "JSON), spirv, spirv-asm, dot (its control-flow graph) or isa (a GPU's machine code)",
             false, emit_names},
            {"-o,--output", "FILE", "Write here, not to standard output"},
            gpu_flag()},
           lowering_flags()},
      .run = run_compile};
}

}  // namespace shadestep::commands
