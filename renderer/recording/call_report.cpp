#include "renderer/recording/call_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "compiler/system/files.h"
#include "renderer/job/draw_changes.h"
#include "renderer/job/whole_texture.h"
#include "renderer/plan/binding.h"
#include "renderer/recording/stage_naming.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {
namespace {

constexpr std::string_view report_shader = "call.wgsl";

// A scene has no base vertex, so it goes into the indices.
Blob indices_drawn(const Job& job, const Draw& draw) {
  const IndexBuffer& indices = *draw.indices;
  const uint32_t each = index_bytes(indices.format);
  const auto all = job.buffers[indices.buffer].bytes().subspan(indices.offset);
  const auto [vertices, step] = vertices_and_step(draw.topology);
  std::vector<uint32_t> drawn(std::max(draw.vertex_count, 1U));
  for (uint64_t i = 0; i < draw.vertex_count && (draw.first_vertex + i + 1) * each <= all.size();
       ++i) {
    std::copy_n(&all[(draw.first_vertex + i) * each], each, reinterpret_cast<uint8_t*>(&drawn[i]));
    const bool restarts = vertices != step && drawn[i] == UINT32_MAX >> (32 - 8 * each);
    drawn[i] = restarts ? UINT32_MAX : drawn[i] + indices.base_vertex;
  }
  return Blob::of(drawn);
}

class ReportMaker {
 public:
  ReportMaker(const Plan& plan, const Inputs& inputs, const std::string& label)
      : plan_(plan), inputs_(inputs), job_(*inputs.call), call_{.label = label} {}

  CallReport make() {
    take_sources();
    take_bindings();
    if (const Draw* draw = job_.draw()) {
      take_geometry(*draw);
      take_state(*draw);
      take_colors(*draw);
      take_depth(*draw);
    } else {
      call_.scene.dispatch = job_.dispatch()->workgroups;
    }
    frame_.shared.target = inputs_.scene.target;
    frame_.shared.loop_budget = inputs_.scene.loop_budget;
    frame_.calls = share(std::vector{call_});
    std::string text;
    for (const std::string& difference : report_.differences) {
      text += fmt::format("# {}\n", difference);
    }
    report_.files[scene_path_for(call_.file)] =
        Blob::of(text + scene_text(scene_of_call(frame_, 0)));
    report_.shader = call_.file;
    return std::move(report_);
  }

 private:
  void take_sources() {
    RecordedSources sources;
    name_stages(call_, plan_, job_.draw() != nullptr, sources);
    Partners& partners = call_.scene.partners;
    for (const auto& [file, name] : {std::pair(&call_.file, report_shader),
                                     {&partners.vertex_file, "vertex.wgsl"},
                                     {&partners.fragment_file, "fragment.wgsl"}}) {
      if (!file->empty()) {
        report_.files[std::string(name)] = Blob::of(*sources.texts.at(*file));
        *file = name;
      }
    }
  }

  std::string add_file(const std::string& name, Blob bytes) {
    return report_.files.emplace(name + ".bin", std::move(bytes)).first->first;
  }

  std::string add_buffer(std::string_view wanted, Blob bytes) {
    std::string name = names_.add(wanted, "buffer", 0);
    frame_.shared.buffers[name] = {add_file(name, std::move(bytes))};
    return name;
  }

  std::string add_texture(std::string_view wanted, const Texture& texture) {
    std::string name = names_.add(wanted, "texture", 0);
    const auto unless_one = [](uint32_t count) {
      return count == 1 ? std::nullopt : std::optional(count);
    };
    frame_.shared.textures[name] = {
        .file = texture.texels.empty() ? "" : add_file(name, texture.texels),
        .size = {{texture.width, texture.height}},
        .format = texture.format,
        .dimension = texture.dimension,
        .depth = unless_one(texture.depth),
        .layers = unless_one(texture.layers),
        .levels = unless_one(texture.levels),
        .samples = unless_one(texture.samples)};
    return name;
  }

  void take_bindings() {
    for (const BufferInput& input : inputs_.buffers) {
      call_.bind[binding_key(input.point)] = {
          add_buffer(input.name, input.carried.value_or(input.bytes))};
    }
    for (const TextureInput& input : inputs_.textures) {
      Texture texture = input.carried.value_or(input.texture);
      texture.texels = texels_or_zeros(texture);
      call_.bind[binding_key(input.point)] = {add_texture(input.name, texture)};
    }
    for (const SamplerInput& input : inputs_.samplers) {
      call_.scene.samplers[binding_key(input.point)] = input.sampler;
    }
    for (const BufferInput& block : inputs_.immediates) {
      for (const InputField& field : block.fields) {
        call_.scene.values[field.path] = field.value;
      }
    }
  }

