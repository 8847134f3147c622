#include "compiler/graph/edge_counters.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "compiler/graph/module_additions.h"

namespace shadestep::graph {
namespace {

using spirv::Id;

// The report is `here`, the number of invocations that matched, and then a region for each. A
// region holds the counters, of which the last two are these.
constexpr uint32_t matched_word = 3;
constexpr uint32_t words_before_counts = 4;
constexpr uint32_t laps_from_end = 2;
constexpr uint32_t ended_from_end = 1;
constexpr uint32_t most_counters = 16384;

bool ends_invocation(spv::Op op) {
  return op == spv::OpKill || op == spv::OpTerminateInvocation ||
         op == spv::OpDemoteToHelperInvocationEXT;
}

// For each block, the next on a shortest path out of the function. It is the block itself at the
// end, and none if no path leads out.
std::vector<std::optional<uint32_t>> ways_out(const FlowGraph& graph,
                                              const spirv::IndexedModule& index) {
  std::vector<std::vector<uint32_t>> predecessors(graph.blocks.size());
  for (const FlowEdge& edge : graph.edges) {
    predecessors[edge.to].push_back(edge.from);
  }
  std::vector<std::optional<uint32_t>> next(graph.blocks.size());
  std::deque<uint32_t> waiting;
  for (uint32_t block = 0; block < graph.blocks.size(); ++block) {
    const spv::Op end = index[graph.blocks[block].last].op();
    if (end == spv::OpReturn || end == spv::OpReturnValue || ends_invocation(end)) {
      next[block] = waiting.emplace_back(block);
    }
  }
  for (; !waiting.empty(); waiting.pop_front()) {
    for (const uint32_t before : predecessors[waiting.front()]) {
      if (!next[before]) {
        next[before] = waiting.front();
        waiting.push_back(before);
      }
    }
  }
  return next;
}

// A selector that sends an OpSwitch to this label.
uint32_t selector_for(std::span<const uint32_t> operands, Id label) {
  std::set<uint32_t> taken;
  for (size_t at = 2; at + 1 < operands.size(); at += 2) {
    if (operands[at + 1] == label) {
      return operands[at];
    }
    taken.insert(operands[at]);
  }
  uint32_t other = 0;
  while (taken.contains(other)) {
    ++other;
  }
  return other;
}

class CounterWriter {
 public:
  CounterWriter(const SpirvModule& module, uint32_t counters, uint32_t loop_budget)
      : add_(module.words), stage_(module.stage), count_(counters), budget_(loop_budget) {
    const Id array = add_.type(spv::OpTypeArray, {u32_, number(counters)});
    counters_ = add_.variable(spv::StorageClassPrivate, array, add_.zero(array));
  }

  // Says whether every loop has a way out.
  bool count_in(const FlowGraph& graph, uint32_t first_counter) {
    std::vector<std::vector<uint32_t>> arrivals(graph.blocks.size());  // As a phi's operands.
    for (uint32_t edge = 0; edge < graph.edges.size(); ++edge) {
      std::vector<uint32_t>& pairs = arrivals[graph.edges[edge].to];
      pairs.insert(pairs.end(),
                   {first_counter + 1 + edge, graph.blocks[graph.edges[edge].from].label});
    }
    const std::vector<std::optional<uint32_t>> next = ways_out(graph, add_.index());
    for (uint32_t at = 0; at < graph.blocks.size(); ++at) {
      const FlowBlock& block = graph.blocks[at];
      if (!block.reachable) {
        continue;
      }
      if (!next[at]) {
        return false;
      }
      add_.write_before(first_work(block));
      count_arrival(at == 0 ? std::vector{first_counter, 0U} : arrivals[at]);
      if (const std::optional<uint32_t> loop = graph.loop_around(at)) {
        if (graph.constructs[*loop].header == at) {
          increase(count_ - laps_from_end, number(1));
        }
        leave_once_spent(block, graph.blocks[*next[at]].label);
      }
      report_at_ends(block, graph.is_entry_point);
    }
    return true;
  }

