// The file is a line that gives the format's version, a line of JSON, the blobs, and the CRC-32 of
// all those. A damaged file must not pass for a driver's bug.

#include <fmt/core.h>
#include <zlib.h>

#include "compiler/system/files.h"
#include "renderer/job/archive.h"
#include "renderer/recording/early_versions.h"
#include "renderer/recording/file_start.h"
#include "renderer/recording/index.h"

namespace shadestep {
namespace {

constexpr std::string_view magic = "Shadestep recording, version ";

// As the file ends with it: lowest byte first.
std::string crc_of(std::string_view bytes) {
  const auto sum =
      static_cast<uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  return {reinterpret_cast<const char*>(&sum), sizeof sum};
}

Recording read_present_version(std::string_view file) {
  const std::string_view summed = file.substr(0, file.size() - sizeof(uint32_t));
  const size_t index_start = summed.find('\n') + 1;
  const size_t index_end = summed.find('\n', index_start);
  if (!file.ends_with(crc_of(summed)) || index_end == std::string_view::npos) {
    throw MalformedArchive("it is damaged or cut short");
  }
  RecordingIndex index = parse_index(summed.substr(index_start, index_end - index_start));
  BlobReader blobs(index.blobs, summed.substr(index_end + 1));
  return recording_of(std::move(index), blobs);
}

Recording read_any_version(std::string_view file) {
  if (!is_recording(file)) {
    throw MalformedArchive("it does not begin as a recording does");
  }
  const std::string_view rest = file.substr(magic.size());
  if (rest.starts_with("3\n")) {
    return read_present_version(file);
  }
  if (rest.starts_with("1\n") || rest.starts_with("2\n")) {
    return read_early_version(rest.substr(2), rest.starts_with('2'));
  }
  throw MalformedArchive(rest.find('\r') == 1
                             ? "it was copied as text, which changed its line ends"
                             : "its format is not version 1, 2 or 3, which this Shadestep reads");
}

}  // namespace

bool is_recording(std::string_view bytes) { return bytes.starts_with(magic); }

Outcome<Recording> read_recording(std::string_view bytes, std::string_view file_name) try {
  return read_any_version(bytes);
} catch (const MalformedArchive& error) {
  return Failure(FailureKind::usage,
                 fmt::format("cannot read the recording '{}': {}", file_name, error.what()));
}

Outcome<Recording> load_recording(const std::string& path) {
  if (!starts_as_recording(path).value_or(true)) {
    return read_recording("", path);
  }
  const Outcome<std::string> bytes = read_input_file(path, recording_bytes_limit);
  return bytes ? read_recording(*bytes, path) : bytes.failure();
}

Outcome<std::string> write_recording(const Recording& recording) try {
  BlobWriter blobs;
  RecordingIndex index = index_of(recording, blobs);
  check_index(index);
  std::string file = fmt::format("{}3\n{}\n", magic, index_text(std::move(index)));
  file += blobs.bytes();
  file += crc_of(file);
  if (file.size() > recording_bytes_limit) {
    throw MalformedArchive(
        fmt::format("it is past the limit of {} MiB", recording_bytes_limit >> 20U));
  }
  return file;
} catch (const MalformedArchive& error) {
  return Failure(FailureKind::usage, fmt::format("cannot write the recording: {}", error.what()));
}

}  // namespace shadestep
