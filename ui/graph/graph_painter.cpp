#include "ui/graph/graph_painter.h"

#include <fmt/core.h>

#include "compiler/graph/graph_diff.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

using graph::FlowChange;

ImU32 construct_colour(const Palette& colours, std::optional<graph::ConstructKind> kind) {
  if (!kind) {
    return colours.muted;
  }
  return colours.ink(kind == graph::ConstructKind::loop      ? Ink::keyword
                     : kind == graph::ConstructKind::switch_ ? Ink::attribute
                                                             : Ink::type);
}

ImU32 change_colour(const Palette& colours, FlowChange change, ImU32 unchanged) {
  return std::array{unchanged, colours.added, colours.removed, colours.warning}.at(
      static_cast<size_t>(change));
}

bool overlap(Rect a, Rect b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

// Of a block or an edge. One that was removed has none.
std::optional<uint32_t> count_in(const graph::FlowCounts* counts,
                                 std::vector<uint32_t> graph::FlowCounts::* list, size_t index) {
  return counts != nullptr && index < (counts->*list).size() ? std::optional((counts->*list)[index])
                                                             : std::nullopt;
}

class GraphPainter {
 public:
  GraphPainter(const Context& ui, const GraphCamera& camera, const GraphScene& scene)
      : colours_(ui.colours),
        camera_(camera),
        scene_(scene),
        graph_(scene.drawn.graph),
        layout_(scene.drawn.layout),
        zoomed_(fonts_at(ui, camera.zoom)),
        fonts_(ui.fonts),
        ui_{ui.colours, fonts_, ui.textures, ui.scale} {
    const ZoomFonts& fonts = zoomed_ != nullptr ? *zoomed_ : ui.fonts.zoom.front();
    fonts_.code = fonts.code;
    fonts_.strong = fonts.strong;
  }

  void paint() {
    for (size_t i = 0; i < graph_.constructs.size(); ++i) {
      paint_construct(i);
    }
    for (size_t i = 0; i < graph_.edges.size(); ++i) {
      paint_edge(i);
    }
    for (size_t i = 0; i < graph_.blocks.size(); ++i) {
      paint_block(i);
    }
    for (size_t i = 0; zoomed_ != nullptr && i < graph_.edges.size(); ++i) {
      label_edge(i);
    }
  }

 private:
  float length(float units) const { return std::max(std::round(units * camera_.zoom), 1.0F); }
  // Dear ImGui draws a line that runs far off the screen badly, and slowly.
  Rect near_view(Rect box) const {
    const Rect limit = camera_.view.inset(-50, -50);
    return {{std::max(box.min.x, limit.min.x), std::max(box.min.y, limit.min.y)},
            {std::min(box.max.x, limit.max.x), std::min(box.max.y, limit.max.y)}};
  }

  void paint_construct(size_t index) {
    const Rect box = camera_.on_screen(layout_.constructs[index]);
    if (overlap(box, camera_.view)) {
      const ImU32 colour = construct_colour(colours_, graph_.constructs[index].kind);
      fill(near_view(box), tint(colour, 0.055F), length(8));
      outline(near_view(box), tint(colour, 0.4F), length(8));
    }
  }

  void stroke(std::span<const ImVec2> line, ImU32 colour, float width, bool dashed) {
    if (!dashed) {
      return list_.AddPolyline(line.data(), static_cast<int>(line.size()), colour, 0, width);
    }
    const float dash = std::max(length(4), 3.0F);
    float travelled = 0;
    for (size_t i = 1; i < line.size(); ++i) {
      const ImVec2 from = line[i - 1];
      const float size = std::hypot(line[i].x - from.x, line[i].y - from.y);
      const auto along = [&](float distance) {
        const float share = std::clamp(distance / size, 0.0F, 1.0F);
        return ImVec2{std::lerp(from.x, line[i].x, share), std::lerp(from.y, line[i].y, share)};
      };
      const float lead = std::fmod(travelled, 2 * dash);
      for (int nth = 0; size > 0 && static_cast<float>(nth) * 2 * dash - lead < size; ++nth) {
        const float start = static_cast<float>(nth) * 2 * dash - lead;
        if (start + dash > 0 && camera_.view.contains(along(start))) {
          list_.AddLine(along(start), along(start + dash), colour, width);
        }
      }
      travelled += size;
    }
  }

  ImU32 edge_colour(size_t index) const {
    const std::optional<uint32_t> count = count_in(scene_.counts, &graph::FlowCounts::edges, index);
    return change_colour(colours_, graph_.edges[index].change,
                         !count        ? colours_.muted
                         : *count != 0 ? colours_.accent
                                       : colours_.faint);
  }

  void paint_edge(size_t index) {
    const graph::EdgeRoute& route = layout_.edges[index];
    std::vector<ImVec2> line;
    Rect bounds{{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
    for (const graph::GraphPoint point : route.line) {
      const ImVec2 at = line.emplace_back(camera_.on_screen(point));
      bounds = {{std::min(bounds.min.x, at.x), std::min(bounds.min.y, at.y)},
                {std::max(bounds.max.x, at.x), std::max(bounds.max.y, at.y)}};
    }
    if (!overlap(bounds.inset(-length(8), -length(8)), camera_.view)) {
      return;
    }
    const bool taken = count_in(scene_.counts, &graph::FlowCounts::edges, index) > 0U;
    const ImU32 colour = edge_colour(index);
    stroke(line, colour, std::max((taken ? 2.8F : 1.3F) * camera_.zoom, taken ? 2.0F : 1.0F),
           graph_.edges[index].change == FlowChange::removed);
    list_.AddTriangleFilled(camera_.on_screen(route.arrow[0]), camera_.on_screen(route.arrow[2]),
                            camera_.on_screen(route.arrow[1]), colour);
  }

  // An edge that is a block's only way on has that block's count.
  void label_edge(size_t index) {
    const graph::FlowEdge& edge = graph_.edges[index];
    const std::optional<uint32_t> count = count_in(scene_.counts, &graph::FlowCounts::edges, index);
    std::string text = edge.label.empty() ? "" : std::string(sign_of(edge.change)) + edge.label;
    if (count > 0U && (!text.empty() || edge.back)) {
      text += fmt::format("{}×{}", text.empty() ? "" : " ", *count);
    }
    const graph::EdgeRoute& route = layout_.edges[index];
    const ImVec2 at = camera_.on_screen(route.label);
    const float width = text_width(fonts_.strong, text);
    const float left = std::round(route.label_on_left ? at.x - width : at.x);
    const float reach = fonts_.strong.size / 2;
    const Rect box{{left, at.y - reach}, {left + width + 1, at.y + reach}};
    if (!text.empty() && overlap(box, camera_.view)) {
      draw_text(fonts_.strong, box, edge_colour(index), text);
    }
  }

  void paint_block(size_t index) {
    const Rect whole = camera_.on_screen(layout_.blocks[index]);
    if (!overlap(whole, camera_.view)) {
      return;
    }
    const Rect box = near_view(whole);
    const graph::FlowBlock& block = graph_.blocks[index];
    const std::optional<uint32_t> count =
        count_in(scene_.counts, &graph::FlowCounts::blocks, index);
    const bool is_gone = block.change == FlowChange::removed;
    const ImU32 colour = change_colour(colours_, is_gone ? block.change : FlowChange::none,
                                       construct_colour(colours_, block.part_of));
    const float rounding = length(4);
    fill(box, colours_.pane, rounding);
    const Rect title = camera_.on_screen(layout_.title(index));
    list_.AddRectFilled(title.min, title.max, tint(colour, 0.17F), rounding,
                        block.rows.empty() ? 0 : ImDrawFlags_RoundCornersTop);
    for (size_t row = 0; row < block.rows.size(); ++row) {
      paint_row({index, row});
    }
    paint_title(index, title, colour, count);
    if (count == 0U || is_gone) {
      fill(box, tint(colours_.pane, is_gone ? 0.2F : 0.45F), rounding);
    }
    const ImU32 border = change_colour(
        colours_, block.change == FlowChange::changed ? FlowChange::none : block.change,
        count > 0U ? colours_.accent : colours_.faint);
    if (is_gone) {
      const std::array corners{box.min, ImVec2{box.max.x, box.min.y}, box.max,
                               ImVec2{box.min.x, box.max.y}, box.min};
      stroke(corners, border, ui_.scale, true);
    } else {
      list_.AddRect(box.min, box.max, border, rounding, 0, ui_.scale);
    }
    if (scene_.graphs.cursor() == GraphPlace{index}) {
      list_.AddRect(box.min, box.max, colours_.text, rounding, 0, ui_.px(2));
    }
  }

  void paint_title(size_t index, Rect title, ImU32 colour, std::optional<uint32_t> count) {
    const graph::FlowBlock& block = graph_.blocks[index];
    if (zoomed_ == nullptr) {
      // From afar the name is all that can be read, and it covers the first rows.
      Rect box = camera_.on_screen(layout_.blocks[index]).inset(2, 0);
      if (box.height() >= fonts_.strong.size &&
          box.width() > text_width(fonts_.strong, block.name)) {
        fill(Rect(box).cut_top(fonts_.strong.size + 1), colours_.pane);
        draw_text(fonts_.strong, box.cut_top(fonts_.strong.size + 1), colour, block.name);
      }
      return;
    }
    if (count) {
      const std::string text = fmt::format("×{}", *count);
      const Rect badge =
          title.cut_right(text_width(fonts_.strong, text) + length(12)).inset(length(2), length(2));
      fill(badge, *count != 0 ? colours_.accent : colours_.control, length(3));
      draw_text(fonts_.strong, badge, *count != 0 ? colours_.on_accent : colours_.text, text,
                Align::centre);
    }
    title.cut_left(length(graph::units::padding));
    if (block.change == FlowChange::added || block.change == FlowChange::removed) {
      draw_text(fonts_.code, title.cut_left(length(layout_.sign_width)),
                change_colour(colours_, block.change, 0), sign_of(block.change));
    }
    // As a line of code, so that a branch or a phi that names it can frame it.
    const CodeText label(fmt::format("%{}", block.label), Language::spirv);
    paint_code(title, title.min.x, label, label.line(0));
    title.cut_left(text_width(fonts_.code, label.text()) + length(6));
    draw_text(fonts_.strong, title, colour, block.name);
  }

  void paint_code(Rect row, float left, const CodeText& code, Span span) {
    const CodeLine line(ui_, {left, std::floor(row.centre().y - code_cell(ui_).y / 2)},
                        code.text(span), span.begin);
    if (code.language() == Language::spirv) {
      scene_.instruction.mark(ui_, line, code, span);
    }
    line.draw(code.inks(span));
  }

  void paint_row(GraphPlace place) {
    const Rect box = camera_.on_screen(layout_.row(place.block, *place.row)).inset(1, 0);
    if (!overlap(box, camera_.view)) {
      return;
    }
    const graph::FlowRow& row = graph_.blocks[place.block].rows[*place.row];
    const ImU32 changed = change_colour(colours_, row.change, 0);
    fill(box, tint(changed, zoomed_ != nullptr ? 0.13F : 0.5F));
    if (scene_.graphs.is_lit(row)) {
      fill(box, tint(colours_.selection, zoomed_ != nullptr ? 0.7F : 2));
    } else if (scene_.hovered == place) {
      fill(box, colours_.hover);
    }
    const float left = text_left(camera_, layout_, place.block);
    const float right = left + static_cast<float>(graph::columns_of(row.text)) *
                                   graph::units::column * camera_.zoom;
    if (zoomed_ == nullptr) {
      const float reach = box.height() / 5;
      return fill({{left, box.centre().y - reach}, {right, box.centre().y + reach}},
                  tint(colours_.faint, 0.7F));
    }
    draw_text(fonts_.code, {{left - length(layout_.sign_width + 2), box.min.y}, {left, box.max.y}},
              changed, sign_of(row.change));
    if (row.form == graph::FlowRow::Form::fold) {
      draw_text(fonts_.strong, {{left, box.min.y}, box.max}, colours_.muted, row.text);
    } else {
      paint_code(box, left, scene_.drawn.text, scene_.drawn.text_of(place.block, *place.row));
    }
    if (row.change == FlowChange::removed) {
      const float middle = std::floor(box.centre().y);
      fill({{left, box.min.y}, box.max}, tint(colours_.pane, 0.35F));
      fill({{left, middle}, {right, middle + 1}}, tint(changed, 0.7F));
    }
    if (scene_.graphs.cursor() == place) {
      outline(box, colours_.text, length(2));
    }
  }

  const Palette& colours_;
  const GraphCamera& camera_;
  const GraphScene& scene_;
  const graph::FlowGraph& graph_;
  const graph::GraphLayout& layout_;
  const ZoomFonts* zoomed_;
  Fonts fonts_;  // With those in place of the usual ones.
  Context ui_;
  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace

float text_left(const GraphCamera& camera, const graph::GraphLayout& layout, size_t block) {
  return camera.on_screen(layout.blocks[block]).min.x +
         std::round((graph::units::padding + layout.sign_width) * camera.zoom);
}

void paint_graph(const Context& ui, const GraphCamera& camera, const GraphScene& scene) {
  const CodeExcerpt pans;
  GraphPainter(ui, camera, scene).paint();
}

void paint_overview(const Context& ui, const GraphCamera& map, const GraphCamera& camera,
                    const GraphScene& scene) {
  const graph::FlowGraph& graph = scene.drawn.graph;
  for (size_t i = 0; i < graph.constructs.size(); ++i) {
    fill(map.on_screen(scene.drawn.layout.constructs[i]),
         tint(construct_colour(ui.colours, graph.constructs[i].kind), 0.15F));
  }
  for (size_t i = 0; i < graph.blocks.size(); ++i) {
    const bool ran = count_in(scene.counts, &graph::FlowCounts::blocks, i) > 0U;
    Rect box = map.on_screen(scene.drawn.layout.blocks[i]);
    box.max = {std::max(box.max.x, box.min.x + 1), std::max(box.max.y, box.min.y + 1)};
    fill(box, change_colour(ui.colours, graph.blocks[i].change,
                            ran ? ui.colours.accent : ui.colours.faint));
  }
  ImGui::PushClipRect(map.view.min, map.view.max, true);
  const Rect seen = map.on_screen({camera.under(camera.view.min), camera.under(camera.view.max)});
  fill(seen, ui.colours.related);
  outline(seen, ui.colours.text);
  ImGui::PopClipRect();
}

}  // namespace shadestep::ui
