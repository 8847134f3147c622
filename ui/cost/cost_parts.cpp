// The costs' pane and actions, and what they add to the steps and the editor.

#include "ui/cost/action_ids.h"
#include "ui/cost/cost_marks.h"
#include "ui/cost/cost_meter.h"
#include "ui/cost/cost_panel.h"
#include "ui/cost/driver_panel.h"
#include "ui/editor/source_panel.h"
#include "ui/steps/explanation.h"
#include "ui/steps/listing_view.h"
#include "ui/steps/steps_panel.h"

namespace shadestep::ui {
namespace {

std::vector<ListEntry> search_gpus(const Model& model, std::string_view query) {
  const std::optional<Rendered>& rendered = model.get<Preview>().rendered();
  std::vector<ListEntry> entries;
  for (const cost::GpuName& gpu :
       cost::gpu_choices(rendered ? rendered->devices : std::span<const DeviceInfo>())) {
    entries.push_back({gpu.is_present ? "Installed" : "Through RADV", gpu.name, "",
                       [name = gpu.name](Model& m) { m.get<Steps>().machine.gpu = name; },
                       gpu.description});
  }
  return matching(std::move(entries), query);
}

// Its key then changes between the steps and the calls.
void show_costs(Model& model) {
  bool& shows_calls = model.get<CostMeter>().shows_calls;
  shows_calls = shows_calls != model.shows(cost_pane);
  model.show(cost_pane);
}

// After the last kind comes none.
void explain_next_kind(Model& model) {
  std::optional<cost::InstructionKind>& kind = model.get<CostMeter>().explained_kind;
  const size_t next = kind ? static_cast<size_t>(*kind) + 1 : 0;
  kind = next < cost::instruction_kinds.size()
             ? std::optional(static_cast<cost::InstructionKind>(next))
             : std::nullopt;
  model.apply(GoToStep{std::string(machine_step_names.back())});
  model.show(diff_pane);
}

StepListing driver_listing(const Model& model, const Step& step) {
  const CostMeter& meter = model.get<CostMeter>();
  if (!meter.current().texts || !meter.texts()) {
    return {nullptr,
            meter.why_no_code().empty() ? "The driver is compiling…" : meter.why_no_code()};
  }
  const DriverText& text = meter.texts()->forms[static_cast<size_t>(*machine_form(step.name))];
  return text.failure ? StepListing{nullptr, text.failure->message()} : StepListing{&text.code};
}

}  // namespace

void add_cost(Registry& registry) {
  registry.add_feature<CostMeter>();
  registry.add(PaneKind{.id = cost_pane,
                        .rank = 40,
                        .chord = ctrl('T'),
                        .make = make_pane<CostPanel>,
                        .explain_absence = explain_missing_steps,
                        .show = show_costs});
  registry.add(StepMark{draw_cost_mark, cost_hint});
  registry.add(ListingView{make_pane<DriverPanel>, driver_listing});
  registry.add(EditorMargin{margin_of_runs});
  const ListDialog gpus{"Whose machine code?", "Its name", search_gpus, {720, 280}};
  registry.add_actions(
      Menu::steps, 400,
      {always(choose_gpu_action.name, shifted(alt('M')), ShowDialog{gpus}),
       always(explain_kind_action.name, shifted(alt('J')), explain_next_kind),
       always(pin_costs_action.name, shifted(alt('K')), PinCosts{}),
       toggle("Costs beside steps and lines", shifted(alt('L')), &CostMeter::unasked)});
}

}  // namespace shadestep::ui
