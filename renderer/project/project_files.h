// The files around shaders: the modules that they import, and the manifests that lead there. Each
// is read once, so that linking again after a keystroke touches no disk. Nothing is downloaded or
// run. Any thread may use it.

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "compiler/link/options.h"
#include "compiler/source/failure.h"

namespace shadestep {

class ModuleFinder;
struct Linked;
struct ShaderFile;

// Those that are joined in front, then the shader's own.
using ShaderFiles = std::vector<std::shared_ptr<const ShaderFile>>;

class ProjectFiles {
 public:
  ProjectFiles();
  ProjectFiles(const ProjectFiles&) = delete;
  ProjectFiles& operator=(const ProjectFiles&) = delete;
  ~ProjectFiles();

  // `includes` are more folders to look in. An imported file's path has its links followed, and is
  // absolute unless it lies under the current folder.
  Linked link(ShaderFiles files, const LinkOptions& options,
              const std::vector<std::string>& includes);
  // What `link` finds modules with. It must not outlive the project.
  std::unique_ptr<ModuleFinder> finder(ShaderFiles files, const std::vector<std::string>& includes);
  // The .wgsl and .wesl files of the project around a shader, as far as one search looks.
  ShaderFiles shaders_around(const std::string& shader);
  // The result has the path as it is given.
  Outcome<std::shared_ptr<const ShaderFile>> read(const std::string& path);
  // For each of these unknown names, the neighbouring file that declares it, if any does.
  std::map<std::string, std::string> neighbours_declaring(const std::set<std::string>& names,
                                                          const Linked& linked);
  // The files that `linked` used, but for those that are built in or lie in one of the packages
  // of the project around `opened`.
  std::vector<std::string> loose_files(const Linked& linked, const Linked& opened);
  // How many files and folders have been read from the disk.
  size_t reads();

  // By path, all the texts that are read in place of their files', until the next call.
  void set_unsaved(const std::map<std::string, std::string>& texts);
  // Watches the project: it looks at every file and folder that linking has read or missed, and
  // forgets those that have changed. If there were any, it is time to link again.
  bool refresh();

 private:
  struct Known;
  class Finder;

  std::mutex mutex_;
  std::unique_ptr<Known> known_;
};

// The .wgsl and .wesl files, in order. It fails if there are none, or too many files to look at.
Outcome<std::vector<std::string>> shaders_under(const std::string& folder);
// Straight from the disk, a pipe or standard input.
Outcome<std::shared_ptr<const ShaderFile>> read_unkept(const std::string& path);
// It finds no module.
std::unique_ptr<ModuleFinder> finder_alone();
// Links a shader that is to stand alone, as a lesson's does.
Linked link_alone(ShaderFiles files, const LinkOptions& options);

}  // namespace shadestep
