#include "renderer/recording/early_run.h"

#include <algorithm>

#include "renderer/job/targets.h"

namespace shadestep {
namespace {

// These spell out every field, so that nothing here changes with the present layout.
class EarlyRunReader {
 public:
  EarlyRunReader(Archive& archive, Job& job, Result& result)
      : archive_(archive), job_(job), result_(result) {}

  void read() {
    archive_(job_.buffers);
    job_.textures = list([&] { return texture(); });
    job_.samplers = list([&] { return sampler(); });
    const size_t own_textures = job_.textures.size();
    if (archive_.read<bool>()) {
      job_.calls.emplace_back(dispatch());
    }
    if (archive_.read<bool>()) {
      job_.calls.emplace_back(draw());
    }
    archive_(result_.buffers);
    result_.textures = list([&] { return texture(); });
    expect(result_.textures.size() == own_textures);
    read_pictures();
    DrawStatistics counted;
    archive_(counted.primitives, counted.unclipped_primitives, counted.fragments,
             counted.samples_passed, result_.milliseconds);
    result_.statistics.resize(job_.calls.size());
    if (job_.draw() != nullptr) {
      result_.statistics.back() = counted;
    }
  }

 private:
  enum class Encoding : uint8_t { plain, srgb, depth, linear };

  static void expect(bool holds) {
    if (!holds) {
      throw MalformedArchive("it holds a value that its version does not have");
    }
  }

  // A damaged count ends with the archive's bytes.
  template <typename Read>
  std::vector<std::invoke_result_t<Read>> list(const Read& read_one) {
    std::vector<std::invoke_result_t<Read>> all;
    for (auto left = archive_.read<uint64_t>(); left > 0; --left) {
      all.push_back(read_one());
    }
    return all;
  }

  void read_format(Texture& x) {
    const auto format = archive_.read<TexelFormat>();
    const auto encoding = archive_.read<Encoding>();
    expect(format <= TexelFormat::rg11b10ufloat && encoding <= Encoding::linear);
    x.format = encoding == Encoding::depth
                   ? TextureFormat::depth32float
                   : with_srgb(texture_format(format), encoding == Encoding::srgb);
    x.linear = encoding == Encoding::linear;
  }

  Texture texture() {
    Texture x{archive_.read<TextureDimension>()};
    read_format(x);
    archive_(x.width, x.height, x.depth, x.layers, x.levels, x.samples, x.texels);
    return x;
  }

  Sampler sampler() {
    Sampler x;
    archive_(x.magnify, x.minify, x.mipmap, x.address, x.min_level, x.max_level, x.anisotropy,
             x.comparison);
    return x;
  }

  JobBinding binding() {
    JobBinding x;
    archive_(x.point.group, x.point.binding, x.kind, x.resource);
    return x;
  }

  Dispatch dispatch() {
    Dispatch x;
    archive_(x.compute.spirv, x.compute.entry);
    x.bindings = list([&] { return binding(); });
    archive_(x.immediates, x.workgroups, x.workgroup_bytes, x.subgroup_size);
    return x;
  }

  VertexAttribute attribute() {
    constexpr std::array kinds{ChannelKind::float_, ChannelKind::sint, ChannelKind::uint};
    VertexAttribute x;
    uint8_t scalar = 0;
    uint32_t components = 0;
    archive_(x.location, x.offset, scalar, components);
    expect(scalar < kinds.size() && components - 1 < 4);
    x.format = vertex_format(kinds[scalar], components);
    return x;
  }

  VertexBuffer vertex_buffer() {
    VertexBuffer x;
    archive_(x.buffer, x.offset, x.stride, x.per_instance);
    x.attributes = list([&] { return attribute(); });
    return x;
  }

  ColorTarget color_target(Texture shape) {
    ColorTarget x{archive_.read<uint32_t>()};
    read_format(shape);
    x.clear = archive_.read<Texel>();
    if (archive_.read<bool>()) {
      auto& [color, alpha] = x.blend.emplace();
      archive_(color.source, color.destination, color.operation, alpha.source, alpha.destination,
               alpha.operation);
    }
    x.write_mask = static_cast<uint8_t>((1U << std::min(archive_.read<uint32_t>(), 4U)) - 1);
    attach_new_texture(job_, x, shape);
    return x;
  }

  Draw draw() {
    Draw x;
    archive_(x.vertex.spirv, x.vertex.entry, x.fragment.spirv, x.fragment.entry);
    x.bindings = list([&] { return binding(); });
    archive_(x.immediates);
    x.vertex_buffers = list([&] { return vertex_buffer(); });
    if (archive_.read<bool>()) {
      IndexBuffer& indices = x.indices.emplace();
      archive_(indices.buffer, indices.offset, indices.base_vertex);
    }
    Texture shape;
    archive_(x.vertex_count, x.first_vertex, x.instance_count, x.first_instance, x.topology, x.cull,
             x.front_face, shape.samples, x.alpha_to_coverage, shape.width, shape.height);
    if (archive_.read<bool>()) {
      Viewport& view = x.viewport.emplace();
      archive_(view.x, view.y, view.width, view.height);
    }
    expect(!archive_.read<bool>());  // An area to draw alone, which no recorded run had.
    archive_(x.min_depth, x.max_depth);
    x.colors = list([&] { return color_target(shape); });
    if (archive_.read<bool>()) {
      DepthTarget& depth = x.depth.emplace();
      archive_(depth.clear.emplace(), depth.comparison, depth.write);
      shape.format = TextureFormat::depth32float;
      attach_new_texture(job_, depth, shape);
    }
    return x;
  }

  // One for each colour target and one for depth, in the order of the textures made for them.
  void read_pictures() {
    std::vector<Texture> pictures = list([&] { return texture(); });
    if (archive_.read<bool>()) {
      pictures.push_back(texture());
    }
    size_t next = 0;
    for (size_t i = result_.textures.size(); i < job_.textures.size(); ++i) {
      const bool was_kept = job_.textures[i].samples == 1;
      expect(!was_kept || next < pictures.size());
      result_.textures.push_back(was_kept ? pictures[next++] : job_.textures[i]);
    }
    expect(next == pictures.size());
  }

  Archive& archive_;
  Job& job_;
  Result& result_;
};

}  // namespace

void read_early_run(Archive& archive, Job& job, Result& result) {
  EarlyRunReader(archive, job, result).read();
}

}  // namespace shadestep
