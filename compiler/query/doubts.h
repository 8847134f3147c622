// Looks for a word that a rename may concern, but whose meaning the checker could not tell.

#pragma once

#include <set>
#include <span>

#include "compiler/query/bound_names.h"

namespace shadestep::query {

struct DoubtSearch {
  const FileTable& table;
  const std::deque<BoundShader>& shaders;
  const std::set<uint32_t>& users;  // The files that may use the declaration.
  const BoundName& declaration;
};

// A sentence on the first such place of the word, if there is one.
std::optional<std::string> find_doubt(const DoubtSearch& search, const std::string& word);

// The same where inactive code declares or imports a member's holder too. Under other definitions
// the member may then be another struct's.
std::optional<std::string> find_other_holder(const DoubtSearch& search, const BoundName& member);

// Why nothing is known of the word there, as the end of a sentence: "is in inactive code".
std::string why_unbound(const FileTable& table, const std::deque<BoundShader>& shaders,
                        FilePlace place);

}  // namespace shadestep::query
