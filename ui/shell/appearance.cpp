#include "ui/shell/appearance.h"

#include <sstream>

#include "ui/data/run_data.h"
#include "ui/debugger/debugger.h"
#include "ui/inputs/input_files.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/model/window.h"
#include "ui/shell/docks.h"
#include "ui/shell/features.h"

namespace shadestep::ui {
namespace {

constexpr std::array tabbed_docks{Dock::code, Dock::side, Dock::list};

std::string names_of_shown(const Model& model) {
  std::string names;
  for (const Dock dock : tabbed_docks) {
    for (const PaneId pane : model.shown(dock)) {
      names.append(names.empty() ? "" : ",").append(pane.name);
    }
  }
  return names;
}

// A name that is unknown, repeated or one too many is passed over.
void show_named(Model& model, const std::string& names) {
  for (const Dock dock : tabbed_docks) {
    std::vector<PaneId> panes;
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, ',') && panes.size() < most_panes(dock);) {
      for (const PaneKind& kind : registry().all<PaneKind>()) {
        if (kind.id == PaneId{dock, name} && std::ranges::count(panes, kind.id) == 0) {
          panes.push_back(kind.id);
        }
      }
    }
    if (!panes.empty()) {
      model.show_together(std::move(panes));
    }
  }
}

void switch_second_pane(Model& model) {
  const PaneId current = model.current(Dock::code);
  model.filling.reset();
  if (model.shown(Dock::code).size() > 1) {
    return model.show_together({current});
  }
  const PaneId other = current == source_pane ? diff_pane : source_pane;
  model.show_together(current == source_pane ? std::vector{current, other}
                                             : std::vector{other, current});
}

bool shows_three_panes(const Model& model) {
  return model.get<Appearance>().lower_panes && model.shows(inputs_pane) &&
         model.shows(data_pane) && model.shows(trace_pane);
}

void switch_three_panes(Model& model) {
  model.show_together(shows_three_panes(model) ? std::vector{model.current(Dock::side)}
                                               : std::vector{trace_pane, inputs_pane, data_pane});
  model.filling.reset();
  model.get<Appearance>().lower_panes = true;
}

Command fill_window(const Model& model) {
  const Dock in_use = model.typing ? Dock::code : model.get<Appearance>().in_use;
  return FillWindow{model.current(model.filling.value_or(in_use))};
}

}  // namespace

bool Appearance::update() {
  const auto& progress = model_.get<lessons::LessonProgress>();
  const lessons::Page* page = progress.lesson() != nullptr ? &progress.page() : nullptr;
  if (!page_.changed(page) || page == nullptr) {
    return false;
  }
  const bool needs_side =
      page->opening.page_setup.side || (page->rest && page->rest->page_setup.side);
  return needs_side && !std::exchange(lower_panes, true);
}

void Appearance::adopt(const Settings& settings) {
  kept_ = settings;
  const PaneArrangement& arrangement = kept_.arrangement();
  light = kept_.light;
  welcomed = kept_.welcomed;
  text_scale = kept_.scale_for_task();
  lower_panes = arrangement.lower_panes;
  splits = arrangement.splits;
  model_.get<Steps>().explanation = arrangement.explanation;
  model_.get<Steps>().wgsl_share = splits.output;
  model_.filling.reset();
  show_named(model_, arrangement.panes);
}

void Appearance::start_with(const Settings& settings) {
  const PaneId code = model_.current(Dock::code);
  const PaneId side = model_.current(Dock::side);
  adopt(settings);
  for (const PaneId asked : {code, side}) {
    const auto& kinds = registry().all<PaneKind>();
    const auto first =
        std::ranges::find(kinds, asked.dock, [](const PaneKind& each) { return each.id.dock; });
    if (asked != first->id) {
      model_.show(asked);
    }
  }
}

Settings Appearance::settings() const {
  Settings now = kept_;
  now.light = light;
  now.welcomed = welcomed;
  now.scale_for_task() = text_scale;
  now.arrangement() = {names_of_shown(model_), model_.get<Steps>().explanation, lower_panes,
                       splits};
  now.arrangement().splits.output = model_.get<Steps>().wgsl_share;
  return now;
}

void Appearance::arrange_for(Task task) {
  Settings next = settings();
  next.task = task;
  in_use = Dock::code;
  adopt(next);
}

void Appearance::reset_arrangement() {
  Settings next = settings();
  Settings usual{.task = next.task};
  next.arrangement() = usual.arrangement();
  next.present_text_scale =
      next.task == Task::present ? usual.present_text_scale : next.present_text_scale;
  adopt(next);
}

Command place_pane(PaneId pane, PaneId slot) {
  return [pane, slot](Model& model) {
    std::vector<PaneId> panes;
    for (const PaneId each : model.shown(pane.dock)) {
      panes.push_back(each == slot ? pane : each == pane ? slot : each);
    }
    model.show_together(std::move(panes));
    model.show(pane);
  };
}

Command close_pane(PaneId pane) {
  return [pane](Model& model) {
    std::vector<PaneId> panes(model.shown(pane.dock).begin(), model.shown(pane.dock).end());
    std::erase(panes, pane);
    model.show_together(std::move(panes));
  };
}

void add_arrangements(Registry& registry) {
  registry.add_feature<Appearance>();
  std::vector<Action> actions;
  for (const Task task : {Task::explore, Task::debug, Task::present}) {
    const auto index = static_cast<size_t>(task);
    actions.push_back(always(arrange_actions.at(index).name, alt(static_cast<char>('7' + index)),
                             [task](Model& model) { model.get<Appearance>().arrange_for(task); }));
    actions.back().checked = [task](const Model& m) { return m.get<Appearance>().task() == task; };
  }
  actions.push_back(always("Reset this arrangement", alt('0'),
                           [](Model& model) { model.get<Appearance>().reset_arrangement(); }));
  registry.add_actions(Menu::view, -200, std::move(actions));
  registry.add_actions(
      Menu::view, -100,
      {{fill_window_action.name,
        {Key::f4},
        fill_window,
        [](const Model& m) { return m.filling.has_value(); }},
       {second_pane_action.name,
        {Key::f7},
        [](const Model&) { return Command(&switch_second_pane); },
        [](const Model& m) { return m.shown(Dock::code).size() > 1; }},
       {three_panes_action.name, shifted({Key::f7}),
        [](const Model&) { return Command(&switch_three_panes); }, shows_three_panes}});
}

}  // namespace shadestep::ui
