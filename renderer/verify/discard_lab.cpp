#include "renderer/verify/discard_lab.h"

#include <fmt/format.h>

#include "compiler/instrument/discard_probes.h"
#include "renderer/frame/building.h"
#include "renderer/job/targets.h"

namespace shadestep {
namespace {

constexpr std::string_view demoting_pass = "demote-to-helper";

Outcome<StepRun> run_last_pass(Runner& runner, const Plan& plan, const Inputs& inputs,
                               const JobOptions& job, const VerifyOptions& options) {
  if (options.progress && !options.progress({})) {
    return Failure(FailureKind::device, "the lab was stopped");
  }
  Outcome<StepRun> run =
      run_step(runner, plan, inputs, plan.last_pass(), job, options.timeout_seconds);
  return run && run->fault ? *run->fault : run;
}

DiscardMap read_map(const Blob& notes, const std::vector<Span>& sites, const Source& source,
                    const Inputs& inputs) {
  DiscardMap map{.width = inputs.size[0], .height = inputs.size[1]};
  for (const Span span : sites) {
    map.sites.push_back({span, source.place(span.begin).line});
  }
  const std::vector<uint32_t> words = notes.as<uint32_t>();
  for (size_t i = 0; i < words.size(); ++i) {
    const bool is_discard = i % 2 == 0;
    const uint32_t site = words[i] <= sites.size() ? words[i] : 0;
    (is_discard ? map.discarded_at : map.at_risk_at).push_back(site);
    if (site != 0) {
      ++(is_discard ? map.discarded : map.at_risk);
      ++map.sites[site - 1].pixels;
    }
  }
  return map;
}

Outcome<DiscardMap> measure(Runner& runner, const Plan& plan, const Inputs& inputs,
                            const VerifyOptions& options) {
  const auto [width, height] = inputs.size;
  const ExtraBuffer notes{free_binding(plan), Blob(std::vector<uint8_t>(size_t{width} * height * 2 *
                                                                        sizeof(uint32_t)))};
  std::vector<Span> sites;
  const auto instrument = [&](const PlannedStage& stage, const Program& program) {
    if (stage.stage() != Stage::fragment) {
      return program;
    }
    const DiscardProbes probes = add_discard_probes(program, notes.point, inputs.size[0]);
    sites = probes.sites;
    return probes.program;
  };
  const Outcome<StepRun> run = run_last_pass(
      runner, plan, inputs, {.transform = instrument, .extra_buffers = {notes}}, options);
  if (!run) {
    return run.failure();
  }
  return read_map(run->result.buffers[run->job.extra_buffers.front()], sites,
                  *plan.find(Stage::fragment)->shader.source, inputs);
}

DiscardWay describe_way(std::string title, const Outcome<StepRun>& run, const StepRun& reference,
                        const Plan& plan, const Inputs& inputs, double tolerance) {
  if (!run) {
    return {std::move(title), run.failure()};
  }
  const std::vector<Written> written = collect_written(plan, inputs, *run);
  Result untouched = run->result;
  untouched.buffers = run->job.job.buffers;
  for (uint32_t i = 0; i < untouched.textures.size(); ++i) {
    if (!is_target(run->job.job, i)) {
      untouched.textures[i] = run->job.job.textures[i];
    }
  }
  return {.title = std::move(title),
          .outputs = run->outputs,
          .from_reference = compare(collect_written(plan, inputs, reference), written, tolerance),
          .stores =
              compare(collect_written(plan, inputs, run->job.job, untouched, inputs.buffers.size()),
                      written, 0)};
}

}  // namespace

std::set<uint32_t> DiscardMap::at_risk_lines() const {
  std::set<uint32_t> lines;
  for (const uint32_t site : std::set(at_risk_at.begin(), at_risk_at.end())) {
    if (site != 0) {
      lines.insert(sites[site - 1].line);
    }
  }
  return lines;
}

std::string DiscardMap::conclusion() const {
  if (at_risk == 0) {
    return fmt::format(
        "{}, so discard lowering is not the cause of a wrong picture on these inputs.",
        discarded == 0 ? "No pixel is discarded"
                       : fmt::format("{} pixels are discarded, but none of the others takes a "
                                     "derivative after a neighbour has discarded",
                                     discarded));
  }
  const std::set<uint32_t> lines = at_risk_lines();
  return fmt::format(
      "{} pixels are discarded and {} at risk: they take a derivative or choose a mip level after "
      "a neighbour has discarded, on line{} {}.",
      discarded, at_risk, lines.size() == 1 ? "" : "s", fmt::join(lines, ", "));
}

bool discards(const Plan& plan) {
  const PlannedStage* fragment = plan.find(Stage::fragment);
  return fragment != nullptr && fragment->interface.discards;
}

Outcome<Plan> plan_whole_pipeline(PlanRequest request, const Inputs& inputs, bool demotes) {
  request.passes.reset();
  request.options.until.clear();
  request.options.optimise = false;
  std::erase(request.options.skip, demoting_pass);
  if (!demotes) {
    request.options.skip.emplace_back(demoting_pass);
  }
  Outcome<Plan> plan = make_plan(request, scene_to_plan(inputs.scene));
  if (plan && plan->failure) {
    return *plan->failure;
  }
  if (plan && !discards(*plan)) {
    return Failure(FailureKind::usage, "the shader has no fragment stage that can discard");
  }
  return plan;
}

Outcome<DiscardMap> map_discards(Runner& runner, const PlanRequest& request, const Inputs& inputs,
                                 const VerifyOptions& options) {
  const Outcome<Plan> plan = plan_whole_pipeline(request, inputs, true);
  return plan ? measure(runner, *plan, inputs, options) : plan.failure();
}

Outcome<DiscardLab> run_discard_lab(Runner& runner, const PlanRequest& request,
                                    const Inputs& inputs, const VerifyOptions& options) {
  const Outcome<Plan> demoting = plan_whole_pipeline(request, inputs, true);
  const Outcome<Plan> plain = plan_whole_pipeline(request, inputs, false);
  if (!demoting || !plain) {
    return (demoting ? plain : demoting).failure();
  }
  const Outcome<StepRun> reference = run_last_pass(runner, *demoting, inputs, {}, options);
  Outcome<DiscardMap> map =
      reference ? measure(runner, *demoting, inputs, options) : reference.failure();
  if (!map) {
    return map.failure();
  }
  const auto way = [&](std::string title, const Outcome<StepRun>& run) {
    return describe_way(std::move(title), run, *reference, *demoting, inputs, options.tolerance);
  };
  const auto without_pass = [&](DiscardMode mode) {
    return run_last_pass(runner, *plain, inputs, {.discard = mode}, options);
  };
  return DiscardLab{
      {way("Killed", without_pass(DiscardMode::kill)), way("Demoted by the pass", reference),
       way("Demoted by the device", without_pass(DiscardMode::demote))},
      *std::move(map)};
}

}  // namespace shadestep
