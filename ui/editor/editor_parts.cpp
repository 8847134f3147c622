// The editor's panes and actions.

#include <fmt/core.h>

#include "ui/editor/action_ids.h"
#include "ui/editor/file_tabs.h"
#include "ui/editor/first_view.h"
#include "ui/editor/line_search.h"
#include "ui/editor/lookups.h"
#include "ui/editor/problems_panel.h"
#include "ui/editor/renames.h"
#include "ui/editor/source_panel.h"
#include "ui/editor/suggestions.h"
#include "ui/steps/generated_texts.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {
namespace {

std::string source_text(const Model& model) {
  const TextBuffer& buffer = model.get<Files>().workspace.document().buffer();
  return buffer.selected().empty() ? buffer.text() : std::string(buffer.selected());
}

std::string problems_text(const Model& model) {
  std::string text;
  for (const Problem& problem : model.get<Problems>().list()) {
    const Severity severity = problem.is_label ? Severity::note : problem.severity;
    const std::string_view unless_error = severity == Severity::warning ? "warning" : "note";
    text += fmt::format("{}{}{}: {}\n", problem.place, problem.place.empty() ? "" : ": ",
                        severity == Severity::error ? "error" : unless_error, problem.message);
  }
  return text;
}

void count_problems_on(const Window& window, Tab& tab) {
  const size_t errors = window.get<Problems>().count(Severity::error);
  const size_t all = errors + window.get<Problems>().count(Severity::warning);
  tab.badge = all == 0 ? "" : std::to_string(all);
  tab.badge_colour = errors > 0 ? window.ui.colours.error : window.ui.colours.warning;
}

std::string why_no_problems(const Model& model) {
  const Problems& problems = model.get<Problems>();
  const std::string& status = problems.hazard_status();
  return !problems.list().empty() ? "" : status.empty() ? "No problems" : "No problems. " + status;
}

Command move_problem(const Model& model, int direction) {
  const size_t count = std::max<size_t>(model.get<Problems>().list().size(), 1);
  const size_t from = model.get<Problems>().shown().value_or(direction == 1 ? count - 1 : 0);
  return ShowProblem{(from + count + direction) % count};
}

Command next_file(const Model& model) {
  const Workspace& workspace = model.get<Files>().workspace;
  return ShowFile{(workspace.current() + 1) % workspace.file_count()};
}

Command join_offered_file(const Model& model) {
  for (const Problem& problem : model.get<Problems>().list()) {
    if (!problem.file_to_join.empty()) {
      return JoinFile{problem.file_to_join};
    }
  }
  return Announce{"No neighbouring file declares a name that the shader lacks."};
}

Action editor_key(std::string name, Chord chord) {
  return always(std::move(name), chord, in_order({PressKey{chord}, ShowSource{}}));
}

// Generated text is searched where it is shown.
Action search_key(std::string name, Chord chord) {
  return {std::move(name), chord, [chord](const Model& model) {
            return in_order({PressKey{chord}, !shows_generated_text(model)
                                                  ? Command(ShowSource{})
                                                  : assign(&Model::typing, chord == ctrl('F'))});
          }};
}

}  // namespace

void add_editor(Registry& registry) {
  registry.add_feature<FirstView>();
  registry.add_feature<Lookups>();
  registry.add_feature<Problems>();
  registry.add_feature<Renames>();
  registry.add_feature<Suggestions>();
  registry.add(PaneKind{source_pane, 20, ctrl('2'), make_pane<SourcePanel>, nullptr, source_text,
                        nullptr, ShowSource{}});
  registry.add(PaneKind{.id = problems_pane,
                        .rank = 20,
                        .chord = alt('P'),
                        .make = make_pane<ProblemsPanel>,
                        .text = problems_text,
                        .add_badge = count_problems_on,
                        .why_empty = why_no_problems});

  registry.add_actions(Menu::edit, 0,
                       {editor_key("Undo", ctrl('Z')), editor_key("Redo", ctrl('Y'))});
  registry.add_actions(
      Menu::edit, 100,
      {editor_key("Cut", ctrl('X')), always("Copy", ctrl('C'), PressKey{ctrl('C')}),
       editor_key("Paste", ctrl('V')), editor_key("Select all", ctrl('A')),
       editor_key("Comment or uncomment", ctrl('/'))});
  const ListDialog go_to_line{"Go to line", "Its number", search_lines, {680, 140}};
  registry.add_actions(
      Menu::edit, 200,
      {search_key("Find", ctrl('F')), search_key("Find next", {Key::f3}),
       editor_key("Replace", ctrl('H')), editor_key("Replace all", replace_all_key),
       editor_key("Go to definition", {Key::f12}),
       always("Go to line…", ctrl('G'), ShowDialog{go_to_line})});
  constexpr Chord ctrl_space{.key = Key::space, .ctrl = true};
  registry.add_actions(
      Menu::edit, 250,
      {always("Complete", ctrl_space, in_order({ShowSource{}, AskForCompletions{}})),
       always(call_help_action.name, shifted(ctrl_space),
              in_order({ShowSource{}, AskForCallHelp{}})),
       always("Rename…", {Key::f2}, in_order({ShowSource{}, StartRename{}}))});
  const ListDialog used_files{"Go to a used file", "Its name", search_used_files, {860, 420}};
  const ListDialog strings{"Choose a host file's shader", "Its name", search_strings, {680, 320}};
  registry.add_actions(
      Menu::edit, 300,
      {{"Next tab", {.key = Key::tab, .ctrl = true}, next_file},
       {close_tab_action.name, ctrl('W'),
        [](const Model& m) { return CloseFile{m.get<Files>().workspace.current()}; }},
       always(used_files_action.name, ctrl('U'), ShowDialog{used_files}),
       always("Choose a host file's shader…", alt('C'), ShowDialog{strings}),
       {"Join the file that declares a name", alt('J'), join_offered_file}});
  registry.add_actions(
      Menu::steps, 110,
      {{"Next problem", {Key::f8}, [](const Model& m) { return move_problem(m, 1); }},
       {"Previous problem", shifted({Key::f8}),
        [](const Model& m) { return move_problem(m, -1); }}});
}

}  // namespace shadestep::ui
