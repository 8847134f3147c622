// What HLSL forces: registers, constant buffers, semantics, and a `main` around the entry point.

#include <fmt/core.h>

#include "compiler/layout/layout.h"
#include "compiler/text/language_edits.h"

namespace shadestep {
namespace {

constexpr auto hlsl_idioms = std::to_array<Idiom>({
    {"mul", "matrix",
     "is the matrix product, since HLSL's `*` multiplies components. WGSL's columns are HLSL's "
     "rows here, so the operands change places."},
    {"SPIRV_Cross_NumWorkgroups_1_count", "builtin",
     "is `@builtin(num_workgroups)`, which HLSL lacks. The host must put it in that constant "
     "buffer."},
});

// By the letter that a register begins with.
std::string_view registers_for(char letter) {
  return letter == 'b'   ? "constant buffers"
         : letter == 's' ? "samplers"
         : letter == 't' ? "textures and buffers that are only read"
                         : "textures and buffers that can be written";
}

void explain_register(EditFinder& finder, const ModuleVariable& resource, TextLine line) {
  constexpr std::string_view open = "register(";
  if (const std::string_view quote = finder.outline().quote(line, "", open, ")"); !quote.empty()) {
    const char letter = quote[open.size()];
    finder.add(
        "register", {resource.id}, {line},
        fmt::format("`{}` is `{}`. A group is a space, and HLSL keeps the `{}` registers for "
                    "{}.",
                    quote, finder.wgsl_attributes(resource), letter, registers_for(letter)));
  }
}

void explain_matrix(EditFinder& finder, Nameable member, TextLine line) {
  if (finder.outline().text_of(line).find("row_major") != std::string_view::npos) {
    finder.add(
        "matrix", member, {line},
        fmt::format("`row_major` keeps the bytes of `{}` in place. HLSL's `m[i]` is a row and "
                    "WGSL's is a column, so the text works with the transpose.",
                    finder.given_name(member)));
  }
}

void explain_constant_buffer(EditFinder& finder, const ModuleVariable& buffer) {
  const spirv_cross::Compiler& compiler = finder.compiler();
  const spirv_cross::SPIRType& type = compiler.get_type_from_variable(buffer.id);
  const std::string block = compiler.get_remapped_declared_block_name(buffer.id);
  const TextLine head = finder.outline().declaration_of(block);
  finder.add("cbuffer", {buffer.id}, {head},
             fmt::format("`cbuffer {}` is `{}`. Its members are global names, so each begins with "
                         "the variable's.{}",
                         finder.spelled(block), finder.given_name({buffer.id}),
                         buffer.use == ModuleVariable::Use::immediate
                             ? " HLSL has no push constants, and the host chooses the register."
                             : ""));
  explain_register(finder, buffer, head);
  for (uint32_t i = 0; i < type.member_types.size(); ++i) {
    const Nameable member{type.self, i};
    const TextLine line =
        finder.outline().first_under(head, buffer.word + "_" + finder.word(member));
    finder.add(
        "packoffset", member, {line},
        fmt::format("`{}` holds `{}` at byte {}, as in WGSL. HLSL counts in registers of {} "
                    "bytes, and would pack by rules of its own.",
                    finder.outline().quote(line, "", "packoffset(", ")"), finder.given_name(member),
                    compiler.type_struct_member_offset(type, i), row_bytes));
    explain_matrix(finder, member, line);
  }
}

// The writer fills each gap of a struct in a constant buffer with members that have no origin.
void explain_nested_struct(EditFinder& finder, uint32_t id) {
  const TextLine head = finder.outline().declaration_of(finder.word({id}));
  const auto count = static_cast<uint32_t>(finder.compiler().get_type(id).member_types.size());
  const auto line_of = [&](uint32_t i) {
    return finder.outline().first_under(head, finder.word({id, i}));
  };
  for (uint32_t i = 0; i < count;) {
    const Nameable member{id, i};
    explain_matrix(finder, member, line_of(i));
    std::vector<TextLine> fillers;
    for (++i; i < count && finder.origin(member) && !finder.origin({id, i}); ++i) {
      fillers.push_back(line_of(i));
    }
    if (!fillers.empty()) {
      finder.add("padding", member, fillers,
                 fmt::format("`{}` fills the gap after `{}`. Only a constant buffer's own members "
                             "can have a `packoffset`, and not those of a struct in it.",
                             finder.spelled(finder.word({id, *member.member + 1})),
                             finder.given_name(member)));
    }
  }
}

void explain_semantic(EditFinder& finder, const ModuleVariable& varying) {
  const TextOutline& outline = finder.outline();
  const bool is_input = varying.use == ModuleVariable::Use::input;
  const TextLine head =
      outline.declaration_of(is_input ? "SPIRV_Cross_Input" : "SPIRV_Cross_Output");
  // Clip distances are numbered, four to a member.
  const TextLine line = outline.first_under(
      head, varying.builtin == spv::BuiltInClipDistance ? varying.word + "0" : varying.word);
  const std::string_view quote = outline.quote(line, "", " : ", ";");
  if (quote.empty()) {
    return;
  }
  const std::string_view semantic = quote.substr(3, quote.size() - 4);
  finder.add("semantic", {varying.id}, {line},
             fmt::format("`{}` is `{}`. {}{}", semantic, finder.wgsl_attributes(varying),
                         semantic.starts_with("SV_")
                             ? "HLSL knows the system's own values by names that begin with `SV_`."
                             : "HLSL matches inputs to outputs by such names, and not by number.",
                         widening_of(finder, varying)));
}

void explain_hlsl_variable(EditFinder& finder, const ModuleVariable& variable) {
  using enum ModuleVariable::Use;
  const TextLine line = finder.outline().declaration_of(variable.word);
  if (variable.use == uniform || variable.use == immediate) {
    explain_constant_buffer(finder, variable);
  } else if (variable.is_varying()) {
    explain_semantic(finder, variable);
  } else if (variable.is_resource()) {
    explain_register(finder, variable, line);
  } else if (variable.use == private_) {
    finder.add(
        "static", {variable.id}, {line},
        fmt::format("`static` gives each invocation its own `{}`. Without it, an HLSL global "
                    "is a uniform.",
                    finder.given_name({variable.id})));
  }
  if (variable.use == storage) {
    find_byte_addresses(finder, variable);
  } else if (variable.use == combined) {
    explain_register(finder, variable,
                     finder.outline().declaration_of("_" + variable.word + "_sampler"));
  }
}

void explain_hlsl_entry(EditFinder& finder, std::string_view inner) {
  const TextOutline& outline = finder.outline();
  const Nameable entry{finder.entry().id};
  const TextLine main = outline.declaration_of("main");
  finder.add("entry point", entry, {finder.entry().head, main},
             fmt::format("`{}` is `{}`. SPIR-V's inputs and outputs are globals and HLSL's are "
                         "structs, so `main` copies between the two.",
                         inner, finder.given_name(entry)));
  finder.add("entry point", entry, {outline.declaration_of("numthreads")},
             "`numthreads` is `@workgroup_size`.");
  for (const ModuleVariable& variable : finder.variables()) {
    if (variable.builtin != spv::BuiltInFragCoord) {
      continue;
    }
    for (const uint32_t line : outline.lines_with("w")) {
      if (outline.head_of(line) == main) {
        finder.add("builtin", {variable.id}, {line},
                   "`gl_FragCoord.w` is inverted: `SV_Position` holds clip space's w, and WGSL's "
                   "`position` holds 1 / w.");
      }
    }
  }
}

}  // namespace

void find_hlsl_edits(EditFinder& finder) {
  // In the order of Stage.
  constexpr std::array<std::string_view, 3> inner_entries{"vert_main", "frag_main", "comp_main"};
  const std::string_view inner = inner_entries.at(static_cast<size_t>(finder.module().stage));
  finder.find_entry(inner);
  for (const ModuleVariable& variable : finder.variables()) {
    explain_hlsl_variable(finder, variable);
  }
  for (const uint32_t id : declared_structs(finder)) {
    if (!finder.compiler().has_decoration(id, spv::DecorationBlock)) {
      explain_nested_struct(finder, id);
    }
  }
  explain_hlsl_entry(finder, inner);
  find_shared_edits(finder, "HLSL", hlsl_idioms);
}

}  // namespace shadestep
