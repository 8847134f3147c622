// The file is one line of text that gives the format's version, then an archive.

#include "renderer/verify/recording.h"

#include <fmt/core.h>

#include <filesystem>

#include "compiler/spirv/assembly.h"
#include "renderer/job/archive.h"
#include "renderer/job/soundness.h"

namespace shadestep {
namespace {

constexpr std::string_view magic = "Shadestep recording, version ";
constexpr std::string_view version = "1\n";

// Of bytes, by FNV-1a. A damaged file must not pass for a driver's bug.
uint64_t checksum(std::span<const uint8_t> bytes) {
  uint64_t sum = 0xcbf29ce484222325;
  for (const uint8_t byte : bytes) {
    sum = (sum ^ byte) * 0x100000001b3;
  }
  return sum;
}

// The line numbers in a binary come with the paths of their files, of which only the names stay.
Blob without_folders(const Blob& binary) {
  constexpr size_t header_words = 5;
  const std::vector<uint32_t> words = binary.as<uint32_t>();
  std::vector<uint32_t> kept;
  for (std::span<const uint32_t> rest = words; !rest.empty();) {
    const bool is_header = kept.empty();
    const auto part = rest.first(is_header ? header_words : rest[0] >> spv::WordCountShift);
    rest = rest.subspan(part.size());
    if (is_header || (part[0] & spv::OpCodeMask) != spv::OpString) {
      kept.insert(kept.end(), part.begin(), part.end());
      continue;
    }
    const std::filesystem::path path = reinterpret_cast<const char*>(&part[2]);
    const std::vector<uint32_t> name = spirv::string_words(path.filename().string());
    kept.push_back(static_cast<uint32_t>(name.size() + 2) << spv::WordCountShift | spv::OpString);
    kept.push_back(part[1]);
    kept.insert(kept.end(), name.begin(), name.end());
  }
  return Blob::of(kept);
}

Job without_folders(Job job) {
  if (job.dispatch) {
    job.dispatch->compute.spirv = without_folders(job.dispatch->compute.spirv);
  }
  if (job.draw) {
    job.draw->vertex.spirv = without_folders(job.draw->vertex.spirv);
    job.draw->fragment.spirv = without_folders(job.draw->fragment.spirv);
  }
  return job;
}

}  // namespace

static void fields(Archive& archive, Recording& recording) {
  LoweringOptions& options = recording.options;
  archive(recording.device, options.target, options.entry, options.overrides, options.skip,
          options.with, options.until, options.immediate_offsets, recording.discard,
          recording.own_buffers, recording.job, recording.result);
}

std::string record(const Plan& plan, const Inputs& inputs, const StepRun& run, DiscardMode discard,
                   const DeviceInfo& device) {
  Recording recording{device,
                      plan.chosen().lowering.options,
                      discard,
                      static_cast<uint32_t>(inputs.buffers.size()),
                      without_folders(run.job.job),
                      run.result};
  recording.options.until = plan.steps[run.job.code.step].way_to_run->name;
  for (const PlannedStage& stage : plan.stages) {
    const std::map<std::string, double>& overrides = stage.lowering.options.overrides;
    recording.options.overrides.insert(overrides.begin(), overrides.end());
  }
  Archive archive = Archive::for_writing();
  archive.write(recording);
  archive.write(checksum(archive.written()));
  return fmt::format("{}{}", magic, version)
      .append(archive.written().begin(), archive.written().end());
}

bool is_recording(std::string_view bytes) { return bytes.starts_with(magic); }

Outcome<Recording> read_recording(std::string_view bytes, std::string_view file_name) {
  const auto refusal = [&](std::string_view cause) {
    return Failure(FailureKind::usage,
                   fmt::format("cannot read the recording '{}': {}", file_name, cause));
  };
  if (!is_recording(bytes)) {
    return refusal("'shadestep run --record' did not write it");
  }
  bytes.remove_prefix(magic.size());
  if (bytes.starts_with("1\r")) {
    return refusal("it was copied as text, which changed its line ends");
  }
  if (!bytes.starts_with(version)) {
    return refusal("its format is not version 1, the one that this Shadestep reads");
  }
  const auto body = std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size())
                        .subspan(version.size());
  try {
    const auto contents = body.first(body.size() - std::min(body.size(), sizeof(uint64_t)));
    if (Archive::for_reading(body.subspan(contents.size())).read<uint64_t>() !=
        checksum(contents)) {
      return refusal("it is damaged or cut short");
    }
    Recording recording = Archive::for_reading(contents).read<Recording>();
    std::optional<std::string> flaw = find_flaw(recording.job);
    flaw = flaw ? flaw : find_flaw(recording.job, recording.result);
    if (flaw || recording.options.target > Target::msl || recording.discard > DiscardMode::demote) {
      return refusal(flaw.value_or("its options are unknown"));
    }
    return recording;
  } catch (const MalformedArchive& error) {
    return refusal(error.what());
  }
}

}  // namespace shadestep
