// A lesson: pages of prose, each of which sets the window up and claims something about what the
// device then does. docs/lessons.md has the format.

#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/source/source.h"
#include "ui/debugger/debug_commands.h"
#include "ui/lessons/markdown.h"
#include "ui/preview/output_view.h"
#include "ui/steps/steps.h"

namespace shadestep::ui::lessons {

// Version 2 adds feedback and hints.
constexpr uint32_t format_version = 2;
constexpr uint64_t lesson_bytes_limit = 256 << 10;  // And of its shader, which each page copies.
constexpr size_t page_limit = 100;
constexpr uint32_t zoom_factor = 6;

// All that a page asks the window to show. It is whole, so pages can be visited in any order.
struct PageSetup {
  std::string text;  // Of the shader.
  Scene scene;
  LoweringOptions switches;
  DiscardMode discard = DiscardMode::kill;
  std::string step = "source";
  PaneId code = diff_pane;
  PreviewTab preview = PreviewTab::all;
  std::optional<PaneId> side;
  std::optional<Pick> trace;
  std::string traced_name;  // The trace opens where this first gets a value, or else at its end.
  std::optional<std::array<uint32_t, 2>> zoom;  // The pixel around which the picture is enlarged.
  std::string select;                           // A piece of the text to point at.
  std::shared_ptr<ProjectFiles> project;        // What the text can import, if anything.
  std::optional<PaneId> list;
  std::string function;  // The one that the graph shows. Empty for the one with most blocks.
  std::string gpu;       // As Machine::gpu.
  // The traced workgroup's memory is shown there. From 1, with 0 for the end of the shader.
  std::optional<uint32_t> barrier;
  bool takes_own_passes = false;  // The goals are about what the learner's own passes write.

  Target target() const { return scene.target.value_or(Target::vulkan); }
};

enum class ClaimKind : uint8_t {
  output_changes,
  output_stays,
  output_right,
  output_wrong,
  acts,
  idle,
  code_has,
  code_lacks,
  compiles,
  error,
  hazard,
  // These compare numbers.
  pixel,
  value,
  buffer,
  offset,
  size,
  at_risk,
  blocks,
  loops,
  phis,
  instructions,
  visits,
  hazards,
  memory,
  barriers,
};

enum class Relation : uint8_t { equal, unequal, less, greater };

struct Claim {
  ClaimKind kind = ClaimKind::compiles;
  Span span;
  std::string subject;  // A pass, a name, a path or some text.
  std::array<uint32_t, 2> pixel{};
  Relation relation = Relation::equal;
  Numbers numbers;
  // If it depends on the device: what to tell the learner on one where it does not hold.
  std::string otherwise;
};

// What the learner sees at one time.
struct Part {
  Span span;
  std::vector<Passage> prose;
  PageSetup page_setup;
  bool shows = false;  // Whether it has a setup of its own, and not that of the part before.
  std::vector<Claim> claims;
};

struct Choice {
  Phrases text;
  bool right = false;
  Phrases feedback;  // For the learner who has chosen it. It may be empty.
};

// A plain page has only its opening. After a question, the rest is the answer. After a task, it is
// the solution, and its setup has the solved text.
struct Page {
  std::string title;
  Part opening;
  std::vector<Choice> choices;
  std::vector<Claim> goals;
  std::optional<Part> rest;
  std::vector<Phrases> hints;  // Given one at a time, when asked for.

  bool is_question() const { return !choices.empty(); }
  bool is_task() const { return !goals.empty(); }
  // The answer stays hidden until the learner has made this many choices.
  size_t right_choices() const {
    return static_cast<size_t>(std::ranges::count(choices, true, &Choice::right));
  }
};

struct Lesson {
  std::string name;  // What opens it again: a path, or the name of one that is built in.
  Source source;     // Of the Markdown. Every span here is in it.
  std::string title;
  std::string summary;
  std::string shader_name;
  std::string shader_path;  // Empty for one that is built in.
  PageSetup start;          // The shader and its scene, before any page changes them.
  std::vector<Page> pages;
  uint32_t version = format_version;

  // As linking calls the shader. Its imports start from there.
  const std::string& link_name() const { return shader_path.empty() ? shader_name : shader_path; }
};

struct Reading {
  Source source;
  std::shared_ptr<const Lesson> lesson;  // None if there are mistakes.
  std::vector<Diagnostic> mistakes;
};

// By its extension.
bool is_lesson_file(const std::string& path);
// In the order in which to take them.
std::span<const std::string_view> built_in_lessons();
std::optional<std::string> next_lesson(std::string_view name);
// `name` is a path, or one of those.
Reading read_lesson(const std::string& name);
// What linking makes of the shader and its other stages, on every page.
Links links_of_pages(const Lesson& lesson);
// Of the files that those use, the ones that lie in none of the project's packages.
std::vector<std::string> loose_files(const Lesson& lesson);

}  // namespace shadestep::ui::lessons
