// C's macros. Those without parameters are the Linking's definitions; a flag is never replaced.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compiler/link/pieces.h"
#include "compiler/link/preprocessor.h"

namespace shadestep::linking {

// Its functions throw a DirectiveError.
class Macros {
 public:
  explicit Macros(Linking& linking) : linking_(linking) {}

  void define(const Directive& directive);
  void undefine(const std::string& name);
  // Appends the code with its macros replaced. An argument keeps its own origin.
  void expand(const MappedText& text, Span code, MappedText& out);
  // For a part of the directive at `at`.
  std::string expand(std::string_view text, FileSpan at);

 private:
  struct Macro {
    std::optional<std::vector<std::string>> parameters;
    std::string body;
    bool takes_rest = false;  // Its last parameter is `...`.
  };
  struct Item;
  class Input;
  using Items = std::vector<Item>;

  std::optional<Macro> find(const std::string& name);
  bool replace(Item& name, Input& input, uint32_t depth);
  std::optional<std::vector<Items>> take_arguments(const Macro& macro, const Item& name,
                                                   Input& input);
  Items substitute(const Macro& macro, const Item& name, const std::vector<Items>& arguments,
                   uint32_t depth);
  Items expand_argument(const Items& argument, uint32_t depth);
  void spend(size_t bytes);

  Linking& linking_;
  std::map<std::string, Macro> with_parameters_;
  std::set<std::string> expanding_;
  FileSpan use_;  // The outermost macro that is being replaced.
  size_t spent_ = 0;
};

}  // namespace shadestep::linking
