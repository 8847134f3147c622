#include "renderer/project/search/neighbours.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "compiler/syntax/lexer.h"

namespace shadestep::search {
namespace {

constexpr size_t most_neighbours = 256;
constexpr size_t most_folders = 32;
constexpr size_t largest_neighbour = 1U << 18U;

}  // namespace

bool has_entry_point(std::string_view text) { return outline_of(text).has_entry_point; }

Outline outline_of(std::string_view text) {
  Outline outline;
  NameTable names;
  int depth = 0;
  int list_depth = 0;
  bool name_is_next = false;
  std::string_view last;
  for (const Token& token : tokenize(text, names)) {
    const std::string_view word = text.substr(token.span.begin, token.span.size());
    depth = std::max(depth + (word == "{" ? 1 : word == "}" ? -1 : 0), 0);
    if (name_is_next) {
      list_depth += word == "<" ? 1 : word == ">" ? -1 : 0;
      if (list_depth == 0 && word != ">") {
        outline.declared.emplace(word);
        name_is_next = false;
      }
    } else if (depth == 0) {
      name_is_next = word == "fn" || word == "struct" || word == "const" || word == "var" ||
                     word == "alias" || word == "override";
    }
    outline.has_entry_point |=
        last == "@" && (word == "vertex" || word == "fragment" || word == "compute");
    last = word;
  }
  return outline;
}

// The shaders in the folder, in the project's folder just above it, and in those just below both.
const std::vector<Path>& Neighbours::around(const Path& folder) {
  const auto [known, is_new] = around_.try_emplace(folder.native());
  if (!is_new) {
    return known->second;
  }
  std::vector<Path> parents = project_folders(disk_, folder);
  parents.resize(std::min<size_t>(parents.size(), 2));
  std::vector<Path> folders = parents;
  for (const Path& parent : parents) {
    for (const Disk::Entry& entry : disk_.list(parent)) {
      if (entry.is_folder && parent / entry.name != folder && folders.size() < most_folders) {
        folders.push_back(parent / entry.name);
      }
    }
  }
  for (const Path& each : folders) {
    for (const Disk::Entry& entry : disk_.list(each)) {
      if (!entry.is_folder && is_shader(entry.name) && known->second.size() < most_neighbours) {
        known->second.push_back(each / entry.name);
      }
    }
  }
  return known->second;
}

std::map<std::string, std::string> Neighbours::declaring(const std::set<std::string>& names,
                                                         const Linked& linked) {
  std::optional<Outline> own;
  using Rank = std::tuple<bool, bool, bool, ptrdiff_t>;
  std::map<std::string, Rank> ranks;
  std::map<std::string, std::string> best;
  const Path shader = linked.files.back()->path;
  const Path folder = disk_.real(shader.parent_path());
  for (const Path& path : around(folder)) {
    const Outcome<File> file = disk_.read(path);
    if (!file || (*file)->text.size() > largest_neighbour) {
      continue;
    }
    auto& [outlined, outline] = outlines_[path.native()];
    if (std::exchange(outlined, *file) != *file) {
      outline = outline_of((*file)->text);
    }
    const std::set<std::string>& declared = outline.declared;
    const auto is_declared = [&](const std::string& name) { return declared.contains(name); };
    const ptrdiff_t supplied = std::ranges::count_if(names, is_declared);
    if (supplied == 0 || std::ranges::any_of(linked.files, [&](const File& used) {
          return disk_.real(used->path) == disk_.real(path);
        })) {
      continue;
    }
    own = own ? std::move(own) : outline_of(linked.source->text());
    // `quad.wgsl` is what `quad/solid.wgsl` and `quad_solid.wgsl` have in common.
    const bool is_kin = path.stem() == folder.filename() ||
                        shader.stem().native().starts_with(path.stem().native());
    const Rank rank{std::ranges::any_of(own->declared, is_declared), outline.has_entry_point,
                    !is_kin, -supplied};
    for (const std::string& name : names) {
      if (is_declared(name) && (!ranks.contains(name) || rank < ranks[name])) {
        ranks[name] = rank;
        best[name] = (*file)->path;
      }
    }
  }
  return best;
}

}  // namespace shadestep::search
