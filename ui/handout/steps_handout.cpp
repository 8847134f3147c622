// A lowering as a handout: a sheet for each step, with its diff and its picture.

#include <fmt/format.h>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "renderer/scene/outside_files.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/scene_paths.h"
#include "renderer/verify/verify.h"
#include "ui/handout/cards.h"
#include "ui/handout/cost_cards.h"
#include "ui/handout/graph_card.h"
#include "ui/handout/handout.h"
#include "ui/handout/tree_card.h"
#include "ui/preview/rendered_hazards.h"
#include "ui/steps/step_rows.h"
#include "ui/verify/verdicts.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

std::string explanation(const Step& step) {
  constexpr std::string_view keys =
      " The left and right arrow keys step through the passes that change something; with Shift, "
      "through all.";
  return fmt::format("{}{}", step.explanation, step.is_source() ? keys : "");
}

// As flags of the command line. The scene has the rest.
std::string options_text(const Setup& setup) {
  const LoweringOptions& options = setup.lowered->request.options;
  const PlannedStage& chosen = setup.lowered->plan.chosen();
  std::string text = fmt::format("--entry {} --target {} --discard {} --size {}x{}",
                                 chosen.interface.name, spelling(setup.lowered->plan.target),
                                 spelling(setup.discard), setup.scene.size[0], setup.scene.size[1]);
  text += options.optimise ? " --optimise" : "";
  for (const std::string& pass : options.skip) {
    text += " --skip " + pass;
  }
  for (const std::string& pass : options.with) {
    text += " --with " + pass;
  }
  // The command would tell of the user's folders.
  for (const std::shared_ptr<const OwnPass>& own : options.own_passes) {
    text += fmt::format(" --pass-command {}=… --pass-after {}", own->choice().name,
                        own->choice().after);
  }
  for (const auto& [name, value] : chosen.lowering.options.overrides) {
    text += fmt::format(" --override {}={}", name, value);
  }
  for (const auto& [name, offset] : options.immediate_offsets) {
    text += fmt::format(" --immediate-offset {}={}", name, offset);
  }
  return options.until.empty() ? text : text + " --until " + options.until;
}

// The way to a file elsewhere would tell of the user's folders, so such a file has only its name.
std::string shared_scene_text(Scene scene, const std::string& shader) {
  for_each_path(scene, [&](std::string& file) {
    file = belongs_with(shader, file) ? path_from(shader, file) : file_name(file);
  });
  return scene_text(scene);
}

// With the source, these are enough to run it again.
Html input_cards(const Setup& setup, const std::string& path) {
  Html cards;
  for (const PlannedStage& stage : setup.lowered->plan.stages) {
    if (stage.origin == StageOrigin::second_file) {
      const Source& source = *stage.shader.source;
      cards += card(file_name(source.files().back().name),
                    listing({stage.shader.linked->wgsl.value_or(source.text()), Language::wgsl}));
    }
  }
  return cards +=
         card("The scene (other inputs were guessed)",
              Html("<pre class=\"scrolls\">{}</pre>", shared_scene_text(setup.scene, path)));
}

bool output_changed(const Rendered& rendered) {
  return rendered.delta && rendered.delta->changed();
}

VerifyResults prove(const Setup& setup, const Inputs& inputs, const std::function<bool()>& go_on) {
  return {std::make_shared<Verification>(
      verify(*setup.runner, setup.lowered->request, setup.lowered->plan, inputs,
             {.discard = setup.discard,
              .timeout_seconds = setup.timeout,
              .progress = [&](const Verification& /*so_far*/) { return go_on(); }}))};
}

// The verdict on a change that is not the doing of its step, such as a race.
const StepVerdict* excuse_for(const VerifyResults& verify_results, const Step& step) {
  const StepVerdict* verdict = verdict_for(verify_results, step);
  return verdict != nullptr && kind_of_verdict(*verdict) == VerdictKind::excused ? verdict
                                                                                 : nullptr;
}

Html list_note(const Step& step, const Rendered& rendered, const StepVerdict* excuse) {
  Html note;
  if (step.switched_off()) {
    note = Html("<small>off</small>");
  } else if (step.edits.respelled > 0 && step.edits.added + step.edits.removed == 0) {
    note = Html("<small>spelling</small>");
  } else if (step.is_link() || (step.pass != nullptr && !step.idle() && !step.failed)) {
    note =
        Html("<small><ins>+{}</ins> <del>−{}</del></small>", step.edits.added, step.edits.removed);
  }
  if (excuse != nullptr) {
    note += Html("<small>{}</small>", cause_text(*excuse));
  } else if (output_changed(rendered)) {
    note += Html("<em title=\"The output changed\">≠</em>");
  }
  return note;
}

