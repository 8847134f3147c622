#include "ui/gallery/gallery.h"

#include "renderer/examples.h"
#include "ui/debugger/debugger.h"
#include "ui/lessons/player.h"

namespace shadestep::ui {
namespace {

std::vector<GalleryItem> example_items() {
  std::vector<GalleryItem> all;
  for (const Example& example : examples()) {
    all.push_back({std::string(example.title),
                   std::string(example.summary),
                   OpenExample{all.size()},
                   {std::string(example.text()), example.scene()}});
  }
  return all;
}

std::vector<GalleryItem> lesson_items() {
  std::vector<GalleryItem> all;
  for (const std::string_view name : lessons::built_in_lessons()) {
    const auto lesson = lessons::read_lesson(std::string(name)).lesson;
    all.push_back({lesson->title, lesson->summary, OpenLesson{lesson->name}, lesson->start});
  }
  return all;
}

std::shared_ptr<const Picture> finished_picture(lessons::Player& player, const GalleryItem& item) {
  const lessons::PlayedSetup played = player.play_to_end(item.title, item.page_setup);
  return played.rendered ? played.rendered->after.picture : nullptr;
}

}  // namespace

std::span<const GalleryItem> items_on(Shelf shelf) {
  static const std::vector<GalleryItem> shelves[] = {example_items(), lesson_items()};
  return shelves[static_cast<size_t>(shelf)];
}

void OpenExample::operator()(Model& model) const {
  Files& files = model.get<Files>();
  if (index < examples().size() && files.may_leave(*this)) {
    const Example& example = examples()[index];
    files.workspace.open_text(example.file_name(), example.text());
    files.start_afresh(example.scene());
    model.apply(example.pass.empty() ? Command(ShowPane{source_pane})
                                     : Command(GoToStep{std::string(example.pass)}));
    if (example.shows_workgroup) {
      model.apply(in_order({GoToStep{"source"}, show_workgroup()}));
    }
  }
}

Gallery::Gallery(Model& model)
    : Feature(model),
      worker_(
          [pictures = Pictures(), device = std::string()](
              const Request& request, const Progress<Pictures>& progress) mutable {
            if (device != request.machine.runner.device) {
              device = request.machine.runner.device;
              pictures.clear();
            }
            lessons::Player player(request.machine.new_runner(), request.machine.timeout);
            for (const GalleryItem& item : items_on(request.shelf)) {
              if (!pictures.contains(&item) && !progress.superseded()) {
                pictures[&item] = finished_picture(player, item);
                progress.publish(pictures);
              }
            }
          },
          model.wake()) {}

bool Gallery::update() {
  std::optional<Pictures> pictures = worker_.take();
  if (!pictures) {
    return false;
  }
  pictures_ = *std::move(pictures);
  return true;
}

std::shared_ptr<const Picture> Gallery::thumbnail(const GalleryItem& item) const {
  return has_tried(item) ? pictures_.at(&item) : nullptr;
}

}  // namespace shadestep::ui
