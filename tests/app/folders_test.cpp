// The shape of the source: no folder includes itself by way of others.

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace shadestep::test {
namespace {

using FolderGraph = std::map<std::string, std::set<std::string>>;

FolderGraph read_includes() {
  namespace fs = std::filesystem;
  constexpr std::string_view directive = "#include \"";
  FolderGraph graph;
  for (const char* layer : {"compiler", "assets", "renderer", "ui", "app"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(layer)) {
      std::ifstream lines(file.extension() == ".cpp" || file.extension() == ".h" ? file : "");
      for (std::string line; std::getline(lines, line);) {
        const fs::path folder = line.starts_with(directive)
                                    ? fs::path(line.substr(directive.size())).parent_path()
                                    : "";
        if (!folder.empty() && folder != file.parent_path()) {
          graph[file.parent_path()].insert(folder);
        }
      }
    }
  }
  return graph;
}

// The folders on a cycle or between two, which are left once those at either end are peeled away.
std::string tangle_in(FolderGraph graph) {
  const auto is_loose = [&](const FolderGraph::value_type& folder) {
    return std::ranges::none_of(folder.second, [&](auto& to) { return graph.contains(to); }) ||
           std::ranges::none_of(graph,
                                [&](auto& from) { return from.second.contains(folder.first); });
  };
  while (std::erase_if(graph, is_loose) > 0) {
  }
  std::string text;
  for (auto& [folder, included] : graph) {
    std::erase_if(included, [&](const std::string& to) { return !graph.contains(to); });
    text += fmt::format("{} -> {}\n", folder, fmt::join(included, ", "));
  }
  return text;
}

TEST_CASE("a cycle of any length is found") {
  CHECK(tangle_in({{"a", {"b", "c"}}, {"b", {"c"}}}).empty());
  CHECK(tangle_in({{"top", {"a"}}, {"a", {"b"}}, {"b", {"c", "leaf"}}, {"c", {"a"}}}) ==
        "a -> b\nb -> c\nc -> a\n");
}

TEST_CASE("no folders include each other") {
  const FolderGraph graph = read_includes();
  REQUIRE(graph.at("compiler/passes").contains("compiler/rewrite"));
  const std::string tangle = tangle_in(graph);
  CHECK_MESSAGE(tangle.empty(), tangle);
}

}  // namespace
}  // namespace shadestep::test
