#include "compiler/system/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

namespace shadestep {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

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
  const OpenFile file(std::fopen(path.c_str(), "rbe"));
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
  const OpenFile file(std::fopen(draft.c_str(), "wbe"));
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

}  // namespace shadestep
