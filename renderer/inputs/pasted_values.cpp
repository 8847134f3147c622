#include "renderer/inputs/pasted_values.h"

#include <map>

#include "renderer/data/reading.h"
#include "renderer/inputs/table_matching.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

// They are kept in the scene's own file.
constexpr size_t most_pasted_numbers = 1U << 16U;

void add_member(std::span<const LaneNumbers* const> lanes, PastedValues& pasted) {
  const TableLane& first = *lanes[0]->lane;
  Numbers& numbers = pasted.values[first.key];
  for (uint64_t row = 0; row < lanes[0]->rows; ++row) {
    for (const LaneNumbers* lane : lanes) {
      numbers.push_back((*lane)[row]);
    }
  }
  if (const std::string why = out_of_range(first.type, numbers); !why.empty()) {
    reading::refuse("does not fit '{}': {}", first.key, why);
  }
  pasted.count += numbers.size();
}

}  // namespace

Outcome<PastedValues> read_pasted(std::string_view text, const std::string& path, Type type,
                                  Repeated repeated) try {
  Outcome<NumberTable> table = read_number_table(text, "the pasted text");
  if (!table) {
    return table.failure();
  }
  const TableLayout layout = table_layout(path, type, repeated);
  const ColumnMatches matching = match_table(*table, layout, Missing::allowed);
  std::map<std::string, std::vector<const LaneNumbers*>> members;
  for (const LaneNumbers& numbers : matching.lanes) {
    members[numbers.lane->key].push_back(&numbers);
  }
  std::map<std::string, size_t> sizes;
  for (const TablePart& part : layout.parts) {
    for (const TableLane& lane : part.lanes) {
      ++sizes[lane.key];
    }
  }
  PastedValues pasted{.elements = matching.elements};
  for (const auto& [key, lanes] : members) {
    if (lanes.size() != sizes[key]) {
      reading::refuse("gives only {} of the {} numbers of '{}'", lanes.size(), sizes[key], key);
    }
    add_member(lanes, pasted);
  }
  if (pasted.count > most_pasted_numbers) {
    reading::refuse("has more than {} numbers; save it as a file, and load that",
                    most_pasted_numbers);
  }
  return pasted;
} catch (const Failure& cause) {
  return Failure(cause.kind, "the pasted text " + cause.message());
}

}  // namespace shadestep
