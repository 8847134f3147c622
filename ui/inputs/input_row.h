// One line of the Inputs pane, as plain data: what it shows, and how a new value goes into a scene.
// A row points into the inputs that it was made from, so it lasts for one frame.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compiler/tree/node.h"
#include "renderer/scene/scene.h"
#include "ui/widgets/number_range.h"

namespace shadestep::ui {

enum class Control : uint8_t {
  heading,  // It folds the rows below it.
  more,     // Stands for the rows of a long buffer that are not listed yet.
  summary,  // Text that opens the details.
  warning,
  numbers,
  color,
  direction,
  toggle,
  words,   // `text`, which the user can replace.
  choice,  // The value is an index into the choices.
};

struct InputChoice {
  std::string name;
  std::string detail;
};

// A part of a buffer, or an attribute.
struct PasteTarget {
  std::string path;
  Type type;
  std::string variable;  // The buffer's two keys in a scene. Empty for an attribute.
  std::string binding;
};

struct InputRow {
  Control control = Control::numbers;
  std::string id;  // No other row in the list has it.
  std::string label;
  std::string about;            // Its type, or what it does.
  std::string text;             // For a row that has no value.
  bool open = false;            // For a heading.
  bool has_long_label = false;  // It takes all the room that the control can spare.

  Numbers value;
  NumberRange range;
  std::vector<InputChoice> choices;
  std::function<void(Scene&, const Numbers&)> set;
  std::function<void(Scene&, const std::string&)> set_text;
  // Takes back the user's choice. None if there is no choice to take back.
  std::function<void(Scene&)> forget;
  std::function<std::vector<InputRow>()> details;

  std::string guess;                      // Why this value was picked, if it is a guess.
  std::string_view follows;               // `live`, `camera` or `Bevy`: what a guess comes from.
  std::optional<std::string> takes_file;  // As LoadInput::resource.
  std::vector<PasteTarget> takes_paste;   // The row itself, and then what is around it.
  const Texture* texture = nullptr;
  Node declaration;
};

}  // namespace shadestep::ui