  //   if !ended && all(here == report.here) {
  //     let region = atomicAdd(&report.matched, 1);
  //     if region < regions { for each counter { report.regions[region][i] = counters[i]; } }
  //   }
  std::vector<uint32_t> finish(BindingPoint point) {
    const Id report = declare_report(point);
    const Id pointer = add_.type(spv::OpTypePointer, {spv::StorageClassStorageBuffer, u32_});
    const auto word = [&](Id index) {
      return add_.value(spv::OpAccessChain, pointer, {report, number(0), index});
    };
    add_.write_at_end();
    add_.effect(spv::OpFunction, {void_, report_function_, spv::FunctionControlMaskNone,
                                  add_.type(spv::OpTypeFunction, {void_})});
    add_.effect(spv::OpLabel, {add_.new_id()});
    // Some drivers still run a demoted invocation's atomics.
    const Id ended = add_.value(spv::OpLoad, u32_, {counter(number(count_ - ended_from_end))});
    Id matches = add_.value(spv::OpIEqual, bool_, {ended, number(0)});
    uint32_t axis = 0;
    for (const Id own : read_here()) {
      const Id wanted = add_.value(spv::OpLoad, u32_, {word(number(axis++))});
      const Id equal = add_.value(spv::OpIEqual, bool_, {own, wanted});
      matches = add_.value(spv::OpLogicalAnd, bool_, {matches, equal});
    }
    return_unless(matches);
    const Id region =
        add_.value(spv::OpAtomicIAdd, u32_,
                   {word(number(matched_word)), number(spv::ScopeDevice), number(0), number(1)});
    const Id before_loop =
        return_unless(add_.value(spv::OpULessThan, bool_, {region, number(EdgeCounters::regions)}));
    add_.effect(spv::OpStore, {counter(number(count_ - ended_from_end)), number(1)});
    const Id start =
        sum(add_.value(spv::OpIMul, u32_, {region, number(count_)}), number(words_before_counts));

    const Id loop = add_.new_id();
    const Id done = add_.new_id();
    const Id following = add_.new_id();
    add_.effect(spv::OpBranch, {loop});
    add_.effect(spv::OpLabel, {loop});
    const Id index = add_.value(spv::OpPhi, u32_, {number(0), before_loop, following, loop});
    const Id count = add_.value(spv::OpLoad, u32_, {counter(index)});
    add_.effect(spv::OpStore, {word(sum(start, index)), count});
    add_.effect(spv::OpIAdd, {u32_, following, index, number(1)});
    const Id more = add_.value(spv::OpULessThan, bool_, {following, number(count_)});
    add_.effect(spv::OpLoopMerge, {done, loop, spv::LoopControlDontUnrollMask});
    add_.effect(spv::OpBranchConditional, {more, loop, done});
    add_.effect(spv::OpLabel, {done});
    add_.effect(spv::OpReturn);
    add_.effect(spv::OpFunctionEnd);
    return add_.finish();
  }

 private:
  Id number(uint32_t value) { return add_.constant(u32_, value); }
  Id sum(Id a, Id b) { return add_.value(spv::OpIAdd, u32_, {a, b}); }

  Id counter(Id index) {
    return add_.value(spv::OpAccessChain,
                      add_.type(spv::OpTypePointer, {spv::StorageClassPrivate, u32_}),
                      {counters_, index});
  }

  void increase(uint32_t index, Id amount) {
    const Id place = counter(number(index));
    add_.effect(spv::OpStore, {place, sum(add_.value(spv::OpLoad, u32_, {place}), amount)});
  }

  // Phis and variables must open their block.
  size_t first_work(const FlowBlock& block) const {
    size_t first = block.first;
    for (size_t at = block.first; at < block.last; ++at) {
      const spv::Op op = add_.index()[at].op();
      first = op == spv::OpLabel || op == spv::OpPhi || op == spv::OpVariable ? at + 1 : first;
    }
    return first;
  }

  // A phi says which edge led here. Each counter has a fixed index, so it can stay in a register.
  void count_arrival(const std::vector<uint32_t>& counters_and_labels) {
    if (counters_and_labels.size() == 2) {
      return increase(counters_and_labels.front(), number(1));
    }
    std::vector<Id> operands = counters_and_labels;
    for (size_t at = 0; at < operands.size(); at += 2) {
      operands[at] = number(operands[at]);
    }
    const Id taken = add_.value(spv::OpPhi, u32_, operands);
    for (size_t at = 0; at < operands.size(); at += 2) {
      const Id is_this = add_.value(spv::OpIEqual, bool_, {taken, operands[at]});
      increase(counters_and_labels[at],
               add_.value(spv::OpSelect, u32_, {is_this, number(1), number(0)}));
    }
  }

