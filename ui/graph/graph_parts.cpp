// The Graph pane and its actions.

#include <fmt/core.h>

#include "compiler/graph/dot.h"
#include "ui/graph/graph_view.h"
#include "ui/steps/explanation.h"
#include "ui/steps/wgsl_listing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr ActionId graph_rows_action{"Blocks as WGSL, or as SPIR-V"};
constexpr ActionId graph_path_action{"Traced path in the graph"};
constexpr ActionId graph_changes_action{"Optimiser's changes in the graph"};

void switch_button(const Window& window, Rect& bar, std::string_view name, bool on,
                   ActionId action) {
  const std::array names{name};
  if (segments(window.ui, bar.cut_right(segments_width(window.ui, names) + window.ui.px(6)), names,
               on ? 0 : 1)) {
    window.act(action);
  }
  item_tooltip(window.ui, window.hint(action));
}

void choose_function(const Window& window, Rect box, const graph::PathCounts* counts) {
  const DrawnGraph& drawn = *window.get<Graphs>().drawn();
  const std::vector<graph::FlowGraph>& functions = drawn.step->listed.functions;
  if (!begin_dropdown(window.ui, "function", box, "fn " + functions[drawn.function].name)) {
    return;
  }
  for (size_t i = 0; i < functions.size(); ++i) {
    std::string detail = functions[i].is_entry_point ? "entry point, " : "";
    detail += counted(functions[i].blocks.size(), "block");
    detail += counts != nullptr ? fmt::format(", ran ×{}", (*counts)[i].blocks.front()) : "";
    if (choice(window.ui, functions[i].name, i == drawn.function, detail)) {
      window.send(ShowFunction{functions[i].name});
    }
  }
  ImGui::EndPopup();
}

class GraphPane {
 public:
  void draw(const Window& window, Rect area, Rect tools) {
    const Context& ui = window.ui;
    const Graphs& graphs = window.get<Graphs>();
    const DrawnGraph* drawn = graphs.drawn().get();
    const PathView path = graphs.path();
    draw_tools(window, tools.width() > ui.px(440) ? tools : header_bar(ui, area).inset(ui.px(6), 0),
               path);
    if (window.model.fills_window(graph_pane)) {
      auto [left, right] = split(ui, "wgsl|graph", area, Axis::across, wgsl_share_);
      draw_explanation(window, left);
      draw_notes(ui, left, drawn, path);
      draw_wgsl(window, left, drawn);
      area = right;
    } else {
      draw_notes(ui, area, drawn, path);
    }
    if (drawn == nullptr) {
      return empty_state(ui, area, "Laying out the graph…", "");
    }
    if (drawn->failure) {
      return empty_state(ui, area, "There is no graph", drawn->failure->message());
    }
    view_.draw(window, area, path.counts != nullptr ? &(*path.counts)[drawn->function] : nullptr);
  }

 private:
  // They take their room off the foot of the area.
  static void draw_notes(const Context& ui, Rect& area, const DrawnGraph* drawn,
                         const PathView& path) {
    if (!path.note.empty()) {
      draw_banner(ui, area, path.failed ? ui.colours.warning : ui.colours.accent, path.note);
    }
    if (drawn != nullptr && !drawn->changes.empty()) {
      draw_banner(ui, area, ui.colours.muted, "This pass: " + drawn->changes);
    }
  }

  // With nothing selected, it shows where the function begins.
  void draw_wgsl(const Window& window, Rect area, const DrawnGraph* drawn) {
    if (drawn == nullptr || !drawn->step) {
      return;
    }
    const PrintedStep& step = drawn->step->wgsl;
    const Selection& selection = window.get<Steps>().selection();
    const bool moved = wgsl_shown_.changed({drawn->step, drawn->function, selection.serial});
    if (moved) {
      wgsl_lit_ = related_spans(step.printed, selection.node);
    }
    if (moved && wgsl_lit_.empty()) {
      const graph::ListedModule& listed = drawn->step->listed;
      const Node function =
          listed.origin_of(listed.functions[drawn->function].blocks.front().first - 1);
      for (const Span span : related_spans(step.printed, function)) {
        wgsl_lit_.push_back({span.begin, span.begin});
      }
    }
    draw_wgsl_listing(window, area, step, wgsl_lit_, moved);
  }

