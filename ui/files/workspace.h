// The files of the shader that is open: those that are joined in front of it, its own, and those of
// the ones that it uses which the user has gone to. In a frame, the files of other calls stay open
// for as long as they have unsaved edits.

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/source.h"
#include "renderer/project/project_files.h"
#include "renderer/scene/shared.h"
#include "ui/files/document.h"
#include "ui/files/user_state.h"
#include "ui/text/editing.h"

namespace shadestep::ui {

// What linking made of the shader, and then of each file that holds another stage.
using Links = std::vector<std::shared_ptr<const Linked>>;
using TextsByPath = std::map<std::string, std::string>;
// As Scene::texts.
using LentTexts = std::map<std::string, Shared<std::string>, std::less<>>;

class Workspace {
 public:
  // These two discard all unsaved edits, so ask first. After a failure, what was open still is.
  std::optional<Failure> open(const std::string& path, const std::vector<std::string>& prepend,
                              LentTexts lent = {});
  // A shader that has no file.
  void open_text(std::string name, std::string_view text);
  // Opens the shader of another of the frame's calls. No edit is lost.
  std::optional<Failure> turn_to(const std::string& path, const std::vector<std::string>& prepend);
  // Adds the texts that it does not have yet.
  void lend(const LentTexts& texts);
  // With their edits.
  const LentTexts& lent() const { return lent_; }
  bool is_lent(size_t file) const { return lent_.contains(link_name(file)); }
  // For once they have been written into a recording.
  void mark_lent_saved();
  // Turns to a page of a lesson. Unsaved edits are set aside, and come back with their page.
  void open_page(size_t page, std::string name, std::string_view text);
  // Discards the unsaved edits of the page that is open, and no other's.
  void replace_page(std::string name, std::string_view text);
  std::vector<size_t> pages_set_aside() const;
  // Whether the only unsaved edits, on any page, are those of texts that have no file.
  bool only_pages_unsaved() const;
  // Makes these the files in front of the shader. It refuses to drop one that has unsaved edits.
  std::optional<Failure> join_in_front(const std::vector<std::string>& paths);
  // Reads the files that have changed on disk, and says whether any had.
  bool follow_disk();
  // For when a file has changed that linking read.
  void link_again() { join(); }
  // Forgets all that linking has read.
  void read_project_afresh();

  // Both only ever grow: the first with each shader opened or turned to, the second with each
  // change of text.
  uint64_t shader() const { return shader_; }
  uint64_t revision() const { return revision_; }
  // What linking starts from: the joined files and the shader's own.
  const std::shared_ptr<const Source>& source() const { return source_; }
  const std::shared_ptr<ProjectFiles>& project() const { return project_; }
  // For linking to read in place of the files.
  const std::shared_ptr<const TextsByPath>& open_texts() const { return open_texts_; }
  const std::string& name() const { return files_[own()].document.title(); }
  const std::string& path() const { return files_[own()].document.path(); }

  // The newest, which may be older than the text.
  const Links& links() const { return links_; }
  // Says whether other files are used than before.
  bool take_links(Links links);
  // Each once, open or not.
  std::vector<const ShaderFile*> used_files() const;

  // Those that are open: the joined ones, the shader's own, and then the used ones.
  size_t file_count() const { return files_.size(); }
  size_t own() const;
  // As linking calls it.
  const std::string& link_name(size_t file) const { return files_[file].link_name(); }
  bool read_only(size_t file) const { return files_[file].read_only; }
  const Document& document(size_t file) const { return files_[file].document; }
  bool unsaved(size_t file) const { return files_[file].unsaved; }
  bool unsaved() const;
  // The first file that has changed both here and on disk.
  std::optional<size_t> conflict() const;
  // The first file that has gone from the disk.
  std::optional<size_t> missing() const;
  // Whether it is the shader's file, or one in front of it.
  bool is_joined(const std::string& path) const;
  // Whether it is open or used.
  bool has_file(const std::string& path) const;

  // The file that is being edited.
  size_t current() const { return current_; }
  const Document& document() const { return document(current_); }
  void show(size_t file) { current_ = std::min(file, files_.size() - 1); }
  // Opens it first, if need be. `name` is the path of one of used_files().
  std::optional<Failure> show_used(const std::string& name);
  // The same for any file.
  std::optional<Failure> show_any(const std::string& name);
  // Only a used file can be closed, and only once its edits are saved.
  std::optional<Failure> close(size_t file);
  // Shows the file that holds a span of a link's source, and selects the span. With no link, it is
  // the shader's own.
  std::optional<Failure> select(Span span, const Linked* link = nullptr);
  std::optional<Failure> edit(const TextEdit& edit);
  void resolve_conflict(bool keep_edits);

  // Saves each file that has edits. The shader's own must have a path.
  std::optional<Failure> save();
  std::optional<Failure> save_as(const std::string& path);

  // Keeps unsaved edits in a folder, from which another window can restore them if this one dies.
  std::optional<Failure> keep_drafts(const std::filesystem::path& folder);
  // For when the user quits without saving.
  void discard_drafts();
  // Takes over what a dead window left for these files and for `others`, and says whether there was
  // any.
  bool restore_drafts(const std::filesystem::path& folder, std::vector<std::string> others = {});
  // Opens the newest draft of any file, if there is one, in place of the shader.
  bool open_newest_draft(const std::filesystem::path& folder);

 private:
  struct File {
    Document document;
    std::unique_ptr<Recovery> recovery;
    bool unsaved = false;
    bool drafted = true;  // Its draft is up to date.
    std::string used_as;  // Its ShaderFile::path, if it is open only because it is used.
    bool read_only = false;

    const std::string& link_name() const;
    bool is_called(const std::string& name) const;
    void discard_draft();
  };

  static Outcome<std::vector<File>> open_files(const std::vector<std::string>& paths,
                                               const LentTexts& lent);
  // Takes it out of those that are open or closed.
  std::optional<File> take_file(const std::string& name);
  static std::vector<File> text_file(std::string name, std::string_view text);
  std::optional<size_t> find(const std::string& name) const;
  void start_shader(std::vector<File> files);
  void replace_files(std::vector<File> files);
  // Those that are set aside too.
  std::vector<File*> all_files();
  // Applies a change to a file, and brings all that follows from its text up to date.
  template <typename Change>
  void change(File& file, const Change& apply);
  void join();

  std::vector<File> files_;
  // Saved files of calls that were left. They keep their carets and what can be undone.
  std::vector<File> closed_;
  LentTexts lent_;
  std::optional<size_t> page_;  // That `files_` belong to.
  std::map<size_t, std::vector<File>> set_aside_;
  size_t current_ = 0;
  std::shared_ptr<const Source> source_;
  std::shared_ptr<const TextsByPath> open_texts_;
  std::shared_ptr<ProjectFiles> project_;
  Links links_;
  uint64_t shader_ = 0;
  uint64_t revision_ = 0;
};

}  // namespace shadestep::ui
