#include "compiler/builtins/table.h"

#include <unordered_map>
#include <utility>

#include "compiler/builtins/entry.h"

namespace shadestep {
namespace {

using table::BuiltinRow;

struct Directory {
  std::vector<BuiltinRow> entries{static_cast<size_t>(Builtin::comparison_sampler_of) + 1};
  std::unordered_map<std::string_view, Builtin> functions;

  Directory() {
    functions.reserve(entries.size());
    for (const auto subject :
         {table::operator_entries, table::math_entries, table::geometry_entries, table::bit_entries,
          table::texture_entries, table::memory_entries, table::subgroup_entries}) {
      for (BuiltinRow& row : subject()) {
        if (!table::is_operator(row.builtin)) {
          functions.emplace(row.spelling, row.builtin);
        }
        entries[static_cast<size_t>(row.builtin)] = std::move(row);
      }
    }
  }
};

const Directory& directory() {
  static const Directory all;
  return all;
}

uint16_t instruction_number(const table::Opcodes& choices, Type scalar) {
  switch (scalar.kind()) {
    case TypeKind::boolean:
      return choices.for_bool;
    case TypeKind::i32:
      return choices.for_signed;
    case TypeKind::u32:
      return choices.for_unsigned;
    default:
      return choices.for_float;
  }
}

}  // namespace

const BuiltinRow& table::entry(Builtin builtin) {
  return directory().entries[static_cast<size_t>(builtin)];
}

std::string_view spelling(Builtin builtin) { return table::entry(builtin).spelling; }

std::string_view description(Builtin builtin) { return table::entry(builtin).description; }

std::span<const OpenCase> open_cases(Builtin builtin) { return table::entry(builtin).open; }

bool has_flag(Builtin builtin, BuiltinFlag flag) {
  return (table::entry(builtin).flags & table::flags(flag)) != 0;
}

std::optional<Builtin> find_builtin_function(std::string_view name) {
  const auto& functions = directory().functions;
  const auto found = functions.find(name);
  return found == functions.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string_view> builtin_function_names() {
  std::vector<std::string_view> names;
  for (const BuiltinRow& row : directory().entries) {
    if (!table::is_operator(row.builtin) && !has_flag(row.builtin, BuiltinFlag::intrinsic)) {
      names.push_back(row.spelling);
    }
  }
  return names;
}

PlainInstruction plain_instruction(Builtin builtin, Type scalar) {
  const table::Opcodes& choices = table::entry(builtin).instructions;
  const uint16_t number = scalar ? instruction_number(choices, scalar) : choices.for_float;
  return number == 0 ? PlainInstruction{} : PlainInstruction{choices.set, number};
}

}  // namespace shadestep
