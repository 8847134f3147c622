// The tokens of a Rust file, without its comments.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::rust {

// Its message names the line and the thing.
struct NotUnderstood : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// `a::b::c`.
using ItemPath = std::vector<std::string>;

class Scanner {
 public:
  explicit Scanner(std::string_view text);

  bool done() const { return at_ >= tokens_.size(); }
  // Empty past the end.
  std::string_view peek(size_t ahead = 0) const;
  std::string_view next();
  bool take(std::string_view token);
  void expect(std::string_view token);
  bool at_name() const;
  std::string name();
  ItemPath path();
  // A token, or a whole bracketed group.
  void skip();

  size_t position() const { return at_; }
  void seek(size_t position) { at_ = position; }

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
  struct Token {
    std::string_view text;
    uint32_t line = 0;
  };

  std::vector<Token> tokens_;
  size_t at_ = 0;
  uint32_t depth_ = 0;
};

bool is_any(std::string_view token, std::initializer_list<std::string_view> words);

}  // namespace shadestep::rust
