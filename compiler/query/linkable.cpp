#include "compiler/query/linkable.h"

#include <algorithm>
#include <filesystem>

#include "compiler/link/host_strings.h"

namespace shadestep::query {
namespace {

class FinderWithTexts final : public ModuleFinder {
 public:
  FinderWithTexts(std::shared_ptr<ModuleFinder> finder, FileTexts texts)
      : finder_(std::move(finder)), texts_(std::move(texts)) {}

  std::shared_ptr<const ShaderFile> in_place_of(const std::shared_ptr<const ShaderFile>& file) {
    std::shared_ptr<const ShaderFile>& known = by_path_[file->path];
    if (!known) {
      const auto text = texts_.find(file_identity(file->path));
      known = text == texts_.end() ? file
                                   : std::make_shared<const ShaderFile>(
                                         ShaderFile{file->path, text->second, file->read_only});
    }
    return known;
  }

  ImportAnswer find(const ImportRequest& request) override {
    ImportAnswer answer = finder_->find(request);
    answer.file = answer.file ? in_place_of(answer.file) : nullptr;
    return answer;
  }
  std::string wesl_path(const std::string& path) override { return finder_->wesl_path(path); }
  bool uses_bevy(const std::string& path) override { return finder_->uses_bevy(path); }

 private:
  std::shared_ptr<ModuleFinder> finder_;
  FileTexts texts_;
  std::map<std::string, std::shared_ptr<const ShaderFile>> by_path_;
};

}  // namespace

std::string file_identity(const std::string& path) {
  std::error_code failed;
  const std::filesystem::path real = std::filesystem::canonical(path, failed);
  return failed ? path : real.string();
}

Linkable with_texts(Linkable shader, FileTexts texts) {
  const auto finder = std::make_shared<FinderWithTexts>(shader.finder, std::move(texts));
  for (auto& file : shader.files) {
    file = finder->in_place_of(file);
  }
  shader.finder = finder;
  return shader;
}

Linked link(const Linkable& shader) {
  return shadestep::link(shader.files, shader.options, *shader.finder);
}

Linkable module_alone(std::shared_ptr<const ShaderFile> file, const Linkable& user,
                      const Linked& linked) {
  Linkable module{{std::move(file)}, user.options, user.finder};
  module.options.dialect = linked.dialect;
  for (const UsedDefinition& definition : linked.definitions) {
    module.options.definitions.try_emplace(definition.name, definition.value);
  }
  return module;
}

const std::string* standard_text(const Linked& linked) {
  if (linked.wgsl) {
    return &*linked.wgsl;
  }
  const bool is_plain = linked.dialect == Dialect::wgsl && !is_host_file(linked.files.back()->path);
  return is_plain ? &linked.source->text() : nullptr;
}

Span source_span(const Linked& linked, Span span) {
  return linked.wgsl ? linked.origin(span) : span;
}

size_t file_index(const Linked& linked, uint32_t offset) {
  const std::vector<Source::File>& files = linked.source->files();
  const auto begins = [](const Source::File& file) { return file.span.begin; };
  return std::ranges::upper_bound(files, offset, {}, begins) - files.begin() - 1;
}

}  // namespace shadestep::query
