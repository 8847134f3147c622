#include "compiler/optimiser/instruction_diff.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/spirv/indexed_module.h"

namespace shadestep {
namespace {

using spirv::IndexedInstruction;
using spirv::IndexedModule;
using spirv::Position;

bool is_left_out(const IndexedInstruction& instruction) {
  const spv::Op op = instruction.op();
  return op == spv::OpName || op == spv::OpMemberName || op == spv::OpLine;
}

// Otherwise `made` is a copy of its source, or was only made from it.
bool is_same_instruction(const IndexedInstruction& source, const IndexedInstruction& made) {
  if (source.result != 0 || made.result != 0) {
    return source.result == made.result;
  }
  return source.function == made.function &&
         (source.op() == made.op() || (source.ends_block() && made.ends_block()));
}

// The most pairs that are in the same order on both sides. The others have moved.
std::vector<DiffRow> longest_in_order(const std::vector<DiffRow>& pairs) {
  std::vector<uint32_t> ends;  // For each length, the pair that ends a run of it soonest.
  std::vector<Position> previous(pairs.size());
  for (uint32_t i = 0; i < pairs.size(); ++i) {
    const auto end = std::ranges::lower_bound(ends, pairs[i].before, {},
                                              [&](uint32_t each) { return pairs[each].before; });
    previous[i] = end == ends.begin() ? Position() : *(end - 1);
    if (end == ends.end()) {
      ends.push_back(i);
    } else if (pairs[*end].before != pairs[i].before || pairs[*end].changed > pairs[i].changed) {
      *end = i;
    }
  }
  std::vector<DiffRow> run;
  for (Position i = ends.empty() ? Position() : ends.back(); i; i = previous[*i]) {
    run.push_back(pairs[*i]);
  }
  std::ranges::reverse(run);
  return run;
}

std::vector<Span> words_of_line(std::string_view text, Span line) {
  std::vector<Span> words;
  for (size_t at = text.find_first_not_of(' ', line.begin); at < line.end;
       at = text.find_first_not_of(' ', words.back().end)) {
    words.push_back(
        {static_cast<uint32_t>(at), static_cast<uint32_t>(text.find_first_of(" \n", at))});
  }
  return words;
}

// One module's text, with less indentation than the disassembler's, since two stand side by side.
class SideWriter {
 public:
  SideWriter(const SpirvModule& module, std::string_view listing, InstructionSide& side)
      : module_(module.words), side_(side), lines_(module_.size()) {
    for (uint32_t at = 0; at < module_.size(); ++at) {
      std::string_view line = listing.substr(0, listing.find('\n') + 1);
      listing.remove_prefix(line.size());
      if (is_left_out(module_[at])) {
        continue;
      }
      const spv::Op op = module_[at].op();
      const bool is_in_block = module_[at].function != 0 && op != spv::OpFunction &&
                               op != spv::OpLabel && op != spv::OpFunctionEnd;
      line.remove_prefix(line.find_first_not_of(' '));
      side.text += is_in_block ? "  " : "";
      const auto begin = static_cast<uint32_t>(side.text.size());
      side.text += line;
      lines_[at] = {static_cast<uint32_t>(side.numbers.size()),
                    {begin, static_cast<uint32_t>(side.text.size() - 1)}};
      side.numbers.push_back(at + 1);
      side.origins.push_back(module.origins[at]);
    }
  }

  spv::Op op(uint32_t at) const { return module_[at].op(); }
  Position line(Position at) const { return at ? Position(lines_[*at].first) : std::nullopt; }
  Node origin(uint32_t at) const { return side_.origins[lines_[at].first]; }

  void mark_whole(uint32_t at, std::string_view why) {
    side_.marks.push_back({lines_[at].second, why});
  }

  void mark_changes(uint32_t at, const SideWriter& other, uint32_t there, std::string_view why) {
    const std::vector<Span> own = words_of_line(side_.text, lines_[at].second);
    const std::vector<Span> others = words_of_line(other.side_.text, other.lines_[there].second);
    for (size_t i = 0; i < own.size(); ++i) {
      if (i >= others.size() || text(own[i]) != other.text(others[i])) {
        side_.marks.push_back({own[i], why});
      }
    }
  }