  // Each buffer ends after the last vertex or instance that is drawn.
  void take_geometry(const Draw& draw) {
    Scene& scene = call_.scene;
    const PlannedStage& vertex = *plan_.find(Stage::vertex);
    for (const VertexBuffer& buffer : draw.vertex_buffers) {
      const auto all = job_.buffers[buffer.buffer].bytes().subspan(buffer.offset);
      const uint64_t elements = inputs_.draw->elements[buffer.per_instance ? 1 : 0];
      const uint64_t used =
          buffer.stride == 0 || elements == 0 ? all.size() : elements * buffer.stride;
      std::string name;
      for (const VertexAttribute& attribute : buffer.attributes) {
        const auto& known = vertex.interface.inputs;
        const auto input = std::ranges::find(known, attribute.location, &Varying::location);
        if (input == known.end() || vertex.origin == StageOrigin::generated) {
          continue;
        }
        if (name.empty()) {
          name = add_buffer(input->name, Blob::of(all.first(std::min(used, all.size()))));
        }
        scene.attributes[input->name] = {name, attribute.offset, buffer.stride, attribute.format};
        scene.per_instance[input->name] = buffer.per_instance;
      }
    }
    if (vertex.origin == StageOrigin::generated) {
      report_.differences.emplace_back("Its vertex stage is generated anew.");
      return;
    }
    if (draw.indices) {
      scene.indices = {add_buffer("indices", indices_drawn(job_, draw))};
    }
    scene.draw.call = {draw.vertex_count, draw.instance_count, draw.indices ? 0 : draw.first_vertex,
                       draw.first_instance};
    scene.draw.topology = draw.topology;
  }

  void take_state(const Draw& draw) {
    DrawState& state = call_.scene.draw;
    state.cull = draw.cull;
    state.front_face = draw.front_face;
    state.depth_range = {draw.min_depth, draw.max_depth};
    state.alpha_to_coverage = draw.alpha_to_coverage;
    state.unclipped_depth = draw.unclipped_depth;
    state.viewport = draw.viewport;
    state.scissor = draw.scissor;
    state.blend_constant = draw.blend_constant;
    state.sample_mask = draw.sample_mask;
    state.blend = BlendMode::none;
  }

  // With `keeps`, it starts from what the frame had left in it.
  TargetWire add_target(std::string_view name, const Attachment& attachment, bool keeps) {
    Texture texture = job_.textures[attachment.texture];
    texture.texels = keeps ? texture.texels : Blob();
    call_.scene.draw.samples = texture.samples;
    TargetWire wire{{add_texture(name, texture)}};
    wire.load = texture.texels.empty() ? std::nullopt : std::optional(true);
    return wire;
  }

  void take_colors(const Draw& draw) {
    DrawState& state = call_.scene.draw;
    std::vector<TargetWire>& wires = call_.colors.emplace();
    const std::vector<const Varying*> outputs = color_outputs(plan_);
    for (const ColorTarget& color : draw.colors) {
      if (std::ranges::count(outputs, color.location, &Varying::location) == 0) {
        continue;
      }
      const bool is_first = wires.empty();
      if (is_first) {
        state.blend_factors = color.blend;
        state.write_mask = color.write_mask;
      } else if (color.blend != state.blend_factors || color.write_mask != state.write_mask) {
        report_.differences.push_back(fmt::format(
            "Location {} had a blend or write mask of its own, and has the first target's here.",
            color.location));
      }
      const std::string name = is_first ? "picture" : fmt::format("target{}", color.location);
      const bool is_sampled = job_.textures[color.attachment.texture].samples > 1;
      TargetWire wire = add_target(is_sampled ? name + "_samples" : name, color.attachment,
                                   color.blend || color.write_mask != 0xF);
      wire.clear = wire.load ? std::nullopt : std::optional(color.clear.value_or(Texel{}));
      wire.resolve = is_sampled ? names_.add(name, "", 0) : "";
      wires.resize(std::max<size_t>(wires.size(), color.location + 1));
      wires[color.location] = std::move(wire);
    }
  }

  void take_depth(const Draw& draw) {
    call_.depth.emplace();
    if (!draw.depth) {
      return;
    }
    const DepthTarget& depth = *draw.depth;
    DrawState& state = call_.scene.draw;
    state.depth_test = depth.comparison;
    state.depth_write = depth.write;
    state.bias = depth.bias;
    const StencilState stencil = depth.stencil.value_or(StencilState{});
    if (stencil.front != StencilFace{} || stencil.back != StencilFace{}) {
      state.stencil = {stencil.front, stencil.back, stencil.reference & 0xFF,
                       stencil.read_mask & 0xFF, stencil.write_mask & 0xFF};
    }
    // Under the other tests, it only decides what hides the draw.
    const bool keeps = state.stencil || depth.comparison == Comparison::equal ||
                       depth.comparison == Comparison::not_equal;
    call_.depth = add_target("depth", depth.attachment, keeps);
    const bool is_reversed =
        depth.comparison == Comparison::greater || depth.comparison == Comparison::greater_equal;
    if (!call_.depth->load) {
      call_.depth->clear = {depth.clear.value_or(is_reversed || keeps ? 0 : 1),
                            static_cast<double>(stencil.clear.value_or(0))};
    } else if (depth.clear || stencil.clear) {
      report_.differences.emplace_back("It cleared one of depth and stencil, and loads both here.");
    }
  }

  const Plan& plan_;
  const Inputs& inputs_;
  const Job& job_;
  CallChoice call_;
  FrameScene frame_;
  UniqueNames names_;
  CallReport report_;
};

}  // namespace

CallReport report_call(const Plan& plan, const Inputs& inputs, const std::string& label) {
  return ReportMaker(plan, inputs, label).make();
}

std::optional<Failure> save_report(const CallReport& report, const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error || !std::filesystem::is_empty(folder, error)) {
    return Failure(FailureKind::usage,
                   fmt::format("cannot save the call in '{}': {}", folder,
                               error ? error.message() : "it is not empty; name a new folder"));
  }
  for (const auto& [name, bytes] : report.files) {
    if (auto failure =
            write_atomically(std::filesystem::path(folder) / name,
                             {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
