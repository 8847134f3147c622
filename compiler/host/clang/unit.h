// A host's text as libclang has parsed it. Pasted text and a file without its libraries have
// errors, and clang carries on with a guess, so this also says which structs an error can reach.

#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compiler/host/clang/flags.h"
#include "compiler/host/clang/library.h"

namespace shadestep::clang {

struct UnitText {
  std::string path;
  std::string text;
  std::string prelude;   // It is read first.
  std::string epilogue;  // It is read last, and its errors do not count.
  CLanguage language = CLanguage::cpp;
};

class Unit {
 public:
  // Throws std::runtime_error if libclang gives up.
  Unit(const UnitText& text, const Flags& flags);

  bool has_errors() const { return !errors_.empty(); }
  // Whether a type, namespace or macro has this name, in any scope.
  bool declares(const std::string& name) const { return names_.contains(name); }
  // The user's structs and aliases, in the order of the text.
  const std::vector<CXCursor>& declarations() const { return declarations_; }
  const std::vector<std::string>& missing_headers() const { return missing_headers_; }
  CXCursor root() const;
  bool is_in_main_file(CXCursor cursor) const { return position_of(cursor).file == main_file_; }

  // `line 3: what`, or with the file's name if it is another.
  std::string at(Position position, std::string_view what) const;
  // Why this declaration may not be what the user's compiler sees. Empty if it is.
  std::string doubt_about(CXCursor declaration);

 private:
  struct Error {
    Position position;
    std::string message;
    bool is_syntax = false;
    bool is_in_type = false;  // It then harms only that type, and those that use it.
    bool is_claimed = false;  // By any declaration.
    bool is_harmless = false;
  };

  void survey(CXCursor cursor);
  void claim_errors(CXCursor declaration);
  bool is_harmless(const Error& error, CXCursor owner) const;
  bool is_in_initial_value(const Error& error, CXCursor owner) const;
  bool may_reach(const Error& error, CXCursor declaration) const;
  std::string error_reaching(CXCursor declaration);
  std::string error_used_by(CXCursor cursor);
  std::string macro_in_doubt(Position end) const;
  std::string_view text_of(CXFile file) const;

  std::string prelude_;
  std::shared_ptr<void> index_;
  std::shared_ptr<CXTranslationUnitImpl> unit_;
  CXFile main_file_ = nullptr;
  std::vector<Error> errors_;
  std::set<std::string> names_;
  std::set<CXFile> user_files_;
  std::vector<CXCursor> declarations_;
  std::vector<std::string> missing_headers_;
  std::map<const void*, std::string> reached_;
};

}  // namespace shadestep::clang
