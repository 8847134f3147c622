// From a shader as its project keeps it to standard WGSL. Files come in through a callback, and
// every place in the result leads back to one of them.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/link/mapped_text.h"
#include "compiler/link/options.h"
#include "compiler/link/toy_settings.h"

namespace shadestep {

struct ShaderFile {
  std::string path;  // One file always has one path.
  std::string text;
  bool read_only = false;  // It lies in a package cache, or is built in.
};

struct ImportRequest {
  enum class Kind : uint8_t {
    file,         // `#include "name"`, `#import <name>` or `#import name`.
    asset,        // naga_oil's `#import "name"`.
    named,        // naga_oil's `a::b`: the file with `#define_import_path a::b`.
    wesl_module,  // `package::a::b` or `other::a`. The linker has resolved `super`.
    toy_library,  // compute.toys' `user/name`.
    beside,       // The importer's own path with `name` added, as for a toy's `.json`.
  };

  Kind kind = Kind::file;
  std::string name;
  std::string importer;  // A ShaderFile::path.
};

struct ImportAnswer {
  std::shared_ptr<const ShaderFile> file;  // None if it was not found.
  std::vector<std::string> searched;       // If not, the places that were,
  std::string advice;                      // and what the user can do.
};

// The project around a shader.
class ModuleFinder {
 public:
  virtual ~ModuleFinder() = default;
  virtual ImportAnswer find(const ImportRequest& request) = 0;
  // A file's own path as a WESL module, from `package`.
  virtual std::string wesl_path(const std::string& path) = 0;
  // Whether the file's project is Bevy, or depends on it.
  virtual bool uses_bevy(const std::string& path) = 0;
};

// A definition that the files test or paste.
struct UsedDefinition {
  enum class From : uint8_t { nowhere, user, file, built_in, guess };

  std::string name;
  std::optional<std::string> value;
  From from = From::nowhere;
  bool is_flag = true;  // Only whether it is set matters.
};

// Something that linking did, with its reason in a sentence.
struct LinkEdit {
  enum class Kind : uint8_t { imported, dropped, pasted, renamed, repaired };

  Kind kind = Kind::imported;
  Span span;  // In Linked::source. For `dropped`, the inactive code.
  std::string reason;
};

struct Linked {
  Dialect dialect = Dialect::wgsl;
  // Every file that was used, joined in this order, with the shader's own last.
  std::vector<std::shared_ptr<const ShaderFile>> files;
  std::shared_ptr<const Source> source;
  std::optional<std::string> wgsl;  // None if nothing needed linking, or it failed.
  Checked checked;                  // Its nodes' and diagnostics' spans are in `source`.
  bool unsupported = false;         // Its own compiler accepts what is refused here.
  std::vector<UsedDefinition> definitions;
  std::vector<LinkEdit> edits;
  std::function<Span(Span)> origin;        // From `wgsl` to `source`.
  std::shared_ptr<const ToySettings> toy;  // In that dialect only.
};

// `files` are those that the scene joins in front, then the shader's own. Plain WGSL is only
// checked. `earlier` was linked under the same options: if no word of its files has changed since,
// its guessed flags are not sought again. Never throws.
Linked link(std::vector<std::shared_ptr<const ShaderFile>> files, const LinkOptions& options,
            ModuleFinder& finder, const Linked* earlier = nullptr);

// A name that a file of WESL or naga_oil can use because it imports it, whether it does or not.
struct ImportedName {
  std::string name;  // As the file calls it.
  Span item;         // In the file: the last name of its path, or the wildcard.
  // These are empty for a module.
  std::shared_ptr<const ShaderFile> file;
  Span declared_name;
  Span declaration;
};

// `file` is one of those of `linked`. Imports that lead nowhere are left out. With a `path`, it
// gives the names that may follow `path::` in that file instead.
std::vector<ImportedName> imported_names(const Linked& linked,
                                         const std::shared_ptr<const ShaderFile>& file,
                                         const LinkOptions& options, ModuleFinder& finder,
                                         const std::vector<std::string>& path = {});

}  // namespace shadestep
