// Everything that the user has chosen. Only commands change it.

#pragma once

#include <array>
#include <optional>
#include <string>

#include "compiler/pipeline/options.h"
#include "renderer/project/machine.h"
#include "renderer/scene/scene.h"
#include "ui/layout/layout_choices.h"

namespace shadestep::ui {

enum class CodeTab : uint8_t { diff, source, tree, output, debug, lab, layout };
enum class PreviewTab : uint8_t { all, after, before, delta };
enum class SideTab : uint8_t { layout, inputs, data, trace };
enum class ListTab : uint8_t { edits, problems, verify };
enum class Dialog : uint8_t {
  none,
  keys,
  add_pass,
  go_to_line,
  palette,
  unsaved,
  join_file,
  open_shader,
  save_shader,
  save_picture,
  save_buffer,
  load_input,
  open_lesson,
  export_page,
  outside_files
};

// What is on show. None of it affects a result.
struct View {
  CodeTab code = CodeTab::diff;
  PreviewTab preview = PreviewTab::all;
  SideTab side = SideTab::layout;
  ListTab list = ListTab::edits;
  Dialog dialog = Dialog::none;
  std::string resource;  // What Dialog::load_input is for, as LoadInput::resource.
  std::string data;      // The buffer or texture that the Data pane shows. Empty for the first.
  bool light = false;
  bool explanation = true;
  bool lower_panes = true;
  bool spirv_output = false;  // In place of the target's language.
  bool typing = false;        // The editor has the keyboard.
  float text_scale = 1;
  LayoutChoices layout;
};

enum class Channels : uint8_t { rgb, rgba, red, green, blue, alpha };

// Which of a run's outputs to look at, and how.
struct OutputView {
  std::string output;  // Empty for the first.
  Channels channels = Channels::rgb;
  std::optional<std::array<double, 2>> range;  // The values that show as black and as white.
  uint32_t plane = 0;

  bool operator==(const OutputView&) const = default;
};

struct State {
  Scene scene;               // It holds the entry point and the target too.
  LoweringOptions lowering;  // Switched passes, and what the command line fixed.
  Machine machine;
  std::string step = "source";  // By name, so that it survives edits.
  OutputView output_view;
  View view;
  bool playing = false;
  // Nothing runs until the user asks, since a restored draft may be what took the window down.
  bool held = false;

  Target target() const { return scene.target.value_or(Target::vulkan); }
};

}  // namespace shadestep::ui
