// The theme, the size of the text, and the three arrangements of panes.

#pragma once

#include "ui/model/registry.h"
#include "ui/model/watch.h"
#include "ui/shell/settings.h"

namespace shadestep::ui {

// In the order of Task.
inline constexpr std::array arrange_actions{
    ActionId{"Arrange to explore"}, ActionId{"Arrange to debug"}, ActionId{"Arrange to present"}};
constexpr ActionId second_pane_action{"Two code panes"};
constexpr ActionId three_panes_action{"Inputs, Data and Trace together"};

// Its members are those of the arrangement that is on. The others wait as they were left.
class Appearance final : public Feature {
 public:
  using Feature::Feature;

  // A lesson's page that is about a side pane brings the lower panes back.
  bool update() override;
  void shader_opened() override { welcomes = false; }
  // A pane that the opened file has asked for, such as a recording's, stays on show.
  void start_with(const Settings& settings);
  // Without the window's size.
  Settings settings() const;
  Task task() const { return kept_.task; }
  void arrange_for(Task task);
  void reset_arrangement();

  bool light = false;
  bool lower_panes = true;
  float text_scale = 1;
  Splits splits;
  bool welcomes = false;  // The card of the first start is on show.
  bool welcomed = false;
  Dock in_use = Dock::code;  // The one that was last pointed at or asked for.

 private:
  void adopt(const Settings& settings);

  Settings kept_;
  Watch<const void*> page_;
};

// Puts the pane where `slot` is in its dock. If it is on show already, the two change places.
Command place_pane(PaneId pane, PaneId slot);
// Its dock must show another.
Command close_pane(PaneId pane);

void add_arrangements(Registry& registry);

}  // namespace shadestep::ui
