#include "renderer/project/own_files.h"

#include "compiler/link/link.h"

namespace shadestep {

ShaderFiles files_in(const Source& source) {
  ShaderFiles files;
  for (const Source::File& file : source.files()) {
    files.push_back(std::make_shared<const ShaderFile>(
        ShaderFile{file.name, std::string(source.text(file.span))}));
  }
  return files;
}

Outcome<ShaderFiles> read_files(const std::string& path, const Scene& scene,
                                ProjectFiles* project) {
  std::vector<std::string> paths = scene.prepend;
  paths.push_back(path);
  ShaderFiles files;
  for (const std::string& each : paths) {
    if (const auto text = scene.texts.find(each); text != scene.texts.end()) {
      files.push_back(std::make_shared<const ShaderFile>(ShaderFile{each, *text->second}));
      continue;
    }
    const auto file = project != nullptr ? project->read(each) : read_unkept(each);
    if (!file) {
      return file.failure();
    }
    files.push_back(*file);
  }
  return files;
}

}  // namespace shadestep
