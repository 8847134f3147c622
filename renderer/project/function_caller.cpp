#include "renderer/project/function_caller.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/link/link.h"
#include "compiler/link/origins.h"
#include "compiler/source/suggestion.h"
#include "renderer/project/caller_code.h"

namespace shadestep {
namespace {

// The generated code becomes one more file in front. In the linked text it comes last, since
// directives must come first.
Linked joined_with_caller(const Linked& own, const std::string& code, Function function,
                          const std::string& name) {
  Linked linked = own;
  linked.toy = nullptr;
  linked.files.insert(linked.files.begin(), std::make_shared<const ShaderFile>(ShaderFile{
                                                fmt::format("<caller of {}>", name), code, true}));
  const auto source = std::make_shared<Source>();
  for (const auto& file : linked.files) {
    source->append(file->path, file->text);
  }
  linked.source = source;
  const uint32_t shift = source->files()[1].span.begin;
  const auto shifted = [shift](Span span) { return Span{span.begin + shift, span.end + shift}; };

  const std::string before = own.wgsl.value_or(own.source->text()) + "\n";
  linked.wgsl = before + code;
  linked.origin = [shifted, origin = own.origin,
                   start = static_cast<uint32_t>(before.size())](Span span) {
    if (span.begin >= start) {
      return Span{span.begin - start, span.end - start};
    }
    span.end = std::min(span.end, start - 1);
    return shifted(origin ? origin(span) : span);
  };
  linked.checked = check(Source({}, *linked.wgsl));
  linking::move_spans(linked.checked, static_cast<uint32_t>(source->text().size()), linked.origin);
  for (LinkEdit& edit : linked.edits) {
    edit.span = shifted(edit.span);
  }
  linked.edits.push_back({LinkEdit::Kind::imported, shifted(function.span()),
                          fmt::format("An entry point is generated to call '{}'.", name)});
  return linked;
}

Diagnostic no_such_function(const CheckedText& text, const std::string& name, Function found) {
  if (found) {
    return {
        Severity::error, {}, fmt::format("'{}' is an entry point, which cannot be called", name)};
  }
  const std::vector<std::string> names = callable_functions(text);
  const std::vector<std::string_view> known(names.begin(), names.end());
  return {Severity::error,
          {},
          fmt::format("the shader has no function named '{}'", name),
          did_you_mean(name, known)};
}

}  // namespace

std::vector<Function> own_entry_points(const CheckedText& text) {
  std::vector<Function> entries = text.checked.program.entry_points();
  std::erase_if(entries, [&](Function entry) {
    const std::string_view name = text.checked.program.name(entry);
    return text.caller && (name == text.caller->entry || name == text.caller->vertex);
  });
  return entries;
}

std::vector<std::string> callable_functions(const CheckedText& text) {
  std::vector<Function> functions;
  const Program& program = text.checked.program;
  for (const Node global : program.globals()) {
    if (const auto function = global.as<Function>();
        function && !function.stage() &&
        function.span().begin >= text.source->files().back().span.begin) {
      functions.push_back(function);
    }
  }
  std::ranges::sort(functions, {}, [](Function function) { return function.span().begin; });
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const Function function : functions) {
    names.emplace_back(program.name(function));
  }
  return names;
}

void add_caller(CheckedText& text, const std::string& function) {
  const Program program = text.checked.program;
  const auto found = program.find_global(function).as<Function>();
  if (!found || found.stage()) {
    text.checked.diagnostics.push_back(no_such_function(text, function, found));
    text.checked.valid = false;
    return;
  }
  // The checker knows which builtins need a fragment stage, and whether a parameter's name would
  // hide a builtin that is in use.
  const std::shared_ptr<const Linked> own = text.linked;
  for (const std::string_view suffix : {"", "_"}) {
    for (const Stage stage : {Stage::compute, Stage::fragment}) {
      const CallerCode code = write_caller(program, found, stage, suffix);
      text.linked =
          std::make_shared<const Linked>(joined_with_caller(*own, code.wgsl, found, function));
      text.source = text.linked->source;
      text.checked = text.linked->checked;
      text.caller = code.names;
      if (text.checked.valid) {
        return;
      }
    }
  }
}

Scene scene_to_call(Scene scene, const CheckedText* text) {
  if (text == nullptr || !text->caller) {
    return scene;
  }
  const FunctionCaller& caller = *text->caller;
  scene.entry = caller.entry;
  scene.partners = {.vertex = caller.vertex, .compute = ""};
  scene.dispatch = {1, 1, 1};
  scene.draw = {
      .call = DrawCall{}, .topology = Topology::triangle_list, .scissor = Area{0, 0, 1, 1}};
  scene.indices.reset();
  for (const std::string& buffer : caller.zeroed) {
    scene.values.try_emplace(buffer, Numbers{0});
  }
  return scene;
}

Scene scene_calling(Scene scene, const std::string& function) {
  scene.frame = {};
  scene.call = 0;
  scene.repeat = 0;
  scene.function = function;
  return scene;
}

}  // namespace shadestep