Html badge(const Step& step) {
  if (step.pass == nullptr) {
    return {};
  }
  return step.pass->effect == Effect::restores
             ? Html("<span class=\"badge restores\">restores WGSL's behaviour</span>")
             : Html("<span class=\"badge\">preserves the output</span>");
}

}  // namespace

Handout export_steps(const Project& project, const OutputView& output_view,
                     const Outcome<cost::OpenGpu>& gpu, const Onward& onward) {
  const Setup& setup = project.setup();
  const Plan& plan = project.plan();
  const Source& source = project.source();
  const std::string& path = source.files().back().name;
  HandoutWriter writer;
  for (const Linked* linked : links_of(project.request())) {
    for (const Source::File& file : linked->source->files()) {
      writer.hide_folders_of({&file.name, 1});
    }
  }
  writer.hide_folders_of(files_named_by(setup.scene));
  Handout handout{.failure = plan.failure};
  const PageCosts costs(project, gpu, [&] { return onward(0, plan.steps.size()); });
  StepRenderer renderer(project);
  GraphCards graphs;
  Rendered rendered;
  VerifyResults verify_results;  // Only once a change, or the lack of any output, needs its cause.
  for (size_t index = 0; index < plan.steps.size(); ++index) {
    if (!onward(index, plan.steps.size())) {
      return {};
    }
    const Step& step = plan.steps[index];
    rendered = renderer.render_now({setup, step.run, step.previous_run, output_view});
    handout.failure = handout.failure ? handout.failure : rendered.after.failure;
    Html code = step.group == StepGroup::machine ? driver_cards(costs.driver_texts(), step)
                                                 : step_cards(setup.lowered, step, setup.discard);
    code += tree_card(plan, step);
    // Instructions need the whole width, and a listing would push their graph out of sight.
    Html above;
    (step.is_output() ? above : code) += graphs.card_for(setup.lowered, step, setup.discard);
    if (step.is_source()) {
      code += input_cards(setup, path);
      const findings::FrameHazards hazards =
          search_frame(renderer, setup, [&] { return onward(index, plan.steps.size()); });
      code = hazards_card(writer, hazards, project.request()) += code;
    }
    const bool no_output = rendered.delta && !rendered.delta->has_output;
    if ((output_changed(rendered) || no_output) && !verify_results.verification) {
      verify_results =
          prove(setup, *rendered.inputs, [&] { return onward(index, plan.steps.size()); });
    }
    const StepVerdict* excuse =
        output_changed(rendered) ? excuse_for(verify_results, step) : nullptr;
    Html results = excuse != nullptr ? card("The change is not this pass's doing",
                                            Html("<p class=\"verdict\">{}</p>", prose(excuse->why)))
                                     : Html();
    if (no_output && !verify_results.verification->no_output.empty()) {
      handout.no_output = verify_results.verification->no_output;
      results += card("No output", Html("<p class=\"verdict changed\">{}</p>",
                                        prose(verify_results.verification->caveat())));
    }
    results += result_cards(writer, rendered);
    // The layouts go under a diff, and beside a whole listing.
    if (step.group == StepGroup::none) {
      (step.pass != nullptr || step.is_link() ? code : results) += layout_cards(plan, step.tree);
    }
    writer.add({step.name, step.name, list_note(step, rendered, excuse) += costs.note(step),
                step.idle() && !step.is_own(), folds_away(step),
                Html("<header><h2>{}</h2>{}</header><p class=\"lead\">{}</p>\n{}"
                     "<div class=\"columns\"><div>{}</div><aside>{}</aside></div>\n",
                     step.name, badge(step), prose(explanation(step)), above, code, results)});
  }
  // An early step may loop for ever on a length that is still wrong, but the last must not.
  if (!handout.failure && rendered.after.run) {
    handout.failure = rendered.after.run->fault;
  }
  if (plan.failure && plan.steps.back().name != plan.failed_step) {
    writer.add({.id = "stopped",
                .title = "Lowering stopped",
                .body = Html("<header><h2>Lowering stopped</h2></header>{}",
                             failure_card("The next pass failed", source, *plan.failure))});
  }
  costs.add_sheet(writer);
  writer.add_fact("Options", options_text(setup));
  writer.add_machine(&rendered);
  handout.html = writer.html(file_name(path),
                             fmt::format("{} ({}), lowered for {}", plan.chosen().interface.name,
                                         spelling(plan.chosen().stage()), spelling(plan.target)));
  return handout;
}

}  // namespace shadestep::ui::handout
