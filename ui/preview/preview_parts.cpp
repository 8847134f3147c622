// The preview's pane and actions.

#include <algorithm>

#include "ui/preview/action_ids.h"
#include "ui/preview/preview_panel.h"
#include "ui/steps/entries.h"

namespace shadestep::ui {
namespace {

Command next_entry(const Model& model) {
  std::vector<EntryChoice> entries = entry_choices(model);
  if (std::ranges::any_of(entries,
                          [](const EntryChoice& each) { return each.stage.has_value(); })) {
    std::erase_if(entries, [](const EntryChoice& each) { return !each.stage; });
  }
  if (entries.empty()) {
    return in_order({});
  }
  auto next = std::ranges::find(entries, chosen_entry(model), &EntryChoice::name);
  next = next == entries.end() || next + 1 == entries.end() ? entries.begin() : next + 1;
  return next->stage ? Command(SetEntry{next->name}) : CallFunction{next->name};
}

Command rewind(const Model& model) {
  Scene scene = model.get<Files>().scene;
  scene.clock.time = 0;
  scene.clock.frame = 0;
  return SetScene{std::move(scene)};
}

Command step_frame(const Model& model, bool back) {
  Scene scene = model.get<Files>().scene;
  Clock& clock = scene.clock;
  clock.delta_time = model.get<Preview>().state_lasts() ? clock.delta_time : Clock().delta_time;
  clock = at_frame(clock, back ? std::max(clock.frame, 1U) - 1 : clock.frame + 1);
  return in_order({Play{false}, SetScene{std::move(scene)}});
}

Command next_output(const Model& model) {
  const std::optional<Rendered>& rendered = model.get<Preview>().rendered();
  if (!rendered || !rendered->after.run || rendered->after.run->outputs.empty()) {
    return in_order({});
  }
  const std::vector<Output>& outputs = rendered->after.run->outputs;
  const auto current = static_cast<size_t>(
      output_in(*rendered->after.run, model.get<Preview>().output_view) - outputs.data());
  const size_t next = rendered->frame_texture.empty() ? current + 1 : current;
  return view_output(outputs[next % outputs.size()].name);
}

Command next_channel(const Model& model) {
  OutputView output_view = model.get<Preview>().output_view;
  output_view.channels = output_view.channels == Channels::alpha
                             ? Channels::rgb
                             : static_cast<Channels>(static_cast<int>(output_view.channels) + 1);
  return assign(&Preview::output_view, std::move(output_view));
}

// A second time, it goes back to the usual range.
Command fit_output_range(const Model& model) {
  OutputView output_view = model.get<Preview>().output_view;
  const std::optional<Rendered>& rendered = model.get<Preview>().rendered();
  if (!std::exchange(output_view.range, std::nullopt) && rendered &&
      rendered->after.output != nullptr) {
    const PictureView fitted = fit_range(rendered->after.output->texture, rendered->view);
    output_view.range = {fitted.low, fitted.high};
  }
  return assign(&Preview::output_view, std::move(output_view));
}

bool device_demotes(const Model& model) {
  return model.get<Steps>().machine.discard == DiscardMode::demote;
}

Command switch_discard(const Model& model) {
  Machine machine = model.get<Steps>().machine;
  machine.discard = device_demotes(model) ? DiscardMode::kill : DiscardMode::demote;
  return assign(&Steps::machine, std::move(machine));
}

Command allow_more_time(const Model& model) {
  Machine machine = model.get<Steps>().machine;
  machine.timeout *= 4;
  return assign(&Steps::machine, std::move(machine));
}

Action show_pictures(std::string name, char key, PreviewTab tab) {
  Action action = always(std::move(name), alt(key), assign(&Preview::tab, tab));
  action.checked = [tab](const Model& model) { return model.get<Preview>().tab == tab; };
  return action;
}

}  // namespace

void add_preview(Registry& registry) {
  registry.add_feature<Preview>();
  registry.add(PaneKind{.id = {Dock::preview, "Preview"}, .make = make_pane<PreviewPanel>});

  registry.add_actions(Menu::file, 110,
                       {always(save_picture_action.name, shifted(alt('S')),
                               ask_to_save("Save the picture as .png, .exr, .npy or .csv", ".png",
                                           with_path<SavePicture>))});
  registry.add_actions(Menu::steps, 300, {{"Next entry point", plain('E'), next_entry}});
  Action play = toggle(play_action.name, {Key::space}, &Preview::playing);
  play.command = [](const Model& m) { return Play{!m.get<Preview>().playing}; };
  registry.add_actions(
      Menu::run, 0,
      {play,
       {frame_on_action.name, plain('.'), [](const Model& m) { return step_frame(m, false); }},
       {frame_back_action.name, plain(','), [](const Model& m) { return step_frame(m, true); }},
       {rewind_action.name, plain('R'), rewind}});
  registry.add_actions(Menu::run, 100,
                       {always(run_again_action.name, ctrl('R'), RunAgain{}),
                        {more_time_action.name, shifted(ctrl('R')), allow_more_time},
                        always(cancel_action.name, ctrl('.'), Cancel{})});
  registry.add_actions(
      Menu::run, 200,
      {{"Next output", plain('O'), next_output},
       {"Next channel", plain('C'), next_channel},
       {"Fit the range to the values", plain('F'), fit_output_range,
        [](const Model& m) { return m.get<Preview>().output_view.range.has_value(); }}});
  registry.add_actions(
      Menu::run, 300,
      {{"Discard is the device's demote", plain('K'), switch_discard, device_demotes}});
  registry.add_actions(Menu::view, 100,
                       {show_pictures(all_pictures_action.name, '1', PreviewTab::all),
                        show_pictures(after_action.name, '2', PreviewTab::after),
                        show_pictures(before_action.name, '3', PreviewTab::before),
                        show_pictures(delta_action.name, '4', PreviewTab::delta)});
}

}  // namespace shadestep::ui
