// From a Markdown file to a Lesson. It goes on after a mistake, to report the others too.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "assets/assets.h"
#include "compiler/source/encoding.h"
#include "compiler/source/suggestion.h"
#include "compiler/system/files.h"
#include "renderer/scene/scene_file.h"
#include "ui/lessons/directives.h"
#include "ui/lessons/edits.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::lessons {
namespace {

constexpr std::string_view built_in[] = {
    "lowering", "discard",    "padding", "array-length", "push-constants", "out-of-bounds",
    "order",    "uniformity", "loops",   "barriers",     "textures",       "own-pass"};
constexpr std::string_view block_names[] = {"lesson", "show", "check", "edit", "goal", "solution"};
constexpr size_t mistake_limit = 20;
constexpr std::string_view one_to_a_page =
    "a page has one question or one task; start another, with '## Title'";

template <typename T>
T needed(Outcome<T> outcome, Span span) {
  if (!outcome) {
    throw CompileError(span, outcome.failure().message());
  }
  return *std::move(outcome);
}

// Text from a web page has no-break spaces, which part no words in Markdown or in a block.
std::string with_plain_spaces(std::string_view text) { return replaced(text, "\u00A0", " "); }

bool is_block(const Passage& passage, std::string_view name) {
  return passage.kind == PassageKind::code && passage.language == name;
}

// Markdown takes a near miss of a choice or a page's title as prose, which would show the answer.
void check_prose(const Source& source, const Passage& passage) {
  if (passage.span.begin > 0 && source.text()[passage.span.begin - 1] == '\\') {
    return;
  }
  const bool is_plain =
      !passage.phrases.empty() && !passage.phrases[0].code && passage.phrases[0].link.empty();
  const std::string text = is_plain ? plain_text(passage.phrases) : "";
  for (const std::string_view box : {"[]", "[ ]", "[x]", "[X]"}) {
    if (text.starts_with(box) || text.starts_with("-" + std::string(box))) {
      throw CompileError(passage.span, "a choice starts with '- [ ] ' or '- [x] ', spaces and all");
    }
  }
  if (passage.kind == PassageKind::paragraph && text.starts_with("##")) {
    throw CompileError(passage.span, "a page starts with '## Title', with a space");
  }
}

class LessonReader {
 public:
  LessonReader(Lesson& lesson, bool from_assets, std::vector<Diagnostic>& mistakes)
      : lesson_(lesson), from_assets_(from_assets), mistakes_(mistakes) {}

  void read() {
    std::vector<Passage> passages = read_markdown(source().text());
    const auto header = std::ranges::find_if(
        passages, [](const Passage& each) { return is_block(each, "lesson"); });
    if (header == passages.end()) {
      throw CompileError(
          {0, 1}, "a lesson needs a fenced 'lesson' block",
          {{{},
            fmt::format("it has the lines 'version {}' and 'shader FILE.wgsl'", format_version)}});
    }
    // What follows an open block is out of step, and its mistakes would only mislead.
    check_closed(*header);
    read_header(*header);
    for (const Passage& passage : passages) {
      check_closed(passage);
    }
    passages.erase(header);
    for (size_t i = 0; i < passages.size() && mistakes_.size() < mistake_limit; ++i) {
      attempt([&] { check_prose(source(), passages[i]); });
      attempt([&] { add(std::move(passages[i])); });
    }
    finish_page();
    if (lesson_.title.empty()) {
      complain({0, 1}, "a lesson needs a title, as '# Title'");
    }
    if (lesson_.pages.empty()) {
      complain({0, 1}, "a lesson needs a page, which starts with '## Title'");
    }
  }

 private:
  const Source& source() const { return lesson_.source; }
  Page& page() { return lesson_.pages.back(); }
  Part& part() { return page().rest ? *page().rest : page().opening; }

  void complain(Span span, std::string message) {
    mistakes_.push_back({Severity::error, span, std::move(message)});
  }

