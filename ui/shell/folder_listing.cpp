#include "ui/shell/folder_listing.h"

#include <algorithm>

#include "compiler/system/user.h"
#include "ui/widgets/search.h"

namespace shadestep::ui {

namespace fs = std::filesystem;

fs::path typed_path(const std::string& typed) {
  const std::optional<std::string> home = system::home_folder();
  const std::string expanded = typed.starts_with("~/") && home ? *home + typed.substr(1) : typed;
  const fs::path path = expanded.empty() ? "./" : expanded;
  std::error_code no_working_folder;
  const fs::path absolute = fs::absolute(path, no_working_folder);
  return no_working_folder ? path : absolute;
}

FolderListing list_folder(const std::string& typed, std::span<const std::string> extensions) {
  const fs::path path = typed_path(typed);
  const std::string start = path.filename();
  FolderListing listing{.folder = path.parent_path().lexically_normal()};
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(listing.folder, error)) {
    std::error_code unreadable;
    const FolderEntry found{entry.path().filename(), entry.is_directory(unreadable)};
    const auto has_extension = [&](const std::string& each) {
      return lower_case(found.name).ends_with(each);
    };
    const bool wanted =
        found.is_folder || extensions.empty() || std::ranges::any_of(extensions, has_extension);
    const bool hidden = found.name.starts_with('.') && start.empty();
    if (wanted && !hidden && lower_case(found.name).starts_with(lower_case(start))) {
      listing.entries.push_back(found);
    }
  }
  std::ranges::sort(listing.entries, [](const FolderEntry& a, const FolderEntry& b) {
    return a.is_folder != b.is_folder ? a.is_folder : lower_case(a.name) < lower_case(b.name);
  });
  if (start.empty() && listing.folder.has_relative_path()) {
    listing.entries.insert(listing.entries.begin(), {"..", true});
  }
  listing.problem = error ? error.message() : "";
  return listing;
}

}  // namespace shadestep::ui
