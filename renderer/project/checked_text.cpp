// Reads, links and checks a shader's files.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <set>

#include "compiler/link/link.h"
#include "renderer/project/elapsed.h"
#include "renderer/project/function_caller.h"
#include "renderer/project/lowered.h"
#include "renderer/project/own_files.h"
#include "renderer/project/partner_scene.h"

namespace shadestep {
namespace {

// Only where files may be joined: a dialect with modules wants an import.
void offer_neighbours(CheckedText& text) {
  std::vector<Diagnostic>& diagnostics = text.checked.diagnostics;
  std::set<std::string> unknown;
  std::ranges::transform(diagnostics, std::inserter(unknown, unknown.end()),
                         &Diagnostic::unknown_name);
  unknown.erase("");
  const Linked& linked = *text.linked;
  if (unknown.empty() || !text.project || linked.files.back()->path == "-" ||
      (linked.dialect != Dialect::wgsl && linked.dialect != Dialect::c)) {
    return;
  }
  const auto files = text.project->neighbours_declaring(unknown, linked);
  for (size_t i = 0; i < diagnostics.size(); ++i) {
    if (const auto file = files.find(diagnostics[i].unknown_name); file != files.end()) {
      text.offers.push_back({i, file->second});
      // Where linking failed, the message may be about several names.
      if (linked.wgsl || linked.dialect == Dialect::wgsl) {
        diagnostics[i].message += fmt::format(": its definition is in the file '{}'",
                                              file->second.substr(file->second.rfind('/') + 1));
      }
      diagnostics[i].labels.insert(
          diagnostics[i].labels.begin(),
          {{},
           fmt::format("to declare '{}', join a file in front with --prepend {}", file->first,
                       file->second)});
    }
  }
}

std::shared_ptr<const CheckedText> check_files(ShaderFiles files, const Scene& scene,
                                               std::shared_ptr<ProjectFiles> project,
                                               uint64_t revision = 0) {
  const auto start = std::chrono::steady_clock::now();
  const auto linked = std::make_shared<const Linked>(
      project ? project->link(std::move(files), scene.link_options(), scene.include)
              : link_alone(std::move(files), scene.link_options()));
  CheckedText text{revision, linked->source, linked->checked, 0, linked, {}, std::move(project)};
  offer_neighbours(text);
  if (text.checked.valid && !scene.function.empty()) {
    add_caller(text, scene.function);
  }
  text.milliseconds = milliseconds_since(start);
  return std::make_shared<const CheckedText>(std::move(text));
}

}  // namespace

FailureKind CheckedText::failure_kind() const {
  // Where the linked text is sound, it is the function to call that is wrong.
  return linked->unsupported     ? FailureKind::unsupported
         : linked->checked.valid ? FailureKind::usage
                                 : FailureKind::invalid;
}

std::shared_ptr<const CheckedText> check_text(const Source& source, const Scene& scene,
                                              std::shared_ptr<ProjectFiles> project,
                                              uint64_t revision) {
  return check_files(files_in(source), scene, std::move(project), revision);
}

Outcome<std::shared_ptr<const CheckedText>> open_text(const std::string& path, const Scene& scene,
                                                      std::shared_ptr<ProjectFiles> project) {
  Outcome<ShaderFiles> files = read_files(path, scene, nullptr);
  if (!files) {
    return files.failure();
  }
  return check_files(*std::move(files), scene, std::move(project));
}

Outcome<std::shared_ptr<const CheckedText>> check_kept(
    const std::string& path, const Scene& scene, const std::shared_ptr<ProjectFiles>& project) {
  Outcome<ShaderFiles> files = read_files(path, scene, project.get());
  if (!files) {
    return files.failure();
  }
  return check_files(*std::move(files), scene, project);
}

Outcome<std::shared_ptr<const CheckedText>> check_partner(
    const std::string& path, const Scene& scene, const std::shared_ptr<ProjectFiles>& project) {
  return check_kept(path, partner_scene(scene), project);
}

std::optional<Failure> first_error(const CheckedText& text) {
  if (text.checked.valid) {
    return std::nullopt;
  }
  const Diagnostic& error =
      *std::ranges::find(text.checked.diagnostics, Severity::error, &Diagnostic::severity);
  Failure failure = with_place(*text.source, text.failure_kind(), error);
  std::ranges::copy_if(error.labels, std::back_inserter(failure.diagnostic.labels),
                       [](const Label& label) { return label.span.empty(); });
  return failure;
}

Outcome<Shader> open_partner(const std::string& path, const Scene& scene,
                             const std::shared_ptr<ProjectFiles>& project) {
  const Outcome<std::shared_ptr<const CheckedText>> text = check_partner(path, scene, project);
  const std::optional<Failure> failure = text ? first_error(**text) : text.failure();
  return failure ? Outcome<Shader>(*failure) : (*text)->shader();
}

}  // namespace shadestep
