#include "compiler/host/read_host.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/host/clang/read_c.h"
#include "compiler/host/pasted_text.h"
#include "compiler/host/rust/read_rust.h"
#include "compiler/host/rust/scanner.h"
#include "compiler/system/isolated.h"

namespace shadestep {
namespace {

constexpr system::Allowance clang_allowance{.seconds = 30, .bytes = uint64_t{2} << 30U};

// Only Rust has `#[`, or a struct whose body begins with `pub` or `name:`.
bool is_rust(const HostSource& source) {
  const std::string extension = std::filesystem::path(source.path).extension();
  if (rust::is_any(extension, {".rs", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp"})) {
    return extension == ".rs";
  }
  for (rust::Scanner s(source.text); !s.done(); s.next()) {
    const bool has_field =
        s.peek() == "struct" && s.peek(2) == "{" &&
        (s.peek(3) == "pub" ||
         (s.peek(4) == ":" && !rust::is_any(s.peek(3), {"public", "protected", "private", "int",
                                                        "unsigned", "uint32_t"})));
    if (has_field || (s.peek() == "#" && s.peek(1) == "[")) {
      return true;
    }
  }
  return false;
}

// The child's answer begins with whether it is a host or a message.
Outcome<Host> read_c_apart(const HostSource& source) {
  const system::Isolated result = system::run_isolated(
      [&] {
        const Outcome<Host> host = clang::read_c(source);
        return host ? '+' + host_to_bytes(*host) : '-' + host.failure().message();
      },
      clang_allowance);
  switch (result.ending) {
    case system::Ending::returned:
      if (result.bytes.starts_with('+')) {
        return host_from_bytes(result.bytes.substr(1));
      }
      return Failure(FailureKind::usage, result.bytes.substr(1));
    case system::Ending::out_of_time:
    case system::Ending::out_of_memory:
      return Failure(FailureKind::usage,
                     fmt::format("reading the host takes libclang more than the limit of {} "
                                 "seconds or {} GB",
                                 clang_allowance.seconds, clang_allowance.bytes >> 30U));
    default:
      return Failure(FailureKind::usage, "libclang failed on the host: " + result.bytes);
  }
}

}  // namespace

Outcome<Host> read_host(HostSource source) {
  Outcome<std::string> text = plain_text_of(source.text, "the host's text");
  if (!text) {
    return text.failure();
  }
  source.text = *std::move(text);
  return is_rust(source) ? rust::read_rust(source.text) : read_c_apart(source);
}

}  // namespace shadestep
