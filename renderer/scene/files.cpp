#include "renderer/scene/files.h"

#include <fmt/format.h>

#include <memory>

#include "compiler/system/files.h"
#include "renderer/data/texture_file.h"
#include "renderer/job/soundness.h"
#include "renderer/job/whole_texture.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/mesh_file.h"

namespace shadestep {
namespace {

Outcome<Texture> read_image(const std::string& path) {
  const Outcome<std::string> bytes = read_input_file(path, limits::image_file_bytes);
  return bytes ? decode_texture(*bytes, path) : bytes.failure();
}

Outcome<Texture> read_layers(const std::vector<std::string>& paths) {
  Texture all{.dimension = TextureDimension::d2_array, .layers = 0};
  std::vector<uint8_t> texels;
  for (const std::string& path : paths) {
    Outcome<Texture> image = read_image(path);
    if (!image) {
      return image;
    }
    if (all.layers > 0 &&
        (image->width != all.width || image->height != all.height || image->format != all.format)) {
      return Failure(
          FailureKind::usage,
          fmt::format("{} is {} x {} in {}, but {} is {} x {} in {}; layers must be alike", path,
                      image->width, image->height, spelling(image->format), paths[0], all.width,
                      all.height, spelling(all.format)));
    }
    if (texels.size() + image->texels.size() > limits::texture_bytes) {
      return Failure(FailureKind::usage,
                     fmt::format("with {}, the texture passes the limit of {} MiB", path,
                                 limits::texture_bytes >> 20U));
    }
    all.format = image->format;
    all.width = image->width;
    all.height = image->height;
    all.layers += image->layers;
    texels.insert(texels.end(), image->texels.bytes().begin(), image->texels.bytes().end());
  }
  all.texels = Blob(std::move(texels));
  return all;
}

Outcome<Texture> read_raw_texels(const TextureChoice& choice) {
  using enum TextureDimension;
  Texture texture{.format = *choice.format,
                  .width = (*choice.size)[0],
                  .height = (*choice.size)[1],
                  .depth = choice.depth.value_or(1),
                  .layers = choice.layers.value_or(1),
                  .levels = choice.levels.value_or(1),
                  .samples = choice.samples.value_or(1)};
  texture.dimension = choice.dimension.value_or(texture.depth > 1    ? d3
                                                : texture.layers > 1 ? d2_array
                                                                     : d2);
  if (const std::optional<std::string> flaw = find_flaw({.textures = {texture}})) {
    return Failure(FailureKind::usage, fmt::format("{}: {}", choice.file, *flaw));
  }
  const Outcome<std::string> bytes = read_input_file(choice.file, limits::texture_bytes);
  if (!bytes) {
    return bytes.failure();
  }
  if (const uint64_t size = total_bytes(texture); bytes->size() != size) {
    return Failure(FailureKind::usage,
                   fmt::format("{} has {} bytes, and a texture of that format and shape takes {}",
                               choice.file, bytes->size(), size));
  }
  texture.texels = Blob::of(*bytes);
  return texture;
}

std::vector<std::string> file_and(const std::string& file, std::vector<std::string> others = {}) {
  others.insert(others.begin(), file.empty() ? 0 : 1, file);
  return others;
}

}  // namespace

bool holds_raw_texels(const TextureChoice& choice) {
  return choice.file.ends_with(".bin") && choice.format && choice.size;
}

Outcome<BufferChoice> load_buffer(const std::string& path) {
  return with_contents(BufferChoice{.file = path});
}
Outcome<TextureChoice> load_texture(const std::string& path) {
  return with_contents(TextureChoice{.file = path});
}
Outcome<TextureChoice> load_texture_layers(const std::vector<std::string>& paths) {
  return with_contents(TextureChoice{.files = paths});
}
Outcome<MeshChoice> load_mesh(const std::string& path) {
  return with_contents(MeshChoice{.file = path});
}

Outcome<BufferChoice> with_contents(BufferChoice choice) {
  const Outcome<std::string> bytes = read_input_file(choice.file, limits::buffer_bytes);
  if (!bytes) {
    return bytes.failure();
  }
  choice.bytes = Blob::of(*bytes);
  return choice;
}

Outcome<TextureChoice> with_contents(TextureChoice choice) {
  const Outcome<Texture> image = holds_raw_texels(choice) ? read_raw_texels(choice)
                                 : choice.files.empty()   ? read_image(choice.file)
                                                          : read_layers(files_of(choice));
  if (!image) {
    return image.failure();
  }
  choice.image = *image;
  return choice;
}

Outcome<MeshChoice> with_contents(MeshChoice choice) {
  const Outcome<std::string> bytes = read_input_file(choice.file, limits::mesh_file_bytes);
  Outcome<MeshFile> file = !bytes            ? bytes.failure()
                           : is_gltf(*bytes) ? read_gltf(*bytes, choice.file)
                                             : read_obj(*bytes, choice.file);
  if (!file) {
    return file.failure();
  }
  choice.mesh = std::make_shared<const Mesh>(file->fitted());
  choice.contents = std::make_shared<const MeshFile>(*std::move(file));
  return choice;
}

std::vector<std::string> files_of(const BufferChoice& choice) { return file_and(choice.file); }

std::vector<std::string> files_of(const TextureChoice& choice) {
  return file_and(choice.file, choice.files);
}

std::vector<std::string> files_of(const MeshChoice& choice) {
  return choice.contents ? file_and(choice.file, choice.contents->side_files)
                         : file_and(choice.file);
}

}  // namespace shadestep
