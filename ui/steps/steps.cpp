#include "ui/steps/steps.h"

#include <algorithm>
#include <ranges>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "compiler/pipeline/pipeline.h"
#include "renderer/plan/machine_steps.h"
#include "ui/steps/early_steps.h"

namespace shadestep::ui {

Steps::Steps(Model& model)
    : Feature(model),
      compiler_(
          [compiler = Compiler()](const CompileRequest& request,
                                  const Progress<Compiled>& progress) mutable {
            compile_and_publish(compiler, request, progress);
          },
          model.wake()),
      writer_([](const WriteRequest& request,
                 const Progress<OutputText>& progress) { progress.publish(write_output(request)); },
              model.wake()),
      viewer_(
          [](const ViewRequest& request, const Progress<PreparedView>& progress) {
            progress.publish({request, std::make_shared<StepView>(
                                           view_step(request.first->plan, request.second))});
          },
          model.wake()) {}

bool Steps::update() {
  const bool changed = compile();
  serial_ += changed ? 1 : 0;
  if (all_.empty()) {
    writer_.take();
    viewer_.take();
    return changed;
  }
  prepare_views();
  return write() || changed;
}

std::optional<Activity> Steps::activity() const {
  if (compiler_.busy()) {
    return Activity{10, "Compiling"};
  }
  return writer_.busy() ? std::optional(Activity{40, "Writing the output"}) : std::nullopt;
}

void Steps::cancel() {
  cancelled_ = true;
  compiler_.cancel();
  writer_.cancel();
}

void Steps::start_over() {
  cancel();
  runner.cancel();
  runner = {};
  compiler_.forget();
}

void Steps::shut_down() {
  compiler_.stop();
  runner.cancel();
}

void Steps::shader_opened() {
  step = "source";
  base.clear();
  lowering = {};
  selection_ = {.serial = selection_.serial + 1};
  model_.show(diff_pane);
}

bool Steps::compile() {
  const Workspace& workspace = files_.workspace;
  if (revision_.changed(workspace.revision())) {
    selection_.span = {};
  }
  const bool another_shader = compiled_.shader != workspace.shader();
  if (another_shader) {
    take({.shader = workspace.shader()});
    all_ = {};
    written_.reset();
  }
  // A text with no file has no place from which to look for others, unless its name is one.
  const Partners& partners = files_.scene.partners;
  const bool stands_alone = workspace.path().empty() && !workspace.name().starts_with('/') &&
                            !files_.scene.frame && partners.vertex_file.empty() &&
                            partners.fragment_file.empty();
  // A flag, a lesson or a recording may name a step of a group that is folded.
  lowering.optimise |= names_optimiser_step(step);
  lowering.machine_code |= machine_form(step).has_value();
  // While the user types with no pass selected, nothing on show needs the printed step.
  const bool view_can_wait = model_.shows(source_pane) && (step == "source" || step == "link");
  if (compiler_.ask({workspace.shader(), workspace.revision(), workspace.source(), lowering,
                     files_.scene, view_can_wait ? "" : step, runner.on(machine),
                     stands_alone ? nullptr : workspace.project(), workspace.open_texts()})) {
    cancelled_ = false;
  }
  // The features that follow see one update with no steps, in which to drop what they show.
  if (another_shader) {
    return true;
  }
  std::optional<Compiled> compiled = compiler_.take();
  if (!compiled || compiled->text->revision != workspace.revision() ||
      (compiled->abandoned && !cancelled_)) {
    return false;
  }
  take(*std::move(compiled));
  files_.take_links(compiled_.links);
  return true;
}

void Steps::take(Compiled compiled) {
  const Compiled before = std::exchange(compiled_, std::move(compiled));
  if (compiled_.text != before.text) {
    selection_ = {.serial = selection_.serial + 1};
  }
  if (compiled_.text && !before.text && !compiled_.lowered) {
    model_.show(source_pane);
  }
  if (!compiled_.lowered || compiled_.lowered == before.lowered) {
    return;
  }
  views_.clear();
  if (compiled_.prepared_tree) {
    views_.emplace(*compiled_.prepared_tree, compiled_.prepared_view);
  }
  link_view_.reset();
  all_ = lowered()->plan.steps;
  const std::string& wanted = files_.scene.entry;
  const std::string& shown = lowered()->plan.chosen().interface.name;
  if (!before.lowered && !wanted.empty() && shown != wanted && !lowered()->text->caller) {
    model_.tell(Severity::warning,
                "there is no entry point `" + wanted + "`, so `" + shown + "` is shown");
  }
}

void Steps::prepare_views() {
  const bool idle = !viewer_.busy();
  if (const std::optional<PreparedView> prepared = viewer_.take();
      prepared && prepared->first.first == compiled_.lowered) {
    views_.emplace(prepared->first.second, prepared->second);
  }
  const std::array<const Step*, 3> around = nearby();
  std::erase_if(views_, [&](const auto& view) {
    return std::ranges::count(around, view.first, &Step::tree) == 0;
  });
  const auto missing =
      std::ranges::find_if(around, [&](const Step* each) { return !views_.contains(each->tree); });
  neighbours_ready_ = missing == around.end();
  if (!neighbours_ready_ && idle && !compiler_.busy()) {
    viewer_.forget();
    viewer_.ask({compiled_.lowered, (*missing)->tree});
  }
}

void Steps::write_current() {
  if (current().is_output() && current().group != StepGroup::machine) {
    writer_.ask({compiled_.lowered, current(), machine.discard});
  }
}

void Steps::write_for_edits() {
  if (lowered() != nullptr && !compiling() && model_.shows(edits_pane) &&
      !model_.shows(output_pane)) {
    write_current();
  }
}

bool Steps::write() {
  if (model_.shows(output_pane)) {
    writer_.ask({compiled_.lowered, output_at(current(), lowered()->plan.target, spirv_output),
                 machine.discard});
  } else if (model_.shows(diff_pane)) {
    write_current();
  }
  std::optional<OutputText> written = writer_.take();
  if (!written) {
    return false;
  }
  written_ = std::move(written);
  return true;
}

const CheckedText* Steps::checked() const {
  const CheckedText* text = compiled_.text.get();
  return text != nullptr && text->revision == files_.workspace.revision() ? text : nullptr;
}

std::span<const EditLine> Steps::edits() const {
  const bool has_edits =
      lowered() != nullptr && (current().applies_pass() || current().optimises()) && diff_view();
  return has_edits ? std::span(diff_view()->edits) : std::span<const EditLine>();
}

const std::shared_ptr<const StepView>& Steps::step_view() const {
  std::shared_ptr<const StepView>& view = views_[current().tree];
  if (!view) {
    view = std::make_shared<StepView>(view_step(lowered()->plan, current().tree));
  }
  return view;
}

const LinkView& Steps::link_view() const {
  if (!link_view_) {
    link_view_ = view_link(*lowered()->text->linked);
  }
  return *link_view_;
}

std::span<const LinkLine> Steps::link_edits() const {
  const bool has_edits = lowered() != nullptr && current().is_link();
  return has_edits ? std::span(link_view().edits) : std::span<const LinkLine>();
}

const std::shared_ptr<const StepView>& Steps::diff_view() const {
  static const std::shared_ptr<const StepView> none;
  if (current().optimises()) {
    const bool is_written = written_ && written_->request.lowered == compiled_.lowered &&
                            written_->request.step.run == current().run;
    return is_written ? written_->diff : none;
  }
  return current().is_link() ? link_view().diff : step_view();
}

const Step* Steps::base_step() const {
  const auto found = std::ranges::find(all_, base, &Step::name);
  return found != all_.end() && &*found != &current() ? &*found : nullptr;
}

std::optional<size_t> Steps::run_to_compare(const Step& step) const {
  const auto found = std::ranges::find(all_, base, &Step::name);
  return found != all_.end() && &*found != &step ? found->run : step.previous_run;
}

std::array<const Step*, 3> Steps::nearby() const {
  const size_t here = current_index();
  return {&all_[here], &all_[neighbour(all_, here, 1, true)],
          &all_[neighbour(all_, here, -1, true)]};
}

bool Steps::is_open(StepGroup group) const {
  return group == StepGroup::optimiser ? lowering.optimise : lowering.machine_code;
}

void Steps::on(const GoToStep& command) { step = command.name; }

void Steps::on(const OpenGroup& command) {
  (command.group == StepGroup::optimiser ? lowering.optimise : lowering.machine_code) =
      command.open;
  // The step on show goes with its group, and the one above the group takes its place.
  if (!command.open && lowered() != nullptr) {
    const auto first = std::ranges::find(all_, command.group, &Step::group);
    step = current().group == command.group ? std::prev(first)->name : current().name;
  }
}

void Steps::on(const MoveStep& command) {
  if (lowered() != nullptr) {
    step = all_[neighbour(all_, current_index(), command.direction, command.skip_idle)].name;
  }
}

void Steps::on(const SwitchPass& command) {
  Outcome<LoweringOptions> options =
      switch_pass(lowering, files_.target(), command.name, command.on);
  if (!options) {
    return model_.tell(Severity::warning, options.failure().message());
  }
  lowering = *std::move(options);
  if (std::ranges::count(lowering.with, command.name) > 0) {
    step = command.name;
  }
}

// Switches were checked against the old target's passes, so they do not carry over.
void Steps::on(const SetTarget& command) {
  if (command.target != files_.target()) {
    files_.scene.target = command.target;
    std::erase_if(lowering.skip, [&](const std::string& name) {
      return find_own_pass(lowering, name) == nullptr;
    });
    lowering.with.clear();
  }
}

void Steps::on(const Select& command) {
  selection_ = {
      compiled_.lowered, command.node,
      command.node && !outdated() && checked() != nullptr ? command.node.span() : command.span,
      selection_.serial + 1, command.link};
  for (const auto& link : compiled_.links | std::views::drop(1)) {
    if (command.node && comes_from(link->checked.program, command.node)) {
      selection_.link = link;
    }
  }
}

Command show_link_edit(const LinkLine& edit) {
  return [span = edit.span](Model& model) {
    Steps& steps = model.get<Steps>();
    if (!steps.outdated() && steps.checked() != nullptr) {
      steps.on(Select{.span = span});
      model.apply(ShowSource{Span{span.begin, span.begin}});
      model.typing = false;
    }
  };
}

std::vector<ListEntry> search_foreign_passes(const Model& model, std::string_view query) {
  std::vector<ListEntry> entries;
  for (const PipelineEntry& entry : all_passes()) {
    const std::string name(entry.pass.name);
    if (!entry.serves(model.get<Files>().target()) &&
        std::ranges::count(model.get<Steps>().lowering.with, name) == 0) {
      entries.push_back({entry.target_names(), name, "", SwitchPass{name, true},
                         std::string(entry.pass.summary)});
    }
  }
  return matching(std::move(entries), query);
}

}  // namespace shadestep::ui
