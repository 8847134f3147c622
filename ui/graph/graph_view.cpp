#include "ui/graph/graph_view.h"

#include <fmt/core.h>

#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

graph::GraphBox box_of(const graph::GraphLayout& layout, GraphPlace place) {
  return place.row ? layout.row(place.block, *place.row) : layout.blocks[place.block];
}

std::optional<GraphPlace> place_at(const DrawnGraph& drawn, graph::GraphPoint point) {
  for (size_t block = 0; block < drawn.graph.blocks.size(); ++block) {
    if (drawn.layout.blocks[block].contains(point)) {
      const float row =
          std::floor((point.y - drawn.layout.row(block, 0).min.y) / graph::units::row);
      const size_t rows = drawn.graph.blocks[block].rows.size();
      return row < 0 || rows == 0 ? GraphPlace{block}
                                  : GraphPlace{block, std::min(static_cast<size_t>(row), rows - 1)};
    }
  }
  return std::nullopt;
}

const graph::FlowRow* row_at(const DrawnGraph& drawn, std::optional<GraphPlace> place) {
  return place && place->row ? &drawn.graph.blocks[place->block].rows[*place->row] : nullptr;
}

// The row may be shortened, and its ids are found again in the whole instruction.
InstructionHover hover_on(const DrawnGraph& drawn, const graph::FlowRow& row,
                          std::optional<uint32_t> column) {
  const std::string_view whole = drawn.instruction_text(row);
  const size_t offset = column ? offset_at_column(row.text, *column) : row.text.size();
  const size_t cut = row.text.find("…");
  if (offset >= row.text.size()) {
    return InstructionHover(whole);
  }
  const size_t next = row.text.find(' ', cut);
  return InstructionHover(
      whole, offset < next ? std::min(offset, cut) : offset - next + whole.find(' ', cut));
}

void explain_place(const Context& ui, const DrawnGraph& drawn, GraphPlace place) {
  constexpr size_t most_lines = 8;
  const graph::FlowRow* row = row_at(drawn, place);
  if (row == nullptr) {
    const graph::FlowBlock& block = drawn.graph.blocks[place.block];
    return tooltip(ui, fmt::format("`%{}`: {}", block.label, block.name), explain_block(block));
  }
  if (row->form == graph::FlowRow::Form::fold) {
    return tooltip(ui, "", "A click, or I, unfolds the block.");
  }
  std::string lines;
  for (size_t i = 0; i < std::min(row->instructions.size(), most_lines); ++i) {
    lines += fmt::format("{}`{}`", i == 0 ? "" : "\n", drawn.instruction_text(*row, i));
  }
  tooltip(ui, counted(row->instructions.size(), "instruction"),
          row->instructions.size() > most_lines ? lines + "\n…" : lines);
}

float overview_width(const Context& ui, Rect area, const graph::GraphBox& whole) {
  const float wanted = area.height() * whole.width() / whole.height();
  return std::round(std::min(std::max(wanted, ui.px(24)), area.width() / 9));
}

}  // namespace

void GraphView::aim(const Window& window, Rect area) {
  const Graphs& graphs = window.get<Graphs>();
  const DrawnGraph& drawn = *graphs.drawn();
  if (shown_.changed(
          {window.get<Files>().workspace.shader(), drawn.graph.name, drawn.request.statements})) {
    aim_ = Aim::opening;
  }
  camera_.view = area;
  if (aim_ == Aim::opening) {
    camera_.open(window.ui, drawn.layout);
  } else if (aim_ == Aim::whole) {
    camera_.fit(window.ui, drawn.layout.whole);
  }
  if (const auto focus = focus_.changed(graphs.focus_serial()) ? graphs.focus() : std::nullopt;
      focus && !camera_.shows_all_of(box_of(drawn.layout, *focus))) {
    camera_.reveal(box_of(drawn.layout, *focus));
    aim_ = Aim::free;
  }
}

void GraphView::take_keys(const Window& window) {
  if (ImGui::GetIO().WantTextInput) {
    return;
  }
  const float stride = window.ui.px(90);
  for (const auto& [chord, character] : window.ui.keys) {
    const bool is_plain = !chord.ctrl && !chord.alt;
    if (character == '+' || character == '=' || character == '-') {
      camera_.step_zoom(window.ui, character == '-' ? -1 : 1, camera_.view.centre());
      aim_ = Aim::free;
    } else if (character == '0') {
      fit();
    } else if (pans_graph(chord)) {
      const float sign = chord.key == Key::left || chord.key == Key::up ? 1 : -1;
      camera_.pan(chord.key <= Key::left ? ImVec2{sign * stride, 0} : ImVec2{0, sign * stride});
      aim_ = Aim::free;
    } else if (is_plain && chord.key == Key::tab) {
      window.send(MoveInGraph{MoveInGraph::By::row, chord.shift ? -1 : 1});
    } else if (is_plain && (chord.key == Key::page_down || chord.key == Key::page_up)) {
      window.send(MoveInGraph{MoveInGraph::By::block, chord.key == Key::page_up ? -1 : 1});
    }
  }
}

