// A page's file is named after a checksum of its title. It has a line that names the format, a
// line of numbers as in StoredPage, and then the learner's shader. `place` names the file of the
// page that was open.

#include "ui/lessons/saved_progress.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "compiler/source/limits.h"
#include "compiler/system/files.h"
#include "renderer/recording/early_versions.h"

namespace shadestep::ui::lessons {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_header = "shadestep lesson page 1\n";
constexpr std::string_view page_extension = ".page";
constexpr const char* place_file = "place";
constexpr unsigned private_file = 0600;

uint64_t checksum_of(std::string_view text) {
  return early_checksum({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

uint64_t checksum_of(const Choice& choice) { return checksum_of(plain_text(choice.text)); }

// Of the page's question or task, whatever the order of its choices. 0 for a page with neither.
uint64_t checksum_of_demand(const Lesson& lesson, const Page& page) {
  uint64_t sum = 0;
  for (const Choice& choice : page.choices) {
    sum += checksum_of(choice);
  }
  for (const Claim& goal : page.goals) {
    sum += checksum_of(lesson.source.text(goal.span));
  }
  return sum;
}

struct StoredPage {
  uint64_t demand = 0;
  uint64_t shader = 0;  // That the text is an edit of.
  Attempt attempt;      // Without its choices.
  std::vector<uint64_t> choices;
};

std::string write_page(const Lesson& lesson, const Page& page, const Attempt& attempt) {
  if (attempt == Attempt{}) {
    return "";
  }
  std::string choices;
  for (const size_t choice : attempt.choices) {
    choices += fmt::format(" {}", checksum_of(page.choices[choice]));
  }
  return fmt::format(
      "{}{} {} {} {:d} {:d} {:d}{}\n{}", page_header, checksum_of_demand(lesson, page),
      checksum_of(attempt.part_of(page).page_setup.text), attempt.hints, attempt.revealed,
      attempt.solved, attempt.text.has_value(), choices, attempt.text.value_or(""));
}

std::optional<StoredPage> read_page(const std::string& bytes) {
  const size_t end = bytes.find('\n', page_header.size());
  if (!bytes.starts_with(page_header) || end == std::string::npos) {
    return std::nullopt;
  }
  std::istringstream numbers(bytes.substr(page_header.size(), end - page_header.size()));
  StoredPage stored;
  Attempt& attempt = stored.attempt;
  bool has_text = false;
  if (!(numbers >> stored.demand >> stored.shader >> attempt.hints >> attempt.revealed >>
        attempt.solved >> has_text)) {
    return std::nullopt;
  }
  for (uint64_t choice = 0; numbers >> choice;) {
    stored.choices.push_back(choice);
  }
  if (has_text) {
    attempt.text = bytes.substr(end + 1);
  }
  return stored;
}

// What was achieved counts only if the page still asks the same.
Attempt attempt_from(const StoredPage& stored, const Lesson& lesson, const Page& page) {
  Attempt attempt{.text = stored.attempt.text};
  if (stored.demand != checksum_of_demand(lesson, page)) {
    return attempt;
  }
  attempt.hints = std::min(stored.attempt.hints, page.hints.size());
  for (const uint64_t sum : stored.choices) {
    for (size_t choice = 0; choice < page.choices.size(); ++choice) {
      if (checksum_of(page.choices[choice]) == sum && !attempt.has_chosen(choice)) {
        attempt.choices.push_back(choice);
        break;
      }
    }
  }
  attempt.solved = page.is_task() && stored.attempt.solved;
  attempt.revealed = page.is_question() ? attempt.choices.size() >= page.right_choices()
                                        : page.is_task() && stored.attempt.revealed;
  return attempt;
}

// Empty if it is not there.
Outcome<std::string> read_stored(const fs::path& file) {
  std::error_code absent;
  return fs::exists(file, absent) ? read_input_file(file, uint64_t{4} * limits::file_bytes)
                                  : std::string();
}

std::string folder_name(const Lesson& lesson) {
  if (lesson.shader_path.empty()) {
    return lesson.name;
  }
  std::error_code absent;
  const fs::path path = fs::canonical(lesson.name, absent);
  return fmt::format("{:016x}", checksum_of(absent ? lesson.name : path.string()));
}

}  // namespace

SavedProgress::SavedProgress(const fs::path& state_folder, std::shared_ptr<const Lesson> lesson)
    : lesson_(std::move(lesson)), folder_(state_folder / "lessons" / folder_name(*lesson_)) {
  std::map<std::string, int> times_seen;
  for (const Page& page : lesson_->pages) {
    file_names_.push_back(fmt::format("{:016x}-{}{}", checksum_of(page.title),
                                      ++times_seen[page.title], page_extension));
  }
}

SavedProgress::Loaded SavedProgress::load() {
  std::map<std::string, StoredPage> unplaced;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    const Outcome<std::string> bytes =
        entry.path().extension() == page_extension ? read_stored(entry.path()) : std::string();
    if (const std::optional<StoredPage> stored = bytes ? read_page(*bytes) : std::nullopt) {
      unplaced.emplace(entry.path().filename(), *stored);
      known_[entry.path().filename()] = {*bytes};
    }
  }
  const std::vector<Page>& pages = lesson_->pages;
  const Outcome<std::string> place = read_stored(folder_ / place_file);
  const std::string open_file = place ? *place : "";
  Loaded loaded{std::vector<Attempt>(pages.size())};
  loaded.page = (std::ranges::find(file_names_, open_file) - file_names_.begin()) % pages.size();

  std::vector<bool> is_placed(pages.size());
  const auto place_pages = [&](bool by_title, bool by_demand) {
    for (size_t i = 0; i < pages.size(); ++i) {
      const uint64_t demand = checksum_of_demand(*lesson_, pages[i]);
      const auto match = std::ranges::find_if(unplaced, [&](const auto& each) {
        return (!by_title || each.first == file_names_[i]) &&
               (!by_demand || (demand != 0 && each.second.demand == demand));
      });
      if (is_placed[i] || match == unplaced.end()) {
        continue;
      }
      const Attempt& attempt = loaded.attempts[i] = attempt_from(match->second, *lesson_, pages[i]);
      if (attempt.text &&
          match->second.shader != checksum_of(attempt.part_of(pages[i]).page_setup.text)) {
        note_ = fmt::format(
            "The lesson's shader has changed since you edited it on the page '{}'. "
            "Your text is kept until you start that page over.",
            pages[i].title);
      }
      loaded.page = match->first == open_file ? i : loaded.page;
      is_placed[i] = true;
      unplaced.erase(match);
    }
  };
  place_pages(true, true);
  place_pages(false, true);
  place_pages(true, false);

  for (const auto& [name, stored] : unplaced) {
    // If that fails, the file is left alone.
    if (stored.attempt.text &&
        set_aside(*stored.attempt.text, "A page that you edited is no longer in the lesson")) {
      known_.erase(name);
    }
  }
  return loaded;
}

std::optional<Failure> SavedProgress::save(std::span<const Attempt> attempts, size_t page,
                                           bool wait_for_disk) {
  for (size_t i = 0; i < attempts.size(); ++i) {
    if (auto failure = write(file_names_[i], write_page(*lesson_, lesson_->pages[i], attempts[i]),
                             wait_for_disk && attempts[i].text)) {
      return failure;
    }
  }
  // What these held is now under its page's new name, or has been set aside.
  for (const auto& [name, file] : known_) {
    if (name != place_file && std::ranges::count(file_names_, name) == 0) {
      if (auto failure = write(name, "", false)) {
        return failure;
      }
    }
  }
  if (std::exchange(known_[place_file].bytes, file_names_[page]) == file_names_[page]) {
    return std::nullopt;
  }
  make_folder();
  return write_atomically(folder_ / place_file, file_names_[page], {private_file, false});
}

std::optional<Failure> SavedProgress::write(const std::string& name, const std::string& bytes,
                                            bool wait_for_disk) {
  KnownFile& known = known_[name];
  if (known.bytes == bytes && (known.is_on_disk || !wait_for_disk)) {
    return std::nullopt;
  }
  const Outcome<std::string> present = read_stored(folder_ / name);
  if (!present) {
    return present.failure();
  }
  if (!present->empty() && *present != known.bytes && *present != bytes) {
    const std::optional<StoredPage> theirs = read_page(*present);
    const auto failure =
        !theirs ? set_aside(*present, "What was saved of this page could not be read")
        : theirs->attempt.text
            ? set_aside(*theirs->attempt.text, "This page was edited in another window too")
            : std::nullopt;
    if (failure) {
      return failure;
    }
  }
  if (bytes.empty()) {
    std::error_code error;
    fs::remove(folder_ / name, error);
    if (error) {
      return Failure(FailureKind::usage, fmt::format("cannot remove '{}': {}",
                                                     (folder_ / name).string(), error.message()));
    }
  } else {
    make_folder();
    if (auto failure = write_atomically(folder_ / name, bytes, {private_file, wait_for_disk})) {
      return failure;
    }
  }
  known = {bytes, wait_for_disk};
  return std::nullopt;
}

std::optional<Failure> SavedProgress::set_aside(const std::string& text, std::string_view why) {
  const fs::path file = folder_ / fmt::format("kept-{:016x}.wgsl", checksum_of(text));
  std::optional<Failure> failure = write_atomically(file, text, {private_file});
  if (!failure) {
    note_ = fmt::format("{}. That text is kept as '{}'.", why, file.string());
  }
  return failure;
}

void SavedProgress::make_folder() const {
  std::error_code reported_by_the_write;
  fs::create_directories(folder_, reported_by_the_write);
  fs::permissions(folder_.parent_path(), fs::perms::owner_all, reported_by_the_write);
}

}  // namespace shadestep::ui::lessons
