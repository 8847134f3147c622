#include "renderer/job/job.h"

namespace shadestep {
namespace {

template <typename Kind>
auto* last_call(auto& calls) {
  decltype(std::get_if<Kind>(calls.data())) found = nullptr;
  for (size_t i = calls.size(); i > 0 && found == nullptr; --i) {
    found = std::get_if<Kind>(&calls[i - 1]);
  }
  return found;
}

}  // namespace

const Draw* Job::draw() const { return last_call<Draw>(calls); }
Draw* Job::draw() { return last_call<Draw>(calls); }
const Dispatch* Job::dispatch() const { return last_call<Dispatch>(calls); }
Dispatch* Job::dispatch() { return last_call<Dispatch>(calls); }

std::span<const JobBinding> bindings_of(const JobCall& call) {
  if (const auto* draw = std::get_if<Draw>(&call)) {
    return draw->bindings;
  }
  if (const auto* dispatch = std::get_if<Dispatch>(&call)) {
    return dispatch->bindings;
  }
  return {};
}

}  // namespace shadestep
