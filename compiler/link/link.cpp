// Text that is valid WGSL is only checked. Any other goes to the reader of its dialect, if it has
// one, and is tried with one more flag if that fails.

#include "compiler/link/link.h"

#include <fmt/format.h>

#include "compiler/link/bevy.h"
#include "compiler/link/detection.h"
#include "compiler/link/directives.h"
#include "compiler/link/guessing.h"
#include "compiler/link/host_strings.h"
#include "compiler/link/modules.h"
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

  const ShaderFile& own() const { return *files.back(); }
};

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

Linked link_as(const LinkJob& job, Dialect dialect, const std::string& guessed_flag = {}) {
  const bool has_modules = dialect == Dialect::wesl || dialect == Dialect::bevy;
  const bool is_bevy = has_modules && (job.own().text.find("bevy_") != std::string::npos ||
                                       job.finder.uses_bevy(job.own().path));
  std::map<std::string, UsedDefinition> definitions = given_definitions(job);
  if (!guessed_flag.empty()) {
    definitions[guessed_flag] = {guessed_flag, "", UsedDefinition::From::guess};
  }
  if (is_bevy) {
    definitions.merge(bevy_definitions(job.own().text));
  }

  Linking linking(job.finder, std::move(definitions));
  MappedText text = read_own_text(job, linking);
  const uint32_t own = linking.add_file(job.files.back());
  if (has_modules) {
    text = link_modules(linking, dialect, own, text);
  } else if (dialect == Dialect::c) {
    text = preprocess_c(linking, text);
  } else if (dialect == Dialect::compute_toys) {
    text = link_toy(linking, text, job.options.screen);
  }
  bool unsupported = false;
  if ((is_bevy || dialect == Dialect::bevy) && !linking.failed()) {
    unsupported = refuse_wgpu_extensions(linking, text);
    text = unsupported ? std::move(text) : repair_naga_wgsl(linking, std::move(text));
  }
  Linked linked = linking.finish(dialect, own, text);
  linked.unsupported = unsupported;
  return linked;
}

Linked link_and_guess(const LinkJob& job, Dialect dialect) {
  Linked linked = link_as(job, dialect);
  if (linked.unsupported || !may_want_flag(linked)) {
    return linked;
  }
  for (const std::string& flag : flags_to_try(linked)) {
    Linked other = link_as(job, dialect, flag);
    if (!may_want_flag(other) && !hides_mistake(linked, other)) {
      other.checked.diagnostics.push_back(
          {Severity::warning,
           {},
           fmt::format("'{}' is set as a guess, because the shader does not link without it", flag),
           {{{}, fmt::format("--define {0} confirms it, and --undefine {0} shows why", flag)}}});
      return other;
    }
  }
  return linked;
}

// A string's dialect shows only once it is out of its file.
Linked link_host_file(const LinkJob& job) {
  if (job.options.dialect) {
    return link_and_guess(job, *job.options.dialect);
  }
  Linked plain = link_as(job, Dialect::wgsl);
  const Dialect dialect = plain.checked.valid || !plain.wgsl
                              ? Dialect::wgsl
                              : detect_dialect(*plain.wgsl, job.own().path, job.finder);
  return dialect == Dialect::wgsl ? std::move(plain) : link_and_guess(job, dialect);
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
    return link_and_guess(job, *dialect);
  }
  if (!plain.checked.program) {
    plain.checked = check(*plain.source);
  }
  return plain;
}

}  // namespace

Linked link(std::vector<std::shared_ptr<const ShaderFile>> files, const LinkOptions& options,
            ModuleFinder& finder) {
  auto source = std::make_shared<Source>();
  for (const auto& file : files) {
    source->append(file->path, file->text);
  }
  Linked plain;
  plain.files = std::move(files);
  plain.source = source;
  const LinkJob job{plain.files, options, finder};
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

}  // namespace shadestep
