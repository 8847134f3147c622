#include "ui/lessons/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "compiler/source/diagnostic.h"

namespace shadestep::ui::lessons {
namespace {

using Lines = std::vector<std::string_view>;

std::string_view trimmed(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

Lines lines_of(std::string_view text) {
  Lines lines;
  for (const auto line : std::views::split(text, '\n')) {
    lines.emplace_back(line.begin(), line.end());
  }
  return lines;
}

struct Hunk {
  Span span;  // Of its first line.
  Lines before;
  Lines after;
};

std::vector<Hunk> read_hunks(const Passage& edit) {
  std::vector<Hunk> hunks;
  auto span = edit.lines.begin();
  bool apart = true;
  for (const std::string_view line : lines_of(edit.code)) {
    if (trimmed(line).empty()) {
      apart = true;
      continue;
    }
    if (line[0] != '-' && line[0] != '+' && line[0] != ' ') {
      throw CompileError(*span, "each line of an edit starts with '-', '+' or a space");
    }
    Hunk& hunk = std::exchange(apart, false) ? hunks.emplace_back(Hunk{*span}) : hunks.back();
    if (line[0] != '+') {
      hunk.before.push_back(line.substr(1));
    }
    if (line[0] != '-') {
      hunk.after.push_back(line.substr(1));
    }
    span += span + 1 != edit.lines.end() ? 1 : 0;
  }
  return hunks;
}

void apply_hunk(const Hunk& hunk, Lines& lines) {
  if (hunk.before.empty()) {
    throw CompileError(hunk.span, "nothing says where these lines go",
                       {{{}, "add a line of the shader beside them, with a space in front"}});
  }
  const auto find_from = [&](Lines::iterator from) {
    return std::ranges::search(from, lines.end(), hunk.before.begin(), hunk.before.end(), {},
                               trimmed, trimmed);
  };
  const auto found = find_from(lines.begin());
  if (found.empty()) {
    throw CompileError(hunk.span, "the shader does not have these lines, one after the other");
  }
  if (!find_from(found.begin() + 1).empty()) {
    throw CompileError(hunk.span, "the shader has these lines more than once",
                       {{{}, "add a line that is beside them, with a space in front"}});
  }
  lines.insert(lines.erase(found.begin(), found.end()), hunk.after.begin(), hunk.after.end());
}

}  // namespace

std::string_view first_added_line(const Passage& edit) {
  const Lines lines = lines_of(edit.code);
  const auto added = std::ranges::find_if(
      lines, [](std::string_view line) { return line.starts_with('+') && trimmed(line) != "+"; });
  return added != lines.end() ? trimmed(added->substr(1)) : "";
}

std::string apply_edit(const Passage& edit, std::string_view text) {
  if (edit.lines.empty()) {
    throw CompileError(edit.span, fmt::format("this '{}' block is empty", edit.language));
  }
  Lines lines = lines_of(text);
  for (const Hunk& hunk : read_hunks(edit)) {
    apply_hunk(hunk, lines);
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace shadestep::ui::lessons
