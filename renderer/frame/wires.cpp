#include "renderer/frame/wires.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/inputs/columns.h"
#include "renderer/inputs/patterns.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/textures.h"
#include "renderer/inputs/words.h"
#include "renderer/job/shader_scalars.h"

namespace shadestep::building {
namespace {

using namespace guessing;

// WebGPU's default limits.
constexpr uint64_t binding_alignment = 256;
constexpr uint32_t longest_stride = 2048;

// `a_particlePos` says which array it is from, and which member: `particles[].pos`.
bool names_array_and_member(std::string_view attribute, std::string_view key) {
  constexpr size_t shortest_noun = 3;
  const size_t array_end = key.rfind("[].");
  if (array_end == std::string_view::npos) {
    return false;
  }
  const Words own = words_of(attribute);
  const Words member = words_of(key.substr(array_end + 3));
  if (own.size() <= member.size() ||
      !std::ranges::equal(member, std::span(own).last(member.size()))) {
    return false;
  }
  const std::string& noun = own[own.size() - member.size() - 1];
  return noun.size() >= shortest_noun &&
         std::ranges::any_of(words_of(key.substr(0, array_end)),
                             [&](const std::string& word) { return word.starts_with(noun); });
}

// Those that have one value for each element of one array.
std::vector<BufferColumn> vertex_columns(const std::string& buffer, Type type, uint64_t size) {
  constexpr size_t most_members = 256;
  std::vector<BufferColumn> columns =
      type ? BufferRows(buffer, type, size).columns(most_members) : std::vector<BufferColumn>();
  std::erase_if(columns, [](const BufferColumn& column) {
    return column.arrays.size() != 1 || column.type.is(TypeKind::matrix);
  });
  return columns;
}

VertexFormat format_of_member(Type member) {
  using enum VertexFormat;
  constexpr VertexFormat halves[] = {float16, float16x2, float16x4, float16x4};
  return member.scalar().is(TypeKind::f16) ? halves[member.count() - 1]
                                           : vertex_format(channel_kind(member), member.count());
}

// `a[].b` also stands for `a.items[].b`. A buffer's name alone stands for its elements, if they are
// of the attribute's size, or else for the member with the attribute's name.
std::optional<BufferColumn> column_for(const Mention& attribute, const AttributeWire& wire,
                                       Type type, uint64_t size) {
  const std::string& buffer = attribute.wire.resource;
  const std::vector<BufferColumn> columns = vertex_columns(buffer, type, size);
  const std::string path = wire.from.substr(buffer.size());
  const std::string member = attribute.key.substr(attribute.key.find('.'));
  std::vector<std::string_view> known;
  for (const BufferColumn& column : columns) {
    const bool is_alone = columns.size() == 1 && column.type.count() == attribute.type.count();
    if (path.empty()
            ? !wire.format && !wire.offset && (is_alone || column.key.ends_with(member))
            : column.key == wire.from || (path.starts_with("[]") && column.key.ends_with(path))) {
      return column;
    }
    known.push_back(column.key);
  }
  if (!path.empty()) {
    attribute.call->fail(
        attribute.key,
        type ? fmt::format("there is no '{}'{}", wire.from, nearest_of(wire.from, known))
             : fmt::format("no shader declares the members of '{}'; give its name alone, with an "
                           "offset, a stride and a format",
                           buffer));
  }
  return std::nullopt;
}

}  // namespace

ByteRange range_of(const CallOutline& call, std::string_view key, const Wire& wire,
                   uint64_t buffer_size, uint64_t alignment, uint64_t least) {
  if (wire.view != TextureView{}) {
    call.fail(key, fmt::format("'{}' is a buffer, so it has no levels or layers", wire.resource));
  }
  if (wire.offset % alignment != 0) {
    call.fail(
        key, fmt::format("the offset is {}, and must be a multiple of {}", wire.offset, alignment));
  }
  if (wire.offset > buffer_size || wire.size.value_or(0) > buffer_size - wire.offset) {
    call.fail(key, fmt::format("this reaches past the end of '{}', which has {} bytes",
                               wire.resource, buffer_size));
  }
  const ByteRange range{wire.offset, wire.size.value_or(buffer_size - wire.offset)};
  if (range.size < least) {
    call.fail(key, fmt::format("it needs {} bytes, and gets {} of '{}'", least, range.size,
                               wire.resource));
  }
  return range;
}

ByteRange bound_range(const CallOutline& call, const BoundVariable& variable,
                      uint64_t buffer_size) {
  return range_of(call, variable.key(), variable.wire, buffer_size, binding_alignment,
                  least_size(variable.resource->type));
}

uint64_t indirect_size(const CallOutline& call) {
  return sizeof(uint32_t) * (!call.draws() ? 3 : call.scene.indices ? 5 : 4);
}

TextureView view_of(const CallOutline& call, std::string_view key, const Wire& wire,
                    const Texture& texture) {
  const TextureView& view = wire.view;
  const auto fail = [&](const std::string& why) {
    call.fail(key, fmt::format("'{}' {}", wire.resource, why));
  };
  if (wire.offset != 0 || wire.size) {
    fail("is a texture, so it has no offset or size in bytes");
  }
  if (uint64_t{view.first_level} + view.levels.value_or(1) > texture.levels) {
    fail(fmt::format("has only {} level{}", texture.levels, texture.levels == 1 ? "" : "s"));
  }
  const uint32_t planes = texture.layers * level_extent(texture, view.first_level)[2];
  const uint32_t usual = view.dimension && is_cube(*view.dimension) ? 6 : 1;
  if (uint64_t{view.first_layer} + view.layers.value_or(usual) > planes) {
    fail(fmt::format("has only {} layer{}", planes, planes == 1 ? "" : "s"));
  }
  if (view.format && with_srgb(*view.format, false) != with_srgb(texture.format, false)) {
    fail(fmt::format("has the format {}, and cannot be seen as {}", spelling(texture.format),
                     spelling(*view.format)));
  }
  return view;
}

TextureView bound_view(const CallOutline& call, const BoundVariable& variable,
                       const Texture& texture) {
  const Type type = variable.resource->type;
  const auto is_flat = [](TextureDimension dimension) {
    return dimension != TextureDimension::d1 && dimension != TextureDimension::d3;
  };
  Wire wire = variable.wire;
  TextureView& view = wire.view;
  if (!view.dimension && dimension_of(type) != texture.dimension && is_flat(dimension_of(type)) &&
      is_flat(texture.dimension)) {
    view.dimension = dimension_of(type);
  }
  if (variable.kind != BindingKind::sampled_texture && texture.levels > 1) {
    view.levels = 1;
  }
  const TexelLayout layout = texel_layout(texture.format);
  if (layout.depth && layout.stencil && view.aspect == Aspect::all) {
    const bool as_integer = type.element() && type.element().is_integer();
    view.aspect = as_integer ? Aspect::stencil_only : Aspect::depth_only;
  }
  const Texture seen = shape_in_view(texture, view_of(call, variable.key(), wire, texture));
  if (const std::string why = texture_misfit(type, seen); !why.empty()) {
    call.fail(variable.key(), fmt::format("'{}' {}", wire.resource, why));
  }
  return view;
}

Attachment attachment_of(const CallOutline& call, const Wire& wire, const Texture& texture,
                         Type output) {
  const std::string_view key = output ? "colors" : "depth";
  const TextureView view = view_of(call, key, wire, texture);
  const TexelLayout layout = texel_layout(texture.format);
  const auto fail = [&](const std::string& why) {
    call.fail(key, fmt::format("'{}' has the format {}, which {}", wire.resource,
                               spelling(texture.format), why));
  };
  if (layout.is_color() != static_cast<bool>(output)) {
    fail(output ? "is not for colours" : "holds no depth");
  }
  if (output && kind_in_shader(layout) != channel_kind(output)) {
    fail(fmt::format("cannot take a {}", output.name()));
  }
  if (!output && call.scene.draw.stencil && !layout.stencil) {
    fail("has no stencil");
  }
  return {0, view.first_level, view.first_layer, view.format};
}

AttributeInput::Feed feed_of(const Mention& attribute, const AttributeWire& wire, Type type,
                             uint64_t buffer_size) {
  const std::optional<BufferColumn> column = column_for(attribute, wire, type, buffer_size);
  const Type given = column ? column->type : attribute.type;
  const VertexFormat format = wire.format.value_or(
      column ? format_of_member(given) : vertex_format(channel_kind(given), given.count()));
  const TexelLayout layout = vertex_layout(format);
  const uint64_t offset = wire.offset.value_or(0) + (column ? column->offset : 0);
  const uint64_t stride = wire.stride ? *wire.stride
                          : column    ? column->arrays[0].stride
                                      : round_up(layout.bytes, 4);
  const auto fail = [&](const std::string& why) { attribute.call->fail(attribute.key, why); };
  if (kind_in_shader(layout) != channel_kind(attribute.type)) {
    fail(fmt::format("a {} cannot come from {}", attribute.type.name(), spelling(format)));
  }
  if (stride % 4 != 0 || stride > longest_stride) {
    fail(fmt::format("the stride is {}, and must be a multiple of 4 up to {}", stride,
                     longest_stride));
  }
  if (offset % std::min<uint32_t>(layout.bytes, 4) != 0) {
    fail(fmt::format("the offset is {}, and must be a multiple of {}", offset,
                     std::min<uint32_t>(layout.bytes, 4)));
  }
  if (offset > buffer_size || layout.bytes > buffer_size - offset) {
    fail(fmt::format("this reaches past the end of '{}', which has {} bytes",
                     attribute.wire.resource, buffer_size));
  }
  uint64_t elements = stride == 0 ? 1 : (buffer_size - offset - layout.bytes) / stride + 1;
  elements = column && !wire.stride ? std::min(elements, column->arrays[0].length) : elements;
  return {.key = column ? column->key : wire.from,
          .offset = offset,
          .stride = static_cast<uint32_t>(stride),
          .format = format,
          .elements = static_cast<uint32_t>(elements),
          .wired_to = attribute.wire.resource};
}

std::optional<std::string> member_like(const Varying& attribute, const std::string& buffer,
                                       Type type, uint64_t buffer_size) {
  for (const BufferColumn& column : vertex_columns(buffer, type, buffer_size)) {
    if (column.type == attribute.type && column.arrays[0].stride <= longest_stride &&
        (column.key.ends_with("." + attribute.name) || column.key == attribute.name + "[]" ||
         names_array_and_member(attribute.name, column.key))) {
      return column.key;
    }
  }
  return std::nullopt;
}

}  // namespace shadestep::building
