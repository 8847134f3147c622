// What one invocation did, as the device logged it.

#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/instrument/tracing.h"
#include "compiler/source/source.h"
#include "renderer/trace/datum.h"

namespace shadestep::trace {

// What all recordings of one instrumented step share.
struct TracedStep {
  std::shared_ptr<const Source> source;
  Program program;
  bool is_source = false;
  Traced traced;
};

struct Event {
  uint32_t site = 0;
  uint32_t first_word = 0;
  uint32_t depth = 0;  // Of calls: 1 in the entry point. A call has its callee's.
};

class EventLog {
 public:
  // `region` is the invocation's rows.
  EventLog(std::shared_ptr<const TracedStep> step, std::span<const uint32_t> region);

  const TracedStep& step() const { return *step_; }
  const std::vector<Event>& events() const { return events_; }
  // The events at which the debugger can stand. Standing there, the event has happened.
  const std::vector<uint32_t>& stops() const { return stops_; }
  // Whether it outgrew its region, so that its end is missing.
  bool truncated() const { return truncated_; }
  // The pixel and the bits of its depth, the vertex and its instance, or the global id.
  std::span<const uint32_t> invocation() const { return words(0); }
  // The event of the user's `discard`, or of what a pass made of it.
  std::optional<uint32_t> discarded_at() const { return discarded_at_; }

  const Site& site(size_t event) const { return step_->traced.sites[events_[event].site]; }
  std::span<const uint32_t> words(size_t event) const;
  std::span<const uint32_t> all_words() const { return words_; }
  // Empty where the event has none.
  std::optional<Datum> value(size_t event) const;
  // In the user's text.
  Span span(size_t event) const;
  uint32_t line(size_t event) const { return step_->source->place(span(event).begin).line; }
  // The declared name, the assigned place, or the function that is entered.
  std::string name(size_t event) const;
  // `x = 1.5`, `if: false` or `call shade`.
  std::string describe(size_t event) const;

 private:
  std::shared_ptr<const TracedStep> step_;
  std::vector<uint32_t> words_;
  std::vector<Event> events_;
  std::vector<uint32_t> stops_;
  std::optional<uint32_t> discarded_at_;
  bool truncated_ = false;
};

}  // namespace shadestep::trace