  template <typename Work>
  void attempt(const Work& work) try {
    work();
  } catch (const CompileError& error) {
    if (mistakes_.size() < mistake_limit) {
      mistakes_.push_back(error.diagnostic());
    }
  }

  // The version comes first, because another version may have other lines.
  void read_header(const Passage& header) {
    constexpr std::string_view keys[] = {"version", "shader"};
    if (header.lines.empty() || !source().text(header.lines[0]).starts_with(keys[0])) {
      throw CompileError(header.span,
                         fmt::format("this block must start with 'version {}'", format_version));
    }
    for (const Span span : header.lines) {
      Line line(source(), span);
      if (line.one_of("line of a 'lesson' block", keys) == 1) {
        load_shader(std::string(line.rest("the shader's file")), line.whole());
      } else {
        read_version(line);
      }
      line.expect_end();
    }
    if (lesson_.shader_name.empty()) {
      throw CompileError(header.span, "this block needs a line 'shader FILE.wgsl'");
    }
  }

  void read_version(Line& line) {
    lesson_.version = line.counts("the version", 1, 1)[0];
    if (lesson_.version < 1 || lesson_.version > format_version) {
      line.refuse(
          fmt::format("this lesson is of version {}, and this program reads versions 1 to {}",
                      lesson_.version, format_version));
    }
  }

  void load_shader(std::string file, Span span) {
    std::ranges::replace(file, '\\', '/');
    PageSetup& start = lesson_.start;
    lesson_.shader_name = file_name(file);
    if (from_assets_) {
      const std::string scene_path = scene_path_for("lessons/" + file);
      start.text = asset("lessons/" + file);
      start.scene = needed(parse_scene(asset(scene_path), scene_path), span);
      return;
    }
    std::error_code no_working_folder;
    const std::filesystem::path own = std::filesystem::absolute(lesson_.name, no_working_folder);
    const std::string path =
        (no_working_folder ? std::filesystem::path(lesson_.name) : own).parent_path() / file;
    lesson_.shader_path = path;
    start.project = std::make_shared<ProjectFiles>();
    start.text = Source(file, needed(read_input_file(path, lesson_bytes_limit), span)).text();
    std::erase(start.text, '\r');
    start.scene = needed(load_scene_beside(path), span);
    if (!start.scene.prepend.empty()) {
      throw CompileError(span, "a lesson's shader is one file, but its scene has 'prepend'");
    }
  }

  // A block that is left open takes in all up to the end of the next one.
  void check_closed(const Passage& block) const {
    const auto is_fence = [&](Span line) { return source().text(line).starts_with("```"); };
    if ((std::ranges::count(block_names, block.language) > 0 || is_hint(block)) &&
        std::ranges::any_of(block.lines, is_fence)) {
      throw CompileError(block.span, "this block is not closed; end it with a line of ```");
    }
  }

  void add(Passage passage) {
    if (passage.kind == PassageKind::heading && passage.level <= 2) {
      add_heading(passage);
    } else if (lesson_.pages.empty()) {
      add_to_summary(passage);
    } else if (passage.ticked) {
      add_choice(std::move(passage));
    } else if (is_feedback(passage)) {
      add_feedback(std::move(passage));
    } else if (is_hint(passage)) {
      add_hint(passage);
    } else {
      if (page().is_question()) {
        start_rest(passage.span);
      }
      if (passage.kind != PassageKind::code || obey(passage)) {
        part().prose.push_back(std::move(passage));
      }
    }
  }

  void add_heading(const Passage& heading) {
    std::string title = plain_text(heading.phrases);
    std::erase(title, '`');
    if (heading.level == 2) {
      finish_page();
      if (lesson_.pages.size() == page_limit) {
        throw CompileError(heading.span, fmt::format("a lesson has at most {} pages", page_limit));
      }
      lesson_.pages.push_back(
          {std::move(title), {.span = heading.span, .page_setup = lesson_.start}});
    } else if (lesson_.title.empty()) {
      lesson_.title = std::move(title);
    } else {
      complain(heading.span, "a lesson has one title; a page starts with '## Title'");
    }
  }

