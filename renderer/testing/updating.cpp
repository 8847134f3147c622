#include "renderer/testing/updating.h"

#include <fmt/core.h>

#include <filesystem>

#include "compiler/link/link.h"
#include "compiler/system/files.h"
#include "renderer/scene/outside_files.h"

namespace shadestep::testing {
std::string real_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

void GoldenWriter::protect(const std::string& path) { inputs_.insert(real_path(path)); }

void GoldenWriter::protect(const Scene& scene) {
  for (const std::string& path : files_named_by(scene)) {
    protect(path);
  }
}

void GoldenWriter::protect(const Project& project) {
  protect(project.setup().scene);
  for (const std::shared_ptr<const Lowered>& shader : project.shaders()) {
    for (const Linked* linked : shader ? links_of(shader->request) : std::vector<const Linked*>()) {
      for (const auto& file : linked->files) {
        protect(file->path);
      }
    }
  }
}

bool GoldenWriter::protects(const std::string& path) const {
  return inputs_.contains(real_path(path));
}

std::optional<Failure> GoldenWriter::write(std::span<const Golden> goldens) {
  for (const auto& [path, bytes] : goldens) {
    if (protects(path)) {
      return Failure(FailureKind::usage,
                     fmt::format("'{}' was not updated, since it is an input", path));
    }
    const uint64_t fingerprint = Blob::of(bytes).fingerprint();
    if (written_.try_emplace(real_path(path), fingerprint).first->second != fingerprint) {
      return Failure(FailureKind::usage,
                     fmt::format("'{}' was not updated, since two results differ on it", path));
    }
  }
  for (const auto& [path, bytes] : goldens) {
    std::error_code told_below;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), told_below);
    if (std::optional<Failure> failure = write_atomically(path, bytes)) {
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace shadestep::testing