  void draw_tools(const Window& window, Rect bar, const PathView& path) {
    const Context& ui = window.ui;
    const Graphs& graphs = window.get<Graphs>();
    const std::array<std::string_view, 2> forms{"WGSL", "SPIR-V"};
    if (const auto chosen = segments(ui, bar.cut_right(segments_width(ui, forms) + ui.px(6)), forms,
                                     graphs.shows_statements() ? 0 : 1)) {
      window.send(assign(&Graphs::statements, *chosen == 0));
    }
    item_tooltip(ui, window.hint(graph_rows_action));
    const std::array<std::string_view, 1> all{"Fit"};
    if (segments(ui, bar.cut_right(segments_width(ui, all) + ui.px(6)), all, 1)) {
      view_.fit();
    }
    item_tooltip(ui, "Show the whole graph (0)", "The wheel, + and - zoom. Drag to pan.");
    switch_button(window, bar, "Path", graphs.shows_path(), graph_path_action);
    if (window.get<Steps>().current().optimises()) {
      switch_button(window, bar, "Changes", graphs.changes, graph_changes_action);
    }
    if (graphs.drawn() && graphs.drawn()->step) {
      bar.cut_right(ui.px(6));
      choose_function(window, bar.cut_left(ui.px(240)), path.counts);
    }
  }

  GraphView view_;
  Watch<std::tuple<std::shared_ptr<const GraphedStep>, size_t, uint64_t>> wgsl_shown_;
  std::vector<Span> wgsl_lit_;
  float wgsl_share_ = 0.28F;
};

std::string graph_text(const Model& model) {
  const std::shared_ptr<const DrawnGraph>& drawn = model.get<Graphs>().drawn();
  return drawn && drawn->step && model.get<Steps>().lowered() != nullptr
             ? graph::to_dot({&drawn->step->listed.functions[drawn->function], 1})
             : "";
}

bool moves_in_graph(Chord chord) {
  return pans_graph(chord) || (chord.key == Key::tab && !chord.ctrl);
}

// From another tab, it shows the graph first.
Action in_graph(std::string name, Chord chord, const std::function<Command(const Graphs&)>& command,
                bool (*checked)(const Graphs&) = nullptr) {
  Action action{std::move(name), chord, [command](const Model& model) {
                  return in_order({ShowPane{graph_pane}, command(model.get<Graphs>())});
                }};
  if (checked != nullptr) {
    action.checked = [checked](const Model& model) { return checked(model.get<Graphs>()); };
  }
  return action;
}

}  // namespace

void add_graph(Registry& registry) {
  registry.add_feature<Graphs>();
  registry.add(PaneKind{.id = graph_pane,
                        .rank = 45,
                        .chord = ctrl('8'),
                        .make = make_pane<GraphPane>,
                        .explain_absence = explain_missing_steps,
                        .text = graph_text,
                        .takes = moves_in_graph});
  const auto send = [](const Command& command) {
    return [command](const Graphs& /*graphs*/) { return command; };
  };
  registry.add_actions(
      Menu::in_graph, 0,
      {in_graph("Next function", plain('Q'), send(MoveInGraph{MoveInGraph::By::function, 1})),
       in_graph("Previous function", shifted(plain('Q')),
                send(MoveInGraph{MoveInGraph::By::function, -1})),
       in_graph("Into the call, or unfold", plain('I'), send(OpenInGraph{})),
       in_graph(graph_rows_action.name, plain('S'),
                [](const Graphs& g) { return assign(&Graphs::statements, !g.shows_statements()); }),
       in_graph(
           graph_path_action.name, plain('Y'),
           [](const Graphs& g) { return Command(ShowPath{!g.shows_path()}); },
           [](const Graphs& g) { return g.shows_path(); }),
       in_graph(
           graph_changes_action.name, plain('D'),
           [](const Graphs& g) { return assign(&Graphs::changes, !g.changes); },
           [](const Graphs& g) { return g.changes; }),
       {"Graph fills the window", plain('Z'), [](const Model&) { return FillWindow{graph_pane}; },
        [](const Model& m) { return m.fills_window(graph_pane); }}});
}

}  // namespace shadestep::ui
