#include "compiler/instrument/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace shadestep {
namespace {

constexpr std::string_view when_picked = R"(fn f(axes: u32) {{
  {}
  if here.x == peek(0u) && (axes < 2u || here.y == peek(1u)) && (axes < 3u || here.z == peek(2u)) {{
    let region = count(0u);
    if region < peek(3u) {{ let first = region * peek(4u); end = first + peek(4u); {} }}
  }}
}})";

// A row is put together in these. They are scalars, since a driver takes longer over parts of
// vectors.
constexpr auto held_words = std::to_array<std::string_view>({"held0", "held1", "held2", "held3"});

// With no turns, `row` is the one that is held, and it is stored as the next one begins.
constexpr std::string_view start_region = "row = first;";
constexpr std::string_view store_row =
    "if row < end { put(row, vec4u(held0, held1, held2, held3)); }";
// No count of iterations can then take the row round to the start of the region again.
constexpr std::string_view stop_at_end = "fn f() { row = min(row, end); }";

// In turns, `row` is 1 in the row that is to be kept, and so is mostly negative.
constexpr auto words_for_turns = std::to_array<std::string_view>(
    {"turns", "row_at_store", "summary_row", "next_to_store", "checksum", "rows", "fewest_turns"});
constexpr std::string_view start_turn =
    "row = 0u - peek(5u); row_at_store = row; turns = peek(6u);";
constexpr std::string_view start_region_in_turns =
    "summary_row = first; next_to_store = first + 1u;";
constexpr std::string_view store_held = R"(fn f() {
  let passed = row - row_at_store;
  rows = min(rows + passed, 0x40000000u);
  fewest_turns = max(fewest_turns, passed);
  let is_due = i32(row) > 0;
  if is_due & (next_to_store < end) { put(next_to_store, vec4u(held0, held1, held2, held3)); }
  next_to_store = min(next_to_store + u32(is_due), end);
  row -= select(0u, turns, is_due);
  row_at_store = row;
})";
constexpr std::string_view store_summary =
    "fn f() { if end != 0u { put(summary_row, vec4u(checksum, rows, fewest_turns, 1u)); } }";

// The rotation keeps two changes of sign from undoing each other.
std::string add_to_checksum(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) {
    text += fmt::format(" checksum = ((checksum << 7u) | (checksum >> 25u)) + {};", word);
  }
  return text;
}

}  // namespace

RecordWriter::RecordWriter(Probe& probe, bool takes_turns)
    : probe_(probe), takes_turns_(takes_turns) {
  probe.add_word("row");
  probe.add_word("end");
  for (const std::string_view name : held_words) {
    probe.add_word(name);
  }
  if (takes_turns) {
    for (const std::string_view name : words_for_turns) {
      probe.add_word(name);
    }
  }
}

// A row's unused words keep what they had.
std::string RecordWriter::record(const std::vector<Leaf>& scalars, bool checked) {
  std::vector<std::string> words;
  if (!column_) {
    words.emplace_back("site");
  }
  std::ranges::transform(scalars, std::back_inserter(words), word_of);
  std::string text;
  uint32_t column = column_.value_or(0);
  uint32_t begun = 0;
  for (const std::string& word : words) {
    begun += column == 0 ? 1 : 0;
    if (takes_turns_) {
      text += fmt::format(" {0} = select({0}, {1}, row == {2}u);", held_words[column], word,
                          1U - begun);
    } else {
      if (column == 0) {
        text += fmt::format(" {} row += 1u;", std::exchange(holds_row_, true) ? store_row : "");
      }
      text += fmt::format(" {} = {};", held_words[column], word);
    }
    column = (column + 1) % row_words;
  }
  column_ = column;
  rows_ += begun;
  if (takes_turns_ && checked) {
    text += add_to_checksum(std::span(words).last(scalars.size()));
  }
  return takes_turns_ && begun != 0 ? fmt::format("{} row += {}u;", text, begun) : text;
}

Node RecordWriter::take_region() {
  const Stage stage = *probe_.entry().stage();
  const uint32_t axes = stage == Stage::vertex ? 1 : stage == Stage::fragment ? 2 : 3;
  const std::string text = takes_turns_
                               ? fmt::format(when_picked, start_turn, start_region_in_turns)
                               : fmt::format(when_picked, "", start_region);
  end_run();
  holds_row_ = false;
  return probe_.statement(text, {probe_.rewriter().u32(axes)});
}

Node RecordWriter::catch_up() {
  end_run();
  return probe_.statement(takes_turns_ ? store_held : stop_at_end);
}

void RecordWriter::finish() {
  probe_.before_each_exit([&] {
    return takes_turns_ ? probe_.rewriter().block({catch_up(), probe_.statement(store_summary)})
                        : probe_.statement(fmt::format("fn f() {{ {} }}", store_row));
  });
}

}  // namespace shadestep
