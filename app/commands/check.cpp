// `shadestep check`: the diagnostics of any number of files, which are checked on all cores.

#include "compiler/check/check.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "app/flags/command_line.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/reports/json.h"
#include "app/reports/report.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/system/thread.h"
#include "renderer/plan/plan.h"
#include "renderer/scene/files.h"

namespace shadestep::commands {
namespace {

struct CheckedFile {
  Source source;
  std::vector<std::pair<std::string, Stage>> entries;
  std::vector<Diagnostic> diagnostics;
  ExitStatus status = ExitStatus::success;

  void fail(const Failure& failure) {
    diagnostics.push_back(failure.diagnostic);
    status = exit_status(failure.kind);
  }
};

// Errors that depend on overrides show once the overrides are substituted and folded.
std::optional<Failure> check_pipeline(const Program& program, LoweringOptions options) {
  options.until = "fold-constants";
  return lower(program, options).failure;
}

CheckedFile check_file(const Arguments& arguments, LoweringOptions options,
                       const std::string& file) {
  CheckedFile verdict;
  const Outcome<Scene> scene = read_scene(arguments, file, SceneFiles::skip);
  Outcome<Source> source = scene ? read_joined_source(file, scene->prepend) : scene.failure();
  if (!source) {
    verdict.fail(source.failure());
    return verdict;
  }
  verdict.source = *std::move(source);
  Checked checked = check(verdict.source);
  verdict.diagnostics = std::move(checked.diagnostics);
  verdict.status = checked.valid ? ExitStatus::success : ExitStatus::shader_error;
  for (const Function entry : checked.program.entry_points()) {
    verdict.entries.emplace_back(checked.program.name(entry), *entry.stage());
  }
  if (checked.valid && (arguments.has("--entry") || arguments.has("--override"))) {
    apply_scene(*scene, checked.program, options);
    if (const std::optional<Failure> failure = check_pipeline(checked.program, options)) {
      verdict.fail(*failure);
    }
  }
  return verdict;
}

void add_place(Json& json, const Source& source, Span span) {
  const Place place = source.place(
      span.empty() && !source.files().empty() ? source.files().back().span.begin : span.begin);
  json["line"] = place.line;
  json["column"] = place.column;
  if (source.files().size() > 1) {
    json["file"] = place.file;
  }
}

Json to_json(const Source& source, const Diagnostic& diagnostic) {
  Json json;
  json["severity"] = diagnostic.severity == Severity::error     ? "error"
                     : diagnostic.severity == Severity::warning ? "warning"
                                                                : "note";
  add_place(json, source, diagnostic.span);
  json["message"] = diagnostic.message;
  json["labels"] = Json::array();
  for (const Label& label : diagnostic.labels) {
    Json& each = json["labels"].emplace_back();
    if (!label.span.empty()) {
      add_place(each, source, label.span);
    }
    each["message"] = label.message;
  }
  return json;
}

ExitStatus print_json(const std::string& file, const CheckedFile& verdict) {
  Json json = {{"file", file},
               {"valid", verdict.status == ExitStatus::success},
               {"entries", Json::array()},
               {"diagnostics", Json::array()}};
  for (const auto& [name, stage] : verdict.entries) {
    json["entries"].push_back({{"name", name}, {"stage", spelling(stage)}});
  }
  for (const Diagnostic& diagnostic : verdict.diagnostics) {
    json["diagnostics"].push_back(to_json(verdict.source, diagnostic));
  }
  return write_report(json_line(json));
}

ExitStatus print_verdict(const Arguments& arguments, const std::string& file,
                         const CheckedFile& verdict) {
  if (arguments.has("--json")) {
    return std::max(print_json(file, verdict), verdict.status);
  }
  report(verdict.source, verdict.diagnostics);
  return verdict.status;
}

ExitStatus run_check(const Arguments& arguments) {
  const Outcome<LoweringOptions> options = read_lowering_options(arguments);
  if (!options) {
    return report(options.failure());
  }
  const std::vector<std::string>& files = arguments.files;
  // The work on each file copies its arguments, so they must not list all the other files.
  const Arguments flags{.flags = arguments.flags};
  std::vector<std::unique_ptr<CheckedFile>> verdicts(files.size());
  std::atomic<size_t> next = 0;
  std::mutex printing;
  size_t printed = 0;
  ExitStatus worst = ExitStatus::success;
  // Whichever worker fills a gap prints what was waiting for it, so no thread has to be woken.
  const auto work = [&] {
    for (size_t i = next++; i < files.size(); i = next++) {
      auto verdict = std::make_unique<CheckedFile>(check_file(flags, *options, files[i]));
      const std::scoped_lock lock(printing);
      for (verdicts[i] = std::move(verdict); printed < files.size() && verdicts[printed];
           ++printed) {
        worst = std::max(worst, print_verdict(flags, files[printed], *verdicts[printed]));
        verdicts[printed].reset();
      }
    }
  };
  std::list<system::Thread> workers;
  while (workers.size() <
         std::clamp<size_t>(std::thread::hardware_concurrency(), 1, files.size())) {
    workers.emplace_back(work);
  }
  workers.clear();
  return worst;
}

std::vector<Flag> check_flags() {
  std::vector<Flag> flags = shader_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.name != "--entry" && flag.name != "--override" && flag.name != "--prepend" &&
           flag.name != "--target";
  });
  flags.push_back(scene_flag());
  flags.push_back(json_flag());
  return flags;
}

}  // namespace

Subcommand check_command() {
  return {.name = "check",
          .summary = "Report the errors and warnings in shaders",
          .example = "shadestep check shaders/*.wgsl",
          .files = FileCount::many,
          .flags = {check_flags()},
          .run = run_check};
}

}  // namespace shadestep::commands
