#include "ui/handout/tree_svg.h"

#include <ranges>

#include "compiler/source/render.h"
#include "ui/tree/tree_painter.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

constexpr int narrowest_file = 560;
constexpr int file_margin = 16;
constexpr int prose_column = 7;  // Generous, for a font that is not known.
constexpr int prose_line = 20;

using HueNames = std::string (*)(TreeHue);

std::string page_colour(TreeHue hue) {
  constexpr std::array names{"text",   "muted",     "keyword", "type",  "function",
                             "number", "attribute", "faint",   "pane",  "border",
                             "added",  "removed",   "warning", "accent"};
  return fmt::format("var(--{})", names.at(static_cast<size_t>(hue)));
}

// Slides and paper are light, and their programs know no variables.
std::string file_colour(TreeHue hue) {
  const ImU32 colour = colour_of(light_palette(), hue);
  return fmt::format("#{:02x}{:02x}{:02x}", (colour >> IM_COL32_R_SHIFT) & 255U,
                     (colour >> IM_COL32_G_SHIFT) & 255U, (colour >> IM_COL32_B_SHIFT) & 255U);
}

Html plate_element(const PlateShape& plate, HueNames colour) {
  return Html(
      R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"{}{}/>)", plate.rect.min.x,
      plate.rect.min.y, plate.rect.width(), plate.rect.height(), plate.rounding, colour(plate.fill),
      plate.fill_percent < 100 ? Html(R"( fill-opacity="0.{:02}")", plate.fill_percent) : Html(),
      plate.border ? Html(R"( stroke="{}")", colour(*plate.border)) : Html());
}

Html line_element(const LineShape& line, HueNames colour) {
  std::string points;
  for (const TreePoint point : line.points) {
    points += fmt::format("{}{},{}", points.empty() ? "" : " ", point.x, point.y);
  }
  return line.is_filled
             ? Html(R"(<polygon points="{}" fill="{}"/>)", points, colour(line.hue))
             : Html(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>)", points,
                    colour(line.hue), fmt::format("{}", line.quarters / 4.0));
}

Html text_element(const TextShape& text, HueNames colour) {
  Html runs;
  for (const TextRun& run : text.runs) {
    runs += Html(R"(<tspan fill="{}">{}</tspan>)", colour(run.hue), run.text);
  }
  const bool is_small = text.face == TreeFace::small;
  return Html(R"(<text x="{}" y="{}"{}>{}</text>)", text.centre.x, text.centre.y + 4,
              text.face == TreeFace::code
                  ? Html()
                  : Html(R"( font-family="Inter, sans-serif" font-size="{}" font-weight="600")",
                         is_small ? 10 : 12),
              runs);
}

Html layer_elements(std::span<const ShapeLayer> layers, HueNames colour) {
  Html html;
  for (const ShapeLayer& layer : layers) {
    for (const PlateShape& plate : layer.plates) {
      html += plate_element(plate, colour);
    }
    for (const LineShape& line : layer.lines) {
      html += line_element(line, colour);
    }
    for (const TextShape& text : layer.texts) {
      html += text_element(text, colour);
    }
    html += Html("\n");
  }
  // A monospaced letter is three fifths of its size wide.
  return Html(
      R"(<g font-family="'JetBrains Mono', Menlo, Consolas, monospace" font-size="13.3" )"
      R"(text-anchor="middle" xml:space="preserve" style="font-variant-ligatures: none">{}</g>)",
      html);
}

std::vector<std::string> wrapped_prose(std::string_view text, size_t columns) {
  std::vector<std::string> lines;
  for (const auto word : std::views::split(text, ' ')) {
    if (lines.empty() || lines.back().size() + word.size() >= columns) {
      lines.emplace_back();
    }
    lines.back().append(lines.back().empty() ? "" : " ").append(word.begin(), word.end());
  }
  return lines;
}

// A file grows from the top down.
class TreeSheet {
 public:
  explicit TreeSheet(int width) : width_(width) {}

  void add_text(std::string_view text, int indent, int size, TreeHue hue) {
    const auto columns =
        static_cast<size_t>((width_ - indent - 2 * file_margin) * 13 / size / prose_column);
    for (const std::string& line : wrapped_prose(printable(replaced(text, "`", "")), columns)) {
      body_ += Html("<text x=\"{}\" y=\"{}\" font-size=\"{}\" fill=\"{}\">{}</text>\n",
                    file_margin + indent, top_ + size + 2, size, file_colour(hue), line);
      top_ += prose_line * size / 13;
    }
  }

  void add_picture(const TitledTrees& trees, const TreeLayout& layout) {
    top_ += prose_line / 2;
    body_ += line_element({{{file_margin, top_}, {width_ - file_margin, top_}}, TreeHue::folded},
                          file_colour);
    top_ += prose_line / 2;
    add_text(trees.title, 0, 13, TreeHue::muted);
    body_ += Html("<g transform=\"translate({} {})\">{}</g>\n", (width_ - layout.size.x) / 2, top_,
                  layer_elements(layout.layers, file_colour));
    top_ += layout.size.y;
    for (size_t i = 0; i < trees.picture.reasons.size(); ++i) {
      ShapeLayer badge;
      add_reason_badge(badge, {file_margin + 10, top_ + prose_line / 2}, i + 1);
      body_ += layer_elements({&badge, 1}, file_colour);
      add_text(trees.picture.reasons[i], 28, 13, TreeHue::text);
    }
  }

  std::string file(std::string_view title) const {
    return Html(
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg "
               "xmlns=\"http://www.w3.org/2000/svg\" "
               "width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" font-family=\"Inter, "
               "sans-serif\">\n"
               "<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"{3}\"/>\n{4}</svg>\n",
               width_, top_ + file_margin, printable(title), file_colour(TreeHue::page), body_)
        .markup();
  }

 private:
  int width_;
  int top_ = file_margin;
  Html body_;
};

}  // namespace

Html inline_tree_svg(const TreeLayout& layout, std::string_view classes, std::string_view title) {
  return Html(
      "<svg class=\"{0}\" viewBox=\"0 0 {1} {2}\" style=\"--width: {1}px\" role=\"img\" "
      "aria-label=\"{3}\">\n{4}</svg>",
      classes, layout.size.x, layout.size.y, title, layer_elements(layout.layers, page_colour));
}

std::string tree_svg_file(std::string_view heading, std::span<const TitledTrees> pictures,
                          std::string_view footnote) {
  std::vector<TreeLayout> layouts;
  int width = narrowest_file;
  for (const TitledTrees& each : pictures) {
    layouts.push_back(lay_out_trees(each.picture, TreeArrangement::side_by_side));
    width = std::max(width, layouts.back().size.x);
  }
  TreeSheet sheet(width);
  sheet.add_text(heading, 0, 18, TreeHue::text);
  for (size_t i = 0; i < pictures.size(); ++i) {
    sheet.add_picture(pictures[i], layouts[i]);
  }
  sheet.add_text(footnote, 0, 13, TreeHue::muted);
  return sheet.file(heading);
}

}  // namespace shadestep::ui::handout
