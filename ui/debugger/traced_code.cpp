#include "ui/debugger/traced_code.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "compiler/print/precedence.h"
#include "compiler/print/printer.h"
#include "compiler/tree/walk.h"

namespace shadestep::ui {

TracedCode::TracedCode(std::shared_ptr<const Source> source, const Program& program, bool is_source)
    : source_(std::move(source)), user_code_(source_->text(), Language::wgsl) {
  const Printed printed = is_source ? Printed{} : print(program);
  code_ = is_source ? user_code_ : CodeText(printed.text, Language::wgsl);
  user_lines_.resize(code_.line_count());
  if (is_source) {
    std::iota(user_lines_.begin(), user_lines_.end(), 0U);
    walk(program.root(), Contents::everything(), [&](Node node) { add(node, node.span()); });
  }
  for (const PrintedNode& each : printed.nodes) {
    add(each.node, each.span);
  }
}

std::optional<uint32_t> TracedCode::follow(const TracedCode& before, uint32_t user_line) const {
  if (user_line >= before.user_code_.line_count() || before.source_ == source_) {
    return user_line;
  }
  const std::vector<Source::File>& files = source_->files();
  const std::vector<Source::File>& old_files = before.source_->files();
  const auto was =
      std::ranges::find(old_files, before.place_of(user_line).file, &Source::File::name);
  // The shader's own may have been saved under another name.
  const auto now = was + 1 == old_files.end()
                       ? files.end() - 1
                       : std::ranges::find(files, was->name, &Source::File::name);
  if (now == files.end()) {
    return std::nullopt;
  }
  return user_code_.line_of(now->span.begin) +
         line_after_edit({std::string(before.source_->text(was->span)), Language::wgsl},
                         {std::string(source_->text(now->span)), Language::wgsl},
                         user_line - before.user_code_.line_of(was->span.begin));
}

void TracedCode::add(Node node, Span span) {
  spans_.emplace(node, span);
  if (node.is(Kind::module | Kind::attribute | Kind::attributes | Kind::type_name) ||
      visible(node) != node || span.empty()) {
    return;
  }
  nodes_.emplace_back(node, span);
  if (std::optional<uint32_t>& line = user_lines_[code_.line_of(span.begin)];
      !line && !node.span().empty()) {
    line = user_code_.line_of(node.span().begin);
  }
}

Span TracedCode::span_of(Node node) const {
  const auto found = spans_.find(node);
  return found != spans_.end() ? found->second : Span{};
}

Span TracedCode::span_of(const trace::EventLog& recording, size_t event) const {
  const Site& site = recording.site(event);
  if (site.node.is(Kind::function) && site.kind == SiteKind::leave) {
    const uint32_t end = span_of(Function{site.node}.body()).end;
    return {end - 1, end};
  }
  const Span whole = span_of(site.kind == SiteKind::branch ? site.expression : site.node);
  return {whole.begin, std::min(whole.end, code_.line(code_.line_of(whole.begin)).end)};
}

Node TracedCode::node_at(uint32_t offset) const {
  Node innermost;
  uint32_t size = UINT32_MAX;
  for (const auto& [node, span] : nodes_) {
    if (span.contains(offset) && span.size() <= size) {
      innermost = node;
      size = span.size();
    }
  }
  return innermost;
}

Node TracedCode::statement_of(Node node) const {
  const Span inner = span_of(node);
  for (const auto& [block, span] : std::views::reverse(nodes_)) {
    if (block.is(Kind::block) && block != node && span.contains(inner.begin)) {
      const auto found = std::ranges::find_if(
          block.children(), [&](Node each) { return span_of(each).contains(inner.begin); });
      if (found != block.children().end()) {
        return *found;
      }
    }
  }
  return {};
}

}  // namespace shadestep::ui
