#include "ui/shell/actions.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "renderer/examples.h"
#include "ui/debugger/debug_keys.h"
#include "ui/layout/layout_actions.h"
#include "ui/lessons/lesson_actions.h"
#include "ui/shell/settings.h"

namespace shadestep::ui {
namespace {

using Actions = std::vector<Action>;

constexpr Chord plain(char key) { return {letter(key)}; }
constexpr Chord ctrl(char key) { return {.key = letter(key), .ctrl = true}; }
constexpr Chord alt(char key) { return {.key = letter(key), .alt = true}; }
constexpr Chord shifted(Chord chord) { return {chord.key, chord.ctrl, true, chord.alt}; }

Action always(std::string_view menu, std::string name, Chord chord, const Command& command) {
  return {menu, std::move(name), chord, [command](const Model&) { return command; }};
}

Action grouped(Action action) {
  action.starts_group = true;
  return action;
}

template <typename Part>
Action show(std::string name, Chord chord, Part View::* part, Part value) {
  return {"View", std::move(name), chord,
          [=](const Model& model) {
            View view = model.state().view;
            view.lower_panes =
                view.lower_panes || std::is_same_v<Part, SideTab> || std::is_same_v<Part, ListTab>;
            return with(view, part, value);
          },
          [=](const Model& model) { return model.state().view.*part == value; }};
}

Action toggle(std::string name, Chord chord, bool View::* part) {
  return {"View", std::move(name), chord,
          [=](const Model& model) {
            return with(model.state().view, part, !(model.state().view.*part));
          },
          [=](const Model& model) { return model.state().view.*part; }};
}

Action dialog(std::string_view menu, std::string name, Chord chord, Dialog which) {
  return {menu, std::move(name), chord,
          [=](const Model& model) { return with(model.state().view, &View::dialog, which); }};
}

// A step of 0 goes back to the usual size.
Action scale_text(std::string name, Chord chord, float step) {
  return {"View", std::move(name), chord, [=](const Model& model) {
            const View& view = model.state().view;
            return with(view, &View::text_scale,
                        step == 0 ? 1.0F
                                  : std::clamp(view.text_scale + step, smallest_text_scale,
                                               largest_text_scale));
          }};
}

Command switch_current_pass(const Model& model) {
  if (model.lowered() == nullptr || model.stop().pass == nullptr) {
    return GoToStep{model.state().step};
  }
  return SwitchPass{model.stop().name, model.stop().switched_off()};
}

Command next_entry(const Model& model) {
  if (model.lowered() == nullptr) {
    return SetEntry{model.state().scene.entry};
  }
  const Program& program = model.lowered()->text->checked.program;
  const std::vector<Function> entries = program.entry_points();
  const auto current = std::ranges::find(entries, model.lowered()->plan.chosen().interface.name,
                                         [&](Function entry) { return program.name(entry); });
  const size_t next = (static_cast<size_t>(current - entries.begin()) + 1) % entries.size();
  return SetEntry{std::string(program.name(entries[next]))};
}

Command move_problem(const Model& model, int direction) {
  const size_t count = std::max<size_t>(model.problems().size(), 1);
  const size_t from = model.shown_problem().value_or(direction == 1 ? count - 1 : 0);
  return ShowProblem{(from + count + direction) % count};
}

// Selects the edit after, or before, the one that is selected.
Command move_edit(const Model& model, int direction) {
  if (model.lowered() == nullptr || !model.stop().applies_pass() ||
      model.step_view()->edits.empty()) {
    return Select{};
  }
  const std::vector<EditLine>& edits = model.step_view()->edits;
  const auto current = std::ranges::find(edits, model.selection().node, &EditLine::node);
  const size_t from = current == edits.end() && direction == 1
                          ? edits.size() - 1
                          : static_cast<size_t>(current - edits.begin());
  return Select{edits[(from + edits.size() + direction) % edits.size()].node()};
}

Command rewind(const Model& model) {
  Scene scene = model.state().scene;
  scene.clock.time = 0;
  scene.clock.frame = 0;
  return SetScene{std::move(scene)};
}

Command one_frame(const Model& model) {
  Scene scene = model.state().scene;
  Clock& clock = scene.clock;
  clock.delta_time = scene.each_frame ? clock.delta_time : Clock().delta_time;
  clock = at_frame(clock, clock.frame + 1);
  return SetScene{std::move(scene)};
}

Command next_output(const Model& model) {
  const std::optional<Rendered>& rendered = model.results().rendered;
  if (!rendered || rendered->after.output == nullptr) {
    return SetOutputView{model.state().output_view};
  }
  const std::vector<Output>& outputs = rendered->after.run->outputs;
  const auto current = static_cast<size_t>(
      output_in(*rendered->after.run, model.state().output_view) - outputs.data());
  return SetOutputView{{outputs[(current + 1) % outputs.size()].name}};
}

Command next_channel(const Model& model) {
  OutputView output_view = model.state().output_view;
  output_view.channels = output_view.channels == Channels::alpha
                             ? Channels::rgb
                             : static_cast<Channels>(static_cast<int>(output_view.channels) + 1);
  return SetOutputView{std::move(output_view)};
}

// A second time, it goes back to the usual range.
Command fit_output_range(const Model& model) {
  OutputView output_view = model.state().output_view;
  const std::optional<Rendered>& rendered = model.results().rendered;
  if (!std::exchange(output_view.range, std::nullopt) && rendered &&
      rendered->after.output != nullptr) {
    const PictureView fitted = fit_range(rendered->after.output->texture, rendered->view);
    output_view.range = {fitted.low, fitted.high};
  }
  return SetOutputView{std::move(output_view)};
}

bool device_demotes(const Model& model) {
  return model.state().machine.discard == DiscardMode::demote;
}

Command switch_discard(const Model& model) {
  Machine machine = model.state().machine;
  machine.discard = device_demotes(model) ? DiscardMode::kill : DiscardMode::demote;
  return SetMachine{std::move(machine)};
}

Command allow_more_time(const Model& model) {
  Machine machine = model.state().machine;
  machine.timeout *= 4;
  return SetMachine{std::move(machine)};
}

Actions file_menu() {
  return {
      always("File", "New", ctrl('N'), NewShader{}),
      dialog("File", "Open…", ctrl('O'), Dialog::open_shader),
      dialog("File", "Join a file in front…", ctrl('J'), Dialog::join_file),
      grouped(always("File", "Save", ctrl('S'), SaveShader{})),
      dialog("File", "Save as…", shifted(ctrl('S')), Dialog::save_shader),
      always("File", "Save inputs", alt('S'), SaveScene{}),
      dialog("File", "Save the picture…", shifted(alt('S')), Dialog::save_picture),
      dialog("File", "Export a page…", ctrl('E'), Dialog::export_page),
      grouped(always("File", "Quit", ctrl('Q'), Quit{})),
  };
}

Actions edit_menu() {
  const auto key = [](std::string name, Chord chord) {
    return always("Edit", std::move(name), chord, PressKey{chord});
  };
  return {
      key("Undo", ctrl('Z')),
      key("Redo", ctrl('Y')),
      grouped(key("Cut", ctrl('X'))),
      always("Edit", "Copy", ctrl('C'), PressKey{ctrl('C'), false}),
      key("Paste", ctrl('V')),
      key("Select all", ctrl('A')),
      key("Comment or uncomment", ctrl('/')),
      grouped(key("Find", ctrl('F'))),
      key("Find next", {Key::f3}),
      key("Go to definition", {Key::f12}),
      dialog("Edit", "Go to line…", ctrl('G'), Dialog::go_to_line),
      {"Edit",
       "Next joined file",
       {.key = Key::tab, .ctrl = true},
       [](const Model& m) {
         return ShowFile{(m.workspace().current() + 1) % m.workspace().file_count()};
       }},
  };
}

Actions examples_menu() {
  Actions actions;
  for (size_t i = 0; i < examples().size(); ++i) {
    const Chord chord = i < 9 ? plain(static_cast<char>('1' + i)) : Chord{};
    actions.push_back(always("Examples", std::string(examples()[i].title), chord, OpenExample{i}));
  }
  return actions;
}

Actions steps_menu() {
  Actions actions{
      always("Steps", "Next step", {Key::down}, MoveStep{1}),
      always("Steps", "Previous step", {Key::up}, MoveStep{-1}),
      always("Steps", "Next step, even if idle", shifted({Key::down}), MoveStep{1, false}),
      always("Steps", "Previous step, even if idle", shifted({Key::up}), MoveStep{-1, false}),
      always("Steps", "First step", {Key::home}, GoToStep{"source"}),
      always("Steps", "Last step", {Key::end}, GoToStep{"output"}),
      grouped({"Steps", "Next edit", plain('N'), [](const Model& m) { return move_edit(m, 1); }}),
      {"Steps", "Previous edit", shifted(plain('N')),
       [](const Model& m) { return move_edit(m, -1); }},
      {"Steps", "Next problem", {Key::f8}, [](const Model& m) { return move_problem(m, 1); }},
      {"Steps", "Previous problem", shifted({Key::f8}),
       [](const Model& m) { return move_problem(m, -1); }},
      always("Steps", "Select nothing", {Key::escape}, Select{}),
      grouped({"Steps", "Switch this pass on or off", plain('X'), switch_current_pass}),
      dialog("Steps", "Add a pass from another target…", plain('A'), Dialog::add_pass),
      grouped({"Steps", "Next entry point", plain('E'), next_entry}),
  };
  for (const auto& [target, key] : {std::pair(Target::vulkan, 'V'), std::pair(Target::glsl, 'G'),
                                    std::pair(Target::hlsl, 'H'), std::pair(Target::msl, 'M')}) {
    actions.push_back(
        always("Steps", "Target " + std::string(spelling(target)), plain(key), SetTarget{target}));
    actions.back().checked = [wanted = target](const Model& m) {
      return m.state().target() == wanted;
    };
  }
  return actions;
}

Actions run_menu() {
  return {
      {"Run",
       "Play",
       {Key::space},
       [](const Model& m) { return Play{!m.state().playing}; },
       [](const Model& m) { return m.state().playing; }},
      {"Run", "One frame", plain('.'), one_frame},
      {"Run", "Rewind", plain('R'), rewind},
      grouped(always("Run", "Run again", ctrl('R'), RunAgain{})),
      {"Run", "Allow more time", shifted(ctrl('R')), allow_more_time},
      always("Run", "Cancel", ctrl('.'), Cancel{}),
      grouped({"Run", "Next output", plain('O'), next_output}),
      {"Run", "Next channel", plain('C'), next_channel},
      {"Run", "Fit the range to the values", plain('F'), fit_output_range,
       [](const Model& m) { return m.state().output_view.range.has_value(); }},
      grouped(
          {"Run", "Discard is the device's demote", plain('K'), switch_discard, device_demotes}),
  };
}

Actions debug_menu() {
  Actions actions;
  for (const DebugAction& each : debug_actions()) {
    actions.push_back(always("Debug", std::string(each.name), each.chord, each.command));
  }
  return actions;
}

Actions view_menu() {
  return {
      show("Diff", ctrl('1'), &View::code, CodeTab::diff),
      {"View", "Source", ctrl('2'), [](const Model&) { return ShowSource{}; },
       [](const Model& m) { return m.state().view.code == CodeTab::source; }},
      show("Tree", ctrl('3'), &View::code, CodeTab::tree),
      show("Output", ctrl('4'), &View::code, CodeTab::output),
      show("Debug", ctrl('5'), &View::code, CodeTab::debug),
      show("Discard lab", ctrl('6'), &View::code, CodeTab::lab),
      show("Layout lab", ctrl('7'), &View::code, CodeTab::layout),
      grouped(show("All pictures", alt('1'), &View::preview, PreviewTab::all)),
      show("After", alt('2'), &View::preview, PreviewTab::after),
      show("Before", alt('3'), &View::preview, PreviewTab::before),
      show("Delta", alt('4'), &View::preview, PreviewTab::delta),
      grouped(show("Layout", alt('L'), &View::side, SideTab::layout)),
      show("Inputs", alt('I'), &View::side, SideTab::inputs),
      show("Data", alt('D'), &View::side, SideTab::data),
      show("Trace", alt('R'), &View::side, SideTab::trace),
      grouped(show("Edits", alt('E'), &View::list, ListTab::edits)),
      show("Problems", alt('P'), &View::list, ListTab::problems),
      show("Verify", alt('V'), &View::list, ListTab::verify),
      grouped(toggle("Explanation", alt('X'), &View::explanation)),
      toggle("Lower panes", alt('B'), &View::lower_panes),
      toggle("Light theme, or dark", alt('T'), &View::light),
      scale_text("Larger text", ctrl('='), 0.125F),
      scale_text("Smaller text", ctrl('-'), -0.125F),
      scale_text("Usual text size", ctrl('0'), 0),
  };
}

// Their buttons appear with the question, so they are in no menu.
Actions conflict_answers() {
  return {always("Changed on disk", "Keep your edits", alt('Y'), Keep::my_edits),
          always("Changed on disk", "Load the one on disk", alt('O'), Keep::disk_version)};
}

Actions help_menu() {
  return {dialog("Help", "Command palette", ctrl('P'), Dialog::palette),
          dialog("Help", "Keys", {Key::f1}, Dialog::keys)};
}

// The editor's own are those without Ctrl or Alt, but for the function keys.
bool edits_text(Chord chord) { return !chord.ctrl && !chord.alt && chord.key < Key::f1; }

// Left and right step as up and down do, and with Alt all four step from anywhere.
Chord usual_form(Chord chord) {
  if (chord.key >= Key::right && chord.key <= Key::up) {
    chord.alt = false;
    chord.key = chord.key == Key::right || chord.key == Key::down ? Key::down : Key::up;
  }
  return chord;
}

}  // namespace

std::span<const Action> all_actions() {
  static const Actions all = [] {
    Actions actions;
    for (const auto menu : {file_menu, edit_menu, examples_menu, lessons_menu, steps_menu, run_menu,
                            debug_menu, view_menu, layout_actions, help_menu, conflict_answers}) {
      std::ranges::move(menu(), std::back_inserter(actions));
    }
    return actions;
  }();
  return all;
}

const Action* action_for(Chord chord, bool typing) {
  if (chord.key == Key::none || (typing && edits_text(chord))) {
    return nullptr;
  }
  // Ctrl+Shift+P opens the palette elsewhere, and `+` is typed with Shift or has its own key.
  if (chord == shifted(ctrl('P')) || chord == shifted(ctrl('='))) {
    chord.shift = false;
  }
  chord = chord == ctrl('+') ? ctrl('=') : chord;
  const auto found = std::ranges::find(all_actions(), usual_form(chord), &Action::chord);
  return found != all_actions().end() ? &*found : nullptr;
}

const Action& action_named(std::string_view name) {
  const auto found = std::ranges::find(all_actions(), name, &Action::name);
  if (found == all_actions().end()) {
    throw std::logic_error("there is no action called " + std::string(name));
  }
  return *found;
}

Command use_device(const Model& model, const DeviceInfo& device) {
  Machine machine = model.state().machine;
  machine.runner.device = std::to_string(device.index);
  return SetMachine{std::move(machine)};
}

std::string hint_for(std::string_view name) {
  return std::string(name) + "  (" + chord_name(action_named(name).chord) + ")";
}

}  // namespace shadestep::ui
