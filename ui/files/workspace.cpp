#include "ui/files/workspace.h"

#include <algorithm>
#include <functional>

#include "compiler/system/files.h"

namespace shadestep::ui {
namespace {

Failure unsaved_edits_in(const Document& document) {
  return {FailureKind::usage,
          "'" + document.title() + "' has unsaved edits; save or undo them first"};
}

}  // namespace

void Workspace::join() {
  auto source = std::make_shared<Source>();
  auto texts = std::make_shared<TextsByPath>();
  for (const File& file : files_) {
    if (file.used_as.empty()) {
      source->append(file.link_name(), file.document.buffer().text());
    }
    if (!file.document.path().empty()) {
      texts->emplace(file.document.path(), file.document.buffer().text());
    } else if (const auto lent = lent_.find(file.link_name());
               lent != lent_.end() && *lent->second != file.document.buffer().text()) {
      lent->second = share(file.document.buffer().text());
    }
  }
  source_ = std::move(source);
  open_texts_ = std::move(texts);
  ++revision_;
}

void Workspace::read_project_afresh() {
  project_ = std::make_shared<ProjectFiles>();
  join();
}

const std::string& Workspace::File::link_name() const {
  const std::string& own_name = document.path().empty() ? document.title() : document.path();
  return used_as.empty() ? own_name : used_as;
}

bool Workspace::File::is_called(const std::string& name) const {
  return link_name() == name || is_same_file(document.path(), name);
}

size_t Workspace::own() const {
  return static_cast<size_t>(std::ranges::count(files_, "", &File::used_as)) - 1;
}

void Workspace::start_shader(std::vector<File> files) {
  discard_drafts();
  set_aside_.clear();
  closed_.clear();
  lent_.clear();
  page_.reset();
  ++shader_;
  project_ = std::make_shared<ProjectFiles>();
  replace_files(std::move(files));
}

// Files that are kept must have been moved away.
void Workspace::replace_files(std::vector<File> files) {
  std::ranges::for_each(files_, &File::discard_draft);
  files_ = std::move(files);
  current_ = own();
  links_.clear();
  project_ = project_ ? project_ : std::make_shared<ProjectFiles>();
  join();
}

template <typename Change>
void Workspace::change(File& file, const Change& apply) {
  const uint64_t before = file.document.buffer().revision();
  apply(file.document);
  const bool edited = file.document.buffer().revision() != before;
  const bool was_unsaved = std::exchange(file.unsaved, file.document.dirty());
  file.drafted = file.drafted && !edited && was_unsaved == file.unsaved;
  if (edited) {
    join();
  }
}

Outcome<std::vector<Workspace::File>> Workspace::open_files(const std::vector<std::string>& paths,
                                                            const LentTexts& lent) {
  std::vector<File> files;
  for (const std::string& each : paths) {
    const auto text = lent.find(each);
    Outcome<Document> document =
        text != lent.end() ? Outcome(Document(each, *text->second)) : Document::open(each);
    if (!document) {
      return document.failure();
    }
    files.push_back({*std::move(document)});
  }
  return files;
}

std::optional<Failure> Workspace::open(const std::string& path,
                                       const std::vector<std::string>& prepend, LentTexts lent) {
  std::vector<std::string> paths = prepend;
  paths.push_back(path);
  Outcome<std::vector<File>> files = open_files(paths, lent);
  if (!files) {
    return files.failure();
  }
  start_shader(*std::move(files));
  lent_ = std::move(lent);
  return std::nullopt;
}

std::optional<Workspace::File> Workspace::take_file(const std::string& name) {
  for (std::vector<File>* files : {&files_, &closed_}) {
    const auto found =
        std::ranges::find_if(*files, [&](const File& file) { return file.is_called(name); });
    if (found != files->end()) {
      File file = std::move(*found);
      files->erase(found);
      if (!file.unsaved) {
        file.document.poll_disk();
      }
      return file;
    }
  }
  return std::nullopt;
}

std::optional<Failure> Workspace::turn_to(const std::string& path,
                                          const std::vector<std::string>& prepend) {
  std::vector<std::string> paths = prepend;
  paths.push_back(path);
  // Only a file that is not here yet can fail to open, and that must change nothing.
  for (const std::string& each : paths) {
    if (!find(each) &&
        std::ranges::none_of(closed_, [&](const File& file) { return file.is_called(each); })) {
      Outcome<std::vector<File>> opened = open_files({each}, lent_);
      if (!opened) {
        return opened.failure();
      }
      closed_.push_back(std::move(opened->front()));
    }
  }
  std::vector<File> files;
  for (const std::string& each : paths) {
    if (std::optional<File> file = take_file(each)) {
      file->used_as.clear();
      files.push_back(*std::move(file));
    }
  }
  for (File& file : std::exchange(files_, {})) {
    if (file.unsaved || file.document.is_missing()) {
      file.used_as = file.link_name();
      files.push_back(std::move(file));
    } else if (!file.read_only) {
      file.discard_draft();
      closed_.push_back(std::move(file));
    }
  }
  ++shader_;
  replace_files(std::move(files));
  return std::nullopt;
}

void Workspace::lend(const LentTexts& texts) { lent_.insert(texts.begin(), texts.end()); }

void Workspace::mark_lent_saved() {
  for (File& file : files_) {
    if (lent_.contains(file.link_name())) {
      change(file, std::mem_fn(&Document::mark_saved));
    }
  }
}

std::vector<Workspace::File> Workspace::text_file(std::string name, std::string_view text) {
  std::vector<File> files;
  files.push_back({Document(std::move(name), std::string(text))});
  return files;
}

void Workspace::open_text(std::string name, std::string_view text) {
  start_shader(text_file(std::move(name), text));
}

void Workspace::open_page(size_t page, std::string name, std::string_view text) {
  const std::optional<size_t> left = std::exchange(page_, page);
  if (left && unsaved()) {
    if (left == page) {
      return;
    }
    set_aside_[*left] = std::exchange(files_, {});
  }
  if (auto edited = set_aside_.extract(page)) {
    ++shader_;
    replace_files(std::move(edited.mapped()));
  } else if (files_.empty() || source_->text() != Source("", text).text()) {
    replace_page(std::move(name), text);
  }
}

void Workspace::replace_page(std::string name, std::string_view text) {
  ++shader_;
  replace_files(text_file(std::move(name), text));
}

std::vector<size_t> Workspace::pages_set_aside() const {
  std::vector<size_t> pages;
  pages.reserve(set_aside_.size());
  for (const auto& [page, files] : set_aside_) {
    pages.push_back(page);
  }
  return pages;
}

bool Workspace::only_pages_unsaved() const {
  const auto files_are_saved = [](const std::vector<File>& files) {
    return std::ranges::all_of(files, [](const File& file) {
      return file.document.path().empty() || (!file.unsaved && !file.document.is_missing());
    });
  };
  return files_are_saved(files_) && std::ranges::all_of(set_aside_, [&](const auto& page) {
           return files_are_saved(page.second);
         });
}

std::optional<Failure> Workspace::join_in_front(const std::vector<std::string>& paths) {
  const std::span<File> joined = std::span(files_).first(own());
  Outcome<std::vector<File>> opened = open_files(paths, lent_);
  if (!opened) {
    return opened.failure();
  }
  std::vector<File> files = *std::move(opened);
  for (const File& file : joined) {
    if (file.unsaved && std::ranges::count(paths, file.document.path()) == 0) {
      return unsaved_edits_in(file.document);
    }
  }
  for (File& file : joined) {
    if (const auto kept = std::ranges::find(paths, file.document.path()); kept != paths.end()) {
      files[kept - paths.begin()] = std::move(file);
    }
  }
  for (File& file : std::span(files_).subspan(joined.size())) {
    const auto place = std::ranges::find_if(paths, [&](const std::string& path) {
      return !file.used_as.empty() && is_same_file(path, file.document.path());
    });
    if (place != paths.end()) {
      file.used_as.clear();
      files[place - paths.begin()] = std::move(file);
    } else {
      files.push_back(std::move(file));
    }
  }
  replace_files(std::move(files));
  return std::nullopt;
}

bool Workspace::follow_disk() {
  bool changed = false;
  for (File& file : files_) {
    if (file.document.changed_on_disk()) {
      change(file, [&](Document& document) { changed |= document.poll_disk(); });
    }
  }
  return changed;
}

bool Workspace::unsaved() const { return std::ranges::any_of(files_, &File::unsaved); }

std::optional<size_t> Workspace::conflict() const {
  const auto found =
      std::ranges::find_if(files_, [](const File& file) { return file.document.in_conflict(); });
  return found != files_.end() ? std::optional<size_t>(found - files_.begin()) : std::nullopt;
}

std::optional<size_t> Workspace::missing() const {
  const auto found =
      std::ranges::find_if(files_, [](const File& file) { return file.document.is_missing(); });
  return found != files_.end() ? std::optional<size_t>(found - files_.begin()) : std::nullopt;
}

std::optional<size_t> Workspace::find(const std::string& name) const {
  const auto found =
      std::ranges::find_if(files_, [&](const File& file) { return file.is_called(name); });
  return found != files_.end() ? std::optional<size_t>(found - files_.begin()) : std::nullopt;
}

bool Workspace::is_joined(const std::string& path) const {
  return std::ranges::any_of(std::span(files_).first(own() + 1), [&](const File& file) {
    return is_same_file(file.document.path(), path);
  });
}

std::optional<Failure> Workspace::close(size_t file) {
  if (file <= own() || file >= files_.size()) {
    return std::nullopt;
  }
  if (files_[file].unsaved) {
    return unsaved_edits_in(files_[file].document);
  }
  files_[file].discard_draft();
  files_.erase(files_.begin() + static_cast<std::ptrdiff_t>(file));
  current_ -= current_ >= file ? 1 : 0;
  join();
  return std::nullopt;
}

std::optional<Failure> Workspace::edit(const TextEdit& edit) {
  if (read_only(current_) && edit.changes_text()) {
    return Failure(FailureKind::usage,
                   "`" + document().title() + "` is read-only: it is in a package, or built in");
  }
  change(files_[current_], [&](Document& document) { apply_edit(document.buffer(), edit); });
  return std::nullopt;
}

void Workspace::resolve_conflict(bool keep_edits) {
  if (const std::optional<size_t> file = conflict()) {
    change(files_[*file],
           std::mem_fn(keep_edits ? &Document::keep_my_edits : &Document::take_disk_version));
    files_[*file].drafted = false;
  }
}

std::optional<Failure> Workspace::save() {
  std::optional<Failure> failure;
  for (File& file : files_) {
    if (!failure && !file.document.path().empty() && (file.unsaved || file.document.is_missing())) {
      change(file, [&](Document& document) { failure = document.save(); });
    }
  }
  return failure;
}

std::optional<Failure> Workspace::save_as(const std::string& path) {
  const std::string old_name = files_[own()].link_name();
  std::optional<Failure> failure;
  change(files_[own()], [&](Document& document) { failure = document.save_as(path); });
  if (failure) {
    return failure;
  }
  lent_.erase(old_name);
  links_.clear();
  join();  // Diagnostics name the file, and imports start from it.
  return save();
}

}  // namespace shadestep::ui
