// Whether a draw or a dispatch makes sense.

#include <algorithm>
#include <cmath>
#include <set>

#include "renderer/job/combined.h"
#include "renderer/job/sound_resources.h"
#include "renderer/job/targets.h"

namespace shadestep::soundness {
namespace {

void check_bound_texture(const Texture& texture, const JobBinding& binding) {
  const Texture part = check_view(texture, binding.view);
  require((part.dimension == TextureDimension::d3) == (texture.dimension == TextureDimension::d3),
          "a 3D texture can only be bound as one");
  require(binding.kind == BindingKind::sampled_texture ||
              (part.format <= TextureFormat::rg11b10ufloat && part.samples == 1),
          "a texture's format or sample count does not allow storage");
}

void check_bindings(const CheckedResources& resources, std::span<const JobBinding> bindings) {
  const Job& job = resources.job;
  std::set<BindingPoint> points;
  for (const JobBinding& binding : bindings) {
    const size_t count = is_buffer(binding.kind)    ? job.buffers.size()
                         : is_texture(binding.kind) ? job.textures.size()
                                                    : job.samplers.size();
    require(binding.kind <= BindingKind::sampler && binding.resource < count,
            "a binding has no resource");
    require(points.insert(binding.point).second || is_combined_sampler(binding, bindings),
            "two resources have the same binding");
    if (is_buffer(binding.kind)) {
      require(resources.buffer_size(binding.resource) > 0 && binding.size != 0U,
              "a bound buffer is empty");
      require(resources.has_bytes(binding.resource, binding.offset, binding.size.value_or(1)),
              "a binding goes beyond the end of its buffer");
    } else if (is_texture(binding.kind)) {
      check_bound_texture(job.textures[binding.resource], binding);
    }
  }
}

void check_indirect(const CheckedResources& resources, const std::optional<BufferOffset>& indirect,
                    uint64_t words) {
  if (indirect) {
    require(indirect->offset % 4 == 0, "the offset of indirect arguments is no multiple of 4");
    require(resources.has_bytes(indirect->buffer, indirect->offset, words * 4),
            "the indirect arguments go beyond the end of their buffer");
  }
}

void check_vertices(const CheckedResources& resources, const Draw& draw) {
  std::set<uint32_t> locations;
  for (const VertexBuffer& vertices : draw.vertex_buffers) {
    const bool is_read = draw.has_vertices() && !vertices.attributes.empty();
    require(vertices.offset < resources.buffer_size(vertices.buffer) || !is_read,
            "the draw starts beyond the end of a vertex buffer");
    for (const VertexAttribute& attribute : vertices.attributes) {
      require(attribute.format <= VertexFormat::unorm8x4_bgra, "a vertex format is unknown");
      require(locations.insert(attribute.location).second, "two attributes have the same location");
      const TexelLayout layout = vertex_layout(attribute.format);
      const bool packed = attribute.format == VertexFormat::unorm10_10_10_2 ||
                          attribute.format == VertexFormat::snorm10_10_10_2;
      const uint32_t unit = packed ? 4 : layout.bytes / layout.channels;
      require((vertices.offset | vertices.stride | attribute.offset) % unit == 0,
              "an attribute's offset or stride is no multiple of its components' size");
    }
  }
}

void check_indices(const CheckedResources& resources, const Draw& draw,
                   const IndexBuffer& indices) {
  require(
      indices.format <= IndexFormat::uint32 && indices.offset % index_bytes(indices.format) == 0,
      "the indices' format is unknown, or does not fit their offset");
  const uint64_t count = draw.indirect ? 0 : uint64_t{draw.first_vertex} + draw.vertex_count;
  require(resources.has_bytes(indices.buffer, indices.offset, count * index_bytes(indices.format)),
          "the draw goes beyond the end of the index buffer");
}

bool is_depth(float value) { return value >= 0 && value <= 1; }

// Gives the shape of what is drawn into.
Texture check_attachments(const CheckedResources& resources, const auto& target) {
  const auto shape = [&](const Attachment& attachment) {
    const Texture& texture = resources.texture(attachment.texture);
    require(texture.dimension != TextureDimension::d1, "a 1D texture cannot be a target");
    return check_view(texture, attachment.view());
  };
  Texture drawn = shape(target.attachment);
  if (target.resolve) {
    const Texture resolved = shape(*target.resolve);
    require(drawn.samples > 1 && resolved.samples == 1,
            "a resolve must go from several samples to one");
    require(resolved.format == drawn.format && resolved.width == drawn.width &&
                resolved.height == drawn.height,
            "a resolve cannot change the size or the format");
  }
  return drawn;
}

void check_blend(const ColorTarget& target, const Draw& draw, TexelLayout layout) {
  require(!layout.is_integer(), "a target of integers cannot be blended");
  for (const BlendComponent& part : {target.blend->color, target.blend->alpha}) {
    for (const BlendFactor factor : {part.source, part.destination}) {
      require(factor <= BlendFactor::src_alpha_saturated && part.operation <= BlendOperation::max,
              "the blending is unknown");
      require(factor < BlendFactor::src1 || factor > BlendFactor::one_minus_src1_alpha ||
                  (target.location == 0 && draw.colors.size() == 1),
              "blending from a second source allows only a target at location 0");
    }
  }
}

void check_depth_state(const DepthTarget& target) {
  require(is_depth(target.clear.value_or(0)), "depths must lie between 0 and 1");
  require(target.comparison <= Comparison::always, "the depth test is unknown");
  require(std::isfinite(target.bias.slope) && std::isfinite(target.bias.clamp),
          "the depth bias is not finite");
  const StencilState stencil = target.stencil.value_or(StencilState{});
  for (const StencilFace& face : {stencil.front, stencil.back}) {
    require(
        face.comparison <= Comparison::always &&
            std::max({face.fail, face.depth_fail, face.pass}) <= StencilOperation::decrement_wrap,
        "the stencil test is unknown");
  }
}

void check_targets(const CheckedResources& resources, const Draw& draw) {
  std::vector<Texture> shapes;
  std::set<uint32_t> locations;
  for (const ColorTarget& target : draw.colors) {
    const TexelLayout layout =
        texel_layout(shapes.emplace_back(check_attachments(resources, target)).format);
    require(layout.is_color() && !layout.is_compressed(),
            "a colour target cannot be compressed, or of depth or stencil");
    require(locations.insert(target.location).second, "two targets have the same location");
    require(target.write_mask <= 0xF, "a write mask is unknown");
    if (target.blend) {
      check_blend(target, draw, layout);
    }
  }
  if (draw.depth) {
    shapes.push_back(check_attachments(resources, *draw.depth));
    require(!texel_layout(shapes.back().format).is_color(),
            "the depth target is of a colour format");
    check_depth_state(*draw.depth);
  }
  require(!shapes.empty(), "the draw has no target");
  for (const Texture& shape : shapes) {
    require(shape.width == shapes[0].width && shape.height == shapes[0].height &&
                shape.samples == shapes[0].samples,
            "the targets differ in size or in samples");
  }
}

// What the draw writes through its targets, nothing else of it may touch.
void check_overlaps(const CheckedResources& resources, const Draw& draw) {
  const std::vector<Attachment> all = attachments_of(draw);
  for (const Attachment& attachment : all) {
    const Texture& texture = resources.texture(attachment.texture);
    for (const Attachment& other : all) {
      require(&other == &attachment || other.texture != attachment.texture ||
                  !views_overlap(texture, attachment.view(), other.view()),
              "two targets are the same part of a texture");
    }
    for (const JobBinding& binding : draw.bindings) {
      if (binding.id() != ResourceId{ResourceKind::texture, attachment.texture} ||
          !views_overlap(texture, attachment.view(), binding.view)) {
        continue;
      }
      const bool reads_depth = texel_layout(shape_in_view(texture, binding.view).format).depth;
      require(draw.depth && attachment == draw.depth->attachment &&
                  !(reads_depth ? draw.depth->changes_depth() : draw.depth->changes_stencil()),
              "a texture is both bound and drawn into");
    }
  }
}

void check_rasterising(const Job& job, const Draw& draw) {
  require(draw.topology <= Topology::triangle_strip && draw.cull <= CullMode::back &&
              draw.front_face <= FrontFace::cw,
          "the topology or the culling is unknown");
  const Viewport view = draw.viewport.value_or(Viewport{});
  require(view.width >= 0 && view.height >= 0 &&
              std::isfinite(view.x + view.y + view.width + view.height),
          "the viewport is not finite, or has a negative size");
  require(is_depth(draw.min_depth) && is_depth(draw.max_depth), "depths must lie between 0 and 1");
  const auto [width, height] = target_size(job, draw);
  const Area area = draw.scissor.value_or(Area{});
  require(uint64_t{area.x} + area.width <= width && uint64_t{area.y} + area.height <= height,
          "the scissor is not within the targets");
}

}  // namespace

void check_call(const CheckedResources& resources, const Dispatch& dispatch) {
  check_bindings(resources, dispatch.bindings);
  check_indirect(resources, dispatch.indirect, 3);
  require((dispatch.subgroup_size & (dispatch.subgroup_size - 1)) == 0,
          "the subgroup size is no power of two");
}

void check_call(const CheckedResources& resources, const Draw& draw) {
  check_bindings(resources, draw.bindings);
  check_vertices(resources, draw);
  if (draw.indices) {
    check_indices(resources, draw, *draw.indices);
  }
  check_indirect(resources, draw.indirect, draw.indices ? 5 : 4);
  check_targets(resources, draw);
  check_overlaps(resources, draw);
  check_rasterising(resources.job, draw);
}

}  // namespace shadestep::soundness
