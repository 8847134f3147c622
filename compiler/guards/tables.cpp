#include "compiler/guards/tables.h"

#include <fmt/format.h>

#include <map>

#include "compiler/rewrite/bounds.h"
#include "compiler/tree/value_words.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr uint64_t fewest_table_words = 128;
constexpr uint64_t most_table_words = 1U << 20U;
constexpr uint64_t most_entry_words = 64;

// 0 unless it is made of 32-bit numbers alone, and has no struct.
uint64_t word_count(Type type) {
  if (type.is_scalar()) {
    return type.is(TypeKind::f32) || type.is(TypeKind::i32) || type.is(TypeKind::u32) ? 1 : 0;
  }
  return type.element() ? type.count() * word_count(type.element()) : 0;
}

bool is_table_lookup(Index access) {
  const Value table = access.base().value();
  const uint64_t words = table && access.phase() == Phase::runtime ? word_count(table.type()) : 0;
  return words >= fewest_table_words && words <= most_table_words &&
         word_count(access.type()) <= most_entry_words;
}

// An expression for the value whose words start at `at + word`.
std::string entry_text(Type type, uint32_t& word) {
  if (type.is_scalar()) {
    return fmt::format("bitcast<{}>(status.tables[at + {}u])", type.name(), word++);
  }
  std::string parts;
  for (uint32_t i = 0; i < type.count(); ++i) {
    parts += entry_text(type.element(), word) + ", ";
  }
  return fmt::format("{}({})", type.name(), parts);
}

}  // namespace

ConstantTables::ConstantTables(Node root) {
  std::map<std::vector<uint32_t>, uint32_t> starts;
  for_each<Index>(root, [&](Index access) {
    if (is_table_lookup(access)) {
      std::vector<uint32_t> words;
      add_words(access.base().value(), words);
      const auto [table, is_new] = starts.emplace(words, static_cast<uint32_t>(words_.size()));
      if (is_new) {
        words_.insert(words_.end(), words.begin(), words.end());
      }
      first_words_[access] = table->second;
    }
  });
}

Node ConstantTables::look_up(Rewriter& r, Snippets& snippets, Node original, Node access) const {
  const auto first = first_words_.find(original);
  if (first == first_words_.end()) {
    return {};
  }
  uint32_t words = 0;
  const std::string entry = entry_text(access.type(), words);
  const std::string text = fmt::format(
      "fn f(first: u32, index: u32) -> {} {{ let at = first + index * {}u; return {}; }}",
      access.type().name(), words, entry);
  return snippets.call("guard_entry", text,
                       {r.u32(first->second), as_unsigned(r, Index{access}.index())});
}

}  // namespace shadestep
