#include "compiler/races/marking.h"

#include <fmt/format.h>

#include <bit>

namespace shadestep::races {
namespace {

// No epoch is this late, so nothing overwrites it.
constexpr uint32_t race_mark = UINT32_MAX;

// Epochs count from 1, since a cell that nobody has touched is 0.
constexpr std::string_view within_text = R"(
  const many = (1u << {bits}u) - 1u;
  const written = many + 1u;
  let word = cell + {after}u;
  let own = (({epoch} + 1u) << ({bits}u + 1u)) | lane;
  let old = raise(word, own | {writes});
  let meets = (((old ^ own) >> ({bits}u + 1u)) == 0u) & (((old ^ own) & many) != 0u);
  var races = meets & (((old | {writes}) & written) != 0u);
  {as_reader}
  if races {{ raise(word, ~0u); }})";

// A writer that is the owner must learn that others have read too. It may have come meanwhile.
constexpr std::string_view join_readers_text = R"(
  if meets & !races & ((old & many) != many) {
    races = (raise(word, own | many) & written) != 0u;
  })";

// A Berger code is a number and the count of its zeros. The modulus is the last prime that fits.
constexpr uint32_t number_bits = 26;
constexpr uint32_t written_bit = 1U << 31U;
constexpr std::string_view across_text = R"(
  let number = {owner} % 67108859u;
  unite(cell, number | (({bits}u - countOneBits(number)) << {bits}u) | {writes}u);)";

bool races_across(uint32_t word) {
  const uint32_t zeros = (word & ~written_bit) >> number_bits;
  return (word & written_bit) != 0 &&
         zeros + static_cast<uint32_t>(std::popcount(word % (1U << number_bits))) != number_bits;
}

std::string mark_statements(const Shadow& shadow, const RaceSite& site) {
  const ShadowRegion& region = shadow.regions[shadow.window_of(site).region];
  std::string text;
  if (region.space != SharedSpace::workgroup) {
    text += fmt::format(across_text, fmt::arg("owner", region.has_two_words ? "group" : "who"),
                        fmt::arg("bits", number_bits),
                        fmt::arg("writes", site.writes ? written_bit : 0));
  }
  if (region.space == SharedSpace::workgroup || region.has_two_words) {
    text += fmt::format(within_text, fmt::arg("bits", std::bit_width(shadow.subject.lanes())),
                        fmt::arg("after", region.has_two_words ? region.cells : 0),
                        fmt::arg("epoch", epoch_name(region.space)),
                        fmt::arg("writes", site.writes ? "written" : "0u"),
                        fmt::arg("as_reader", site.writes ? "" : join_readers_text));
  }
  return text;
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
      if (report[cell + second] == race_mark ||
          (region.space != SharedSpace::workgroup && races_across(report[cell]))) {
        cells.push_back(cell);
      }
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace shadestep::races
