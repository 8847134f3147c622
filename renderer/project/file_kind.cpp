#include "renderer/project/file_kind.h"

#include "renderer/recording/file_start.h"

namespace shadestep {

OpenedKind kind_to_open(const std::string& path) {
  if (path.ends_with(".recording") || starts_as_recording(path).value_or(false)) {
    return OpenedKind::recording;
  }
  return path.ends_with(".toml") ? OpenedKind::scene : OpenedKind::shader;
}

}  // namespace shadestep
