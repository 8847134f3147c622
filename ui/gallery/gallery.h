// The examples and the lessons, each with a small picture that the present device draws.

#pragma once

#include <map>
#include <span>
#include <string>

#include "ui/lessons/lesson.h"
#include "ui/lessons/lesson_progress.h"

namespace shadestep::ui {

enum class Shelf : uint8_t { examples, lessons };

struct GalleryItem {
  std::string title;
  std::string summary;
  Command open;
  lessons::PageSetup page_setup;
};

std::span<const GalleryItem> items_on(Shelf shelf);

class Gallery;

struct OpenExample {
  size_t index = 0;

  void operator()(Model& model) const;
};
// Those of the shelf's pictures that it does not have from this device.
struct DrawThumbnails {
  using Owner = Gallery;
  Shelf shelf = Shelf::examples;
};

class Gallery final : public Feature {
 public:
  explicit Gallery(Model& model);

  void on(const DrawThumbnails& command) {
    worker_.ask({command.shelf, model_.get<Steps>().machine});
  }
  bool update() override;
  bool busy() const override { return worker_.busy(); }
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
