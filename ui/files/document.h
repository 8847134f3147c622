// A text and the file that it belongs to. Neither side ever overwrites the other's unsaved changes
// until the user has chosen between them.

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compiler/source/failure.h"
#include "ui/files/file_stamp.h"
#include "ui/text/text_buffer.h"

namespace shadestep::ui {

// Unsaved edits, as they are kept for after a crash.
struct Draft {
  std::string path;  // Absolute, or empty for a text that has no file.
  std::string title;
  std::string base;  // What the file held when the edits began.
  std::string text;
};

class Document {
 public:
  // A text with no file yet, such as an example.
  Document(std::string title, std::string text);
  static Outcome<Document> open(const std::string& path);
  // With the draft's edits unsaved. If its file has changed since, the two are in conflict.
  static Document restore(const Draft& draft);

  const std::string& path() const { return path_; }  // Empty if there is no file.
  const std::string& title() const { return title_; }
  TextBuffer& buffer() { return buffer_; }
  const TextBuffer& buffer() const { return buffer_; }
  bool dirty() const { return buffer_.text() != saved_; }
  Draft draft() const;

  // Atomic. If the file has changed meanwhile, it is left alone and the two are in conflict.
  std::optional<Failure> save();
  std::optional<Failure> save_as(const std::string& path);
  // For a text with no file, which has been saved as a part of something else.
  void mark_saved() { saved_ = buffer_.text(); }

  // Looks at the file, which costs one stat unless it has changed. A change is loaded, as an edit
  // that can be undone, or with unsaved edits becomes a conflict. Returns whether either happened.
  bool poll_disk();
  bool changed_on_disk() const { return !path_.empty() && FileStamp::of(path_) != stamp_; }
  bool is_missing() const;
  bool in_conflict() const { return theirs_.has_value(); }
  // Afterwards saving overwrites the file.
  void keep_my_edits();
  void take_disk_version();

 private:
  bool compare_with_disk();
  void load(std::string text);

  std::string path_;
  std::string title_;
  TextBuffer buffer_;
  std::string saved_;
  bool has_byte_order_mark_ = false;
  FileStamp stamp_;
  std::optional<std::string> theirs_;
};

}  // namespace shadestep::ui
