// Which files may use what another declares. It goes by their text, since an import may be in
// inactive code, and so it errs towards too many.

#pragma once

#include <set>

#include "compiler/query/bound_names.h"

namespace shadestep::query {

// Each of `joined` lists files that are pasted into one text, and so see each other. The result has
// the `users` that are known, and no other that is read-only.
std::set<uint32_t> possible_users(const FileTable& table, std::set<uint32_t> users,
                                  const std::vector<std::vector<uint32_t>>& joined);

}  // namespace shadestep::query
