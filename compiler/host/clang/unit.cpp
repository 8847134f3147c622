#include "compiler/host/clang/unit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <stdexcept>

#include "compiler/host/clang/words.h"

namespace shadestep::clang {
namespace {

constexpr const char* prelude_path = "/shadestep-prelude.h";

struct TextRange {
  Position begin;
  Position end;

  explicit TextRange(CXCursor cursor) {
    const CXSourceRange range = LIBCLANG(getCursorExtent)(cursor);
    begin = position_of(LIBCLANG(getRangeStart)(range));
    end = position_of(LIBCLANG(getRangeEnd)(range));
  }
  bool holds(Position at) const {
    return at.file == begin.file && begin.offset <= at.offset && at.offset <= end.offset;
  }
};

bool is_function(CXCursor cursor) {
  constexpr std::array kinds{CXCursor_FunctionDecl,       CXCursor_CXXMethod,
                             CXCursor_Constructor,        CXCursor_Destructor,
                             CXCursor_ConversionFunction, CXCursor_FunctionTemplate};
  return std::ranges::count(kinds, cursor.kind) != 0;
}

bool is_type(CXCursor cursor) {
  return is_record(cursor) || is_alias(cursor) || cursor.kind == CXCursor_EnumDecl ||
         cursor.kind == CXCursor_ClassTemplate || cursor.kind == CXCursor_TypeAliasTemplateDecl ||
         cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

bool looks_like_macro(std::string_view name) {
  return name.size() > 2 &&
         std::ranges::none_of(name, [](unsigned char c) { return std::islower(c) != 0; });
}

}  // namespace

Unit::Unit(const UnitText& text, const Flags& flags)
    : prelude_(text.prelude), index_(LIBCLANG(createIndex)(0, 0), LIBCLANG(disposeIndex)) {
  const bool is_c = text.language == CLanguage::c;
  const std::string standard = "-std=" + (!flags.standard.empty() ? flags.standard
                                          : is_c                  ? "gnu17"
                                                                  : "gnu++20");
  std::vector<const char*> arguments{is_c ? "-xc" : "-xc++",
                                     standard.c_str(),
                                     "-include",
                                     prelude_path,
                                     "-w",
                                     "-ferror-limit=0",
                                     "-fdeclspec",
                                     "-fno-access-control",
                                     "-fno-spell-checking",
                                     "--no-default-config"};
  for (const std::string& argument : flags.arguments) {
    arguments.push_back(argument.c_str());
  }
  const std::string prelude = text.prelude + flags.forced_includes;
  // A pasted struct often lacks its semicolon.
  std::string whole = text.text + "\n\n;\n";
  const size_t epilogue_start = whole.size();
  whole += text.epilogue;
  std::array files{CXUnsavedFile{text.path.c_str(), whole.data(), whole.size()},
                   CXUnsavedFile{prelude_path, prelude.data(), prelude.size()}};
  CXTranslationUnit unit = nullptr;
  const CXErrorCode code = LIBCLANG(parseTranslationUnit2)(
      index_.get(), text.path.c_str(), arguments.data(), static_cast<int>(arguments.size()),
      files.data(), files.size(),
      CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord, &unit);
  if (code != CXError_Success) {
    throw std::runtime_error(code == CXError_Crashed
                                 ? "it crashed"
                                 : fmt::format("it does not take the flags {} {}", standard,
                                               fmt::join(flags.arguments, " ")));
  }
  unit_.reset(unit, LIBCLANG(disposeTranslationUnit));
  main_file_ = LIBCLANG(getFile)(unit, text.path.c_str());
  for (unsigned i = 0; i < LIBCLANG(getNumDiagnostics)(unit); ++i) {
    auto* const diagnostic = LIBCLANG(getDiagnostic)(unit, i);
    const Position position = position_of(LIBCLANG(getDiagnosticLocation)(diagnostic));
    const bool is_in_epilogue = position.file == main_file_ && position.offset > epilogue_start;
    if (LIBCLANG(getDiagnosticSeverity)(diagnostic) >= CXDiagnostic_Error && !is_in_epilogue) {
      errors_.push_back(
          {position, take_string(LIBCLANG(getDiagnosticSpelling)(diagnostic)),
           take_string(LIBCLANG(getDiagnosticCategoryText)(diagnostic)) != "Semantic Issue"});
    }
    LIBCLANG(disposeDiagnostic)(diagnostic);
  }
  for_each_child(root(), [this](CXCursor cursor) { survey(cursor); });
}

CXCursor Unit::root() const { return LIBCLANG(getTranslationUnitCursor)(unit_.get()); }

void Unit::survey(CXCursor cursor) {
  if (is_type(cursor) || cursor.kind == CXCursor_Namespace ||
      cursor.kind == CXCursor_MacroDefinition) {
    names_.insert(name_of(cursor));
  }
  if (cursor.kind == CXCursor_InclusionDirective && LIBCLANG(getIncludedFile)(cursor) == nullptr) {
    missing_headers_.push_back(name_of(cursor));
    const Position include = position_of(cursor);
    for (Error& error : errors_) {
      error.is_harmless |=
          error.position.file == include.file && error.position.line == include.line;
    }
  }
  if (LIBCLANG(isPreprocessing)(cursor.kind) != 0 || is_in_system_header(cursor) ||
      (cursor.kind == CXCursor_Namespace && name_of(cursor) == "glm")) {
    return;
  }
  if (LIBCLANG(isDeclaration)(cursor.kind) != 0) {
    user_files_.insert(position_of(cursor).file);
    claim_errors(cursor);
  }
  if (is_alias(cursor) || (is_record(cursor) && LIBCLANG(isCursorDefinition)(cursor) != 0)) {
    declarations_.push_back(cursor);
  }
  for_each_child(cursor, [this](CXCursor child) { survey(child); });
}

// Inner declarations come later, and take their errors from the outer ones.
void Unit::claim_errors(CXCursor declaration) {
  const bool can_claim = is_type(declaration) || is_function(declaration) ||
                         declaration.kind == CXCursor_VarDecl ||
                         declaration.kind == CXCursor_FieldDecl;
  if (errors_.empty() || !can_claim) {
    return;
  }
  const TextRange extent(declaration);
  for (Error& error : errors_) {
    if (extent.holds(error.position) || is_in_initial_value(error, declaration)) {
      // In `float a = f(), b;` the extent of `b` holds the value of `a`.
      error.is_harmless = is_harmless(error, declaration) ||
                          (error.is_harmless && declaration.kind == CXCursor_FieldDecl);
      error.is_claimed = true;
      error.is_in_type |= is_type(declaration);
    }
  }
}

// clang leaves one that has an error out of its declaration's extent.
bool Unit::is_in_initial_value(const Error& error, CXCursor owner) const {
  const Position name = position_of(owner);
  if ((owner.kind != CXCursor_FieldDecl && owner.kind != CXCursor_VarDecl) ||
      name.file != error.position.file || name.offset > error.position.offset) {
    return false;
  }
  const std::string_view rest = text_of(name.file).substr(name.offset);
  const size_t distance = error.position.offset - name.offset;
  return rest.find_first_of("={") < distance && distance <= rest.find(';');
}

// Functions, variables and members' initial values take no room in a struct. A macro that clang
// does not know can look like any of them.
bool Unit::is_harmless(const Error& error, CXCursor owner) const {
  if (is_type(owner) || looks_like_macro(name_of(owner))) {
    return false;
  }
  const bool is_field = owner.kind == CXCursor_FieldDecl;
  const unsigned from = (is_field ? position_of(owner) : TextRange(owner).begin).offset;
  const std::string_view before =
      text_of(error.position.file).substr(from, std::max(error.position.offset, from) - from);
  if (is_field) {
    return before.find_first_of("={") != std::string_view::npos;
  }
  if (owner.kind == CXCursor_VarDecl) {
    const CXType type = LIBCLANG(getCanonicalType)(LIBCLANG(getCursorType)(owner));
    return LIBCLANG(isConstQualifiedType)(type) == 0 || type.kind > CXType_Int128 ||
           LIBCLANG(isInvalidDeclaration)(owner) != 0;
  }
  return before.find('{') != std::string_view::npos ||
         (!error.is_syntax && !before.starts_with("virtual"));
}

std::string_view Unit::text_of(CXFile file) const {
  size_t size = 0;
  const char* const text =
      file != nullptr ? LIBCLANG(getFileContents)(unit_.get(), file, &size) : nullptr;
  return {text, size};
}

std::string Unit::at(Position position, std::string_view what) const {
  if (position.file == nullptr) {
    return fmt::format("the command line: {}", what);
  }
  const std::filesystem::path path = take_string(LIBCLANG(getFileName)(position.file));
  return fmt::format("line {}{}: {}", position.line,
                     position.file == main_file_ ? "" : " of " + path.filename().string(), what);
}

// An error in the declaration, or in a type that it names.
std::string Unit::error_reaching(CXCursor declaration) {
  const auto [known, is_new] = reached_.try_emplace(declaration.data[0]);
  if (is_new && !is_in_system_header(declaration)) {
    const TextRange extent(declaration);
    const auto own = std::ranges::find_if(errors_, [&](const Error& error) {
      return !error.is_harmless && extent.holds(error.position);
    });
    known->second =
        own != errors_.end() ? at(own->position, own->message) : error_used_by(declaration);
  }
  return known->second;
}

std::string Unit::error_used_by(CXCursor cursor) {
  std::string found;
  for_each_child(cursor, [&](CXCursor child) {
    if (!found.empty() || is_function(child)) {
      return;
    }
    const bool refers =
        LIBCLANG(isReference)(child.kind) != 0 || child.kind == CXCursor_DeclRefExpr;
    CXCursor used = refers ? LIBCLANG(getCursorReferenced)(child) : child;
    if (used.kind == CXCursor_EnumConstantDecl) {
      used = LIBCLANG(getCursorSemanticParent)(used);
    }
    found = refers && is_type(used) ? error_reaching(used) : error_used_by(child);
  });
  return found;
}

// A header that is missing may define what an #if asks about, or an attribute after a struct.
std::string Unit::macro_in_doubt(Position end) const {
  for (auto* const file : user_files_) {
    const std::string_view text = text_of(file);
    if (std::string name = first_condition(file == end.file ? text.substr(0, end.offset) : text);
        !name.empty()) {
      return name;
    }
  }
  const std::string_view rest = text_of(end.file).substr(end.offset);
  const std::vector<std::string> after = words_of(rest.substr(0, rest.find(';')));
  return after.size() == 1 && looks_like_macro(after[0]) && !declares(after[0]) ? after[0] : "";
}

// For an error outside every type. A declaration that clang has dropped, such as one that uses a
// missing library, is harmless: to use its name is an error too, unless the prelude has that name.
bool Unit::may_reach(const Error& error, CXCursor declaration) const {
  const TextRange extent(declaration);
  const std::string_view text = text_of(error.position.file);
  const std::string_view rest = text.substr(error.position.offset);
  const bool is_cut_off = rest.find_first_not_of("\n;") == std::string_view::npos;
  const bool is_here = error.position.file == extent.begin.file;
  if (is_cut_off || (is_here && error.position.line > extent.end.line)) {
    return is_cut_off;
  }
  const size_t end = std::min(
      error.position.offset + rest.substr(0, rest.find_first_of(";{")).size(), text.size());
  const size_t begin = text.find_last_of(";{}\n", error.position.offset) + 1;
  const std::vector<std::string> words = words_of(text.substr(begin, end - begin));
  if (words.size() > 1 && words[0] == "using" && words[1] == "namespace") {
    return false;
  }
  const bool names_type = !words.empty() && (words[0] == "using" || words[0] == "typedef");
  const auto is_supplied = [&](const std::string& word) {
    return prelude_.find((word.starts_with("::") ? word : "::" + word) + ";") != std::string::npos;
  };
  return error.is_syntax || error.is_claimed || words.empty() || looks_like_macro(words[0]) ||
         (is_here && end >= extent.begin.offset && error.position.offset <= extent.end.offset) ||
         (names_type && std::ranges::any_of(words, is_supplied));
}

std::string Unit::doubt_about(CXCursor declaration) {
  if (errors_.empty() || is_in_system_header(declaration)) {
    return "";
  }
  const Position end = TextRange(declaration).end;
  std::string doubt = error_reaching(declaration);
  for (const Error& error : errors_) {
    if (doubt.empty() && !error.is_harmless && !error.is_in_type && may_reach(error, declaration)) {
      doubt = at(error.position, error.message);
    }
  }
  if (missing_headers_.empty()) {
    return doubt;
  }
  if (const std::string macro = doubt.empty() ? macro_in_doubt(end) : ""; !macro.empty()) {
    doubt = at(position_of(declaration), fmt::format("it may depend on the macro '{}'", macro));
  }
  if (doubt.empty() && std::ranges::any_of(missing_headers_, [](std::string_view header) {
        return !header.starts_with("glm/") && header.find("pack") != std::string_view::npos;
      })) {
    doubt = at(position_of(declaration), "a header may pack it");
  }
  return doubt.empty() ? doubt
                       : fmt::format("{}, and '{}' was not found", doubt,
                                     fmt::join(missing_headers_, "', '"));
}

}  // namespace shadestep::clang
