// Crates' versions, and the requirements that Cargo.toml puts on them.

#pragma once

#include <string_view>

namespace shadestep::search {

bool is_older(std::string_view version, std::string_view other);
// `requirement` is such as `0.19`, `=1.2.3`, `~1.2`, `1.*` or `>=0.17, <0.20`.
bool meets(std::string_view version, std::string_view requirement);

}  // namespace shadestep::search
