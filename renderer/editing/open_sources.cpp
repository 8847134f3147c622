#include "renderer/editing/open_sources.h"

#include <algorithm>

#include "renderer/project/own_files.h"

namespace shadestep {
namespace {

query::Linkable linkable_of(ShaderFiles files, const Scene& scene, const OpenSources& open) {
  query::FileTexts texts;
  for (const auto& [path, text] : *open.unsaved) {
    texts.emplace(query::file_identity(path), text);
  }
  std::shared_ptr<ModuleFinder> finder =
      open.project ? open.project->finder(files, scene.include) : finder_alone();
  return query::with_texts({std::move(files), scene.link_options(), std::move(finder)},
                           std::move(texts));
}

}  // namespace

query::Linkable own_shader(const OpenSources& open) {
  return linkable_of(files_in(*open.source), open.scene, open);
}

Outcome<query::Linkable> shader_in(const std::string& path, const Scene& scene,
                                   const OpenSources& open) {
  Outcome<ShaderFiles> files = read_files(path, scene, open.project.get());
  if (!files) {
    return files.failure();
  }
  return linkable_of(*std::move(files), scene, open);
}

query::CaretPlace place_in(const OpenSources& open,
                           std::span<const std::shared_ptr<const Linked>> links, ShaderFile file,
                           uint32_t offset) {
  query::CaretPlace place{.file = std::make_shared<const ShaderFile>(std::move(file)),
                          .offset = offset};
  const std::string identity = query::file_identity(place.file->path);
  const auto user = std::ranges::find_if(links, [&](const std::shared_ptr<const Linked>& link) {
    return std::ranges::any_of(link->files, [&](const auto& used) {
      return query::file_identity(used->path) == identity;
    });
  });
  place.latest = user != links.end() ? *user : nullptr;
  place.shader = user == links.begin()
                     ? own_shader(open)
                     : linkable_of({place.latest ? place.latest->files.back() : place.file},
                                   linking_choices(open.scene), open);
  return place;
}

}  // namespace shadestep
