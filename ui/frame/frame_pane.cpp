#include "ui/frame/frame_pane.h"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "renderer/scene/recorded_frame.h"
#include "ui/files/action_ids.h"
#include "ui/frame/action_ids.h"
#include "ui/frame/call_edits.h"
#include "ui/frame/call_remarks.h"
#include "ui/frame/thumbnails.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/shrink.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr float label_line_units = 19;
constexpr float summary_units = 15;
constexpr float call_margin_units = 8;
constexpr const char* call_menu = "call";

Icon icon_of(std::string_view kind) {
  constexpr std::array<std::pair<std::string_view, Icon>, 3> icons{
      {{"dispatch", Icon::grid}, {"copy", Icon::copy}, {"clear", Icon::eraser}}};
  const auto found = std::ranges::find(icons, kind, [](const auto& each) { return each.first; });
  return found != icons.end() ? found->second : Icon::triangle;
}

std::string_view shown_label(const ListedCall& call) {
  return std::string_view(call.label).substr(call.hidden);
}

// The longest label may wrap, onto at most four lines.
float call_row_height(const Window& window, float pane_width) {
  const Context& ui = window.ui;
  std::string_view longest;
  for (const ListedCall& call : window.get<Calls>().listed()) {
    longest = std::ranges::max(longest, shown_label(call), {}, &std::string_view::size);
  }
  // The switch, the thumbnail, an icon and the scroll bar take the rest.
  const float width = std::max(pane_width - ui.px(128), ui.px(40));
  const float line = ui.px(label_line_units);
  return std::min(fitted_height(ui, ui.fonts.strong, width, longest, line), 4 * line + ui.px(4)) +
         ui.px(summary_units + call_margin_units);
}

void draw_frame_header(const Window& window, Rect header) {
  const Context& ui = window.ui;
  action_icon(window, header.cut_right(ui.px(26)), Icon::plus, add_call_action);
  if (const Files& files = window.get<Files>(); files.scene.frame && files.inputs_unsaved()) {
    if (icon_button(ui, header.cut_right(ui.px(26)), Icon::download,
                    "The frame has unsaved changes. " + window.hint(save_inputs_action), true)) {
      window.act(save_inputs_action);
    }
  }
  header.cut_right(ui.px(4));
  constexpr std::array<std::string_view, 2> names{"Call", "Final"};
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  if (!rendered || !rendered->is_lone_shader) {
    const Rect box = header.cut_right(segments_width(ui, names));
    const bool is_final = window.get<Preview>().showing != Showing::call;
    if (const auto clicked = segments(ui, box, names, is_final ? 1 : 0)) {
      window.send(
          assign(&Preview::showing, *clicked == 1 ? Showing::final_picture : Showing::call));
    }
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) &&
        box.contains(ImGui::GetMousePos())) {
      tooltip(ui, window.hint(final_picture_action),
              "The preview shows what the selected call wrote, or how the frame ends. Either way, "
              "that call is at the selected step.");
    }
  }
  draw_text(ui.fonts.strong, header.inset(ui.px(7), 0), ui.colours.text, "Frame");
}

void draw_call_switch(const Context& ui, Rect place, bool off, bool hovered) {
  const ImVec2 centre{std::round(place.centre().x), std::round(place.centre().y)};
  const Rect box = Rect{centre, centre}.inset(-ui.px(7), -ui.px(7));
  if (off) {
    outline(box, hovered ? ui.colours.accent : ui.colours.warning, ui.px(3));
  } else {
    fill(box, tint(ui.colours.accent, hovered ? 0.4F : 0.18F), ui.px(3));
    draw_icon(ui, box, ui.colours.accent, Icon::check);
  }
}

// `draw into shadow_map`.
std::string summary_of(const CallChoice& choice, const ListedCall& call) {
  if (choice.off) {
    return "switched off";
  }
  if (call.kind.empty()) {
    return choice.once ? "only in frame 0" : "";
  }
  // Which of a pair it writes changes with each run.
  const std::string target =
      choice.swap.empty() ? call.target : choice.swap[0][0] + " ↔ " + choice.swap[0][1];
  return fmt::format("{}{}{}", choice.once ? "once: " : "", call.kind,
                     target.empty() ? "" : " → " + target);
}

