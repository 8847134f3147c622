#include "tests/support/linked_text.h"

#include <algorithm>
#include <vector>

namespace shadestep::test {
namespace {

class WrittenProject : public ModuleFinder {
 public:
  explicit WrittenProject(std::string_view text) {
    const std::string all =
        (text.starts_with("== ") ? "\n" : "\n== main.wgsl\n") + std::string(text);
    for (size_t begin = 0; begin < all.size();) {
      const size_t end = std::min(all.find("\n== ", begin + 1), all.size());
      const std::string part = all.substr(begin + 4, end - begin - 4);
      const size_t line = std::min(part.find('\n'), part.size());
      files_.push_back(std::make_shared<const ShaderFile>(
          ShaderFile{part.substr(0, line), part.substr(std::min(line + 1, part.size()))}));
      begin = end;
    }
  }

  const std::vector<std::shared_ptr<const ShaderFile>>& files() const { return files_; }

  ImportAnswer find(const ImportRequest& request) override {
    const auto found =
        std::ranges::find_if(files_, [&](const auto& file) { return answers(*file, request); });
    return found != files_.end() ? ImportAnswer{*found} : ImportAnswer{nullptr, {"the test"}};
  }

  std::string wesl_path(const std::string& path) override {
    std::string name = "package::";
    const std::string file = path.substr(package_of(path).size());
    for (const char c : file.substr(0, file.rfind('.'))) {
      name += c == '/' ? "::" : std::string(1, c);
    }
    return name == "package::package" ? "package" : name;
  }

  bool uses_bevy(const std::string& /*path*/) override { return false; }

 private:
  static std::string package_of(const std::string& path) {
    return path.starts_with('@') ? path.substr(0, path.find('/') + 1) : "";
  }

  bool answers(const ShaderFile& file, const ImportRequest& request) {
    if (request.kind == ImportRequest::Kind::named) {
      const std::string line = "#define_import_path " + request.name;
      return std::min(file.text.find(line + "\n"), file.text.find(line + "\r")) !=
             std::string::npos;
    }
    if (request.kind == ImportRequest::Kind::wesl_module) {
      const std::string first = request.name.substr(0, request.name.find(':'));
      return package_of(file.path) ==
                 (first == "package" ? package_of(request.importer) : "@" + first + "/") &&
             wesl_path(file.path) == "package" + request.name.substr(first.size());
    }
    const bool is_beside = request.kind == ImportRequest::Kind::beside;
    return file.path == (is_beside ? request.importer : "") + request.name;
  }

  std::vector<std::shared_ptr<const ShaderFile>> files_;
};

bool spans_lie_within(const Linked& linked) {
  std::vector<Span> spans(linked.edits.size());
  std::ranges::transform(linked.edits, spans.begin(), &LinkEdit::span);
  for (const Diagnostic& diagnostic : linked.checked.diagnostics) {
    spans.push_back(diagnostic.span);
    for (const Label& label : diagnostic.labels) {
      spans.push_back(label.span);
    }
  }
  for (std::vector<Node> nodes{linked.checked.program.root()}; !nodes.empty();) {
    const Node node = nodes.back();
    nodes.pop_back();
    if (node) {
      spans.push_back(node.span());
      nodes.insert(nodes.end(), node.children().begin(), node.children().end());
    }
  }
  return std::ranges::all_of(spans, [&](Span span) {
    return span.begin <= span.end && span.end <= linked.source->text().size();
  });
}

}  // namespace

Linked link_project(std::string_view text, const LinkOptions& options, const Linked* earlier) {
  WrittenProject project(text);
  return link({project.files().front()}, options, project, earlier);
}

WrittenFiles written_files(std::string_view text) {
  const auto project = std::make_shared<WrittenProject>(text);
  return {project->files(), project};
}

std::string link_fault(std::string_view text, const LinkOptions& options) {
  const Linked linked = link_project(text, options);
  bool has_error = false;
  for (const Diagnostic& diagnostic : linked.checked.diagnostics) {
    if (diagnostic.message.starts_with("internal error")) {
      return diagnostic.message;
    }
    has_error |= diagnostic.severity == Severity::error;
  }
  if (has_error == linked.checked.valid) {
    return "the verdict and the errors disagree";
  }
  if (!spans_lie_within(linked)) {
    return "a span lies outside the files";
  }
  if (linked.checked.valid &&
      !check(Source("", linked.wgsl.value_or(linked.source->text()))).valid) {
    return "the linked text is not WGSL";
  }
  return {};
}

}  // namespace shadestep::test
