// Describes a run and its inputs, for people and for scripts.

#include "app/reports/run_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/reports/json.h"
#include "renderer/image/exposure.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/targets.h"

namespace shadestep {
namespace {

constexpr uint64_t printed_rows = 8;
// By StageOrigin.
constexpr std::string_view origins[] = {"chosen", "same file", "second file", "generated"};

struct InputLine {
  std::string name;
  std::string type;
  std::string value;
  std::string guess;
};

std::string call_text(const DrawInput& draw) {
  const DrawCall& call = draw.call;
  return fmt::format("{},{},{},{} as a {}", call.vertices, call.instances, call.first_vertex,
                     call.first_instance, spelling(draw.topology));
}

std::string feed_text(const ResourceInput& input) {
  return input.fed_by.empty() ? "" : ", fed by " + input.fed_by;
}

std::vector<InputLine> input_lines(const Inputs& inputs) {
  std::vector<InputLine> lines;
  const auto add = [&](const InputField& field, std::string_view more = "") {
    lines.push_back({field.path, field.type.name(),
                     numbers_text(field.type, field.value) + std::string(more), field.guess});
  };
  for (const InputField& field : inputs.overrides) {
    add(field);
  }
  for (const auto* list : {&inputs.immediates, &inputs.buffers}) {
    for (const BufferInput& buffer : *list) {
      if (buffer.elements) {
        lines.push_back({buffer.name, buffer.type.name(),
                         fmt::format("{} elements{}", *buffer.elements, feed_text(buffer)),
                         buffer.guess});
      }
      std::ranges::for_each(buffer.fields, add);
    }
  }
  for (const TextureInput& input : inputs.textures) {
    lines.push_back(
        {input.name, input.type.name(),
         fmt::format("{} x {}{}", input.texture.width, input.texture.height, feed_text(input)),
         input.guess});
  }
  for (const SamplerInput& input : inputs.samplers) {
    lines.push_back(
        {input.name, input.type.name(),
         fmt::format("{}, {}", spelling(input.sampler.minify), spelling(input.sampler.address[0])),
         input.guess});
  }
  if (const auto& draw = inputs.draw) {
    for (const AttributeInput& attribute : draw->attributes) {
      add(attribute, attribute.per_instance ? " for the first instance" : " for the first vertex");
    }
    if (draw->uses_mesh) {
      lines.push_back({"--mesh", "",
                       draw->shape ? std::string(spelling(*draw->shape)) : inputs.scene.mesh.file,
                       draw->mesh_guess});
    }
    lines.push_back({"--draw", "", call_text(*draw), draw->call_guess});
  }
  if (const auto& dispatch = inputs.dispatch) {
    lines.push_back({"--dispatch", "", fmt::format("{}", fmt::join(dispatch->workgroups, ",")),
                     dispatch->guess});
  }
  return lines;
}

std::string buffer_text(const BufferInput& input, const Blob& bytes) {
  const BufferRows rows(input.name, input.type, bytes.size());
  std::string text;
  for (uint64_t i = 0; i < std::min(rows.size(), printed_rows); ++i) {
    const BufferRow row = rows[i];
    text += fmt::format("  {} = {}\n", row.path,
                        numbers_text(row.type, read_numbers(row.type, bytes.bytes(), row.offset)));
  }
  if (rows.size() > printed_rows) {
    text += fmt::format("  ... and {} more; --dump {}=FILE saves them all\n",
                        rows.size() - printed_rows, binding_key(input.point));
  }
  return text;
}

}  // namespace

std::string run_text(const Plan& plan, const Inputs& inputs, const StepRun& run,
                     std::span<const PixelValue> pixels) {
  std::vector<std::string> stages;
  stages.reserve(plan.stages.size());
  for (const PlannedStage& stage : plan.stages) {
    stages.push_back(stage.origin == StageOrigin::generated
                         ? fmt::format("a generated {} stage", spelling(stage.stage()))
                         : stage.interface.name);
  }
  std::string text = fmt::format(
      "Ran {} on {} at step {}, in {:.1f} ms.\n", fmt::join(stages, " and "), spelling(plan.target),
      plan.steps[run.job.code.step].way_to_run->name, run.result.milliseconds);
  for (const Output& output : run.outputs) {
    text += fmt::format("  {}: {} x {}, {}\n", output.name, output.texture.width,
                        output.texture.height, spelling(plain_format(output.texture.format)));
  }
  for (const PixelValue& pixel : pixels) {
    text += fmt::format("  pixel {}, {} = {}\n", pixel.x, pixel.y, pixel.value);
  }
  for (size_t i = 0; i < inputs.buffers.size(); ++i) {
    text +=
        inputs.buffers[i].writable() ? buffer_text(inputs.buffers[i], run.result.buffers[i]) : "";
  }
  return text;
}

std::string inputs_text(const Inputs& inputs) {
  std::string text;
  for (const InputLine& line : input_lines(inputs)) {
    text += fmt::format("{}{}{} = {}\n", line.name, line.type.empty() ? "" : ": ", line.type,
                        line.value);
    text += line.guess.empty() ? "" : fmt::format("    A guess. {}\n", line.guess);
  }
  return text;
}

std::string run_json(const Plan& plan, const Inputs& inputs, const StepRun& run,
                     std::span<const PixelValue> pixels) {
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json json{{"target", spelling(plan.target)},
            {"step", plan.steps[run.job.code.step].way_to_run->name},
            {"milliseconds", run.result.milliseconds},
            {"blank", or_null(run.blank)},
            {"stages", Json::array()},
            {"outputs", Json::array()},
            {"inputs", Json::array()}};
  for (const PlannedStage& stage : plan.stages) {
    json["stages"].push_back({{"name", stage.interface.name},
                              {"stage", spelling(stage.stage())},
                              {"origin", origins[static_cast<size_t>(stage.origin)]}});
  }
  for (const Output& output : run.outputs) {
    json["outputs"].push_back({{"name", output.name},
                               {"width", output.texture.width},
                               {"height", output.texture.height},
                               {"format", spelling(plain_format(output.texture.format))}});
  }
  const Drawn drawn = last_drawn(run.job.job, run.result);
  for (size_t i = 0; i < drawn.colors.size(); ++i) {
    const Coverage coverage =
        measure_coverage(drawn.colors[i], run.job.job.draw()->colors[i].clear.value_or(Texel{}));
    json["outputs"][i].update({{"covered", coverage.covered},
                               {"not_finite", coverage.not_finite},
                               {"varies", coverage.varies}});
  }
  for (const InputLine& line : input_lines(inputs)) {
    json["inputs"].push_back({{"name", line.name},
                              {"type", or_null(line.type)},
                              {"value", line.value},
                              {"guess", or_null(line.guess)}});
  }
  for (const PixelValue& pixel : pixels) {
    json["pixels"].push_back({{"x", pixel.x}, {"y", pixel.y}, {"value", pixel.value}});
  }
  return json_line(json);
}

}  // namespace shadestep
