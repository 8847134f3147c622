// The declarations that compute.toys puts in front of every shader.

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::linking {

// Only those that `names` need. `pass_format` is the texel format of `pass_out`.
std::string toy_prelude(std::set<std::string_view> names, const std::vector<std::string>& sliders,
                        std::string_view pass_format);
// All of it, with no sliders.
std::string whole_toy_prelude();

}  // namespace shadestep::linking
