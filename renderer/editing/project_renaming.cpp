#include "renderer/editing/project_renaming.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/link/host_strings.h"
#include "compiler/query/token_text.h"
#include "renderer/project/partner_scene.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {
namespace {

// The shaders that a scene runs, each once. All the strings of a host file count, as they may share
// their parts.
class SceneShaders {
 public:
  explicit SceneShaders(const OpenSources& open) : open_(open) {
    add(own_shader(open));
    add_partners(open.scene);
    if (open.scene.frame) {
      const Shared<FrameScene> frame = share(frame_of(open.scene));
      for (uint32_t call = 0; call < frame->calls->size(); ++call) {
        if (const std::string& file = (*frame->calls)[call].file; !file.empty()) {
          const Scene scene = scene_of_call(frame, call);
          add_file(file, scene);
          add_partners(scene);
        }
      }
    }
  }

  std::vector<query::Linkable> all;
  std::vector<std::vector<std::string>> strings;  // By which a scene may choose each.

 private:
  void add_file(const std::string& path, const Scene& scene) {
    if (read_.emplace(path, scene.prepend, scene.definitions).second) {
      if (Outcome<query::Linkable> shader = shader_in(path, scene, open_)) {
        add(*std::move(shader));
      }
    }
  }

  void add_partners(const Scene& scene) {
    for (const std::string& path : {scene.partners.vertex_file, scene.partners.fragment_file}) {
      if (!path.empty()) {
        add_file(path, partner_scene(scene));
      }
    }
  }

  void add(query::Linkable shader) {
    const std::vector<HostShader> found = host_shaders(*shader.files.back());
    for (size_t i = 0; i < found.size(); ++i) {
      shader.options.string = std::to_string(i + 1);
      all.push_back(shader);
      strings.push_back({shader.options.string, found[i].name, ""});
    }
    if (found.empty()) {
      strings.push_back({shader.options.string});
      all.push_back(std::move(shader));
    }
  }

  const OpenSources& open_;
  std::set<std::tuple<std::string, std::vector<std::string>, Definitions>> read_;
};

// Each goes by the scene beside it, or else links as the open one does.
std::vector<query::Linkable> shaders_around(const OpenSources& open) {
  std::vector<query::Linkable> shaders;
  const std::string& own = open.source->files().back().name;
  if (!open.project || open.scene.texts.contains(own)) {
    return shaders;
  }
  for (const auto& file : open.project->shaders_around(own)) {
    const Outcome<Scene> saved = load_scene_beside(file->path, SceneFiles::skip);
    Scene linking = !saved ? Scene() : saved->frame ? linking_choices(*saved) : *saved;
    linking.include.insert(linking.include.end(), open.scene.include.begin(),
                           open.scene.include.end());
    if (Outcome<query::Linkable> shader = shader_in(file->path, linking, open)) {
      shaders.push_back(*std::move(shader));
    }
  }
  return shaders;
}

// Of the scenes in these folders, one that is not open and that the rename would leave behind.
std::optional<std::string> outdated_scene(const OpenSources& open, const SceneRenaming& renaming,
                                          const std::set<std::filesystem::path>& folders) {
  for (const std::filesystem::path& folder : folders) {
    std::error_code unreadable;
    for (auto each = std::filesystem::directory_iterator(folder, unreadable);
         each != std::filesystem::directory_iterator(); each.increment(unreadable)) {
      const std::string path = each->path();
      if (!path.ends_with(".scene.toml") ||
          query::file_identity(path) == query::file_identity(open.scene_path)) {
        continue;
      }
      const Outcome<Scene> scene = load_scene(path, SceneFiles::skip);
      if (scene && renaming.for_shader(shader_path_for(path))(*scene).scene != folded(*scene)) {
        return each->path().filename();
      }
    }
  }
  return std::nullopt;
}

Failure refusal(std::string why) { return {FailureKind::usage, std::move(why)}; }

}  // namespace

Outcome<ProjectRename> plan_rename(const OpenSources& open, query::RenameRequest request) {
  const SceneShaders shaders(open);
  std::vector<query::Linkable> others;
  request.shaders = shaders.all;
  request.others = [&] { return others = shaders_around(open); };
  Outcome<query::Rename> texts = query::rename(request);
  if (!texts) {
    return texts.failure();
  }

  SceneRenaming renaming(open.source->files().back().name);
  for (size_t i = 0; i < texts->shaders.size(); ++i) {
    const query::RenamedShader& shader = texts->shaders[i];
    if (shader.lacks_globals && !query::find_word(scene_text(open.scene), texts->from).empty()) {
      return refusal(fmt::format(
          "The scene has a `{}`, and an error in a declaration hides whether it is this one.",
          texts->from));
    }
    for (const std::string& string : shaders.strings[i]) {
      renaming.add(shaders.all[i].files.back()->path, string, {shader.before, shader.after});
    }
  }
  if (const std::string clash = renaming(open.scene).clash; !clash.empty()) {
    return refusal(fmt::format("The scene has another `{}` already.", clash));
  }
  SceneRenaming all = renaming;
  std::set<std::filesystem::path> folders;
  const auto look_beside = [&](const std::string& file) {
    folders.insert(std::filesystem::path(query::file_identity(file)).parent_path());
  };
  for (const auto& [index, shader] : texts->others) {
    all.add(others[index].files.back()->path, "", {shader.before, shader.after});
    look_beside(others[index].files.back()->path);
  }
  for (const query::RenamedFile& file : texts->files) {
    look_beside(file.path);
  }
  if (const std::optional<std::string> other = outdated_scene(open, all, folders)) {
    return refusal(fmt::format("`{}` has a choice under this name, and is not open.", *other));
  }
  return ProjectRename{*std::move(texts), std::move(renaming)};
}

}  // namespace shadestep
