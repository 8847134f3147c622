#include "compiler/query/rename.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "compiler/link/host_strings.h"
#include "compiler/query/doubts.h"
#include "compiler/query/file_users.h"
#include "compiler/query/token_text.h"

namespace shadestep::query {
namespace {

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> why, Arguments&&... arguments) {
  throw Failure(FailureKind::usage, fmt::format(why, std::forward<Arguments>(arguments)...));
}

void check_spelling(const std::string& name) {
  const TokenText tokens(name);
  const TokenKind kind = tokens.kind(0);
  if (name.empty()) {
    refuse("A name cannot be empty.");
  }
  if (tokens.spelled(0) != name || !is_word(kind) || kind == TokenKind::underscore) {
    refuse("A name is made of letters, digits and `_`, and does not start with a digit.");
  }
  if (kind != TokenKind::identifier) {
    refuse("`{}` is a {}.", name, kind == TokenKind::reserved ? "reserved word" : "keyword");
  }
  if (name.starts_with("__")) {
    refuse("A name cannot begin with two underscores.");
  }
}

// Each name's place, with its role and its declaration's place.
using Meanings = std::set<std::tuple<FilePlace, BoundName::Role, FilePlace>>;

class Renamer {
 public:
  explicit Renamer(const RenameRequest& request) : request_(request) {}

  Rename run() {
    for (const Linkable& shader : request_.shaders) {
      bind(shader);
    }
    find_declaration();
    if (request_.name != from_) {
      check_spelling(request_.name);
    }
    bind_users();
    find_places();
    refuse_doubts(from_);
    refuse_other_holders();
    Rename result{.from = from_, .to = request_.name, .remark = remark_on_hosts()};
    for (const auto& [file, places] : places_) {
      result.files.push_back({table_[file].path, table_[file].text, places});
    }
    if (request_.name != from_) {
      refuse_clashes();
      refuse_doubts(request_.name);
      check_again(result);
    }
    return result;
  }

 private:
  auto all_names() const {
    return shaders_ | std::views::transform(&BoundShader::names) | std::views::join;
  }

  void check_stop() const {
    if (request_.should_stop()) {
      refuse("The rename was cancelled.");
    }
  }

  void bind(const Linkable& shader) {
    check_stop();
    shaders_.push_back(bind_names(shader, table_));
  }

  bool is_linked_whole(uint32_t file) const {
    return std::ranges::any_of(shaders_,
                               [&](const BoundShader& each) { return each.files.back() == file; });
  }

  // Of an imported module, a shader has only what it uses.
  void bind_module(uint32_t file) {
    const auto user = std::ranges::find_if(shaders_, [&](const BoundShader& each) {
      return has_modules(each.linked.dialect) && each.has_file(file);
    });
    if (user != shaders_.end() && !is_linked_whole(file)) {
      bind(module_alone(std::make_shared<const ShaderFile>(table_[file]), user->shader,
                        user->linked));
    }
  }

  // ---- What is to be renamed

  const BoundName* name_at(FilePlace place, bool is_declaration) const {
    const BoundName* found = nullptr;
    for (const BoundName& name : all_names()) {
      const bool fits = is_declaration ? name.is_declared() && name.declaration == place
                                       : name.is_written && name.word == from_;
      if (name.place == place && fits && (found == nullptr || !found->is_declared())) {
        found = &name;
      }
    }
    return found;
  }

  void find_declaration() {
    const std::optional<uint32_t> file = table_.find(request_.path);
    if (!file) {
      refuse("The shader does not use this file.");
    }
    const std::string& text = table_[*file].text;
    const Span word = word_around(text, std::min<uint32_t>(request_.offset, text.size()));
    const FilePlace place{*file, word.begin};
    from_ = text.substr(word.begin, word.size());
    if (TokenText(from_).kind(0) != TokenKind::identifier) {
      refuse("There is no name at the caret.");
    }
    bind_module(*file);
    const BoundName* name = name_at(place, false);
    if (name == nullptr) {
      refuse("`{}` {}.", from_, why_unbound(table_, shaders_, place));
    }
    if (!name->is_declared()) {
      refuse("`{}` is {}.", from_,
             name->role == BoundName::Role::unknown ? "declared nowhere"
             : name->enters_file                    ? "a module"
                                                    : "WGSL's own");
    }
    bind_module(name->declaration.file);
    // An import that nothing uses leads to a declaration that no shader has.
    const BoundName* declared = name_at(name->declaration, true);
    declaration_ = declared != nullptr ? *declared : *name;
    declaration_.place = name->declaration;
  }