// Takes its room off the right of the row, and says whether the pointer is on it.
bool draw_runs_button(const Window& window, Rect& box, uint32_t choice, bool row_hovered) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  const uint32_t runs = calls.choices()[choice].repeat;
  const CallRun selected = calls.selected();
  const bool unfolded = calls.is_unfolded(choice);
  const std::string text = selected.choice == choice && !unfolded
                               ? fmt::format("{} of {}", selected.repeat + 1, runs)
                               : fmt::format("×{}", runs);
  Rect button = box.cut_right(text_width(ui.fonts.small, text) + ui.px(26)).inset(0, ui.px(9));
  const bool hovered = row_hovered && button.contains(ImGui::GetMousePos());
  fill(button, hovered ? ui.colours.control_hovered : ui.colours.control, ui.px(4));
  draw_icon(ui, button.cut_right(ui.px(19)), ui.colours.muted,
            unfolded ? Icon::chevron_up : Icon::chevron_down);
  draw_text(ui.fonts.small, button, ui.colours.text, text, Align::right);
  box.cut_right(ui.px(4));
  return hovered;
}

void draw_call_words(const Window& window, Rect box, const CallRow& row, bool selected,
                     bool failed) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  const CallChoice& choice = calls.choices()[row.run.choice];
  const ListedCall& call = calls.listed()[row.run.choice];
  const Font& font = selected ? ui.fonts.strong : ui.fonts.text;
  if (row.is_one_run) {
    draw_text(font, box, ui.colours.text, fmt::format("run {}", row.run.repeat + 1));
    return;
  }
  box = box.inset(0, ui.px(3));
  const Rect name = box.cut_top(box.height() - ui.px(summary_units));
  const ImU32 colour = choice.off ? ui.colours.faint : ui.colours.text;
  if (fitted_height(ui, font, name.width(), shown_label(call), 0) <= name.height() + ui.px(2)) {
    draw_fitted(ui, font, name, colour, shown_label(call));
  } else {
    draw_text(font, name, colour, shown_label(call));
  }
  if (const CallRemark* remark = window.get<CallRemarks>().of(row.run.choice);
      remark != nullptr && !failed && !choice.off) {
    draw_text(ui.fonts.small, box, ui.colours.warning,
              replaced(remark->sentences().front(), "`", ""));
    return;
  }
  std::string summary = summary_of(choice, call);
  // A narrow row has room only for what the call writes.
  if (const size_t arrow = summary.find("→");
      arrow != std::string::npos && text_width(ui.fonts.small, summary) > box.width() * 1.1F) {
    summary.erase(0, arrow);
  }
  draw_text(ui.fonts.small, box,
            failed       ? ui.colours.error
            : choice.off ? ui.colours.warning
                         : ui.colours.muted,
            failed            ? calls.failure()->message
            : choice.recorded ? fmt::format("{} · {}", row.run.choice, summary)
                              : summary);
}

void draw_group_heading(const Window& window, const Rows& rows, size_t index) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  const CallRow& row = calls.rows()[index];
  const std::span<const std::string> path = calls.listed()[row.run.choice].group;
  const bool is_open =
      index + 1 < calls.rows().size() && calls.rows()[index + 1].run.choice == row.run.choice;
  Rect box = rows.box(index).inset(ui.px(5), ui.px(1));
  fill(box, rows.hovered() == index ? ui.colours.hover : ui.colours.bar, ui.px(5));
  draw_icon(ui, box.cut_left(ui.px(30)), ui.colours.muted,
            is_open ? Icon::chevron_down : Icon::chevron_right);
  if (const auto marked = window.get<CallRemarks>().next_after(row.run.choice - 1);
      marked && *marked - row.run.choice < row.group_size) {
    draw_icon(ui, box.cut_right(ui.px(24)), ui.colours.warning, Icon::warning);
  }
  box = box.inset(0, ui.px(3));
  draw_text(ui.fonts.strong, box.cut_top(ui.px(19)), ui.colours.muted, path.back());
  draw_text(ui.fonts.small, box, ui.colours.faint,
            fmt::format("{}{}{}", counted(row.group_size, "call"), path.size() > 1 ? " in " : "",
                        fmt::join(path.first(path.size() - 1), " › ")));
  if (rows.clicked() == index) {
    window.send(FoldGroup{row.run.choice});
  }
}

