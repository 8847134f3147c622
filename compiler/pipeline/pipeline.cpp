#include "compiler/pipeline/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "compiler/pipeline/own_pass.h"
#include "generated/passes.h"

namespace shadestep {
namespace {

std::vector<PipelineEntry> make_pipeline() {
  using enum Target;
  const std::vector<Target> all{vulkan, glsl, hlsl, msl};
  return {
      // Specialise
      {passes::select_entry_point(), all},
      {passes::substitute_overrides(), all},
      {passes::unique_names(), all},
      {passes::fold_constants(), all},
      // Simplify
      {passes::lower_loops(), all},
      {passes::expand_assignments(), all},
      {passes::order_side_effects(), all},
      {passes::inline_pointer_lets(), all},
      {passes::specialise_pointer_arguments(), all},
      // Keep WGSL's promises
      {passes::external_textures(), all},
      {passes::robustness(), all},
      {passes::preserve_padding(), all},
      {passes::zero_init_workgroup_memory(), all},
      {passes::safe_integer_arithmetic(), all},
      {passes::saturate_conversions(), all},
      {passes::polyfill_builtins(), all},
      {passes::bound_loops(), {}},
      {passes::wrap_signed_arithmetic(), {hlsl, msl}},
      {passes::demote_to_helper(), all},
      // Fit the target
      {passes::buffer_views(), all},
      {passes::combine_samplers(), {}},
      {passes::std140(), {glsl, hlsl}},
      {passes::calculate_array_length(), {hlsl}},
      {passes::array_length_from_immediates(), {msl}},
      {passes::offset_first_index(), {glsl, hlsl}},
      {passes::center_position(), all},
      {passes::clamp_frag_depth(), {vulkan, glsl}},
      {passes::wrap_buffers(), all},
      {passes::pad_structs(), {glsl}},
      {passes::flatten_io(), all},
      {passes::number_subgroups(), {hlsl}},
      {passes::remove_continue_in_switch(), {hlsl}},
  };
}

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Failure unknown_pass(std::string_view name, const LoweringOptions& options) {
  std::vector<std::string_view> known;
  std::ranges::transform(passes_in_order(options), std::back_inserter(known), &Pass::name);
  return {FailureKind::usage,
          fmt::format("no pass is named '{}'; the passes are {}", name, fmt::join(known, ", "))};
}

bool needs(const Pass& pass, const Pass& other) {
  return std::ranges::find_first_of(pass.needs_absent, other.removes) != pass.needs_absent.end();
}

// A pass from another target brings along those that it needs.
std::vector<const Pass*> chosen_passes(const LoweringOptions& options) {
  std::vector<const Pass*> chosen;
  const std::vector<const Pass*> all = passes_in_order(options);
  for (const Pass* pass : std::views::reverse(all)) {
    const bool brought = std::ranges::any_of(chosen, [&](const Pass* later) {
      return lists(options.with, later->name) && needs(*later, *pass);
    });
    const bool wanted = pass->own != nullptr || entry_of(pass)->serves(options.target) ||
                        lists(options.with, pass->name);
    if ((wanted || brought) && !lists(options.skip, pass->name)) {
      chosen.insert(chosen.begin(), pass);
    }
  }
  return chosen;
}

std::optional<Failure> unmet_need(const std::vector<const Pass*>& plan) {
  for (const PipelineEntry& entry : all_passes()) {
    std::vector<std::string_view> lacking;
    for (auto pass = plan.begin(); pass != plan.end() && *pass != &entry.pass; ++pass) {
      if (needs(**pass, entry.pass)) {
        lacking.push_back((*pass)->name);
      }
    }
    if (!lacking.empty()) {
      const auto others = std::span(lacking).subspan(1);
      return Failure(
          FailureKind::usage,
          fmt::format("'{}' needs '{}' to run before it{}", lacking.front(), entry.pass.name,
                      others.empty()
                          ? ""
                          : fmt::format(", and so {} '{}'", others.size() == 1 ? "does" : "do",
                                        fmt::join(others, "', '"))));
    }
  }
  return std::nullopt;
}

}  // namespace

bool PipelineEntry::serves(Target target) const {
  return std::ranges::find(targets, target) != targets.end();
}

std::string PipelineEntry::target_names() const {
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), [](Target target) { return spelling(target); });
  return names.empty()                                ? "if added"
         : names.size() == spellings(Target{}).size() ? "all"
                                                      : fmt::to_string(fmt::join(names, ", "));
}

std::span<const PipelineEntry> all_passes() {
  static const std::vector<PipelineEntry> entries = make_pipeline();
  return entries;
}

const Pass* find_pass(std::string_view name) {
  const auto found = std::ranges::find(all_passes(), name,
                                       [](const PipelineEntry& entry) { return entry.pass.name; });
  return found == all_passes().end() ? nullptr : &found->pass;
}

const PipelineEntry* entry_of(const Pass* pass) {
  const auto found =
      std::ranges::find(all_passes(), pass, [](const PipelineEntry& entry) { return &entry.pass; });
  return found == all_passes().end() ? nullptr : &*found;
}

std::vector<const Pass*> passes_in_order(const LoweringOptions& options) {
  std::vector<const Pass*> order;
  for (const PipelineEntry& entry : all_passes()) {
    order.push_back(&entry.pass);
  }
  for (const std::shared_ptr<const OwnPass>& own : options.own_passes) {
    const auto followed = std::ranges::find(order, own->choice().after, &Pass::name);
    // Those that share a place keep the order in which they were given.
    order.insert(std::find_if(followed == order.end() ? order.begin() : followed + 1, order.end(),
                              [](const Pass* pass) { return pass->own == nullptr; }),
                 &own->pass());
  }
  return order;
}

Outcome<std::vector<const Pass*>> plan_pipeline(const LoweringOptions& options) {
  const auto is_pass = [&](std::string_view name) {
    return find_pass(name) != nullptr || find_own_pass(options, name) != nullptr;
  };
  for (const std::vector<std::string>* names : {&options.skip, &options.with}) {
    for (const std::string& name : *names) {
      if (!is_pass(name) && (names != &options.skip || !names_optimiser_step(name))) {
        return unknown_pass(name, options);
      }
    }
  }
  std::vector<const Pass*> plan = chosen_passes(options);
  if (options.until == "source" || options.until == "link") {
    plan.clear();
  } else if (const auto last = std::ranges::find(plan, options.until, &Pass::name);
             last != plan.end()) {
    plan.erase(last + 1, plan.end());
  } else if (is_pass(options.until)) {
    return Failure(FailureKind::usage, fmt::format("'{}' is not a step of this {} pipeline",
                                                   options.until, spelling(options.target)));
  } else if (!options.until.empty() && !names_optimiser_step(options.until)) {
    return unknown_pass(options.until, options);
  }
  if (const std::optional<Failure> failure = unmet_need(plan)) {
    return *failure;
  }
  return plan;
}

}  // namespace shadestep
