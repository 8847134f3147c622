// What all dialects with `#` lines share: finding those lines, and keeping one branch of each
// `#if`.

#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/link/arithmetic.h"
#include "compiler/link/linking.h"

namespace shadestep::linking {

struct Directive {
  std::string name;
  std::string rest;  // Without comments, and with continued lines joined.
  Span line;         // In the text, with its indent and its line break.
  FileSpan at;

  // The first word of `rest`, which must be there, and what follows it.
  std::pair<std::string, std::string> split_name() const;
};

// A mistake after which reading stops.
struct DirectiveError : std::exception {
  DirectiveError(FileSpan where, std::string what) : at(where), message(std::move(what)) {}

  FileSpan at;
  std::string message;
};

// Every line that starts with `#` and a word, outside comments.
std::vector<Directive> find_directives(const MappedText& text);

class Preprocessor {
 public:
  explicit Preprocessor(Linking& linking) : linking_(linking) {}
  virtual ~Preprocessor() = default;

  // Reports mistakes to the Linking.
  MappedText run(const MappedText& text);

 protected:
  // A dialect says what active code and other directives add to `out_`, and what `#if` means.
  virtual void read_code(const MappedText& text, Span code) = 0;
  virtual void read_directive(const MappedText& text, const Directive& directive) = 0;
  virtual bool holds(const Directive& condition) = 0;

  void read(const MappedText& text);
  static int64_t evaluate(std::string_view expression, FileSpan at, const ValueOfName& value_of);

  Linking& linking_;
  MappedText out_;

 private:
  struct Chain;

  bool follow_branch(const MappedText& text, Directive directive, std::vector<Chain>& open);
  void enter_branch(const Directive& directive, Chain& chain);
  std::string facts_of(const Directive& condition);
};

}  // namespace shadestep::linking
