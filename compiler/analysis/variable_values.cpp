#include "compiler/analysis/variable_values.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace shadestep::uniformity {

Local VariableValues::declare(Vertex value) {
  const auto local = static_cast<Local>(held_.size());
  held_.emplace_back();
  write(local, value);
  return local;
}

void VariableValues::change(Local local, Held value) {
  changes_.push_back({local, std::exchange(held_[local], value)});
}

// A value from before a loop may have been replaced by an earlier iteration.
Vertex VariableValues::through_loops(Local local, Held value) {
  for (size_t depth = value.loop_depth; depth < loops_.size() && value.vertex != Vertex::none;
       ++depth) {
    Vertex& at_top = loops_[depth][local];
    if (at_top == Vertex::none) {
      at_top = graph_.add(VertexRole::unnamed, {}, value.vertex);
    }
    value.vertex = at_top;
  }
  return value.vertex;
}

size_t VariableValues::open_join(bool keeps_inner_locals) {
  const Local locals =
      keeps_inner_locals ? std::numeric_limits<Local>::max() : static_cast<Local>(held_.size());
  joins_.push_back({locals, changes_.size(), changes_.size(), changes_.size()});
  return joins_.size() - 1;
}

const VariableValues::Join::Merge& VariableValues::merge(Join& join, const Assignment& change) {
  const auto [place, is_new] = join.merge_of.emplace(change.local, join.merges.size());
  if (is_new) {
    // The paths that have already arrived left this variable alone.
    const Vertex earlier = join.reached ? through_loops(change.local, change.before) : Vertex::none;
    join.merges.push_back(
        {change.local, change.before, graph_.add(VertexRole::unnamed, {}, earlier)});
  }
  return join.merges[place->second];
}

void VariableValues::arrive(size_t index) {
  Join& join = joins_[index];
  for (; join.merged_until < changes_.size(); ++join.merged_until) {
    if (const Assignment& change = changes_[join.merged_until]; change.local < join.locals) {
      graph_.depend(merge(join, change).merged, read(change.local));
    }
  }
  join.reached = true;
}

void VariableValues::notice_changes(Join& join) {
  for (size_t i = join.merged_until; i < changes_.size(); ++i) {
    if (changes_[i].local < join.locals) {
      merge(join, changes_[i]);
    }
  }
}

void VariableValues::restart() {
  Join& join = joins_.back();
  for (size_t i = join.undone_until, end = changes_.size(); i < end; ++i) {
    if (changes_[i].local < join.locals) {
      change(changes_[i].local, merge(join, changes_[i]).at_start);
    }
  }
  join.undone_until = changes_.size();
}

void VariableValues::close_join() {
  Join join = std::move(joins_.back());
  joins_.pop_back();
  notice_changes(join);
  // To the joins outside, all that happened inside is one change a variable.
  changes_.resize(join.start);
  for (Join& outer : joins_) {
    outer.merged_until = std::min(outer.merged_until, join.start);
  }
  for (const Join::Merge& each : join.merges) {
    held_[each.local] = each.at_start;
    write(each.local, each.merged);
  }
}

size_t VariableValues::open_loop() {
  loops_.emplace_back();
  return open_join();
}

void VariableValues::close_loop(bool repeats) {
  notice_changes(joins_.back());
  if (repeats) {
    for (const auto& [local, at_top] : loops_.back()) {
      graph_.depend(at_top, read(local));
    }
  }
  loops_.pop_back();
  close_join();
}

}  // namespace shadestep::uniformity
