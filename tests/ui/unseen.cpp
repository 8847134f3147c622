#include "tests/ui/unseen.h"

#include <doctest/doctest.h>

#include "tests/support/eventually.h"
#include "tests/support/process.h"
#include "ui/steps/steps.h"

namespace shadestep::test {

Unseen::Unseen(int width, int height)
    : screen(width, height),
      session({.machine = {.runner = {.program = shadestep_path()}, .timeout = 60}}, {}, [] {}) {
  settle();
}

void Unseen::settle() {
  REQUIRE(eventually([&] {
    while (session.wants_frame(false, false)) {
      screen.draw(session);
    }
    return model().get<ui::Steps>().checked() != nullptr && model().settled();
  }));
}

void Unseen::apply(const ui::Command& command) {
  session.apply(command);
  settle();
}

void Unseen::choose(const std::string& action) {
  apply(ui::registry().action(ui::ActionId{action.c_str()}).command(model()));
}

void Unseen::press(ui::Chord chord) {
  session.redraw();
  screen.draw(session, {{chord}});
  settle();
}

std::string Unseen::copy_at(float x, float y) {
  screen.point(x, y);
  screen.draw(session);
  screen.draw(session, {{ui::ctrl('C')}});
  return screen.clipboard();
}

}  // namespace shadestep::test
