// The layout lab. The side tab shows its byte map; the tab in the middle has room for all its
// pages.

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "compiler/layout/layout_text.h"
#include "ui/frame/call_remarks.h"
#include "ui/layout/pages.h"
#include "ui/preview/preview.h"
#include "ui/steps/explanation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

using namespace layouts;

// In the order of LayoutPage.
constexpr auto pages =
    std::to_array<std::string_view>({"Bytes", "Compare rules", "Check host", "Upload", "Generate"});

void choose_item(const Window& window, const LayoutItem& item) {
  LayoutChoices choices = window.get<LayoutLab>().choices;
  choices.item = item.key;
  choices.chosen_at = window.get<Steps>().step;
  choices.unfolded = LayoutChoices().unfolded;
  choices.length = 0;
  window.send(assign(&LayoutLab::choices, std::move(choices)));
}

std::string describe(const LayoutItem& item) {
  const std::string what =
      item.variable ? fmt::format("{} {}", spelling(item.space), item.type.name()) : "struct";
  return item.changed ? "changed · " + what : what;
}

void draw_item_choice(const LabWindow& lab, Rect box) {
  const Context& ui = lab.ui();
  const LayoutItem& shown = lab.item;
  place_control(box);
  if (begin_dropdown(ui, "item",
                     shown.variable ? shown.key + ": " + shown.type.name() : shown.title(),
                     box.width())) {
    for (const LayoutItem& item : lab.items.all) {
      if (choice(ui, item.key, &item == &shown, describe(item))) {
        choose_item(lab.window, item);
      }
    }
    ImGui::EndPopup();
  }
}

void explain_absence(const Window& window, Rect area, const LayoutItems& items) {
  if (!items.unresolved.empty()) {
    empty_state(
        window.ui, area, "No struct resolves",
        fmt::format("`{}` cannot be laid out. See Problems.", fmt::join(items.unresolved, "`, `")));
  } else if (items.has_steps || !explain_missing_steps(window, area)) {
    empty_state(window.ui, area, "No buffers or structs",
                "Those that the shader has at this step are laid out here, byte by byte.");
  }
}

std::span<const replay::ByteWarning> warnings_of_open_call(const Model& model) {
  const CallRemark* remark = model.get<CallRemarks>().of(model.get<Files>().scene.call);
  return remark != nullptr ? std::span(remark->bytes) : std::span<const replay::ByteWarning>();
}

void count_warnings_on(const Window& window, Tab& tab) {
  const size_t count = warnings_of_open_call(window.model).size();
  tab.badge = count == 0 ? "" : std::to_string(count);
  tab.badge_colour = window.ui.colours.warning;
}

std::string why_no_layout(const Model& model) {
  const Steps& steps = model.get<Steps>();
  if (steps.lowered() == nullptr || steps.outdated()) {
    return "";
  }
  const auto has_subjects = [&](const PlannedStage& stage) {
    const Program& program = stage.at(steps.current().tree).program;
    // This is asked in every frame, and a struct settles it at once.
    const auto is_struct = [](Node global) { return global.is(Kind::structure); };
    return stage.origin != StageOrigin::generated &&
           (std::ranges::any_of(program.globals(), is_struct) || !layout_subjects(program).empty());
  };
  return std::ranges::any_of(steps.lowered()->plan.stages, has_subjects) ? ""
                                                                         : "No buffers or structs";
}

struct LayoutPane {
  void draw(const Window& window, Rect area, Rect tools);
  void draw_compact(const Window& window, Rect area, Rect tools);

  // Brings all that is computed up to date. None if there is nothing to show.
  std::optional<LabWindow> prepare(const Window& window);
  bool renew_items(const Model& model);
  void follow_selection(const Window& window, const LayoutItem& shown);
  std::string text(const LabWindow& lab, LayoutPage page) const;

