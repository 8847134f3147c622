// What every panel gets for one frame. A panel reads the model and sends commands, which are
// applied once the frame is drawn. It keeps only scrolling, focus and what it can compute again.

#pragma once

#include <vector>

#include "ui/model/model.h"
#include "ui/widgets/context.h"

namespace shadestep::ui {

struct Frame {
  const Context& ui;
  const Model& model;
  std::vector<Command>& commands;

  const View& view() const { return model.state().view; }
  void send(Command command) const { commands.push_back(std::move(command)); }
  template <typename Part>
  void show(Part View::* part, Part value) const {
    send(with(view(), part, std::move(value)));
  }
};

// Remembers a value, to tell when it is another.
template <typename T>
class Watch {
 public:
  bool changed(const T& now) {
    if (last_ == now) {
      return false;
    }
    last_ = now;
    return true;
  }

 private:
  std::optional<T> last_;
};

// Says why there are no steps, if there are none. Returns whether it had to.
bool explain_missing_steps(const Frame& frame, Rect area);
// The same for a shader that waits to be asked before it runs.
bool explain_held_run(const Frame& frame, Rect area);
// A button at the cursor that does what the action of this name does, and shows its key.
void action_button(const Frame& frame, std::string_view name);

// The tooltip for a node under the pointer.
void node_tooltip(const Context& ui, const Program& program, Node node, std::string_view why = "");

}  // namespace shadestep::ui
