// What GLSL forces: blocks, layouts, and inputs and outputs as globals.

#include <fmt/core.h>

#include "compiler/text/language_edits.h"

namespace shadestep {
namespace {

using VariableUse = ModuleVariable::Use;

constexpr std::string_view compares_components =
    "compares each component. GLSL's operators compare only scalars, or vectors as a whole.";

constexpr auto glsl_idioms = std::to_array<Idiom>({
    {"equal", "comparison", compares_components},
    {"notEqual", "comparison", compares_components},
    {"lessThan", "comparison", compares_components},
    {"lessThanEqual", "comparison", compares_components},
    {"greaterThan", "comparison", compares_components},
    {"greaterThanEqual", "comparison", compares_components},
});

std::string_view layout_on(const EditFinder& finder, TextLine line) {
  return finder.outline().quote(line, "", "layout(", ")");
}

void explain_block(EditFinder& finder, const ModuleVariable& buffer) {
  const std::string block = finder.compiler().get_remapped_declared_block_name(buffer.id);
  const TextLine head = finder.outline().declaration_of(block);
  finder.add("block", {buffer.id}, {head, finder.outline().declaration_of(buffer.word)},
             fmt::format("`{}` lists the members of `{}`. A GLSL buffer is an interface block, "
                         "which cannot be declared by a struct's name.",
                         finder.spelled(block), finder.given_name({buffer.id})));
  finder.add(
      "layout", {buffer.id}, {head},
      fmt::format("`{}` is `{}`. {}", layout_on(finder, head), finder.wgsl_attributes(buffer),
                  buffer.use == VariableUse::uniform
                      ? "std140 places the members, and starts each struct, array element "
                        "and matrix column on a 16-byte row."
                      : "std430 places the members as WGSL does, but has no `@size` or "
                        "`@align`."));
}

void explain_handle(EditFinder& finder, const ModuleVariable& handle) {
  const TextLine line = finder.outline().declaration_of(handle.word);
  finder.add(
      "layout", {handle.id}, {line},
      fmt::format("`{}` is `{}`. {}", layout_on(finder, line), finder.wgsl_attributes(handle),
                  handle.use == VariableUse::storage_texture
                      ? "A storage texture is an image, whose format is no part of its type."
                  : handle.use == VariableUse::combined
                      ? "It is a texture and a sampler in one, as OpenGL has them."
                      : "Only GLSL for Vulkan has textures and samplers apart: the pass "
                        "`combine-samplers` joins them for OpenGL."));
}

// The constructors are `sampler2D`, `usampler2DArray` and so on.
void explain_sampler_pairs(EditFinder& finder) {
  std::map<uint32_t, std::string_view> pairs;
  for (const auto& [word, lines] : finder.outline().uses()) {
    if (word.find("sampler") > 1) {
      continue;
    }
    for (const uint32_t line : lines) {
      if (finder.is_statement(line)) {
        std::string_view& first = pairs.try_emplace(line, word).first->second;
        first = std::min(first, word);
      }
    }
  }
  for (const auto& [line, word] : pairs) {
    finder.add("sampler", {}, {line},
               fmt::format("`{}` pairs a texture with its sampler, because GLSL's functions take "
                           "the two as one argument.",
                           word));
  }
}

std::string why_builtin(const EditFinder& finder, const ModuleVariable& variable) {
  switch (*variable.builtin) {
    case spv::BuiltInPointSize:
      return "must be written if points are drawn. In WebGPU a point is always one pixel.";
    case spv::BuiltInBaseInstance:
      return "is taken off, so that instances count from 0 as they do in OpenGL.";
    default:
      return fmt::format("is `{}`. In GLSL it is a variable that needs no declaration.",
                         finder.wgsl_attributes(variable));
  }
}

void explain_glsl_varying(EditFinder& finder, const ModuleVariable& varying) {
  if (varying.builtin) {
    const std::span<const uint32_t> lines = finder.outline().lines_with(varying.word);
    finder.add("builtin", {varying.id}, {lines.begin(), lines.end()},
               fmt::format("`{}` {}", varying.word, why_builtin(finder, varying)));
    return;
  }
  const TextLine line = finder.outline().declaration_of(varying.word);
  finder.add("layout", {varying.id}, {line},
             fmt::format("`{}` is `{}`. GLSL's inputs and outputs are global variables.{}",
                         layout_on(finder, line), finder.wgsl_attributes(varying),
                         widening_of(finder, varying)));
}

void explain_glsl_entry(EditFinder& finder) {
  const Nameable entry{finder.entry().id};
  finder.add("entry point", entry, {finder.entry().head},
             fmt::format("`void main()` is `{}`. GLSL's entry point always has this name, and no "
                         "parameters or result.",
                         finder.given_name(entry)));
  for (const uint32_t line : finder.outline().lines_with("in")) {
    if (layout_on(finder, line).starts_with("layout(local_size_x")) {
      finder.add("layout", entry, {line},
                 fmt::format("`{}` is `@workgroup_size`, which GLSL says of the whole shader.",
                             layout_on(finder, line)));
    }
  }
}

}  // namespace

void find_glsl_edits(EditFinder& finder) {
  finder.find_entry("main");
  for (const ModuleVariable& variable : finder.variables()) {
    if (variable.is_buffer()) {
      explain_block(finder, variable);
    } else if (variable.is_resource()) {
      explain_handle(finder, variable);
    } else if (variable.is_varying()) {
      explain_glsl_varying(finder, variable);
    }
  }
  explain_glsl_entry(finder);
  explain_sampler_pairs(finder);
  find_shared_edits(finder, "GLSL", glsl_idioms);
}

}  // namespace shadestep