  Watch<std::tuple<std::shared_ptr<const Lowered>, std::shared_ptr<const CheckedText>, size_t>>
      listed;
  Watch<std::tuple<const LayoutItem*, LayoutChoices, size_t, uint64_t>> viewed;
  Watch<uint64_t> selection;
  LayoutItems items;
  LayoutView view;
  Blob bytes;

  BytesPage bytes_page;
  RulesPage rules_page;
  HostPage host_page;
  UploadPage upload_page;
  GeneratePage generate_page;
};

bool LayoutPane::renew_items(const Model& model) {
  const Compiled& compiled = model.get<Steps>().compiled();
  if (!listed.changed({compiled.lowered, compiled.text,
                       compiled.lowered ? model.get<Steps>().current_index() : 0})) {
    return false;
  }
  // A text with errors or no entry point has no steps of its own, but it does have structs. While
  // an error leaves them as they were, the last good steps stay up.
  const bool has_own_steps = compiled.lowered && !model.get<Steps>().outdated();
  items = compiled.text && !has_own_steps ? items_in(*compiled.text) : LayoutItems();
  if (has_own_steps || (compiled.lowered && !compiled.text->checked.valid &&
                        !has_new_layout(items, compiled.lowered->text->checked.program))) {
    items = items_at(*compiled.lowered, model.get<Steps>().current().tree,
                     model.get<Steps>().current().applies_pass());
  }
  return true;
}

// A buffer or struct that is picked in the code comes into view, unless it is part of what is
// there.
void LayoutPane::follow_selection(const Window& window, const LayoutItem& shown) {
  const Selection& selected = window.get<Steps>().selection();
  if (!selection.changed(selected.serial) || !selected.node || !items.has_steps) {
    return;
  }
  const LayoutItem* wanted = item_of(items, selected.node);
  const auto holds = [&](const Mapped& mapped) {
    return !wanted->variable &&
           std::ranges::count(mapped.map.fields, wanted->type, &Field::type) != 0;
  };
  if (wanted != nullptr && wanted != &shown && !holds(view.now) &&
      !(view.before && holds(*view.before))) {
    choose_item(window, *wanted);
  }
}

std::optional<LabWindow> LayoutPane::prepare(const Window& window) {
  const Model& model = window.model;
  const bool relisted = renew_items(model);
  const std::span<const replay::ByteWarning> warnings = warnings_of_open_call(model);
  LayoutChoices choices = window.get<LayoutLab>().choices;
  if (!warnings.empty() && std::ranges::count(items.all, choices.item, &LayoutItem::key) == 0) {
    choices.item = warnings.front().variable;
  }
  const LayoutItem* item = item_to_show(items, choices, model.get<Steps>().step);
  if (item == nullptr) {
    return std::nullopt;
  }
  const std::optional<Rendered>& rendered = model.get<Preview>().rendered();
  bytes = rendered ? current_bytes(items, *item, *rendered) : Blob();
  const bool renewed = viewed.changed({item, window.get<LayoutLab>().choices, bytes.size(),
                                       window.get<CallRemarks>().serial()}) ||
                       relisted;
  if (renewed) {
    view = view_layout(items, *item, window.get<LayoutLab>().choices, bytes.size());
    mark_host_bytes(view, *item, warnings);
  }
  follow_selection(window, *item);
  return LabWindow{window, items, *item, view, bytes.bytes(), renewed};
}

std::string LayoutPane::text(const LabWindow& lab, LayoutPage page) const {
  switch (page) {
    case LayoutPage::rules:
      return comparison_text(lab.item);
    case LayoutPage::host:
      return host_page.text();
    case LayoutPage::upload:
      return upload_page.text();
    case LayoutPage::generate:
      return generate_page.text();
    default:
      return layout_text(lab.item, view.options, lab.item.facts);
  }
}

