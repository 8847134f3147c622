#include "ui/files/input_watch.h"

#include <utility>

#include "renderer/scene/files.h"
#include "renderer/scene/scene_paths.h"

namespace shadestep::ui {
namespace {

// Calls `visit` with each choice that can name a file, its loader, and the member that it fills.
void each_file_choice(Scene& scene, const auto& visit) {
  for_each_part(scene, [&](Scene& part) {
    visit(part.mesh, load_mesh, &MeshChoice::mesh);
    for (auto& [name, buffer] : part.buffers) {
      visit(buffer, load_buffer, &BufferChoice::bytes);
    }
    for (auto& [name, texture] : part.textures) {
      visit(texture, load_texture, &TextureChoice::image);
    }
  });
}

}  // namespace

InputWatch::News InputWatch::read(Scene& scene, Which which) {
  const ByName<FileStamp> known = std::exchange(stamps_, {});
  const ByName<std::string> was_unread = unread_;
  const auto is_due = [&](const std::string& path) {
    const auto before = known.find(path);
    const bool is_new = before == known.end();
    const FileStamp now = is_new || which != Which::none ? FileStamp::of(path) : before->second;
    stamps_[path] = now;
    return which == Which::all || (!is_new && now != before->second);
  };
  News news;
  each_file_choice(scene, [&](auto& choice, auto load, auto contents) {
    if (choice.file.empty() || !is_due(choice.file)) {
      return;
    }
    if (const auto loaded = load(choice.file)) {
      choice.*contents = (*loaded).*contents;
      unread_.erase(choice.file);
      news.read.push_back(choice.file);
    } else {
      unread_[choice.file] = loaded.failure().message();
    }
  });
  std::erase_if(unread_, [&](const auto& file) { return !stamps_.contains(file.first); });
  news.unread_changed = unread_ != was_unread;
  return news;
}

Scene without_contents(Scene scene) {
  each_file_choice(scene,
                   [](auto& choice, auto /*load*/, auto contents) { choice.*contents = {}; });
  return scene;
}

}  // namespace shadestep::ui
