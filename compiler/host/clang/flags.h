// The flags with which the user's project compiles a file. compile_commands.json may come from
// anyone, so only those that say what the text means are kept: no compiler, plugin or output.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/host/types/host_type.h"
#include "compiler/source/failure.h"

namespace shadestep::clang {

enum class CLanguage : uint8_t { c, cpp };

struct Flags {
  std::vector<std::string> arguments;
  std::optional<CLanguage> language;  // A header or pasted text may be either.
  std::string standard;               // Of that language, such as `c++17`.
  std::string forced_includes;  // As lines of text, since `-include` may load a binary header.
  std::string database;         // The compile_commands.json that was used.
};

Outcome<Flags> flags_for(const HostSource& source);

}  // namespace shadestep::clang
