// The caret's place in standard WGSL, and the declarations that can be seen from there.
//
// A word is put at the caret, and the shader is linked with it. So conditions, macros, imports and
// a host's quotes are dealt with by the linker. If that fails or drops the word, the file's own
// tokens serve, with the last text that linked behind them.

#pragma once

#include <deque>

#include "compiler/query/declarations.h"
#include "compiler/query/linkable.h"

namespace shadestep::query {

struct CaretPlace {
  Linkable shader;                         // It uses the file.
  std::shared_ptr<const Linked> latest;    // That shader as it was last linked, if it was.
  std::shared_ptr<const ShaderFile> file;  // Without the word that is being typed.
  uint32_t offset = 0;
};

struct ScopeEntry {
  Declaration declaration;
  std::string name;  // As the file would write it. Empty if the file cannot name it.
};

class CaretScope {
 public:
  explicit CaretScope(const CaretPlace& place);
  CaretScope(const CaretScope&) = delete;
  CaretScope& operator=(const CaretScope&) = delete;

  // Not in a comment, a directive or a host's own code.
  bool is_in_code() const { return tokens_ != nullptr; }
  // Whether it comes after the `::` of a path. Then only `imports` are known, and are the module's.
  bool is_in_path() const { return is_in_path_; }

  // These need `is_in_code`.
  const TokenText& tokens() const { return *tokens_; }
  uint32_t caret() const { return caret_; }
  // Whether the caret's token is no more than the word, and so no number.
  bool is_at_word() const;
  // The global that it is in, if any.
  const std::optional<Declaration>& around() const { return around_; }

  // The outermost first.
  const std::vector<ScopeEntry>& locals() const { return locals_; }
  const std::vector<ScopeEntry>& globals() const { return globals_; }
  // A module has a declaration with no tokens.
  const std::vector<ScopeEntry>& imports() const { return imports_; }
  // What a name in `tokens` means at the caret. None if it is predeclared or unknown.
  const Declaration* find(std::string_view name) const;

 private:
  bool enter(const TokenText& tokens);
  void add_own(const Linked& linked, bool is_linked_text);
  void add_others(std::string text, bool can_be_named);
  void add_imports(const std::vector<ImportedName>& names);

  std::deque<TokenText> texts_;
  const TokenText* tokens_ = nullptr;
  uint32_t caret_ = 0;
  bool is_in_path_ = false;
  std::optional<Declaration> around_;
  std::vector<ScopeEntry> locals_;
  std::vector<ScopeEntry> globals_;
  std::vector<ScopeEntry> imports_;
};

}  // namespace shadestep::query