// All that the application and the recorder said of it.
void describe_recorded_call(const Window& window, uint32_t choice) {
  const Shared<FrameScene>& frame = window.get<Files>().scene.frame;
  if (!frame || !frame->recorded || choice >= frame->calls->size()) {
    return;
  }
  const CallNotes& notes = notes_of(*frame, choice);
  const CallRemark* remark = window.get<CallRemarks>().of(choice);
  std::vector<std::string> lines =
      remark != nullptr ? remark->sentences() : std::vector<std::string>();
  if (!notes.group.empty()) {
    lines.push_back(fmt::format("In {}", fmt::join(notes.group, " › ")));
  }
  for (const std::string& marker : notes.markers) {
    lines.push_back("After the marker " + marker);
  }
  for (size_t group = 0; group < notes.bind_groups.size(); ++group) {
    if (!notes.bind_groups[group].empty()) {
      lines.push_back(fmt::format("`@group({})` is {}", group, notes.bind_groups[group]));
    }
  }
  tooltip(window.ui, fmt::format("Call {}: {}", choice, window.get<Calls>().listed()[choice].label),
          fmt::format("{}", fmt::join(lines, "\n")));
}

void draw_call_menu(const Window& window) {
  if (!ImGui::BeginPopup(call_menu)) {
    return;
  }
  for (const Action& action : window.registry.all<Action>()) {
    if (action.menu == Menu::frame && action.rank == call_edits_rank &&
        menu_item(action.name, action.chord)) {
      window.send(action.command(window.model));
    }
  }
  ImGui::EndPopup();
}

}  // namespace

// Says whether the pointer is on a picture, which it then enlarges.
bool FramePane::draw_thumbnail(const Window& window, Rect box, const CallRow& row) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  const std::shared_ptr<const Picture> picture =
      calls.choices()[row.run.choice].off ? nullptr : window.get<Thumbnails>().of(row.run);
  if (!picture) {
    fill(box, tint(ui.colours.control, 0.6F), ui.px(3));
    draw_icon(ui, box, ui.colours.muted, icon_of(calls.listed()[row.run.choice].kind));
    return false;
  }
  const ImVec2 whole{static_cast<float>(picture->width), static_cast<float>(picture->height)};
  const float scale = std::min(box.width() / whole.x, box.height() / whole.y);
  const ImVec2 size{std::max(std::round(whole.x * scale), 1.0F),
                    std::max(std::round(whole.y * scale), 1.0F)};
  std::shared_ptr<const Picture>& small = shrunk_[picture];
  small = small ? small : shrunk_before_[picture];
  if (!small || small->width != static_cast<uint32_t>(size.x)) {
    small = std::make_shared<Picture>(
        shrink(*picture, static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)));
  }
  const ImVec2 corner{std::round(box.centre().x - size.x / 2),
                      std::round(box.centre().y - size.y / 2)};
  const Rect placed{corner, {corner.x + size.x, corner.y + size.y}};
  // While the frame plays, they are of the moment when it last stood still.
  ImGui::GetWindowDrawList()->AddImage(
      ui.textures.texture(small), placed.min, placed.max, {0, 0}, {1, 1},
      tint(IM_COL32_WHITE, window.get<Preview>().playing ? 0.4F : 1));
  outline(placed, ui.colours.border);
  const bool hovered = !ui.pointer_rests && !dragged_ && ImGui::IsWindowHovered() &&
                       box.contains(ImGui::GetMousePos());
  if (hovered) {
    const float large = ui.px(160) / std::max(whole.x, whole.y);
    ImGui::BeginTooltip();
    ImGui::Image(ui.textures.texture(picture), {whole.x * large, whole.y * large});
    ImGui::EndTooltip();
  }
  return hovered;
}

