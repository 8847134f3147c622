// How a use refers to its declaration, so that rewriting one leaves the other alone.

#pragma once

#include <cstdint>

namespace shadestep {

// The identity of something declared. Two declarations with one name have two symbols, and a symbol
// survives when its declaration is rewritten. Store::name gives its name.
enum class Symbol : uint32_t { none };

}  // namespace shadestep
