// `shadestep layout`: where each member of a struct lies, and whether a host agrees.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "app/commands/layout/layout_file.h"
#include "app/commands/layout/shrink.h"
#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/reports/layout_json.h"
#include "app/reports/report.h"
#include "compiler/host/generate.h"
#include "compiler/host/host_text.h"
#include "compiler/host/read_host.h"
#include "compiler/layout/compare.h"
#include "compiler/layout/layout_text.h"
#include "compiler/link/link.h"
#include "compiler/source/render.h"

namespace shadestep::commands {
namespace {

// The file, and what of it to show.
struct LayoutQuery : LayoutFile {
  const Arguments& arguments;
  std::vector<ShownLayout> shown;

  LayoutRules rules() const { return shown.front().options.rules; }
  ExitStatus print(std::string_view text) const {
    return write_result(arguments.output(), printable(text));
  }
};

Failure misuse(std::string message) { return {FailureKind::usage, std::move(message)}; }

// Without --rules, those by which the target reads it.
std::vector<ShownLayout> choose(const LayoutQuery& query) {
  const size_t rules = needed(read_choice(query.arguments, "--rules", spellings(LayoutRules{})));
  const size_t target = needed(read_choice(query.arguments, "--target", spellings(Target{})));
  const uint32_t length =
      needed(read_count(query.arguments, "--length", "a number of elements from 1 up"));
  std::vector<ShownLayout> shown;
  for (LayoutSubject& subject : layout_subjects(query.program)) {
    const LayoutRules chosen = query.arguments.has("--rules")
                                   ? static_cast<LayoutRules>(rules)
                                   : rules_for(static_cast<Target>(target), subject.space);
    shown.push_back({std::move(subject), {.rules = chosen, .runtime_length = length}});
  }
  return shown;
}

std::optional<Failure> keep_named(LayoutQuery& query, const std::string& name) {
  std::vector<std::string> known;
  known.reserve(query.shown.size());
  for (const ShownLayout& each : query.shown) {
    known.push_back(each.subject.name);
  }
  std::erase_if(query.shown, [&](const ShownLayout& each) { return each.subject.name != name; });
  if (!query.shown.empty()) {
    return std::nullopt;
  }
  if (std::ranges::count(query.unresolved, name) != 0) {
    return Failure(FailureKind::invalid, fmt::format("the struct '{}' does not resolve", name));
  }
  return misuse(fmt::format("no struct or buffer is named '{}'; the shader has {}", name,
                            known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
}

// The chosen structs, and those that the chosen buffers are arrays of. Unless one was named, those
// that no host can share are passed over.
std::vector<Type> structs_of(const LayoutQuery& query) {
  std::vector<LayoutSubject> subjects;
  subjects.reserve(query.shown.size());
  for (const ShownLayout& each : query.shown) {
    subjects.push_back(each.subject);
  }
  std::vector<Type> structs = shared_structs(subjects);
  if (query.arguments.has("--struct") && subjects.front().type.scalar().is(TypeKind::structure)) {
    structs = {subjects.front().type.scalar()};
  }
  if (structs.empty()) {
    throw misuse("there is no struct that a host could share");
  }
  return structs;
}

// Host code describes what the host must send, which no target changes.
LayoutRules host_rules(const LayoutQuery& query) {
  return query.arguments.has("--rules") ? query.rules() : LayoutRules::wgsl;
}

ExitStatus show(const LayoutQuery& query) {
  const bool compares = query.arguments.has("--compare");
  if (query.arguments.has("--json")) {
    return query.print(layout_json(query.shown, query.facts, query.unresolved, compares));
  }
  std::vector<std::string> texts;
  for (const ShownLayout& each : query.shown) {
    // A buffer that holds a struct would only repeat it.
    if (!each.subject.variable || !each.subject.type.is(TypeKind::structure) ||
        query.shown.size() == 1) {
      ByteMapOptions options = each.options;
      options.unfolded = 2;  // With no values to show, an array's first and last say it all.
      texts.push_back(compares ? comparison_text(each.subject)
                               : layout_text(each.subject, options, query.facts));
    }
  }
  return query.print(texts.empty() ? "The shader has no structs or buffers.\n"
                                   : fmt::to_string(fmt::join(texts, "\n")));
}

ExitStatus emit(const LayoutQuery& query) {
  const size_t language =
      needed(read_choice(query.arguments, "--emit", spellings(StructLanguage{})));
  return query.print(needed(
      generate_host(structs_of(query), static_cast<StructLanguage>(language), host_rules(query))));
}

Outcome<Host> read_host_file(const Arguments& arguments) {
  const std::string path = *arguments.value("--host");
  std::error_code absent;
  std::filesystem::path build = arguments.value("--compile-commands").value_or("");
  if (build.filename() == "compile_commands.json") {
    build = std::filesystem::absolute(build, absent).parent_path();
  }
  return read_host({.text = needed(read_shader_file(path)),
                    .path = std::filesystem::is_regular_file(path, absent) ? path : "",
                    .defines = arguments.values("--define"),
                    .undefines = arguments.values("--undefine"),
                    .includes = arguments.values("--include"),
                    .build_folder = build});
}

ExitStatus check_host(const LayoutQuery& query) {
  const std::vector<Type> structs = structs_of(query);
  const Host host = needed(read_host_file(query.arguments));
  const HostMatch match = needed(
      match_host(host, structs,
                 {.rules = host_rules(query),
                  .choice = {.host_struct = query.arguments.value("--host-struct").value_or(""),
                             .how_to_choose = ", with --struct and --host-struct"},
                  .shader = query.program}));
  const ExitStatus status =
      query.print(query.arguments.has("--json") ? match_json(match) : match_text(match));
  return status == ExitStatus::success && !match.agrees() ? ExitStatus::shader_error : status;
}

// The one type that is meant: the one named, or else that of the only buffer, or the only struct.
Type sole_type(const LayoutQuery& query) {
  const auto buffers = std::ranges::count_if(query.shown, [](const ShownLayout& each) {
    return static_cast<bool>(each.subject.variable);
  });
  if (query.shown.size() != 1 && buffers != 1) {
    throw misuse("choose the buffer or struct with --struct NAME");
  }
  return query.shown.front().subject.type;
}

ExitStatus follow_upload(const LayoutQuery& query) {
  const bool is_hex = query.arguments.has("--hex");
  const std::string text =
      needed(read_shader_file(*query.arguments.value(is_hex ? "--hex" : "--numbers")));
  const Upload upload = needed(read_upload(text, is_hex ? UploadFormat::hex : UploadFormat::numbers,
                                           sole_type(query), query.rules()));
  return query.print(query.arguments.has("--json") ? upload_json(upload) : upload_text(upload));
}

ExitStatus shrink(const LayoutQuery& query) {
  if (is_lowered(query.arguments) || (!query.linked->wgsl && query.source.files().size() > 1)) {
    return report(
        misuse("--shrink rewrites one file as it is, so it takes no --until or --prepend"));
  }
  if (!query.valid) {
    return report(Failure(FailureKind::invalid,
                          "with errors in the file, not every constructor can be found"));
  }
  const std::vector<Type> structs = structs_of(query);
  if (structs.size() != 1) {
    return report(misuse("choose the struct to shrink with --struct NAME"));
  }
  return write_shrunk(query.arguments, query, structs.front());
}

struct Mode {
  std::string_view flag;
  ExitStatus (*run)(const LayoutQuery&);
};

constexpr auto modes = std::to_array<Mode>({{"--compare", show},
                                            {"--emit", emit},
                                            {"--host", check_host},
                                            {"--numbers", follow_upload},
                                            {"--hex", follow_upload},
                                            {"--shrink", shrink}});

ExitStatus run_layout(const Arguments& arguments) {
  const Mode* chosen = nullptr;
  for (const Mode& mode : modes) {
    if (arguments.has(mode.flag) && std::exchange(chosen, &mode) != nullptr) {
      return report(
          misuse("give only one of --compare, --emit, --host, --numbers, --hex and --shrink"));
    }
  }
  LayoutQuery query{{}, arguments};
  if (const ExitStatus status = load_layout_file(arguments, query); status != ExitStatus::success) {
    return status;
  }
  query.shown = choose(query);
  if (const auto name = arguments.value("--struct")) {
    needed(keep_named(query, *name));
  }
  const ExitStatus status = chosen != nullptr ? chosen->run(query) : show(query);
  // Errors elsewhere do not matter, but a struct that was asked for and is missing does.
  const bool is_incomplete = !arguments.has("--struct") &&
                             (!query.unresolved.empty() || (!query.valid && query.shown.empty()));
  return status == ExitStatus::success && is_incomplete ? ExitStatus::shader_error : status;
}

}  // namespace

Subcommand layout_command() {
  return {.name = "layout",
          .summary = "Show where each member of a struct lies, and check or generate the host's",
          .example = "shadestep layout shader.wgsl --host uniforms.h",
          .flags = {{{"--struct", "NAME", "Only this struct or buffer"},
                     {"--rules", "RULES", "wgsl, std140, std430, scalar, hlsl-cbuffer, msl or c",
                      false, spellings(LayoutRules{})},
                     {"--length", "N", "The elements of a runtime-sized array to show"},
                     {"--compare", "", "Show the offsets under all rules side by side"},
                     {"--emit", "LANGUAGE", "Generate host code: c, cpp, rust or ts", false,
                      spellings(StructLanguage{})},
                     {"--host", "FILE",
                      "Check C, C++ or Rust structs against the shader's; --define, --undefine and "
                      "--include serve both"},
                     {"--host-struct", "NAME", "The host's struct, where its name differs"},
                     {"--compile-commands", "DIR", "Where the host's compile_commands.json is"},
                     {"--numbers", "FILE", "Show which member reads each uploaded number"},
                     {"--hex", "FILE", "The same for bytes in hex"},
                     {"--shrink", "",
                      "Print the shader with the struct's members in the tightest order"},
                     {"-o,--output", "FILE", "Write to this file"},
                     json_flag()},
                    lowering_flags()},
          .run = run_layout};
}

}  // namespace shadestep::commands
