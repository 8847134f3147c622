#include "compiler/optimiser/optimiser.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <numeric>
#include <spirv-tools/optimizer.hpp>

#include "compiler/optimiser/naming.h"
#include "compiler/optimiser/unrolling.h"
#include "compiler/text/inspect.h"
#include "compiler/text/library_call.h"

namespace shadestep {
namespace {

using namespace optimiser;

// Two stages, each as it is shown, as it runs, and with the debugger's probes.
constexpr size_t results_to_keep = 8;
constexpr uint64_t unrolled_instructions = 4000;
// The guards make a loop longer. What is shown unrolled should also run unrolled.
constexpr uint64_t guarded_growth = 8;

Outcome<std::vector<uint32_t>> run_library(const OptimiserPass& pass,
                                           const std::vector<uint32_t>& words) {
  std::string error;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
        error = error.empty() && level <= SPV_MSG_ERROR ? message : error;
      });
  pass.add_to(optimizer);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  options.set_preserve_bindings(true);
  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) {
    return Failure(FailureKind::unsupported, "SPIRV-Tools refuses this shader: " + error);
  }
  return result;
}

// A pass may leave constants behind that it made only to think with.
bool changes_nothing(const IndexedModule& input, const SourcedModule& sourced) {
  const IndexedModule output(sourced.words);
  auto old = input.all().begin();
  for (uint32_t at = 0; at < output.size(); ++at) {
    if (!sourced.sources[at] && output[at].function == 0 && output[at].result != 0) {
      continue;
    }
    old = std::find_if(old, input.all().end(), [](auto& each) { return each.op() != spv::OpLine; });
    if (old == input.all().end() || !std::ranges::equal(old->words, output[at].words)) {
      return false;
    }
    ++old;
  }
  return old == input.all().end();
}

// It has no words if the pass found nothing to do.
Outcome<SourcedModule> apply_pass(const OptimiserPass& pass, const SpirvModule& module) {
  const IndexedModule input(module.words);
  if (pass.preparation == Preparation::needs_no_calls &&
      std::ranges::count(input.all(), spv::OpFunctionCall, &IndexedInstruction::op) > 0) {
    return SourcedModule{};
  }
  const uint64_t room = unrolled_instructions * (module.guarded.for_device ? guarded_growth : 1);
  const Outcome<std::vector<uint32_t>> output =
      run_library(pass, mark_positions(input, pass.preparation == Preparation::choose_loops
                                                  ? loops_to_unroll(input, room)
                                                  : std::set<uint32_t>()));
  if (!output) {
    return output.failure();
  }
  SourcedModule sourced = read_marks(input, *output);
  if (changes_nothing(input, sourced)) {
    return SourcedModule{};
  }
  sourced = restore_lines(input, name_results(input, sourced));
  if (const std::optional<std::string> complaint = spirv_complaint(sourced.words)) {
    return Failure(FailureKind::internal, "SPIRV-Tools left invalid SPIR-V: " +
                                              complaint->substr(0, complaint->find('\n')));
  }
  return sourced;
}

// The number of words, the words, and then one more than each source, or 0.
std::string to_bytes(const SourcedModule& sourced) {
  std::vector<uint32_t> all{static_cast<uint32_t>(sourced.words.size())};
  all.insert(all.end(), sourced.words.begin(), sourced.words.end());
  for (const Position source : sourced.sources) {
    all.push_back(source ? *source + 1 : 0);
  }
  return spirv::bytes_of(all);
}

SourcedModule from_bytes(const std::string& bytes) {
  const std::vector<uint32_t> all = spirv::words_of(bytes);
  SourcedModule sourced{{all.begin() + 1, all.begin() + 1 + all[0]}};
  for (const uint32_t source : std::span(all).subspan(1 + all[0])) {
    sourced.sources.push_back(source != 0 ? Position(source - 1) : std::nullopt);
  }
  return sourced;
}

Outcome<SourcedModule> apply_in_child(const OptimiserPass& pass, const SpirvModule& module) {
  const Outcome<std::string> bytes =
      call_library("SPIRV-Tools", module.words, [&]() -> Outcome<std::string> {
        const Outcome<SourcedModule> sourced = apply_pass(pass, module);
        return sourced ? Outcome(to_bytes(*sourced)) : sourced.failure();
      });
  if (!bytes) {
    return Failure(bytes.failure().kind,
                   fmt::format("in the step '{}', {}", pass.name, bytes.failure().message()));
  }
  return from_bytes(*bytes);
}

// What the pass made up belongs with the instruction after it, and a new variable with its
// function.
std::vector<Node> origins_of(const SpirvModule& input, const SourcedModule& sourced) {
  const IndexedModule output(sourced.words);
  const auto inherited = [&](uint32_t at) {
    return sourced.sources[at] ? input.origins[*sourced.sources[at]] : Node();
  };
  std::vector<Node> origins(output.size());
  for (uint32_t at = output.size(); at-- > 0;) {
    const Id function = output[at].function;
    origins[at] = sourced.sources[at] || function == 0 ? inherited(at)
                  : output[at].op() == spv::OpVariable ? inherited(*output.position_of(function))
                                                       : origins.at(at + 1);
  }
  return origins;
}

}  // namespace

struct Optimiser::Results {
  std::optional<Outcome<SourcedModule>> find(const std::vector<uint32_t>& input) {
    const std::lock_guard lock(mutex);
    const auto found = std::ranges::find(latest, input, &Result::first);
    return found != latest.end() ? std::optional(found->second) : std::nullopt;
  }

  void keep(const std::vector<uint32_t>& input, const Outcome<SourcedModule>& output) {
    const std::lock_guard lock(mutex);
    latest.emplace_front(input, output);
    if (latest.size() > results_to_keep) {
      latest.pop_back();
    }
  }

  using Result = std::pair<std::vector<uint32_t>, Outcome<SourcedModule>>;

  std::mutex mutex;
  std::deque<Result> latest;
};

Optimiser::Optimiser(const OptimiserPass& pass)
    : pass_(&pass), results_(std::make_shared<Results>()) {}

Outcome<SpirvModule> Optimiser::operator()(const SpirvModule& module) const {
  std::optional<Outcome<SourcedModule>> sourced = results_->find(module.words);
  if (!sourced) {
    sourced = apply_in_child(*pass_, module);
    results_->keep(module.words, *sourced);
  }
  if (!*sourced) {
    return sourced->failure();
  }
  SpirvModule result = module;
  if (SourcedModule& output = **sourced; !output.words.empty()) {
    result.origins = origins_of(module, output);
    result.words = std::move(output.words);
    result.sources = std::move(output.sources);
  } else {
    result.sources.resize(module.origins.size());
    std::iota(result.sources.begin(), result.sources.end(), 0U);
  }
  return result;
}

}  // namespace shadestep
