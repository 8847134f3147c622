// A shader as something that can be linked again with other texts, to see what an edit would do.

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace shadestep::query {

struct Linkable {
  std::vector<std::shared_ptr<const ShaderFile>> files;  // As `link` takes them.
  LinkOptions options;
  std::shared_ptr<ModuleFinder> finder;
};

// The same for all paths that lead to one file.
std::string file_identity(const std::string& path);
// By identity: texts that are read in place of their files'.
using FileTexts = std::map<std::string, std::string>;

Linkable with_texts(Linkable shader, FileTexts texts);
Linked link(const Linkable& shader);
// A file that `user` imports, as a shader of its own under the same definitions. So all of it is
// linked, and not only what is used.
Linkable module_alone(std::shared_ptr<const ShaderFile> file, const Linkable& user,
                      const Linked& linked);

constexpr bool has_modules(Dialect dialect) {
  return dialect == Dialect::wesl || dialect == Dialect::bevy;
}
// What the checker was given, errors or not. None if linking failed.
const std::string* standard_text(const Linked& linked);
// From that text to Linked::source.
Span source_span(const Linked& linked, Span span);
// Among Linked::files, and the files of its source.
size_t file_index(const Linked& linked, uint32_t offset);

}  // namespace shadestep::query
