#include "compiler/link/linking.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "compiler/link/origins.h"
#include "compiler/source/byte_order_mark.h"
#include "compiler/source/encoding.h"
#include "compiler/source/limits.h"

namespace shadestep::linking {

Linking::Linking(ModuleFinder& finder, const std::map<std::string, UsedDefinition>& definitions)
    : finder_(finder), definitions_(definitions.begin(), definitions.end()) {}

uint32_t Linking::add_file(std::shared_ptr<const ShaderFile> file) {
  const auto [known, is_new] = numbers_.emplace(file->path, static_cast<uint32_t>(files_.size()));
  if (is_new) {
    bytes_ += file->text.size();
    std::shared_ptr<const ShaderFile> unmarked = file;
    if (file->text.starts_with(byte_order_mark)) {
      auto copy = std::make_shared<ShaderFile>(*file);
      copy->text.erase(0, byte_order_mark.size());
      unmarked = std::move(copy);
    }
    files_.push_back({std::move(file), std::move(unmarked)});
  }
  return known->second;
}

std::optional<uint32_t> Linking::import(const ImportRequest& request, FileSpan at, bool required) {
  ImportAnswer answer = finder_.find(request);
  if (!answer.file) {
    if (required) {
      report_not_found(request, answer, at);
    }
    return std::nullopt;
  }
  if (!numbers_.contains(answer.file->path) &&
      (files_.size() >= most_files || bytes_ + answer.file->text.size() > most_bytes)) {
    error(at, fmt::format("the shader's imports pass the limit of {} files or {} MB", most_files,
                          most_bytes >> 20U));
    return std::nullopt;
  }
  return add_file(std::move(answer.file));
}

void Linking::report_not_found(const ImportRequest& request, const ImportAnswer& answer,
                               FileSpan at) {
  using enum ImportRequest::Kind;
  std::vector<std::string> hints;
  if (!answer.searched.empty()) {
    hints.push_back(fmt::format("it was sought in {}", fmt::join(answer.searched, ", ")));
  }
  if (!answer.advice.empty()) {
    hints.push_back(answer.advice);
  }
  const bool is_module = request.kind == named || request.kind == wesl_module;
  error(at, fmt::format("cannot find the {} '{}'", is_module ? "module" : "file", request.name),
        std::move(hints));
}

UsedDefinition& Linking::use(const std::string& name) {
  const auto [used, is_new] = used_.try_emplace(name);
  if (is_new) {
    if (const auto given = definitions_.find(name); given != definitions_.end()) {
      used->second = given->second;
    }
    used->second.name = name;
    used->second.is_flag = true;
  }
  return used->second;
}

std::optional<std::string> Linking::test(const std::string& name) {
  use(name);
  const auto found = definitions_.find(name);
  return found == definitions_.end() ? std::nullopt : found->second.value;
}

std::optional<std::string> Linking::value(const std::string& name, FileSpan at) {
  use(name).is_flag = false;
  std::optional<std::string> found = test(name);
  if (!found) {
    missing_.emplace(name, Placed<Diagnostic>{at, {}});
  }
  return found;
}

std::optional<std::string> Linking::value_or(const std::string& name,
                                             std::optional<std::string> own, FileSpan at) {
  const UsedDefinition* given = definition(name);
  if (!own || (given != nullptr && given->from == UsedDefinition::From::user && given->value)) {
    return value(name, at);
  }
  used_.try_emplace(name, UsedDefinition{name, own, UsedDefinition::From::file, false});
  return own;
}

void Linking::lack(const std::string& name, FileSpan at, std::vector<Label> hints) {
  define(name, std::nullopt);  // A bare `#define` gives no value.
  if (!value(name, at)) {
    missing_[name].what = {.labels = std::move(hints), .unknown_name = name};
  }
}

void Linking::define(const std::string& name, std::optional<std::string> value,
                     UsedDefinition::From from) {
  UsedDefinition& definition = definitions_[name];
  if (definition.from != UsedDefinition::From::user) {
    definition = {name, std::move(value), from};
  }
}

const UsedDefinition* Linking::definition(const std::string& name) const {
  const auto found = definitions_.find(name);
  return found == definitions_.end() ? nullptr : &found->second;
}

void Linking::note(LinkEdit::Kind kind, FileSpan at, std::string reason) {
  edits_.push_back({at, {kind, {}, std::move(reason)}});
}

void Linking::error(FileSpan at, std::string message, std::vector<std::string> hints) {
  const auto is_same = [&](const Placed<Diagnostic>& other) {
    return other.at.file == at.file && other.at.span == at.span && other.what.message == message;
  };
  if (errors_ >= limits::reported_errors || std::ranges::any_of(diagnostics_, is_same)) {
    return;
  }
  ++errors_;
  Diagnostic diagnostic{Severity::error, {}, std::move(message), {}};
  for (std::string& hint : hints) {
    diagnostic.labels.push_back({{}, std::move(hint)});
  }
  diagnostics_.push_back({at, std::move(diagnostic)});
}

void Linking::warn(FileSpan at, std::string message) {
  if (diagnostics_.size() < limits::reported_errors) {
    diagnostics_.push_back({at, {Severity::warning, {}, std::move(message), {}}});
  }
}

// It comes first, since other errors may only follow from it.
void Linking::report_missing_values() {
  auto [at, diagnostic] = missing_.begin()->second;
  const bool is_one = missing_.size() == 1;
  diagnostic.message =
      fmt::format("the {} '{}' {} no value", is_one ? "definition" : "definitions",
                  fmt::join(missing_ | std::views::keys, "', '"), is_one ? "has" : "have");
  diagnostic.labels.push_back(
      {{},
       fmt::format("if the program that loads this shader supplies {}, use --define {}=VALUE, or "
                   "Definitions in the window's Inputs",
                   is_one ? "it" : "them", missing_.begin()->first)});
  diagnostics_.insert(diagnostics_.begin(), {at, std::move(diagnostic)});
}

const Checked& Linking::checked(const std::string& wgsl) {
  if (!checked_.program || wgsl != checked_text_) {
    checked_text_ = wgsl;
    checked_ = check(Source({}, wgsl));
  }
  return checked_;
}

Linked Linking::finish(Dialect dialect, uint32_t own, const MappedText& wgsl) {
  Linked linked;
  linked.dialect = dialect;
  linked.toy = toy_;
  linked.unsupported = unsupported_;
  auto source = std::make_shared<Source>();
  std::vector<uint32_t> starts(files_.size());
  const auto join = [&](uint32_t number) {
    linked.files.push_back(files_[number].found);
    source->append(file(number).path, files_[number].found->text);
    starts[number] = source->files().back().span.begin;
  };
  for (uint32_t number = 0; number < files_.size(); ++number) {
    if (number != own) {
      join(number);
    }
  }
  join(own);
  linked.source = source;
  const auto joined = [starts](FileSpan at) {
    return Span{starts[at.file] + at.span.begin, starts[at.file] + at.span.end};
  };

  if (failed()) {
    linked.checked = check(Source());
    linked.checked.valid = false;
  } else {
    checked(wgsl.text());
    linked.checked = std::exchange(checked_, {});
    linked.origin = [wgsl, joined](Span span) { return joined(wgsl.origin(span)); };
    size_t hint = 0;
    move_spans(linked.checked, static_cast<uint32_t>(source->text().size()),
               [&](Span span) { return joined(wgsl.origin(span, hint)); });
    linked.wgsl = std::move(checked_text_);
  }
  if (!missing_.empty()) {
    report_missing_values();
  }
  for (auto& [at, diagnostic] : diagnostics_) {
    diagnostic.span = joined(at);
    linked.checked.diagnostics.push_back(std::move(diagnostic));
  }
  if (!linked.checked.valid) {
    if (std::optional<Diagnostic> cause = check_encoding(*source)) {
      linked.checked.diagnostics = {std::move(*cause)};
    }
  }
  for (auto& [at, edit] : edits_) {
    edit.span = joined(at);
    linked.edits.push_back(std::move(edit));
  }
  for (auto& [name, definition] : used_) {
    linked.definitions.push_back(std::move(definition));
  }
  std::ranges::sort(linked.definitions, {}, &UsedDefinition::name);
  return linked;
}

}  // namespace shadestep::linking
