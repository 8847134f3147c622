// The file is one line of text that gives the format's version, then an archive. Version 2 is
// version 1 followed by a RecordedLink. Version 3 has a job of any calls, and perhaps a link.

#include "renderer/verify/recording.h"

#include <fmt/core.h>

#include <filesystem>

#include "compiler/link/link.h"
#include "compiler/print/printer.h"
#include "compiler/spirv/assembly.h"
#include "renderer/job/archive.h"
#include "renderer/job/soundness.h"
#include "renderer/verify/old_recording.h"

namespace shadestep {
namespace {

constexpr std::string_view magic = "Shadestep recording, version ";
constexpr std::string_view plain_version = "1\n";
constexpr std::string_view linked_version = "2\n";
constexpr std::string_view present_version = "3\n";

// Of bytes, by FNV-1a. A damaged file must not pass for a driver's bug.
uint64_t checksum(std::span<const uint8_t> bytes) {
  uint64_t sum = 0xcbf29ce484222325;
  for (const uint8_t byte : bytes) {
    sum = (sum ^ byte) * 0x100000001b3;
  }
  return sum;
}

// A checkout on another system may have other line ends.
uint64_t own_checksum_of(const Linked& linked) {
  const std::string_view text = linked.source->text(linked.source->files().back().span);
  std::vector<uint8_t> bytes(text.begin(), text.end());
  std::erase(bytes, '\r');
  return checksum(bytes);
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
  if (job.dispatch() != nullptr) {
    job.dispatch()->compute.spirv = without_folders(job.dispatch()->compute.spirv);
  }
  if (job.draw() != nullptr) {
    job.draw()->vertex.spirv = without_folders(job.draw()->vertex.spirv);
    job.draw()->fragment.spirv = without_folders(job.draw()->fragment.spirv);
  }
  return job;
}

}  // namespace

static void header_fields(Archive& archive, Recording& recording) {
  LoweringOptions& options = recording.options;
  archive(recording.device, options.target, options.entry, options.overrides, options.skip,
          options.with, options.until, options.immediate_offsets, recording.discard,
          recording.own_buffers);
}

static void fields(Archive& archive, RecordedLink& link) {
  archive(link.options.dialect, link.options.definitions, link.options.string, link.wgsl,
          link.own_checksum, link.files);
}

static void fields(Archive& archive, Recording& recording) {
  header_fields(archive, recording);
  archive(recording.job, recording.result, recording.link);
}

bool RecordedLink::stands_in_for(const Linked& linked, const LinkOptions& chosen) const {
  return !linked.checked.valid && linked.files.size() < files && chosen == options &&
         own_checksum_of(linked) == own_checksum;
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
  const Shader& shader = plan.chosen().shader;
  if (shader.linked && shader.linked->wgsl) {
    recording.link = RecordedLink{inputs.scene.link_options(), to_wgsl(shader.program),
                                  own_checksum_of(*shader.linked),
                                  static_cast<uint32_t>(shader.linked->files.size())};
  }
  Archive archive = Archive::for_writing();
  archive.write(recording);
  archive.write(checksum(archive.written()));
  return fmt::format("{}{}", magic, present_version)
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
  if (bytes.substr(std::min<size_t>(bytes.size(), 1)).starts_with('\r')) {
    return refusal("it was copied as text, which changed its line ends");
  }
  const bool was_linked = bytes.starts_with(linked_version);
  const bool is_old = was_linked || bytes.starts_with(plain_version);
  if (!is_old && !bytes.starts_with(present_version)) {
    return refusal("its format is not version 1, 2 or 3, which this Shadestep reads");
  }
  const auto body = std::span(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size())
                        .subspan(plain_version.size());
  try {
    const auto contents = body.first(body.size() - std::min(body.size(), sizeof(uint64_t)));
    if (Archive::for_reading(body.subspan(contents.size())).read<uint64_t>() !=
        checksum(contents)) {
      return refusal("it is damaged or cut short");
    }
    Archive archive = Archive::for_reading(contents);
    Recording recording;
    if (is_old) {
      header_fields(archive, recording);
      read_old_run(archive, recording.job, recording.result);
    } else {
      archive(recording);
    }
    if (was_linked) {
      recording.link = archive.read<RecordedLink>();
    }
    std::optional<std::string> flaw = find_flaw(recording.job);
    flaw = flaw ? flaw : find_flaw(recording.job, recording.result);
    if (flaw || recording.options.target > Target::msl || recording.discard > DiscardMode::demote ||
        (recording.link && recording.link->options.dialect > Dialect::compute_toys)) {
      return refusal(flaw.value_or("its options are unknown"));
    }
    return recording;
  } catch (const MalformedArchive& error) {
    return refusal(error.what());
  }
}

}  // namespace shadestep
