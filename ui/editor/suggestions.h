// What the editor offers at the caret: words that complete the one being typed, and what the call
// around it takes. A worker finds both once for each word, and each letter only narrows the list.

#pragma once

#include "compiler/query/call_help.h"
#include "compiler/query/completion.h"
#include "ui/editor/open_texts.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

class Suggestions;

// An edit from the editor's keys or pointer. The list may take it for itself.
struct EditSource {
  using Owner = Suggestions;
  TextEdit edit;
};
struct AskForCompletions {
  using Owner = Suggestions;
};
// While that is on show, it turns to the next overloads.
struct AskForCallHelp {
  using Owner = Suggestions;
};
struct TakeCompletion {
  using Owner = Suggestions;
  size_t row = 0;
};
// Closes what is on show, or with nothing there, leaves the editor.
struct EscapeFromSource {
  using Owner = Suggestions;
};

class Suggestions final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  void shut_down() override { worker_.stop(); }

  void on(const EditSource& command);
  void on(const AskForCompletions& command);
  void on(const AskForCallHelp& command);
  void on(const TakeCompletion& command);
  void on(const EscapeFromSource& command);

  // Empty while there is no list.
  const std::vector<const query::Completion*>& completions() const { return listed_; }
  // None until the user asks for the list or moves into it. Till then Enter and Tab are the text's.
  std::optional<size_t> row() const { return row_; }
  // The part of the word before the caret.
  std::string_view typed() const;
  const query::CallHelp* call() const;
  // How often the user has asked for the next overloads.
  size_t turns() const { return turns_; }

 private:
  // It stays the same while a word is typed.
  struct Place {
    uint64_t shader = 0;
    std::string path;
    std::string text;  // Without that word.
    uint32_t offset = 0;

    bool operator==(const Place&) const = default;
  };
  struct Request {
    std::shared_ptr<const Place> place;
    OpenSources open;
    Links links;

    bool operator==(const Request& other) const { return place == other.place; }
  };
  struct Found {
    std::shared_ptr<const Place> place;
    query::Completions completions;
    std::optional<query::CallHelp> call;
  };
  enum class Listing : uint8_t { closed, unasked, asked };
  // The shader, the file, the text's revision and the caret.
  using Moment = std::tuple<uint64_t, size_t, uint64_t, uint32_t>;

  static void find(const Request& request, const Progress<Found>& progress);
  const TextBuffer& buffer() const { return files_.workspace.document().buffer(); }
  Moment now() const;
  bool takes(const TextEdit& edit);
  void ask();
  void list();

  Files& files_ = model_.get<Files>();
  Listing listing_ = Listing::closed;
  bool helps_with_call_ = false;
  bool asked_for_call_ = false;  // And has had no answer yet.
  size_t turns_ = 0;
  std::optional<size_t> row_;
  Moment moment_;  // Of the last change that came through here.
  std::shared_ptr<const Place> place_;
  Found found_;
  std::vector<const query::Completion*> listed_;
  Worker<Request, Found> worker_{&Suggestions::find, model_.wake()};
};

}  // namespace shadestep::ui