  void leave_once_spent(const FlowBlock& block, Id way_out) {
    const spirv::Instruction& end = add_.index()[block.last];
    if (end.op() != spv::OpBranchConditional && end.op() != spv::OpSwitch) {
      return;
    }
    add_.write_before(block.last - (add_.index()[block.last - 1].is_merge() ? 1 : 0));
    const Id laps = add_.value(spv::OpLoad, u32_, {counter(number(count_ - laps_from_end))});
    const Id choice = end.operands()[0];
    const bool on_true = end.op() == spv::OpSwitch || end.operands()[1] == way_out;
    const Id test = add_.value(on_true ? spv::OpUGreaterThan : spv::OpULessThanEqual, bool_,
                               {laps, number(budget_)});
    if (end.op() == spv::OpSwitch) {
      const Id type = add_.index().definition(choice).operands()[0];
      const Id forced = add_.constant(type, selector_for(end.operands(), way_out));
      add_.replace_first_operand(block.last,
                                 add_.value(spv::OpSelect, type, {test, forced, choice}));
    } else {
      add_.replace_first_operand(
          block.last,
          add_.value(on_true ? spv::OpLogicalOr : spv::OpLogicalAnd, bool_, {choice, test}));
    }
  }

  // A demoted invocation can no longer write, so it reports just before.
  void report_at_ends(const FlowBlock& block, bool in_entry_point) {
    for (size_t at = block.first; at <= block.last; ++at) {
      const spv::Op op = add_.index()[at].op();
      if (ends_invocation(op) || (in_entry_point && op == spv::OpReturn)) {
        add_.write_before(at);
        add_.value(spv::OpFunctionCall, void_, {report_function_});
      }
    }
  }

  Id declare_report(BindingPoint point) {
    const Id words = add_.type(spv::OpTypeRuntimeArray, {u32_});
    const Id block = add_.type(spv::OpTypeStruct, {words});
    const Id report = add_.variable(spv::StorageClassStorageBuffer, block);
    add_.annotate(spv::OpDecorate, {words, spv::DecorationArrayStride, 4});
    add_.annotate(spv::OpDecorate, {block, spv::DecorationBlock});
    add_.annotate(spv::OpMemberDecorate, {block, 0, spv::DecorationOffset, 0});
    add_.annotate(spv::OpDecorate, {report, spv::DecorationDescriptorSet, point.group});
    add_.annotate(spv::OpDecorate, {report, spv::DecorationBinding, point.binding});
    return report;
  }

  std::vector<Id> read_here() {
    const auto input = [&](spv::BuiltIn builtin, Id type) {
      return add_.value(spv::OpLoad, type, {add_.builtin_input(builtin, type)});
    };
    if (stage_ == Stage::vertex) {
      return {input(spv::BuiltInVertexIndex, u32_), input(spv::BuiltInInstanceIndex, u32_)};
    }
    const bool is_pixel = stage_ == Stage::fragment;
    const Id scalar = is_pixel ? add_.type(spv::OpTypeFloat, {32}) : u32_;
    const Id vector = input(is_pixel ? spv::BuiltInFragCoord : spv::BuiltInGlobalInvocationId,
                            add_.type(spv::OpTypeVector, {scalar, is_pixel ? 4U : 3U}));
    std::vector<Id> here;
    for (uint32_t axis = 0; axis < 3; ++axis) {
      const Id part = add_.value(spv::OpCompositeExtract, scalar, {vector, axis});
      here.push_back(is_pixel
                         ? add_.value(axis < 2 ? spv::OpConvertFToU : spv::OpBitcast, u32_, {part})
                         : part);
    }
    return here;
  }

  // Gives the label of the block that goes on.
  Id return_unless(Id condition) {
    const Id leave = add_.new_id();
    const Id stay = add_.new_id();
    add_.effect(spv::OpSelectionMerge, {stay, spv::SelectionControlMaskNone});
    add_.effect(spv::OpBranchConditional, {condition, stay, leave});
    add_.effect(spv::OpLabel, {leave});
    add_.effect(spv::OpReturn);
    add_.effect(spv::OpLabel, {stay});
    return stay;
  }

