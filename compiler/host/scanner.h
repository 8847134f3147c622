// The tokens of a C, C++ or Rust file, and what the two languages' readers share.

#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/host/generate.h"
#include "compiler/host/host_type.h"

namespace shadestep {

// Its message names the line and the thing.
struct NotUnderstood : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct HostToken {
  std::string_view text;
  uint32_t line = 0;
};

// Comments are dropped. A preprocessor line is `#`, its tokens, and a token "\n".
std::vector<HostToken> host_tokens(std::string_view text, HostLanguage language = HostLanguage::c);

class Scanner {
 public:
  explicit Scanner(std::vector<HostToken> tokens) : tokens_(std::move(tokens)) {}

  bool done() const { return at_ >= tokens_.size(); }
  // Empty past the end.
  std::string_view peek(size_t ahead = 0) const;
  std::string_view next();
  bool take(std::string_view token);
  void expect(std::string_view token);
  bool at_name() const;
  std::string name();
  // `a::b::c`, whole.
  std::string path();
  // A token, or a whole bracketed group.
  void skip();

  size_t position() const { return at_; }
  void seek(size_t position) { at_ = position; }

  // A type that has a layout. Of its path, only the last name counts, except that another
  // library's `Vec3` is not taken for glam's.
  const HostType* known_type(const HostTypes& types, const std::string& path) const;
  const HostType* array(HostTypes& types, const HostType* element, uint64_t count,
                        std::string name) const;

  [[noreturn]] void fail(std::string_view what) const;
  std::string at_line(std::string_view what) const;

  // Bounds the recursion of a reader.
  class Nested {
   public:
    explicit Nested(Scanner& scanner);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --scanner_.depth_; }

   private:
    Scanner& scanner_;
  };

 private:
  std::vector<HostToken> tokens_;
  size_t at_ = 0;
  uint32_t depth_ = 0;
};

bool is_any(std::string_view token, std::initializer_list<std::string_view> words);
// The `c` of `a::b::c`.
std::string last_name(std::string_view path);
// Whether a path, or its first name, leads to glm or glam.
bool starts_in_library(std::string_view path);
// The same, or to somewhere in the host itself.
bool may_lead_to_library(std::string_view path);

// Each adds the file's structs to `types`. One with anything that is not understood says what.
void read_c_structs(const std::vector<HostToken>& tokens, HostTypes& types);
void read_rust_structs(const std::vector<HostToken>& tokens, HostTypes& types);

}  // namespace shadestep
