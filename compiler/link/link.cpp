// Text that is valid WGSL is only checked. Any other goes to the reader of its dialect, if it has
// one, and is tried with more flags if that fails.

#include "compiler/link/link.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "compiler/link/bevy.h"
#include "compiler/link/detection.h"
#include "compiler/link/directives.h"
#include "compiler/link/guessing.h"
#include "compiler/link/host_strings.h"
#include "compiler/link/module_graph.h"
#include "compiler/link/modules.h"
#include "compiler/link/pieces.h"
#include "compiler/link/toys.h"
#include "compiler/source/limits.h"

namespace shadestep {
namespace {

using namespace linking;
using ShaderFiles = std::vector<std::shared_ptr<const ShaderFile>>;

struct LinkJob {
  const ShaderFiles& files;
  const LinkOptions& options;
  ModuleFinder& finder;
  const Linked* earlier;

  const ShaderFile& own() const { return *files.back(); }
  bool uses_bevy() const {
    return own().text.find("bevy_") != std::string::npos || finder.uses_bevy(own().path);
  }
};

ModuleSyntax module_syntax(Dialect dialect, bool is_bevy) {
  const ModuleSyntax wesl = is_bevy ? ModuleSyntax::bevy_wesl : ModuleSyntax::wesl;
  return dialect == Dialect::wesl ? wesl : ModuleSyntax::naga_oil;
}

std::map<std::string, UsedDefinition> given_definitions(const LinkJob& job) {
  std::map<std::string, UsedDefinition> definitions;
  for (const auto& [name, value] : job.options.definitions) {
    definitions[name] = {name, value, UsedDefinition::From::user};
  }
  return definitions;
}

// The files that the scene joins in front, then the shader's own text.
MappedText read_own_text(const LinkJob& job, Linking& linking) {
  MappedText joined;
  for (const auto& file : job.files) {
    const uint32_t number = linking.add_file(file);
    const bool is_own = &file == &job.files.back();
    const MappedText text = is_own && is_host_file(file->path)
                                ? read_host_string(linking, number, job.options.string)
                                : linking.text_of(number);
    const auto size = static_cast<uint32_t>(text.text().size());
    joined.append(text, {0, size});
    joined.append(is_own ? "" : "\n", {number, {size, size}});
  }
  return joined;
}

Linked link_as(const LinkJob& job, Dialect dialect,
               const std::vector<std::string>& guessed_flags = {}) {
  const bool has_modules = dialect == Dialect::wesl || dialect == Dialect::bevy;
  const bool is_bevy = has_modules && job.uses_bevy();
  std::map<std::string, UsedDefinition> definitions = given_definitions(job);
  for (const std::string& flag : guessed_flags) {
    definitions[flag] = {flag, "", UsedDefinition::From::guess};
  }
  if (is_bevy) {
    definitions.merge(bevy_definitions(job.own().text));
  }

  Linking linking(job.finder, definitions);
  MappedText text = read_own_text(job, linking);
  const uint32_t own = linking.add_file(job.files.back());
  if (has_modules) {
    text = link_modules(linking, module_syntax(dialect, is_bevy), own, text);
  } else if (dialect == Dialect::c) {
    text = preprocess_c(linking, text);
  } else if (dialect == Dialect::compute_toys) {
    text = link_toy(linking, text, job.options);
  }
  if (dialect != Dialect::wgsl && !linking.failed()) {
    text = respell_push_constants(linking, std::move(text));
  }
  if ((has_modules || dialect == Dialect::c) && !linking.failed() &&
      !linking.checked(text.text()).valid && !refuse_wgpu_extensions(linking, text) &&
      (is_bevy || dialect == Dialect::bevy)) {
    text = repair_naga_wgsl(linking, std::move(text));
  }
  return linking.finish(dialect, own, text);
}

Linked link_guessing(const LinkJob& job, Dialect dialect) {
  return link_and_guess(
      [&](const std::vector<std::string>& flags) { return link_as(job, dialect, flags); },
      job.earlier != nullptr && job.earlier->dialect == dialect &&
              has_same_words(*job.earlier->files.back(), job.own())
          ? job.earlier
          : nullptr);
}

// A C-style file needs no directive: the user's value for a name that it lacks shows what it is.
Linked link_if_given(const LinkJob& job, Linked plain) {
  std::vector<Diagnostic>& diagnostics = plain.checked.diagnostics;
  std::set<std::string_view> capitals;
  Diagnostic* first = nullptr;
  for (Diagnostic& error : diagnostics) {
    const auto given = job.options.definitions.find(error.unknown_name);
    if (given != job.options.definitions.end() && !given->second.value_or("").empty()) {
      return link_guessing(job, Dialect::c);
    }
    if (error.labels.empty() && is_in_capitals(error.unknown_name)) {
      capitals.insert(error.unknown_name);
      first = first != nullptr ? first : &error;
    }
  }
  if (first != nullptr) {
    first->labels.push_back(
        {{},
         fmt::format("if the program that loads this shader supplies '{}', use --define {}=VALUE",
                     fmt::join(capitals, "', '"), first->unknown_name)});
  }
  if (!plain.checked.valid) {
    name_wgpu_extensions(plain, job.finder);
  }
  return plain;
}

// A string's dialect shows only once it is out of its file.
Linked link_host_file(const LinkJob& job) {
  if (job.options.dialect) {
    return link_guessing(job, *job.options.dialect);
  }
  Linked plain = link_as(job, Dialect::wgsl);
  const Dialect dialect = plain.checked.valid || !plain.wgsl
                              ? Dialect::wgsl
                              : detect_dialect(*plain.wgsl, job.own().path, job.finder);
  return dialect == Dialect::wgsl ? link_if_given(job, std::move(plain))
                                  : link_guessing(job, dialect);
}

Linked link_shader_file(const LinkJob& job, Linked plain) {
  const std::string& text = plain.source->text();
  std::optional<Dialect> dialect = job.options.dialect;
  if (text.size() > limits::file_bytes) {
    dialect = Dialect::wgsl;
  }
  if (dialect ? dialect == Dialect::wgsl : !starts_as_dialect(text)) {
    plain.checked = check(*plain.source);
    if (plain.checked.valid || dialect) {
      return plain;
    }
  }
  if (!dialect) {
    dialect = detect_dialect(text, job.own().path, job.finder);
  }
  if (dialect != Dialect::wgsl) {
    return link_guessing(job, *dialect);
  }
  if (!plain.checked.program) {
    plain.checked = check(*plain.source);
  }
  return link_if_given(job, std::move(plain));
}

}  // namespace

Linked link(std::vector<std::shared_ptr<const ShaderFile>> files, const LinkOptions& options,
            ModuleFinder& finder, const Linked* earlier) {
  auto source = std::make_shared<Source>();
  for (const auto& file : files) {
    source->append(file->path, file->text);
  }
  Linked plain;
  plain.files = std::move(files);
  plain.source = source;
  const LinkJob job{plain.files, options, finder, earlier};
  try {
    return is_host_file(job.own().path) ? link_host_file(job) : link_shader_file(job, plain);
  } catch (const std::exception& error) {
    plain.checked = check(Source());
    plain.checked.valid = false;
    plain.checked.diagnostics = {
        {Severity::error, {}, fmt::format("internal error while linking: {}", error.what()), {}}};
    return plain;
  }
}

std::vector<ImportedName> imported_names(const Linked& linked,
                                         const std::shared_ptr<const ShaderFile>& file,
                                         const LinkOptions& options, ModuleFinder& finder,
                                         const std::vector<std::string>& path) {
  const ShaderFiles files{file};
  const LinkJob job{files, options, finder, nullptr};
  std::map<std::string, UsedDefinition> definitions = given_definitions(job);
  for (const UsedDefinition& used : linked.definitions) {
    definitions.try_emplace(used.name, used);
  }
  if (job.uses_bevy()) {
    definitions.merge(bevy_definitions(linked.files.back()->text));
  }
  // What goes wrong on the way is reported to a linking that is never finished.
  Linking linking(finder, definitions);
  const MappedText text = read_own_text(job, linking);
  return list_imports(linking, module_syntax(linked.dialect, job.uses_bevy()),
                      linking.add_file(file), text, path);
}

}  // namespace shadestep
