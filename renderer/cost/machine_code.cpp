#include "renderer/cost/machine_code.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compiler/check/check.h"
#include "compiler/source/needed.h"
#include "renderer/cost/instruction_kinds.h"
#include "renderer/job/resource_setting.h"
#include "renderer/plan/step_job.h"

namespace shadestep::cost {
namespace {

// NVIDIA's and AMD's own drivers have no count of instructions.
constexpr auto names_for_instructions = std::to_array<std::string_view>({
    "Instructions",       // RADV, and Intel's in newer Mesa.
    "Instruction Count",  // Intel's in older Mesa, and Turnip.
    "Instruction count",  // NVK.
});
constexpr auto names_for_registers = std::to_array<std::string_view>({
    "VGPRs",               // RADV.
    "numUsedVgprs",        // AMD's own.
    "Register Count",      // NVIDIA's own.
    "Number of GPRs",      // NVK.
    "Max live registers",  // Intel's in newer Mesa.
    "Registers used",      // Turnip and PanVK.
});

std::optional<uint32_t> statistic_named(const Executable& executable,
                                        std::span<const std::string_view> names) {
  for (const DriverStatistic& statistic : executable.statistics) {
    if (std::ranges::count(names, statistic.name) != 0) {
      return static_cast<uint32_t>(std::clamp<double>(statistic.value, 0, UINT32_MAX));
    }
  }
  return std::nullopt;
}

// None if the last listing is still an intermediate form.
const DriverListing* assembly_of(const Executable& executable) {
  if (executable.listings.empty()) {
    return nullptr;
  }
  const DriverListing& last = executable.listings.back();
  return last.name.ends_with("Assembly") || last.name.ends_with("assembly") ||
                 sort_lines(last.text).total > 0
             ? &last
             : nullptr;
}

// A driver drops the outputs that the next stage does not read, and the fragment stage that we
// generate for a picture reads only one. This one reads them all.
StageCode fragment_reading_all(const Interface& vertex) {
  std::string parameters;
  std::string sum = "0.0";
  for (const Varying& output : vertex.outputs) {
    if (!output.location) {
      continue;
    }
    const Type type = output.type;
    const Type scalar = type.scalar().is_float() ? Store::basic(TypeKind::f32) : type.scalar();
    parameters += fmt::format("@location({0}) @interpolate(flat) v{0}: {1},", *output.location,
                              Store::vector(scalar, type.count()).name());
    sum += fmt::format(" + length({}(v{}))",
                       Store::vector(Store::basic(TypeKind::f32), type.count()).name(),
                       *output.location);
  }
  const Source source(
      "generated",
      fmt::format("@fragment fn main({}) -> @location(0) vec4f {{ return vec4f({}); }}", parameters,
                  sum));
  return {Blob::of(needed(write_spirv(check(source).program, {.entry = "main"})).words)};
}

Job shipped_job(const CallPipeline& pipeline, size_t step) {
  const Plan& plan = *pipeline.plan;
  Job job = pipeline.job;
  add_code(job, 0, plan,
           needed(write_step(plan, step, {}, {.discard = pipeline.discard, .guarded = false})));
  Draw* draw = job.draw();
  if (draw != nullptr && !draw->fragment.spirv.empty() &&
      plan.find(Stage::fragment)->origin == StageOrigin::generated) {
    draw->fragment = fragment_reading_all(plan.find(Stage::vertex)->interface);
  }
  return job;
}

}  // namespace

bool CallPipeline::operator==(const CallPipeline& other) const {
  return plan == other.plan && discard == other.discard && job.calls == other.job.calls &&
         std::ranges::equal(
             job.textures, other.job.textures,
             [](const Texture& a, const Texture& b) { return shape_of(a) == shape_of(b); });
}

Outcome<CallPipeline> pipeline_of(const Frame& frame, std::optional<uint32_t> call,
                                  DiscardMode discard) {
  if (!call || !frame.sources[*call].plan) {
    return Failure(FailureKind::usage, "this call is switched off, or does not run in this frame");
  }
  CallPipeline pipeline{frame.sources[*call].plan, {.calls = {frame.job.calls[*call]}}, discard};
  Job& job = pipeline.job;
  std::map<ResourceId, uint32_t> indices;
  renumber(job.calls[0], [&](ResourceId resource) {
    if (!indices.contains(resource)) {
      indices[resource] = append_resource(job, frame.job, resource);
    }
    return indices[resource];
  });
  (job.draw() != nullptr ? job.draw()->immediates : job.dispatch()->immediates).clear();
  return pipeline;
}

Outcome<MachineCode> read_machine_code(std::vector<Executable> executables, Stage stage) {
  const auto found = std::ranges::find_if(executables, [&](const Executable& each) {
    return std::ranges::count(each.stages, stage) != 0;
  });
  if (found == executables.end()) {
    return Failure(FailureKind::unsupported,
                   fmt::format("the driver made no code for the {} stage", spelling(stage)));
  }
  MachineCode code{std::move(*found)};
  // A hash says nothing to a reader, and has more digits than a double.
  std::erase_if(code.executable.statistics, [](const DriverStatistic& statistic) {
    return statistic.name.ends_with("Hash") || statistic.name.ends_with("hash");
  });
  code.instructions = statistic_named(code.executable, names_for_instructions);
  code.registers = statistic_named(code.executable, names_for_registers);
  if (const DriverListing* assembly = code.instructions ? nullptr : assembly_of(code.executable)) {
    const uint32_t lines = sort_lines(assembly->text).total;
    code.instructions = lines > 0 ? std::optional(lines) : std::nullopt;
  }
  return code;
}

Outcome<MachineCode> compile_step(const OpenGpu& gpu, const CallPipeline& pipeline, size_t step,
                                  bool listings, double timeout_seconds) try {
  const Job job = shipped_job(pipeline, step);
  const auto compile = [&](bool with_listings) {
    return needed(
        read_machine_code(needed(gpu.compiler->compile(job, with_listings, timeout_seconds)),
                          pipeline.plan->chosen().stage()));
  };
  MachineCode code = compile(listings);
  return code.instructions || listings ? code : compile(true);
} catch (const Failure& failure) {
  return failure;
}

Outcome<MachineCode> compile_last_step(const Outcome<OpenGpu>& gpu,
                                       const Outcome<CallPipeline>& pipeline,
                                       double timeout_seconds) {
  if (!gpu || !pipeline) {
    return gpu ? pipeline.failure() : gpu.failure();
  }
  return compile_step(*gpu, *pipeline, pipeline->plan->steps.back().run, true, timeout_seconds);
}

Outcome<DriverListing> listing_in(const MachineCode& code, MachineForm form, const GpuName& gpu) {
  const auto lacking = [&](std::string_view what) {
    return Failure(FailureKind::unsupported,
                   fmt::format("the driver for {} shows {}{}", gpu.name, what,
                               gpu.is_present ? "; --gpu navi21 shows AMD's" : ""));
  };
  const DriverListing* assembly = assembly_of(code.executable);
  const std::span<const DriverListing> earlier =
      std::span(code.executable.listings)
          .first(code.executable.listings.size() - (assembly != nullptr ? 1 : 0));
  if (code.executable.listings.empty()) {
    return lacking("its statistics, but no listing");
  }
  if (form == MachineForm::driver_ir) {
    return earlier.empty() ? lacking("no intermediate form") : Outcome(earlier.front());
  }
  if (form == MachineForm::backend_ir) {
    return earlier.size() < 2 ? lacking("no second intermediate form") : Outcome(earlier.back());
  }
  // RADV says so in place of the assembly, if it was built with no disassembler.
  if (assembly == nullptr || assembly->text.starts_with("Shader disassembly is not supported")) {
    return lacking("no assembly");
  }
  return *assembly;
}

}  // namespace shadestep::cost
