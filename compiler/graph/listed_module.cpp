#include "compiler/graph/listed_module.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/graph/instruction_text.h"
#include "compiler/spirv/binary.h"

namespace shadestep::graph {
namespace {

constexpr size_t most_columns = 64;
constexpr size_t longest_type_name = 14;
constexpr size_t most_unfolded_rows = 24;
constexpr size_t most_jumps_drawn = 6;
constexpr size_t rows_above_fold = 8;
constexpr size_t rows_below_fold = 5;

bool starts_code_point(char byte) { return (static_cast<uint8_t>(byte) & 0xc0U) != 0x80U; }

void cut_to_width(std::string& text) {
  if (columns_of(text) > most_columns) {
    size_t end = 0;
    for (size_t columns = 0; (columns += starts_code_point(text[end]) ? 1 : 0) < most_columns;) {
      ++end;
    }
    text.replace(end, std::string::npos, "…");
  }
}

// `%_ptr_StorageBuffer_uint` says little that the rest of its row does not.
void shorten_type(std::string& text) {
  const InstructionText parts = read_instruction(text);
  if (!parts.result.empty() && !parts.operands.empty()) {
    const std::string_view type = parts.operands.front();
    if (type.starts_with("%_") && type.size() > longest_type_name) {
      const size_t kept = std::min(type.find('_', 2), longest_type_name);
      text.replace(static_cast<size_t>(type.data() - text.data()) + kept, type.size() - kept, "…");
    }
  }
}

FlowRow fold_of(std::span<const FlowRow> hidden) {
  FlowRow fold{.form = FlowRow::Form::fold};
  size_t changes = 0;
  for (const FlowRow& row : hidden) {
    changes += row.change != FlowChange::none ? 1 : 0;
    if (row.change != FlowChange::removed) {
      fold.instructions.insert(fold.instructions.end(), row.instructions.begin(),
                               row.instructions.end());
    }
  }
  fold.change = changes != 0 ? FlowChange::changed : FlowChange::none;
  fold.text = fmt::format("… {} more", hidden.size());
  fold.text += changes != 0 ? fmt::format(", {} of them edited", changes) : "";
  return fold;
}

std::vector<Span> unindented_lines(std::string_view text) {
  std::vector<Span> lines;
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back({static_cast<uint32_t>(std::min(text.find_first_not_of(' ', start), end)),
                     static_cast<uint32_t>(end)});
    start = end + 1;
  }
  return lines;
}

}  // namespace

std::string_view ListedModule::text_of(uint32_t instruction) const {
  const Span line = lines[first_line + instruction];
  return std::string_view(listing.text).substr(line.begin, line.size());
}

const FlowGraph* ListedModule::find(std::string_view name) const {
  const auto found = std::ranges::find(functions, name, &FlowGraph::name);
  return found != functions.end() ? &*found : nullptr;
}

const FlowGraph& ListedModule::main_function() const {
  return *std::ranges::max_element(functions, {}, [](const FlowGraph& graph) {
    return std::pair(graph.blocks.size(), graph.is_entry_point);
  });
}

Outcome<ListedModule> list_module(Outcome<SpirvModule> module) {
  Outcome<TargetText> listing = module ? disassemble(*module) : module.failure();
  if (!listing) {
    return listing.failure();
  }
  ListedModule listed{*std::move(module), *std::move(listing)};
  listed.functions = flow_graphs(listed.module);
  const std::vector<spirv::Instruction> instructions = spirv::instructions_of(listed.module.words);
  listed.lines = unindented_lines(listed.listing.text);
  listed.first_line = static_cast<uint32_t>(listed.lines.size() - instructions.size());
  for (FlowGraph& graph : listed.functions) {
    for (FlowBlock& block : graph.blocks) {
      for (uint32_t at = block.first; at <= block.last; ++at) {
        const spv::Op op = instructions[at].op();
        if (op != spv::OpLabel && op != spv::OpLine && op != spv::OpNoLine) {
          block.rows.push_back({.text = std::string(listed.text_of(at)),
                                .origin = listed.origin_of(at),
                                .instructions = {at}});
        }
      }
    }
  }
  return listed;
}

void shorten_rows(FlowGraph& graph) {
  for (FlowBlock& block : graph.blocks) {
    const auto is_jump = [](const FlowRow& row) {
      return row.form == FlowRow::Form::instruction &&
             read_instruction(row.text).opcode == "OpBranch";
    };
    if (!std::ranges::all_of(block.rows, is_jump)) {
      std::erase_if(block.rows, is_jump);
    }
    for (FlowRow& row : block.rows) {
      if (row.form == FlowRow::Form::instruction) {
        shorten_type(row.text);
      }
      cut_to_width(row.text);
    }
  }
  for (FlowEdge& edge : graph.edges) {
    cut_to_width(edge.label);
  }
}

void shorten_jumps(FlowGraph& graph) {
  std::vector<std::vector<FlowEdge*>> arrivals(graph.blocks.size());
  for (FlowEdge& edge : graph.edges) {
    if (edge.jumps && edge.change != FlowChange::removed) {
      arrivals[edge.to].push_back(&edge);
    }
  }
  for (const std::vector<FlowEdge*>& jumps : arrivals) {
    for (size_t i = 0; jumps.size() > most_jumps_drawn && i + 1 < jumps.size(); ++i) {
      jumps[i]->stub = true;
      jumps[i]->label += fmt::format(" to %{}", graph.blocks[jumps[i]->to].label);
    }
  }
}

bool is_long(const FlowBlock& block) { return block.rows.size() > most_unfolded_rows; }

void fold_blocks(FlowGraph& graph, const std::set<uint32_t>& unfolded) {
  for (FlowBlock& block : graph.blocks) {
    if (is_long(block) && !unfolded.contains(block.label)) {
      const auto first = block.rows.begin() + rows_above_fold;
      const auto last = block.rows.end() - rows_below_fold;
      *first = fold_of({first, last});
      block.rows.erase(first + 1, last);
    }
  }
}

FlowChange joined(FlowChange a, FlowChange b) { return a == b ? a : FlowChange::changed; }

size_t columns_of(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(text, starts_code_point));
}

}  // namespace shadestep::graph