  void bind_users() {
    const bool is_local = declaration_.role == BoundName::Role::local;
    const std::vector<Linkable> others = is_local ? std::vector<Linkable>() : request_.others();
    std::vector<std::vector<uint32_t>> files_of_others;
    for (const Linkable& other : others) {
      std::vector<uint32_t>& files = files_of_others.emplace_back();
      for (const auto& file : other.files) {
        files.push_back(table_.add(*file));
      }
    }
    // Each round may bring in files that are pasted beside a user.
    for (size_t known = 0; std::exchange(known, shaders_.size()) < shaders_.size();) {
      std::vector<std::vector<uint32_t>> joined = files_of_others;
      for (const BoundShader& shader : shaders_) {
        if (!has_modules(shader.linked.dialect) || shader.shader.files.size() > 1) {
          joined.push_back(shader.files);
        }
      }
      std::set<uint32_t> certain{declaration_.place.file};
      for (const BoundName& name : all_names()) {
        if (is_renamed(name)) {
          certain.insert(name.place.file);
        }
      }
      users_ = possible_users(table_, std::move(certain), joined);
      for (const uint32_t file : is_local ? std::set<uint32_t>() : users_) {
        bind_module(file);
      }
      for (size_t i = 0; i < others.size(); ++i) {
        if (const uint32_t own = files_of_others[i].back();
            users_.contains(own) && !is_linked_whole(own)) {
          others_[shaders_.size()] = i;
          bind(others[i]);
        }
      }
    }
  }

  bool is_renamed(const BoundName& name) const {
    return name.is_declared() && name.declaration == declaration_.place && name.word == from_;
  }

  void find_places() {
    std::set<FilePlace> places;
    for (const BoundName& name : all_names()) {
      if (is_renamed(name) && !name.is_written) {
        refuse("`{}` is written by the macro or directive at {}.", from_,
               table_.text_of(name.place));
      }
      if (is_renamed(name)) {
        places.insert(name.place);
      }
    }
    for (const BoundName& name : all_names()) {
      if (places.contains(name.place) && name.word == from_ && !is_renamed(name) &&
          name.role != BoundName::Role::unknown) {
        refuse("`{}` at {} is linked more than once, and does not always mean this one.", from_,
               table_.text_of(name.place));
      }
    }
    for (const FilePlace place : places) {
      if (table_[place.file].read_only) {
        refuse("`{}` is also at {}, which is read-only: it is in a package, or built in.", from_,
               table_.text_of(place));
      }
      places_[place.file].push_back(
          {place.offset, place.offset + static_cast<uint32_t>(from_.size())});
    }
  }

  void refuse_doubts(const std::string& word) const {
    if (const auto doubt = find_doubt({table_, shaders_, users_, declaration_}, word)) {
      refuse("{}", *doubt);
    }
  }

  void refuse_other_holders() const {
    for (const BoundName& name : all_names()) {
      if (const auto doubt = is_renamed(name) && !name.holder.empty()
                                 ? find_other_holder({table_, shaders_, users_, declaration_}, name)
                                 : std::nullopt) {
        refuse("{}", *doubt);
      }
    }
  }

  // A host knows an entry point or an override by its name.
  std::string remark_on_hosts() const {
    for (const auto& [file, places] : places_) {
      const std::vector<HostShader> strings = host_shaders(table_[file]);
      for (const Span word : find_word(table_[file].text, from_)) {
        const auto holds_it = [&](const HostShader& each) {
          return each.span.contains(word.begin);
        };
        if (declaration_.role == BoundName::Role::global && !strings.empty() &&
            std::ranges::count(places, word) == 0 && std::ranges::none_of(strings, holds_it)) {
          return fmt::format("The host's own code keeps its `{}`, at {}.", from_,
                             table_.text_of({file, word.begin}));
        }
      }
    }
    return "";
  }

  // ---- What the new name would do

  // Linking forgives two of one name in a module while nothing uses them.
  void refuse_clashes() const {
    std::set<uint32_t> entered;
    for (const BoundName& name : all_names()) {
      if (is_renamed(name) && name.enters_file) {
        entered.insert(name.place.file);
      }
    }
    for (const BoundName& name : all_names()) {
      const bool is_sibling = declaration_.role == BoundName::Role::member &&
                              name.place.file == declaration_.place.file &&
                              declaration_.around.contains(name.place.offset) &&
                              name.role == BoundName::Role::member;
      if (name.word == request_.name &&
          (is_sibling || (name.enters_file && entered.contains(name.place.file)))) {
        refuse("`{}` is taken, at {}.", request_.name, table_.text_of(name.place));
      }
    }
  }

