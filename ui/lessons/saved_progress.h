// A learner's progress through one lesson, on disk, where only that user can read it.
//
// Each page has a file of its own, so two windows get in each other's way only on one page. A
// shader that the learner typed is never written over unseen: where it has no place any more, it
// becomes a file, and a note says so.

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <utility>

#include "ui/lessons/attempt.h"

namespace shadestep::ui::lessons {

class SavedProgress {
 public:
  SavedProgress(const std::filesystem::path& state_folder, std::shared_ptr<const Lesson> lesson);

  struct Loaded {
    std::vector<Attempt> attempts;  // One for each page.
    size_t page = 0;
  };
  // The lesson may have been edited since. A page is known by its title, or else by what it asks.
  Loaded load();
  // Writes what has changed. Unless it is to `wait_for_disk`, only a crash of the machine loses it.
  std::optional<Failure> save(std::span<const Attempt> attempts, size_t page, bool wait_for_disk);
  // What the learner should be told. Empty for nothing.
  std::string take_note() { return std::exchange(note_, ""); }

 private:
  struct KnownFile {
    std::string bytes;
    bool is_on_disk = true;  // And not only in the system's cache.
  };

  // No bytes remove the file.
  std::optional<Failure> write(const std::string& name, const std::string& bytes,
                               bool wait_for_disk);
  std::optional<Failure> set_aside(const std::string& text, std::string_view why);
  void make_folder() const;

  std::shared_ptr<const Lesson> lesson_;
  std::filesystem::path folder_;
  std::vector<std::string> file_names_;     // Of each page.
  std::map<std::string, KnownFile> known_;  // As they were read or written last.
  std::string note_;
};

}  // namespace shadestep::ui::lessons
