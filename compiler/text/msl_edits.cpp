// What MSL forces: packed vectors and padding in structs, and arguments in place of module
// variables.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <spirv_cross/spirv_msl.hpp>

#include "compiler/text/language_edits.h"

namespace shadestep {
namespace {

using spirv_cross::SPIRType;

constexpr std::string_view casts_atomic =
    "comes from a cast. SPIR-V's atomics work on plain integers, and MSL's need a type of their "
    "own.";

constexpr auto msl_idioms = std::to_array<Idiom>({
    {"atomic_uint", "atomic", casts_atomic},
    {"atomic_int", "atomic", casts_atomic},
});

void explain_packing(EditFinder& finder, Nameable member, TextLine line) {
  const spirv_cross::Compiler& compiler = finder.compiler();
  const SPIRType& structure = compiler.get_type(member.id);
  const SPIRType& type = compiler.get_type(structure.member_types[*member.member]);
  const std::string_view quote = finder.outline().quote(line, "", "packed_", " ");
  if (quote.empty()) {
    return;
  }
  const uint32_t scalar = type.width / 8;
  const uint32_t offset = compiler.type_struct_member_offset(structure, *member.member);
  finder.add(
      "packed", member, {line},
      fmt::format("`{}` keeps `{}`, at byte {}, to WGSL's {} bytes. MSL's plain vector takes "
                  "{}, and would push back what follows.",
                  quote.substr(0, quote.size() - 1), finder.given_name(member), offset,
                  scalar * type.vecsize, scalar * 4));
}

void explain_msl_struct(EditFinder& finder, uint32_t id) {
  const TextOutline& outline = finder.outline();
  const spirv_cross::Compiler& compiler = finder.compiler();
  const SPIRType& structure = compiler.get_type(id);
  const TextLine head = outline.declaration_of(finder.word({id}));
  for (uint32_t i = 0; i < structure.member_types.size(); ++i) {
    const Nameable member{id, i};
    const TextLine line = outline.first_under(head, finder.word(member));
    const std::string gap = fmt::format("_m{}_pad", i);
    finder.add("padding", member, {outline.first_under(head, gap)},
               fmt::format("`{}` moves `{}` to byte {}, as in WGSL. MSL cannot give a member an "
                           "offset.",
                           gap, finder.given_name(member),
                           compiler.type_struct_member_offset(structure, i)));
    explain_packing(finder, member, line);
    if (const SPIRType& type = compiler.get_type(structure.member_types[i]);
        !type.array.empty() && type.array.back() == 0) {
      finder.add(
          "array", member, {line},
          fmt::format("`[1]` stands for the length of `{}`, which only the host knows. C++ has "
                      "no member of unknown size, so the text indexes past the end.",
                      finder.given_name(member)));
    }
  }
  finder.add(
      "padding", {id}, {outline.first_under(head, "_m0_final_padding")},
      fmt::format("`_m0_final_padding` makes `{}` as long as WGSL's stride, since a C++ array "
                  "has no gaps between its elements.",
                  finder.given_name({id})));
}

void explain_slot(EditFinder& finder, const ModuleVariable& resource) {
  using enum ModuleVariable::Use;
  const auto& msl = static_cast<const spirv_cross::CompilerMSL&>(finder.compiler());
  const auto add = [&](std::string_view table, uint32_t slot) {
    if (slot != UINT32_MAX) {
      finder.add(
          "slot", {resource.id}, {finder.entry().head},
          fmt::format(
              "`[[{0}({1})]]` is where the host must put `{2}`, which was `{3}`. MSL "
              "numbers {0} slots with no groups, and SPIRV-Cross gives them out in order of use.",
              table, slot, finder.given_name({resource.id}), finder.wgsl_attributes(resource)));
    }
  };
  add(resource.is_buffer()      ? "buffer"
      : resource.use == sampler ? "sampler"
                                : "texture",
      msl.get_automatic_msl_resource_binding(resource.id));
  if (resource.use == combined) {
    add("sampler", msl.get_automatic_msl_resource_binding_secondary(resource.id));
  }
}

// It is a member of the struct that comes in or goes out, or else an argument of its own.
void explain_attribute(EditFinder& finder, const ModuleVariable& varying) {
  const TextOutline& outline = finder.outline();
  const bool is_input = varying.use == ModuleVariable::Use::input;
  const TextLine head =
      outline.declaration_of(finder.word({finder.entry().id}) + (is_input ? "_in" : "_out"));
  const TextLine member = outline.first_under(head, varying.word);
  const TextLine line = member ? member : finder.entry().head;
  if (const std::string_view quote = outline.quote(line, varying.word + " ", "[[", "]]");
      !quote.empty()) {
    finder.add("attribute", {varying.id}, {line},
               fmt::format("`{}` is `{}`. {}{}", quote, finder.wgsl_attributes(varying),
                           !member    ? "MSL passes it as an argument of its own."
                           : is_input ? "MSL gathers these inputs in one `[[stage_in]]` struct."
                                      : "MSL returns all outputs in one struct.",
                           widening_of(finder, varying)));
  }
}

// By the module's variable, the functions to which SPIRV-Cross added a parameter for it.
std::map<uint32_t, std::vector<const ModuleFunction*>> added_parameters(const EditFinder& finder) {
  std::map<uint32_t, std::vector<const ModuleFunction*>> takers;
  for (const ModuleFunction& function : finder.functions()) {
    const auto& ids = finder.ir().ids;
    for (const auto& parameter : ids[function.id].get<spirv_cross::SPIRFunction>().arguments) {
      if (parameter.alias_global_variable) {
        takers[ids[parameter.id].get<spirv_cross::SPIRVariable>().basevariable].push_back(
            &function);
      }
    }
  }
  return takers;
}

void explain_parameter(EditFinder& finder, const ModuleVariable& variable,
                       std::span<const ModuleFunction* const> takers) {
  constexpr size_t most_named = 3;
  std::vector<TextLine> lines;
  std::vector<std::string_view> names;
  for (const ModuleFunction* function : takers) {
    const std::span<const uint32_t> calls =
        finder.outline().lines_with(finder.word({function->id}));
    std::ranges::copy_if(calls, std::back_inserter(lines), [&](uint32_t line) {
      return std::ranges::binary_search(finder.outline().lines_with(variable.word), line);
    });
    if (names.size() < most_named) {
      names.push_back(finder.given_name({function->id}));
    }
  }
  finder.add(
      "parameter", {variable.id}, lines,
      fmt::format("`{}` is passed to `{}`{}. MSL has no module variables, so a function gets "
                  "each that it, or what it calls, uses.",
                  finder.spelled(variable.word), fmt::join(names, "`, `"),
                  takers.size() > names.size()
                      ? fmt::format(" and {} more", takers.size() - names.size())
                      : ""));
}

void explain_msl_entry(EditFinder& finder) {
  const Nameable entry{finder.entry().id};
  const std::string name = finder.spelled(finder.word(entry));
  if (name != finder.given_name(entry)) {
    finder.add(
        "name", entry, {finder.entry().head},
        fmt::format("`{}` was `{}`, which is no name for an entry point in MSL. The host must "
                    "ask for the new one.",
                    name, finder.given_name(entry)));
  }
  if (finder.module().stage == Stage::compute) {
    const auto size = [&](uint32_t axis) {
      return finder.compiler().get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    };
    finder.add("entry point", entry, {finder.entry().head},
               fmt::format("`kernel` has no workgroup size. The host must give {} × {} × {} with "
                           "each dispatch.",
                           size(0), size(1), size(2)));
  }
}

}  // namespace

void find_msl_edits(EditFinder& finder) {
  for (const uint32_t id : declared_structs(finder)) {
    explain_msl_struct(finder, id);
  }
  explain_msl_entry(finder);
  const auto takers = added_parameters(finder);
  for (const ModuleVariable& variable : finder.variables()) {
    if (variable.is_resource()) {
      explain_slot(finder, variable);
    } else if (variable.is_varying()) {
      explain_attribute(finder, variable);
    } else {
      finder.add("variable", {variable.id},
                 {finder.outline().first_under(finder.entry().head, variable.word)},
                 fmt::format("`{}` is declared in the entry point, because MSL has no module "
                             "variables.",
                             finder.spelled(variable.word)));
    }
    if (const auto found = takers.find(variable.id); found != takers.end()) {
      explain_parameter(finder, variable, found->second);
    }
  }
  find_shared_edits(finder, "MSL", msl_idioms);
}

}  // namespace shadestep
