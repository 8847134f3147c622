// `shadestep layout`: where each member of a struct lies, and whether a host agrees.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "app/flag_values.h"
#include "app/layout_file.h"
#include "app/layout_json.h"
#include "app/layout_shrink.h"
#include "app/lowered_shader.h"
#include "app/output.h"
#include "app/report.h"
#include "compiler/host/generate.h"
#include "compiler/host/host_text.h"
#include "compiler/host/read_host.h"
#include "compiler/layout/compare.h"
#include "compiler/layout/layout_text.h"
#include "compiler/source/render.h"

namespace shadestep::commands {
namespace {

// The file, and what of it to show.
struct Lab : LayoutFile {
  const Arguments& arguments;
  std::vector<ShownLayout> shown;

  LayoutRules rules() const { return shown.front().options.rules; }
  ExitStatus print(std::string_view text) const { return write_result(arguments, printable(text)); }
};

Failure misuse(std::string message) { return {FailureKind::usage, std::move(message)}; }

// Without --rules, those by which the target reads it.
Outcome<std::vector<ShownLayout>> choose(const Lab& lab) {
  const Outcome<size_t> rules = read_choice(lab.arguments, "--rules", spellings(LayoutRules{}));
  const Outcome<size_t> target = read_choice(lab.arguments, "--target", spellings(Target{}));
  if (!rules || !target) {
    return (rules ? target : rules).failure();
  }
  const std::string digits = lab.arguments.value("--length").value_or("1");
  const uint32_t length = number_in<uint32_t>(digits).value_or(0);
  if (length == 0) {
    return wrong_value("--length", "a number of elements from 1 up", digits);
  }
  std::vector<ShownLayout> shown;
  for (LayoutSubject& subject : layout_subjects(lab.program)) {
    const LayoutRules chosen = lab.arguments.has("--rules")
                                   ? static_cast<LayoutRules>(*rules)
                                   : rules_for(static_cast<Target>(*target), subject.space);
    shown.push_back({std::move(subject), {.rules = chosen, .runtime_length = length}});
  }
  return shown;
}

std::optional<Failure> keep_named(Lab& lab, const std::string& name) {
  std::vector<std::string> known;
  known.reserve(lab.shown.size());
  for (const ShownLayout& each : lab.shown) {
    known.push_back(each.subject.name);
  }
  std::erase_if(lab.shown, [&](const ShownLayout& each) { return each.subject.name != name; });
  if (!lab.shown.empty()) {
    return std::nullopt;
  }
  if (std::ranges::count(lab.unresolved, name) != 0) {
    return Failure(FailureKind::invalid, fmt::format("the struct '{}' does not resolve", name));
  }
  return misuse(fmt::format("no struct or buffer is named '{}'; the shader has {}", name,
                            known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
}

// The chosen structs, and those that the chosen buffers are arrays of. Unless one was named, those
// that no host can share are passed over.
Outcome<std::vector<Type>> structs_of(const Lab& lab) {
  std::vector<LayoutSubject> subjects;
  subjects.reserve(lab.shown.size());
  for (const ShownLayout& each : lab.shown) {
    subjects.push_back(each.subject);
  }
  std::vector<Type> structs = shared_structs(subjects);
  if (lab.arguments.has("--struct") && subjects.front().type.scalar().is(TypeKind::structure)) {
    structs = {subjects.front().type.scalar()};
  }
  if (structs.empty()) {
    return misuse("there is no struct that a host could share");
  }
  return structs;
}

// Host code describes what the host must send, which no target changes.
LayoutRules host_rules(const Lab& lab) {
  return lab.arguments.has("--rules") ? lab.rules() : LayoutRules::wgsl;
}

ExitStatus show(const Lab& lab) {
  const bool compares = lab.arguments.has("--compare");
  if (lab.arguments.has("--json")) {
    return lab.print(layout_json(lab.shown, lab.facts, lab.unresolved, compares));
  }
  std::vector<std::string> texts;
  for (const ShownLayout& each : lab.shown) {
    // A buffer that holds a struct would only repeat it.
    if (!each.subject.variable || !each.subject.type.is(TypeKind::structure) ||
        lab.shown.size() == 1) {
      ByteMapOptions options = each.options;
      options.unfolded = 2;  // With no values to show, an array's first and last say it all.
      texts.push_back(compares ? comparison_text(each.subject)
                               : layout_text(each.subject, options, lab.facts));
    }
  }
  return lab.print(texts.empty() ? "The shader has no structs or buffers.\n"
                                 : fmt::to_string(fmt::join(texts, "\n")));
}

ExitStatus emit(const Lab& lab) {
  const Outcome<size_t> language = read_choice(lab.arguments, "--emit", spellings(HostLanguage{}));
  const Outcome<std::vector<Type>> structs = structs_of(lab);
  if (!language || !structs) {
    return report(language ? structs.failure() : language.failure());
  }
  const Outcome<std::string> code =
      generate_host(*structs, static_cast<HostLanguage>(*language), host_rules(lab));
  return code ? lab.print(*code) : report(code.failure());
}

Outcome<Host> read_host_file(const Arguments& arguments) {
  const std::string path = *arguments.value("--host");
  Outcome<std::string> text = read_shader_file(path);
  if (!text) {
    return text.failure();
  }
  std::error_code absent;
  std::filesystem::path build = arguments.value("--compile-commands").value_or("");
  if (build.filename() == "compile_commands.json") {
    build = std::filesystem::absolute(build, absent).parent_path();
  }
  return read_host({.text = *std::move(text),
                    .path = std::filesystem::is_regular_file(path, absent) ? path : "",
                    .defines = arguments.values("--define"),
                    .undefines = arguments.values("--undefine"),
                    .includes = arguments.values("--include"),
                    .build_folder = build});
}

ExitStatus check_host(const Lab& lab) {
  const Outcome<std::vector<Type>> structs = structs_of(lab);
  const Outcome<Host> host = structs ? read_host_file(lab.arguments) : structs.failure();
  if (!host) {
    return report(host.failure());
  }
  const Outcome<HostMatch> match =
      match_host(*host, *structs,
                 {.rules = host_rules(lab),
                  .choice = {.host_struct = lab.arguments.value("--host-struct").value_or(""),
                             .how_to_choose = ", with --struct and --host-struct"},
                  .shader = lab.program});
  if (!match) {
    return report(match.failure());
  }
  const ExitStatus status =
      lab.print(lab.arguments.has("--json") ? match_json(*match) : match_text(*match));
  return status == ExitStatus::success && !match->agrees() ? ExitStatus::shader_error : status;
}

// The one type that is meant: the one named, or else that of the only buffer, or the only struct.
Outcome<Type> sole_type(const Lab& lab) {
  const auto buffers = std::ranges::count_if(
      lab.shown, [](const ShownLayout& each) { return static_cast<bool>(each.subject.variable); });
  if (lab.shown.size() != 1 && buffers != 1) {
    return misuse("choose the buffer or struct with --struct NAME");
  }
  return lab.shown.front().subject.type;
}

ExitStatus follow_upload(const Lab& lab) {
  const bool is_hex = lab.arguments.has("--hex");
  const Outcome<std::string> text =
      read_shader_file(*lab.arguments.value(is_hex ? "--hex" : "--numbers"));
  const Outcome<Type> type = sole_type(lab);
  if (!text || !type) {
    return report(text ? type.failure() : text.failure());
  }
  const Outcome<Upload> upload =
      read_upload(*text, is_hex ? UploadFormat::hex : UploadFormat::numbers, *type, lab.rules());
  if (!upload) {
    return report(upload.failure());
  }
  return lab.print(lab.arguments.has("--json") ? upload_json(*upload) : upload_text(*upload));
}

ExitStatus shrink(const Lab& lab) {
  if (is_lowered(lab.arguments) || lab.source.files().size() > 1) {
    return report(
        misuse("--shrink rewrites one file as it is, so it takes no --until or --prepend"));
  }
  if (!lab.valid) {
    return report(Failure(FailureKind::invalid,
                          "with errors in the file, not every constructor can be found"));
  }
  const Outcome<std::vector<Type>> structs = structs_of(lab);
  if (!structs || structs->size() != 1) {
    return report(structs ? misuse("choose the struct to shrink with --struct NAME")
                          : structs.failure());
  }
  return write_shrunk(lab.arguments, lab, structs->front());
}

struct Mode {
  std::string_view flag;
  ExitStatus (*run)(const Lab&);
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
  Lab lab{{}, arguments};
  if (const ExitStatus status = load_layout_file(arguments, lab); status != ExitStatus::success) {
    return status;
  }
  Outcome<std::vector<ShownLayout>> shown = choose(lab);
  if (!shown) {
    return report(shown.failure());
  }
  lab.shown = *std::move(shown);
  if (const auto name = arguments.value("--struct")) {
    if (const std::optional<Failure> failure = keep_named(lab, *name)) {
      return report(*failure);
    }
  }
  const ExitStatus status = chosen != nullptr ? chosen->run(lab) : show(lab);
  // Errors elsewhere do not matter, but a struct that was asked for and is missing does.
  const bool is_incomplete =
      !arguments.has("--struct") && (!lab.unresolved.empty() || (!lab.valid && lab.shown.empty()));
  return status == ExitStatus::success && is_incomplete ? ExitStatus::shader_error : status;
}

}  // namespace

Command layout_command() {
  return {.name = "layout",
          .summary = "Show where each member of a struct lies, and check or generate the host's",
          .example = "shadestep layout shader.wgsl --host uniforms.h",
          .flags = {{{"--struct", "NAME", "Only this struct or buffer"},
                     {"--rules", "RULES", "wgsl, std140, std430, scalar, hlsl-cbuffer, msl or c",
                      false, spellings(LayoutRules{})},
                     {"--length", "N", "The elements of a runtime-sized array to show"},
                     {"--compare", "", "Show the offsets under all rules side by side"},
                     {"--emit", "LANGUAGE", "Generate host code: c, cpp, rust or ts", false,
                      spellings(HostLanguage{})},
                     {"--host", "FILE", "Check C, C++ or Rust structs against the shader's"},
                     {"--host-struct", "NAME", "The host's struct, where its name differs"},
                     {"--define", "NAME[=VALUE]", "Define a macro for a C or C++ host", true},
                     {"--undefine", "NAME", "Take a macro's definition away", true},
                     {"--include", "DIR", "Another place to look for the host's headers", true},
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
