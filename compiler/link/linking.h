// What the readers of the dialects share while one shader is linked.

#pragma once

#include "compiler/link/link.h"

namespace shadestep::linking {

class Linking {
 public:
  // `definitions` are the user's, over the guessed and the built-in ones.
  Linking(ModuleFinder& finder, std::map<std::string, UsedDefinition> definitions);

  ModuleFinder& finder() { return finder_; }
  // The number by which a FileSpan names the file. The same path keeps its number.
  uint32_t add_file(std::shared_ptr<const ShaderFile> file);
  const ShaderFile& file(uint32_t number) const { return *files_[number]; }
  // The file's number. If it is missing and `required`, an error at `at` says where it was sought.
  std::optional<uint32_t> import(const ImportRequest& request, FileSpan at, bool required = true);

  // These two note that the definition is used. The second also notes it as missing if it has no
  // value, so that one message can list them all.
  std::optional<std::string> test(const std::string& name);
  std::optional<std::string> value(const std::string& name, FileSpan at);
  // A file's own `#define` or `#undef`.
  void define(const std::string& name, std::optional<std::string> value);

  void note(LinkEdit::Kind kind, FileSpan at, std::string reason);
  void error(FileSpan at, std::string message);
  void warn(FileSpan at, std::string message);
  bool failed() const;

  // Checks `wgsl` unless linking has failed. `own` is the number of the shader's own file.
  Linked finish(Dialect dialect, uint32_t own, const MappedText& wgsl);

 private:
  ModuleFinder& finder_;
  std::vector<std::shared_ptr<const ShaderFile>> files_;
};

}  // namespace shadestep::linking
