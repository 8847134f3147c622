// Gives a declaration another name in every file that uses it, or says why that cannot be done
// safely. The renamed shaders are linked and checked again, and each name in them must mean what it
// meant before.

#pragma once

#include <functional>

#include "compiler/query/linkable.h"

namespace shadestep::query {

struct RenameRequest {
  std::vector<Linkable> shaders;  // Those that are open.
  // The rest of the project's. It is not called for a local.
  std::function<std::vector<Linkable>()> others = [] { return std::vector<Linkable>(); };
  std::string path;
  uint32_t offset = 0;  // In the name, or at its end.
  std::string name;     // With the one that it has, the places are only found.
  std::function<bool()> should_stop = [] { return false; };
};

struct RenamedFile {
  std::string path;
  std::string text;          // As it is before.
  std::vector<Span> places;  // In order.
};

// The two programs have the same symbols. With errors, they have the declarations that have types.
struct RenamedShader {
  Program before;
  Program after;
  bool lacks_globals = false;
};

struct Rename {
  std::string from;
  std::string to;
  std::vector<RenamedFile> files;
  std::vector<RenamedShader> shaders;      // For each that is open.
  std::map<size_t, RenamedShader> others;  // Those that were linked, by their place among them.
  std::string remark;                      // What is left for the user to do.
};

// A failure's message is a sentence, with code in backticks.
Outcome<Rename> rename(const RenameRequest& request);

// With each of the places, which are in order, replaced.
std::string with_each_replaced(std::string_view text, std::span<const Span> places,
                               std::string_view with);

}  // namespace shadestep::query
