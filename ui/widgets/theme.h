// The colours of the dark and the light theme, by what they mean.

#pragma once

#include <imgui.h>

#include <array>

#include "ui/widgets/code_text.h"

namespace shadestep::ui {

struct Palette {
  ImU32 pane;    // Behind everything.
  ImU32 bar;     // Menus, tab bars and the status line.
  ImU32 raised;  // Popups and tooltips.
  ImU32 control;
  ImU32 control_hovered;
  ImU32 border;
  ImU32 hover;  // Translucent, like the other tints below.

  ImU32 text;
  ImU32 muted;
  ImU32 faint;
  ImU32 accent;
  ImU32 on_accent;
  ImU32 selection;
  ImU32 related;  // What belongs with the selection.

  ImU32 added;  // Also success.
  ImU32 removed;
  ImU32 error;
  ImU32 warning;
  std::array<ImU32, ink_count> inks;

  ImU32 ink(Ink kind) const { return inks[static_cast<size_t>(kind)]; }
};

const Palette& dark_palette();
const Palette& light_palette();

// The colour with its opacity multiplied.
ImU32 tint(ImU32 colour, float opacity);

// Makes Dear ImGui's own widgets match.
void apply_theme(const Palette& colours, float scale);

}  // namespace shadestep::ui
