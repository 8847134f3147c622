#include "ui/lessons/code_claims.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/graph/listed_module.h"
#include "compiler/spirv/binary.h"
#include "renderer/trace/path.h"
#include "ui/cost/cost_work.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::lessons {
namespace {

bool has_piece(std::string text, std::string piece) {
  const auto is_space = [](char each) { return each == ' ' || each == '\n' || each == '\t'; };
  std::erase_if(text, is_space);
  std::erase_if(piece, is_space);
  return text.find(piece) != std::string::npos;
}

// Of all the stages that the lesson's author wrote. A printed step has no comments, in which a
// piece could hide.
Outcome<std::string> printed(const Plan& plan, const Step& step, DiscardMode discard) {
  std::string all;
  for (const PlannedStage& stage : plan.stages) {
    if (stage.origin == StageOrigin::generated) {
      continue;
    }
    const Program& program = stage.at(step.tree).program;
    if (!step.is_output()) {
      all += to_wgsl(program);
      continue;
    }
    const Outcome<TargetText> text =
        print_step(plan.steps, step,
                   write_spirv(program, stage.lowering.options, {.discard = discard}), plan.target);
    if (!text) {
      return text.failure();
    }
    all += text->text;
  }
  return all;
}

Finding no_machine_code(const Failure& failure) {
  return out_of_reach(
      fmt::format("The driver's code cannot be checked here: {}.", failure.message()));
}

Finding said_of(std::string_view what, const Claim& claim, bool has) {
  return found(has == (claim.kind == ClaimKind::code_has),
               fmt::format("The {} has {}`{}`.", what, has ? "" : "no ", claim.subject));
}

Finding test_driver_code(const Claim& claim, const DriverTexts& texts, MachineForm form) {
  const DriverText& text = texts.forms.at(static_cast<size_t>(form));
  if (text.failure) {
    return no_machine_code(*text.failure);
  }
  return said_of("code for " + texts.gpu->name, claim, has_piece(text.code.text(), claim.subject));
}

Finding test_driver_count(const Claim& claim, const DriverTexts& texts) {
  if (!texts.code) {
    return no_machine_code(*texts.forms.back().failure);
  }
  const std::optional<uint32_t> count = texts.code->instructions;
  return count ? measured_count(claim, *count,
                                fmt::format("The machine code for {} has {}", texts.gpu->name,
                                            counted(*count, "instruction")))
               : out_of_reach("This driver does not count its instructions.");
}

// A block may play several parts, as `loop body, if header` does.
bool plays_part(const graph::FlowBlock& block, const std::string& part) {
  return (", " + block.name + ", ").find(", " + part + ", ") != std::string::npos;
}

Finding test_visits(const Claim& claim, const Recorded& recorded, const graph::FlowGraph& function,
                    size_t index) {
  const auto block = std::ranges::find_if(function.blocks, [&](const graph::FlowBlock& each) {
    return plays_part(each, claim.subject);
  });
  if (block == function.blocks.end()) {
    return absent(fmt::format("`{}` has no block `{}`.", function.name, claim.subject));
  }
  const TraceRequest& traced = recorded.request;
  const Outcome<graph::PathCounts> path =
      trace::count_path(traced.subject.target(), *recorded.trace, recorded.trace->main());
  if (!path) {
    return found(false, fmt::format("The path cannot be counted: {}.", path.failure().message()));
  }
  const uint32_t count = (*path)[index].blocks[block - function.blocks.begin()];
  return measured_count(
      claim, count,
      fmt::format("At {}, `{}` runs {}", trace::invocation_name(traced.subject.stage, traced.at),
                  claim.subject, counted(count, "time")));
}

// With the name of what it counts.
std::pair<uint64_t, std::string_view> count_in(const SpirvModule& module,
                                               const graph::FlowGraph& function, ClaimKind kind) {
  if (kind == ClaimKind::blocks) {
    return {function.blocks.size(), "block"};
  }
  if (kind == ClaimKind::loops) {
    return {std::ranges::count(function.constructs, graph::ConstructKind::loop,
                               &graph::FlowConstruct::kind),
            "loop"};
  }
  const std::vector<spirv::Instruction> all = spirv::instructions_of(module.words);
  const auto begin = all.begin() + function.blocks.front().first;
  const auto end = all.begin() + function.blocks.back().last + 1;
  if (kind == ClaimKind::phis) {
    return {std::ranges::count(begin, end, spv::OpPhi, &spirv::Instruction::op), "phi"};
  }
  return {end - begin, "SPIR-V instruction"};
}

}  // namespace

Finding test_code(const Claim& claim, const Lesson& lesson, const PageSetup& page_setup,
                  const PlayedSetup& played) {
  const Plan& plan = played.compiled.lowered->plan;
  const Step& step = played.step;
  if (played.driver_texts) {
    return test_driver_code(claim, *played.driver_texts, *machine_form(step.name));
  }
  // Version 1 saw only the WGSL, so what it claims may rest on that being all.
  const bool is_old = lesson.version == 1;
  const bool wants_piece = claim.kind == ClaimKind::code_has;
  std::vector<Step> on_show{step};
  if (page_setup.code == output_pane && (wants_piece || !is_old)) {
    on_show.push_back(output_at(step, plan.target, false));
  }
  if (is_old && wants_piece && step.is_output()) {
    on_show.push_back({.tree = step.tree});
  }
  const auto name_of = [](const Step& each) {
    return !each.is_output() ? "code" : each.form == StepForm::spirv ? "SPIR-V" : each.name;
  };
  for (const Step& each : on_show) {
    const Outcome<std::string> text = printed(plan, each, page_setup.discard);
    if (!text) {
      return absent(
          fmt::format("The {} cannot be written: {}.", name_of(each), text.failure().message()));
    }
    if (has_piece(*text, claim.subject)) {
      return said_of(name_of(each), claim, true);
    }
  }
  return said_of(name_of(step), claim, false);
}

Finding test_graph(const Claim& claim, const PageSetup& page_setup, const PlayedSetup& played) {
  if (played.driver_texts) {
    return claim.kind == ClaimKind::instructions ? test_driver_count(claim, *played.driver_texts)
                                                 : absent("A driver's code has no graph.");
  }
  const Plan& plan = played.compiled.lowered->plan;
  const PlannedStage& stage = played.recorded ? played.recorded->request.subject.target().traced()
                                              : plan.stage_to_show(played.step.tree);
  const Outcome<graph::ListedModule> listed =
      graph::list_module(module_at(plan, stage, plan.steps[played.step.run], page_setup.discard));
  if (!listed) {
    return absent(fmt::format("There is no graph: {}.", listed.failure().message()));
  }
  const graph::FlowGraph* function =
      page_setup.function.empty() ? &listed->main_function() : listed->find(page_setup.function);
  if (function == nullptr) {
    return absent(fmt::format("This step has no function `{}`.", page_setup.function));
  }
  if (claim.kind == ClaimKind::visits) {
    return test_visits(claim, *played.recorded, *function, function - listed->functions.data());
  }
  const auto [count, noun] = count_in(listed->module, *function, claim.kind);
  return measured_count(
      claim, count,
      fmt::format("At `{}`, `{}` has {}", played.step.name, function->name, counted(count, noun)));
}

}  // namespace shadestep::ui::lessons
