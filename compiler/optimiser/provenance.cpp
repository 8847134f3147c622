#include "compiler/optimiser/provenance.h"

#include <algorithm>
#include <array>
#include <map>

namespace shadestep::optimiser {
namespace {

// The sections before the one that holds the names of files.
bool opens_module(spv::Op op) {
  return op == spv::OpCapability || op == spv::OpExtension || op == spv::OpExtInstImport ||
         op == spv::OpMemoryModel || op == spv::OpEntryPoint || op == spv::OpExecutionMode;
}

// Nothing may come between a merge and its branch.
bool can_have_line(const IndexedModule& module, uint32_t at) {
  const spv::Op op = module[at].op();
  return module[at].function != 0 && op != spv::OpFunction && op != spv::OpFunctionParameter &&
         op != spv::OpLabel && op != spv::OpFunctionEnd && !module[at - 1].is_merge();
}

// What tells an instruction with no result from all others. Empty if only its mark can.
std::vector<uint32_t> identity_of(const IndexedInstruction& instruction) {
  const spv::Op op = instruction.op();
  if (op == spv::OpFunctionEnd) {
    return {op, instruction.function};
  }
  if (instruction.is_merge()) {
    return {op, instruction.operands()[0]};
  }
  if (instruction.function != 0 || instruction.result != 0) {
    return {};
  }
  return op == spv::OpEntryPoint ? std::vector<uint32_t>{op}
                                 : std::vector(instruction.words.begin(), instruction.words.end());
}

class SourceFinder {
 public:
  explicit SourceFinder(const IndexedModule& input) : input_(input) {
    for (uint32_t at = 0; at < input.size(); ++at) {
      if (std::vector<uint32_t> identity = identity_of(input[at]); !identity.empty()) {
        by_identity_.emplace(std::move(identity), at);
      }
    }
  }

  Position find(const IndexedInstruction& instruction, Position mark) const {
    if (const Position same = input_.position_of(instruction.result)) {
      return same;
    }
    if (const auto same = by_identity_.find(identity_of(instruction)); same != by_identity_.end()) {
      return same->second;
    }
    // A branch shares the mark of its merge.
    return mark && instruction.ends_block() && input_[*mark].is_merge() ? *mark + 1 : mark;
  }

 private:
  const IndexedModule& input_;
  std::map<std::vector<uint32_t>, uint32_t> by_identity_;
};

// The library does not say which variable a phi stands for. But where a load of `v` gave way to a
// new phi, the phi is either `v`'s own, or a value that was stored in `v`. The same holds for the
// operands of one of `v`'s phis.
class PhiTracer {
 public:
  PhiTracer(const IndexedModule& input, SourcedModule& sourced)
      : input_(input), output_(sourced.words), sources_(sourced.sources) {
    for (const IndexedInstruction& instruction : output_.all()) {
      if (instruction.op() == spv::OpStore) {
        stores_.emplace(instruction.operands()[0], instruction.operands()[1]);
      }
    }
  }

  void trace() {
    for (uint32_t at = 0; at < output_.size(); ++at) {
      if (sources_[at] && input_[*sources_[at]].words[0] == output_[at].words[0]) {
        compare(input_[*sources_[at]].operands(), output_[at].operands());
      }
    }
  }

 private:
  void compare(std::span<const uint32_t> before, std::span<const uint32_t> after) {
    for (size_t i = 0; i < before.size(); ++i) {
      const IndexedInstruction* load = input_.definition(before[i], spv::OpLoad);
      if (load != nullptr && before[i] != after[i] &&
          input_.definition(load->operands()[2], spv::OpVariable) != nullptr) {
        claim(load->operands()[2], after[i]);
      }
    }
  }

  void claim(Id variable, Id value) {
    for (std::vector<Id> waiting{value}; !waiting.empty();) {
      const Id id = waiting.back();
      waiting.pop_back();
      const IndexedInstruction* phi = output_.definition(id, spv::OpPhi);
      if (phi != nullptr && !sources_[*output_.position_of(id)] &&
          !stores_.contains({variable, id})) {
        sources_[*output_.position_of(id)] = input_.position_of(variable);
        waiting.insert(waiting.end(), phi->operands().begin() + 2, phi->operands().end());
      }
    }
  }

  const IndexedModule& input_;
  IndexedModule output_;
  std::vector<Position>& sources_;
  std::set<std::pair<Id, Id>> stores_;  // A variable and a value.
};

}  // namespace

void SourcedModule::add(std::span<const uint32_t> instruction, Position source) {
  words.insert(words.end(), instruction.begin(), instruction.end());
  sources.push_back(source);
}

std::vector<uint32_t> mark_positions(const IndexedModule& input,
                                     const std::set<uint32_t>& unrolled) {
  spirv::Instructions marked{{input.header().begin(), input.header().end()}};
  const Id file = marked.words[spirv::id_bound_word]++;
  bool has_file = false;
  for (uint32_t at = 0; at < input.size(); ++at) {
    if (input[at].op() == spv::OpLine) {
      continue;
    }
    if (!opens_module(input[at].op()) && !std::exchange(has_file, true)) {
      marked.add({}, spv::OpString, {file, 0});
    }
    if (can_have_line(input, at)) {
      marked.add({}, spv::OpLine, {file, at, 0});
    }
    marked.add({}, input[at].op(), input[at].operands());
    if (unrolled.contains(at)) {
      marked.words.back() = spv::LoopControlUnrollMask;
    }
  }
  return std::move(marked.words);
}

SourcedModule read_marks(const IndexedModule& input, std::span<const uint32_t> output) {
  const Id file = input.header()[spirv::id_bound_word];
  const SourceFinder finder(input);
  const IndexedModule marked(output);
  SourcedModule sourced{{marked.header().begin(), marked.header().end()}};
  // So that the id of something that was removed is never given to something else.
  sourced.words[spirv::id_bound_word] = std::max(sourced.words[spirv::id_bound_word], file);
  Position mark;
  for (const IndexedInstruction& instruction : marked.all()) {
    const spv::Op op = instruction.op();
    if (op == spv::OpLine || op == spv::OpNoLine) {
      mark = op == spv::OpLine ? Position(instruction.operands()[1]) : std::nullopt;
    } else if (instruction.result != file) {
      sourced.add(instruction.words, finder.find(instruction, mark));
      mark = instruction.ends_block() ? std::nullopt : mark;
    }
    if (op == spv::OpLoopMerge) {
      sourced.words.back() &= ~uint32_t{spv::LoopControlUnrollMask};
    }
  }
  PhiTracer(input, sourced).trace();
  return sourced;
}

SourcedModule restore_lines(const IndexedModule& input, const SourcedModule& output) {
  std::vector<Position> lines(input.size());
  for (uint32_t at = 1; at < input.size(); ++at) {
    lines[at] = input[at].op() == spv::OpLine ? at
                : input[at - 1].ends_block()  ? Position()
                                              : lines[at - 1];
  }
  const IndexedModule module(output.words);
  SourcedModule restored{{module.header().begin(), module.header().end()}};
  Position current;
  for (uint32_t at = 0; at < module.size(); ++at) {
    const Position line = output.sources[at] ? lines[*output.sources[at]] : Position();
    if (line && line != current && can_have_line(module, at) && module[at].op() != spv::OpPhi &&
        module[at].op() != spv::OpVariable) {
      restored.add(input[*line].words, line);
      current = line;
    }
    restored.add(module[at].words, output.sources[at]);
    current = module[at].ends_block() ? std::nullopt : current;
  }
  return restored;
}

}  // namespace shadestep::optimiser
