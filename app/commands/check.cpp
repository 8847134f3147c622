// `shadestep check`: the diagnostics of any number of files and folders, which are checked on all
// cores.

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <map>
#include <optional>
#include <thread>

#include "app/commands/check/verdict.h"
#include "app/flags/command_line.h"
#include "app/flags/frame_flags.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "renderer/project/file_kind.h"
#include "renderer/scene/frame_scene.h"
#include "ui/widgets/wording.h"

namespace shadestep::commands {
namespace {

using FutureVerdicts = std::vector<std::shared_future<FileVerdict>>;

struct FileToCheck {
  std::string path;
  bool is_in_folder = false;
  std::optional<Outcome<Scene>> scene;  // If a scene or a recording led to it.
};

// Each once, unless calls link it in different ways.
std::vector<FileToCheck> shaders_run_by(const Arguments& arguments, const std::string& path) try {
  const Arguments own{{path}, arguments.flags};
  const OpenedFile opened = open_chosen_call(own, SceneFiles::skip);
  std::vector<FileToCheck> files;
  const auto add = [&](const std::string& shader, const Scene& scene) {
    for (const std::string& file :
         {shader, scene.partners.vertex_file, scene.partners.fragment_file}) {
      const auto is_same = [&](const FileToCheck& old) {
        return old.path == file && (*old.scene)->links_like(scene);
      };
      if (!file.empty() && std::ranges::none_of(files, is_same)) {
        files.push_back({.path = file, .scene = scene});
      }
    }
  };
  const Shared<FrameScene>& frame = opened.scene.frame;
  if (!frame || arguments.has("--entry")) {
    add(opened.shader, opened.scene);
  } else {
    for (uint32_t call = 0; call < frame->calls->size(); ++call) {
      add(frame->calls->at(call).file, scene_of_call(frame, call));
    }
  }
  if (files.empty()) {
    throw has_no_shader(own);
  }
  return files;
} catch (const Failure& failure) {
  return {{.path = path, .scene = failure}};
}

std::vector<FileToCheck> files_to_check(const Arguments& arguments) {
  std::vector<FileToCheck> files;
  for (const std::string& path : arguments.files) {
    if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
      for (std::string& shader : needed(shaders_under(path))) {
        files.push_back({std::move(shader), true});
      }
    } else if (kind_to_open(path) == OpenedKind::shader) {
      files.push_back({path});
    } else {
      std::ranges::move(shaders_run_by(arguments, path), std::back_inserter(files));
    }
  }
  return files;
}

// The valid shaders of this run, by the real path of each other file that they use.
std::multimap<std::string, const FileVerdict*> users_by_file(const FutureVerdicts& verdicts) {
  std::multimap<std::string, const FileVerdict*> users;
  std::map<std::string, std::string> real;
  for (const auto& future : verdicts) {
    const FileVerdict& verdict = future.get();
    if (verdict.status != ExitStatus::success || verdict.is_module) {
      continue;
    }
    for (const std::string& file : verdict.other_files) {
      if (std::error_code absent; !real.contains(file)) {
        real[file] = std::filesystem::canonical(file, absent);
      }
      users.emplace(real[file], &verdict);
    }
  }
  return users;
}

ExitStatus report_verdicts(const std::vector<FileToCheck>& files, const FutureVerdicts& verdicts,
                           bool as_json) {
  ExitStatus worst = ExitStatus::success;
  std::optional<std::multimap<std::string, const FileVerdict*>> users;
  size_t modules = 0;
  size_t failed = 0;
  for (size_t i = 0; i < files.size(); ++i) {
    FileVerdict verdict = verdicts[i].get();
    if (files[i].is_in_folder && verdict.is_module && verdict.status == ExitStatus::shader_error) {
      users = users ? std::move(users) : users_by_file(verdicts);
      std::error_code absent;
      if (const auto user = users->find(std::filesystem::canonical(files[i].path, absent));
          user != users->end()) {
        verdict.excuse_as_part_of(*user->second);
      }
    }
    if (as_json) {
      worst = std::max(worst, write_report(verdict_json(files[i].path, verdict)));
    } else {
      report(*verdict.source, verdict.diagnostics);
    }
    worst = std::max(worst, verdict.status);
    modules += verdict.is_module ? 1 : 0;
    failed += verdict.status != ExitStatus::success ? 1 : 0;
  }
  if (!as_json && std::ranges::any_of(files, &FileToCheck::is_in_folder)) {
    print_message(fmt::format("Checked {} and {}: {} errors.\n",
                              ui::counted(files.size() - modules, "shader"),
                              ui::counted(modules, "module"),
                              failed == 0 ? "no" : ui::counted(failed, "file") + " with"));
  }
  return worst;
}

ExitStatus run_check(const Arguments& arguments) {
  const LoweringOptions options = needed(read_lowering_options(arguments));
  const std::vector<FileToCheck> files = files_to_check(arguments);
  const auto project = std::make_shared<ProjectFiles>();
  // Each file's check would otherwise copy the whole list.
  const Arguments flags{{}, arguments.flags};
  std::vector<std::promise<FileVerdict>> promises(files.size());
  FutureVerdicts verdicts;
  std::ranges::transform(promises, std::back_inserter(verdicts),
                         &std::promise<FileVerdict>::get_future);
  std::atomic<size_t> next = 0;
  std::vector<std::jthread> workers(
      std::clamp<size_t>(std::thread::hardware_concurrency(), 1, files.size()));
  for (std::jthread& worker : workers) {
    worker = std::jthread([&] {
      for (size_t i = next++; i < files.size(); i = next++) {
        promises[i].set_value(check_file(flags, options, files[i].path, project, files[i].scene));
      }
    });
  }
  return report_verdicts(files, verdicts, arguments.has("--json"));
}

std::vector<Flag> check_flags() {
  std::vector<Flag> flags = shader_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.name != "--entry" && flag.name != "--override" && flag.name != "--target";
  });
  return flags;
}

}  // namespace

Subcommand check_command() {
  return {.name = "check",
          .summary = "Report the errors and warnings in shaders",
          .example = "shadestep check shaders/",
          .files = FileCount::many,
          .file_help = "A shader, a folder of them, or a scene or a recording that runs some",
          .flags = {check_flags(), project_flags(), {scene_flag(), json_flag()}},
          .run = run_check};
}

}  // namespace shadestep::commands
