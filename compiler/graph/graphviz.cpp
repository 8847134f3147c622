#include "compiler/graph/graphviz.h"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

#include "compiler/system/process.h"
#include "compiler/text/library_call.h"

namespace shadestep::graph {
namespace {

constexpr const char* library_variable = "SHADESTEP_GRAPHVIZ";

// These few functions take only names and handles, and have been the same since Graphviz 2.30. So
// the build needs none of its headers, and the program works with whichever release is there.
class Graphviz {
 public:
  explicit Graphviz(std::string file) : file_(std::move(file)) {}

  template <typename Result, typename... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    using Signature = Result(Arguments...);
    return reinterpret_cast<Signature*>(system::library_function(file_.c_str(), name))(
        arguments...);
  }

  // Null if the graph has no such thing.
  void* find(void* graph, const PlaceQuery& query) const {
    const auto node = [&](size_t nth) {
      return call<void*>("agnode", graph, query.names[nth].c_str(), 0);
    };
    if (query.of == PlaceQuery::Of::node) {
      return node(0);
    }
    if (query.of == PlaceQuery::Of::edge) {
      return call<void*>("agedge", graph, node(0), node(1), query.names[2].c_str(), 0);
    }
    for (const std::string& name : query.names) {
      graph = graph != nullptr ? call<void*>("agsubg", graph, name.c_str(), 0) : nullptr;
    }
    return graph;
  }

 private:
  std::string file_;
};

Outcome<Graphviz> load_graphviz(const std::optional<std::string>& chosen) {
  const std::vector<std::string> files =
      chosen ? std::vector{*chosen} : std::vector<std::string>{"libgvc.so.6", "libgvc.so.7"};
  std::string why;
  for (const std::string& file : files) {
    try {
      system::library_function(file.c_str(), "gvContext");
      return Graphviz(file);
    } catch (const std::runtime_error& error) {
      why = why.empty() ? error.what() : why;
    }
  }
  return Failure(
      FailureKind::unsupported,
      fmt::format("Graphviz lays out the graph, but {}; install the package graphviz, or "
                  "name its libgvc in {}",
                  why, library_variable));
}

// A line for each query. The process ends next, so nothing is freed.
Outcome<std::string> answer(const Graphviz& library, const std::string& dot,
                            std::span<const PlaceQuery> queries) {
  void* const context = library.call<void*>("gvContext");
  void* const graph = library.call<void*>("agmemread", dot.c_str());
  if (graph == nullptr || library.call<int>("gvLayout", context, graph, "dot") != 0) {
    return Failure(FailureKind::unsupported,
                   "Graphviz could not lay out this graph; if `dot -v` lists no layouts, `dot -c` "
                   "registers them");
  }
  library.call<void>("attach_attrs", graph);
  std::string lines;
  for (const PlaceQuery& query : queries) {
    void* const found = library.find(graph, query);
    const char* const name = query.of == PlaceQuery::Of::cluster ? "bb" : "pos";
    const char* const value =
        found != nullptr ? library.call<const char*>("agget", found, name) : nullptr;
    lines += fmt::format("{}\n", value != nullptr ? value : "");
  }
  return lines;
}

}  // namespace

Outcome<std::vector<std::vector<float>>> run_graphviz(const std::string& dot,
                                                      std::span<const PlaceQuery> queries) {
  const std::optional<std::string> chosen = system::environment_variable(library_variable);
  const Outcome<std::string> lines = call_library("Graphviz", {}, [&] {
    const Outcome<Graphviz> library = load_graphviz(chosen);
    return library ? answer(*library, dot, queries) : library.failure();
  });
  if (!lines) {
    return lines.failure();
  }
  std::vector<std::vector<float>> answers(1);
  const char* const end = lines->data() + lines->size();
  for (const char* at = lines->data(); at != end; ++at) {
    float number = 0;
    if (const char* after = std::from_chars(at, end, number).ptr; after != at) {
      answers.back().push_back(number);
      at = after;
    }
    if (*at == '\n') {
      answers.emplace_back();
    }
  }
  answers.resize(queries.size());
  return answers;
}

}  // namespace shadestep::graph
