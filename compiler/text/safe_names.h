// Keeps the shader's names apart from those of a text language and of SPIRV-Cross.
//
// SPIRV-Cross never sees a name of the user's. It is given placeholders, so every other word that
// it writes is known to be its own or the language's. Then the names go back in, and one that would
// mean something else gets a suffix:
//
//   float Zq0Z(float Zq1Z) { return fmod(Zq1Z, 2.0); }
//   float fmod_1(float x) { return fmod(x, 2.0); }

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/text/reserved_words.h"

namespace shadestep {

// Without those in directives and attributes.
std::vector<std::string_view> words_in(std::string_view text);

struct ChosenName {
  // Why it is not the name that was wanted.
  enum class Obstacle : uint8_t { none, spelling, keyword, library, taken };

  std::string text;
  Obstacle obstacle = Obstacle::none;
};

struct RestoredText {
  std::string text;
  // For each word that had a placeholder in it. They point into the text that was given.
  std::unordered_map<std::string_view, ChosenName> names;
};

class SafeNames {
 public:
  enum class Role : uint8_t { type, global, local_or_member };

  // Equal names get equal placeholders, but a type shares its own with nothing else.
  std::string placeholder(const std::string& name, Role role);
  // `text` with a name for each placeholder.
  RestoredText restore(std::string_view text, const ReservedWords& reserved) const;
  // A message about the shader, with its own names.
  std::string as_written(std::string_view message) const { return spell_out(message).text; }

 private:
  struct Name {
    std::string text;
    bool is_global = false;
  };

  // SPIRV-Cross makes words of several placeholders, such as `Zq0Z_Zq1Z` for a uniform's member.
  Name spell_out(std::string_view word) const;

  std::vector<Name> names_;
  std::map<std::pair<std::string, bool>, size_t> numbers_;
};

}  // namespace shadestep
