// The debugger's two panes.

#pragma once

#include <string_view>
#include <vector>

#include "renderer/trace/event_log.h"
#include "ui/debugger/debug_commands.h"
#include "ui/model/window.h"

namespace shadestep::ui {

using DebugCommands = std::vector<Command>;

// The pick, the step buttons, the timeline, and the code with its values.
class DebugCodePane {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_code(const Context& ui, Rect area, const Debugger& debugger, DebugCommands& commands);
  void edit_hit_count(const Context& ui, const Debugger& debugger, DebugCommands& commands) const;

  Watch<std::pair<uint64_t, float>> shown_;
  uint32_t edited_line_ = 0;
};

// What a later feature puts at the top of the Trace pane. It takes its room off the area, and says
// whether it lists the traced fragment.
struct TraceSection {
  bool (*draw)(const Window& window, Rect& area);
};

// The survey on show, the fragments, the call stack, the variables and the quad.
void draw_debug_side(const Window& window, Rect area, Rect tools);

// Parts of those two.
void explain_missing_recording(const Context& ui, Rect area, const Debugger& debugger);
void draw_debug_toolbar(const Context& ui, Rect& area, const Debugger& debugger,
                        DebugCommands& commands);
void draw_survey(const Context& ui, const Debugger& debugger, DebugCommands& commands);
void draw_quad(const Context& ui, const Debugger& debugger, DebugCommands& commands);
void section_heading(const Context& ui, std::string_view title);
// A row that can be clicked, with its detail at the right.
bool list_row(const Context& ui, size_t index, std::string_view text, std::string_view detail,
              bool chosen);

// As line_and_file gives it.
std::string event_line(const trace::EventLog& recording, size_t event);

}  // namespace shadestep::ui
