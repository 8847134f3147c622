#include <fmt/format.h>

#include "compiler/host/host_text.h"
#include "ui/layout/pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::layouts {
namespace {

// A name and an offset, in half of a row.
void draw_side(const Font& font, Rect box, ImU32 colour, std::string_view name,
               std::string_view offset) {
  box.cut_right(font.size);
  box.cut_right(draw_text(font, box, colour, offset, Align::right) + font.size / 2);
  draw_text(font, box, colour, name);
}

void draw_member(const Context& ui, const MatchedMember& member) {
  const auto number = [](std::optional<uint64_t> offset) {
    return offset ? fmt::to_string(*offset) : "";
  };
  const bool wrong = !member.problem.empty();
  Rect row = next_box({ImGui::GetContentRegionAvail().x, ui.px(22)});
  if (wrong) {
    fill(row, tint(ui.colours.error, 0.1F), ui.px(3));
  }
  draw_icon(ui, row.cut_left(ui.px(24)), wrong ? ui.colours.error : ui.colours.added,
            wrong ? Icon::cross : Icon::check);
  const ImU32 ink =
      wrong || (member.offset && member.host_offset) ? ui.colours.text : ui.colours.faint;
  const bool is_size = member.name.empty() && member.host_name.empty();
  draw_side(ui.fonts.small_code, row.cut_left(row.width() / 2), ink, is_size ? "size" : member.name,
            number(member.offset));
  draw_side(ui.fonts.small_code, row, ink, member.host_name, number(member.host_offset));
  if (wrong) {
    ImGui::Indent(ui.px(24));
    prose(ui, ui.colours.muted, member.problem);
    prose(ui, ui.colours.text, member.fix);
    ImGui::Unindent(ui.px(24));
    ImGui::Dummy({1, ui.px(4)});
  }
}

void draw_struct(const Context& ui, const MatchedStruct& pair) {
  prose(ui, pair.agrees() ? ui.colours.added : ui.colours.error,
        fmt::format("{} and the host's {} {}", pair.name, pair.host_name,
                    pair.agrees() ? "agree" : "disagree"));
  Rect row = next_box({ImGui::GetContentRegionAvail().x, ui.px(22)});
  row.cut_left(ui.px(24));
  draw_side(ui.fonts.small, row.cut_left(row.width() / 2), ui.colours.muted,
            fmt::format("shader, {} bytes", pair.size), "offset");
  draw_side(ui.fonts.small, row, ui.colours.muted, fmt::format("host, {} bytes", pair.host_size),
            "offset");
  for (const MatchedMember& member : pair.members) {
    draw_member(ui, member);
  }
  ImGui::Dummy({1, ui.px(12)});
}

void draw_match(const Context& ui, Rect area, const HostMatch& match) {
  const Pane pane("match", area, true);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(1)});
  for (const bool agrees : {false, true}) {
    for (const MatchedStruct& pair : match.structs) {
      if (pair.agrees() == agrees) {
        draw_struct(ui, pair);
      }
    }
  }
  if (!match.assumption.empty()) {
    prose(ui, ui.colours.warning, match.assumption);
  }
  if (!match.unmatched.empty()) {
    prose(ui, ui.colours.muted,
          fmt::format("Not checked, since the host has no struct of that name: `{}`.",
                      fmt::join(match.unmatched, "`, `")));
  }
  ImGui::PopStyleVar();
}

}  // namespace

void HostPage::renew(const LabWindow& lab) {
  const LayoutChoices& choices = lab.choices();
  if (!host_ || !*host_) {
    names_.clear();
    match_ = host_ ? std::optional<Outcome<HostMatch>>(host_->failure()) : std::nullopt;
    return;
  }
  names_ = host_struct_names(**host_);
  const bool is_paired = std::ranges::count(names_, choices.host_struct) != 0;
  match_ = match_host(**host_, host_structs(lab.items),
                      {.choice = {.structure = host_struct_of(lab.item),
                                  .host_struct = is_paired ? choices.host_struct : ""},
                       .shader = lab.items.source});
}

void HostPage::draw_pairing(const LabWindow& lab, Rect& tools) const {
  const Context& ui = lab.ui();
  const std::string& chosen = lab.choices().host_struct;
  const bool is_paired = std::ranges::count(names_, chosen) != 0;
  place_control(tools.cut_right(ui.px(150)));
  tools.cut_right(ui.px(8));
  if (begin_dropdown(ui, "host struct", is_paired ? chosen : "Pair by name", ui.px(150))) {
    if (choice(ui, "Pair by name", !is_paired)) {
      lab.choose(&LayoutChoices::host_struct, std::string());
    }
    for (const std::string& name : names_) {
      if (choice(ui, name, name == chosen, "with " + lab.item.name)) {
        lab.choose(&LayoutChoices::host_struct, name);
      }
    }
    ImGui::EndPopup();
  }
}

void HostPage::draw(const LabWindow& lab, Rect area, Rect tools) {
  const Context& ui = lab.ui();
  // While an edit is being read, the last answer stays up.
  const LayoutLab::Read& read = lab.window.get<LayoutLab>().host();
  const bool is_new = read != host_ && (read || lab.choices().host.empty());
  host_ = is_new ? read : host_;
  if (lab.renewed || is_new) {
    renew(lab);
  }
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  auto [text, result] = split(ui, "host|match", area, axis_for(ui, area), text_share_);
  box_.draw(lab, text, tools, "Paste or type C, C++ or Rust structs. A whole file will do.");
  if (names_.size() > 1) {
    draw_pairing(lab, tools);
  }
  draw_beside_or_below(ui, tools, result, ui.colours.muted,
                       "Whether the host puts each member where the shader reads it");
  if (!match_ && !lab.choices().host.empty()) {
    empty_state(ui, result, "Reading the host", "Its members are lined up here in a moment.");
  } else if (!match_) {
    empty_state(ui, result, "No host yet",
                "Its members are lined up with the shader's here, with the padding that mends each "
                "difference.");
  } else if (!*match_) {
    empty_state(ui, result, "The host cannot be checked", match_->failure().message());
  } else {
    draw_match(ui, result, **match_);
  }
}

std::string HostPage::text() const {
  if (!match_) {
    return "";
  }
  return *match_ ? match_text(**match_) : match_->failure().message();
}

}  // namespace shadestep::ui::layouts
