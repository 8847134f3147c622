#include "renderer/scene/files.h"

#include <fmt/format.h>

#include <memory>

#include "compiler/system/files.h"
#include "renderer/image/image_file.h"
#include "renderer/scene/limits.h"

namespace shadestep {

Outcome<BufferChoice> load_buffer(const std::string& path) {
  const Outcome<std::string> bytes = read_input_file(path, limits::buffer_bytes);
  if (!bytes) {
    return bytes.failure();
  }
  if (bytes->starts_with("\x93NUMPY")) {
    return Failure(
        FailureKind::usage,
        fmt::format(
            "{}: NumPy's .npy format is not read; save the array with tofile() or savetxt()",
            path));
  }
  return BufferChoice{.file = path, .bytes = Blob::of(*bytes)};
}

Outcome<TextureChoice> load_texture(const std::string& path) {
  const Outcome<std::string> bytes = read_input_file(path, limits::image_file_bytes);
  const Outcome<Texture> image = bytes ? decode_image(*bytes, path) : bytes.failure();
  if (!image) {
    return image.failure();
  }
  return TextureChoice{.file = path, .image = *image};
}

Outcome<MeshChoice> load_mesh(const std::string& path) {
  const Outcome<std::string> text = read_input_file(path, limits::mesh_file_bytes);
  Outcome<Mesh> mesh = text ? parse_obj(*text, path) : text.failure();
  if (!mesh) {
    return mesh.failure();
  }
  return MeshChoice{.file = path, .mesh = std::make_shared<const Mesh>(*std::move(mesh))};
}

}  // namespace shadestep
