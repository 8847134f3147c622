// The constant expressions that give Rust's arrays their lengths.

#pragma once

#include <functional>

#include "compiler/host/rust/scanner.h"

namespace shadestep::rust {

// Whole numbers with + - * / % << and parentheses. `read_named` reads an operand that is a name.
uint64_t read_number(Scanner& s, const std::function<uint64_t()>& read_named);

}  // namespace shadestep::rust
