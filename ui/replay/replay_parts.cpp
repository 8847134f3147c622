// What the window shows of a captured frame: the Verify pane's page that compares it with the
// browser, and the lines below the preview.

#include <fmt/core.h>
#include <imgui.h>

#include "renderer/frame/selection.h"
#include "ui/frame/call_remarks.h"
#include "ui/layout/layout_lab.h"
#include "ui/model/registry.h"
#include "ui/preview/line_to_click.h"
#include "ui/preview/preview_panel.h"
#include "ui/replay/browser_check.h"
#include "ui/replay/edit_patch.h"
#include "ui/verify/background_verifier.h"
#include "ui/verify/verify_pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/picture_box.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr std::string_view browser_page = "Browser";
constexpr ActionId browser_action{"Compare with the browser"};
constexpr ActionId warning_action{"Go to the next call with a warning"};
constexpr ActionId copy_edits_action{"Copy the edits as a patch"};

// Only a pane can reach the clipboard.
struct WantedCopy final : Feature {
  using Feature::Feature;
  std::string text;
};

void draw_compared_row(const Context& ui, Rect box, const replay::ComparedResource& resource) {
  const bool is_same = resource.likeness == replay::Likeness::same;
  const bool differs = resource.likeness == replay::Likeness::differs;
  box = box.inset(ui.px(8), 0);
  draw_icon(ui, box.cut_left(ui.px(24)),
            is_same   ? ui.colours.added
            : differs ? ui.colours.error
                      : ui.colours.muted,
            is_same   ? Icon::check
            : differs ? Icon::error
                      : Icon::info);
  box.cut_left(draw_text(ui.fonts.text, box, ui.colours.text, resource.name) + ui.px(10));
  draw_text(ui.fonts.small, box, ui.colours.muted,
            fmt::format("{}: {}", spelling(resource.likeness), resource.figures()));
}

class BrowserPage {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_pictures(const Context& ui, Rect& area, const ComparedPictures& pictures);

  Watch<const BrowserVerdict*> verdict_;
  size_t shown_ = 0;
  std::array<PictureBox, 3> boxes_;
  Zoom zoom_;
};

void BrowserPage::draw_pictures(const Context& ui, Rect& area, const ComparedPictures& pictures) {
  constexpr std::array names{"browser", "replay", "difference"};
  const float side = std::min(area.height(), area.width() / 6);
  boxes_.back().shows_marks = true;
  for (size_t i = pictures.size(); pictures[0] && i-- > 0;) {
    const Rect box = area.cut_right(side).inset(ui.px(3), ui.px(4));
    boxes_[i].draw(ui, names[i], box, pictures[i], zoom_);
    draw_picture_caption(ui, box, names[i]);
  }
}

void BrowserPage::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const BrowserCheck& check = window.get<BrowserCheck>();
  const BrowserVerdict* verdict = check.verdict();
  if (!check.is_captured()) {
    return empty_state(ui, area, "This is no captured frame",
                       "File > Capture a page takes one, with the browser's own results.");
  }
  if (verdict == nullptr || !verdict->comparison) {
    return empty_state(ui, area,
                       verdict == nullptr ? "Comparing with the browser…" : "The frame did not run",
                       verdict == nullptr ? "" : verdict->comparison.failure().message());
  }
  const replay::BrowserComparison& comparison = *verdict->comparison;
  const std::optional<replay::DifferingCall>& first = comparison.first;
  if (verdict_.changed(verdict) || shown_ >= comparison.resources.size()) {
    shown_ = first && verdict->pictures[first->resource][0] ? first->resource : 0;
  }
  const Scrolling scrolling(ui, "browser", area, axis_for(ui, area) == Axis::down ? ui.px(200) : 0,
                            ui.px(680));
  draw_pictures(ui, area,
                comparison.resources.empty() ? ComparedPictures{} : verdict->pictures[shown_]);

  std::string text = comparison.conclusion() + (first ? " " + first->why : "");
  if (has_edits(*window.get<Files>().recording(), window.get<Files>().scene)) {
    text += " That is without your edits.";
  }
  for (const std::string& sentence : window.get<Files>().recording()->frame.recorded->omitted) {
    text += " Not captured: " + sentence;
  }
  const float width = area.width() - ui.px(24);
  const Rect words = area.cut_top(draw_prose(ui, {}, width, 0, text) + ui.px(10));
  if (first) {
    const Touch touched = touch("first", words);
    item_tooltip(ui, "Click to go there.");
    shade_row(ui, words, false, touched.hovered);
    if (touched.clicked) {
      window.send(GoToDifferingCall{});
    }
  }
  draw_prose(ui, words.inset(ui.px(12), ui.px(6)).min, width, ui.colours.text, text);

  const Rows rows("compared", area, comparison.resources.size(), ui.px(22));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(ui, rows.box(index), index == shown_ && verdict->pictures[index][0], false);
    draw_compared_row(ui, rows.box(index), comparison.resources[index]);
  }
  if (const std::optional<size_t> index = rows.hovered()) {
    shown_ = rows.clicked() && verdict->pictures[*index][0] ? *index : shown_;
    if (const replay::Agreement& agreement = comparison.resources[*index].agreement;
        !agreement.first.empty()) {
      tooltip(
          ui, fmt::format("At {}", agreement.first),
          fmt::format("The browser has {}, and the replay {}.", agreement.theirs, agreement.ours));
    }
  }
}

