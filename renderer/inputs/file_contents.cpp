#include "renderer/inputs/file_contents.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tree/store.h"
#include "renderer/data/number_table.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/shader_scalars.h"
#include "renderer/scene/limits.h"

namespace shadestep::guessing {
namespace {

Failure unfit(const BufferChoice& choice, std::string_view cause) {
  return {FailureKind::usage, fmt::format("{} {}", choice.file, cause)};
}

// A file of numbers stands for the typed array that a host would make of it.
Outcome<Blob> as_typed_array(const BufferChoice& choice, const std::string& name, Type scalar) {
  if (!holds_numbers(choice)) {
    return choice.bytes;
  }
  return decode_buffer(choice.bytes, choice.file, name, scalar, Repeated::flat);
}

}  // namespace

bool holds_numbers(const BufferChoice& choice) {
  return is_number_table({reinterpret_cast<const char*>(choice.bytes.data()), choice.bytes.size()},
                         choice.file);
}

Outcome<Blob> bytes_from_file(const BufferChoice& choice, const ResourceInput& buffer) {
  return decode_buffer(choice.bytes, choice.file, buffer.name, buffer.type);
}

Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute) {
  const Type type = stored_type(attribute);
  Outcome<Blob> bytes =
      decode_buffer(choice.bytes, choice.file, attribute.key, type, Repeated::packed);
  if (bytes && (bytes->empty() || bytes->size() % type.size() != 0)) {
    return unfit(choice, fmt::format("has {} bytes, but attribute '{}' takes {} for each {}",
                                     choice.bytes.size(), attribute.key, type.size(),
                                     attribute.per_instance ? "instance" : "vertex"));
  }
  return bytes;
}

Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute,
                              const AttributeWire& wire) {
  if (!wire.format && !wire.offset && !wire.stride) {
    return bytes_from_file(choice, attribute);
  }
  const Type type = stored_type(attribute);
  const ChannelKind kind = channel_kind(type);
  const VertexFormat format = wire.format.value_or(vertex_format(kind, type.count()));
  const TexelLayout layout = vertex_layout(format);
  if (kind_in_shader(layout) != kind) {
    return unfit(choice, fmt::format("cannot give attribute '{}' of type {} the format {}",
                                     attribute.key, attribute.type.name(), spelling(format)));
  }
  if (holds_numbers(choice) && (layout.bytes != 4 * layout.channels)) {
    return unfit(choice,
                 fmt::format("has numbers, which take 32 bits each; the format {} needs raw bytes",
                             spelling(format)));
  }
  const Outcome<Blob> source = as_typed_array(choice, attribute.key, type.scalar());
  if (!source) {
    return source.failure();
  }
  const uint64_t offset = wire.offset.value_or(0);
  const uint64_t stride = wire.stride.value_or(layout.bytes);
  if (offset > source->size() || source->size() - offset < layout.bytes) {
    return unfit(choice, fmt::format("has {} bytes, too few for a {} at offset {}", source->size(),
                                     spelling(format), offset));
  }
  if (stride < layout.bytes) {
    return unfit(choice, fmt::format("cannot have a {} every {} bytes, as it takes {}",
                                     spelling(format), stride, layout.bytes));
  }
  const uint64_t count =
      std::min((source->size() - offset - layout.bytes) / stride + 1, uint64_t{limits::draw_count});
  std::vector<uint8_t> bytes(count * type.size());
  for (uint64_t i = 0; i < count; ++i) {
    write_numbers(type, decode_vertex(format, source->data() + offset + i * stride), bytes,
                  i * type.size());
  }
  return Blob(std::move(bytes));
}

Outcome<Blob> indices_from_file(const BufferChoice& choice, const Wire& wire, IndexFormat format) {
  Outcome<Blob> source = as_typed_array(choice, "indices", Store::basic(TypeKind::u32));
  if (source && holds_numbers(choice) && format == IndexFormat::uint16) {
    const std::vector<uint32_t> wide = source->as<uint32_t>();
    if (std::ranges::max(wide) > UINT16_MAX) {
      return unfit(choice,
                   fmt::format("has the index {}, which is no uint16", std::ranges::max(wide)));
    }
    source = Blob::of(std::vector<uint16_t>(wide.begin(), wide.end()));
  }
  if (!source) {
    return source;
  }
  const uint64_t rest = source->size() - std::min<uint64_t>(wire.offset, source->size());
  const uint64_t size = wire.size.value_or(rest);
  if (size == 0 || size > rest || size % index_bytes(format) != 0) {
    return unfit(
        choice,
        fmt::format("has {} bytes from offset {}, which do not hold {} of indices of format {}",
                    rest, wire.offset, wire.size ? fmt::format("{} bytes", size) : "a whole number",
                    spelling(format)));
  }
  return Blob::of(source->bytes().subspan(wire.offset, size));
}

Type stored_type(const AttributeInput& attribute) {
  const Type scalar = attribute.type.scalar();
  return Store::vector(scalar.is_float() ? Store::basic(TypeKind::f32) : scalar,
                       attribute.type.count());
}

}  // namespace shadestep::guessing
