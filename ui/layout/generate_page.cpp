#include <array>

#include "compiler/host/generate.h"
#include "ui/layout/pages.h"
#include "ui/widgets/listing.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::layouts {
namespace {

// In the order of StructLanguage.
constexpr auto languages = std::to_array<std::string_view>({"C", "C++", "Rust", "TypeScript"});
constexpr auto scopes = std::to_array<std::string_view>({"This struct", "All"});

}  // namespace

void GeneratePage::renew(const LabWindow& lab) {
  const Type own = host_struct_of(lab.item);
  const std::vector<Type> structs = lab.choices().generates_all ? host_structs(lab.items)
                                    : own                       ? std::vector{own}
                                                                : std::vector<Type>{};
  const Outcome<std::string> code = generate_host(structs, lab.choices().language);
  code_ = CodeText(code ? *code : "", Language::c_family);
  failure_ = code ? std::nullopt : std::optional(code.failure());
  copied_ = false;
}

void GeneratePage::draw(const LabWindow& lab, Rect area, Rect tools) {
  const Context& ui = lab.ui();
  if (lab.renewed) {
    renew(lab);
  }
  if (tool_button(ui, tools, copied_ ? "Copied" : "Copy", !failure_) && !failure_) {
    ImGui::SetClipboardText(code_.text().c_str());
    copied_ = true;
  }
  if (const auto chosen =
          tool_segments(ui, tools, languages, static_cast<size_t>(lab.choices().language))) {
    lab.choose(&LayoutChoices::language, static_cast<StructLanguage>(*chosen));
  }
  if (const auto chosen = tool_segments(ui, tools, scopes, lab.choices().generates_all ? 1 : 0)) {
    lab.choose(&LayoutChoices::generates_all, *chosen == 1);
  }
  draw_beside_or_below(ui, tools, area, ui.colours.muted, "Host code with the shader's offsets");
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  if (failure_) {
    empty_state(ui, area, "Nothing to generate", failure_->message());
  } else {
    draw_listing(ui, "generated", area, {code_});
  }
}

}  // namespace shadestep::ui::layouts
