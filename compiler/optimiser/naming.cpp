#include "compiler/optimiser/naming.h"

#include <fmt/core.h>

#include <string>
#include <unordered_map>

namespace shadestep::optimiser {
namespace {

// The name by which the disassembler prints each id that has one.
class PrintedNames {
 public:
  explicit PrintedNames(const IndexedModule& module) {
    for (const IndexedInstruction& instruction : module.all()) {
      if (instruction.op() == spv::OpName) {
        add(instruction.operands()[0], std::string(instruction.text_at(1)));
      }
    }
  }

  bool has(Id id) const { return names_.contains(id); }
  const std::string& of(Id id) const { return names_.at(id); }

  // A copy of `i_0` is `i_1`, and not `i_0_0`.
  void add_copy(Id id, Id original) {
    const std::string name = of(original);
    const size_t last = name.find_last_not_of("0123456789");
    const bool is_numbered = last != 0 && last + 1 < name.size() && name[last] == '_';
    number(id, is_numbered ? name.substr(0, last) : name);
  }

 private:
  void add(Id id, const std::string& name) {
    if (next_suffix_.try_emplace(name).second) {
      names_.emplace(id, name);
    } else {
      number(id, name);
    }
  }

  void number(Id id, const std::string& stem) {
    std::string name;
    do {
      name = fmt::format("{}_{}", stem, next_suffix_[stem]++);
    } while (!next_suffix_.try_emplace(name).second);
    names_.emplace(id, std::move(name));
  }

  std::unordered_map<Id, std::string> names_;
  std::unordered_map<std::string, uint32_t> next_suffix_;  // For each name that is taken.
};

bool takes_name_of(const IndexedInstruction& made, const IndexedInstruction& source) {
  return made.result != 0 && made.result != source.result &&
         (made.op() == source.op() || (made.op() == spv::OpPhi && source.op() == spv::OpVariable));
}

}  // namespace

SourcedModule name_results(const IndexedModule& input, const SourcedModule& output) {
  const IndexedModule module(output.words);
  PrintedNames names(input);
  std::vector<uint32_t> copies;
  uint32_t last_name = 0;
  for (uint32_t at = 0; at < module.size(); ++at) {
    const Position source = output.sources[at];
    last_name = module[at].op() == spv::OpName ? at : last_name;
    if (source && names.has(input[*source].result) && takes_name_of(module[at], input[*source])) {
      names.add_copy(module[at].result, input[*source].result);
      copies.push_back(at);
    }
  }
  SourcedModule named{{module.header().begin(), module.header().end()}};
  const auto add_name = [&](Id id, Position source) {
    spirv::Instructions name;
    name.add({}, spv::OpName, {id}, spirv::string_words(names.of(id)));
    named.add(name.words, source);
  };
  // The host knows what is global by its name.
  const auto is_local = [&](Id id) {
    const Position position = input.position_of(id);
    return position && input[*position].function != 0 && input[*position].function != id;
  };
  for (uint32_t at = 0; at < module.size(); ++at) {
    const Id target = module[at].op() == spv::OpName ? module[at].operands()[0] : 0;
    // Unrolling passes a phi's name on to what replaces it, which may be a shared constant.
    const bool is_passed_on = target != 0 && !output.sources[at];
    if (!is_passed_on && names.has(target) && is_local(target)) {
      add_name(target, output.sources[at]);
    } else if (!is_passed_on) {
      named.add(module[at].words, output.sources[at]);
    }
    if (at == last_name) {
      for (const uint32_t copy : copies) {
        add_name(module[copy].result, output.sources[copy]);
      }
    }
  }
  return named;
}

}  // namespace shadestep::optimiser
