// What the window's panes show, as cards of a page.

#pragma once

#include "renderer/findings/frame_search.h"
#include "ui/debugger/debug_work.h"
#include "ui/handout/handout_writer.h"

namespace shadestep::ui::handout {

Html card(std::string_view title, const Html& body);
// A line of small print in a card, from text or from Html.
template <typename Words>
Html remark(const Words& words) {
  return Html("<p class=\"verdict\">{}</p>", words);
}
// The message, with its excerpt.
Html failure_card(std::string_view title, const Source& source, const Failure& failure);

// ---- Code

// The class that the page's style gives this colour.
std::string_view class_of(Ink ink);
// Each run of a colour is an element with this tag.
Html coloured(const CodeText& code, Span span, std::string_view tag = "i");
Html snippet(const CodeText& code);
// With line numbers, and `marked` picked out.
Html listing(const CodeText& code, Span marked = {});
// The line that a span begins on, with its number.
Html source_line(const Source& source, Span span);
// A pass's diff and its reasons, its example if it is idle, or the text of an output.
Html step_cards(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                DiscardMode discard);
Html output_card(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                 DiscardMode discard);

// ---- Results

Html captioned_picture(HandoutWriter& writer, const Picture& picture, std::string_view caption,
                       Detail detail = {});
// The same for a picture whose marks may be single pixels.
Html difference_picture(HandoutWriter& writer, const Picture& delta, std::string_view caption,
                        Detail detail = {});
// The picture, how it differs from the step before, and what the run left in buffers.
// With PreviewTab::after it leaves out the step before, which could give a lesson's answer away.
Html result_cards(HandoutWriter& writer, const Rendered& rendered,
                  PreviewTab pictures = PreviewTab::all, Detail detail = {});
// Each buffer as this step reads it, and as the host writes it where that differs.
Html layout_cards(const Plan& plan, size_t tree);
Html trace_card(const Recorded& recorded);
// `request` is that of the call which the page is about.
Html hazards_card(HandoutWriter& writer, const findings::FrameHazards& hazards,
                  const PlanRequest& request);

}  // namespace shadestep::ui::handout
