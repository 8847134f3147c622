#include "compiler/races/marking.h"

#include <fmt/format.h>

#include <bit>

namespace shadestep::races {
namespace {

// No epoch is this late, so nothing overwrites it.
constexpr uint32_t race_mark = UINT32_MAX;
constexpr uint32_t widest_owner = 29;

// Epochs count from 1, since a cell that nobody has touched is 0.
constexpr std::string_view meet_text = R"({{
  const many = (1u << {bits}u) - 1u;
  const written = many + 1u;
  let word = {word};
  let own = (({epoch} + 1u) << ({bits}u + 1u)) | ({owner});
  let old = raise(word, own | {writes});
  let meets = (((old ^ own) >> ({bits}u + 1u)) == 0u) & (((old ^ own) & many) != 0u);
  var races = meets & (((old | {writes}) & written) != 0u);
  {as_reader}
  if races {{ raise(word, ~0u); }}
}})";

// A writer that is the owner must learn that others have read too. It may have come meanwhile.
constexpr std::string_view join_readers_text = R"(
  if meets & !races & ((old & many) != many) {
    races = (raise(word, own | many) & written) != 0u;
  })";

struct ShadowWord {
  std::string index;
  std::string_view epoch;
  std::string_view owner;
  uint32_t owner_bits = 0;
};

std::string meet(const ShadowWord& word, bool writes) {
  return fmt::format(meet_text, fmt::arg("bits", word.owner_bits), fmt::arg("word", word.index),
                     fmt::arg("epoch", word.epoch), fmt::arg("owner", word.owner),
                     fmt::arg("writes", writes ? "written" : "0u"),
                     fmt::arg("as_reader", writes ? "" : join_readers_text));
}

std::string mark_statements(const Shadow& shadow, const RaceSite& site) {
  const ShadowRegion& region = shadow.regions[shadow.window_of(site).region];
  const auto within = [&](uint32_t after) {
    return meet({fmt::format("cell + {}u", after), epoch_name(region.space), "lane",
                 static_cast<uint32_t>(std::bit_width(shadow.subject.lanes()))},
                site.writes);
  };
  const auto across = [&](std::string_view owner) {
    return meet({"cell", "0u", owner, widest_owner}, site.writes);
  };
  return region.space == SharedSpace::workgroup ? within(0)
         : region.has_two_words                 ? across("group % many") + within(region.cells)
                                                : across("who % many");
}

}  // namespace

Program instrument_for_marks(const Shadow& shadow, const ProbeSetup& setup) {
  return instrument_touches(
      shadow, setup,
      {.statements = [&](const RaceSite& site) { return mark_statements(shadow, site); },
       .counters = shadow.words});
}

std::vector<uint32_t> marked_cells(const Shadow& shadow, std::span<const uint32_t> report) {
  std::vector<uint32_t> cells;
  for (const ShadowRegion& region : shadow.regions) {
    const uint32_t second = region.has_two_words ? region.cells : 0;
    for (uint32_t cell = region.first_cell; cell < region.first_cell + region.cells; ++cell) {
      if (report[cell] == race_mark || report[cell + second] == race_mark) {
        cells.push_back(cell);
      }
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace shadestep::races
