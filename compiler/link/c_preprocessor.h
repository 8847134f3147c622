// Includes and macros in the manner of C. compute.toys builds on it.

#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/link/macros.h"

namespace shadestep::linking {

class CPreprocessor : public Preprocessor {
 public:
  explicit CPreprocessor(Linking& linking) : Preprocessor(linking), macros_(linking) {}

  // Notes as missing each name in the result that nothing declares, and that looks like a macro.
  void find_missing_values(const MappedText& result);

 protected:
  void read_code(const MappedText& text, Span code) override;
  void read_directive(const MappedText& text, const Directive& directive) override;
  bool holds(const Directive& condition) override;
  // `name` has lost its quotes or angle brackets.
  virtual ImportRequest request_for(const Directive& include, std::string name) const;

  Macros macros_;

 private:
  void include(const Directive& directive);
  bool is_repeat(const Directive& directive, uint32_t file) const;
  bool bring_in(uint32_t file, const MappedText& text, FileSpan at);

  std::vector<uint32_t> includers_;
  std::set<uint32_t> only_once_;
  // For each file that was read to its end, how many definitions had been made by then.
  std::map<uint32_t, uint32_t> included_;
  std::string own_code_;  // What the file being read has given, without its includes.
  std::set<std::pair<uint32_t, std::string>> copies_;  // That code, of each file and each reading.
  uint32_t definitions_made_ = 0;
  uint32_t includes_ = 0;
  size_t included_bytes_ = 0;
  int64_t open_braces_ = 0;
};

}  // namespace shadestep::linking
