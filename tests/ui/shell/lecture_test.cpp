// What a class sees: the lessons' keys, and their room on a projector.

#include <doctest/doctest.h>

#include "tests/ui/unseen.h"
#include "ui/gallery/gallery.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/features.h"

namespace shadestep::test {
namespace {

using namespace ui;

TEST_CASE("lecture: every lesson has a key") {
  for (const GalleryItem& item : items_on(Shelf::lessons)) {
    CHECK_MESSAGE(registry().action(ActionId{item.title.c_str()}).chord.key != Key::none,
                  item.title);
  }
}

TEST_CASE("lecture: on a projector a lesson has a whole column, and the code is the widest") {
  Unseen window(1366, 768);
  window.choose("Arrange to present");
  window.apply(OpenLesson{"lowering"});
  const auto place = [&](Dock dock) {
    return Offscreen::place_of(window.model().current(dock)).value();
  };
  CHECK(place(Dock::guide).bottom == place(Dock::code).bottom);
  CHECK(place(Dock::steps).left >= place(Dock::code).right);
  CHECK(place(Dock::code).right - place(Dock::code).left > 550);
  for (const std::string& text : window.screen.cuts(window.session)) {
    FAIL_CHECK("it cuts: ", text);
  }
}

}  // namespace
}  // namespace shadestep::test
