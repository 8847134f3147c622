#include "renderer/cost/instruction_kinds.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace shadestep::cost {
namespace {

using enum InstructionKind;
using KindByName = std::pair<std::string_view, InstructionKind>;

// How a mnemonic begins. The first that fits decides.
constexpr auto amd_prefixes = std::to_array<KindByName>({
    {"s_wait", wait},      {"s_nop", wait},       {"v_nop", wait},      {"s_barrier", wait},
    {"s_delay_alu", wait}, {"s_sleep", wait},     {"s_branch", branch}, {"s_cbranch", branch},
    {"s_endpgm", branch},  {"s_setpc", branch},   {"s_swappc", branch}, {"s_call", branch},
    {"s_load", memory},    {"s_store", memory},   {"s_buffer", memory}, {"s_atomic", memory},
    {"s_dcache", memory},  {"s_gl1_inv", memory}, {"buffer_", memory},  {"tbuffer_", memory},
    {"image_", memory},    {"global_", memory},   {"flat_", memory},    {"scratch_", memory},
    {"ds_", memory},       {"lds_", memory},      {"exp ", memory},     {"export ", memory},
    {"v_", vector},        {"s_", scalar},
});

constexpr auto intel_mnemonics = std::to_array<KindByName>({
    {"send", memory},
    {"sendc", memory},
    {"sends", memory},
    {"sendsc", memory},
    {"if", branch},
    {"else", branch},
    {"endif", branch},
    {"while", branch},
    {"break", branch},
    {"cont", branch},
    {"halt", branch},
    {"jmpi", branch},
    {"goto", branch},
    {"join", branch},
    {"call", branch},
    {"ret", branch},
    {"sync", wait},
    {"wait", wait},
});

std::string_view without_indentation(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

// `(+f0.0) add(16) ...`: perhaps a predicate, then the mnemonic and how many lanes it runs in.
std::optional<InstructionKind> kind_for_intel(std::string_view line) {
  if (line.starts_with('(')) {
    line = without_indentation(line.substr(std::min(line.find(')'), line.size() - 1) + 1));
  }
  const size_t open = line.find('(');
  const size_t close = line.find(')');
  if (open == 0 || close == std::string_view::npos || open + 1 >= close || line[open - 1] == ' ' ||
      line.find_first_not_of("0123456789", open + 1) != close) {
    return std::nullopt;
  }
  const auto known = std::ranges::find(intel_mnemonics, line.substr(0, line.find_first_of(" .(")),
                                       &KindByName::first);
  return known != intel_mnemonics.end()         ? known->second
         : line.substr(open).starts_with("(1)") ? scalar
                                                : vector;
}

// RADV prints a run of equal instructions as one, and then this.
uint32_t repeats_in(std::string_view line) {
  constexpr std::string_view words = "(then repeated ";
  line = without_indentation(line);
  uint32_t repeats = 0;
  if (line.starts_with(words)) {
    line.remove_prefix(words.size());
    std::from_chars(line.data(), line.data() + line.size(), repeats);
  }
  return repeats;
}

}  // namespace

std::optional<InstructionKind> kind_of_line(std::string_view line) {
  line = without_indentation(line);
  // It only pads the end of the code.
  if (line.starts_with("s_code_end")) {
    return std::nullopt;
  }
  const auto amd = std::ranges::find_if(
      amd_prefixes, [&](const KindByName& each) { return line.starts_with(each.first); });
  return amd != amd_prefixes.end() ? amd->second : kind_for_intel(line);
}

SortedLines sort_lines(std::string_view assembly) {
  SortedLines sorted;
  for (size_t begin = 0; begin <= assembly.size();) {
    const size_t end = std::min(assembly.find('\n', begin), assembly.size());
    const std::string_view line = assembly.substr(begin, end - begin);
    std::optional<InstructionKind> kind = kind_of_line(line);
    const uint32_t repeats = repeats_in(line);
    kind = repeats > 0 && !sorted.kinds.empty() ? sorted.kinds.back() : kind;
    sorted.kinds.push_back(kind);
    if (kind) {
      sorted.counts[static_cast<size_t>(*kind)] += std::max(repeats, 1U);
      sorted.total += std::max(repeats, 1U);
    }
    begin = end + 1;
  }
  return sorted;
}

}  // namespace shadestep::cost
