// What the window remembers between runs: the recent files, and drafts of unsaved edits.

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/system/user.h"
#include "ui/files/document.h"

namespace shadestep::ui {

// Newest first, and only those that still exist.
std::vector<std::string> recent_files(const std::filesystem::path& folder);
void remember_recent_file(const std::string& path, const std::filesystem::path& folder);

// Keeps one document's unsaved edits on disk, where only the user can read them. They stay until
// they are saved or discarded, however the window ends, and the next window finds them.
class Recovery {
 public:
  explicit Recovery(const std::filesystem::path& folder);

  // Call it after each frame that changed or saved the document. It fails if the folder cannot be
  // written, which the user should be told once.
  std::optional<Failure> keep(const Document& document);
  void discard();

  // The edits that a dead window left for this file, or with no path the newest that any left. They
  // become this one's. Call it before `keep`.
  std::optional<Document> take_over(const std::string& path);

 private:
  std::filesystem::path file_;
  std::optional<system::Descriptor> lock_;
};

}  // namespace shadestep::ui