  // Where a place of the renamed text was before.
  FilePlace former(FilePlace place) const {
    const auto found = places_.find(place.file);
    if (found == places_.end()) {
      return place;
    }
    const int64_t growth = std::ssize(request_.name) - std::ssize(from_);
    const std::vector<Span>& spans = found->second;
    const auto is_earlier = [&](const Span& span) {
      return span.begin + (&span - spans.data()) * growth < place.offset;
    };
    const int64_t earlier = std::ranges::partition_point(spans, is_earlier) - spans.begin();
    return {place.file, static_cast<uint32_t>(place.offset - earlier * growth)};
  }

  void refuse_captures(const BoundShader& before, const BoundShader& after) const {
    Meanings meanings;
    for (const BoundName& name : before.names) {
      meanings.emplace(name.place, name.role, name.declaration);
    }
    for (const BoundName& name : after.names) {
      const FilePlace declared = name.is_declared() ? former(name.declaration) : FilePlace();
      if (name.word != request_.name ||
          meanings.contains({former(name.place), name.role, declared})) {
        continue;
      }
      const std::string place = table_.text_of(former(name.place));
      if (name.is_declared() && declared == declaration_.place) {
        refuse("It would hide the `{}` that {} uses.", request_.name, place);
      }
      if (name.is_declared()) {
        refuse("At {} it would be hidden by the `{}` of {}.", place, request_.name,
               table_.text_of(declared));
      }
    }
  }

  bool means_the_same(const BoundName& before, const BoundName& after) const {
    return before.place == former(after.place) && before.role == after.role &&
           (!before.is_declared() || before.declaration == former(after.declaration));
  }

  static void refuse_new_errors(const BoundShader& before, const BoundShader& after) {
    const bool still_links =
        standard_text(after.linked) != nullptr || standard_text(before.linked) == nullptr;
    if (still_links && after.failures <= before.failures &&
        (after.linked.checked.valid || !before.linked.checked.valid)) {
      return;
    }
    for (const auto* list : {&after.diagnostics, &after.linked.checked.diagnostics}) {
      for (const Diagnostic& error : *list) {
        if (error.severity == Severity::error &&
            std::ranges::count(before.diagnostics, error.message, &Diagnostic::message) == 0) {
          refuse("That would be an error: {}.", error.message);
        }
      }
    }
    refuse("That would give the shader another error.");
  }

  RenamedShader renamed(const BoundShader& before, const FileTexts& texts) {
    if (std::ranges::none_of(before.files, [&](uint32_t file) { return places_.contains(file); })) {
      return {before.program, before.program};
    }
    check_stop();
    const BoundShader after = bind_names(with_texts(before.shader, texts), table_);
    refuse_captures(before, after);
    refuse_new_errors(before, after);
    if (before.program.declarations().size() != after.program.declarations().size() ||
        !std::ranges::equal(before.names, after.names,
                            std::bind_front(&Renamer::means_the_same, this))) {
      refuse("With `{}` the shader would link otherwise: a macro or an import has that name.",
             request_.name);
    }
    return {before.program, after.program, before.lacks_globals};
  }

  void check_again(Rename& result) {
    FileTexts texts;
    for (const RenamedFile& file : result.files) {
      texts[file_identity(file.path)] = with_each_replaced(file.text, file.places, request_.name);
    }
    for (size_t i = 0; i < shaders_.size(); ++i) {
      RenamedShader shader = renamed(shaders_[i], texts);
      if (i < request_.shaders.size()) {
        result.shaders.push_back(std::move(shader));
      } else if (others_.contains(i)) {
        result.others[others_[i]] = std::move(shader);
      }
    }
  }

  const RenameRequest& request_;
  FileTable table_;
  std::deque<BoundShader> shaders_;  // Those that are open come first.
  std::map<size_t, size_t> others_;  // From a place in `shaders_` to one among the others.
  std::string from_;
  BoundName declaration_;
  std::set<uint32_t> users_;
  std::map<uint32_t, std::vector<Span>> places_;  // By file.
};

}  // namespace

Outcome<Rename> rename(const RenameRequest& request) try {
  return Renamer(request).run();
} catch (const Failure& refusal) {
  return refusal;
}

std::string with_each_replaced(std::string_view text, std::span<const Span> places,
                               std::string_view with) {
  std::string result;
  uint32_t copied = 0;
  for (const Span place : places) {
    result.append(text.substr(copied, place.begin - copied)).append(with);
    copied = place.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace shadestep::query