// Gives what is under the pointer.
std::optional<GraphPlace> GraphView::take_pointer(const Window& window, Rect area) {
  const ImGuiIO& io = ImGui::GetIO();
  const DrawnGraph& drawn = *window.get<Graphs>().drawn();
  const Touch touched = touch_area("graph", area, {window.ui.px(12), window.ui.px(12)});
  const float reach = window.ui.px(3);
  const bool is_drag = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > reach * reach;
  if (touched.held && is_drag) {
    camera_.pan(io.MouseDelta);
    aim_ = Aim::free;
    return std::nullopt;
  }
  if (!touched.hovered) {
    return std::nullopt;
  }
  if (io.MouseWheel != 0 && !io.KeyShift) {
    camera_.step_zoom(window.ui, io.MouseWheel > 0 ? 1 : -1, io.MousePos);
    aim_ = Aim::free;
  } else if (io.MouseWheel != 0 || io.MouseWheelH != 0) {
    camera_.pan({io.MouseWheelH * window.ui.px(60), io.MouseWheel * window.ui.px(60)});
    aim_ = Aim::free;
  }
  const std::optional<GraphPlace> place = place_at(drawn, camera_.under(io.MousePos));
  const graph::FlowRow* row = row_at(drawn, place);
  if (touched.clicked && !is_drag) {
    window.send(PointInGraph{place});
    if (row != nullptr && row->form == graph::FlowRow::Form::fold) {
      window.send(OpenInGraph{});
    }
  } else if (place && place == window.get<Graphs>().cursor() &&
             ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    window.send(OpenInGraph{});
  }
  return place;
}

void GraphView::draw_overview(const Context& ui, Rect strip, const GraphScene& scene) {
  fill(strip, ui.colours.bar);
  fill(strip.cut_left(ui.px(1)), ui.colours.border);
  GraphCamera map{strip.inset(ui.px(3), ui.px(3))};
  map.fit(ui, scene.drawn.layout.whole);
  paint_overview(ui, map, camera_, scene);
  if (touch_area("overview", strip, {ui.px(8), ui.px(8)}).held) {
    camera_.centre = map.under(ImGui::GetMousePos());
    aim_ = Aim::free;
  }
}

void GraphView::draw(const Window& window, Rect area, const graph::FlowCounts* counts) {
  const Context& ui = window.ui;
  const Graphs& graphs = window.get<Graphs>();
  const DrawnGraph& drawn = *graphs.drawn();
  const Pane pane("graph", area, false,
                  ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  aim(window, area);
  take_keys(window);
  // It lies over the graph, so that nothing moves when it comes.
  const bool has_overview = !camera_.shows_all_of(drawn.layout.whole);
  const Rect strip =
      area.cut_right(has_overview ? overview_width(ui, area, drawn.layout.whole) : 0);
  GraphScene scene{graphs, drawn, counts};
  scene.hovered = take_pointer(window, area);
  camera_.keep_near(drawn.layout.whole);

  // After a key, the cursor's instruction explains itself as one under the pointer does.
  const std::optional<GraphPlace> asked = ui.pointer_rests ? graphs.cursor() : scene.hovered;
  const graph::FlowRow* row = row_at(drawn, asked);
  if (row != nullptr && row->form == graph::FlowRow::Form::instruction) {
    const float x = ImGui::GetMousePos().x - text_left(camera_, drawn.layout, asked->block);
    const float column = x / graph::units::column / camera_.zoom;
    scene.instruction = hover_on(
        drawn, *row,
        ui.pointer_rests || x < 0 ? std::nullopt : std::optional(static_cast<uint32_t>(column)));
  } else if (scene.hovered) {
    explain_place(ui, drawn, *scene.hovered);
  }
  paint_graph(ui, camera_, scene);
  if (has_overview) {
    draw_overview(ui, strip, scene);
  }
  if (scene.instruction) {
    scene.instruction.explain(ui, area, camera_.on_screen(box_of(drawn.layout, *asked)).centre().y,
                              drawn.module_of(*row).listing.text);
  }
}

}  // namespace shadestep::ui
