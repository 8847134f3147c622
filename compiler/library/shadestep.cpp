#include "compiler/library/shadestep.h"

#include "compiler/check/check.h"
#include "compiler/layout/standard_layout.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/print/printer.h"
#include "compiler/source/render.h"
#include "compiler/system/thread.h"
#include "compiler/text/bare_text.h"

namespace shadestep::api {
namespace {

static_assert(static_cast<int>(Target::msl) == static_cast<int>(shadestep::Target::msl));
static_assert(static_cast<int>(PushConstant::Kind::buffer_size) ==
              static_cast<int>(HostValue::Kind::buffer_size));

Message message_of(const Source& source, const Diagnostic& diagnostic) {
  const bool has_place = diagnostic.span != Span{};
  const Place place =
      has_place ? source.place(diagnostic.span.begin) : Place{.line = 0, .column = 0};
  return {diagnostic.severity == Severity::error, place.line, place.column, diagnostic.message,
          render(source, diagnostic)};
}

std::vector<Message> messages_of(const Source& source, const Checked& checked) {
  std::vector<Message> messages;
  messages.reserve(checked.diagnostics.size());
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    messages.push_back(message_of(source, diagnostic));
  }
  return messages;
}

Outcome<Compilation> translate(const Source& source, const Program& program,
                               const Options& options) {
  const auto target = static_cast<shadestep::Target>(options.target);
  const Lowering lowering =
      lower(program, {.target = target, .entry = options.entry, .overrides = options.overrides});
  if (lowering.failure) {
    return *lowering.failure;
  }
  const PassResult& last = lowering.steps.back();
  Outcome<SpirvModule> module = write_spirv(last.program, lowering.options);
  if (!module) {
    return module.failure();
  }
  const bool is_binary = options.target == Target::vulkan;
  Outcome<std::string> text = is_binary ? std::string() : bare_text(*module, target);
  if (!text) {
    return text.failure();
  }
  Compilation result{.ok = true,
                     .entry = module->entry,
                     .spirv = std::move(module->words),
                     .text = *std::move(text)};
  if (const auto note = is_binary ? note_on_standard_layout(last.program) : std::nullopt) {
    result.messages.push_back(message_of(source, *note));
  }
  for (const HostValue& value : last.facts.immediates) {
    result.push_constants.push_back({static_cast<PushConstant::Kind>(value.kind), value.offset,
                                     value.buffer.group, value.buffer.binding});
  }
  for (const PassResult& step : lowering.steps) {
    if (options.keep_steps && step.changed) {
      result.steps.push_back({std::string(step.name()), to_wgsl(step.program)});
    }
  }
  return result;
}

Compilation check_and_translate(std::string_view wgsl, const Options& options) {
  const Source source(options.file_name, wgsl);
  const Checked checked = shadestep::check(source);
  std::vector<Message> messages = messages_of(source, checked);
  if (checked.valid) {
    Outcome<Compilation> result = translate(source, checked.program, options);
    if (result) {
      result->messages.insert(result->messages.begin(), messages.begin(), messages.end());
      return *std::move(result);
    }
    messages.push_back(message_of(source, result.failure().diagnostic));
  }
  return {.messages = std::move(messages)};
}

}  // namespace

std::vector<Message> check(std::string_view wgsl, std::string_view file_name) {
  std::vector<Message> messages;
  system::run_on_deep_stack([&] {
    const Source source(std::string(file_name), wgsl);
    messages = messages_of(source, shadestep::check(source));
  });
  return messages;
}

Compilation compile(std::string_view wgsl, const Options& options) {
  Compilation result;
  system::run_on_deep_stack([&] { result = check_and_translate(wgsl, options); });
  return result;
}

}  // namespace shadestep::api
