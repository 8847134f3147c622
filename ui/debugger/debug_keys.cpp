#include "ui/debugger/debug_keys.h"

#include <array>

namespace shadestep::ui {

std::span<const DebugAction> debug_actions() {
  using enum trace::Stride;
  using enum trace::Direction;
  static const auto actions = std::to_array<DebugAction>({
      {"Back to a breakpoint or the start", {.key = Key::f5, .shift = true}, Continue{back}, "|<"},
      {"Step back over", {.key = Key::f10, .shift = true}, Travel{over, back}, "<<"},
      {"Step back", {.key = Key::f11, .shift = true}, Travel{into, back}, "Back"},
      {"Step into", {Key::f11}, Travel{into, forward}, "Into"},
      {"Step over", {Key::f10}, Travel{over, forward}, "Over"},
      {"Step out", {.key = Key::f11, .ctrl = true}, Travel{out, forward}, "Out"},
      {"On to a breakpoint or the end", {Key::f5}, Continue{forward}, ">|"},
      {"Run to the cursor", {.key = Key::f10, .ctrl = true}, RunToCursor{}},
      {"Breakpoint at the cursor", {Key::f9}, ToggleBreakpointAtCursor{}},
      {"Show the selection as an image",
       {.key = letter('M'), .alt = true},
       MapSelection{false},
       "Image"},
      {"Heat map of the selected line",
       {.key = letter('H'), .alt = true},
       MapSelection{true},
       "Heat"},
      {"Go to its first NaN or Inf",
       {.key = letter('N'), .shift = true, .alt = true},
       GoToNonFinite{}},
      {"Pin the trace to compare", {.key = letter('K'), .alt = true}, PinRecording{}, "Pin"},
      {"Go to the first difference", {.key = letter('F'), .alt = true}, GoToDifference{}},
  });
  return actions;
}

}  // namespace shadestep::ui
