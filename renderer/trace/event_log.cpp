#include "renderer/trace/event_log.h"

#include <fmt/core.h>

#include "compiler/print/printer.h"

namespace shadestep::trace {
namespace {

bool came_from_discard(Node node) {
  while (node.origin()) {
    node = node.origin();
  }
  return node.is(Kind::discard);
}

}  // namespace

EventLog::EventLog(std::shared_ptr<const TracedStep> step, std::span<const uint32_t> region)
    : step_(std::move(step)) {
  const std::vector<Site>& sites = step_->traced.sites;
  const size_t end = region.size() - trace_margin;
  size_t at = 0;
  uint32_t depth = 0;
  // A shader that writes out of bounds can reach this buffer on some devices, so trust no word.
  while (at < end && region[at] != 0 && region[at] < sites.size()) {
    const Site& site = sites[region[at]];
    const auto index = static_cast<uint32_t>(events_.size());
    depth += site.kind == SiteKind::call ? 1 : 0;
    events_.push_back({region[at], static_cast<uint32_t>(at + 1), depth});
    depth -= site.kind == SiteKind::leave && depth > 0 ? 1 : 0;
    if (site.kind >= SiteKind::call) {
      stops_.push_back(index);
      discarded_at_ = !discarded_at_ && came_from_discard(site.node) ? index : discarded_at_;
    }
    at += size_t{rows_of_record(site.words)} * row_words;
  }
  truncated_ = at >= end && depth > 0;
  words_.assign(region.begin(), region.begin() + static_cast<ptrdiff_t>(at));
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
