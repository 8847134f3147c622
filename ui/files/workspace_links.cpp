// The files that linking used, and how one of them comes to be open.

#include <algorithm>
#include <set>

#include "compiler/link/link.h"
#include "compiler/system/files.h"
#include "ui/files/workspace.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// As a Source holds it.
std::string text_to_show(const ShaderFile& file) { return Source("", file.text).text(); }

}  // namespace

bool Workspace::has_file(const std::string& path) const {
  const auto is_it = [&](const std::string& file) { return is_same_file(file, path); };
  return std::ranges::any_of(files_,
                             [&](const File& file) { return is_it(file.document.path()); }) ||
         std::ranges::any_of(used_files(), is_it, &ShaderFile::path);
}

std::vector<const ShaderFile*> Workspace::used_files() const {
  std::vector<const ShaderFile*> used;
  std::set<std::string_view> seen;
  for (const auto& link : links_) {
    for (const auto& file : link->files) {
      if (seen.insert(file->path).second) {
        used.push_back(file.get());
      }
    }
  }
  return used;
}

bool Workspace::take_links(Links links) {
  const std::vector<const ShaderFile*> before = used_files();
  links_.swap(links);
  const std::vector<const ShaderFile*> now = used_files();
  // What is built in may depend on the shader, as a toy's prelude does.
  for (File& file : files_) {
    const auto used = std::ranges::find(now, file.used_as, &ShaderFile::path);
    if (file.read_only && used != now.end()) {
      if (std::string text = text_to_show(**used); text != file.document.buffer().text()) {
        file.document = Document(file.document.title(), std::move(text));
      }
    }
  }
  return !std::ranges::equal(before, now, {}, &ShaderFile::path, &ShaderFile::path);
}

std::optional<Failure> Workspace::show_used(const std::string& name) {
  if (const std::optional<size_t> open = find(name)) {
    current_ = *open;
    return std::nullopt;
  }
  const std::vector<const ShaderFile*> all = used_files();
  const auto used = std::ranges::find(all, name, &ShaderFile::path);
  if (used == all.end()) {
    return Failure(FailureKind::usage, "the shader no longer uses '" + name + "'");
  }
  const std::string text = text_to_show(**used);
  const bool is_lent = lent_.contains(name);
  const bool read_only = (*used)->read_only && !is_lent;
  take_file(name);
  Outcome<Document> document = is_lent     ? Outcome(Document(name, *lent_.at(name)))
                               : read_only ? Outcome(Document(file_name(name), text))
                                           : Document::open(name);
  if (!document) {
    return document.failure();
  }
  current_ = files_.size();
  files_.push_back({.document = *std::move(document), .used_as = name, .read_only = read_only});
  if (files_.back().document.buffer().text() != text) {
    join();
  }
  return std::nullopt;
}

std::optional<Failure> Workspace::show_any(const std::string& name) {
  if (find(name) || std::ranges::count(used_files(), name, &ShaderFile::path) != 0) {
    return show_used(name);
  }
  std::optional<File> file = take_file(name);
  if (!file) {
    Outcome<std::vector<File>> opened = open_files({name}, lent_);
    if (!opened) {
      return opened.failure();
    }
    file = std::move(opened->front());
  }
  file->used_as = name;
  current_ = files_.size();
  files_.push_back(*std::move(file));
  return std::nullopt;
}

std::optional<Failure> Workspace::select(Span span, const Linked* link) {
  link = link != nullptr || links_.empty() ? link : links_.front().get();
  const std::vector<Source::File>& places = (link != nullptr ? link->source : source_)->files();
  const Source::File place = *std::prev(std::ranges::upper_bound(
      places, span.begin, {}, [](const Source::File& each) { return each.span.begin; }));
  std::optional<Failure> failure = show_used(place.name);
  if (!failure) {
    files_[current_].document.buffer().set_caret(
        {span.end - place.span.begin, span.begin - place.span.begin});
  }
  return failure;
}

}  // namespace shadestep::ui
