// The list of recent files and a draft each start with a line that names the format and its
// version. Then come fields that each end in a zero byte, since a path can hold any other. A file
// of another version is not read.

#include "ui/files/user_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "compiler/source/limits.h"
#include "compiler/system/files.h"
#include "renderer/scene/files.h"
#include "ui/files/canonical_path.h"

namespace shadestep::ui {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view recent_header = "shadestep recent files 1\n";
// Its fields are the path, the title and the length of the base. The base and the text follow.
constexpr std::string_view draft_header = "shadestep draft 1\n";
constexpr size_t most_recent_files = 10;
constexpr unsigned owner_only = 0600;

// What follows the header, or nothing.
std::string read_body(const fs::path& file, std::string_view header) {
  const Outcome<std::string> bytes = read_input_file(file, uint64_t{4} * limits::file_bytes);
  return bytes && bytes->starts_with(header) ? bytes->substr(header.size()) : "";
}

std::string take_field(std::string_view& body) {
  const std::string_view field = body.substr(0, body.find('\0'));
  body.remove_prefix(std::min(field.size() + 1, body.size()));
  return std::string(field);
}

std::optional<Draft> read_draft(const fs::path& file) {
  const std::string bytes = read_body(file, draft_header);
  std::string_view body = bytes;
  Draft draft{.path = take_field(body), .title = take_field(body)};
  const size_t base_size = std::strtoull(take_field(body).c_str(), nullptr, 10);
  if (bytes.empty() || base_size > body.size()) {
    return std::nullopt;
  }
  draft.base = body.substr(0, base_size);
  draft.text = body.substr(base_size);
  return draft;
}

fs::path lock_of(fs::path draft) { return draft.replace_extension(".lock"); }

}  // namespace

std::vector<std::string> recent_files(const fs::path& folder) {
  const std::string bytes = read_body(folder / "recent", recent_header);
  std::vector<std::string> paths;
  std::error_code missing;
  for (std::string_view body = bytes; !body.empty();) {
    if (std::string path = take_field(body); fs::exists(path, missing)) {
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

void remember_recent_file(const std::string& path, const fs::path& folder) {
  std::vector<std::string> paths = recent_files(folder);
  const std::string newest = canonical_path(path);
  std::erase(paths, newest);
  paths.insert(paths.begin(), newest);
  paths.resize(std::min(paths.size(), most_recent_files));
  std::string bytes(recent_header);
  for (const std::string& each : paths) {
    bytes += each + '\0';
  }
  // The list is a convenience, so failing to write it is not worth a message.
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  write_atomically(folder / "recent", bytes);
}

Recovery::Recovery(const fs::path& folder)
    : file_(folder / "drafts" /
            fmt::format("{}-{:08x}.draft", system::process_id(), std::random_device()())) {}

void Recovery::discard() {
  if (lock_) {
    std::error_code ignored;
    fs::remove(file_, ignored);
    fs::remove(lock_of(file_), ignored);
    lock_.reset();
  }
}

std::optional<Failure> Recovery::keep(const Document& document) {
  if (!document.dirty()) {
    discard();
    return std::nullopt;
  }
  if (!lock_) {
    std::error_code reported_by_the_write;
    fs::create_directories(file_.parent_path(), reported_by_the_write);
    fs::permissions(file_.parent_path(), fs::perms::owner_all, reported_by_the_write);
    lock_ = system::try_lock_file(lock_of(file_));
  }
  const Draft draft = document.draft();
  return write_atomically(file_,
                          fmt::format("{1}{2}{0}{3}{0}{4}{0}{5}{6}", '\0', draft_header, draft.path,
                                      draft.title, draft.base.size(), draft.base, draft.text),
                          {.mode = owner_only, .wait_for_disk = false});
}

std::optional<Document> Recovery::take_over(const std::string& path) {
  std::error_code missing;
  std::vector<std::pair<fs::file_time_type, fs::path>> left;
  for (const fs::directory_entry& entry : fs::directory_iterator(file_.parent_path(), missing)) {
    if (entry.path().extension() == ".draft") {
      left.emplace_back(entry.last_write_time(missing), entry.path());
    }
  }
  std::ranges::sort(left, std::greater());
  for (const auto& [time, file] : left) {
    const std::optional<Draft> draft = read_draft(file);
    if (draft && (path.empty() || (!draft->path.empty() && draft->path == canonical_path(path)))) {
      lock_ = system::try_lock_file(lock_of(file));
    }
    if (lock_) {
      file_ = file;
      fs::permissions(file_, fs::perms{owner_only}, missing);
      if (Document document = Document::restore(*draft); document.dirty()) {
        return document;
      }
      discard();  // The file has these edits already.
    }
  }
  return std::nullopt;
}

}  // namespace shadestep::ui
