#include "renderer/verify/foreign.h"

#include <fmt/core.h>

#include <array>
#include <spirv_cross/spirv.hpp>

#include "compiler/text/inspect.h"
#include "compiler/text/library_call.h"

namespace shadestep {
namespace {

bool has_entry_point(std::span<const uint32_t> words, Stage stage) {
  constexpr std::array models{spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                              spv::ExecutionModelGLCompute};
  constexpr size_t header_words = 5;
  for (size_t at = header_words; at < words.size(); at += words[at] >> spv::WordCountShift) {
    if ((words[at] & spv::OpCodeMask) == spv::OpEntryPoint &&
        words[at + 1] == models.at(static_cast<size_t>(stage))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Outcome<std::map<Stage, StageCode>> foreign_stages(const Plan& plan, const Blob& spirv,
                                                   std::string_view file_name) {
  const std::vector<uint32_t> words = spirv.as<uint32_t>();
  const bool is_binary =
      spirv.size() % 4 == 0 && !words.empty() && words.front() == spv::MagicNumber;
  const Outcome<std::string> complaint =
      is_binary ? call_library("the SPIR-V validator", words,
                               [&] { return spirv_complaint(words).value_or(""); })
                : std::string("it is not a SPIR-V binary");
  if (!complaint || !complaint->empty()) {
    return Failure(complaint ? FailureKind::usage : complaint.failure().kind,
                   fmt::format("cannot run '{}': {}", file_name,
                               complaint ? *complaint : complaint.failure().message()));
  }
  std::map<Stage, StageCode> stages;
  for (const PlannedStage& stage : plan.stages) {
    if (stage.origin != StageOrigin::generated && has_entry_point(words, stage.stage())) {
      stages[stage.stage()] = {spirv, stage.interface.name};
    }
  }
  if (stages.empty()) {
    return Failure(FailureKind::usage, fmt::format("'{}' has no {} entry point", file_name,
                                                   spelling(plan.chosen().stage())));
  }
  return stages;
}

}  // namespace shadestep
