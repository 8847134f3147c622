#include "compiler/host/read_host.h"

#include "compiler/host/scanner.h"

namespace shadestep {
namespace {

// Only Rust has `#[`, or a struct whose body begins with `pub` or `name:`.
bool is_rust(Scanner scanner) {
  bool found = false;
  for (; !scanner.done() && !found; scanner.next()) {
    const bool field =
        scanner.peek() == "struct" && scanner.peek(2) == "{" &&
        (scanner.peek(3) == "pub" ||
         (scanner.peek(4) == ":" && scanner.peek(3) != "public" && scanner.peek(3) != "private"));
    found = field || (scanner.peek() == "#" && scanner.peek(1) == "[");
  }
  return found;
}

}  // namespace

HostLanguage read_host(std::string_view text, HostTypes& types) {
  const std::vector<HostToken> tokens = host_tokens(text, HostLanguage::rust);
  if (is_rust(Scanner(tokens))) {
    read_rust_structs(tokens, types);
    return HostLanguage::rust;
  }
  read_c_structs(host_tokens(text, HostLanguage::c), types);
  return HostLanguage::c;
}

}  // namespace shadestep
