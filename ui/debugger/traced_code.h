// The text that the debugger shows: the user's own at the source step, and the printed step after
// it.

#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/source/source.h"
#include "compiler/tree/program.h"
#include "renderer/trace/event_log.h"
#include "ui/widgets/code_text.h"

namespace shadestep::ui {

class TracedCode {
 public:
  TracedCode(std::shared_ptr<const Source> source, const Program& program, bool is_source);

  const CodeText& code() const { return code_; }
  const CodeText& user_code() const { return user_code_; }
  Span span_of(Node node) const;
  // What an event stands for: a condition, a closing brace or the first line of a statement.
  Span span_of(const trace::EventLog& recording, size_t event) const;
  // The innermost expression, declaration or statement. Empty between functions.
  Node node_at(uint32_t offset) const;
  // The statement that holds a node, or the node if it is one. Empty outside a function's body.
  Node statement_of(Node node) const;
  // The user's line that a shown line came from.
  std::optional<uint32_t> user_line(uint32_t line) const { return user_lines_[line]; }
  // The user's lines run through all of the files. This is where one is in its own.
  Place place_of(uint32_t user_line) const {
    return source_->place(user_code_.line(user_line).begin);
  }
  // The user's line that stands for one of an earlier text. None if its file is no longer used.
  std::optional<uint32_t> follow(const TracedCode& before, uint32_t user_line) const;

 private:
  void add(Node node, Span span);

  std::shared_ptr<const Source> source_;
  CodeText user_code_;
  CodeText code_;
  std::vector<std::pair<Node, Span>> nodes_;  // Parents first.
  std::unordered_map<Node, Span> spans_;
  std::vector<std::optional<uint32_t>> user_lines_;
};

}  // namespace shadestep::ui