 private:
  std::string_view text(Span span) const {
    return std::string_view(side_.text).substr(span.begin, span.size());
  }

  IndexedModule module_;
  InstructionSide& side_;
  std::vector<std::pair<uint32_t, Span>> lines_;  // For each instruction that has one.
};

std::string_view reason_for(const OptimiserPass& pass, EditKind kind, spv::Op was, spv::Op op) {
  const auto found = std::ranges::find_if(pass.reasons, [&](const InstructionReason& reason) {
    return reason.kind == kind && (reason.op == was || reason.op == op || reason.op == spv::OpNop);
  });
  return found != pass.reasons.end() ? found->why : "";
}

// A pass may have changed only what it has no reason for, such as types. Then all is listed.
std::vector<InstructionEdit> edits_to_list(std::vector<InstructionEdit> all,
                                           const OptimiserPass& pass) {
  std::unordered_set<Node> listed;
  std::vector<InstructionEdit> edits;
  for (InstructionEdit& edit : all) {
    if (!edit.why.empty() && edit.origin && listed.insert(edit.origin).second) {
      edits.push_back(edit);
    }
    edit.why = edit.why.empty() ? pass.summary : edit.why;
  }
  return edits.empty() ? all : edits;
}

}  // namespace

std::vector<DiffRow> match_instructions(const SpirvModule& before, const SpirvModule& after) {
  const IndexedModule input(before.words);
  const IndexedModule output(after.words);
  std::vector<DiffRow> pairs;
  for (uint32_t at = 0; at < output.size(); ++at) {
    if (const Position source = after.sources[at];
        source && !is_left_out(output[at]) && is_same_instruction(input[*source], output[at])) {
      pairs.push_back({source, at, !std::ranges::equal(input[*source].words, output[at].words)});
    }
  }
  std::vector<DiffRow> rows;
  uint32_t next_before = 0;
  uint32_t next_after = 0;
  for (const DiffRow& pair : longest_in_order(pairs)) {
    for (; next_before < pair.before; ++next_before) {
      if (!is_left_out(input[next_before])) {
        rows.push_back({next_before, std::nullopt, true});
      }
    }
    for (; next_after < pair.after; ++next_after) {
      if (!is_left_out(output[next_after])) {
        rows.push_back({std::nullopt, next_after, true});
      }
    }
    rows.push_back(pair);
    ++next_before;
    ++next_after;
  }
  // The entry point is the last function, so both modules end with a pair.
  return rows;
}

Outcome<InstructionDiff> diff_instructions(const SpirvModule& before, const SpirvModule& after,
                                           const OptimiserPass& pass) {
  const Outcome<TargetText> old_text = disassemble(before);
  const Outcome<TargetText> new_text = old_text ? disassemble(after) : old_text.failure();
  if (!new_text) {
    return new_text.failure();
  }
  InstructionDiff diff;
  SideWriter left(before, old_text->text, diff.before);
  SideWriter right(after, new_text->text, diff.after);
  size_t unpaired = 0;  // The first of the latest rows that only remove.
  for (const DiffRow& row : match_instructions(before, after)) {
    if (!row.before && unpaired < diff.rows.size()) {
      diff.rows[unpaired++].after = right.line(row.after);
    } else {
      diff.rows.push_back({left.line(row.before), right.line(row.after), row.changed});
      unpaired = row.after ? diff.rows.size() : unpaired;
    }
    if (!row.changed) {
      continue;
    }
    const EditKind kind = !row.after    ? EditKind::removed
                          : !row.before ? EditKind::added
                                        : EditKind::replaced;
    SideWriter& side = row.after ? right : left;
    const uint32_t at = row.after ? *row.after : *row.before;
    const std::string_view why =
        reason_for(pass, kind, row.before ? left.op(*row.before) : side.op(at), side.op(at));
    if (kind == EditKind::replaced) {
      left.mark_changes(*row.before, right, at, why);
      right.mark_changes(at, left, *row.before, why);
    } else {
      side.mark_whole(at, why);
    }
    diff.edits.push_back({kind, *side.line(at), side.origin(at), why});
  }
  diff.edits = edits_to_list(std::move(diff.edits), pass);
  return diff;
}

}  // namespace shadestep
