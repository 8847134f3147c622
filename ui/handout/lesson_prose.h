// A lesson's words, as markup: its passages, and a page's choices and hints.

#pragma once

#include <span>

#include "ui/handout/html.h"
#include "ui/lessons/lesson.h"

namespace shadestep::ui::handout {

Html passages_html(std::span<const lessons::Passage> passages);
// Each choice holds its verdict and its feedback, which show once it is ticked.
Html choices_html(const lessons::Page& page);
// Each opens to its words, and to the next.
Html hints_html(std::span<const lessons::Phrases> hints);

}  // namespace shadestep::ui::handout