  void add_to_summary(const Passage& passage) {
    if (passage.kind != PassageKind::paragraph) {
      throw CompileError(passage.span, "this must be on a page, which starts with '## Title'");
    }
    lesson_.summary += (lesson_.summary.empty() ? "" : " ") + plain_text(passage.phrases);
  }

  void add_choice(Passage item) {
    if (lesson_.version == 1 && page().is_question() && page().rest &&
        !page().rest->prose.empty() && page().rest->prose[0].level > choice_level_) {
      complain(page().rest->span, "feedback under a choice needs 'version 2'");
      page().rest.reset();
    }
    if (page().rest || page().is_task()) {
      throw CompileError(item.span, std::string(one_to_a_page));
    }
    choice_level_ = item.level;
    question_ = page().is_question() ? question_ : item.span;
    page().choices.push_back({std::move(item.phrases), *item.ticked});
  }

  // In version 1, these two are prose like any other.
  bool is_feedback(const Passage& passage) {
    return lesson_.version > 1 && page().is_question() && !page().rest &&
           passage.kind == PassageKind::item && passage.level > choice_level_;
  }
  bool is_hint(const Passage& passage) const {
    return lesson_.version > 1 && is_block(passage, "hint");
  }

  void add_feedback(Passage item) {
    Phrases& feedback = page().choices.back().feedback;
    if (!feedback.empty()) {
      throw CompileError(item.span, "a choice has one item of feedback");
    }
    feedback = std::move(item.phrases);
  }

  void add_hint(const Passage& block) {
    hint_ = block.span;
    std::vector<Passage> passages;
    try {
      passages = read_markdown(block.code);
    } catch (const CompileError& error) {
      throw CompileError(block.span, error.diagnostic().message);
    }
    if (passages.size() != 1 || passages[0].kind != PassageKind::paragraph) {
      throw CompileError(block.span, "a hint is one paragraph");
    }
    page().hints.push_back(std::move(passages[0].phrases));
  }

  void start_rest(Span span) {
    if (!page().rest) {
      finish_part();
      page().rest = {.span = span, .page_setup = page().opening.page_setup};
    }
  }

  // Returns whether the learner reads the block too.
  bool obey(const Passage& block) {
    if (block.language == "show") {
      part().shows = true;
      each_line(block, [&](const Line& line) { apply_directive(line, part().page_setup); });
      directions_.insert(directions_.end(), block.lines.begin(), block.lines.end());
    } else if (block.language == "check") {
      each_line(block, [&](const Line& line) { add_claim(line, part().claims); });
    } else if (block.language == "goal") {
      add_goals(block);
    } else if (block.is_edit()) {
      edit(block);
      return true;
    } else if (block.language == "lesson") {
      complain(block.span, "a lesson has one 'lesson' block");
    } else if (std::vector<Label> hint = did_you_mean(block.language, block_names);
               !hint.empty() && block.language != "glsl") {
      throw CompileError(block.span, fmt::format("'{}' is no kind of block", block.language),
                         std::move(hint));
    } else {
      return true;
    }
    return false;
  }

  template <typename Work>
  void each_line(const Passage& block, const Work& work) {
    for (const Span span : block.lines) {
      attempt([&] { work(Line(source(), span)); });
    }
  }

  void add_goals(const Passage& block) {
    if (page().rest) {
      throw CompileError(block.span, std::string(one_to_a_page));
    }
    goal_ = block.span;
    each_line(block, [&](const Line& line) { add_claim(line, page().goals); });
  }

  void edit(const Passage& block) {
    if (block.language == "solution") {
      if (goal_.empty()) {
        throw CompileError(block.span, "a 'solution' needs a 'goal' block before it");
      }
      start_rest(block.span);
    }
    if (page().rest) {
      part().page_setup.select = first_added_line(block);
    }
    part().shows = true;
    part().page_setup.text = apply_edit(block, part().page_setup.text);
  }

