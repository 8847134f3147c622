// Reading a scene's files within their limits, and writing files safely.

#include "renderer/scene/files.h"

#include <fmt/format.h>
#include <strings.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "renderer/image/image_file.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Failure system_failure(std::string_view verb, const std::string& path) {
  return {FailureKind::usage,
          fmt::format("cannot {} {}: {}", verb, path, std::generic_category().message(errno))};
}

}  // namespace

Outcome<std::string> read_input_file(const std::string& path, uint64_t limit) {
  const Failure too_large(
      FailureKind::usage,
      fmt::format("{}: it is larger than the limit of {} MiB", path, limit >> 20U));
  std::error_code no_size;
  if (const uint64_t size = fs::file_size(path, no_size); !no_size && size > limit) {
    return too_large;
  }
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) {
    return system_failure("read", path);
  }
  std::string bytes;
  std::array<char, 65536> chunk{};
  while (const size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    if (bytes.append(chunk.data(), count).size() > limit) {
      return too_large;
    }
  }
  if (std::ferror(file.get()) != 0) {
    return system_failure("read", path);
  }
  return bytes;
}

std::optional<Failure> write_atomically(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::path resolved = fs::canonical(path, ignored);  // A link stays a link.
  const std::string destination = resolved.empty() ? path : resolved.string();
  const std::string draft = fmt::format("{}.{}.tmp", destination, getpid());
  const File file(std::fopen(draft.c_str(), "wbe"));
  if (!file) {
    return system_failure("write", path);
  }
  if (!resolved.empty()) {
    fs::permissions(draft, fs::status(resolved, ignored).permissions(), ignored);
  }
  if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 ||
      std::rename(draft.c_str(), destination.c_str()) != 0) {
    Failure failure = system_failure("write", path);
    fs::remove(draft, ignored);
    return failure;
  }
  return std::nullopt;
}

Outcome<Source> read_joined_source(const std::string& path, std::span<const std::string> prepend) {
  std::vector<std::string> files(prepend.begin(), prepend.end());
  files.push_back(path);
  Source source;
  for (const std::string& file : files) {
    const Outcome<std::string> text = read_shader_file(file);
    if (!text) {
      return text.failure();
    }
    source.append(file, *text);
  }
  return source;
}

Outcome<BufferChoice> load_buffer(const std::string& path) {
  const fs::path ending = fs::path(path).extension();
  for (const char* encoded : {".csv", ".tsv", ".json", ".npy"}) {
    if (strcasecmp(ending.c_str(), encoded) == 0) {
      return Failure(FailureKind::usage,
                     fmt::format("{}: a buffer takes raw bytes, and a {} file holds its numbers in "
                                 "another form; list them under [values] in a scene, or name the "
                                 "file .bin if its bytes are meant",
                                 path, encoded));
    }
  }
  const Outcome<std::string> bytes = read_input_file(path, limits::buffer_bytes);
  if (!bytes) {
    return bytes.failure();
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
