#include "ui/steps/compiling.h"

#include <algorithm>

#include "compiler/link/host_strings.h"
#include "compiler/link/link.h"
#include "compiler/system/channel.h"

namespace shadestep::ui {
namespace {

// An edit may have renamed the entry point that was chosen.
std::string entry_to_lower(const Program& program, const std::string& chosen) {
  const bool exists = std::ranges::any_of(
      program.entry_points(), [&](Function entry) { return program.name(entry) == chosen; });
  return exists ? chosen : default_entry(program);
}

Outcome<std::shared_ptr<const Lowered>> lower_as_asked(
    const std::shared_ptr<const CheckedText>& text, const CompileRequest& request) {
  LoweringOptions options = request.options;
  options.entry = entry_to_lower(text->checked.program, request.scene.entry);
  return lower_text(text, options, request.scene, *request.runner);
}

void prepare_view(Compiled& compiled, std::string_view name) {
  if (name.empty()) {
    compiled.prepared_tree.reset();
    compiled.prepared_view.reset();
    return;
  }
  const Plan& plan = compiled.lowered->plan;
  compiled.prepared_tree = plan.steps[nearest_step(plan.steps, name)].tree;
  compiled.prepared_view = std::make_shared<StepView>(view_step(plan, *compiled.prepared_tree));
}

std::vector<StringChoice> strings_of(const ShaderFile& file) {
  const std::vector<HostShader> shaders = host_shaders(file);
  std::vector<StringChoice> choices;
  for (const HostShader& shader : shaders) {
    // A name outlasts the adding of other strings.
    const bool named =
        !shader.name.empty() && std::ranges::count(shaders, shader.name, &HostShader::name) == 1;
    const std::string number = std::to_string(choices.size() + 1);
    choices.push_back({named ? shader.name : number,
                       shader.name.empty() ? "string " + number : shader.name, shader.line,
                       shader.span.begin});
  }
  return choices;
}

// Where there is no plan to take them from, the other stages are linked again, for their errors.
Links links_for(const Compiled& compiled, const Scene& scene) {
  Links links{compiled.text->linked};
  const bool is_planned = compiled.lowered && compiled.lowered->text == compiled.text;
  for (const auto& [path, planned] :
       {std::pair(&scene.partners.vertex_file, &PlanRequest::vertex_file),
        std::pair(&scene.partners.fragment_file, &PlanRequest::fragment_file)}) {
    if (path->empty()) {
      continue;
    }
    if (is_planned && !compiled.failure && compiled.lowered->request.*planned) {
      links.push_back((compiled.lowered->request.*planned)->linked);
    } else if (const auto text = check_partner(*path, scene, compiled.text->project)) {
      links.push_back((*text)->linked);
    }
  }
  return links;
}

Compiled abandoned(Compiled unfinished) {
  unfinished.abandoned = true;
  unfinished.failure = Failure(FailureKind::usage, "the lowering was cancelled");
  return unfinished;
}

}  // namespace

bool CompileRequest::same_choices(const CompileRequest& other) const {
  return shader == other.shader && runner == other.runner && same_plan(scene, other.scene) &&
         options.skip == other.options.skip && options.with == other.options.with &&
         options.own_passes == other.options.own_passes &&
         options.starts_programs == other.options.starts_programs &&
         options.optimise == other.options.optimise &&
         options.machine_code == other.options.machine_code &&
         options.overrides == other.options.overrides;
}

void Compiler::check(const CompileRequest& request) {
  if (request.project && request.open_texts) {
    request.project->set_unsaved(*request.open_texts);
  }
  last_.text = check_text(*request.source, request.scene, request.project, request.revision);
  last_.links = {last_.text->linked};
  last_.strings = strings_of(*last_.text->linked->files.back());
  checked_for_ = request;
}

Compiled Compiler::compile(const CompileRequest& request,
                           const std::function<bool()>& should_stop) try {
  if (last_.shader != request.shader) {
    last_ = {.shader = request.shader};
  }
  if (!last_.text || last_.text->revision != request.revision ||
      request.project != checked_for_.project || !request.scene.links_like(checked_for_.scene)) {
    check(request);
  }
  last_.failure.reset();
  // While the text has errors, another target or entry point is tried on the last good text.
  const bool valid = last_.text->checked.valid;
  if (valid && should_stop()) {
    return abandoned(last_);
  }
  if (valid || (last_.lowered && !request.same_choices(lowered_for_))) {
    const auto lowered = lower_as_asked(valid ? last_.text : last_.lowered->text, request);
    if (lowered) {
      last_.lowered = *lowered;
      lowered_for_ = request;
      prepare_view(last_, request.step);
    } else if (valid) {
      last_.failure = lowered.failure();
    }
  }
  last_.links = links_for(last_, request.scene);
  return last_;
} catch (system::Interruption) {
  return abandoned(last_);
}

}  // namespace shadestep::ui
