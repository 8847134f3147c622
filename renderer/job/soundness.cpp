#include "renderer/job/soundness.h"

#include <algorithm>
#include <bit>
#include <set>
#include <stdexcept>

namespace shadestep {
namespace {

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw std::invalid_argument(otherwise);
  }
}

void check_format(TexelFormat format, Encoding encoding) {
  require(format <= TexelFormat::rg11b10ufloat && encoding <= Encoding::linear,
          "a texel format is unknown");
  require(encoding != Encoding::depth || format == TexelFormat::r32float,
          "depth must have the format r32float");
  require(encoding != Encoding::srgb || format == TexelFormat::rgba8unorm ||
              format == TexelFormat::bgra8unorm,
          "sRGB needs the format rgba8unorm or bgra8unorm");
}

bool fits_dimension(const Texture& t) {
  const bool square_faces = t.depth == 1 && t.width == t.height && t.layers % 6 == 0;
  switch (t.dimension) {
    case TextureDimension::d1:
      return t.height == 1 && t.depth == 1 && t.layers == 1;
    case TextureDimension::d2:
      return t.depth == 1 && t.layers == 1;
    case TextureDimension::d2_array:
      return t.depth == 1;
    case TextureDimension::d3:
      return t.layers == 1;
    case TextureDimension::cube:
      return square_faces && t.layers == 6;
    case TextureDimension::cube_array:
      return square_faces;
  }
  return false;
}

bool is_sample_count(uint32_t samples) { return std::has_single_bit(samples) && samples <= 64; }

void check(const Texture& t) {
  check_format(t.format, t.encoding);
  require(std::min({t.width, t.height, t.depth, t.layers, t.levels}) > 0, "a texture is empty");
  require(fits_dimension(t), "a texture's size does not fit its dimension");
  require(1.0 * t.width * t.height * t.depth * t.layers < 0x1p40, "a texture is too large");
  require(t.levels <= static_cast<uint32_t>(std::bit_width(std::max({t.width, t.height, t.depth}))),
          "a texture has too many mip levels for its size");
  require(is_sample_count(t.samples) &&
              (t.samples == 1 || (t.dimension == TextureDimension::d2 && t.levels == 1)),
          "a texture's sample count does not fit its shape");
  require(t.texels.empty() || t.texels.size() == level_offset(t, t.levels),
          "a texture has the wrong number of bytes for its size");
}

void check(const Sampler& s) {
  require(std::max({s.magnify, s.minify, s.mipmap}) <= Filter::linear &&
              std::ranges::max(s.address) <= AddressMode::clamp_to_edge &&
              s.comparison <= Comparison::always,
          "a sampler's state is unknown");
  require(s.min_level <= s.max_level, "a sampler's lowest level is above its highest");
}

void check(const Job& job, const std::vector<JobBinding>& bindings) {
  std::set<BindingPoint> points;
  for (const JobBinding& binding : bindings) {
    const size_t count = is_buffer(binding.kind)    ? job.buffers.size()
                         : is_texture(binding.kind) ? job.textures.size()
                                                    : job.samplers.size();
    require(binding.kind <= BindingKind::sampler && binding.resource < count,
            "a binding has no resource");
    require(!is_buffer(binding.kind) || !job.buffers[binding.resource].empty(),
            "a bound buffer is empty");
    require(points.insert(binding.point).second, "two resources have the same binding");
  }
}

void check_geometry(const Job& job, const Draw& draw) {
  for (const VertexBuffer& vertices : draw.vertex_buffers) {
    require(vertices.buffer < job.buffers.size() &&
                vertices.offset < job.buffers[vertices.buffer].size(),
            "the draw starts beyond the end of a vertex buffer");
    for (const VertexAttribute& attribute : vertices.attributes) {
      require(attribute.scalar <= VertexScalar::f16 && attribute.components - 1 < 4,
              "a vertex format is unknown");
    }
  }
  if (const auto& indices = draw.indices) {
    require(indices->buffer < job.buffers.size() && indices->offset % 4 == 0 &&
                indices->offset < job.buffers[indices->buffer].size() &&
                indices->offset + (uint64_t{draw.first_vertex} + draw.vertex_count) * 4 <=
                    job.buffers[indices->buffer].size(),
            "the draw goes beyond the end of the index buffer");
  }
  require(draw.topology <= Topology::triangle_strip && draw.cull <= CullMode::back &&
              draw.front_face <= FrontFace::cw,
          "the topology or the culling is unknown");
}

void check_targets(const Draw& draw) {
  require(draw.width > 0 && draw.height > 0 && is_sample_count(draw.samples),
          "the draw has no pixels, or an impossible sample count");
  require(!draw.viewport || (draw.viewport->width > 0 && draw.viewport->height > 0),
          "the viewport is empty");
  if (const std::optional<Area>& area = draw.only) {
    require(area->width > 0 && area->height > 0 && uint64_t{area->x} + area->width <= draw.width &&
                uint64_t{area->y} + area->height <= draw.height,
            "the area to draw is not within the targets");
  }
  for (const float depth : {draw.min_depth, draw.max_depth, draw.depth ? draw.depth->clear : 0}) {
    require(depth >= 0 && depth <= 1, "depths must lie between 0 and 1");
  }
  require(!draw.depth || draw.depth->comparison <= Comparison::always, "the depth test is unknown");
  std::set<uint32_t> locations;
  for (const ColorTarget& target : draw.colors) {
    check_format(target.format, target.encoding);
    require(target.encoding != Encoding::depth && target.channels <= 4 &&
                locations.insert(target.location).second,
            "a colour target is malformed");
    const Blend blend = target.blend.value_or(Blend{});
    for (const BlendComponent& part : {blend.color, blend.alpha}) {
      require(std::max(part.source, part.destination) <= BlendFactor::one_minus_src1_alpha &&
                  part.operation <= BlendOperation::max,
              "the blending is unknown");
    }
  }
}

void check(const Job& job) {
  for (const Texture& texture : job.textures) {
    check(texture);
  }
  for (const Sampler& sampler : job.samplers) {
    check(sampler);
  }
  if (job.dispatch) {
    check(job, job.dispatch->bindings);
  }
  if (job.draw) {
    check(job, job.draw->bindings);
    check_geometry(job, *job.draw);
    check_targets(*job.draw);
  }
}

void check(const Job& job, const Result& result) {
  require(result.buffers.size() == job.buffers.size() &&
              result.textures.size() == job.textures.size() &&
              result.colors.size() == (job.draw ? job.draw->colors.size() : 0) &&
              result.depth.has_value() == (job.draw && job.draw->depth),
          "the results do not belong to the inputs");
  for (const auto* textures : {&result.textures, &result.colors}) {
    for (const Texture& texture : *textures) {
      check(texture);
    }
  }
  if (result.depth) {
    check(*result.depth);
  }
}

template <typename... Parts>
std::optional<std::string> flaw_in(const Parts&... parts) {
  try {
    check(parts...);
  } catch (const std::invalid_argument& flaw) {
    return flaw.what();
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_flaw(const Job& job) { return flaw_in(job); }

std::optional<std::string> find_flaw(const Job& job, const Result& result) {
  return flaw_in(job, result);
}

bool is_bound_as(const Job& job, BindingKind kind, uint32_t resource) {
  const auto binds = [&](const JobBinding& binding) {
    return binding.kind == kind && binding.resource == resource;
  };
  return (job.dispatch && std::ranges::any_of(job.dispatch->bindings, binds)) ||
         (job.draw && std::ranges::any_of(job.draw->bindings, binds));
}

}  // namespace shadestep