Command go_to_warning(const Model& model, uint32_t choice) {
  const CallRemark& remark = *model.get<CallRemarks>().of(choice);
  if (remark.bytes.empty()) {
    return in_order({SelectRun{{choice, 0}}, Announce{remark.gaps.front()}});
  }
  LayoutChoices choices = model.get<LayoutLab>().choices;
  choices.item = remark.bytes.front().variable;
  choices.page = LayoutPage::bytes;
  return in_order({SelectRun{{choice, 0}}, assign(&LayoutLab::choices, std::move(choices)),
                   ShowPane{layout_lab_pane}});
}

Command go_to_next_warning(const Model& model) {
  const auto next = model.get<CallRemarks>().next_after(model.get<Calls>().selected().choice);
  return next ? go_to_warning(model, *next) : Announce{"No call has a warning"};
}

Command copy_edits(const Model& model) {
  const Files& files = model.get<Files>();
  const std::string patch =
      files.recording() ? edits_as_patch(*files.recording(), files.scene) : "";
  return patch.empty() ? Command(Announce{"No shader of a recording has been edited"})
                       : in_order({assign(&WantedCopy::text, patch),
                                   Announce{"Copied the edits as a patch"}});
}

void draw_replay_lines(const Window& window, Rect& area) {
  const Palette& colours = window.ui.colours;
  const Files& files = window.get<Files>();
  if (const std::string& text = window.get<WantedCopy>().text; !text.empty()) {
    ImGui::SetClipboardText(text.c_str());
    window.send(assign(&WantedCopy::text, std::string()));
  }
  if (files.recording() && has_edits(*files.recording(), files.scene) &&
      draw_line_to_click(window, area, Icon::copy, colours.accent,
                         "The frame runs with your edits. Copy them",
                         window.hint(copy_edits_action))) {
    window.act(copy_edits_action);
  }
  const BrowserVerdict* verdict = window.get<BrowserCheck>().verdict();
  if (verdict != nullptr && verdict->comparison && verdict->comparison->first &&
      draw_line_to_click(
          window, area, Icon::error, colours.error,
          "The browser's results differ, first in " +
              call_name(*verdict->comparison->frame, verdict->comparison->first->call),
          window.hint(browser_action))) {
    window.act(browser_action);
  }
  // The selected call's own, or else the next one.
  const CallRemarks& remarks = window.get<CallRemarks>();
  const uint32_t selected = window.get<Calls>().selected().choice;
  if (const std::optional<uint32_t> choice = remarks.next_after(selected - 1);
      choice && draw_line_to_click(window, area, Icon::warning, colours.warning,
                                   (choice == selected ? "" : fmt::format("Call {}: ", *choice)) +
                                       remarks.of(*choice)->sentences().front(),
                                   window.hint(warning_action))) {
    window.send(go_to_warning(window.model, *choice));
  }
}

}  // namespace

void add_replay(Registry& registry) {
  registry.add_feature<BrowserCheck>();
  registry.add_feature<WantedCopy>();
  registry.add(VerifyPage{browser_page, make_pane<BrowserPage>});
  registry.add(PreviewStrip{draw_replay_lines});
  registry.add_actions(Menu::edit, 110, {{copy_edits_action.name, shifted(alt('D')), copy_edits}});
  registry.add_actions(
      Menu::frame, 300,
      {{warning_action.name, shifted(plain('W')), go_to_next_warning},
       always(browser_action.name, shifted(alt('V')),
              in_order({assign(&VerifyChoice::page, browser_page), ShowPane{verify_pane}})),
       always("Go to the first call that differs", shifted(alt('F')), GoToDifferingCall{})});
}

}  // namespace shadestep::ui