void FramePane::draw_row(const Window& window, const Rows& rows, size_t index) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  const CallRow& row = calls.rows()[index];
  const uint32_t which = row.run.choice;
  const CallChoice& choice = calls.choices()[which];
  const bool selected = index == row_of(calls.rows(), calls.selected());
  const bool hovered = rows.hovered() == index;
  const bool failed = !row.is_one_run && calls.failure() && calls.failure()->choice == which;
  Rect box = rows.box(index).inset(ui.px(5), ui.px(1));
  if (selected || hovered) {
    fill(box, selected ? tint(ui.colours.selection, 0.75F) : ui.colours.hover, ui.px(5));
  }
  const Rect place = box.cut_left(ui.px(row.is_one_run ? 44 : 30));
  const bool on_switch = hovered && !row.is_one_run && place.contains(ImGui::GetMousePos());
  if (!row.is_one_run) {
    draw_call_switch(ui, place, choice.off, on_switch);
  }
  const bool on_picture = draw_thumbnail(window, box.cut_left(ui.px(44)).inset(0, ui.px(3)), row);
  box.cut_left(ui.px(8));
  box.cut_right(ui.px(4));
  if (failed) {
    draw_icon(ui, box.cut_right(ui.px(20)), ui.colours.error, Icon::error);
  } else if (!row.is_one_run && window.get<CallRemarks>().of(which) != nullptr) {
    draw_icon(ui, box.cut_right(ui.px(20)), ui.colours.warning, Icon::warning);
  }
  const bool on_runs =
      choice.repeat > 1 && !row.is_one_run && draw_runs_button(window, box, which, hovered);
  draw_call_words(window, box, row, selected, failed);

  Command click = failed ? Command(GoToFailedCall{}) : Command(SelectRun{row.run});
  if (on_switch) {
    tooltip(ui, choice.off ? "Switch this call on" : "Switch this call off");
    click = switch_call_command(which);
  } else if (on_runs) {
    tooltip(ui, window.hint(fold_runs_action));
    click = FoldRuns{which};
  } else if (hovered && failed && !on_picture) {
    tooltip(ui, calls.failure()->message, "Click to go there.");
  } else if (hovered && !on_picture && !dragged_) {
    describe_recorded_call(window, which);
  }
  if (rows.clicked() == index) {
    window.send(std::move(click));
    dragged_ = on_switch || on_runs || row.is_one_run ? std::nullopt : std::optional(which);
  }
  if (hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    window.send(SelectRun{row.run});
    ImGui::OpenPopup(call_menu);
  }
}

// A line shows where the call would go.
void FramePane::follow_drag(const Window& window, const Rows& rows) {
  const Context& ui = window.ui;
  const std::span<const CallRow> all = window.get<Calls>().rows();
  const std::optional<uint32_t> from = dragged_;
  const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  dragged_ = released ? std::nullopt : dragged_;
  const float reach = ui.px(8);
  if (!from || rows.first() == rows.last() ||
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < reach * reach) {
    return;
  }
  size_t index = rows.first();
  while (index + 1 < rows.last() && rows.box(index).max.y <= ImGui::GetMousePos().y) {
    ++index;
  }
  const uint32_t to = all[index].run.choice;
  if (to != *from && released) {
    window.send(MoveCall{*from, to});
  } else if (to != *from) {
    Rect box = rows.box(index).inset(ui.px(5), 0);
    fill(to < *from ? box.cut_top(ui.px(2)) : box.cut_bottom(ui.px(2)), ui.colours.accent);
  }
}

void FramePane::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const Calls& calls = window.get<Calls>();
  draw_frame_header(window, header_bar(ui, area).inset(ui.px(6), 0));
  area.cut_top(ui.px(4));
  shrunk_before_ = std::exchange(shrunk_, {});
  const Rows rows("calls", area, calls.rows().size(), call_row_height(window, area.width()));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    calls.rows()[index].group_size > 0 ? draw_group_heading(window, rows, index)
                                       : draw_row(window, rows, index);
  }
  follow_drag(window, rows);
  draw_call_menu(window);
  if (const size_t row = row_of(calls.rows(), calls.selected());
      selected_.changed({row, area.height()})) {
    rows.reveal(row);
  }
  if (const std::pair in_view(rows.first(), rows.last());
      in_view != window.get<Thumbnails>().rows_in_view && !transcribing()) {
    window.send(assign(&Thumbnails::rows_in_view, in_view));
  }
}

float frame_pane_height(const Window& window, float width) {
  const Calls& calls = window.get<Calls>();
  const bool has_one_call =
      calls.choices().empty() ||
      (calls.choices().size() == 1 && calls.choices()[0].repeat == 1 && !calls.choices()[0].off);
  return has_one_call ? 0
                      : window.ui.px(43) + call_row_height(window, width) *
                                               static_cast<float>(calls.rows().size());
}

}  // namespace shadestep::ui
