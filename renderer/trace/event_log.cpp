#include "renderer/trace/event_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/print/printer.h"

namespace shadestep::trace {
namespace {

bool came_from_discard(Node node) {
  while (node.origin()) {
    node = node.origin();
  }
  return node.is(Kind::discard);
}

// Where a value is a mere copy of a variable's, the device logs no words, and they come from here.
// Each variable starts as zero.
class FollowedValues {
 public:
  std::span<uint32_t> at(const ScalarsOf& place, uint32_t count) {
    std::vector<uint32_t>& words = values_[place.variable];
    words.resize(std::max<size_t>(words.size(), place.first + count));
    return std::span(words).subspan(place.first, count);
  }

  // No words stand for a declaration that starts as zero.
  void set(const ScalarsOf& place, std::span<const uint32_t> words) {
    if (words.empty()) {
      values_[place.variable].clear();
    }
    std::ranges::copy(words, at(place, static_cast<uint32_t>(words.size())).begin());
  }

 private:
  std::unordered_map<Symbol, std::vector<uint32_t>> values_;
};

}  // namespace

EventLog::EventLog(std::shared_ptr<const TracedStep> step, std::span<const uint32_t> region)
    : step_(std::move(step)) {
  const std::vector<Site>& sites = step_->traced.sites;
  size_t at = 0;
  uint32_t depth = 0;
  FollowedValues followed;
  for (uint32_t number = 0;; number = sites[number].next) {
    if (number == 0) {
      at = (at + row_words - 1) / row_words * row_words + 1;
      number = at <= region.size() ? region[at - 1] : 0;
    }
    // A shader that writes out of bounds can reach this buffer on some devices, so trust no word.
    const Site& site = sites[number < sites.size() ? number : 0];
    const size_t count = site.copies.empty() ? site.words : 0;
    if (&site == sites.data() || at + count > region.size()) {
      truncated_ = at + count > region.size() && depth > 0;
      break;
    }
    const auto index = static_cast<uint32_t>(events_.size());
    depth += site.kind == SiteKind::call ? 1 : 0;
    words_.push_back(number);
    events_.push_back({number, static_cast<uint32_t>(words_.size()), depth});
    const auto recorded = region.subspan(at, count);
    words_.insert(words_.end(), recorded.begin(), recorded.end());
    for (const ScalarsOf& source : site.copies) {
      words_.push_back(followed.at(source, 1).front());
    }
    if (site.sets) {
      followed.set(*site.sets, words(index));
    }
    depth -= site.kind == SiteKind::leave && depth > 0 ? 1 : 0;
    if (site.kind >= SiteKind::call) {
      stops_.push_back(index);
      discarded_at_ = !discarded_at_ && came_from_discard(site.node) ? index : discarded_at_;
    }
    at += count;
  }
}

std::span<const uint32_t> EventLog::words(size_t event) const {
  return std::span(words_).subspan(events_[event].first_word, site(event).words);
}

std::optional<Datum> EventLog::value(size_t event) const {
  const Site& at = site(event);
  if (at.words == 0) {
    return at.kind == SiteKind::declare && at.node.is(Kind::var)
               ? std::optional(Datum::zero(at.type))
               : std::nullopt;
  }
  const std::span<const uint32_t> own = words(event).first(std::min(at.words, leaf_count(at.type)));
  return Datum{at.type, {own.begin(), own.end()}};
}

Span EventLog::span(size_t event) const {
  const Site& at = site(event);
  const Span whole = at.node.span();
  if (at.node.is(Kind::function)) {
    const Span body = Function{at.node}.body().span();
    return at.kind == SiteKind::leave && !body.empty() ? Span{body.end - 1, body.end} : whole;
  }
  return at.kind == SiteKind::branch && !at.expression.span().empty() ? at.expression.span()
                                                                      : whole;
}

std::string EventLog::name(size_t event) const {
  const Site& at = site(event);
  if (at.kind != SiteKind::assign) {
    return std::string(step_->program.name(at.node));
  }
  const Node target = at.node.child(0);
  return step_->is_source ? std::string(step_->source->text(target.span()))
                          : to_wgsl(*step_->program.store(), target);
}

std::string EventLog::describe(size_t event) const {
  const Site& at = site(event);
  const std::optional<Datum> datum = value(event);
  switch (at.kind) {
    case SiteKind::call:
      return fmt::format("call {}", name(event));
    case SiteKind::input:
    case SiteKind::declare:
    case SiteKind::assign:
      return fmt::format("{} = {}", name(event),
                         datum ? datum->text()
                               : to_wgsl(*step_->program.store(), Variable{at.node}.initializer()));
    case SiteKind::branch:
      return fmt::format("{}: {}", spelling(at.node.kind()), datum->text());
    case SiteKind::iteration:
      return "next iteration";
    case SiteKind::leave:
      return datum ? "return " + datum->text() : "return";
    default:
      return to_wgsl(*step_->program.store(), at.node);
  }
}

}  // namespace shadestep::trace
