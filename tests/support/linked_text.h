// Linking a project that is written out as one text, for tests and the fuzzer.

#pragma once

#include <string>
#include <string_view>

#include "compiler/link/link.h"

namespace shadestep::test {

// The text is the shader's own, `main.wgsl`. Each line `== PATH` starts another file. One in the
// very first line names the shader itself. WESL's package `a` is in the folder `@a`.
Linked link_project(std::string_view text, const LinkOptions& options = {},
                    const Linked* earlier = nullptr);

// The files of such a project, with the shader's own first, and what finds them.
struct WrittenFiles {
  std::vector<std::shared_ptr<const ShaderFile>> files;
  std::shared_ptr<ModuleFinder> finder;
};
WrittenFiles written_files(std::string_view text);

// The first promise that linking the project breaks, if any. There is no internal error, every span
// lies in the files, a refusal has an error, and what is accepted is standard WGSL.
std::string link_fault(std::string_view text, const LinkOptions& options = {});

}  // namespace shadestep::test
