#include "ui/files/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/source/source.h"
#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "ui/files/canonical_path.h"
#include "ui/text/motion.h"

namespace shadestep::ui {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

Document::Document(std::string title, std::string text)
    : title_(std::move(title)), buffer_(text), saved_(std::move(text)) {}

Outcome<Document> Document::open(const std::string& path) {
  const FileStamp stamp = FileStamp::of(path);
  const Outcome<std::string> bytes = read_shader_file(path);
  if (!bytes) {
    return bytes.failure();
  }
  const bool marked = bytes->starts_with(byte_order_mark);
  Document document(std::filesystem::path(path).filename(),
                    bytes->substr(marked ? byte_order_mark.size() : 0));
  document.path_ = path == "-" ? "" : path;
  document.has_byte_order_mark_ = marked;
  document.stamp_ = stamp;
  return document;
}

Document Document::restore(const Draft& draft) {
  Document document(draft.title, draft.base);
  document.path_ = draft.path;
  document.load(draft.text);
  if (!draft.path.empty()) {
    document.compare_with_disk();
  }
  return document;
}

Draft Document::draft() const { return {canonical_path(path_), title_, saved_, buffer_.text()}; }

// Replaces only what differs, so that a caret outside it stays on its text.
void Document::load(std::string text) {
  const std::string& old = buffer_.text();
  const auto begin = static_cast<uint32_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  const auto same_end =
      std::mismatch(old.rbegin(), old.rend() - begin, text.rbegin(), text.rend() - begin).first -
      old.rbegin();
  const Span differing{begin, static_cast<uint32_t>(old.size() - same_end)};
  text = text.substr(begin, text.size() - same_end - begin);
  const uint32_t head = buffer_.caret().head;
  uint32_t kept = head >= differing.end
                      ? head - differing.size() + static_cast<uint32_t>(text.size())
                      : std::min(head, begin);
  buffer_.replace(differing, text);
  while (is_inside_character(buffer_.text(), kept)) {
    --kept;
  }
  buffer_.set_caret({kept, kept});
}

bool Document::is_missing() const {
  std::error_code unreadable;
  return !path_.empty() && !std::filesystem::exists(path_, unreadable);
}

bool Document::poll_disk() { return changed_on_disk() && compare_with_disk(); }

bool Document::compare_with_disk() {
  stamp_ = FileStamp::of(path_);
  // A file that has gone, or that another program is replacing, takes nothing from the text.
  const Outcome<Document> disk = open(path_);
  if (!disk) {
    return false;
  }
  has_byte_order_mark_ = disk->has_byte_order_mark_;
  if (disk->saved_ == saved_) {
    return std::exchange(theirs_, std::nullopt).has_value();
  }
  theirs_ = disk->saved_;
  if (!dirty() || *theirs_ == buffer_.text()) {
    take_disk_version();
  }
  return true;
}

void Document::keep_my_edits() {
  if (theirs_) {
    saved_ = *std::exchange(theirs_, std::nullopt);
  }
}

void Document::take_disk_version() {
  if (theirs_) {
    keep_my_edits();
    load(saved_);
  }
}

std::optional<Failure> Document::save() {
  compare_with_disk();
  if (in_conflict()) {
    return Failure(FailureKind::usage,
                   fmt::format("'{}' has changed on disk; choose which version to keep", title_));
  }
  return save_as(path_);
}

std::optional<Failure> Document::save_as(const std::string& path) {
  if (auto failure = write_atomically(
          path, std::string(has_byte_order_mark_ ? byte_order_mark : "") + buffer_.text())) {
    return failure;
  }
  path_ = path;
  title_ = std::filesystem::path(path).filename();
  saved_ = buffer_.text();
  stamp_ = FileStamp::of(path);
  theirs_.reset();
  return std::nullopt;
}

}  // namespace shadestep::ui
