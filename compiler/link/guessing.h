// Which flag a shader that did not link is most likely to want.

#pragma once

#include <string>
#include <vector>

#include "compiler/link/link.h"

namespace shadestep::linking {

// Whether it has an error, or has entry points only in its inactive code.
bool may_want_flag(const Linked& linked);

// Unset flags that are worth a try, the likeliest first.
std::vector<std::string> flags_to_try(const Linked& linked);

// Whether `other` is rid of an error of `linked` only because that code is inactive there.
bool hides_mistake(const Linked& linked, const Linked& other);

}  // namespace shadestep::linking
