#include "ui/replay/edit_patch.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "compiler/print/line_diff.h"

namespace shadestep::ui {
namespace {

constexpr size_t patch_context = 3;

struct PatchLine {
  char sign = ' ';
  std::string_view text;  // With its line end.
};

std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  }
  return lines;
}

// In each stretch of changes, what went comes before what came.
std::vector<PatchLine> patch_lines(std::span<const std::string_view> old,
                                   std::span<const std::string_view> now) {
  std::vector<PatchLine> lines;
  ptrdiff_t stretch_added = 0;
  for (const DiffRow& row : align_lines(old, now)) {
    stretch_added = row.changed ? stretch_added : 0;
    if (row.before) {
      lines.insert(lines.end() - stretch_added, {row.changed ? '-' : ' ', old[*row.before]});
    }
    if (row.changed && row.after) {
      lines.push_back({'+', now[*row.after]});
      ++stretch_added;
    }
  }
  return lines;
}

std::string hunks_of(std::span<const PatchLine> lines) {
  const auto is_near_edit = [&](size_t at) {
    const size_t first = at - std::min(at, patch_context);
    const auto near = lines.subspan(first, std::min(at + patch_context + 1, lines.size()) - first);
    return std::ranges::any_of(near, [](const PatchLine& line) { return line.sign != ' '; });
  };
  std::string text;
  std::array<size_t, 2> passed{};  // Lines of the old text, and of the new.
  for (size_t at = 0; at < lines.size();) {
    const std::array before = passed;
    std::string body;
    const bool is_shown = is_near_edit(at);
    for (; at < lines.size() && is_near_edit(at) == is_shown; ++at) {
      const auto [sign, line] = lines[at];
      passed[0] += sign != '+' ? 1 : 0;
      passed[1] += sign != '-' ? 1 : 0;
      body += fmt::format("{}{}{}", sign, line,
                          line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    const auto range = [&](size_t side) {
      const size_t count = passed[side] - before[side];
      return fmt::format("{},{}", before[side] + (count > 0 ? 1 : 0), count);
    };
    text += is_shown ? fmt::format("@@ -{} +{} @@\n{}", range(0), range(1), body) : "";
  }
  return text;
}

}  // namespace

bool has_edits(const Recording& recording, const Scene& scene) {
  return scene.texts != recording.frame.shared.texts;
}

std::string edits_as_patch(const Recording& recording, const Scene& scene) {
  std::string patch;
  for (const auto& [name, old] : recording.frame.shared.texts) {
    if (const auto now = scene.texts.find(name); now != scene.texts.end() && now->second != old) {
      patch +=
          fmt::format("--- {0}\n+++ {0}\n{1}", name,
                      hunks_of(patch_lines(lines_with_ends(*old), lines_with_ends(*now->second))));
    }
  }
  return patch;
}

}  // namespace shadestep::ui
