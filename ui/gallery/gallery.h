// The examples and the lessons, each with a small picture that the present device draws.

#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "ui/lessons/lesson.h"
#include "ui/model/commands.h"
#include "ui/model/worker.h"

namespace shadestep {
struct Picture;
}

namespace shadestep::ui {

enum class Shelf : uint8_t { examples, lessons };

struct GalleryItem {
  std::string title;
  std::string summary;
  Command open;
  lessons::Setting setting;
};

std::span<const GalleryItem> items_on(Shelf shelf);

class Gallery {
 public:
  // `wake` is called from other threads when `update` has something to do.
  explicit Gallery(const std::function<void()>& wake);

  // Draws those of the shelf's pictures that it does not have from this device.
  void draw(Shelf shelf, const Machine& machine);
  // Says whether there is a new picture.
  bool update();
  bool busy() const { return worker_.busy(); }
  bool has_tried(const GalleryItem& item) const { return pictures_.contains(&item); }
  // None before it is drawn, or if the device cannot draw it.
  std::shared_ptr<const Picture> thumbnail(const GalleryItem& item) const;

 private:
  using Pictures = std::map<const GalleryItem*, std::shared_ptr<const Picture>>;
  struct Request {
    Shelf shelf = Shelf::examples;
    Machine machine;

    bool operator==(const Request& other) const {
      return shelf == other.shelf && machine.runner.device == other.machine.runner.device;
    }
  };

  Pictures pictures_;
  Worker<Request, Pictures> worker_;
};

}  // namespace shadestep::ui
