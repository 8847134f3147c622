// What the readers of the dialects share while one shader is linked.

#pragma once

#include <unordered_map>

#include "compiler/link/link.h"

namespace shadestep::linking {

// The files that one shader may be linked from, and their bytes in all.
constexpr uint32_t most_files = 4096;
constexpr uint32_t most_bytes = 64U << 20U;

class Linking {
 public:
  // `definitions` are the user's, over the guessed and the built-in ones.
  Linking(ModuleFinder& finder, const std::map<std::string, UsedDefinition>& definitions);

  ModuleFinder& finder() { return finder_; }
  // The number by which a FileSpan names the file. The same path keeps its number.
  uint32_t add_file(std::shared_ptr<const ShaderFile> file);
  // Its text has no byte-order mark, and is what a FileSpan counts in.
  const ShaderFile& file(uint32_t number) const { return *files_[number].unmarked; }
  std::shared_ptr<const ShaderFile> shared_file(uint32_t number) const {
    return files_[number].unmarked;
  }
  MappedText text_of(uint32_t number) const { return {number, file(number).text}; }
  // The file's number. If it is missing and `required`, an error at `at` says where it was sought.
  std::optional<uint32_t> import(const ImportRequest& request, FileSpan at, bool required = true);
  void report_not_found(const ImportRequest& request, const ImportAnswer& answer, FileSpan at);

  // These two note that the definition is used. The second also notes it as missing if it has no
  // value, so that one message can list them all.
  std::optional<std::string> test(const std::string& name);
  std::optional<std::string> value(const std::string& name, FileSpan at);
  // The same, where the file gives `own` at this place alone.
  std::optional<std::string> value_or(const std::string& name, std::optional<std::string> own,
                                      FileSpan at);
  // Notes as missing a name that code uses and nothing declares. It may also be a mistake.
  void lack(const std::string& name, FileSpan at, std::vector<Label> hints);
  // A file's own `#define` or `#undef`. The user's choice stands.
  void define(const std::string& name, std::optional<std::string> value,
              UsedDefinition::From from = UsedDefinition::From::file);
  // This notes nothing.
  const UsedDefinition* definition(const std::string& name) const;
  void set_toy(std::shared_ptr<const ToySettings> toy) { toy_ = std::move(toy); }

  void note(LinkEdit::Kind kind, FileSpan at, std::string reason);
  void error(FileSpan at, std::string message, std::vector<std::string> hints = {});
  void warn(FileSpan at, std::string message);
  // The error that comes with this is about something that the project's own compiler accepts.
  void mark_unsupported() { unsupported_ = true; }
  bool failed() const { return errors_ > 0 || !missing_.empty(); }

  // Its spans are in `wgsl`. The last result is kept, so that `finish` need not check again.
  const Checked& checked(const std::string& wgsl);
  // Checks `wgsl` unless linking has failed. `own` is the number of the shader's own file.
  Linked finish(Dialect dialect, uint32_t own, const MappedText& wgsl);

 private:
  struct File {
    std::shared_ptr<const ShaderFile> found;
    std::shared_ptr<const ShaderFile> unmarked;
  };
  // Its span is set once the files are joined.
  template <typename What>
  struct Placed {
    FileSpan at;
    What what;
  };

  UsedDefinition& use(const std::string& name);
  void report_missing_values();

  ModuleFinder& finder_;
  std::vector<File> files_;
  std::unordered_map<std::string, uint32_t> numbers_;  // By path.
  size_t bytes_ = 0;
  std::unordered_map<std::string, UsedDefinition> definitions_;  // As they now stand.
  std::unordered_map<std::string, UsedDefinition> used_;  // As they stood at their first use.
  std::map<std::string, Placed<Diagnostic>> missing_;  // Each has only its hints and unknown name.
  std::vector<Placed<LinkEdit>> edits_;
  std::vector<Placed<Diagnostic>> diagnostics_;
  std::shared_ptr<const ToySettings> toy_;
  uint32_t errors_ = 0;
  bool unsupported_ = false;
  std::string checked_text_;
  Checked checked_;
};

}  // namespace shadestep::linking
