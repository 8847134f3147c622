// Tree diffs as SVG: a file by itself, or a part of a page.

#pragma once

#include <span>

#include "ui/handout/html.h"
#include "ui/tree/tree_layout.h"

namespace shadestep::ui::handout {

// It takes its colours from the page.
Html inline_tree_svg(const TreeLayout& layout, std::string_view classes, std::string_view title);

struct TitledTrees {
  std::string title;
  TreePicture picture;
};

// One below the other, each with its title and its reasons, and then `footnote`.
std::string tree_svg_file(std::string_view heading, std::span<const TitledTrees> pictures,
                          std::string_view footnote = "");

}  // namespace shadestep::ui::handout