  ModuleAdditions add_;
  Stage stage_;
  uint32_t count_;
  uint32_t budget_;
  Id void_ = add_.type(spv::OpTypeVoid);
  Id bool_ = add_.type(spv::OpTypeBool);
  Id u32_ = add_.type(spv::OpTypeInt, {32, 0});
  Id report_function_ = add_.new_id();
  Id counters_ = 0;
};

// `counters` starts at the function's own.
FlowCounts counts_of(const FlowGraph& graph, std::span<const uint32_t> counters) {
  const std::span<const uint32_t> edges = counters.subspan(1, graph.edges.size());
  FlowCounts counts{std::vector<uint32_t>(graph.blocks.size()), {edges.begin(), edges.end()}};
  counts.blocks.front() = counters.front();
  for (size_t i = 0; i < edges.size(); ++i) {
    counts.blocks[graph.edges[i].to] += edges[i];
  }
  return counts;
}

// Control leaves a block as often as it enters, unless the invocation ends in it or in its call.
bool adds_up(const FlowGraph& graph, const FlowCounts& counts, const spirv::IndexedModule& index) {
  std::vector<std::optional<uint64_t>> left(graph.blocks.size());
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    left[graph.edges[i].from] = left[graph.edges[i].from].value_or(0) + counts.edges[i];
  }
  for (size_t i = 0; i < graph.blocks.size(); ++i) {
    const FlowBlock& block = graph.blocks[i];
    const bool may_end =
        std::ranges::any_of(index.all().subspan(block.first, block.last - block.first),
                            [](const spirv::Instruction& each) {
                              return each.op() == spv::OpFunctionCall || ends_invocation(each.op());
                            });
    if (left[i] && *left[i] != counts.blocks[i] && (!may_end || *left[i] + 1 != counts.blocks[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace

EdgeCounters::EdgeCounters(const SpirvModule& module)
    : module_(module), graphs_(flow_graphs(module)) {
  for (const FlowGraph& graph : graphs_) {
    first_counters_.push_back(counters_);
    counters_ += 1 + static_cast<uint32_t>(graph.edges.size());
  }
  counters_ += laps_from_end;
}

Outcome<std::vector<uint32_t>> EdgeCounters::instrument(BindingPoint report,
                                                        uint32_t loop_budget) const {
  if (counters_ > most_counters) {
    return Failure(FailureKind::unsupported,
                   fmt::format("this step has more edges than the limit of {}", most_counters));
  }
  CounterWriter writer(module_, counters_, loop_budget);
  for (size_t i = 0; i < graphs_.size(); ++i) {
    if (!writer.count_in(graphs_[i], first_counters_[i])) {
      return Failure(FailureKind::unsupported,
                     fmt::format("a loop in `{}` has no way out at this step", graphs_[i].name));
    }
  }
  return writer.finish(report);
}

std::vector<uint32_t> EdgeCounters::empty_report(const std::array<uint32_t, 3>& here) const {
  std::vector<uint32_t> report(words_before_counts + size_t{regions} * counters_);
  std::ranges::copy(here, report.begin());
  return report;
}

Outcome<std::vector<PathCounts>> EdgeCounters::read(std::span<const uint32_t> report,
                                                    uint32_t loop_budget) const {
  if (report[matched_word] > regions) {
    return Failure(FailureKind::unsupported,
                   fmt::format("more than {} invocations look like this one", regions));
  }
  const spirv::IndexedModule index(module_.words);
  std::vector<PathCounts> paths(report[matched_word]);
  for (size_t region = 0; region < paths.size(); ++region) {
    const auto counters = report.subspan(words_before_counts + region * counters_, counters_);
    if (counters[counters_ - laps_from_end] > loop_budget) {
      return Failure(FailureKind::device,
                     fmt::format("it was stopped after {} loop iterations", loop_budget));
    }
    for (size_t i = 0; i < graphs_.size(); ++i) {
      paths[region].push_back(counts_of(graphs_[i], counters.subspan(first_counters_[i])));
      if (counters[counters_ - ended_from_end] != 1 ||
          !adds_up(graphs_[i], paths[region].back(), index)) {
        return Failure(FailureKind::device,
                       "the counts do not add up, as when a driver cuts a long loop short");
      }
    }
  }
  return paths;
}

}  // namespace shadestep::graph
