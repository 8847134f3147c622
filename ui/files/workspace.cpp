#include "ui/files/workspace.h"

#include <algorithm>
#include <functional>

namespace shadestep::ui {

void Workspace::join() {
  auto source = std::make_shared<Source>();
  for (const File& file : files_) {
    source->append(file.document.title(), file.document.buffer().text());
  }
  source_ = std::move(source);
  ++revision_;
}

void Workspace::File::discard_draft() {
  drafted = true;
  if (recovery) {
    recovery->discard();
  }
}

std::vector<Workspace::File*> Workspace::all_files() {
  std::vector<File*> all;
  const auto add = [&](std::vector<File>& files) {
    for (File& file : files) {
      all.push_back(&file);
    }
  };
  add(files_);
  for (auto& [page, files] : set_aside_) {
    add(files);
  }
  return all;
}

void Workspace::start_shader(std::vector<File> files) {
  discard_drafts();
  set_aside_.clear();
  page_.reset();
  ++shader_;
  replace_files(std::move(files));
}

// Files that are kept must have been moved away.
void Workspace::replace_files(std::vector<File> files) {
  std::ranges::for_each(files_, &File::discard_draft);
  files_ = std::move(files);
  current_ = files_.size() - 1;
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

Outcome<std::vector<Workspace::File>> Workspace::open_files(const std::vector<std::string>& paths) {
  std::vector<File> files;
  for (const std::string& each : paths) {
    Outcome<Document> document = Document::open(each);
    if (!document) {
      return document.failure();
    }
    files.push_back({*std::move(document)});
  }
  return files;
}

std::optional<Failure> Workspace::open(const std::string& path,
                                       const std::vector<std::string>& prepend) {
  std::vector<std::string> paths = prepend;
  paths.push_back(path);
  Outcome<std::vector<File>> files = open_files(paths);
  if (!files) {
    return files.failure();
  }
  start_shader(*std::move(files));
  return std::nullopt;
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

std::optional<Failure> Workspace::join_in_front(const std::vector<std::string>& paths) {
  const std::span<File> joined = std::span(files_).first(files_.size() - 1);
  Outcome<std::vector<File>> opened = open_files(paths);
  if (!opened) {
    return opened.failure();
  }
  std::vector<File> files = *std::move(opened);
  for (const File& file : joined) {
    if (file.unsaved && std::ranges::count(paths, file.document.path()) == 0) {
      return Failure(FailureKind::usage,
                     "'" + file.document.title() + "' has unsaved edits; save or undo them first");
    }
  }
  for (File& file : joined) {
    if (const auto kept = std::ranges::find(paths, file.document.path()); kept != paths.end()) {
      files[kept - paths.begin()] = std::move(file);
    }
  }
  files.push_back(std::move(files_.back()));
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

bool Workspace::has_file(const std::string& path) const {
  return std::ranges::any_of(files_, [&](const File& file) {
    std::error_code absent;
    return std::filesystem::equivalent(file.document.path(), path, absent);
  });
}

void Workspace::select(Span span) {
  const std::vector<Source::File>& places = source_->files();
  const auto after = std::ranges::upper_bound(
      places, span.begin, {}, [](const Source::File& place) { return place.span.begin; });
  current_ = static_cast<size_t>(after - places.begin()) - 1;
  const uint32_t base = places[current_].span.begin;
  files_[current_].document.buffer().set_caret({span.end - base, span.begin - base});
}

void Workspace::edit(const TextEdit& edit) {
  change(files_[current_], [&](Document& document) { apply_edit(document.buffer(), edit); });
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
  std::optional<Failure> failure;
  change(files_.back(), [&](Document& document) { failure = document.save_as(path); });
  if (failure) {
    return failure;
  }
  join();  // Diagnostics name the file.
  return save();
}

std::optional<Failure> Workspace::keep_drafts(const std::filesystem::path& folder) {
  std::optional<Failure> failure;
  for (File* file : all_files()) {
    if (!std::exchange(file->drafted, true)) {
      if (!file->recovery) {
        file->recovery = std::make_unique<Recovery>(folder);
      }
      if (std::optional<Failure> refusal = file->recovery->keep(file->document)) {
        failure = std::move(refusal);
      }
    }
  }
  return failure;
}

void Workspace::discard_drafts() { std::ranges::for_each(all_files(), &File::discard_draft); }

bool Workspace::restore_drafts(const std::filesystem::path& folder) {
  bool restored = false;
  for (File& file : files_) {
    if (file.recovery || file.unsaved || file.document.path().empty()) {
      continue;
    }
    auto recovery = std::make_unique<Recovery>(folder);
    if (std::optional<Document> draft = recovery->take_over(file.document.path())) {
      file = {*std::move(draft), std::move(recovery), true};
      join();
      restored = true;
    }
  }
  return restored;
}

bool Workspace::open_newest_draft(const std::filesystem::path& folder) {
  auto recovery = std::make_unique<Recovery>(folder);
  std::optional<Document> draft = recovery->take_over("");
  if (!draft) {
    return false;
  }
  std::vector<File> files;
  files.push_back({*std::move(draft), std::move(recovery), true});
  start_shader(std::move(files));
  return true;
}

}  // namespace shadestep::ui
