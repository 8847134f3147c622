// Describes a run and its inputs, for people and for scripts.

#include "app/reports/run_summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/reports/hazard_report.h"
#include "app/reports/json.h"
#include "renderer/image/exposure.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/targets.h"

namespace shadestep {
namespace {

constexpr uint64_t printed_rows = 8;
constexpr uint64_t printed_result_rows = 256;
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

std::vector<InputLine> input_lines(const RunReport& run) {
  std::vector<InputLine> lines;
  for (const auto& [label, inputs] : run.inputs) {
    for (InputLine& line : input_lines(*inputs)) {
      line.name = label.empty() ? line.name : fmt::format("{}: {}", label, line.name);
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

bool is_result(const RunReport& run, const RunBuffer& buffer) {
  return std::ranges::count(run.results, buffer.name) > 0 && buffer.written;
}

std::string buffer_text(const RunBuffer& buffer, uint64_t most_rows) {
  const Blob& bytes = buffer.bytes;
  const BufferRows rows(buffer.name, buffer.type, bytes.size());
  std::string text;
  for (uint64_t i = 0; i < std::min(rows.size(), most_rows); ++i) {
    const BufferRow row = rows[i];
    text += fmt::format("  {} = {}\n", row.path,
                        numbers_text(row.type, read_numbers(row.type, bytes.bytes(), row.offset)));
  }
  if (rows.size() > most_rows) {
    text += fmt::format("  ... and {} more; --dump {}=FILE saves them all\n",
                        rows.size() - most_rows, buffer.key);
  }
  return text;
}

}  // namespace

std::string run_text(const RunReport& run) {
  const std::string where =
      run.plan != nullptr ? fmt::format(" on {} at step {}", spelling(run.plan->target), run.step)
                          : "";
  std::string text = fmt::format("Ran {}{}, in {:.1f} ms.\n", run.what, where, run.milliseconds);
  for (const Output& output : run.outputs) {
    text += fmt::format("  {}: {} x {}, {}\n", output.name, output.texture.width,
                        output.texture.height, spelling(plain_format(output.texture.format)));
  }
  for (const InputLine& line :
       run.arguments.empty() ? std::vector<InputLine>() : input_lines(run)) {
    if (line.name.starts_with(run.arguments + ".") && !line.guess.empty()) {
      text += fmt::format("  {} = {} (a guess)\n", line.name, line.value);
    }
  }
  for (const PixelValue& pixel : run.pixels) {
    text += fmt::format("  pixel {}, {} = {}\n", pixel.x, pixel.y, pixel.value);
  }
  for (const RunBuffer& buffer : run.buffers) {
    text += buffer.written && buffer.type
                ? buffer_text(buffer, is_result(run, buffer) ? printed_result_rows : printed_rows)
                : "";
  }
  return text;
}

std::string inputs_text(const RunReport& run) {
  std::string text;
  for (const InputLine& line : input_lines(run)) {
    text += fmt::format("{}{}{} = {}\n", line.name, line.type.empty() ? "" : ": ", line.type,
                        line.value);
    text += line.guess.empty() ? "" : fmt::format("    A guess. {}\n", line.guess);
  }
  return text;
}

std::string run_json(const RunReport& run) {
  Json json{{"target", run.plan != nullptr ? Json(spelling(run.plan->target)) : Json()},
            {"step", text_or_null(run.step)},
            {"milliseconds", run.milliseconds},
            {"blank", text_or_null(run.blank)},
            {"stages", Json::array()},
            {"outputs", Json::array()},
            {"inputs", Json::array()}};
  for (const PlannedStage& stage :
       run.plan != nullptr ? std::span(run.plan->stages) : std::span<const PlannedStage>()) {
    json["stages"].push_back({{"name", stage.interface.name},
                              {"stage", spelling(stage.stage())},
                              {"origin", origins[static_cast<size_t>(stage.origin)]}});
  }
  for (const Output& output : run.outputs) {
    json["outputs"].push_back({{"name", output.name},
                               {"width", output.texture.width},
                               {"height", output.texture.height},
                               {"format", spelling(plain_format(output.texture.format))}});
    if (output.kind == Output::Kind::color) {
      const Coverage coverage = measure_coverage(output.texture, output.clear.value_or(Texel{}));
      json["outputs"].back().update({{"covered", coverage.covered},
                                     {"not_finite", coverage.not_finite},
                                     {"varies", coverage.varies}});
    }
  }
  for (const InputLine& line : input_lines(run)) {
    json["inputs"].push_back({{"name", line.name},
                              {"type", text_or_null(line.type)},
                              {"value", line.value},
                              {"guess", text_or_null(line.guess)}});
  }
  for (const PixelValue& pixel : run.pixels) {
    json["pixels"].push_back({{"x", pixel.x}, {"y", pixel.y}, {"value", pixel.value}});
  }
  for (const RunBuffer& buffer : run.buffers) {
    if (is_result(run, buffer)) {
      const BufferRows rows(buffer.name, buffer.type, buffer.bytes.size());
      for (const BufferRow& row : rows.find(buffer.name)) {
        json["results"][row.path] = read_numbers(row.type, buffer.bytes.bytes(), row.offset);
      }
    }
  }
  json.update(hazards_json(run.hazards));
  return json_line(json);
}

}  // namespace shadestep