  void finish_part() {
    Part& last = part();
    for (const Claim& claim : last.claims) {
      if (claim.kind == ClaimKind::value) {
        last.page_setup.traced_name = claim.subject;
      }
    }
    if (!directions_.empty()) {
      attempt([&] { check_setup(last.page_setup, source(), directions_); });
      directions_.clear();
    }
    for (const auto* claims : {&last.claims, &page().goals}) {
      for (const Claim& claim : *claims) {
        if (const auto lacking = lacking_direction(claim, last.page_setup)) {
          const std::string_view line = source().text(claim.span);
          complain(claim.span, fmt::format("'{}' needs a '{}' line in the page's 'show' block",
                                           line.substr(0, line.find_first_of(" \t")), *lacking));
        }
      }
    }
  }

  void finish_page() {
    if (lesson_.pages.empty()) {
      return;
    }
    finish_part();
    if (page().is_question() && std::ranges::none_of(page().choices, &Choice::right)) {
      complain(question_, "no choice of this question is marked as right, with '[x]'");
    } else if (page().is_question() && !page().rest) {
      complain(question_, "this question needs an answer, after its choices");
    } else if (page().choices.size() == 1 && mistakes_.empty()) {
      complain(question_, "a question needs at least two choices");
    } else if (!goal_.empty() && !page().rest) {
      complain(goal_, "this goal needs a 'solution' block after it");
    } else if (!goal_.empty() && !page().is_task() && mistakes_.empty()) {
      complain(goal_, "this 'goal' block is empty");
    } else if (!page().hints.empty() && !page().rest) {
      complain(hint_, "a hint needs a question or a task on its page");
    }
    goal_ = {};
  }

  Lesson& lesson_;
  bool from_assets_;
  std::vector<Diagnostic>& mistakes_;
  std::vector<Span> directions_;  // Of the part that is being read.
  Span question_;
  uint32_t choice_level_ = 0;
  Span goal_;
  Span hint_;
};

}  // namespace

bool is_lesson_file(const std::string& path) {
  const std::string extension = extension_of(path);
  return extension == ".md" || extension == ".markdown";
}

std::span<const std::string_view> built_in_lessons() { return built_in; }

std::optional<std::string> next_lesson(std::string_view name) {
  const auto* const found = std::ranges::find(built_in, name);
  return std::end(built_in) - found > 1 ? std::optional<std::string>(found[1]) : std::nullopt;
}

Reading read_lesson(const std::string& name) {
  const bool from_assets = std::ranges::find(built_in, name) != std::end(built_in);
  const Outcome<std::string> text = from_assets
                                        ? std::string(asset(fmt::format("lessons/{}.md", name)))
                                        : read_input_file(name, lesson_bytes_limit);
  if (!text) {
    return {.mistakes = {
                {Severity::error, {}, text.failure().message(), did_you_mean(name, built_in)}}};
  }
  Reading reading{Source(from_assets ? name + ".md" : name, with_plain_spaces(*text))};
  if (std::optional<Diagnostic> mistake = check_encoding(reading.source)) {
    mistake->labels = {{{}, "save the lesson as UTF-8"}};
    reading.mistakes.push_back(*std::move(mistake));
    return reading;
  }
  auto lesson = std::make_shared<Lesson>(Lesson{name, reading.source});
  try {
    LessonReader(*lesson, from_assets, reading.mistakes).read();
  } catch (const CompileError& error) {
    reading.mistakes.push_back(error.diagnostic());
  }
  std::ranges::stable_sort(reading.mistakes, {},
                           [](const Diagnostic& each) { return each.span.begin; });
  if (reading.mistakes.empty()) {
    reading.lesson = std::move(lesson);
  }
  return reading;
}

}  // namespace shadestep::ui::lessons