void LayoutPane::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const std::optional<LabWindow> lab = prepare(window);
  if (!lab) {
    return explain_absence(window, area, items);
  }
  const LayoutPage page = lab->choices().page;
  if (transcribing()) {
    replace_transcript(text(*lab, page));
  }
  if (icon_button(ui, tools.cut_right(ui.px(28)), Icon::copy, "Copy this page as text")) {
    ImGui::SetClipboardText(text(*lab, page).c_str());
  }
  Rect bar = area.cut_top(ui.px(38)).inset(ui.px(10), 0);
  const bool has_segments = bar.width() > segments_width(ui, pages) + ui.px(200);
  const Rect chooser = bar.cut_right(has_segments ? segments_width(ui, pages) : ui.px(132));
  bar.cut_right(ui.px(8));
  if (const std::optional<size_t> chosen =
          segments(ui, chooser, pages, static_cast<size_t>(page))) {
    lab->choose(&LayoutChoices::page, static_cast<LayoutPage>(*chosen));
  }
  draw_item_choice(*lab, bar.cut_left(ui.px(320)));
  const Scrolling scrolling(ui, "page", area, ui.px(axis_for(ui, area) == Axis::down ? 460 : 260),
                            ui.px(page == LayoutPage::rules ? 640 : 380));
  const Rect line = area.cut_top(ui.px(30)).inset(ui.px(10), 0);
  area.cut_top(ui.px(3));
  switch (page) {
    case LayoutPage::bytes:
      return bytes_page.draw(*lab, area, line);
    case LayoutPage::rules:
      return rules_page.draw(*lab, area, line);
    case LayoutPage::host:
      return host_page.draw(*lab, area, line);
    case LayoutPage::upload:
      return upload_page.draw(*lab, area, line);
    case LayoutPage::generate:
      return generate_page.draw(*lab, area, line);
  }
}

void LayoutPane::draw_compact(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const std::optional<LabWindow> lab = prepare(window);
  if (!lab) {
    return explain_absence(window, area, items);
  }
  if (icon_button(ui, tools.cut_right(ui.px(28)), Icon::copy, "Copy the layout as text")) {
    ImGui::SetClipboardText(text(*lab, LayoutPage::bytes).c_str());
  }
  if (transcribing()) {
    replace_transcript(text(*lab, LayoutPage::bytes));
  }
  area.cut_top(ui.px(4));
  Rect bar = area.cut_top(ui.px(30)).inset(ui.px(10), 0);
  if (tool_button(ui, bar, "Open lab")) {
    window.send(ShowPane{layout_lab_pane});
  }
  item_tooltip(ui, window.hint(layout_lab_pane),
               "The table, other languages' rules, and the host's struct.");
  draw_item_choice(*lab, bar);
  bytes_page.draw_compact(*lab, area);
}

DrawPane make_compact_pane() {
  return std::bind_front(&LayoutPane::draw_compact, std::make_shared<LayoutPane>());
}

}  // namespace

void add_layout(Registry& registry) {
  registry.add_feature<LayoutLab>();
  registry.add(PaneKind{.id = layout_pane,
                        .rank = 10,
                        .chord = alt('L'),
                        .make = make_compact_pane,
                        .add_badge = count_warnings_on,
                        .why_empty = why_no_layout});
  registry.add(PaneKind{layout_lab_pane, 70, ctrl('7'), make_pane<LayoutPane>});
  // In the order of LayoutPage.
  constexpr std::array names{"See every byte", "Compare layout rules", "Check the host's struct",
                             "Follow an upload", "Generate host code"};
  for (size_t page = 0; page < names.size(); ++page) {
    const auto turn = [page](Model& model) {
      model.get<LayoutLab>().choices.page = static_cast<LayoutPage>(page);
      model.show(layout_lab_pane);
    };
    registry.add_actions(Menu::in_layout_lab, 0,
                         {always(names[page], shifted(alt(static_cast<char>('1' + page))), turn)});
  }
}

}  // namespace shadestep::ui
